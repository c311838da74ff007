/* What a game asks of a baked level. */
#include <tearless/error.h>

#include "mesh/lightmaps/level.h"

bool level_has_hole(const tl_level *level, size_t triangle, float toward_b, float toward_c)
{
	const struct shading *shading = &level->shadings.items[triangle];
	const struct piece *piece = &level->pieces.items[shading->piece];
	return material_has_hole(&piece->material, piece->texture.mipmap, shading->uvs,
				 shading->colors, toward_b, toward_c);
}

static bool is_drawn(const void *level, const struct crossing *crossing)
{
	return (!crossing->from_behind ||
		level_piece_of(level, crossing->triangle)->material.two_sided) &&
	       !level_has_hole(level, crossing->triangle, crossing->toward_b, crossing->toward_c);
}

bool tl_level_raycast_sized(const tl_level *level, tl_ray3d ray, tl_hit3d *hit, size_t hit_size)
{
	struct probe probe;
	struct crossing crossing;
	if (!level_is_baked(level) || !ray_settle(&ray) ||
	    !probe_aim(&probe, ray.from, ray.direction, ray.reach) ||
	    !triangles_cast(&level->solid, &probe, is_drawn, level, &crossing))
		return false;
	const struct shading *shading = &level->shadings.items[crossing.triangle];
	const struct piece *piece = &level->pieces.items[shading->piece];
	tl_hit3d found =
		hit_of(ray, &crossing, &level->triangles.items[crossing.triangle], shading->uvs);
	found.level_part = piece->part;
	found.node = piece->node;
	found.model_part = piece->mesh;
	found.triangle = (int)shading->triangle;
	return hit_give(&found, hit, hit_size);
}

tl_vec3 tl_level_slide(const tl_level *level, tl_vec3 center, float radius, tl_vec3 move)
{
	return level_is_baked(level) ? triangles_slide(&level->solid, center, radius, move)
				     : center;
}

tl_vec3 tl_level_light_at(const tl_level *level, tl_vec3 point, tl_vec3 normal)
{
	if (!level_is_baked(level) || !vec3_is_finite(point) || !vec3_is_finite(normal))
		return tl_xyz(0, 0, 0);
	struct spot spot = { .normal = vec3_is_zero(normal) ? tl_xyz(0, 1, 0)
							    : tl_vec3_unit(normal) };
	spot.at = vec3_step(point, spot.normal, level->scale.lift);
	tl_vec3 bounced = spot_bounced(&spot, level);
	return vec3_step(spot_direct(&spot, level), tl_vec3_add(level->ambient, bounced),
			 spot_openness(&spot, level, &ANY_SUSPECT));
}

static void add_baked(tl_pass *pass, tl_light3d_type kind, tl_vec3 color, tl_vec3 direction)
{
	float strength = MAX(MAX(color.x, color.y), MAX(color.z, 1e-6f));
	color = tl_vec3_scale(color, 255 / strength);
	tl_add_light3d(pass, &(tl_light3d){ .type = kind,
					    .color = TL_RGB(color.x + 0.5f, color.y + 0.5f,
							    color.z + 0.5f),
					    .strength = strength,
					    .direction = direction,
					    .baked = true });
}

/*
 * One directional light stands for them all, as far as they agree on a direction. The rest joins
 * the ambient light, at a quarter: what a light gives to a sphere, on average.
 */
void tl_add_level_light(tl_pass *pass, const tl_level *level, tl_vec3 point)
{
	if (!pass || !level_is_baked(level) || !vec3_is_finite(point))
		return;
	tl_vec3 direct = { 0 }, toward = { 0 }, ambient = level->ambient;
	for (size_t i = 0; i < level->area_lights.count; i++) {
		const struct area_light *area = &level->area_lights.items[i];
		const struct light3d *light = &area->light;
		tl_vec3 way = light3d_is_local(light) ? tl_vec3_unit(tl_vec3_sub(light->at, point))
						      : tl_vec3_scale(light->direction, -1);
		float share = light3d_falling_on(light, point, way);
		if (!(share > 0))
			continue;
		share *= spot_sees(&(struct spot){ .at = point, .normal = way }, area,
				   &level->tracer, &ANY_SUSPECT, LIGHT_POINTS / RAYS);
		direct = vec3_step(direct, light->color, share);
		toward = vec3_step(toward, way,
				   share * (light->color.x + light->color.y + light->color.z));
	}
	for (int up = -1; up <= 1; up += 2) {
		struct spot spot = { .at = point, .normal = { 0, (float)up, 0 } };
		ambient = vec3_step(ambient, spot_bounced(&spot, level), 0.5f);
	}
	float total = direct.x + direct.y + direct.z;
	float agreement = total > 0 ? MIN(tl_vec3_length(toward) / total, 1) : 0;
	add_baked(pass, TL_LIGHT_AMBIENT, vec3_step(ambient, direct, (1 - agreement) / 4), toward);
	add_baked(pass, TL_LIGHT_DIRECTIONAL, tl_vec3_scale(direct, agreement),
		  tl_vec3_scale(toward, -1));
}

void tl_level_set_moving_shadows(tl_level *level, bool on)
{
	if (level)
		level->moving_shadows = on;
}

bool tl_level_set_cache_size(tl_level *level, size_t bytes)
{
	if (!level)
		return level_check_open(level);
	if (level_is_baked(level) && !cache_resize(&level->cache, bytes, level->surfaces.count))
		return false;
	level->cache_size = bytes;
	return true;
}

const tl_level_info *tl_level_get_info(const tl_level *level)
{
	static const tl_level_info none;
	if (!level_is_baked(level))
		return &none;
	tl_level_info *info = (tl_level_info *)&level->info;
	info->cached_bytes = level->cache.counts.bytes;
	return info;
}
