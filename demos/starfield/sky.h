#pragma once

#include "art.h"

/* The sky keeps no state: where each thing stands follows from the time. */
void sky_draw(tl_canvas *canvas, const struct art *art, double time);
