#include "render/text/glyph_run.h"

#include "raster/pixel.h"
#include "render/painter.h"

/* Neighbours' patches then meet in whole vectors, which the processor passes on without a wait. */
#define ROWS_IN_A_VECTOR 4

/* The patches that a column of tiles must look at. */
struct span {
	uint16_t first, end;
};

struct stored_run {
	uint64_t hash; /* of the rest, by the glyphs' ids */
	uint64_t count;
	struct placed_patch patches[]; /* and then a span for each column that the box meets */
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
	run->hash = run->count = 0;
}

void glyph_run_begin(struct glyph_run *run, tl_canvas *canvas, uint32_t color, tl_blend blend)
{
	run->canvas = canvas;
	run->color = color;
	run->blend = blend_simplify(blend, color >= PIXEL_ALPHA);
	restart(run);
}

static int column_of(int x, struct box box)
{
	return (unsigned)CLAMP(x, box.x0, box.x1 - 1) / TILE - (unsigned)box.x0 / TILE;
}

/* Glyphs run from left to right, but marks and overhangs may step back. */
static void find_spans(struct span *spans, int columns, const struct glyph_run *run, struct box box)
{
	memset(spans, 0, columns * sizeof *spans);
	for (int i = 0; i < run->count; i++) {
		int x = run->patches[i].x;
		spans[column_of(x, box)].end = spans[column_of(x + PATCH - 1, box)].end = i + 1;
		x = run->patches[run->count - 1 - i].x;
		spans[column_of(x, box)].first = spans[column_of(x + PATCH - 1, box)].first =
			run->count - 1 - i;
	}
}

void glyph_run_flush(struct glyph_run *run)
{
	tl_canvas *canvas = run->canvas;
	struct box box = box_intersect(run->box, canvas->clip);
	if (run->count && canvas_add(canvas, COMMAND_GLYPHS, box, NULL, run->color, run->blend)) {
		int columns = column_of(box.x1, box) + 1;
		size_t size = run->count * sizeof *run->patches;
		struct stored_run *stored = list_add_detail(
			canvas->list, sizeof *stored + size + columns * sizeof(struct span));
		if (stored) {
			*stored = (struct stored_run){ run->hash, run->count };
			memcpy(stored->patches, run->patches, size);
			find_spans((struct span *)(stored->patches + run->count), columns, run,
				   box);
		}
	}
	restart(run);
}

static void paint(struct painter *painter, const struct command *command,
		  const struct stencil *where)
{
	const struct stored_run *run = command_detail(painter->list, command);
	const struct span *spans = (const struct span *)(run->patches + run->count);
	struct span span = spans[column_of(painter->x, command_box(command))];
	painter->kernels->cover_patches(&painter->mask, run->patches + span.first,
					span.end - span.first, painter->x, painter->y,
					painter_box(painter, command));
	painter->kernels->composite(painter->tile, where,
				    &(struct ink){ .mask = &painter->mask,
						   .color = command->color,
						   .blend = command->blend });
}

const struct command_ops glyph_run_ops = {
	.paint = paint,
	.hashed_bytes = offsetof(struct stored_run, count),
};
