#include "daemon/screens/calibrator.h"

#include <limits.h>
#include <math.h>
#include <unistd.h>

#include "base/clock.h"
#include "daemon/screens/touch_fit.h"
#include "host/state_folder.h"
#include "support/pictures.h"

#define MODEL "0eef:0001 Panel"

static const struct touch_matrix true_panel = { { { 1, 0, 0 }, { 0, 1, 0 } } };

/* A person who looks at the screen, and a panel that misreports where they touch it. */
static struct bench {
	struct host host;
	struct viewport viewport;
	struct touch_matrix fault;
	struct calibrator *calibrator;
	char folder[32], path[PATH_MAX];
	int64_t now_ns;
	int reloads;
	bool bypassed;
} bench;

static void on_reload(struct host *host)
{
	bench.reloads++;
}

static void on_bypass(struct host *host, bool bypass)
{
	bench.bypassed = bypass;
}

static void begin(struct touch_matrix fault, int rotation, int margin)
{
	bench.fault = fault;
	bench.viewport = viewport_plan(&(struct viewport_wish){ .screen_width = 320,
								.screen_height = 240,
								.rotation = rotation,
								.margin = margin });
	calibrator_destroy(bench.calibrator);
	bench.calibrator = calibrator_create(&bench.host, bench.folder, bench.now_ns);
	assert_true(bench.bypassed);
}

static int set_up(void **state)
{
	static const struct host_ops ops = { .reload = on_reload, .bypass_calibration = on_bypass };
	bench = (struct bench){
		.host = { .ops = &ops, .has_touch_screen = true, .touched_model = MODEL },
		.folder = "/tmp/calibrator-XXXXXX"
	};
	assert_non_null(mkdtemp(bench.folder));
	snprintf(bench.path, sizeof bench.path, "%s/" CALIBRATION_FILE, bench.folder);
	begin(true_panel, 0, 0);
	return 0;
}

static int tear_down(void **state)
{
	calibrator_destroy(bench.calibrator);
	unlink(bench.path);
	return bench.bypassed || rmdir(bench.folder);
}

/* The middle of the longest run of ink, which is the cross's arm. */
static tl_vec2 find_cross(void)
{
	int width = bench.viewport.frame_width, height = bench.viewport.frame_height, longest = 0;
	tl_surface *surface = surface_of(width, height);
	calibrator_draw(bench.calibrator, tl_surface_begin(surface));
	end_frame(surface);
	tl_vec2 at = { 0 };
	for (int y = 0; y < height; y++) {
		for (int x = 0, run = 0; x < width; x++) {
			run = channel_of(surface_pixel(surface, x, y), 1) > 180 ? run + 1 : 0;
			if (run > longest)
				at = tl_xy((float)x + 1 - (float)run / 2, (float)y + 1);
			longest = MAX(longest, run);
		}
	}
	tl_surface_destroy(surface);
	assert_true(longest > 20);
	return at;
}

/* By search, with the function that games' touches go through. */
static tl_vec2 cross_on_screen(void)
{
	tl_vec2 cross = find_cross(), best = { 0 };
	float least = INFINITY;
	for (int y = 0; y < 240; y++) {
		for (int x = 0; x < 320; x++) {
			tl_vec2 at = tl_xy((float)x / 320, (float)y / 240);
			float miss = tl_vec2_length(
				tl_vec2_sub(viewport_locate(&bench.viewport, at), cross));
			best = miss < least ? at : best;
			least = MIN(least, miss);
		}
	}
	return best;
}

static tl_vec2 misreport(tl_vec2 at)
{
	double x = at.x, y = at.y;
	touch_matrix_apply(&bench.fault, &x, &y);
	return tl_xy((float)x, (float)y);
}

static void send(tl_event_type type, int finger, tl_vec2 at)
{
	calibrator_take(bench.calibrator, &bench.viewport,
			&(tl_event){ .type = type, .finger = finger, .position = misreport(at) },
			bench.now_ns);
}

static void tap(tl_vec2 at)
{
	send(TL_EVENT_FINGER_DOWN, 0, at);
	send(TL_EVENT_FINGER_UP, 0, tl_xy(0, 0));
}

static void tap_crosses(int count)
{
	for (int i = 0; i < count; i++)
		tap(cross_on_screen());
}

static void assert_corrected(const char *model)
{
	struct calibration calibration;
	calibration_read(&calibration, bench.folder, &state_folder_logger);
	const struct touch_matrix *matrix = calibration_find(&calibration, model);
	assert_non_null(matrix);
	for (int corner = 0; corner < 4; corner++) {
		tl_vec2 at = tl_xy((float)(corner & 1), (float)(corner >> 1));
		assert_true(touch_miss(matrix, (struct touch_sample){ misreport(at), at }) <
			    0.006f);
	}
}

static void assert_nothing_was_kept(void)
{
	assert_int_not_equal(access(bench.path, F_OK), 0);
	assert_int_equal(bench.reloads, 0);
}

static void a_faulty_panel_is_corrected_at_any_rotation_and_margin(void **state)
{
	static const struct touch_matrix faults[] = {
		{ { { 0.93, 0.01, 0.07 }, { -0.02, 1.05, -0.06 } } }, /* off by a centimetre */
		{ { { 0, 1, 0 }, { 1, 0, 0 } } },		      /* swapped */
		{ { { -1, 0, 1 }, { 0, 1, 0 } } },		      /* mirrored */
		{ { { 0, -0.0625, 0.0625 }, { 0.0625, 0, 0 } } },     /* turned, on 12 bits of 16 */
		{ { { 1.4, 0, -0.2 }, { 0, 1.4, -0.2 } } },	      /* beyond its own range */
	};
	for (int i = 0; i < 4 * (int)LENGTH(faults); i++) {
		begin(faults[i / 4], i % 4 * 90, i % 3 * 12);
		tap_crosses(5);
		assert_int_equal(bench.reloads, i);
		tap_crosses(1);
		assert_int_equal(bench.reloads, i + 1);
		assert_corrected(MODEL);
		assert_int_equal(calibrator_update(bench.calibrator, 5 * NS_PER_SECOND), 0);
	}
}

