/* From entries to a configuration: the order of the work, and the defaults. */
#include "daemon/config/config.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/util.h"
#include "common/quantities.h"
#include "daemon/config/sections.h"
#include "daemon/config/values.h"

#define CONFIG_VERSION 1
#define UNSET_NS (-1)

/* What a later version adds would only look like more mistakes. */
static bool is_too_new(struct reading *reading)
{
	const struct entry *entry = sections_find(reading, NULL, "version");
	long version = entry ? strtol(entry->value + strspn(entry->value, "\"'"), NULL, 10) : 0;
	if (version <= CONFIG_VERSION)
		return false;
	reading->mistakes.count = 0;
	mistake_at(
		reading, entry->line,
		"the file is of version %ld, but this Tearless reads version %d. Upgrade Tearless.",
		version, CONFIG_VERSION);
	return true;
}

/* Commands go first, so that arguments follow them wherever they stand. */
static void read_values(struct reading *reading)
{
	struct schedule schedule = { 0 };
	int hours_line = 0;
	bool hours_are_good = true;
	for (int pass = 0; pass < 2; pass++)
		for (size_t i = 0; i < reading->entries.count; i++) {
			struct entry *entry = &reading->entries.items[i];
			if (!entry->meaning ||
			    (entry->meaning->kind == VALUE_COMMAND) != (pass == 0))
				continue;
			bool good =
				value_read(reading, entry, &schedule) ||
				mistake_at(reading, entry->line, "%s %s", entry->key, tl_error());
			if (entry->meaning->kind == VALUE_HOURS) {
				hours_line = entry->line;
				hours_are_good &= good;
			}
		}
	if (hours_are_good && !schedule_is_empty(&schedule) &&
	    !schedule_to_hours(&schedule, &reading->config->hours))
		mistake_at(reading, hours_line,
			   "with these hours it is never open. Add when it is, as in \"daily "
			   "9:00-17:00\".");
}

static void choose_defaults(struct reading *reading)
{
	struct config *config = reading->config;
	int listed = 0, first_listed = 0;
	for (int i = config->game_count - 1; i >= 0; i--)
		if (!config->games[i].hidden) {
			listed++;
			first_listed = i;
		}
	const struct entry *playlist = sections_find(reading, NULL, "playlist");
	bool has_playlist = playlist && *playlist->value && config->show_count;
	if (!sections_find(reading, NULL, "launcher"))
		config->launcher = listed > 1 && !has_playlist;
	config->launcher &= listed > 0;
	if (!config->launcher && !config->show_count)
		config->shows[config->show_count++] = first_listed;
	if (config->idle_ns == UNSET_NS)
		config->idle_ns = config->game_count > 1 ? 120 * NS_PER_SECOND : 0;
}

static char *absolute(struct reading *reading, const char *path)
{
	char *here = *path == '/' ? NULL : keep(reading, getcwd(NULL, 0));
	return here ? keep_text(reading, "%s/%s", here, path) : keep_text(reading, "%s", path);
}

static void run_only(struct reading *reading, const char *const *command)
{
	struct config *config = reading->config;
	char name[LINK_MAX_NAME + 1];
	const char *file = basename(command[0]);
	bool needs_prefix =
		!isalnum((unsigned char)*file) || is_one_of(file, strlen(file), CONFIG_LAUNCHER);
	snprintf(name, sizeof name, "%s%.58s", needs_prefix ? "game-" : "", file);
	for (char *c = name; *c; c++)
		*c = fits_in_a_name(*c) ? *c : '_';

	config->game_count = config->show_count = 0;
	config->launcher = false;
	struct game_config *game = config_add_game(config, name);
	game->network = game->from_command_line = true;
	bool fits = true;
	for (int i = 0; fits && command[i]; i++)
		fits = keep_in_list(reading, &game->command,
				    i == 0 && strchr(command[0], '/')
					    ? absolute(reading, command[0])
					    : keep_text(reading, "%s", command[i]));
	if (!fits)
		mistake_at(reading, 0, "%s", tl_error());
}

static void read_file(struct reading *reading, bool needs_game, bool checks_machine)
{
	struct game_config spare = { 0 };
	reading->config->path = absolute(reading, reading->path);
	if (!reading->config->path || !lines_read(reading))
		return;
	sections_sort(reading, &spare);
	if (is_too_new(reading))
		return;
	read_values(reading);
	sections_require_games(reading, &spare, needs_game);
	if (checks_machine)
		check_machine(reading);
}

static struct config *load(const char *path, const char *const *command, bool checks_machine,
			   void (*mistake)(void *data, const char *line), void *data, int *mistakes)
{
	struct config *config = allocate(1, sizeof *config);
	struct reading reading = { .path = path ? path : "the command line",
				   .config = config,
				   .out_of_memory = !config };
	if (config) {
		config->idle_ns = UNSET_NS;
		config->healthy_ns = 10 * NS_PER_SECOND;
		config->probation_ns = 600 * NS_PER_SECOND;
		config->retry_ns = 120 * NS_PER_SECOND;
		config->volume = 100;
		config->out_of_order = keep_text(&reading, "Out of order");
		config->display_flags = config->no_strings;
		if (path)
			read_file(&reading, !command, checks_machine);
		if (command)
			run_only(&reading, command);
		choose_defaults(&reading);
	}
	*mistakes = reading_finish(&reading, mistake, data);
	if (!*mistakes)
		return config;
	config_destroy(config);
	return NULL;
}

struct config *config_load(const char *path, void (*mistake)(void *data, const char *line),
			   void *data)
{
	return load(path, NULL, false, mistake, data, &(int){ 0 });
}

struct config *config_for_command(const char *path, const char *const *command,
				  void (*mistake)(void *data, const char *line), void *data)
{
	return load(path, command, false, mistake, data, &(int){ 0 });
}

int config_check(const char *path, void (*mistake)(void *data, const char *line), void *data)
{
	int mistakes;
	config_destroy(load(path, NULL, true, mistake, data, &mistakes));
	return mistakes;
}

void config_destroy(struct config *config)
{
	if (!config)
		return;
	for (size_t i = 0; i < config->owned.count; i++)
		free(config->owned.items[i]);
	free(config->owned.items);
	free(config);
}

struct folder_name game_folder_name(const char *game)
{
	struct folder_name name = { "" };
	for (int i = 0; game[i] && i < LINK_MAX_NAME; i++)
		name.text[i] = (char)tolower((unsigned char)game[i]);
	return name;
}

static bool same_list(char *const *a, char *const *b)
{
	for (; *a && same_text(*a, *b); a++)
		b++;
	return !*a && !*b;
}

bool game_config_runs_alike(const struct game_config *a, const struct game_config *b)
{
	return same_text(a->name, b->name) && same_list(a->command, b->command) &&
	       same_list(a->environment, b->environment) && same_text(a->folder, b->folder) &&
	       same_text(a->state_folder, b->state_folder) && same_list(a->devices, b->devices) &&
	       same_list(a->groups, b->groups) && a->memory_bytes == b->memory_bytes &&
	       a->network == b->network && a->sound == b->sound &&
	       a->from_command_line == b->from_command_line;
}
