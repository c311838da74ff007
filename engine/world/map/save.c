/*
 * What a game has changed in a map, as bytes: a list of the ways in which it differs from its file.
 * They name things as Tiled does, so that they outlast most edits of that file.
 */
#include <stdlib.h>

#include <tearless/error.h>

#include "world/map/map.h"
#include "world/snapshot.h"

#define FORMAT ((struct snapshot_format){ "map", 1 })

enum difference_kind {
	DIFFERENT_CELL,
	DIFFERENT_LAYER,
	DIFFERENT_OBJECT
};

/* A layer's or an object's label is its id. If it has none of its own, it is minus its index. */
struct difference {
	uint32_t kind;
	int32_t layer; /* a label */
	tl_cell cell;
	int32_t item; /* an object's label; or a tileset's place from 1, and 0 for an empty cell */
	uint32_t value; /* whether it is visible; or the tile's id in that tileset, with flags */
};

static int32_t layer_label(const struct map_contents *contents, int index)
{
	int id = contents->layers.items[index].public.id;
	return table_get(&contents->layer_of_id, id) == index + 1u ? id : -index;
}

static int32_t object_label(const tl_map *map, const tl_map_object *object, int index)
{
	return object->id && tl_map_object_by_id(map, object->id) == object ? object->id : -index;
}

static struct block *edited_block(const struct map_contents *contents, size_t index)
{
	struct map_edit edit = contents->edited_blocks.items[index];
	return cells_find(&contents->layers.items[edit.layer].cells, edit.cell.x, edit.cell.y);
}

static tl_cell cell_in(const struct block *block, int index)
{
	return (tl_cell){ block->x + index % BLOCK_SIDE, block->y + index / BLOCK_SIDE };
}

static int compare_blocks(const void *first, const void *second)
{
	const struct map_edit *a = first, *b = second;
	if (a->layer != b->layer)
		return a->layer - b->layer;
	return a->cell.y != b->cell.y ? a->cell.y - b->cell.y : a->cell.x - b->cell.x;
}

/* Players compare these bytes, and each has made, and taken back, other edits on the way. */
static void sort_blocks(struct map_contents *contents)
{
	struct map_edit *blocks = contents->edited_blocks.items;
	for (size_t i = 1; i < contents->edited_blocks.count; i++)
		if (compare_blocks(&blocks[i - 1], &blocks[i]) > 0)
			qsort(blocks, contents->edited_blocks.count, sizeof *blocks,
			      compare_blocks);
}

/* With no bytes, it only measures. */
struct writer {
	char *bytes;
	size_t size;
};

static void note(struct writer *to, struct difference difference)
{
	if (to->bytes)
		memcpy(to->bytes + to->size, &difference, sizeof difference);
	to->size += sizeof difference;
}

static void note_cells(struct writer *to, const struct map_contents *contents, size_t index)
{
	const struct block *block = edited_block(contents, index);
	int32_t layer = layer_label(contents, contents->edited_blocks.items[index].layer);
	for (int i = 0; i < BLOCK_CELLS; i++) {
		if (block->looks[i] == block->as_loaded[i])
			continue;
		const struct look *look = &contents->looks.items[block->looks[i]];
		note(to,
		     (struct difference){
			     DIFFERENT_CELL, layer, cell_in(block, i),
			     look->tile ? (int32_t)map_tileset_place(contents, look->gid) : 0,
			     look->tile ? look->gid - look->tile->tileset->public.first_gid : 0 });
	}
}

static void note_visibility(struct writer *to, const tl_map *map, int index)
{
	const struct layer *layer = map_layer(map, index);
	int32_t label = layer_label(map->contents, index);
	if (layer->public.visible != layer->visible_as_loaded)
		note(to,
		     (struct difference){ DIFFERENT_LAYER, label, .value = layer->public.visible });
	for (int i = 0; i < layer->public.object_count; i++) {
		const tl_map_object *object = &layer->objects[i].public;
		if (object->visible != layer->objects[i].visible_as_loaded)
			note(to, (struct difference){ DIFFERENT_OBJECT, label,
						      .item = object_label(map, object, i),
						      .value = object->visible });
	}
}

static size_t write_differences(const tl_map *map, char *bytes)
{
	struct writer to = { bytes, sizeof(struct snapshot_header) };
	for (size_t i = 0; i < map->contents->edited_blocks.count; i++)
		note_cells(&to, map->contents, i);
	for (int i = 0; i < map->contents->info.layer_count; i++)
		note_visibility(&to, map, i);
	return to.size;
}

