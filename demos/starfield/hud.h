#pragma once

#include "art.h"
#include "game.h"

/* Draws the title, the score, the lives and the banners. */
void hud_draw(tl_canvas *canvas, const struct art *art, const struct game *game,
	      tl_input_kind input);
