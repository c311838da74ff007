/* Rectangles and lines, which are rectangles at an angle. */
#include <tearless/shapes.h>

#include "raster/pixel.h"
#include "render/painter.h"
#include "render/quad.h"

static bool is_whole(double value)
{
	return fabs(value) >= FAR_AWAY || value == (int)value;
}

/* `corner` and `size` are in the game's coordinates. */
static void add_box(tl_canvas *canvas, struct point corner, struct point axis, struct point size,
		    tl_color color, const tl_shape_options *options)
{
	uint32_t pixel = pixel_from_color(color);
	tl_blend blend = blend_simplify(blend_or_default(options->blend), pixel >= PIXEL_ALPHA);
	if (!(size.x > 0 && size.y > 0) || (!pixel && blend != TL_BLEND_COPY))
		return;

	const struct transform *transform = &canvas->transform;
	corner = transform_apply(transform, corner.x, corner.y);
	axis = point_turn(axis, transform->axis);
	size = (struct point){ size.x * transform->scale, size.y * transform->scale };
	bool on_pixels = (axis.x == 0 || axis.y == 0) && is_whole(corner.x) && is_whole(corner.y) &&
			 is_whole(size.x) && is_whole(size.y);

	struct quad quad;
	struct box box;
	if (!quad_init(&quad, &box, corner, axis, size, on_pixels ? 0 : 0.75))
		return;
	box = box_intersect(box, canvas->clip);
	if (on_pixels) {
		canvas_fill(canvas, box, pixel, blend);
	} else if (!box_is_empty(box) &&
		   list_add(canvas->list, COMMAND_BOX, box, NULL, pixel, blend)) {
		struct quad *detail = list_add_detail(canvas->list, sizeof quad);
		if (detail)
			*detail = quad;
	}
}

void tl_draw_rect_sized(tl_canvas *canvas, tl_rect rect, tl_color color,
			const tl_shape_options *options, size_t options_size)
{
	tl_shape_options o;
	options_read(&o, sizeof o, options, options_size);
	add_box(canvas, (struct point){ rect.x, rect.y }, (struct point){ 1, 0 },
		(struct point){ rect.width, rect.height }, color, &o);
}

void tl_draw_line_sized(tl_canvas *canvas, tl_vec2 from, tl_vec2 to, float width, tl_color color,
			const tl_shape_options *options, size_t options_size)
{
	tl_shape_options o;
	options_read(&o, sizeof o, options, options_size);
	struct point run = { (double)to.x - from.x, (double)to.y - from.y };
	double length = sqrt(run.x * run.x + run.y * run.y);
	if (!(length > 0))
		return;
	struct point axis = { run.x / length, run.y / length };
	add_box(canvas, (struct point){ from.x + axis.y * width / 2, from.y - axis.x * width / 2 },
		axis, (struct point){ length, width }, color, &o);
}

static struct stencil inside_of(const struct painter *painter, const struct quad *quad,
				const struct stencil *where)
{
	struct stencil inside = *where;
	quad_keep_inside(quad, quad_inset(quad, 0.5, 0.5), painter->x, painter->y, &inside);
	return inside;
}

static void footprint(const struct painter *painter, const struct command *command,
		      struct stencil *shows, struct stencil *replaces)
{
	const struct quad *quad = command_detail(painter->list, command);
	quad_keep_touched(quad, quad_inset(quad, -0.5, -0.5), painter->x, painter->y, shows);
	if (command->blend == TL_BLEND_COPY)
		*replaces = inside_of(painter, quad, shows);
}

static void paint(struct painter *painter, const struct command *command,
		  const struct stencil *where)
{
	const struct quad *quad = command_detail(painter->list, command);
	struct stencil inside = inside_of(painter, quad, where);
	struct rounded_box shape = quad_in_tile(quad, painter->x, painter->y);
	painter_composite_shape(painter, where, &inside, &shape,
				(struct ink){ .color = command->color, .blend = command->blend });
}

static bool meets_tile(const void *detail, int x, int y)
{
	return quad_meets_tile(detail, x, y);
}

const struct command_ops box_ops = { footprint, paint, meets_tile };
