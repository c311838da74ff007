#include "input/classify.h"

/* Pads have a few keys, such as Home and Record. More than this is a keyboard or a remote. */
#define MOST_KEYS_ON_A_PAD 12

bool code_is_button(int code)
{
	return (code >= BTN_MISC && code < KEY_OK) ||
	       (code >= BTN_DPAD_UP && code <= BTN_DPAD_RIGHT) ||
	       (code >= BTN_TRIGGER_HAPPY1 && code <= BTN_TRIGGER_HAPPY40);
}

static bool has_any(const struct libevdev *device, unsigned type, int first, int last)
{
	for (int code = first; code <= last; code++)
		if (libevdev_has_event_code(device, type, code))
			return true;
	return false;
}

static int count_codes(const struct libevdev *device, bool buttons)
{
	int count = 0;
	for (int code = KEY_ESC; code <= KEY_MAX; code++)
		if (code_is_button(code) == buttons)
			count += libevdev_has_event_code(device, EV_KEY, code);
	return count;
}

static bool is_digitizer(const struct libevdev *device)
{
	return has_any(device, EV_KEY, BTN_DIGI, BTN_TOOL_QUADTAP);
}

static bool is_pad(const struct libevdev *device)
{
	/* The codes of a mouse with over 16 buttons run on into the joysticks' range. */
	if (is_digitizer(device) || libevdev_has_event_code(device, EV_KEY, BTN_JOYSTICK - 1))
		return false;

	bool steers = has_any(device, EV_ABS, ABS_X, ABS_Y) ||
		      has_any(device, EV_ABS, ABS_HAT0X, ABS_HAT0Y);
	/* Some Bluetooth pads claim a whole keyboard, or a mouse, on the same node. */
	if (steers && (libevdev_has_event_code(device, EV_KEY, BTN_SOUTH) ||
		       libevdev_has_event_code(device, EV_KEY, BTN_TRIGGER)))
		return true;

	if (libevdev_has_event_code(device, EV_KEY, BTN_LEFT) ||
	    count_codes(device, false) > MOST_KEYS_ON_A_PAD)
		return false;
	return has_any(device, EV_KEY, BTN_JOYSTICK, BTN_THUMBR) ||
	       has_any(device, EV_KEY, BTN_DPAD_UP, BTN_DPAD_RIGHT) ||
	       has_any(device, EV_KEY, BTN_TRIGGER_HAPPY1, BTN_TRIGGER_HAPPY40) ||
	       (steers && has_any(device, EV_KEY, BTN_0, BTN_9));
}

enum device_route classify_device(const struct libevdev *abilities, struct device_tags tags)
{
	if (tags.ignored || libevdev_has_property(abilities, INPUT_PROP_ACCELEROMETER))
		return ROUTE_NONE;
	if (!tags.no_pad && is_pad(abilities))
		return ROUTE_PAD;
	if (tags.mouse || tags.touch)
		return ROUTE_LIBINPUT;

	/* libinput passes buttons on only from what it takes for a pointer, as it does a wheel. */
	bool has_buttons = count_codes(abilities, true) > 0;
	bool has_wheel = libevdev_has_event_code(abilities, EV_REL, REL_WHEEL) ||
			 libevdev_has_event_code(abilities, EV_REL, REL_HWHEEL);
	if (tags.keys && (!has_buttons || has_wheel))
		return ROUTE_LIBINPUT;

	if (count_codes(abilities, false) > 0)
		return ROUTE_KEYS;
	bool points =
		is_digitizer(abilities) || libevdev_has_event_code(abilities, EV_KEY, BTN_LEFT);
	return has_buttons && !points ? ROUTE_KEYS : ROUTE_NONE;
}
