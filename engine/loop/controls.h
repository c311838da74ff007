/* What is held, worked out from the ticks' events alone. A plain value, with no pointers. */
#pragma once

#include "loop/inbox.h"

#define PAD_CONTROLS (TL_PAD_RIGHT_STICK_DOWN + 1)
#define MOUSE_BUTTONS (TL_MOUSE_FORWARD + 1)
#define MAX_ACTIONS 64
#define MAX_ACTION_NAME 31
#define MAX_BINDINGS 1024

/* Everything that can be held has a number. */
enum {
	FIRST_KEY = 0,
	FIRST_MOUSE_BUTTON = FIRST_KEY + TL_KEY_LIMIT,
	FIRST_FINGER = FIRST_MOUSE_BUTTON + MOUSE_BUTTONS,
	FIRST_PAD_CONTROL = FIRST_FINGER + TL_MAX_FINGERS,
	FIRST_ACTION = FIRST_PAD_CONTROL + TL_MAX_PLAYERS * PAD_CONTROLS,
	POINTER = FIRST_ACTION + TL_MAX_PLAYERS * MAX_ACTIONS,
	NO_BUTTON, /* for a key or player that does not exist: never down */
	BUTTON_COUNT,
};

struct button {
	float value;
	bool down, pressed, released;
};

struct binding {
	uint16_t source, action; /* button numbers */
};

struct controls {
	struct button buttons[BUTTON_COUNT];
	tl_vec2 mouse, mouse_motion, wheel, pointer, fingers[TL_MAX_FINGERS];
	int pointer_source; /* the button that holds the pointer down */
	bool pointer_moved, pointer_cancelled;
	bool mouse_in_use; /* as in the inbox, but only up to this tick */
	bool pads[TL_MAX_PLAYERS];
	char typed[TICK_MAX_EVENTS * sizeof((tl_event *)0)->text];

	char action_names[MAX_ACTIONS][MAX_ACTION_NAME + 1];
	struct binding bindings[MAX_BINDINGS];
	int action_count, binding_count;
};

/* With the default bindings. */
void controls_init(struct controls *controls, tl_vec2 pointer);
void controls_begin_tick(struct controls *controls, const struct tick_input *input);

bool controls_bind(struct controls *controls, int player, const char *action, int source);
void controls_unbind(struct controls *controls, int player, const char *action);

/* Button numbers, or NO_BUTTON. */
int controls_action(const struct controls *controls, int player, const char *action);

static inline int button_among(int first, int count, int index)
{
	return index >= 0 && index < count ? first + index : NO_BUTTON;
}

static inline int pad_button(int player, int control)
{
	return player >= 0 && player < TL_MAX_PLAYERS
		       ? button_among(FIRST_PAD_CONTROL + player * PAD_CONTROLS, PAD_CONTROLS,
				      control)
		       : NO_BUTTON;
}
