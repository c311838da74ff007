/* Flat, convex polygons in space. */
#pragma once

#include "base/array.h"
#include "mesh/rays/bvh.h"

#define CONVEX_MAX_CORNERS 64

/* False, with a message, when memory has run out. */
#define APPEND(array, item) \
	(ARRAY_RESERVE(array, (array)->count + 1) && \
	 ((array)->items[(array)->count++] = (item), true))

struct convex {
	int count;
	tl_vec3 corners[CONVEX_MAX_CORNERS]; /* anticlockwise, from the front */
};

/* The points p with dot(normal, p - point) = 0. The normal has length 1. */
struct divide {
	tl_vec3 point, normal;
};

static inline float divide_height(struct divide divide, tl_vec3 point)
{
	return tl_vec3_dot(divide.normal, tl_vec3_sub(point, divide.point));
}

/* A polygon's corners, kept with those of many others. */
struct ring {
	uint32_t first, count;
};

typedef ARRAY(tl_vec3) corner_pool;

bool ring_store(corner_pool *pool, const struct convex *convex, struct ring *ring);
void ring_load(const corner_pool *pool, struct ring ring, struct convex *convex);

tl_bounds3d bounds_of_convex(const struct convex *convex);
tl_vec3 middle_of(const tl_vec3 *corners, int count);
void convex_reverse(struct convex *convex);
/* The lowest and highest of its corners. */
void convex_heights(const struct convex *convex, struct divide divide, float *low, float *high);
/* What is behind, and what is in front. A corner within `slack` of the divide is in both. */
void convex_split(const struct convex *convex, struct divide divide, float slack,
		  struct convex halves[2]);
/* Moves each edge in. If nothing is left, it becomes its middle point. */
void convex_shrink(struct convex *convex, tl_vec3 normal, float by);
/* The point itself, if that is inside. It is in the polygon's plane. */
tl_vec3 convex_nearest(const struct convex *convex, tl_vec3 normal, tl_vec3 point);
