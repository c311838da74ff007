/* Putting tiles in cells. */
#include <inttypes.h>

#include <tearless/error.h>

#include "world/map/map.h"

bool map_fail_gid(uint32_t gid)
{
	return tl_fail("tile %" PRIu32
		       " is in none of the map's tilesets. If a tileset has shrunk, "
		       "erase or replace that tile in Tiled.",
		       gid & ~TL_TILE_FLAGS);
}

/* The index of a gid's look, which is made when it is first needed. */
static bool find_look(struct map_contents *contents, uint32_t gid, uint32_t *index)
{
	*index = table_get(&contents->look_of_gid, gid);
	if (*index || !(gid & ~TL_TILE_FLAGS))
		return true;
	struct look look = { .gid = gid, .tile = map_tile(contents, gid) };
	if (!look.tile)
		return map_fail_gid(gid);
	struct area box = tile_box_in_cell(&contents->lattice, look.tile);
	look.pose = pose_in_box(&contents->lattice, look.tile, gid, box);
	look.reach = tile_reach(&contents->lattice, look.tile, gid, box);
	*index = contents->looks.count;
	if (!atlas_add(contents, &look) || !ARRAY_RESERVE(&contents->looks, *index + 1) ||
	    !table_add(&contents->look_of_gid, gid, *index))
		return false;
	contents->looks.items[contents->looks.count++] = look;
	return true;
}

static struct block *need_block(struct map_contents *contents, struct layer *layer, tl_cell cell)
{
	struct block *block = cells_find(&layer->cells, cell.x, cell.y);
	if (block)
		return block;
	if (contents->block_count == MAP_MAX_BLOCKS) {
		tl_fail("the map's tiles lie in more than %d squares of %d by %d cells, which is "
			"the limit. Split the map.",
			MAP_MAX_BLOCKS, BLOCK_SIDE, BLOCK_SIDE);
		return NULL;
	}
	block = cells_add(&layer->cells, cell.x, cell.y);
	contents->block_count += block != NULL;
	return block;
}

static bool is_misfit(const struct layer *layer, const struct look *look)
{
	return !look->in_atlas || (look->translucent && layer->public.tint != TL_WHITE);
}

static void include(struct box *box, tl_cell cell)
{
	struct box one = { cell.x, cell.y, cell.x + 1, cell.y + 1 };
	*box = box_is_empty(*box) ? one : box_union(*box, one);
}

static void put(struct map_contents *contents, struct layer *layer, struct block *block,
		tl_cell cell, uint32_t index)
{
	uint32_t *slot = &block->looks[block_index(cell.x, cell.y)];
	const struct look *look = &contents->looks.items[index];
	layer->misfits -= is_misfit(layer, &contents->looks.items[*slot]);
	layer->misfits += is_misfit(layer, look);
	*slot = index;
	if (!index)
		return;
	layer->reach = area_union(layer->reach, look->reach);
	include(&layer->cells.used, cell);
	if (contents->info.infinite)
		include(&contents->cells, cell);
}

bool map_load_cells(struct map_contents *contents, struct layer *layer, tl_cell first,
		    const uint32_t *gids, int count)
{
	struct block *block = NULL;
	for (int i = 0; i < count; i++) {
		tl_cell cell = { first.x + i, first.y };
		uint32_t look = 0;
		if (gids[i] && !find_look(contents, gids[i], &look))
			return false;
		if (!look)
			continue;
		if (!block || cell.x >= block->x + BLOCK_SIDE)
			block = need_block(contents, layer, cell);
		if (!block)
			return false;
		put(contents, layer, block, cell, look);
	}
	return true;
}

static bool remember_as_loaded(struct map_contents *contents, struct block *block, int layer)
{
	if (block->as_loaded)
		return true;
	if (!ARRAY_RESERVE(&contents->edited_blocks, contents->edited_blocks.count + 1) ||
	    !(block->as_loaded = allocate(1, sizeof block->looks)))
		return false;
	memcpy(block->as_loaded, block->looks, sizeof block->looks);
	contents->edited_blocks.items[contents->edited_blocks.count++] =
		(struct map_edit){ layer, { block->x, block->y } };
	return true;
}

bool map_change(struct map_contents *contents, struct map_edit edit, uint32_t look)
{
	struct layer *layer = &contents->layers.items[edit.layer];
	if (cells_get(&layer->cells, edit.cell.x, edit.cell.y) == look)
		return true;
	struct block *block = need_block(contents, layer, edit.cell);
	if (!block || !remember_as_loaded(contents, block, edit.layer))
		return false;
	put(contents, layer, block, edit.cell, look);
	contents->recent_edits[contents->edit_count++ % MAP_RECENT_EDITS] = edit;
	if (contents->info.infinite)
		map_measure(contents);
	return true;
}

bool map_check_place(const tl_map *map, struct map_edit edit)
{
	const struct layer *layer = map_layer(map, edit.layer);
	if (!layer || layer->public.type != TL_MAP_TILES)
		return tl_fail("cannot set a tile on layer %d, which is not a tile layer.",
			       edit.layer);
	return map_has_cell(map->contents, edit.cell) ||
	       tl_fail("cannot set the tile at (%d, %d), which is outside the map.", edit.cell.x,
		       edit.cell.y);
}

bool tl_map_set(tl_map *map, int layer, tl_cell cell, uint32_t gid)
{
	struct map_edit edit = { layer, cell };
	uint32_t look;
	return map_check_place(map, edit) && find_look(map->contents, gid, &look) &&
	       map_change(map->contents, edit, look);
}

void tl_map_show_layer(tl_map *map, int layer, bool visible)
{
	struct layer *found = map_layer(map, layer);
	if (found)
		found->public.visible = visible;
}

void tl_map_show_object(tl_map *map, const tl_map_object *object, bool visible)
{
	struct layer *layer = object ? map_layer(map, object->layer) : NULL;
	size_t index =
		layer ? ((uintptr_t)object - (uintptr_t)layer->objects) / sizeof *layer->objects
		      : 0;
	if (layer && index < (size_t)layer->public.object_count)
		layer->objects[index].public.visible = visible;
}
