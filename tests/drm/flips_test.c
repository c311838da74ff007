#include <errno.h>

#include "rig.h"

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

static void after_a_years_uptime_a_flips_stamp_is_believed_only_if_it_can_be_true(void **state)
{
	const int64_t year_ns = 31536000 * NS_PER_SECOND, now_ns = year_ns + 10 * NS_PER_MS;
	const int64_t cases[][2] = {
		/* stamped, reported */
		{ now_ns - NS_PER_MS, now_ns - NS_PER_MS },
		{ now_ns + NS_PER_MS, now_ns + NS_PER_MS },   /* the start of the next scanout */
		{ year_ns - NS_PER_MS, year_ns - NS_PER_MS }, /* the vblank before the flip */
		{ 0, now_ns },
		{ now_ns - 5 * NS_PER_SECOND, now_ns },
		{ now_ns + 3600 * NS_PER_SECOND, now_ns },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		rig.now_ns = year_ns;
		assert_true(start());
		draw(1);
		rig.now_ns = now_ns;
		assert_true(fake_vblank(cases[i][0]));
		dispatch(fake.fd);
		assert_int_equal(rig.flip_ns, cases[i][1]);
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

static void flips_that_are_always_refused_are_logged_once(void **state)
{
	assert_true(start());
	fake.flip_error = EINVAL;
	for (int frame = 0; frame < 3; frame++) {
		draw(frame);
		refresh(10);
	}
	const char *complaint = strstr(rig.log.text, "refused a frame: Invalid argument");
	assert_non_null(complaint);
	assert_null(strstr(complaint + 1, "refused a frame"));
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

int main(void)
{
	const struct CMUnitTest tests[] = {
		BOTH(no_buffer_is_free_until_the_flip_has_happened),
		ATOMIC(after_a_years_uptime_a_flips_stamp_is_believed_only_if_it_can_be_true),
		BOTH(a_busy_flip_is_tried_again_with_its_damage),
		BOTH(flips_that_are_always_refused_are_logged_once),
		BOTH(a_card_that_stays_busy_gets_a_modeset_with_the_newest_frame),
		BOTH(frames_go_on_untorn_when_flip_events_never_come),
		BOTH(a_flip_that_is_merely_slow_is_waited_for),
		BOTH(the_event_of_an_earlier_flip_does_not_free_a_buffer),
		BOTH(a_card_that_denies_us_for_good_is_opened_again),
		ATOMIC(clips_carry_the_damage_of_every_frame_but_the_first),
		LEGACY(a_legacy_display_that_copies_is_sent_only_the_damage),
		LEGACY(a_legacy_display_with_a_vblank_is_not_held_up_by_dirtyfb),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
