/* Blending ink into a tile. Included after a chunk_*.h, once for each instruction set. */
#pragma once

#include "raster/kernels.h"
#include "raster/pixel.h"

enum ink_kind {
	INK_COLOR,
	INK_PIXELS,
	INK_TINTED
};

/* All ones in the lanes of a column that lie from x0 to x1. */
ALWAYS_INLINE chunk lanes_within(const struct stencil *where, int column)
{
#define EIGHT(n) n, n, n, n, n, n, n, n
	static const int32_t edge[2 * TILE] = { [TILE] = EIGHT(EIGHT(-1)) };
#undef EIGHT
	const int32_t *here = edge + TILE + column * CHUNK;
	return chunk_and(chunk_load(here - where->x0), chunk_not(chunk_load(here - where->x1)));
}

/* All but a copy leave `under` as it is where `ink` is zero. */
ALWAYS_INLINE chunk chunk_blend(chunk ink, chunk under, tl_blend blend)
{
	switch (blend) {
	case TL_BLEND_OVER:
		return chunk_add(ink, chunk_scale(under, chunk_not(ink)));
	case TL_BLEND_ADD:
		return chunk_add(ink, under);
	case TL_BLEND_MULTIPLY:
		return chunk_add(chunk_multiply(under, chunk_add(ink, chunk_not(chunk_alpha(ink)))),
				 chunk_scale(ink, chunk_not(under)));
	case TL_BLEND_SCREEN:
		return chunk_add(ink, chunk_multiply(under, chunk_not(ink)));
	default:
		return ink;
	}
}

/* The last four arguments are constants, so each use compiles to a loop with no branch in it. */
ALWAYS_INLINE void composite_column(uint32_t *to, uint64_t rows, const struct ink *ink, int x,
				    chunk lanes, enum ink_kind kind, bool masked, tl_blend blend,
				    bool whole)
{
	const uint32_t *pixels = ink->pixels;
	const ptrdiff_t offset = ink->offset + x, stride = ink->stride;
	const uint8_t *coverage = masked ? ink->mask->coverage + x : NULL;
	const chunk color = chunk_and(chunk_splat(ink->color), lanes);

	FOR_EACH_ROW (y, rows) {
		chunk source = color, under = chunk_load(to + y * TILE_STRIDE), cover = lanes;
		if (kind != INK_COLOR)
			source = chunk_load(pixels + (offset + (ptrdiff_t)y * stride));
		if (kind == INK_TINTED)
			source = chunk_multiply(source, color);
		if (kind == INK_PIXELS && !whole)
			source = chunk_and(source, lanes);
		if (masked) {
			cover = chunk_and(chunk_load_coverage(coverage + y * TILE), lanes);
			source = chunk_scale(source, cover);
		}

		chunk result = chunk_blend(source, under, blend);
		if (blend == TL_BLEND_COPY && masked)
			result = chunk_add(result, chunk_scale(under, chunk_not(cover)));
		else if (blend == TL_BLEND_COPY && !whole)
			result = chunk_select(lanes, result, under);
		chunk_store(to + y * TILE_STRIDE, result);
	}
}

ALWAYS_INLINE void composite_as(struct tile *to, const struct stencil *where, const struct ink *ink,
				enum ink_kind kind, bool masked, tl_blend blend)
{
	FOR_EACH_COLUMN (column, where) {
		int x = column * CHUNK;
		uint64_t rows = where->rows[column];
		/* A copy of whole chunks need not read what it replaces. */
		if (blend == TL_BLEND_COPY && !masked && x >= where->x0 && x + CHUNK <= where->x1)
			composite_column(TILE_PIXELS(to) + x, rows, ink, x,
					 chunk_splat(PIXEL_WHITE), kind, masked, blend, true);
		else
			composite_column(TILE_PIXELS(to) + x, rows, ink, x,
					 lanes_within(where, column), kind, masked, blend, false);
	}
}

