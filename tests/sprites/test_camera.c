#include "sprites/art.h"

#define RED TL_RGB(255, 0, 0)
#define SCREEN ((tl_rect){ 0, 0, 320, 180 })

static void run(tl_camera *camera, tl_vec2 target, int ticks)
{
	for (int i = 0; i < ticks; i++)
		tl_camera_update(camera, target, TICK);
}

static void assert_centre(const tl_camera *camera, double x, double y, double slack)
{
	assert_near(tl_camera_center(camera).x, x, slack);
	assert_near(tl_camera_center(camera).y, y, slack);
}

static void it_moves_only_when_the_target_leaves_the_dead_zone(void **state)
{
	tl_camera camera = { .screen = SCREEN, .dead_zone = { 80, 40 }, .zoom = 2 };
	run(&camera, tl_xy(500, 500), 1);
	run(&camera, tl_xy(519, 491), 5);
	assert_centre(&camera, 500, 500, 0);
	run(&camera, tl_xy(530, 480), 1);
	assert_centre(&camera, 510, 490, 0);
	run(&camera, tl_xy(495, 495), 1);
	assert_centre(&camera, 510, 490, 0);
}

static void smoothing_halves_the_distance_at_any_tick_rate_and_comes_to_rest(void **state)
{
	for (int rate = 20; rate <= 240; rate += 20) {
		tl_camera camera = { .screen = SCREEN, .smoothing = 0.25f };
		tl_camera_jump(&camera, tl_xy(0, 0));
		for (int i = 0; i < rate / 2; i++)
			tl_camera_update(&camera, tl_xy(400, -800), 1.0f / (float)rate);
		assert_centre(&camera, 300, -600, 0.75);
		run(&camera, tl_xy(400, -800), 300);
		assert_centre(&camera, 400, -800, 0);
	}
}

static void each_axis_follows_looks_ahead_scrolls_or_stays(void **state)
{
	tl_camera side = { .screen = SCREEN, .lock_y = true, .look_ahead = { 0.5f, 0.5f } };
	tl_camera shooter = { .screen = SCREEN, .scroll = { 0, -30 }, .offset = { 7, 7 } };
	for (int tick = 1; tick <= 600; tick++) {
		run(&side, tl_xy(2.0f * (float)tick, (float)tick), 1);
		run(&shooter, tl_xy((float)tick, 0), 1);
	}
	assert_centre(&side, 1200 + 60, 90, 0);
	assert_centre(&shooter, 607, 90 - 300, 1e-6);
}

static void it_shows_nothing_outside_the_world_and_centres_one_that_is_too_small(void **state)
{
	tl_random random = { 1 };
	tl_camera camera = { .screen = SCREEN, .world = { -50, 10, 900, 100 }, .smoothing = 0.05f };
	for (int trial = 0; trial < 300; trial++) {
		camera.zoom = trial % 2 ? 1 : tl_random_float(&random, 0.4f, 1.7f);
		run(&camera, random_point(&random, -500, 1500), tl_random_int(&random, 1, 30));
		tl_rect seen = tl_camera_bounds(&camera);
		assert_true(seen.x >= -50.001 && seen.x + seen.width <= 850.001);
		assert_near(tl_rect_center(seen).y, 60, 1e-4);
	}
	camera.zoom = 1;
	run(&camera, tl_xy(1000.3f, 0), 100);
	assert_rect(tl_camera_bounds(&camera), 530, -30, 320, 180);
}

static void points_are_drawn_where_it_says_a_million_pixels_out(void **state)
{
	tl_random random = { 2 };
	tl_surface *surface = surface_of(100, 60);
	tl_image *dot = tl_image_create(1, 1, &(tl_color){ RED });
	for (int trial = 0; trial < 200; trial++) {
		int zoom = 1 + trial % 3;
		tl_camera camera = { .screen = { 10, 5, 81, 50 },
				     .zoom = (float)zoom,
				     .seed = trial };
		tl_vec2 target = random_point(&random, -1e6f - 99, -1e6f);
		target.x = -target.x;
		tl_camera_shake(&camera, (float)(trial % 2 * 5), 1);
		run(&camera, target, 2);
		tl_vec2 at = { floorf(target.x) + 3, floorf(target.y) - 2 };
		tl_canvas *world = tl_camera_view(tl_surface_begin(surface), &camera);
		tl_clear(world, TL_BLACK);
		tl_draw_image(world, dot, at);
		end_frame(surface);
		tl_vec2 on_screen = tl_camera_to_screen(&camera, at);
		assert_near(on_screen.x, 50.5 + (at.x - target.x) * zoom, trial % 2 ? 6 : 1);
		assert_near(find_in_row(surface, (int)on_screen.y, RED), on_screen.x, 0);
		assert_int_equal(find_in_row(surface, (int)on_screen.y - 1, RED), -1);
		assert_near(tl_vec2_distance(tl_camera_to_world(&camera, on_screen), at), 0, 0);
		assert_int_equal(count_inked(surface), 81 * 50);
	}
	tl_image_destroy(dot);
	tl_surface_destroy(surface);
}

