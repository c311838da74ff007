/* Anti-aliased shapes. A pixel's centre is at .5, so that is where a thin line is crisp. */
#ifndef TEARLESS_SHAPES_H
#define TEARLESS_SHAPES_H

#include "color.h"
#include "geometry.h"

#define TL_GRADIENT_MAX_STOPS 14
#define TL_POLYGON_MAX_POINTS 4096

typedef enum tl_gradient {
	TL_GRADIENT_NONE,
	TL_GRADIENT_LINEAR, /* along the line from `from` to `to` */
	TL_GRADIENT_RADIAL, /* from the centre, `from`, to the circle through `to` */
} tl_gradient;

typedef struct tl_color_stop {
	float at; /* from 0 to 1, in rising order */
	tl_color color;
} tl_color_stop;

typedef struct tl_paint_options {
	tl_blend blend;
	float outline; /* only a band this wide: inside the edge, or astride a polygon's */
	float radius;  /* rounds a rectangle's corners, or adds round caps to a line */

	tl_gradient gradient; /* from the shape's colour, through any stops, to `to_color` */
	tl_vec2 from, to;
	tl_color to_color;
	int stop_count;
	const tl_color_stop *stops;
} tl_paint_options;

TL_API void tl_draw_rect_sized(tl_canvas *canvas, tl_rect rect, tl_color color,
			       const tl_paint_options *options, size_t options_size);
static inline void tl_draw_rect_with(tl_canvas *canvas, tl_rect rect, tl_color color,
				     const tl_paint_options *options)
{
	tl_draw_rect_sized(canvas, rect, color, options, sizeof *options);
}
static inline void tl_draw_rect(tl_canvas *canvas, tl_rect rect, tl_color color)
{
	tl_draw_rect_with(canvas, rect, color, NULL);
}

TL_API void tl_draw_line_sized(tl_canvas *canvas, tl_vec2 from, tl_vec2 to, float width,
			       tl_color color, const tl_paint_options *options,
			       size_t options_size);
static inline void tl_draw_line_with(tl_canvas *canvas, tl_vec2 from, tl_vec2 to, float width,
				     tl_color color, const tl_paint_options *options)
{
	tl_draw_line_sized(canvas, from, to, width, color, options, sizeof *options);
}
static inline void tl_draw_line(tl_canvas *canvas, tl_vec2 from, tl_vec2 to, float width,
				tl_color color)
{
	tl_draw_line_with(canvas, from, to, width, color, NULL);
}

TL_API void tl_draw_circle_sized(tl_canvas *canvas, tl_vec2 center, float radius, tl_color color,
				 const tl_paint_options *options, size_t options_size);
static inline void tl_draw_circle_with(tl_canvas *canvas, tl_vec2 center, float radius,
				       tl_color color, const tl_paint_options *options)
{
	tl_draw_circle_sized(canvas, center, radius, color, options, sizeof *options);
}
static inline void tl_draw_circle(tl_canvas *canvas, tl_vec2 center, float radius, tl_color color)
{
	tl_draw_circle_with(canvas, center, radius, color, NULL);
}

/* A slice of pie, or with an outline a curved band. A negative `sweep` goes anticlockwise. */
TL_API void tl_draw_arc_sized(tl_canvas *canvas, tl_vec2 center, float radius, float start,
			      float sweep, tl_color color, const tl_paint_options *options,
			      size_t options_size);
static inline void tl_draw_arc_with(tl_canvas *canvas, tl_vec2 center, float radius, float start,
				    float sweep, tl_color color, const tl_paint_options *options)
{
	tl_draw_arc_sized(canvas, center, radius, start, sweep, color, options, sizeof *options);
}
static inline void tl_draw_arc(tl_canvas *canvas, tl_vec2 center, float radius, float start,
			       float sweep, tl_color color)
{
	tl_draw_arc_with(canvas, center, radius, start, sweep, color, NULL);
}

/* Closed. It may be concave or cross itself: all that it winds around is filled. */
TL_API void tl_draw_polygon_sized(tl_canvas *canvas, const tl_vec2 *points, int count,
				  tl_color color, const tl_paint_options *options,
				  size_t options_size);
static inline void tl_draw_polygon_with(tl_canvas *canvas, const tl_vec2 *points, int count,
					tl_color color, const tl_paint_options *options)
{
	tl_draw_polygon_sized(canvas, points, count, color, options, sizeof *options);
}
static inline void tl_draw_polygon(tl_canvas *canvas, const tl_vec2 *points, int count,
				   tl_color color)
{
	tl_draw_polygon_with(canvas, points, count, color, NULL);
}

#endif
