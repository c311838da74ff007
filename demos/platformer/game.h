/* The way from the title, where the fox runs by itself, through a run and back. */
#pragma once

#include "autopilot.h"

#define MENU_SECONDS 6
#define ENDING_TICKS (3 * TICK_RATE / 2)
#define DESERTED_SECONDS 30
/* On the title, for a level in which the fox gets stuck. */
#define LONGEST_SHOW_TICKS (180 * TICK_RATE)

struct game {
	struct world world;
	struct autopilot autopilot;
	bool played, paused;	    /* `played` is false on the title */
	float alone;		    /* tl_seconds_alone, as of the last update */
	int best_coins, best_ticks; /* of runs that got home. 0 before the first */
};

/* These two are false, with a message, if the level cannot be built. */
bool game_start(struct game *game, const tl_map *map, bool played);
bool game_update(struct game *game, struct controls controls, float alone);
bool game_shows_title(const struct game *game);
/* Whether the run ended a moment ago, or more. */
bool game_is_over(const struct game *game);
