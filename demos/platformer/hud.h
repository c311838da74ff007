/* Hearts, coins, the clock and the large words. */
#pragma once

#include "game.h"
#include "scenery.h"

void hud_draw(tl_canvas *canvas, const struct art *art, const struct game *game,
	      tl_input_kind input);
