#pragma once

#include "render/canvas.h"

/* Records a placement whose corner, axis and size have been taken to the target's pixels. */
void warp_add(tl_canvas *canvas, const struct placement *placement, struct point corner,
	      struct point axis, struct point size);

/* Fills such an area with copies, each `copy` in size and one `start` in from the corner. */
void warp_add_repeating(tl_canvas *canvas, const struct placement *placement, struct point corner,
			struct point axis, struct point size, struct point copy,
			struct point start);
