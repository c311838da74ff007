/* Random grids of every kind, against Dijkstra. */
#include <math.h>

#include "paths/model.h"
#include "support/test.h"
#include "world/paths/grid.h"

struct trial {
	struct model model;
	tl_path_grid *grid;
	tl_random random;
	int dearest;
	tl_cell from;
	double costs[MAX_CELLS]; /* from there */
};

/* On new grids, prepared or not, and again after edits. Half have even costs. */
static void for_each_trial(int grids_of_a_kind, void (*check)(struct trial *trial))
{
	static struct trial trial;
	for (int kind = 0; kind < KINDS; kind++) {
		for (int i = 0; i < grids_of_a_kind * (kind < SQUARE_KINDS ? 5 : 1); i++) {
			trial.random = (tl_random){ 1000 * kind + i };
			trial.dearest = i % 2 ? 1 : i % 4 ? 3 : TL_PATH_MAX_COST;
			model_invent(&trial.model, &trial.random, kind, trial.dearest);
			trial.grid = model_grid(&trial.model);
			for (int round = 0; round < 3; round++) {
				if (tl_random_int(&trial.random, 0, 1))
					assert_true(tl_path_grid_prepare(trial.grid));
				trial.from = model_any_cell(&trial.model, &trial.random);
				model_search(&trial.model, trial.from, trial.costs);
				check(&trial);
				for (int edit = 0; edit < 1 + 40 * round; edit++)
					model_edit(&trial.model, trial.grid, &trial.random,
						   trial.dearest);
			}
			tl_path_grid_destroy(trial.grid);
		}
	}
}

static double cost_to(const struct trial *trial, tl_cell cell)
{
	return trial->costs[model_index(&trial->model, cell)];
}

static void assert_walk(const struct trial *trial, tl_path path, const tl_cell *cells, double cost)
{
	assert_int_equal(path.count, path.total);
	assert_cell(cells[0], trial->from.x, trial->from.y);
	double walked = 0;
	for (int i = 1; i < path.count; i++)
		walked += model_step(&trial->model, cells[i - 1], cells[i]);
	assert_near(walked, cost);
	assert_near(path.cost, cost);
}

static void check_paths(struct trial *trial)
{
	for (int i = 0; i < 12; i++) {
		tl_cell cells[MAX_CELLS], to = model_any_cell(&trial->model, &trial->random);
		tl_path path = tl_path_find(trial->grid, trial->from, to, cells, MAX_CELLS);
		assert_int_equal(path.status,
				 cost_to(trial, to) < NO_WAY ? TL_PATH_FOUND : TL_PATH_NONE);
		if (path.status == TL_PATH_NONE)
			continue;
		assert_walk(trial, path, cells, cost_to(trial, to));
		assert_cell(cells[path.count - 1], to.x, to.y);
	}
}

static void paths_are_legal_and_as_cheap_as_dijkstras(void **state)
{
	for_each_trial(12, check_paths);
}

static void check_regions(struct trial *trial)
{
	for (int i = 0; i < trial->model.count; i++)
		assert_int_equal(
			tl_path_exists(trial->grid, trial->from, model_cell(&trial->model, i)),
			trial->costs[i] < NO_WAY);
}

static void what_can_be_reached_is_known_through_edits(void **state)
{
	for_each_trial(12, check_regions);
}

static void regions_outlast_their_supply_of_labels(void **state)
{
	tl_path_grid *grid = tl_path_grid_create(3, 1);
	for (int i = 0; i < 500; i++) {
		tl_path_grid_set(grid, (tl_cell){ 1, 0 }, i % 2);
		assert_int_equal(tl_path_exists(grid, (tl_cell){ 0, 0 }, (tl_cell){ 2, 0 }), i % 2);
	}
	tl_path_grid_destroy(grid);
}

