/* Small levels, and pictures of them. */
#pragma once

#include <tearless/level.h>
#include <tearless/tearless.h>

#include "support/test.h"

#define BACKDROP TL_RGB(255, 0, 255)

#define assert_near(value, wanted, within) \
	do { \
		double value_ = (value), wanted_ = (wanted); \
		if (!(value_ >= wanted_ - (within) && value_ <= wanted_ + (within))) \
			fail_msg("%s is %g, not %g", #value, value_, wanted_); \
	} while (0)

tl_vec3 random_point(tl_random *random, float reach);
/* Smooth, and the same at its opposite edges. */
tl_texture *wavy_texture(int width, int height, const tl_texture_options *options);
/* Clear where u is below a half, and white elsewhere. */
tl_texture *half_clear_texture(void);

/* Its front is where `across` turns anticlockwise to `up`. The texture is laid once a unit. */
tl_mesh *quad_mesh(tl_vec3 corner, tl_vec3 across, tl_vec3 up);
/* Adds it and destroys it. */
int add_owned(tl_level *level, tl_mesh *mesh, tl_mat4 transform, const tl_material *material);
int add_quad(tl_level *level, tl_vec3 corner, tl_vec3 across, tl_vec3 up,
	     const tl_material *material);
int add_box(tl_level *level, tl_vec3 centre, tl_vec3 size, const tl_material *material);
/* A closed room, seen from inside, from the origin to `size`. */
void add_room(tl_level *level, tl_vec3 size, tl_mat4 transform, const tl_material *material);
void bake(tl_level *level, const tl_bake_options *options);
int vertex_lit_triangles(const tl_level *level);

/* `lamp` may be NULL. The image is the surface's. */
const tl_image *shoot(tl_surface *surface, const tl_level *level, const tl_camera3d *camera,
		      const tl_light3d *lamp);
/* From just under y = `height`, with x to the right and z down, and `size` across. */
tl_camera3d from_above(float x, float z, float height, float size);
/* Of the pixel that shows a point. */
int green_at(const tl_image *image, const tl_camera3d *camera, tl_vec3 point);
/* The most that any channel of any pixel differs by. */
int difference(const tl_image *a, const tl_image *b);
