#include "lightmaps/rooms.h"
#include "mesh/lightmaps/level.h"
#include "render/surface.h"
#include "support/allocations.h"

#define WIDTH 192
#define HEIGHT 128

static const tl_camera3d camera = { .eye = { 0.5f, 1.2f, 2 }, .target = { 6, 1, 2.3f } };

/* Two rooms in a row, with no door. */
static int set_up(void **state)
{
	tl_texture *texture = wavy_texture(64, 48, NULL);
	tl_level *level = *state = tl_level_create();
	for (int i = 0; i < 2; i++)
		add_room(level, tl_xyz(6, 2.5f, 4),
			 tl_mat4_translation(tl_xyz(6.2f * (float)i, 0, 0)),
			 &(tl_material){ .texture = texture });
	add_box(level, tl_xyz(3, 0.4f, 1.5f), tl_xyz(0.8f, 0.8f, 0.8f), NULL);
	add_owned(level, tl_mesh_create_sphere(0.3f, 8), tl_mat4_translation(tl_xyz(4, 1, 3)),
		  NULL);
	tl_texture_destroy(texture);
	tl_level_add_light(level, &(tl_light3d){ .at = { 2, 2, 2 } }, 0.1f);
	return !tl_level_bake_with(level, &(tl_bake_options){ .bounce = -1, .threads = 2 });
}

static int tear_down(void **state)
{
	tl_level_destroy(*state);
	return 0;
}

static tl_light3d lamp_at(int step)
{
	return (tl_light3d){ .at = { 3 + 0.1f * (float)step, 0.5f, 3.5f }, .range = 1.2f };
}

static tl_camera3d camera_at(int step)
{
	tl_camera3d moved = camera;
	moved.eye.x += 0.6f * (float)step;
	moved.target.z += 3 * tl_sin((float)step * 2);
	return moved;
}

static void the_budget_the_threads_and_simd_change_no_pixel(void **state)
{
	tl_level *level = *state;
	enum {
		STEPS = 4
	};
	tl_surface *wanted[STEPS];
	const size_t budgets[] = { 32 << 20, 100000, 9000, 0 };
	for (size_t b = 0; b < LENGTH(budgets); b++) {
		assert_true(tl_level_set_cache_size(level, budgets[b]));
		struct cache_counts before = level->cache.counts;
		tl_surface *screen = tl_surface_create_with(
			WIDTH, HEIGHT,
			&(tl_surface_options){ .threads = 1 + (int)b, .no_simd = b == 1 });
		for (int step = 0; step < STEPS; step++) {
			tl_camera3d view = camera_at(step);
			tl_light3d lamp = lamp_at(step);
			tl_level_set_moving_shadows(level, step == STEPS - 1);
			if (b == 0)
				shoot(wanted[step] = tl_surface_create(WIDTH, HEIGHT), level, &view,
				      &lamp);
			assert_int_equal(difference(shoot(screen, level, &view, &lamp),
						    tl_surface_image(wanted[step])),
					 0);
			assert_true(tl_level_get_info(level)->cached_bytes <= budgets[b]);
		}
		assert_int_equal(level->cache.counts.evictions > before.evictions,
				 b == 1 || b == 2);
		tl_surface_destroy(screen);
	}
	for (int step = 0; step < STEPS; step++)
		tl_surface_destroy(wanted[step]);
	tl_level_set_moving_shadows(level, false);
}

static uint64_t builds_for(tl_surface *screen, const tl_level *level, const tl_camera3d *view,
			   const tl_light3d *lamp)
{
	uint64_t before = level->cache.counts.builds;
	shoot(screen, level, view, lamp);
	return level->cache.counts.builds - before;
}

static void a_still_scene_builds_nothing_and_paints_nothing(void **state)
{
	tl_level_set_cache_size(*state, 0);
	tl_surface *screen = tl_surface_create(WIDTH, HEIGHT);
	tl_light3d lamp = lamp_at(0);
	assert_true(builds_for(screen, *state, &camera, &lamp) > 0);
	assert_int_equal(builds_for(screen, *state, &camera, &lamp), 0);
	assert_int_equal(screen->bins.changed_count, 0);
	tl_surface_destroy(screen);
}

