/* Small steps with points and boxes. */
#pragma once

#include <math.h>

#include <tearless/geometry3d.h>

#include "base/util.h"

static inline bool vec3_is_finite(tl_vec3 v)
{
	return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline bool vec3_is_zero(tl_vec3 v)
{
	return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline float vec3_axis(tl_vec3 v, unsigned axis)
{
	return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline unsigned vec3_longest_axis(tl_vec3 v)
{
	float x = fabsf(v.x), y = fabsf(v.y), z = fabsf(v.z);
	return x >= y && x >= z ? 0 : y >= z ? 1 : 2;
}

static inline float vec3_distance_squared(tl_vec3 a, tl_vec3 b)
{
	return tl_vec3_dot(tl_vec3_sub(a, b), tl_vec3_sub(a, b));
}

/* Axis by axis, or channel by channel. */
static inline tl_vec3 vec3_times(tl_vec3 a, tl_vec3 b)
{
	return tl_xyz(a.x * b.x, a.y * b.y, a.z * b.z);
}

/* from + along * distance */
static inline tl_vec3 vec3_step(tl_vec3 from, tl_vec3 along, float distance)
{
	return tl_vec3_add(from, tl_vec3_scale(along, distance));
}

/* Out of a triangle's front, and as long as twice its area. */
static inline tl_vec3 triangle_cross(tl_vec3 a, tl_vec3 b, tl_vec3 c)
{
	return tl_vec3_cross(tl_vec3_sub(b, a), tl_vec3_sub(c, a));
}

static inline tl_vec3 mat4_column(const tl_mat4 *matrix, int column)
{
	return tl_xyz(matrix->m[column][0], matrix->m[column][1], matrix->m[column][2]);
}

static inline bool mat4_mirrors(const tl_mat4 *matrix)
{
	return tl_vec3_dot(mat4_column(matrix, 0),
			   tl_vec3_cross(mat4_column(matrix, 1), mat4_column(matrix, 2))) < 0;
}

#define BOUNDS_EMPTY \
	((tl_bounds3d){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })

static inline bool bounds_are_empty(tl_bounds3d bounds)
{
	return !(bounds.low.x <= bounds.high.x);
}

static inline tl_bounds3d bounds_union(tl_bounds3d a, tl_bounds3d b)
{
	return (tl_bounds3d){
		{ MIN(a.low.x, b.low.x), MIN(a.low.y, b.low.y), MIN(a.low.z, b.low.z) },
		{ MAX(a.high.x, b.high.x), MAX(a.high.y, b.high.y), MAX(a.high.z, b.high.z) },
	};
}

static inline tl_bounds3d bounds_with(tl_bounds3d bounds, tl_vec3 point)
{
	return bounds_union(bounds, (tl_bounds3d){ point, point });
}

static inline tl_vec3 bounds_centre(tl_bounds3d bounds)
{
	return tl_vec3_lerp(bounds.low, bounds.high, 0.5f);
}

/* How far a box of that half size reaches from its centre, along a direction. */
static inline float box_reach(tl_vec3 half, tl_vec3 along)
{
	return fabsf(along.x) * half.x + fabsf(along.y) * half.y + fabsf(along.z) * half.z;
}

static inline tl_bounds3d bounds_widen(tl_bounds3d bounds, float by)
{
	return (tl_bounds3d){ tl_vec3_sub(bounds.low, tl_xyz(by, by, by)),
			      tl_vec3_add(bounds.high, tl_xyz(by, by, by)) };
}

static inline tl_bounds3d bounds_around(tl_vec3 point, float radius)
{
	return bounds_widen((tl_bounds3d){ point, point }, radius);
}

static inline bool bounds_touch(const tl_bounds3d *a, const tl_bounds3d *b)
{
	return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
	       b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}

/* The point itself, if that is inside. */
static inline tl_vec3 bounds_nearest(tl_bounds3d box, tl_vec3 point)
{
	return tl_xyz(CLAMP(point.x, box.low.x, box.high.x), CLAMP(point.y, box.low.y, box.high.y),
		      CLAMP(point.z, box.low.z, box.high.z));
}
