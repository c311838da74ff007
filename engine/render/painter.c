#include "render/painter.h"

#include "render/bins.h"

const struct command_ops *command_ops(const struct command *command)
{
	static const struct command_ops *const ops[] = {
		[COMMAND_WARP] = &warp_ops,	   [COMMAND_GRID] = &grid_ops,
		[COMMAND_BOX] = &box_ops,	   [COMMAND_POLYGON] = &polygon_ops,
		[COMMAND_GLYPHS] = &glyph_run_ops, [COMMAND_LIGHTING] = &lighting_ops,
		[COMMAND_GUEST] = &guest_ops,
	};
	return ops[command->kind];
}

/* Front to back: the chunks of each column that something nearer has replaced. */
struct sight {
	uint64_t hidden[TILE_COLUMNS];
	int width, height; /* of the part of the tile that is within the target */
};

/* Only a column that a command spans wholly, as far as the target goes, can be hidden by it. */
static uint64_t if_spanned(const struct sight *sight, const struct stencil *where, int column)
{
	int x = column * CHUNK;
	return -(uint64_t)((x >= where->x0) & (MIN(x + CHUNK, sight->width) <= where->x1));
}

/* The rest of these fill in `where->rows` and add to `hidden`. They return 0 if nothing shows. */
static uint64_t look_at_box(struct sight *sight, struct stencil *where, uint64_t rows,
			    bool replaces)
{
	uint64_t any = 0, replaced = replaces ? rows : 0;
	FOR_EACH_COLUMN (column, where) {
		any |= where->rows[column] = rows & ~sight->hidden[column];
		sight->hidden[column] |= replaced & if_spanned(sight, where, column);
	}
	return any;
}

static bool look_at_sprite(struct sight *sight, struct stencil *where, struct box box,
			   const struct painter *painter, const struct command *command)
{
	const struct bitmap *bitmap = command->bitmap;
	int first = stencil_first_column(where);
	unsigned y = painter->y + box.y0 - command->top;
	struct sprite sprite = {
		.inked = bitmap_runs(bitmap, painter->x + first * CHUNK - command->left, y) - first,
		.opaque = runs_per_band(bitmap),
		.below = y % 64 + box_height(box) > 64 ? 2 * runs_per_band(bitmap) : 0,
		.skip = y % 64,
		.box = box,
		.hides = command->blend == TL_BLEND_OVER && command->color >> 24 == 255,
	};
	return painter->kernels->sift(sight->hidden, where, &sprite);
}

static uint64_t look_at_shape(struct sight *sight, struct stencil *where, uint64_t rows,
			      const struct painter *painter, const struct command *command)
{
	if (!look_at_box(sight, where, rows, false))
		return 0;
	struct stencil replaces = { .x0 = where->x0, .x1 = where->x1 };
	command_ops(command)->footprint(painter, command, where, &replaces);
	uint64_t any = 0;
	FOR_EACH_COLUMN (column, where) {
		any |= where->rows[column];
		sight->hidden[column] |= replaces.rows[column] & if_spanned(sight, where, column);
	}
	return any;
}

/* Whole rows are so much quicker to copy that it pays to copy their hidden chunks too. */
static uint64_t look_at_backdrop(struct sight *sight, struct stencil *where, uint64_t rows)
{
	uint64_t any = look_at_box(sight, where, rows, true);
	FOR_EACH_COLUMN (column, where)
		where->rows[column] = any;
	return any;
}

static bool look(struct sight *sight, struct stencil *where, const struct painter *painter,
		 const struct command *command)
{
	struct box box = painter_box(painter, command);
	uint64_t rows = rows_between(box.y0, box.y1);
	where->x0 = box.x0;
	where->x1 = box.x1;
	if (command->kind == COMMAND_BLIT && command->bitmap->runs && !command->replaces_box)
		return look_at_sprite(sight, where, box, painter, command);
	if (command_has_detail(command) && command_ops(command)->footprint)
		return look_at_shape(sight, where, rows, painter, command);
	if (command->replaces_box && box_width(box) == TILE)
		return look_at_backdrop(sight, where, rows);
	return look_at_box(sight, where, rows, command->replaces_box);
}

static bool all_hidden(const struct sight *sight)
{
	uint64_t all = ~UINT64_C(0);
	for (int column = 0; column < TILE_COLUMNS; column++)
		all &= sight->hidden[column];
	return !~all;
}

/*
 * Sprites reach the tile's pixels in an order that the processor cannot foresee. Asked for all at
 * once they would stall it too, so a few rows are fetched while each command is looked at.
 */
