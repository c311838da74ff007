/* Scaling, turning and converting rows. Included after a chunk_*.h, once an instruction set. */
#pragma once

#include "raster/kernels.h"
#include "raster/pixel.h"

ALWAYS_INLINE void scale_row_as(uint32_t *to, const uint32_t *from, struct taps taps, int count,
				bool near, bool weighted)
{
	for (int x = 0; x < count; x += CHUNK) {
		const int32_t *index = taps.index + x;
		chunk pixels = near ? chunk_gather_near(from, index) : chunk_gather(from, index);
		if (weighted)
			pixels = chunk_mix(pixels,
					   near ? chunk_gather_near(from + 1, index)
						: chunk_gather(from + 1, index),
					   taps.weight + x);
		chunk_store(to + x, pixels);
	}
}

static void scale_row(uint32_t *to, const uint32_t *from, const struct taps *taps, int count)
{
	if (taps->enlarges && !taps->weight)
		scale_row_as(to, from, *taps, count, true, false);
	else if (taps->enlarges)
		scale_row_as(to, from, *taps, count, true, true);
	else
		scale_row_as(to, from, *taps, count, false, taps->weight != NULL);
}

static void mix_rows(uint32_t *to, const uint32_t *from, const uint32_t *other, int weight,
		     int count)
{
	int16_t weights[CHUNK];
	for (int i = 0; i < CHUNK; i++)
		weights[i] = (int16_t)weight;
	for (int x = 0; x < count; x += CHUNK)
		chunk_store(to + x,
			    chunk_mix(chunk_load(from + x), chunk_load(other + x), weights));
}

static void reverse_row(uint32_t *to, const uint32_t *from, int count)
{
	for (int x = 0; x < count; x += CHUNK)
		chunk_store(to + x, chunk_reverse(chunk_load(from - x - (CHUNK - 1))));
}

static void transpose(uint32_t *to, ptrdiff_t to_stride, const uint32_t *from,
		      ptrdiff_t from_stride, int count)
{
	int x = 0;
	for (; x + CHUNK <= count; x += CHUNK)
		for (int y = 0; y < TURN_ROWS; y += CHUNK)
			chunk_transpose(to + y * to_stride + x, to_stride,
					from + x * from_stride + y, from_stride);
	for (; x < count; x++)
		for (int y = 0; y < TURN_ROWS; y++)
			to[y * to_stride + x] = from[x * from_stride + y];
}

static void pack_rgb565(uint16_t *to, const uint32_t *from, int count)
{
	for (int x = 0; x < count; x++)
		to[x] = pixel_to_rgb565(from[x]);
}
