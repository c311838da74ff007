/* A layer of tiles is one command, which holds a copy of the cells that are in view. */
#include <stdlib.h>

#include "base/hash.h"
#include "raster/pixel.h"
#include "render/grid.h"
#include "render/image.h"
#include "render/painter.h"

/* What each cell of a sheet is, for the size that it was last cut into. See CELL_PRESENT. */
struct cell_table {
	uint64_t sheet_id;
	int width, height;
	uint32_t count, capacity;
	uint32_t cells[]; /* the first is the empty one */
};

struct grid {
	int32_t left, top, cell_width, cell_height;
	int32_t columns, rows;
	uint32_t per_width, per_height; /* see divide */
	uint32_t solid;			/* every cell is opaque */
	uint32_t cells[];
};

static uint32_t reciprocal(int divisor)
{
	return (UINT32_C(1) << 31) / divisor + 1;
}

/* Exact for a value below 2^17 and a divisor up to 2^14, and far quicker than the instruction. */
static int divide(int value, uint32_t by_reciprocal)
{
	return (int)((uint64_t)value * by_reciprocal >> 31);
}

static uint32_t locate_cell(const struct bitmap *sheet, struct box box)
{
	return CELL_PRESENT | (uint32_t)(box.y0 * sheet->stride + box.x0);
}

uint32_t grid_describe_cell(const struct bitmap *sheet, struct box box)
{
	uint32_t cell = locate_cell(sheet, box), any = 0, all = PIXEL_ALPHA;
	for (int y = box.y0; y < box.y1; y++) {
		for (int x = box.x0; x < box.x1; x++) {
			any |= bitmap_row(sheet, y)[x];
			all &= bitmap_row(sheet, y)[x];
		}
	}
	return all == PIXEL_ALPHA ? cell | CELL_OPAQUE : any ? cell : 0;
}

static uint32_t describe_cell(const struct bitmap *sheet, struct box box)
{
	if (box_contains(sheet->core, box))
		return locate_cell(sheet, box) | CELL_OPAQUE;
	/* An image that was not analysed may change each frame, and is not worth reading. */
	return sheet->runs ? grid_describe_cell(sheet, box) : locate_cell(sheet, box);
}

static struct box cell_box(const struct bitmap *sheet, int width, int height, int index)
{
	int per_row = sheet->width / width;
	return box_move((struct box){ 0, 0, width, height }, index % per_row * width,
			index / per_row * height);
}

static const struct cell_table *cut_sheet(struct bitmap *sheet, int width, int height)
{
	struct cell_table *table = sheet->cells;
	if (table && table->sheet_id == sheet->id && table->width == width &&
	    table->height == height)
		return table;
	int count = MIN(sheet->width / width * (sheet->height / height), UINT16_MAX);
	uint32_t capacity = table ? table->capacity : 0;
	if (capacity <= (uint32_t)count) {
		capacity = count + 1;
		table = realloc(table, sizeof *table + capacity * sizeof *table->cells);
	}
	if (!table)
		return NULL;
	*table = (struct cell_table){ sheet->id, width, height, count + 1, capacity };
	table->cells[0] = 0;
	for (int i = 0; i < count; i++)
		table->cells[i + 1] = describe_cell(sheet, cell_box(sheet, width, height, i));
	return sheet->cells = table;
}

static int cell_at(double position, int cell_size, int first, int end)
{
	return (int)CLAMP(floor(position / cell_size), first, end);
}

/* In cells; perhaps one too many on each side. */
static struct box cells_in_view(const tl_canvas *canvas, const struct grid_source *source)
{
	struct point low, high, at = source->at;
	canvas_bounds(canvas, &low, &high);
	int width = source->cell_width, height = source->cell_height;
	struct box all = source->cells;
	return (struct box){ cell_at(low.x - at.x, width, all.x0, all.x1),
			     cell_at(low.y - at.y, height, all.y0, all.y1),
			     cell_at(high.x - at.x + width, width, all.x0, all.x1),
			     cell_at(high.y - at.y + height, height, all.y0, all.y1) };
}

static void place_each(tl_canvas *canvas, const struct grid_source *source)
{
	struct box view = cells_in_view(canvas, source);
	int width = source->cell_width, height = source->cell_height;
	struct placement p = { .bitmap = source->sheet,
			       .at = source->at,
			       .axis = { 1, 0 },
			       .size = { width, height },
			       .tint = PIXEL_WHITE };
	for (int row = view.y0; row < view.y1 && !canvas->list->failure; row++) {
		for (int column = view.x0; column < view.x1; column++) {
			uint32_t cell;
			source->read_row(source->data, column, row, 1, &cell);
			int x = (int)(cell & CELL_OFFSET) % source->sheet->stride;
			int y = (int)(cell & CELL_OFFSET) / source->sheet->stride;
			p.source = (struct box){ x, y, x + width, y + height };
			p.offset = (struct point){ (double)column * width, (double)row * height };
			p.blend = blend_simplify(TL_BLEND_OVER, cell & CELL_OPAQUE);
			if (cell)
				canvas_place(canvas, &p);
		}
	}
}

