/*
 * Faces into surfaces, and into patches for props. A light map is blended between its luxels, so it
 * would carry light under a thin wall: each side of one gets a surface of its own.
 */
#include <stdlib.h>

#include <tearless/error.h>

#include "mesh/lightmaps/plan.h"

#define MOST_WALL_CUTS 24 /* on the way to one surface */
#define PATCH_LUXELS 3
#define MOST_PATCHES (2 * TL_LEVEL_MAX_TRIANGLES)
#define EDGE_LUXELS (1.0f / 64) /* so little is not worth another row of luxels */

struct cutter {
	struct plan *plan;
	tl_level *level;
	struct bvh walls; /* of faces */
	uint32_t chart;
};

/* The line nearest the middle, of those a whole number of steps from 0. */
static bool find_line(float low, float high, float step, float *line)
{
	*line = rintf((low + high) / 2 / step) * step;
	return high - low > step * CELL_SLACK && *line > low + step / 16 &&
	       *line < high - step / 16;
}

static bool find_cell_cut(const struct chart *chart, const struct convex *convex,
			  struct divide *cut)
{
	tl_vec2 low, high;
	chart_extent(chart, convex, &low, &high);
	bool is_wide = high.x - low.x >= high.y - low.y;
	float line;
	if (!find_line(is_wide ? low.x : low.y, is_wide ? high.x : high.y, (float)chart->cell,
		       &line))
		return false;
	cut->point =
		is_wide ? chart_point_at(chart, line, low.y) : chart_point_at(chart, low.x, line);
	cut->normal = tl_vec3_unit(is_wide ? chart->per_x : chart->per_y);
	return true;
}

/* The ends of the line along which a wall passes through a plane. */
static bool find_foot(const struct convex *wall, struct divide plane, tl_vec3 ends[2])
{
	int found = 0;
	for (int i = 0; i < wall->count && found < 2; i++) {
		tl_vec3 from = wall->corners[i], to = wall->corners[(i + 1) % wall->count];
		float here = divide_height(plane, from), next = divide_height(plane, to);
		if ((here < 0) != (next < 0))
			ends[found++] =
				vec3_step(from, tl_vec3_sub(to, from), here / (here - next));
	}
	return found == 2;
}

static bool foot_crosses(const tl_vec3 ends[2], const struct convex *convex, struct divide cut,
			 float margin)
{
	float low, high;
	convex_heights(convex, cut, &low, &high);
	tl_vec3 chord[2];
	if (low > -margin || high < margin || !find_foot(convex, cut, chord))
		return false;
	struct divide along = { ends[0], tl_vec3_unit(tl_vec3_sub(ends[1], ends[0])) };
	float first = divide_height(along, chord[0]), second = divide_height(along, chord[1]);
	return MAX(first, second) > margin &&
	       MIN(first, second) < divide_height(along, ends[1]) - margin;
}

/* A moulding or a kerb has the same light on both sides, unless a wall goes on above it. */
static bool is_tall(const tl_level *level, const struct convex *wall, struct divide ground,
		    const tl_vec3 ends[2], tl_vec3 across)
{
	float luxel = level->scale.luxel, low, high;
	convex_heights(wall, ground, &low, &high);
	if (high > luxel)
		return true;
	struct packet packet;
	for (int i = 0; i < RAYS; i++) {
		tl_vec3 foot = tl_vec3_lerp(ends[0], ends[1], ((float)i + 0.5f) / RAYS);
		tl_vec3 above = vec3_step(foot, ground.normal, luxel);
		packet_set(&packet, i, vec3_step(above, across, -luxel), across, 2 * luxel);
	}
	tracer_trace(&level->tracer, &ANY_SUSPECT, TRACE_ANY, &packet);
	int blocked = 0;
	for (int i = 0; i < RAYS; i++)
		blocked += packet.hit[i] >= 0;
	return blocked >= RAYS / 2;
}

