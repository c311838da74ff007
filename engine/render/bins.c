#include "render/bins.h"

#include <stdlib.h>

#include "base/hash.h"
#include "render/guest.h"

bool bins_init(struct bins *bins, int width, int height)
{
	*bins = (struct bins){ .width = width,
			       .height = height,
			       .columns = divide_up(width, TILE),
			       .rows = divide_up(height, TILE) };
	size_t count = (size_t)bins->columns * bins->rows;
	bins->bins = allocate(count, sizeof *bins->bins);
	bins->history = allocate(count, sizeof *bins->history);
	bins->changed = allocate(count, sizeof *bins->changed);
	return bins->bins && bins->history && bins->changed;
}

void bins_finish(struct bins *bins)
{
	free(bins->bins);
	free(bins->history);
	free(bins->changed);
	free(bins->entries.items);
}

/* Of what it draws: never of an address, nor of where in the list it is. */
static uint64_t hash_command(const struct list *list, const struct command *command)
{
	uint64_t words[4];
	_Static_assert(offsetof(struct command, detail) == 2 * sizeof *words, "box, ink, detail");
	memcpy(words, command, 2 * sizeof *words);
	words[2] = command->detail;
	if (command_has_detail(command)) {
		size_t size = command_ops(command)->hashed_bytes;
		words[2] = hash_bytes(command_detail(list, command),
				      size ? size : command_detail_size(list, command));
	}
	words[3] = command->bitmap ? command->bitmap->id : 0;
	return hash_bytes(words, sizeof words);
}

ALWAYS_INLINE void bin_add(struct bins *bins, struct bin *bin, uint32_t command, uint64_t hash)
{
	uint32_t *entries = bins->entries.items, end = bin->end;
	if (end % BIN_BLOCK == 0) {
		entries[bins->entries.count] = end;
		end = bins->entries.count + 1;
		bins->entries.count += BIN_BLOCK;
	}
	entries[end] = command;
	*bin = (struct bin){ hash_then(bin->hash, hash), end + 1, bin->count + 1 };
}

/* It keeps its last block, for the entry that must follow. */
static void bin_restart(struct bins *bins, struct bin *bin)
{
	if (!bin->end)
		return;
	*bin = (struct bin){ .end = bin_block_start(bin->end) + 1 };
	bins->entries.items[bin->end - 1] = 0;
}

static struct box pixels_of_tiles(const struct bins *bins, struct box tiles)
{
	return (struct box){ tiles.x0 * TILE, tiles.y0 * TILE, MIN(tiles.x1 * TILE, bins->width),
			     MIN(tiles.y1 * TILE, bins->height) };
}

/* Worth a look at each tile: it may miss one, or hide all that came before in it. */
static void add_large(struct bins *bins, const struct list *list, uint32_t index, struct box tiles,
		      uint64_t hash)
{
	const struct command *command = &list->commands.items[index];
	const struct command_ops *ops = command_has_detail(command) ? command_ops(command) : NULL;
	struct box box = command_box(command);
	for (int y = tiles.y0; y < tiles.y1; y++) {
		for (int x = tiles.x0; x < tiles.x1; x++) {
			struct bin *bin = &bins->bins[y * bins->columns + x];
			struct box tile = pixels_of_tiles(bins, (struct box){ x, y, x + 1, y + 1 });
			uint64_t own = ops && ops->hash_tile
					       ? ops->hash_tile(list, command, tile.x0, tile.y0)
					       : 1;
			if (command->replaces_box && box_contains(box, tile))
				bin_restart(bins, bin);
			if (own)
				bin_add(bins, bin, index, hash + own);
		}
	}
}

static void add_small(struct bins *bins, uint32_t index, struct box tiles, uint64_t hash)
{
	struct bin *bin = &bins->bins[tiles.y0 * bins->columns + tiles.x0];
	bool wide = box_width(tiles) > 1;
	bin_add(bins, bin, index, hash);
	if (wide)
		bin_add(bins, bin + 1, index, hash);
	if (box_height(tiles) > 1) {
		bin += bins->columns;
		bin_add(bins, bin, index, hash);
		if (wide)
			bin_add(bins, bin + 1, index, hash);
	}
}

