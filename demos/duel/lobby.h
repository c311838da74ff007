/* What netplay shows: the card between fights, and the score and the round trip during one. */
#pragma once

#include "online.h"
#include "stage.h"

void lobby_draw_card(tl_canvas *canvas, const struct art *art, const struct online *online);
void lobby_draw_status(tl_canvas *canvas, const struct art *art, const struct online *online);
