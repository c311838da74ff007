#include "world/collision/probe.h"

static bool query_init(struct probe *probe, tl_space *space, const tl_shape *shape, tl_vec2 at,
		       const tl_query_options *theirs, size_t options_size)
{
	tl_query_options options;
	options_read(&options, sizeof options, theirs, options_size);
	if (!space || !position_check(vec_from(at)) || !convex_from_shape(&probe->shape, shape))
		return false;
	probe_init(probe, space, vec_from(at));
	probe->meets = options.layers ? options.layers : UINT32_MAX;
	probe->skipped_flags = options.hit_sensors ? 0 : BODY_SENSOR;
	probe->ignored[0] = options.ignore;
	return true;
}

static bool misses_point(const struct piece *piece, void *point)
{
	return !convex_contains(piece->shape, vec_sub(*(struct vec *)point, piece->at));
}

static bool body_contains(const tl_space *space, int slot, struct vec point)
{
	struct vec within = vec_sub(point, space->bodies.items[slot].at);
	return !body_visit(space, slot, aabb_grow(aabb_of_point(within), SKIN), misses_point,
			   &within) ||
	       body_encloses(space, slot, vec_nudge(within));
}

int tl_space_find_sized(tl_space *space, tl_shape shape, tl_vec2 at, tl_body *found, int capacity,
			const tl_query_options *options, size_t options_size)
{
	struct probe probe;
	if (!query_init(&probe, space, &shape, at, options, options_size))
		return 0;
	bool is_point = convex_is_point(&probe.shape);
	struct vec point = vec_add(probe.at, probe.shape.points[0]);
	convex_thicken(&probe.shape);
	probe.skipped_flags = 0;

	struct keys *slots = &space->slots;
	struct tree_search search;
	slots->count = 0;
	probe_search_init(&search, &probe, (struct vec){ 0, 0 });
	for (int slot; (slot = probe_search_next(&search, &probe)) >= 0;)
		if (is_point ? body_contains(space, slot, point)
			     : probe_overlaps(&probe, slot, NULL))
			slots->items[slots->count++] = slot;

	keys_sort(slots, 0, bit_length(space->bodies.count));
	for (int i = 0; found && i < MIN((int)slots->count, capacity); i++)
		found[i] = space_id(space, (int)slots->items[i]);
	return (int)slots->count;
}

static tl_hit first_hit(const struct probe *probe, struct vec motion)
{
	struct strike strike;
	if (!vec_is_finite(motion))
		return (tl_hit){ 0 };
	if (probe_cast(probe, motion, &strike))
		return strike_to_hit(probe->space, &strike);
	return (tl_hit){ .point = vec_narrow(vec_add(probe->at, motion)), .fraction = 1 };
}

tl_hit tl_space_raycast_sized(tl_space *space, tl_vec2 from, tl_vec2 to,
			      const tl_query_options *options, size_t options_size)
{
	struct probe probe;
	tl_shape point = tl_shape_point(tl_xy(0, 0));
	if (!query_init(&probe, space, &point, from, options, options_size))
		return (tl_hit){ 0 };
	probe.is_ray = true;
	return first_hit(&probe, vec_sub(vec_from(to), vec_from(from)));
}

tl_hit tl_space_sweep_sized(tl_space *space, tl_shape shape, tl_vec2 at, tl_vec2 motion,
			    const tl_query_options *options, size_t options_size)
{
	struct probe probe;
	if (!query_init(&probe, space, &shape, at, options, options_size))
		return (tl_hit){ 0 };
	convex_thicken(&probe.shape);
	return first_hit(&probe, vec_from(motion));
}
