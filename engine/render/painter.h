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
	_Alignas(CACHE_LINE) uint32_t scratch_pixels[TILE * TILE];
	struct tile_mask mask;
	struct plane tile, scratch;
	const struct kernels *kernels;
	const struct list *list;
	const struct outliner *outliner;
	int x, y;		       /* of the tile, in the target */
	ARRAY(struct visible) visible; /* with room for the fullest tile */
};

struct bins;

void painter_draw(struct painter *painter, const struct bins *bins, int tile,
		  struct bitmap *target);

/* The alpha that a command leaves, when painted alone, at the one pixel that is its box. */
int painter_probe(struct painter *painter, const struct command *command);

/* What each kind of command with a detail must say. Only `paint` is needed. */
struct command_ops {
	void (*paint)(struct painter *painter, const struct command *command,
		      const struct stencil *where);
	/*
	 * `shows` starts as the command's box, less what is hidden. This drops the chunks that the
	 * command would not change, and gives those that it would replace.
	 */
	void (*footprint)(const struct painter *painter, const struct command *command,
			  struct stencil *shows, struct stencil *replaces);
	/* 0 if it leaves tile (x, y) alone; else a hash of what only that tile depends on. */
	uint64_t (*hash_tile)(const struct list *list, const struct command *command, int x, int y);
	/* If not 0, only this much of the detail is hashed, and hash_tile answers for the rest. */
	size_t hashed_bytes;
};

extern const struct command_ops warp_ops, grid_ops, box_ops, polygon_ops, glyph_run_ops,
	lighting_ops, guest_ops;

/* For the kinds that have a detail. */
const struct command_ops *command_ops(const struct command *command);

/* The part of a box in the target that is in the tile, from the tile's corner. */
static inline struct box painter_part(const struct painter *painter, struct box box)
{
	return box_intersect(box_move(box, -painter->x, -painter->y),
			     (struct box){ 0, 0, TILE, TILE });
}

static inline struct box painter_box(const struct painter *painter, const struct command *command)
{
	return painter_part(painter, command_box(command));
}

static inline struct ink painter_scratch_ink(const struct painter *painter, uint32_t tint,
					     tl_blend blend)
{
	return (struct ink){ .pixels = painter->scratch.pixels,
			     .stride = painter->scratch.stride,
			     .color = tint,
			     .blend = blend };
}

/* Composites `where`, through the shape's coverage in the chunks that are not `inside` it. */
void painter_composite_shape(struct painter *painter, const struct stencil *where,
			     const struct stencil *inside, const struct rounded_box *shape,
			     struct ink ink);
