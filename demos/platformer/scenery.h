/* Draws the level and all that is in it. */
#pragma once

#include "effects.h"

struct art {
	tl_map *map;
	tl_sheet *fox, *things, *words;
	tl_font *font;
};

bool art_load(struct art *art, tl_app *app, const char *level);
/* `fraction` is how far things have got from where they were. */
void scenery_draw(tl_canvas *canvas, const struct art *art, const struct world *world,
		  const struct effects *effects, float fraction);
