/* Polygons, and arcs, which are polygons with many sides. */
#include <tearless/error.h>

#include "render/polygon.h"

#define MOST_ARC_SIDES 2000

void tl_draw_polygon_sized(tl_canvas *canvas, const tl_vec2 *points, int count, tl_color color,
			   const tl_paint_options *options, size_t options_size)
{
	struct shape_style style;
	if (count > TL_POLYGON_MAX_POINTS) {
		tl_fail("a polygon of %d points was not drawn: the limit is %d. Cut it up.", count,
			TL_POLYGON_MAX_POINTS);
		return;
	}
	if (!points || count < 2 || !shape_style_init(&style, canvas, color, options, options_size))
		return;
	struct point *placed = polygon_begin(canvas, count);
	if (!placed)
		return;
	for (int i = 0; i < count; i++)
		placed[i] = transform_apply(&canvas->transform, points[i].x, points[i].y);
	polygon_add(canvas, &style);
}

void tl_draw_arc_sized(tl_canvas *canvas, tl_vec2 center, float radius, float start, float sweep,
		       tl_color color, const tl_paint_options *options, size_t options_size)
{
	struct shape_style style;
	if (!(radius > 0) || !isfinite((double)radius + start + sweep) || sweep == 0 ||
	    !shape_style_init(&style, canvas, color, options, options_size))
		return;
	if (fabsf(sweep) >= 2 * TL_PI) {
		tl_draw_circle_sized(canvas, center, radius, color, options, options_size);
		return;
	}

	const struct transform *transform = &canvas->transform;
	struct point middle = transform_apply(transform, center.x, center.y);
	double outer = radius * transform->scale;
	double inner = style.outline > 0 ? MAX(outer - style.outline, 0) : 0;
	/* Each side then strays from the circle by at most 1/32 of a pixel. */
	int sides = (int)MIN(2 + fabsf(sweep) * 2 * sqrt(outer), MOST_ARC_SIDES);
	int count = inner > 0 ? 2 * (sides + 1) : sides + 2;
	struct point *points = polygon_begin(canvas, count);
	if (!points)
		return;
	points[count - 1] = middle;
	for (int i = 0; i <= sides; i++) {
		struct point way = point_turn(
			axis_of_angle(start + sweep * (float)i / (float)sides), transform->axis);
		points[i] = (struct point){ middle.x + way.x * outer, middle.y + way.y * outer };
		if (inner > 0)
			points[count - 1 - i] = (struct point){ middle.x + way.x * inner,
								middle.y + way.y * inner };
	}
	style.outline = 0;
	polygon_add(canvas, &style);
}
