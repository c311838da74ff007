/*
 * Dijkstra's search from the goals. A bucket is one straight step wide and no step costs less, so
 * every cell in the first is final.
 */
#include "world/paths/flow.h"

#include <limits.h>

#include <tearless/error.h>

#include "base/array.h"

/* A field has a word for each cell: one more than its cost, over the way to go. 0 is no way. */
#define WAY_BITS 3

struct tl_flow {
	const tl_path_grid *grid;
	struct terrain terrain; /* as it was at the start */
	uint64_t *shown, *building;
	bool pending;
	struct buckets buckets;
};

static uint64_t cost_in(uint64_t word)
{
	return (word >> WAY_BITS) - 1;
}

tl_flow *tl_flow_create(const tl_path_grid *grid)
{
	if (!grid) {
		tl_fail("a flow field needs a path grid.");
		return NULL;
	}
	tl_flow *flow = allocate(1, sizeof *flow);
	if (!flow)
		return NULL;
	int count = grid->terrain.tiling.count;
	flow->grid = grid;
	flow->shown = allocate(count, sizeof *flow->shown);
	flow->building = allocate(count, sizeof *flow->building);
	if (!flow->shown || !flow->building || !buckets_init(&flow->buckets, count) ||
	    !terrain_init_like(&flow->terrain, &grid->terrain)) {
		tl_flow_destroy(flow);
		return NULL;
	}
	return flow;
}

void tl_flow_destroy(tl_flow *flow)
{
	if (!flow)
		return;
	terrain_finish(&flow->terrain);
	free(flow->shown);
	free(flow->building);
	buckets_finish(&flow->buckets);
	free(flow);
}

const tl_path_grid *flow_grid(const tl_flow *flow)
{
	return flow->grid;
}

static void reach(tl_flow *flow, int index, uint64_t cost, int way)
{
	/* For a cell not yet reached, cost_in wraps round to the highest value. */
	if (cost >= cost_in(flow->building[index]))
		return;
	if (flow->building[index])
		buckets_remove(&flow->buckets, index);
	flow->building[index] = (cost + 1) << WAY_BITS | way;
	buckets_add(&flow->buckets, index, cost / STRAIGHT_COST);
}

void tl_flow_start(tl_flow *flow, const tl_cell *goals, int goal_count)
{
	if (!flow)
		return;
	const struct tiling *tiling = &flow->terrain.tiling;
	terrain_copy(&flow->terrain, &flow->grid->terrain);
	memset(flow->building, 0, tiling->count * sizeof *flow->building);
	buckets_clear(&flow->buckets);
	flow->pending = true;
	for (int i = 0; goals && i < goal_count; i++) {
		int index = tiling_index(tiling, goals[i]);
		if (flow->terrain.costs[index])
			reach(flow, index, 0, 0);
	}
}

bool tl_flow_step(tl_flow *flow, int budget)
{
	if (!flow || !flow->pending)
		return true;
	const struct terrain *terrain = &flow->terrain;
	for (; flow->buckets.count && budget > 0; budget--) {
		int index = buckets_take(&flow->buckets);
		uint64_t cost = cost_in(flow->building[index]);
		for (unsigned ways = terrain_moves(terrain, index); ways;) {
			int way = ways_take(&ways);
			reach(flow, index + terrain->tiling.offsets[way],
			      cost + terrain->tiling.lengths[way] * terrain->costs[index],
			      way_turned(way, WAYS / 2));
		}
	}
	if (flow->buckets.count)
		return false;
	uint64_t *old = flow->shown;
	flow->shown = flow->building;
	flow->building = old;
	flow->pending = false;
	return true;
}

void tl_flow_build(tl_flow *flow, const tl_cell *goals, int goal_count)
{
	tl_flow_start(flow, goals, goal_count);
	tl_flow_step(flow, INT_MAX);
}

tl_cell tl_flow_next(const tl_flow *flow, tl_cell cell)
{
	if (!flow)
		return cell;
	const struct tiling *tiling = &flow->terrain.tiling;
	int index = tiling_index(tiling, cell);
	uint64_t word = flow->shown[index];
	if (!word || cost_in(word) == 0)
		return cell;
	return tiling_cell(tiling, index + tiling->offsets[word % WAYS]);
}

tl_vec2 tl_flow_direction(const tl_flow *flow, tl_cell cell)
{
	if (!flow)
		return tl_xy(0, 0);
	return tl_vec2_unit(
		tl_vec2_sub(tl_path_grid_cell_center(flow->grid, tl_flow_next(flow, cell)),
			    tl_path_grid_cell_center(flow->grid, cell)));
}

double tl_flow_cost(const tl_flow *flow, tl_cell cell)
{
	uint64_t word = flow ? flow->shown[tiling_index(&flow->terrain.tiling, cell)] : 0;
	return word ? (double)cost_in(word) / STRAIGHT_COST : -1;
}
