/* The calendar and the gauges: the parts that need no thread. */
#include <math.h>

#include <tearless/tearless.h>

#include "base/util.h"
#include "host/gauges.h"
#include "loop/live/calendar.h"
#include "support/test.h"

static void times_are_read_as_people_and_programs_write_them(void **state)
{
	/* The seconds are those that `date +%s` gives. */
	static const struct {
		const char *text;
		double seconds;
	} times[] = {
		{ "1970-01-01", -3600 },
		{ "2026-05-04T09:30", 1777883400 },
		{ " 2026-05-04 09:30:15Z\r\n", 1777887015 },
		{ "2026-05-04t09:30:15.250000z", 1777887015.25 },
		{ "2026-05-04 09:30:15 +0200", 1777879815 },
		{ "2026-05-04T09:30-03:30", 1777899600 },
		{ "2024-02-29T23:59:59+14", 1709200799 },
		{ "0001-01-01T00:00Z", -62135596800 },
	};
	for (size_t i = 0; i < LENGTH(times); i++) {
		tl_time time;
		assert_true(tl_time_parse(times[i].text, 3600, &time));
		assert_true(time.seconds == times[i].seconds);
	}
	static const char *const wrong[] = {
		"",
		"2026",
		"2026-02-29",
		"2026-00-10",
		"2026-01-00",
		"04/05/2026",
		"0000-01-01",
		"2026-05-04T24:00",
		"2026-05-04T09:30+25",
		"2026-05-04T9:30",
		"2026-05-04 noon",
		NULL,
	};
	for (size_t i = 0; i < LENGTH(wrong); i++)
		assert_false(tl_time_parse(wrong[i], 0, NULL));
	assert_false(tl_time_at(NAN, 0).is_set || tl_time_at(1e300, 0).is_set ||
		     tl_time_at(0, INT32_MIN).is_set);
	tl_time eve = tl_time_at(-0.5, 0);
	assert_true(eve.year == 1969 && eve.second == 59 && eve.weekday == 3);
}

static void any_moment_comes_back_from_its_text(void **state)
{
	static const char *const zones[] = { "", "UTC", "CEST", "+0545", "-03" };
	tl_random random = { 1 };
	for (int i = 0; i < 2000; i++) {
		struct moment moment = { .ms = tl_random_int(&random, -100000, 2000000) *
					       86400123LL };
		moment.utc_offset = tl_random_int(&random, -50000, 50000);
		moment.unset = i % 3 == 0;
		memcpy(moment.zone, zones[i % 5], strlen(zones[i % 5]));
		char text[80];
		FILE *to = fmemopen(text, sizeof text, "w");
		moment_write(&moment, to);
		fclose(to);
		struct moment read;
		assert_true(moment_parse(text, &read));
		assert_true(read.ms == moment.ms && read.utc_offset == moment.utc_offset &&
			    read.unset == moment.unset);
		assert_string_equal(read.zone, moment.zone);
	}
}

static void the_calendar_keeps_near_a_real_clock_and_never_stutters_back(void **state)
{
	struct calendar calendar = { .tick_rate = 60 };
	struct moment real = CALENDAR_USUAL_START;
	tl_random random = { 2 };
	int64_t before_ms = 0, start_ms = real.ms;
	int settings = 0;
	/* Ticks come 1% too fast, and each up to 30 ms late. */
	for (int tick = 0; tick < 36000; tick++) {
		int64_t due_ms = start_ms + tick * 990 / 60 + tl_random_int(&random, 0, 30);
		real.ms = MAX(real.ms, due_ms);
		calendar_begin_tick(&calendar, tick, 0);
		calendar.recorded = true;
		calendar_follow(&calendar, real);
		settings += !calendar.recorded;
		int64_t ms = calendar_read(&calendar).ms;
		assert_true(ms >= before_ms && llabs(ms - real.ms) <= 50);
		before_ms = ms;
	}
	assert_in_range(settings, 100, 600);
	real.ms -= 3600000;
	calendar_follow(&calendar, real);
	assert_true(calendar_read(&calendar).ms == real.ms);
}

static void gauges_are_bounded_and_always_pass_the_daemons_check(void **state)
{
	struct gauges gauges = { 0 };
	double model[40];
	for (size_t i = 0; i < LENGTH(model); i++)
		model[i] = NAN;
	tl_random random = { 3 };
	uint32_t count = 0, refusals = 0;
	for (int step = 0; step < 5000; step++) {
		int which = tl_random_int(&random, 0, LENGTH(model) - 1);
		int drawn = tl_random_int(&random, 0, 5);
		double value = drawn ? (double)drawn : NAN, old = model[which];
		char name[16];
		snprintf(name, sizeof name, "g_%d", which);
		bool changed = false,
		     fits = count < TL_KIOSK_MAX_GAUGES || !isnan(old) || isnan(value);
		assert_int_equal(gauges_set(&gauges, name, value, &changed), fits);
		assert_int_equal(changed, fits && old != value && !(isnan(old) && isnan(value)));
		model[which] = fits ? value : old;
		count += !isnan(model[which]) - !isnan(old);
		refusals += !fits;
		assert_true(gauges.count == count && gauges_are_valid(&gauges));
		for (uint32_t i = 0; i < count; i++)
			assert_true(gauges.all[i].value ==
				    model[strtol(gauges.all[i].name + 2, NULL, 10)]);
	}
	assert_true(refusals > 0);
	gauges.count = 0;
	static const char *const wrong[] = { NULL, "", "1a", "_a", "Age", "a b", "a\n", "é" };
	for (size_t i = 0; i < LENGTH(wrong); i++)
		assert_false(gauges_set(&gauges, wrong[i], 1, &(bool){ false }));
	assert_false(gauges_set(&gauges, "a", INFINITY, &(bool){ false }));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(times_are_read_as_people_and_programs_write_them),
		cmocka_unit_test(any_moment_comes_back_from_its_text),
		cmocka_unit_test(the_calendar_keeps_near_a_real_clock_and_never_stutters_back),
		cmocka_unit_test(gauges_are_bounded_and_always_pass_the_daemons_check),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
