/* One glyph into pixels. */
#pragma once

#include "render/bitmap.h"
#include "render/text/face.h"

/* Sizes and places are in quarters of a pixel. */
#define QUARTERS 4
/* In pixels per em. Larger text is this, scaled up. */
#define LARGEST_RASTER 512
/* Up to this, glyphs are placed to a quarter of a pixel, and drawn in runs. */
#define LARGEST_SMALL 48
/* Clear pixels around the ink, so that bilinear sampling fades out at its edge. */
#define RASTER_RIM 1

struct raster_key {
	uint16_t size; /* per em. For the built-in font, a multiple of its height */
	uint16_t index;
	uint8_t face;
	uint8_t shift; /* to the right; less than a pixel */
};

struct raster {
	struct bitmap *bitmap; /* NULL if there is no ink */
	int left, top;	       /* of the bitmap, from the glyph's origin */
	bool starved;	       /* memory ran out */
	bool colored;	       /* otherwise it is white */
};

/* A NULL face is the built-in font. A glyph that is damaged has no ink. */
struct raster rasterise(const struct face *face, struct raster_key key);
