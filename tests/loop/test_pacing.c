#include <math.h>
#include <stdio.h>

#include "loop/simulation.h"
#include "loop/stats.h"

/* The first few frames find the display's phase and the game's cost. */
#define SETTLED 20

static struct simulation sim;

#define SIMULATE(...) (sim = (struct simulation){ __VA_ARGS__ }, simulate(&sim))

static int64_t refreshes_before(int frame)
{
	return llround((double)(sim.frames[frame].shown_ns - sim.frames[frame - 1].shown_ns) *
		       sim.hertz / 1e9);
}

/* D14. */
static void every_display_rate_gives_the_same_speed_and_even_motion(void **state)
{
	static const double rates[] = {
		24, 30, 50, 59.79, 59.94, 60, 60.004, 75, 119.88, 144, 240
	};
	for (size_t i = 0; i < LENGTH(rates); i++) {
		SIMULATE(.hertz = rates[i], .jitter_ns = NS_PER_MS, .draw_ns = NS_PER_MS,
			 .run_ms = 10000);
		assert_in_range(sim.ticks, 598, 604);
		for (int frame = SETTLED; frame < sim.frame_count - 2; frame++) {
			double step =
				sim.frames[frame].game_ticks - sim.frames[frame - 1].game_ticks;
			assert_int_equal(refreshes_before(frame), 1);
			assert_true(fabs(step * rates[i] / 60 - 1) < 0.002);
		}
	}
}

/* D14. */
static void near_60_hz_every_frame_is_one_tick_even_after_a_years_uptime(void **state)
{
	static const double rates[] = { 59.94, 60, 60.004, 60.1 };
	for (size_t i = 0; i < LENGTH(rates); i++) {
		SIMULATE(.hertz = rates[i], .jitter_ns = 2 * NS_PER_MS, .run_ms = 60000,
			 .start_ns = 366 * 86400 * NS_PER_SECOND);
		for (int frame = SETTLED; frame < sim.frame_count - 1; frame++)
			assert_int_equal(sim.frames[frame].ticks, 1);
	}
}

/* D5. */
static void a_frame_that_takes_most_of_a_refresh_still_makes_every_one(void **state)
{
	for (int ms = 12; ms <= 16; ms += 2) {
		SIMULATE(.hertz = 60, .draw_ns = ms * NS_PER_MS, .jitter_ns = NS_PER_MS / 4,
			 .run_ms = 3000);
		for (int frame = SETTLED; frame < sim.frame_count - 2; frame++)
			assert_int_equal(refreshes_before(frame), 1);
	}
}

/* D5. */
static void a_20_ms_frame_runs_at_50_a_second_not_30_and_at_full_speed(void **state)
{
	SIMULATE(.hertz = 60, .draw_ns = 20 * NS_PER_MS, .run_ms = 10000);
	assert_in_range(sim.flips, 490, 502);
	assert_in_range(sim.ticks, 597, 604);
}

static void stall_once(struct simulation *s, tl_app *app)
{
	if (s->ticks == 60)
		s->now_ns += 12 * NS_PER_MS;
}

static void a_cheap_frame_starts_late_and_one_slow_frame_leaves_no_lasting_lag(void **state)
{
	SIMULATE(.hertz = 60, .draw_ns = 2 * NS_PER_MS, .on_tick = stall_once, .run_ms = 8000);
	for (int frame = 300; frame < sim.frame_count - 2; frame++)
		assert_in_range(sim.frames[frame].shown_ns - sim.frames[frame].drawn_ns,
				2 * NS_PER_MS, 6 * NS_PER_MS);
	assert_true(sim.waits < 3 * sim.frame_count);
}

/* D6. */
static void with_no_vblank_the_clock_holds_the_game_to_60_a_second(void **state)
{
	SIMULATE(.hertz = 75, .no_vblank = true, .jitter_ns = NS_PER_MS, .run_ms = 10000);
	assert_in_range(sim.flips, 599, 602);
	assert_in_range(sim.ticks, 599, 601);
	SIMULATE(.hertz = 60, .flips_at_once = true, .run_ms = 10000);
	assert_in_range(sim.flips, 599, 603);
	assert_in_range(sim.ticks, 599, 602);
}

