/* A bitmap that is scaled, turned or mirrored. */
#include "render/warp.h"

#include <stdlib.h>

#include "raster/pixel.h"
#include "render/painter.h"
#include "render/quad.h"

/* Past this, 16.16 coordinates could wrap within a chunk. Such an image is not drawn. */
#define MOST_TEXELS_PER_PIXEL 1024

struct warp {
	struct quad quad;
	struct point density; /* texels to a pixel, in each strip */
	struct point start;   /* the texel at the quad's corner */
	struct box source;
	int16_t bilinear, repeats;
	int32_t slanted; /* else the command's box is exactly its edge */
};

/* Whether reading past the source's edges, which gives the edge, gives nothing. */
static bool has_clear_rim(const struct bitmap *bitmap, struct box source)
{
	struct box within = { source.x0 + 1, source.y0 + 1, source.x1 - 1, source.y1 - 1 };
	return box_contains(within, bitmap->inked);
}

static void add(tl_canvas *canvas, const struct placement *placement, struct warp *warp,
		struct point corner, struct point axis, struct point size)
{
	warp->source = placement->source;
	warp->bilinear = placement->bilinear;
	warp->slanted = axis.x != 0 && axis.y != 0;
	struct box box;
	if (!quad_init(&warp->quad, &box, corner, axis, size, warp->slanted ? 0.75 : 0))
		return;
	box = box_intersect(box, canvas->clip);
	if (box_is_empty(box))
		return;

	struct command *command = canvas_add(canvas, COMMAND_WARP, box, placement->bitmap,
					     placement->tint, placement->blend);
	if (!command)
		return;
	command->replaces_box = placement->blend == TL_BLEND_COPY && !warp->slanted;
	struct warp *detail = list_add_detail(canvas->list, sizeof *warp);
	if (detail)
		*detail = *warp;
}

void warp_add(tl_canvas *canvas, const struct placement *placement, struct point corner,
	      struct point axis, struct point size)
{
	struct warp warp = { .density = { box_width(placement->source) / fabs(size.x),
					  box_height(placement->source) / fabs(size.y) } };
	if (warp.density.x <= MOST_TEXELS_PER_PIXEL && warp.density.y <= MOST_TEXELS_PER_PIXEL)
		add(canvas, placement, &warp, corner, axis, size);
}

void warp_add_repeating(tl_canvas *canvas, const struct placement *placement, struct point corner,
			struct point axis, struct point size, struct point copy, struct point start)
{
	struct point density = { box_width(placement->source) / copy.x,
				 box_height(placement->source) / copy.y };
	struct warp warp = { .density = density,
			     .start = { -start.x * density.x, -start.y * density.y },
			     .repeats = true };
	if (fabs(density.x) <= MOST_TEXELS_PER_PIXEL && fabs(density.y) <= MOST_TEXELS_PER_PIXEL &&
	    isfinite(warp.start.x + warp.start.y))
		add(canvas, placement, &warp, corner, axis, size);
}

/*
 * The depths at which a part of the bitmap is drawn, grown by `texels`. Where the part reaches the
 * source's edge it goes on to `overhang` past the quad's, since the sampler repeats that edge.
 */
static struct depths depths_of(const struct warp *warp, struct box part, double texels,
			       double overhang)
{
	struct box source = warp->source;
	double wide = warp->quad.along.thickness / box_width(source);
	double tall = warp->quad.across.thickness / box_height(source);
	struct depths whole = quad_inset(&warp->quad, -overhang, -overhang);
	return (struct depths){
		part.x0 <= source.x0 ? whole.along_from : (part.x0 - source.x0 - texels) * wide,
		part.x1 >= source.x1 ? whole.along_to : (part.x1 - source.x0 + texels) * wide,
		part.y0 <= source.y0 ? whole.across_from : (part.y0 - source.y0 - texels) * tall,
		part.y1 >= source.y1 ? whole.across_to : (part.y1 - source.y0 + texels) * tall,
	};
}

static void footprint(const struct painter *painter, const struct command *command,
		      struct stencil *shows, struct stencil *replaces)
{
	const struct warp *warp = command_detail(painter->list, command);
	if (command->replaces_box) {
		*replaces = *shows;
		return;
	}
	bool copies = command->blend == TL_BLEND_COPY;
	struct box inked = copies || warp->repeats ? warp->source : command->bitmap->inked;
	struct box core =
		box_intersect(copies ? warp->source : command->bitmap->core, warp->source);
	/* A texel's colour reaches half a texel into its neighbours, and rounding a little more. */
	double spread = warp->bilinear ? 0.51 : 0.01;
	quad_keep_touched(&warp->quad, depths_of(warp, inked, spread, 0.5), painter->x, painter->y,
			  shows);

	bool paints_over = command->blend == TL_BLEND_OVER && command->color >> 24 == 255;
	if (copies || (paints_over && !warp->repeats && !box_is_empty(core))) {
		struct depths solid = depths_of(warp, core, -spread, 0);
		struct depths inner = quad_inset(&warp->quad, 0.5, 0.5);
		*replaces = *shows;
		quad_keep_inside(&warp->quad,
				 (struct depths){ MAX(solid.along_from, inner.along_from),
						  MIN(solid.along_to, inner.along_to),
						  MAX(solid.across_from, inner.across_from),
						  MIN(solid.across_to, inner.across_to) },
				 painter->x, painter->y, replaces);
	}
}

