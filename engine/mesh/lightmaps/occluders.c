#include "mesh/lightmaps/occluders.h"

#include <stdlib.h>

#include "mesh/pass.h"

#define LEAST_AREA_LUXELS 32
#define LEAST_SOLID_ANGLE 0.02f

struct ranked {
	const struct occluder *occluder;
	float size;
};

bool occluders_add(struct occluders *occluders, const struct convex *face, tl_vec3 normal,
		   bool two_sided, float luxel)
{
	if (face->count > OCCLUDER_MAX_CORNERS)
		return true;
	struct occluder occluder = { bounds_of_convex(face), normal, .two_sided = two_sided,
				     .corner_count = face->count };
	memcpy(occluder.corners, face->corners, face->count * sizeof *face->corners);
	for (int i = 2; i < face->count; i++)
		occluder.area +=
			tl_vec3_length(triangle_cross(face->corners[0], face->corners[i - 1],
						      face->corners[i])) /
			2;
	return occluder.area < LEAST_AREA_LUXELS * luxel * luxel ||
	       APPEND(&occluders->all, occluder);
}

void occluders_finish(struct occluders *occluders)
{
	free(occluders->all.items);
}

static float height_of_eye(const struct occluder *occluder, tl_vec3 eye)
{
	return tl_vec3_dot(occluder->normal, tl_vec3_sub(eye, occluder->corners[0]));
}

/* Roughly its solid angle; 0 if it is not drawn, or may be cut by the camera's near plane. */
static float size_in_view(const struct occluder *occluder, tl_vec3 eye, float nearest)
{
	float height = height_of_eye(occluder, eye);
	height = occluder->two_sided ? fabsf(height) : height;
	if (!(height > nearest))
		return 0;
	float square = vec3_distance_squared(bounds_nearest(occluder->bounds, eye), eye);
	float seen = occluder->area * height / (square * sqrtf(square));
	return seen / (1 + seen / 4);
}

static void blind_init(struct blind *blind, const struct occluder *occluder, tl_vec3 eye,
		       float margin, float pixel_angle)
{
	float height = height_of_eye(occluder, eye), sign = height > 0 ? -1 : 1;
	blind->side_count = 1 + occluder->corner_count;
	blind->sides[0] = (struct blind_side){ tl_vec3_scale(occluder->normal, sign),
					       fabsf(height) + margin };
	for (int i = 0; i < occluder->corner_count; i++) {
		tl_vec3 from = tl_vec3_sub(occluder->corners[i], eye);
		tl_vec3 to = tl_vec3_sub(occluder->corners[(i + 1) % occluder->corner_count], eye);
		tl_vec3 inward = tl_vec3_scale(tl_vec3_unit(tl_vec3_cross(from, to)), sign);
		/* Leaning in a little, since the occluder's edge is rounded to the screen. */
		float lean = pixel_angle / 4 + margin / fabsf(height);
		blind->sides[1 + i] =
			(struct blind_side){ vec3_step(inward, blind->sides[0].normal, -lean), 0 };
	}
}

void blinds_find(struct blinds *blinds, const struct occluders *occluders, const tl_pass *pass,
		 float margin)
{
	const struct camera *camera = pass_camera(pass);
	blinds->eye = camera->eye;
	blinds->count = 0;
	if (camera->orthographic)
		return;
	/* How far the corners of the near plane are. */
	tl_vec3 corner = { camera->viewport.width / 2, camera->viewport.height / 2, camera->zoom };
	float nearest = camera->near * tl_vec3_length(corner) / camera->zoom + margin;

	struct ranked best[MOST_BLINDS + 1];
	int count = 0;
	for (size_t i = 0; i < occluders->all.count; i++) {
		const struct occluder *occluder = &occluders->all.items[i];
		float size = size_in_view(occluder, camera->eye, nearest);
		if (size < LEAST_SOLID_ANGLE || !pass_may_show(pass, occluder->bounds))
			continue;
		int place = count;
		for (; place > 0 && best[place - 1].size < size; place--)
			best[place] = best[place - 1];
		best[place] = (struct ranked){ occluder, size };
		count = MIN(count + 1, MOST_BLINDS);
	}
	float pixel_angle = 1 / (pass_pixels_per_unit(pass, camera->near) * camera->near);
	for (; blinds->count < count; blinds->count++)
		blind_init(&blinds->items[blinds->count], best[blinds->count].occluder, camera->eye,
			   margin, pixel_angle);
}

bool blinds_hide(const struct blinds *blinds, tl_bounds3d box)
{
	tl_vec3 half = tl_vec3_scale(tl_vec3_sub(box.high, box.low), 0.5f);
	tl_vec3 middle = tl_vec3_add(tl_vec3_sub(box.low, blinds->eye), half);
	for (const struct blind *blind = blinds->items; blind < blinds->items + blinds->count;
	     blind++) {
		int side = 0;
		for (; side < blind->side_count; side++) {
			tl_vec3 n = blind->sides[side].normal;
			if (!(tl_vec3_dot(n, middle) - box_reach(half, n) >
			      blind->sides[side].offset))
				break;
		}
		if (side == blind->side_count)
			return true;
	}
	return false;
}