ALWAYS_INLINE void composite_kind(struct tile *to, const struct stencil *where,
				  const struct ink *ink, enum ink_kind kind, bool masked)
{
	if (ink->blend == TL_BLEND_OVER)
		composite_as(to, where, ink, kind, masked, TL_BLEND_OVER);
	else if (ink->blend == TL_BLEND_COPY)
		composite_as(to, where, ink, kind, masked, TL_BLEND_COPY);
	else if (ink->blend == TL_BLEND_ADD)
		composite_as(to, where, ink, kind, masked, TL_BLEND_ADD);
	else if (ink->blend == TL_BLEND_MULTIPLY)
		composite_as(to, where, ink, kind, masked, TL_BLEND_MULTIPLY);
	else
		composite_as(to, where, ink, kind, masked, TL_BLEND_SCREEN);
}

ALWAYS_INLINE void composite_masked(struct tile *to, const struct stencil *where,
				    const struct ink *ink, bool masked)
{
	if (!ink->pixels)
		composite_kind(to, where, ink, INK_COLOR, masked);
	else if (ink->color == PIXEL_WHITE)
		composite_kind(to, where, ink, INK_PIXELS, masked);
	else
		composite_kind(to, where, ink, INK_TINTED, masked);
}

static void composite(struct tile *to, const struct stencil *where, const struct ink *ink)
{
	if (ink->mask)
		composite_masked(to, where, ink, true);
	else
		composite_masked(to, where, ink, false);
}

ALWAYS_INLINE void lay_chunks(uint32_t *to, const uint32_t *from, ptrdiff_t stride, int rows,
			      int chunks, bool opaque)
{
	for (; rows > 0; rows--, to += TILE_STRIDE, from += stride)
		for (int x = 0; x < chunks * CHUNK; x += CHUNK)
			chunk_store(to + x, chunk_blend(chunk_load(from + x), chunk_load(to + x),
							opaque ? TL_BLEND_COPY : TL_BLEND_OVER));
}

ALWAYS_INLINE void lay_cell(uint32_t *to, const uint32_t *from, ptrdiff_t stride, int rows,
			    int chunks, bool opaque)
{
	for (; chunks >= 2; chunks -= 2, to += 2 * CHUNK, from += 2 * CHUNK)
		lay_chunks(to, from, stride, rows, 2, opaque);
	if (chunks)
		lay_chunks(to, from, stride, rows, 1, opaque);
}

/* Chunks are lined up with the cells here, not the tile, so that no lanes are wasted. */
static void lay_cells(struct tile *to, const struct cells *cells)
{
	const struct cells c = *cells;
	for (int column = 0, left = c.x; column < c.columns; column++, left += c.width) {
		int skip = MAX(-left, 0) / CHUNK * CHUNK;
		int chunks = divide_up(MIN(c.width, TILE - left) - skip, CHUNK);
		for (int row = 0, top = c.y; row < c.rows; row++, top += c.height) {
			uint32_t cell = c.first[row * c.per_row + column];
			if (!cell)
				continue;
			int y0 = MAX(top, c.y0), rows = MIN(top + c.height, c.y1) - y0;
			uint32_t *at = TILE_PIXELS(to) + (y0 * TILE_STRIDE + left + skip);
			const uint32_t *from =
				c.sheet + (cell & CELL_OFFSET) + (y0 - top) * c.stride + skip;
			if (cell & CELL_OPAQUE)
				lay_cell(at, from, c.stride, rows, chunks, true);
			else
				lay_cell(at, from, c.stride, rows, chunks, false);
		}
	}
}

static void store_tile(uint32_t *to, ptrdiff_t stride, const struct tile *from, int width,
		       int height)
{
	for (int y = 0; y < height; y++, to += stride) {
		const uint32_t *row = TILE_PIXELS(from) + y * TILE_STRIDE;
		for (int x = 0; x < TILE && x < width; x += CHUNK)
			chunk_store(to + x, chunk_load(row + x));
	}
}
