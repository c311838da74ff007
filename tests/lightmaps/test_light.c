#include <math.h>
#include <unistd.h>

#include "lightmaps/rooms.h"
#include "mesh/lightmaps/bake_file.h"

#define SIDE 128

static const tl_bake_options direct_only = { .bounce = -1, .occlusion = -1 };
static const tl_vec3 up = { 0, 1, 0 };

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

/* From -2 to 2. */
static tl_level *with_floor(void)
{
	tl_level *level = tl_level_create();
	add_quad(level, tl_xyz(-2, 0, -2), tl_xyz(0, 0, 4), tl_xyz(4, 0, 0), NULL);
	return level;
}

static void
light_with_nothing_in_its_way_is_what_the_pipeline_works_out_for_each_pixel(void **state)
{
	const struct {
		int width, height;
		tl_texture_options options;
	} textures[] = { { 0 },
			 { 32, 32, { 0 } },
			 { 37, 23, { 0 } },
			 { 4, 4, { 0 } },
			 { 32, 32, { .wrap_u = TL_WRAP_MIRROR, .wrap_v = TL_WRAP_CLAMP } },
			 { 32, 32, { .nearest = true } },
			 { 128, 128, { 0 } } };
	tl_light3d lights[] = {
		{ .at = { 0.5f, 2, 0 }, .range = 5, .color = TL_RGB(255, 200, 150) },
		{ TL_LIGHT_AMBIENT, .strength = 0.1f },
		{ TL_LIGHT_SPOT, .at = { -1, 4, 1 }, .spread = 2, .softness = 1, .strength = 0.5f }
	};
	tl_mesh *floor = quad_mesh(tl_xyz(-2, 0, -2), tl_xyz(0, 0, 4), tl_xyz(4, 0, 0));
	tl_surface *other = tl_surface_create(SIDE, SIDE);
	tl_camera3d camera = from_above(0, 0, 1, 4);
	for (size_t t = 0; t < LENGTH(textures); t++) {
		tl_texture *texture = t ? wavy_texture(textures[t].width, textures[t].height,
						       &textures[t].options)
					: NULL;
		tl_material material = { texture, .color = TL_RGB(250, 220, 240),
					 .emissive = TL_RGB(0, 10, 30) };
		tl_level *level = tl_level_create();
		tl_level_add_mesh(level, floor, tl_mat4_identity(), &material);
		tl_level_add_light(level, &lights[0], 0.1f);
		tl_level_add_light(level, &lights[1], 0);
		bake(level, NULL);
		assert_int_equal(vertex_lit_triangles(level), 0);

		tl_pass *pass = tl_draw_3d(tl_surface_begin(other), &camera);
		for (size_t i = 0; i < LENGTH(lights); i++)
			tl_add_light3d(pass, &lights[i]);
		tl_draw_mesh(pass, floor, tl_mat4_identity(), &material);
		tl_surface_end(other);
		assert_in_range(difference(shoot(*state, level, &camera, &lights[2]),
					   tl_surface_image(other)),
				0, 8);
		tl_level_destroy(level);
		tl_texture_destroy(texture);
	}
	tl_surface_destroy(other);
	tl_mesh_destroy(floor);
}

static void a_curved_mesh_is_lit_at_its_vertices_as_the_pipeline_lights_it(void **state)
{
	tl_light3d sun = { TL_LIGHT_DIRECTIONAL, .strength = 1.3f, .direction = { 0.2f, -1, 0 },
			   .baked = true };
	tl_light3d lamp = { .at = { 0, 3, 1 }, .color = TL_RGB(0, 200, 100) };
	tl_material material = { .color = TL_RGB(150, 100, 120) };
	tl_mesh *ball = tl_mesh_create_sphere(1, 24);
	tl_level *level = tl_level_create();
	tl_level_add_mesh(level, ball, tl_mat4_identity(), &material);
	tl_level_add_light(level, &sun, 0);
	bake(level, NULL);
	assert_int_equal(level->surfaces.count, 0);

	tl_surface *surfaces[] = { *state, tl_surface_create(SIDE, SIDE) };
	tl_camera3d camera = from_above(0, 0, 2, 1.2f);
	for (int i = 0; i < 2; i++) {
		tl_pass *pass = tl_draw_3d(tl_surface_begin(surfaces[i]), &camera);
		tl_add_light3d(pass, &sun);
		tl_add_light3d(pass, &lamp);
		tl_draw_level(pass, i ? NULL : level);
		tl_draw_mesh(pass, i ? ball : NULL, tl_mat4_identity(), &material);
		tl_surface_end(surfaces[i]);
	}
	assert_in_range(difference(tl_surface_image(surfaces[0]), tl_surface_image(surfaces[1])), 0,
			5);
	tl_surface_destroy(surfaces[1]);
	tl_mesh_destroy(ball);
	tl_level_destroy(level);
}