/* D7. */
static void a_flip_that_does_not_come_stops_neither_the_game_nor_its_exit(void **state)
{
	SIMULATE(.hertz = 60, .flips_stuck_until_ms = 60000, .run_ms = 2000);
	assert_in_range(sim.ticks, 118, 122);
	assert_true(sim.now_ns - sim.start_ns < 2300 * NS_PER_MS);
	SIMULATE(.hertz = 60, .flips_stuck_until_ms = 1000, .run_ms = 2000);
	assert_in_range(sim.ticks, 118, 122);
	assert_in_range(sim.flips, 58, 63);
}

static void a_cap_lowers_the_frame_rate_and_not_the_speed(void **state)
{
	static const int caps[] = { 1, 20, 30, 45, 200 };
	for (int which = 0; which < 10; which++) {
		int fps = caps[which / 2];
		SIMULATE(.hertz = 59.94, .no_vblank = which % 2, .jitter_ns = NS_PER_MS,
			 .run_ms = 10000, .settings.fps = fps);
		assert_in_range(sim.flips, MIN(fps, 60) * 10 - 2, MIN(fps, 60) * 10 + 2);
		assert_in_range(sim.ticks, 597 - 60 / fps, 603 + 60 / fps);
		for (int frame = SETTLED;
		     fps == 30 && !sim.no_vblank && frame < sim.frame_count - 2; frame++)
			assert_int_equal(refreshes_before(frame), 2);
	}
}

static void stall_for_an_hour(struct simulation *s, tl_app *app)
{
	if (s->ticks == 60)
		s->now_ns += 3600 * NS_PER_SECOND;
}

static void after_a_stall_the_game_makes_up_a_quarter_second_at_most(void **state)
{
	SIMULATE(.hertz = 60, .on_tick = stall_for_an_hour, .run_ms = 3602000);
	assert_in_range(sim.ticks, 120 + 13, 120 + 17);
}

static void other_tick_rates_keep_their_own_time(void **state)
{
	static const int rates[] = { 1, 25, 120, 1000 };
	for (size_t i = 0; i < LENGTH(rates); i++) {
		SIMULATE(.hertz = 60, .game.tick_rate = rates[i], .run_ms = 5000);
		assert_in_range(sim.ticks, rates[i] * 5 - rates[i] / 50,
				rates[i] * 5 + 1 + rates[i] / 30);
	}
}

static void a_still_picture_flips_once_and_frames_still_count(void **state)
{
	SIMULATE(.hertz = 144, .still = true, .settings.frames = 100);
	assert_int_equal(sim.frame_count, 100);
	assert_int_equal(sim.flips, 1);
	assert_true(sim.last_fraction == 1);
}

static void leave(struct host *host)
{
	host->away = true;
}

static void come_back(struct host *host)
{
	host->away = false;
	host->needs_repaint = true;
}

/* S1. */
static void away_a_game_pauses_or_ticks_undrawn_and_on_return_it_repaints(void **state)
{
	static const struct happening script[] = { { 1000, .change = leave },
						   { 4000, .change = come_back },
						   { 0 } };
	for (int keeps_going = 0; keeps_going < 2; keeps_going++) {
		SIMULATE(.hertz = 60, .still = true, .script = script, .run_ms = 5000,
			 .game.update_when_away = keeps_going);
		assert_in_range(sim.ticks, keeps_going ? 298 : 118, keeps_going ? 304 : 123);
		assert_in_range(sim.frame_count, 118, 124);
		assert_int_equal(sim.flips, 2);
	}
}

static void unplug(struct host *host)
{
	host->screen = (struct host_screen){ 0 };
}

static void plug_in_a_wider_one(struct host *host)
{
	host->screen =
		(struct host_screen){ 16, 8, .refresh_ns = NS_PER_SECOND / 50, .has_vblank = true };
}

