/* Reading scaled and turned pictures. Included after a chunk_*.h, once for each instruction set. */
#pragma once

#include "raster/kernels.h"

ALWAYS_INLINE void sample(struct tile *to, const struct stencil *where, const struct sampler *from,
			  bool bilinear)
{
	const struct sampler s = *from;
	const int32_t most_u = (s.width - 1) << 16, most_v = (s.height - 1) << 16;
	FOR_EACH_COLUMN (column, where) {
		uint32_t x = column * CHUNK;
		uint32_t top_u = s.u + x * s.u_per_x, top_v = s.v + x * s.v_per_x;
		FOR_EACH_ROW (y, where->rows[column]) {
			chunk u = chunk_coordinate(top_u + y * s.u_per_y, s.u_per_x, most_u);
			chunk v = chunk_coordinate(top_v + y * s.v_per_y, s.v_per_x, most_v);
			chunk_store(TILE_PIXELS(to) + y * TILE_STRIDE + x,
				    bilinear ? chunk_bilinear(s.pixels, s.stride, u, v)
					     : chunk_nearest(s.pixels, s.stride, u, v));
		}
	}
}

static void sample_nearest(struct tile *to, const struct stencil *where, const struct sampler *from)
{
	sample(to, where, from, false);
}

static void sample_bilinear(struct tile *to, const struct stencil *where,
			    const struct sampler *from)
{
	sample(to, where, from, true);
}

/* A coordinate that wraps at `size`: its lanes, for one that starts at 0. */
struct wrapping {
	uint32_t lanes[CHUNK];
	uint32_t start, per_x, per_y, size;
};

ALWAYS_INLINE struct wrapping wrapping_of(uint32_t start, uint32_t per_x, uint32_t per_y,
					  int texels)
{
	struct wrapping wrapping = { { 0 }, start, per_x, per_y, (uint32_t)texels << 16 };
	for (int i = 1; i < CHUNK; i++)
		wrapping.lanes[i] = (wrapping.lanes[i - 1] + per_x) % wrapping.size;
	return wrapping;
}

/* For each lane: the texel, the one after it, and the weight of that. */
struct wrapped {
	int32_t here[CHUNK], next[CHUNK];
	int16_t weight[CHUNK];
};

ALWAYS_INLINE struct wrapped wrap(const struct wrapping *w, uint64_t x, uint64_t y, int32_t step)
{
	uint32_t first = (w->start + x * w->per_x + y * w->per_y) % w->size;
	struct wrapped result;
	FOR_EACH_LANE (i) {
		/* Unsigned: whichever of the two has not gone below 0 is the smaller. */
		uint32_t at = MIN(first + w->lanes[i], first + w->lanes[i] - w->size);
		result.here[i] = (int32_t)(at >> 16) * step;
		result.next[i] = (int32_t)(MIN(at + 0x10000, at + 0x10000 - w->size) >> 16) * step;
		result.weight[i] = (int16_t)(at >> 1 & 0x7fff);
	}
	return result;
}

ALWAYS_INLINE chunk gather_at(const uint32_t *pixels, const int32_t *across, const int32_t *down)
{
	int32_t index[CHUNK];
	FOR_EACH_LANE (i)
		index[i] = across[i] + down[i];
	return chunk_gather(pixels, index);
}

ALWAYS_INLINE chunk mix_in_row(const uint32_t *pixels, const struct wrapped *u, const int32_t *row)
{
	return chunk_mix(gather_at(pixels, u->here, row), gather_at(pixels, u->next, row),
			 u->weight);
}

static void sample_repeating(struct tile *to, const struct stencil *where,
			     const struct sampler *from, bool bilinear)
{
	const struct sampler s = *from;
	const struct wrapping across = wrapping_of(s.u, s.u_per_x, s.u_per_y, s.width);
	const struct wrapping down = wrapping_of(s.v, s.v_per_x, s.v_per_y, s.height);
	FOR_EACH_COLUMN (column, where) {
		FOR_EACH_ROW (y, where->rows[column]) {
			int x = column * CHUNK;
			struct wrapped u = wrap(&across, x, y, 1), v = wrap(&down, x, y, s.stride);
			chunk_store(TILE_PIXELS(to) + y * TILE_STRIDE + x,
				    bilinear ? chunk_mix(mix_in_row(s.pixels, &u, v.here),
							 mix_in_row(s.pixels, &u, v.next), v.weight)
					     : gather_at(s.pixels, u.here, v.here));
		}
	}
}