/* A hero walks, then stands. Posts stand every 64 pixels, in the row below. */
static void watch_a_walk(float start, float speed, float smoothing, float fine)
{
	tl_surface *surface = surface_of((int)(128 * fine), (int)(2 * fine));
	tl_image *dot = tl_image_create(1, 1, &(tl_color){ RED });
	tl_scene *scene = tl_scene_create();
	tl_id hero = tl_scene_add(scene, &(tl_sprite){ .image = dot, .at = { start, 0 } });
	tl_camera camera = { .screen = { 0, 0, 128, 2 },
			     .smoothing = smoothing,
			     .dead_zone = { 9, 0 },
			     .lock_y = true };
	int period = (int)(64 * fine), last_hero = 0, last_post = 0;
	for (int frame = 0; frame < 3 * 180; frame++) {
		int tick = frame / 3;
		if (frame % 3 == 0) {
			tl_scene_update(scene, TICK);
			tl_scene_get(scene, hero)->at.x += tick < 140 ? speed : 0;
			tl_camera_update(&camera, tl_scene_get(scene, hero)->at, TICK);
		}
		tl_canvas *world = tl_camera_view(
			surface_begin_scaled(surface, tl_xy(128, 2), (float)(frame % 3 + 1) / 3),
			&camera);
		tl_draw_scene(world, scene);
		for (int post = -2; post < 9; post++)
			tl_draw_image(world, dot, tl_xy(start + 64.0f * (float)post, 1));
		end_frame(surface);
		int hero_x = find_in_row(surface, 0, RED);
		int post_x = find_in_row(surface, (int)(2 * fine) - 1, RED);
		int scrolled = ((last_post - post_x) % period + period) % period;
		assert_true(hero_x >= 0 && post_x >= 0);
		if (fine == 1 && frame)
			assert_in_range(scrolled, 0, 3);
		if (tick > 80 && tick < 140)
			assert_int_equal(hero_x, last_hero);
		if (fine == 1 && tick > 140)
			assert_int_equal(last_hero - hero_x, scrolled);
		last_hero = hero_x;
		last_post = post_x;
	}
	tl_scene_destroy(scene);
	tl_image_destroy(dot);
	tl_surface_destroy(surface);
}

static void a_followed_sprite_holds_still_and_the_background_never_backs_up(void **state)
{
	tl_random random = { 3 };
	for (int trial = 0; trial < 24; trial++) {
		float speed = tl_random_float(&random, 0.2f, 2.5f);
		float smoothing = trial % 3 ? tl_random_float(&random, 0.02f, 0.1f) : 0;
		watch_a_walk(trial % 2 ? 1e6f : 0, speed, smoothing, trial % 4 < 2 ? 1 : 2.5f);
	}
}

static void shaking_is_seeded_bounded_and_dies_away(void **state)
{
	tl_camera a = { .screen = SCREEN, .seed = 1 }, b = { .screen = SCREEN, .seed = 2 };
	tl_camera_shake(&a, 10, 0.5f);
	tl_camera_shake(&a, 1, 9);
	tl_camera_shake(&b, 10, 0.5f);
	tl_camera copy = a;
	float widest = 0, apart = 0;
	for (int tick = 0; tick < 40; tick++) {
		tl_vec2 origin = { 0, 0 };
		run(&a, origin, 1);
		run(&b, origin, 1);
		run(&copy, origin, 1);
		tl_vec2 shaken = tl_camera_to_screen(&a, origin);
		assert_near(shaken.x, 160, tick < 30 ? 10.5 - tick / 3.0 : 0);
		assert_near(tl_vec2_distance(shaken, tl_camera_to_screen(&copy, origin)), 0, 0);
		widest = MAX(widest, fabsf(shaken.y - 90));
		apart += tl_vec2_distance(shaken, tl_camera_to_screen(&b, origin));
	}
	assert_true(widest >= 5 && apart > 50);
}

