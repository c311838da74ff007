#include "sprites/art.h"

/* Frames that last 0.1 s. */
static tl_sheet *strip_of(int frames)
{
	tl_image *image = tl_image_create(frames, 1, NULL);
	tl_sheet *sheet = tl_sheet_create(image, 1, 1);
	tl_image_destroy(image);
	return sheet;
}

static void a_100_ms_frame_is_six_ticks_for_an_hour(void **state)
{
	tl_sheet *sheet = strip_of(7);
	tl_animation plain = { 0 }, slow = { .speed = 0.3f };
	assert_true(tl_animation_play(&plain, sheet, NULL, 0));
	assert_true(tl_animation_play(&slow, sheet, NULL, 0));
	for (int tick = 1; tick <= 60 * 3600; tick++) {
		tl_animation_update(&plain, sheet, TICK);
		tl_animation_update(&slow, sheet, TICK);
		assert_int_equal(plain.frame, tick / 6 % 7);
		assert_int_equal(slow.frame, tick / 20 % 7);
	}
	tl_sheet_destroy(sheet);
}

static void timers_keep_whole_seconds_and_whole_ticks_at_every_tick_rate(void **state)
{
	for (int rate = 1; rate <= 1000; rate++) {
		tl_timer timer = { .seconds = 1, .repeats = TL_FOREVER };
		for (int tick = 1; tick <= 2 * rate; tick++)
			assert_int_equal(tl_timer_update(&timer, 1.0f / (float)rate),
					 tick % rate == 0);
	}
	for (int ticks = 1; ticks < 200; ticks++) {
		tl_timer timer = { .seconds = (float)ticks * TICK, .repeats = 2 };
		for (int tick = 1; tick <= 5 * ticks; tick++)
			assert_int_equal(tl_timer_update(&timer, TICK),
					 tick % ticks == 0 && tick <= 3 * ticks);
	}
}

static void a_timer_counts_every_ring_of_a_long_step(void **state)
{
	tl_timer timer = { .seconds = 0.3f, .repeats = 4 }, unset = { 0 };
	assert_int_equal(tl_timer_update(&timer, 1), 3);
	assert_near(tl_timer_left(&timer), 0.2, 1e-7);
	assert_int_equal(tl_timer_update(&timer, NAN) + tl_timer_update(&timer, -1), 0);
	assert_int_equal(tl_timer_update(&timer, INFINITY), 2);
	assert_near(tl_timer_left(&timer), 0, 0);
	assert_int_equal(tl_timer_update(&unset, 1) + tl_timer_update(NULL, 1), 0);
}

/* Plays a millisecond at a time, turning round at the ends as a person would. */
struct model {
	int count, ms[6], passes;
	bool ping_pong, started, ended;
	int index, home, way, spent;
	int entered[6];
	unsigned events;
};

static void model_enter(struct model *m, int index)
{
	m->index = index;
	m->entered[index]++;
	m->events |= TL_ANIMATION_STEPPED;
}

static void model_tick(struct model *m)
{
	if (!m->started)
		model_enter(m, m->home);
	m->started = true;
	if (m->ended || ++m->spent < m->ms[m->index])
		return;
	m->spent = 0;
	int next = m->index + m->way;
	bool bounces = m->ping_pong && m->count > 1;
	if (next < 0 || next >= m->count) {
		if (m->passes && --m->passes == 0) {
			m->ended = true;
			m->events |= TL_ANIMATION_ENDED;
			return;
		}
		m->way *= bounces ? -1 : 1;
		next = bounces ? m->index + m->way : m->home;
	}
	if (next == m->home && !(bounces && m->passes == 1))
		m->events |= TL_ANIMATION_LOOPED;
	model_enter(m, next);
}

static struct model add_random_clip(tl_random *random, tl_sheet *sheet)
{
	struct model m = { .count = tl_random_int(random, 1, 6) };
	m.passes = tl_random_int(random, 0, 5);
	m.ping_pong = one_in(random, 2);
	m.way = one_in(random, 2) ? 1 : -1;
	m.home = m.way > 0 ? 0 : m.count - 1;
	float seconds[6];
	for (int i = 0; i < m.count; i++) {
		m.ms[i] = tl_random_int(random, 1, 20);
		seconds[i] = (float)m.ms[i] / 1000;
	}
	unsigned play = (m.ping_pong ? TL_PLAY_PING_PONG : 0) | (m.way < 0 ? TL_PLAY_REVERSE : 0);
	assert_true(tl_sheet_add_clip_with(
		sheet, "clip", 2, m.count,
		&(tl_clip_options){ .durations = seconds, .play = play, .passes = m.passes }));
	return m;
}

