/* Draws the terrace and the fight on it. */
#pragma once

#include "effects.h"

struct art {
	struct roster roster;
	tl_sheet *signs; /* words, digits and portraits, by name */
	tl_font *font;
	tl_image *sky, *mountains, *terrace;
};

bool art_load(struct art *art, tl_app *app);
/* With no fight, the terrace is empty. */
void stage_draw(tl_canvas *canvas, const struct art *art, const struct fight *fight,
		const struct effects *effects, bool boxes);
