/* What a corner rule allows, as tables indexed by the set of a cell's open neighbours. */
#pragma once

#include "world/paths/tiling.h"

#define NEIGHBORHOODS 256

struct rules {
	tl_path_corners corners;
	uint8_t joins;		      /* two open cells this way apart are in one region */
	uint64_t diagonal;	      /* the least cost to the square across a corner */
	uint8_t moves[NEIGHBORHOODS]; /* the steps that may be taken */

	/*
	 * For squares of equal cost, where most paths have many twins. Only the twin that takes
	 * each diagonal step as early as it can is followed (with four neighbours, each vertical
	 * step). After a step in some way, that leaves the `onward` ways in the open, and others
	 * where a wall forces a turn.
	 */
	uint8_t onward[WAYS];
	uint8_t next[WAYS][NEIGHBORHOODS];
};

void rules_init(struct rules *rules, tl_path_tiling shape, tl_path_corners corners);

static inline bool rules_force_turn(const struct rules *rules, int way, uint8_t around)
{
	return rules->next[way][around] & ~rules->onward[way];
}
