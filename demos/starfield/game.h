/* The way from the title, through a fight, to game over and back. */
#pragma once

#include "world.h"

/* Left alone this long, the title's menu leaves the stage to the autopilot. */
#define TITLE_MENU_TIME 6
/* However well that flies, the title then starts afresh, so that no score or clock runs over. */
#define TITLE_SHOW_TIME 300

enum state {
	TITLE,
	PLAYING,
	PAUSED,
	GAME_OVER
};

struct game {
	enum state state;
	float state_time;
	int best_score;
	struct world world; /* on the title, the autopilot flies in it */
};

/* What the player asks for in one tick, with whatever device. */
struct intent {
	struct controls controls;
	bool start, pause, back;
	bool browsing; /* in a menu, which should stay */
};

void game_init(struct game *game, uint64_t seed);
/* False when the player has asked to quit. */
bool game_update(struct game *game, struct intent intent, float dt);
