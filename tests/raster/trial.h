/* Random work for kernels, and what every kernel must do with it. */
#pragma once

#include <tearless/random.h>

#include "raster/kernels.h"
#include "support/test.h"

#define TRIALS 400

/* A tile with room around it, which no kernel may touch. */
#define TILE_GUTTER 16
#define TILE_STRIDE (TILE + TILE_GUTTER)
#define TILE_PIXELS(tile) ((tile)->memory + TILE_GUTTER)
#define PLANE(tile) ((struct plane){ TILE_PIXELS(tile), TILE_STRIDE })

struct tile {
	_Alignas(CACHE_LINE) uint32_t memory[TILE_GUTTER + TILE * TILE_STRIDE];
};

/* The C reference, then the vector set that this processor runs, if any. */
#define FOR_EACH_SET(set) \
	for (const struct kernels *(set) = &kernels_c; (set); (set) = next_set(set))
const struct kernels *next_set(const struct kernels *set);

bool one_in(tl_random *random, int chances);
/*
 * Mostly premultiplied, and often clear or opaque. Some have more colour than alpha, as light
 * does.
 */
uint32_t random_pixel(tl_random *random);
void randomise_pixels(tl_random *random, uint32_t *pixels, size_t count);
void randomise_tile(tl_random *random, struct tile *tile);
void randomise_mask(tl_random *random, struct tile_mask *mask);
struct stencil random_stencil(tl_random *random);

/* With exactly the slack that kernels may read, so that a sanitizer sees any more. */
uint32_t *random_source(tl_random *random, size_t count);
void source_free(uint32_t *source);

static inline uint32_t tile_pixel(const struct tile *tile, int x, int y)
{
	return TILE_PIXELS(tile)[y * TILE_STRIDE + x];
}

static inline int mask_level(const struct tile_mask *mask, int x, int y)
{
	return mask->coverage[mask_index(x - x % CHUNK, y) + x % CHUNK];
}

static inline int channel(uint32_t pixel, int index)
{
	return (int)(pixel >> 8 * index & 255);
}

/* Whether the chunk of this pixel is in the stencil. */
bool stencil_has_chunk(const struct stencil *where, int x, int y);
bool stencil_has_pixel(const struct stencil *where, int x, int y);
typedef bool (*stencil_test)(const struct stencil *where, int x, int y);

/* Where `inside`, `got` is as the C reference has it. Elsewhere, gutters too, it is as `before`. */
void check_tile(const struct kernels *set, const struct tile *got, const struct tile *reference,
		const struct tile *before, const struct stencil *where, stencil_test inside);
void check_mask(const struct kernels *set, const struct tile_mask *got,
		const struct tile_mask *reference, const struct tile_mask *before,
		const struct stencil *where);
