/* What goes into a level. */
#include "mesh/lightmaps/level.h"

#include <stdlib.h>

#include <tearless/error.h>

#include "base/id.h"
#include "mesh/look.h"

#define DEFAULT_CACHE_SIZE (32 << 20)

static void release_texture(tl_texture *texture)
{
	if (texture->mipmap)
		shared_release(&texture->mipmap->shared);
}

static void destroy(struct shared *shared)
{
	tl_level *level = CONTAINER_OF(shared, tl_level, shared);
	for (size_t i = 0; i < level->pieces.count; i++) {
		release_texture(&level->pieces.items[i].texture);
		release_texture(&level->pieces.items[i].emissive_texture);
		tl_mesh_destroy(level->pieces.items[i].prop);
	}
	level_release_showings(level);
	cache_finish(&level->cache);
	tracer_finish(&level->tracer);
	bvh_finish(&level->solid.bvh);
	bvh_finish(&level->surface_tree);
	occluders_finish(&level->occluders);
	void *arrays[] = { level->pieces.items,
			   level->triangles.items,
			   level->shadings.items,
			   level->lights.items,
			   level->area_lights.items,
			   level->charts.items,
			   level->forks.items,
			   level->surfaces.items,
			   level->corners.items,
			   level->inner_corners.items,
			   level->props.items,
			   level->light,
			   level->failure };
	for (size_t i = 0; i < LENGTH(arrays); i++)
		free(arrays[i]);
	free(level);
}

tl_level *tl_level_create(void)
{
	tl_level *level = allocate(1, sizeof *level);
	if (!level)
		return NULL;
	level->shared = shared_init(destroy);
	level->id = id_create();
	level->cache_size = DEFAULT_CACHE_SIZE;
	cache_init(&level->cache);
	return level;
}

void tl_level_destroy(tl_level *level)
{
	if (level)
		shared_release(&level->shared);
}

bool level_check_open(const tl_level *level)
{
	if (!level)
		return tl_fail("there is no level. Check what tl_level_create returned.");
	if (level->state == LEVEL_BAKED)
		return tl_fail("the level is baked, and cannot change. Make another.");
	return level->state == LEVEL_OPEN ||
	       tl_fail("%s", level->failure ? level->failure : "memory ran out.");
}

bool level_break(tl_level *level)
{
	level->state = LEVEL_BROKEN;
	level->failure = strdup(tl_error());
	return false;
}

static tl_texture hold_texture(const tl_texture *texture)
{
	if (!texture)
		return (tl_texture){ 0 };
	texture->mipmap->shared.references++;
	return (tl_texture){ .mipmap = texture->mipmap };
}

static bool add_piece(tl_level *level, const struct placed_part *part, int node, int mesh)
{
	struct piece *piece = ARRAY_ADD(&level->pieces);
	if (!piece)
		return false;
	tl_material material = *part->posed.material;
	material.color = material.color ? material.color : TL_WHITE;
	struct look look = look_of(&material, part->posed.mesh);
	material.alpha_cutoff = look.cutoff;
	*piece = (struct piece){
		.material = material,
		.texture = hold_texture(material.texture),
		.emissive_texture = hold_texture(material.emissive_texture),
		.part = level->part_count,
		.node = node,
		.mesh = mesh,
		.see_through = look.kind == LOOK_TRANSLUCENT,
	};
	piece->material.texture = piece->material.emissive_texture = NULL;
	return true;
}

