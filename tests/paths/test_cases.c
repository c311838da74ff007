/* Particular grids, whose answers can be seen by eye. */
#include <limits.h>
#include <math.h>

#include "base/util.h"
#include "paths/model.h"
#include "support/allocations.h"
#include "support/test.h"

#define AT(x, y) ((tl_cell){ x, y })

static tl_path_grid *sketch(const char *rows, tl_path_corners corners)
{
	struct model model;
	model_sketch(&model, rows, (tl_path_grid_options){ .corners = corners });
	return model_grid(&model);
}

static double cost_of(tl_path path)
{
	return path.status == TL_PATH_FOUND ? path.cost : -1;
}

/* Jumps without and with landmarks, a flow field, and A*. The last cell is out of the way. */
static void assert_all_agree(tl_path_grid *grid, tl_cell from, tl_cell to, double cost)
{
	assert_int_equal(tl_path_exists(grid, from, to), cost >= 0);
	assert_near(cost_of(tl_path_find(grid, from, to, NULL, 0)), cost);
	assert_true(tl_path_grid_prepare(grid));
	assert_near(cost_of(tl_path_find(grid, from, to, NULL, 0)), cost);
	tl_flow *flow = tl_flow_create(grid);
	tl_flow_build(flow, &to, 1);
	assert_near(tl_flow_cost(flow, from), cost);
	tl_flow_destroy(flow);
	tl_cell size = tl_path_grid_size(grid);
	assert_true(tl_path_grid_set(grid, AT(size.x - 1, size.y - 1), 9));
	assert_near(cost_of(tl_path_find(grid, from, to, NULL, 0)), cost);
}

/* F7 */
static void every_algorithm_keeps_each_corner_rule(void **state)
{
	static const struct {
		const char *rows;
		tl_cell from, to;
		double costs[4]; /* avoid, cut, squeeze, never */
	} cases[] = {
		{ "...\n...\n", { 1, 0 }, { 1, 0 }, { 0, 0, 0, 0 } },
		{ ".#.\n#..\n...\n", { 1, 1 }, { 0, 0 }, { -1, -1, M_SQRT2, -1 } },
		{ ".#.\n...\n...\n", { 1, 1 }, { 0, 0 }, { 2, M_SQRT2, M_SQRT2, 2 } },
		{ ".....\n##.##\n.....\n",
		  { 0, 0 },
		  { 0, 2 },
		  { 6, 2 + 2 * M_SQRT2, 2 + 2 * M_SQRT2, 6 } },
		{ "#..\n...\n", { 0, 0 }, { 1, 0 }, { -1, -1, -1, -1 } },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		for (tl_path_corners rule = 0; rule <= TL_CORNERS_NEVER; rule++) {
			tl_path_grid *grid = sketch(cases[i].rows, rule);
			assert_all_agree(grid, cases[i].from, cases[i].to, cases[i].costs[rule]);
			tl_path_grid_destroy(grid);
		}
	}
}

/* F9 */
static void the_nearest_goal_is_the_nearest_by_path(void **state)
{
	tl_path_grid *grid = sketch(".#.....\n.#.....\n.......\n", TL_CORNERS_AVOID);
	tl_cell goals[] = { { 0, 0 }, { 1, 0 }, { 6, 0 }, { 6, 0 } };
	tl_path path = tl_path_find_any(grid, AT(2, 0), goals, LENGTH(goals), NULL, 0);
	assert_int_equal(path.goal, 2);
	assert_near(path.cost, 4);
	tl_path_grid_destroy(grid);
}

static void a_short_array_gets_the_start_of_the_path(void **state)
{
	tl_path_grid *grid = tl_path_grid_create(9, 1);
	tl_cell cells[3];
	tl_path path = tl_path_find(grid, AT(8, 0), AT(0, 0), cells, LENGTH(cells));
	assert_int_equal(path.count, 3);
	assert_int_equal(path.total, 9);
	assert_cell(cells[2], 6, 0);
	assert_int_equal(tl_path_find(grid, AT(4, 0), AT(4, 0), cells, LENGTH(cells)).total, 1);
	tl_path_grid_destroy(grid);
}

