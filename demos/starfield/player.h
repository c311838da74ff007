/* Keyboard, gamepad, mouse and touch, turned into one intent. */
#pragma once

#include "game.h"

struct player {
	bool follows_pointer;
};

bool player_bind(tl_app *app);
struct intent player_read(struct player *player, const tl_app *app, const struct game *game);
void player_rumble(tl_app *app, const struct world *world);
