/* Maths, meshes and textures, before anything is drawn. */
#include <tearless/ray.h>

#include "mesh/pass.h"
#include "rig.h"
#include "support/allocations.h"

static void assert_vec3(tl_vec3 v, float x, float y, float z)
{
	assert_float_equal(v.x, x, 1e-5);
	assert_float_equal(v.y, y, 1e-5);
	assert_float_equal(v.z, z, 1e-5);
}

static void turns_are_anticlockwise_and_apply_from_right_to_left(void **state)
{
	tl_vec3 x = { 1, 0, 0 }, y = { 0, 1, 0 }, z = { 0, 0, 5 };
	tl_quat about_z = tl_quat_about(z, TL_PI / 2), about_x = tl_quat_about(x, TL_PI / 2);
	assert_vec3(tl_vec3_rotate(x, about_z), 0, 1, 0);
	assert_vec3(tl_vec3_rotate(x, tl_quat_multiply(about_x, about_z)), 0, 0, 1);
	assert_vec3(tl_vec3_rotate(y, (tl_quat){ 0 }), 0, 1, 0);
	tl_mat4 placed = tl_mat4_place(z, about_z, tl_xyz(2, 3, 4));
	tl_mat4 chained = tl_mat4_multiply(
		tl_mat4_translation(z),
		tl_mat4_multiply(tl_mat4_rotation(z, TL_PI / 2), tl_mat4_scaling(tl_xyz(2, 3, 4))));
	assert_vec3(tl_mat4_point(placed, tl_xyz(1, 1, 1)), -3, 2, 9);
	assert_vec3(tl_mat4_point(chained, tl_xyz(1, 1, 1)), -3, 2, 9);
	assert_vec3(tl_mat4_direction(placed, tl_xyz(1, 1, 1)), -3, 2, 4);
	assert_vec3(tl_mat4_point(tl_mat4_inverse(placed), tl_xyz(-3, 2, 9)), 1, 1, 1);
	assert_vec3(tl_mat4_bounds(placed, (tl_bounds3d){ .high = { 1, 1, 1 } }).low, -3, 0, 5);
	tl_mat4 none = tl_mat4_inverse(tl_mat4_scaling(x)), zeros = { 0 };
	assert_memory_equal(&none, &zeros, sizeof none);
}

static void slerp_turns_evenly_by_the_shorter_way(void **state)
{
	tl_vec3 z = { 0, 0, 1 };
	for (int i = 0; i <= 10; i++) {
		float t = (float)i / 10, angle = 0.5f + t * (5 - 2 * TL_PI - 0.5f);
		tl_quat between = tl_quat_slerp(tl_quat_about(z, 0.5f), tl_quat_about(z, 5), t);
		assert_vec3(tl_vec3_rotate(tl_xyz(1, 0, 0), between), cosf(angle), sinf(angle), 0);
	}
}

/* Only a closed mesh whose triangles all face out has the right volume, wherever it is put. */
static void assert_solid(tl_mesh *mesh, float volume)
{
	double sum = 0;
	for (int i = 0; i < mesh->triangle_count; i++) {
		const uint32_t *c = mesh->indices + 3 * i;
		const tl_vec3 *p = mesh->positions;
		tl_vec3 face =
			tl_vec3_cross(tl_vec3_sub(p[c[1]], p[c[0]]), tl_vec3_sub(p[c[2]], p[c[0]]));
		sum += tl_vec3_dot(tl_vec3_add(p[c[0]], tl_xyz(3, 4, 5)), face) / 6;
		assert_true(tl_vec3_dot(tl_vec3_unit(face), mesh->normals[c[0]]) > 0.99f);
	}
	assert_float_equal((sum / volume), 1, 0.005);
	assert_vec3(tl_vec3_add(tl_mesh_bounds(mesh).low, tl_mesh_bounds(mesh).high), 0, 0, 0);
	tl_mesh_destroy(mesh);
}

