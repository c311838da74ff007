/* A rectangle at any angle, as two crossing strips. Lines, boxes and turned images are quads. */
#pragma once

#include "raster/kernels.h"
#include "render/canvas.h"

/* A pixel's centre is depth + x * per_x + y * per_y pixels in from the strip's starting edge. */
struct strip {
	double depth, per_x, per_y;
	double thickness;
};

struct quad {
	struct strip along, across;
};

/* A range of depths in each strip. */
struct depths {
	double along_from, along_to, across_from, across_to;
};

/*
 * From `corner`, size.x along `axis` and size.y at a right angle to it; either may be negative.
 * `box` gets the pixels whose centres are within `reach` of it, or more. False if it has no area,
 * or a number is not finite.
 */
bool quad_init(struct quad *quad, struct box *box, struct point corner, struct point axis,
	       struct point size, double reach);

/* The whole quad, less a margin in each strip. */
static inline struct depths quad_inset(const struct quad *quad, double along, double across)
{
	return (struct depths){ along, quad->along.thickness - along, across,
				quad->across.thickness - across };
}

static inline double strip_depth(const struct strip *strip, int x, int y)
{
	return strip->depth + x * strip->per_x + y * strip->per_y;
}

/* Whether the tile at (x, y) comes within a pixel of it. */
bool quad_meets_tile(const struct quad *quad, int x, int y);
/* Whether all of that tile is more than a pixel further in than `inset`. */
bool quad_holds_tile(const struct quad *quad, double inset, int x, int y);

/*
 * Keeps, of a stencil in the tile at (x, y), the chunks that have any pixel (or all pixels) at
 * those depths. In doubt, the first keeps a chunk and the second drops it.
 */
void quad_keep_touched(const struct quad *quad, struct depths depths, int x, int y,
		       struct stencil *stencil);
void quad_keep_inside(const struct quad *quad, struct depths depths, int x, int y,
		      struct stencil *stencil);

/* For the kernel that works out its coverage of the tile at (x, y). */
struct rounded_box quad_in_tile(const struct quad *quad, int x, int y);