static int points_in(tl_path_grid *grid, tl_cell to, tl_path_form form)
{
	return tl_path_find_with(grid, AT(0, 0), to, NULL, 0, &(tl_path_options){ .form = form })
		.total;
}

static void open_ground_is_crossed_in_one_line_but_a_swamp_is_not(void **state)
{
	tl_path_grid *grid = tl_path_grid_create(300, 200);
	assert_int_equal(points_in(grid, AT(299, 123), TL_PATH_CELLS), 300);
	assert_int_equal(points_in(grid, AT(299, 123), TL_PATH_TURNS), 3);
	assert_int_equal(points_in(grid, AT(299, 123), TL_PATH_SMOOTH), 2);
	tl_path_grid_destroy(grid);

	grid = tl_path_grid_create_with(40, 40,
					&(tl_path_grid_options){ .tiling = TL_PATH_HEXAGONS });
	assert_int_equal(points_in(grid, AT(31, 17), TL_PATH_SMOOTH), 2);
	tl_path_grid_destroy(grid);

	grid = sketch(".999.\n.999.\n.....\n", TL_CORNERS_NEVER);
	tl_cell cells[9];
	tl_path path = tl_path_find_with(grid, AT(0, 0), AT(4, 0), cells, 9,
					 &(tl_path_options){ .form = TL_PATH_SMOOTH });
	assert_true(path.count >= 4);
	assert_int_equal(cells[path.count / 2].y, 2);
	tl_path_grid_destroy(grid);
}

static void ground_that_is_all_dear_costs_more(void **state)
{
	tl_path_grid *grid = sketch("7#7\n777\n", TL_CORNERS_AVOID);
	assert_near(tl_path_find(grid, AT(0, 0), AT(2, 0), NULL, 0).cost, 28);
	tl_path_grid_destroy(grid);
}

/* Its costs outrun the ring of buckets many times, and need the landmarks' coarsest scale. */
static void a_very_long_winding_path_is_exact(void **state)
{
	enum {
		WIDTH = 3000,
		HEIGHT = 41
	};
	tl_path_grid *grid = tl_path_grid_create(WIDTH, HEIGHT);
	for (int y = 1; y < HEIGHT; y += 2)
		for (int x = 0; x < WIDTH - 1; x++)
			tl_path_grid_set(grid, AT(x + (y % 4 == 3), y), TL_PATH_WALL);
	assert_all_agree(grid, AT(0, 0), AT(0, HEIGHT - 1), 20 * (WIDTH + 1));
	tl_path_grid_destroy(grid);
}

static void a_search_over_frames_sees_the_grid_as_it_was_at_its_start(void **state)
{
	tl_path_grid *grid = sketch(".#...\n.#.#.\n...#.\n", TL_CORNERS_AVOID);
	tl_path_search *search = tl_path_search_create(grid);
	assert_int_equal(tl_path_search_step(search, 1), TL_PATH_NONE);
	tl_path_search_start(search, AT(0, 0), &AT(4, 2), 1);
	assert_int_equal(tl_path_search_step(search, 1), TL_PATH_PENDING);
	assert_int_equal(tl_path_search_result(search, NULL, 0).status, TL_PATH_PENDING);
	tl_path_grid_set(grid, AT(1, 2), TL_PATH_WALL);
	assert_int_equal(tl_path_search_step(search, 100), TL_PATH_FOUND);
	assert_near(tl_path_search_result(search, NULL, 0).cost, 10);

	tl_path_search_start(search, AT(0, 0), &AT(4, 2), 1);
	assert_int_equal(tl_path_search_step(search, 0), TL_PATH_NONE);
	tl_path_search_destroy(search);
	tl_path_grid_destroy(grid);
}

static void a_flow_field_stays_in_use_until_the_next_is_whole(void **state)
{
	tl_path_grid *grid = tl_path_grid_create(9, 1);
	tl_flow *flow = tl_flow_create(grid);
	assert_true(tl_flow_cost(flow, AT(4, 0)) < 0);
	tl_flow_build(flow, &AT(0, 0), 1);
	tl_flow_start(flow, &AT(8, 0), 1);
	tl_path_grid_set(grid, AT(6, 0), TL_PATH_WALL);
	for (int i = 0; i < 4; i++) {
		assert_false(tl_flow_step(flow, 2));
		assert_near(tl_flow_direction(flow, AT(7, 0)).x, -1);
	}
	assert_true(tl_flow_step(flow, 2));
	assert_near(tl_flow_direction(flow, AT(4, 0)).x, 1);
	assert_near(tl_flow_direction(flow, AT(8, 0)).x, 0);
	tl_flow_destroy(flow);
	tl_path_grid_destroy(grid);
}

