/* The public face of controls.c. */
#include <tearless/error.h>
#include <tearless/input.h>

#include "loop/app.h"

static const struct controls *controls_of(const tl_app *app)
{
	static const struct controls untouched;
	return app ? &app->controls : &untouched;
}

static const struct button *of_action(const tl_app *app, int player, const char *action)
{
	return &controls_of(app)->buttons[controls_action(controls_of(app), player, action)];
}

static const struct button *of_key(const tl_app *app, tl_key key)
{
	return &controls_of(app)->buttons[button_among(FIRST_KEY, TL_KEY_LIMIT, key)];
}

static const struct button *of_mouse(const tl_app *app, tl_mouse_button button)
{
	return &controls_of(app)->buttons[button_among(FIRST_MOUSE_BUTTON, MOUSE_BUTTONS, button)];
}

static const struct button *of_finger(const tl_app *app, int finger)
{
	return &controls_of(app)->buttons[button_among(FIRST_FINGER, TL_MAX_FINGERS, finger)];
}

static const struct button *of_pad(const tl_app *app, int player, tl_pad_control control)
{
	return &controls_of(app)->buttons[pad_button(player, control)];
}

static bool bind_source(tl_app *app, int player, const char *action, int source)
{
	return app ? controls_bind(&app->controls, player, action, source)
		   : tl_fail("cannot bind an action: the app is NULL.");
}

bool tl_bind_key(tl_app *app, int player, const char *action, tl_key key)
{
	return bind_source(app, player, action, button_among(FIRST_KEY, TL_KEY_LIMIT, key));
}

bool tl_bind_pad(tl_app *app, int player, const char *action, tl_pad_control control)
{
	return bind_source(app, player, action, pad_button(player, control));
}

void tl_unbind(tl_app *app, int player, const char *action)
{
	if (app)
		controls_unbind(&app->controls, player, action);
}

tl_vec2 tl_action_direction(const tl_app *app, int player)
{
	tl_vec2 move = {
		of_action(app, player, "right")->value - of_action(app, player, "left")->value,
		of_action(app, player, "down")->value - of_action(app, player, "up")->value
	};
	return tl_vec2_length(move) > 1 ? tl_vec2_unit(move) : move;
}

bool tl_action_down(const tl_app *app, int player, const char *action)
{
	return of_action(app, player, action)->down;
}

bool tl_action_pressed(const tl_app *app, int player, const char *action)
{
	return of_action(app, player, action)->pressed;
}

bool tl_action_released(const tl_app *app, int player, const char *action)
{
	return of_action(app, player, action)->released;
}

float tl_action_value(const tl_app *app, int player, const char *action)
{
	return of_action(app, player, action)->value;
}

bool tl_key_down(const tl_app *app, tl_key key)
{
	return of_key(app, key)->down;
}

bool tl_key_pressed(const tl_app *app, tl_key key)
{
	return of_key(app, key)->pressed;
}

bool tl_key_released(const tl_app *app, tl_key key)
{
	return of_key(app, key)->released;
}

const char *tl_key_name(tl_key key)
{
	return names_get(&key_names, key);
}

const char *tl_typed_text(const tl_app *app)
{
	return controls_of(app)->typed;
}

tl_vec2 tl_pointer_position(const tl_app *app)
{
	return controls_of(app)->pointer;
}

bool tl_pointer_moved(const tl_app *app)
{
	return controls_of(app)->pointer_moved;
}

bool tl_pointer_down(const tl_app *app)
{
	return controls_of(app)->buttons[POINTER].down;
}

bool tl_pointer_pressed(const tl_app *app)
{
	return controls_of(app)->buttons[POINTER].pressed;
}

bool tl_pointer_released(const tl_app *app)
{
	return controls_of(app)->buttons[POINTER].released;
}

bool tl_pointer_cancelled(const tl_app *app)
{
	return controls_of(app)->pointer_cancelled;
}

tl_vec2 tl_mouse_position(const tl_app *app)
{
	return controls_of(app)->mouse;
}

tl_vec2 tl_mouse_motion(const tl_app *app)
{
	return controls_of(app)->mouse_motion;
}

tl_vec2 tl_mouse_wheel(const tl_app *app)
{
	return controls_of(app)->wheel;
}

bool tl_mouse_down(const tl_app *app, tl_mouse_button button)
{
	return of_mouse(app, button)->down;
}

bool tl_mouse_pressed(const tl_app *app, tl_mouse_button button)
{
	return of_mouse(app, button)->pressed;
}

bool tl_mouse_released(const tl_app *app, tl_mouse_button button)
{
	return of_mouse(app, button)->released;
}

tl_vec2 tl_finger_position(const tl_app *app, int finger)
{
	return finger >= 0 && finger < TL_MAX_FINGERS ? controls_of(app)->fingers[finger]
						      : tl_xy(0, 0);
}

bool tl_finger_down(const tl_app *app, int finger)
{
	return of_finger(app, finger)->down;
}

bool tl_finger_pressed(const tl_app *app, int finger)
{
	return of_finger(app, finger)->pressed;
}

bool tl_finger_released(const tl_app *app, int finger)
{
	return of_finger(app, finger)->released;
}

bool tl_pad_connected(const tl_app *app, int player)
{
	return player >= 0 && player < TL_MAX_PLAYERS && controls_of(app)->pads[player];
}

float tl_pad_value(const tl_app *app, int player, tl_pad_control control)
{
	return of_pad(app, player, control)->value;
}

bool tl_pad_down(const tl_app *app, int player, tl_pad_control control)
{
	return of_pad(app, player, control)->down;
}

bool tl_pad_pressed(const tl_app *app, int player, tl_pad_control control)
{
	return of_pad(app, player, control)->pressed;
}

bool tl_pad_released(const tl_app *app, int player, tl_pad_control control)
{
	return of_pad(app, player, control)->released;
}

const char *tl_pad_control_name(tl_pad_control control)
{
	return names_get(&pad_control_names, control);
}

void tl_pad_rumble(tl_app *app, int player, float heavy, float light, float seconds)
{
	if (tl_pad_connected(app, player))
		app->host->ops->rumble(app->host, player, tl_clamp(heavy, 0, 1),
				       tl_clamp(light, 0, 1), tl_clamp(seconds, 0, 30));
}

const tl_event *tl_next_event(const tl_app *app, const tl_event *previous)
{
	if (!app)
		return NULL;
	const tl_event *next = previous ? previous + 1 : app->input.events;
	return next < app->input.events + app->input.count ? next : NULL;
}
