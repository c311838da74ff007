#include "host/window/translate.h"

static void send(const struct desk *desk, tl_event event)
{
	desk->listener->event(desk->listener->data, &event);
}

static void take_key(const struct desk *desk, const SDL_KeyboardEvent *key)
{
	tl_key code = key_of_scancode(key->keysym.scancode);
	bool down = key->state == SDL_PRESSED;
	if (code)
		send(desk, (tl_event){ .type = !down	     ? TL_EVENT_KEY_UP
					       : key->repeat ? TL_EVENT_KEY_REPEAT
							     : TL_EVENT_KEY_DOWN,
				       .key = code });
	if (down && key->keysym.sym == SDLK_c && key->keysym.mod & KMOD_CTRL)
		desk->listener->interrupt(desk->listener->data);
}

/* An input method may give more than one event holds. */
static void take_text(const struct desk *desk, const char *text)
{
	for (size_t taken = 1; *text && taken; text += taken) {
		tl_event event = { .type = TL_EVENT_TEXT };
		taken = SDL_utf8strlcpy(event.text, text, sizeof event.text);
		send(desk, event);
	}
}

static void move_mouse(const struct desk *desk, int x, int y, int width, int height)
{
	send(desk, (tl_event){ .type = TL_EVENT_MOUSE_MOVE,
			       .position = { ((float)x + 0.5f) / (float)width,
					     ((float)y + 0.5f) / (float)height } });
}

static void set_button(struct desk *desk, tl_mouse_button button, bool down)
{
	if ((desk->buttons >> button & 1) == down)
		return;
	desk->buttons ^= 1U << button;
	send(desk, (tl_event){ .type = down ? TL_EVENT_MOUSE_DOWN : TL_EVENT_MOUSE_UP,
			       .button = button });
}

static void take_button(struct desk *desk, const SDL_MouseButtonEvent *event, int width, int height)
{
	static const tl_mouse_button buttons[] = {
		[SDL_BUTTON_LEFT] = TL_MOUSE_LEFT,   [SDL_BUTTON_MIDDLE] = TL_MOUSE_MIDDLE,
		[SDL_BUTTON_RIGHT] = TL_MOUSE_RIGHT, [SDL_BUTTON_X1] = TL_MOUSE_BACK,
		[SDL_BUTTON_X2] = TL_MOUSE_FORWARD,
	};
	if (event->button > SDL_BUTTON_X2)
		return;
	/* The window may have opened under a mouse that has not moved since. */
	move_mouse(desk, event->x, event->y, width, height);
	set_button(desk, buttons[event->button], event->state == SDL_PRESSED);
}

static void take_finger(struct desk *desk, const SDL_TouchFingerEvent *touch)
{
	bool down = touch->type == SDL_FINGERDOWN;
	int finger = 0;
	while (finger < TL_MAX_FINGERS &&
	       (down ? desk->touching[finger]
		     : !desk->touching[finger] || desk->fingers[finger] != touch->fingerId))
		finger++;
	if (finger == TL_MAX_FINGERS)
		return;
	desk->fingers[finger] = touch->fingerId;
	desk->touching[finger] = touch->type != SDL_FINGERUP;
	send(desk, (tl_event){ .type = down			? TL_EVENT_FINGER_DOWN
				       : desk->touching[finger] ? TL_EVENT_FINGER_MOVE
								: TL_EVENT_FINGER_UP,
			       .finger = finger,
			       .position = { touch->x, touch->y } });
}

void desk_take(struct desk *desk, const SDL_Event *event, int width, int height)
{
	switch (event->type) {
	case SDL_KEYDOWN:
	case SDL_KEYUP:
		take_key(desk, &event->key);
		break;
	case SDL_TEXTINPUT:
		take_text(desk, event->text.text);
		break;
	case SDL_MOUSEMOTION:
		move_mouse(desk, event->motion.x, event->motion.y, width, height);
		break;
	case SDL_MOUSEBUTTONDOWN:
	case SDL_MOUSEBUTTONUP:
		take_button(desk, &event->button, width, height);
		break;
	case SDL_MOUSEWHEEL:
		send(desk,
		     (tl_event){ .type = TL_EVENT_WHEEL,
				 .delta = { event->wheel.preciseX, -event->wheel.preciseY } });
		break;
	case SDL_FINGERDOWN:
	case SDL_FINGERMOTION:
	case SDL_FINGERUP:
		take_finger(desk, &event->tfinger);
		break;
	default:
		break;
	}
}

void desk_release(struct desk *desk)
{
	for (tl_mouse_button button = 0; button <= TL_MOUSE_FORWARD; button++)
		set_button(desk, button, false);
	for (int finger = 0; finger < TL_MAX_FINGERS; finger++) {
		if (desk->touching[finger])
			send(desk, (tl_event){ .type = TL_EVENT_FINGER_UP,
					       .finger = finger,
					       .cancelled = true });
		desk->touching[finger] = false;
	}
}
