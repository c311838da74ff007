/* The loops that touch pixels. Each set gives the same bits as the C reference. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <tearless/color.h>

#include "raster/stencil.h"

/* Rows have a gutter between them, into which a chunk that straddles the tile's edge may spill. */
#define TILE_GUTTER 16
#define TILE_STRIDE (TILE + TILE_GUTTER)

struct tile {
	_Alignas(64) uint32_t memory[TILE_GUTTER + TILE * TILE_STRIDE];
};

#define TILE_PIXELS(tile) ((tile)->memory + TILE_GUTTER)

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

#define RAMP_MAX_STEPS 15

/* From t = start, the colour so far turns into `pixel`, and has done so 1 / rate later. */
struct ramp_step {
	float start, rate;
	uint32_t pixel;
};

/* A gradient. A pixel is at (x + its x * per_x, y + its y * per_y); t is their sum, or length. */
struct ramp {
	float x, y, per_x, per_y;
	bool radial;
	uint32_t first;
	int step_count;
	const struct ramp_step *steps;
};

/* (x, y) is the tile's first pixel, as seen from the light. */
struct beam {
	float x, y;
	float per_radius;
	float toward_x, toward_y;     /* a spotlight's direction */
	float edge_cosine, edge_rate; /* where it starts to shine, and how fast. 0 for all round */
};

/* A ray from the light that grazes one end of a wall. */
struct ray {
	float x, y; /* its direction */
	float to_wall;
};

/* The shadow of a wall: behind it, clockwise of the first ray and anticlockwise of the second. */
struct wedge {
	struct ray first, second;
	struct ray normal;
	float softness;
};

#define CELL_PRESENT (UINT32_C(1) << 30)
#define CELL_OPAQUE (UINT32_C(1) << 31)
#define CELL_OFFSET (CELL_PRESENT - 1) /* of its first pixel in the sheet */

/* The cells of a grid that meet a tile. */
struct cells {
	const uint32_t *first;
	int per_row, columns, rows;
	int x, y, width, height; /* of the first, in the tile */
	int y0, y1;		 /* the tile's rows to draw on */
	const uint32_t *sheet;
	ptrdiff_t stride;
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
	/* Paints cells that are whole chunks wide over the tile's full width. */
	void (*lay_cells)(struct tile *to, const struct cells *cells);
	/* These fill whole chunks of scratch space, for `composite` to read. */
	void (*sample_nearest)(struct tile *to, const struct stencil *where,
			       const struct sampler *from);
	void (*sample_bilinear)(struct tile *to, const struct stencil *where,
				const struct sampler *from);
	/* The picture repeats. The sampler's numbers are from 0 up to its width or height. */
	void (*sample_repeating)(struct tile *to, const struct stencil *where,
				 const struct sampler *from, bool bilinear);
	void (*shade_ramp)(struct tile *to, const struct stencil *where, const struct ramp *ramp);
	/* Shadows add up in a mask; cover_beam then turns it into the light that gets past them. */
	void (*cover_wedge)(struct tile_mask *to, const struct stencil *where,
			    const struct beam *beam, const struct wedge *wedge);
	void (*cover_beam)(struct tile_mask *to, const struct stencil *where,
			   const struct beam *beam);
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
