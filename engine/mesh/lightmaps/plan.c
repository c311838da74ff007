/* The steps of a bake. */
#include "mesh/lightmaps/plan.h"

#include <stdlib.h>

#include <tearless/error.h>

#include "mesh/lightmaps/bake_file.h"
#include "mesh/lightmaps/build.h"

#define DEFAULT_LUXEL 0.2f
#define DEFAULT_OCCLUSION_LUXELS 4
/* From the origin. Further out, floats are too coarse to keep a luxel on its side of a wall. */
#define FURTHEST_LUXELS 16384

static bool settle_scale(tl_level *level, float luxel)
{
	tl_bounds3d bounds = BOUNDS_EMPTY;
	for (size_t i = 0; i < level->triangles.count; i++)
		if (!level_piece_of(level, i)->material.unlit)
			bounds = bounds_union(bounds, corners_bounds(&level->triangles.items[i]));
	if (bounds_are_empty(bounds))
		bounds = bounds_around(tl_xyz(0, 0, 0), luxel);
	float furthest = luxel;
	for (unsigned axis = 0; axis < 3; axis++)
		furthest = fmaxf(furthest,
				 fmaxf(-vec3_axis(bounds.low, axis), vec3_axis(bounds.high, axis)));
	float rounding = furthest * 0x1p-22f;
	level->scale = (struct scale){ .luxel = luxel,
				       .across = 2 * tl_vec3_distance(bounds.low, bounds.high),
				       .rounding = rounding,
				       .weld = MAX(luxel / 512, 4 * rounding),
				       .lift = MAX(luxel / 128, 8 * rounding),
				       .inset = MAX(luxel / 32, 16 * rounding) };
	return furthest <= FURTHEST_LUXELS * luxel ||
	       tl_fail("the level reaches %g from the origin, which is more than %d luxels of %g. "
		       "Set a larger luxel_size, move it, or make far scenery unlit.",
		       (double)furthest, FURTHEST_LUXELS, (double)luxel);
}

static bool settle_options(tl_level *level, const tl_bake_options *options)
{
	float luxel = options->luxel_size == 0 ? DEFAULT_LUXEL : options->luxel_size;
	if (!(luxel >= 1e-4f && luxel <= 1e6f) || !isfinite(options->occlusion + options->bounce))
		return tl_fail("cannot bake with those options: luxel_size must be from 0.0001 to "
			       "1000000, and the others finite.");
	if (!level->triangles.count)
		return tl_fail("the level has no triangles to bake. Add a mesh or a model first.");
	level->occlusion = options->occlusion == 0 ? DEFAULT_OCCLUSION_LUXELS * luxel
						   : MAX(options->occlusion, 0);
	level->bounce = options->bounce == 0 ? 1 : MAX(options->bounce, 0);
	return settle_scale(level, luxel);
}

static bool is_solid(const void *level, size_t triangle)
{
	return level_piece_of(level, triangle)->material.blend != TL_BLEND_ADD;
}

static bool prepare_rays(tl_level *level)
{
	level->solid = (struct triangles){ .corners = level->triangles.items,
					   .count = level->triangles.count };
	if (!triangles_index(&level->solid, is_solid, level) ||
	    !tracer_init(&level->tracer, level) ||
	    !ARRAY_RESERVE(&level->area_lights, level->lights.count))
		return false;
	patterns_init(&level->patterns);
	for (size_t i = 0; i < level->lights.count; i++)
		area_light_init(&level->area_lights.items[level->area_lights.count++], level,
				&level->lights.items[i].light, level->lights.items[i].radius);
	return true;
}

static bool find_light(struct plan *plan, const tl_bake_options *options)
{
	tl_level *level = plan->level;
	level->first_vertex_light = level->light_count;
	level->light_count += 2 * plan->vertices.count;
	level->light = allocate(level->light_count + 1, sizeof *level->light);
	if (!level->light)
		return false;
	level->info.read_from_file =
		options->file && bake_file_read(level, options->app, options->file);
	return level->info.read_from_file || plan_bake(plan, options->threads);
}

static bool find_occluders(const struct plan *plan)
{
	tl_level *level = plan->level;
	for (size_t i = 0; i < plan->faces.count; i++) {
		const struct face *face = &plan->faces.items[i];
		const tl_material *material = &level_piece_of(level, face->triangle)->material;
		if (face->chart == NOWHERE || material->alpha_cutoff > 0)
			continue;
		struct convex convex;
		ring_load(&plan->face_corners, face->ring, &convex);
		if (!occluders_add(&level->occluders, &convex,
				   level->charts.items[face->chart].plane.normal,
				   material->two_sided, level->scale.luxel))
			return false;
	}
	return true;
}

static bool prepare_drawing(tl_level *level)
{
	for (size_t i = 0; i < level->pieces.count; i++) {
		struct piece *piece = &level->pieces.items[i];
		piece->material.texture = piece->texture.mipmap ? &piece->texture : NULL;
		piece->material.emissive_texture =
			piece->emissive_texture.mipmap ? &piece->emissive_texture : NULL;
	}
	size_t count = level->surfaces.count;
	tl_bounds3d *boxes = allocate(count + 1, sizeof *boxes);
	for (size_t i = 0; boxes && i < count; i++) {
		const struct surface *surface = &level->surfaces.items[i];
		const struct chart *chart = &level->charts.items[surface->chart];
		boxes[i] = surface->bounds;
		/* A coarser level of a small surface can round up to more. */
		struct cutting finest = cutting_of(surface, chart, chart->finest_level);
		finest.stride += CHUNK;
		finest.height++;
		level->largest_bytes = MAX(level->largest_bytes, cutting_bytes(finest));
	}
	bool made = boxes && bvh_init(&level->surface_tree, boxes, count) &&
		    cache_resize(&level->cache, level->cache_size, count);
	free(boxes);
	return made;
}

bool tl_level_bake_sized(tl_level *level, const tl_bake_options *options, size_t options_size)
{
	tl_bake_options chosen;
	options_read(&chosen, sizeof chosen, options, options_size);
	if (!level_check_open(level) || !settle_options(level, &chosen))
		return false;
	struct plan plan = { .level = level };
	bool made = prepare_rays(level) && plan_merge(&plan) && plan_cut(&plan) &&
		    plan_seal(&plan) && plan_gather_vertices(&plan) && find_light(&plan, &chosen) &&
		    plan_make_props(&plan) && find_occluders(&plan) && prepare_drawing(level);
	free(plan.faces.items);
	free(plan.face_corners.items);
	free(plan.face_of);
	free(plan.patches.items);
	free(plan.vertices.items);
	free(plan.indices.items);
	if (!made)
		return level_break(level);
	level->state = LEVEL_BAKED;
	return true;
}
