#pragma once

#include "scene.h"

/* All that is above the horizon. The engine redraws only the few tiles in which a star twinkles. */
void sky_draw(tl_canvas *canvas, double time);
