/* The canvases of one frame. They never move, and their memory serves the next frame. */
#pragma once

#include "render/canvas.h"

struct view {
	tl_canvas canvas;
	uint32_t lighting; /* for a tl_lighting: the place of its detail, or 0 */
};

struct views {
	ARRAY(struct view *) blocks;
	size_t used;
	struct view nowhere; /* what is handed out when there is no more room */
};

/* A copy of the canvas. Never NULL. */
struct view *view_create(const tl_canvas *parent);
void views_finish(struct views *views);
