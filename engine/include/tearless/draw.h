/*
 * Drawing. Redraw everything each frame: the engine finds what changed. A call copies its
 * arguments and leaves no state behind. NULL images, and numbers that are not finite, draw nothing.
 */
#ifndef TEARLESS_DRAW_H
#define TEARLESS_DRAW_H

#include "color.h"
#include "geometry.h"

/* In the game's logical pixels. */
TL_API tl_vec2 tl_canvas_size(const tl_canvas *canvas);
/* How far the display is from the tick before last (0) to the last one (1): for tl_vec2_lerp. */
TL_API float tl_tick_fraction(const tl_canvas *canvas);

TL_API void tl_clear(tl_canvas *canvas, tl_color color);

typedef enum tl_filter {
	TL_FILTER_NEAREST,  /* crisp, on whole pixels */
	TL_FILTER_BILINEAR, /* smooth, also between pixels */
} tl_filter;

typedef struct tl_image_options {
	tl_rect source; /* a part of the image, in whole pixels. Default: all of it */
	tl_vec2 origin; /* what lands on `at`, and the pivot: {0, 0} top left, {0.5, 0.5} centre */
	tl_vec2 scale;	/* {0, 0} is the image's own size; negative mirrors about the origin */
	float angle;
	float fade;    /* 0 solid, 1 invisible */
	tl_color tint; /* multiplies the colours; its alpha is how strongly */
	tl_blend blend;
	tl_filter filter;
	bool flip_x, flip_y; /* mirror in place */
	bool reserved[2];
} tl_image_options;

/* With its top left corner at `at`. */
TL_API void tl_draw_image(tl_canvas *canvas, const tl_image *image, tl_vec2 at);

TL_API void tl_draw_image_sized(tl_canvas *canvas, const tl_image *image, tl_vec2 at,
				const tl_image_options *options, size_t options_size);
static inline void tl_draw_image_with(tl_canvas *canvas, const tl_image *image, tl_vec2 at,
				      const tl_image_options *options)
{
	tl_draw_image_sized(canvas, image, at, options, sizeof *options);
}

/* Shapes are anti-aliased. A pixel's centre is at .5, so that is where a thin line is crisp. */
typedef struct tl_shape_options {
	tl_blend blend;
} tl_shape_options;

TL_API void tl_draw_rect_sized(tl_canvas *canvas, tl_rect rect, tl_color color,
			       const tl_shape_options *options, size_t options_size);
static inline void tl_draw_rect_with(tl_canvas *canvas, tl_rect rect, tl_color color,
				     const tl_shape_options *options)
{
	tl_draw_rect_sized(canvas, rect, color, options, sizeof *options);
}
static inline void tl_draw_rect(tl_canvas *canvas, tl_rect rect, tl_color color)
{
	tl_draw_rect_with(canvas, rect, color, NULL);
}

TL_API void tl_draw_line_sized(tl_canvas *canvas, tl_vec2 from, tl_vec2 to, float width,
			       tl_color color, const tl_shape_options *options,
			       size_t options_size);
static inline void tl_draw_line_with(tl_canvas *canvas, tl_vec2 from, tl_vec2 to, float width,
				     tl_color color, const tl_shape_options *options)
{
	tl_draw_line_sized(canvas, from, to, width, color, options, sizeof *options);
}
static inline void tl_draw_line(tl_canvas *canvas, tl_vec2 from, tl_vec2 to, float width,
				tl_color color)
{
	tl_draw_line_with(canvas, from, to, width, color, NULL);
}

#endif
