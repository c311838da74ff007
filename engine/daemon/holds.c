#include "daemon/holds.h"

static int button_of(const tl_event *event)
{
	switch (event->type) {
	case TL_EVENT_KEY_DOWN:
	case TL_EVENT_KEY_REPEAT:
	case TL_EVENT_KEY_UP:
		return button_among(FIRST_KEY, TL_KEY_LIMIT, (int)event->key);
	case TL_EVENT_MOUSE_DOWN:
	case TL_EVENT_MOUSE_UP:
		return button_among(FIRST_MOUSE_BUTTON, MOUSE_BUTTONS, (int)event->button);
	case TL_EVENT_FINGER_DOWN:
	case TL_EVENT_FINGER_MOVE:
	case TL_EVENT_FINGER_UP:
		return button_among(FIRST_FINGER, TL_MAX_FINGERS, event->finger);
	case TL_EVENT_PAD_CONTROL:
		return pad_button(event->player, (int)event->control);
	default:
		return NO_BUTTON;
	}
}

static bool releases(const tl_event *event)
{
	return event->type == TL_EVENT_KEY_UP || event->type == TL_EVENT_MOUSE_UP ||
	       event->type == TL_EVENT_FINGER_UP ||
	       (event->type == TL_EVENT_PAD_CONTROL && event->value == 0);
}

static bool is_about_a_pad(const tl_event *event)
{
	return event->type == TL_EVENT_PAD_ADDED || event->type == TL_EVENT_PAD_REMOVED;
}

void holds_take(struct holds *holds, const tl_event *event)
{
	if (is_about_a_pad(event) && (unsigned)event->player < TL_MAX_PLAYERS)
		holds->pads[event->player] = event->type == TL_EVENT_PAD_ADDED;
	int button = button_of(event);
	if (button == NO_BUTTON)
		return;
	bool down = !releases(event);
	if (button < FIRST_MOUSE_BUTTON)
		holds->keys += down - holds->down[button];
	holds->down[button] = down;
}

bool holds_admit(const struct holds *told, const struct holds *real, const tl_event *event)
{
	int button = button_of(event);
	if (button != NO_BUTTON)
		return told->down[button] || (!real->down[button] && !releases(event));
	/* A key that the game never saw go down still repeats its letter. */
	return event->type == TL_EVENT_TEXT ? told->keys > 0 : !is_about_a_pad(event);
}

static tl_event release_of(int button)
{
	if (button < FIRST_MOUSE_BUTTON)
		return (tl_event){ .type = TL_EVENT_KEY_UP, .key = button - FIRST_KEY };
	if (button < FIRST_FINGER)
		return (tl_event){ .type = TL_EVENT_MOUSE_UP,
				   .button = button - FIRST_MOUSE_BUTTON };
	if (button < FIRST_PAD_CONTROL)
		return (tl_event){ .type = TL_EVENT_FINGER_UP,
				   .finger = button - FIRST_FINGER,
				   .cancelled = true };
	return (tl_event){ .type = TL_EVENT_PAD_CONTROL,
			   .player = (button - FIRST_PAD_CONTROL) / PAD_CONTROLS,
			   .control = (button - FIRST_PAD_CONTROL) % PAD_CONTROLS };
}

bool holds_next_owed(const struct holds *told, const struct holds *real, bool listening,
		     tl_event *event)
{
	for (int button = 0; button < FIRST_ACTION; button++) {
		if (told->down[button] && !(listening && real->down[button])) {
			*event = release_of(button);
			return true;
		}
	}
	for (int player = 0; player < TL_MAX_PLAYERS; player++) {
		if (told->pads[player] != real->pads[player]) {
			*event = (tl_event){ .type = real->pads[player] ? TL_EVENT_PAD_ADDED
									: TL_EVENT_PAD_REMOVED,
					     .player = player };
			return true;
		}
	}
	return false;
}
