#include <math.h>

#include "paths/model.h"
#include "support/allocations.h"
#include "support/test.h"

#define NODES 40

/* Towns on a line. A one-way road costs at least the distance that it covers. */
struct country {
	float roads[NODES][NODES];
	double best[NODES][NODES];
};

static void list_roads(tl_graph *graph, int node, void *data)
{
	const struct country *country = data;
	for (int to = 0; to < NODES; to++)
		tl_graph_link(graph, to, country->roads[node][to]);
}

static float distance(int from, int to, void *data)
{
	return (float)abs(from - to);
}

/* Never too high, but it jumps about, so that nodes must be opened again. */
static float patchy_distance(int from, int to, void *data)
{
	return from % 3 ? 0 : distance(from, to, data);
}

/* The answers are Floyd and Warshall's. */
static void invent(struct country *country, uint64_t seed)
{
	tl_random random = { seed };
	for (int i = 0; i < NODES * NODES; i++) {
		int from = i / NODES, to = i % NODES;
		bool built = tl_random_int(&random, 0, 99) < 6;
		country->roads[from][to] =
			built ? distance(from, to, NULL) + tl_random_int(&random, 0, 40) / 4.f
			      : INFINITY;
		country->best[from][to] = from == to ? 0 : country->roads[from][to];
	}
	for (int via = 0; via < NODES; via++)
		for (int from = 0; from < NODES; from++)
			for (int to = 0; to < NODES; to++)
				country->best[from][to] =
					fmin(country->best[from][to],
					     country->best[from][via] + country->best[via][to]);
}

static void paths_are_the_cheapest_with_any_fair_estimate_and_allocate_nothing(void **state)
{
	float (*const estimates[])(int, int, void *) = { NULL, distance, patchy_distance };
	for (int seed = 0; seed < 9; seed++) {
		struct country country;
		invent(&country, seed);
		tl_graph *graph = tl_graph_create(
			NODES, &(tl_graph_options){ list_roads, estimates[seed % 3], &country });
		size_t before = allocation_count;
		for (int i = 0; i < NODES * NODES; i++) {
			int from = i / NODES, to = i % NODES, nodes[NODES];
			tl_path path = tl_graph_find(graph, from, to, nodes, NODES);
			assert_int_equal(path.status, isinf(country.best[from][to])
							      ? TL_PATH_NONE
							      : TL_PATH_FOUND);
			if (path.status == TL_PATH_NONE)
				continue;
			double walked = 0;
			for (int n = 1; n < path.count; n++)
				walked += country.roads[nodes[n - 1]][nodes[n]];
			assert_near(walked, country.best[from][to]);
			assert_near(path.cost, walked);
			assert_int_equal(nodes[0], from);
			assert_int_equal(nodes[path.count - 1], to);
		}
		assert_int_equal(allocation_count, before);
		tl_graph_destroy(graph);
	}
}

/* F9 */
static void a_search_in_steps_ends_on_the_cheapest_goal_or_nearest_to_one(void **state)
{
	static const int goals[] = { 3, 17, 17, -1, 30 };
	int near_count = 0;
	for (int seed = 0; seed < 5 * NODES; seed++) {
		static struct country country;
		int from = seed % NODES, nodes[NODES];
		if (from == 0)
			invent(&country, seed);
		tl_graph *graph = tl_graph_create(
			NODES, &(tl_graph_options){ list_roads, distance, &country });
		tl_graph_start_with(graph, from, goals, 5, &(tl_path_options){ .nearest = true });
		while (tl_graph_step(graph, 1) == TL_PATH_PENDING)
			assert_int_equal(tl_graph_result(graph, nodes, NODES).count, 0);
		tl_path path = tl_graph_result(graph, nodes, NODES);

		double gap = INFINITY, cost = INFINITY;
		for (int to = 0; to < NODES; to++) {
			double off = fmin(abs(to - 3), fmin(abs(to - 17), abs(to - 30))),
			       best = country.best[from][to];
			if (isfinite(best) && (off < gap || (off == gap && best < cost)))
				gap = off, cost = best;
		}
		assert_int_equal(path.status, gap > 0 ? TL_PATH_NEAR : TL_PATH_FOUND);
		assert_near(path.cost, cost);
		assert_near(abs(nodes[path.count - 1] - goals[path.goal]), gap);
		near_count += gap > 0;
		tl_graph_destroy(graph);
	}
	assert_true(near_count > 0);
}

static void list_bad_links(tl_graph *graph, int node, void *data)
{
	tl_graph_link(graph, -1, 1);
	tl_graph_link(graph, 4, 1);
	tl_graph_link(graph, 3, -1);
	tl_graph_link(graph, 3, NAN);
	tl_graph_link(graph, node + 1, 0);
	assert_int_equal(tl_graph_find(graph, 0, 1, NULL, 0).count, 0);
}

static void bad_links_and_calls_from_within_are_ignored(void **state)
{
	assert_null(tl_graph_create(4, NULL));
	assert_contains(tl_error(), "links");
	tl_graph *graph = tl_graph_create(4, &(tl_graph_options){ .links = list_bad_links });
	tl_graph_link(graph, 1, 1);
	int nodes[2];
	tl_path path = tl_graph_find(graph, 0, 3, nodes, 2);
	assert_int_equal(path.total, 4);
	assert_int_equal(nodes[1], 1);
	assert_int_equal(tl_graph_find(graph, 9, 3, nodes, 2).status, TL_PATH_NONE);
	assert_int_equal(tl_graph_find(NULL, 0, 0, nodes, 2).status, TL_PATH_NONE);
	tl_graph_destroy(graph);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			paths_are_the_cheapest_with_any_fair_estimate_and_allocate_nothing),
		cmocka_unit_test(a_search_in_steps_ends_on_the_cheapest_goal_or_nearest_to_one),
		cmocka_unit_test(bad_links_and_calls_from_within_are_ignored),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