static void slips_bounces_palms_and_other_panels_are_not_taken(void **state)
{
	tl_vec2 first = cross_on_screen(), elsewhere = { 0.4f, 0.6f };
	tap(first);
	tl_vec2 second = cross_on_screen();
	tap(first);

	send(TL_EVENT_FINGER_DOWN, 0, second);
	send(TL_EVENT_FINGER_MOVE, 0, elsewhere);
	send(TL_EVENT_FINGER_UP, 0, elsewhere);

	send(TL_EVENT_FINGER_DOWN, 0, elsewhere);
	send(TL_EVENT_FINGER_DOWN, 1, second);
	send(TL_EVENT_FINGER_UP, 0, elsewhere);
	send(TL_EVENT_FINGER_UP, 1, second);

	bench.host.touched_model = "1234:5678 Another";
	tap(second);
	bench.host.touched_model = MODEL;
	assert_true(cross_on_screen().x == second.x && cross_on_screen().y == second.y);
	tap_crosses(5);
	assert_corrected(MODEL);
}

static void wild_readings_as_a_finger_lands_and_lifts_do_no_harm(void **state)
{
	for (int i = 0; i < 6; i++) {
		tl_vec2 at = cross_on_screen();
		send(TL_EVENT_FINGER_DOWN, 0, tl_xy(0, 1));
		for (int n = 0; n < 2 + 40 * i; n++)
			send(TL_EVENT_FINGER_MOVE, 0, at);
		send(TL_EVENT_FINGER_MOVE, 0, tl_xy(1, 0));
		send(TL_EVENT_FINGER_UP, 0, at);
	}
	assert_corrected(MODEL);
}

static void a_miss_of_any_one_cross_starts_it_over(void **state)
{
	tl_vec2 first = cross_on_screen();
	for (int missed = 0; missed < 6; missed++) {
		begin(true_panel, 0, 0);
		tap_crosses(missed);
		tap(tl_vec2_add(cross_on_screen(), tl_xy(0.09f, -0.06f)));
		tap_crosses(4 - missed);
		assert_true(cross_on_screen().x == first.x && cross_on_screen().y == first.y);
		assert_nothing_was_kept();
	}
	tap_crosses(6);
	assert_corrected(MODEL);
}

static void random_touches_and_a_dead_axis_never_calibrate(void **state)
{
	tl_random random = { 7 };
	for (int round = 0; round < 2000; round++) {
		begin(true_panel, 0, 0);
		for (int i = 0; i < 24; i++)
			tap(random_point(&random, 0, 1));
		assert_int_equal(calibrator_update(bench.calibrator, 5 * NS_PER_SECOND), 0);
	}
	begin((struct touch_matrix){ { { 1, 0.1, 0 }, { 0, 0, 0.5 } } }, 0, 0);
	tap_crosses(12);
	assert_nothing_was_kept();
}

static void it_gives_up_when_left_alone_even_with_a_finger_stuck(void **state)
{
	tap_crosses(5);
	send(TL_EVENT_FINGER_DOWN, 0, cross_on_screen());
	int wakes = 0;
	for (int64_t next_ns; (next_ns = calibrator_update(bench.calibrator, bench.now_ns));
	     wakes++) {
		assert_true(next_ns > bench.now_ns);
		bench.now_ns = next_ns;
		send(TL_EVENT_FINGER_MOVE, 0, tl_xy(0.7f, 0.6f));
	}
	assert_int_equal(bench.now_ns, 30 * NS_PER_SECOND);
	assert_int_equal(wakes, 11);
	assert_nothing_was_kept();
}

static void a_second_panel_is_kept_beside_the_first(void **state)
{
	tap_crosses(6);
	bench.host.touched_model = "1234:5678 Another";
	begin((struct touch_matrix){ { { -1, 0, 1 }, { 0, 1, 0 } } }, 0, 0);
	tap_crosses(6);
	assert_corrected("1234:5678 Another");
	bench.fault = true_panel;
	assert_corrected(MODEL);
}

static void with_no_touch_screen_there_is_a_message(void **state)
{
	bench.host.has_touch_screen = false;
	assert_null(calibrator_create(&bench.host, bench.folder, 0));
	assert_contains(tl_error(), "no touch screen");
}

static void a_file_from_a_later_release_is_refused_before_any_cross(void **state)
{
	FILE *file = fopen(bench.path, "w");
	fputs("version = 999\n", file);
	fclose(file);
	assert_null(calibrator_create(&bench.host, bench.folder, 0));
	assert_contains(tl_error(), bench.path);
}

#define ON_BENCH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		ON_BENCH(a_faulty_panel_is_corrected_at_any_rotation_and_margin),
		ON_BENCH(slips_bounces_palms_and_other_panels_are_not_taken),
		ON_BENCH(wild_readings_as_a_finger_lands_and_lifts_do_no_harm),
		ON_BENCH(a_miss_of_any_one_cross_starts_it_over),
		ON_BENCH(random_touches_and_a_dead_axis_never_calibrate),
		ON_BENCH(it_gives_up_when_left_alone_even_with_a_finger_stuck),
		ON_BENCH(a_second_panel_is_kept_beside_the_first),
		ON_BENCH(with_no_touch_screen_there_is_a_message),
		ON_BENCH(a_file_from_a_later_release_is_refused_before_any_cross),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
