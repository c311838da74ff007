#include "host/arrival.h"

#include <math.h>
#include <string.h>

/* A few steps of a 16-bit axis. */
#define TOLERANCE 1e-4f

static bool near(float a, float b)
{
	return fabsf(a - b) <= TOLERANCE;
}

static bool near_in_both(tl_vec2 a, tl_vec2 b)
{
	return near(a.x, b.x) && near(a.y, b.y);
}

static bool is_wanted(struct arrival *arrival, const tl_event *event)
{
	const tl_event *wanted = &arrival->wanted;
	int *finger = &arrival->fingers[wanted->finger],
	    *player = &arrival->players[wanted->player];
	switch (event->type) {
	case TL_EVENT_TEXT:
		return strncmp(event->text, wanted->text, sizeof event->text) == 0;
	case TL_EVENT_MOUSE_MOVE:
		return near_in_both(event->position, wanted->position);
	case TL_EVENT_MOUSE_DOWN:
	case TL_EVENT_MOUSE_UP:
		return event->button == wanted->button;
	case TL_EVENT_WHEEL: /* libinput gives an axis at a time */
		arrival->scrolled = tl_vec2_add(arrival->scrolled, event->delta);
		return near_in_both(arrival->scrolled, wanted->delta);
	case TL_EVENT_FINGER_DOWN:
		*finger = event->finger;
		return near_in_both(event->position, wanted->position);
	case TL_EVENT_FINGER_MOVE:
		return event->finger == *finger && near_in_both(event->position, wanted->position);
	case TL_EVENT_FINGER_UP:
		return event->finger == *finger && event->cancelled == wanted->cancelled;
	case TL_EVENT_PAD_ADDED:
		*player = event->player;
		return true;
	case TL_EVENT_PAD_CONTROL:
		return event->player == *player && event->control == wanted->control &&
		       near(event->value, wanted->value);
	case TL_EVENT_PAD_REMOVED:
		return event->player == *player;
	default:
		return event->key == wanted->key;
	}
}

void arrival_expect(struct arrival *arrival, const tl_event *wanted)
{
	arrival->wanted = *wanted;
	arrival->state = ARRIVAL_AWAITED;
	arrival->scrolled = tl_xy(0, 0);
}

void arrival_hear(struct arrival *arrival, const tl_event *event)
{
	if (arrival->state != ARRIVAL_CAME && event->type == arrival->wanted.type)
		arrival->state = is_wanted(arrival, event) ? ARRIVAL_CAME : ARRIVAL_DIFFERS;
}