static void check_several_goals(struct trial *trial)
{
	tl_cell goals[5], cells[MAX_CELLS];
	double least = NO_WAY;
	for (size_t i = 0; i < LENGTH(goals); i++) {
		goals[i] = model_any_cell(&trial->model, &trial->random);
		least = fmin(least, cost_to(trial, goals[i]));
	}
	tl_path path =
		tl_path_find_any(trial->grid, trial->from, goals, LENGTH(goals), cells, MAX_CELLS);
	assert_int_equal(path.status, least < NO_WAY ? TL_PATH_FOUND : TL_PATH_NONE);
	if (path.status == TL_PATH_NONE)
		return;
	assert_walk(trial, path, cells, least);
	assert_cell(cells[path.count - 1], goals[path.goal].x, goals[path.goal].y);
}

/* F9 */
static void of_several_goals_the_cheapest_is_taken(void **state)
{
	for_each_trial(6, check_several_goals);
}

static void check_nearest(struct trial *trial)
{
	const struct model *model = &trial->model;
	tl_cell goals[2], cells[MAX_CELLS];
	for (size_t i = 0; i < LENGTH(goals); i++) {
		goals[i] = model_any_cell(model, &trial->random);
		goals[i].x += tl_random_int(&trial->random, -12, 12);
		goals[i].y += tl_random_int(&trial->random, -12, 12);
	}
	double best_gap = NO_WAY, best_cost = NO_WAY;
	for (int i = 0; i < 2 * model->count; i++) {
		double gap = model_gap(model, model_cell(model, i / 2), goals[i % 2]),
		       cost = trial->costs[i / 2];
		if (cost < NO_WAY &&
		    (gap < best_gap - 1e-9 || (gap < best_gap + 1e-9 && cost < best_cost)))
			best_gap = gap, best_cost = cost;
	}
	tl_path path = tl_path_find_any_with(trial->grid, trial->from, goals, 2, cells, MAX_CELLS,
					     &(tl_path_options){ .nearest = true });
	assert_int_equal(path.status, best_gap == NO_WAY ? TL_PATH_NONE
				      : best_gap > 0	 ? TL_PATH_NEAR
							 : TL_PATH_FOUND);
	if (path.status == TL_PATH_NONE)
		return;
	assert_walk(trial, path, cells, best_cost);
	assert_near(model_gap(model, cells[path.count - 1], goals[path.goal]), best_gap);
}

static void as_near_as_possible_is_the_nearest_cell_and_then_the_cheapest(void **state)
{
	for_each_trial(8, check_nearest);
}

struct answer {
	tl_path path;
	tl_cell cells[MAX_CELLS];
};

static void assert_same(const struct answer *a, const struct answer *b)
{
	assert_memory_equal(&a->path, &b->path, sizeof a->path);
	assert_memory_equal(a->cells, b->cells, a->path.count * sizeof *a->cells);
}

static int steps_to_finish(tl_path_search *search)
{
	int steps = 0;
	while (tl_path_search_step(search, 1) == TL_PATH_PENDING)
		steps++;
	return steps;
}

static void check_history(struct trial *trial)
{
	tl_path_grid *fresh = model_grid(&trial->model);
	tl_path_search *searches[] = { tl_path_search_create(trial->grid),
				       tl_path_search_create(fresh) };
	for (int i = 0; i < 6; i++) {
		tl_path_options options = { .form = i % 3, .nearest = true };
		tl_cell goals[2];
		goals[0] = model_any_cell(&trial->model, &trial->random);
		goals[1] = i % 2 ? goals[0] : model_any_cell(&trial->model, &trial->random);
		static struct answer a, b;
		a.path = tl_path_find_any_with(trial->grid, trial->from, goals, 2, a.cells,
					       MAX_CELLS, &options);
		b.path = tl_path_find_any_with(fresh, trial->from, goals, 2, b.cells, MAX_CELLS,
					       &options);
		assert_same(&a, &b);

		tl_path_search_start_with(searches[0], trial->from, goals, 2, &options);
		tl_path_search_start_with(searches[1], trial->from, goals, 2, &options);
		assert_int_equal(steps_to_finish(searches[0]), steps_to_finish(searches[1]));
		b.path = tl_path_search_result(searches[0], b.cells, MAX_CELLS);
		assert_same(&a, &b);
	}
	tl_path_search_destroy(searches[0]);
	tl_path_search_destroy(searches[1]);
	tl_path_grid_destroy(fresh);
}

