#include <tearless/camera.h>

#include "render/canvas.h"

/* One axis of what is to be covered, measured from the corner of a copy. */
struct span {
	double corner;
	float start, size;
};

/* Floats are coarse far from the origin, so it measures from a copy that is in view. */
static struct span cover(double at, double copy, bool repeats, double low, double size,
			 double pixel)
{
	if (!repeats)
		return (struct span){ at, 0, to_float(copy) };
	double corner = at + floor((low - at) / copy) * copy;
	return (struct span){ corner, to_float(low - corner - pixel), to_float(size + 2 * pixel) };
}

void tl_draw_backdrop_sized(tl_canvas *canvas, const tl_image *image, tl_vec2 at, tl_repeat repeat,
			    const tl_image_options *options, size_t options_size)
{
	tl_image_options o;
	options_read(&o, sizeof o, options, options_size);
	struct placement p;
	if (!placement_init(&p, image, &o))
		return;
	struct point scale = scale_or_default(o.scale), low, high;
	struct point copy = { box_width(p.source) * fabs(scale.x),
			      box_height(p.source) * fabs(scale.y) };
	tl_canvas near = *canvas;
	near.clip = canvas_window(canvas);
	canvas_bounds(&near, &low, &high);
	double pixel = 1 / canvas->transform.scale;
	struct span x = cover(at.x, copy.x, repeat & TL_REPEAT_X, low.x, high.x - low.x, pixel);
	struct span y = cover(at.y, copy.y, repeat & TL_REPEAT_Y, low.y, high.y - low.y, pixel);
	near.clip = canvas->clip;
	near.transform.shift = transform_apply(&canvas->transform, x.corner, y.corner);
	if (isfinite(x.corner + y.corner))
		tl_draw_tiled_with(&near, image, (tl_rect){ x.start, y.start, x.size, y.size },
				   tl_xy(0, 0), &o);
}
