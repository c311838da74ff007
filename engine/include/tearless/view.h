/* Cameras, clips and layers. Each is a canvas within a canvas, so there is nothing to undo. */
#ifndef TEARLESS_VIEW_H
#define TEARLESS_VIEW_H

#include "geometry.h"

/* Names what is drawn, for tl_pick. 0 is none. Sprites' own ids are all above UINT32_MAX. */
typedef uint64_t tl_id;
/* Picking sees through what has this id, such as a dragged card, and through any view in it. */
#define TL_UNPICKABLE UINT64_MAX

typedef struct tl_view_options {
	/* In the parent's coordinates, but always upright. Default: the parent's. */
	tl_rect clip;
	tl_vec2 camera; /* this point of the view, which it zooms and turns about, */
	tl_vec2 anchor; /* is shown at this point of the parent */
	float zoom;	/* default 1 */
	float angle;
	float layer; /* added to the parent's. Higher layers, then later calls, are in front */
	uint32_t reserved;
	tl_id id; /* of all that is drawn on it. Default: the parent's */
} tl_view_options;

/* Never NULL. It lasts for the frame, and may be drawn on in any order with its parent. */
TL_API tl_canvas *tl_view_sized(tl_canvas *parent, const tl_view_options *options,
				size_t options_size);
static inline tl_canvas *tl_view(tl_canvas *parent, const tl_view_options *options)
{
	return tl_view_sized(parent, options, sizeof *options);
}

/* A view that differs only in its id. Except while picking, it costs nothing. */
TL_API tl_canvas *tl_with_id(tl_canvas *parent, tl_id id);

/* A rectangle around all that can be seen of a canvas, in its own coordinates. */
TL_API tl_rect tl_canvas_bounds(const tl_canvas *canvas);

#endif
