/* Premultiplied pixels, shared between an image and the frames that have still to draw it. */
#pragma once

#include <stdint.h>

#include "raster/stencil.h"

/* For one place that a chunk could start at: a bit for each of 64 rows. */
struct runs {
	uint64_t inked;	 /* some pixel of the chunk is not clear */
	uint64_t opaque; /* all eight are opaque */
};

struct bitmap {
	uint32_t *pixels;
	int width, height;
	int stride;	  /* in pixels, and a whole number of chunks */
	uint64_t id;	  /* of the content: new pixels get a new id */
	uint64_t held_by; /* the id of the last display list that took a reference */
	int references;

	/* What bitmap_analyse found. Without it, nothing is known to be clear or opaque. */
	struct runs *runs;
	struct box inked;     /* every pixel outside is clear */
	struct box core;      /* every pixel inside is opaque */
	int frames_to_settle; /* if not 0: analyse it once this many more frames have drawn it */

	struct cell_table *cells; /* see draw_grid.c; one allocation */

	void *memory;
	struct runs *run_memory;     /* outlives a change of pixels */
	struct bitmap *next_retired; /* see image.c */
};

/* Whether a size is within the public limits; a message if not. */
bool bitmap_size_check(int64_t width, int64_t height);
/* Transparent, with one reference. */
struct bitmap *bitmap_create(int width, int height);
void bitmap_release(struct bitmap *bitmap);
/* Call before changing the pixels. */
void bitmap_touch(struct bitmap *bitmap);
/* For pixels that will stay as they are. It only makes drawing faster, so it cannot fail. */
void bitmap_analyse(struct bitmap *bitmap);
/* Call once for each frame that draws it: pixels that have stopped changing get analysed. */
void bitmap_settle(struct bitmap *bitmap);

static inline struct box bitmap_box(const struct bitmap *bitmap)
{
	return (struct box){ 0, 0, bitmap->width, bitmap->height };
}

static inline uint32_t *bitmap_row(const struct bitmap *bitmap, int y)
{
	return bitmap->pixels + (ptrdiff_t)y * bitmap->stride;
}

/* A chunk can start at x from -7. Those that are 8 apart are neighbours in the table. */
static inline int runs_per_phase(const struct bitmap *bitmap)
{
	return bitmap->stride / CHUNK + 1;
}

/* The entry for row y's band of 64; the chunks at x + 8, x + 16... follow it. */
static inline struct runs *bitmap_runs(const struct bitmap *bitmap, int x, int y)
{
	unsigned start = x + CHUNK - 1, band = (unsigned)y / 64;
	return bitmap->runs + (band * CHUNK + start % CHUNK) * runs_per_phase(bitmap) +
	       start / CHUNK;
}
