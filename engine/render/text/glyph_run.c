#include "render/text/glyph_run.h"

#include "raster/pixel.h"
#include "render/painter.h"

/* Neighbours' patches then meet in whole vectors, which the processor passes on without a wait. */
#define ROWS_IN_A_VECTOR 4

struct stored_run {
	uint64_t hash; /* of the rest, by the glyphs' ids */
	int32_t count;
	int32_t setback; /* the most that a patch starts left of the reach before it */
	struct placed_patch patches[];
};

static void cut_patch(struct patch *patch, const struct bitmap *glyph, int left, int top)
{
	struct box part =
		box_intersect((struct box){ left, top, left + PATCH, top + PATCH }, glyph->inked);
	for (int y = part.y0; y < part.y1; y++)
		for (int x = part.x0; x < part.x1; x++)
			patch->rows[(x - left) / CHUNK][y - top] |=
				(uint64_t)(bitmap_row(glyph, y)[x] >> 24) << (x - left) % CHUNK * 8;
}

bool glyph_cut_patches(struct bitmap *glyph, int baseline)
{
	struct box ink = glyph->inked;
	int top = ink.y0 - ((ink.y0 - baseline) & (ROWS_IN_A_VECTOR - 1));
	int count = divide_up(box_width(ink), PATCH) * divide_up(ink.y1 - top, PATCH);
	struct patches *patches = allocate(1, sizeof *patches + count * sizeof *patches->items);
	for (int x = ink.x0; patches && x < ink.x1; x += PATCH) {
		for (int y = top; y < ink.y1; y += PATCH) {
			struct glyph_patch *item = &patches->items[patches->count++];
			item->x = x - ink.x0;
			item->y = y - ink.y0;
			cut_patch(&item->patch, glyph, x, y);
		}
	}
	glyph->patches = patches;
	return patches != NULL;
}

static void restart(struct glyph_run *run)
{
	run->box = (struct box){ INT16_MAX, INT16_MAX, INT16_MIN, INT16_MIN };
	run->hash = run->count = run->setback = 0;
	run->reach = INT16_MIN;
}

void glyph_run_begin(struct glyph_run *run, tl_canvas *canvas, uint32_t color, tl_blend blend)
{
	run->canvas = canvas;
	run->color = color;
	run->blend = blend_simplify(blend, color >= PIXEL_ALPHA);
	restart(run);
}

void glyph_run_flush(struct glyph_run *run)
{
	tl_canvas *canvas = run->canvas;
	size_t size = run->count * sizeof *run->patches;
	if (size && canvas_add(canvas, COMMAND_GLYPHS, box_intersect(run->box, canvas->clip), NULL,
			       run->color, run->blend)) {
		struct stored_run *stored = list_add_detail(canvas->list, sizeof *stored + size);
		if (stored) {
			*stored = (struct stored_run){ run->hash, run->count, run->setback };
			memcpy(stored->patches, run->patches, size);
		}
	}
	restart(run);
}

/* How many patches, from the first, all end at or before x. */
static int count_before(const struct stored_run *run, int x)
{
	const struct placed_patch *at = run->patches;
	for (int left = run->count; left > 1; left -= left / 2)
		at += (at[left / 2 - 1].reach <= x) * (left / 2);
	return (int)(at - run->patches) + (at->reach <= x);
}

static void paint(struct painter *painter, const struct command *command,
		  const struct stencil *where)
{
	const struct stored_run *run = command_detail(painter->list, command);
	int first = count_before(run, painter->x);
	int last = count_before(run, painter->x + TILE - 1 + run->setback);
	mask_clear(&painter->mask, painter_box(painter, command));
	painter->kernels->cover_patches(&painter->mask, run->patches + first,
					MIN(last + 1, run->count) - first, painter->x, painter->y);
	painter->kernels->composite(painter->tile, where,
				    &(struct ink){ .mask = &painter->mask,
						   .color = command->color,
						   .blend = command->blend });
}

const struct command_ops glyph_run_ops = {
	.paint = paint,
	.hashed_bytes = offsetof(struct stored_run, count),
};
