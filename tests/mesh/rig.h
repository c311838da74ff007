#pragma once

#include <tearless/draw3d.h>
#include <tearless/tearless.h>

#include "render/surface.h"
#include "support/test.h"

static inline const tl_image *finish(tl_surface *surface)
{
	if (!tl_surface_end(surface))
		fail_msg("%s", tl_error());
	return tl_surface_image(surface);
}

/* Premultiplied. */
static inline uint32_t pixel_at(const tl_surface *surface, int x, int y)
{
	return bitmap_row(surface->image->bitmap, y)[x];
}

/* How many pixels differ by more than `tolerance` in some channel. */
static inline int count_differences(const tl_surface *a, const tl_surface *b, int tolerance)
{
	int count = 0;
	for (int y = 0; y < a->bins.height; y++) {
		for (int x = 0; x < a->bins.width; x++) {
			uint32_t p = pixel_at(a, x, y), q = pixel_at(b, x, y);
			bool differs = false;
			for (int shift = 0; p != q && shift < 32; shift += 8)
				differs |= abs((int)(p >> shift & 255) - (int)(q >> shift & 255)) >
					   tolerance;
			count += differs;
		}
	}
	return count;
}

static inline int count_pixels(const tl_surface *surface, uint32_t pixel)
{
	int count = 0;
	for (int y = 0; y < surface->bins.height; y++)
		for (int x = 0; x < surface->bins.width; x++)
			count += pixel_at(surface, x, y) == pixel;
	return count;
}

/* It shows the world's (x, -y) at the pixel (x, y), for z below 100. */
static inline tl_camera3d pixel_camera(float width, float height)
{
	return (tl_camera3d){ .eye = { width / 2, -height / 2, 100 },
			      .target = { width / 2, -height / 2, 0 },
			      .ortho_height = height };
}

static inline tl_texture *texture_of(int width, int height, const tl_color *pixels,
				     tl_texture_options options)
{
	tl_image *image = tl_image_create(width, height, pixels);
	tl_texture *texture = tl_texture_create_with(image, &options);
	tl_image_destroy(image);
	assert_non_null(texture);
	return texture;
}
