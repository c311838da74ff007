#include <math.h>

#include "lightmaps/rooms.h"
#include "mesh/lightmaps/build.h"

static const tl_bake_options direct_only = { .bounce = -1, .occlusion = -1 };

static int surfaces_of_tiles(bool leaves_a_corner, bool has_two_colors)
{
	tl_texture *texture = wavy_texture(16, 16, NULL);
	tl_level *level = tl_level_create();
	for (int z = 0; z < 4; z++)
		for (int x = 0; x < 4; x++)
			if (!leaves_a_corner || x < 2 || z < 2)
				add_quad(level, tl_xyz((float)x, 0, (float)z), tl_xyz(0, 0, 1),
					 tl_xyz(1, 0, 0),
					 &(tl_material){ texture, .color = has_two_colors && x
										   ? TL_BLACK
										   : TL_WHITE });
	bake(level, &(tl_bake_options){ .luxel_size = 0.5f });
	int count = (int)level->surfaces.count;
	tl_level_destroy(level);
	tl_texture_destroy(texture);
	return count;
}

static void tiles_of_one_material_and_mapping_merge(void **state)
{
	assert_int_equal(surfaces_of_tiles(false, false), 1);
	assert_int_equal(surfaces_of_tiles(false, true), 2);
	assert_in_range(surfaces_of_tiles(true, false), 2, 3);
}

static double area_of_surfaces(const tl_level *level)
{
	double area = 0;
	for (size_t i = 0; i < level->surfaces.count; i++) {
		struct ring ring = level->surfaces.items[i].outline;
		const tl_vec3 *p = level->corners.items + ring.first;
		for (uint32_t k = 2; k < ring.count; k++)
			area += tl_vec3_length(
					corners_cross(&(struct corners){ p[0], p[k - 1], p[k] })) /
				2;
	}
	return area;
}

static void surfaces_cover_a_face_and_stay_small_however_fine_its_texture(void **state)
{
	tl_texture *texture = wavy_texture(100, 60, NULL);
	tl_surface *screen = tl_surface_create(32, 32);
	for (int power = -2; power <= 3; power++) {
		float repeats = tl_pow(7, (float)power);
		tl_level *level = tl_level_create();
		add_owned(level, tl_mesh_create_plane(tl_xy(7, 5), tl_xy(7 * repeats, 3 * repeats)),
			  tl_mat4_rotation(tl_xyz(1, 2, 3), 0.4f),
			  &(tl_material){ .texture = texture });
		bake(level, &direct_only);
		assert_near(area_of_surfaces(level), 35, 0.01);
		for (size_t i = 0; i < level->surfaces.count; i++) {
			const struct surface *surface = &level->surfaces.items[i];
			const struct chart *chart = &level->charts.items[surface->chart];
			struct cutting cutting = cutting_of(surface, chart, chart->finest_level);
			assert_in_range(MAX(cutting.stride, cutting.height), 2, SURFACE_MAX_TEXELS);
			assert_in_range(MAX(surface->luxels.columns, surface->luxels.rows), 2,
					SURFACE_MAX_LUXELS);
		}
		tl_level_set_cache_size(level, 0);
		tl_camera3d camera = { { 0, 0.05f, 0 }, { 1, -1, 0 }, .near_distance = 0.001f };
		assert_int_equal(tl_image_pixel(shoot(screen, level, &camera, NULL), 16, 30),
				 TL_BLACK);
		tl_level_destroy(level);
	}
	tl_surface_destroy(screen);
	tl_texture_destroy(texture);
}

/* A closed shell of uneven triangles, seen from inside. Each has a mapping of its own. */
static void add_cave(tl_level *level, tl_random *random, const tl_texture *texture)
{
	tl_mesh *sphere = tl_mesh_create_sphere(2, 6);
	tl_mat4 place =
		tl_mat4_place(random_point(random, 0.2f), tl_quat_about(random_point(random, 1), 1),
			      tl_xyz(1, 1.3f, 0.9f));
	for (int i = 0; i < sphere->triangle_count; i++) {
		tl_vec3 points[3], normals[3];
		tl_vec2 uvs[3];
		tl_mat4 mapping = tl_mat4_rotation(random_point(random, 1), 2);
		for (int k = 0; k < 3; k++) {
			points[k] = sphere->positions[sphere->indices[3 * i + 2 - k]];
			normals[k] = tl_vec3_scale(points[k], -1);
			uvs[k] = tl_xy(tl_mat4_point(mapping, points[k]).x,
				       tl_mat4_point(mapping, points[k]).y);
		}
		tl_mesh_options mesh = { points, i % 4 ? NULL : normals, uvs, .vertex_count = 3 };
		add_owned(level, tl_mesh_create(&mesh), place,
			  &(tl_material){ i % 3 ? texture : NULL, .unlit = i % 7 == 0 });
	}
	tl_mesh_destroy(sphere);
}

