/* All that is drawn in the screen's pixels: the clock, the errands, names, speech and banners. */
#pragma once

#include "game.h"
#include "scene.h"

#define SCREEN_WIDTH 960
#define SCREEN_HEIGHT 540

#define PAPER TL_RGB(255, 246, 224)
#define INK TL_RGB(74, 46, 40)
#define RED TL_RGB(208, 72, 56)

/* `best` is the earliest feast so far, in minutes of the day, or 0. */
void hud_draw(tl_canvas *hud, const struct scene *scene, const struct game *game, int best,
	      tl_input_kind input);
