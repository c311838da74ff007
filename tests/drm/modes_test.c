#include "base/util.h"
#include "drm/modes.h"
#include "specimens.h"
#include "support/test.h"

#define MODES(...) \
	(const drmModeModeInfo[]){ __VA_ARGS__ }, (int)LENGTH(((drmModeModeInfo[]){ __VA_ARGS__ }))

#define TELEVISION \
	MODES(mode(3840, 2160, 30, PREFERRED), mode(4096, 2160, 24, 0), \
	      mode(1920, 1080, 60, INTERLACED), mode(1920, 1080, 120, 0), mode(1920, 1080, 60, 0), \
	      mode(1920, 1080, 59.94, 0), mode(1920, 1080, 50, 0), mode(1920, 1080, 24, 0), \
	      mode(1600, 1200, 60, 0), mode(1280, 720, 60, 0), mode(720, 576, 50, INTERLACED))

static void assert_name(const drmModeModeInfo *chosen, const char *expected)
{
	struct kms_mode_name name = { "none" };
	if (chosen)
		name = kms_mode_name(chosen);
	assert_string_equal(name.text, expected);
}

static void assert_choice(struct kms_request request, const char *expected,
			  const drmModeModeInfo *modes, int count)
{
	assert_name(kms_choose_mode(modes, count, &request), expected);
}

static const struct kms_request anything, real_size = { .real_size = true };

static void the_period_comes_from_the_timings_of_the_standards(void **state)
{
	drmModeModeInfo hd = { .clock = 148500, .htotal = 2200, .vtotal = 1125, .vrefresh = 60 };
	assert_int_equal(kms_mode_period_ns(&hd), 16666667);
	hd.clock = 148352;
	assert_int_equal(kms_mode_millihertz(&hd), 59940);
	hd.clock = 74250, hd.flags = DRM_MODE_FLAG_INTERLACE;
	assert_int_equal(kms_mode_millihertz(&hd), 60000);

	drmModeModeInfo mode_13h = {
		.clock = 12588, .htotal = 400, .vtotal = 225, .flags = DRM_MODE_FLAG_DBLSCAN
	};
	assert_in_range(kms_mode_millihertz(&mode_13h), 69900, 70100);
	assert_int_equal(kms_mode_period_ns(&(drmModeModeInfo){ .vrefresh = 50 }), 20000000);
	assert_int_equal(kms_mode_millihertz(&(drmModeModeInfo){ 0 }), 60000);
}

/* D6. The kernel rounds the rate that such a clock gives, and for the smallest that is 1 Hz. */
static void an_spi_panel_with_a_placeholder_clock_runs_at_60_hz(void **state)
{
	const drmModeModeInfo panels[] = {
		{ .clock = 1, .htotal = 320, .vtotal = 240 },
		{ .clock = 1, .htotal = 96, .vtotal = 16, .vrefresh = 1 },
	};
	for (size_t i = 0; i < LENGTH(panels); i++)
		assert_int_equal(kms_mode_millihertz(&panels[i]), 60000);
}

static void an_ordinary_monitor_gets_its_preferred_mode(void **state)
{
	assert_choice(anything, "1366x768@60.00",
		      MODES(mode(1920, 1080, 60, 0), mode(1366, 768, 60, PREFERRED)));
	assert_choice(anything, "1920x1080@144.00",
		      MODES(mode(1920, 1080, 60, 0), mode(1920, 1080, 144, PREFERRED)));
	assert_choice(anything, "1920x1200@60.00",
		      MODES(mode(1920, 1200, 60, PREFERRED), mode(1680, 1050, 60, 0)));
	assert_choice(anything, "1080x1920@50.00",
		      MODES(mode(1080, 1920, 50, PREFERRED), mode(720, 1280, 60, 0)));
}

static void with_none_preferred_the_largest_is_taken(void **state)
{
	assert_choice(anything, "1024x768@60.00",
		      MODES(mode(800, 600, 60, 0), mode(1024, 768, 85, 0), mode(1024, 768, 60, 0)));
	assert_null(kms_choose_mode(&(drmModeModeInfo){ 0 }, 0, &anything));
}

static void the_mode_on_the_kernels_command_line_stands_for_the_preferred_one(void **state)
{
	assert_choice(anything, "800x480@60.00",
		      MODES(mode(1024, 768, 60, 0), mode(800, 480, 60, CONFIGURED)));
	assert_choice(anything, "1920x1080@30.00",
		      MODES(mode(1920, 1080, 60, PREFERRED), mode(1920, 1080, 30, CONFIGURED)));
	assert_choice(anything, "640x480@60.00(interlaced)",
		      MODES(mode(640, 480, 60, 0), mode(640, 480, 60, CONFIGURED | INTERLACED)));
	assert_choice((struct kms_request){ .width = 1280, .height = 720 }, "1280x720@50.00",
		      MODES(mode(1280, 720, 60, PREFERRED), mode(1280, 720, 50, CONFIGURED)));
	assert_choice(anything, "1920x1080@60.00",
		      MODES(mode(3840, 2160, 30, CONFIGURED), mode(1920, 1080, 60, 0)));
}

