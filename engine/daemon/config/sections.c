#include "daemon/config/sections.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "common/quantities.h"
#include "common/spelling.h"
#include "common/words.h"
#include "daemon/config/values.h"

bool fits_in_a_name(char letter)
{
	return isalnum((unsigned char)letter) || letter == '-' || letter == '_' || letter == '.';
}

struct game_config *config_add_game(struct config *config, const char *name)
{
	struct game_config *game = &config->games[config->game_count++];
	*game = (struct game_config){
		.title = game->name,
		.command = config->no_strings,
		.environment = config->no_strings,
		.devices = config->no_strings,
		.groups = config->no_strings,
		.turn_ns = 60 * NS_PER_SECOND,
		.start_ns = 30 * NS_PER_SECOND,
		.hang_ns = 8 * NS_PER_SECOND,
		.sound = true,
	};
	snprintf(game->name, sizeof game->name, "%s", name);
	return game;
}

/* A name becomes a folder's and a cgroup's. */
static bool check_game_name(const struct config *config, const char *name)
{
	if (!*name)
		return tl_fail("this game has no name. Write [game NAME].");
	for (const char *c = name; *c; c++)
		if (!fits_in_a_name(*c) || !isalnum((unsigned char)*name))
			return tl_fail(
				"a game cannot be named \"%s\". Use a-z and 0-9, with - _ or . "
				"between them. Its title can be any text.",
				name);
	if (is_one_of(name, strlen(name), CONFIG_LAUNCHER))
		return tl_fail("\"%s\" is the built-in launcher's name. Choose another.", name);
	if (config_find_game(config, name) >= 0)
		return tl_fail("there is already a [game %s]. Give each its own name.", name);
	return config->game_count < CONFIG_MAX_GAMES ||
	       tl_fail("there can be at most %d games.", CONFIG_MAX_GAMES);
}

static enum section section_of(const char *heading)
{
	size_t length = strcspn(heading, BLANKS ":.\"");
	if (is_one_of(heading, length, "game"))
		return SECTION_GAME;
	if (is_one_of(heading, strlen(heading), "kiosk"))
		return SECTION_KIOSK;
	return is_one_of(heading, strlen(heading), "display") ? SECTION_DISPLAY : SECTION_BAD;
}

static void refuse_heading(struct reading *reading, const struct entry *entry)
{
	char word[64];
	snprintf(word, sizeof word, "%.*s", (int)strcspn(entry->heading, BLANKS), entry->heading);
	struct guess guess = { .typed = word };
	guess_consider(&guess, "kiosk");
	guess_consider(&guess, "display");
	guess_consider(&guess, "game");
	mistake_at(reading, entry->line, "unknown section [%s]. %s", entry->heading,
		   guess_advice(&guess, "There are [kiosk], [display] and [game NAME]."));
}

static void read_heading(struct reading *reading, struct entry *entry, struct game_config *spare)
{
	enum section section = section_of(entry->heading);
	if (section == SECTION_BAD && *entry->heading)
		refuse_heading(reading, entry);
	if (section != SECTION_GAME)
		return;
	const char *comment;
	char *name = entry->heading + strlen("game");
	name = keep_text(reading, "%s", name + strspn(name, BLANKS ":."));
	name = name ? value_as_one(name, WORDING_PATH, &comment) : NULL;
	bool good = name && check_game_name(reading->config, name);
	if (!good)
		mistake_at(reading, entry->line, "%s", tl_error());
	entry->game = good ? config_add_game(reading->config, name) : spare;
}

const struct entry *sections_find(const struct reading *reading, const struct game_config *game,
				  const char *name)
{
	for (size_t i = 0; i < reading->entries.count; i++) {
		const struct entry *entry = &reading->entries.items[i];
		if (entry->game == game && entry->meaning && strcmp(entry->key, name) == 0)
			return entry;
	}
	return NULL;
}

void sections_sort(struct reading *reading, struct game_config *spare)
{
	enum section section = SECTION_NONE;
	struct game_config *game = NULL;
	for (size_t i = 0; i < reading->entries.count; i++) {
		struct entry *entry = &reading->entries.items[i];
		if (entry->heading) {
			read_heading(reading, entry, spare);
			section = section_of(entry->heading);
			game = entry->game;
			continue;
		}
		const struct key *key =
			section == SECTION_BAD ? NULL : key_find(reading, entry, section);
		const struct entry *earlier = key && key->kind < VALUE_FIRST_LIST && game != spare
						      ? sections_find(reading, game, key->name)
						      : NULL;
		if (earlier && strcmp(earlier->value, entry->value) != 0)
			mistake_at(reading, entry->line, "%s is already set on line %d. Keep one.",
				   key->name, earlier->line);
		entry->game = game;
		entry->meaning = earlier ? NULL : key;
	}
}

void sections_require_games(struct reading *reading, const struct game_config *spare,
			    bool needs_one)
{
	bool has_one = false;
	for (size_t i = 0; i < reading->entries.count; i++) {
		const struct entry *entry = &reading->entries.items[i];
		if (!entry->heading)
			continue;
		has_one |= entry->game || section_of(entry->heading) == SECTION_BAD;
		if (entry->game && entry->game != spare &&
		    !sections_find(reading, entry->game, "command"))
			mistake_at(reading, entry->line,
				   "[game %s] has no command. Add command = PROGRAM.",
				   entry->game->name);
	}
	if (needs_one && !has_one)
		mistake_at(reading, 0,
			   "has no game. Add [game NAME], and under it command = PROGRAM.");
}
