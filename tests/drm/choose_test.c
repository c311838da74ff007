#include <drm_fourcc.h>
#include <errno.h>

#include "base/clock.h"
#include "base/util.h"
#include "drm/choose.h"
#include "drm/retry.h"
#include "support/test.h"

static void cards_rank_by_monitor_then_driver_then_boot_display_then_number(void **state)
{
	const struct kms_card best_first[] = {
		{ "", "i915", 6, true, KMS_CONNECTED },
		{ "", "amdgpu", 2, false, KMS_CONNECTED },
		{ "", "udl", 10, false, KMS_CONNECTED },
		{ "", "nvidia", 4, false, KMS_PERHAPS_CONNECTED },
		{ "", "simple-framebuffer", 1, true, KMS_CONNECTED },
		{ "", "vkms", 0, false, KMS_CONNECTED },
		{ "", "nouveau", 3, true, KMS_DISCONNECTED },
	};
	const int count = LENGTH(best_first);
	for (int stride = 1; stride < count; stride++) {
		struct kms_cards cards = { .count = count };
		for (int i = 0; i < count; i++)
			cards.items[i] = best_first[(i + 1) * stride % count];
		kms_rank_cards(&cards);
		for (int i = 0; i < count; i++)
			assert_int_equal(cards.items[i].number, best_first[i].number);
	}
}

static void a_card_is_left_only_for_a_surer_monitor_or_for_a_real_driver(void **state)
{
	static const struct {
		struct kms_card ours, other;
		bool leaves;
	} cases[] = {
		{ { "", "udl", 1, false, KMS_CONNECTED },
		  { "", "i915", 0, true, KMS_CONNECTED },
		  false },
		{ { "", "vkms", 1, false, KMS_CONNECTED },
		  { "", "i915", 0, true, KMS_CONNECTED },
		  false },
		{ { "", "vc4-drm", 1, false, KMS_PERHAPS_CONNECTED },
		  { "", "udl", 2, false, KMS_CONNECTED },
		  true },
		{ { "", "of-display", 0, false, KMS_CONNECTED },
		  { "", "ast", 1, false, KMS_CONNECTED },
		  true },
		{ { "", "efi-framebuffer", 0, true, KMS_CONNECTED },
		  { "", "udl", 1, false, KMS_DISCONNECTED },
		  false },
		{ { "", "vc4-drm", 1, false, KMS_PERHAPS_CONNECTED },
		  { "", "simple-framebuffer", 0, false, KMS_CONNECTED },
		  false },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct kms_cards cards = { { cases[i].ours, cases[i].other }, 2 };
		kms_rank_cards(&cards);
		kms_favour_card(&cards, cards.items[1].number == cases[i].ours.number);
		assert_int_equal(cards.items[cases[i].leaves].number, cases[i].ours.number);
		assert_int_equal(cards.items[!cases[i].leaves].number, cases[i].other.number);
	}
}

static void the_first_connector_with_a_monitor_is_taken_unless_one_is_named_or_lit(void **state)
{
	struct kms_property headset = { .name = "non-desktop", .value = 1 };
	struct kms_connector connectors[] = {
		{ { .id = 1 }, "VGA-1", KMS_DISCONNECTED, .mode_count = 1 },
		{ { .id = 2 }, "Composite-1", KMS_PERHAPS_CONNECTED, .mode_count = 1 },
		{ { 3, 0, &headset, 1 }, "DP-1", KMS_CONNECTED, .mode_count = 1 },
		{ { .id = 4 }, "DP-2", KMS_CONNECTED, .mode_count = 0 },
		{ { .id = 5 }, "HDMI-A-1", KMS_CONNECTED, .mode_count = 1 },
		{ { .id = 6 }, "HDMI-A-2", KMS_CONNECTED, .mode_count = 1 },
	};
	static const struct {
		int count;
		const char *name;
		uint32_t current, expected;
	} cases[] = {
		{ 6, NULL, 0, 5 },	 { 6, NULL, 6, 6 },   { 6, NULL, 1, 5 },
		{ 6, NULL, 2, 5 },	 { 4, NULL, 0, 2 },   { 1, NULL, 0, 0 },
		{ 6, "hdmi-a-2", 5, 6 }, { 6, "DP-1", 0, 3 }, { 6, "VGA-1", 0, 0 },
		{ 6, "HDMI", 0, 0 },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct kms_inventory inventory = { connectors, .connector_count = cases[i].count };
		const struct kms_connector *chosen =
			kms_choose_connector(&inventory, cases[i].name, cases[i].current);
		assert_int_equal(chosen ? chosen->object.id : 0, cases[i].expected);
	}
}