static void saved_costs_roll_a_grid_back(void **state)
{
	for (int kind = 0; kind < KINDS; kind++) {
		struct model model, edited;
		tl_random random = { kind };
		model_invent(&model, &random, kind, 9);
		tl_path_grid *grid = model_grid(&model);
		uint8_t saved[MAX_CELLS];
		tl_path_grid_get_all(grid, saved);
		assert_memory_equal(saved, model.costs, model.count);
		edited = model;
		for (int i = 0; i < 1 + kind % 3 * 20; i++)
			model_edit(&edited, grid, &random, 9);
		tl_path_grid_set_all(grid, saved);
		for (int i = 0; i < model.count; i++)
			assert_int_equal(tl_path_grid_get(grid, model_cell(&model, i)),
					 model.costs[i]);
		tl_path_grid_destroy(grid);
	}
}

/* Edits and asks in every way. Returns a digest of the answers. */
static uint32_t exercise(int kind, int dearest, size_t *allocations)
{
	struct model model;
	tl_random random = { 77 + kind };
	model_invent(&model, &random, kind, dearest);
	tl_path_grid *grid = model_grid(&model);
	tl_path_search *search = tl_path_search_create(grid);
	tl_flow *flow = tl_flow_create(grid);
	assert_true(tl_path_grid_prepare(grid));
	size_t before = allocation_count;
	uint32_t digest = 0;
	for (int i = 0; i < 30; i++) {
		tl_cell cells[MAX_CELLS], from = model_any_cell(&model, &random),
					  to = model_any_cell(&model, &random);
		tl_path_options options = { .form = i % 3, .nearest = true };
		tl_path path = tl_path_find_with(grid, from, to, cells, MAX_CELLS - 1, &options);
		tl_flow_build(flow, &to, 1);
		cells[path.count] = tl_flow_next(flow, from);
		for (int n = 0; n <= path.count; n++)
			digest = digest * 31 + model_index(&model, cells[n]);
		tl_path_search_start_with(search, from, &to, 1, &options);
		while (tl_path_search_step(search, 1) == TL_PATH_PENDING)
			digest++;
		model_edit(&model, grid, &random, dearest);
	}
	*allocations = allocation_count - before;
	tl_flow_destroy(flow);
	tl_path_search_destroy(search);
	tl_path_grid_destroy(grid);
	return digest;
}

static void not_even_the_first_query_allocates(void **state)
{
	for (int i = 0; i < 2 * KINDS; i++) {
		size_t allocations, before = allocation_count;
		exercise(i / 2, i % 2 ? 9 : 1, &allocations);
		assert_int_equal(allocations, 0);
		assert_true(allocation_count > before);
	}
}

/* A change to which of several equal paths is chosen breaks recordings, and shows here. */
static void every_machine_chooses_the_same_paths(void **state)
{
	uint32_t digest = 0;
	size_t allocations;
	for (int i = 0; i < 2 * KINDS; i++)
		digest = digest * 31 + exercise(i / 2, i % 2 ? 9 : 1, &allocations);
	assert_int_equal(digest, 0xedbb2cbe);
}

static void centres_are_where_the_editor_puts_them(void **state)
{
	static const struct {
		tl_path_grid_options options;
		tl_vec2 center; /* of the cell 1, 3 */
	} cases[] = {
		{ { .first_cell = { -5, 2 } }, { 24, 56 } },
		{ { .tiling = TL_PATH_HEXAGONS }, { 32, 44 } },
		{ { .tiling = TL_PATH_HEXAGONS, .stagger_even = true, .first_cell = { 1, 3 } },
		  { 24, 44 } },
		{ { .tiling = TL_PATH_STAGGERED, .stagger_columns = true, .cell_size = { 64, 32 } },
		  { 64, 128 } },
	};
	for (size_t i = 0; i < 2 * LENGTH(cases); i++) {
		tl_path_grid *grid =
			tl_path_grid_create_with(i % 2 ? 1 : 9, 1 + i, &cases[i / 2].options);
		assert_near(tl_path_grid_cell_center(grid, AT(1, 3)).x, cases[i / 2].center.x);
		assert_near(tl_path_grid_cell_center(grid, AT(1, 3)).y, cases[i / 2].center.y);
		tl_path_grid_destroy(grid);
	}
}

