/* A tl_light3d with its defaults filled in. It has no padding, so it can be hashed. */
#pragma once

#include <tearless/draw3d.h>

struct light3d {
	tl_light3d_type kind;
	tl_vec3 color; /* red, green and blue; 1 shows a surface's own colour */
	tl_vec3 at;
	tl_vec3 direction; /* at length 1 */
	float range;
	float edge_cosine, edge_rate; /* a spot: where it starts to shine, and how fast */
	uint32_t baked;
};

/* False if it has a NaN. */
bool light3d_init(struct light3d *light, const tl_light3d *options, size_t options_size);
/* The share of its colour that falls on a matt surface. Meshes are lit by the same formula. */
float light3d_falling_on(const struct light3d *light, tl_vec3 point, tl_vec3 normal);

static inline bool light3d_is_local(const struct light3d *light)
{
	return light->kind == TL_LIGHT_POINT || light->kind == TL_LIGHT_SPOT;
}

/* From 0 to 1. */
static inline tl_vec3 rgb_of_color(tl_color color)
{
	return tl_xyz((float)(color >> 16 & 255) / 255, (float)(color >> 8 & 255) / 255,
		      (float)(color & 255) / 255);
}
