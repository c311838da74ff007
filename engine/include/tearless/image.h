/* Pictures in memory. An image belongs to one thread at a time. */
#ifndef TEARLESS_IMAGE_H
#define TEARLESS_IMAGE_H

#include "color.h"
#include "geometry.h"

/* The longest side of an image or a surface, and the most pixels in one. */
#define TL_IMAGE_MAX_SIDE 16384
#define TL_IMAGE_MAX_PIXELS (8192 * 8192)

/*
 * Reads a PNG or a JPEG. With an app, a relative path names one of the game's assets, and the image
 * is destroyed when the game ends. With NULL, it is an ordinary path and the image is yours.
 */
TL_API tl_image *tl_image_load(tl_app *app, const char *path);
/* The same, from a file's bytes in memory. The image is yours. */
TL_API tl_image *tl_image_decode(const void *bytes, size_t size);
/* Copies `width` x `height` colours, row by row. NULL gives a transparent image. */
TL_API tl_image *tl_image_create(int width, int height, const tl_color *pixels);
/* Safe at any time: a draw call that was already made still shows the image. */
TL_API void tl_image_destroy(tl_image *image);

TL_API tl_vec2 tl_image_size(const tl_image *image);
/* Transparent outside the image. */
TL_API tl_color tl_image_pixel(const tl_image *image, int x, int y);
TL_API bool tl_image_save_png(const tl_image *image, const char *path);

/* Makes each opaque pixel of this red, green and blue transparent. */
TL_API bool tl_image_color_key(tl_image *image, tl_color key);

typedef enum tl_pixel_format {
	TL_PIXELS_COLOR,	 /* tl_color */
	TL_PIXELS_PREMULTIPLIED, /* 0xAARRGGBB, with the colours already scaled by alpha */
	TL_PIXELS_XRGB8888,	 /* 32-bit words, whose top byte is ignored */
	TL_PIXELS_RGB565,	 /* 16-bit words, with red at the top */
	TL_PIXELS_RGBA_BYTES,	 /* not premultiplied */
	TL_PIXELS_RGB_BYTES,
} tl_pixel_format;

typedef struct tl_pixel_options {
	tl_pixel_format format;
	int pitch; /* bytes from one row to the next, perhaps negative. Default: no gap */
	int x, y, width, height; /* the part of the image that they are for. Default: all of it */
} tl_pixel_options;

/* As tl_image_create, from raw pixels, which need no alignment. Any other part is transparent. */
TL_API tl_image *tl_image_create_sized(int width, int height, const void *pixels,
				       const tl_pixel_options *options, size_t options_size);
static inline tl_image *tl_image_create_with(int width, int height, const void *pixels,
					     const tl_pixel_options *options)
{
	return tl_image_create_sized(width, height, pixels, options, sizeof *options);
}

/* Replaces pixels, fast enough for every frame. A draw call already made shows the old ones. */
TL_API bool tl_image_set_pixels_sized(tl_image *image, const void *pixels,
				      const tl_pixel_options *options, size_t options_size);
static inline bool tl_image_set_pixels_with(tl_image *image, const void *pixels,
					    const tl_pixel_options *options)
{
	return tl_image_set_pixels_sized(image, pixels, options, sizeof *options);
}
static inline bool tl_image_set_pixels(tl_image *image, const void *pixels)
{
	return tl_image_set_pixels_with(image, pixels, NULL);
}

#endif
