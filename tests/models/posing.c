#include <tearless/ray.h>
#include <tearless/tearless.h>

#include "models/samples.h"
#include "support/allocations.h"
#include "support/pictures.h"

#define TICK (1.0f / 60)

static int load(void **state)
{
	*state = decode_text(arm_gltf, "arm.gltf");
	return 0;
}

static int unload(void **state)
{
	tl_model_destroy(*state);
	return 0;
}

static tl_vec3 place_of(const tl_model *model, const char *name, const tl_pose *pose)
{
	return tl_mat4_point(tl_model_node_transform(model, tl_model_find_node(model, name), pose),
			     tl_xyz(0, 0, 0));
}

static unsigned run(tl_pose *pose, const tl_model *model, int ticks)
{
	unsigned events = 0;
	for (int i = 0; i < ticks; i++)
		events |= tl_pose_update(pose, model, TICK);
	return events;
}

static void a_loop_comes_round_in_exactly_its_ticks_for_an_hour(void **state)
{
	tl_pose pose = { 0 };
	assert_true(tl_pose_play(&pose, *state, "slide", 0, 0));
	for (int tick = 1; tick <= 60 * 3600; tick++)
		assert_int_equal(tl_pose_update(&pose, *state, TICK),
				 tick % 60 ? 0 : TL_ANIMATION_LOOPED);
}

static void a_clip_played_once_ends_once_and_stays(void **state)
{
	tl_pose pose = { 0 };
	tl_pose_play(&pose, *state, "slide", TL_PLAY_ONCE, 0);
	assert_int_equal(run(&pose, *state, 59), 0);
	assert_int_equal(run(&pose, *state, 1), TL_ANIMATION_ENDED);
	tl_pose_play(&pose, *state, "slide", TL_PLAY_ONCE, 0);
	assert_int_equal(run(&pose, *state, 100), 0);
	assert_true(pose.ended);
	assert_at(place_of(*state, "hand", &pose), 6, 1, 0);
	tl_pose_seek(&pose, *state, 0);
	assert_int_equal(run(&pose, *state, 60), TL_ANIMATION_ENDED);
}

static void a_clip_goes_backward_to_and_fro_faster_or_not_at_all(void **state)
{
	const struct {
		unsigned play;
		float speed;
		int ticks;
		float x;
	} cases[] = {
		{ 0, 0, 10, 1 },
		{ 0, 2, 40, 2 },
		{ 0, -1, 10, 5 },
		{ TL_PLAY_REVERSE, 1, 10, 5 },
		{ TL_PLAY_PING_PONG, 1, 80, 4 },
		{ TL_PLAY_PING_PONG, 1, 130, 1 },
		{ TL_PLAY_PING_PONG | TL_PLAY_ONCE, 1, 130, 0 },
		{ TL_PLAY_REVERSE | TL_PLAY_ONCE, 1, 130, 0 },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		tl_pose pose = { .speed = cases[i].speed };
		tl_pose_play(&pose, *state, "slide", cases[i].play, 0);
		run(&pose, *state, cases[i].ticks);
		pose.paused = true;
		run(&pose, *state, 7);
		assert_at(place_of(*state, "arm", &pose), cases[i].x, 0, 0);
	}
}

static void a_turn_is_at_an_even_speed_and_carries_what_is_under_it(void **state)
{
	tl_pose pose = { 0 };
	tl_pose_play(&pose, *state, "swing", TL_PLAY_ONCE, 0);
	for (int tick = 0; tick <= 60; tick++, run(&pose, *state, 1)) {
		float angle = TL_PI / 2 * (float)tick / 60;
		assert_at(place_of(*state, "hand", &pose), -sinf(angle), cosf(angle), 0);
		assert_at(place_of(*state, "mark", &pose), 0, 0, 5);
	}
}

static void a_fade_mixes_two_clips_that_both_go_on(void **state)
{
	tl_pose pose = { 0 };
	tl_pose_play(&pose, *state, "slide", 0, 0);
	run(&pose, *state, 15);
	tl_pose_play(&pose, *state, "lift", 0, 1);
	assert_at(place_of(*state, "arm", &pose), 1.5f, 0, 0);
	run(&pose, *state, 15);
	assert_at(place_of(*state, "arm", &pose), 3 * 0.75f, 1 * 0.25f, 0);
	run(&pose, *state, 45);
	assert_at(place_of(*state, "arm", &pose), 0, 4, 0);
	tl_pose_play(&pose, *state, NULL, 0, 0.5f);
	run(&pose, *state, 15);
	assert_at(place_of(*state, "arm", &pose), 0, 2.5f, 0);
}

