#include "rig.h"

int rig_set_up(void **state)
{
	struct rig *rig = *state = calloc(1, sizeof *rig);
	*rig = (struct rig){ .ui = tl_ui_create(), .size = { 320, 180 }, .tick_rate = 60 };
	return rig->ui ? 0 : -1;
}

int rig_tear_down(void **state)
{
	struct rig *rig = *state;
	tl_ui_destroy(rig->ui);
	free(rig->text);
	free(rig);
	return 0;
}

struct rig *show(void **state, void (*form)(struct rig *))
{
	struct rig *rig = *state;
	rig->form = form;
	ticks(rig, 1);
	return rig;
}

void note(struct rig *rig, int index, bool acted)
{
	rig->acted[index] += acted;
	if (tl_ui_focused(rig->ui))
		rig->focused = index;
}

void send_event(struct rig *rig, tl_event event)
{
	assert_true(rig->event_count < RIG_MAX_EVENTS);
	rig->events[rig->event_count++] = event;
}

void finger(struct rig *rig, tl_event_type type, int number, float x, float y)
{
	send_event(rig, (tl_event){ .type = type, .finger = number, .position = { x, y } });
}

void key(struct rig *rig, tl_event_type type, tl_key which)
{
	send_event(rig, (tl_event){ .type = type, .key = which });
}

void pad(struct rig *rig, tl_pad_control control, float value)
{
	send_event(rig,
		   (tl_event){ .type = TL_EVENT_PAD_CONTROL, .control = control, .value = value });
}

void ticks(struct rig *rig, int count)
{
	for (int i = 0; i < count; i++) {
		ui_begin(rig->ui, rig->size, 1.0f / (float)rig->tick_rate, rig->events,
			 rig->event_count);
		rig->event_count = 0;
		rig->focused = -1;
		rig->form(rig);
		tl_ui_end(rig->ui);
	}
}

int settle(struct rig *rig)
{
	int count = 0;
	do {
		ticks(rig, 1);
		assert_true(++count < 10 * rig->tick_rate);
	} while (tl_ui_busy(rig->ui));
	return count;
}

void tap(struct rig *rig, float x, float y)
{
	finger(rig, TL_EVENT_FINGER_DOWN, 0, x, y);
	finger(rig, TL_EVENT_FINGER_UP, 0, x, y);
	ticks(rig, 1);
}

void hit(struct rig *rig, tl_key which)
{
	key(rig, TL_EVENT_KEY_DOWN, which);
	key(rig, TL_EVENT_KEY_UP, which);
	ticks(rig, 1);
}

void push(struct rig *rig, tl_pad_control control)
{
	pad(rig, control, 1);
	pad(rig, control, 0);
	ticks(rig, 1);
}

void type(struct rig *rig, const char *text)
{
	for (; *text; text += utf8_step(text)) {
		tl_event event = { .type = TL_EVENT_TEXT };
		memcpy(event.text, text, utf8_step(text));
		send_event(rig, event);
	}
	ticks(rig, 1);
}

tl_surface *photograph(const struct rig *rig)
{
	tl_surface *surface = surface_of((int)rig->size.x, (int)rig->size.y);
	tl_draw_ui(tl_surface_begin(surface), rig->ui);
	end_frame(surface);
	return surface;
}