static void quit_when_resized(struct simulation *s, tl_app *app)
{
	const tl_event *event = tl_next_event(app, NULL);
	if (event && event->type == TL_EVENT_RESIZE && event->position.x == tl_app_size(app).x)
		tl_quit(app, (int)event->position.x);
}

/* D11. */
static void with_no_monitor_the_game_runs_on_and_learns_the_next_ones_size(void **state)
{
	static const struct happening script[] = { { 1000, .change = unplug },
						   { 2000, .change = plug_in_a_wider_one },
						   { 0 } };
	assert_int_equal(SIMULATE(.hertz = 60, .script = script, .run_ms = 3000,
				  .on_tick = quit_when_resized),
			 16);
	assert_in_range(sim.ticks, 119, 124);
	assert_true(sim.frames[sim.frame_count - 1].shown_ns > 0);
}

static void idle_for_10_seconds(struct simulation *s, tl_app *app)
{
	tl_idle(app, 10);
}

static void an_idle_game_sleeps_until_input_or_its_deadline(void **state)
{
	static const struct happening script[] = { { 3000, .event.type = TL_EVENT_KEY_DOWN },
						   { 0 } };
	SIMULATE(.hertz = 60, .script = script, .on_tick = idle_for_10_seconds, .run_ms = 20000);
	assert_int_equal(sim.ticks, 3);
	assert_in_range(sim.frames[1].drawn_ns - sim.start_ns, 3000 * NS_PER_MS, 3001 * NS_PER_MS);
	assert_in_range(sim.frames[2].drawn_ns - sim.start_ns, 13000 * NS_PER_MS,
			13002 * NS_PER_MS);
	assert_true(sim.waits < 20);
}

static float slept[4];

static void idle_twice_and_note_the_sleep(struct simulation *s, tl_app *app)
{
	if (tl_app_tick(app) < LENGTH(slept))
		slept[tl_app_tick(app)] = tl_seconds_slept(app);
	if (tl_app_tick(app) < 2)
		tl_idle(app, 10);
}

static void a_game_learns_how_long_it_slept(void **state)
{
	static const struct happening script[] = { { 3000, .event.type = TL_EVENT_KEY_DOWN },
						   { 0 } };
	SIMULATE(.hertz = 60, .script = script, .on_tick = idle_twice_and_note_the_sleep,
		 .run_ms = 14000);
	const float expected[] = { 0, 3, 10, 0 };
	for (size_t i = 0; i < LENGTH(expected); i++)
		assert_float_equal(slept[i], expected[i], 0.02);
}

static void idle_for_a_millisecond(struct simulation *s, tl_app *app)
{
	tl_idle(app, 0.001f);
}

/* D6. */
static void an_idle_game_that_is_woken_often_keeps_to_the_frame_rate(void **state)
{
	static struct happening mouse[1000];
	for (int i = 0; i < 999; i++)
		mouse[i] = (struct happening){ i + 1, .event.type = TL_EVENT_MOUSE_MOVE };
	for (int which = 0; which < 8; which++) {
		int fps = which & 1 ? 10 : 60;
		SIMULATE(.hertz = 60, .settings.fps = fps, .no_vblank = which & 2,
			 .script = which & 4 ? mouse : NULL,
			 .on_tick = which & 4 ? idle_for_10_seconds : idle_for_a_millisecond,
			 .run_ms = 1000);
		assert_in_range(sim.frame_count, fps - 1, fps + 2);
	}
}

static void quitting_in_a_pause_does_not_count_the_pause_as_missed_frames(void **state)
{
	static const struct happening script[] = { { 1000, .change = leave }, { 0 } };
	for (int idles = 0; idles < 2; idles++) {
		char stats[200] = "";
		FILE *real = stderr;
		stderr = fmemopen(stats, sizeof stats, "w");
		SIMULATE(.hertz = 60, .settings.stats = true, .script = idles ? NULL : script,
			 .on_tick = idles ? idle_for_10_seconds : NULL, .run_ms = 5000);
		fclose(stderr);
		stderr = real;
		assert_contains(stats, " missed=0 ");
	}
}