static void a_lamp_rebuilds_only_what_it_touches_and_a_turn_of_the_head_nothing(void **state)
{
	tl_level *level = *state;
	tl_level_set_cache_size(level, 32 << 20);
	tl_surface *screen = tl_surface_create(WIDTH, HEIGHT);
	uint64_t all = builds_for(screen, level, &camera, NULL),
		 bytes = tl_level_get_info(level)->cached_bytes;
	for (int step = 0; step < 3; step++) {
		tl_light3d lamp = lamp_at(step);
		assert_in_range(builds_for(screen, level, &camera, &lamp), 1, all / 3);
	}
	assert_in_range(builds_for(screen, level, &camera, NULL), 1, all / 3);
	assert_int_equal(tl_level_get_info(level)->cached_bytes, bytes);
	assert_int_equal(builds_for(screen, level, &camera,
				    &(tl_light3d){ .at = { 3, 1, 2 }, .baked = true }),
			 0);

	tl_camera3d turned = camera;
	turned.target.z += 1;
	shoot(screen, level, &turned, NULL);
	uint64_t hits = level->cache.counts.hits;
	assert_int_equal(builds_for(screen, level, &camera, NULL), 0);
	assert_int_equal(level->cache.counts.hits - hits, all);
	tl_surface_destroy(screen);
}

static void a_hidden_room_is_never_built(void **state)
{
	tl_level *level = *state;
	tl_level_set_cache_size(level, 32 << 20);
	tl_surface *screen = tl_surface_create(WIDTH, HEIGHT);
	tl_camera3d flat = { { 5, 1, 2 }, { 6, 1, 2 }, .ortho_height = 2 };
	assert_true(builds_for(screen, level, &camera, NULL) &&
		    builds_for(screen, level, &flat, NULL));
	for (size_t i = 0; i < level->surfaces.count; i++)
		if (level->surfaces.items[i].bounds.low.x > 6.1f)
			assert_true(LIST_EMPTY(&level->cache.by_surface[i]));
	tl_surface_destroy(screen);
}

static void from_afar_fewer_texels_are_built(void **state)
{
	const struct cache_counts *counts = &((tl_level *)*state)->cache.counts;
	uint64_t texels[2];
	for (int small = 0; small < 2; small++) {
		tl_level_set_cache_size(*state, 32 << 20);
		tl_surface *screen = tl_surface_create(WIDTH >> 2 * small, HEIGHT >> 2 * small);
		uint64_t before = counts->built_bytes;
		shoot(screen, *state, &camera, NULL);
		texels[small] = (counts->built_bytes - before) / sizeof(uint32_t);
		tl_surface_destroy(screen);
	}
	assert_true(texels[1] < texels[0] / 6);
	assert_in_range(texels[0], WIDTH * HEIGHT / 4, 8 * WIDTH * HEIGHT);
}

static void walking_with_a_lamp_and_a_small_cache_allocates_nothing(void **state)
{
	tl_level_set_cache_size(*state, 100000);
	tl_surface *screen = tl_surface_create(WIDTH, HEIGHT);
	size_t before = 0;
	for (int step = 0; step < 8; step++) {
		before = step == 4 ? allocation_count : before;
		tl_camera3d view = camera_at(step % 4);
		tl_light3d lamp = lamp_at(step);
		shoot(screen, *state, &view, &lamp);
	}
	assert_int_equal(allocation_count, before);
	tl_surface_destroy(screen);
}

