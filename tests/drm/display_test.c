#include <drm_fourcc.h>
#include <errno.h>

#include "base/clock.h"
#include "base/util.h"
#include "fake_card.h"
#include "support/test.h"

#define PERIOD_NS (NS_PER_SECOND / 60)

static struct {
	struct kms_request request;
	struct kms_display *display;
	struct kms_problem problem, log;
	struct kms_screen screen;
	int changes, flips;
	int64_t now_ns, flip_ns;
} rig;

static const struct kms_box boxes[] = { { 1, 2, 30, 40 }, { 100, 200, 1366, 768 } };

static void on_changed(void *data, const struct kms_screen *screen)
{
	rig.changes++;
	rig.screen = *screen;
}

static void on_flipped(void *data, int64_t time_ns)
{
	rig.flips++;
	rig.flip_ns = time_ns;
}

static void on_log(void *data, const char *line)
{
	kms_explain(&rig.log, "%s\n", line);
}

static bool start(void)
{
	const struct kms_callbacks callbacks = { fake_open,  fake_close, on_changed,
						 on_flipped, on_log,	 NULL };
	rig.display = kms_display_create(&rig.request, &callbacks, &rig.problem);
	return kms_display_resume(rig.display, rig.now_ns, &rig.problem);
}

static void stop(void)
{
	kms_display_destroy(rig.display);
	rig.display = NULL;
}

static int with_atomic(void **state)
{
	memset(&rig, 0, sizeof rig);
	fake_reset();
	return 0;
}

static int with_legacy(void **state)
{
	with_atomic(state);
	fake.no_atomic = true;
	return 0;
}

static int nothing_leaks(void **state)
{
	stop();
	return fake.live_objects;
}

/* As a poll would: only if that descriptor is ready, or the deadline has come. */
static void dispatch(int ready_fd)
{
	struct pollfd fds[KMS_POLL_FDS];
	int64_t deadline_ns = kms_display_prepare_poll(rig.display, fds);
	for (int i = 0; i < KMS_POLL_FDS; i++)
		fds[i].revents = ready_fd && fds[i].fd == ready_fd ? POLLIN : 0;
	if (ready_fd || deadline_ns <= rig.now_ns)
		kms_display_dispatch(rig.display, fds, rig.now_ns);
}

static void refresh(int count)
{
	for (int i = 0; i < count; i++) {
		rig.now_ns += PERIOD_NS;
		dispatch(fake_vblank(rig.now_ns) ? fake.fd : 0);
	}
}

static bool can_draw(void)
{
	return kms_display_acquire(rig.display, &(struct kms_frame){ 0 });
}

/* Returns the buffer's age. */
static int draw(uint32_t pixel)
{
	struct kms_frame frame;
	assert_true(kms_display_acquire(rig.display, &frame));
	*(uint32_t *)frame.pixels = pixel;
	kms_display_present(rig.display, boxes, LENGTH(boxes), rig.now_ns);
	return frame.age;
}

static void no_buffer_is_free_until_the_flip_has_happened(void **state)
{
	assert_true(start());
	for (uint32_t frame = 1; frame <= 5; frame++) {
		assert_int_equal(draw(frame), frame <= 2 ? 0 : 2);
		assert_int_equal(fake_scanout(), frame - 1);
		assert_false(can_draw());
		refresh(1);
		assert_int_equal(fake_scanout(), frame);
		assert_int_equal(rig.flip_ns, rig.now_ns / 1000 * 1000);
	}
	assert_int_equal(rig.flips, 5);
	assert_int_equal(fake.atomic_commits, fake.no_atomic ? 0 : 6);
}

static void the_pitch_is_the_one_that_the_kernel_returned(void **state)
{
	assert_true(start());
	struct kms_frame frame;
	assert_true(kms_display_acquire(rig.display, &frame));
	assert_int_equal(rig.screen.width, 1366);
	assert_int_equal(frame.pitch, 5632);
	memset(frame.pixels, 1, frame.pitch * 768);
}

static void a_plane_that_takes_only_rgb565_gets_it(void **state)
{
	fake.format = DRM_FORMAT_RGB565;
	assert_true(start());
	struct kms_frame frame;
	assert_true(kms_display_acquire(rig.display, &frame));
	assert_true(rig.screen.rgb565);
	assert_int_equal(frame.pitch, 2816);
}

static void the_panels_orientation_becomes_a_clockwise_turn(void **state)
{
	/* The kernel turns its own console for "Right Side Up" a quarter clockwise. */
	static const int degrees[] = { 0, 180, 270, 90 };
	for (size_t i = 0; i < LENGTH(degrees); i++) {
		fake.values[CONNECTOR][PANEL_ORIENTATION] = i;
		assert_true(start());
		assert_int_equal(rig.screen.rotation, degrees[i]);
		stop();
	}
}

static void a_busy_flip_is_tried_again_with_its_damage(void **state)
{
	assert_true(start());
	draw(1);
	refresh(1);
	fake.flip_error = EBUSY;
	draw(2);
	refresh(10);
	assert_false(can_draw());
	fake.flip_error = 0;
	refresh(10);
	assert_int_equal(fake_scanout(), 2);
	assert_int_equal(rig.flips, 2);
	assert_int_equal(fake.modesets, 1);
	assert_int_equal(fake.damage_count, fake.no_atomic ? 0 : 2);
}

