#include "host/hub_events.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#define SAME(name) static_assert((int)HUB_##name == (int)TL_##name, #name " differs")

SAME(MAX_PLAYERS);
SAME(MAX_FINGERS);
SAME(PAD_SOUTH);
SAME(PAD_EAST);
SAME(PAD_WEST);
SAME(PAD_NORTH);
SAME(PAD_BACK);
SAME(PAD_GUIDE);
SAME(PAD_START);
SAME(PAD_LEFT_STICK_CLICK);
SAME(PAD_RIGHT_STICK_CLICK);
SAME(PAD_LEFT_SHOULDER);
SAME(PAD_RIGHT_SHOULDER);
SAME(PAD_LEFT_TRIGGER);
SAME(PAD_RIGHT_TRIGGER);
SAME(PAD_DPAD_LEFT);
SAME(PAD_DPAD_RIGHT);
SAME(PAD_DPAD_UP);
SAME(PAD_DPAD_DOWN);
SAME(PAD_LEFT_STICK_LEFT);
SAME(PAD_LEFT_STICK_RIGHT);
SAME(PAD_LEFT_STICK_UP);
SAME(PAD_LEFT_STICK_DOWN);
SAME(PAD_RIGHT_STICK_LEFT);
SAME(PAD_RIGHT_STICK_RIGHT);
SAME(PAD_RIGHT_STICK_UP);
SAME(PAD_RIGHT_STICK_DOWN);
static_assert(TL_MOUSE_LEFT == 0 && TL_MOUSE_RIGHT == 1 && TL_MOUSE_MIDDLE == 2 &&
		      TL_MOUSE_BACK == 3 && TL_MOUSE_FORWARD == 4,
	      "the hub numbers buttons so");
static_assert(sizeof((tl_event){ 0 }.text) == sizeof((struct hub_event){ 0 }.text), "text differs");

static tl_event translate(const struct hub_event *from)
{
	tl_vec2 xy = { from->x, from->y };
	int code = from->code, player = from->player;
	switch (from->type) {
	case HUB_KEY_DOWN:
		return (tl_event){ .type = TL_EVENT_KEY_DOWN, .key = code };
	case HUB_KEY_REPEAT:
		return (tl_event){ .type = TL_EVENT_KEY_REPEAT, .key = code };
	case HUB_KEY_UP:
		return (tl_event){ .type = TL_EVENT_KEY_UP, .key = code };
	case HUB_TEXT:
		return (tl_event){ .type = TL_EVENT_TEXT };
	case HUB_MOUSE_BY:
		return (tl_event){ .type = TL_EVENT_MOUSE_MOVE,
				   .position = { NAN, NAN },
				   .delta = xy };
	case HUB_MOUSE_TO:
		return (tl_event){ .type = TL_EVENT_MOUSE_MOVE, .position = xy };
	case HUB_MOUSE_DOWN:
		return (tl_event){ .type = TL_EVENT_MOUSE_DOWN, .button = code };
	case HUB_MOUSE_UP:
		return (tl_event){ .type = TL_EVENT_MOUSE_UP, .button = code };
	case HUB_WHEEL:
		return (tl_event){ .type = TL_EVENT_WHEEL, .delta = xy };
	case HUB_FINGER_DOWN:
		return (tl_event){ .type = TL_EVENT_FINGER_DOWN, .finger = code, .position = xy };
	case HUB_FINGER_MOVE:
		return (tl_event){ .type = TL_EVENT_FINGER_MOVE, .finger = code, .position = xy };
	case HUB_FINGER_UP:
		return (tl_event){ .type = TL_EVENT_FINGER_UP, .finger = code };
	case HUB_FINGER_CANCEL:
		return (tl_event){ .type = TL_EVENT_FINGER_UP, .finger = code, .cancelled = true };
	case HUB_PAD_ADDED:
		return (tl_event){ .type = TL_EVENT_PAD_ADDED, .player = player };
	case HUB_PAD_CONTROL:
		return (tl_event){ .type = TL_EVENT_PAD_CONTROL,
				   .player = player,
				   .control = code,
				   .value = from->x };
	case HUB_PAD_REMOVED:
		return (tl_event){ .type = TL_EVENT_PAD_REMOVED, .player = player };
	case HUB_SWITCH_CONSOLE:
	case HUB_INTERRUPT:
		break;
	}
	return (tl_event){ 0 };
}

bool hub_event_translate(const struct hub_event *from, tl_event *to)
{
	*to = translate(from);
	if (to->type == TL_EVENT_TEXT)
		memcpy(to->text, from->text, sizeof to->text);
	return to->type != 0;
}