static void frames_and_events_are_right_however_many_frames_a_step_passes(void **state)
{
	tl_random random = { 1 };
	tl_sheet *sheet = strip_of(8);
	for (int trial = 0; trial < 2000; trial++) {
		struct model m = add_random_clip(&random, sheet);
		tl_animation animation = { 0 };
		assert_true(tl_animation_play(&animation, sheet, "clip", 0));
		assert_int_equal(animation.frame, 2 + m.home);
		for (int step = 0; step < 30; step++) {
			int ms = tl_random_int(&random, 0, one_in(&random, 8) ? 400 : 15);
			memset(m.entered, 0, sizeof m.entered);
			m.events = 0;
			for (int i = 0; i < ms; i++)
				model_tick(&m);
			assert_int_equal(tl_animation_update(&animation, sheet, (float)ms / 1000),
					 m.events);
			assert_int_equal(animation.frame, 2 + (m.started ? m.index : m.home));
			assert_int_equal(animation.ended, m.ended);
			for (int i = 0; i < m.count; i++)
				assert_int_equal(tl_animation_entered(&animation, sheet, i),
						 m.entered[i]);
		}
	}
	tl_sheet_destroy(sheet);
}

static void playing_the_same_clip_again_does_not_restart_it(void **state)
{
	tl_sheet *sheet = strip_of(8);
	assert_true(tl_sheet_add_clip_with(sheet, "nod", 1, 3,
					   &(tl_clip_options){ .frames = (int[]){ 4, 0, 2 } }));
	tl_animation animation = { 0 };
	for (const char *frame = "5131555"; *frame; frame++) {
		assert_true(tl_animation_play(&animation, sheet, "nod",
					      TL_PLAY_ONCE | TL_PLAY_PING_PONG));
		assert_int_equal(animation.frame, *frame - '0');
		tl_animation_update(&animation, sheet, 0.1f);
	}
	assert_false(tl_animation_play(&animation, sheet, "wave", 0));
	assert_contains(tl_error(), "no clip named \"wave\"");
	assert_true(animation.ended);
	assert_true(tl_animation_play(&animation, sheet, "nod", TL_PLAY_REVERSE));
	animation.paused = true;
	assert_int_equal(tl_animation_update(&animation, sheet, 0.1f), 0);
	assert_int_equal(animation.frame, 3);
	animation.paused = false;
	assert_true(tl_animation_update(&animation, sheet, INFINITY) & TL_ANIMATION_LOOPED);
	assert_false(tl_sheet_add_clip(sheet, "long", 6, 3));
	assert_contains(tl_error(), "no frame 8");
	tl_sheet_destroy(sheet);
}

static void easings_have_their_customary_values(void **state)
{
	/* Robert Penner's equations at t = 0.3: IN, OUT and IN_OUT. */
	static const double at_three_tenths[][3] = {
		{ 0.09, 0.51, 0.18 },	       { 0.027, 0.657, 0.108 },
		{ 0.0081, 0.7599, 0.0648 },    { 0.00243, 0.83193, 0.03888 },
		{ 0.10899, 0.45399, 0.20611 }, { 0.00781, 0.875, 0.03125 },
		{ 0.04606, 0.71414, 0.1 },     { -0.0802, 0.90713, -0.07883 },
		{ -0.00391, 0.875, 0.02394 },  { 0.06937, 0.68063, 0.045 },
	};
	for (int easing = TL_EASE_IN_QUAD; easing <= TL_EASE_IN_OUT_BOUNCE; easing++) {
		assert_near(tl_ease(easing, 0.3f),
			    at_three_tenths[(easing - 1) / 3][(easing - 1) % 3], 2e-5);
		assert_true(tl_ease(easing, 0) == 0 && tl_ease(easing, 1) == 1);
		for (int i = 0; i < 1000; i++)
			assert_near(tl_ease(easing, (float)i / 1000),
				    tl_ease(easing, (float)(i + 1) / 1000), 0.05);
	}
	assert_near(tl_ease(TL_EASE_LINEAR, 0.3f), 0.3f, 0);
	assert_near(tl_ease(99, NAN), 0, 0);
}