/* With a `period`, in texels, the result is from 0 up to it. */
static uint32_t to_fixed(double texels, int period)
{
	double scaled = CLAMP(texels, -0x1p40, 0x1p40) * 65536;
	int64_t fixed = (int64_t)(scaled + copysign(0.5, scaled)), wrap = (int64_t)period << 16;
	return (uint32_t)(period ? (fixed % wrap + wrap) % wrap : fixed);
}

static struct sampler sampler_in_tile(const struct warp *warp, const struct bitmap *bitmap, int x,
				      int y)
{
	const struct strip *along = &warp->quad.along, *across = &warp->quad.across;
	int width = box_width(warp->source), height = box_height(warp->source);
	int u_period = warp->repeats ? width : 0, v_period = warp->repeats ? height : 0;
	/*
	 * Bilinear measures from texels' centres; turned, it rounds u to 7 bits. Nearest is nudged
	 * so that a tie goes the same way in every tile.
	 */
	double v_bias = warp->bilinear ? -0.5 : 1.0 / 1024;
	double u_bias =
		warp->bilinear && !warp->repeats && along->per_y != 0 ? v_bias + 1.0 / 256 : v_bias;
	struct point density = warp->density;
	return (struct sampler){
		.pixels = bitmap_row(bitmap, warp->source.y0) + warp->source.x0,
		.stride = bitmap->stride,
		.width = width,
		.height = height,
		.u = to_fixed(warp->start.x + strip_depth(along, x, y) * density.x + u_bias,
			      u_period),
		.u_per_x = to_fixed(along->per_x * density.x, u_period),
		.u_per_y = to_fixed(along->per_y * density.x, u_period),
		.v = to_fixed(warp->start.y + strip_depth(across, x, y) * density.y + v_bias,
			      v_period),
		.v_per_x = to_fixed(across->per_x * density.y, v_period),
		.v_per_y = to_fixed(across->per_y * density.y, v_period),
	};
}

/* A quarter turn at full size moves pixels without changing them, so it needs no sampling. */
static bool transpose(const struct painter *painter, const struct command *command,
		      const struct sampler *s, struct plane to)
{
	struct box box = painter_box(painter, command);
	int down = (int32_t)s->v_per_x >> 16, across = (int32_t)s->u_per_y >> 16;
	if (s->u_per_x || s->v_per_y || (s->u_per_y | s->v_per_x) & 0xffff || abs(down) != 1 ||
	    abs(across) != 1)
		return false;
	int y = across > 0 ? box.y0 : box.y1 - 1;
	int u = (int32_t)(s->u + y * s->u_per_y) >> 16,
	    v = (int32_t)(s->v + box.x0 * s->v_per_x) >> 16;
	int last_v = v + down * (box_width(box) - 1);
	if (u < 0 || u + box_height(box) > s->width || MIN(v, last_v) < 0 ||
	    MAX(v, last_v) >= s->height)
		return false;
	painter->kernels->transpose(to.pixels + y * to.stride + box.x0, across * to.stride,
				    s->pixels + (ptrdiff_t)v * s->stride + u, down * s->stride,
				    box_width(box), box_height(box));
	return true;
}

static void sample(const struct painter *painter, const struct command *command,
		   const struct stencil *where, struct plane to)
{
	const struct warp *warp = command_detail(painter->list, command);
	struct sampler sampler = sampler_in_tile(warp, command->bitmap, painter->x, painter->y);
	if (warp->repeats)
		painter->kernels->sample_repeating(to, where, &sampler, warp->bilinear);
	else if (warp->bilinear)
		painter->kernels->sample_bilinear(to, where, &sampler);
	else if (warp->slanted || !transpose(painter, command, &sampler, to))
		painter->kernels->sample_nearest(to, where, &sampler);
}

static void paint(struct painter *painter, const struct command *command,
		  const struct stencil *where)
{
	const struct warp *warp = command_detail(painter->list, command);
	const struct kernels *kernels = painter->kernels;
	if (command->replaces_box && command->color == PIXEL_WHITE &&
	    (where->x0 | where->x1) % CHUNK == 0) {
		sample(painter, command, where, painter->tile);
		return;
	}
	sample(painter, command, where, painter->scratch);
	struct ink ink = painter_scratch_ink(painter, command->color, command->blend);
	if (!warp->slanted || (ink.blend != TL_BLEND_COPY && !warp->repeats &&
			       has_clear_rim(command->bitmap, warp->source))) {
		kernels->composite(painter->tile, where, &ink);
		return;
	}

	struct stencil inside = *where;
	quad_keep_inside(&warp->quad, quad_inset(&warp->quad, 0.5, 0.5), painter->x, painter->y,
			 &inside);
	struct rounded_box edge = quad_in_tile(&warp->quad, painter->x, painter->y);
	edge.aliased = !warp->bilinear;
	painter_composite_shape(painter, where, &inside, &edge, ink);
}

static uint64_t hash_tile(const struct list *list, const struct command *command, int x, int y)
{
	const struct warp *warp = command_detail(list, command);
	return !warp->slanted || quad_meets_tile(&warp->quad, x, y);
}

const struct command_ops warp_ops = { .paint = paint,
				      .footprint = footprint,
				      .hash_tile = hash_tile };
