/* The rules, the keeper's routes and the solver. */
#include "demos/sokoban/autopilot.h"
#include "demos/sokoban/xsb.h"
#include "support/test.h"

#define TICK (1.0f / 60)

static struct autopilot pilot;
static struct keeper *const keeper = &pilot.keeper;
static struct puzzle *const puzzle = &pilot.keeper.puzzle;
static struct collection levels;

static void enter(const char *text)
{
	collection_finish(&levels);
	if (!xsb_parse(&levels, "test", text, strlen(text)))
		fail_msg("%s", tl_error());
	keeper_enter(keeper, &levels.levels[0]);
}

static void walk_to(int x, int y)
{
	assert_true(keeper_go_to(keeper, y * puzzle->level->width + x));
	while (!keeper_is_free(keeper))
		keeper_update(keeper, TICK);
}

static void a_box_moves_only_into_a_free_cell(void **state)
{
	enter("#######|#@$$..#|# $#. #|#######");
	assert_false(puzzle_step(puzzle, RIGHT, false));
	assert_false(puzzle_step(puzzle, UP, false));
	assert_true(puzzle_step(puzzle, DOWN, false));
	assert_false(puzzle_step(puzzle, RIGHT, false));
	assert_int_equal(puzzle->moves, 1);
	assert_int_equal(puzzle->pushes, 0);
}

static void a_box_in_a_corner_loses_unless_that_is_its_goal(void **state)
{
	enter("#######|# $@$.#|#  .  #|#######");
	puzzle_step(puzzle, RIGHT, false);
	assert_false(puzzle_is_lost(puzzle));
	puzzle_step(puzzle, LEFT, false);
	puzzle_step(puzzle, LEFT, false);
	assert_true(puzzle_is_lost(puzzle));
}

static void a_box_against_a_wall_with_no_goal_along_it_loses(void **state)
{
	enter("######|#    #|# $. #|# @  #|######");
	assert_false(puzzle_is_lost(puzzle));
	puzzle_step(puzzle, UP, false);
	assert_true(puzzle_is_lost(puzzle));
	puzzle_undo(puzzle);
	assert_false(puzzle_is_lost(puzzle));
}

static void undoing_every_step_gives_back_the_start(void **state)
{
	enter(own_levels);
	tl_random random = { 1 };
	for (int i = 0; i < levels.count; i++) {
		const struct level *level = &levels.levels[i];
		puzzle_start(puzzle, level);
		int astray = puzzle->astray;
		for (int step = 0; step < 500; step++)
			puzzle_step(puzzle, tl_random_int(&random, LEFT, DOWN), step % 3);
		assert_true(puzzle->pushes > 0);
		while (puzzle_undo(puzzle))
			;
		assert_memory_equal(puzzle->cells, level->cells, level->width * level->height);
		assert_int_equal(puzzle->keeper, level->keeper);
		assert_int_equal(puzzle->astray, astray);
		assert_int_equal(puzzle->pushes, 0);
	}
}

static void a_walk_goes_round_boxes_and_is_undone_as_one(void **state)
{
	enter("#######|#@$ #.#|#     #|#######");
	walk_to(3, 1);
	assert_int_equal(puzzle->moves, 4);
	assert_int_equal(puzzle->pushes, 0);
	keeper_undo(keeper);
	assert_int_equal(puzzle->moves, 0);
	assert_false(keeper_go_to(keeper, 0));
}

static void only_a_box_in_line_with_the_keeper_is_pushed(void **state)
{
	enter("#######|#@    #|#  $. #|#######");
	walk_to(3, 2);
	assert_int_equal(puzzle->moves, 2);
	assert_int_equal(puzzle->pushes, 0);
	walk_to(1, 2);
	walk_to(3, 2);
	assert_true(keeper_has_won(keeper));
}

/* Returns whether it won the level before it moved on. */
static bool watch(int level)
{
	bool won = false;
	autopilot_start(&pilot, &levels, level);
	for (int tick = 0; pilot.level == level; tick++) {
		assert_true(tick < 60 * 60);
		won |= keeper_has_won(keeper);
		autopilot_update(&pilot, TICK);
	}
	return won;
}

static void the_autopilot_wins_each_of_our_own_levels(void **state)
{
	enter(own_levels);
	assert_true(levels.count >= 6);
	for (int i = 0; i < levels.count; i++)
		if (!watch(i))
			fail_msg("\"%s\" was not won", levels.levels[i].title);
}

static void the_autopilot_moves_on_from_what_it_cannot_solve(void **state)
{
	enter("5#|#$@.#|5#\n\n"
	      "20#|#@17-#|#-17$#|#-17.#|20#\n\n"
	      "5#|#@$.#|5#");
	assert_false(watch(0));
	assert_false(watch(1));
	assert_true(watch(2));
}

static void the_solver_keeps_to_its_budget(void **state)
{
	enter(own_levels);
	solver_start(&pilot.solver, &levels.levels[levels.count - 1]);
	assert_int_equal(solver_work(&pilot.solver, 1), SEARCHING);
	assert_in_range(pilot.solver.node_count, 2, 2 + 4 * pilot.solver.box_count);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_box_moves_only_into_a_free_cell),
		cmocka_unit_test(a_box_in_a_corner_loses_unless_that_is_its_goal),
		cmocka_unit_test(a_box_against_a_wall_with_no_goal_along_it_loses),
		cmocka_unit_test(undoing_every_step_gives_back_the_start),
		cmocka_unit_test(a_walk_goes_round_boxes_and_is_undone_as_one),
		cmocka_unit_test(only_a_box_in_line_with_the_keeper_is_pushed),
		cmocka_unit_test(the_autopilot_wins_each_of_our_own_levels),
		cmocka_unit_test(the_autopilot_moves_on_from_what_it_cannot_solve),
		cmocka_unit_test(the_solver_keeps_to_its_budget),
	};
	int failed = keeper_hire(keeper) ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
	keeper_dismiss(keeper);
	collection_finish(&levels);
	return failed;
}