static void two_passes_show_one_level_in_different_lights_even_once_it_is_destroyed(void **state)
{
	void *level;
	assert_int_equal(set_up(&level), 0);
	tl_surface *screen =
		tl_surface_create_with(2 * WIDTH, HEIGHT, &(tl_surface_options){ .threads = 2 });
	tl_surface *alone[2];
	tl_canvas *canvas = tl_surface_begin(screen);
	for (int i = 0; i < 2; i++) {
		tl_light3d lamp = lamp_at(5 * i);
		shoot(alone[i] = tl_surface_create(WIDTH, HEIGHT), level, &camera, &lamp);
		tl_camera3d half = camera;
		half.viewport = (tl_rect){ (float)(i * WIDTH), 0, WIDTH, HEIGHT };
		tl_pass *pass = tl_draw_3d(canvas, &half);
		tl_add_light3d(pass, &lamp);
		tl_draw_level(pass, level);
	}
	tl_level_destroy(level);
	assert_true(tl_surface_end(screen));
	tl_surface *cut = tl_surface_create(WIDTH, HEIGHT);
	assert_true(difference(tl_surface_image(alone[0]), tl_surface_image(alone[1])) > 30);
	for (int i = 0; i < 2; i++) {
		tl_draw_image(tl_surface_begin(cut), tl_surface_image(screen),
			      tl_xy((float)(-i * WIDTH), 0));
		tl_surface_end(cut);
		assert_in_range(difference(tl_surface_image(cut), tl_surface_image(alone[i])), 0,
				2);
		tl_surface_destroy(alone[i]);
	}
	tl_surface_destroy(cut);
	tl_surface_destroy(screen);
}

/* Whether it was there. Each surface's texels are filled with its number, and checked. */
static bool use(struct cache *cache, uint32_t surface, size_t words, uint64_t frame)
{
	bool to_build;
	uint32_t *pixels = cache_take(
		cache, &(struct cache_key){ surface, 0, surface + 1, 4 * words }, frame, &to_build);
	for (size_t i = 0; pixels && i < words; i++) {
		if (to_build)
			pixels[i] = surface;
		assert_true(pixels[i] == surface);
	}
	if (pixels && to_build)
		cache_publish(cache, pixels);
	return !to_build;
}

static void the_least_recently_used_goes_first_but_never_one_of_this_frame(void **state)
{
	struct cache cache;
	cache_init(&cache);
	assert_true(cache_resize(&cache, 13000, 8));
	uint64_t frame = 0;
	for (uint32_t i = 0; i < 3; i++)
		assert_false(use(&cache, i, 1000, ++frame));
	assert_true(use(&cache, 0, 1000, ++frame));
	assert_false(use(&cache, 3, 1000, ++frame));
	assert_true(use(&cache, 0, 1000, frame) && use(&cache, 2, 1000, frame));
	assert_false(use(&cache, 1, 1000, frame) || use(&cache, 1, 1000, frame));
	assert_true(use(&cache, 3, 1000, frame));
	assert_int_equal(cache.counts.evictions, 1);
	cache_finish(&cache);
}

static void blocks_of_any_size_never_overlap_and_join_up_again(void **state)
{
	tl_random random = { 7 };
	struct cache cache;
	cache_init(&cache);
	assert_true(cache_resize(&cache, 20000, 65));
	for (uint64_t i = 0; i < 5000; i++) {
		uint32_t surface = tl_random_int(&random, 0, 63);
		use(&cache, surface, 1 + surface * surface / 8, 1 + i / 5);
		assert_true(cache.counts.bytes <= 20000);
	}
	assert_true(cache.counts.hits > 500 && cache.counts.evictions > 500);
	assert_false(use(&cache, 64, 4950, 9999));
	assert_true(use(&cache, 64, 4950, 9999));
	cache_finish(&cache);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_budget_the_threads_and_simd_change_no_pixel),
		cmocka_unit_test(a_still_scene_builds_nothing_and_paints_nothing),
		cmocka_unit_test(
			a_lamp_rebuilds_only_what_it_touches_and_a_turn_of_the_head_nothing),
		cmocka_unit_test(a_hidden_room_is_never_built),
		cmocka_unit_test(from_afar_fewer_texels_are_built),
		cmocka_unit_test(walking_with_a_lamp_and_a_small_cache_allocates_nothing),
		cmocka_unit_test(
			two_passes_show_one_level_in_different_lights_even_once_it_is_destroyed),
		cmocka_unit_test(the_least_recently_used_goes_first_but_never_one_of_this_frame),
		cmocka_unit_test(blocks_of_any_size_never_overlap_and_join_up_again),
	};
	return cmocka_run_group_tests(tests, set_up, tear_down);
}
