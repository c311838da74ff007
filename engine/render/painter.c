#include "render/painter.h"

#include "render/bins.h"

const struct command_ops *command_ops(const struct command *command)
{
	static const struct command_ops *const ops[] = {
		[COMMAND_WARP] = &warp_ops,	    [COMMAND_GRID] = &grid_ops,
		[COMMAND_BOX] = &box_ops,	    [COMMAND_POLYGON] = &polygon_ops,
		[COMMAND_LIGHTING] = &lighting_ops,
	};
	return ops[command->kind];
}

/* Front to back: the chunks of each column that something nearer has replaced. */
struct sight {
	uint64_t hidden[TILE_COLUMNS];
	int width; /* of the part of the tile that is within the target */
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

static uint64_t look_at_sprite(struct sight *sight, struct stencil *where, struct box box,
			       const struct command *command, int left, int top)
{
	const struct bitmap *bitmap = command->bitmap;
	int first = stencil_first_column(where), y = box.y0 - top, skip = y % 64;
	const struct runs *upper = bitmap_runs(bitmap, first * CHUNK - left, y);
	/* The rows may run on into the bitmap's next band of 64. */
	ptrdiff_t lower = skip + box_height(box) > 64 ? CHUNK * runs_per_phase(bitmap) : 0;
	bool paints_over = command->blend == TL_BLEND_OVER && command->color >> 24 == 255;
	uint64_t any = 0, rows = rows_between(box.y0, box.y1), can_hide = paints_over ? rows : 0;

	FOR_EACH_COLUMN (column, where) {
		const struct runs *runs = upper + (column - first);
		uint64_t inked = runs->inked >> skip, opaque = runs->opaque >> skip;
		if (lower) {
			inked |= runs[lower].inked << (64 - skip);
			opaque |= runs[lower].opaque << (64 - skip);
		}
		any |= where->rows[column] = inked << box.y0 & rows & ~sight->hidden[column];
		sight->hidden[column] |=
			opaque << box.y0 & can_hide & if_spanned(sight, where, column);
	}
	return any;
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

static bool look(struct sight *sight, struct stencil *where, const struct painter *painter,
		 const struct command *command)
{
	struct box box = box_intersect(box_move(command_box(command), -painter->x, -painter->y),
				       (struct box){ 0, 0, TILE, TILE });
	uint64_t rows = rows_between(box.y0, box.y1);
	where->x0 = box.x0;
	where->x1 = box.x1;
	if (command->kind == COMMAND_BLIT && command->bitmap->runs && !command->replaces_box)
		return look_at_sprite(sight, where, box, command, command->left - painter->x,
				      command->top - painter->y);
	if (command_has_detail(command) && command_ops(command)->footprint)
		return look_at_shape(sight, where, rows, painter, command);
	return look_at_box(sight, where, rows, command->replaces_box);
}

static bool all_hidden(const struct sight *sight)
{
	uint64_t all = ~UINT64_C(0);
	for (int column = 0; column < TILE_COLUMNS; column++)
		all &= sight->hidden[column];
	return !~all;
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
	painter->kernels->composite(&painter->tile, &visible->where, &ink);
}

void painter_draw(struct painter *painter, const struct bin_entry *entries, uint32_t front,
		  struct bitmap *target)
{
	int height = MIN(TILE, target->height - painter->y);
	painter->width = MIN(TILE, target->width - painter->x);
	struct sight sight = { .width = painter->width };
	for (int column = 0; column < TILE_COLUMNS; column++)
		sight.hidden[column] =
			~(column * CHUNK < sight.width ? rows_between(0, height) : 0);

	struct visible *visible = painter->visible.items;
	size_t count = 0;
	for (uint32_t at = front, seen = 1; at; at = entries[at].behind, seen++) {
		visible[count].command = &painter->list->commands.items[entries[at].command];
		count += look(&sight, &visible[count].where, painter, visible[count].command);
		if (seen % 16 == 0 && all_hidden(&sight))
			break;
	}

	struct stencil bare = { .x1 = TILE };
	if (look_at_box(&sight, &bare, ~UINT64_C(0), false))
		painter->kernels->composite(&painter->tile, &bare,
					    &(struct ink){ .blend = TL_BLEND_COPY });
	while (count)
		paint(painter, &visible[--count]);
	painter->kernels->store_tile(bitmap_row(target, painter->y) + painter->x, target->stride,
				     &painter->tile, sight.width, height);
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
		painter->kernels->composite(&painter->tile, inside, &ink);
	if (any_edge) {
		painter->kernels->cover_box(&painter->mask, &edge, shape);
		ink.mask = &painter->mask;
		painter->kernels->composite(&painter->tile, &edge, &ink);
	}
}
