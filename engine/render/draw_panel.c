/* Filling a rectangle from a smaller image: by repeating it, or by stretching its middle. */
#include "render/warp.h"

/* Smaller copies are quicker to sample than to record one by one. */
#define SMALLEST_BLIT (32 * 32)

/* The copies lie on whole pixels, so each is a plain blit. */
static void blit_copies(const tl_canvas *canvas, struct placement *p, tl_rect rect, struct point at)
{
	tl_canvas within = *canvas;
	within.clip = canvas_clip_to(canvas, rect);
	within.transform.shift = (struct point){ 0, 0 };
	int width = box_width(p->source), height = box_height(p->source);
	int left = pixel_at_edge(fmod(at.x, width)), top = pixel_at_edge(fmod(at.y, height));
	left += ((within.clip.x0 - left + width) / width - 1) * width;
	top += ((within.clip.y0 - top + height) / height - 1) * height;
	p->size = (struct point){ width, height };
	for (int y = top; y < within.clip.y1 && !box_is_empty(within.clip); y += height) {
		for (int x = left; x < within.clip.x1; x += width) {
			p->at = (struct point){ x, y };
			canvas_place(&within, p);
		}
	}
}

void tl_draw_tiled_sized(tl_canvas *canvas, const tl_image *image, tl_rect rect, tl_vec2 at,
			 const tl_image_options *options, size_t options_size)
{
	tl_image_options o;
	options_read(&o, sizeof o, options, options_size);
	struct placement p;
	if (!placement_init(&p, image, &o) || !placement_simplify(&p) ||
	    !(rect.width > 0 && rect.height > 0))
		return;

	const struct transform *t = &canvas->transform;
	struct point scale = scale_or_default(o.scale);
	scale = (struct point){ o.flip_x ? -scale.x : scale.x, o.flip_y ? -scale.y : scale.y };
	if (canvas->only_shifts && scale.x == 1 && scale.y == 1 && !p.bilinear &&
	    box_width(p.source) * box_height(p.source) >= SMALLEST_BLIT && isfinite(at.x + at.y)) {
		blit_copies(canvas, &p, rect, transform_apply(t, at.x, at.y));
		return;
	}
	warp_add_repeating(canvas, &p, transform_apply(t, rect.x, rect.y), t->axis,
			   (struct point){ rect.width * t->scale, rect.height * t->scale },
			   (struct point){ box_width(p.source) * scale.x * t->scale,
					   box_height(p.source) * scale.y * t->scale },
			   (struct point){ ((double)at.x - rect.x) * t->scale,
					   ((double)at.y - rect.y) * t->scale });
}

/* One axis of a nine-slice: the four cuts in the bitmap, and where each goes. */
struct cuts {
	int from[4];
	double to[4];
};

static struct cuts cut(int source_start, int source_end, double middle_start, double middle_size,
		       double start, double size, double scale, bool flip)
{
	int first = CLAMP(source_start + pixel_at_edge(middle_start), source_start, source_end);
	int second =
		CLAMP(source_start + pixel_at_edge(middle_start + middle_size), first, source_end);
	int before = first - source_start, after = source_end - second;
	/* Too small for its corners: they shrink, and meet. */
	scale = MIN(fabs(scale), size / MAX(before + after, 1));
	struct cuts cuts = { { source_start, first, second, source_end },
			     { 0, before * scale, size - after * scale, size } };
	for (int i = 0; i < 4; i++)
		cuts.to[i] = start + (flip ? size - cuts.to[i] : cuts.to[i]);
	return cuts;
}

void tl_draw_nine_slice_sized(tl_canvas *canvas, const tl_image *image, tl_rect rect,
			      tl_rect middle, const tl_image_options *options, size_t options_size)
{
	tl_image_options o;
	options_read(&o, sizeof o, options, options_size);
	struct placement p;
	struct point scale = scale_or_default(o.scale);
	if (!placement_init(&p, image, &o) || !(rect.width > 0 && rect.height > 0) ||
	    !isfinite(scale.x + scale.y + middle.x + middle.y + middle.width + middle.height +
		      rect.width + rect.height))
		return;
	struct cuts x = cut(p.source.x0, p.source.x1, middle.x, middle.width, rect.x, rect.width,
			    scale.x, o.flip_x);
	struct cuts y = cut(p.source.y0, p.source.y1, middle.y, middle.height, rect.y, rect.height,
			    scale.y, o.flip_y);
	for (int row = 0; row < 3; row++) {
		for (int column = 0; column < 3; column++) {
			p.source = (struct box){ x.from[column], y.from[row], x.from[column + 1],
						 y.from[row + 1] };
			p.at = (struct point){ x.to[column], y.to[row] };
			p.size =
				(struct point){ x.to[column + 1] - p.at.x, y.to[row + 1] - p.at.y };
			if (!box_is_empty(p.source))
				canvas_place(canvas, &p);
		}
	}
}
