/* Keys, pad and pointer, while a level is being played. */
#pragma once

#include "game.h"
#include "room.h"

struct player {
	enum direction held;
	float held_for, undo_held_for; /* seconds */
};

bool player_bind(tl_app *app);
void player_update(struct player *player, struct game *game, const struct room *room, tl_app *app,
		   float dt);