static bool find_wall_cut(const struct cutter *cutter, const struct convex *convex,
			  struct divide *cut)
{
	const struct scale *scale = &cutter->level->scale;
	struct divide plane = cutter->level->charts.items[cutter->chart].plane;
	plane.point = vec3_step(plane.point, plane.normal, scale->lift);
	tl_bounds3d bounds = bounds_widen(bounds_of_convex(convex), 2 * scale->lift);
	struct bvh_walk walk;
	bvh_walk_start(&walk, &cutter->walls);
	for (uint32_t i; bvh_walk_within(&walk, &bounds, &i);) {
		struct convex wall;
		const struct face *face = &cutter->plan->faces.items[i];
		ring_load(&cutter->plan->face_corners, face->ring, &wall);
		tl_vec3 ends[2];
		if (!find_foot(&wall, plane, ends) ||
		    tl_vec3_distance(ends[0], ends[1]) < scale->luxel * 1.01f)
			continue;
		tl_vec3 across = tl_vec3_cross(plane.normal, tl_vec3_sub(ends[1], ends[0]));
		*cut = (struct divide){
			ends[0], cutter->level->tracer.blockers[face->triangle].plane.normal
		};
		if (foot_crosses(ends, convex, *cut, scale->inset) &&
		    is_tall(cutter->level, &wall, plane, ends, tl_vec3_unit(across)))
			return true;
	}
	return false;
}

/* The points of a lattice, `step` luxels apart, that lie around a box. */
static struct lattice add_lattice(tl_level *level, tl_vec2 low, tl_vec2 high, float step)
{
	struct lattice lattice = { .x = (int)floorf((low.x + EDGE_LUXELS) / step),
				   .y = (int)floorf((low.y + EDGE_LUXELS) / step),
				   .first = level->light_count };
	lattice.columns = MAX((int)ceilf((high.x - EDGE_LUXELS) / step) - lattice.x, 1) + 1;
	lattice.rows = MAX((int)ceilf((high.y - EDGE_LUXELS) / step) - lattice.y, 1) + 1;
	level->light_count += lattice.columns * lattice.rows;
	return lattice;
}

static bool fail_too_large(const tl_level *level)
{
	return tl_fail("the level is too large to be lit every %g: the limit is %d luxels. Set a "
		       "larger luxel_size, or make far scenery unlit.",
		       (double)level->scale.luxel, TL_LEVEL_MAX_LUXELS);
}

static bool add_surface(const struct cutter *cutter, struct convex *convex, uint32_t *made)
{
	tl_level *level = cutter->level;
	const struct chart *chart = &level->charts.items[cutter->chart];
	*made = AT_SURFACE | level->surfaces.count;
	struct surface *surface = ARRAY_ADD(&level->surfaces);
	if (!surface)
		return false;
	*surface = (struct surface){
		.chart = cutter->chart,
		.bounds = bounds_widen(bounds_of_convex(convex), 2 * level->scale.weld),
	};
	chart_extent(chart, convex, &surface->low, &surface->high);
	surface->luxels = add_lattice(level, surface->low, surface->high, 1);
	surface->glow = add_lattice(level, surface->low, surface->high, GLOW_STEP);
	level->info.luxels += surface->luxels.columns * surface->luxels.rows;
	if (level->info.luxels > TL_LEVEL_MAX_LUXELS)
		return fail_too_large(level);
	if (!ring_store(&level->corners, convex, &surface->outline))
		return false;
	convex_shrink(convex, chart->plane.normal, level->scale.inset);
	return ring_store(&level->inner_corners, convex, &surface->inner);
}

/* NOLINTNEXTLINE(misc-no-recursion): each cut halves it, or is one of MOST_WALL_CUTS */
static bool cut_face(const struct cutter *cutter, struct convex *convex, int wall_cuts,
		     uint32_t *made)
{
	tl_level *level = cutter->level;
	struct fork fork = { 0 };
	if (!find_cell_cut(&level->charts.items[cutter->chart], convex, &fork.divide) &&
	    (wall_cuts++ >= MOST_WALL_CUTS || !find_wall_cut(cutter, convex, &fork.divide)))
		return add_surface(cutter, convex, made);

	struct convex halves[2];
	convex_split(convex, fork.divide, level->scale.rounding, halves);
	if (!cut_face(cutter, &halves[0], wall_cuts, &fork.sides[0]) ||
	    !cut_face(cutter, &halves[1], wall_cuts, &fork.sides[1]) ||
	    !APPEND(&level->forks, fork))
		return false;
	*made = level->forks.count - 1;
	return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): each cut halves it */