static void the_crtc_is_the_present_one_or_else_an_idle_one_that_can_reach(void **state)
{
	struct kms_crtc crtcs[] = { { { .id = 1 }, { .mode_valid = 1 } },
				    { { .id = 2 }, { .mode_valid = 1 } },
				    { .object.id = 3 } };
	const struct kms_inventory inventory = { .crtcs = crtcs, .crtc_count = 3 };
	static const uint32_t cases[][3] = {
		/* possible, current, expected */
		{ 07, 2, 2 }, { 07, 0, 3 }, { 03, 0, 1 }, { 02, 0, 2 }, { 00, 0, 0 },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct kms_connector connector = { .possible_crtcs = cases[i][0],
						   .crtc_id = cases[i][1] };
		const struct kms_crtc *chosen = kms_choose_crtc(&inventory, &connector);
		assert_int_equal(chosen ? chosen->object.id : 0, cases[i][2]);
	}
}

static void the_plane_is_a_primary_that_can_reach_the_crtc(void **state)
{
	struct kms_crtc crtcs[] = { { .object.id = 1 }, { .object.id = 2 }, { .object.id = 3 } };
	struct kms_plane planes[] = {
		{ .possible_crtcs = 07, .crtc_id = 2 },
		{ .possible_crtcs = 03, .crtc_id = 1, .primary = true },
		{ .possible_crtcs = 03, .primary = true },
	};
	const struct kms_inventory inventory = { NULL, crtcs, planes, 0, 3, 3 };
	assert_ptr_equal(kms_choose_plane(&inventory, &crtcs[0]), &planes[1]);
	assert_ptr_equal(kms_choose_plane(&inventory, &crtcs[1]), &planes[2]);
	assert_null(kms_choose_plane(&inventory, &crtcs[2]));
}

static void the_format_is_xrgb8888_unless_only_rgb565_is_offered_or_wanted(void **state)
{
	uint32_t formats[] = { DRM_FORMAT_NV12, DRM_FORMAT_RGB565, DRM_FORMAT_XRGB8888 };
	struct kms_plane plane = { .formats = formats, .format_count = 3 };
	assert_int_equal(kms_choose_format(&plane, false), DRM_FORMAT_XRGB8888);
	assert_int_equal(kms_choose_format(&plane, true), DRM_FORMAT_RGB565);
	plane.format_count = 2;
	assert_int_equal(kms_choose_format(&plane, false), DRM_FORMAT_RGB565);
	plane.format_count = 1;
	assert_int_equal(kms_choose_format(&plane, false), 0);
}

static void no_error_is_retried_for_ever_or_without_a_pause(void **state)
{
	static const struct {
		int error;
		enum kms_remedy last_resort;
		int64_t least_ms, most_ms;
	} cases[] = {
		{ EBUSY, KMS_SET_MODE_AGAIN, 2000, 4000 },
		{ ENOMEM, KMS_SET_MODE_AGAIN, 2000, 4000 },
		{ EACCES, KMS_OPEN_AGAIN, 500, 2000 },
		{ ENODEV, KMS_OPEN_AGAIN, 1, 100 },
		{ EINVAL, KMS_SET_MODE_AGAIN, 1, 100 },
		{ EIO, KMS_SET_MODE_AGAIN, 1, 100 },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct kms_retry retry = { KMS_FLIP_AGAIN, 0 };
		int64_t total_ns = 0;
		for (int failures = 1; retry.remedy == KMS_FLIP_AGAIN && failures < 1000;
		     failures++) {
			retry = kms_plan_retry(cases[i].error, failures);
			assert_in_range(retry.delay_ns, NS_PER_MS, 100 * NS_PER_MS);
			total_ns += retry.delay_ns;
		}
		assert_int_equal(retry.remedy, cases[i].last_resort);
		assert_in_range(total_ns / NS_PER_MS, cases[i].least_ms, cases[i].most_ms);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(cards_rank_by_monitor_then_driver_then_boot_display_then_number),
		cmocka_unit_test(
			the_first_connector_with_a_monitor_is_taken_unless_one_is_named_or_lit),
		cmocka_unit_test(the_crtc_is_the_present_one_or_else_an_idle_one_that_can_reach),
		cmocka_unit_test(a_card_is_left_only_for_a_surer_monitor_or_for_a_real_driver),
		cmocka_unit_test(the_plane_is_a_primary_that_can_reach_the_crtc),
		cmocka_unit_test(the_format_is_xrgb8888_unless_only_rgb565_is_offered_or_wanted),
		cmocka_unit_test(no_error_is_retried_for_ever_or_without_a_pause),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