static void prefetch_rows(struct plane tile, const struct sight *sight, int *next_row)
{
	for (int end = MIN(*next_row + 4, sight->height); *next_row < end; ++*next_row)
		for (int x = 0; x < sight->width; x += CACHE_LINE / sizeof *tile.pixels)
			__builtin_prefetch(tile.pixels + *next_row * tile.stride + x, 1);
}

static size_t find_visible(struct painter *painter, struct sight *sight, const struct bins *bins,
			   int tile)
{
	const struct command *commands = painter->list->commands.items;
	const uint32_t *entries = bins->entries.items;
	struct visible *visible = painter->visible.items;
	size_t count = 0;
	int next_row = 0;
	for (uint32_t end = bins->bins[tile].end; end && !all_hidden(sight);) {
		uint32_t link = bin_block_start(end);
		/* Another core wrote these, and they are scattered. */
		__builtin_prefetch(&entries[MAX(entries[link], 1) - 1]);
		for (uint32_t at = end - 1; at > link; at--)
			__builtin_prefetch(&commands[entries[at]]);
		for (uint32_t at = end - 1; at > link; at--) {
			prefetch_rows(painter->tile, sight, &next_row);
			visible[count].command = &commands[entries[at]];
			count +=
				look(sight, &visible[count].where, painter, visible[count].command);
		}
		end = entries[link];
	}
	return count;
}

static void paint(struct painter *painter, const struct visible *visible)
{
	const struct command *command = visible->command;
	if (command_has_detail(command)) {
		command_ops(command)->paint(painter, command, &visible->where);
		return;
	}
	struct ink ink = { .color = command->color, .blend = command->blend };
	if (command->kind == COMMAND_BLIT) {
		ink.pixels = command->bitmap->pixels;
		ink.stride = command->bitmap->stride;
		ink.offset = (painter->y - command->top) * ink.stride + painter->x - command->left;
	}
	painter->kernels->composite(painter->tile, &visible->where, &ink);
}

void painter_draw(struct painter *painter, const struct bins *bins, int tile, struct bitmap *target)
{
	painter->x = tile % bins->columns * TILE;
	painter->y = tile / bins->columns * TILE;
	struct sight sight = { .width = MIN(TILE, target->width - painter->x),
			       .height = MIN(TILE, target->height - painter->y) };
	painter->tile =
		(struct plane){ bitmap_row(target, painter->y) + painter->x, target->stride };
	painter->scratch = (struct plane){ painter->scratch_pixels, TILE };
	for (int column = 0; column < TILE_COLUMNS; column++)
		sight.hidden[column] =
			~(column * CHUNK < sight.width ? rows_between(0, sight.height) : 0);

	size_t count = find_visible(painter, &sight, bins, tile);
	const struct visible *visible = painter->visible.items;
	struct stencil bare = { .x1 = sight.width };
	if (look_at_backdrop(&sight, &bare, ~UINT64_C(0)))
		painter->kernels->composite(painter->tile, &bare,
					    &(struct ink){ .blend = TL_BLEND_COPY });
	while (count)
		paint(painter, &visible[--count]);
}

int painter_probe(struct painter *painter, const struct command *command)
{
	_Alignas(CACHE_LINE) uint32_t pixels[TILE * TILE];
	int x = command->x0 % TILE, y = command->y0 % TILE;
	painter->x = command->x0 - x;
	painter->y = command->y0 - y;
	painter->tile = (struct plane){ pixels, TILE };
	painter->scratch = (struct plane){ painter->scratch_pixels, TILE };
	memset(pixels + y * TILE, 0, TILE * sizeof *pixels);

	struct sight sight = { .width = TILE };
	struct visible visible = { .command = command };
	if (look(&sight, &visible.where, painter, command))
		paint(painter, &visible);
	painter->tile = (struct plane){ 0 };
	return (int)(pixels[y * TILE + x] >> 24);
}

void painter_composite_shape(struct painter *painter, const struct stencil *where,
			     const struct stencil *inside, const struct rounded_box *shape,
			     struct ink ink)
{
	struct stencil edge = *where;
	uint64_t any_inside = 0, any_edge = 0;
	FOR_EACH_COLUMN (column, where) {
		any_inside |= inside->rows[column];
		any_edge |= edge.rows[column] &= ~inside->rows[column];
	}
	if (any_inside)
		painter->kernels->composite(painter->tile, inside, &ink);
	if (any_edge) {
		painter->kernels->cover_box(&painter->mask, &edge, shape);
		ink.mask = &painter->mask;
		painter->kernels->composite(painter->tile, &edge, &ink);
	}
}
