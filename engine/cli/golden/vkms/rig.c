#include "cli/golden/vkms/rig.h"

#include <math.h>

#include "base/util.h"
#include "cli/golden/vkms/gamepad.h"
#include "cli/golden/vkms/typing.h"

/* Pointers are absolute, so nothing is accelerated. */
#define AXIS_STEPS 65536
#define MOST_NOTCHES 10000

static bool is_whole(float notches)
{
	return fabsf(notches) <= MOST_NOTCHES && notches == truncf(notches);
}

const char *rig_objection(const tl_event *event)
{
	switch (event->type) {
	case TL_EVENT_KEY_DOWN:
	case TL_EVENT_KEY_UP:
		return typing_has_key(event->key) ? NULL : "no keyboard has a key of that code";
	case TL_EVENT_TEXT:
		return typing_has_text(event->text)
			       ? NULL
			       : "a keyboard types one letter at a time, and no control character";
	case TL_EVENT_WHEEL:
		return is_whole(event->delta.x) && is_whole(event->delta.y)
			       ? NULL
			       : "the wheel turns by whole notches, up to 10000";
	case TL_EVENT_PAD_CONTROL:
		return gamepad_has_value(event->control, event->value)
			       ? NULL
			       : "a pad's button is 0 or 1, and nothing between";
	default:
		return NULL;
	}
}

static struct libevdev *describe_pointer(void)
{
	struct libevdev *pointer = libevdev_new();
	device_enable_axis(pointer, ABS_X, 0, AXIS_STEPS - 1);
	device_enable_axis(pointer, ABS_Y, 0, AXIS_STEPS - 1);
	return pointer;
}

static struct libevdev *describe_mouse(void)
{
	struct libevdev *mouse = describe_pointer();
	for (int code = BTN_LEFT; code <= BTN_EXTRA; code++)
		libevdev_enable_event_code(mouse, EV_KEY, code, NULL);
	libevdev_enable_event_code(mouse, EV_REL, REL_WHEEL, NULL);
	libevdev_enable_event_code(mouse, EV_REL, REL_HWHEEL, NULL);
	return mouse;
}

static struct libevdev *describe_touch_screen(void)
{
	struct libevdev *screen = describe_pointer();
	libevdev_enable_property(screen, INPUT_PROP_DIRECT);
	libevdev_enable_event_code(screen, EV_KEY, BTN_TOUCH, NULL);
	device_enable_axis(screen, ABS_MT_SLOT, 0, TL_MAX_FINGERS - 1);
	device_enable_axis(screen, ABS_MT_TRACKING_ID, 0, UINT16_MAX);
	device_enable_axis(screen, ABS_MT_TOOL_TYPE, MT_TOOL_FINGER, MT_TOOL_PALM);
	device_enable_axis(screen, ABS_MT_POSITION_X, 0, AXIS_STEPS - 1);
	device_enable_axis(screen, ABS_MT_POSITION_Y, 0, AXIS_STEPS - 1);
	return screen;
}

static bool uses(const struct script *script, tl_event_type first, tl_event_type last)
{
	for (size_t i = 0; i < script->cues.count; i++) {
		const struct cue *cue = &script->cues.items[i];
		if (cue->kind == CUE_EVENT && cue->event.type >= first && cue->event.type <= last)
			return true;
	}
	return false;
}

bool rig_plug(struct rig *rig, const struct script *script)
{
	return (!uses(script, TL_EVENT_KEY_DOWN, TL_EVENT_TEXT) ||
		device_plug(&rig->keyboard, typing_describe_keyboard(script), "keyboard")) &&
	       (!uses(script, TL_EVENT_MOUSE_MOVE, TL_EVENT_WHEEL) ||
		device_plug(&rig->mouse, describe_mouse(), "mouse")) &&
	       (!uses(script, TL_EVENT_FINGER_DOWN, TL_EVENT_FINGER_UP) ||
		device_plug(&rig->touch, describe_touch_screen(), "touch screen"));
}

void rig_unplug(struct rig *rig)
{
	device_unplug(&rig->keyboard);
	device_unplug(&rig->mouse);
	device_unplug(&rig->touch);
	for (int player = 0; player < TL_MAX_PLAYERS; player++)
		device_unplug(&rig->pads[player]);
}

