/*
 * A Tiled map is refused by a file's name, or can be drawn, walked on, searched and edited. Form
 * feeds part the input into the map, the file "f.tsx" and the file "f.tx".
 */
#include "fuzz/assets.h"
#include "world/map/export.h"

/* Past this many cells, all is the same but slower. */
#define MOST_CELLS 2048

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	fuzz_picture();
	return 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the document */
static void check_properties(const tl_property *parent)
{
	const tl_property *member;
	for (int i = 0; i < 16 && (member = tl_property_get(parent, i)); i++) {
		require(member->text && member->type_name &&
			tl_property_find(parent, member->name));
		tl_property_int(parent, member->name, 0);
		check_properties(member);
	}
}

static void check_objects(const tl_map *map)
{
	for (const tl_map_object *o = NULL; (o = tl_map_next_object(map, NULL, o));) {
		require(!o->id || tl_map_object_by_id(map, o->id)->id == o->id);
		require(!o->tile || tl_map_get_tile(map, o->tile));
		require((o->shape == TL_MAP_TEXT) == (o->text != NULL));
		require(isfinite(o->angle) && o->bounds.width >= 0 && o->bounds.height >= 0);
		check_properties(o->properties);
	}
}

static bool is_modest(const tl_map *map)
{
	const struct layer *layer;
	for (int i = 0; (layer = map_layer(map, i)); i++)
		if ((double)box_width(layer->cells.used) * box_height(layer->cells.used) >
		    MOST_CELLS)
			return false;
	return true;
}

static void draw(const tl_map *map, tl_vec2 at, tl_space *space)
{
	tl_surface *surface = tl_surface_create(24, 16);
	tl_canvas *canvas = tl_surface_begin(surface);
	tl_canvas *view = tl_view(canvas, &(tl_view_options){ .camera = at });
	tl_draw_map_with(view, map, &(tl_map_options){ .time = 31536000.07 });
	tl_draw_map_with(tl_view(view, &(tl_view_options){ .angle = 1 }), map,
			 &(tl_map_options){ .y_sort = true, .filter = TL_FILTER_BILINEAR });
	export_draw(canvas, map);
	tl_draw_space(view, space, TL_WHITE);
	require(tl_surface_end(surface) || strstr(tl_error(), "in view"));
	tl_surface_destroy(surface);
}

static void collide(const tl_map *map, tl_vec2 at, tl_space *space)
{
	for (int i = 0; i < MIN(tl_map_get_info(map)->layer_count, 8); i++)
		if (!tl_space_add_tiles(space, map, i, true))
			tl_space_add_objects(space, map, i);
	tl_vec2 above = tl_vec2_sub(at, tl_xy(9, 20));
	tl_hit hit = tl_space_raycast(space, above, at);
	require(hit.fraction >= 0 && hit.fraction <= 1);
	tl_body walker = tl_space_add(space, tl_shape_rect((tl_rect){ 0, 0, 3, 4 }), above);
	tl_slide slide = tl_body_move(space, walker, tl_xy(20, 40), 1);
	require(isfinite(slide.at.x + slide.at.y + slide.velocity.x + slide.velocity.y));
	tl_space_contacts(space, NULL);
}

static void find_a_way(const tl_map *map)
{
	const tl_map_info *info = tl_map_get_info(map);
	tl_path_grid *grid = (double)info->columns * info->rows <= MOST_CELLS
				     ? tl_path_grid_create_from_map(map)
				     : NULL;
	tl_cell from = info->first_cell,
		to = { from.x + info->columns - 1, from.y + info->rows - 1 };
	tl_path path = tl_path_find(grid, from, to, NULL, 0);
	require((path.status == TL_PATH_FOUND) == tl_path_exists(grid, from, to));
	tl_vec2 ours = tl_path_grid_cell_center(grid, to), maps = tl_map_cell_center(map, -1, to);
	require(!grid || (ours.x == maps.x && ours.y == maps.y));
	tl_path_grid_destroy(grid);
}

static void edit_and_undo(tl_map *map, int layer)
{
	tl_cell cell = tl_map_get_info(map)->first_cell;
	uint32_t loaded = tl_map_get(map, layer, cell);
	tl_map_set(map, layer, cell, loaded ? loaded ^ TL_TILE_FLAGS : 1);
	tl_map_show_layer(map, layer, false);
	tl_map_show_object(map, tl_map_get_object(map, layer, 0), false);
	uint32_t edited = tl_map_get(map, layer, cell);
	char bytes[256];
	size_t size = tl_map_save(map, bytes, sizeof bytes);
	require(tl_map_reset(map) && tl_map_get(map, layer, cell) == loaded);
	require(tl_map_restore(map, bytes, size) && tl_map_get(map, layer, cell) == edited);
	require(tl_map_reset(map));
}

static void use(tl_map *map)
{
	const tl_map_info *info = tl_map_get_info(map);
	check_properties(info->properties);
	check_objects(map);
	if (is_modest(map)) {
		tl_vec2 at = tl_map_cell_center(map, 0, info->first_cell);
		tl_space *space = tl_space_create();
		collide(map, at, space);
		draw(map, at, space);
		tl_space_destroy(space);
	}
	find_a_way(map);
	for (int layer = 0; layer < MIN(info->layer_count, 4); layer++)
		edit_and_undo(map, layer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *const names[] = { "f.tmx", "f.tsx", "f.tx" };
	for (size_t i = 0; i < LENGTH(names); i++) {
		const uint8_t *end = memchr(data, '\f', size);
		size_t part = end ? (size_t)(end - data) : size;
		fuzz_file(names[i], data, part);
		data += part + (end != NULL);
		size -= part + (end != NULL);
	}
	tl_fail("nothing has failed.");
	tl_map *map = tl_map_load(NULL, "f.tmx");
	if (map)
		use(map);
	else
		require(strstr(tl_error(), ": "));
	tl_map_destroy(map);
	return 0;
}