static void a_card_that_stays_busy_gets_a_modeset_with_the_newest_frame(void **state)
{
	assert_true(start());
	fake.flip_error = EBUSY;
	draw(7);
	refresh(4 * 60);
	assert_int_equal(rig.changes, 2);
	assert_int_equal(fake_scanout(), 7);
	assert_int_equal(draw(8), 0);
}

static void frames_go_on_untorn_when_flip_events_never_come(void **state)
{
	fake.loses_events = true;
	assert_true(start());
	uint32_t frames = 0;
	for (int i = 0; i < 120; i++) {
		uint32_t shown = fake_scanout();
		if (can_draw())
			draw(++frames);
		assert_int_equal(fake_scanout(), shown);
		refresh(1);
	}
	assert_in_range(frames, 20, 120);
	assert_int_equal(fake.modesets, 1);
}

static void a_flip_that_is_merely_slow_is_waited_for(void **state)
{
	assert_true(start());
	draw(1);
	for (int i = 0; i < 100; i++, rig.now_ns += 10 * NS_PER_MS) {
		dispatch(0);
		assert_false(can_draw());
	}
	refresh(1);
	assert_true(can_draw());
	assert_int_equal(rig.flips, 1);
}

static void the_event_of_an_earlier_flip_does_not_free_a_buffer(void **state)
{
	assert_true(start());
	draw(1);
	assert_true(fake_vblank(rig.now_ns));
	kms_display_suspend(rig.display);
	assert_true(kms_display_resume(rig.display, rig.now_ns, &rig.problem));
	draw(2);
	dispatch(fake.fd);
	assert_false(can_draw());
}

static void a_card_that_denies_us_for_good_is_opened_again(void **state)
{
	assert_true(start());
	fake.flip_error = EACCES;
	draw(1);
	refresh(30);
	assert_int_equal(fake.opens, 1);
	refresh(60);
	assert_int_equal(fake.opens, 2);
	assert_true(can_draw());
}

static void a_card_that_is_still_held_on_our_return_is_waited_for(void **state)
{
	assert_true(start());
	kms_display_suspend(rig.display);
	fake.held = true;
	assert_true(kms_display_resume(rig.display, rig.now_ns, &rig.problem));
	refresh(5 * 60);
	assert_false(can_draw());
	const char *complaint = strstr(rig.log.text, "another program holds");
	assert_true(complaint && !strstr(complaint + 1, "another program holds"));
	fake.held = false;
	refresh(3 * 60);
	assert_true(can_draw());
}

static void a_bad_link_is_trained_again(void **state)
{
	assert_true(start());
	dispatch(FAKE_HOTPLUG_FD);
	assert_int_equal(fake.modesets, 1);
	fake.values[CONNECTOR][LINK_STATUS] = DRM_MODE_LINK_STATUS_BAD;
	dispatch(FAKE_HOTPLUG_FD);
	assert_int_equal(fake.modesets, 2);
	assert_int_equal(fake.values[CONNECTOR][LINK_STATUS], DRM_MODE_LINK_STATUS_GOOD);
	assert_int_equal(rig.changes, 2);
}

static void a_monitor_that_comes_unannounced_is_found(void **state)
{
	fake.unplugged = true;
	assert_true(start());
	refresh(5 * 60);
	assert_string_equal(rig.log.text, "no monitor is connected; waiting for one\n");
	fake.unplugged = false;
	refresh(3 * 60);
	assert_int_equal(rig.screen.width, 1366);
}

static void a_refused_mode_gives_way_to_a_lesser_one_of_the_same_shape(void **state)
{
	fake.max_clock = fake.modes[0].clock - 1;
	assert_true(start());
	assert_int_equal(rig.screen.width, 1280);
	assert_contains(rig.log.text, "refused the mode 1366x768@60.00 on HDMI-A-1");
	assert_contains(rig.log.text, "Using 1280x720@60.00");
	dispatch(FAKE_HOTPLUG_FD);
	assert_int_equal(rig.changes, 1);
}

static void a_refused_mode_that_was_asked_for_is_an_error(void **state)
{
	fake.max_clock = fake.modes[0].clock - 1;
	rig.request = (struct kms_request){ .width = 1366, .height = 768 };
	assert_false(start());
	assert_contains(rig.problem.text, "refused the mode 1366x768@60.00");
}

