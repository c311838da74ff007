#include "mesh/rays/placed.h"

#include "mesh/rays/texels.h"

struct placed_part place_part(struct posed_part posed, tl_mat4 transform)
{
	tl_mat4 to_world = tl_mat4_multiply(transform, posed.transform);
	/* It is ignored when the mesh is drawn. */
	for (int column = 0; column < 4; column++)
		to_world.m[column][3] = column == 3;
	return (struct placed_part){ posed, transform, to_world, mat4_mirrors(&to_world) };
}

struct placed_part place_mesh(const tl_mesh *mesh, const tl_material *material, tl_mat4 transform)
{
	return place_part((struct posed_part){ .mesh = mesh,
					       .material = material,
					       .transform = tl_mat4_identity() },
			  transform);
}

struct corners placed_part_corners(const struct placed_part *part, uint32_t triangle,
				   uint32_t vertices[3])
{
	const tl_mesh *mesh = part->posed.mesh;
	tl_vec3 points[3];
	for (int k = 0; k < 3; k++) {
		vertices[k] = mesh->indices[3 * triangle + (part->mirrored ? (3 - k) % 3 : k)];
		points[k] = tl_mat4_point(part->to_world,
					  part->posed.joints
						  ? posed_part_position(&part->posed, vertices[k])
						  : mesh->positions[vertices[k]]);
	}
	return (struct corners){ points[0], points[1], points[2] };
}

tl_vec3 placed_part_normal(const struct placed_part *part, uint32_t vertex)
{
	tl_vec3 normal = part->posed.mesh->normals[vertex], turned = { 0 };
	if (part->posed.joints)
		normal = tl_mat4_direction(posed_part_matrix(&part->posed, vertex), normal);
	for (int i = 0; i < 3; i++)
		turned = vec3_step(turned,
				   tl_vec3_cross(mat4_column(&part->to_world, (i + 1) % 3),
						 mat4_column(&part->to_world, (i + 2) % 3)),
				   vec3_axis(normal, i));
	return tl_vec3_scale(tl_vec3_unit(turned), part->mirrored ? -1 : 1);
}

bool ray_settle(tl_ray3d *ray)
{
	ray->direction = tl_vec3_unit(ray->direction);
	ray->reach = ray->reach == 0 ? INFINITY : ray->reach;
	return vec3_is_finite(ray->from) && vec3_is_finite(ray->direction) &&
	       !vec3_is_zero(ray->direction) && ray->reach > 0;
}

tl_hit3d hit_of(tl_ray3d ray, const struct crossing *crossing, const struct corners *corners,
		const tl_vec2 uvs[3])
{
	return (tl_hit3d){
		/* Never 0, which as the next ray's reach would mean no limit. */
		.distance = MAX(crossing->distance, 0x1p-126f),
		.point = vec3_step(ray.from, ray.direction, crossing->distance),
		.normal = tl_vec3_scale(tl_vec3_unit(corners_cross(corners)),
					crossing->from_behind ? -1 : 1),
		.uv = uv_between(uvs, crossing->toward_b, crossing->toward_c),
		.level_part = -1,
		.node = -1,
		.model_part = -1,
		.triangle = (int)crossing->triangle,
		.from_behind = crossing->from_behind,
	};
}

bool hit_give(const tl_hit3d *found, tl_hit3d *hit, size_t hit_size)
{
	if (hit)
		options_read(hit, hit_size, found, sizeof *found);
	return true;
}
