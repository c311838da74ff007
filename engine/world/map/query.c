/* What a game can ask of a map. */
#include <tearless/error.h>

#include "world/map/map.h"

const tl_map_info *tl_map_get_info(const tl_map *map)
{
	return map ? &map->contents->info : NULL;
}

struct layer *map_layer(const tl_map *map, int layer)
{
	return map && (size_t)layer < map->contents->layers.count
		       ? &map->contents->layers.items[layer]
		       : NULL;
}

const tl_map_layer *tl_map_get_layer(const tl_map *map, int layer)
{
	return (const tl_map_layer *)map_layer(map, layer);
}

/* Whether the path is the layer's name, perhaps after those of the groups around it. */
static bool has_path(const tl_map *map, const tl_map_layer *layer, const char *path)
{
	for (size_t left = strlen(path); layer; layer = tl_map_get_layer(map, layer->parent)) {
		size_t length = strlen(layer->name);
		if (length > left || memcmp(path + left - length, layer->name, length) != 0)
			return false;
		left -= length;
		if (left == 0)
			return true;
		if (path[--left] != '/')
			return false;
	}
	return false;
}

static const char *name_of(const tl_map *map)
{
	return map ? map->contents->files.items[0] : "a NULL map";
}

int tl_map_find_layer(const tl_map *map, const char *name)
{
	for (int i = 0; name && map_layer(map, i); i++)
		if (has_path(map, tl_map_get_layer(map, i), name))
			return i;
	tl_fail("%s: has no layer named \"%s\".", name_of(map), name ? name : "(null)");
	return -1;
}

const tl_map_object *tl_map_get_object(const tl_map *map, int layer, int index)
{
	const struct layer *found = map_layer(map, layer);
	return found && index >= 0 && index < found->public.object_count
		       ? &found->objects[index].public
		       : NULL;
}

const tl_map_object *tl_map_find_object(const tl_map *map, const char *name)
{
	const tl_map_object *object;
	for (int layer = 0; name && map_layer(map, layer); layer++)
		for (int i = 0; (object = tl_map_get_object(map, layer, i)); i++)
			if (!strcmp(object->name, name))
				return object;
	tl_fail("%s: has no object named \"%s\".", name_of(map), name ? name : "(null)");
	return NULL;
}

/* Its place in its layer, or -1 if it is not this map's. */
static int index_of(const tl_map *map, const tl_map_object *object)
{
	const tl_map_object *first = tl_map_get_object(map, object->layer, 0);
	int index = (int)(((uintptr_t)object - (uintptr_t)first) / sizeof(struct map_object));
	return tl_map_get_object(map, object->layer, index) == object ? index : -1;
}

const tl_map_object *tl_map_next_object(const tl_map *map, const char *class_name,
					const tl_map_object *previous)
{
	int i = previous ? index_of(map, previous) + 1 : 0;
	if (previous && i == 0)
		return NULL;
	const tl_map_object *object;
	for (int layer = previous ? previous->layer : 0; map_layer(map, layer); layer++, i = 0)
		for (; (object = tl_map_get_object(map, layer, i)); i++)
			if (!class_name || !strcmp(object->class_name, class_name))
				return object;
	return NULL;
}

const tl_map_object *tl_map_object_by_id(const tl_map *map, int id)
{
	size_t low = 0, count = map && id ? map->contents->objects_by_id.count : 0;
	for (size_t high = count; low < high;) {
		size_t middle = (low + high) / 2;
		if (map->contents->objects_by_id.items[middle]->public.id < id)
			low = middle + 1;
		else
			high = middle;
	}
	if (low < count && map->contents->objects_by_id.items[low]->public.id == id)
		return &map->contents->objects_by_id.items[low]->public;
	tl_fail("%s: has no object with id %d.", name_of(map), id);
	return NULL;
}

const tl_map_tileset *tl_map_get_tileset(const tl_map *map, int index)
{
	return map && (size_t)index < map->contents->tilesets.count
		       ? &map->contents->tilesets.items[index]->public
		       : NULL;
}

size_t map_tileset_place(const struct map_contents *contents, uint32_t gid)
{
	gid &= ~TL_TILE_FLAGS;
	size_t after = 0;
	for (size_t high = contents->tilesets.count; after < high;) {
		size_t middle = (after + high) / 2;
		if (contents->tilesets.items[middle]->public.first_gid <= gid)
			after = middle + 1;
		else
			high = middle;
	}
	return after;
}

const struct tile *map_tile(const struct map_contents *contents, uint32_t gid)
{
	gid &= ~TL_TILE_FLAGS;
	size_t place = map_tileset_place(contents, gid);
	const struct tileset *tileset = place ? contents->tilesets.items[place - 1] : NULL;
	return tileset ? tileset_tile(tileset, gid - tileset->public.first_gid) : NULL;
}

const tl_map_tile *tl_map_get_tile(const tl_map *map, uint32_t gid)
{
	return map ? (const tl_map_tile *)map_tile(map->contents, gid) : NULL;
}

const tl_map_object *tl_map_tile_shape(const tl_map_tile *tile, int index)
{
	return tile && index >= 0 && index < tile->shape_count
		       ? &((const struct tile *)tile)->shapes[index].public
		       : NULL;
}

tl_vec2 tl_map_tile_point(const tl_map *map, int layer, tl_cell cell, tl_vec2 point)
{
	if (!tl_map_get(map, layer, cell))
		return tl_map_cell_center(map, layer, cell);
	const struct look *look = map_look_at(map->contents, map_layer(map, layer), cell);
	struct pose pose = map_pose_at(map->contents, map_layer(map, layer), cell, look);
	return point_to_vec2(pose_apply(&pose, look->tile, (struct point){ point.x, point.y }));
}

uint32_t tl_map_get(const tl_map *map, int layer, tl_cell cell)
{
	const struct layer *found = map_layer(map, layer);
	return found ? map_look_at(map->contents, found, cell)->gid : 0;
}

struct point map_layer_offset(const tl_map *map, int layer)
{
	const struct layer *found = map_layer(map, layer);
	return found ? found->offset : (struct point){ 0, 0 };
}

bool tl_map_cell_at(const tl_map *map, int layer, tl_vec2 point, tl_cell *cell)
{
	struct point within =
		point_sub((struct point){ point.x, point.y }, map_layer_offset(map, layer));
	tl_cell found = map ? lattice_cell_at(&map->contents->lattice, within) : (tl_cell){ 0, 0 };
	if (cell)
		*cell = found;
	return map && map_has_cell(map->contents, found);
}

tl_vec2 tl_map_cell_center(const tl_map *map, int layer, tl_cell cell)
{
	if (!map)
		return tl_xy(0, 0);
	return point_to_vec2(point_add(lattice_center(&map->contents->lattice, cell),
				       map_layer_offset(map, layer)));
}
