/* Not inih, which cuts a heading at 49 bytes and a value at 200: these are names and captions. */
#include "cli/show/script.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "base/util.h"
#include "common/plain_text.h"
#include "common/quantities.h"
#include "common/spelling.h"
#include "common/words.h"

#define MOST_MISTAKES_TOLD 20

bool script_read_seconds(const char *text, float *seconds)
{
	int64_t ns;
	if (!read_duration(text, &ns) || ns > SCRIPT_LONGEST_SECONDS * NS_PER_SECOND)
		return tl_fail("\"%.60s\" is not a time such as 8 or 2 min, of at most a day.",
			       text);
	*seconds = (float)((double)ns / NS_PER_SECOND);
	return true;
}

static bool read_volume(const char *text, float *volume)
{
	char *end;
	long percent = strtol(text, &end, 10);
	if (end == text || end[strspn(end, " %")] || percent < 0 || percent > 100)
		return tl_fail("\"%s\" is not a number from 0 to 100.", text);
	*volume = (float)percent / 100;
	return true;
}

static bool read_switch(const char *text, int *value)
{
	bool yes;
	if (!read_yes_or_no(text, &yes))
		return tl_fail("\"%.60s\" is not yes or no.", text);
	*value = yes;
	return true;
}

static bool read_color(const char *text, tl_color *color)
{
	const char *digits = text + (*text == '#');
	if (strlen(digits) == 6 && strspn(digits, "0123456789abcdefABCDEF") == 6)
		*color = TL_BLACK | (tl_color)strtoul(digits, NULL, 16);
	else if (is_one_of(text, strlen(text), "black|white"))
		*color = strcasecmp(text, "black") == 0 ? TL_BLACK : TL_WHITE;
	else
		return tl_fail("\"%s\" is not a colour, such as #203040.", text);
	return true;
}

static bool read_order(const char *text, enum order *order)
{
	static const char *const names[] = { "name", "oldest", "newest", "random" };
	for (size_t i = 0; i < LENGTH(names); i++)
		if (strcasecmp(text, names[i]) == 0) {
			*order = (enum order)i;
			return true;
		}
	return tl_fail("\"%s\" is not name, oldest, newest or random.", text);
}

enum key {
	SECONDS,
	FADE,
	VOLUME,
	FILL,
	CAPTION,
	SKIP,
	VERSION,
	ORDER,
	ONLY_LISTED,
	BACKGROUND,
	TEXT_COLOR,
	FONT,
	KEYS
};

static const char *const key_names[KEYS] = {
	"seconds", "fade",  "volume",	   "fill",	 "caption",    "skip",
	"version", "order", "only_listed", "background", "text_color", "font",
};

static bool take_value(struct script *script, struct manner *manner, enum key key, char *value)
{
	switch (key) {
	case SECONDS:
		return script_read_seconds(value, &manner->seconds);
	case FADE:
		return script_read_seconds(value, &manner->fade);
	case VOLUME:
		return read_volume(value, &manner->volume);
	case FILL:
		return read_switch(value, &manner->fill);
	case CAPTION:
		return strlen(value) <= SCRIPT_MAX_TEXT
			       ? (manner->caption = value) != NULL
			       : tl_fail("it has more than %d bytes. Shorten it.", SCRIPT_MAX_TEXT);
	case SKIP:
		return read_switch(value, &manner->skip);
	case VERSION:
		return strcmp(value, "1") == 0 ||
		       tl_fail("this Tearless knows only version 1, and may misread the rest.");
	case ORDER:
		return read_order(value, &script->order);
	case ONLY_LISTED:
		return read_switch(value, &script->only_listed);
	case BACKGROUND:
		return read_color(value, &script->background);
	case TEXT_COLOR:
		return read_color(value, &script->text_color);
	default:
		return (script->font = value);
	}
}

/* A caption runs to the end of its line, whatever is in it. A colour's # is no comment. */
static char *unwrap(enum key key, char *value)
{
	const char *comment;
	size_t length = strlen(value);
	if (key != CAPTION)
		return value_as_one(
			value + ((key == BACKGROUND || key == TEXT_COLOR) && *value == '#'),
			key == FONT ? WORDING_PATH : WORDING_PLAIN, &comment);
	if (length > 1 && *value == '"' && strchr(value + 1, '"') == value + length - 1) {
		value[length - 1] = '\0';
		value++;
	}
	char *to = value;
	for (const char *from = value; *from; from++) {
		bool breaks = from[0] == '\\' && from[1] == 'n';
		*to++ = breaks ? '\n' : *from;
		from += breaks;
	}
	*to = '\0';
	return value;
}

