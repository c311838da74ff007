/*
 * Painting the cells of a grid. Included after a chunk_*.h, once for each instruction set.
 */
#pragma once

#include "raster/loops_composite.h"

/* What is the same for all the cells of a column. x is from the start of its part in view. */
struct cell_column {
	ptrdiff_t to_stride, from_stride;
	int width;
	int last; /* a chunk, within the tile, of the pixels that whole ones leave over */
	chunk last_lanes;
};

ALWAYS_INLINE void lay_chunk(uint32_t *to, const uint32_t *from, bool opaque)
{
	chunk_store(to, chunk_blend(chunk_load(from), chunk_load(to),
				    opaque ? TL_BLEND_COPY : TL_BLEND_OVER));
}

#define FOR_EACH_CELL_ROW(rows, column, to, from) \
	for (int left_ = (rows); left_ > 0; \
	     left_--, (to) += (column)->to_stride, (from) += (column)->from_stride)

ALWAYS_INLINE void lay_pair(uint32_t *to, const uint32_t *from, int rows,
			    const struct cell_column *column, int apart, bool opaque)
{
	FOR_EACH_CELL_ROW (rows, column, to, from) {
		lay_chunk(to, from, opaque);
		if (apart)
			lay_chunk(to + apart, from + apart, opaque);
	}
}

ALWAYS_INLINE void lay_cell(uint32_t *to, const uint32_t *from, int rows,
			    const struct cell_column *column, bool opaque)
{
	int x = 0, width = column->width;
	for (; x + 2 * CHUNK <= width; x += 2 * CHUNK)
		lay_pair(to + x, from + x, rows, column, CHUNK, opaque);
	/* Copies may overlap, so they need no lanes. */
	if (opaque && width >= CHUNK) {
		int first = MIN(x, width - CHUNK);
		if (x < width)
			lay_pair(to + first, from + first, rows, column, width - CHUNK - first,
				 true);
		return;
	}
	if (x + CHUNK <= width)
		lay_pair(to + x, from + x, rows, column, 0, opaque);
	if (width % CHUNK == 0)
		return;
	to += column->last;
	from += column->last;
	FOR_EACH_CELL_ROW (rows, column, to, from)
		chunk_store(to, chunk_blend(chunk_and(chunk_load(from), column->last_lanes),
					    chunk_load(to), TL_BLEND_OVER));
}

/* Chunks are lined up with the cells here, not with the tile, so that no lanes are wasted. */
ALWAYS_INLINE void lay_any(struct plane to, const struct cells *c)
{
	const int last_chunk = (c->clip.x1 - 1) / CHUNK * CHUNK;
	for (int i = 0, left = c->x; i < c->columns; i++, left += c->width) {
		/* A branch on each cell would be mispredicted. */
		uint64_t present = 0;
		for (int row = 0; row < c->rows; row++)
			present |= (uint64_t)(c->first[row * c->per_row + i] != 0) << row;
		int x0 = MAX(left, c->clip.x0), x1 = MIN(left + c->width, c->clip.x1);
		int rest = x1 - (x1 - x0) % CHUNK, last = MIN(rest, last_chunk);
		const struct cell_column column = { to.stride, c->stride, x1 - x0, last - x0,
						    lanes_within(last, rest, x1) };
		FOR_EACH_ROW (row, present) {
			uint32_t cell = c->first[row * c->per_row + i];
			int top = c->y + (int)row * c->height;
			int y0 = MAX(top, c->clip.y0), rows = MIN(top + c->height, c->clip.y1) - y0;
			uint32_t *at = to.pixels + y0 * to.stride + x0;
			const uint32_t *from = c->sheet + (cell & CELL_OFFSET) +
					       (y0 - top) * c->stride + (x0 - left);
			if (cell & CELL_OPAQUE)
				lay_cell(at, from, rows, &column, true);
			else
				lay_cell(at, from, rows, &column, false);
		}
	}
}

/* A chunk of the tile is the end of one cell and the start of the next, or lies within one. */
struct splice {
	int cell, next;	  /* their columns */
	int from, onward; /* where the chunk starts, in each of them */
	chunk next_lanes;
};

/* A cache line of the tile, top to bottom. Bit i of `split`: its chunk i may need two cells. */
ALWAYS_INLINE void splice_line(uint32_t *to, ptrdiff_t to_stride, const struct splice pair[2],
			       const struct cells *c, int split)
{
	to += c->clip.y0 * to_stride;
	for (int row = 0, top = c->y; row < c->rows; row++, top += c->height) {
		const uint32_t *cells = c->first + row * c->per_row, *from[2], *onward[2];
		for (int i = 0; i < 2; i++) {
			from[i] = c->sheet + (cells[pair[i].cell] & CELL_OFFSET) + pair[i].from;
			onward[i] = c->sheet + (cells[pair[i].next] & CELL_OFFSET) + pair[i].onward;
		}
		ptrdiff_t end = MIN(c->height, c->clip.y1 - top) * c->stride;
		for (ptrdiff_t at = MAX(c->clip.y0 - top, 0) * c->stride; at < end;
		     at += c->stride, to += to_stride) {
			for (int i = 0; i < 2; i++) {
				chunk ink = chunk_load(from[i] + at);
				if (split >> i & 1)
					ink = chunk_select(pair[i].next_lanes,
							   chunk_load(onward[i] + at), ink);
				chunk_store(to + i * CHUNK, ink);
			}
		}
	}
}

/* With nothing to keep, each chunk is written once and never read. */
ALWAYS_INLINE void lay_solid(struct plane to, const struct cells *c)
{
	for (int x = 0, cell = 0, from = -c->x; x < TILE; x += 2 * CHUNK) {
		struct splice pair[2];
		for (int i = 0; i < 2; i++, from += CHUNK) {
			cell += from >= c->width;
			from -= from >= c->width ? c->width : 0;
			int own = MIN(c->width - from, CHUNK);
			pair[i] = (struct splice){ cell, cell + (own < CHUNK), from,
						   own < CHUNK ? -own : from,
						   lanes_within(0, own, CHUNK) };
		}
		if (pair[0].cell == pair[0].next)
			splice_line(to.pixels + x, to.stride, pair, c, 2);
		else if (pair[1].cell == pair[1].next)
			splice_line(to.pixels + x, to.stride, pair, c, 1);
		else
			splice_line(to.pixels + x, to.stride, pair, c, 3);
	}
}

static void lay_cells(struct plane to, const struct cells *cells)
{
	const struct cells c = *cells;
	if (c.solid && c.width >= CHUNK && box_width(c.clip) == TILE)
		lay_solid(to, &c);
	else
		lay_any(to, &c);
}
