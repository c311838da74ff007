#include "player.h"

#define TURN_RATE 2.0f
#define RADIANS_A_PIXEL 0.0017f
/* A press that moves less than this is a pick, and not a drag. */
#define TAP_PIXELS 12

static const struct {
	const char *action;
	tl_key key, other_key;
	tl_pad_control control, other_control;
} bindings[] = {
	{ "left", TL_KEY_A, TL_KEY_COMMA, TL_PAD_LEFT_STICK_LEFT, TL_PAD_LEFT_SHOULDER },
	{ "right", TL_KEY_D, TL_KEY_PERIOD, TL_PAD_LEFT_STICK_RIGHT, TL_PAD_RIGHT_SHOULDER },
	{ "turn left", TL_KEY_LEFT, TL_KEY_Q, TL_PAD_RIGHT_STICK_LEFT, TL_PAD_DPAD_LEFT },
	{ "turn right", TL_KEY_RIGHT, TL_KEY_E, TL_PAD_RIGHT_STICK_RIGHT, TL_PAD_DPAD_RIGHT },
	{ "look up", TL_KEY_PAGE_UP, TL_KEY_R, TL_PAD_RIGHT_STICK_UP, TL_PAD_NORTH },
	{ "look down", TL_KEY_PAGE_DOWN, TL_KEY_F, TL_PAD_RIGHT_STICK_DOWN, TL_PAD_WEST },
	{ "pick", TL_KEY_SPACE, TL_KEY_ENTER, TL_PAD_SOUTH, TL_PAD_RIGHT_TRIGGER },
	{ "menu", TL_KEY_ESCAPE, TL_KEY_P, TL_PAD_START, TL_PAD_BACK },
};

bool player_bind(tl_app *app)
{
	for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++) {
		const char *action = bindings[i].action;
		tl_unbind(app, 0, action);
		if (!tl_bind(app, 0, action, bindings[i].key, bindings[i].control) ||
		    !tl_bind(app, 0, action, bindings[i].other_key, bindings[i].other_control))
			return false;
	}
	return true;
}

static float axis(const tl_app *app, const char *less, const char *more)
{
	return tl_action_value(app, 0, more) - tl_action_value(app, 0, less);
}

/* A drag takes hold of the room, and pulls it round. */
static void read_pointer(struct player *player, const tl_app *app, struct intent *intent)
{
	tl_vec2 at = tl_pointer_position(app), pull = tl_vec2_sub(player->pointer, at);
	player->pointer = at;
	if (tl_pointer_pressed(app)) {
		player->holding = intent->take_over = true;
		player->dragged = 0;
	} else if (player->holding) {
		player->dragged += tl_vec2_length(pull);
		if (player->dragged >= TAP_PIXELS)
			intent->turn =
				tl_vec2_add(intent->turn, tl_vec2_scale(pull, RADIANS_A_PIXEL));
	}
	if (player->holding && !tl_pointer_down(app)) {
		intent->pick |= player->dragged < TAP_PIXELS && !tl_pointer_cancelled(app);
		player->holding = false;
	}
}

struct intent player_read(struct player *player, const tl_app *app, float dt)
{
	tl_vec2 turn = { axis(app, "turn left", "turn right"),
			 axis(app, "look up", "look down") / 2 };
	struct intent intent = {
		.walk = tl_action_direction(app, 0),
		.turn = tl_vec2_scale(turn, TURN_RATE * dt),
		.pick = tl_action_pressed(app, 0, "pick"),
	};
	intent.take_over =
		intent.pick || tl_vec2_length(intent.walk) > 0 || tl_vec2_length(turn) > 0;
	if (tl_pointer_moved(app) || tl_pointer_pressed(app) || player->holding)
		player->pointing = true;
	else if (intent.pick || tl_vec2_length(turn) > 0)
		player->pointing = false;
	read_pointer(player, app, &intent);
	intent.pointing = player->pointing;
	intent.aim = player->pointing ? player->pointer
				      : tl_xy(SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT / 2.0f);
	return intent;
}
