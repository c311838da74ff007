#include "render/shape.h"

#include "raster/pixel.h"

_Static_assert(RAMP_MAX_STEPS == TL_GRADIENT_MAX_STOPS + 1,
	       "a step to each stop, and one to the end");
_Static_assert(sizeof(struct gradient) == 4 * 8 + 3 * 4 + RAMP_MAX_STEPS * 12, "no padding");

/* Two stops in one place are a hard edge. */
#define SHORTEST_STEP 1e-7f

static void set_steps(struct gradient *gradient, const tl_paint_options *options)
{
	int stops = options->stops ? CLAMP(options->stop_count, 0, TL_GRADIENT_MAX_STOPS) : 0;
	float start = 0;
	for (int i = 0; i <= stops; i++) {
		tl_color_stop stop =
			i < stops ? options->stops[i] : (tl_color_stop){ 1, options->to_color };
		float end = tl_clamp(stop.at, start, 1);
		gradient->steps[gradient->step_count++] =
			(struct ramp_step){ start, 1 / MAX(end - start, SHORTEST_STEP),
					    pixel_from_color(stop.color) };
		start = end;
	}
}

static bool set_gradient(struct shape_style *style, const tl_canvas *canvas,
			 const tl_paint_options *options)
{
	struct point from = transform_apply(&canvas->transform, options->from.x, options->from.y);
	struct point to = transform_apply(&canvas->transform, options->to.x, options->to.y);
	struct point run = { to.x - from.x, to.y - from.y };
	double square = run.x * run.x + run.y * run.y;
	if (square < 1e-12) {
		style->pixel = pixel_from_color(options->to_color);
		return true;
	}
	bool radial = options->gradient == TL_GRADIENT_RADIAL;
	style->gradient = (struct gradient){
		.from = from,
		.per_pixel = radial ? (struct point){ 1 / sqrt(square), 1 / sqrt(square) }
				    : (struct point){ run.x / square, run.y / square },
		.radial = radial,
		.first = style->pixel,
	};
	set_steps(&style->gradient, options);
	style->has_gradient = true;
	return isfinite(square);
}

bool shape_style_init(struct shape_style *style, const tl_canvas *canvas, tl_color color,
		      const tl_paint_options *options, size_t options_size)
{
	tl_paint_options o;
	options_read(&o, sizeof o, options, options_size);
	style->pixel = pixel_from_color(color);
	style->outline = o.outline * canvas->transform.scale;
	style->radius = o.radius * canvas->transform.scale;
	style->has_gradient = false;
	if (!(o.outline >= 0 && o.radius >= 0) || !isfinite(style->outline + style->radius) ||
	    (o.gradient != TL_GRADIENT_NONE && !set_gradient(style, canvas, &o)))
		return false;

	uint32_t all = style->pixel;
	for (uint32_t i = 0; style->has_gradient && i < style->gradient.step_count; i++)
		all &= style->gradient.steps[i].pixel;
	style->blend = blend_simplify(blend_or_default(o.blend), all >= PIXEL_ALPHA);
	return style->pixel || style->has_gradient || style->blend == TL_BLEND_COPY;
}

void *shape_add(tl_canvas *canvas, enum command_kind kind, struct box box,
		const struct shape_style *style, size_t size)
{
	box = box_intersect(box, canvas->clip);
	struct command *command =
		box_is_empty(box) ? NULL
				  : canvas_add(canvas, kind, box, NULL, style->pixel, style->blend);
	if (!command)
		return NULL;
	command->has_gradient = style->has_gradient;
	struct gradient *detail =
		list_add_detail(canvas->list, style->has_gradient * sizeof *detail + size);
	if (detail && style->has_gradient)
		*detail++ = style->gradient;
	return detail;
}

struct ink shape_ink(struct painter *painter, const struct command *command,
		     const struct stencil *where)
{
	if (!command->has_gradient)
		return (struct ink){ .color = command->color, .blend = command->blend };

	const struct gradient *gradient = command_detail(painter->list, command);
	struct point at = { (painter->x + 0.5 - gradient->from.x) * gradient->per_pixel.x,
			    (painter->y + 0.5 - gradient->from.y) * gradient->per_pixel.y };
	struct ramp ramp = {
		.x = to_float(gradient->radial ? at.x : at.x + at.y),
		.y = gradient->radial ? to_float(at.y) : 0,
		.per_x = (float)gradient->per_pixel.x,
		.per_y = (float)gradient->per_pixel.y,
		.radial = gradient->radial,
		.first = gradient->first,
		.step_count = (int)gradient->step_count,
		.steps = gradient->steps,
	};
	painter->kernels->shade_ramp(painter->scratch, where, &ramp);
	return painter_scratch_ink(painter, PIXEL_WHITE, command->blend);
}
