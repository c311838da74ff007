/* Reading scaled and turned pictures. Included after a chunk_*.h, once for each instruction set. */
#pragma once

#include "raster/kernels.h"

ALWAYS_INLINE void sample_turned(struct plane to, const struct stencil *where,
				 const struct sampler *from, bool bilinear)
{
	const struct sampler s = *from;
	const int32_t most_u = (s.width - 1) << 16, most_v = (s.height - 1) << 16;
	FOR_EACH_COLUMN (column, where) {
		uint32_t x = column * CHUNK;
		uint32_t top_u = s.u + x * s.u_per_x, top_v = s.v + x * s.v_per_x;
		FOR_EACH_ROW (y, where->rows[column]) {
			chunk u = chunk_coordinate(top_u + y * s.u_per_y, s.u_per_x, most_u);
			chunk v = chunk_coordinate(top_v + y * s.v_per_y, s.v_per_x, most_v);
			chunk_store(to.pixels + y * to.stride + x,
				    bilinear ? chunk_bilinear(s.pixels, s.stride, u, v)
					     : chunk_nearest(s.pixels, s.stride, u, v));
		}
	}
}

/* The pixels that a column of chunks reads, the same in every row. */
struct column_taps {
	int32_t index[CHUNK];
	int16_t weight[CHUNK];
};

ALWAYS_INLINE chunk sample_row(const uint32_t *row, const struct column_taps *taps, bool near,
			       bool bilinear)
{
	chunk left = near ? chunk_gather_near(row, taps->index) : chunk_gather(row, taps->index);
	if (!bilinear)
		return left;
	return chunk_mix(left,
			 near ? chunk_gather_near(row + 1, taps->index)
			      : chunk_gather(row + 1, taps->index),
			 taps->weight);
}

/* `near`: it enlarges. A mirrored picture is read from the right, and each chunk is reversed. */
ALWAYS_INLINE void sample_upright(struct plane to, const struct stencil *where,
				  const struct sampler *from, bool near, bool bilinear)
{
	const struct sampler s = *from;
	const bool mirrored = (int32_t)s.u_per_x < 0;
	FOR_EACH_COLUMN (column, where) {
		uint32_t x = column * CHUNK, first = s.u + (x + mirrored * (CHUNK - 1)) * s.u_per_x;
		struct column_taps taps;
		chunk_store(taps.index, chunk_coordinate(first, mirrored ? -s.u_per_x : s.u_per_x,
							 (s.width - 1) << 16));
		FOR_EACH_LANE (i) {
			taps.weight[i] = (int16_t)(taps.index[i] >> 1 & 0x7fff);
			taps.index[i] >>= 16;
		}
		FOR_EACH_ROW (y, where->rows[column]) {
			int32_t v = CLAMP((int32_t)(s.v + y * s.v_per_y), 0, (s.height - 1) << 16);
			const uint32_t *row = s.pixels + (ptrdiff_t)(v >> 16) * s.stride;
			chunk pixels = sample_row(row, &taps, near, bilinear);
			if (bilinear) {
				int16_t down[CHUNK];
				FOR_EACH_LANE (i)
					down[i] = (int16_t)(v >> 1 & 0x7fff);
				pixels = chunk_mix(pixels,
						   sample_row(row + s.stride, &taps, near, true),
						   down);
			}
			chunk_store(to.pixels + y * to.stride + x,
				    mirrored ? chunk_reverse(pixels) : pixels);
		}
	}
}

ALWAYS_INLINE void sample(struct plane to, const struct stencil *where, const struct sampler *from,
			  bool bilinear)
{
	if (from->u_per_y || from->v_per_x)
		sample_turned(to, where, from, bilinear);
	else if (from->u_per_x + 0x10000 <= 0x20000)
		sample_upright(to, where, from, true, bilinear);
	else
		sample_upright(to, where, from, false, bilinear);
}

static void sample_nearest(struct plane to, const struct stencil *where, const struct sampler *from)
{
	sample(to, where, from, false);
}

static void sample_bilinear(struct plane to, const struct stencil *where,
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

static void sample_repeating(struct plane to, const struct stencil *where,
			     const struct sampler *from, bool bilinear)
{
	const struct sampler s = *from;
	const struct wrapping across = wrapping_of(s.u, s.u_per_x, s.u_per_y, s.width);
	const struct wrapping down = wrapping_of(s.v, s.v_per_x, s.v_per_y, s.height);
	FOR_EACH_COLUMN (column, where) {
		FOR_EACH_ROW (y, where->rows[column]) {
			int x = column * CHUNK;
			struct wrapped u = wrap(&across, x, y, 1), v = wrap(&down, x, y, s.stride);
			chunk_store(to.pixels + y * to.stride + x,
				    bilinear ? chunk_mix(mix_in_row(s.pixels, &u, v.here),
							 mix_in_row(s.pixels, &u, v.next), v.weight)
					     : gather_at(s.pixels, u.here, v.here));
		}
	}
}
