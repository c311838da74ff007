#include "player.h"

/* Each makes a cell a whole number of pixels. */
static const float zooms[] = { 0.75f, 1, 1.5f, 2, 3 };
#define LAST_ZOOM_STEP ((int)(sizeof zooms / sizeof *zooms) - 1)

bool player_init(struct player *player, tl_app *app)
{
	*player = (struct player){ .zoom_step = 1 };
	return tl_bind(app, 0, "use", TL_KEY_SPACE, TL_PAD_SOUTH) &&
	       tl_bind_key(app, 0, "use", TL_KEY_ENTER) &&
	       tl_bind(app, 0, "pause", TL_KEY_ESCAPE, TL_PAD_START) &&
	       tl_bind_key(app, 0, "pause", TL_KEY_P) &&
	       tl_bind(app, 0, "zoom in", TL_KEY_EQUAL, TL_PAD_RIGHT_SHOULDER) &&
	       tl_bind_key(app, 0, "zoom in", TL_KEY_E) &&
	       tl_bind(app, 0, "zoom out", TL_KEY_MINUS, TL_PAD_LEFT_SHOULDER) &&
	       tl_bind_key(app, 0, "zoom out", TL_KEY_Q);
}

void player_zoom_by(struct player *player, int steps)
{
	player->zoom_step = (int)tl_clamp((float)(player->zoom_step + steps), 0, LAST_ZOOM_STEP);
}

float player_zoom(const struct player *player)
{
	return zooms[player->zoom_step];
}

bool player_points(const struct player *player)
{
	return player->input == TL_INPUT_MOUSE || player->input == TL_INPUT_TOUCH;
}

static struct controls point(struct player *player, tl_app *app, const struct day *day,
			     const tl_camera *camera)
{
	tl_vec2 pointer = tl_pointer_position(app);
	bool pressed = tl_pointer_pressed(app);
	/* Shadows are part of the pictures, and fainter than this. */
	tl_pick_options solid = { .min_alpha = 128 };
	if (player->input == TL_INPUT_MOUSE || pressed)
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
	struct intent intent = { .pause = tl_action_pressed(app, 0, "pause"),
				 .pressed = tl_any_pressed(app),
				 .alone = tl_seconds_alone(app) };
	player->input = tl_last_input(app);
	player->wheel -= tl_mouse_wheel(app).y;
	int notches = (int)player->wheel;
	player->wheel -= (float)notches;
	player_zoom_by(player, notches + tl_action_pressed(app, 0, "zoom in") -
				       tl_action_pressed(app, 0, "zoom out"));

	player->pointed = 0;
	if (game->state != PLAYING || taken)
		return intent;
	if (player_points(player))
		intent.controls = point(player, app, &game->day, camera);
	else
		player->pointed = day_at_hand(&game->day);
	if (tl_action_pressed(app, 0, "use"))
		intent.controls.visit = day_at_hand(&game->day);
	intent.controls.steer = tl_action_direction(app, 0);
	return intent;
}