static void a_closed_level_shows_no_crack(void **state)
{
	tl_random random = { 5 };
	tl_texture *texture = wavy_texture(32, 32, NULL);
	tl_surface *screen = tl_surface_create(320, 240);
	tl_level *level = tl_level_create();
	add_cave(level, &random, texture);
	bake(level, &(tl_bake_options){ .luxel_size = 0.04f, .bounce = -1, .occlusion = -1 });
	assert_in_range(level->surfaces.count, 100, 5000);
	assert_in_range(vertex_lit_triangles(level), 200, 20000);
	for (int view = 0; view < 12; view++) {
		tl_camera3d camera = { .eye = random_point(&random, 0.5f), .field_of_view = 2 };
		const tl_image *image = shoot(screen, level, &camera, NULL);
		for (int i = 0; i < 320 * 240; i++)
			if (tl_image_pixel(image, i % 320, i / 320) == BACKDROP)
				fail_msg("view %d has a hole at %d, %d", view, i % 320, i / 320);
	}
	tl_level_destroy(level);
	tl_surface_destroy(screen);
	tl_texture_destroy(texture);
}

static void leaving_out_what_walls_hide_changes_no_pixel(void **state)
{
	tl_random random = { 6 };
	tl_level *level = tl_level_create();
	for (int i = 0; i < 60; i++) {
		tl_vec3 at = random_point(&random, 3),
			size = i < 10 ? tl_xyz(4, 3, 0.3f) : tl_xyz(0.5f, 0.4f, 0.5f);
		tl_mat4 place = tl_mat4_place(at, tl_quat_about(random_point(&random, 1), 2),
					      tl_xyz(1, 1, 1));
		tl_material material = { .emissive = tl_random_bits(&random),
					 .two_sided = i % 4 == 0 };
		add_owned(level,
			  i % 2 ? tl_mesh_create_box(size)
				: tl_mesh_create_plane(tl_xy(size.x, size.y), tl_xy(1, 1)),
			  place, &material);
	}
	bake(level, &(tl_bake_options){ .luxel_size = 0.3f, .bounce = -1, .occlusion = -1 });
	tl_surface *with = tl_surface_create(96, 64), *without = tl_surface_create(96, 64);
	size_t occluders = level->occluders.all.count;
	int hidden = 0;
	for (int view = 0; view < 60; view++) {
		tl_camera3d camera = { .eye = random_point(&random, 4),
				       .near_distance = view % 2 ? 0.05f : 0.7f };
		level->occluders.all.count = 0;
		shoot(without, level, &camera, NULL);
		level->occluders.all.count = occluders;
		assert_int_equal(
			difference(shoot(with, level, &camera, NULL), tl_surface_image(without)),
			0);

		struct blinds blinds;
		blinds_find(&blinds, &level->occluders, tl_draw_3d(tl_surface_begin(with), &camera),
			    0.002f);
		for (size_t i = 0; i < level->surfaces.count; i++)
			hidden += blinds_hide(&blinds, level->surfaces.items[i].bounds);
	}
	assert_true(hidden > 60 * (int)level->surfaces.count / 10);
	tl_surface_destroy(with);
	tl_surface_destroy(without);
	tl_level_destroy(level);
}

static void a_cut_out_has_a_light_map_on_each_side_and_shows_what_is_behind(void **state)
{
	tl_texture *texture = half_clear_texture();
	tl_level *level = tl_level_create();
	add_quad(level, tl_xyz(0, 0, 0), tl_xyz(1, 0, 0), tl_xyz(0, 1, 0),
		 &(tl_material){ texture, .alpha_cutoff = 0.5f, .two_sided = true });
	tl_level_add_light(level, &(tl_light3d){ TL_LIGHT_DIRECTIONAL, .direction = { 0, 0, -1 } },
			   0);
	bake(level, NULL);
	assert_int_equal(level->surfaces.count, 2);
	tl_surface *screen = tl_surface_create(32, 32);
	for (int side = -1; side <= 1; side += 2) {
		tl_camera3d camera = { { 0.5f, 0.5f, (float)side },
				       { 0.5f, 0.5f, 0 },
				       .ortho_height = 1 };
		const tl_image *image = shoot(screen, level, &camera, NULL);
		assert_int_equal(tl_image_pixel(image, 16 - 8 * side, 16), BACKDROP);
		assert_int_equal(tl_image_pixel(image, 16 + 8 * side, 16),
				 side > 0 ? TL_WHITE : TL_BLACK);
	}
	tl_surface_destroy(screen);
	tl_level_destroy(level);
	tl_texture_destroy(texture);
}

