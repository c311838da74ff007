#include "player.h"

#define BUTTON_Y 470

enum button {
	LEFT,
	DOWN,
	RIGHT,
	JUMP,
	BUTTON_COUNT
};

/* Each takes the whole strip of the screen that it is in, so that a thumb cannot miss. */
static const struct {
	float from, to, x;
	tl_vec2 points;
} buttons[BUTTON_COUNT] = {
	[LEFT] = { 0, 120, 66, { -1, 0 } },
	[DOWN] = { 120, 200, 160, { 0, 1 } },
	[RIGHT] = { 200, 480, 254, { 1, 0 } },
	[JUMP] = { 480, 960, 880, { 0, -1 } },
};

bool player_bind(tl_app *app)
{
	return tl_bind(app, 0, "jump", TL_KEY_SPACE, TL_PAD_SOUTH) &&
	       tl_bind_key(app, 0, "jump", TL_KEY_UP) && tl_bind_key(app, 0, "jump", TL_KEY_W) &&
	       tl_bind(app, 0, "menu", TL_KEY_ESCAPE, TL_PAD_START) &&
	       tl_bind_key(app, 0, "menu", TL_KEY_P);
}

static bool is_touched(const tl_app *app, enum button button)
{
	for (int finger = 0; finger < TL_MAX_FINGERS; finger++) {
		tl_vec2 at = tl_finger_position(app, finger);
		if ((tl_finger_down(app, finger) || tl_finger_pressed(app, finger)) &&
		    at.x >= buttons[button].from && at.x < buttons[button].to && at.y > 120)
			return true;
	}
	return false;
}

struct controls player_read(const tl_app *app)
{
	float run = tl_action_value(app, 0, "right") - tl_action_value(app, 0, "left");
	return (struct controls){
		.run = tl_clamp(run + is_touched(app, RIGHT) - is_touched(app, LEFT), -1, 1),
		.jump = tl_action_down(app, 0, "jump") || tl_action_pressed(app, 0, "jump") ||
			is_touched(app, JUMP),
		.down = tl_action_value(app, 0, "down") > 0.8f || is_touched(app, DOWN),
	};
}

void player_draw_buttons(tl_canvas *canvas, struct controls held)
{
	const bool lit[BUTTON_COUNT] = { [LEFT] = (held.run < 0),
					 [DOWN] = held.down,
					 [RIGHT] = (held.run > 0),
					 [JUMP] = held.jump };
	for (int i = 0; i < BUTTON_COUNT; i++) {
		float radius = i == DOWN ? 32 : 52;
		tl_vec2 middle = { buttons[i].x, BUTTON_Y },
			tip = tl_vec2_scale(buttons[i].points, radius / 2), arrow[3];
		for (int corner = 0; corner < 3; corner++)
			arrow[corner] =
				tl_vec2_add(middle, tl_vec2_rotate(tip, corner * 2 * TL_PI / 3));
		tl_draw_circle(canvas, middle, radius, TL_RGBA(255, 255, 255, lit[i] ? 150 : 70));
		tl_draw_polygon(canvas, arrow, 3, TL_RGBA(255, 255, 255, 220));
	}
}
