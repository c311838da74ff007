#include "controls.h"

#define STICK tl_xy(125, 420)
#define STICK_RADIUS 85
#define STICK_SLACK 28
#define BUTTON_RADIUS 46

struct control {
	const char *action;
	unsigned bit;
	tl_key keys[2]; /* for each player */
	tl_pad_control pad;
	tl_vec2 button; /* where a finger finds it */
};

static const struct control controls[] = {
	{ "left", INPUT_LEFT, { TL_KEY_A, TL_KEY_LEFT }, .pad = TL_PAD_LEFT_STICK_LEFT },
	{ "right", INPUT_RIGHT, { TL_KEY_D, TL_KEY_RIGHT }, .pad = TL_PAD_LEFT_STICK_RIGHT },
	{ "up", INPUT_UP, { TL_KEY_W, TL_KEY_UP }, .pad = TL_PAD_LEFT_STICK_UP },
	{ "down", INPUT_DOWN, { TL_KEY_S, TL_KEY_DOWN }, .pad = TL_PAD_LEFT_STICK_DOWN },
	{ "Punch", INPUT_PUNCH, { TL_KEY_F, TL_KEY_J }, TL_PAD_WEST, { 700, 460 } },
	{ "Kick", INPUT_KICK, { TL_KEY_G, TL_KEY_K }, TL_PAD_SOUTH, { 800, 440 } },
	{ "Power", INPUT_SPECIAL, { TL_KEY_H, TL_KEY_L }, TL_PAD_EAST, { 892, 394 } },
	{ 0 },
};

bool controls_bind(tl_app *app)
{
	bool bound = tl_bind_key(app, 0, "pause", TL_KEY_P) &&
		     tl_bind_key(app, 0, "pause", TL_KEY_ESCAPE) &&
		     tl_bind(app, 0, "boxes", TL_KEY_B, TL_PAD_BACK);
	for (int player = 0; player < 2; player++) {
		bound = bound && tl_bind_pad(app, player, "pause", TL_PAD_START);
		for (const struct control *control = controls; control->action; control++) {
			/* The arrows come bound to player 0, and here they are player 1's. */
			tl_unbind(app, player, control->action);
			bound = bound && tl_bind(app, player, control->action,
						 control->keys[player], control->pad);
		}
		bound = bound && tl_bind_pad(app, player, "left", TL_PAD_DPAD_LEFT) &&
			tl_bind_pad(app, player, "right", TL_PAD_DPAD_RIGHT) &&
			tl_bind_pad(app, player, "up", TL_PAD_DPAD_UP) &&
			tl_bind_pad(app, player, "down", TL_PAD_DPAD_DOWN);
	}
	return bound;
}

static unsigned under_finger(tl_vec2 finger)
{
	tl_vec2 tilt = tl_vec2_sub(finger, STICK);
	if (tl_vec2_length(tilt) < 2.5f * STICK_RADIUS)
		return (tilt.x < -STICK_SLACK) * INPUT_LEFT | (tilt.x > STICK_SLACK) * INPUT_RIGHT |
		       (tilt.y < -1.5f * STICK_SLACK) * INPUT_UP |
		       (tilt.y > STICK_SLACK) * INPUT_DOWN;
	for (const struct control *control = controls; control->action; control++)
		if (control->bit & INPUT_BUTTONS &&
		    tl_vec2_distance(finger, control->button) < BUTTON_RADIUS + 8)
			return control->bit;
	return 0;
}

unsigned controls_held(const tl_app *app, int player)
{
	unsigned held = 0;
	/* A tap that is over within the tick counts as held for it. */
	for (const struct control *control = controls; control->action; control++)
		if (tl_action_down(app, player, control->action) ||
		    tl_action_pressed(app, player, control->action))
			held |= control->bit;
	for (int finger = 0; player == 0 && finger < TL_MAX_FINGERS; finger++)
		if (tl_finger_down(app, finger) || tl_finger_pressed(app, finger))
			held |= under_finger(tl_finger_position(app, finger));
	return held;
}

static void draw_disc(tl_canvas *canvas, tl_vec2 at, float radius, bool lit)
{
	tl_draw_circle(canvas, at, radius,
		       lit ? TL_RGBA(255, 200, 90, 150) : TL_RGBA(20, 8, 40, 90));
	tl_draw_circle_with(canvas, at, radius, TL_RGBA(255, 255, 255, 150),
			    &(tl_paint_options){ .outline = 2 });
}

void controls_draw(tl_canvas *canvas, tl_font *font, unsigned held)
{
	tl_vec2 tilt = { !!(held & INPUT_RIGHT) - !!(held & INPUT_LEFT),
			 !!(held & INPUT_DOWN) - !!(held & INPUT_UP) };
	draw_disc(canvas, STICK, STICK_RADIUS, false);
	draw_disc(canvas, tl_vec2_add(STICK, tl_vec2_scale(tl_vec2_unit(tilt), 48)), 34, true);
	for (const struct control *control = controls; control->action; control++) {
		if (!(control->bit & INPUT_BUTTONS))
			continue;
		draw_disc(canvas, control->button, BUTTON_RADIUS, held & control->bit);
		tl_draw_text_with(
			canvas, control->action, tl_vec2_add(control->button, tl_xy(0, -12)),
			TL_WHITE,
			&(tl_text_options){ .font = font, .size = 20, .align = TL_ALIGN_CENTER });
	}
}