static tl_level *under_half_a_roof(const tl_material *roof, float radius)
{
	tl_level *level = with_floor();
	add_quad(level, tl_xyz(0, 2, -9), tl_xyz(0, 0, 18), tl_xyz(3, 0, 0), roof);
	tl_level_add_light(level, &(tl_light3d){ .type = TL_LIGHT_DIRECTIONAL }, radius);
	bake(level, &direct_only);
	return level;
}

static void a_shadow_is_half_dark_at_its_edge_and_softer_from_a_larger_light(void **state)
{
	tl_camera3d camera = from_above(0, 0, 1, 4);
	for (int large = 0; large < 2; large++) {
		tl_level *level = under_half_a_roof(NULL, large ? 0.4f : 0);
		const tl_image *image = shoot(*state, level, &camera, NULL);
		assert_int_equal(green_at(image, &camera, tl_xyz(-1.3f, 0, 0)), 255);
		assert_int_equal(green_at(image, &camera, tl_xyz(1.3f, 0, 0)), 0);
		assert_near(green_at(image, &camera, tl_xyz(0, 0, 0)), 128, 30);
		assert_near(green_at(image, &camera, tl_xyz(0.4f, 0, 0)), large ? 64 : 0,
			    large * 30);
		tl_level_destroy(level);
	}
}

static void glass_and_unlit_things_cast_no_shadow_and_cut_outs_cast_their_shape(void **state)
{
	tl_texture *texture = half_clear_texture();
	const tl_material roofs[] = { { .unlit = true },
				      { .color = TL_RGBA(255, 255, 255, 100) },
				      { texture, .alpha_cutoff = 0.5f } };
	tl_camera3d camera = from_above(0, 0, 1, 4);
	for (size_t i = 0; i < LENGTH(roofs); i++) {
		tl_level *level = under_half_a_roof(&roofs[i], 0);
		const tl_image *image = shoot(*state, level, &camera, NULL);
		assert_near(green_at(image, &camera, tl_xyz(1, 0, 0.25f)), 255, 20);
		assert_near(green_at(image, &camera, tl_xyz(1, 0, 0.75f)), i == 2 ? 0 : 255, 20);
		tl_level_destroy(level);
	}
	tl_texture_destroy(texture);
}

/* A wall with no thickness stands at an angle, on one floor. Returns its normal, to the light. */
static tl_vec3 divide_room(tl_level *level, float angle, float low_course)
{
	add_room(level, tl_xyz(3, 2, 3), tl_mat4_translation(tl_xyz(-1.53f, 0, -1.47f)), NULL);
	tl_vec3 along = { tl_cos(angle), 0, tl_sin(angle) }, normal = tl_vec3_cross(along, up);
	tl_vec3 start = tl_vec3_scale(along, -2.5f), whole = tl_vec3_scale(along, 5);
	add_quad(level, start, whole, tl_xyz(0, low_course, 0),
		 &(tl_material){ .color = TL_RGB(200, 200, 200), .two_sided = true });
	start.y = low_course;
	add_quad(level, start, whole, tl_xyz(0, 2 - low_course, 0),
		 &(tl_material){ .two_sided = true });
	return normal;
}

static int brightest(const tl_image *image)
{
	int most = 0;
	for (int i = 0; i < SIDE * SIDE; i++)
		most = MAX(most, (int)(tl_image_pixel(image, i % SIDE, i / SIDE) >> 8 & 255));
	return most;
}

static void no_light_gets_past_a_thin_wall_and_no_dark_gets_back(void **state)
{
	for (int round = 0; round < 12; round++) {
		tl_level *level = tl_level_create();
		tl_vec3 normal = divide_room(level, (float)round * 0.37f, round % 2 ? 0.08f : 1);
		tl_light3d light = { .at = vec3_step(up, normal, round == 2 ? 0.05f : 0.8f),
				     .strength = 3 };
		tl_level_add_light(level, &light, 0.2f);
		bake(level, NULL);
		tl_level_set_moving_shadows(level, true);
		for (int look = -1; look <= 1; look++) {
			tl_camera3d camera = { vec3_step(up, normal, -1.2f),
					       { 0, 1 + (float)look, 0 },
					       .field_of_view = 2.2f };
			assert_int_equal(brightest(shoot(*state, level, &camera, &light)), 0);
		}
		assert_true(tl_level_light_at(level, vec3_step(up, normal, -0.1f), normal).y == 0);
		tl_camera3d camera = from_above(0, 0, 0.05f, 1);
		assert_int_equal(green_at(shoot(*state, level, &camera, NULL), &camera,
					  tl_vec3_scale(normal, 0.02f)),
				 255);
		tl_level_destroy(level);
	}
}

