/*
 * Small glyphs are too small to be worth a command each. A line of them is one command: each tile
 * adds up their coverage in a mask, and blends through that once.
 */
#pragma once

#include "base/hash.h"
#include "raster/kernels.h"
#include "render/canvas.h"

#define RUN_MOST_PATCHES 512

/* A glyph's coverage, cut up. It hangs from its bitmap, and so lasts as long. */
struct patches {
	int count;
	struct glyph_patch {
		int x, y; /* from the corner of the glyph's ink */
		struct patch patch;
	} items[];
};

struct glyph_run {
	tl_canvas *canvas;
	uint32_t color;
	tl_blend blend;

	struct box box;
	uint64_t hash;
	int count;
	struct placed_patch patches[RUN_MOST_PATCHES];
};

/* For a white glyph whose baseline is that row of it. False if memory has run out. */
bool glyph_cut_patches(struct bitmap *glyph, int baseline);

void glyph_run_begin(struct glyph_run *run, tl_canvas *canvas, uint32_t color, tl_blend blend);
/* Records what has been added, and starts afresh. */
void glyph_run_flush(struct glyph_run *run);

/* `ink` is where the glyph's ink goes, and meets the canvas's clip. */
static inline void glyph_run_add(struct glyph_run *run, struct bitmap *glyph, struct box ink)
{
	const struct patches *patches = glyph->patches;
	struct list *list = run->canvas->list;
	if (patches->count > RUN_MOST_PATCHES ||
	    (glyph->held_by != list->id && !list_hold(list, glyph)))
		return;
	if (run->count + patches->count > RUN_MOST_PATCHES)
		glyph_run_flush(run);
	run->box = box_union(run->box, ink);
	run->hash = hash_then(run->hash, hash_then(glyph->id, (uint32_t)(ink.y0 * 65536 + ink.x0)));
	struct placed_patch *placed = run->patches + run->count;
	run->count += patches->count;
	for (const struct glyph_patch *p = patches->items; p < patches->items + patches->count; p++)
		*placed++ = (struct placed_patch){ &p->patch, ink.x0 + p->x, ink.y0 + p->y };
}
