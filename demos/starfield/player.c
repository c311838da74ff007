#include "player.h"

#include "ship.h"

bool player_bind(tl_app *app)
{
	return tl_bind(app, 0, "fire", TL_KEY_SPACE, TL_PAD_SOUTH) &&
	       tl_bind(app, 0, "fire", TL_KEY_ENTER, TL_PAD_RIGHT_TRIGGER) &&
	       tl_bind(app, 0, "pause", TL_KEY_P, TL_PAD_START) &&
	       tl_bind(app, 0, "back", TL_KEY_ESCAPE, TL_PAD_BACK);
}

struct intent player_read(struct player *player, const tl_app *app, const struct game *game)
{
	struct intent intent = {
		.controls = { tl_action_direction(app, 0), tl_action_down(app, 0, "fire") },
		.start = tl_action_pressed(app, 0, "fire") || tl_pointer_pressed(app),
		.pause = tl_action_pressed(app, 0, "pause"),
		.back = tl_action_pressed(app, 0, "back"),
	};

	if (game->state != PLAYING || tl_vec2_length(intent.controls.steer) > 0)
		player->follows_pointer = false;
	if (tl_pointer_moved(app) || tl_pointer_down(app) || tl_pointer_pressed(app))
		player->follows_pointer = true;
	if (player->follows_pointer)
		intent.controls.steer = ship_steer_to(&game->world.ship, tl_pointer_position(app));

	/* `start` also catches a tap that began and ended within the tick. */
	intent.controls.fire |= intent.start || player->follows_pointer;
	return intent;
}

void player_rumble(tl_app *app, const struct world *world)
{
	bool jolt = false, buzz = false;
	for (int i = 0; i < world->event_count; i++) {
		const struct event *event = &world->events[i];
		bool kill = event->type == FOE_DESTROYED;
		jolt |= event->type == SHIP_HIT || (kill && event->foe == BOSS);
		buzz |= kill;
	}
	if (jolt)
		tl_pad_rumble(app, 0, 1, 0.6f, 0.5f);
	else if (buzz)
		tl_pad_rumble(app, 0, 0, 0.35f, 0.07f);
}