static void paths_and_flows_are_drawn_on_their_cells(void **state)
{
	tl_path_grid *grid = sketch("...\n...\n..#\n", TL_CORNERS_AVOID);
	tl_flow *flow = tl_flow_create(grid);
	tl_flow_build(flow, &AT(0, 2), 1);
	tl_surface *surface = tl_surface_create(48, 48);
	const tl_image *image = tl_surface_image(surface);
	tl_draw_path(tl_surface_begin(surface), grid, (tl_cell[]){ { 0, 0 }, { 2, 0 } }, 2,
		     TL_WHITE);
	assert_true(tl_surface_end(surface));
	assert_int_equal(tl_image_pixel(image, 20, 8), TL_WHITE);
	assert_int_equal(tl_image_pixel(image, 20, 24), TL_TRANSPARENT);

	tl_draw_flow(tl_surface_begin(surface), flow, TL_WHITE);
	assert_true(tl_surface_end(surface));
	assert_int_not_equal(tl_image_pixel(image, 19, 40), TL_TRANSPARENT);
	assert_int_equal(tl_image_pixel(image, 29, 40), TL_TRANSPARENT);
	assert_int_equal(tl_image_pixel(image, 40, 40), TL_TRANSPARENT);
	tl_surface_destroy(surface);
	tl_flow_destroy(flow);
	tl_path_grid_destroy(grid);
}

static void misuse_gets_a_message_or_no_path(void **state)
{
	assert_null(tl_path_grid_create(0, 5));
	assert_null(tl_path_grid_create(4097, 4096));
	assert_contains(tl_error(), "4097 by 4096");
	assert_null(tl_path_grid_create_with(5, 5, &(tl_path_grid_options){ .corners = 9 }));
	assert_null(tl_path_grid_create_with(
		5, 5, &(tl_path_grid_options){ .first_cell = { INT_MIN, 0 } }));
	assert_null(
		tl_path_grid_create_with(5, 5, &(tl_path_grid_options){ .cell_size = { NAN, 1 } }));
	assert_null(tl_path_grid_create_with(5, 5, &(tl_path_grid_options){ .cell_size.x = 32 }));
	assert_contains(tl_error(), "both a width and a height");
	assert_null(tl_flow_create(NULL));
	assert_null(tl_path_search_create(NULL));
	assert_int_equal(tl_path_find(NULL, AT(0, 0), AT(0, 0), NULL, 0).status, TL_PATH_NONE);

	for (tl_path_tiling shape = 0; shape <= TL_PATH_STAGGERED; shape++) {
		tl_path_grid *grid =
			tl_path_grid_create_with(5, 5, &(tl_path_grid_options){ .tiling = shape });
		tl_cell far = { INT_MAX, INT_MIN };
		assert_false(tl_path_grid_set(grid, far, 1));
		assert_false(tl_path_grid_set(grid, AT(1, 1), 256));
		assert_contains(tl_error(), "1 to 255");
		assert_false(tl_path_line_is_clear(grid, far, AT(1, 1)));
		assert_int_equal(tl_path_find(grid, far, AT(1, 1), NULL, 0).status, TL_PATH_NONE);
		assert_int_equal(tl_path_find(grid, AT(0, 0), AT(1, 1), NULL, 9).count, 0);
		assert_int_equal(tl_path_find_any(grid, AT(0, 0), NULL, 3, NULL, 0).status,
				 TL_PATH_NONE);
		tl_path_options nearest = { .nearest = true };
		assert_int_equal(tl_path_find_with(grid, AT(1, 1), far, NULL, 0, &nearest).status,
				 TL_PATH_NEAR);
		tl_path_grid_destroy(grid);
	}
}

