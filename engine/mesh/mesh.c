#include "mesh/mesh.h"

#include <stdlib.h>

#include <tearless/error.h>

#include "base/array.h"
#include "base/id.h"
#include "mesh/vectors.h"

static void destroy(struct shared *shared)
{
	tl_mesh *mesh = CONTAINER_OF(shared, tl_mesh, shared);
	clusters_finish(&mesh->clusters);
	mesh_index_destroy(mesh->index);
	free(mesh->positions);
	free(mesh->normals);
	free(mesh->uvs);
	free(mesh->colors);
	free(mesh->indices);
	free(mesh->influences);
	free(mesh->joint_bounds);
	free(mesh);
}

static bool check(const tl_mesh_options *o)
{
	int corners = o->indices ? o->index_count : o->vertex_count;
	if (!o->positions || o->vertex_count < 1 || corners < 3)
		return tl_fail(
			"a mesh needs positions and at least one triangle. Set positions and "
			"vertex_count, and index_count if it has indices.");
	if (corners % 3)
		return tl_fail("a mesh cannot have %d %s: each triangle takes three.", corners,
			       o->indices ? "indices" : "vertices and no indices");
	if (o->vertex_count > TL_MESH_MAX_VERTICES || corners / 3 > TL_MESH_MAX_TRIANGLES)
		return tl_fail("a mesh of %d vertices and %d triangles is past the limit of %d of "
			       "each. Simplify it, or split it.",
			       o->vertex_count, corners / 3, TL_MESH_MAX_TRIANGLES);
	for (int i = 0; o->indices && i < corners; i++)
		if (o->indices[i] >= (uint32_t)o->vertex_count)
			return tl_fail("a mesh's index %d is %u, but it has only %d vertices. "
				       "Indices start at 0.",
				       i, o->indices[i], o->vertex_count);
	for (int i = 0; i < o->vertex_count; i++)
		if (!vec3_is_finite(o->positions[i]))
			return tl_fail("a mesh's vertex %d is not at a finite position.", i);
	return true;
}

/* Zeros if there is nothing to copy. */
static void *copy(const void *items, size_t count, size_t size)
{
	void *memory = allocate(count, size);
	return memory && items ? memcpy(memory, items, count * size) : memory;
}

static bool copy_arrays(tl_mesh *mesh, const tl_mesh_options *o)
{
	size_t count = o->vertex_count, corners = (size_t)mesh->triangle_count * 3;
	mesh->positions = copy(o->positions, count, sizeof *o->positions);
	mesh->normals = copy(o->normals, count, sizeof *o->normals);
	mesh->indices = copy(o->indices, corners, sizeof *o->indices);
	mesh->uvs = o->uvs ? copy(o->uvs, count, sizeof *o->uvs) : NULL;
	mesh->colors = o->colors ? copy(o->colors, count, sizeof *o->colors) : NULL;
	for (size_t i = 0; mesh->indices && !o->indices && i < corners; i++)
		mesh->indices[i] = i;
	return mesh->positions && mesh->normals && mesh->indices && !mesh->uvs == !o->uvs &&
	       !mesh->colors == !o->colors;
}

/* Larger triangles count for more. */
static void add_up_normals(tl_mesh *mesh)
{
	for (int i = 0; i < mesh->triangle_count; i++) {
		const uint32_t *corners = mesh->indices + 3 * i;
		tl_vec3 normal =
			triangle_cross(mesh->positions[corners[0]], mesh->positions[corners[1]],
				       mesh->positions[corners[2]]);
		for (int k = 0; k < 3; k++)
			mesh->normals[corners[k]] = tl_vec3_add(mesh->normals[corners[k]], normal);
	}
}

static void settle_vertices(tl_mesh *mesh)
{
	mesh->bounds = BOUNDS_EMPTY;
	for (int i = 0; i < mesh->vertex_count; i++) {
		tl_vec3 normal = mesh->normals[i];
		mesh->normals[i] = vec3_is_finite(normal) ? tl_vec3_unit(normal) : tl_xyz(0, 0, 0);
		mesh->bounds = bounds_with(mesh->bounds, mesh->positions[i]);
		mesh->translucent |= mesh->colors && mesh->colors[i] >> 24 != 255;
		if (mesh->uvs && !isfinite(mesh->uvs[i].x + mesh->uvs[i].y))
			mesh->uvs[i] = tl_xy(0, 0);
	}
}

