/*
 * Input, as it stands in this tick. "Down" is held now. "Pressed" and "released" happened since
 * the tick before, so a quick tap is both at once. Positions are in the game's logical pixels.
 */
#ifndef TEARLESS_INPUT_H
#define TEARLESS_INPUT_H

#include "geometry.h"
#include "keys.h"

#define TL_MAX_PLAYERS 8
#define TL_MAX_FINGERS 10

/*
 * Actions: names for what a player does. "left", "right", "up" and "down" come bound to each
 * player's d-pad and left stick, and to the arrows and WASD for player 0.
 */
TL_API bool tl_bind_key(tl_app *app, int player, const char *action, tl_key key);
/* A control on that player's own pad. */
TL_API bool tl_bind_pad(tl_app *app, int player, const char *action, tl_pad_control control);
/* Binds a key and a pad's control in one call. Either works the action. */
static inline bool tl_bind(tl_app *app, int player, const char *action, tl_key key,
			   tl_pad_control control)
{
	return tl_bind_key(app, player, action, key) && tl_bind_pad(app, player, action, control);
}
TL_API void tl_unbind(tl_app *app, int player, const char *action);

TL_API bool tl_action_down(const tl_app *app, int player, const char *action);
TL_API bool tl_action_pressed(const tl_app *app, int player, const char *action);
TL_API bool tl_action_released(const tl_app *app, int player, const char *action);
/* From 0 to 1: the strongest of its bindings. */
TL_API float tl_action_value(const tl_app *app, int player, const char *action);
/* The four direction actions as one vector, no longer than 1. */
TL_API tl_vec2 tl_action_direction(const tl_app *app, int player);

TL_API bool tl_key_down(const tl_app *app, tl_key key);
TL_API bool tl_key_pressed(const tl_app *app, tl_key key);
TL_API bool tl_key_released(const tl_app *app, tl_key key);
/* For a screen of controls: "Left Shift". "" for a key that keys.h does not name. */
TL_API const char *tl_key_name(tl_key key);
/* What was typed, in UTF-8, by the system's layout and with key repeat. */
TL_API const char *tl_typed_text(const tl_app *app);

/* The pointer is the mouse with its left button, or the first finger: whichever was used last. */
TL_API tl_vec2 tl_pointer_position(const tl_app *app);
/* Whether the position changed in this tick. */
TL_API bool tl_pointer_moved(const tl_app *app);
TL_API bool tl_pointer_down(const tl_app *app);
TL_API bool tl_pointer_pressed(const tl_app *app);
TL_API bool tl_pointer_released(const tl_app *app);
/* Whether that release was a cancelled touch, which should press nothing. See tl_event. */
TL_API bool tl_pointer_cancelled(const tl_app *app);

TL_API tl_vec2 tl_mouse_position(const tl_app *app);
/* How far it moved, even against the edge of the screen. */
TL_API tl_vec2 tl_mouse_motion(const tl_app *app);
/* In notches; down and right are positive. */
TL_API tl_vec2 tl_mouse_wheel(const tl_app *app);
TL_API bool tl_mouse_down(const tl_app *app, tl_mouse_button button);
TL_API bool tl_mouse_pressed(const tl_app *app, tl_mouse_button button);
TL_API bool tl_mouse_released(const tl_app *app, tl_mouse_button button);

/* A finger keeps its number, the lowest that was free, until it lifts. */
TL_API tl_vec2 tl_finger_position(const tl_app *app, int finger);
TL_API bool tl_finger_down(const tl_app *app, int finger);
TL_API bool tl_finger_pressed(const tl_app *app, int finger);
TL_API bool tl_finger_released(const tl_app *app, int finger);

/* A pad that is unplugged and comes back is the same player. */
TL_API bool tl_pad_connected(const tl_app *app, int player);
TL_API float tl_pad_value(const tl_app *app, int player, tl_pad_control control);
TL_API bool tl_pad_down(const tl_app *app, int player, tl_pad_control control);
TL_API bool tl_pad_pressed(const tl_app *app, int player, tl_pad_control control);
TL_API bool tl_pad_released(const tl_app *app, int player, tl_pad_control control);
/* "South", "Left Stick Up". */
TL_API const char *tl_pad_control_name(tl_pad_control control);
/* Runs the heavy and the light motor, each from 0 to 1, if the pad has them. */
TL_API void tl_pad_rumble(tl_app *app, int player, float heavy, float light, float seconds);

/* For "press anything": a key, a mouse button, a finger, or any control of any pad. */
TL_API bool tl_any_pressed(const tl_app *app);

typedef enum tl_input_kind {
	TL_INPUT_NONE, /* nobody has come yet */
	TL_INPUT_KEYS,
	TL_INPUT_MOUSE,
	TL_INPUT_TOUCH,
	TL_INPUT_PAD,
} tl_input_kind;

/* What somebody used last, so that hints can suit it. It ignores what tl_seconds_alone does. */
TL_API tl_input_kind tl_last_input(const tl_app *app);

/* Later releases may add types: skip those that you do not know. */
typedef enum tl_event_type {
	TL_EVENT_KEY_DOWN = 1, /* key */
	TL_EVENT_KEY_REPEAT,   /* key */
	TL_EVENT_KEY_UP,       /* key */
	TL_EVENT_TEXT,	       /* text */
	TL_EVENT_MOUSE_MOVE,   /* position, delta */
	TL_EVENT_MOUSE_DOWN,   /* button, position */
	TL_EVENT_MOUSE_UP,     /* button, position */
	TL_EVENT_WHEEL,	       /* delta */
	TL_EVENT_FINGER_DOWN,  /* finger, position */
	TL_EVENT_FINGER_MOVE,  /* finger, position */
	TL_EVENT_FINGER_UP,    /* finger, position, cancelled */
	TL_EVENT_PAD_ADDED,    /* player */
	TL_EVENT_PAD_CONTROL,  /* player, control, value */
	TL_EVENT_PAD_REMOVED,  /* player */
	TL_EVENT_RESIZE,       /* position: the canvas's new size */
	TL_EVENT_AWAY,	       /* another console took the screen */
	TL_EVENT_BACK,
} tl_event_type;

/* Only the engine makes these, so that they can gain fields. */
typedef struct tl_event {
	tl_event_type type;
	tl_key key;
	tl_mouse_button button;
	int finger;
	int player;
	tl_pad_control control;
	float value;
	tl_vec2 position;
	tl_vec2 delta;
	char text[16];
	/* The finger did not lift: it was a palm, or the screen was unplugged or taken away. */
	bool cancelled;
	char reserved[3];
} tl_event;

/* This tick's events in order: the first for NULL, then the one after `previous`, then NULL. */
TL_API const tl_event *tl_next_event(const tl_app *app, const tl_event *previous);

#endif
