#include "mesh/rays/bvh.h"

#include <stdlib.h>

#include "base/array.h"

#define BINS 12
#define LEAF_ITEMS 4
/* Below this depth, nodes are halved, so that no spread of boxes makes the tree too deep. */
#define FREE_DEPTH (BVH_MAX_DEPTH - 32)

struct builder {
	struct bvh *bvh;
	const tl_bounds3d *boxes;
	uint32_t node_count;
};

/* Equal slices of the stretch of one axis that has the boxes' middles. */
struct slicing {
	unsigned axis;
	float start, per_unit;
};

struct bin {
	tl_bounds3d bounds;
	uint32_t count;
};

struct split {
	struct slicing slicing;
	int bin; /* the first of the second half */
	float cost;
};

static int bin_of(struct slicing slicing, tl_bounds3d box)
{
	float place =
		(vec3_axis(bounds_centre(box), slicing.axis) - slicing.start) * slicing.per_unit;
	return place > 0 ? (int)MIN(place, BINS - 1) : 0;
}

/* The chance that a ray meets a box goes with its surface. */
static float bin_cost(struct bin bin)
{
	tl_vec3 size = tl_vec3_sub(bin.bounds.high, bin.bounds.low);
	return bin.count ? (size.x * size.y + size.y * size.z + size.z * size.x) * (float)bin.count
			 : INFINITY;
}

static struct bin bin_join(struct bin a, struct bin b)
{
	return (struct bin){ bounds_union(a.bounds, b.bounds), a.count + b.count };
}

static void try_slicing(struct split *best, struct slicing slicing, const tl_bounds3d *boxes,
			const uint32_t *items, uint32_t count)
{
	struct bin bins[BINS], before = { BOUNDS_EMPTY, 0 }, after = before;
	for (int i = 0; i < BINS; i++)
		bins[i] = before;
	for (uint32_t i = 0; i < count; i++) {
		struct bin *bin = &bins[bin_of(slicing, boxes[items[i]])];
		*bin = bin_join(*bin, (struct bin){ boxes[items[i]], 1 });
	}
	float cost_after[BINS];
	for (int i = BINS - 1; i > 0; i--) {
		after = bin_join(after, bins[i]);
		cost_after[i] = bin_cost(after);
	}
	for (int i = 1; i < BINS; i++) {
		before = bin_join(before, bins[i - 1]);
		float cost = bin_cost(before) + cost_after[i];
		if (cost < best->cost)
			*best = (struct split){ slicing, i, cost };
	}
}

static struct split choose_split(const tl_bounds3d *boxes, const uint32_t *items, uint32_t count)
{
	tl_bounds3d middles = BOUNDS_EMPTY;
	for (uint32_t i = 0; i < count; i++)
		middles = bounds_with(middles, bounds_centre(boxes[items[i]]));
	struct split best = { .cost = INFINITY };
	for (unsigned axis = 0; axis < 3; axis++) {
		float start = vec3_axis(middles.low, axis), end = vec3_axis(middles.high, axis);
		if (end > start)
			try_slicing(&best, (struct slicing){ axis, start, BINS / (end - start) },
				    boxes, items, count);
	}
	return best;
}

/* Returns how many are in the first half. */
static uint32_t partition(struct split split, const tl_bounds3d *boxes, uint32_t *items,
			  uint32_t count)
{
	uint32_t first_half = 0;
	for (uint32_t i = 0; i < count; i++) {
		uint32_t item = items[i];
		if (bin_of(split.slicing, boxes[item]) < split.bin) {
			items[i] = items[first_half];
			items[first_half++] = item;
		}
	}
	return first_half;
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than BVH_MAX_DEPTH */
static void build_node(struct builder *builder, struct bvh_node *node, uint32_t first,
		       uint32_t count, int depth)
{
	uint32_t *items = builder->bvh->items + first;
	if (count <= LEAF_ITEMS) {
		*node = (struct bvh_node){ BOUNDS_EMPTY, first, (uint16_t)count, 0 };
		for (uint32_t i = 0; i < count; i++)
			node->bounds = bounds_union(node->bounds, builder->boxes[items[i]]);
		return;
	}
	struct split split = { .cost = INFINITY };
	if (depth < FREE_DEPTH)
		split = choose_split(builder->boxes, items, count);
	uint32_t half =
		split.cost < INFINITY ? partition(split, builder->boxes, items, count) : count / 2;

	*node = (struct bvh_node){ .first = builder->node_count,
				   .axis = (uint16_t)split.slicing.axis };
	struct bvh_node *children = builder->bvh->nodes + builder->node_count;
	builder->node_count += 2;
	build_node(builder, &children[0], first, half, depth + 1);
	build_node(builder, &children[1], first + half, count - half, depth + 1);
	node->bounds = bounds_union(children[0].bounds, children[1].bounds);
}

bool bvh_init(struct bvh *bvh, const tl_bounds3d *boxes, size_t count)
{
	*bvh = (struct bvh){ .items = allocate(count + 1, sizeof *bvh->items) };
	if (!bvh->items)
		return false;
	uint32_t kept = 0;
	for (uint32_t i = 0; i < count; i++)
		if (vec3_is_finite(boxes[i].low) && vec3_is_finite(boxes[i].high))
			bvh->items[kept++] = i;
	if (!kept)
		return true;

	bvh->nodes = allocate(2 * (size_t)kept, sizeof *bvh->nodes);
	if (!bvh->nodes) {
		bvh_finish(bvh);
		return false;
	}
	struct builder builder = { bvh, boxes, 1 };
	build_node(&builder, bvh->nodes, 0, kept, 0);
	struct bvh_node *fitted = realloc(bvh->nodes, builder.node_count * sizeof *bvh->nodes);
	if (fitted)
		bvh->nodes = fitted;
	return true;
}

void bvh_finish(struct bvh *bvh)
{
	free(bvh->nodes);
	free(bvh->items);
	*bvh = (struct bvh){ 0 };
}
