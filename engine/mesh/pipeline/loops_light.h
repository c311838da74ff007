/* Light, pixel by pixel, in the camera's space: Lambert's, with Blinn's highlights. */
#pragma once

#include "mesh/pipeline/loops_texture.h"

ALWAYS_INLINE floats distance_ahead(const struct fragments *f, int i, bool orthographic)
{
	return orthographic ? -f->values[i][PLANE_DEPTH] : f->w[i];
}

/* Zero stays zero. */
ALWAYS_INLINE floats per_length(floats square)
{
	return 1 / floats_sqrt(floats_max(square, floats_splat(1e-30f)));
}

static void settle_normals(struct fragments *f)
{
	FOR_EACH_FRAGMENT (i, f) {
		floats *normal = &f->values[i][PLANE_NORMAL];
		floats scale = per_length(floats_dot(normal, normal));
		for (int k = 0; k < 3; k++)
			normal[k] *= scale;
	}
}

static void find_positions(struct tile3d *tile, bool shiny)
{
	struct fragments *f = &tile->fragments;
	const struct projection p = tile->record->projection;
	/* The projection only turns and scales, so its inverse is its transpose, scaled. */
	float scale = SUBPIXELS / tl_vec2_dot(p.per_x, p.per_x);
	tl_vec2 to_x = tl_vec2_scale(p.per_x, scale), to_y = tl_vec2_scale(p.per_y, scale);
	tl_vec2 origin = { (float)tile->x + 0.5f - p.middle.x / SUBPIXELS,
			   (float)tile->y + 0.5f - p.middle.y / SUBPIXELS };
	FOR_EACH_FRAGMENT (i, f) {
		floats x = x_in_tile(f->blocks[i]) + origin.x,
		       y = y_in_tile(f->blocks[i]) + origin.y;
		floats right = x * to_x.x + y * to_x.y, up = x * to_y.x + y * to_y.y;
		f->at[i][0] = right * f->w[i];
		f->at[i][1] = up * f->w[i];
		f->at[i][2] = distance_ahead(f, i, p.orthographic);
		if (!shiny)
			continue;
		if (p.orthographic)
			right = up = floats_splat(0);
		floats back = -1 / floats_sqrt(right * right + up * up + 1);
		f->to_eye[i][0] = right * back;
		f->to_eye[i][1] = up * back;
		f->to_eye[i][2] = back;
	}
}

/* cosine ^ shininess is close to (1 - (1 - cosine) * rate) squared so many times over. */
struct gloss {
	float rate;
	int squarings;
	float least_cosine; /* below this, it is under 1 / 4096 and is left out */
};

ALWAYS_INLINE struct gloss gloss_of(float shininess)
{
	static const float roots[] = { 0.00024f, 0.0156f, 0.125f, 0.353f, 0.594f, 0.771f };
	int squarings = MIN(31 - __builtin_clz((unsigned)shininess), (int)LENGTH(roots) - 1);
	float rate = shininess / (float)(1 << squarings);
	return (struct gloss){ rate, squarings, 1 - (1 - roots[squarings]) / rate };
}

ALWAYS_INLINE void add_color(floats sum[3], floats share, tl_vec3 color)
{
	sum[0] += share * color.x;
	sum[1] += share * color.y;
	sum[2] += share * color.z;
}

/* Of one light, whose direction and strength at each pixel are in the fragments. */
static void add_highlights(struct fragments *f, tl_vec3 color, struct gloss gloss)
{
	FOR_EACH_FRAGMENT (i, f) {
		const floats *normal = &f->values[i][PLANE_NORMAL];
		floats halfway[3];
		for (int k = 0; k < 3; k++)
			halfway[k] = f->to_light[i][k] + f->to_eye[i][k];
		floats along = floats_dot(normal, halfway), square = floats_dot(halfway, halfway);
		ints gleams = floats_at_least(along * floats_abs(along),
					      square * (gloss.least_cosine * gloss.least_cosine));
		if (!ints_signs(gleams))
			continue;
		floats shine =
			floats_clamp(1 - (1 - along * per_length(square)) * gloss.rate, 0, 1);
		shine = (floats)((ints)shine & gleams);
		for (int k = 0; k < gloss.squarings; k++)
			shine *= shine;
		add_color(f->specular[i], shine * f->gleam[i], color);
	}
}

