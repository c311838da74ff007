/* Drawing off screen, with or without a game. */
#ifndef TEARLESS_SURFACE_H
#define TEARLESS_SURFACE_H

#include "api.h"

typedef struct tl_surface tl_surface;

typedef struct tl_surface_options {
	int threads;  /* how many draw, the caller included. Default 1 */
	bool no_simd; /* use the plain C kernels; the picture is the same */
	bool reserved[3];
} tl_surface_options;

TL_API tl_surface *tl_surface_create_sized(int width, int height, const tl_surface_options *options,
					   size_t options_size);
static inline tl_surface *tl_surface_create_with(int width, int height,
						 const tl_surface_options *options)
{
	return tl_surface_create_sized(width, height, options, sizeof *options);
}
static inline tl_surface *tl_surface_create(int width, int height)
{
	return tl_surface_create_with(width, height, NULL);
}
TL_API void tl_surface_destroy(tl_surface *surface);

/* Starts a frame, which is transparent. The canvas lasts until tl_surface_end. */
TL_API tl_canvas *tl_surface_begin(tl_surface *surface);
/* Draws what changed since the frame before. If it fails, the image keeps that frame. */
TL_API bool tl_surface_end(tl_surface *surface);
/* The last finished frame, to draw or save. It belongs to the surface. */
TL_API const tl_image *tl_surface_image(const tl_surface *surface);

#endif