static void a_4k_television_gets_1080p_at_60_hz(void **state)
{
	assert_choice(anything, "1920x1080@60.00", TELEVISION);
	assert_choice(anything, "1920x1080@60.00",
		      MODES(mode(4096, 2160, 24, PREFERRED), mode(1920, 1200, 60, 0),
			    mode(1920, 1080, 60, 0)));
	assert_choice(anything, "1920x1080@50.00",
		      MODES(mode(3840, 2160, 60, PREFERRED), mode(1920, 1080, 30, 0),
			    mode(1920, 1080, 50, 0), mode(1280, 720, 60, 0)));
}

static void a_fast_monitor_stays_fast_when_it_is_stepped_down(void **state)
{
	assert_choice(anything, "1920x1080@144.00",
		      MODES(mode(2560, 1440, 144, PREFERRED), mode(1920, 1080, 60, 0),
			    mode(1920, 1080, 144, 0)));
}

static void a_large_monitor_is_not_stepped_down_to_another_shape(void **state)
{
	assert_choice(anything, "3440x1440@60.00",
		      MODES(mode(3440, 1440, 60, PREFERRED), mode(1920, 1080, 60, 0)));
}

static void a_game_that_wants_the_real_size_gets_it_at_the_best_rate(void **state)
{
	assert_choice(real_size, "3840x2160@30.00", TELEVISION);
	assert_choice(real_size, "3840x2160@60.00",
		      MODES(mode(3840, 2160, 30, PREFERRED), mode(3840, 2160, 60, 0),
			    mode(1920, 1080, 60, 0)));
}

static void an_interlaced_mode_is_taken_only_if_there_is_no_other_way(void **state)
{
	assert_choice(anything, "1280x720@60.00",
		      MODES(mode(1920, 1080, 60, PREFERRED | INTERLACED), mode(1280, 720, 60, 0)));
	assert_choice(anything, "720x480@60.00(interlaced)",
		      MODES(mode(720, 480, 60, PREFERRED | INTERLACED)));
	assert_choice((struct kms_request){ .width = 720, .height = 576 },
		      "720x576@50.00(interlaced)", TELEVISION);
}

static void a_mode_that_is_asked_for_matches_the_nearest_rate_within_a_hertz(void **state)
{
	static const struct {
		int millihertz;
		const char *expected;
	} cases[] = {
		{ 0, "1920x1080@60.00" },     { 60000, "1920x1080@60.00" },
		{ 59940, "1920x1080@59.94" }, { 59000, "1920x1080@59.94" },
		{ 24000, "1920x1080@24.00" }, { 75000, "none" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++)
		assert_choice((struct kms_request){ .width = 1920,
						    .height = 1080,
						    .millihertz = cases[i].millihertz },
			      cases[i].expected, TELEVISION);
	assert_choice((struct kms_request){ .width = 1080, .height = 1920 }, "none", TELEVISION);
}

static void lesser_modes_keep_the_rate_and_the_shape_and_come_to_an_end(void **state)
{
	static const char *const expected[] = { "1920x1080@59.94", "1920x1080@50.00",
						"1280x720@60.00", "none" };
	drmModeModeInfo refused = mode(1920, 1080, 60, 0);
	for (size_t i = 0; i < LENGTH(expected); i++) {
		const drmModeModeInfo *next = kms_choose_lesser_mode(TELEVISION, &refused);
		assert_name(next, expected[i]);
		if (next)
			refused = *next;
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_period_comes_from_the_timings_of_the_standards),
		cmocka_unit_test(an_spi_panel_with_a_placeholder_clock_runs_at_60_hz),
		cmocka_unit_test(an_ordinary_monitor_gets_its_preferred_mode),
		cmocka_unit_test(with_none_preferred_the_largest_is_taken),
		cmocka_unit_test(the_mode_on_the_kernels_command_line_stands_for_the_preferred_one),
		cmocka_unit_test(a_4k_television_gets_1080p_at_60_hz),
		cmocka_unit_test(a_fast_monitor_stays_fast_when_it_is_stepped_down),
		cmocka_unit_test(a_large_monitor_is_not_stepped_down_to_another_shape),
		cmocka_unit_test(a_game_that_wants_the_real_size_gets_it_at_the_best_rate),
		cmocka_unit_test(an_interlaced_mode_is_taken_only_if_there_is_no_other_way),
		cmocka_unit_test(a_mode_that_is_asked_for_matches_the_nearest_rate_within_a_hertz),
		cmocka_unit_test(lesser_modes_keep_the_rate_and_the_shape_and_come_to_an_end),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
