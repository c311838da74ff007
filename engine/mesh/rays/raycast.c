/* Rays from the camera, and against meshes and models. */
#include <stdatomic.h>
#include <stdlib.h>

#include "base/array.h"
#include "mesh/camera.h"
#include "mesh/rays/placed.h"
#include "mesh/rays/texels.h"

/* A mesh of fewer is not worth a hierarchy. */
#define FEWEST_INDEXED 32

tl_ray3d tl_camera3d_ray_sized(const tl_camera3d *camera, size_t camera_size, tl_vec2 canvas_size,
			       tl_vec2 point)
{
	struct camera settled;
	tl_ray3d ray = { 0 };
	if (!camera_init(&settled, camera, camera_size, canvas_size))
		return ray;
	camera_ray(&settled, point, &ray.from, &ray.direction);
	float slant = 1 / tl_vec3_dot(ray.direction, settled.forward);
	ray.from = vec3_step(ray.from, ray.direction, settled.near * slant);
	ray.reach = isinf(settled.far) ? 0 : (settled.far - settled.near) * slant;
	return ray;
}

struct mesh_index {
	struct triangles triangles;
	struct corners corners[];
};

void mesh_index_destroy(struct mesh_index *index)
{
	if (index)
		bvh_finish(&index->triangles.bvh);
	free(index);
}

/* Made for the first ray, on whichever thread. NULL if memory has run out. */
static const struct triangles *index_of(const tl_mesh *mesh)
{
	_Atomic(struct mesh_index *) *kept = &((tl_mesh *)mesh)->index;
	struct mesh_index *index = atomic_load(kept), *first = NULL;
	if (index)
		return &index->triangles;
	index = allocate(1, sizeof *index + mesh->triangle_count * sizeof *index->corners);
	if (!index)
		return NULL;
	index->triangles =
		(struct triangles){ .corners = index->corners, .count = mesh->triangle_count };
	for (int i = 0; i < mesh->triangle_count; i++) {
		const uint32_t *vertices = mesh->indices + 3 * i;
		index->corners[i] = (struct corners){ mesh->positions[vertices[0]],
						      mesh->positions[vertices[1]],
						      mesh->positions[vertices[2]] };
	}
	if (triangles_index(&index->triangles, NULL, NULL) &&
	    atomic_compare_exchange_strong(kept, &first, index))
		return &index->triangles;
	mesh_index_destroy(index);
	return first ? &first->triangles : NULL;
}

/* From here on, a crossing's weights are of the corners in the mesh's own order. */
static void uvs_of(const tl_mesh *mesh, uint32_t triangle, tl_vec2 uvs[3])
{
	for (int k = 0; k < 3; k++)
		uvs[k] = mesh->uvs ? mesh->uvs[mesh->indices[3 * triangle + k]] : tl_xy(0, 0);
}

static bool is_drawn(const void *data, const struct crossing *crossing)
{
	const struct posed_part *part = data;
	const tl_material *material = part->material;
	const tl_mesh *mesh = part->mesh;
	if (!material)
		return true;
	tl_vec2 uvs[3];
	uvs_of(mesh, crossing->triangle, uvs);
	tl_color colors[3];
	for (int k = 0; k < 3; k++)
		colors[k] = mesh->colors ? mesh->colors[mesh->indices[3 * crossing->triangle + k]]
					 : TL_WHITE;
	return (!crossing->from_behind || material->two_sided) &&
	       !material_has_hole(material, material->texture ? material->texture->mipmap : NULL,
				  uvs, colors, crossing->toward_b, crossing->toward_c);
}

/* For a mesh that joints bend, or that is squashed flat, or small. */
static bool try_each_triangle(const struct placed_part *part, struct probe *probe,
			      struct crossing *nearest)
{
	bool found = false;
	for (int i = 0; i < part->posed.mesh->triangle_count; i++) {
		uint32_t vertices[3];
		struct corners corners = placed_part_corners(part, i, vertices);
		struct crossing crossing;
		if (!probe_crosses(probe, &corners, &crossing))
			continue;
		if (part->mirrored)
			crossing = (struct crossing){ .distance = crossing.distance,
						      .toward_b = crossing.toward_c,
						      .toward_c = crossing.toward_b,
						      .from_behind = crossing.from_behind };
		crossing.triangle = i;
		if (is_drawn(&part->posed, &crossing)) {
			*nearest = crossing;
			probe->reach = crossing.distance;
			found = true;
		}
	}
	return found;
}

static bool find_crossing(const struct placed_part *part, tl_ray3d ray, struct crossing *nearest)
{
	const tl_mesh *mesh = part->posed.mesh;
	tl_bounds3d bounds = tl_mat4_bounds(part->outer, posed_part_bounds(&part->posed));
	bounds = bounds_widen(bounds, (tl_vec3_length(bounds.low) + tl_vec3_length(bounds.high)) *
					      0x1p-20f);
	struct probe probe, within;
	if (!probe_aim(&probe, ray.from, ray.direction, ray.reach) ||
	    !probe_meets_bounds(&probe, &bounds))
		return false;
	if (part->posed.joints || mesh->triangle_count < FEWEST_INDEXED)
		return try_each_triangle(part, &probe, nearest);
	/* The direction keeps the length that this gives it, so distances stay the world's. */
	tl_mat4 to_mesh = tl_mat4_inverse(part->to_world);
	const struct triangles *index = index_of(mesh);
	if (index && probe_aim(&within, tl_mat4_point(to_mesh, ray.from),
			       tl_mat4_direction(to_mesh, ray.direction), ray.reach))
		return triangles_cast(index, &within, is_drawn, &part->posed, nearest);
	return try_each_triangle(part, &probe, nearest);
}

static bool cast(const struct placed_part *part, tl_ray3d ray, tl_hit3d *hit)
{
	struct crossing crossing;
	if (!find_crossing(part, ray, &crossing))
		return false;
	uint32_t vertices[3];
	struct corners corners = placed_part_corners(part, crossing.triangle, vertices);
	tl_vec2 uvs[3];
	uvs_of(part->posed.mesh, crossing.triangle, uvs);
	*hit = hit_of(ray, &crossing, &corners, uvs);
	return true;
}

bool tl_mesh_raycast_sized(const tl_mesh *mesh, tl_mat4 transform, tl_ray3d ray, tl_hit3d *hit,
			   size_t hit_size)
{
	struct placed_part part = place_mesh(mesh, NULL, transform);
	tl_hit3d found;
	return mesh && ray_settle(&ray) && cast(&part, ray, &found) &&
	       hit_give(&found, hit, hit_size);
}

bool tl_model_raycast_sized(const tl_model *model, tl_mat4 transform, const tl_pose *pose,
			    tl_ray3d ray, tl_hit3d *hit, size_t hit_size)
{
	if (!model || !ray_settle(&ray))
		return false;
	tl_hit3d found = { .model_part = -1 };
	for (int i = 0; i < tl_model_part_count(model); i++) {
		struct placed_part part = place_part(model_posed_part(model, pose, i), transform);
		if (part.posed.hidden || !cast(&part, ray, &found))
			continue;
		found.node = part.posed.node;
		found.model_part = i;
		ray.reach = found.distance;
	}
	return found.model_part >= 0 && hit_give(&found, hit, hit_size);
}
