/* A whole map as Tiled 1.8 exports it, with the oddities that a game is better off without. */
#pragma once

#include "world/map/map.h"

/* The part of the world that the picture shows, in whole pixels. */
struct area export_area(const struct map_contents *contents);
/* With that area's corner at the canvas's origin. */
void export_draw(tl_canvas *canvas, const tl_map *map);

/*
 * Tiled steps from cell to cell in whole pixels. Where a step is no whole number, its tiles are a
 * little off their cells, by an amount that depends on where it started.
 */
struct slip {
	tl_cell start;
	double x[2], y; /* isometric: x on the start's kind of row, and on the other */
	bool drifts;	/* hexagonal columns: by one pixel in every two */
};

struct slip export_slip(const struct map_contents *contents, const struct layer *layer);

static inline struct point slip_at(const struct slip *slip, tl_cell cell)
{
	if (slip->drifts)
		return (struct point){ (cell.x - slip->start.x) >> 1, 0 };
	return (struct point){ slip->x[(cell.x + cell.y - slip->start.x - slip->start.y) & 1],
			       slip->y };
}
