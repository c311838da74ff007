#pragma once

#include "effects.h"

/* Draws the ship, its foes and all that flies between them. */
void fight_draw(tl_canvas *canvas, const struct art *art, const struct world *world,
		const struct effects *effects, float tick_fraction);
