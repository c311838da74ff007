/* The standing stones: the walls that cast the shadows, and pictures that catch the light. */
#pragma once

#include "scene.h"

#define STONES 9
#define STONE_WALLS (2 * STONES)

void stones_walls(tl_wall walls[STONE_WALLS]);
/* A place near `at` that is not within a stone. */
tl_vec2 stones_push_out(tl_vec2 at);
void stones_draw(tl_canvas *canvas, const tl_image *sheet, const struct lamp lamps[LAMPS]);
