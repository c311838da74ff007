/* All the kiosk's games: those that the director wants are kept running. */
#pragma once

#include "base/array.h"
#include "daemon/games/director.h"
#include "daemon/games/game.h"

struct roster {
	struct nursery nursery;
	struct director director;
	/* The configuration's, then the launcher if any, then any that a reload dropped. */
	ARRAY(struct game) games;
	int count; /* without those dropped */
	int front; /* or NO_GAME */
	bool closing;

	struct game_config launcher;
	char *own_program;
	const char *launcher_words[3 * CONFIG_MAX_GAMES + 6];

	uint64_t restarts, endings[ENDING_CAUSES];
	struct ending last_ending;
	char last_ended[LINK_MAX_NAME + 1];
	int64_t last_ended_ns;
};

/* The first time, or again. Games that are still configured the same go on running. */
bool roster_configure(struct roster *roster, const struct config *config, int64_t now_ns);
/* Every game must have ended. */
void roster_finish(struct roster *roster);

/* NULL when the kiosk is out of order. */
struct game *roster_front(struct roster *roster);
/* One of the configuration's. These two fail with a message. */
struct game *roster_find(struct roster *roster, const char *name);
bool roster_run(struct roster *roster, const char *name, int64_t now_ns);
void roster_restart(struct roster *roster, int64_t now_ns);
void roster_log_off(struct roster *roster, int64_t now_ns);
/* Stops every game, for good. True once all have ended. */
bool roster_close(struct roster *roster, int64_t now_ns);

/* Notes the games that ended, and starts those that are due. Returns when to do so again. */
int64_t roster_tend(struct roster *roster, int64_t now_ns);
