/* What OpenGL cannot judge: sorting, skinning, billboards, and the defaults. */
#include "mesh/pass.h"
#include "raster/pixel.h"
#include "rig.h"

#define SIDE 128
#define RED TL_RGB(255, 0, 0)
#define GREEN TL_RGB(0, 255, 0)
#define BLUE TL_RGB(0, 0, 255)

static int set_up(void **state)
{
	*state = tl_surface_create(SIDE, SIDE);
	return 0;
}

static int tear_down(void **state)
{
	tl_surface_destroy(*state);
	return 0;
}

static tl_pass *begin_flat(tl_surface *surface)
{
	tl_camera3d camera = pixel_camera(SIDE, SIDE);
	return tl_draw_3d(tl_surface_begin(surface), &camera);
}

static void assert_near(uint32_t pixel, tl_vec3 rgb, float tolerance)
{
	assert_float_equal((pixel >> 16 & 255), rgb.x, tolerance);
	assert_float_equal((pixel >> 8 & 255), rgb.y, tolerance);
	assert_float_equal((pixel & 255), rgb.z, tolerance);
}

/* Even sheets are triangles of one mesh, and odd ones billboards. */
static void translucent_things_are_laid_from_back_to_front_whatever_their_order(void **state)
{
	const int order[] = { 4, 1, 0, 5, 2, 3 };
	const tl_color colors[] = { 0x80ff0000, 0x8000ff00, 0x800000ff,
				    0x80ffff00, 0x80000000, 0x8000ffff };
	tl_vec3 positions[9], expected = { 0 };
	tl_color tints[9];
	int count = 0;
	tl_pass *pass = tl_draw_3d(tl_surface_begin(*state), NULL);
	for (int i = 0; i < 6; i++) {
		float z = (float)order[i] - 8;
		if (order[i] % 2)
			tl_draw_billboard_with(
				pass, NULL, tl_xyz(0, 0, z), tl_xy(1, 1),
				&(tl_billboard_options){ .color = colors[order[i]] });
		for (int k = 0; k < 3 && order[i] % 2 == 0; k++, count++) {
			positions[count] = tl_xyz((float)k - 1, k == 1 ? -1 : 1, z);
			tints[count] = colors[order[i]];
		}
		expected = tl_vec3_lerp(expected, tl_vec3_scale(rgb_of_color(colors[i]), 255),
					128.0f / 255);
	}
	tl_mesh *mesh = tl_mesh_create(
		&(tl_mesh_options){ .positions = positions, .colors = tints, .vertex_count = 9 });
	tl_draw_mesh(pass, mesh, tl_mat4_identity(), &(tl_material){ .unlit = true });
	tl_mesh_destroy(mesh);
	finish(*state);
	assert_near(pixel_at(*state, SIDE / 2, SIDE / 2), expected, 1.5f);
}

static void of_two_things_in_one_place_the_later_shows(void **state)
{
	tl_mesh *ball = tl_mesh_create_sphere(1, 40);
	tl_pass *pass = tl_draw_3d(tl_surface_begin(*state), &(tl_camera3d){ .eye = { 1, 1, 2 } });
	tl_draw_mesh(pass, ball, tl_mat4_identity(), &(tl_material){ .color = RED, .unlit = true });
	tl_draw_mesh(pass, ball, tl_mat4_identity(),
		     &(tl_material){ .color = GREEN, .unlit = true });
	finish(*state);
	assert_int_equal(count_pixels(*state, RED), 0);
	assert_true(count_pixels(*state, GREEN) > 5000);
	tl_mesh_destroy(ball);
}

static void depth_tells_a_centimetre_apart_at_a_kilometre(void **state)
{
	tl_mesh *floor = tl_mesh_create_plane(tl_xy(9000, 9000), tl_xy(1, 1));
	tl_camera3d camera = { .eye = { 0, 700, 700 },
			       .up = { 0.3f, 1, 0 },
			       .near_distance = 0.01f };
	tl_pass *pass = tl_draw_3d(tl_surface_begin(*state), &camera);
	tl_draw_mesh(pass, floor, tl_mat4_translation(tl_xyz(0, 0.01f, 0)),
		     &(tl_material){ .color = GREEN, .unlit = true });
	tl_draw_mesh(pass, floor, tl_mat4_identity(),
		     &(tl_material){ .color = RED, .unlit = true });
	finish(*state);
	assert_in_range(count_pixels(*state, RED), 0, SIDE); /* along the far edge */
	assert_true(count_pixels(*state, GREEN) > SIDE * SIDE * 9 / 10);
	tl_mesh_destroy(floor);
}