static void primitives_are_closed_centred_and_face_outward(void **state)
{
	assert_solid(tl_mesh_create_box(tl_xyz(1, 2, 3)), 6);
	assert_solid(tl_mesh_create_sphere(2, 100), 4 * TL_PI * 8 / 3);
	assert_solid(tl_mesh_create_cylinder(2, 2, 3, 100), TL_PI * 4 * 3);
	assert_solid(tl_mesh_create_cylinder(2, 0, 3, 100), TL_PI * 4);
	assert_solid(tl_mesh_create_torus(3, 1, 100), 2 * TL_PI * TL_PI * 3);
}

static void assert_refused(tl_mesh_options options, const char *message)
{
	assert_null(tl_mesh_create(&options));
	assert_contains(tl_error(), message);
}

static void a_bad_mesh_or_texture_is_refused_with_the_cause(void **state)
{
	const tl_vec3 p[4] = { [3].y = NAN };
	assert_null(tl_mesh_create(NULL));
	assert_refused((tl_mesh_options){ .vertex_count = 3 }, "needs positions");
	assert_refused((tl_mesh_options){ p, .vertex_count = 4 }, "4 vertices and no indices");
	assert_refused((tl_mesh_options){ p, .vertex_count = 3 << 23 }, "past the limit");
	assert_refused((tl_mesh_options){ p, .indices = (uint32_t[]){ 1, 2, 3 }, 3, 3 },
		       "index 2 is 3");
	assert_refused((tl_mesh_options){ p, .indices = (uint32_t[]){ 1, 2, 3 }, 4, 3 },
		       "vertex 3");
	const struct influence strays[3] = { [1] = { { 2 }, { 1 } } };
	assert_null(mesh_create_skinned(&(tl_mesh_options){ p, .vertex_count = 3 }, strays, 2));
	assert_contains(tl_error(), "vertex 1 follows joint 2");
	assert_null(tl_mesh_create_sphere(1, 2));
	assert_contains(tl_error(), "2 segments");
	assert_null(tl_texture_create(NULL));
	assert_false(tl_texture_set_image(NULL, NULL));
	assert_int_equal(tl_mesh_triangle_count(NULL), 0);
	tl_mesh_destroy(NULL);
	tl_texture_destroy(NULL);
}

static void clusters_hold_every_triangle_even_if_all_are_in_one_place(void **state)
{
	enum {
		COUNT = 3000
	};
	static tl_vec3 positions[3 * COUNT];
	for (int scatter = 0; scatter < 2; scatter++) {
		tl_random random = { 6 };
		for (int i = 0; i < 3 * COUNT; i++)
			positions[i].x = tl_random_float(&random, 0, (float)scatter);
		tl_mesh *mesh =
			tl_mesh_create(&(tl_mesh_options){ positions, .vertex_count = 3 * COUNT });
		int total = 0;
		for (int i = 0; i < mesh->clusters.count; i++) {
			assert_in_range(mesh->clusters.items[i].vertex_count, 3, CLUSTER_VERTICES);
			total += mesh->clusters.items[i].triangle_count;
		}
		assert_int_equal(total, COUNT);
		assert_in_range(mesh->clusters.count, COUNT / CLUSTER_TRIANGLES, COUNT / 25);
		tl_mesh_destroy(mesh);
	}
}

static double mean_blue(const struct mipmap *mipmap, int level)
{
	double sum = 0;
	for (int y = 0; y < mipmap->height[level]; y++)
		for (int x = 0; x < mipmap->width[level]; x++)
			sum += mipmap_row(mipmap, level, y)[x] & 255;
	return sum / mipmap->width[level] / mipmap->height[level];
}

