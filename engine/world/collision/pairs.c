/* Every two bodies that overlap. */
#include "world/collision/pairs.h"

#include "world/collision/probe.h"

bool bodies_overlap(tl_space *space, int a, int b, struct gap *gap)
{
	/* The answer must not depend on which is named first, and a level cannot be the probe. */
	const struct body *bodies = space->bodies.items;
	bool swapped = bodies[a].flags & BODY_LEVEL || (!(bodies[b].flags & BODY_LEVEL) && b < a);
	int ours = swapped ? b : a, theirs = swapped ? a : b;

	struct probe probe;
	struct overlap overlap = { 0 };
	convex_from_hull(&probe.shape, &space->details.items[ours].hull);
	if (bodies[theirs].flags & BODY_LEVEL)
		convex_thicken(&probe.shape);
	probe_init(&probe, space, bodies[ours].at);
	bool found = probe_overlaps(&probe, theirs, gap ? &overlap : NULL);
	if (gap)
		*gap = (struct gap){ vec_scale(overlap.deepest.normal, swapped ? -1 : 1),
				     overlap.deepest.width };
	return found;
}

static bool boxes_overlap(const struct body *a, const struct body *b)
{
	struct vec apart = vec_sub(b->at, a->at);
	double across = MIN(a->right - (b->left + apart.x), (b->right + apart.x) - a->left);
	double down = MIN(a->bottom - (b->top + apart.y), (b->bottom + apart.y) - a->top);
	return MIN(across, down) > SKIN;
}

static bool exactly_overlap(tl_space *space, uint64_t key)
{
	int a = key_first(key), b = key_second(key);
	return key & 1 ? bodies_overlap(space, a, b, NULL)
		       : boxes_overlap(&space->bodies.items[a], &space->bodies.items[b]);
}

bool space_find_pairs(tl_space *space)
{
	struct near *near = &space->near;
	if (!near_update(space) || !ARRAY_RESERVE(&space->pair_keys, near->pairs.count))
		return false;

	const struct spot *spots = near->spots.items;
	const uint64_t *keys = near->pairs.items;
	uint64_t *kept = space->pair_keys.items;
	size_t count = 0;
	for (size_t i = 0, total = near->pairs.count; i < total; i++) {
		uint64_t key = keys[i];
		struct spot a = spots[key_first(key)], b = spots[key_second(key)];
		int32_t depth = MIN(MIN(a.right - b.left, b.right - a.left),
				    MIN(a.bottom - b.top, b.bottom - a.top));
		/* Spots are rounded, so they settle only boxes, and not by a narrow margin. */
		bool overlaps = depth >= 0;
		if (__builtin_expect((uint32_t)depth < (key & 1 ? INT32_MAX : 2), 0))
			overlaps = exactly_overlap(space, key);
		kept[count] = key & ~UINT64_C(1);
		count += overlaps;
	}
	space->pair_keys.count = near->overlapping = count;
	return true;
}

int tl_space_pairs(tl_space *space, const tl_pair **pairs)
{
	bool found = space && space_find_pairs(space) &&
		     ARRAY_RESERVE(&space->pairs, space->pair_keys.count);
	if (pairs)
		*pairs = found ? space->pairs.items : NULL;
	if (!found)
		return 0;
	size_t count = space->pair_keys.count;
	for (size_t i = 0; i < count; i++)
		space->pairs.items[i] = pair_from_key(space, space->pair_keys.items[i]);
	return (int)count;
}
