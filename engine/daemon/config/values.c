/* A message from here completes a sentence that begins with the key. */
#include "daemon/config/values.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/un.h>

#include <tearless/error.h>

#include "assets/beside.h"
#include "base/clock.h"
#include "base/util.h"
#include "common/quantities.h"
#include "common/spelling.h"
#include "common/words.h"
#include "loop/flags.h"

#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
#define SHORTEST_TIME_LIMIT_NS (10 * NS_PER_MS)

int config_find_game(const struct config *config, const char *name)
{
	for (int i = 0; i < config->game_count; i++)
		if (strcasecmp(config->games[i].name, name) == 0)
			return i;
	return -1;
}

static bool fail_as_not(const char *value, const char *what)
{
	return tl_fail("is \"%.80s\", but must be %s.", value, what);
}

static bool note_named(struct reading *reading, const struct entry *entry, const char *name)
{
	struct named *named = ARRAY_ADD(&reading->named);
	if (named)
		*named = (struct named){ entry, name };
	return named != NULL;
}

static bool read_path(struct reading *reading, const char *value, char **path)
{
	if (*value == '~' || *value == '$')
		return fail_as_not(value, "written out in full, as no shell reads it");
	*path = keep(reading, beside_path(reading->config->path, value));
	return *path != NULL;
}

static bool read_socket(struct reading *reading, const char *value, char **path)
{
	size_t most = sizeof((struct sockaddr_un *)NULL)->sun_path - 1;
	return read_path(reading, value, path) &&
	       (strlen(*path) <= most ||
		tl_fail("is %s, but a socket's path has at most %zu bytes.", *path, most));
}

static bool read_account(const char *value)
{
	return !value[strcspn(value, BLANKS ",:/")] || fail_as_not(value, "one name");
}

static bool read_time_limit(const char *value, int64_t *ns)
{
	return read_duration(value, ns) &&
	       (*ns >= SHORTEST_TIME_LIMIT_NS || tl_fail("a time of at least 10 ms"));
}

static bool read_percentage(const char *value, int *percent)
{
	char *end;
	unsigned long number = strtoul(value, &end, 10);
	end += strspn(end, BLANKS);
	*percent = (int)number;
	return (isdigit((unsigned char)*value) && number <= 100 && !end[*end == '%']) ||
	       fail_as_not(value, "a whole number from 0 to 100");
}

static bool read_display_flag(struct reading *reading, const char *key, const char *value)
{
	char *name = keep_text(reading, "%s", key);
	if (!name)
		return false;
	for (char *c = name; (c = strchr(c, '_'));)
		*c = '-';
	const struct flag *flag = engine_flags;
	while (strcmp(flag->name, name) != 0)
		flag++;
	if (!flag->read(&(struct settings){ 0 }, value))
		return fail_as_not(value, tl_error());
	return keep_in_list(reading, &reading->config->display_flags,
			    keep_text(reading, "--%s=%s", name, value));
}

static bool add_show(struct config *config, const char *name, bool goes_first)
{
	int game = config_find_game(config, name);
	if (game < 0) {
		struct guess guess = { .typed = name };
		for (int i = 0; i < config->game_count; i++)
			guess_consider(&guess, config->games[i].name);
		return tl_fail("names \"%.60s\", but there is no [game %.60s]. %s", name, name,
			       guess_advice(&guess, "Add that section."));
	}
	if (config->show_count == LENGTH(config->shows))
		return tl_fail("makes more than %zu turns.", LENGTH(config->shows));
	int at = goes_first ? 0 : config->show_count;
	memmove(&config->shows[at + 1], &config->shows[at],
		(config->show_count++ - at) * sizeof game);
	config->shows[at] = game;
	return true;
}

/* Of things that have no space or comma in them. Each item is a mistake of its own. */
static bool read_list(struct reading *reading, const struct entry *entry, char *value)
{
	char ***list = key_place(reading->config, entry);
	for (char *item, *rest; (item = strtok_r(value, BLANKS ",;\"'[]", &rest)); value = NULL) {
		bool good;
		if (entry->meaning->kind == VALUE_PLAYLIST)
			good = add_show(reading->config, item, false);
		else if (entry->meaning->kind == VALUE_DEVICES)
			good = read_path(reading, item, &item) &&
			       note_named(reading, entry, item) &&
			       keep_in_list(reading, list, item);
		else
			good = read_account(item) && note_named(reading, entry, item) &&
			       keep_in_list(reading, list, item);
		if (!good)
			mistake_at(reading, entry->line, "%s %s", entry->key, tl_error());
	}
	return true;
}