static bool cut_patch(struct plan *plan, const struct convex *convex, struct patch3d patch,
		      float step)
{
	tl_bounds3d bounds = bounds_of_convex(convex);
	unsigned axis = vec3_longest_axis(tl_vec3_sub(bounds.high, bounds.low));
	float line;
	if (step > 0 &&
	    find_line(vec3_axis(bounds.low, axis), vec3_axis(bounds.high, axis), step, &line)) {
		tl_vec3 normal = { axis == 0, axis == 1, axis == 2 };
		struct convex halves[2];
		convex_split(convex, (struct divide){ tl_vec3_scale(normal, line), normal },
			     plan->level->scale.rounding, halves);
		return cut_patch(plan, &halves[0], patch, step) &&
		       cut_patch(plan, &halves[1], patch, step);
	}
	if (plan->patches.count == MOST_PATCHES)
		return tl_fail("the level has more than %d polygons that are lit at their "
			       "vertices. Set a larger luxel_size, or make far scenery unlit.",
			       MOST_PATCHES);
	return ring_store(&plan->level->corners, convex, &patch.ring) &&
	       APPEND(&plan->patches, patch);
}

static bool cut_side(struct cutter *cutter, struct face *face, bool is_back)
{
	tl_level *level = cutter->level;
	struct convex convex;
	ring_load(&cutter->plan->face_corners, face->ring, &convex);
	if (is_back)
		convex_reverse(&convex);
	if (face->chart == NOWHERE) {
		bool unlit = level_piece_of(level, face->triangle)->material.unlit;
		return cut_patch(cutter->plan, &convex,
				 (struct patch3d){ .triangle = face->triangle, .is_back = is_back },
				 unlit ? 0 : PATCH_LUXELS * level->scale.luxel);
	}
	cutter->chart = face->chart;
	if (is_back) {
		cutter->chart = level->charts.count;
		struct chart *back = ARRAY_ADD(&level->charts);
		if (!back)
			return false;
		*back = level->charts.items[face->chart];
		back->plane.normal = tl_vec3_scale(back->plane.normal, -1);
	}
	return cut_face(cutter, &convex, 0, &face->cuts[is_back]);
}

static bool index_walls(struct cutter *cutter)
{
	const struct plan *plan = cutter->plan;
	tl_bounds3d *boxes = allocate(plan->faces.count, sizeof *boxes);
	for (size_t i = 0; boxes && i < plan->faces.count; i++) {
		const struct face *face = &plan->faces.items[i];
		struct convex convex;
		ring_load(&plan->face_corners, face->ring, &convex);
		boxes[i] = bounds_of_convex(&convex);
		if (!piece_casts_shadows(level_piece_of(plan->level, face->triangle)) ||
		    tl_vec3_distance(boxes[i].low, boxes[i].high) < plan->level->scale.luxel)
			boxes[i] = BOUNDS_EMPTY;
	}
	bool made = boxes && bvh_init(&cutter->walls, boxes, plan->faces.count);
	free(boxes);
	return made;
}

static bool check_area(const tl_level *level)
{
	double area = 0, luxel = level->scale.luxel;
	for (size_t i = 0; i < level->triangles.count; i++)
		if (!level_piece_of(level, i)->material.unlit)
			area += tl_vec3_length(corners_cross(&level->triangles.items[i])) / 2;
	return area / (luxel * luxel) <= TL_LEVEL_MAX_LUXELS || fail_too_large(level);
}

bool plan_cut(struct plan *plan)
{
	tl_level *level = plan->level;
	struct cutter cutter = { .plan = plan, .level = level };
	bool made = check_area(level) && index_walls(&cutter);
	for (size_t i = 0; made && i < plan->faces.count; i++) {
		struct face *face = &plan->faces.items[i];
		made = cut_side(&cutter, face, false) &&
		       (!level_piece_of(level, face->triangle)->material.two_sided ||
			cut_side(&cutter, face, true));
	}
	for (size_t i = 0; made && i < level->triangles.count; i++)
		memcpy(level->shadings.items[i].lit_at, plan->faces.items[plan->face_of[i]].cuts,
		       sizeof level->shadings.items[i].lit_at);
	bvh_finish(&cutter.walls);
	return made;
}