static void dragging_and_zooming_keep_the_world_under_the_finger(void **state)
{
	tl_camera camera = { .screen = SCREEN, .lock_x = true, .lock_y = true };
	tl_camera_move(&camera, tl_xy(1000, 30));
	run(&camera, tl_xy(0, 0), 1);
	tl_camera_zoom_at(&camera, 4, tl_xy(40, 170));
	run(&camera, tl_xy(0, 0), 1);
	assert_near(tl_vec2_distance(tl_camera_to_world(&camera, tl_xy(40, 170)), tl_xy(1040, 200)),
		    0, 0);

	camera.lock_x = false;
	camera.zoom = camera.smoothing = camera.dead_zone.x = camera.world.width = NAN;
	run(&camera, tl_xy(NAN, 0), 1);
	run(&camera, tl_xy(5, 0), 1);
	assert_near(tl_camera_center(&camera).x, 5, 0.75);
}

static void parallax_layers_scroll_by_their_factor_and_wrap_without_a_seam(void **state)
{
	tl_random random = { 4 };
	tl_surface *surface = surface_of(100, 60);
	for (int trial = 0; trial < 64; trial++) {
		int width = trial & 4 ? 45 : 7, height = trial & 4 ? 31 : 5;
		tl_image *image = noise_image(&random, width, height, TL_BLACK);
		tl_repeat repeat = trial & 3;
		int x = repeat & TL_REPEAT_X ? tl_random_int(&random, -900000, 900000) : 2;
		int y = repeat & TL_REPEAT_Y ? tl_random_int(&random, -900000, 900000) : -9;
		tl_camera camera = { .screen = { 0, 0, 100, 60 } };
		tl_camera_jump(&camera, tl_xy((float)(4 * x + 50), (float)(2 * y + 30)));
		tl_draw_backdrop(
			tl_camera_parallax(tl_surface_begin(surface), &camera, tl_xy(0.25f, 0.5f)),
			image, tl_xy(3, 4), repeat);
		end_frame(surface);
		for (int i = 0; i < 100 * 60; i++) {
			int u = i % 100 + x - 3, v = i / 100 + y - 4;
			u = repeat & TL_REPEAT_X ? (u % width + width) % width : u;
			v = repeat & TL_REPEAT_Y ? (v % height + height) % height : v;
			assert_int_equal(surface_pixel(surface, i % 100, i / 100),
					 tl_image_pixel(image, u, v));
		}
		tl_image_destroy(image);
	}
	tl_surface_destroy(surface);
}

static void zoom_stops_at_65536_either_way(void **state)
{
	tl_camera camera = { .screen = { 0, 0, 256, 256 }, .zoom = 0x1p17f };
	assert_near(tl_camera_bounds(&camera).width, 256.0 / 65536, 0);
	camera.zoom = 0x1p-17f;
	assert_near(tl_camera_bounds(&camera).width, 256.0 * 65536, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(it_moves_only_when_the_target_leaves_the_dead_zone),
		cmocka_unit_test(smoothing_halves_the_distance_at_any_tick_rate_and_comes_to_rest),
		cmocka_unit_test(each_axis_follows_looks_ahead_scrolls_or_stays),
		cmocka_unit_test(
			it_shows_nothing_outside_the_world_and_centres_one_that_is_too_small),
		cmocka_unit_test(points_are_drawn_where_it_says_a_million_pixels_out),
		cmocka_unit_test(a_followed_sprite_holds_still_and_the_background_never_backs_up),
		cmocka_unit_test(shaking_is_seeded_bounded_and_dies_away),
		cmocka_unit_test(dragging_and_zooming_keep_the_world_under_the_finger),
		cmocka_unit_test(parallax_layers_scroll_by_their_factor_and_wrap_without_a_seam),
		cmocka_unit_test(zoom_stops_at_65536_either_way),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