/* S3. */
static void ctrl_c_quits_unless_the_game_turns_that_off(void **state)
{
	SIMULATE(.hertz = 60, .run_ms = 500, .settings.frames = 100);
	assert_in_range(sim.frame_count, 29, 33);
	SIMULATE(.hertz = 60, .run_ms = 500, .settings.frames = 100, .game.ignore_ctrl_c = true);
	assert_int_equal(sim.frame_count, 100);
}

static void percentiles_of_frame_times_are_within_2_percent(void **state)
{
	static struct stats stats;
	for (int us = 1; us <= 20000; us++)
		stats_add_frame(&stats, us * INT64_C(1000), NS_PER_MS, 0);
	assert_true(fabs(stats_percentile_ms(&stats.run, 0.5) / 10 - 1) < 0.02);
	assert_true(fabs(stats_percentile_ms(&stats.run, 0.99) / 19.8 - 1) < 0.02);
	stats_add_frame(&stats, INT64_MAX / 2, NS_PER_MS, 0);
	assert_true(stats_percentile_ms(&stats.run, 1) > 4e6);
}

static int64_t pressed_ns;

static void note_press(struct simulation *s, tl_app *app)
{
	if (tl_key_pressed(app, TL_KEY_A))
		pressed_ns = s->now_ns - s->start_ns;
}

static void a_kiosks_still_game_wakes_half_as_often_but_loses_no_tick_and_no_time(void **state)
{
	for (int ms = 9000; ms < 9040; ms += 7) {
		const struct happening press[] = {
			{ ms, .event = { .type = TL_EVENT_KEY_DOWN, .key = TL_KEY_A } }, { 0 }
		};
		SIMULATE(.hertz = 60, .still = true, .in_a_kiosk = true, .run_ms = 10000,
			 .script = press, .on_tick = note_press);
		assert_in_range(sim.ticks, 598, 604);
		assert_in_range(sim.frame_count, 385, 395);
		assert_in_range(pressed_ns / NS_PER_MS - ms, 0, 17);
	}
	SIMULATE(.hertz = 60, .in_a_kiosk = true, .run_ms = 10000);
	assert_in_range(sim.frame_count, 598, 604);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			a_kiosks_still_game_wakes_half_as_often_but_loses_no_tick_and_no_time),
		cmocka_unit_test(every_display_rate_gives_the_same_speed_and_even_motion),
		cmocka_unit_test(near_60_hz_every_frame_is_one_tick_even_after_a_years_uptime),
		cmocka_unit_test(a_frame_that_takes_most_of_a_refresh_still_makes_every_one),
		cmocka_unit_test(a_20_ms_frame_runs_at_50_a_second_not_30_and_at_full_speed),
		cmocka_unit_test(
			a_cheap_frame_starts_late_and_one_slow_frame_leaves_no_lasting_lag),
		cmocka_unit_test(with_no_vblank_the_clock_holds_the_game_to_60_a_second),
		cmocka_unit_test(a_flip_that_does_not_come_stops_neither_the_game_nor_its_exit),
		cmocka_unit_test(a_cap_lowers_the_frame_rate_and_not_the_speed),
		cmocka_unit_test(after_a_stall_the_game_makes_up_a_quarter_second_at_most),
		cmocka_unit_test(other_tick_rates_keep_their_own_time),
		cmocka_unit_test(a_still_picture_flips_once_and_frames_still_count),
		cmocka_unit_test(away_a_game_pauses_or_ticks_undrawn_and_on_return_it_repaints),
		cmocka_unit_test(with_no_monitor_the_game_runs_on_and_learns_the_next_ones_size),
		cmocka_unit_test(an_idle_game_sleeps_until_input_or_its_deadline),
		cmocka_unit_test(a_game_learns_how_long_it_slept),
		cmocka_unit_test(an_idle_game_that_is_woken_often_keeps_to_the_frame_rate),
		cmocka_unit_test(quitting_in_a_pause_does_not_count_the_pause_as_missed_frames),
		cmocka_unit_test(ctrl_c_quits_unless_the_game_turns_that_off),
		cmocka_unit_test(percentiles_of_frame_times_are_within_2_percent),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
