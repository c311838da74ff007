#include "loop/replay/playback.h"

#include <math.h>

const struct cue *playback_peek(struct playback *playback, enum cue_kind kind, uint64_t tick)
{
	const struct script *script = playback->script;
	for (size_t *next = &playback->next[kind]; *next < script->cues.count; ++*next) {
		const struct cue *cue = &script->cues.items[*next];
		if (cue->tick > tick || cue->kind == kind)
			return cue->tick > tick ? NULL : cue;
	}
	return NULL;
}

const struct cue *playback_take(struct playback *playback, enum cue_kind kind, uint64_t tick)
{
	const struct cue *cue = playback_peek(playback, kind, tick);
	playback->next[kind] += cue != NULL;
	return cue;
}

/* What a typed line may leave out. */
struct known {
	tl_vec2 mouse, fingers[TL_MAX_FINGERS];
	bool pads[TL_MAX_PLAYERS];
};

static void place(tl_event *event, tl_vec2 *last)
{
	if (isnan(event->position.x))
		event->position = *last;
	*last = event->position;
}

static float motion(float from, float to)
{
	return tl_clamp(to - from, -SCRIPT_MOST_PIXELS, SCRIPT_MOST_PIXELS);
}

static void complete(tl_event *event, struct known *known, tl_vec2 canvas)
{
	switch (event->type) {
	case TL_EVENT_MOUSE_MOVE:
		if (isnan(event->position.x))
			event->position =
				keep_on_canvas(canvas, tl_vec2_add(known->mouse, event->delta));
		if (isnan(event->delta.x))
			event->delta = tl_xy(motion(known->mouse.x, event->position.x),
					     motion(known->mouse.y, event->position.y));
		known->mouse = event->position;
		break;
	case TL_EVENT_MOUSE_DOWN:
	case TL_EVENT_MOUSE_UP:
		place(event, &known->mouse);
		break;
	case TL_EVENT_FINGER_DOWN:
	case TL_EVENT_FINGER_MOVE:
	case TL_EVENT_FINGER_UP:
		place(event, &known->fingers[event->finger]);
		break;
	case TL_EVENT_PAD_ADDED:
	case TL_EVENT_PAD_REMOVED:
		known->pads[event->player] = event->type == TL_EVENT_PAD_ADDED;
		break;
	default:
		break;
	}
}

void playback_add_events(struct playback *playback, uint64_t tick, const struct controls *controls,
			 tl_vec2 canvas, struct tick_input *input)
{
	struct known known = { .mouse = controls->mouse };
	memcpy(known.fingers, controls->fingers, sizeof known.fingers);
	memcpy(known.pads, controls->pads, sizeof known.pads);
	const struct cue *cue;
	while (input->count < TICK_MAX_EVENTS && (cue = playback_peek(playback, CUE_EVENT, tick))) {
		tl_event *event = &input->events[input->count++];
		*event = cue->event;
		if (event->type == TL_EVENT_PAD_CONTROL && !known.pads[event->player] &&
		    !playback->script->recorded)
			*event = (tl_event){ .type = TL_EVENT_PAD_ADDED, .player = event->player };
		else
			playback_take(playback, CUE_EVENT, tick);
		complete(event, &known, canvas);
	}
}
