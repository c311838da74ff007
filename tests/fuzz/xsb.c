/* Sokoban's levels are refused by line, or can be played, undone, and solved as the solver says. */
#include "../../demos/sokoban/xsb.h"
#include "../../demos/sokoban/puzzle.h"
#include "../../demos/sokoban/solver.h"
#include "fuzz/fuzz.h"

#define LEVELS_PLAYED 3
#define STEPS 200
#define SOLVER_BUDGET 10000

static struct puzzle puzzle;
static struct solver solver;

static void wander_and_undo(const struct level *level)
{
	tl_random random = { level_fingerprint(level) };
	puzzle_start(&puzzle, level);
	for (int i = 0; i < STEPS; i++) {
		puzzle_step(&puzzle, tl_random_int(&random, LEFT, DOWN), i % 3);
		require((puzzle.cells[puzzle.keeper] & (FLOOR | WALL | BOX)) == FLOOR);
		require(puzzle.astray >= 0 && puzzle.astray <= level->boxes);
	}
	require(!puzzle_is_lost(&puzzle) || !puzzle_is_solved(&puzzle));
	while (puzzle_undo(&puzzle))
		;
	require(puzzle.keeper == level->keeper && !puzzle.pushes);
	require(memcmp(puzzle.cells, level->cells, (size_t)level->width * level->height) == 0);
}

static void solve(const struct level *level)
{
	solver_start(&solver, level);
	if (solver_work(&solver, SOLVER_BUDGET) != SOLVED)
		return;
	puzzle_start(&puzzle, level);
	for (int i = 0; i < solver.push_count; i++) {
		puzzle.keeper = solver.pushes[i].keeper;
		require((puzzle.cells[puzzle.keeper] & (FLOOR | BOX)) == FLOOR);
		require(puzzle_step(&puzzle, solver.pushes[i].direction, false));
	}
	require(puzzle.pushes == solver.push_count && puzzle_is_solved(&puzzle));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct collection all;
	if (!xsb_parse(&all, "levels.xsb", (const char *)data, size)) {
		require(strncmp(tl_error(), "levels.xsb:", 11) == 0 && !all.count);
		return 0;
	}
	require(all.count > 0 && all.count <= XSB_MAX_LEVELS);
	for (int i = 0; i < all.count; i++) {
		const struct level *level = &all.levels[i];
		require(level->width <= LEVEL_MAX_SIDE && level->height <= LEVEL_MAX_SIDE);
		require(memchr(level->title, '\0', sizeof level->title) && level->boxes > 0);
		if (i < LEVELS_PLAYED) {
			wander_and_undo(level);
			solve(level);
		}
	}
	collection_finish(&all);
	return 0;
}