static void no_edit_query_preparation_or_spreading_changes_an_answer(void **state)
{
	for_each_trial(4, check_history);
}

static void check_landmarks(struct trial *trial)
{
	const struct model *model = &trial->model;
	const struct tiling *tiling = &trial->grid->terrain.tiling;
	if (trial->dearest > 1 || model->options.tiling != TL_PATH_SQUARES)
		return;
	assert_true(tl_path_grid_prepare(trial->grid));
	for (int i = 0; i < model->count; i++) {
		uint64_t least = landmarks_least_cost(&trial->grid->landmarks,
						      tiling_index(tiling, trial->from),
						      tiling_index(tiling, model_cell(model, i)));
		assert_true((double)least / STRAIGHT_COST <= trial->costs[i]);
	}
}

static void landmarks_never_overestimate(void **state)
{
	for_each_trial(8, check_landmarks);
}

/* Here the search meets thousands of ties, and landmarks change the order that it meets them in. */
static void landmarks_change_no_path_across_a_large_grid(void **state)
{
	enum {
		SIDE = 160
	};
	static uint8_t costs[SIDE * SIDE];
	for (tl_path_corners rule = 0; rule <= TL_CORNERS_NEVER; rule++) {
		tl_random random = { rule };
		for (int i = 0; i < SIDE * SIDE; i++)
			costs[i] = i / SIDE % 16 == 8 ? tl_random_int(&random, 0, 30) == 0
						      : tl_random_int(&random, 0, 9) > 0;
		tl_path_grid *grids[2];
		for (int i = 0; i < 2; i++) {
			grids[i] = tl_path_grid_create_with(
				SIDE, SIDE, &(tl_path_grid_options){ .corners = rule });
			tl_path_grid_set_all(grids[i], costs);
		}
		assert_true(tl_path_grid_prepare(grids[1]));
		uint32_t reached[2] = { 0, 0 };
		for (int query = 0; query < 40; query++) {
			static struct answer answers[2];
			int from = tl_random_int(&random, 0, SIDE * SIDE - 1);
			int to = tl_random_int(&random, 0, SIDE * SIDE - 1);
			for (int i = 0; i < 2; i++) {
				answers[i].path = tl_path_find(
					grids[i], (tl_cell){ from % SIDE, from / SIDE },
					(tl_cell){ to % SIDE, to / SIDE }, answers[i].cells,
					MAX_CELLS);
				reached[i] += grids[i]->search.nodes.count;
			}
			assert_same(&answers[0], &answers[1]);
		}
		assert_true(reached[1] < reached[0]);
		tl_path_grid_destroy(grids[0]);
		tl_path_grid_destroy(grids[1]);
	}
}

static void check_flow(struct trial *trial)
{
	const struct model *model = &trial->model;
	tl_cell goals[2];
	goals[0] = model_any_cell(model, &trial->random);
	goals[1] = model_any_cell(model, &trial->random);
	tl_flow *flow = tl_flow_create(trial->grid);
	tl_flow_build(flow, goals, 2);
	double least = fmin(cost_to(trial, goals[0]), cost_to(trial, goals[1]));
	assert_near(tl_flow_cost(flow, trial->from), least < NO_WAY ? least : -1);

	for (int i = 0; i < model->count; i++) {
		tl_cell cell = model_cell(model, i), next = tl_flow_next(flow, cell);
		double cost = tl_flow_cost(flow, cell);
		if (cost > 0)
			assert_near(cost, model_step(model, cell, next) + tl_flow_cost(flow, next));
		else
			assert_cell(next, cell.x, cell.y);
	}
	tl_flow_destroy(flow);
}

static void a_flow_field_leads_every_cell_the_cheapest_way(void **state)
{
	for_each_trial(6, check_flow);
}

