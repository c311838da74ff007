#include "world/map/export.h"

/* Tiled knows where a layer has tiles only to the nearest 16 cells. */
static struct box rounded_out(struct box cells)
{
	return (struct box){ cells.x0 & -16, cells.y0 & -16, (cells.x1 + 15) & -16,
			     (cells.y1 + 15) & -16 };
}

static struct area area_of_cells(const struct map_contents *contents)
{
	const struct lattice *lattice = &contents->lattice;
	struct box cells = contents->info.infinite ? rounded_out(contents->cells) : contents->cells;
	if (box_is_empty(cells))
		cells = (struct box){ 0, 0, 1, 1 };
	if (lattice->orientation == TL_MAP_ISOMETRIC) {
		/* For an infinite map this is the right size, but not always the right place. */
		double first = cells.x0 + cells.y0, side = box_width(cells) + box_height(cells);
		struct point low = { trunc(first * lattice->width / 2),
				     trunc(first * lattice->height / 2) };
		return (struct area){ low,
				      { low.x + trunc(side * lattice->width / 2),
					low.y + trunc(side * lattice->height / 2) } };
	}
	/* A single row, or column, is measured as if it were not shifted. */
	struct lattice unshifted = *lattice;
	unshifted.stagger_even = false;
	return lattice_area(&unshifted, cells);
}

struct area export_area(const struct map_contents *contents)
{
	struct area offsets = { 0 }, area = area_of_cells(contents);
	for (size_t i = 0; i < contents->layers.count; i++)
		if (contents->layers.items[i].public.type != TL_MAP_GROUP)
			offsets = area_add(offsets, contents->layers.items[i].offset);
	return (struct area){
		{ floor(area.low.x) + floor(offsets.low.x),
		  floor(area.low.y) + floor(offsets.low.y) },
		{ ceil(area.high.x) + ceil(offsets.high.x),
		  ceil(area.high.y) + ceil(offsets.high.y) },
	};
}

/* How far left of its cells, and above them, Tiled starts: enough for any tile that it has. */
static struct point head_start(const struct map_contents *contents, const struct layer *layer)
{
	struct point offset = { 0, 0 };
	int side = 0;
	for (size_t i = 0; i < layer->cells.blocks.count; i++) {
		for (int cell = 0; cell < BLOCK_CELLS; cell++) {
			const struct tile *tile =
				contents->looks.items[layer->cells.blocks.items[i]->looks[cell]]
					.tile;
			if (!tile)
				continue;
			side = MAX(side, tile->tileset->longest_side);
			offset.x = MAX(offset.x, tile->tileset->public.offset.x);
			offset.y = MAX(offset.y, tile->tileset->public.offset.y);
		}
	}
	return (struct point){ offset.x + side - contents->info.cell_width, offset.y };
}

static struct slip isometric_slip(const struct lattice *lattice, struct box cells,
				  struct point head)
{
	struct point corner = { trunc((cells.x0 - cells.y1) * (lattice->width / 2.0)) +
					lattice->origin_x - head.x,
				trunc((cells.x0 + cells.y0) * (lattice->height / 2.0)) - head.y };
	struct slip slip = { .start = lattice_cell_at(lattice, corner) };
	struct point anchor = lattice_anchor(lattice, slip.start);
	double half = lattice->width / 2.0, x = anchor.x + half - floor(half);
	double side = corner.x - x < floor(half) ? -1 : 1;
	slip.x[0] = trunc(x) - anchor.x;
	slip.x[1] = trunc(x + side * floor(half)) - (anchor.x + side * half);
	if (anchor.y - corner.y > floor(lattice->height / 2.0))
		slip.y = lattice->height % 2 * 0.5;
	return slip;
}

/* Tiled takes the nearest centre, in an unshifted column or the two to its right. */
static int nearest_column(const struct lattice *lattice, struct point point)
{
	int pitch = lattice_pitch(lattice), nearest = 0;
	double x = point.x - (lattice->stagger_even ? lattice->width : pitch - lattice->side);
	int first = 2 * lattice_coordinate(x / (2 * pitch));
	double y = fabs(remainder(point.y, lattice->height)), least = INFINITY;
	for (int i = 0; i < 3; i++) {
		double dx = x - (double)(first + i) * pitch - floor(lattice->side / 2.0);
		double dy = i == 1 ? y : lattice->height / 2.0 - y;
		if (dx * dx + dy * dy < least) {
			least = dx * dx + dy * dy;
			nearest = i;
		}
	}
	return first + nearest + lattice->stagger_even;
}

static struct slip hexagonal_slip(const struct lattice *lattice, struct box cells,
				  struct point head)
{
	struct point corner = point_sub(lattice_area(lattice, cells).low, head);
	int column = nearest_column(lattice, corner), pitch = lattice_pitch(lattice);
	column -= corner.x - (double)column * pitch < pitch - lattice->side;
	column -= lattice_shifts(lattice, column);
	return (struct slip){ .start.x = column, .drifts = true };
}

struct slip export_slip(const struct map_contents *contents, const struct layer *layer)
{
	const struct lattice *lattice = &contents->lattice;
	struct box cells = rounded_out(layer->cells.used);
	if (lattice->orientation == TL_MAP_ISOMETRIC && (lattice->width | lattice->height) & 1)
		return isometric_slip(lattice, cells, head_start(contents, layer));
	if (lattice->stagger_columns && lattice->side % 2)
		return hexagonal_slip(lattice, cells, head_start(contents, layer));
	return (struct slip){ 0 };
}
