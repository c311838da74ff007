/* Recording what is in view of one copy of one layer. */
#pragma once

#include "world/map/map.h"

struct pass {
	const struct map_contents *contents;
	const struct layer *layer;
	const tl_map_options *options;
	bool as_export;
	tl_canvas canvas; /* with the parallax worked in */
	float base_layer;
	struct area view;
	struct point offset; /* the layer's, and that of this copy of it */
	double opacity;
	double cells_walked; /* in all the copies so far */
};

/* Premultiplied, for something with an opacity of its own. 0 if it would not show. */
uint32_t pass_tint(const struct pass *pass, double opacity);

void pass_draw_cells(struct pass *pass);
void pass_draw_objects(struct pass *pass);
/* An image is repeated here, since that can be one command. It moves the pass's canvas. */
void pass_draw_image(struct pass *pass, bool repeat_x, bool repeat_y);
