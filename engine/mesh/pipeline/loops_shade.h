/* Turns fragments into pixels of the target. */
#pragma once

#include "mesh/pipeline/loops_interpolate.h"
#include "mesh/pipeline/loops_light.h"
#include "mesh/vectors.h"
#include "raster/pixel.h"

/* Returns the new count: a block with no pixel is written over by the next. */
ALWAYS_INLINE int add_fragment(struct fragments *f, int count, int block, ints mask)
{
	f->blocks[count] = block;
	f->masks[count] = mask;
	return count + (ints_signs(mask) != 0);
}

/* Red, green, blue and alpha, from 0 to 255. */
ALWAYS_INLINE void unpack(floats channels[4], ints pixels)
{
	channels[0] = ints_to_floats(pixels >> 16 & 255);
	channels[1] = ints_to_floats(pixels >> 8 & 255);
	channels[2] = ints_to_floats(pixels & 255);
	channels[3] = ints_to_floats((ints)((words)pixels >> 24));
}

/* No colour is more than its alpha. */
ALWAYS_INLINE ints pack(const floats channels[4])
{
	words bytes[4];
	for (int k = 0; k < 4; k++)
		bytes[k] = (words)floats_to_ints(
			floats_min(floats_max(channels[k], floats_splat(0)), channels[3]) + 0.5f);
	return (ints)(bytes[3] << 24 | bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
}

/* `plain` says that it is opaque all over, with no colours in its vertices and no glow map. */
ALWAYS_INLINE void combine(struct fragments *f, const struct draw *draw, bool plain)
{
	const struct look look = draw->look;
	const tl_vec3 rgb = rgb_of_color(look.color);
	const float color[4] = { rgb.x, rgb.y, rgb.z, (float)(look.color >> 24) / 255 };
	const float specular[3] = { look.specular.x, look.specular.y, look.specular.z };
	const float emissive[3] = { look.emissive.x, look.emissive.y, look.emissive.z };
	const bool glows = !plain && draw->glow;
	FOR_EACH_FRAGMENT (i, f) {
		floats c[4], glow[4] = { 0 };
		unpack(c, f->pixels[i]);
		for (int k = 0; k < 4; k++)
			c[k] *= color[k];
		for (int k = 0; !plain && look.has_colors && k < 4; k++)
			c[k] *= f->colors[i][k] * f->w[i];
		c[3] = plain ? floats_splat(255) : floats_clamp(c[3], 0, 255);
		if (!plain && look.drops_alpha) {
			f->masks[i] &= floats_at_least(c[3], floats_splat(look.cutoff * 255));
			floats scale = 255 / floats_max(c[3], floats_splat(0.01f));
			for (int k = 0; k < 3; k++)
				c[k] *= scale;
			c[3] = floats_splat(255);
		}
		if (glows)
			unpack(glow, f->glows[i]);
		for (int k = 0; k < 3; k++) {
			floats added =
				glows ? glow[k] * (emissive[k] / 255) : floats_splat(emissive[k]);
			if (look.lit) {
				c[k] *= f->diffuse[i][k];
				added += f->specular[i][k] * specular[k];
			}
			c[k] += added * c[3];
		}
		f->pixels[i] = pack(c);
	}
}

static void color_fragments(struct fragments *f, const struct draw *draw)
{
	const struct look *look = &draw->look;
	if (!look->lit && !look->has_colors && !look->drops_alpha && vec3_is_zero(look->emissive)) {
		chunk tint = chunk_splat(look->color);
		if (look->color != PIXEL_WHITE)
			FOR_EACH_FRAGMENT (i, f)
				f->pixels[i] =
					as_ints(chunk_multiply(as_chunk(f->pixels[i]), tint));
	} else if (look->kind == LOOK_SOLID && !look->has_colors && !look->drops_alpha &&
		   !draw->glow) {
		combine(f, draw, true);
	} else {
		combine(f, draw, false);
	}
}

static void add_fog(struct tile3d *tile, const struct look *look)
{
	struct fragments *f = &tile->fragments;
	const struct fog fog = tile->record->fog;
	const bool orthographic = tile->record->projection.orthographic;
	const bool translucent = look->kind == LOOK_TRANSLUCENT;
	floats furthest = floats_splat(fog.start);
	FOR_EACH_FRAGMENT (i, f)
		furthest = floats_max(distance_ahead(f, i, orthographic), furthest);
	if (!ints_signs(~floats_at_least(floats_splat(fog.start), furthest)))
		return;
	/* A glow fades into fog, and adds none. */
	const chunk color = chunk_splat(look->adds ? 0 : fog.pixel);
	FOR_EACH_FRAGMENT (i, f) {
		floats share =
			(distance_ahead(f, i, orthographic) - fog.start) * (fog.rate * 32767);
		chunk pixels = as_chunk(f->pixels[i]);
		f->pixels[i] = as_ints(
			chunk_mix_lanes(pixels, translucent ? chunk_scale(color, pixels) : color,
					chunk_from_floats(floats_clamp(share, 0, 32767))));
	}
}

ALWAYS_INLINE void lay_fragments(struct tile3d *tile, tl_blend blend)
{
	const struct fragments *f = &tile->fragments;
	const struct plane target = tile->target;
	FOR_EACH_FRAGMENT (i, f) {
		unsigned block = f->blocks[i];
		uint32_t *to = target.pixels +
			       block / BLOCK_COLUMNS * BLOCK_HEIGHT * target.stride +
			       block % BLOCK_COLUMNS * BLOCK_WIDTH;
		chunk under = block_load(to, target.stride), pixels = as_chunk(f->pixels[i]);
		if (blend == TL_BLEND_OVER)
			pixels = chunk_add(pixels, chunk_scale(under, chunk_not(pixels)));
		else if (blend == TL_BLEND_ADD)
			pixels = chunk_add(pixels, under);
		block_store(to, target.stride, chunk_select(as_chunk(f->masks[i]), pixels, under));
	}
}

/* The fragments of cut-outs may lie over each other, which is only now known to matter. */
static void keep_nearest(struct tile3d *tile)
{
	struct fragments *f = &tile->fragments;
	int lane = tile->record->projection.orthographic ? PLANE_DEPTH : PLANE_Q;
	FOR_EACH_FRAGMENT (i, f) {
		floats *depth = &tile->depths[f->blocks[i]];
		f->masks[i] &= floats_at_least(f->values[i][lane], *depth);
		*depth = floats_select(f->masks[i], f->values[i][lane], *depth);
	}
}

/* Leaves no fragments. */
static void shade(struct tile3d *tile, const struct run *run)
{
	const struct draw *draw = run->draw;
	if (!tile->fragments.count)
		return;
	if (run->only == RUN_BY_PIXEL)
		interpolate_by_pixel(tile, run);
	else if (run->only == RUN_BY_BLOCK)
		interpolate_by_block(tile, run);
	else
		interpolate_one(tile, run);
	struct source source = aim_at_texture(&tile->fragments, draw, tile->worker);
	if (source.pixels)
		fetch_ahead(&tile->fragments, source);
	if (draw->look.lit)
		light_fragments(tile, draw);
	sample(tile->fragments.pixels, &tile->fragments, source);
	if (draw->glow)
		sample_glow(&tile->fragments, draw);
	color_fragments(&tile->fragments, draw);
	if (tile->record->fog.pixel)
		add_fog(tile, &draw->look);

	if (draw->look.kind == LOOK_CUTOUT)
		keep_nearest(tile);
	if (draw->look.adds)
		lay_fragments(tile, TL_BLEND_ADD);
	else if (draw->look.kind == LOOK_TRANSLUCENT)
		lay_fragments(tile, TL_BLEND_OVER);
	else
		lay_fragments(tile, TL_BLEND_COPY);
	tile->fragments.count = 0;
}