static void a_fade_from_rest_starts_at_rest(void **state)
{
	tl_pose pose = { 0 };
	tl_pose_play(&pose, *state, "slide", TL_PLAY_REVERSE, 1);
	assert_at(place_of(*state, "arm", &pose), 0, 0, 0);
	run(&pose, *state, 30);
	assert_at(place_of(*state, "arm", &pose), 1.5f, 0, 0);
}

static void breaking_into_a_fade_makes_no_jump(void **state)
{
	const char *const clips[] = { "slide", "lift", "swing", "slide" };
	tl_pose pose = { 0 };
	for (size_t i = 0; i < LENGTH(clips); i++) {
		tl_vec3 before = place_of(*state, "hand", &pose);
		tl_pose_play(&pose, *state, clips[i], 0, i ? 0.5f : 0);
		assert_at(place_of(*state, "hand", &pose), before.x, before.y, before.z);
		run(&pose, *state, 12);
	}
}

static void blended_clips_keep_in_step_while_their_shares_change(void **state)
{
	tl_pose pose = { 0 };
	assert_true(tl_pose_blend(&pose, *state, "slide", "lift", 0.5f, 0));
	run(&pose, *state, 45);
	assert_float_equal(tl_pose_time(&pose, *state), 0.75f, 1e-5f);
	assert_at(place_of(*state, "arm", &pose), 1.5f, 2, 0);
	tl_pose_blend(&pose, *state, "slide", "lift", 1, 0);
	assert_at(place_of(*state, "arm", &pose), 0, 4, 0);
}

static void a_copy_of_a_pose_carries_on_the_same(void **state)
{
	const char *const clips[] = { "slide", "lift", "swing", NULL };
	tl_random random = { 1 };
	tl_pose pose = { 0 };
	for (int round = 0; round < 500; round++) {
		const char *clip = clips[tl_random_bits(&random) % 4];
		unsigned play = tl_random_bits(&random) % 16;
		tl_pose_play(&pose, *state, clip, play, tl_random_float(&random, -0.2f, 1));
		tl_pose copy = pose;
		run(&pose, *state, 5);
		tl_vec3 first = place_of(*state, "hand", &pose);
		place_of(*state, "hand", NULL);
		run(&copy, *state, 5);
		tl_vec3 second = place_of(*state, "hand", &copy);
		assert_memory_equal(&pose, &copy, sizeof pose);
		assert_memory_equal(&first, &second, sizeof first);
		assert_true(tl_vec3_length(first) < 10);
	}
}

static void a_clip_that_is_not_there_is_named_with_those_that_are(void **state)
{
	tl_pose pose = { 0 };
	tl_pose_play(&pose, *state, "slide", 0, 0);
	tl_pose before = pose;
	assert_false(tl_pose_play(&pose, *state, "Slide", 0, 0));
	assert_string_equal(
		tl_error(),
		"the model has no clip \"Slide\". It has \"slide\", \"lift\", \"swing\".");
	assert_false(tl_pose_blend(&pose, *state, "lift", "fly", 0, 0));
	assert_memory_equal(&pose, &before, sizeof pose);
}

static void bounds_follow_the_pose_and_the_node(void **state)
{
	tl_pose pose = { 0 };
	tl_pose_play(&pose, *state, "swing", 0, 0);
	tl_pose_seek(&pose, *state, 0.5f);
	float s = sqrtf(0.5f);
	assert_at(tl_model_bounds(*state, &pose).low, -2 * s, s, 0);
	assert_at(tl_model_bounds(*state, &pose).high, 0, 2 * s, 0);
	assert_at(tl_model_bounds(*state, NULL).high, 1, 2, 0);
	assert_at(tl_model_node_bounds(*state, tl_model_find_node(*state, "mark"), NULL).low, 0, 0,
		  5);
}