/* One with no area is left out. */
static bool add_triangle(tl_level *level, const struct placed_part *part, uint32_t triangle)
{
	const tl_mesh *mesh = part->posed.mesh;
	struct shading shading = { .piece = level->pieces.count - 1,
				   .triangle = triangle,
				   .lit_at = { NOWHERE, NOWHERE } };
	uint32_t vertices[3];
	struct corners corners = placed_part_corners(part, triangle, vertices);
	tl_vec3 cross = corners_cross(&corners);
	if (!isfinite(tl_vec3_dot(cross, cross)))
		return tl_fail("part %d of the level is not at a finite position. Check its "
			       "transform.",
			       level->part_count);
	if (tl_vec3_dot(cross, cross) < 1e-30f)
		return true;
	for (int k = 0; k < 3; k++) {
		tl_vec3 normal = placed_part_normal(part, vertices[k]);
		shading.normals[k] = vec3_is_zero(normal) ? tl_vec3_unit(cross) : normal;
		shading.uvs[k] = mesh->uvs ? mesh->uvs[vertices[k]] : tl_xy(0, 0);
		shading.colors[k] = mesh->colors ? mesh->colors[vertices[k]] : TL_WHITE;
	}
	level->triangles.items[level->triangles.count++] = corners;
	level->shadings.items[level->shadings.count++] = shading;
	return true;
}

static bool add_part(tl_level *level, const struct placed_part *part, int node, int mesh)
{
	size_t total = level->triangles.count + part->posed.mesh->triangle_count;
	if (total > TL_LEVEL_MAX_TRIANGLES)
		return tl_fail(
			"a level cannot have more than %d triangles. Simplify it, or draw its "
			"finest meshes apart.",
			TL_LEVEL_MAX_TRIANGLES);
	if (!ARRAY_RESERVE(&level->triangles, total) || !ARRAY_RESERVE(&level->shadings, total) ||
	    !add_piece(level, part, node, mesh))
		return false;
	for (int i = 0; i < part->posed.mesh->triangle_count; i++)
		if (!add_triangle(level, part, i))
			return false;
	return true;
}

static int end_part(tl_level *level, bool added)
{
	if (added)
		return level->part_count++;
	level_break(level);
	return -1;
}

static bool check_given(const tl_level *level, const void *given, const char *what)
{
	return given || tl_fail("part %d of the level has no %s. Check that it was made.",
				level->part_count, what);
}

int tl_level_add_mesh_sized(tl_level *level, const tl_mesh *mesh, tl_mat4 transform,
			    const tl_material *material, size_t material_size)
{
	if (!level_check_open(level))
		return -1;
	tl_material chosen;
	options_read(&chosen, sizeof chosen, material, material_size);
	struct placed_part part = place_mesh(mesh, &chosen, transform);
	return end_part(level, check_given(level, mesh, "mesh") && add_part(level, &part, -1, -1));
}

int tl_level_add_model(tl_level *level, const tl_model *model, tl_mat4 transform,
		       const tl_pose *pose)
{
	if (!level_check_open(level))
		return -1;
	bool added = check_given(level, model, "model");
	for (int i = 0; added && i < tl_model_part_count(model); i++) {
		struct placed_part part = place_part(model_posed_part(model, pose, i), transform);
		added = part.posed.hidden || add_part(level, &part, part.posed.node, i);
	}
	return end_part(level, added);
}

static bool add_light(tl_level *level, const tl_light3d *options, size_t options_size, float radius)
{
	struct baked_light baked = { .radius = radius };
	if (!light3d_init(&baked.light, options, options_size) || !(radius >= 0 && radius < 1e9f))
		return tl_fail(
			"a light of the level has an unknown kind, a NaN or a radius below 0.");
	if (baked.light.kind == TL_LIGHT_AMBIENT) {
		level->ambient = tl_vec3_add(level->ambient, baked.light.color);
		return true;
	}
	if (level->lights.count == TL_LEVEL_MAX_LIGHTS)
		return tl_fail("a level cannot have more than %d lights. Merge some.",
			       TL_LEVEL_MAX_LIGHTS);
	return APPEND(&level->lights, baked);
}

bool tl_level_add_light_sized(tl_level *level, const tl_light3d *light, size_t light_size,
			      float radius)
{
	return level_check_open(level) &&
	       (add_light(level, light, light_size, radius) || level_break(level));
}
