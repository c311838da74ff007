/* The renderer: a target, its display list, and the threads that draw the tiles that changed. */
#pragma once

#include <tearless/surface.h>
#include <tearless/text.h>

#include "render/bins.h"
#include "render/canvas.h"
#include "render/image.h"
#include "render/painter.h"
#include "render/view.h"
#include "render/workers.h"

struct tl_surface {
	tl_image *image;
	struct list list;
	struct bins bins;
	tl_canvas canvas;
	bool in_frame;
	unsigned overlays; /* for tl_overlay_shown */
	struct views views;
	struct outliner *outliner; /* made when first needed */
	const struct kernels *kernels;
	struct workers *workers;
	struct painter *painters; /* one a worker */
	tl_font *builtin_font;	  /* made when first needed */
	ARRAY(tl_id) picked_ids;  /* while picking, one for each command */
};

/* Between frames. What it showed is lost, and frames are numbered afresh. */
bool surface_resize(tl_surface *surface, int width, int height);
/* As tl_surface_begin, but for a game that draws at `size`, which is stretched over the target. */
tl_canvas *surface_begin_scaled(tl_surface *surface, tl_vec2 size, float tick_fraction);
