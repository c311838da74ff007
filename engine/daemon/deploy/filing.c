/* Brings the disk into line with each game's history. A disk that fails holds no game up. */
#include <stdio.h>
#include <strings.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "daemon/deploy/updates.h"
#include "daemon/journal.h"

#define RETRY_NS (60 * NS_PER_SECOND)

static bool file_arrival(struct filing *filing)
{
	struct history with_it = filing->history;
	with_it.next = filing->arrival;
	bool filed = shelf_admit(&filing->shelf, filing->arrival.name) &&
		     shelf_write(&filing->shelf, &with_it);
	shelf_clear_incoming(&filing->shelf);
	return filed;
}

static bool tidy(void *data)
{
	struct filing *filing = data;
	if (filing->clears_incoming)
		shelf_clear_incoming(&filing->shelf);
	shelf_prune(&filing->shelf, &filing->history);
	return true;
}

/*
 * On a full disk, pruning makes room. It is also a record in itself, since a version whose folder
 * has gone is forgotten.
 */
static bool save(void *data)
{
	struct filing *filing = data;
	if (*filing->arrival.name)
		return file_arrival(filing);
	return shelf_write(&filing->shelf, &filing->history) ||
	       (tidy(filing) && shelf_write(&filing->shelf, &filing->history));
}

static void start(struct updates *updates, struct game *game, struct version arrival)
{
	struct filing *filing = &updates->filing;
	struct career *career = &game->career;
	const struct nursery *nursery = &updates->roster->nursery;
	*filing = (struct filing){ .shelf = shelf_of(nursery->state_folder, game->name),
				   .history = career->history,
				   .arrival = arrival,
				   .saves = career->unsaved || *arrival.name,
				   .clears_incoming = updates->deploy.step == DEPLOY_NONE };
	memcpy(filing->game, game->name, sizeof filing->game);
	if (!errand_start(&filing->errand, nursery->lookout, filing->saves ? save : tidy, filing))
		return;
	if (*arrival.name) {
		updates->deploy.step = DEPLOY_FILING;
		return;
	}
	/* Tidying can take long, so it has an errand of its own: a caller may wait for this one. */
	career->untidy = career->unsaved;
	career->unsaved = false;
}

static void conclude(struct updates *updates, int64_t now_ns)
{
	const struct filing *filing = &updates->filing;
	if (*filing->arrival.name) {
		deploy_conclude(updates, now_ns);
		return;
	}
	struct game *game = roster_find(updates->roster, filing->game);
	if (filing->errand.succeeded || !game)
		return;
	if (!game->career.save_ns)
		journal_say(LOG_WARNING, "the versions of %s are not on record: %s", game->name,
			    filing->errand.failure);
	snprintf(game->career.failure, sizeof game->career.failure, "%.255s",
		 filing->errand.failure);
	game->career.unsaved = true;
	game->career.save_ns = now_ns + RETRY_NS;
}

/* Not while a version that is to be pruned is still on its way out. */
static bool is_due(const struct game *game, int64_t now_ns)
{
	const struct career *career = &game->career;
	return career->shelf_is_read && (career->unsaved || career->untidy) &&
	       now_ns >= career->save_ns &&
	       (!game_is_running(game) || history_needs(&career->history, game->version.name));
}

void filing_tend(struct updates *updates, int64_t now_ns)
{
	struct roster *roster = updates->roster;
	struct errand *errand = &updates->filing.errand;
	if (errand_has_ended(errand))
		conclude(updates, now_ns);
	for (int i = 0; i < roster->director.config->game_count && !errand->work; i++) {
		struct game *game = &roster->games.items[i];
		if (is_due(game, now_ns))
			start(updates, game, (struct version){ 0 });
		else if (updates->deploy.step == DEPLOY_PASSED &&
			 strcmp(game->name, updates->deploy.game) == 0)
			start(updates, game, updates->deploy.version);
	}
}

void filing_await(struct updates *updates, int64_t now_ns)
{
	if (!updates->filing.errand.work)
		return;
	errand_finish(&updates->filing.errand);
	conclude(updates, now_ns);
}

enum progress filing_progress(const struct updates *updates, const char *name)
{
	const struct filing *filing = &updates->filing;
	const struct game *game = roster_find(updates->roster, name);
	if (!game)
		return PROGRESS_FAILED;
	if (game->career.unsaved && game->career.save_ns) {
		tl_fail("%s", game->career.failure);
		return PROGRESS_FAILED;
	}
	bool is_being_saved =
		filing->errand.work && filing->saves && strcasecmp(filing->game, name) == 0;
	return game->career.unsaved || is_being_saved ? PROGRESS_UNDER_WAY : PROGRESS_DONE;
}

void filing_flush(struct updates *updates)
{
	struct roster *roster = updates->roster;
	for (int i = 0; roster && i < roster->director.config->game_count; i++) {
		/* Once to save, and once to tidy. */
		for (int n = 0; n < 2 && is_due(&roster->games.items[i], CLOCK_NEVER); n++) {
			start(updates, &roster->games.items[i], (struct version){ 0 });
			errand_finish(&updates->filing.errand);
		}
	}
}
