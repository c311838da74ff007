/* What is at a point: by a picture's box, by its alpha, or by the id of what is drawn on top. */
#ifndef TEARLESS_PICK_H
#define TEARLESS_PICK_H

#include "sheet.h"
#include "surface.h"
#include "view.h"

/* Whether the point is in the figure's rectangle, which turns with it. */
TL_API bool tl_figure_contains(tl_figure figure, tl_vec2 point);
/* How opaque it is there, from 0 to 255. A pixel is drawn with the alpha at its centre. */
TL_API int tl_figure_alpha(tl_figure figure, tl_vec2 point);

typedef struct tl_pick_options {
	int min_alpha; /* fainter ink is seen through. 1 to 255; default 1 */
} tl_pick_options;

/*
 * From `update`: the id (see tl_with_id) of the topmost thing with ink at a point of the screen, or
 * 0. It calls the game's `draw`. What has no id is seen through, except where it is fully opaque.
 */
TL_API tl_id tl_pick(tl_app *app, tl_vec2 point);

TL_API tl_id tl_pick_sized(tl_app *app, tl_vec2 point, const tl_pick_options *options,
			   size_t options_size);
static inline tl_id tl_pick_with(tl_app *app, tl_vec2 point, const tl_pick_options *options)
{
	return tl_pick_sized(app, point, options, sizeof *options);
}

/* The same with no app, between a surface's frames. Its image stays as it is. */
TL_API tl_id tl_surface_pick_sized(tl_surface *surface, tl_vec2 point,
				   void (*draw)(tl_canvas *canvas, void *data), void *data,
				   const tl_pick_options *options, size_t options_size);
static inline tl_id tl_surface_pick_with(tl_surface *surface, tl_vec2 point,
					 void (*draw)(tl_canvas *canvas, void *data), void *data,
					 const tl_pick_options *options)
{
	return tl_surface_pick_sized(surface, point, draw, data, options, sizeof *options);
}
static inline tl_id tl_surface_pick(tl_surface *surface, tl_vec2 point,
				    void (*draw)(tl_canvas *canvas, void *data), void *data)
{
	return tl_surface_pick_with(surface, point, draw, data, NULL);
}

#endif
