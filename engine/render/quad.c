#include "render/quad.h"

/* More than the kernels' floats and fixed point can be wrong by, in pixels. */
#define DOUBT 0.02

static struct strip strip_from(struct point corner, struct point direction, double size)
{
	double sign = copysign(1, size);
	struct strip strip = { 0, direction.x * sign, direction.y * sign, fabs(size) };
	strip.depth = (0.5 - corner.x) * strip.per_x + (0.5 - corner.y) * strip.per_y;
	return strip;
}

bool quad_init(struct quad *quad, struct box *box, struct point corner, struct point axis,
	       struct point size, double reach)
{
	if (!isfinite(corner.x + corner.y + axis.x + axis.y + size.x + size.y) || size.x == 0 ||
	    size.y == 0)
		return false;
	struct point down = { -axis.y, axis.x };
	*quad = (struct quad){ strip_from(corner, axis, size.x), strip_from(corner, down, size.y) };

	struct point a = { axis.x * size.x, axis.y * size.x };
	struct point b = { down.x * size.y, down.y * size.y };
	*box = (struct box){
		pixel_at_edge(corner.x + MIN(a.x, 0) + MIN(b.x, 0) - reach),
		pixel_at_edge(corner.y + MIN(a.y, 0) + MIN(b.y, 0) - reach),
		pixel_at_edge(corner.x + MAX(a.x, 0) + MAX(b.x, 0) + reach),
		pixel_at_edge(corner.y + MAX(a.y, 0) + MAX(b.y, 0) + reach),
	};
	return true;
}

/* With `side` 1, whether any of the tile is more than `inset` inside; with -1, whether all is. */
static bool strip_has_tile(const struct strip *strip, double inset, int x, int y, double side)
{
	double middle = strip_depth(strip, x + TILE / 2, y + TILE / 2);
	double reach = side * ((fabs(strip->per_x) + fabs(strip->per_y)) * TILE / 2 + 1);
	return middle + reach >= inset && middle - reach <= strip->thickness - inset;
}

bool quad_meets_tile(const struct quad *quad, int x, int y)
{
	return strip_has_tile(&quad->along, 0, x, y, 1) &&
	       strip_has_tile(&quad->across, 0, x, y, 1);
}

bool quad_holds_tile(const struct quad *quad, double inset, int x, int y)
{
	return strip_has_tile(&quad->along, inset, x, y, -1) &&
	       strip_has_tile(&quad->across, inset, x, y, -1);
}

/* In column c, the rows from first + c * per_column to last + c * per_column. */
struct row_limits {
	float first, last, per_column;
};

/* `side` is 1 to ask for any pixel of a chunk in the range, and -1 to ask for all. */
static struct row_limits strip_rows(const struct strip *strip, double from, double to, int x, int y,
				    double side)
{
	double half_chunk = strip->per_x * ((CHUNK - 1) / 2.0);
	double middle = strip_depth(strip, x, y) + half_chunk;
	double slack = side * (fabs(half_chunk) + DOUBT);
	double rows_per_depth = 1 / (fabs(strip->per_y) < 1e-9 ? 1e-9 : strip->per_y);
	float a = to_float((from - slack - middle) * rows_per_depth);
	float b = to_float((to + slack - middle) * rows_per_depth);
	return (struct row_limits){ rows_per_depth > 0 ? a : b, rows_per_depth > 0 ? b : a,
				    (float)(-strip->per_x * CHUNK * rows_per_depth) };
}

/* How many of a tile's rows are at or past a limit. */
static int32_t rows_past(float limit)
{
	float above = limit > 0 ? limit : 0;
	return (int32_t)(TILE - (above < TILE ? above : TILE));
}

static uint64_t last_rows(unsigned count)
{
	return ~(~UINT64_C(0) >> count / 2 >> (count + 1) / 2);
}

static void keep(const struct quad *quad, struct depths depths, int x, int y,
		 struct stencil *stencil, double side)
{
	struct row_limits a =
		strip_rows(&quad->along, depths.along_from, depths.along_to, x, y, side);
	struct row_limits b =
		strip_rows(&quad->across, depths.across_from, depths.across_to, x, y, side);
	int32_t past_first[TILE_COLUMNS], past_last[TILE_COLUMNS];
#pragma omp simd
	for (int column = 0; column < TILE_COLUMNS; column++) {
		float move_a = a.per_column * (float)column, move_b = b.per_column * (float)column;
		past_first[column] = rows_past(MAX(a.first + move_a, b.first + move_b));
		past_last[column] = rows_past(MIN(a.last + move_a, b.last + move_b));
	}
	for (int column = 0; column < TILE_COLUMNS; column++)
		stencil->rows[column] &=
			last_rows(past_first[column]) & ~last_rows(past_last[column]);
}

void quad_keep_touched(const struct quad *quad, struct depths depths, int x, int y,
		       struct stencil *stencil)
{
	keep(quad, depths, x, y, stencil, 1);
}

void quad_keep_inside(const struct quad *quad, struct depths depths, int x, int y,
		      struct stencil *stencil)
{
	keep(quad, depths, x, y, stencil, -1);
}

/* Each edge is measured from the tile, so that a near one is exact however far the other is. */
static struct slab slab_in_tile(const struct strip *strip, int x, int y)
{
	double depth = strip_depth(strip, x, y);
	return (struct slab){ to_float(depth), to_float(strip->thickness - depth),
			      (float)strip->per_x, (float)strip->per_y,
			      to_float(strip->thickness) };
}

struct rounded_box quad_in_tile(const struct quad *quad, int x, int y)
{
	return (struct rounded_box){ .along = slab_in_tile(&quad->along, x, y),
				     .across = slab_in_tile(&quad->across, x, y) };
}
