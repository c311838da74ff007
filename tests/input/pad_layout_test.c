#include <math.h>

#include "recorder.h"
#include "specimens.h"

static const char *read_as(const char *codes, const char *driver, int vendor, const char *held)
{
	struct libevdev *device = specimen_create(codes);
	libevdev_set_id_vendor(device, vendor);
	struct pad_layout layout;
	pad_layout_guess(&layout, device, driver);
	const char *text = specimen_read(device, &layout, held);
	libevdev_free(device);
	return text;
}

#define assert_reads(codes, held, expected) \
	assert_string_equal(read_as(codes, "", 0, held), expected)

static void a_pad_at_rest_reads_nothing(void **state)
{
	assert_reads(XBOX_360, "", "");
	assert_reads(DUALSHOCK_4, "", "");
	assert_reads(PLAIN_HID_PAD, "", "");
	assert_reads(ARCADE_ENCODER, "", "");
}

static void the_kernels_layout_is_the_default(void **state)
{
	assert_reads(DUALSHOCK_4, "BTN_SOUTH BTN_NORTH BTN_TL BTN_SELECT", "south north back l1");
	assert_reads(DUALSHOCK_4, "BTN_EAST BTN_WEST BTN_TR BTN_START", "east west start r1");
	assert_reads(DUALSHOCK_4, "BTN_MODE BTN_THUMBL", "guide l3");
	assert_reads(DUALSHOCK_4, "BTN_THUMBR ABS_X=0 ABS_RY=255", "r3 left r-down");
	assert_reads(DUALSHOCK_4, "ABS_Y=0 ABS_RX=255", "up r-right");
}

static void x_is_west_on_pads_that_go_by_the_letter(void **state)
{
	assert_string_equal(read_as(XBOX_360, "xpad", 0x0e6f, "BTN_X"), "west");
	assert_string_equal(read_as(XBOX_360, "", 0x045e, "BTN_Y"), "north");
	assert_string_equal(read_as(XBOX_360, "hid-steam", 0x28de, "BTN_X"), "west");
	assert_string_equal(read_as(PLAIN_HID_PAD, "hid-generic", 0x2dc8, "BTN_X"), "west");
	assert_string_equal(read_as(DUALSHOCK_4, "playstation", 0x054c, "BTN_X"), "north");
}

static void a_dpad_is_a_hat_or_four_buttons(void **state)
{
	assert_reads(XBOX_360, "ABS_HAT0X=-1 ABS_HAT0Y=1", "d-left d-down");
	assert_reads("BTN_SOUTH BTN_DPAD_UP..BTN_DPAD_RIGHT", "BTN_DPAD_UP BTN_DPAD_RIGHT",
		     "d-right d-up");
	assert_reads("BTN_SOUTH BTN_TRIGGER_HAPPY1..BTN_TRIGGER_HAPPY4", "BTN_TRIGGER_HAPPY3",
		     "d-up");
}

static void a_steam_decks_touchpads_and_grips_are_not_its_dpad(void **state)
{
	assert_reads("BTN_A BTN_TL BTN_TR BTN_DPAD_UP..BTN_DPAD_RIGHT BTN_TRIGGER_HAPPY1 "
		     "ABS_HAT0X..ABS_HAT1Y=-32767,32767 ABS_HAT2X..ABS_HAT2Y=0,32767,0",
		     "BTN_TRIGGER_HAPPY1 ABS_HAT0X=32767 ABS_HAT1Y=32767 ABS_HAT2Y=32767", "l2");
}

static void triggers_are_analogue_where_they_can_be(void **state)
{
	assert_reads(DUALSHOCK_4, "BTN_TL2 ABS_Z=134 ABS_RZ=255", "l2=0.50 r2");
	assert_reads(DUALSHOCK_4, "ABS_Z=10", "");
	assert_reads("BTN_SOUTH BTN_TL2 BTN_TR2", "BTN_TR2", "r2");
	assert_reads("BTN_SOUTH ABS_Z=0,255,0 ABS_RZ=0,255,0", "ABS_Z=255", "l2");
}