static bool read_variable(const char *word)
{
	size_t length = strspn(word, NAME_LETTERS);
	return (length && word[length] == '=' && !isdigit((unsigned char)*word)) ||
	       tl_fail("has \"%.60s\", which is not NAME=value. Put a value with spaces in quotes.",
		       word);
}

/* Those who quote every value mean several words by "--level 3", and the others one. */
static bool reads_like_several(enum value_kind kind, const char *word)
{
	const char *space = strchr(word, ' ');
	if (!space)
		return false;
	if (kind == VALUE_ENVIRONMENT)
		return strchr(space, '=');
	return *word == '-' || strstr(space, " --");
}

static bool read_words(struct reading *reading, const struct entry *entry, char *value)
{
	char ***list = key_place(reading->config, entry), *word;
	enum value_kind kind = entry->meaning->kind;
	bool starts_quoted = *value == '"';
	for (bool is_first = true;; is_first = false) {
		bool is_program = is_first && kind == VALUE_COMMAND;
		if (!value_next_word(&value, &word))
			return false;
		if (is_first && starts_quoted && reads_like_several(kind, word))
			return tl_fail("has \"%.60s\", which could be one word or several. Drop "
				       "the quotes for several, or use 'single quotes' for one.",
				       word);
		if (is_program && (!word || !*word))
			return tl_fail("is empty. Name the game's program.");
		if (!word)
			return true;
		if ((is_program && strchr(word, '/') && !read_path(reading, word, &word)) ||
		    (is_program && !note_named(reading, entry, word)) ||
		    (kind == VALUE_ENVIRONMENT && !read_variable(word)) ||
		    !keep_in_list(reading, list, word))
			return false;
	}
}

static bool read_hours(struct schedule *schedule, const char *value, const char *comment)
{
	struct schedule trial = { 0 };
	if (comment[strspn(comment, BLANKS)] && schedule_add(&trial, comment))
		return tl_fail(
			"has a comment that reads like more hours. Join hours with a comma.");
	return schedule_add(schedule, value);
}

static enum wording wording_of(enum value_kind kind)
{
	if (kind == VALUE_TEXT)
		return WORDING_PROSE;
	return kind >= VALUE_SOCKET && kind <= VALUE_PICTURE ? WORDING_PATH : WORDING_PLAIN;
}

static bool read_one(struct reading *reading, const struct entry *entry, char *value)
{
	void *place = key_place(reading->config, entry);
	switch (entry->meaning->kind) {
	case VALUE_VERSION:
		return is_one_of(value, strlen(value), "1|1.0") || fail_as_not(value, "1");
	case VALUE_SWITCH:
		return read_yes_or_no(value, place) || fail_as_not(value, tl_error());
	case VALUE_DURATION:
		return read_duration(value, place) || fail_as_not(value, tl_error());
	case VALUE_TIME_LIMIT:
		return read_time_limit(value, place) || fail_as_not(value, tl_error());
	case VALUE_SIZE:
		return read_size(value, place) || fail_as_not(value, tl_error());
	case VALUE_PERCENTAGE:
		return read_percentage(value, place);
	case VALUE_NAME:
		*(char **)place = value;
		return true;
	case VALUE_DISPLAY_FLAG:
		return read_display_flag(reading, entry->key, value);
	case VALUE_ATTRACT:
		return add_show(reading->config, value, true);
	case VALUE_SOCKET:
		return read_socket(reading, value, place);
	case VALUE_TEXT:
	case VALUE_USER:
	case VALUE_GROUP:
		*(char **)place = value;
		return entry->meaning->kind == VALUE_TEXT ||
		       (read_account(value) && note_named(reading, entry, value));
	case VALUE_DEVICES:
	case VALUE_GROUPS:
	case VALUE_PLAYLIST:
		return read_list(reading, entry, value);
	default:
		return read_path(reading, value, place) &&
		       note_named(reading, entry, *(char **)place);
	}
}

bool value_read(struct reading *reading, const struct entry *entry, struct schedule *schedule)
{
	enum value_kind kind = entry->meaning->kind;
	char *value = keep_text(reading, "%s", entry->value);
	if (!value)
		return false;
	if (kind == VALUE_COMMAND || kind == VALUE_ARGUMENTS || kind == VALUE_ENVIRONMENT)
		return read_words(reading, entry, value);

	const char *comment;
	if (!(value = value_as_one(value, wording_of(kind), &comment)))
		return false;
	if (kind == VALUE_HOURS)
		return read_hours(schedule, value, comment);
	/* An empty name is no name. An empty number could be either 0 or the default. */
	return (!*value && kind >= VALUE_TEXT) || read_one(reading, entry, value);
}