static void a_billboard_shows_its_part_of_the_texture_upright_mirrored_or_turned(void **state)
{
	const tl_color pixels[] = { 0, RED, GREEN, 0, BLUE, TL_WHITE };
	tl_texture *texture = texture_of(3, 2, pixels, (tl_texture_options){ .nearest = true });
	const struct {
		float width, angle;
		tl_color top_left, top_right;
	} cases[] = { { 40, 0, RED, GREEN }, { -40, 0, GREEN, RED }, { 40, TL_PI / 2, BLUE, RED } };
	for (size_t i = 0; i < LENGTH(cases); i++) {
		tl_draw_billboard_with(begin_flat(*state), texture, tl_xyz(50, -30, 0),
				       tl_xy(cases[i].width, 40),
				       &(tl_billboard_options){ .source = { 1, 0, 2, 2 },
								.angle = cases[i].angle });
		finish(*state);
		assert_int_equal(pixel_at(*state, 30, 10), cases[i].top_left);
		assert_int_equal(pixel_at(*state, 69, 10), cases[i].top_right);
		assert_int_equal(count_pixels(*state, TL_WHITE), 20 * 20);
	}
	tl_texture_destroy(texture);
}

static void an_upright_billboard_is_foreshortened_from_above_and_lit_from_the_front(void **state)
{
	tl_camera3d camera = { .eye = { 30, 50 * sqrtf(3), 40 }, .ortho_height = SIDE };
	for (int upright = 0; upright < 2; upright++) {
		tl_pass *pass = tl_draw_3d(tl_surface_begin(*state), &camera);
		tl_add_light3d(pass,
			       &(tl_light3d){ TL_LIGHT_DIRECTIONAL, .direction = { -3, 0, -4 } });
		tl_draw_billboard_with(pass, NULL, tl_xyz(0, 0, 0), tl_xy(20, 40),
				       &(tl_billboard_options){ .upright = upright, .lit = true });
		finish(*state);
		assert_int_equal(SIDE * SIDE - count_pixels(*state, 0),
				 upright ? 20 * 20 : 20 * 40);
		float grey = upright ? 255 : 127.5f;
		assert_near(pixel_at(*state, SIDE / 2, SIDE / 2), tl_xyz(grey, grey, grey), 1);
	}
}

static void pixels_are_lit_by_the_formula_that_light_maps_use(void **state)
{
	const tl_light3d spot = { TL_LIGHT_SPOT, 0xffff8040,	   1.1f,	  { 40, -50, 40 },
				  150,		 { 1, -0.5f, -2 }, .spread = 1.5f };
	struct light3d light;
	assert_true(light3d_init(&light, &spot, sizeof spot));
	tl_pass *pass = begin_flat(*state);
	tl_add_light3d(pass, &spot);
	tl_draw_billboard_with(pass, NULL, tl_xyz(0, 0, 0), tl_xy(999, 999),
			       &(tl_billboard_options){ .lit = true });
	finish(*state);
	for (int y = 0; y < SIDE; y++) {
		for (int x = 0; x < SIDE; x++) {
			float share = light3d_falling_on(
				&light, tl_xyz((float)x + 0.5f, (float)-y - 0.5f, 0),
				tl_xyz(0, 0, 1));
			assert_near(pixel_at(*state, x, y), tl_vec3_scale(light.color, 255 * share),
				    0.6f);
		}
	}
	assert_in_range(count_pixels(*state, TL_BLACK), SIDE * SIDE / 10, SIDE * SIDE * 9 / 10);
}

static void with_no_light_or_material_a_mesh_is_still_shaded(void **state)
{
	tl_mesh *ball = tl_mesh_create_sphere(60, 0);
	tl_draw_mesh(begin_flat(*state), ball, tl_mat4_translation(tl_xyz(64, -64, 0)), NULL);
	finish(*state);
	assert_true((pixel_at(*state, 45, 35) & 255) > 240);
	assert_in_range(pixel_at(*state, 100, 105) & 255, 60, 100);
	tl_mesh_destroy(ball);
}

