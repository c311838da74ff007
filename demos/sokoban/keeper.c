#include "keeper.h"

#define WALK_SECONDS (8 / 60.0f)
#define PUSH_SECONDS (12 / 60.0f)
#define HURRY_SECONDS (4 / 60.0f)

bool keeper_hire(struct keeper *keeper)
{
	keeper->grid =
		tl_path_grid_create_with(LEVEL_MAX_SIDE, LEVEL_MAX_SIDE,
					 &(tl_path_grid_options){ .corners = TL_CORNERS_NEVER });
	return keeper->grid != NULL;
}

void keeper_dismiss(struct keeper *keeper)
{
	tl_path_grid_destroy(keeper->grid);
}

static void halt(struct keeper *keeper)
{
	keeper->route_length = keeper->route_done = 0;
	keeper->stride = (tl_tween){ 0 };
	tl_tween_update(&keeper->stride, 1);
	keeper->pushing = keeper->walking = keeper->set_down = false;
}

void keeper_enter(struct keeper *keeper, const struct level *level)
{
	puzzle_start(&keeper->puzzle, level);
	keeper->facing = DOWN;
	halt(keeper);
}

void keeper_undo(struct keeper *keeper)
{
	struct puzzle *puzzle = &keeper->puzzle;
	if (puzzle_undo(puzzle))
		keeper->facing = puzzle->steps[puzzle->moves].direction;
	halt(keeper);
}

void keeper_step(struct keeper *keeper, enum direction direction)
{
	if (keeper->route_is_one_move || keeper->route_done == keeper->route_length)
		keeper->route_length = keeper->route_done = 0;
	keeper->route_is_one_move = false;
	if (keeper->route_length < LEVEL_MAX_CELLS)
		keeper->route[keeper->route_length++] = (uint8_t)direction;
}

/* All that is not clear floor is a wall to the path finder, but for where he is going. */
static void mark_obstacles(struct keeper *keeper, int goal)
{
	const struct puzzle *puzzle = &keeper->puzzle;
	uint8_t costs[LEVEL_MAX_SIDE][LEVEL_MAX_SIDE] = { { TL_PATH_WALL } };
	for (int i = 0; i < puzzle->level->width * puzzle->level->height; i++) {
		tl_cell cell = level_cell(puzzle->level, i);
		costs[cell.y][cell.x] = i == goal || (puzzle->cells[i] & (FLOOR | BOX)) == FLOOR;
	}
	tl_path_grid_set_all(keeper->grid, (const uint8_t *)costs);
}

static enum direction direction_between(tl_cell from, tl_cell to)
{
	return to.x < from.x ? LEFT : to.x > from.x ? RIGHT : to.y < from.y ? UP : DOWN;
}

bool keeper_go_to(struct keeper *keeper, int place)
{
	const struct puzzle *puzzle = &keeper->puzzle;
	if (!(puzzle->cells[place] & FLOOR))
		return false;
	mark_obstacles(keeper, place);
	tl_cell cells[LEVEL_MAX_CELLS];
	tl_path path = tl_path_find(keeper->grid, level_cell(puzzle->level, puzzle->keeper),
				    level_cell(puzzle->level, place), cells, LEVEL_MAX_CELLS);
	if (path.status != TL_PATH_FOUND)
		return false;
	bool straight = true;
	for (int i = 0; i + 1 < path.count; i++) {
		keeper->route[i] = (uint8_t)direction_between(cells[i], cells[i + 1]);
		straight &= keeper->route[i] == keeper->route[0];
	}
	keeper->route_length = path.count - 1 - (puzzle->cells[place] & BOX && !straight);
	keeper->route_done = 0;
	keeper->route_is_one_move = true;
	return true;
}

bool keeper_is_free(const struct keeper *keeper)
{
	return tl_tween_ended(&keeper->stride) && keeper->route_done == keeper->route_length;
}

bool keeper_has_won(const struct keeper *keeper)
{
	return tl_tween_ended(&keeper->stride) && puzzle_is_solved(&keeper->puzzle);
}

static void begin_step(struct keeper *keeper)
{
	struct puzzle *puzzle = &keeper->puzzle;
	bool joined = keeper->route_is_one_move && keeper->route_done > 0;
	keeper->facing = keeper->route[keeper->route_done++];
	keeper->stride = (tl_tween){ 0 };
	keeper->pushing = false;
	if (!puzzle_step(puzzle, keeper->facing, joined))
		return;
	keeper->pushing = puzzle->steps[puzzle->moves - 1].pushed;
	/* He hurries to keep up with fast fingers, and on a long way. */
	bool behind =
		keeper->route_length - keeper->route_done > (keeper->route_is_one_move ? 12 : 0);
	float seconds = behind ? HURRY_SECONDS : keeper->pushing ? PUSH_SECONDS : WALK_SECONDS;
	keeper->stride = (tl_tween){ .from = 1, .seconds = seconds };
}

void keeper_update(struct keeper *keeper, float dt)
{
	if (keeper_has_won(keeper))
		keeper->route_length = keeper->route_done;
	if (tl_tween_ended(&keeper->stride) && keeper->route_done < keeper->route_length)
		begin_step(keeper);
	keeper->walking = keeper->stride.from > 0 && !tl_tween_ended(&keeper->stride);
	keeper->set_down = tl_tween_update(&keeper->stride, dt) && keeper->pushing;
}
