/* Where a map's cells are, in each orientation. Pure geometry, before any layer's offset. */
#pragma once

#include <tearless/map.h>

#include "world/map/area.h"

/* No cell is further than this from cell (0, 0), either way. */
#define MAP_MAX_COORDINATE (1 << 24)

struct lattice {
	tl_map_orientation orientation;
	int width, height; /* of a cell. Even, if staggered or hexagonal */
	int side;	   /* hexagonal: the length of the upright or level sides */
	bool stagger_columns, stagger_even; /* see tl_map_info */
	bool leftward, upward;		    /* orthogonal and oblique: the order of drawing */
	double origin_x;		    /* isometric: of the top corner of cell (0, 0) */
	struct point skew;		    /* oblique: x for each row, and y for each column */
};

static inline bool lattice_is_staggered(const struct lattice *lattice)
{
	return lattice->orientation == TL_MAP_STAGGERED || lattice->orientation == TL_MAP_HEXAGONAL;
}

/* Whether that row, or column, of a staggered lattice is the shifted kind. */
static inline bool lattice_shifts(const struct lattice *lattice, int line)
{
	return (line & 1) != lattice->stagger_even;
}

/* From one such row, or column, to the next. */
static inline int lattice_pitch(const struct lattice *lattice)
{
	int size = lattice->stagger_columns ? lattice->width : lattice->height;
	return (size - lattice->side) / 2 + lattice->side;
}

/* Rounds down. What is too far, or not a number, is just outside any map. */
static inline int lattice_coordinate(double cells)
{
	const int outside = MAP_MAX_COORDINATE + 1;
	return cells > -outside ? (int)floor(MIN(cells, outside)) : -outside;
}

/* Where the bottom left of a tile goes. */
struct point lattice_anchor(const struct lattice *lattice, tl_cell cell);
struct point lattice_center(const struct lattice *lattice, tl_cell cell);
tl_cell lattice_cell_at(const struct lattice *lattice, struct point point);
/* Around a box of cells, which is not empty. */
struct area lattice_area(const struct lattice *lattice, struct box cells);
/* How far apart copies of those cells are when a layer wraps. */
struct point lattice_period(const struct lattice *lattice, struct box cells);
/* From the coordinates in which Tiled saves objects. */
struct point lattice_project(const struct lattice *lattice, struct point saved);

/* Cells that are drawn one after the other. */
struct run {
	tl_cell first, step;
	int count;
};

/* The cells of a box whose anchors are in an area, and a few more, in the order of drawing. */
struct walk {
	const struct lattice *lattice;
	struct box cells;
	int line, end_line;	 /* rows, half rows or diagonals */
	int across, last_across; /* isometric: the range of x - y */
};

struct walk walk_start(const struct lattice *lattice, struct box cells, struct area anchors);
/* False after the last. */
bool walk_next(struct walk *walk, struct run *run);
/* No fewer than it will give. */
double walk_cell_count(const struct walk *walk);
