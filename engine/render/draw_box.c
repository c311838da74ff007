/* Rectangles; lines, which are rectangles at an angle; and circles, which are all corner. */
#include "render/quad.h"
#include "render/shape.h"

struct box_shape {
	struct quad quad;
	double radius, outline;
};

static bool is_whole(double value)
{
	return !(fabs(value) < FAR_AWAY) || value == (int)value;
}

/* `corner` and `size` are in the canvas's coordinates. */
static void add_box(tl_canvas *canvas, struct point corner, struct point axis, struct point size,
		    const struct shape_style *style)
{
	if (!(size.x > 0 && size.y > 0))
		return;
	const struct transform *transform = &canvas->transform;
	corner = transform_apply(transform, corner.x, corner.y);
	axis = point_turn(axis, transform->axis);
	size = (struct point){ size.x * transform->scale, size.y * transform->scale };
	double half = MIN(size.x, size.y) / 2;
	struct box_shape shape = { .radius = MIN(style->radius, half),
				   .outline = style->outline < half ? style->outline : 0 };
	bool on_pixels = (axis.x == 0 || axis.y == 0) && is_whole(corner.x) && is_whole(corner.y) &&
			 is_whole(size.x) && is_whole(size.y);

	struct box box;
	if (!quad_init(&shape.quad, &box, corner, axis, size, on_pixels ? 0 : 0.75))
		return;
	if (on_pixels && shape.radius == 0 && shape.outline == 0 && !style->has_gradient) {
		canvas_fill(canvas, box, style->pixel, style->blend);
		return;
	}
	struct box_shape *detail = shape_add(canvas, COMMAND_BOX, box, style, sizeof shape);
	if (detail)
		*detail = shape;
}

void tl_draw_rect_sized(tl_canvas *canvas, tl_rect rect, tl_color color,
			const tl_paint_options *options, size_t options_size)
{
	struct shape_style style;
	if (shape_style_init(&style, canvas, color, options, options_size))
		add_box(canvas, (struct point){ rect.x, rect.y }, (struct point){ 1, 0 },
			(struct point){ rect.width, rect.height }, &style);
}

void tl_draw_circle_sized(tl_canvas *canvas, tl_vec2 center, float radius, tl_color color,
			  const tl_paint_options *options, size_t options_size)
{
	struct shape_style style;
	if (!shape_style_init(&style, canvas, color, options, options_size))
		return;
	style.radius = INFINITY;
	add_box(canvas, (struct point){ (double)center.x - radius, (double)center.y - radius },
		(struct point){ 1, 0 }, (struct point){ 2.0 * radius, 2.0 * radius }, &style);
}

void tl_draw_line_sized(tl_canvas *canvas, tl_vec2 from, tl_vec2 to, float width, tl_color color,
			const tl_paint_options *options, size_t options_size)
{
	struct shape_style style;
	if (!shape_style_init(&style, canvas, color, options, options_size))
		return;
	struct point run = { (double)to.x - from.x, (double)to.y - from.y };
	double length = sqrt(run.x * run.x + run.y * run.y);
	struct point axis = length > 0 ? (struct point){ run.x / length, run.y / length }
				       : (struct point){ 1, 0 };
	double cap = MIN(style.radius / canvas->transform.scale, width / 2.0);
	struct point back = point_turn((struct point){ -cap, -width / 2.0 }, axis);
	add_box(canvas, (struct point){ from.x + back.x, from.y + back.y }, axis,
		(struct point){ length + 2 * cap, width }, &style);
}

/* The chunks of `where` that the shape would cover wholly, were its edges moved in by `inset`. */
static struct stencil within(const struct painter *painter, const struct box_shape *shape,
			     double inset, const struct stencil *where)
{
	const struct quad *quad = &shape->quad;
	double radius = MAX(shape->radius - inset, 0), edge = inset + 0.5;
	double corner = edge + radius * (1 - M_SQRT1_2);
	struct stencil all = *where;
	quad_keep_inside(quad, quad_inset(quad, corner, corner), painter->x, painter->y, &all);

	/* A long shape also has a band that runs between its corners, out to its straight edges. */
	for (int band = 0; band < 2 && radius > CHUNK; band++) {
		struct stencil more = *where;
		quad_keep_inside(quad,
				 quad_inset(quad, edge + band * radius, edge + !band * radius),
				 painter->x, painter->y, &more);
		FOR_EACH_COLUMN (column, where)
			all.rows[column] |= more.rows[column];
	}
	return all;
}

static void footprint(const struct painter *painter, const struct command *command,
		      struct stencil *shows, struct stencil *replaces)
{
	const struct box_shape *shape = shape_detail(painter->list, command);
	quad_keep_touched(&shape->quad, quad_inset(&shape->quad, -0.5, -0.5), painter->x,
			  painter->y, shows);
	if (shape->outline > 0) {
		struct stencil hole = within(painter, shape, shape->outline, shows);
		FOR_EACH_COLUMN (column, shows)
			shows->rows[column] &= ~hole.rows[column];
	} else if (command->blend == TL_BLEND_COPY) {
		*replaces = within(painter, shape, 0, shows);
	}
}

static void paint(struct painter *painter, const struct command *command,
		  const struct stencil *where)
{
	const struct box_shape *shape = shape_detail(painter->list, command);
	struct stencil inside = { .x0 = where->x0, .x1 = where->x1 };
	if (shape->outline == 0)
		inside = within(painter, shape, 0, where);
	struct rounded_box edge = quad_in_tile(&shape->quad, painter->x, painter->y);
	edge.radius = to_float(shape->radius);
	edge.outline = shape->outline > 0 ? MAX(to_float(shape->outline), 1e-6f) : 0;
	painter_composite_shape(painter, where, &inside, &edge, shape_ink(painter, command, where));
}

/* A frame around the screen does not damage what is inside it. */
static uint64_t hash_tile(const struct list *list, const struct command *command, int x, int y)
{
	const struct box_shape *shape = shape_detail(list, command);
	double hole = shape->outline + shape->radius * (1 - M_SQRT1_2);
	return quad_meets_tile(&shape->quad, x, y) &&
	       !(shape->outline > 0 && quad_holds_tile(&shape->quad, hole, x, y));
}

const struct command_ops box_ops = { .paint = paint,
				     .footprint = footprint,
				     .hash_tile = hash_tile };