/* The hand covers the middle pixel, at rest. */
static tl_color drawn(tl_surface *surface, const tl_model *model, const tl_pose *pose,
		      tl_draw_model_options options)
{
	tl_camera3d camera = { .eye = { 0.25f, 1.25f, 5 },
			       .target = { 0.25f, 1.25f, 0 },
			       .ortho_height = 4 };
	tl_draw_model_with(tl_draw_3d(tl_surface_begin(surface), &camera), model,
			   tl_mat4_identity(), pose, &options);
	end_frame(surface);
	return surface_pixel(surface, 16, 16);
}

static void what_is_drawn_can_be_chosen_hidden_and_coloured(void **state)
{
	tl_model *model = decode_text(arm_gltf, "arm.gltf");
	tl_surface *surface = surface_of(32, 32);
	const tl_draw_model_options plain = { 0 };
	int arm = tl_model_find_node(model, "arm"), hand = tl_model_find_node(model, "hand");
	assert_int_equal(drawn(surface, model, NULL, plain), TL_WHITE);
	assert_int_equal(drawn(surface, model, NULL, (tl_draw_model_options){ .node = arm }),
			 TL_WHITE);
	assert_int_equal(drawn(surface, model, NULL, (tl_draw_model_options){ .node = hand + 1 }),
			 0);
	assert_in_range(drawn(surface, model, NULL,
			      (tl_draw_model_options){ .color = TL_RGBA(0, 0, 0, 128) }) >>
				24,
			127, 129);

	tl_model_show_node(model, arm, false);
	tl_model_show_node(model, hand, true);
	assert_int_equal(drawn(surface, model, NULL, plain), 0);
	tl_model_show_node(model, arm, true);
	tl_model_find_material(model, "skin")->color = TL_RGB(255, 0, 0);
	assert_int_equal(
		drawn(surface, model, NULL, (tl_draw_model_options){ .glow = TL_RGB(0, 0, 255) }),
		TL_RGB(255, 0, 255));
	tl_surface_destroy(surface);
	tl_model_destroy(model);
}

static void each_copy_in_a_frame_keeps_its_own_pose_even_once_the_model_is_gone(void **state)
{
	tl_model *model = decode_text(arm_gltf, "arm.gltf");
	tl_surface *surface = surface_of(80, 40);
	tl_camera3d camera = { .eye = { 4, 2, 5 }, .target = { 4, 2, 0 }, .ortho_height = 4 };
	tl_pass *pass = tl_draw_3d(tl_surface_begin(surface), &camera);
	tl_pose pose = { 0 };
	tl_pose_play(&pose, model, "slide", TL_PLAY_ONCE, 0);
	for (int i = 0; i < 3; i++, run(&pose, model, 30))
		tl_draw_model(pass, model, tl_mat4_identity(), &pose);
	tl_model_destroy(model);
	end_frame(surface);
	for (int x = 0; x < 8; x++)
		assert_int_equal(surface_pixel(surface, 10 * x + 2, 27), x % 3 ? 0 : TL_WHITE);
	tl_surface_destroy(surface);
}

static void playing_and_drawing_allocate_nothing(void **state)
{
	tl_surface *surface = surface_of(32, 32);
	tl_pose pose = { 0 };
	size_t before = 0;
	for (int tick = 0; tick < 240; tick++) {
		if (tick == 120)
			before = allocation_count;
		tl_pose_play(&pose, *state, tick % 40 < 20 ? "swing" : "slide", 0, 0.2f);
		run(&pose, *state, 1);
		drawn(surface, *state, &pose, (tl_draw_model_options){ 0 });
	}
	assert_int_equal(allocation_count, before);
	tl_surface_destroy(surface);
}

