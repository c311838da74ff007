/* Finds, once, what drawing can skip and what it hides. */
#include <stdlib.h>

#include "raster/pixel.h"
#include "render/bitmap.h"

/* A band of 64 rows is taken this many columns at a time, so that they fit on the stack. */
#define STRIP 512

struct runs {
	uint64_t inked, opaque;
};

/* `columns` gets an entry for each single x from `left`. Those outside the bitmap are clear. */
static void scan_strip(const struct bitmap *bitmap, int left, int top,
		       struct runs columns[STRIP + CHUNK])
{
	int end = MIN(left + STRIP + CHUNK, bitmap->width);
	memset(columns, 0, MIN(end - left + CHUNK, STRIP + CHUNK) * sizeof *columns);
	for (int y = top; y < MIN(top + 64, bitmap->height); y++) {
		const uint32_t *row = bitmap_row(bitmap, y);
		for (int x = MAX(left, 0); x < end; x++) {
			columns[x - left].inked |= (uint64_t)(row[x] != 0) << (y - top);
			columns[x - left].opaque |= (uint64_t)(row[x] >= PIXEL_ALPHA) << (y - top);
		}
	}
}

static void record_strip(struct bitmap *bitmap, int left, int top)
{
	struct runs columns[STRIP + CHUNK];
	scan_strip(bitmap, left, top, columns);
	for (int x = left; x < MIN(left + STRIP, bitmap->width); x++) {
		struct runs runs = columns[x - left];
		if (runs.inked) {
			struct box ink = { x, top + __builtin_ctzll(runs.inked), x + 1,
					   top + 64 - __builtin_clzll(runs.inked) };
			bitmap->inked =
				box_is_empty(bitmap->inked) ? ink : box_union(bitmap->inked, ink);
		}
		for (int i = 1; i < CHUNK; i++) {
			runs.inked |= columns[x - left + i].inked;
			runs.opaque &= columns[x - left + i].opaque;
		}
		uint64_t *entry = bitmap_runs(bitmap, x, top);
		entry[0] = runs.inked;
		entry[runs_per_band(bitmap)] = runs.opaque;
	}
}

static bool is_opaque(const struct bitmap *bitmap, struct box box)
{
	if (!box_contains(bitmap_box(bitmap), box))
		return false;
	uint32_t all = PIXEL_ALPHA;
	for (int y = box.y0; y < box.y1 && all; y++)
		for (int x = box.x0; x < box.x1; x++)
			all &= bitmap_row(bitmap, y)[x];
	return all == PIXEL_ALPHA;
}

/* Grows a box from the middle, a side at a time, while it stays opaque. */
static struct box find_core(const struct bitmap *bitmap)
{
	if (is_opaque(bitmap, bitmap_box(bitmap)))
		return bitmap_box(bitmap);
	int x = bitmap->width / 2, y = bitmap->height / 2;
	struct box c = { x, y, x + 1, y + 1 };
	if (!is_opaque(bitmap, c))
		return (struct box){ 0 };

	bool left = true, right = true, up = true, down = true;
	while (left || right || up || down) {
		left = left && is_opaque(bitmap, (struct box){ c.x0 - 1, c.y0, c.x0, c.y1 });
		c.x0 -= left;
		up = up && is_opaque(bitmap, (struct box){ c.x0, c.y0 - 1, c.x1, c.y0 });
		c.y0 -= up;
		right = right && is_opaque(bitmap, (struct box){ c.x1, c.y0, c.x1 + 1, c.y1 });
		c.x1 += right;
		down = down && is_opaque(bitmap, (struct box){ c.x0, c.y1, c.x1, c.y1 + 1 });
		c.y1 += down;
	}
	return c;
}

void bitmap_analyse(struct bitmap *bitmap)
{
	bitmap->core = find_core(bitmap);
	if (box_equals(bitmap->core, bitmap_box(bitmap)))
		return;

	/* In pairs of words. */
	size_t count = (size_t)divide_up(bitmap->height, 64) * runs_per_band(bitmap) + TILE_COLUMNS;
	if (!bitmap->run_memory)
		bitmap->run_memory = calloc(count, sizeof(struct runs));
	bitmap->runs = bitmap->run_memory;
	if (!bitmap->runs)
		return;
	bitmap->inked = (struct box){ 0 };
	for (int top = 0; top < bitmap->height; top += 64)
		for (int left = 1 - CHUNK; left < bitmap->width; left += STRIP)
			record_strip(bitmap, left, top);
}

void bitmap_settle(struct bitmap *bitmap)
{
	if (!bitmap->frames_to_settle || --bitmap->frames_to_settle)
		return;
	bitmap_analyse(bitmap);
	/* The inked box decides how a turned edge is smoothed, and the picture must not change. */
	bitmap->inked = bitmap_box(bitmap);
}
