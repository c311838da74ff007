#include "loop/controls.h"

#include <tearless/error.h>

/* Apart, so that a stick resting between them does not chatter. */
#define PRESS_AT 0.5f
#define RELEASE_AT 0.4f

static void set_button(struct button *button, float value, bool down)
{
	button->pressed |= down && !button->down;
	button->released |= !down && button->down;
	button->down = down;
	button->value = value;
}

static void refresh_action(struct controls *controls, int action)
{
	float value = 0;
	bool down = false;
	for (int i = 0; i < controls->binding_count; i++) {
		const struct button *source = &controls->buttons[controls->bindings[i].source];
		if (controls->bindings[i].action == action) {
			value = MAX(value, source->value);
			down |= source->down;
		}
	}
	set_button(&controls->buttons[action], value, down);
}

static void set_source(struct controls *controls, int source, float value)
{
	struct button *button = &controls->buttons[source];
	set_button(button, value, value >= (button->down ? RELEASE_AT : PRESS_AT));
	for (int i = 0; i < controls->binding_count; i++)
		if (controls->bindings[i].source == source)
			refresh_action(controls, controls->bindings[i].action);
}

/* Whatever pressed the pointer keeps it until it lets go: a second finger does not make it jump. */
static void move_pointer(struct controls *controls, int source, tl_vec2 to, bool presses)
{
	struct button *pointer = &controls->buttons[POINTER];
	if (!pointer->down && (presses || source == FIRST_MOUSE_BUTTON))
		controls->pointer_source = source;
	else if (!pointer->down || source != controls->pointer_source)
		return;
	bool down = presses || (pointer->down && controls->buttons[source].down);
	controls->pointer_moved |= to.x != controls->pointer.x || to.y != controls->pointer.y;
	controls->pointer = to;
	set_button(pointer, down, down);
}

static void apply_mouse(struct controls *controls, const tl_event *event)
{
	bool presses = event->type == TL_EVENT_MOUSE_DOWN;
	controls->mouse = event->position;
	controls->mouse_in_use |= event->delta.x != 0 || event->delta.y != 0;
	if (event->type == TL_EVENT_MOUSE_MOVE)
		controls->mouse_motion = tl_vec2_add(controls->mouse_motion, event->delta);
	else
		set_source(controls, FIRST_MOUSE_BUTTON + event->button, presses);
	move_pointer(controls, FIRST_MOUSE_BUTTON, event->position,
		     presses && event->button == TL_MOUSE_LEFT);
}

static void apply_finger(struct controls *controls, const tl_event *event)
{
	controls->fingers[event->finger] = event->position;
	controls->mouse_in_use &= event->type == TL_EVENT_FINGER_UP;
	controls->pointer_cancelled |= event->cancelled && controls->buttons[POINTER].down &&
				       controls->pointer_source == FIRST_FINGER + event->finger;
	if (event->type != TL_EVENT_FINGER_MOVE)
		set_source(controls, FIRST_FINGER + event->finger,
			   event->type == TL_EVENT_FINGER_DOWN);
	move_pointer(controls, FIRST_FINGER + event->finger, event->position,
		     event->type == TL_EVENT_FINGER_DOWN);
}

static void apply(struct controls *controls, const tl_event *event)
{
	switch (event->type) {
	case TL_EVENT_KEY_DOWN:
	case TL_EVENT_KEY_UP:
		set_source(controls, FIRST_KEY + event->key, event->type == TL_EVENT_KEY_DOWN);
		break;
	case TL_EVENT_TEXT:
		memcpy(strchr(controls->typed, '\0'), event->text, strlen(event->text) + 1);
		break;
	case TL_EVENT_MOUSE_MOVE:
	case TL_EVENT_MOUSE_DOWN:
	case TL_EVENT_MOUSE_UP:
		apply_mouse(controls, event);
		break;
	case TL_EVENT_WHEEL:
		controls->wheel = tl_vec2_add(controls->wheel, event->delta);
		break;
	case TL_EVENT_FINGER_DOWN:
	case TL_EVENT_FINGER_MOVE:
	case TL_EVENT_FINGER_UP:
		apply_finger(controls, event);
		break;
	case TL_EVENT_PAD_CONTROL:
		set_source(controls, pad_button(event->player, event->control), event->value);
		break;
	case TL_EVENT_PAD_ADDED:
	case TL_EVENT_PAD_REMOVED:
		controls->pads[event->player] = event->type == TL_EVENT_PAD_ADDED;
		break;
	default:
		break;
	}
}

