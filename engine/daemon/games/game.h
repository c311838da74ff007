/* One of the kiosk's games, through all its runs. */
#pragma once

#include "daemon/deploy/history.h"
#include "daemon/games/health.h"
#include "daemon/games/peer.h"
#include "daemon/games/process.h"

/* A game's versions, and how the current one has done. The launcher has none. */
struct career {
	struct history history;
	int failures;
	int64_t played_ns; /* in the runs that have ended */
	bool shelf_is_read, unsaved, untidy;
	int64_t save_ns; /* when to try again after a failure, or 0 */
	char failure[256];
};

struct game {
	const struct game_config *config; /* NULL once it has left the configuration */
	char name[LINK_MAX_NAME + 1];
	int failures; /* short runs in a row */
	int64_t retry_ns;
	uint64_t restarts;
	bool owes_restart;
	struct career career;

	/* Of the present run. */
	struct version version;
	struct process process;
	struct peer peer;
	struct pulse pulse;
	enum ending_cause doom; /* why the daemon is ending it; ENDING_EXIT if it is not */
	bool had_input;
	bool asked_in_vain; /* for a game that does not exist. That is logged once */
};

static inline bool game_is_running(const struct game *game)
{
	return game->process.keeper;
}

/* Running, and not on its way out. */
static inline bool game_is_alive(const struct game *game)
{
	return game_is_running(game) && game->doom == ENDING_EXIT;
}

static inline bool game_has_given_way(const struct game *game)
{
	return game->failures >= HEALTH_FAILURES_TO_GIVE_WAY;
}

/* Whether the present or last run is of the current version. */
static inline bool game_is_current(const struct game *game)
{
	return version_is(game->career.history.kept, game->version.name);
}

/* Returns 0 or an errno. */
int game_start(struct game *game, const struct nursery *nursery, int64_t now_ns);
/* ENDING_STOPPED lets it save and quit. Any other cause kills it. */
void game_stop(struct game *game, enum ending_cause cause, int64_t now_ns);
/* Pings it, or kills it if it has hung. Returns when to do so again. */
int64_t game_take_pulse(struct game *game, int64_t now_ns);
/* True once, when a run is over. */
bool game_has_ended(struct game *game, const struct nursery *nursery, struct ending *ending,
		    int64_t now_ns);
