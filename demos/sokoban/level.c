#include "level.h"

#include <stdlib.h>

static bool is_on_edge(const struct level *level, int place)
{
	tl_cell cell = level_cell(level, place);
	return !cell.x || !cell.y || cell.x == level->width - 1 || cell.y == level->height - 1;
}

static bool mark_floor(struct level *level, int *row)
{
	uint16_t queue[LEVEL_MAX_CELLS];
	int count = 0;
	queue[count++] = (uint16_t)level->keeper;
	level->cells[level->keeper] |= FLOOR;
	for (int i = 0; i < count; i++) {
		if (is_on_edge(level, queue[i])) {
			*row = queue[i] / level->width;
			return tl_fail("it is not enclosed: the player can walk out through this "
				       "row. Close the gap with #.");
		}
		for (enum direction way = LEFT; way < NOWHERE; way++) {
			int next = queue[i] + level_offset(level, way);
			if (!(level->cells[next] & (WALL | FLOOR))) {
				level->cells[next] |= FLOOR;
				queue[count++] = (uint16_t)next;
			}
		}
	}
	return true;
}

static bool count_boxes(struct level *level)
{
	int goals = 0;
	level->boxes = 0;
	for (int i = 0; i < level->width * level->height; i++) {
		level->boxes += !!(level->cells[i] & BOX);
		goals += !!(level->cells[i] & GOAL);
	}
	if (goals != level->boxes)
		return tl_fail("it has %d box%s but %d goal%s. Give each box ($) one goal (.).",
			       level->boxes, level->boxes == 1 ? "" : "es", goals,
			       goals == 1 ? "" : "s");
	return goals > 0 || tl_fail("it has no boxes. Add a box ($) and a goal (.).");
}

bool level_survey(struct level *level, int *row)
{
	*row = 0;
	if (level->keeper < 0)
		return tl_fail(
			"it has no player. Add one (@), and leave no blank line in a level.");
	if (!mark_floor(level, row) || !count_boxes(level))
		return false;
	/* A box that is already on its goal may be out of reach: authors decorate with those. */
	for (int i = 0; i < level->width * level->height; i++) {
		if (level->cells[i] == BOX || level->cells[i] == GOAL) {
			*row = i / level->width;
			return tl_fail(
				"a %s in this row is walled off from the player. Open a way.",
				level->cells[i] == BOX ? "box" : "goal");
		}
	}
	return true;
}

/* Pulls a box away from all the goals at once. */
void level_measure_to_goals(const struct level *level, uint16_t pushes[LEVEL_MAX_CELLS])
{
	uint16_t queue[LEVEL_MAX_CELLS];
	int count = 0;
	for (int i = 0; i < level->width * level->height; i++) {
		bool is_goal = (level->cells[i] & (GOAL | FLOOR)) == (GOAL | FLOOR);
		pushes[i] = is_goal ? 0 : NEVER;
		if (is_goal)
			queue[count++] = (uint16_t)i;
	}
	for (int i = 0; i < count; i++) {
		for (enum direction way = LEFT; way < NOWHERE; way++) {
			int offset = level_offset(level, way), from = queue[i] + offset;
			if (level->cells[from] & FLOOR && level->cells[from + offset] & FLOOR &&
			    pushes[from] == NEVER) {
				pushes[from] = pushes[queue[i]] + 1;
				queue[count++] = (uint16_t)from;
			}
		}
	}
}

uint64_t level_fingerprint(const struct level *level)
{
	uint64_t hash = (uint64_t)level->keeper << 8 | (uint64_t)level->width;
	for (int i = 0; i < level->width * level->height; i++)
		hash = (hash ^ level->cells[i]) * 0x100000001b3;
	return hash;
}

void collection_finish(struct collection *collection)
{
	for (int i = 0; i < collection->count; i++)
		free(collection->levels[i].cells);
	free(collection->levels);
	*collection = (struct collection){ 0 };
}
