#include <stdlib.h>

#include "mesh/lightmaps/level.h"
#include "mesh/simd.h"

#define OVERLAY_LUXELS 0.25f

static bool casts_shadows(const void *level, size_t triangle)
{
	return piece_casts_shadows(level_piece_of(level, triangle));
}

static struct blocker blocker_of(const tl_level *level, size_t triangle)
{
	const struct corners *corners = &level->triangles.items[triangle];
	const struct piece *piece = level_piece_of(level, triangle);
	tl_vec3 cross = corners_cross(corners), normal = tl_vec3_unit(cross);
	tl_vec3 scaled = tl_vec3_scale(normal, 1 / tl_vec3_length(cross));
	struct blocker blocker = {
		.plane = { corners->a, normal },
		.toward_b = tl_vec3_cross(tl_vec3_sub(corners->c, corners->a), scaled),
		.toward_c = tl_vec3_cross(scaled, tl_vec3_sub(corners->b, corners->a)),
		.two_sided = piece->material.two_sided,
		.has_holes = piece->material.alpha_cutoff > 0,
	};
	float steepest = tl_vec3_length(blocker.toward_b) + tl_vec3_length(blocker.toward_c);
	blocker.slack = MIN(4 * level->scale.rounding * steepest, 0.01f);
	return blocker;
}

bool tracer_init(struct tracer *tracer, const tl_level *level)
{
	*tracer = (struct tracer){
		.level = level,
		.kernels = KERNELS_OF(light_kernels,
				      kernels_use_simd(kernels_choose(!level->no_simd))),
		.overlay_height = level->scale.luxel * OVERLAY_LUXELS,
		.triangles = { .corners = level->triangles.items, .count = level->triangles.count },
		.blockers = allocate(level->triangles.count, sizeof *tracer->blockers),
	};
	for (size_t i = 0; tracer->blockers && i < level->triangles.count; i++)
		tracer->blockers[i] = blocker_of(level, i);
	return tracer->blockers && triangles_index(&tracer->triangles, casts_shadows, level);
}

void tracer_finish(struct tracer *tracer)
{
	free(tracer->blockers);
	bvh_finish(&tracer->triangles.bvh);
}

static bool rises_above(const struct tracer *tracer, struct divide ground, uint32_t triangle)
{
	const struct corners *corners = &tracer->triangles.corners[triangle];
	float least = tracer->level->scale.lift / 2;
	return (divide_height(ground, corners->a) > least ||
		divide_height(ground, corners->b) > least ||
		divide_height(ground, corners->c) > least) &&
	       !tracer_is_overlay(tracer, ground, triangle);
}

/* The height of the nearest of a box's corners, or 0 if the plane goes through it. */
static float nearest_height(struct divide plane, tl_bounds3d box)
{
	tl_vec3 half = tl_vec3_scale(tl_vec3_sub(box.high, box.low), 0.5f);
	float spread = box_reach(half, plane.normal);
	float middle = divide_height(plane, tl_vec3_add(box.low, half));
	return middle > spread ? middle - spread : middle < -spread ? middle + spread : 0;
}

/* Narrows the stretch of t in which start + t * (end - start) is at most `limit`. */
static void keep_below(float start, float end, float limit, float *first, float *last)
{
	if (start > limit && end > limit)
		*last = -1;
	else if (start > limit)
		*first = MAX(*first, (start - limit) / (start - end));
	else if (end > limit)
		*last = MIN(*last, (limit - start) / (end - start));
}

/* Whether one box touches a third at any time, while it turns evenly into another. */
static bool sweep_touches(const tl_bounds3d *from, const tl_bounds3d *to, const tl_bounds3d *box)
{
	float first = 0, last = 1;
	for (unsigned axis = 0; axis < 3 && first <= last; axis++) {
		keep_below(vec3_axis(from->low, axis), vec3_axis(to->low, axis),
			   vec3_axis(box->high, axis), &first, &last);
		keep_below(-vec3_axis(from->high, axis), -vec3_axis(to->high, axis),
			   -vec3_axis(box->low, axis), &first, &last);
	}
	return first <= last;
}

/* False once there are too many to list. */
static bool add_suspect(struct suspects *suspects, uint32_t triangle)
{
	if (suspects->count < MOST_SUSPECTS)
		suspects->triangles[suspects->count] = triangle;
	return ++suspects->count <= MOST_SUSPECTS;
}

void suspects_between(struct suspects *suspects, const struct tracer *tracer, struct divide ground,
		      tl_bounds3d from, tl_bounds3d to)
{
	suspects->ground = ground;
	suspects->count = 0;
	from = bounds_widen(from, tracer->level->scale.rounding);
	struct bvh_walk walk;
	bvh_walk_start(&walk, &tracer->triangles.bvh);
	for (const struct bvh_node *node; (node = bvh_walk_node(&walk));) {
		if (sweep_touches(&from, &to, &node->bounds))
			bvh_walk_enter(&walk, node, false);
		for (uint32_t i; bvh_walk_item(&walk, &i);) {
			struct divide plane = tracer->blockers[i].plane;
			tl_bounds3d bounds = corners_bounds(&tracer->triangles.corners[i]);
			if (nearest_height(plane, from) * nearest_height(plane, to) <= 0 &&
			    rises_above(tracer, ground, i) && sweep_touches(&from, &to, &bounds) &&
			    !add_suspect(suspects, i))
				return;
		}
	}
}

static bool comes_near(const struct tracer *tracer, uint32_t triangle, tl_bounds3d box, float reach)
{
	tl_bounds3d bounds =
		bounds_widen(corners_bounds(&tracer->triangles.corners[triangle]), reach);
	return bounds_touch(&bounds, &box) &&
	       fabsf(nearest_height(tracer->blockers[triangle].plane, box)) <= reach;
}

void suspects_near(struct suspects *suspects, const struct tracer *tracer,
		   const struct suspects *among, tl_bounds3d box, float reach)
{
	suspects->ground = among->ground;
	suspects->count = 0;
	if (among->count <= MOST_SUSPECTS) {
		for (int i = 0; i < among->count; i++)
			if (comes_near(tracer, among->triangles[i], box, reach))
				add_suspect(suspects, among->triangles[i]);
		return;
	}
	tl_bounds3d wider = bounds_widen(box, reach);
	struct bvh_walk walk;
	bvh_walk_start(&walk, &tracer->triangles.bvh);
	for (uint32_t i; bvh_walk_within(&walk, &wider, &i);)
		if (rises_above(tracer, among->ground, i) && comes_near(tracer, i, box, reach) &&
		    !add_suspect(suspects, i))
			return;
}
