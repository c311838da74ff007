/* What a draw call needs to turn the game's coordinates into a command. */
#pragma once

#include <math.h>

#include <tearless/draw.h>
#include <tearless/surface.h>

#include "render/list.h"

struct point {
	double x, y;
};

/* Scales, turns, then shifts. It keeps angles, so a rectangle stays one. */
struct transform {
	double scale;
	struct point axis; /* where the x axis points, at length 1 */
	struct point shift;
};

struct tl_canvas {
	struct list *list;
	tl_surface *surface;
	struct box clip;
	struct transform transform;
	bool only_shifts;
	tl_vec2 size;
	float tick_fraction;
};

/* Turns `v` as far as `axis` is from the x axis. */
static inline struct point point_turn(struct point v, struct point axis)
{
	return (struct point){ v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x };
}

static inline struct point transform_apply(const struct transform *transform, double x, double y)
{
	struct point turned = point_turn((struct point){ x, y }, transform->axis);
	return (struct point){ turned.x * transform->scale + transform->shift.x,
			       turned.y * transform->scale + transform->shift.y };
}

/* The x axis after turning by `angle`. Quarter turns are exact, though no float is pi. */
struct point axis_of_angle(float angle);

/* Well beyond any target, and safe to add a size to. */
#define FAR_AWAY 0x1p24

/* The first pixel whose centre is at or past `edge`. NaN is far away. */
static inline int pixel_at_edge(double edge)
{
	double centre = edge > -FAR_AWAY ? MIN(edge, FAR_AWAY) - 0.5 : -FAR_AWAY;
	int whole = (int)centre;
	return whole + (whole < centre);
}

/* Unknown modes draw as the default. */
static inline tl_blend blend_or_default(tl_blend blend)
{
	return (unsigned)blend <= TL_BLEND_COPY ? blend : TL_BLEND_OVER;
}

/* Painting something opaque is copying it, which is cheaper and hides what is under it. */
static inline tl_blend blend_simplify(tl_blend blend, bool opaque)
{
	return blend == TL_BLEND_OVER && opaque ? TL_BLEND_COPY : blend;
}

/* A box of whole pixels, not yet clipped. */
void canvas_fill(tl_canvas *canvas, struct box box, uint32_t pixel, tl_blend blend);

/* One bitmap to draw. Its source's corner is `offset` from `at`, before it is turned. */
struct placement {
	struct bitmap *bitmap;
	struct box source; /* within the bitmap */
	struct point at, offset, axis;
	struct point size; /* negative mirrors */
	uint32_t tint;
	tl_blend blend;
	bool bilinear;
};

void canvas_place(tl_canvas *canvas, const struct placement *placement);
