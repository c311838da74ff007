/*
 * A Moving AI map, a form feed, and its scenarios: each is refused by its name, or else every path
 * costs what a flow field says, whichever way it is searched for.
 */
#include "assets/movingai.h"
#include "base/util.h"
#include "fuzz/fuzz.h"

static void solve(const struct movingai_map *map, struct movingai_scenario scenario,
		  tl_path_corners corners)
{
	tl_path_grid *grid = tl_path_grid_create_with(
		map->size.x, map->size.y, &(tl_path_grid_options){ .corners = corners });
	tl_path_grid_set_all(grid, map->costs);
	tl_flow *flow = tl_flow_create(grid);
	tl_flow_build(flow, &scenario.to, 1);
	for (int prepared = 0; prepared < 2; prepared++) {
		tl_path path = tl_path_find_with(grid, scenario.from, scenario.to, NULL, 0,
						 &(tl_path_options){ .form = TL_PATH_SMOOTH });
		require(tl_flow_cost(flow, scenario.from) ==
			(path.status == TL_PATH_FOUND ? path.cost : -1));
		require(tl_path_grid_prepare(grid));
	}
	tl_flow_destroy(flow);
	tl_path_grid_destroy(grid);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const uint8_t *end = memchr(data, '\f', size);
	size_t first = end ? (size_t)(end + 1 - data) : size;
	struct movingai_map map;
	if (!movingai_read_map(fuzz_file("a.map", data, first - (end != NULL)), &map)) {
		require(strncmp(tl_error(), "a.map:", 6) == 0);
		return 0;
	}
	movingai_scenarios scenarios;
	if (!movingai_read_scenarios(fuzz_file("a.scen", data + first, size - first), map.size,
				     &scenarios))
		require(strncmp(tl_error(), "a.scen:", 7) == 0);
	for (size_t i = 0; i < MIN(scenarios.count, TL_CORNERS_NEVER + 1); i++)
		solve(&map, scenarios.items[i], (tl_path_corners)i);
	free(scenarios.items);
	free(map.costs);
	return 0;
}
