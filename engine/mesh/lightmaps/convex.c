#include "mesh/lightmaps/convex.h"

#include "mesh/rays/triangles.h"

bool ring_store(corner_pool *pool, const struct convex *convex, struct ring *ring)
{
	if (!ARRAY_RESERVE(pool, pool->count + convex->count))
		return false;
	*ring = (struct ring){ pool->count, convex->count };
	for (int i = 0; i < convex->count; i++)
		pool->items[pool->count++] = convex->corners[i];
	return true;
}

void ring_load(const corner_pool *pool, struct ring ring, struct convex *convex)
{
	convex->count = (int)ring.count;
	memcpy(convex->corners, pool->items + ring.first, ring.count * sizeof *pool->items);
}

tl_bounds3d bounds_of_convex(const struct convex *convex)
{
	tl_bounds3d bounds = BOUNDS_EMPTY;
	for (int i = 0; i < convex->count; i++)
		bounds = bounds_with(bounds, convex->corners[i]);
	return bounds;
}

tl_vec3 middle_of(const tl_vec3 *corners, int count)
{
	tl_vec3 sum = { 0 };
	for (int i = 1; i < count; i++)
		sum = tl_vec3_add(sum, tl_vec3_sub(corners[i], corners[0]));
	return vec3_step(corners[0], sum, 1 / (float)count);
}

void convex_reverse(struct convex *convex)
{
	for (int i = 0, j = convex->count - 1; i < j; i++, j--) {
		tl_vec3 corner = convex->corners[i];
		convex->corners[i] = convex->corners[j];
		convex->corners[j] = corner;
	}
}

void convex_heights(const struct convex *convex, struct divide divide, float *low, float *high)
{
	*low = INFINITY;
	*high = -INFINITY;
	for (int i = 0; i < convex->count; i++) {
		float height = divide_height(divide, convex->corners[i]);
		*low = MIN(*low, height);
		*high = MAX(*high, height);
	}
}

static void add_corner(struct convex *convex, tl_vec3 corner)
{
	if (convex->count < CONVEX_MAX_CORNERS)
		convex->corners[convex->count++] = corner;
}

void convex_split(const struct convex *convex, struct divide divide, float slack,
		  struct convex halves[2])
{
	halves[0].count = halves[1].count = 0;
	for (int i = 0; i < convex->count; i++) {
		tl_vec3 from = convex->corners[i], to = convex->corners[(i + 1) % convex->count];
		float here = divide_height(divide, from), next = divide_height(divide, to);
		if (here <= slack)
			add_corner(&halves[0], from);
		if (here >= -slack)
			add_corner(&halves[1], from);
		if (MIN(here, next) < -slack && MAX(here, next) > slack) {
			tl_vec3 crossing =
				vec3_step(from, tl_vec3_sub(to, from), here / (here - next));
			add_corner(&halves[0], crossing);
			add_corner(&halves[1], crossing);
		}
	}
}

static tl_vec3 inward_from(const struct convex *convex, int edge, tl_vec3 normal)
{
	tl_vec3 to = convex->corners[(edge + 1) % convex->count];
	return tl_vec3_cross(normal, tl_vec3_sub(to, convex->corners[edge]));
}

void convex_shrink(struct convex *convex, tl_vec3 normal, float by)
{
	struct convex whole = *convex, halves[2];
	for (int i = 0; i < whole.count; i++) {
		tl_vec3 inward = tl_vec3_unit(inward_from(&whole, i, normal));
		struct divide edge = { vec3_step(whole.corners[i], inward, by), inward };
		convex_split(convex, edge, by / 8, halves);
		*convex = halves[1];
	}
	if (convex->count < 3) {
		convex->count = 1;
		convex->corners[0] = middle_of(whole.corners, whole.count);
	}
}

tl_vec3 convex_nearest(const struct convex *convex, tl_vec3 normal, tl_vec3 point)
{
	tl_vec3 nearest = point;
	float least = INFINITY;
	for (int i = 0; i < convex->count; i++) {
		tl_vec3 from = convex->corners[i];
		if (tl_vec3_dot(inward_from(convex, i, normal), tl_vec3_sub(point, from)) > 0)
			continue;
		tl_vec3 on_edge = segment_nearest_point(
			from, convex->corners[(i + 1) % convex->count], point);
		float square = vec3_distance_squared(on_edge, point);
		if (square < least) {
			least = square;
			nearest = on_edge;
		}
	}
	return nearest;
}
