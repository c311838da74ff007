/* Blending ink into a tile. Included after a chunk_*.h, once for each instruction set. */
#pragma once

#include "raster/kernels.h"
#include "raster/pixel.h"

enum ink_kind {
	INK_COLOR,
	INK_PIXELS,
	INK_TINTED
};

/* All ones in those lanes of the chunk at x that lie from x0 to x1. All three are within a tile. */
ALWAYS_INLINE chunk lanes_within(int x, int x0, int x1)
{
#define EIGHT(n) n, n, n, n, n, n, n, n
	static const int32_t edge[2 * TILE] = { [TILE] = EIGHT(EIGHT(-1)) };
#undef EIGHT
	return chunk_and(chunk_load(edge + TILE + x - x0),
			 chunk_not(chunk_load(edge + TILE + x - x1)));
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

/* Always constants, so that each use compiles to a loop with no branch in it. */
struct manner {
	enum ink_kind kind;
	bool masked;
	tl_blend blend;
	bool whole; /* every lane is drawn */
};

ALWAYS_INLINE void composite_chunk(struct plane to, const struct ink *ink, ptrdiff_t x, ptrdiff_t y,
				   chunk lanes, struct manner as)
{
	uint32_t *at = to.pixels + x + y * to.stride;
	chunk color = chunk_and(chunk_splat(ink->color), lanes);
	chunk source = color, under = chunk_load(at), cover = lanes;
	if (as.kind != INK_COLOR)
		source = chunk_load(ink->pixels + (ink->offset + x + y * ink->stride));
	if (as.kind == INK_TINTED)
		source = chunk_multiply(source, color);
	if (as.kind == INK_PIXELS && !as.whole)
		source = chunk_and(source, lanes);
	if (as.masked) {
		cover = chunk_and(chunk_load_coverage(ink->mask->coverage + mask_index(x, y)),
				  lanes);
		source = chunk_scale(source, cover);
	}

	chunk result = chunk_blend(source, under, as.blend);
	if (as.blend == TL_BLEND_COPY && as.masked && as.kind == INK_COLOR)
		result = chunk_mix_by(under, color, cover);
	else if (as.blend == TL_BLEND_COPY && as.masked)
		result = chunk_add(result, chunk_scale(under, chunk_not(cover)));
	else if (as.blend == TL_BLEND_COPY && !as.whole)
		result = chunk_select(lanes, result, under);
	chunk_store(at, result);
}

ALWAYS_INLINE void composite_as(struct plane to, const struct stencil *where,
				const struct ink *shared_ink, enum ink_kind kind, bool masked,
				tl_blend blend)
{
	/* A copy that no store can change, so it stays in registers. */
	const struct ink ink = *shared_ink;
	const struct manner in_part = { kind, masked, blend, false },
			    in_whole = { kind, masked, blend, true };
	const chunk all_lanes = chunk_splat(PIXEL_WHITE);

	/* Memory is quickest along its rows. */
	if (stencil_is_whole_rows(where)) {
		FOR_EACH_ROW (y, where->rows[0])
			for (int x = 0; x < TILE; x += CHUNK)
				composite_chunk(to, &ink, x, y, all_lanes, in_whole);
		return;
	}
	FOR_EACH_COLUMN (column, where) {
		int x = column * CHUNK;
		chunk lanes = lanes_within(x, where->x0, where->x1);
		/* A copy of whole chunks need not read what it replaces. */
		if (blend == TL_BLEND_COPY && !masked && x >= where->x0 && x + CHUNK <= where->x1) {
			FOR_EACH_ROW (y, where->rows[column])
				composite_chunk(to, &ink, x, y, all_lanes, in_whole);
		} else {
			FOR_EACH_ROW (y, where->rows[column])
				composite_chunk(to, &ink, x, y, lanes, in_part);
		}
	}
}

ALWAYS_INLINE void composite_kind(struct plane to, const struct stencil *where,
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

ALWAYS_INLINE void composite_masked(struct plane to, const struct stencil *where,
				    const struct ink *ink, bool masked)
{
	if (!ink->pixels)
		composite_kind(to, where, ink, INK_COLOR, masked);
	else if (ink->color == PIXEL_WHITE)
		composite_kind(to, where, ink, INK_PIXELS, masked);
	else
		composite_kind(to, where, ink, INK_TINTED, masked);
}

static void composite(struct plane to, const struct stencil *where, const struct ink *ink)
{
	if (ink->mask)
		composite_masked(to, where, ink, true);
	else
		composite_masked(to, where, ink, false);
}