void controls_begin_tick(struct controls *controls, const struct tick_input *input)
{
	for (int i = 0; i < BUTTON_COUNT; i++)
		controls->buttons[i].pressed = controls->buttons[i].released = false;
	controls->mouse_motion = controls->wheel = tl_xy(0, 0);
	controls->pointer_moved = controls->pointer_cancelled = false;
	controls->typed[0] = '\0';
	for (int i = 0; i < input->count; i++)
		apply(controls, &input->events[i]);
}

int controls_action(const struct controls *controls, int player, const char *action)
{
	for (int i = 0; action && i < controls->action_count; i++)
		if (strcmp(controls->action_names[i], action) == 0)
			return button_among(FIRST_ACTION + i * TL_MAX_PLAYERS, TL_MAX_PLAYERS,
					    player);
	return NO_BUTTON;
}

static bool add_action(struct controls *controls, const char *action)
{
	if (strlen(action) > MAX_ACTION_NAME)
		return tl_fail("cannot bind \"%s\": a name has at most %d bytes.", action,
			       MAX_ACTION_NAME);
	if (controls->action_count == MAX_ACTIONS)
		return tl_fail("cannot bind \"%s\": a game has at most %d actions.", action,
			       MAX_ACTIONS);
	memcpy(controls->action_names[controls->action_count++], action, strlen(action) + 1);
	return true;
}

bool controls_bind(struct controls *controls, int player, const char *action, int source)
{
	if (!action)
		return tl_fail("cannot bind an action whose name is NULL.");
	if (player < 0 || player >= TL_MAX_PLAYERS)
		return tl_fail("cannot bind \"%s\" for player %d: players are 0 to %d.", action,
			       player, TL_MAX_PLAYERS - 1);
	if (source == NO_BUTTON)
		return tl_fail("cannot bind \"%s\": no such key or control. See keys.h.", action);
	if (controls_action(controls, player, action) == NO_BUTTON && !add_action(controls, action))
		return false;

	struct binding binding = { source, controls_action(controls, player, action) };
	for (int i = 0; i < controls->binding_count; i++)
		if (memcmp(&controls->bindings[i], &binding, sizeof binding) == 0)
			return true;
	if (controls->binding_count == MAX_BINDINGS)
		return tl_fail("cannot bind \"%s\": a game has at most %d bindings.", action,
			       MAX_BINDINGS);
	controls->bindings[controls->binding_count++] = binding;
	refresh_action(controls, binding.action);
	return true;
}

void controls_unbind(struct controls *controls, int player, const char *action)
{
	int button = controls_action(controls, player, action), kept = 0;
	for (int i = 0; i < controls->binding_count; i++)
		if (controls->bindings[i].action != button)
			controls->bindings[kept++] = controls->bindings[i];
	controls->binding_count = kept;
	refresh_action(controls, button);
}

void controls_init(struct controls *controls, tl_vec2 pointer)
{
	static const struct {
		const char *action;
		tl_key arrow, letter;
		tl_pad_control dpad, stick;
	} directions[] = {
		{ "left", TL_KEY_LEFT, TL_KEY_A, TL_PAD_DPAD_LEFT, TL_PAD_LEFT_STICK_LEFT },
		{ "right", TL_KEY_RIGHT, TL_KEY_D, TL_PAD_DPAD_RIGHT, TL_PAD_LEFT_STICK_RIGHT },
		{ "up", TL_KEY_UP, TL_KEY_W, TL_PAD_DPAD_UP, TL_PAD_LEFT_STICK_UP },
		{ "down", TL_KEY_DOWN, TL_KEY_S, TL_PAD_DPAD_DOWN, TL_PAD_LEFT_STICK_DOWN },
	};
	*controls = (struct controls){ .mouse = pointer, .pointer = pointer };
	for (size_t i = 0; i < LENGTH(directions); i++) {
		const char *action = directions[i].action;
		controls_bind(controls, 0, action, FIRST_KEY + directions[i].arrow);
		controls_bind(controls, 0, action, FIRST_KEY + directions[i].letter);
		for (int player = 0; player < TL_MAX_PLAYERS; player++) {
			controls_bind(controls, player, action,
				      pad_button(player, directions[i].dpad));
			controls_bind(controls, player, action,
				      pad_button(player, directions[i].stick));
		}
	}
}