static bool make_room(struct bins *bins, struct list *list, size_t more)
{
	size_t total = bins->entries.count + more * BIN_BLOCK;
	if (total > BINS_MAX_ENTRIES)
		list->failure = "it draws over more than 60 million tiles in all";
	else if (!ARRAY_RESERVE(&bins->entries, total))
		list->failure = LIST_NO_MEMORY;
	return !list->failure;
}

static void find_changes(struct bins *bins)
{
	int count = 0;
	uint32_t most = 0;
	for (int i = 0, end = bins->columns * bins->rows; i < end; i++) {
		if (bins->frame && bins->bins[i].hash == bins->history[i].hash)
			continue;
		bins->changed[count++] = i;
		most = MAX(most, bins->bins[i].count);
	}
	bins->changed_count = count;
	bins->most_in_a_tile = most;
}

bool bins_sort(struct bins *bins, struct list *list)
{
	guest_prepare(list);
	if (!list_sort(list))
		return false;
	memset(bins->bins, 0, sizeof *bins->bins * bins->columns * bins->rows);
	bins->entries.count = 0;
	for (uint32_t i = 0; i < list->commands.count; i++) {
		const struct command *c = &list->commands.items[i];
		struct box tiles = { (uint16_t)c->x0 / TILE, (uint16_t)c->y0 / TILE,
				     (uint16_t)(c->x1 + TILE - 1) / TILE,
				     (uint16_t)(c->y1 + TILE - 1) / TILE };
		if (!make_room(bins, list, (size_t)box_width(tiles) * box_height(tiles)))
			return false;
		uint64_t hash = hash_command(list, c);
		if (box_width(tiles) <= 2 && box_height(tiles) <= 2 &&
		    !(command_has_detail(c) && command_ops(c)->hashed_bytes))
			add_small(bins, i, tiles, hash);
		else
			add_large(bins, list, i, tiles, hash);
	}
	find_changes(bins);
	return !list->failure;
}

void bins_commit(struct bins *bins)
{
	bins->frame++;
	if (bins->changed_count)
		bins->last_change = bins->frame;
	for (int i = 0; i < bins->changed_count; i++) {
		uint32_t tile = bins->changed[i];
		bins->history[tile] = (struct tile_history){ bins->bins[tile].hash, bins->frame };
	}
}

void bins_commit_damage(struct bins *bins, const struct box *boxes, int count)
{
	bins->frame++;
	for (const struct box *box = boxes; box < boxes + count; box++) {
		bins->last_change = bins->frame;
		for (int y = box->y0 / TILE; y * TILE < box->y1; y++)
			for (int x = box->x0 / TILE; x * TILE < box->x1; x++)
				bins->history[y * bins->columns + x].changed_in = bins->frame;
	}
}

/* Extends a box of the row above if one has the same span. When they run out, the last grows. */
static int add_span(struct box *boxes, int count, int most, struct box span)
{
	for (int i = count - 1; i >= 0; i--) {
		if (boxes[i].y1 == span.y0 && boxes[i].x0 == span.x0 && boxes[i].x1 == span.x1) {
			boxes[i].y1 = span.y1;
			return count;
		}
	}
	if (count == most) {
		boxes[count - 1] = box_union(boxes[count - 1], span);
		return count;
	}
	boxes[count] = span;
	return count + 1;
}

int bins_damage(const struct bins *bins, uint64_t since_frame, struct box *boxes, int most)
{
	int count = 0;
	for (int y = 0; y < bins->rows; y++) {
		const struct tile_history *row = bins->history + y * bins->columns;
		for (int x = 0; x < bins->columns; x++) {
			int start = x;
			while (x < bins->columns && row[x].changed_in > since_frame)
				x++;
			if (x > start)
				count = add_span(boxes, count, most,
						 (struct box){ start, y, x, y + 1 });
		}
	}
	for (int i = 0; i < count; i++)
		boxes[i] = pixels_of_tiles(bins, boxes[i]);
	return count;
}
