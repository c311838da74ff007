/*
 * Where cells are in memory. Every shape is laid out so that a step in one direction always adds
 * the same number to a cell's index, and walls surround the grid: no search checks bounds or
 * parity.
 *
 * A point (u, v) counts steps along two axes: x and y for squares, the diamonds' two edges for a
 * staggered grid, and axial coordinates for hexagons.
 */
#pragma once

#include <stdlib.h>

#include <tearless/path.h>

#include "base/util.h"

/*
 * Costs are whole numbers, so that ties are exact. This ratio is so near to the root of 2 that it
 * puts any two paths in their true order, unless one has 15 million more diagonal steps.
 */
#define STRAIGHT_COST UINT64_C(15994428)
#define DIAGONAL_COST UINT64_C(22619537)

/* Clockwise from +u. The odd ones are diagonal; hexagons lack 1 and 5. Sets of them are bytes. */
#define WAYS 8
#define STRAIGHT_WAYS 0x55
#define HEXAGON_WAYS 0xdd

/* Always a wall, so it also stands for anything outside the grid. */
#define NO_CELL 0

struct point {
	int u, v;
};

static const struct point way_steps[WAYS] = {
	{ 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 },
};

struct tiling {
	tl_path_tiling shape;
	tl_cell origin, size;
	bool stagger_x;
	int first_line; /* the number of the first staggered row or column; odd ones are shifted */
	int pitch;
	int count; /* of indices, the surrounding walls included */
	int offsets[WAYS];
	uint64_t lengths[WAYS];
};

void tiling_init(struct tiling *tiling, tl_cell size, const tl_path_grid_options *options);

/* Any cell has a point, which is within a few hundred million steps of the grid. */
struct point tiling_point_of_cell(const struct tiling *tiling, tl_cell cell);
/* Of a cell that is in the grid, counted from the origin. */
int tiling_index_within(const struct tiling *tiling, int x, int y);
int tiling_index(const struct tiling *tiling, tl_cell cell);
tl_cell tiling_cell(const struct tiling *tiling, int index);
struct point tiling_point(const struct tiling *tiling, int index);

/* The straight distance, squared, in a unit that depends on the shape. */
int64_t tiling_gap(const struct tiling *tiling, struct point a, struct point b);

static inline int way_turned(int way, int eighths)
{
	return (way + eighths) & (WAYS - 1);
}

/* Removes the first way from a set, and returns it. */
static inline int ways_take(unsigned *ways)
{
	int way = __builtin_ctz(*ways);
	*ways &= *ways - 1;
	return way;
}

/* The cost across open squares, where a step across a corner costs `diagonal`. */
static inline uint64_t open_distance(int du, int dv, uint64_t diagonal)
{
	unsigned a = abs(du), b = abs(dv);
	return MAX(a, b) * STRAIGHT_COST + MIN(a, b) * (diagonal - STRAIGHT_COST);
}