static void other_monitors_and_leftovers_are_off_until_they_are_put_back(void **state)
{
	static const uint16_t dim[FAKE_GAMMA_SIZE] = { 0, 1, 2, 3 };
	static const uint16_t linear[FAKE_GAMMA_SIZE] = { 0, 0x5555, 0xaaaa, 0xffff };
	memcpy(fake.gamma, dim, sizeof dim);
	fake.blobs[1] = (drmModePropertyBlobRes){ 1, sizeof "sepia", strdup("sepia") };
	fake.values[CRTC][CTM] = 1;
	fake.values[OVERLAY][CRTC_ID] = CRTC;
	fake.values[OTHER_CONNECTOR][CRTC_ID] = fake.values[OTHER_PLANE][CRTC_ID] = OTHER_CRTC;
	fake.values[OTHER_CRTC][MODE_ID] = 800;
	fake.values[OTHER_CRTC][ACTIVE] = 1;
	uint64_t console = fake.values[OTHER_PLANE][FB_ID] = fake.values[PLANE][FB_ID];

	assert_true(start());
	assert_memory_equal(fake.gamma, linear, sizeof linear);
	assert_false(fake.values[CRTC][CTM] || fake.values[OVERLAY][CRTC_ID] ||
		     fake.values[OTHER_CRTC][ACTIVE] || fake.values[OTHER_CONNECTOR][CRTC_ID]);

	stop();
	assert_memory_equal(fake.gamma, dim, sizeof dim);
	assert_string_equal(fake.blobs[fake.values[CRTC][CTM]].data, "sepia");
	assert_int_equal(fake.values[CRTC][MODE_ID], 1024);
	assert_int_equal(fake.values[OTHER_CRTC][MODE_ID], 800);
	assert_true(fake.values[PLANE][FB_ID] == console &&
		    fake.values[OTHER_PLANE][FB_ID] == console);
}

static void nothing_is_put_back_on_a_card_that_is_no_longer_ours(void **state)
{
	assert_true(start());
	kms_display_suspend(rig.display);
	assert_false(can_draw());
	dispatch(FAKE_HOTPLUG_FD);
	stop();
	assert_int_equal(fake.modesets, 1);
}

static void clips_carry_the_damage_of_every_frame_but_the_first(void **state)
{
	assert_true(start());
	draw(1);
	assert_int_equal(fake.damage_count, 0);
	refresh(1);
	draw(2);
	assert_int_equal(fake.damage_count, LENGTH(boxes));
	assert_memory_equal(fake.damage, boxes, sizeof boxes);
}

static void a_legacy_display_that_copies_is_sent_only_the_damage(void **state)
{
	fake.no_vblank = fake.takes_dirty = true;
	assert_true(start());
	assert_false(rig.screen.has_vblank);
	draw(1);
	dispatch(0);
	assert_int_equal(draw(2), 1);
	dispatch(0);
	assert_int_equal(rig.flips, 2);
	assert_int_equal(fake.flips, 0);
	assert_int_equal(fake.damage_count, LENGTH(boxes));
	assert_memory_equal(fake.damage, boxes, sizeof boxes);
}

static void a_legacy_display_with_a_vblank_is_not_held_up_by_dirtyfb(void **state)
{
	fake.takes_dirty = true;
	no_buffer_is_free_until_the_flip_has_happened(state);
	assert_int_equal(fake.dirty_calls, 0);
}

static void asking_for_atomic_where_there_is_none_is_an_error(void **state)
{
	rig.request.api = KMS_API_ATOMIC;
	assert_false(start());
	assert_contains(rig.problem.text, "no atomic modesetting. Leave out --kms-api");
}

#define ATOMIC(test) \
	{ \
#test, test, with_atomic, nothing_leaks, NULL \
	}
#define LEGACY(test) \
	{ \
#test " (legacy)", test, with_legacy, nothing_leaks, NULL \
	}
#define BOTH(test) ATOMIC(test), LEGACY(test)

int main(void)
{
	const struct CMUnitTest tests[] = {
		BOTH(no_buffer_is_free_until_the_flip_has_happened),
		ATOMIC(the_pitch_is_the_one_that_the_kernel_returned),
		BOTH(a_plane_that_takes_only_rgb565_gets_it),
		ATOMIC(the_panels_orientation_becomes_a_clockwise_turn),
		BOTH(a_busy_flip_is_tried_again_with_its_damage),
		BOTH(a_card_that_stays_busy_gets_a_modeset_with_the_newest_frame),
		BOTH(frames_go_on_untorn_when_flip_events_never_come),
		BOTH(a_flip_that_is_merely_slow_is_waited_for),
		BOTH(the_event_of_an_earlier_flip_does_not_free_a_buffer),
		BOTH(a_card_that_denies_us_for_good_is_opened_again),
		ATOMIC(a_card_that_is_still_held_on_our_return_is_waited_for),
		BOTH(a_bad_link_is_trained_again),
		ATOMIC(a_monitor_that_comes_unannounced_is_found),
		BOTH(a_refused_mode_gives_way_to_a_lesser_one_of_the_same_shape),
		BOTH(a_refused_mode_that_was_asked_for_is_an_error),
		BOTH(other_monitors_and_leftovers_are_off_until_they_are_put_back),
		BOTH(nothing_is_put_back_on_a_card_that_is_no_longer_ours),
		ATOMIC(clips_carry_the_damage_of_every_frame_but_the_first),
		LEGACY(a_legacy_display_that_copies_is_sent_only_the_damage),
		LEGACY(a_legacy_display_with_a_vblank_is_not_held_up_by_dirtyfb),
		LEGACY(asking_for_atomic_where_there_is_none_is_an_error),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
