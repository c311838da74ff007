#include "input/keymap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "input/report.h"
#include "input/text_lines.h"

static const struct {
	const char *in_file, *in_environment;
} variables[KEYMAP_PART_COUNT] = {
	[KEYMAP_RULES] = { "xkbrules", "XKB_DEFAULT_RULES" },
	[KEYMAP_MODEL] = { "xkbmodel", "XKB_DEFAULT_MODEL" },
	[KEYMAP_LAYOUT] = { "xkblayout", "XKB_DEFAULT_LAYOUT" },
	[KEYMAP_VARIANT] = { "xkbvariant", "XKB_DEFAULT_VARIANT" },
	[KEYMAP_OPTIONS] = { "xkboptions", "XKB_DEFAULT_OPTIONS" },
};

static void set_part(struct keymap_names *names, enum keymap_part part, const char *value)
{
	snprintf(names->parts[part], sizeof names->parts[part], "%s", value);
	/* Layouts have no capitals, but some variants do. */
	text_squeeze(names->parts[part], part == KEYMAP_LAYOUT);
}

/* The value of a shell assignment. NULL if a quote is left open. */
static char *unquote(char *value)
{
	value += strspn(value, " \t");
	if (*value != '"' && *value != '\'') {
		value[strcspn(value, "#;")] = '\0';
		return value;
	}
	char *end = strchr(value + 1, *value);
	if (!end)
		return NULL;
	*end = '\0';
	return value + 1;
}

static bool read_assignment(struct keymap_names *names, char *line)
{
	char *name = strsep(&line, "=");
	text_squeeze(name, true);
	if (strncmp(name, "export", strlen("export")) == 0)
		name += strlen("export");

	for (int part = 0; part < KEYMAP_PART_COUNT; part++) {
		const char *known = variables[part].in_file;
		if (strncmp(name, known, strlen(known)) != 0)
			continue;
		const char *value = line && strcmp(name, known) == 0 ? unquote(line) : NULL;
		if (!value)
			return false;
		set_part(names, part, value);
	}
	return true;
}

static void read_names(struct keymap_names *names, const char *path,
		       const struct hub_callbacks *owner)
{
	struct text_lines lines;
	if (!text_lines_open(&lines, path, true, owner))
		return;
	names->source = path;
	for (char *line; (line = text_lines_next(&lines));)
		if (!read_assignment(names, line))
			report_problem(owner,
				       "%s:%d: skipped, as it is not a whole assignment. "
				       "Write it like XKBLAYOUT=\"de\".",
				       path, lines.number);
	text_lines_close(&lines);
}

void keymap_names_find(struct keymap_names *names, const char *const *files,
		       const struct hub_callbacks *owner)
{
	*names = (struct keymap_names){ .source = "XKB_DEFAULT_LAYOUT" };
	const char *layout = getenv(variables[KEYMAP_LAYOUT].in_environment);
	bool files_apply = !layout || !*layout;
	for (; files_apply && *files && !*names->parts[KEYMAP_LAYOUT]; files++)
		read_names(names, *files, owner);

	for (int part = 0; part < KEYMAP_PART_COUNT; part++) {
		const char *value = getenv(variables[part].in_environment);
		if (value && *value)
			set_part(names, part, value);
	}
}

/* xkbcommon would print a dozen lines about its own files for one misspelt name. */
static void ignore_log(struct xkb_context *context, enum xkb_log_level level, const char *format,
		       va_list values)
{
}

static struct xkb_keymap *compile(struct xkb_context *context, const struct keymap_names *names,
				  const struct hub_callbacks *owner)
{
	const struct xkb_rule_names wanted = {
		.rules = names->parts[KEYMAP_RULES],
		.model = names->parts[KEYMAP_MODEL],
		.layout = names->parts[KEYMAP_LAYOUT],
		.variant = names->parts[KEYMAP_VARIANT],
		.options = names->parts[KEYMAP_OPTIONS],
	};
	struct xkb_keymap *map = xkb_keymap_new_from_names(context, &wanted, 0);
	if (map)
		return map;

	map = xkb_keymap_new_from_names(context, &(struct xkb_rule_names){ .layout = "us" }, 0);
	if (map)
		report_problem(owner,
			       "there is no keyboard layout \"%s\" with variant \"%s\", so text is "
			       "typed as on a US keyboard. Correct %s; xkeyboard-config(7) lists "
			       "the names.",
			       wanted.layout, wanted.variant, names->source);
	else
		report_problem(owner, "no keyboard layouts are installed, so keys work but type no "
				      "text. Install xkb-data (xkeyboard-config).");
	return map;
}

static const char *language_setting(void)
{
	static const char *const names[] = { "LC_ALL", "LC_CTYPE", "LANG" };
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const char *value = getenv(names[i]);
		if (value && *value)
			return value;
	}
	return "C";
}

static struct xkb_compose_state *load_compose(struct xkb_context *context,
					      const struct hub_callbacks *owner)
{
	/* Always the language's UTF-8 rules: those of "C" and "de_DE" make Latin-1. */
	const char *setting = language_setting();
	char locale[64];
	snprintf(locale, sizeof locale, "%.*s.UTF-8", (int)strcspn(setting, ".@"), setting);

	struct xkb_compose_table *table = xkb_compose_table_new_from_locale(context, locale, 0);
	if (!table)
		table = xkb_compose_table_new_from_locale(context, "en_US.UTF-8", 0);
	if (!table) {
		report_problem(owner, "no compose rules are installed, so dead keys type nothing. "
				      "Install libx11-data.");
		return NULL;
	}
	struct xkb_compose_state *compose = xkb_compose_state_new(table, 0);
	xkb_compose_table_unref(table);
	return compose;
}

void keymap_init(struct keymap *keymap, const struct keymap_names *names,
		 const struct hub_callbacks *owner)
{
	*keymap = (struct keymap){ 0 };
	struct xkb_context *context =
		xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES | XKB_CONTEXT_NO_ENVIRONMENT_NAMES);
	if (!context) {
		report_problem(owner, "out of memory for the keyboard layout.");
		return;
	}
	xkb_context_set_log_fn(context, ignore_log);
	xkb_context_include_path_append_default(context);

	struct xkb_keymap *map = compile(context, names, owner);
	if (map) {
		keymap->state = xkb_state_new(map);
		keymap->compose = load_compose(context, owner);
	}
	xkb_keymap_unref(map);
	xkb_context_unref(context);
}

void keymap_finish(struct keymap *keymap)
{
	xkb_compose_state_unref(keymap->compose);
	xkb_state_unref(keymap->state);
}
