/* The layout of the kernel's Documentation/input/gamepad.rst, and the usual departures from it. */
#include <string.h>

#include "input/classify.h"
#include "input/pad_layout.h"
#include "input/report.h"

#define VENDOR_MICROSOFT 0x045e
#define VENDOR_VALVE 0x28de

static const struct pad_span whole_axis = { -1, 1 };

/* The first source that the pad has wins each control, so the order of the calls is a ranking. */
struct guess {
	struct pad_layout *layout;
	const struct libevdev *device;
};

static bool has_button(struct guess guess, int code)
{
	return libevdev_has_event_code(guess.device, EV_KEY, code);
}

static bool has_axis(struct guess guess, int code)
{
	return libevdev_has_event_code(guess.device, EV_ABS, code);
}

static void try_button(struct guess guess, enum hub_control control, int code)
{
	if (has_button(guess, code) && !pad_layout_has_control(guess.layout, control))
		pad_bind_button(guess.layout, control, code);
}

static void try_lever(struct guess guess, enum hub_control control, int code)
{
	/* The same codes serve real hats, which rest in the middle of a signed range. */
	bool is_hat = code >= ABS_HAT0X && code <= ABS_HAT3Y &&
		      libevdev_get_abs_minimum(guess.device, code) < 0;
	if (has_axis(guess, code) && !is_hat && !pad_layout_has_control(guess.layout, control))
		pad_bind_axis(guess.layout, control, code, whole_axis);
}

static void try_both_ways(struct guess guess, enum hub_control left_or_up, int code)
{
	if (has_axis(guess, code) && !pad_layout_has_control(guess.layout, left_or_up))
		pad_bind_both_ways(guess.layout, left_or_up, code, whole_axis);
}

static void guess_directions(struct guess guess)
{
	try_button(guess, HUB_PAD_DPAD_LEFT, BTN_DPAD_LEFT);
	try_button(guess, HUB_PAD_DPAD_RIGHT, BTN_DPAD_RIGHT);
	try_button(guess, HUB_PAD_DPAD_UP, BTN_DPAD_UP);
	try_button(guess, HUB_PAD_DPAD_DOWN, BTN_DPAD_DOWN);
	try_both_ways(guess, HUB_PAD_DPAD_LEFT, ABS_HAT0X);
	try_both_ways(guess, HUB_PAD_DPAD_UP, ABS_HAT0Y);
	try_both_ways(guess, HUB_PAD_LEFT_STICK_LEFT, ABS_X);
	try_both_ways(guess, HUB_PAD_LEFT_STICK_UP, ABS_Y);
}

/* Z and RZ are the triggers in the kernel's layout, but the right stick on plain HID pads. */
static bool z_is_a_stick(struct guess guess)
{
	if (!has_axis(guess, ABS_X) || !has_axis(guess, ABS_Z) || !has_axis(guess, ABS_RZ))
		return false;
	if (has_axis(guess, ABS_RX) && has_axis(guess, ABS_RY))
		return has_axis(guess, ABS_BRAKE) && has_axis(guess, ABS_GAS);
	return true;
}

static void guess_right_stick(struct guess guess)
{
	bool on_z = z_is_a_stick(guess);
	try_both_ways(guess, HUB_PAD_RIGHT_STICK_LEFT, on_z ? ABS_Z : ABS_RX);
	try_both_ways(guess, HUB_PAD_RIGHT_STICK_UP, on_z ? ABS_RZ : ABS_RY);
}

static void guess_triggers(struct guess guess)
{
	try_lever(guess, HUB_PAD_LEFT_TRIGGER, ABS_HAT2Y);
	try_lever(guess, HUB_PAD_RIGHT_TRIGGER, ABS_HAT2X);
	try_lever(guess, HUB_PAD_LEFT_TRIGGER, ABS_BRAKE);
	try_lever(guess, HUB_PAD_RIGHT_TRIGGER, ABS_GAS);
	if (!z_is_a_stick(guess)) {
		try_lever(guess, HUB_PAD_LEFT_TRIGGER, ABS_Z);
		try_lever(guess, HUB_PAD_RIGHT_TRIGGER, ABS_RZ);
	}
	try_button(guess, HUB_PAD_LEFT_TRIGGER, BTN_TL2);
	try_button(guess, HUB_PAD_RIGHT_TRIGGER, BTN_TR2);
}

/*
 * BTN_X is BTN_NORTH, and BTN_Y is BTN_WEST, yet on an Xbox pad X is to the west. Its drivers and
 * Steam's go by the letter. So do pads with no driver of their own, whose buttons are numbered
 * straight through and so take in BTN_C and BTN_Z.
 */