void canvas_grid(tl_canvas *canvas, const struct grid_source *source)
{
	struct box view = cells_in_view(canvas, source);
	int width = source->cell_width, height = source->cell_height;
	struct point corner =
		transform_apply(&canvas->transform, source->at.x + (double)view.x0 * width,
				source->at.y + (double)view.y0 * height);
	struct grid header = { .left = pixel_at_edge(corner.x),
			       .top = pixel_at_edge(corner.y),
			       .cell_width = width,
			       .cell_height = height,
			       .columns = box_width(view),
			       .rows = box_height(view),
			       .per_width = reciprocal(width),
			       .per_height = reciprocal(height) };
	struct box box = { 0, 0, header.columns * width, header.rows * height };
	box = box_intersect(box_move(box, header.left, header.top), canvas->clip);
	struct command *command = box_is_empty(box)
					  ? NULL
					  : canvas_add(canvas, COMMAND_GRID, box, source->sheet,
						       source->tint, source->blend);
	if (!command)
		return;
	size_t count = (size_t)header.columns * header.rows;
	struct grid *detail =
		list_add_detail(canvas->list, sizeof header + sizeof(uint32_t) * count);
	if (!detail)
		return;
	*detail = header;
	for (int row = 0; row < header.rows; row++)
		source->read_row(source->data, view.x0, view.y0 + row, header.columns,
				 detail->cells + row * header.columns);
	uint32_t all = CELL_OPAQUE;
	for (size_t i = 0; i < count; i++)
		all &= detail->cells[i];
	detail->solid = all != 0;
	/* With every cell opaque, it is a backdrop like any other. */
	command->replaces_box =
		all && source->tint >= PIXEL_ALPHA && source->blend == TL_BLEND_OVER;
}

/* A game's own grid, and its sheet. */
struct numbered {
	tl_grid grid;
	const struct cell_table *table;
};

static void read_numbered(const void *data, int x, int y, int count, uint32_t *cells)
{
	const struct numbered *from = data;
	const uint16_t *numbers = from->grid.cells + (size_t)y * from->grid.columns + x;
	const uint32_t *table = from->table->cells, known = from->table->count;
	for (int i = 0; i < count; i++)
		cells[i] = table[numbers[i] < known ? numbers[i] : 0];
}

void tl_draw_grid_sized(tl_canvas *canvas, const tl_image *sheet, tl_vec2 at, const tl_grid *grid,
			size_t grid_size)
{
	tl_grid g;
	options_read(&g, sizeof g, grid, grid_size);
	if (!sheet || !g.cells || g.columns < 1 || g.rows < 1 || !isfinite(at.x + at.y) ||
	    g.cell_width < 1 || g.cell_width > sheet->bitmap->width || g.cell_height < 1 ||
	    g.cell_height > sheet->bitmap->height || box_is_empty(canvas->clip))
		return;
	struct numbered numbered = { g, cut_sheet(sheet->bitmap, g.cell_width, g.cell_height) };
	struct grid_source source = { .sheet = sheet->bitmap,
				      .cell_width = g.cell_width,
				      .cell_height = g.cell_height,
				      .cells = { 0, 0, g.columns, g.rows },
				      .at = { at.x, at.y },
				      .tint = PIXEL_WHITE,
				      .read_row = read_numbered,
				      .data = &numbered };
	if (!numbered.table)
		canvas->list->failure = LIST_NO_MEMORY;
	else if (canvas->only_shifts)
		canvas_grid(canvas, &source);
	else
		place_each(canvas, &source);
}

ALWAYS_INLINE struct cells cells_in_tile(const struct list *list, const struct command *command,
					 int x, int y)
{
	const struct grid *grid = command_detail(list, command);
	struct box box =
		box_intersect(command_box(command), (struct box){ x, y, x + TILE, y + TILE });
	int column = divide(box.x0 - grid->left, grid->per_width);
	int row = divide(box.y0 - grid->top, grid->per_height);
	return (struct cells){
		.first = grid->cells + row * grid->columns + column,
		.per_row = grid->columns,
		.columns = divide(box.x1 - 1 - grid->left, grid->per_width) + 1 - column,
		.rows = divide(box.y1 - 1 - grid->top, grid->per_height) + 1 - row,
		.x = grid->left + column * grid->cell_width - x,
		.y = grid->top + row * grid->cell_height - y,
		.width = grid->cell_width,
		.height = grid->cell_height,
		.clip = box_move(box, -x, -y),
		.solid = grid->solid,
		.sheet = command->bitmap->pixels,
		.stride = command->bitmap->stride,
	};
}

static uint64_t hash_tile(const struct list *list, const struct command *command, int x, int y)
{
	struct cells cells = cells_in_tile(list, command, x, y);
	uint64_t hash = 0;
	for (int row = 0; row < cells.rows; row++)
		hash = hash_then(hash, hash_bytes(cells.first + row * cells.per_row,
						  cells.columns * sizeof *cells.first));
	return hash | 1;
}

/* It paints hidden chunks too, which is harmless: what hides them comes later. */
static void paint(struct painter *painter, const struct command *command,
		  const struct stencil *where)
{
	struct cells cells = cells_in_tile(painter->list, command, painter->x, painter->y);
	if (command->color == PIXEL_WHITE && command->blend == TL_BLEND_OVER) {
		painter->kernels->lay_cells(painter->tile, &cells);
		return;
	}
	memset(painter->scratch_pixels, 0, sizeof painter->scratch_pixels);
	painter->kernels->lay_cells(painter->scratch, &cells);
	struct ink ink = painter_scratch_ink(painter, command->color, command->blend);
	painter->kernels->composite(painter->tile, where, &ink);
}

const struct command_ops grid_ops = {
	.paint = paint,
	.hash_tile = hash_tile,
	.hashed_bytes = sizeof(struct grid),
};