static void settle_weights(struct influence *influence)
{
	float total = 0, *weights = influence->weights;
	for (int k = 0; k < 4; k++)
		total += weights[k] = tl_clamp(weights[k], 0, 1e30f);
	if (total == 0)
		total = weights[0] = 1;
	for (int k = 0; k < 4; k++) {
		weights[k] /= total;
		if (weights[k] == 0)
			influence->joints[k] = 0;
	}
}

static bool add_skin(tl_mesh *mesh, const struct influence *influences, int joint_count)
{
	if (joint_count < 1 || joint_count > MESH_MAX_JOINTS)
		return tl_fail("a mesh cannot have %d joints: the limit is %d.", joint_count,
			       MESH_MAX_JOINTS);
	mesh->joint_count = joint_count;
	mesh->influences = copy(influences, mesh->vertex_count, sizeof *influences);
	mesh->joint_bounds = allocate(joint_count, sizeof *mesh->joint_bounds);
	if (!mesh->influences || !mesh->joint_bounds)
		return false;
	for (int i = 0; i < joint_count; i++)
		mesh->joint_bounds[i] = BOUNDS_EMPTY;
	for (int i = 0; i < mesh->vertex_count; i++) {
		struct influence *influence = &mesh->influences[i];
		settle_weights(influence);
		for (int k = 0; k < 4; k++) {
			int joint = influence->joints[k];
			if (joint >= joint_count)
				return tl_fail("a mesh's vertex %d follows joint %d, of only %d.",
					       i, joint, joint_count);
			if (influence->weights[k] > 0)
				mesh->joint_bounds[joint] =
					bounds_with(mesh->joint_bounds[joint], mesh->positions[i]);
		}
	}
	return true;
}

static bool fill(tl_mesh *mesh, const tl_mesh_options *options, const struct influence *influences,
		 int joint_count)
{
	if (!copy_arrays(mesh, options))
		return false;
	if (!options->normals)
		add_up_normals(mesh);
	settle_vertices(mesh);
	return (!influences || add_skin(mesh, influences, joint_count)) &&
	       clusters_init(&mesh->clusters, mesh);
}

tl_mesh *mesh_create_skinned(const tl_mesh_options *options, const struct influence *influences,
			     int joint_count)
{
	tl_mesh *mesh = check(options) ? allocate(1, sizeof *mesh) : NULL;
	if (!mesh)
		return NULL;
	mesh->shared = shared_init(destroy);
	mesh->id = id_create();
	mesh->vertex_count = options->vertex_count;
	mesh->triangle_count = (options->indices ? options->index_count : mesh->vertex_count) / 3;
	if (fill(mesh, options, influences, joint_count))
		return mesh;
	tl_mesh_destroy(mesh);
	return NULL;
}

tl_mesh *tl_mesh_create_sized(const tl_mesh_options *options, size_t options_size)
{
	tl_mesh_options o;
	options_read(&o, sizeof o, options, options_size);
	return mesh_create_skinned(&o, NULL, 0);
}

void tl_mesh_destroy(tl_mesh *mesh)
{
	if (mesh)
		shared_release(&mesh->shared);
}

tl_bounds3d tl_mesh_bounds(const tl_mesh *mesh)
{
	return mesh ? mesh->bounds : (tl_bounds3d){ 0 };
}

/* A vertex ends up between the places that its joints would each take it to. */
tl_bounds3d mesh_skinned_bounds(const tl_mesh *mesh, const tl_mat4 *joints)
{
	tl_bounds3d bounds = BOUNDS_EMPTY;
	for (int i = 0; i < mesh->joint_count; i++)
		if (!bounds_are_empty(mesh->joint_bounds[i]))
			bounds = bounds_union(bounds,
					      tl_mat4_bounds(joints[i], mesh->joint_bounds[i]));
	return bounds;
}

int tl_mesh_triangle_count(const tl_mesh *mesh)
{
	return mesh ? mesh->triangle_count : 0;
}
