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

/* A cache line of pixels. */
#define LINE (2 * CHUNK)

static void transpose(uint32_t *to, ptrdiff_t to_stride, const uint32_t *from,
		      ptrdiff_t from_stride, int width, int height)
{
	int whole_width = width / LINE * LINE, whole_height = height / CHUNK * CHUNK;
	for (int x = 0; x < whole_width; x += LINE) {
		/* Down a column, every read is in another page, where no prefetcher follows. */
		for (int ahead = x + LINE; ahead < MIN(x + 2 * LINE, width); ahead++)
			for (int y = 0; y < height; y += LINE)
				__builtin_prefetch(from + ahead * from_stride + y);
		for (int y = 0; y < whole_height; y += CHUNK)
			for (int half = x; half < x + LINE; half += CHUNK)
				chunk_transpose(to + y * to_stride + half, to_stride,
						from + half * from_stride + y, from_stride);
	}
	for (int y = 0; y < height; y++)
		for (int x = y < whole_height ? whole_width : 0; x < width; x++)
			to[y * to_stride + x] = from[x * from_stride + y];
}

static void stream_rows(uint32_t *to, ptrdiff_t to_stride, const uint32_t *from,
			ptrdiff_t from_stride, int width, int height)
{
	for (; height > 0; height--, to += to_stride, from += from_stride) {
		int x = 0;
		for (; x < width && (uintptr_t)(to + x) % sizeof(chunk); x++)
			to[x] = from[x];
		for (; x + CHUNK <= width; x += CHUNK)
			chunk_stream(to + x, chunk_load(from + x));
		for (; x < width; x++)
			to[x] = from[x];
	}
	chunk_end_streams();
}

static void pack_rgb565(uint16_t *to, const uint32_t *from, int count)
{
	for (int x = 0; x < count; x++)
		to[x] = pixel_to_rgb565(from[x]);
}
