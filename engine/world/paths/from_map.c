#include <tearless/error.h>
#include <tearless/map.h>

#include "world/paths/grid.h"

#define NO_LAYER (-1)

/* The options, with their defaults and with layers by number. */
struct reading {
	const tl_map *map;
	tl_path_map_options options;
	int layer, walls;
};

static bool find_layer(const tl_map *map, const char *name, int *layer)
{
	*layer = name ? tl_map_find_layer(map, name) : NO_LAYER;
	if (*layer == NO_LAYER)
		return !name;
	tl_map_layer_type kind = tl_map_get_layer(map, *layer)->type;
	return kind == TL_MAP_TILES || kind == TL_MAP_GROUP ||
	       tl_fail("the layer \"%s\" has no cells to walk on. Name a tile layer, or a group.",
		       name);
}

static bool reading_init(struct reading *reading, const tl_map *map,
			 const tl_path_map_options *options, size_t options_size)
{
	*reading = (struct reading){ .map = map };
	tl_path_map_options *ours = &reading->options;
	options_read(ours, sizeof *ours, options, options_size);
	ours->wall_property = ours->wall_property ? ours->wall_property : "solid";
	ours->cost_property = ours->cost_property ? ours->cost_property : "cost";
	if (!map)
		return tl_fail("there is no map to make a path grid from.");
	return find_layer(map, ours->layer, &reading->layer) &&
	       find_layer(map, ours->walls, &reading->walls);
}

static bool is_within(const tl_map *map, int layer, int group)
{
	while (layer != NO_LAYER && layer != group)
		layer = tl_map_get_layer(map, layer)->parent;
	return layer == group;
}

static bool read_tile_cost(const struct reading *reading, const tl_map_tile *tile, int *cost)
{
	const char *name = reading->options.cost_property;
	if (!tl_property_find(tile->properties, name))
		return true;
	float value = tl_property_float(tile->properties, name, -1);
	if (!(value >= 0 && value <= TL_PATH_MAX_COST) || value != (int)value)
		return tl_fail("tile %d of the tileset \"%s\": \"%s\" must be a whole number from "
			       "1 to %d, or 0 for a wall.",
			       tile->id, tile->tileset->name, name, TL_PATH_MAX_COST);
	*cost = (int)value;
	return true;
}

/* Back to front, so that a bridge overrules the river under it. */
static bool read_cell(const struct reading *reading, tl_cell cell, uint8_t *result)
{
	const tl_map *map = reading->map;
	const tl_path_map_options *options = &reading->options;
	bool wall = false, empty = true;
	int cost = 1;
	*result = TL_PATH_WALL;
	for (int layer = 0, count = tl_map_get_info(map)->layer_count; layer < count; layer++) {
		const tl_map_tile *tile = tl_map_get_tile(map, tl_map_get(map, layer, cell));
		if (tile && options->walls && is_within(map, layer, reading->walls))
			return true;
		if (!tile || !is_within(map, layer, reading->layer))
			continue;
		empty = false;
		wall = tl_property_bool(tile->properties, options->wall_property,
					wall || (options->shapes_are_walls && tile->shape_count));
		if (!read_tile_cost(reading, tile, &cost))
			return false;
	}
	if (!wall && !(empty && options->empty_is_wall))
		*result = cost;
	return true;
}

static bool read_cells(const struct reading *reading, tl_path_grid *grid)
{
	/* No search is under way, and a trail has more than a byte for each cell. */
	uint8_t *costs = (uint8_t *)grid->search.trail, *next = costs;
	tl_cell origin = tl_path_grid_first_cell(grid), size = tl_path_grid_size(grid);
	for (int y = 0; y < size.y; y++)
		for (int x = 0; x < size.x; x++)
			if (!read_cell(reading, (tl_cell){ origin.x + x, origin.y + y }, next++))
				return false;
	tl_path_grid_set_all(grid, costs);
	return true;
}

tl_path_grid *tl_path_grid_create_from_map_sized(const tl_map *map,
						 const tl_path_map_options *options,
						 size_t options_size)
{
	struct reading reading;
	if (!reading_init(&reading, map, options, options_size))
		return NULL;
	const tl_map_info *info = tl_map_get_info(map);
	tl_path_grid_options layout = {
		.tiling = info->orientation == TL_MAP_HEXAGONAL	  ? TL_PATH_HEXAGONS
			  : info->orientation == TL_MAP_STAGGERED ? TL_PATH_STAGGERED
								  : TL_PATH_SQUARES,
		.corners = reading.options.corners,
		.first_cell = info->first_cell,
		.stagger_columns = info->stagger_columns,
		.stagger_even = info->stagger_even,
	};
	/* An infinite map may have no cells yet. */
	tl_path_grid *grid =
		tl_path_grid_create_with(MAX(info->columns, 1), MAX(info->rows, 1), &layout);
	if (!grid || !read_cells(&reading, grid)) {
		tl_path_grid_destroy(grid);
		return NULL;
	}
	layout_follow_map(grid->layout, map, reading.layer);
	return grid;
}

bool tl_path_grid_read_map_sized(tl_path_grid *grid, const tl_map *map,
				 const tl_path_map_options *options, size_t options_size)
{
	struct reading reading;
	if (!grid)
		return tl_fail("there is no path grid to read the map into.");
	return reading_init(&reading, map, options, options_size) && read_cells(&reading, grid);
}
