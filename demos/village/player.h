/* Keys, pads, the mouse and fingers, as an intent. */
#pragma once

#include "game.h"

struct player {
	tl_input_kind input;
	bool dragging; /* the hero follows a press that began on the ground */
	int pointed;   /* an id */
	int zoom_step;
	float wheel; /* what is left over from whole notches */
};

bool player_init(struct player *player, tl_app *app);
/* `taken` says that the widgets have used this tick's input. */
struct intent player_read(struct player *player, tl_app *app, const struct game *game,
			  const tl_camera *camera, bool taken);
/* Rather than by keys or a pad. */
bool player_points(const struct player *player);
void player_zoom_by(struct player *player, int steps);
float player_zoom(const struct player *player);