static void a_chaser_goes_round_walls_and_stops_as_near_as_it_can(void **state)
{
	tl_path_grid *grid = tl_path_grid_create_with(
		3, 2, &(tl_path_grid_options){ .corners = TL_CORNERS_NEVER });
	tl_path_grid_set(grid, AT(1, 0), TL_PATH_WALL);
	static const tl_cell way[] = { { 0, 0 }, { 0, 1 }, { 1, 1 }, { 2, 1 }, { 2, 0 }, { 2, 0 } };
	for (size_t i = 1; i < LENGTH(way); i++) {
		tl_cell to_it = tl_path_next(grid, way[i - 1], AT(2, 0));
		tl_cell past_the_edge = tl_path_next(grid, way[i - 1], AT(5, 0));
		assert_memory_equal(&to_it, &way[i], sizeof to_it);
		assert_memory_equal(&past_the_edge, &way[i], sizeof to_it);
	}
	assert_int_equal(tl_path_next(grid, AT(1, 0), AT(2, 0)).x, 1);
	assert_int_equal(tl_path_next(NULL, AT(1, 0), AT(2, 0)).x, 1);
	tl_path_grid_destroy(grid);
}

static void a_point_is_in_the_cell_whose_shape_holds_it(void **state)
{
	static const struct {
		tl_path_grid_options options;
		tl_vec2 point;
		tl_cell cell;
		bool within;
	} cases[] = {
		{ { .cell_size = { 10, 2.5f } }, { 30, 2.49f }, { 3, 0 }, true },
		{ { .cell_size = { 10, 2.5f } }, { 40, 2.5f }, { 4, 1 }, false },
		{ { .first_cell = { -2, -2 } }, { -0.1f, -32 }, { -1, -2 }, true },
		/* Either side of the edge from (0, 12) to (8, 16). */
		{ { .tiling = TL_PATH_HEXAGONS }, { 4, 13.9f }, { 0, 0 }, true },
		{ { .tiling = TL_PATH_HEXAGONS }, { 4, 14.1f }, { -1, 1 }, false },
		/* And of that from (16, 8) to (8, 16). */
		{ { .tiling = TL_PATH_STAGGERED, .stagger_columns = true },
		  { 12, 11.9f },
		  { 0, 0 },
		  true },
		{ { .tiling = TL_PATH_STAGGERED, .stagger_columns = true },
		  { 12, 12.1f },
		  { 1, 0 },
		  true },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		tl_path_grid *grid = tl_path_grid_create_with(4, 4, &cases[i].options);
		tl_cell cell;
		assert_int_equal(tl_path_grid_cell_at(grid, cases[i].point, &cell),
				 cases[i].within);
		assert_memory_equal(&cell, &cases[i].cell, sizeof cell);
		assert_false(tl_path_grid_cell_at(grid, tl_xy(NAN, 1e30f), NULL));
		tl_path_grid_destroy(grid);
	}
	assert_false(tl_path_grid_cell_at(NULL, tl_xy(0, 0), NULL));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_algorithm_keeps_each_corner_rule),
		cmocka_unit_test(the_nearest_goal_is_the_nearest_by_path),
		cmocka_unit_test(a_short_array_gets_the_start_of_the_path),
		cmocka_unit_test(open_ground_is_crossed_in_one_line_but_a_swamp_is_not),
		cmocka_unit_test(ground_that_is_all_dear_costs_more),
		cmocka_unit_test(a_very_long_winding_path_is_exact),
		cmocka_unit_test(a_search_over_frames_sees_the_grid_as_it_was_at_its_start),
		cmocka_unit_test(a_flow_field_stays_in_use_until_the_next_is_whole),
		cmocka_unit_test(saved_costs_roll_a_grid_back),
		cmocka_unit_test(not_even_the_first_query_allocates),
		cmocka_unit_test(every_machine_chooses_the_same_paths),
		cmocka_unit_test(centres_are_where_the_editor_puts_them),
		cmocka_unit_test(paths_and_flows_are_drawn_on_their_cells),
		cmocka_unit_test(misuse_gets_a_message_or_no_path),
		cmocka_unit_test(a_chaser_goes_round_walls_and_stops_as_near_as_it_can),
		cmocka_unit_test(a_point_is_in_the_cell_whose_shape_holds_it),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
