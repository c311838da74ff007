/* A bitmap that is scaled, turned or mirrored. */
#include "render/warp.h"

#include "render/painter.h"
#include "render/quad.h"

/* Past this, 16.16 coordinates could wrap within a chunk. Such an image is not drawn. */
#define MOST_TEXELS_PER_PIXEL 1024

struct warp {
	struct quad quad;
	struct box source;
	int32_t bilinear;
	int32_t slanted; /* else the command's box is exactly its edge */
};

/* Whether reading past the source's edges, which gives the edge, gives nothing. */
static bool has_clear_rim(const struct bitmap *bitmap, struct box source)
{
	struct box within = { source.x0 + 1, source.y0 + 1, source.x1 - 1, source.y1 - 1 };
	return box_contains(within, bitmap->inked);
}

void warp_add(tl_canvas *canvas, const struct placement *placement, struct point corner,
	      struct point axis, struct point size)
{
	struct warp warp = {
		.source = placement->source,
		.bilinear = placement->bilinear,
		.slanted = axis.x != 0 && axis.y != 0,
	};
	struct box box;
	if (!quad_init(&warp.quad, &box, corner, axis, size, warp.slanted ? 0.75 : 0) ||
	    fabs(size.x) * MOST_TEXELS_PER_PIXEL < box_width(warp.source) ||
	    fabs(size.y) * MOST_TEXELS_PER_PIXEL < box_height(warp.source))
		return;
	box = box_intersect(box, canvas->clip);
	if (box_is_empty(box))
		return;

	struct command *command = list_add(canvas->list, COMMAND_WARP, box, placement->bitmap,
					   placement->tint, placement->blend);
	if (!command)
		return;
	command->replaces_box = placement->blend == TL_BLEND_COPY && !warp.slanted;
	struct warp *detail = list_add_detail(canvas->list, sizeof warp);
	if (detail)
		*detail = warp;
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
	struct box inked = copies ? warp->source : command->bitmap->inked;
	struct box core =
		box_intersect(copies ? warp->source : command->bitmap->core, warp->source);
	/* A texel's colour reaches half a texel into its neighbours, and rounding a little more. */
	double spread = warp->bilinear ? 0.51 : 0.01;
	quad_keep_touched(&warp->quad, depths_of(warp, inked, spread, 0.5), painter->x, painter->y,
			  shows);

	bool paints_over = command->blend == TL_BLEND_OVER && command->color >> 24 == 255;
	if (!box_is_empty(core) && (copies || paints_over)) {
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

static uint32_t to_fixed(double texels)
{
	double scaled = CLAMP(texels, -0x1p40, 0x1p40) * 65536;
	return (uint32_t)(int64_t)(scaled + copysign(0.5, scaled));
}

static struct sampler sampler_in_tile(const struct warp *warp, const struct bitmap *bitmap, int x,
				      int y)
{
	const struct strip *along = &warp->quad.along, *across = &warp->quad.across;
	double u_scale = box_width(warp->source) / along->thickness;
	double v_scale = box_height(warp->source) / across->thickness;
	/* Bilinear measures from texels' centres. Nearest breaks ties alike in every tile. */
	double bias = warp->bilinear ? -0.5 + 1.0 / 256 : 1.0 / 1024;
	return (struct sampler){
		.pixels = bitmap_row(bitmap, warp->source.y0) + warp->source.x0,
		.stride = bitmap->stride,
		.width = box_width(warp->source),
		.height = box_height(warp->source),
		.u = to_fixed(strip_depth(along, x, y) * u_scale + bias),
		.u_per_x = to_fixed(along->per_x * u_scale),
		.u_per_y = to_fixed(along->per_y * u_scale),
		.v = to_fixed(strip_depth(across, x, y) * v_scale + (warp->bilinear ? -0.5 : bias)),
		.v_per_x = to_fixed(across->per_x * v_scale),
		.v_per_y = to_fixed(across->per_y * v_scale),
	};
}

static void paint(struct painter *painter, const struct command *command,
		  const struct stencil *where)
{
	const struct warp *warp = command_detail(painter->list, command);
	const struct kernels *kernels = painter->kernels;
	struct sampler sampler = sampler_in_tile(warp, command->bitmap, painter->x, painter->y);
	(warp->bilinear ? kernels->sample_bilinear : kernels->sample_nearest)(&painter->scratch,
									      where, &sampler);
	struct ink ink = { .pixels = painter->scratch.pixels,
			   .stride = TILE,
			   .color = command->color,
			   .blend = command->blend };
	if (!warp->slanted ||
	    (ink.blend != TL_BLEND_COPY && has_clear_rim(command->bitmap, warp->source))) {
		kernels->composite(&painter->tile, where, &ink);
		return;
	}

	struct stencil inside = *where;
	quad_keep_inside(&warp->quad, quad_inset(&warp->quad, 0.5, 0.5), painter->x, painter->y,
			 &inside);
	struct rounded_box edge = quad_in_tile(&warp->quad, painter->x, painter->y);
	edge.aliased = !warp->bilinear;
	painter_composite_shape(painter, where, &inside, &edge, ink);
}

static bool meets_tile(const void *detail, int x, int y)
{
	return quad_meets_tile(&((const struct warp *)detail)->quad, x, y);
}

const struct command_ops warp_ops = { footprint, paint, meets_tile };