static void two_sided_glass_is_drawn_once_from_each_side_in_that_sides_light(void **state)
{
	tl_level *level = tl_level_create();
	add_quad(level, tl_xyz(0, 0, 0), tl_xyz(1, 0, 0), tl_xyz(0, 1, 0),
		 &(tl_material){ .color = TL_RGBA(255, 255, 255, 128), .two_sided = true });
	tl_level_add_light(level, &(tl_light3d){ TL_LIGHT_DIRECTIONAL, .direction = { 0, 0, -1 } },
			   0);
	bake(level, NULL);
	tl_surface *screen = tl_surface_create(32, 32);
	for (int side = -1; side <= 1; side += 2) {
		tl_camera3d camera = { .eye = { 0.5f, 0.5f, (float)side },
				       .target = { 0.5f, 0.5f, 0 } };
		tl_color pixel = tl_image_pixel(shoot(screen, level, &camera, NULL), 12, 14);
		assert_near(pixel >> 8 & 255, side > 0 ? 128 : 0, 1);
		assert_near(pixel & 255, side > 0 ? 255 : 127, 1);
	}
	tl_surface_destroy(screen);
	tl_level_destroy(level);
}

static void assert_refused(tl_level *level, const tl_bake_options *options, const char *why)
{
	assert_false(tl_level_bake_with(level, options));
	assert_contains(tl_error(), why);
	tl_level_destroy(level);
}

static tl_level *one_box(float size)
{
	tl_level *level = tl_level_create();
	add_box(level, tl_xyz(0, 0, 0), tl_xyz(size, size, size), NULL);
	return level;
}

static void a_level_that_cannot_be_baked_says_why(void **state)
{
	assert_refused(NULL, NULL, "there is no level");
	assert_refused(tl_level_create(), NULL, "no triangles");
	assert_refused(one_box(1), &(tl_bake_options){ .luxel_size = NAN }, "luxel_size must be");
	assert_refused(one_box(1), &(tl_bake_options){ .luxel_size = 1.0001e6f },
		       "luxel_size must be");
	assert_refused(one_box(1), &(tl_bake_options){ .luxel_size = 0.9999e-4f },
		       "luxel_size must be");
	assert_refused(one_box(1), &(tl_bake_options){ .threads = -1 }, "threads");
	assert_refused(one_box(1000), NULL, "too large");
	assert_refused(one_box(1e5f), NULL, "from the origin");

	tl_level *level = one_box(1);
	assert_int_equal(tl_level_add_mesh(level, NULL, tl_mat4_identity(), NULL), -1);
	tl_fail("something else");
	assert_refused(level, NULL, "part 1 of the level has no mesh");

	level = one_box(1);
	tl_mesh *box = tl_mesh_create_box(tl_xyz(1, 1, 1));
	assert_int_equal(
		tl_level_add_mesh(level, box, tl_mat4_translation(tl_xyz(NAN, 0, 0)), NULL), -1);
	tl_mesh_destroy(box);
	assert_refused(level, NULL, "not at a finite position");

	level = one_box(1);
	for (int i = 0; i <= TL_LEVEL_MAX_LIGHTS; i++)
		assert_int_equal(tl_level_add_light(level, NULL, 0), i < TL_LEVEL_MAX_LIGHTS);
	assert_refused(level, NULL, "more than 1024 lights");

	level = tl_level_create();
	for (int rod = 0; rod < 600; rod++)
		add_owned(level, tl_mesh_create_box(tl_xyz(16000, 0.1f, 0.1f)),
			  tl_mat4_translation(tl_xyz(0, rod, 0)),
			  &(tl_material){ .color = TL_RGBA(255, 255, 255, 128) });
	assert_refused(level, &(tl_bake_options){ .luxel_size = 1 }, "more than 2097152 polygons");

	level = one_box(1);
	bake(level, NULL);
	assert_refused(level, NULL, "is baked");
}

static void a_level_of_only_a_far_unlit_sky_or_of_specks_is_baked(void **state)
{
	for (int is_sky = 0; is_sky < 2; is_sky++) {
		tl_level *level = tl_level_create();
		add_owned(level, tl_mesh_create_sphere(is_sky ? 1e6f : 1e-5f, 8),
			  tl_mat4_identity(), &(tl_material){ .unlit = is_sky });
		bake(level, NULL);
		assert_int_equal(vertex_lit_triangles(level) > 0, is_sky);
		tl_level_destroy(level);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(tiles_of_one_material_and_mapping_merge),
		cmocka_unit_test(surfaces_cover_a_face_and_stay_small_however_fine_its_texture),
		cmocka_unit_test(a_closed_level_shows_no_crack),
		cmocka_unit_test(leaving_out_what_walls_hide_changes_no_pixel),
		cmocka_unit_test(a_cut_out_has_a_light_map_on_each_side_and_shows_what_is_behind),
		cmocka_unit_test(two_sided_glass_is_drawn_once_from_each_side_in_that_sides_light),
		cmocka_unit_test(a_level_that_cannot_be_baked_says_why),
		cmocka_unit_test(a_level_of_only_a_far_unlit_sky_or_of_specks_is_baked),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
