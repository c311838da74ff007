/* Health bars, the clock, banners and the title. */
#pragma once

#include "match.h"
#include "stage.h"

#define MIDDLE (SCREEN_WIDTH / 2.0f)
#define INK TL_RGB(36, 20, 46)
#define GOLD TL_RGB(255, 214, 90)
#define CREAM TL_RGB(255, 232, 200)

void hud_draw_sign(tl_canvas *canvas, const tl_sheet *signs, const char *name, tl_vec2 at,
		   const tl_image_options *options);
/* Centred. */
tl_text_options hud_text_style(const struct art *art);
/* A line of text on a dark strip, in the middle of the screen's width. */
void hud_draw_pill(tl_canvas *canvas, const struct art *art, const char *text, float y,
		   tl_color color);
void hud_draw(tl_canvas *canvas, const struct art *art, const struct match *match,
	      const struct effects *effects, tl_input_kind input);
