/* Draws one tile: front to back to find what shows, then back to front to paint only that. */
#pragma once

#include "raster/kernels.h"
#include "render/list.h"

struct visible {
	struct stencil where;
	const struct command *command;
};

/* One thread's working memory. */
struct painter {
	struct tile tile, scratch;
	struct tile_mask mask;
	const struct kernels *kernels;
	const struct list *list;
	int x, y;		       /* of the tile, in the target */
	ARRAY(struct visible) visible; /* with room for the fullest tile */
};

struct bin_entry;

/* `entries[front]` starts a chain through the tile's commands. */
void painter_draw(struct painter *painter, const struct bin_entry *entries, uint32_t front,
		  struct bitmap *target);

/*
 * What each kind of command must say. `shows` starts as its box, less what is hidden; `footprint`
 * drops the chunks that it would not change, and gives those that it would replace.
 */
struct command_ops {
	void (*footprint)(const struct painter *painter, const struct command *command,
			  struct stencil *shows, struct stencil *replaces);
	void (*paint)(struct painter *painter, const struct command *command,
		      const struct stencil *where);
	/* Optional: a quick test that keeps a slanted thing out of most tiles of its box. */
	bool (*meets_tile)(const void *detail, int x, int y);
};

extern const struct command_ops warp_ops, box_ops;

/* For the kinds that have a detail. */
const struct command_ops *command_ops(const struct command *command);

/* Composites `where`, through the shape's coverage in the chunks that are not `inside` it. */
void painter_composite_shape(struct painter *painter, const struct stencil *where,
			     const struct stencil *inside, const struct rounded_box *shape,
			     struct ink ink);
