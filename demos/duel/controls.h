/* Keys, pads and fingers, as input bits. */
#pragma once

#include "fight.h"

bool controls_bind(tl_app *app);
/* Fingers are player 0's. */
unsigned controls_held(const tl_app *app, int player);
/* The stick and buttons for fingers. */
void controls_draw(tl_canvas *canvas, tl_font *font, unsigned held);
