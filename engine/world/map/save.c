/* Saving and restoring what a game has changed in a map. */
#include <tearless/error.h>

#include "world/map/map.h"

/* What is saved is a list of the ways in which the map differs from its file. */
enum difference_kind {
	DIFFERENT_CELL,
	TOGGLED_LAYER,
	TOGGLED_OBJECT
};

struct difference {
	uint32_t kind;
	struct map_edit where;
	uint32_t value; /* a gid, or the index of an object */
};

static struct block *edited_block(const struct map_contents *contents, size_t index)
{
	struct map_edit edit = contents->edited_blocks.items[index];
	return cells_find(&contents->layers.items[edit.layer].cells, edit.cell.x, edit.cell.y);
}

static struct map_edit place_in(const struct map_contents *contents, size_t index,
				const struct block *block, int cell)
{
	return (struct map_edit){ contents->edited_blocks.items[index].layer,
				  { block->x + cell % BLOCK_SIDE, block->y + cell / BLOCK_SIDE } };
}

static size_t note(char *bytes, size_t size, struct difference difference)
{
	if (bytes)
		memcpy(bytes + size, &difference, sizeof difference);
	return size + sizeof difference;
}

/* With no bytes, it only measures. */
static size_t write_differences(const struct map_contents *contents, char *bytes)
{
	size_t size = 0;
	for (size_t i = 0; i < contents->edited_blocks.count; i++) {
		const struct block *block = edited_block(contents, i);
		for (int cell = 0; cell < BLOCK_CELLS; cell++) {
			uint32_t look = block->looks[cell];
			if (look != block->as_loaded[cell])
				size = note(bytes, size,
					    (struct difference){ DIFFERENT_CELL,
								 place_in(contents, i, block, cell),
								 contents->looks.items[look].gid });
		}
	}
	for (int i = 0; i < contents->info.layer_count; i++) {
		const struct layer *layer = &contents->layers.items[i];
		if (layer->public.visible != layer->visible_as_loaded)
			size = note(bytes, size,
				    (struct difference){ TOGGLED_LAYER, .where.layer = i });
		for (int k = 0; k < layer->public.object_count; k++)
			if (layer->objects[k].public.visible != layer->objects[k].visible_as_loaded)
				size = note(bytes, size,
					    (struct difference){ TOGGLED_OBJECT, .where.layer = i,
								 .value = k });
	}
	return size;
}

size_t tl_map_save(const tl_map *map, void *bytes, size_t capacity)
{
	size_t size = map ? write_differences(map->contents, NULL) : 0;
	return size && bytes && size <= capacity ? write_differences(map->contents, bytes) : size;
}

static struct difference difference_at(const void *bytes, size_t at)
{
	struct difference difference;
	memcpy(&difference, (const char *)bytes + at, sizeof difference);
	return difference;
}

static bool suits(const tl_map *map, struct difference d)
{
	const struct layer *layer = map_layer(map, d.where.layer);
	if (d.kind == DIFFERENT_CELL)
		return map_check_place(map, d.where) &&
		       (!d.value || map_tile(map->contents, d.value));
	return layer &&
	       (d.kind == TOGGLED_LAYER ||
		(d.kind == TOGGLED_OBJECT && d.value < (uint32_t)layer->public.object_count));
}

static void show_as_loaded(struct map_contents *contents)
{
	for (size_t i = 0; i < contents->layers.count; i++) {
		struct layer *layer = &contents->layers.items[i];
		layer->public.visible = layer->visible_as_loaded;
		for (int k = 0; k < layer->public.object_count; k++)
			layer->objects[k].public.visible = layer->objects[k].visible_as_loaded;
	}
}

static bool apply(tl_map *map, struct difference d)
{
	struct layer *layer = map_layer(map, d.where.layer);
	if (d.kind == TOGGLED_LAYER) {
		layer->public.visible = !layer->visible_as_loaded;
		return true;
	}
	if (d.kind == TOGGLED_OBJECT) {
		layer->objects[d.value].public.visible = !layer->objects[d.value].visible_as_loaded;
		return true;
	}
	tl_cell cell = d.where.cell;
	if (!tl_map_set(map, d.where.layer, cell, d.value))
		return false;
	struct block *block = cells_find(&layer->cells, cell.x, cell.y);
	int index = block_index(cell.x, cell.y);
	if (block && block->as_loaded)
		block->restored[index / 64] |= UINT64_C(1) << index % 64;
	return true;
}

/* Done last, so that a cell that is right already is no edit to those who follow the map. */
static void undo_the_rest(struct map_contents *contents)
{
	for (size_t i = 0; i < contents->edited_blocks.count; i++) {
		struct block *block = edited_block(contents, i);
		for (int cell = 0; cell < BLOCK_CELLS; cell++)
			if (block->looks[cell] != block->as_loaded[cell] &&
			    !(block->restored[cell / 64] >> cell % 64 & 1))
				map_change(contents, place_in(contents, i, block, cell),
					   block->as_loaded[cell]);
		memset(block->restored, 0, sizeof block->restored);
	}
}

bool tl_map_restore(tl_map *map, const void *bytes, size_t size)
{
	bool good = map && (bytes || !size) && size % sizeof(struct difference) == 0;
	for (size_t at = 0; good && at < size; at += sizeof(struct difference))
		good = suits(map, difference_at(bytes, at));
	if (!good)
		return tl_fail(
			"cannot restore a map from bytes that tl_map_save did not give for it.");
	show_as_loaded(map->contents);
	for (size_t at = 0; good && at < size; at += sizeof(struct difference))
		good = apply(map, difference_at(bytes, at));
	undo_the_rest(map->contents);
	return good;
}

bool tl_map_reset(tl_map *map)
{
	return tl_map_restore(map, NULL, 0);
}
