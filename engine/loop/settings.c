/*
 * Not getopt_long: it keeps global state that the game may be using, and it accepts abbreviations,
 * which each new flag of ours could break.
 */
#include "loop/settings.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "base/array.h"
#include "loop/flags.h"
#include "loop/replay/script.h"

/* A game's flag is its line of help: "--level N  where to start". */
struct game_flag {
	const char *name, *value, *help;
	int name_length, value_length;
};

static struct game_flag read_game_flag(const char *line)
{
	struct game_flag flag = { .name = line + strspn(line, "-") };
	flag.name_length = (int)strcspn(flag.name, " ");
	flag.value = flag.name + flag.name_length;
	/* A part of the value may be optional: [ADDRESS:]PORT. */
	const char *word = flag.value[0] == ' ' ? flag.value + 1 + (flag.value[1] == '[') : "";
	if (isupper((unsigned char)word[0]) && !islower((unsigned char)word[1]))
		flag.value_length = (int)strcspn(++flag.value, " ");
	flag.help = flag.value + flag.value_length;
	flag.help += strspn(flag.help, " ");
	return flag;
}

static int count_game_flags(const tl_game *game)
{
	int count = 0;
	while (game->flags && game->flags[count])
		count++;
	return count;
}

static int find_game_flag(const tl_game *game, const char *name, size_t length)
{
	for (int i = 0; i < count_game_flags(game); i++) {
		struct game_flag flag = read_game_flag(game->flags[i]);
		if ((size_t)flag.name_length == length && memcmp(flag.name, name, length) == 0)
			return i;
	}
	return -1;
}

static const struct flag *find_engine_flag(const char *name, size_t length)
{
	for (const struct flag *flag = engine_flags; flag->name; flag++)
		if (strlen(flag->name) == length && memcmp(flag->name, name, length) == 0)
			return flag;
	return NULL;
}

static bool read_environment(struct settings *settings)
{
	for (const struct flag *flag = engine_flags; flag->name; flag++) {
		/* TEARLESS_VERSION is too natural a name for a script's own use. */
		if (strcmp(flag->name, "help") == 0 || strcmp(flag->name, "version") == 0)
			continue;
		char variable[64];
		snprintf(variable, sizeof variable, "TEARLESS_%s", flag->name);
		for (char *c = variable; *c; c++)
			*c = (char)(*c == '-' ? '_' : *c >= 'a' ? *c - 'a' + 'A' : *c);
		const char *value = getenv(variable);
		if (value && *value && !flag->read(settings, value))
			return tl_fail("%s is \"%s\", but must be %s.", variable, value,
				       tl_error());
	}
	return true;
}

/* Reads argv[*at], and the word after it if that is its value. */
static bool read_flag(struct settings *settings, const tl_game *game, int argc, char **argv,
		      int *at)
{
	const char *word = strcmp(argv[*at], "-h") == 0 ? "--help" : argv[*at], *name = word + 2;
	int length = (int)strcspn(name, "=");
	int own = word[1] == '-' ? find_game_flag(game, name, length) : -1;
	const struct flag *flag = word[1] == '-' ? find_engine_flag(name, length) : NULL;
	if (own < 0 && !flag)
		return tl_fail("unknown flag \"%s\". --help lists the flags.", word);

	bool takes_value =
		own >= 0 ? read_game_flag(game->flags[own]).value_length > 0 : flag->value != NULL;
	const char *value = name[length] == '=' ? name + length + 1 : NULL;
	if (takes_value && !value) {
		if (*at + 1 == argc)
			return tl_fail("%s needs a value. --help shows it.", word);
		value = argv[++*at];
	}
	if (own >= 0) {
		settings->game_values[own] = value ? value : "";
		return takes_value || !value || tl_fail("--%.*s takes no value.", length, name);
	}
	return flag->read(settings, value ? value : "on") ||
	       tl_fail("--%s is \"%s\", but must be %s.", flag->name, value, tl_error());
}

bool settings_parse(struct settings *settings, const tl_game *game, int argc, char **argv)
{
	*settings = (struct settings){
		.rotation = UNSET,
		.scaling = UNSET,
		.game_values = allocate(count_game_flags(game) + 1, sizeof(char *)),
		.arguments = allocate(MAX(argc, 1), sizeof(char *)),
	};
	if (!settings->game_values || !settings->arguments || !read_environment(settings))
		return false;

	settings->saves_on_command_line = false;
	bool more_flags = true;
	for (int at = 1, count = 0; at < argc; at++) {
		if (more_flags && strcmp(argv[at], "--") == 0) {
			more_flags = false;
		} else if (more_flags && argv[at][0] == '-' && argv[at][1]) {
			if (!read_flag(settings, game, argc, argv, &at))
				return false;
		} else if (game->arguments) {
			settings->arguments[count++] = argv[at];
		} else {
			return tl_fail("unexpected argument \"%s\". --help lists the flags.",
				       argv[at]);
		}
	}
	return true;
}

void settings_finish(struct settings *settings)
{
	free(settings->game_values);
	free(settings->arguments);
	script_destroy(settings->script);
}

const char **settings_game_value(const struct settings *settings, const tl_game *game,
				 const char *name)
{
	name += strspn(name, "-");
	int index = find_game_flag(game, name, strlen(name));
	return index < 0 ? NULL : &settings->game_values[index];
}

const char *settings_game_flag(const struct settings *settings, const tl_game *game,
			       const char *name)
{
	const char **value = settings_game_value(settings, game, name);
	return value ? *value : NULL;
}

const char *game_name(const tl_game *game)
{
	return game->name && *game->name ? game->name : program_invocation_short_name;
}

static void print_flag(FILE *to, struct game_flag flag)
{
	int width = fprintf(to, "  --%.*s %.*s", flag.name_length, flag.name, flag.value_length,
			    flag.value);
	fprintf(to, "%*s %s\n", MAX(31 - width, 1), "", flag.help);
}

void settings_print_help(FILE *to, const tl_game *game, const char *program)
{
	fprintf(to, "usage: %s [FLAGS]%s%s\n\n", program, game->arguments ? " " : "",
		game->arguments ? game->arguments : "");
	for (int i = 0; i < count_game_flags(game); i++)
		print_flag(to, read_game_flag(game->flags[i]));
	fprintf(to, "%sEvery Tearless game has these. TEARLESS_FPS=30 is the same as --fps 30.\n",
		count_game_flags(game) ? "\n" : "");
	for (const struct flag *flag = engine_flags; flag->name; flag++) {
		const char *value = flag->value ? flag->value : "";
		int length = (int)strlen(flag->name);
		if (find_game_flag(game, flag->name, length) < 0)
			print_flag(to, (struct game_flag){ flag->name, value, flag->help, length,
							   (int)strlen(value) });
	}
}
