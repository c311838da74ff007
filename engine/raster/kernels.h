/* The loops that touch pixels. Each set gives the same bits as the C reference. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <tearless/color.h>

#include "raster/stencil.h"

struct tile {
	_Alignas(64) uint32_t pixels[TILE * TILE];
};

/* How much of each pixel of a tile a shape covers, from 0 to 255. */
struct tile_mask {
	_Alignas(64) uint8_t coverage[TILE * TILE];
};

/* Kernels read whole chunks, so this many pixels before and after any source must be readable. */
#define SOURCE_SLACK 16

/* What is laid on a tile: pixels times a colour, or the colour alone, through an optional mask. */
struct ink {
	const uint32_t *pixels; /* the tile's (x, y) is pixels[offset + y * stride + x] */
	ptrdiff_t offset, stride;
	const struct tile_mask *mask;
	uint32_t color;
	tl_blend blend;
};

/* Reads a picture at (u, v), in 16.16 fixed point. Beyond an edge, it reads the edge. */
struct sampler {
	const uint32_t *pixels;
	int stride, width, height;
	uint32_t u, u_per_x, u_per_y; /* at the tile's first pixel; these wrap around */
	uint32_t v, v_per_x, v_per_y;
};

/* One axis of a rectangle at any angle: how far a pixel's centre is inside its two edges. */
struct slab {
	float from_start, from_end; /* at the tile's first pixel */
	float per_x, per_y;	    /* added to from_start, taken from from_end */
	float thickness;
};

struct rounded_box {
	struct slab along, across;
	float radius;
	float outline; /* 0 fills it */
	bool aliased;  /* all or nothing, by the pixel's centre */
};

/* Where each pixel of a scaled row comes from: pixel_mix(from[index], from[index + 1], weight). */
struct taps {
	const int32_t *index;
	const int16_t *weight; /* NULL where all are 0 */
	bool enlarges;	       /* the index never grows by more than 1 */
};

struct kernels {
	const char *name;

	void (*composite)(struct tile *to, const struct stencil *where, const struct ink *ink);
	/* These fill whole chunks of scratch space, for `composite` to read. */
	void (*sample_nearest)(struct tile *to, const struct stencil *where,
			       const struct sampler *from);
	void (*sample_bilinear)(struct tile *to, const struct stencil *where,
				const struct sampler *from);
	void (*cover_box)(struct tile_mask *to, const struct stencil *where,
			  const struct rounded_box *box);
	/* Copies a finished tile out. The width is rounded up to whole chunks. */
	void (*store_tile)(uint32_t *to, ptrdiff_t stride, const struct tile *from, int width,
			   int height);

	/* On the way to the screen. These round `count` up to whole chunks. */
	void (*scale_row)(uint32_t *to, const uint32_t *from, const struct taps *taps, int count);
	void (*mix_rows)(uint32_t *to, const uint32_t *from, const uint32_t *other, int weight,
			 int count);
	/* to[x] = from[-x] */
	void (*reverse_row)(uint32_t *to, const uint32_t *from, int count);
	/* to[y * to_stride + x] = from[x * from_stride + y], for exactly `count` x and TURN_ROWS y.
	 */
	void (*transpose)(uint32_t *to, ptrdiff_t to_stride, const uint32_t *from,
			  ptrdiff_t from_stride, int count);
	/* Exactly `count` pixels. */
	void (*pack_rgb565)(uint16_t *to, const uint32_t *from, int count);
};

/* A cache line of pixels. */
#define TURN_ROWS 16

extern const struct kernels kernels_c, kernels_avx2, kernels_neon;

/* The fastest set that this processor runs, or the C reference. */
const struct kernels *kernels_choose(bool simd);
