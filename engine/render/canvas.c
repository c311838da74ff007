#include "render/canvas.h"

#include "raster/pixel.h"

tl_vec2 tl_canvas_size(const tl_canvas *canvas)
{
	return canvas->size;
}

float tl_tick_fraction(const tl_canvas *canvas)
{
	return canvas->tick_fraction;
}

struct point axis_of_angle(float angle)
{
	return angle == 0 ? (struct point){ 1, 0 }
			  : axis_settle((struct point){ tl_cos(angle), tl_sin(angle) });
}

struct point axis_settle(struct point axis)
{
	if (fabs(axis.x) < 1e-6)
		return (struct point){ 0, copysign(1, axis.y) };
	if (fabs(axis.y) < 1e-6)
		return (struct point){ copysign(1, axis.x), 0 };
	double length = sqrt(axis.x * axis.x + axis.y * axis.y);
	return (struct point){ axis.x / length, axis.y / length };
}

void canvas_fill(tl_canvas *canvas, struct box box, uint32_t pixel, tl_blend blend)
{
	box = box_intersect(box, canvas->clip);
	if (box_is_empty(box))
		return;
	struct command *command = canvas_add(canvas, COMMAND_FILL, box, NULL, pixel, blend);
	if (command)
		command->replaces_box = blend == TL_BLEND_COPY;
}

void tl_clear(tl_canvas *canvas, tl_color color)
{
	canvas_fill(canvas, canvas->clip, pixel_from_color(color), TL_BLEND_COPY);
}

void tl_draw_fade(tl_canvas *canvas, tl_color color, float amount)
{
	uint32_t pixel = pixel_from_color(tl_color_opacity(color, amount));
	if (pixel)
		canvas_fill(canvas, canvas->clip, pixel,
			    blend_simplify(TL_BLEND_OVER, pixel >= PIXEL_ALPHA));
}
