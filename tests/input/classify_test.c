#include <limits.h>

#include "input/report.h"
#include "input/survey.h"
#include "recorder.h"
#include "specimens.h"

#define KEYBOARD "KEY_ESC..KEY_COMPOSE"
#define MOUSE "BTN_LEFT..BTN_MIDDLE REL_X REL_Y REL_WHEEL"
#define TOUCH "BTN_TOUCH ABS_X..ABS_Y=0,4095"

struct example {
	const char *what, *codes;
	struct device_tags tags;
};

static void check(enum device_route expected, const struct example *examples, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		struct libevdev *device = specimen_create(examples[i].codes);
		enum device_route route = classify_device(device, examples[i].tags);
		libevdev_free(device);
		if (route != expected)
			fail_msg("%s takes route %d, not %d", examples[i].what, route, expected);
	}
}

static void pads_and_joysticks_are_kept_from_libinput(void **state)
{
	static const struct example examples[] = {
		{ "an Xbox pad", XBOX_360, { 0 } },
		{ "a pad with a Back key", PLAIN_HID_PAD, { .keys = true } },
		{ "a pad that claims a keyboard", XBOX_360 " " KEYBOARD, { .keys = true } },
		{ "a pad that claims a mouse", XBOX_360 " " MOUSE, { .mouse = true } },
		{ "an arcade encoder", ARCADE_ENCODER, { 0 } },
		{ "an encoder with numbered buttons", "BTN_0..BTN_7 ABS_X..ABS_Y=-1,1", { 0 } },
		{ "a button box", "BTN_TRIGGER_HAPPY1..BTN_TRIGGER_HAPPY8", { 0 } },
		{ "a handheld's GPIO pad",
		  "BTN_DPAD_UP..BTN_DPAD_RIGHT BTN_SOUTH KEY_VOLUMEUP",
		  { .keys = true } },
		{ "a pad with no udevd", DUALSHOCK_4, { .missing = true } },
	};
	check(ROUTE_PAD, examples, COUNT_OF(examples));
}

static void keyboards_and_pointers_go_to_libinput_even_with_joystick_codes(void **state)
{
	static const struct example examples[] = {
		{ "a keyboard", KEYBOARD, { .keys = true } },
		{ "GPIO arrows", "KEY_UP KEY_DOWN KEY_ENTER", { .keys = true } },
		{ "media keys",
		  KEYBOARD " BTN_0 REL_HWHEEL ABS_X..ABS_MISC=0,1",
		  { .keys = true } },
		{ "a mouse", MOUSE, { .mouse = true } },
		{ "a mouse with 20 buttons", MOUSE " BTN_SIDE..BTN_TOP", { .mouse = true } },
		{ "an absolute pointer", "BTN_LEFT BTN_0 ABS_X..ABS_Y=0,32767", { .mouse = true } },
		{ "a tablet's buttons",
		  "BTN_0..BTN_9 BTN_A BTN_STYLUS ABS_X..ABS_Y=0,1",
		  { .mouse = true } },
		{ "a touch screen", TOUCH, { .touch = true } },
		{ "a mouse that udev knows for no joystick",
		  MOUSE " " ARCADE_ENCODER,
		  { .mouse = true, .no_pad = true } },
	};
	check(ROUTE_LIBINPUT, examples, COUNT_OF(examples));
}

static void keys_that_libinput_would_drop_are_read_directly(void **state)
{
	static const struct example examples[] = {
		{ "GPIO buttons", "BTN_0..BTN_2", { 0 } },
		{ "GPIO buttons and keys", "BTN_0 KEY_ENTER", { .keys = true } },
		{ "a keyboard with macro buttons",
		  KEYBOARD " BTN_TRIGGER_HAPPY1",
		  { .keys = true } },
		{ "a key that udev has no class for", "KEY_MACRO1", { 0 } },
		{ "a keyboard with no udevd", KEYBOARD, { .missing = true } },
	};
	check(ROUTE_KEYS, examples, COUNT_OF(examples));
}

static void sensors_and_disabled_devices_are_left_alone(void **state)
{
	static const struct example examples[] = {
		{ "a pad's motion sensors",
		  "INPUT_PROP_ACCELEROMETER ABS_X..ABS_RZ=-32768,32767",
		  { 0 } },
		{ "an accelerometer", "ABS_X..ABS_Z=-512,512", { 0 } },
		{ "a lid switch", "SW_LID", { 0 } },
		{ "a disabled pad", XBOX_360, { .ignored = true } },
		{ "a mouse with no udevd", MOUSE, { .missing = true } },
		{ "a touch screen with no udevd", TOUCH, { .missing = true } },
	};
	check(ROUTE_NONE, examples, COUNT_OF(examples));
}

static void a_sysfs_bitmap_gives_the_codes_of_an_xbox_pad(void **state)
{
	struct libevdev *read = libevdev_new(), *expected = specimen_create(XBOX_360);
	survey_read_bitmap(read, EV_KEY,
			   LONG_BIT == 64 ? "7cdb000000000000 0 0 0 0"
					  : "7cdb0000 0 0 0 0 0 0 0 0 0");
	survey_read_bitmap(read, EV_ABS, "3003f");
	survey_read_bitmap(read, EV_REL, "");
	for (int type = EV_KEY; type <= EV_ABS; type++)
		for (int code = 0; code < KEY_CNT; code++)
			assert_int_equal(libevdev_has_event_code(read, type, code),
					 libevdev_has_event_code(expected, type, code));
	libevdev_free(read);
	libevdev_free(expected);
}

static void each_pad_of_one_usb_device_has_a_port_of_its_own(void **state)
{
	static const struct {
		const char *phys;
		int interface, earlier_twins;
		const char *expected;
	} cases[] = {
		{ "usb-0000:00:14.0-1/input0", 0, 0, "usb-0000:00:14.0-1/input0" },
		{ "usb-0000:00:14.0-1/input0", 0, 1, "usb-0000:00:14.0-1/input0 (2)" },
		{ "usb-0000:00:14.0-1/input0", 2, 0, "usb-0000:00:14.0-1/input2" },
		{ "usb-xhci-hcd.0-1/input0", 12, 1, "usb-xhci-hcd.0-1/input12 (2)" },
		{ "usb-xhci-hcd.0-1/input1", 1, 0, "usb-xhci-hcd.0-1/input1" },
		{ "", 1, 0, "" },
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		char port[HUB_NAME_SIZE];
		survey_name_port(port, cases[i].phys, cases[i].interface, cases[i].earlier_twins);
		assert_string_equal(port, cases[i].expected);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(pads_and_joysticks_are_kept_from_libinput),
		cmocka_unit_test(keyboards_and_pointers_go_to_libinput_even_with_joystick_codes),
		cmocka_unit_test(keys_that_libinput_would_drop_are_read_directly),
		cmocka_unit_test(sensors_and_disabled_devices_are_left_alone),
		cmocka_unit_test(a_sysfs_bitmap_gives_the_codes_of_an_xbox_pad),
		cmocka_unit_test(each_pad_of_one_usb_device_has_a_port_of_its_own),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
