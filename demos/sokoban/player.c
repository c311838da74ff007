#include "player.h"

/* One press must be one step, for a step too many can lose the level. */
#define REPEAT_DELAY 0.25f
#define UNDO_INTERVAL 0.07f

bool player_bind(tl_app *app)
{
	return tl_bind(app, 0, "undo", TL_KEY_Z, TL_PAD_WEST) &&
	       tl_bind(app, 0, "undo", TL_KEY_BACKSPACE, TL_PAD_EAST) &&
	       tl_bind(app, 0, "undo", TL_KEY_U, TL_PAD_LEFT_SHOULDER) &&
	       tl_bind(app, 0, "restart", TL_KEY_R, TL_PAD_NORTH) &&
	       tl_bind(app, 0, "levels", TL_KEY_L, TL_PAD_BACK) &&
	       tl_bind(app, 0, "menu", TL_KEY_ESCAPE, TL_PAD_START);
}

static void steer(struct player *player, struct keeper *keeper, const tl_app *app, float dt)
{
	static const char *const actions[] = { "left", "right", "up", "down" };
	player->held_for += dt;
	for (enum direction way = LEFT; way < NOWHERE; way++) {
		if (tl_action_pressed(app, 0, actions[way])) {
			player->held = way;
			player->held_for = 0;
			keeper_step(keeper, way);
		}
	}
	if (player->held == NOWHERE || !tl_action_down(app, 0, actions[player->held]))
		player->held = NOWHERE;
	else if (player->held_for > REPEAT_DELAY && keeper_is_free(keeper))
		keeper_step(keeper, player->held);
}

static bool wants_undo(struct player *player, const tl_app *app, float dt)
{
	player->undo_held_for = tl_action_down(app, 0, "undo") ? player->undo_held_for + dt : 0;
	bool repeats = player->undo_held_for > REPEAT_DELAY + UNDO_INTERVAL;
	if (repeats)
		player->undo_held_for = REPEAT_DELAY;
	return repeats || tl_action_pressed(app, 0, "undo");
}

void player_update(struct player *player, struct game *game, const struct room *room, tl_app *app,
		   float dt)
{
	steer(player, &game->keeper, app, dt);
	int place = room_place_at(room, tl_pointer_position(app));
	if (tl_pointer_pressed(app) && place >= 0)
		keeper_go_to(&game->keeper, place);
	if (wants_undo(player, app, dt) || tl_mouse_pressed(app, TL_MOUSE_RIGHT))
		keeper_undo(&game->keeper);
	if (tl_action_pressed(app, 0, "restart"))
		game_play(game, app, game->level);
	if (tl_action_pressed(app, 0, "levels"))
		game->scene = CHOOSING;
	if (tl_action_pressed(app, 0, "menu"))
		game->scene = PAUSED;
}
