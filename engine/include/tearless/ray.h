/* What a ray meets first, for picking in 3D. Part of libtearless-3d. */
#ifndef TEARLESS_RAY_H
#define TEARLESS_RAY_H

#include "model.h"

typedef struct tl_ray3d {
	tl_vec3 from;
	tl_vec3 direction; /* of any length but 0 */
	float reach;	   /* only what is nearer is hit. 0 for no limit */
} tl_ray3d;

/* All in the world's coordinates. It may gain fields. */
typedef struct tl_hit3d {
	float distance;
	tl_vec3 point;
	tl_vec3 normal; /* of the triangle, at length 1, on the side that was hit */
	tl_vec2 uv;
	int level_part; /* in a level: what tl_level_add_mesh or tl_level_add_model gave. Else -1 */
	int node;	/* in a model. Else -1 */
	int model_part; /* in a model: its number for tl_model_get_part. Else -1 */
	int triangle;	/* in its mesh */
	bool from_behind;
	bool reserved[3];
} tl_hit3d;

/*
 * The ray through a point of a canvas of that size, such as the pointer's. It reaches from the
 * camera's near distance to its far one. If the camera sees nothing, the ray hits nothing.
 */
TL_API tl_ray3d tl_camera3d_ray_sized(const tl_camera3d *camera, size_t camera_size,
				      tl_vec2 canvas_size, tl_vec2 point);
static inline tl_ray3d tl_camera3d_ray(const tl_camera3d *camera, tl_vec2 canvas_size,
				       tl_vec2 point)
{
	return tl_camera3d_ray_sized(camera, sizeof *camera, canvas_size, point);
}

/*
 * The nearest triangle, from either side. A miss leaves `hit` alone, and it may be NULL. To find
 * the nearest of several things, set the ray's reach to each hit's distance.
 */
TL_API bool tl_mesh_raycast_sized(const tl_mesh *mesh, tl_mat4 transform, tl_ray3d ray,
				  tl_hit3d *hit, size_t hit_size);
static inline bool tl_mesh_raycast(const tl_mesh *mesh, tl_mat4 transform, tl_ray3d ray,
				   tl_hit3d *hit)
{
	return tl_mesh_raycast_sized(mesh, transform, ray, hit, sizeof *hit);
}

/* The same, but it passes through what is not drawn: hidden nodes, backs and cut-out texels. */
TL_API bool tl_model_raycast_sized(const tl_model *model, tl_mat4 transform, const tl_pose *pose,
				   tl_ray3d ray, tl_hit3d *hit, size_t hit_size);
static inline bool tl_model_raycast(const tl_model *model, tl_mat4 transform, const tl_pose *pose,
				    tl_ray3d ray, tl_hit3d *hit)
{
	return tl_model_raycast_sized(model, transform, pose, ray, hit, sizeof *hit);
}

#endif
