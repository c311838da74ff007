#include "mesh/light3d.h"

#include "mesh/vectors.h"

bool light3d_init(struct light3d *light, const tl_light3d *options, size_t options_size)
{
	tl_light3d o;
	options_read(&o, sizeof o, options, options_size);
	float strength = o.strength == 0 ? 1 : tl_clamp(o.strength, 0, 1e6f);
	*light = (struct light3d){
		.kind = o.type,
		.color = tl_vec3_scale(rgb_of_color(o.color ? o.color : TL_WHITE), strength),
		.at = o.at,
		.direction =
			vec3_is_zero(o.direction) ? tl_xyz(0, -1, 0) : tl_vec3_unit(o.direction),
		.range = o.range == 0 ? 10 : tl_clamp(o.range, 1e-9f, 1e18f),
		.baked = o.baked,
	};
	if (o.type == TL_LIGHT_SPOT) {
		float half = (o.spread == 0 ? TL_PI / 3 : tl_clamp(o.spread, 0, 2 * TL_PI)) / 2;
		float softness = o.softness == 0 ? 0.3f : tl_clamp(o.softness, 0, 1);
		float inner_cosine = tl_cos(half * (1 - softness));
		light->edge_cosine = tl_cos(half);
		light->edge_rate = 1 / MAX(inner_cosine - light->edge_cosine, 1e-6f);
	}
	return (unsigned)o.type <= TL_LIGHT_AMBIENT && vec3_is_finite(o.at) &&
	       vec3_is_finite(o.direction);
}

float light3d_falling_on(const struct light3d *light, tl_vec3 point, tl_vec3 normal)
{
	if (light->kind == TL_LIGHT_AMBIENT)
		return 1;
	if (light->kind == TL_LIGHT_DIRECTIONAL)
		return tl_clamp(-tl_vec3_dot(normal, light->direction), 0, 1);
	tl_vec3 toward = tl_vec3_sub(light->at, point);
	float square = tl_vec3_dot(toward, toward);
	float left = 1 - square / (light->range * light->range);
	if (!(left > 0))
		return 0;
	toward = tl_vec3_scale(toward, 1 / sqrtf(square));
	float share = left * left * tl_clamp(tl_vec3_dot(normal, toward), 0, 1);
	if (light->kind == TL_LIGHT_POINT)
		return share;
	float inside = -tl_vec3_dot(toward, light->direction) - light->edge_cosine;
	return share * tl_clamp(inside * light->edge_rate, 0, 1);
}
