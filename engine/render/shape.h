/* What boxes and polygons share: a colour or a gradient, and a blend. */
#pragma once

#include <tearless/shapes.h>

#include "render/canvas.h"
#include "render/painter.h"

/* In the target's pixels. */
struct gradient {
	struct point from, per_pixel;
	uint32_t radial, step_count;
	uint32_t first;
	struct ramp_step steps[RAMP_MAX_STEPS];
};

struct shape_style {
	uint32_t pixel;
	tl_blend blend;
	double outline, radius; /* in the target's pixels */
	bool has_gradient;
	struct gradient gradient;
};

/* False if the shape would change nothing, or its options make no sense. */
bool shape_style_init(struct shape_style *style, const tl_canvas *canvas, tl_color color,
		      const tl_paint_options *options, size_t options_size);
/* Adds a command, if its box is in view, and returns room for the shape's own detail. */
void *shape_add(tl_canvas *canvas, enum command_kind kind, struct box box,
		const struct shape_style *style, size_t size);

static inline const void *shape_detail(const struct list *list, const struct command *command)
{
	return (const struct gradient *)command_detail(list, command) + command->has_gradient;
}

/* A gradient is worked out into the painter's scratch tile. */
struct ink shape_ink(struct painter *painter, const struct command *command,
		     const struct stencil *where);
