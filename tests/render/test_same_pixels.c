/* No shortcut may change a pixel: not SIMD, threads, damage or hiding. */
#include "render/scene.h"

static void compare_with_plain(const tl_surface_options *options, int scenes, bool wild)
{
	tl_surface *plain = tl_surface_create_with(SCENE_WIDTH, SCENE_HEIGHT,
						   &(tl_surface_options){ .no_simd = true });
	tl_surface *other = tl_surface_create_with(SCENE_WIDTH, SCENE_HEIGHT, options);
	for (int seed = 0; seed < scenes; seed++) {
		struct scene scene;
		scene_init(&scene, seed);
		scene.wild = wild;
		scene_draw(&scene, plain);
		scene_draw(&scene, other);
		assert_same_picture(plain, other, seed);
		scene_finish(&scene);
	}
	tl_surface_destroy(plain);
	tl_surface_destroy(other);
}

static void simd_draws_what_plain_c_draws(void **state)
{
	if (kernels_choose(true) == &kernels_c)
		skip_because("this processor runs no vector kernels");
	compare_with_plain(NULL, 100, false);
}

static void numbers_that_make_no_sense_are_safe_and_draw_alike_everywhere(void **state)
{
	compare_with_plain(&(tl_surface_options){ .threads = 2 }, 200, true);
}

static void drawing_the_damage_equals_drawing_everything(void **state)
{
	tl_surface *kept = surface_of(SCENE_WIDTH, SCENE_HEIGHT);
	int partial = 0;
	for (int seed = 0; seed < 25; seed++) {
		struct scene scene;
		scene_init(&scene, 1000 + seed);
		for (int frame = 0; frame < 12; frame++, scene_step(&scene)) {
			tl_surface *fresh = surface_of(SCENE_WIDTH, SCENE_HEIGHT);
			scene_draw(&scene, fresh);
			scene_draw(&scene, kept);
			assert_same_picture(kept, fresh, seed * 100 + frame);
			partial += kept->bins.changed_count < fresh->bins.changed_count;
			tl_surface_destroy(fresh);
		}
		scene_finish(&scene);
	}
	assert_true(partial > 100);
	tl_surface_destroy(kept);
}

static void a_frame_that_repeats_draws_no_tile(void **state)
{
	tl_surface *surface = surface_of(SCENE_WIDTH, SCENE_HEIGHT);
	for (int seed = 0; seed < 30; seed++) {
		struct scene scene;
		scene_init(&scene, 2000 + seed);
		scene_draw(&scene, surface);
		/* Whatever the list's memory held before must not reach a hash. */
		memset(surface->list.details.items, seed,
		       surface->list.details.capacity * sizeof(uint64_t));
		memset(surface->list.commands.items, seed,
		       surface->list.commands.capacity * sizeof(struct command));
		scene_draw(&scene, surface);
		assert_int_equal(surface->bins.changed_count, 0);
		scene_finish(&scene);
	}
	tl_surface_destroy(surface);
}

/* One call a frame, on a copy of the frame before: no call can hide another. */
static void skipping_hidden_pixels_equals_painting_each_call_in_turn(void **state)
{
	for (int seed = 0; seed < 100; seed++) {
		tl_surface *at_once = surface_of(SCENE_WIDTH, SCENE_HEIGHT);
		tl_surface *in_turn = surface_of(SCENE_WIDTH, SCENE_HEIGHT);
		struct scene scene;
		scene_init(&scene, 3000 + seed);
		scene.flat = true;
		scene_draw(&scene, at_once);
		for (int call = 0; call < scene.count; call++) {
			tl_canvas *canvas = tl_surface_begin(in_turn);
			tl_draw_image(canvas, tl_surface_image(in_turn), tl_xy(0, 0));
			scene_draw_call(&scene, canvas, call);
			end_frame(in_turn);
		}
		assert_same_picture(at_once, in_turn, seed);
		scene_finish(&scene);
		tl_surface_destroy(at_once);
		tl_surface_destroy(in_turn);
	}
}

static void what_is_known_of_an_image_changes_no_pixel(void **state)
{
	tl_surface *known = surface_of(SCENE_WIDTH, SCENE_HEIGHT);
	tl_surface *unknown = surface_of(SCENE_WIDTH, SCENE_HEIGHT);
	for (int seed = 0; seed < 150; seed++) {
		struct scene scene;
		scene_init(&scene, 4000 + seed);
		scene_draw(&scene, known);
		for (int i = 0; i < SCENE_IMAGES; i++)
			image_edit(scene.images[i], true);
		scene_draw(&scene, unknown);
		assert_same_picture(known, unknown, seed);
		scene_finish(&scene);
	}
	tl_surface_destroy(known);
	tl_surface_destroy(unknown);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(simd_draws_what_plain_c_draws),
		cmocka_unit_test(numbers_that_make_no_sense_are_safe_and_draw_alike_everywhere),
		cmocka_unit_test(drawing_the_damage_equals_drawing_everything),
		cmocka_unit_test(a_frame_that_repeats_draws_no_tile),
		cmocka_unit_test(skipping_hidden_pixels_equals_painting_each_call_in_turn),
		cmocka_unit_test(what_is_known_of_an_image_changes_no_pixel),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