static void the_floor_is_not_dark_at_the_foot_of_a_column_or_beside_a_rug(void **state)
{
	tl_level *level = with_floor();
	add_owned(level, tl_mesh_create_cylinder(0.45f, 0.1f, 1, 32),
		  tl_mat4_translation(tl_xyz(-1, 0.5f, 0.03f)), NULL);
	add_quad(level, tl_xyz(0.53f, 0.01f, -0.5f), tl_xyz(0, 0, 1), tl_xyz(1, 0, 0), NULL);
	tl_level_add_light(level, &(tl_light3d){ TL_LIGHT_DIRECTIONAL, .strength = 0.8f }, 0);
	bake(level, &direct_only);
	tl_camera3d camera = from_above(0, 0, 2, 4);
	const tl_image *image = shoot(*state, level, &camera, NULL);
	for (int i = 0; i < 24; i++) {
		tl_vec3 beside = { -1 + 0.49f * tl_cos((float)i), 0,
				   0.03f + 0.49f * tl_sin((float)i) };
		assert_near(green_at(image, &camera, beside), 204, 4);
	}
	assert_near(green_at(image, &camera, tl_xyz(0.49f, 0, 0)), 204, 1);
	tl_level_destroy(level);
}

static void corners_are_shaded_and_a_red_wall_reddens_the_floor(void **state)
{
	tl_level *level = with_floor();
	add_quad(level, tl_xyz(-2, 0, -2), tl_xyz(0, 4, 0), tl_xyz(0, 0, 4),
		 &(tl_material){ .color = TL_RGB(255, 0, 0) });
	tl_level_add_light(level, &(tl_light3d){ TL_LIGHT_AMBIENT, .strength = 0.4f }, 0);
	tl_level_add_light(level, &(tl_light3d){ TL_LIGHT_DIRECTIONAL, .direction = { -1, 0, 0 } },
			   0);
	bake(level, NULL);
	tl_camera3d camera = from_above(0, 0, 1, 4);
	const tl_image *image = shoot(*state, level, &camera, NULL);
	assert_int_equal(green_at(image, &camera, tl_xyz(0, 0, 0)), 102);
	assert_near(green_at(image, &camera, tl_xyz(-1.99f, 0, 0)), 55, 8);
	/* The wall's form factor from the floor's middle, by Lambert's formula for a polygon. */
	double seen = (atan(1) - atan(2 / sqrt(20)) * 2 / sqrt(20)) / M_PI;
	assert_near((tl_image_pixel(image, SIDE / 2, SIDE / 2) >> 16 & 255) / 255.0, 0.4 + seen,
		    0.03);
	assert_near(tl_level_light_at(level, tl_xyz(0, 0, 0), up).x, 0.4 + seen, 0.03);
	tl_level_destroy(level);
}

static void a_moving_thing_is_lit_as_the_floor_under_it_is(void **state)
{
	tl_level *level = with_floor();
	add_quad(level, tl_xyz(0, 2, -3), tl_xyz(0, 0, 6), tl_xyz(3, 0, 0), NULL);
	tl_level_add_light(level, &(tl_light3d){ TL_LIGHT_AMBIENT, .strength = 0.2f }, 0);
	tl_level_add_light(level, &(tl_light3d){ .at = { 0, 4, 0 } }, 0.05f);
	bake(level, &direct_only);
	tl_mesh *tile = tl_mesh_create_plane(tl_xy(0.5f, 0.5f), tl_xy(1, 1));
	tl_camera3d camera = from_above(0, 0, 1, 4);
	for (int side = -1; side <= 1; side += 2) {
		tl_vec3 at = { (float)side, 0.01f, 0 };
		int floor = green_at(shoot(*state, level, &camera, NULL), &camera, at);
		assert_true(side > 0 ? floor == 51 : floor > 200);
		tl_pass *pass = tl_draw_3d(tl_surface_begin(*state), &camera);
		tl_add_level_light(pass, level, at);
		tl_draw_mesh(pass, tile, tl_mat4_translation(at), NULL);
		tl_surface_end(*state);
		assert_near(green_at(tl_surface_image(*state), &camera, at), floor, 2);
	}
	tl_mesh_destroy(tile);
	tl_level_destroy(level);
}

static tl_level *furnished(float strength)
{
	tl_level *level = tl_level_create();
	add_room(level, tl_xyz(2, 2, 2), tl_mat4_identity(),
		 &(tl_material){ .color = TL_RGB(200, 180, 90) });
	add_box(level, tl_xyz(0.7f, 0.25f, 1), tl_xyz(0.5f, 0.5f, 0.5f), NULL);
	add_owned(level, tl_mesh_create_sphere(0.2f, 8), tl_mat4_translation(tl_xyz(1.4f, 0.6f, 1)),
		  NULL);
	tl_level_add_light(level, &(tl_light3d){ .at = { 1, 1.7f, 0.8f }, .strength = strength },
			   0.1f);
	return level;
}

