#include "base/hash.h"
#include "mesh/frame.h"
#include "mesh/vectors.h"

/* The eye is taken off first, so that a scene far from the origin loses nothing more. */
static tl_mat4 to_camera(const struct camera *camera, const tl_mat4 *transform)
{
	tl_mat4 matrix = { .m[3][3] = 1 };
	for (int i = 0; i < 4; i++) {
		tl_vec3 column = i < 3 ? camera_direction(camera, mat4_column(transform, i))
				       : camera_point(camera, mat4_column(transform, i));
		memcpy(matrix.m[i], &column, sizeof column);
	}
	return matrix;
}

/* At least the most that any length grows by, and just that if the axes are square. */
static float stretch_of(const tl_vec3 axes[3])
{
	float most = 0;
	for (int i = 0; i < 3; i++) {
		float sum = 0;
		for (int k = 0; k < 3; k++)
			sum += fabsf(tl_vec3_dot(axes[i], axes[k]));
		most = MAX(sum, most);
	}
	return sqrtf(most) * 1.001f;
}

static struct placed_mesh place(const struct camera *camera, const tl_mat4 *transform)
{
	struct placed_mesh placed = { .to_camera = to_camera(camera, transform),
				      .first_joint = NO_JOINTS };
	tl_vec3 axes[3], *normals = placed.normals;
	for (int i = 0; i < 3; i++)
		axes[i] = mat4_column(&placed.to_camera, i);
	placed.stretch = stretch_of(axes);
	for (int i = 0; i < 3; i++)
		axes[i] = tl_vec3_scale(axes[i], 1 / placed.stretch);
	for (int i = 0; i < 3; i++)
		normals[i] = tl_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);

	/* The camera's space is left-handed, so this is negative for what is not mirrored. */
	float volume = tl_vec3_dot(axes[0], normals[0]);
	placed.mirrored = volume > 0;
	placed.culls_clusters = fabsf(volume) > 1e-4f;
	for (int i = 0; i < 3 && !placed.mirrored; i++)
		normals[i] = tl_vec3_scale(normals[i], -1);

	/* Those columns are also the rows of the inverse, but for their scale. */
	tl_vec3 seen = camera->orthographic ? tl_xyz(0, 0, 1)
					    : tl_vec3_scale(mat4_column(&placed.to_camera, 3), -1);
	tl_vec3 eye = { tl_vec3_dot(normals[0], seen), tl_vec3_dot(normals[1], seen),
			tl_vec3_dot(normals[2], seen) };
	placed.eye = camera->orthographic
			     ? tl_vec3_unit(eye)
			     : tl_vec3_scale(eye, 1 / (fabsf(volume) * placed.stretch));
	return placed;
}

static bool copy_joints(tl_pass *pass, struct placed_mesh *placed, const tl_mat4 *joints, int count)
{
	struct record *record = &pass->record;
	if (!ARRAY_RESERVE(&record->joints, record->joints.count + count))
		return pass_fail(pass, LIST_NO_MEMORY);
	placed->first_joint = record->joints.count;
	memcpy(record->joints.items + placed->first_joint, joints, count * sizeof *joints);
	record->joints.count += count;
	return true;
}

static void add_mesh(tl_pass *pass, const tl_mesh *mesh, const tl_mat4 *transform,
		     const tl_material *material, const tl_mat4 *joints, bool prelit)
{
	if (!pass || !mesh)
		return;
	const tl_material plain = { 0 };
	material = material ? material : &plain;
	joints = mesh->joint_count ? joints : NULL;
	struct placed_mesh placed = place(&pass->camera, transform);
	placed.culls_clusters &= !material->two_sided;
	tl_bounds3d box = joints ? mesh_skinned_bounds(mesh, joints) : mesh->bounds;
	struct sphere bounds = { tl_mat4_point(placed.to_camera, bounds_centre(box)),
				 tl_vec3_distance(box.low, box.high) / 2 * placed.stretch };
	if (!vec3_is_finite(bounds.centre) || !frustum_meets(&pass->record.frustum, bounds))
		return;

	uint64_t hash = hash_then(mesh->id, hash_bytes(&placed.to_camera, sizeof placed.to_camera));
	if (joints) {
		hash = hash_then(hash, hash_bytes(joints, mesh->joint_count * sizeof *joints));
		if (!copy_joints(pass, &placed, joints, mesh->joint_count))
			return;
	}
	struct look look = look_of(material, mesh);
	look.prelit = prelit && look.lit;
	/* Holding a mesh changes only its count of references. */
	struct draw *draw = pass_hold(pass, (struct shared *)&mesh->shared)
				    ? pass_add_draw(pass, &look, material, hash)
				    : NULL;
	if (draw) {
		draw->mesh = mesh;
		draw->bounds = bounds;
		draw->placed = placed;
	}
}

void pass_draw_skinned(tl_pass *pass, const tl_mesh *mesh, const tl_mat4 *transform,
		       const tl_material *material, const tl_mat4 *joints)
{
	add_mesh(pass, mesh, transform, material, joints, false);
}

void pass_draw_prelit(tl_pass *pass, const tl_mesh *mesh, const tl_material *material)
{
	tl_mat4 identity = tl_mat4_identity();
	add_mesh(pass, mesh, &identity, material, NULL, true);
}

void tl_draw_mesh_sized(tl_pass *pass, const tl_mesh *mesh, tl_mat4 transform,
			const tl_material *material, size_t material_size)
{
	tl_material chosen;
	options_read(&chosen, sizeof chosen, material, material_size);
	pass_draw_skinned(pass, mesh, &transform, &chosen, NULL);
}
