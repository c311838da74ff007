/* A game that has been running for a year. */
#include <math.h>

#include "loop/simulation.h"
#include "loop/stats.h"
#include "loop/ticker.h"

#define YEAR INT64_C(31536000)

static struct simulation sim;
static float alone_seconds, slept_seconds;
static double calendar_seconds;
static uint64_t last_tick;

static void note(tl_app *app)
{
	alone_seconds = tl_seconds_alone(app);
	slept_seconds = tl_seconds_slept(app);
	calendar_seconds = tl_now(app).seconds - (double)CALENDAR_USUAL_START.ms / 1000;
	last_tick = tl_app_tick(app);
}

static void skip_a_year_of_ticks(struct simulation *s, tl_app *app)
{
	int64_t ticks = s->ticks == 2 ? YEAR * app->game.tick_rate : 0;
	app->tick += ticks;
	app->solitude.ticks += ticks;
	app->outside->calendar.ticks += ticks;
	note(app);
}

static void ticks_the_calendar_and_the_time_alone_go_on_counting(void **state)
{
	for (int rate = 60; rate <= 1000; rate += 940) {
		sim = (struct simulation){ .hertz = 60,
					   .game.tick_rate = rate,
					   .run_ms = 10000,
					   .start_ns = YEAR * NS_PER_SECOND,
					   .settings.backend = BACKEND_HEADLESS,
					   .on_tick = skip_a_year_of_ticks };
		simulate(&sim);
		assert_in_range(last_tick - YEAR * rate, rate * 99 / 10, rate * 101 / 10);
		assert_true(fabs(calendar_seconds - YEAR - 10) < 0.1);
		assert_in_range((int64_t)alone_seconds, YEAR + 8, YEAR + 12);
	}
}

static void sleep_for_ever_once(struct simulation *s, tl_app *app)
{
	if (s->ticks == 1)
		tl_idle(app, INFINITY);
	if (s->ticks == 2)
		note(app);
}

static void after_a_years_sleep_a_game_knows_it_and_keeps_its_pace(void **state)
{
	sim = (struct simulation){ .hertz = 60,
				   .run_ms = (YEAR + 2) * 1000,
				   .settings.backend = BACKEND_HEADLESS,
				   .on_tick = sleep_for_ever_once };
	simulate(&sim);
	assert_true(slept_seconds == YEAR && alone_seconds == YEAR && calendar_seconds == YEAR);
	assert_in_range(sim.ticks, 119, 124);
}

static void headless_frames_under_a_cap_stay_evenly_spaced(void **state)
{
	assert_int_equal(ticker_unpaced(&(struct ticker){ .rate = 1000 }, YEAR * 1000, 8), 125);
}

static void the_stats_hold_more_frames_than_32_bits_do(void **state)
{
	static struct stats stats;
	stats_add_frame(&stats, 5 * NS_PER_MS, NS_PER_MS, 0);
	stats.run.frames *= YEAR * 1000;
	for (int i = 0; i < STATS_BUCKETS; i++)
		stats.run.costs[i] *= YEAR * 1000;
	stats_add_frame(&stats, NS_PER_SECOND, NS_PER_MS, 0);
	assert_true(fabs(stats_percentile_ms(&stats.run, 0.99) / 5 - 1) < 0.02);
	assert_true(stats_percentile_ms(&stats.run, 1) > 900);
}

static void timers_and_tweens_are_exact_to_the_tick(void **state)
{
	tl_timer timer = { .seconds = 0.1f, .repeats = TL_FOREVER };
	tl_tween tween = { .to = 1, .seconds = 0.5f, .repeats = TL_FOREVER, .ping_pong = true };
	int64_t rings = 0;
	for (int hour = 0; hour < 2 * 365 * 24; hour++) {
		rings += tl_timer_update(&timer, 3600);
		tl_tween_update(&tween, 3600);
	}
	assert_int_equal(rings, 2 * YEAR * 10);
	for (int tick = 1; tick <= 15; tick++) {
		assert_int_equal(tl_timer_update(&timer, 1.0f / 60), tick % 6 == 0);
		tl_tween_update(&tween, 1.0f / 60);
	}
	assert_true(tl_tween_value(&tween) == 0.5f);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(ticks_the_calendar_and_the_time_alone_go_on_counting),
		cmocka_unit_test(after_a_years_sleep_a_game_knows_it_and_keeps_its_pace),
		cmocka_unit_test(headless_frames_under_a_cap_stay_evenly_spaced),
		cmocka_unit_test(the_stats_hold_more_frames_than_32_bits_do),
		cmocka_unit_test(timers_and_tweens_are_exact_to_the_tick),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