/* F8. Sampled: no point of the line is nearer to a wall's centre than to every open one. */
static void assert_line_meets_no_wall(const struct model *model, tl_cell from, tl_cell to,
				      bool may_touch)
{
	struct spot a = model_center(model, from), b = model_center(model, to);
	int samples = 4 * (abs(to.x - from.x) + abs(to.y - from.y));
	for (int i = 1; i < samples; i++) {
		double t = (double)i / samples, nearest[2] = { NO_WAY, NO_WAY };
		int x = (int)lround(from.x + t * (to.x - from.x)),
		    y = (int)lround(from.y + t * (to.y - from.y));
		for (int n = 0; n < 25; n++) {
			tl_cell cell = { x + n % 5 - 2, y + n / 5 - 2 };
			struct spot c = model_center(model, cell);
			double dx = a.x + t * (b.x - a.x) - c.x, dy = a.y + t * (b.y - a.y) - c.y;
			double *least = &nearest[model_cost(model, cell) != 0];
			*least = MIN(*least, dx * dx + dy * dy);
		}
		assert_true(nearest[0] > nearest[1] + (may_touch ? -1e-9 : 1e-9));
	}
}

static void check_shorter_forms(struct trial *trial)
{
	const struct model *model = &trial->model;
	tl_path_corners rule = model->options.corners;
	bool may_touch = model->options.tiling != TL_PATH_HEXAGONS &&
			 (rule == TL_CORNERS_CUT || rule == TL_CORNERS_SQUEEZE);
	tl_cell cells[MAX_CELLS], to = model_any_cell(model, &trial->random);
	double plain_length = 0;
	for (tl_path_form form = TL_PATH_CELLS; form <= TL_PATH_SMOOTH; form++) {
		tl_path path = tl_path_find_with(trial->grid, trial->from, to, cells, MAX_CELLS,
						 &(tl_path_options){ .form = form });
		if (path.status == TL_PATH_NONE)
			return;
		assert_cell(cells[0], trial->from.x, trial->from.y);
		assert_cell(cells[path.count - 1], to.x, to.y);
		double length = 0;
		for (int i = 1; i < path.count; i++) {
			assert_true(tl_path_line_is_clear(trial->grid, cells[i - 1], cells[i]));
			assert_line_meets_no_wall(model, cells[i - 1], cells[i], may_touch);
			length += model_gap(model, cells[i - 1], cells[i]);
		}
		plain_length = form == TL_PATH_CELLS ? length : plain_length;
		assert_near(form == TL_PATH_SMOOTH ? fmax(length, plain_length) : length,
			    plain_length);
	}
}

static void turns_and_smoothed_paths_meet_no_wall_and_are_no_longer(void **state)
{
	for_each_trial(6, check_shorter_forms);
}

static void check_sight(struct trial *trial)
{
	for (int i = 0; i < trial->model.count; i++) {
		tl_cell to = model_cell(&trial->model, i);
		bool clear = tl_path_line_is_clear(trial->grid, trial->from, to);
		assert_int_equal(clear, tl_path_line_is_clear(trial->grid, to, trial->from));
		assert_true(!clear || trial->costs[i] < NO_WAY);
		if (clear && i % 8 == 0)
			assert_line_meets_no_wall(&trial->model, trial->from, to, true);
	}
}

static void sight_is_mutual_and_stops_at_walls(void **state)
{
	for_each_trial(3, check_sight);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(paths_are_legal_and_as_cheap_as_dijkstras),
		cmocka_unit_test(what_can_be_reached_is_known_through_edits),
		cmocka_unit_test(regions_outlast_their_supply_of_labels),
		cmocka_unit_test(of_several_goals_the_cheapest_is_taken),
		cmocka_unit_test(as_near_as_possible_is_the_nearest_cell_and_then_the_cheapest),
		cmocka_unit_test(no_edit_query_preparation_or_spreading_changes_an_answer),
		cmocka_unit_test(landmarks_never_overestimate),
		cmocka_unit_test(landmarks_change_no_path_across_a_large_grid),
		cmocka_unit_test(a_flow_field_leads_every_cell_the_cheapest_way),
		cmocka_unit_test(turns_and_smoothed_paths_meet_no_wall_and_are_no_longer),
		cmocka_unit_test(sight_is_mutual_and_stops_at_walls),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
