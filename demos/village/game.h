/* The way from the title, through a day, to its end and back. */
#pragma once

#include "day.h"

#define TITLE_MENU_TIME 6 /* then it leaves the stage to the autopilot */
#define ENDING_TIME 2	  /* before its menu, so that a last click does not skip it */
#define IDLE_TIME 45

enum state {
	TITLE,
	PLAYING,
	PAUSED,
	ENDED
};

struct game {
	enum state state;
	float state_time;
	float alone;	  /* the last intent's */
	int errand_count; /* for the next day */
	struct day day;	  /* on the title, the autopilot plays it */
};

/* What the player asks for in one tick, with whatever device. */
struct intent {
	struct controls controls;
	bool play, pause, leave;
	bool pressed; /* anything */
	float alone;  /* tl_seconds_alone */
};

void game_init(struct game *game, struct town *town, uint64_t seed);
void game_update(struct game *game, struct intent intent, float dt);
bool game_has_menu(const struct game *game);
