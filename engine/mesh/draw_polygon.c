/* Facets and billboards. */
#include "base/hash.h"
#include "mesh/frame.h"
#include "mesh/vectors.h"
#include "raster/pixel.h"

static bool may_show(const struct frustum *frustum, const struct corner *corners, int count)
{
	for (int side = 0; side < 6; side++) {
		bool inside = false;
		for (int i = 0; i < count && !inside; i++)
			inside = half_space_depth(&frustum->sides[side], corners[i].at) >= 0;
		if (!inside)
			return false;
	}
	return true;
}

/* NULL if it cannot be seen. */
static struct draw *add_polygon(tl_pass *pass, const struct look *look, const tl_material *material,
				const struct corner *corners, int count)
{
	struct record *record = &pass->record;
	tl_bounds3d box = BOUNDS_EMPTY;
	for (int i = 0; i < count; i++)
		box = bounds_with(box, corners[i].at);
	if (!vec3_is_finite(bounds_centre(box)) || !may_show(&record->frustum, corners, count))
		return NULL;
	if (!ARRAY_RESERVE(&record->corners, record->corners.count + count)) {
		pass_fail(pass, LIST_NO_MEMORY);
		return NULL;
	}
	size_t size = count * sizeof *corners;
	const void *copy = memcpy(record->corners.items + record->corners.count, corners, size);
	struct draw *draw = pass_add_draw(pass, look, material, hash_bytes(copy, size));
	if (!draw)
		return NULL;
	draw->bounds =
		(struct sphere){ bounds_centre(box), tl_vec3_distance(box.low, box.high) / 2 };
	draw->polygon =
		(struct polygon){ .first_corner = record->corners.count, .corner_count = count };
	record->corners.count += count;
	return draw;
}

void pass_draw_facet(tl_pass *pass, const struct facet *facet)
{
	if (!pass || facet->corner_count < 3 || facet->corner_count > FACET_MAX_CORNERS)
		return;
	struct corner corners[FACET_MAX_CORNERS];
	for (int i = 0; i < facet->corner_count; i++)
		corners[i] = (struct corner){ .at = camera_point(&pass->camera, facet->corners[i]),
					      .uv = facet->uvs[i] };
	bool cuts = facet->alpha_cutoff > 0;
	struct look look = {
		.texture_id = facet->id,
		.color = PIXEL_WHITE,
		.cutoff = cuts ? facet->alpha_cutoff : 0,
		.kind = cuts		     ? LOOK_CUTOUT
			: facet->translucent ? LOOK_TRANSLUCENT
					     : LOOK_SOLID,
		.drops_alpha = cuts,
		.nearest = facet->nearest,
	};
	struct draw *draw =
		add_polygon(pass, &look, &(tl_material){ 0 }, corners, facet->corner_count);
	if (draw) {
		draw->polygon.texels = facet->texels;
		draw->polygon.need = facet->need;
		draw->polygon.data = facet->data;
	}
}

/* In the camera's space: the ways that a billboard's right and top point. */
static void face_camera(const struct camera *camera, const tl_billboard_options *options,
			tl_vec3 *right, tl_vec3 *up)
{
	tl_vec3 x = { 1, 0, 0 }, y = { 0, 1, 0 };
	if (options->upright) {
		y = camera_direction(camera, y);
		if (y.x != 0 || y.y != 0)
			x = tl_vec3_unit(tl_xyz(y.y, -y.x, 0));
	}
	float sine = tl_sin(options->angle), cosine = tl_cos(options->angle);
	*right = tl_vec3_sub(tl_vec3_scale(x, cosine), tl_vec3_scale(y, sine));
	*up = tl_vec3_add(tl_vec3_scale(y, cosine), tl_vec3_scale(x, sine));
}

static tl_rect uvs_of(const tl_texture *texture, tl_rect source)
{
	if (!texture || rect_is_default(source))
		return (tl_rect){ 0, 0, 1, 1 };
	float width = (float)texture->mipmap->width[0], height = (float)texture->mipmap->height[0];
	return (tl_rect){ source.x / width, source.y / height, source.width / width,
			  source.height / height };
}

void tl_draw_billboard_sized(tl_pass *pass, const tl_texture *texture, tl_vec3 at, tl_vec2 size,
			     const tl_billboard_options *options, size_t options_size)
{
	if (!pass)
		return;
	tl_billboard_options o;
	options_read(&o, sizeof o, options, options_size);
	tl_vec3 centre = camera_point(&pass->camera, at), right, up;
	face_camera(&pass->camera, &o, &right, &up);
	tl_rect uvs = uvs_of(texture, o.source);
	/* A negative size mirrors the picture, and leaves the front in front. */
	tl_vec2 sign = { size.x < 0 ? -1 : 1, size.y < 0 ? -1 : 1 };
	static const tl_vec2 offsets[4] = {
		{ -0.5f, 0.5f }, { -0.5f, -0.5f }, { 0.5f, -0.5f }, { 0.5f, 0.5f }
	};
	struct corner corners[4];
	for (int i = 0; i < 4; i++) {
		tl_vec2 off = { offsets[i].x * sign.x, offsets[i].y * sign.y };
		tl_vec3 arm = tl_vec3_add(tl_vec3_scale(right, off.x * size.x),
					  tl_vec3_scale(up, off.y * size.y));
		corners[i] = (struct corner){
			.at = tl_vec3_add(centre, arm),
			.normal = tl_vec3_cross(up, right),
			.uv = { uvs.x + (0.5f + off.x) * uvs.width,
				uvs.y + (0.5f - off.y) * uvs.height },
		};
	}
	tl_material material = { .texture = texture,
				 .color = o.color,
				 .alpha_cutoff = o.alpha_cutoff,
				 .blend = o.blend,
				 .two_sided = true,
				 .unlit = !o.lit };
	struct look look = look_of(&material, NULL);
	add_polygon(pass, &look, &material, corners, 4);
}