ALWAYS_INLINE void shine_on(struct fragments *f, const struct light3d light, bool local, bool shiny,
			    struct gloss gloss)
{
	const float per_range_squared = 1 / (light.range * light.range);
	FOR_EACH_FRAGMENT (i, f) {
		const floats *normal = &f->values[i][PLANE_NORMAL];
		floats share = floats_splat(1);
		floats to_light[3] = { floats_splat(-light.direction.x),
				       floats_splat(-light.direction.y),
				       floats_splat(-light.direction.z) };
		if (local) {
			to_light[0] = light.at.x - f->at[i][0];
			to_light[1] = light.at.y - f->at[i][1];
			to_light[2] = light.at.z - f->at[i][2];
			floats square = floats_dot(to_light, to_light), scale = per_length(square);
			for (int k = 0; k < 3; k++)
				to_light[k] *= scale;
			share = floats_max(1 - square * per_range_squared, floats_splat(0));
			share *= share;
			if (light.kind == TL_LIGHT_SPOT)
				share *= floats_clamp((-light.edge_cosine -
						       floats_dot_with(to_light, light.direction)) *
							      light.edge_rate,
						      0, 1);
		}
		floats facing = floats_dot(normal, to_light);
		add_color(f->diffuse[i], share * floats_max(facing, floats_splat(0)), light.color);
		if (!shiny)
			continue;
		/* A highlight fades where the surface turns away, or it would have a hard edge. */
		f->gleam[i] = share * floats_clamp(facing * 8, 0, 1);
		for (int k = 0; k < 3; k++)
			f->to_light[i][k] = to_light[k];
	}
	if (shiny)
		add_highlights(f, light.color, gloss);
}

/* Its colours take all the light, so that each is multiplied in once. */
static void add_to_baked(struct fragments *f)
{
	FOR_EACH_FRAGMENT (i, f)
		for (int k = 0; k < 3; k++) {
			f->colors[i][k] =
				f->colors[i][k] * PRELIT_RANGE + f->diffuse[i][k] * f->colors[i][3];
			f->diffuse[i][k] = floats_splat(1);
		}
}

static void light_fragments(struct tile3d *tile, const struct draw *draw)
{
	struct fragments *f = &tile->fragments;
	const struct record *record = tile->record;
	const tl_vec3 ambient = draw->look.prelit ? record->unbaked_ambient : record->ambient;
	const bool shiny = draw->look.shiny;
	FOR_EACH_FRAGMENT (i, f) {
		for (int k = 0; k < 3; k++)
			f->specular[i][k] = floats_splat(0);
		f->diffuse[i][0] = floats_splat(ambient.x);
		f->diffuse[i][1] = floats_splat(ambient.y);
		f->diffuse[i][2] = floats_splat(ambient.z);
	}
	if (draw->lights & tile->lights)
		settle_normals(f);
	struct gloss gloss = gloss_of(draw->look.shininess);
	bool placed = false;
	FOR_EACH_BIT (index, draw->lights & tile->lights) {
		const struct light3d *light = &record->lights[index];
		bool local = light3d_is_local(light);
		if (!placed && (local || shiny)) {
			find_positions(tile, shiny);
			placed = true;
		}
		/* Each of these is compiled with no test in its loop. */
		if (local && shiny)
			shine_on(f, *light, true, true, gloss);
		else if (local)
			shine_on(f, *light, true, false, gloss);
		else if (shiny)
			shine_on(f, *light, false, true, gloss);
		else
			shine_on(f, *light, false, false, gloss);
	}
	if (draw->look.prelit)
		add_to_baked(f);
}