static void an_opaque_material_ignores_alpha(void **state)
{
	tl_texture *texture =
		texture_of(1, 1, (tl_color[]){ 0x80ff8000 }, (tl_texture_options){ 0 });
	tl_mesh *box = tl_mesh_create_box(tl_xyz(50, 50, 50));
	tl_draw_mesh(
		begin_flat(*state), box, tl_mat4_identity(),
		&(tl_material){
			.texture = texture, .color = 0x10ffffff, .unlit = true, .opaque = true });
	finish(*state);
	assert_int_equal(pixel_at(*state, 9, 9) >> 24, 255);
	assert_near(pixel_at(*state, 9, 9), tl_xyz(255, 128, 0), 1);
	tl_mesh_destroy(box);
	tl_texture_destroy(texture);
}

static void a_skinned_mesh_looks_like_one_that_was_bent_beforehand(void **state)
{
	tl_mesh *ring = tl_mesh_create_torus(1, 0.4f, 40);
	int count = ring->vertex_count;
	tl_mat4 joints[5];
	for (int i = 0; i < 5; i++)
		joints[i] = tl_mat4_place(tl_xyz(20, 0.2f * (float)i, 0),
					  tl_quat_about(tl_xyz(1, 0, 1), 0.3f * (float)i),
					  tl_xyz(1, 1, 1));
	struct influence *influences = calloc(count, sizeof *influences);
	tl_vec3 *at = calloc(count, 2 * sizeof *at), *normals = at + count;
	for (int i = 0; i < count; i++) {
		tl_vec3 p = ring->positions[i];
		influences[i] = (struct influence){ { 4, 1, 0, 2 },
						    { 2 + p.x, 2 - p.x, 2 + p.z, 2 - p.z } };
		for (int k = 0; k < 4; k++) {
			tl_mat4 joint = joints[influences[i].joints[k]];
			float weight = influences[i].weights[k] / 8;
			at[i] = tl_vec3_add(at[i], tl_vec3_scale(tl_mat4_point(joint, p), weight));
			normals[i] = tl_vec3_add(
				normals[i],
				tl_vec3_scale(tl_mat4_direction(joint, ring->normals[i]), weight));
		}
	}
	tl_mesh_options options = {
		ring->positions, ring->normals,		  NULL, NULL, ring->indices,
		count,		 3 * ring->triangle_count
	};
	tl_mesh *skinned = mesh_create_skinned(&options, influences, 5);
	options.positions = at;
	options.normals = normals;
	tl_mesh *bent = tl_mesh_create(&options);

	/* As it was made, it is out of sight. The near plane cuts it. */
	tl_camera3d camera = { .eye = { 20, 1.5f, 2 },
			       .target = { 20, 0, 0 },
			       .near_distance = 1.4f };
	tl_surface *other = tl_surface_create(SIDE, SIDE);
	tl_mat4 still = tl_mat4_identity();
	tl_draw_mesh(tl_draw_3d(tl_surface_begin(other), &camera), bent, still, NULL);
	pass_draw_skinned(tl_draw_3d(tl_surface_begin(*state), &camera), skinned, &still, NULL,
			  joints);
	memset(joints, 0, sizeof joints);
	finish(other);
	finish(*state);
	assert_true(count_pixels(other, 0) < SIDE * SIDE * 2 / 3);
	assert_in_range(count_differences(*state, other, 1), 0, 4);
	tl_surface_destroy(other);
	tl_mesh_destroy(ring);
	tl_mesh_destroy(skinned);
	tl_mesh_destroy(bent);
	free(influences);
	free(at);
}

