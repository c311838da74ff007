#include <drm_fourcc.h>
#include <errno.h>

#include <tearless/error.h>

#include "rig.h"
#include "support/allocations.h"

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

static void asking_for_atomic_where_there_is_none_is_an_error(void **state)
{
	rig.request.api = KMS_API_ATOMIC;
	assert_false(start());
	assert_contains(rig.problem.text, "no atomic modesetting. Leave out --kms-api");
}

static void a_game_whose_name_starts_with_x_gets_atomic_and_each_mode_once(void **state)
{
	fake.takes_us_for_xorg = true;
	assert_true(start());
	assert_int_equal(fake.atomic_commits, 1);
	assert_false(fake.lists_aspect_ratios);
}

static void the_firmwares_framebuffer_is_left_for_a_real_driver_that_comes_beside_it(void **state)
{
	strcpy(fake.listed.items[0].driver, "simple-framebuffer");
	assert_true(start());
	fake.listed.items[fake.listed.count++] =
		(struct kms_card){ "/fake/card2", "nvidia", 2, true, KMS_PERHAPS_CONNECTED };
	dispatch(FAKE_HOTPLUG_FD);
	assert_string_equal(fake.path, "/fake/card2");
	assert_true(rig.changes == 2 && can_draw());
}

static void a_card_that_replaces_ours_after_a_gap_is_taken(void **state)
{
	assert_true(start());
	draw(1);
	fake.listed.count = 0;
	dispatch(FAKE_HOTPLUG_FD);
	assert_true(rig.screen.width == 0 && fake.live_objects == 0);
	fake.listed =
		(struct kms_cards){ { { "/fake/card1", "amdgpu", 1, true, KMS_CONNECTED } }, 1 };
	dispatch(FAKE_HOTPLUG_FD);
	assert_true(rig.screen.width == 1366 && can_draw());
}

static void a_connector_that_goes_with_its_dock_gives_way_to_another(void **state)
{
	assert_true(start());
	fake.vanished = CONNECTOR;
	dispatch(FAKE_HOTPLUG_FD);
	assert_true(fake.values[OTHER_CRTC][ACTIVE] && !fake.values[CRTC][ACTIVE] && can_draw());
}

static bool light_and_leave(void *data)
{
	rig.problem.text[0] = '\0';
	bool lit = start();
	stop();
	assert_int_equal(fake.live_objects, 0);
	fake_reset();
	return lit || tl_fail("%s", rig.problem.text);
}

static void any_allocation_may_fail_while_a_monitor_is_lit(void **state)
{
	refuse_each_allocation(light_and_leave, NULL);
}

static bool has_power(void)
{
	return fake.values[CRTC][ACTIVE] && fake.values[CONNECTOR][DPMS] == DRM_MODE_DPMS_ON;
}

static void the_power_goes_after_the_last_flip_and_returns_with_that_picture(void **state)
{
	assert_true(start());
	draw(0xabcdef);
	kms_display_set_power(rig.display, false);
	dispatch(FAKE_HOTPLUG_FD);
	assert_true(has_power());
	refresh(1);
	assert_int_equal(rig.flips, 1);
	assert_false(has_power() || can_draw());

	kms_display_set_power(rig.display, true);
	dispatch(0);
	assert_true(has_power() && can_draw());
	assert_int_equal(fake_scanout(), 0xabcdef);
}

static void while_off_nothing_is_lit_reported_or_waited_for(void **state)
{
	assert_true(start());
	kms_display_set_power(rig.display, false);
	for (int plugged = 0; plugged < 2; plugged++) {
		fake.unplugged = !plugged;
		dispatch(FAKE_HOTPLUG_FD);
		assert_false(has_power());
		struct pollfd fds[KMS_POLL_FDS];
		assert_int_equal(kms_display_prepare_poll(rig.display, fds), KMS_NEVER);
	}
	assert_int_equal(rig.changes, 1);
}

static void the_power_goes_even_if_the_driver_takes_no_frame(void **state)
{
	assert_true(start());
	fake.flip_error = EBUSY;
	draw(1);
	kms_display_set_power(rig.display, false);
	refresh(300);
	assert_false(has_power());
}

static void a_lenient_start_makes_do_with_another_mode(void **state)
{
	rig.request = (struct kms_request){ .width = 640, .height = 480, .lenient = true };
	assert_true(start());
	assert_int_equal(rig.screen.width, 1366);
	assert_contains(rig.log.text, "lacks the mode");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		ATOMIC(the_pitch_is_the_one_that_the_kernel_returned),
		BOTH(a_plane_that_takes_only_rgb565_gets_it),
		ATOMIC(the_panels_orientation_becomes_a_clockwise_turn),
		ATOMIC(a_card_that_is_still_held_on_our_return_is_waited_for),
		BOTH(a_bad_link_is_trained_again),
		ATOMIC(a_monitor_that_comes_unannounced_is_found),
		BOTH(a_refused_mode_gives_way_to_a_lesser_one_of_the_same_shape),
		BOTH(a_refused_mode_that_was_asked_for_is_an_error),
		BOTH(other_monitors_and_leftovers_are_off_until_they_are_put_back),
		BOTH(nothing_is_put_back_on_a_card_that_is_no_longer_ours),
		BOTH(the_power_goes_after_the_last_flip_and_returns_with_that_picture),
		BOTH(while_off_nothing_is_lit_reported_or_waited_for),
		BOTH(the_power_goes_even_if_the_driver_takes_no_frame),
		ATOMIC(a_lenient_start_makes_do_with_another_mode),
		ATOMIC(a_game_whose_name_starts_with_x_gets_atomic_and_each_mode_once),
		ATOMIC(the_firmwares_framebuffer_is_left_for_a_real_driver_that_comes_beside_it),
		BOTH(a_card_that_replaces_ours_after_a_gap_is_taken),
		BOTH(a_connector_that_goes_with_its_dock_gives_way_to_another),
		ATOMIC(any_allocation_may_fail_while_a_monitor_is_lit),
		LEGACY(asking_for_atomic_where_there_is_none_is_an_error),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
