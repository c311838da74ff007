/* Points, rectangles and maths. x points right, y down; angles are radians, clockwise. */
#ifndef TEARLESS_GEOMETRY_H
#define TEARLESS_GEOMETRY_H

#include "api.h"

#define TL_PI 3.14159265358979323846f

typedef struct tl_vec2 {
	float x, y;
} tl_vec2;

/* For 3D, whose maths is in geometry3d.h, and for where a sound is. */
typedef struct tl_vec3 {
	float x, y, z;
} tl_vec3;

typedef struct tl_rect {
	float x, y, width, height;
} tl_rect;

/* A column and a row of a map or a grid. */
typedef struct tl_cell {
	int x, y;
} tl_cell;

/* Unlike the C library's, these give the same bits on every machine. (sqrtf and floorf do too.) */
TL_API float tl_sin(float angle);
TL_API float tl_cos(float angle);
TL_API float tl_atan2(float y, float x);
TL_API float tl_pow(float base, float exponent);

TL_API float tl_vec2_length(tl_vec2 v);
/* The same direction at length 1. Zero stays zero. */
TL_API tl_vec2 tl_vec2_unit(tl_vec2 v);
TL_API tl_vec2 tl_vec2_rotate(tl_vec2 v, float angle);

/* At most `step` nearer, and exactly `to` once that is within reach. */
TL_API float tl_move_toward(float from, float to, float step);
TL_API tl_vec2 tl_vec2_move_toward(tl_vec2 from, tl_vec2 to, float step);

static inline float tl_lerp(float from, float to, float t)
{
	return from * (1 - t) + to * t;
}

static inline float tl_clamp(float value, float low, float high)
{
	return value > high ? high : value > low ? value : low;
}

static inline tl_vec2 tl_xy(float x, float y)
{
	tl_vec2 v = { x, y };
	return v;
}

static inline tl_vec3 tl_xyz(float x, float y, float z)
{
	tl_vec3 v = { x, y, z };
	return v;
}

static inline tl_cell tl_cell_xy(int x, int y)
{
	tl_cell cell = { x, y };
	return cell;
}

static inline tl_vec2 tl_vec2_add(tl_vec2 a, tl_vec2 b)
{
	return tl_xy(a.x + b.x, a.y + b.y);
}

static inline tl_vec2 tl_vec2_sub(tl_vec2 a, tl_vec2 b)
{
	return tl_xy(a.x - b.x, a.y - b.y);
}

static inline tl_vec2 tl_vec2_scale(tl_vec2 v, float factor)
{
	return tl_xy(v.x * factor, v.y * factor);
}

static inline tl_vec2 tl_vec2_lerp(tl_vec2 from, tl_vec2 to, float t)
{
	return tl_xy(tl_lerp(from.x, to.x, t), tl_lerp(from.y, to.y, t));
}

static inline float tl_vec2_dot(tl_vec2 a, tl_vec2 b)
{
	return a.x * b.x + a.y * b.y;
}

static inline float tl_vec2_distance(tl_vec2 a, tl_vec2 b)
{
	return tl_vec2_length(tl_vec2_sub(a, b));
}

static inline tl_vec2 tl_rect_center(tl_rect rect)
{
	return tl_xy(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

/* Whether they share some area: touching is not enough. */
static inline bool tl_rects_overlap(tl_rect a, tl_rect b)
{
	return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
	       b.y < a.y + a.height && a.width > 0 && a.height > 0 && b.width > 0 && b.height > 0;
}

/* The left and top edges are inside; the right and bottom ones are not. */
static inline bool tl_rect_contains(tl_rect rect, tl_vec2 point)
{
	return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
	       point.y < rect.y + rect.height;
}

#endif
