/* A space's outlines, for debugging. */
#include <tearless/shapes.h>

#include "render/canvas.h"
#include "world/collision/probe.h"

struct pen {
	tl_canvas *canvas;
	tl_color color;
	float width;
	struct vec body_at;
	bool faint;
};

static void draw_corner(const struct pen *pen, struct vec at, double radius, struct vec from,
			struct vec to, tl_color color)
{
	float start = tl_atan2((float)from.y, (float)from.x);
	float sweep = tl_atan2((float)fabs(vec_cross(from, to)), (float)vec_dot(from, to));
	tl_draw_arc_with(pen->canvas, vec_narrow(at), (float)radius + pen->width / 2, start, sweep,
			 color, &(tl_paint_options){ .outline = pen->width });
}

static bool draw_piece(const struct piece *piece, void *data)
{
	const struct pen *pen = data;
	const struct convex *shape = piece->shape;
	tl_color color = tl_color_opacity(pen->color, pen->faint || piece->one_way ? 0.5f : 1);
	struct vec origin = vec_add(pen->body_at, piece->at);
	if (shape->count == 1) {
		tl_draw_circle_with(pen->canvas, vec_narrow(vec_add(origin, shape->points[0])),
				    MAX((float)shape->radius, pen->width) + pen->width / 2, color,
				    &(tl_paint_options){ .outline = pen->width });
		return true;
	}
	int sides = shape->count == 2 && shape->radius == 0 ? 1 : shape->count;
	for (int i = 0; i < sides; i++) {
		struct vec from = vec_add(origin, shape->points[i]);
		struct vec to = vec_add(origin, shape->points[(i + 1) % shape->count]);
		struct vec normal = convex_normal(shape, i);
		tl_draw_line(pen->canvas, vec_narrow(vec_along(from, normal, shape->radius)),
			     vec_narrow(vec_along(to, normal, shape->radius)), pen->width, color);
		if (shape->radius > 0)
			draw_corner(pen, to, shape->radius, normal,
				    convex_normal(shape, (i + 1) % shape->count), color);
	}
	return true;
}

void tl_draw_space(tl_canvas *canvas, const tl_space *space, tl_color color)
{
	if (!canvas || !space)
		return;
	struct point low, high;
	canvas_bounds(canvas, &low, &high);
	struct pen pen = { canvas, color, .width = (float)(1 / canvas->transform.scale) };
	struct aabb view =
		aabb_grow((struct aabb){ { low.x, low.y }, { high.x, high.y } }, pen.width);
	for (int slot = 0; slot < (int)space->bodies.count; slot++) {
		const struct body *body = &space->bodies.items[slot];
		if (!body->layers || !aabb_touches(view, body_aabb(body)))
			continue;
		pen.body_at = body->at;
		pen.faint = body->flags & (BODY_SENSOR | BODY_ONE_WAY);
		body_visit(space, slot, aabb_move(view, vec_scale(body->at, -1)), draw_piece, &pen);
	}
}