size_t tl_map_save(const tl_map *map, void *bytes, size_t capacity)
{
	size_t size = map ? write_differences(map, NULL) : 0;
	if (map && bytes && size <= capacity) {
		sort_blocks(map->contents);
		snapshot_seal(FORMAT, bytes, write_differences(map, bytes), false);
	}
	return size;
}

/* A difference, in the terms of the map as it is now. */
struct change {
	enum difference_kind kind;
	struct map_edit where;
	const tl_map_object *object;
	uint32_t value; /* whether it is visible, or a gid */
};

static int index_in_label(int32_t label)
{
	return label > 0 || label == INT32_MIN ? -1 : -label;
}

static bool find_gid(const struct map_contents *contents, struct difference d, uint32_t *gid)
{
	*gid = 0;
	if (d.item <= 0 || (size_t)d.item > contents->tilesets.count)
		return d.item == 0;
	const struct tile *tile =
		tileset_tile(contents->tilesets.items[d.item - 1], d.value & ~TL_TILE_FLAGS);
	*gid = tile ? tile->public.gid | (d.value & TL_TILE_FLAGS) : 0;
	return tile && map_tile(contents, *gid) == tile;
}

static bool lacks(const char *thing)
{
	return tl_fail("cannot restore the map: it lacks %s that was saved. The bytes are for "
		       "another map, or for this one before it was edited.",
		       thing);
}

static bool read_change(const tl_map *map, const char *bytes, struct change *change)
{
	struct difference d;
	memcpy(&d, bytes, sizeof d);
	int index = d.layer > 0 ? (int)table_get(&map->contents->layer_of_id, d.layer) - 1
				: index_in_label(d.layer);
	*change = (struct change){ d.kind, { index, d.cell }, .value = d.value };
	if (d.kind == DIFFERENT_OBJECT) {
		change->object = d.item > 0 ? tl_map_object_by_id(map, d.item)
					    : tl_map_get_object(map, index, index_in_label(d.item));
		return change->object || lacks("an object");
	}
	if (d.kind == DIFFERENT_LAYER)
		return map_layer(map, index) || lacks("a layer");
	if (d.kind != DIFFERENT_CELL)
		return snapshot_fail_damaged(FORMAT);
	return (map_check_place(map, change->where) || lacks("a cell")) &&
	       (find_gid(map->contents, d, &change->value) || lacks("a tile"));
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

static bool restore_cell(tl_map *map, struct map_edit where, uint32_t gid)
{
	if (!tl_map_set(map, where.layer, where.cell, gid))
		return false;
	struct block *block =
		cells_find(&map_layer(map, where.layer)->cells, where.cell.x, where.cell.y);
	int index = block_index(where.cell.x, where.cell.y);
	if (block && block->as_loaded)
		block->restored[index / 64] |= UINT64_C(1) << index % 64;
	return true;
}

static bool apply(tl_map *map, const struct change *change)
{
	if (change->kind == DIFFERENT_LAYER)
		tl_map_show_layer(map, change->where.layer, change->value);
	if (change->kind == DIFFERENT_OBJECT)
		tl_map_show_object(map, change->object, change->value);
	return change->kind != DIFFERENT_CELL || restore_cell(map, change->where, change->value);
}

/* Done last, so that a cell that is right already is no edit to those who follow the map. */
static void undo_the_rest(struct map_contents *contents)
{
	for (size_t i = 0; i < contents->edited_blocks.count; i++) {
		struct block *block = edited_block(contents, i);
		int layer = contents->edited_blocks.items[i].layer;
		for (int cell = 0; cell < BLOCK_CELLS; cell++)
			if (block->looks[cell] != block->as_loaded[cell] &&
			    !(block->restored[cell / 64] >> cell % 64 & 1))
				map_change(contents,
					   (struct map_edit){ layer, cell_in(block, cell) },
					   block->as_loaded[cell]);
		memset(block->restored, 0, sizeof block->restored);
	}
}

bool tl_map_restore(tl_map *map, const void *memory, size_t size)
{
	const size_t first = sizeof(struct snapshot_header), step = sizeof(struct difference);
	const char *bytes = memory;
	if (!map)
		return tl_fail("cannot restore: the map is NULL.");
	if (size && !snapshot_check(FORMAT, bytes, size))
		return false;
	if (size && (size - first) % step)
		return snapshot_fail_damaged(FORMAT);
	struct change change;
	for (size_t at = first; at < size; at += step)
		if (!read_change(map, bytes + at, &change))
			return false;

	show_as_loaded(map->contents);
	bool good = true;
	for (size_t at = first; good && at < size; at += step)
		good = read_change(map, bytes + at, &change) && apply(map, &change);
	undo_the_rest(map->contents);
	return good;
}

bool tl_map_reset(tl_map *map)
{
	return tl_map_restore(map, NULL, 0);
}
