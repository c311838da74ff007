#include "daemon/deploy/updates.h"

#include <tearless/error.h>

#include "base/clock.h"
#include "base/text.h"
#include "daemon/journal.h"

#define FAILURES_TO_REVERT 3

void updates_configure(struct updates *updates, struct roster *roster)
{
	updates->roster = roster;
	for (int i = 0; i < roster->director.config->game_count; i++) {
		struct game *game = &roster->games.items[i];
		struct career *career = &game->career;
		struct shelf shelf = shelf_of(roster->nursery.state_folder, game->name);
		if (career->shelf_is_read)
			continue;
		career->shelf_is_read = shelf_read(&shelf, &career->history);
		career->untidy = career->shelf_is_read;
		if (!game_is_current(game))
			game_stop(game, ENDING_STOPPED, clock_now_ns());
		if (!career->shelf_is_read)
			journal_say(LOG_ERR, "%s runs as it was installed, and takes no update: %s",
				    game->name, tl_error());
	}
}

static void note_change(struct career *career)
{
	career->unsaved = true;
	career->save_ns = 0;
}

/* The history has another current version. */
static void change_over(struct game *game, int64_t now_ns)
{
	game_stop(game, ENDING_STOPPED, now_ns);
	game->failures = game->career.failures = 0;
	game->retry_ns = game->career.played_ns = 0;
	note_change(&game->career);
}

static void advance(struct game *game, int64_t now_ns)
{
	struct history *history = &game->career.history;
	journal_say(LOG_NOTICE, "%s goes from version %s to %s.", game->name, history->kept->name,
		    history->next.name);
	history_advance(history);
	change_over(game, now_ns);
}

static bool is_being_played(const struct roster *roster, const struct game *game)
{
	return roster->director.visitor && game_is_alive(game) && game->had_input;
}

char *updates_offer(struct updates *updates, struct game *game, struct version version, bool now,
		    int64_t now_ns)
{
	struct history *history = &game->career.history;
	note_change(&game->career);
	if (version_is(history->kept, version.name)) {
		history->next = history->rejected = (struct version){ 0 };
		return text_format("%s is at version %s already.\n", game->name, version.name);
	}
	history->next = version;
	if (!now && is_being_played(updates->roster, game))
		return text_format("%s will go to version %s when its visitor has left.\n",
				   game->name, version.name);
	advance(game, now_ns);
	return text_format("%s is now at version %s.\n", game->name, version.name);
}

/* Somebody may have removed a version, to make room. True if that was the current one. */
static bool has_lost_its_version(const struct roster *roster, struct game *game)
{
	struct history *history = &game->career.history;
	struct version current = history->kept[0];
	struct shelf shelf = shelf_of(roster->nursery.state_folder, game->name);
	shelf_forget_absent(&shelf, history);
	return !version_is(history->kept, current.name);
}

char *updates_roll_back(struct updates *updates, const char *name, int64_t now_ns)
{
	struct game *game = roster_find(updates->roster, name);
	if (!game)
		return NULL;
	struct history *history = &game->career.history;
	struct version waiting = history->next;
	if (*waiting.name) {
		history->next = (struct version){ 0 };
		note_change(&game->career);
		return text_format("%s stays at version %s, and %s is dropped.\n", game->name,
				   history->kept->name, waiting.name);
	}
	if (!has_lost_its_version(updates->roster, game) && !history_go_back(history)) {
		tl_fail("%s has no version older than %s. Deploy the one that you want.",
			game->name, history->kept->name);
		return NULL;
	}
	change_over(game, now_ns);
	return text_format("%s is back at version %s.\n", game->name, history->kept->name);
}

static void judge(const struct roster *roster, struct game *game, int64_t now_ns)
{
	struct career *career = &game->career;
	struct history *history = &career->history;
	struct version version = history->kept[0];
	if (career->failures >= FAILURES_TO_REVERT) {
		career->failures = 0;
		if (!has_lost_its_version(roster, game) && version.proven)
			return;
		history_forget(history, version.name);
		journal_say(LOG_ERR, "version %s of %s keeps failing, so it goes back to %s.",
			    version.name, game->name, history->kept->name);
		history->rejected = version;
		change_over(game, now_ns);
	} else if (!version.proven && game_is_current(game) && game_is_alive(game) &&
		   game->pulse.started &&
		   career->played_ns + game->pulse.played_ns >=
			   roster->director.config->probation_ns) {
		history->kept->proven = true;
		note_change(career);
	}
}

int64_t updates_tend(struct updates *updates, int64_t now_ns)
{
	struct roster *roster = updates->roster;
	const struct config *config = roster->director.config;
	for (int i = 0; i < config->game_count; i++) {
		struct game *game = &roster->games.items[i];
		judge(roster, game, now_ns);
		if (*game->career.history.next.name && !is_being_played(roster, game))
			advance(game, now_ns);
	}
	int64_t next_ns = deploy_tend(updates, now_ns);
	filing_tend(updates, now_ns);
	return next_ns;
}
