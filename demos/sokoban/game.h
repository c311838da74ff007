/* Who is playing which level, and the best scores. */
#pragma once

#include "autopilot.h"

enum scene {
	WATCHING,
	PLAYING,
	PAUSED,
	CHOOSING,
	WON
};

struct game {
	struct collection collection;
	enum scene scene;
	int level; /* the person's, from 0 */
	int best;  /* the fewest moves in which it has been solved, or 0 */
	bool is_record;
	struct keeper keeper;
	struct autopilot autopilot;
	bool has_had_input;
	float since_win; /* seconds */
};

int game_best(const tl_app *app, const struct level *level);
void game_play(struct game *game, tl_app *app, int level);
void game_watch(struct game *game);
/* The keeper who is on the screen. */
const struct keeper *game_keeper(const struct game *game);
/* `touched` is whether somebody pressed anything in this tick. */
void game_update(struct game *game, tl_app *app, bool touched, float dt);