static void a_tween_waits_goes_there_and_back_and_ends_once(void **state)
{
	tl_tween tween = { .from = 10,
			   .to = 70,
			   .seconds = 0.1f,
			   .delay = 0.05f,
			   .repeats = 2,
			   .ping_pong = true };
	tl_tween endless = tween;
	endless.repeats = TL_FOREVER;
	for (int tick = 1; tick < 100; tick++) {
		int swing = 6 - abs(MAX(tick - 3, 0) % 12 - 6);
		float before = tl_tween_value(&endless);
		assert_int_equal(tl_tween_update(&tween, TICK), tick == 21);
		assert_false(tl_tween_update(&endless, TICK));
		assert_int_equal(tl_tween_ended(&tween), tick >= 21);
		assert_near(tl_tween_value(&tween), tick >= 21 ? 70 : 10 + 10 * swing, 1e-5);
		assert_near(tl_tween_between(&endless, 0.5f), (before + 10 + 10 * swing) / 2, 1e-4);
	}
	tl_tween instant = { .to = 1 };
	assert_true(tl_tween_update(&instant, TICK));
	assert_near(tl_tween_value(&instant), 1, 0);
}

static void moving_toward_stops_exactly_on_the_goal(void **state)
{
	assert_near(tl_move_toward(5, -1, 2), 3, 0);
	assert_near(tl_move_toward(5, 5.1f, 2), 5.1f, 0);
	tl_vec2 at = tl_vec2_move_toward(tl_xy(1, 1), tl_xy(31, 41), 5);
	assert_near(tl_vec2_distance(at, tl_xy(4, 5)), 0, 1e-6);
	assert_near(tl_vec2_dot(tl_vec2_move_toward(at, tl_xy(6, 7), 5), tl_xy(10, 1)), 67, 0);
	tl_rect rect = { 0, 0, 4, 6 };
	assert_near(tl_rect_center(rect).y, 3, 0);
	assert_true(tl_rects_overlap(rect, (tl_rect){ 3, 5, 4, 4 }));
	assert_false(tl_rects_overlap(rect, (tl_rect){ 4, 0, 4, 4 }));
	assert_false(tl_rects_overlap(rect, (tl_rect){ 1, 1, 0, 2 }));
}

static void after_a_year_each_tick_still_counts(void **state)
{
	tl_sheet *sheet = strip_of(7);
	tl_animation animation = { 0 };
	tl_timer timer = { .seconds = 0.001f, .repeats = TL_FOREVER };
	tl_tween tween = { .to = 1000, .seconds = 1, .repeats = TL_FOREVER };
	tl_camera camera = { .scroll = { 1000, 0 } };
	tl_animation_play(&animation, sheet, NULL, 0);
	for (int day = 0; day < 365; day++) {
		tl_animation_update(&animation, sheet, 86400);
		assert_int_equal(tl_timer_update(&timer, 86400), 86400000);
		tl_tween_update(&tween, 86400);
		tl_camera_update(&camera, tl_xy(0, 0), 86400);
	}
	for (int ms = 1; ms < 1000; ms++) {
		tl_animation_update(&animation, sheet, 0.001f);
		assert_int_equal(animation.frame, (315360000 + ms / 100) % 7);
		assert_int_equal(tl_timer_update(&timer, 0.001f), 1);
		tl_tween_update(&tween, 0.001f);
		assert_near(tl_tween_value(&tween), ms, 1e-3);
		float before = tl_camera_to_screen(&camera, tl_xy(31536e6f, 0)).x;
		tl_camera_update(&camera, tl_xy(0, 0), 0.001f);
		assert_near(tl_camera_to_screen(&camera, tl_xy(31536e6f, 0)).x, before - 1, 0);
	}
	tl_sheet_destroy(sheet);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_100_ms_frame_is_six_ticks_for_an_hour),
		cmocka_unit_test(timers_keep_whole_seconds_and_whole_ticks_at_every_tick_rate),
		cmocka_unit_test(a_timer_counts_every_ring_of_a_long_step),
		cmocka_unit_test(frames_and_events_are_right_however_many_frames_a_step_passes),
		cmocka_unit_test(playing_the_same_clip_again_does_not_restart_it),
		cmocka_unit_test(easings_have_their_customary_values),
		cmocka_unit_test(a_tween_waits_goes_there_and_back_and_ends_once),
		cmocka_unit_test(moving_toward_stops_exactly_on_the_goal),
		cmocka_unit_test(after_a_year_each_tick_still_counts),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
