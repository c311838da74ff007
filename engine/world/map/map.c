/* Making and destroying a map's contents. */
#include "world/map/map.h"

#include <stdlib.h>

#include <tearless/error.h>
#include <tearless/image.h>

#include "base/id.h"

#define KEPT_PAGE (32 << 10)

struct map_contents *map_contents_create(void)
{
	struct map_contents *contents = allocate(1, sizeof *contents);
	struct look *empty = contents ? ARRAY_ADD(&contents->looks) : NULL;
	if (!empty) {
		free(contents);
		return NULL;
	}
	*empty = (struct look){ .reach = AREA_EMPTY, .in_atlas = true };
	contents->id = id_create();
	return contents;
}

void map_contents_destroy(struct map_contents *contents)
{
	if (!contents)
		return;
	for (size_t i = 0; i < contents->layers.count; i++) {
		cells_finish(&contents->layers.items[i].cells);
		object_index_finish(&contents->layers.items[i].index);
	}
	for (size_t i = 0; i < contents->pictures.count; i++) {
		tl_image_destroy(contents->pictures.items[i]->image);
		tl_image_destroy(contents->pictures.items[i]->for_tinting);
	}
	for (size_t i = 0; i < contents->kept.count; i++)
		free(contents->kept.items[i]);
	bitmap_release(contents->atlas.bitmap);
	table_finish(&contents->atlas.cells);
	table_finish(&contents->look_of_gid);
	table_finish(&contents->layer_of_id);
	free(contents->layers.items);
	free(contents->tilesets.items);
	free(contents->pictures.items);
	free(contents->objects_by_id.items);
	free(contents->files.items);
	free(contents->looks.items);
	free(contents->edited_blocks.items);
	free(contents->kept.items);
	free(contents);
}

static void *keep_apart(struct map_contents *contents, size_t size)
{
	if (!ARRAY_RESERVE(&contents->kept, contents->kept.count + 1))
		return NULL;
	return contents->kept.items[contents->kept.count++] = allocate(size, 1);
}

void *map_keep(struct map_contents *contents, size_t count, size_t item_size)
{
	size_t size = (count * item_size + 7) / 8 * 8;
	if (size > KEPT_PAGE / 4)
		return keep_apart(contents, size);
	if (!contents->spare || size > contents->spare_size) {
		contents->spare = keep_apart(contents, KEPT_PAGE);
		contents->spare_size = KEPT_PAGE;
	}
	if (!contents->spare)
		return NULL;
	contents->spare_size -= size;
	return contents->spare + contents->spare_size;
}

const char *map_keep_text(struct map_contents *contents, const char *text)
{
	size_t size = strlen(text) + 1;
	char *copy = size > 1 ? map_keep(contents, size, 1) : NULL;
	return copy ? memcpy(copy, text, size) : size > 1 ? NULL : "";
}

void map_measure(struct map_contents *contents)
{
	const struct box cells = contents->cells;
	tl_map_info *info = &contents->info;
	info->first_cell = tl_cell_xy(cells.x0, cells.y0);
	info->columns = box_width(cells);
	info->rows = box_height(cells);
	if (!box_is_empty(cells))
		info->bounds = area_to_rect(lattice_area(&contents->lattice, cells));
}

/* Of several with one id, the first in the file comes first. */
static int compare_objects(const void *first, const void *second)
{
	const struct map_object *a = *(struct map_object *const *)first;
	const struct map_object *b = *(struct map_object *const *)second;
	if (a->public.id != b->public.id)
		return a->public.id < b->public.id ? -1 : 1;
	if (a->public.layer != b->public.layer)
		return a->public.layer - b->public.layer;
	return (a > b) - (a < b);
}

static bool sort_objects(struct map_contents *contents)
{
	for (size_t i = 0; i < contents->layers.count; i++) {
		const struct layer *layer = &contents->layers.items[i];
		for (int k = 0; k < layer->public.object_count; k++) {
			struct map_object **entry = ARRAY_ADD(&contents->objects_by_id);
			if (!entry)
				return false;
			*entry = &layer->objects[k];
		}
	}
	if (contents->objects_by_id.count)
		qsort(contents->objects_by_id.items, contents->objects_by_id.count,
		      sizeof(struct map_object *), compare_objects);
	return true;
}

static bool index_layers(struct map_contents *contents)
{
	for (size_t i = 0; i < contents->layers.count; i++) {
		int id = contents->layers.items[i].public.id;
		if (id && !table_get(&contents->layer_of_id, id) &&
		    !table_add(&contents->layer_of_id, id, i + 1))
			return false;
	}
	return true;
}

static bool prepare_tinting(struct map_contents *contents)
{
	bool tinted = false;
	for (size_t i = 0; i < contents->layers.count; i++)
		tinted |= contents->layers.items[i].public.tint != TL_WHITE;
	for (size_t i = 0; tinted && i < contents->pictures.count; i++)
		if (!picture_prepare_tinting(contents->pictures.items[i]))
			return false;
	return true;
}

bool map_contents_complete(struct map_contents *contents)
{
	contents->info.layer_count = (int)contents->layers.count;
	contents->info.tileset_count = (int)contents->tilesets.count;
	contents->period = lattice_period(&contents->lattice, contents->cells);
	map_measure(contents);
	return index_layers(contents) && sort_objects(contents) && prepare_tinting(contents);
}

tl_map *map_from_contents(struct map_contents *contents)
{
	tl_map *map = contents ? allocate(1, sizeof *map) : NULL;
	if (map)
		map->contents = contents;
	else
		map_contents_destroy(contents);
	return map;
}

void tl_map_destroy(tl_map *map)
{
	if (!map)
		return;
	owned_forget(&map->owned);
	for (struct map_contents *contents = map->contents, *earlier; contents;
	     contents = earlier) {
		earlier = contents->earlier;
		map_contents_destroy(contents);
	}
	free(map);
}
