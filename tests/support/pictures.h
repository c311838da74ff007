/* Making, drawing and comparing pictures in tests. */
#pragma once

#include <tearless/tearless.h>

#include "render/surface.h"
#include "support/test.h"

static inline uint32_t pixel_of(const tl_image *image, int x, int y)
{
	return bitmap_row(image->bitmap, y)[x];
}

static inline uint32_t surface_pixel(const tl_surface *surface, int x, int y)
{
	return pixel_of(tl_surface_image(surface), x, y);
}

/* Blue is 0 and alpha is 3. */
static inline int channel_of(uint32_t pixel, int channel)
{
	return (int)(pixel >> channel * 8 & 255);
}

static inline tl_surface *surface_of(int width, int height)
{
	tl_surface *surface = tl_surface_create(width, height);
	assert_non_null(surface);
	return surface;
}

static inline void end_frame(tl_surface *surface)
{
	if (!tl_surface_end(surface))
		fail_msg("%s", tl_error());
}

/* `which` tells the cases of a seeded test apart. */
static inline void assert_same_picture(const tl_surface *a, const tl_surface *b, int which)
{
	for (int y = 0; y < a->image->bitmap->height; y++)
		for (int x = 0; x < a->image->bitmap->width; x++)
			if (surface_pixel(a, x, y) != surface_pixel(b, x, y))
				fail_msg("case %d: (%d, %d) is %08x, and %08x", which, x, y,
					 surface_pixel(a, x, y), surface_pixel(b, x, y));
}

static inline int count_inked(const tl_surface *surface)
{
	int count = 0;
	for (int y = 0; y < surface->image->bitmap->height; y++)
		for (int x = 0; x < surface->image->bitmap->width; x++)
			count += surface_pixel(surface, x, y) != 0;
	return count;
}

/* Random colours, with these bits set in each. */
static inline tl_image *noise_image(tl_random *random, int width, int height, tl_color always)
{
	tl_color *colors = calloc((size_t)width * height, sizeof *colors);
	for (int i = 0; i < width * height; i++)
		colors[i] = tl_random_bits(random) | always;
	tl_image *image = tl_image_create(width, height, colors);
	free(colors);
	return image;
}

static inline tl_vec2 random_point(tl_random *random, float low, float high)
{
	float x = tl_random_float(random, low, high);
	return tl_xy(x, tl_random_float(random, low, high));
}