static bool read_setting(struct script *script, struct manner *manner, char *line)
{
	char *value = line + strcspn(line, "=:");
	if (!*value)
		return tl_fail("\"%.60s\" is not KEY = VALUE, a [file's name] or a # comment.",
			       line);
	*value++ = '\0';
	for (char *c = line = trim(line); *c; c++)
		*c = strchr(" -", *c) ? '_' : *c;
	struct guess guess = { .typed = line };
	enum key key = 0;
	for (; key < KEYS && strcasecmp(line, key_names[key]) != 0; key++)
		guess_consider(&guess, key_names[key]);
	if (key == KEYS)
		return tl_fail("unknown key \"%.60s\". %s", line,
			       guess_advice(&guess, "show.md lists the keys."));
	if (manner == &script->usual ? key == CAPTION || key == SKIP : key > SKIP)
		return tl_fail("%s belongs under %s.", key_names[key],
			       key > SKIP ? "[show]" : "a [file's name]");
	value = unwrap(key, trim(value));
	return (value && take_value(script, manner, key, value)) ||
	       tl_fail("%s: %s", key_names[key], tl_error());
}

/* Returns whose settings follow, or NULL. A name may have a ] of its own. */
static struct manner *read_heading(struct script *script, char *line, int number)
{
	char *end = strrchr(line, ']');
	if (!end) {
		tl_fail("\"%.60s\" lacks its closing ].", line);
		return NULL;
	}
	*end = '\0';
	const char *name = trim(line + 1);
	if (strcasecmp(name, "show") == 0)
		return &script->usual;
	struct cue *cue = ARRAY_ADD(&script->cues);
	if (cue)
		*cue = (struct cue){ name, number, { -1, -1, -1, -1, -1, NULL } };
	return cue ? &cue->manner : NULL;
}

/* Under a heading with a mistake, `*manner` is NULL. */
static bool read_line(struct script *script, struct manner **manner, char *line, int number)
{
	bool good = is_utf8(line) || tl_fail("this line is not UTF-8. Save the file as UTF-8.");
	if (*line == '[')
		return (*manner = good ? read_heading(script, line, number) : NULL);
	return !*manner || (good && read_setting(script, *manner, line));
}

static void tell_mistake(const char *path, int line, void (*tell)(const char *mistake))
{
	if (line)
		tl_fail("%s:%d: %s", path, line, tl_error());
	else
		tl_fail("%s: %s", path, tl_error());
	tell(tl_error());
}

struct script script_parse(const char *path, const char *bytes, size_t size,
			   void (*tell)(const char *mistake))
{
	struct script script = { .usual = { .seconds = 8, .fade = 1, .volume = 1 },
				 .background = TL_BLACK,
				 .text_color = TL_WHITE };
	if (size <= SCRIPT_MAX_BYTES || tl_fail("is larger than 1 MiB. Is it the right file?"))
		script.text = plain_text(bytes, size);
	if (!script.text)
		tell_mistake(path, 0, tell);
	struct manner *manner = &script.usual;
	char *rest = script.text;
	int number = 0, mistakes = 0;
	for (char *line; (line = ini_next_line(&rest, &number));)
		if (!read_line(&script, &manner, line, number) && mistakes++ < MOST_MISTAKES_TOLD)
			tell_mistake(path, number, tell);
	return script;
}

void script_finish(struct script *script)
{
	free(script->cues.items);
	free(script->text);
}

struct manner script_manner(const struct script *script, const struct manner *own)
{
	const struct manner *usual = &script->usual;
	if (!own)
		return *usual;
	return (struct manner){ own->seconds < 0 ? usual->seconds : own->seconds,
				own->fade < 0 ? usual->fade : own->fade,
				own->volume < 0 ? usual->volume : own->volume,
				own->fill < 0 ? usual->fill : own->fill,
				own->skip > 0,
				own->caption };
}