int rig_reader(const struct rig *rig, const char *path)
{
	const struct device *desk[] = { &rig->keyboard, &rig->mouse, &rig->touch };
	for (size_t i = 0; i < LENGTH(desk) + TL_MAX_PLAYERS; i++) {
		const struct device *device =
			i < LENGTH(desk) ? desk[i] : &rig->pads[i - LENGTH(desk)];
		if (device_is_at(device, path))
			return device->reader;
	}
	return -1;
}

/* It goes by way of the next step, so that a move to where it is already is reported too. */
static void point(const struct device *device, int x_code, tl_vec2 fraction)
{
	int x = MIN((int)(fraction.x * AXIS_STEPS), AXIS_STEPS - 1);
	device_set(device, EV_ABS, x_code, x ^ 1);
	device_set(device, EV_ABS, x_code, x);
	device_set(device, EV_ABS, x_code + 1, MIN((int)(fraction.y * AXIS_STEPS), AXIS_STEPS - 1));
	device_report(device);
}

static bool send_mouse(struct rig *rig, const tl_event *event)
{
	if (event->type == TL_EVENT_MOUSE_MOVE) {
		point(&rig->mouse, ABS_X, event->position);
		return true;
	}
	if (event->type == TL_EVENT_WHEEL) {
		device_set(&rig->mouse, EV_REL, REL_HWHEEL, (int)event->delta.x);
		device_set(&rig->mouse, EV_REL, REL_WHEEL, -(int)event->delta.y);
		device_report(&rig->mouse);
		return event->delta.x != 0 || event->delta.y != 0;
	}
	bool down = event->type == TL_EVENT_MOUSE_DOWN, was_down = rig->buttons[event->button];
	rig->buttons[event->button] = down;
	device_press(&rig->mouse, BTN_LEFT + (int)event->button, down);
	return down != was_down;
}

static bool send_finger(struct rig *rig, const tl_event *event)
{
	bool *down = &rig->fingers[event->finger];
	if (*down == (event->type == TL_EVENT_FINGER_DOWN))
		return false;
	*down = event->type != TL_EVENT_FINGER_UP;
	device_set(&rig->touch, EV_ABS, ABS_MT_SLOT, event->finger);
	if (event->cancelled) {
		device_set(&rig->touch, EV_ABS, ABS_MT_TOOL_TYPE, MT_TOOL_PALM);
		device_report(&rig->touch);
	} else if (*down) {
		device_set(&rig->touch, EV_ABS, ABS_MT_TOOL_TYPE, MT_TOOL_FINGER);
	}
	device_set(&rig->touch, EV_ABS, ABS_MT_TRACKING_ID, *down ? event->finger : -1);
	if (*down)
		point(&rig->touch, ABS_MT_POSITION_X, event->position);
	else
		device_report(&rig->touch);
	return true;
}

static bool send_pad(struct device *pad, const tl_event *event, bool *sent)
{
	*sent = (pad->uinput == NULL) == (event->type == TL_EVENT_PAD_ADDED);
	if (!*sent)
		return true;
	if (event->type == TL_EVENT_PAD_ADDED)
		return device_plug(pad, gamepad_describe(), "pad");
	if (event->type == TL_EVENT_PAD_REMOVED)
		device_unplug(pad);
	else
		gamepad_send(pad, event->control, event->value);
	return true;
}

bool rig_send(struct rig *rig, const tl_event *event, bool *sent)
{
	tl_event_type type = event->type;
	*sent = true;
	if (type == TL_EVENT_KEY_DOWN || type == TL_EVENT_KEY_UP)
		typing_send_key(&rig->keyboard, event->key, type == TL_EVENT_KEY_DOWN);
	else if (type == TL_EVENT_TEXT)
		typing_send_text(&rig->keyboard, event->text);
	else if (type >= TL_EVENT_MOUSE_MOVE && type <= TL_EVENT_WHEEL)
		*sent = send_mouse(rig, event);
	else if (type >= TL_EVENT_FINGER_DOWN && type <= TL_EVENT_FINGER_UP)
		*sent = send_finger(rig, event);
	else if (type >= TL_EVENT_PAD_ADDED && type <= TL_EVENT_PAD_REMOVED)
		return send_pad(&rig->pads[event->player], event, sent);
	else
		*sent = false;
	return true;
}
