/* Pictures in memory. An image belongs to one thread at a time. */
#ifndef TEARLESS_IMAGE_H
#define TEARLESS_IMAGE_H

#include "color.h"
#include "geometry.h"

/* The longest side of an image or a surface, and the most pixels in one. */
#define TL_IMAGE_MAX_SIDE 16384
#define TL_IMAGE_MAX_PIXELS (8192 * 8192)

/*
 * Reads a PNG. With an app, a relative path names one of the game's assets, and the image is
 * destroyed when the game ends. With NULL, it is an ordinary path and the image is yours.
 */
TL_API tl_image *tl_image_load(tl_app *app, const char *path);
/* Copies `width` x `height` colours, row by row. NULL gives a transparent image. */
TL_API tl_image *tl_image_create(int width, int height, const tl_color *pixels);
/* Safe at any time: a draw call that was already made still shows the image. */
TL_API void tl_image_destroy(tl_image *image);

TL_API tl_vec2 tl_image_size(const tl_image *image);
/* Transparent outside the image. */
TL_API tl_color tl_image_pixel(const tl_image *image, int x, int y);
TL_API bool tl_image_save_png(const tl_image *image, const char *path);

#endif