static void nothing_and_nonsense_do_no_harm(void **state)
{
	tl_pose pose = { 0 };
	assert_false(tl_pose_play(NULL, *state, "slide", 0, 0));
	assert_false(tl_pose_play(&pose, NULL, "slide", 0, 0));
	assert_true(tl_pose_blend(&pose, *state, "slide", "lift", NAN, NAN));
	const float odd[] = { NAN, INFINITY, -1, 1e38f };
	for (size_t i = 0; i < LENGTH(odd); i++) {
		pose.speed = odd[i];
		tl_pose_update(&pose, *state, TICK);
		tl_pose_update(&pose, *state, odd[i]);
		tl_pose_seek(&pose, *state, odd[i]);
		assert_true(tl_vec3_length(place_of(*state, "hand", &pose)) < 10);
	}
	tl_random random = { 2 };
	for (size_t i = 0; i < 200 * sizeof pose.inner; i++) {
		((uint8_t *)pose.inner)[i % sizeof pose.inner] = (uint8_t)tl_random_bits(&random);
		tl_pose_update(&pose, *state, TICK);
		tl_model_bounds(*state, &pose);
	}
	assert_int_equal(tl_pose_update(NULL, NULL, TICK), 0);
	assert_int_equal(tl_model_find_node(NULL, "arm") + tl_model_find_node(*state, NULL), -2);
	assert_string_equal(tl_model_node_name(*state, -1), "");
	assert_null(tl_model_clip_name(*state, 3));
	assert_null(tl_model_get_part(*state, -1));
	assert_null(tl_model_find_material(NULL, "skin"));
	assert_false(tl_model_node_light(*state, 99, NULL, NULL));
	assert_at(tl_model_bounds(NULL, NULL).high, 0, 0, 0);
	tl_model_show_node(*state, 99, false);
	tl_draw_model(NULL, *state, tl_mat4_identity(), NULL);
}

static void a_loop_keeps_its_time_after_a_year(void **state)
{
	tl_pose pose = { 0 };
	tl_pose_play(&pose, *state, "lift", TL_PLAY_LOOP, 0);
	tl_pose_update(&pose, *state, 31536000);
	assert_int_equal(run(&pose, *state, 30), 0);
	assert_at(place_of(*state, "arm", &pose), 0, 2, 0);
}

static void a_cutoff_above_1_leaves_nothing_to_see_or_to_pick(void **state)
{
	tl_model *model = decode_text(arm_gltf, "arm.gltf");
	tl_surface *surface = tl_surface_create(8, 8);
	tl_camera3d camera = { .eye = { 0.3f, 1.3f, 1 }, .target = { 0.3f, 1.3f, 0 } };
	tl_ray3d ray = tl_camera3d_ray(&camera, tl_xy(8, 8), tl_xy(4, 4));
	for (int cutoff = 1; cutoff <= 2; cutoff++) {
		*tl_model_find_material(model, "skin") =
			(tl_material){ .alpha_cutoff = (float)cutoff, .unlit = true };
		tl_canvas *canvas = tl_surface_begin(surface);
		tl_clear(canvas, TL_BLACK);
		tl_draw_model(tl_draw_3d(canvas, &camera), model, tl_mat4_identity(), NULL);
		assert_true(tl_surface_end(surface));
		assert_int_equal(tl_image_pixel(tl_surface_image(surface), 4, 4),
				 cutoff == 1 ? TL_WHITE : TL_BLACK);
		assert_int_equal(tl_model_raycast(model, tl_mat4_identity(), NULL, ray, NULL),
				 cutoff == 1);
	}
	tl_surface_destroy(surface);
	tl_model_destroy(model);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_loop_comes_round_in_exactly_its_ticks_for_an_hour),
		cmocka_unit_test(a_clip_played_once_ends_once_and_stays),
		cmocka_unit_test(a_clip_goes_backward_to_and_fro_faster_or_not_at_all),
		cmocka_unit_test(a_turn_is_at_an_even_speed_and_carries_what_is_under_it),
		cmocka_unit_test(a_fade_mixes_two_clips_that_both_go_on),
		cmocka_unit_test(a_fade_from_rest_starts_at_rest),
		cmocka_unit_test(breaking_into_a_fade_makes_no_jump),
		cmocka_unit_test(blended_clips_keep_in_step_while_their_shares_change),
		cmocka_unit_test(a_copy_of_a_pose_carries_on_the_same),
		cmocka_unit_test(a_clip_that_is_not_there_is_named_with_those_that_are),
		cmocka_unit_test(bounds_follow_the_pose_and_the_node),
		cmocka_unit_test(what_is_drawn_can_be_chosen_hidden_and_coloured),
		cmocka_unit_test(
			each_copy_in_a_frame_keeps_its_own_pose_even_once_the_model_is_gone),
		cmocka_unit_test(playing_and_drawing_allocate_nothing),
		cmocka_unit_test(nothing_and_nonsense_do_no_harm),
		cmocka_unit_test(a_loop_keeps_its_time_after_a_year),
		cmocka_unit_test(a_cutoff_above_1_leaves_nothing_to_see_or_to_pick),
	};
	return cmocka_run_group_tests(tests, load, unload);
}
