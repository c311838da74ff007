#include "loop/solitude.h"

#include "loop/app.h"

void solitude_init(struct solitude *solitude)
{
	*solitude = (struct solitude){ .presence.places[TL_MAX_FINGERS] = { 0.5f, 0.5f } };
}

/* Of an event that shows somebody to be there. */
static tl_input_kind kind_of(tl_event_type type)
{
	switch (type) {
	case TL_EVENT_KEY_DOWN:
		return TL_INPUT_KEYS;
	case TL_EVENT_FINGER_DOWN:
	case TL_EVENT_FINGER_MOVE:
		return TL_INPUT_TOUCH;
	case TL_EVENT_PAD_CONTROL:
		return TL_INPUT_PAD;
	default:
		return TL_INPUT_MOUSE;
	}
}

static bool is_press(tl_event_type type)
{
	return type == TL_EVENT_KEY_DOWN || type == TL_EVENT_MOUSE_DOWN ||
	       type == TL_EVENT_FINGER_DOWN || type == TL_EVENT_PAD_CONTROL;
}

void solitude_begin_tick(tl_app *app)
{
	struct solitude *solitude = &app->solitude;
	tl_vec2 size = tl_app_size(app);
	solitude->pressed = false;
	solitude->ticks++;
	solitude->slept_seconds += app->slept_seconds;
	for (int i = 0; i < app->input.count; i++) {
		tl_event event = app->input.events[i];
		event.position = tl_xy(event.position.x / size.x, event.position.y / size.y);
		/* Only a mouse with no position needs the time, and a game's always has one. */
		if (presence_notices(&solitude->presence, &event, 0)) {
			solitude->last_input = kind_of(event.type);
			solitude->pressed |= is_press(event.type);
			solitude->ticks = 0;
			solitude->slept_seconds = 0;
		}
	}
}

float tl_seconds_alone(const tl_app *app)
{
	if (!app || !app->solitude.ticks)
		return 0;
	return (float)((double)app->solitude.ticks / app->game.tick_rate +
		       app->solitude.slept_seconds);
}

bool tl_any_pressed(const tl_app *app)
{
	return app && app->solitude.pressed;
}

tl_input_kind tl_last_input(const tl_app *app)
{
	return app ? app->solitude.last_input : TL_INPUT_NONE;
}