static void assert_same_light(const tl_level *a, const tl_level *b)
{
	assert_int_equal(a->light_count, b->light_count);
	assert_memory_equal(a->light, b->light, a->light_count * sizeof *a->light);
}

static void the_bake_is_the_same_on_any_threads_with_or_without_simd(void **state)
{
	tl_level *one = furnished(1), *many = furnished(1);
	one->no_simd = true;
	bake(one, &(tl_bake_options){ .threads = 1 });
	bake(many, &(tl_bake_options){ .threads = 3 });
	assert_same_light(one, many);
	tl_level_destroy(one);
	tl_level_destroy(many);
}

static void a_saved_bake_is_read_only_if_it_is_whole_and_of_the_same_level(void **state)
{
	char path[] = "/tmp/tearless-bake-XXXXXX";
	close(mkstemp(path));
	tl_bake_options options = { .luxel_size = 0.4f, .file = path };
	tl_level *levels[] = { furnished(1), furnished(1), furnished(2) };
	for (int i = 0; i < 3; i++) {
		bake(levels[i], &options);
		assert_int_equal(tl_level_get_info(levels[i])->read_from_file, i == 1);
		assert_true(tl_level_save_bake(levels[0], path));
	}
	assert_same_light(levels[0], levels[1]);

	uint8_t bytes[1 << 14];
	FILE *file = fopen(path, "rb");
	size_t size = fread(bytes, 1, sizeof bytes, file);
	fclose(file);
	unlink(path);
	assert_true(bake_file_decode(levels[1], bytes, size));
	for (size_t i = 0; i < size; i += i < 32 ? 1 : 97) {
		assert_false(bake_file_decode(levels[1], bytes, i));
		bytes[i] ^= 0x55;
		assert_false(bake_file_decode(levels[1], bytes, size));
		bytes[i] ^= 0x55;
	}
	assert_same_light(levels[0], levels[1]);
	assert_false(tl_level_save_bake(levels[0], "/no/such/folder/a.light"));
	assert_contains(tl_error(), "/no/such/folder/a.light");
	for (int i = 0; i < 3; i++)
		tl_level_destroy(levels[i]);
}

/* A column stands on the axis of a round floor that glows, so its light is the same all round. */
static void light_that_bounces_onto_a_curved_mesh_has_no_streaks(void **state)
{
	tl_level *level = tl_level_create();
	add_owned(level, tl_mesh_create_cylinder(0.5f, 0.5f, 1, 32),
		  tl_mat4_translation(tl_xyz(0, 0.5f, 0)), NULL);
	add_owned(level, tl_mesh_create_cylinder(1.2f, 1.2f, 0.01f, 16), tl_mat4_identity(),
		  &(tl_material){ .color = TL_BLACK, .emissive = TL_WHITE });
	bake(level, &(tl_bake_options){ .occlusion = -1 });
	tl_camera3d camera = { .eye = { 0, 0.5f, 2 }, .target = { 0, 0.5f, 0 }, .ortho_height = 1 };
	const tl_image *image = shoot(*state, level, &camera, NULL);
	for (int row = 1; row < 8; row++) {
		int least = 255, most = 0;
		for (int column = -9; column <= 9; column++) {
			int green = green_at(image, &camera,
					     tl_xyz((float)column / 20, (float)row / 8, 0));
			least = MIN(least, green);
			most = MAX(most, green);
		}
		/* Unsmoothed, most rows vary by 7 to 11. */
		assert_true(least > 10);
		assert_in_range(most - least, 0, 5);
	}
	tl_level_destroy(level);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			light_with_nothing_in_its_way_is_what_the_pipeline_works_out_for_each_pixel),
		cmocka_unit_test(a_curved_mesh_is_lit_at_its_vertices_as_the_pipeline_lights_it),
		cmocka_unit_test(a_shadow_is_half_dark_at_its_edge_and_softer_from_a_larger_light),
		cmocka_unit_test(
			glass_and_unlit_things_cast_no_shadow_and_cut_outs_cast_their_shape),
		cmocka_unit_test(no_light_gets_past_a_thin_wall_and_no_dark_gets_back),
		cmocka_unit_test(the_floor_is_not_dark_at_the_foot_of_a_column_or_beside_a_rug),
		cmocka_unit_test(corners_are_shaded_and_a_red_wall_reddens_the_floor),
		cmocka_unit_test(a_moving_thing_is_lit_as_the_floor_under_it_is),
		cmocka_unit_test(the_bake_is_the_same_on_any_threads_with_or_without_simd),
		cmocka_unit_test(a_saved_bake_is_read_only_if_it_is_whole_and_of_the_same_level),
		cmocka_unit_test(light_that_bounces_onto_a_curved_mesh_has_no_streaks),
	};
	return cmocka_run_group_tests(tests, set_up, tear_down);
}
