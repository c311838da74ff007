/*
 * Points, turns and transforms in 3D. Part of libtearless-3d.
 *
 * As in glTF: x points right, y UP and z toward the viewer. An angle about an axis is anticlockwise
 * when the axis points at you. All of these give the same bits on every machine.
 */
#ifndef TEARLESS_GEOMETRY3D_H
#define TEARLESS_GEOMETRY3D_H

#include "geometry.h"

/* An upright box. */
typedef struct tl_bounds3d {
	tl_vec3 low, high;
} tl_bounds3d;

/* A rotation, as a quaternion. All zeros counts as none. */
typedef struct tl_quat {
	float x, y, z, w;
} tl_quat;

/* m[column][row], as in OpenGL and glTF: m[3] is the translation. */
typedef struct tl_mat4 {
	float m[4][4];
} tl_mat4;

static inline tl_vec3 tl_vec3_add(tl_vec3 a, tl_vec3 b)
{
	return tl_xyz(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline tl_vec3 tl_vec3_sub(tl_vec3 a, tl_vec3 b)
{
	return tl_xyz(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline tl_vec3 tl_vec3_scale(tl_vec3 v, float factor)
{
	return tl_xyz(v.x * factor, v.y * factor, v.z * factor);
}

static inline tl_vec3 tl_vec3_lerp(tl_vec3 from, tl_vec3 to, float t)
{
	return tl_xyz(tl_lerp(from.x, to.x, t), tl_lerp(from.y, to.y, t), tl_lerp(from.z, to.z, t));
}

static inline float tl_vec3_dot(tl_vec3 a, tl_vec3 b)
{
	return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline tl_vec3 tl_vec3_cross(tl_vec3 a, tl_vec3 b)
{
	return tl_xyz(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

TL_API float tl_vec3_length(tl_vec3 v);
/* The same direction at length 1. Zero stays zero. */
TL_API tl_vec3 tl_vec3_unit(tl_vec3 v);
TL_API tl_vec3 tl_vec3_rotate(tl_vec3 v, tl_quat rotation);

static inline float tl_vec3_distance(tl_vec3 a, tl_vec3 b)
{
	return tl_vec3_length(tl_vec3_sub(a, b));
}

TL_API tl_quat tl_quat_about(tl_vec3 axis, float angle);
/* `second` after `first`. */
TL_API tl_quat tl_quat_multiply(tl_quat second, tl_quat first);
/* By the shorter way round, at an even speed. */
TL_API tl_quat tl_quat_slerp(tl_quat from, tl_quat to, float t);

TL_API tl_mat4 tl_mat4_identity(void);
TL_API tl_mat4 tl_mat4_translation(tl_vec3 by);
TL_API tl_mat4 tl_mat4_rotation(tl_vec3 axis, float angle);
TL_API tl_mat4 tl_mat4_scaling(tl_vec3 by);
/* Scales, then turns, then moves to `at`. */
TL_API tl_mat4 tl_mat4_place(tl_vec3 at, tl_quat rotation, tl_vec3 scale);
/* `second` after `first`. */
TL_API tl_mat4 tl_mat4_multiply(tl_mat4 second, tl_mat4 first);
/* All zeros if there is none. */
TL_API tl_mat4 tl_mat4_inverse(tl_mat4 matrix);
/* These ignore the matrix's last row. A direction is not translated. */
TL_API tl_vec3 tl_mat4_point(tl_mat4 matrix, tl_vec3 point);
TL_API tl_vec3 tl_mat4_direction(tl_mat4 matrix, tl_vec3 direction);
/* An upright box around the transformed one. */
TL_API tl_bounds3d tl_mat4_bounds(tl_mat4 matrix, tl_bounds3d bounds);

#endif
