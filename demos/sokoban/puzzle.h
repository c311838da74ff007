/* The rules: a level in play, with every step that was taken. */
#pragma once

#include "level.h"

#define PUZZLE_MAX_MOVES (1 << 18)

struct puzzle {
	const struct level *level;
	uint8_t cells[LEVEL_MAX_CELLS];
	uint16_t to_goal[LEVEL_MAX_CELLS];
	int keeper;
	int moves, pushes;
	int astray; /* boxes that are not on goals */
	struct step {
		uint8_t direction : 2;
		bool pushed : 1;
		bool joined : 1; /* it is undone together with the step before */
	} steps[PUZZLE_MAX_MOVES];
};

void puzzle_start(struct puzzle *puzzle, const struct level *level);
/* These two are false, with no change, if it cannot be done. */
bool puzzle_step(struct puzzle *puzzle, enum direction direction, bool joined);
bool puzzle_undo(struct puzzle *puzzle);
bool puzzle_is_solved(const struct puzzle *puzzle);
/* Whether a box is where no push can bring it to a goal, so that only undoing can help. */
bool puzzle_is_lost(const struct puzzle *puzzle);
