#include "base/hash.h"
#include "mesh/frame.h"
#include "mesh/vectors.h"

tl_pass *tl_draw_3d_sized(tl_canvas *canvas, const tl_camera3d *camera, size_t camera_size)
{
	struct camera settled;
	struct projection projection;
	if (!canvas || !camera_init(&settled, camera, camera_size, canvas->size) ||
	    !projection_init(&projection, &settled, &canvas->transform))
		return NULL;
	struct box box = canvas_clip_to(canvas, settled.viewport);
	tl_pass *pass = box_is_empty(box) ? NULL : frame_add_pass(canvas, box);
	if (!pass)
		return NULL;
	pass->camera = settled;
	pass->light_count = 0;

	const int low = GUARD_MIDDLE - GUARD_REACH - GUARD_MARGIN, high = 2 * GUARD_MIDDLE - low;
	struct record *record = &pass->record;
	record->box = box;
	record->projection = projection;
	record->frustum = projection_frustum(&projection, box);
	record->guard = projection_frustum(&projection, (struct box){ low, low, high, high });
	record->fog = (struct fog){ 0 };
	record->draws.count = record->corners.count = record->joints.count = 0;
	record->hash =
		hash_then(hash_bytes(&box, sizeof box), hash_bytes(&projection, sizeof projection));
	return pass;
}

void tl_add_fog(tl_pass *pass, tl_color color, float start, float end)
{
	if (pass && isfinite(start) && !isnan(end))
		pass->record.fog =
			(struct fog){ color | TL_BLACK, start, 1 / MAX(end - start, 1e-12f) };
}

static bool hold_texture(tl_pass *pass, const tl_texture *texture)
{
	return !texture || pass_hold(pass, &texture->mipmap->shared);
}

struct draw *pass_add_draw(tl_pass *pass, const struct look *look, const tl_material *material,
			   uint64_t hash)
{
	struct record *record = &pass->record;
	if (record->draws.count == PASS_MAX_DRAWS) {
		pass_fail(pass, "a pass of 3D has more than 1,048,576 things in view");
		return NULL;
	}
	const tl_texture *texture = material->texture, *glow = material->emissive_texture;
	struct draw *draw = hold_texture(pass, texture) && hold_texture(pass, glow)
				    ? ARRAY_ADD(&record->draws)
				    : NULL;
	if (!draw) {
		pass_fail(pass, LIST_NO_MEMORY);
		return NULL;
	}
	*draw = (struct draw){ .look = *look,
			       .hash = hash_then(hash, hash_bytes(look, sizeof *look)),
			       .texture = texture ? texture->mipmap : NULL,
			       .glow = glow ? glow->mipmap : NULL };
	record->hash = hash_then(record->hash, draw->hash);
	return draw;
}

const struct camera *pass_camera(const tl_pass *pass)
{
	return pass ? &pass->camera : NULL;
}

float pass_pixels_per_unit(const tl_pass *pass, float distance)
{
	const struct projection *projection = &pass->record.projection;
	float pixels = tl_vec2_length(projection->per_x) / SUBPIXELS;
	return projection->orthographic ? pixels : pixels / MAX(distance, projection->near);
}

bool pass_may_show(const tl_pass *pass, tl_bounds3d bounds)
{
	const struct camera *camera = &pass->camera;
	tl_vec3 centre = camera_point(camera, bounds_centre(bounds));
	tl_vec3 half = tl_vec3_scale(tl_vec3_sub(bounds.high, bounds.low), 0.5f);
	const tl_vec3 arms[] = { camera_direction(camera, tl_xyz(half.x, 0, 0)),
				 camera_direction(camera, tl_xyz(0, half.y, 0)),
				 camera_direction(camera, tl_xyz(0, 0, half.z)) };
	for (int i = 0; i < 6; i++) {
		const struct half_space *side = &pass->record.frustum.sides[i];
		struct sphere reach = { centre, 0 };
		for (int k = 0; k < 3; k++)
			reach.radius += fabsf(tl_vec3_dot(side->normal, arms[k]));
		if (!half_space_meets(side, reach))
			return false;
	}
	return true;
}
