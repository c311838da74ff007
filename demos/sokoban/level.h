/* A level as it starts, and a collection of them. */
#pragma once

#include <tearless/tearless.h>

#define LEVEL_MAX_SIDE 100
#define LEVEL_MAX_CELLS (LEVEL_MAX_SIDE * LEVEL_MAX_SIDE)
#define LEVEL_TITLE_SIZE 128
#define NEVER UINT16_MAX

/* What a cell has. FLOOR is wherever the keeper could walk if there were no boxes. */
enum {
	WALL = 1,
	GOAL = 2,
	BOX = 4,
	FLOOR = 8
};

enum direction {
	LEFT,
	RIGHT,
	UP,
	DOWN,
	NOWHERE
};

/* A place is an index into `cells`, row by row. All four neighbours of a FLOOR are places too. */
struct level {
	char title[LEVEL_TITLE_SIZE]; /* UTF-8, and perhaps empty */
	int width, height;
	int keeper, boxes;
	uint8_t *cells;
};

struct collection {
	struct level *levels;
	int count;
};

static inline int level_offset(const struct level *level, enum direction direction)
{
	return (direction < UP ? 1 : level->width) * (direction % 2 ? 1 : -1);
}

static inline tl_cell level_cell(const struct level *level, int place)
{
	return (tl_cell){ place % level->width, place / level->width };
}

/*
 * Marks the floor and counts the boxes. If it cannot be played, fails and gives the row to blame.
 */
bool level_survey(struct level *level, int *row);
/* From each place to any goal, were no other box in the way. A box where it is NEVER is lost. */
void level_measure_to_goals(const struct level *level, uint16_t pushes[LEVEL_MAX_CELLS]);
/* Depends on the level alone, so a best score follows it from file to file. */
uint64_t level_fingerprint(const struct level *level);

void collection_finish(struct collection *collection);
