/* Collision to the pixel: masks of one bit a pixel, and levels that are painted in colours. */
#ifndef TEARLESS_MASK_H
#define TEARLESS_MASK_H

#include "collision.h"
#include "color.h"

typedef struct tl_mask tl_mask;

typedef struct tl_mask_options {
	const tl_color *colors; /* just these are solid. Default: `min_alpha` decides */
	int color_count;
	int min_alpha;	/* the least that is solid, from 1 to 255. Default 128 */
	tl_rect source; /* a part of the image, in whole pixels. Default: all of it */
	bool transpose; /* swaps x and y, before the flips: with one of them, a quarter turn */
	bool flip_x, flip_y;
	bool reserved[5];
} tl_mask_options;

/* The image is not needed afterwards. Whatever of `source` lies outside it is clear. */
TL_API tl_mask *tl_mask_create_sized(const tl_image *image, const tl_mask_options *options,
				     size_t options_size);
static inline tl_mask *tl_mask_create_with(const tl_image *image, const tl_mask_options *options)
{
	return tl_mask_create_sized(image, options, sizeof *options);
}
static inline tl_mask *tl_mask_create(const tl_image *image)
{
	return tl_mask_create_with(image, NULL);
}
TL_API tl_mask *tl_mask_create_clear(int width, int height);
TL_API void tl_mask_destroy(tl_mask *mask);

TL_API tl_vec2 tl_mask_size(const tl_mask *mask);
/* Clear outside the mask. */
TL_API bool tl_mask_get(const tl_mask *mask, int x, int y);
TL_API void tl_mask_set(tl_mask *mask, int x, int y, bool solid);
/* Sets or clears each pixel that the shape overlaps: to dig a crater, say. */
TL_API void tl_mask_fill(tl_mask *mask, tl_shape shape, tl_vec2 at, bool solid);

/*
 * Each `at` is a top left corner, which goes to the nearest pixel as a drawn image's does. `where`,
 * unless NULL, gets the first pixel that both have, in reading order.
 */
TL_API bool tl_masks_overlap(const tl_mask *a, tl_vec2 a_at, const tl_mask *b, tl_vec2 b_at,
			     tl_vec2 *where);
/* How many pixels both have. */
TL_API int tl_masks_overlap_area(const tl_mask *a, tl_vec2 a_at, const tl_mask *b, tl_vec2 b_at);
TL_API bool tl_mask_overlaps_shape(const tl_mask *mask, tl_vec2 mask_at, tl_shape shape,
				   tl_vec2 shape_at);

/*
 * For a level that is painted in colours: those of the pixels that a shape overlaps, each once, in
 * reading order. Returns how many it wrote. At a point, tl_image_pixel says the same.
 */
TL_API int tl_image_colors_under(const tl_image *image, tl_shape shape, tl_vec2 at,
				 tl_color *colors, int capacity);

#endif