static void a_plain_hid_pad_has_its_right_stick_on_z(void **state)
{
	assert_reads(PLAIN_HID_PAD, "ABS_Z=0 ABS_BRAKE=1023 KEY_BACK", "back l2 r-left");
	assert_reads(PLAIN_HID_PAD, "ABS_RZ=0 ABS_GAS=1023", "r2 r-up");
}

static void nameless_buttons_are_taken_in_order(void **state)
{
	assert_reads(ARCADE_ENCODER, "BTN_TRIGGER BTN_TOP BTN_BASE4 ABS_Y=255",
		     "south north start down");
	assert_reads("BTN_0..BTN_7 ABS_X..ABS_Y=-1,1", "BTN_1 BTN_7 ABS_X=1", "east r2 right");
	assert_reads("BTN_TRIGGER_HAPPY1..BTN_TRIGGER_HAPPY40",
		     "BTN_TRIGGER_HAPPY3 BTN_TRIGGER_HAPPY40", "west");
	assert_reads("BTN_DPAD_UP BTN_TRIGGER_HAPPY1", "BTN_DPAD_UP BTN_TRIGGER_HAPPY1",
		     "south d-up");
}

static void an_axis_is_scaled_by_its_own_range(void **state)
{
	assert_reads("BTN_A ABS_X=100,1100", "ABS_X=900", "right=0.50");
	assert_reads("BTN_A ABS_X=-2147483648,2147483647", "ABS_X=-1288490189", "left=0.50");
	assert_reads("BTN_A ABS_X=100,1100", "ABS_X=5000", "right");
	assert_reads("BTN_A ABS_X=0,0 ABS_Z=7,7", "ABS_X=1", "");
}

static void a_range_with_no_middle_value_does_not_lean(void **state)
{
	assert_reads(ARCADE_ENCODER, "ABS_X=0 ABS_Y=127", "left");
	assert_reads(ARCADE_ENCODER, "ABS_X=0 ABS_Y=128", "left");
	assert_reads("BTN_A ABS_Z=0,1,0", "ABS_Z=1", "l2");
}

static void the_dead_zone_is_round_and_keeps_the_direction(void **state)
{
	struct libevdev *device = specimen_create("BTN_A ABS_X..ABS_Y=-100,100");
	struct pad_layout layout;
	pad_layout_guess(&layout, device, "");
	for (int x = -100; x <= 100; x++) {
		for (int y = -100; y <= 100; y++) {
			libevdev_set_event_value(device, EV_ABS, ABS_X, x);
			libevdev_set_event_value(device, EV_ABS, ABS_Y, y);
			float values[HUB_PAD_CONTROL_COUNT];
			pad_layout_read(&layout, device, (bool[KEY_CNT]){ false }, values);

			const float *ways = &values[HUB_PAD_LEFT_STICK_LEFT];
			double length = fmin(fmax(hypot(x, y) - 20, 0) / 80, 1),
			       angle = atan2(y, x);
			assert_true(fabs(ways[1] - ways[0] - length * cos(angle)) < 1e-5);
			assert_true(fabs(ways[3] - ways[2] - length * sin(angle)) < 1e-5);
			for (int way = 0; way < 4; way++)
				assert_true(ways[way] >= 0 && ways[way] <= 1);
		}
	}
	libevdev_free(device);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_pad_at_rest_reads_nothing),
		cmocka_unit_test(the_kernels_layout_is_the_default),
		cmocka_unit_test(x_is_west_on_pads_that_go_by_the_letter),
		cmocka_unit_test(a_dpad_is_a_hat_or_four_buttons),
		cmocka_unit_test(a_steam_decks_touchpads_and_grips_are_not_its_dpad),
		cmocka_unit_test(triggers_are_analogue_where_they_can_be),
		cmocka_unit_test(a_plain_hid_pad_has_its_right_stick_on_z),
		cmocka_unit_test(nameless_buttons_are_taken_in_order),
		cmocka_unit_test(an_axis_is_scaled_by_its_own_range),
		cmocka_unit_test(a_range_with_no_middle_value_does_not_lean),
		cmocka_unit_test(the_dead_zone_is_round_and_keeps_the_direction),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
