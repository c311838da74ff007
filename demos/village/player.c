#include "player.h"

/* Each makes a cell a whole number of pixels. */
static const float zooms[] = { 0.75f, 1, 1.5f, 2, 3 };
#define LAST_ZOOM_STEP ((int)(sizeof zooms / sizeof *zooms) - 1)

bool player_init(struct player *player, tl_app *app)
{
	static const struct {
		const char *action;
		tl_key keys[2];
		tl_pad_control control;
	} bindings[] = {
		{ "use", { TL_KEY_SPACE, TL_KEY_ENTER }, TL_PAD_SOUTH },
		{ "pause", { TL_KEY_ESCAPE, TL_KEY_P }, TL_PAD_START },
		{ "zoom in", { TL_KEY_EQUAL, TL_KEY_E }, TL_PAD_RIGHT_SHOULDER },
		{ "zoom out", { TL_KEY_MINUS, TL_KEY_Q }, TL_PAD_LEFT_SHOULDER },
	};
	*player = (struct player){ .zoom_step = 1 };
	bool bound = true;
	for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++)
		bound = bound && tl_bind_key(app, 0, bindings[i].action, bindings[i].keys[0]) &&
			tl_bind_key(app, 0, bindings[i].action, bindings[i].keys[1]) &&
			tl_bind_pad(app, 0, bindings[i].action, bindings[i].control);
	return bound;
}

void player_zoom_by(struct player *player, int steps)
{
	player->zoom_step = (int)tl_clamp((float)(player->zoom_step + steps), 0, LAST_ZOOM_STEP);
}

float player_zoom(const struct player *player)
{
	return zooms[player->zoom_step];
}

static struct intent notice_devices(struct player *player, const tl_app *app)
{
	struct intent intent = { 0 };
	for (const tl_event *e = tl_next_event(app, NULL); e; e = tl_next_event(app, e)) {
		bool button = e->type == TL_EVENT_KEY_DOWN ||
			      (e->type == TL_EVENT_PAD_CONTROL && e->value > 0.5f);
		bool mouse = e->type == TL_EVENT_MOUSE_MOVE || e->type == TL_EVENT_MOUSE_DOWN;
		if (button || mouse || e->type == TL_EVENT_FINGER_DOWN) {
			player->by_pointer = !button;
			player->has_mouse = mouse;
			intent.stirred = true;
			intent.pressed |= e->type != TL_EVENT_MOUSE_MOVE;
		}
	}
	intent.stirred |= tl_pointer_down(app) || tl_vec2_length(tl_action_direction(app, 0)) > 0;
	return intent;
}

static struct controls point(struct player *player, tl_app *app, const struct day *day,
			     const tl_camera *camera)
{
	tl_vec2 pointer = tl_pointer_position(app);
	bool pressed = tl_pointer_pressed(app);
	/* Shadows are part of the pictures, and fainter than this. */
	tl_pick_options solid = { .min_alpha = 128 };
	if (player->has_mouse || pressed)
		player->pointed = (int)tl_pick_with(app, pointer, &solid);
	player->dragging = pressed ? !player->pointed : player->dragging && tl_pointer_down(app);

	tl_cell cell = town_cell_at(day->town, tl_camera_to_world(camera, pointer));
	bool walk = player->dragging && (pressed || !same_cell(cell, day->hero.goal));
	return (struct controls){ .visit = pressed ? player->pointed : 0,
				  .walk = walk,
				  .goal = cell };
}

struct intent player_read(struct player *player, tl_app *app, const struct game *game,
			  const tl_camera *camera, bool taken)
{
	struct intent intent = notice_devices(player, app);
	intent.pause = tl_action_pressed(app, 0, "pause");
	player->wheel -= tl_mouse_wheel(app).y;
	int notches = (int)player->wheel;
	player->wheel -= (float)notches;
	player_zoom_by(player, notches + tl_action_pressed(app, 0, "zoom in") -
				       tl_action_pressed(app, 0, "zoom out"));

	player->pointed = 0;
	if (game->state != PLAYING || taken)
		return intent;
	if (player->by_pointer)
		intent.controls = point(player, app, &game->day, camera);
	else
		player->pointed = day_at_hand(&game->day);
	if (tl_action_pressed(app, 0, "use"))
		intent.controls.visit = day_at_hand(&game->day);
	intent.controls.steer = tl_action_direction(app, 0);
	return intent;
}
