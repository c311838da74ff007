/*
 * Convex shapes, and the tests between two of them. A shape lies about an origin of its own, and a
 * test says where that origin is. For many shapes, levels and movement, see space.h.
 */
#ifndef TEARLESS_COLLISION_H
#define TEARLESS_COLLISION_H

#include "geometry.h"

#define TL_SHAPE_MAX_POINTS 16

/*
 * All that is within `radius` of the convex hull of some points. With no points, or with a number
 * that is not finite, it is empty and meets nothing.
 */
typedef struct tl_shape {
	tl_vec2 points[TL_SHAPE_MAX_POINTS];
	int count;
	float radius;
} tl_shape;

TL_API tl_shape tl_shape_point(tl_vec2 point);
TL_API tl_shape tl_shape_rect(tl_rect rect);
TL_API tl_shape tl_shape_circle(tl_vec2 center, float radius);
TL_API tl_shape tl_shape_segment(tl_vec2 from, tl_vec2 to);
TL_API tl_shape tl_shape_capsule(tl_vec2 from, tl_vec2 to, float radius);
/* The points may be in any order. With too many it is empty, and leaves a message. */
TL_API tl_shape tl_shape_polygon(const tl_vec2 *points, int count);

/* Turned about its origin. */
TL_API tl_shape tl_shape_rotate(tl_shape shape, float angle);
TL_API tl_rect tl_shape_bounds(tl_shape shape, tl_vec2 at);

/* As for tl_rect_contains, left and top edges are inside. */
TL_API bool tl_shape_contains(tl_shape shape, tl_vec2 at, tl_vec2 point);

/* The shortest way out: move the first shape by `depth` along `normal`. */
typedef struct tl_overlap {
	tl_vec2 normal;
	float depth;
} tl_overlap;

/* Shapes that only touch do not overlap. `overlap` may be NULL. */
TL_API bool tl_shapes_overlap(tl_shape a, tl_vec2 a_at, tl_shape b, tl_vec2 b_at,
			      tl_overlap *overlap);

typedef struct tl_impact {
	tl_vec2 point;
	tl_vec2 normal; /* out of what was hit */
	float fraction; /* of the way, from 0 to 1 */
} tl_impact;

/* A ray that grazes the shape hits it. One that starts inside hits at 0. `impact` may be NULL. */
TL_API bool tl_shape_raycast(tl_shape shape, tl_vec2 at, tl_vec2 from, tl_vec2 to,
			     tl_impact *impact);

/*
 * Where `a`, moved by `motion`, is stopped by `b`. Sliding along it is not a hit. If they overlap
 * at the start, `a` is stopped at 0 unless it is on its way out.
 */
TL_API bool tl_shapes_sweep(tl_shape a, tl_vec2 a_at, tl_vec2 motion, tl_shape b, tl_vec2 b_at,
			    tl_impact *impact);

#endif
