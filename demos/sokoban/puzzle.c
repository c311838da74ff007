#include "puzzle.h"

#include <string.h>

void puzzle_start(struct puzzle *puzzle, const struct level *level)
{
	int count = level->width * level->height;
	puzzle->level = level;
	memcpy(puzzle->cells, level->cells, (size_t)count);
	level_measure_to_goals(level, puzzle->to_goal);
	puzzle->keeper = level->keeper;
	puzzle->moves = puzzle->pushes = puzzle->astray = 0;
	for (int i = 0; i < count; i++)
		puzzle->astray += (level->cells[i] & (BOX | GOAL)) == BOX;
}

static void move_box(struct puzzle *puzzle, int from, int to)
{
	puzzle->cells[from] &= ~BOX;
	puzzle->cells[to] |= BOX;
	puzzle->astray += !!(puzzle->cells[from] & GOAL) - !!(puzzle->cells[to] & GOAL);
}

bool puzzle_step(struct puzzle *puzzle, enum direction direction, bool joined)
{
	int offset = level_offset(puzzle->level, direction), next = puzzle->keeper + offset;
	bool pushes = puzzle->cells[next] & BOX;
	if (puzzle->moves == PUZZLE_MAX_MOVES || puzzle->cells[next] & WALL ||
	    (pushes && puzzle->cells[next + offset] & (WALL | BOX)))
		return false;
	if (pushes)
		move_box(puzzle, next, next + offset);
	puzzle->keeper = next;
	puzzle->pushes += pushes;
	puzzle->steps[puzzle->moves++] = (struct step){ direction, pushes, joined };
	return true;
}

bool puzzle_undo(struct puzzle *puzzle)
{
	bool any = puzzle->moves > 0;
	for (bool more = true; more && puzzle->moves;) {
		struct step step = puzzle->steps[--puzzle->moves];
		int offset = level_offset(puzzle->level, step.direction);
		if (step.pushed)
			move_box(puzzle, puzzle->keeper + offset, puzzle->keeper);
		puzzle->keeper -= offset;
		puzzle->pushes -= step.pushed;
		more = step.joined;
	}
	return any;
}

/* Some levels start with every box on a goal, and ask for them to be moved and put back. */
bool puzzle_is_solved(const struct puzzle *puzzle)
{
	return !puzzle->astray && puzzle->pushes;
}

bool puzzle_is_lost(const struct puzzle *puzzle)
{
	for (int i = 0; i < puzzle->level->width * puzzle->level->height; i++)
		if (puzzle->cells[i] == (BOX | FLOOR) && puzzle->to_goal[i] == NEVER)
			return true;
	return false;
}
