/*
 * A corner in the middle of a neighbour's edge leaves a crack, since it is rounded to the screen
 * and the edge is not. So near corners become one, and every edge gets the corners that lie on it.
 */
#include <stdlib.h>

#include "mesh/lightmaps/plan.h"
#include "mesh/welder.h"

struct splice {
	float along;
	uint32_t corner;
};

struct sealer {
	const tl_vec3 *corners;
	uint32_t *welded;
	struct bvh tree; /* of the corners that stand for others */
	float within;
	ARRAY(struct splice) splices;
	corner_pool sealed;
};

/* Each point gets the number of the first that is equal to it. */
static bool weld_equal(const tl_vec3 *points, size_t count, uint32_t *welded)
{
	struct welder welder = { 0 };
	tl_vec3 *distinct = allocate(count + 1, sizeof *distinct);
	uint32_t *firsts = allocate(count + 1, sizeof *firsts);
	bool room = distinct && firsts && welder_init(&welder, count);
	for (uint32_t i = 0; room && i < count; i++) {
		firsts[welder.count] = i;
		welded[i] = firsts[welder_add_point(&welder, distinct, points[i])];
	}
	free(distinct);
	free(firsts);
	free(welder.slots);
	return room;
}

static bool index_points(struct bvh *tree, const tl_vec3 *points, size_t count,
			 const uint32_t *welded)
{
	tl_bounds3d *boxes = allocate(count + 1, sizeof *boxes);
	for (size_t i = 0; boxes && i < count; i++)
		boxes[i] = welded[i] == i ? bounds_around(points[i], 0) : BOUNDS_EMPTY;
	bool made = boxes && bvh_init(tree, boxes, count);
	free(boxes);
	return made;
}

uint32_t *weld_points(const tl_vec3 *points, size_t count, float within)
{
	uint32_t *welded = allocate(count + 1, sizeof *welded);
	struct bvh tree;
	if (!welded || !weld_equal(points, count, welded) ||
	    !index_points(&tree, points, count, welded)) {
		free(welded);
		return NULL;
	}
	for (uint32_t i = 0; i < count; i++) {
		if (welded[i] != i) {
			welded[i] = welded[welded[i]];
			continue;
		}
		tl_bounds3d box = bounds_around(points[i], within);
		struct bvh_walk walk;
		bvh_walk_start(&walk, &tree);
		for (uint32_t other; bvh_walk_within(&walk, &box, &other);)
			if (other > i && welded[other] == other &&
			    vec3_distance_squared(points[i], points[other]) <= within * within)
				welded[other] = i;
	}
	bvh_finish(&tree);
	return welded;
}

static int compare_splices(const void *first, const void *second)
{
	const struct splice *a = first, *b = second;
	if (a->along != b->along)
		return a->along < b->along ? -1 : 1;
	return compare_numbers(a->corner, b->corner);
}

static bool find_splices(struct sealer *sealer, uint32_t first, uint32_t last)
{
	tl_vec3 from = sealer->corners[first], to = sealer->corners[last];
	tl_vec3 edge = tl_vec3_sub(to, from);
	tl_bounds3d box = bounds_widen(bounds_with(bounds_around(from, 0), to), sealer->within);
	sealer->splices.count = 0;
	struct bvh_walk walk;
	bvh_walk_start(&walk, &sealer->tree);
	for (uint32_t i; bvh_walk_within(&walk, &box, &i);) {
		tl_vec3 corner = sealer->corners[i];
		float along =
			tl_vec3_dot(tl_vec3_sub(corner, from), edge) / tl_vec3_dot(edge, edge);
		if (i == first || i == last || !(along > 0 && along < 1) ||
		    vec3_distance_squared(vec3_step(from, edge, along), corner) >
			    sealer->within * sealer->within)
			continue;
		struct splice *splice = ARRAY_ADD(&sealer->splices);
		if (!splice)
			return false;
		*splice = (struct splice){ along, i };
	}
	if (sealer->splices.count > 1)
		qsort(sealer->splices.items, sealer->splices.count, sizeof(struct splice),
		      compare_splices);
	return true;
}

/* Both polygons at an edge look along it from the same end, and so find the same corners. */
static bool add_edge(struct sealer *sealer, uint32_t from, uint32_t to)
{
	corner_pool *sealed = &sealer->sealed;
	if (!find_splices(sealer, MIN(from, to), MAX(from, to)) ||
	    !ARRAY_RESERVE(sealed, sealed->count + 1 + sealer->splices.count))
		return false;
	sealed->items[sealed->count++] = sealer->corners[from];
	for (size_t i = 0, count = sealer->splices.count; i < count; i++) {
		struct splice splice = sealer->splices.items[from < to ? i : count - 1 - i];
		sealed->items[sealed->count++] = sealer->corners[splice.corner];
	}
	return true;
}

static bool seal_ring(struct sealer *sealer, struct ring *ring, bool *has_splices)
{
	const uint32_t *welded = sealer->welded + ring->first;
	uint32_t first = sealer->sealed.count, edges = 0;
	for (uint32_t i = 0; i < ring->count; i++) {
		uint32_t from = welded[i], to = welded[(i + 1) % ring->count];
		if (from != to && !add_edge(sealer, from, to))
			return false;
		edges += from != to;
	}
	if (edges < 3)
		sealer->sealed.count = first;
	*ring = (struct ring){ first, sealer->sealed.count - first };
	*has_splices = ring->count > edges;
	return true;
}

bool plan_seal(struct plan *plan)
{
	tl_level *level = plan->level;
	struct sealer sealer = {
		.corners = level->corners.items,
		.welded =
			weld_points(level->corners.items, level->corners.count, level->scale.weld),
		/* Welding may have moved the corner one way, and the edge the other. */
		.within = 2 * level->scale.weld,
	};
	bool has_splices;
	bool made = sealer.welded &&
		    index_points(&sealer.tree, sealer.corners, level->corners.count, sealer.welded);
	for (size_t i = 0; made && i < level->surfaces.count; i++)
		made = seal_ring(&sealer, &level->surfaces.items[i].outline, &has_splices);
	for (size_t i = 0; made && i < plan->patches.count; i++)
		made = seal_ring(&sealer, &plan->patches.items[i].ring,
				 &plan->patches.items[i].has_splices);
	free(level->corners.items);
	level->corners = sealer.sealed;
	free(sealer.welded);
	free(sealer.splices.items);
	bvh_finish(&sealer.tree);
	return made;
}
