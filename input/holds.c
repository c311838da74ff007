#include "input/holds.h"

#include "input/report.h"

/* Mice have two pairs of codes for their thumb buttons. */
static int usual_code(int code)
{
	return code == BTN_BACK ? BTN_SIDE : code == BTN_FORWARD ? BTN_EXTRA : code;
}

void holds_set(struct holds *holds, struct holder *holder, int code, bool down)
{
	if (code <= KEY_RESERVED || code >= KEY_CNT)
		return;
	if (holder->wired.down[code] && !down)
		holds->keyboard->wired_down[code] = false;
	if (wiring_take_key(&holder->wired, code, down) && down) {
		holds->keyboard->wired_down[code] = true;
		return;
	}
	if (holder->down[code] == down)
		return;
	holder->down[code] = down;

	code = usual_code(code);
	holds->holder_counts[code] += down ? 1 : -1;
	if (holds->holder_counts[code] != (down ? 1 : 0))
		return;

	if (code >= BTN_LEFT && code <= BTN_EXTRA)
		report_event(holds->owner,
			     (struct hub_event){ .type = down ? HUB_MOUSE_DOWN : HUB_MOUSE_UP,
						 .code = code - BTN_LEFT });
	else if (down)
		keyboard_press(holds->keyboard, code);
	else
		keyboard_release(holds->keyboard, code);
}

static int find_finger(const struct holds *holds, const struct holder *holder, int slot)
{
	for (int finger = 0; finger < HUB_MAX_FINGERS; finger++)
		if (holds->fingers[finger].holder == holder && holds->fingers[finger].slot == slot)
			return finger;
	return -1;
}

static void report_finger(const struct holds *holds, enum hub_event_type type, int finger, float x,
			  float y)
{
	report_event(holds->owner,
		     (struct hub_event){ .type = type, .code = finger, .x = x, .y = y });
}

void holds_finger_down(struct holds *holds, const struct holder *holder, int slot, float x, float y)
{
	holds_finger_cancel(holds, holder, slot);
	for (int finger = 0; finger < HUB_MAX_FINGERS; finger++) {
		if (holds->fingers[finger].holder)
			continue;
		holds->fingers[finger].holder = holder;
		holds->fingers[finger].slot = slot;
		report_finger(holds, HUB_FINGER_DOWN, finger, x, y);
		return;
	}
}

void holds_finger_move(struct holds *holds, const struct holder *holder, int slot, float x, float y)
{
	int finger = find_finger(holds, holder, slot);
	if (finger >= 0)
		report_finger(holds, HUB_FINGER_MOVE, finger, x, y);
}

static void end_finger(struct holds *holds, const struct holder *holder, int slot,
		       enum hub_event_type type)
{
	int finger = find_finger(holds, holder, slot);
	if (finger < 0)
		return;
	holds->fingers[finger].holder = NULL;
	report_finger(holds, type, finger, 0, 0);
}

void holds_finger_up(struct holds *holds, const struct holder *holder, int slot)
{
	end_finger(holds, holder, slot, HUB_FINGER_UP);
}

void holds_finger_cancel(struct holds *holds, const struct holder *holder, int slot)
{
	end_finger(holds, holder, slot, HUB_FINGER_CANCEL);
}

void holds_release_all(struct holds *holds, struct holder *holder)
{
	for (int code = 0; code < KEY_CNT; code++)
		holds_set(holds, holder, code, false);
	for (int finger = 0; finger < HUB_MAX_FINGERS; finger++)
		if (holds->fingers[finger].holder == holder)
			holds_finger_cancel(holds, holder, holds->fingers[finger].slot);
}
