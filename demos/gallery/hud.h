/* The 2D that lies over the scene: the title, captions, the tally and the aim. */
#pragma once

#include <tearless/tearless.h>

#include "visit.h"

void hud_draw(tl_canvas *canvas, tl_font *font, const struct visit *visit, struct intent intent,
	      tl_input_kind input);
