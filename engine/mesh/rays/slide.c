/* A sphere takes steps too short to pass through anything, and is pushed clear after each. */
#include "mesh/rays/triangles.h"

#define STEP_RADII 0.25f
#define MOST_STEPS 4096
#define MOST_PUSHES 12
/* Of the radius: an overlap that is left alone, so that a sphere at rest stays at rest. */
#define SKIN 0x1p-10f

struct overlap {
	float depth;
	tl_vec3 out;
};

tl_vec3 segment_nearest_point(tl_vec3 from, tl_vec3 end, tl_vec3 to)
{
	tl_vec3 edge = tl_vec3_sub(end, from);
	float along = tl_vec3_dot(tl_vec3_sub(to, from), edge) / tl_vec3_dot(edge, edge);
	return vec3_step(from, edge, tl_clamp(along, 0, 1));
}

tl_vec3 corners_nearest_point(const struct corners *corners, tl_vec3 to)
{
	const tl_vec3 ring[] = { corners->a, corners->b, corners->c, corners->a };
	tl_vec3 normal = corners_cross(corners), nearest = corners->a;
	bool over_face = true;
	for (int i = 0; i < 3; i++) {
		tl_vec3 inward = tl_vec3_cross(normal, tl_vec3_sub(ring[i + 1], ring[i]));
		if (tl_vec3_dot(inward, tl_vec3_sub(to, ring[i])) > 0)
			continue;
		over_face = false;
		tl_vec3 point = segment_nearest_point(ring[i], ring[i + 1], to);
		if (vec3_distance_squared(point, to) < vec3_distance_squared(nearest, to))
			nearest = point;
	}
	if (!over_face)
		return nearest;
	normal = tl_vec3_unit(normal);
	return vec3_step(to, normal, -tl_vec3_dot(tl_vec3_sub(to, corners->a), normal));
}

/* Taking the deepest first keeps the edges inside a flat wall from catching the sphere. */
static struct overlap deepest_overlap(const struct triangles *triangles, tl_vec3 center,
				      float radius)
{
	struct overlap deepest = { 0 };
	tl_bounds3d box = bounds_around(center, radius);
	struct bvh_walk walk;
	bvh_walk_start(&walk, &triangles->bvh);
	for (uint32_t i; bvh_walk_within(&walk, &box, &i);) {
		const struct corners *corners = &triangles->corners[i];
		tl_vec3 away = tl_vec3_sub(center, corners_nearest_point(corners, center));
		float distance = tl_vec3_length(away);
		if (radius - distance > deepest.depth)
			deepest = (struct overlap){
				radius - distance,
				tl_vec3_unit(distance > 0 ? away : corners_cross(corners))
			};
	}
	return deepest;
}

/* Returns the overlap that is left: in a gap that is too narrow, there is some. */
static float push_clear(const struct triangles *triangles, tl_vec3 *center, float radius,
			float skin)
{
	struct overlap last = { 0 };
	for (int pushes = 0;; pushes++) {
		struct overlap overlap = deepest_overlap(triangles, *center, radius);
		if (overlap.depth <= skin || pushes == MOST_PUSHES)
			return overlap.depth;
		/* In a sharp corner, back out along the wall that pushed last, not into it. */
		float against = tl_vec3_dot(overlap.out, last.out);
		tl_vec3 way = overlap.out;
		float distance = overlap.depth;
		if (against < 0 && against > -0.999f) {
			way = tl_vec3_unit(vec3_step(overlap.out, last.out, -against));
			distance = MIN(distance / tl_vec3_dot(way, overlap.out), radius / 2);
		}
		*center = vec3_step(*center, way, distance);
		last = overlap;
	}
}

tl_vec3 triangles_slide(const struct triangles *triangles, tl_vec3 center, float radius,
			tl_vec3 move)
{
	float length = tl_vec3_length(move), longest = radius * STEP_RADII;
	if (!vec3_is_finite(center) || !isfinite(length) || !isfinite(radius) || !(longest > 0))
		return center;
	int steps = (int)MIN(ceilf(length / longest), MOST_STEPS);
	tl_vec3 step = { 0 };
	if (steps)
		step = tl_vec3_scale(move, MIN(1 / (float)steps, longest / length));

	/* Far from the origin, floats are too coarse for a thin skin. */
	float skin = radius * SKIN + tl_vec3_length(center) * 0x1p-22f;
	float overlap = push_clear(triangles, &center, radius, skin);
	for (int i = 0; i < steps; i++) {
		tl_vec3 next = tl_vec3_add(center, step);
		float left = push_clear(triangles, &next, radius, skin);
		if (left > MAX(overlap, skin))
			break;
		center = next;
		overlap = left;
	}
	return center;
}