/* All the blue is in the last row and column, which halving an odd size could lose. */
static void every_level_of_any_size_keeps_the_mean_colour_and_wraps_around(void **state)
{
	static tl_color pixels[70 * 70];
	const tl_cell sizes[] = {
		{ 1, 1 }, { 64, 64 }, { 1, 37 }, { 70, 3 }, { 33, 63 }, { 5, 64 }
	};
	for (size_t i = 0; i < LENGTH(sizes); i++) {
		int width = sizes[i].x, height = sizes[i].y;
		for (int k = 0; k < width * height; k++)
			pixels[k] = TL_RGB(
				0, 0, k % width == width - 1 || k / width == height - 1 ? 255 : 0);
		tl_texture *texture = texture_of(width, height, pixels, (tl_texture_options){ 0 });
		const struct mipmap *m = texture->mipmap;
		for (int level = 0; level < m->level_count; level++) {
			assert_float_equal(mean_blue(m, level), mean_blue(m, 0), 1);
			assert_int_equal(
				mipmap_row(m, level, -1)[-1],
				mipmap_row(m, level, m->height[level] - 1)[m->width[level] - 1]);
			assert_int_equal(mipmap_row(m, level, m->height[level])[m->width[level]],
					 mipmap_row(m, level, 0)[0]);
		}
		assert_int_equal(m->width[m->level_count - 1] * m->height[m->level_count - 1], 1);
		tl_texture_destroy(texture);
	}
}

static bool make_meshes_and_a_texture(void *images)
{
	const tl_vec3 points[3] = { { 1, 0, 0 }, { 0, 1, 0 } };
	const tl_mesh_options options = { points, .uvs = (tl_vec2[3]){ 0 },
					  .colors = (tl_color[3]){ 0 }, .vertex_count = 3 };
	tl_mesh *skinned = mesh_create_skinned(&options, (struct influence[3]){ 0 }, 1);
	tl_mesh *ball = skinned ? tl_mesh_create_sphere(1, 16) : NULL;
	tl_texture *texture = ball ? tl_texture_create(((tl_image **)images)[0]) : NULL;
	bool done = texture && tl_texture_set_image(texture, ((tl_image **)images)[1]);
	/* With no memory for a tree, it tries each triangle. */
	assert_true(!done || tl_mesh_raycast(ball, tl_mat4_identity(),
					     (tl_ray3d){ .direction = { 1, 2, 3 } }, NULL));
	assert_true(!texture || texture->mipmap->width[0] == (done ? 5 : 2));
	tl_texture_destroy(texture);
	tl_mesh_destroy(ball);
	tl_mesh_destroy(skinned);
	return done;
}

static void any_allocation_may_fail_while_meshes_and_textures_are_made(void **state)
{
	const tl_color pixels[15] = { 0 };
	tl_image *images[] = { tl_image_create(2, 2, pixels), tl_image_create(5, 3, pixels) };
	refuse_each_allocation(make_meshes_and_a_texture, images);
	tl_image_destroy(images[0]);
	tl_image_destroy(images[1]);
}

static bool create_mesh(void *options)
{
	return tl_mesh_create(options) != NULL;
}

static bool create_torus(void *segments)
{
	return tl_mesh_create_torus(2, 1, *(int *)segments) != NULL;
}

static void a_mesh_just_past_a_limit_is_refused_in_little_memory(void **state)
{
	tl_mesh_options options = { (tl_vec3[1]){ 0 }, .indices = (uint32_t[3]){ 0 },
				    .vertex_count = TL_MESH_MAX_VERTICES + 1, .index_count = 3 };
	assert_refused_within(1, "past the limit", create_mesh, &options);
	options.vertex_count = 1;
	options.index_count = 3 * (TL_MESH_MAX_TRIANGLES + 1);
	assert_refused_within(1, "past the limit", create_mesh, &options);
	assert_refused_within(1, "2049 segments", create_torus, &(int){ 2049 });
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(turns_are_anticlockwise_and_apply_from_right_to_left),
		cmocka_unit_test(slerp_turns_evenly_by_the_shorter_way),
		cmocka_unit_test(primitives_are_closed_centred_and_face_outward),
		cmocka_unit_test(a_bad_mesh_or_texture_is_refused_with_the_cause),
		cmocka_unit_test(clusters_hold_every_triangle_even_if_all_are_in_one_place),
		cmocka_unit_test(every_level_of_any_size_keeps_the_mean_colour_and_wraps_around),
		cmocka_unit_test(any_allocation_may_fail_while_meshes_and_textures_are_made),
		cmocka_unit_test(a_mesh_just_past_a_limit_is_refused_in_little_memory),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