static bool goes_by_letter(struct guess guess, const char *driver)
{
	int vendor = libevdev_get_id_vendor(guess.device);
	return strcmp(driver, "xpad") == 0 || vendor == VENDOR_MICROSOFT ||
	       vendor == VENDOR_VALVE || (has_button(guess, BTN_C) && has_button(guess, BTN_Z));
}

static void guess_gamepad(struct guess guess, const char *driver)
{
	static const struct {
		enum hub_control control;
		int code;
	} buttons[] = {
		{ HUB_PAD_SOUTH, BTN_SOUTH },
		{ HUB_PAD_EAST, BTN_EAST },
		{ HUB_PAD_BACK, BTN_SELECT },
		{ HUB_PAD_GUIDE, BTN_MODE },
		{ HUB_PAD_START, BTN_START },
		{ HUB_PAD_LEFT_STICK_CLICK, BTN_THUMBL },
		{ HUB_PAD_RIGHT_STICK_CLICK, BTN_THUMBR },
		{ HUB_PAD_LEFT_SHOULDER, BTN_TL },
		{ HUB_PAD_RIGHT_SHOULDER, BTN_TR },
		/* xpad's d-pad, on dance mats and arcade sticks. */
		{ HUB_PAD_DPAD_LEFT, BTN_TRIGGER_HAPPY1 },
		{ HUB_PAD_DPAD_RIGHT, BTN_TRIGGER_HAPPY2 },
		{ HUB_PAD_DPAD_UP, BTN_TRIGGER_HAPPY3 },
		{ HUB_PAD_DPAD_DOWN, BTN_TRIGGER_HAPPY4 },
	};
	for (size_t i = 0; i < COUNT_OF(buttons); i++)
		try_button(guess, buttons[i].control, buttons[i].code);

	bool by_letter = goes_by_letter(guess, driver);
	try_button(guess, HUB_PAD_WEST, by_letter ? BTN_X : BTN_WEST);
	try_button(guess, HUB_PAD_NORTH, by_letter ? BTN_Y : BTN_NORTH);
	try_lever(guess, HUB_PAD_LEFT_SHOULDER, ABS_HAT1Y);
	try_lever(guess, HUB_PAD_RIGHT_SHOULDER, ABS_HAT1X);
	guess_triggers(guess);

	/* Pads made for Android send these two as keys, and may claim the buttons as well. */
	if (has_button(guess, KEY_BACK))
		pad_bind_button(guess.layout, HUB_PAD_BACK, KEY_BACK);
	if (has_button(guess, KEY_HOMEPAGE))
		pad_bind_button(guess.layout, HUB_PAD_GUIDE, KEY_HOMEPAGE);
}

/* Buttons with no meaning are taken in the order that most encoders and cheap pads wire them. */
static void guess_joystick(struct guess guess)
{
	static const enum hub_control order[] = {
		HUB_PAD_SOUTH,
		HUB_PAD_EAST,
		HUB_PAD_WEST,
		HUB_PAD_NORTH,
		HUB_PAD_LEFT_SHOULDER,
		HUB_PAD_RIGHT_SHOULDER,
		HUB_PAD_LEFT_TRIGGER,
		HUB_PAD_RIGHT_TRIGGER,
		HUB_PAD_BACK,
		HUB_PAD_START,
		HUB_PAD_LEFT_STICK_CLICK,
		HUB_PAD_RIGHT_STICK_CLICK,
		HUB_PAD_GUIDE,
	};
	size_t next = 0;
	for (int code = BTN_MISC; code <= KEY_MAX && next < COUNT_OF(order); code++)
		if (code_is_button(code) && has_button(guess, code) &&
		    !(code >= BTN_MOUSE && code < BTN_JOYSTICK) &&
		    !pad_layout_has_button(guess.layout, code))
			pad_bind_button(guess.layout, order[next++], code);
}

static bool has_named_buttons(struct guess guess)
{
	for (int code = BTN_GAMEPAD; code <= BTN_THUMBR; code++)
		if (has_button(guess, code))
			return true;
	return false;
}

void pad_layout_guess(struct pad_layout *layout, const struct libevdev *device, const char *driver)
{
	*layout = (struct pad_layout){ 0 };
	struct guess guess = { layout, device };
	guess_directions(guess);
	guess_right_stick(guess);
	if (has_named_buttons(guess))
		guess_gamepad(guess, driver);
	else
		guess_joystick(guess);
}
