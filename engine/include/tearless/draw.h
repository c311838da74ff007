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

/* These two cover the whole canvas, or a view's clip. */
TL_API void tl_clear(tl_canvas *canvas, tl_color color);
/* Takes what has been drawn `amount` (0 to 1) of the way to a colour. */
TL_API void tl_draw_fade(tl_canvas *canvas, tl_color color, float amount);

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

/* Stretched over a rectangle, which `angle` turns about `origin`. `scale` is not used. */
TL_API void tl_draw_image_in_sized(tl_canvas *canvas, const tl_image *image, tl_rect rect,
				   const tl_image_options *options, size_t options_size);
static inline void tl_draw_image_in_with(tl_canvas *canvas, const tl_image *image, tl_rect rect,
					 const tl_image_options *options)
{
	tl_draw_image_in_sized(canvas, image, rect, options, sizeof *options);
}
static inline void tl_draw_image_in(tl_canvas *canvas, const tl_image *image, tl_rect rect)
{
	tl_draw_image_in_with(canvas, image, rect, NULL);
}

/* Repeated over a rectangle, with one copy's corner at `at`. `origin` and `angle` are not used. */
TL_API void tl_draw_tiled_sized(tl_canvas *canvas, const tl_image *image, tl_rect rect, tl_vec2 at,
				const tl_image_options *options, size_t options_size);
static inline void tl_draw_tiled_with(tl_canvas *canvas, const tl_image *image, tl_rect rect,
				      tl_vec2 at, const tl_image_options *options)
{
	tl_draw_tiled_sized(canvas, image, rect, at, options, sizeof *options);
}
static inline void tl_draw_tiled(tl_canvas *canvas, const tl_image *image, tl_rect rect, tl_vec2 at)
{
	tl_draw_tiled_with(canvas, image, rect, at, NULL);
}

/*
 * A panel of any size: the image's corners keep their size (times `scale`), and the rest stretches.
 * `middle` is the part that stretches both ways, within the source. `origin` and `angle` are not
 * used.
 */
TL_API void tl_draw_nine_slice_sized(tl_canvas *canvas, const tl_image *image, tl_rect rect,
				     tl_rect middle, const tl_image_options *options,
				     size_t options_size);
static inline void tl_draw_nine_slice_with(tl_canvas *canvas, const tl_image *image, tl_rect rect,
					   tl_rect middle, const tl_image_options *options)
{
	tl_draw_nine_slice_sized(canvas, image, rect, middle, options, sizeof *options);
}
static inline void tl_draw_nine_slice(tl_canvas *canvas, const tl_image *image, tl_rect rect,
				      tl_rect middle)
{
	tl_draw_nine_slice_with(canvas, image, rect, middle, NULL);
}

/* A layer of tiles, from a sheet that is cut into cells of one size with no gaps. */
typedef struct tl_grid {
	const uint16_t *cells; /* row by row. 0 is empty, 1 the sheet's first cell */
	int columns, rows;
	int cell_width, cell_height;
} tl_grid;

/* It costs what is in view, whatever the size of the grid. */
TL_API void tl_draw_grid_sized(tl_canvas *canvas, const tl_image *sheet, tl_vec2 at,
			       const tl_grid *grid, size_t grid_size);
static inline void tl_draw_grid(tl_canvas *canvas, const tl_image *sheet, tl_vec2 at,
				const tl_grid *grid)
{
	tl_draw_grid_sized(canvas, sheet, at, grid, sizeof *grid);
}

#endif