/* With both sides drawn no cluster is culled by its cone, and a closed mesh hides its own back. */
static void culling_clusters_loses_nothing_that_shows(void **state)
{
	tl_mesh *ring = tl_mesh_create_torus(1, 0.4f, 100);
	tl_surface *surfaces[] = { *state, tl_surface_create(SIDE, SIDE) };
	tl_random random = { 5 };
	for (int round = 0; round < 12; round++) {
		tl_mat4 skew = tl_mat4_identity();
		for (int i = 0; i < 12; i++)
			skew.m[i / 3][i % 3] = tl_random_float(&random, -1, 1);
		tl_camera3d camera = { .eye = { 0, 1, 4 },
				       .field_of_view = 0.5f,
				       .ortho_height = (float)(round % 2 * 2) };
		for (int i = 0; i < 2; i++) {
			tl_draw_mesh(tl_draw_3d(tl_surface_begin(surfaces[i]), &camera), ring, skew,
				     &(tl_material){ .two_sided = i });
			finish(surfaces[i]);
		}
		assert_true(count_pixels(*state, 0) < SIDE * SIDE - 100);
		assert_in_range(count_differences(surfaces[0], surfaces[1], 0), 0, 4);
	}
	tl_surface_destroy(surfaces[1]);
	tl_mesh_destroy(ring);
}

static void a_point_is_projected_to_where_it_is_drawn_and_its_ray_leads_back(void **state)
{
	const tl_vec3 point = { 1, 2, -1 };
	for (int flat = 0; flat < 2; flat++) {
		tl_camera3d options = { .eye = { 3, 4, 5 },
					.ortho_height = flat ? 8 : 0,
					.viewport = { 10, 20, 100, 90 } };
		tl_vec2 at;
		assert_true(tl_camera3d_project(&options, tl_xy(SIDE, SIDE), point, &at));
		assert_false(
			tl_camera3d_project(&options, tl_xy(SIDE, SIDE), tl_xyz(6, 8, 10), NULL));
		tl_draw_billboard(tl_draw_3d(tl_surface_begin(*state), &options), NULL, point,
				  tl_xy(0.15f, 0.15f));
		finish(*state);
		assert_int_equal(pixel_at(*state, (int)at.x, (int)at.y), TL_WHITE);
		assert_in_range(count_pixels(*state, TL_WHITE), 1, 4);

		struct camera camera;
		tl_vec3 from, way;
		assert_true(camera_init(&camera, &options, sizeof options, tl_xy(SIDE, SIDE)));
		camera_ray(&camera, at, &from, &way);
		tl_vec3 reached =
			tl_vec3_add(from, tl_vec3_scale(way, tl_vec3_distance(from, point)));
		assert_float_equal(tl_vec3_distance(reached, point), 0, 1e-4);
	}
}

static void a_cutoff_of_1_makes_no_holes_where_the_vertices_are_opaque(void **state)
{
	/* The last vertex is unused, and gives the mesh some alpha. */
	tl_mesh *mesh = tl_mesh_create(&(tl_mesh_options){
		.positions = (tl_vec3[4]){ { -30, -9, -3 }, { 30, -9, -7 }, { 0, 40, -2 } },
		.colors = (tl_color[4]){ TL_WHITE, TL_WHITE, TL_WHITE },
		.indices = (uint32_t[]){ 0, 1, 2 },
		.vertex_count = 4,
		.index_count = 3 });
	tl_surface *surface = tl_surface_create(32, 32);
	tl_draw_mesh(tl_draw_3d(tl_surface_begin(surface), NULL), mesh, tl_mat4_identity(),
		     &(tl_material){ .alpha_cutoff = 1, .unlit = true });
	finish(surface);
	assert_int_equal(count_pixels(surface, TL_WHITE), 32 * 32);
	tl_surface_destroy(surface);
	tl_mesh_destroy(mesh);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(translucent_things_are_laid_from_back_to_front_whatever_their_order),
		TEST(of_two_things_in_one_place_the_later_shows),
		TEST(depth_tells_a_centimetre_apart_at_a_kilometre),
		TEST(a_billboard_shows_its_part_of_the_texture_upright_mirrored_or_turned),
		TEST(an_upright_billboard_is_foreshortened_from_above_and_lit_from_the_front),
		TEST(pixels_are_lit_by_the_formula_that_light_maps_use),
		TEST(with_no_light_or_material_a_mesh_is_still_shaded),
		TEST(an_opaque_material_ignores_alpha),
		TEST(a_skinned_mesh_looks_like_one_that_was_bent_beforehand),
		TEST(culling_clusters_loses_nothing_that_shows),
		TEST(a_point_is_projected_to_where_it_is_drawn_and_its_ray_leads_back),
		TEST(a_cutoff_of_1_makes_no_holes_where_the_vertices_are_opaque),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
