/* A map's tile layer as a level. Cells are read when needed, so changes are seen at once. */
#include <stdlib.h>

#include <tearless/error.h>

#include "world/collision/parts.h"
#include "world/map/map.h"

struct tile_parts {
	uint64_t key;
	size_t first, count;
};

/* What is worked out from the map's tilesets: again, if the map is reloaded. */
struct tile_table {
	uint64_t contents_id;
	ARRAY(struct tile_parts) tiles; /* those that have parts, in the order of their keys */
	struct parts parts;
	double overhang;    /* how far a part can stick out of its tile */
	struct convex cell; /* about its centre */
};

struct map_level {
	struct terrain terrain;
	const tl_map *map;
	int layer;
	bool whole_cells;
	struct tile_table *table;
};

static struct vec vec_of(struct point point)
{
	return (struct vec){ point.x, point.y };
}

static void shape_cell(struct convex *cell, const struct lattice *lattice)
{
	struct vec points[6];
	if (!lattice_is_staggered(lattice)) {
		struct point centre = lattice_center(lattice, (tl_cell){ 0, 0 });
		for (int i = 0; i < 4; i++) {
			tl_cell diagonal = { i & 1 ? 1 : -1, i & 2 ? 1 : -1 };
			points[i] = vec_scale(
				vec_of(point_sub(lattice_center(lattice, diagonal), centre)), 0.5);
		}
		convex_from_points(cell, points, 4, 0);
		return;
	}
	bool turned = lattice->stagger_columns;
	double half = (turned ? lattice->height : lattice->width) / 2.0;
	double top = (turned ? lattice->width : lattice->height) / -2.0;
	double pitch = lattice_pitch(lattice), tip = pitch - lattice->side;
	const struct vec upright[] = { { 0, 0 },	   { half, tip },    { half, pitch },
				       { 0, pitch + tip }, { -half, pitch }, { -half, tip } };
	for (int i = 0; i < 6; i++)
		points[i] = turned ? (struct vec){ top + upright[i].y, upright[i].x }
				   : (struct vec){ upright[i].x, top + upright[i].y };
	convex_from_points(cell, points, 6, 0);
}

static double overhang_of(const struct part *part, const struct tile *tile,
			  const struct lattice *lattice)
{
	tl_rect bounds = tl_shape_bounds(part->shape, tl_xy(0, 0));
	double width = MAX(box_width(tile->source), 1), height = MAX(box_height(tile->source), 1);
	double out = MAX(MAX(-bounds.x, bounds.x + bounds.width - width),
			 MAX(-bounds.y, bounds.y + bounds.height - height));
	double scale = tile->tileset->fills_cell
			       ? MAX(lattice->width / width, lattice->height / height)
			       : 1;
	/* A turn can bring a corner round to the side. */
	return 1.5 * out * scale;
}

static bool add_tile(struct tile_table *table, const struct tile *tile,
		     const struct lattice *lattice)
{
	size_t first = table->parts.list.count;
	if (!parts_add_tile(&table->parts, &tile->public) ||
	    !ARRAY_RESERVE(&table->tiles, table->tiles.count + 1))
		return false;
	size_t count = table->parts.list.count - first;
	if (count)
		table->tiles.items[table->tiles.count++] =
			(struct tile_parts){ tile_key(tile), first, count };
	for (size_t i = first; i < first + count; i++) {
		double overhang = overhang_of(&table->parts.list.items[i], tile, lattice);
		table->overhang = MAX(table->overhang, overhang);
	}
	return true;
}

static bool table_update(struct tile_table *table, const struct map_contents *contents)
{
	if (table->contents_id == contents->id)
		return true;
	table->contents_id = contents->id;
	table->tiles.count = table->parts.list.count = 0;
	table->overhang = 0;
	shape_cell(&table->cell, &contents->lattice);
	for (size_t set = 0; set < contents->tilesets.count; set++) {
		const struct tileset *tileset = contents->tilesets.items[set];
		for (int i = 0; i < tileset->public.tile_count; i++)
			if (!add_tile(table, &tileset->tiles[i], &contents->lattice))
				return false;
	}
	return true;
}

static int compare_keys(const void *key, const void *entry)
{
	uint64_t a = *(const uint64_t *)key, b = ((const struct tile_parts *)entry)->key;
	return (a > b) - (a < b);
}

static bool visit_cell(const struct map_level *level, const struct layer *layer, tl_cell cell,
		       piece_visitor *visitor, void *data)
{
	const struct map_contents *contents = level->map->contents;
	const struct tile_table *table = level->table;
	const struct look *look = map_look_at(contents, layer, cell);
	if (!look->tile)
		return true;
	uint64_t key = tile_key(look->tile);
	const struct tile_parts *own =
		table->tiles.count ? bsearch(&key, table->tiles.items, table->tiles.count,
					     sizeof *own, compare_keys)
				   : NULL;
	struct piece piece = {
		.shape = &table->cell, .column = cell.x, .row = cell.y, .tile = look->gid
	};
	if (!own) {
		piece.at =
			vec_of(point_add(lattice_center(&contents->lattice, cell), layer->offset));
		piece.one_way = says_one_way(look->tile->public.properties, false);
		return !level->whole_cells || visitor(&piece, data);
	}

	struct convex placed;
	piece.shape = &placed;
	piece.at = vec_of(point_add(lattice_anchor(&contents->lattice, cell), layer->offset));
	for (size_t i = own->first; i < own->first + own->count; i++) {
		part_place(&placed, &table->parts.list.items[i], look->tile, &look->pose);
		piece.one_way = table->parts.list.items[i].one_way;
		if (!visitor(&piece, data))
			return false;
	}
	return true;
}

/* The layer, unless it has no tiles, and how far its pieces can be from their cells' anchors. */
static const struct layer *layer_and_reach(const struct map_level *level, struct aabb *reach)
{
	const struct layer *layer = map_layer(level->map, level->layer);
	if (!layer || layer->public.type != TL_MAP_TILES || box_is_empty(layer->cells.used))
		return NULL;
	const struct lattice *lattice = &level->map->contents->lattice;
	table_update(level->table, level->map->contents);
	tl_cell any = { 0, 0 };
	struct vec centre =
		vec_of(point_sub(lattice_center(lattice, any), lattice_anchor(lattice, any)));
	struct aabb tiles = { vec_of(layer->reach.low), vec_of(layer->reach.high) };
	*reach = aabb_union(aabb_grow(tiles, level->table->overhang),
			    aabb_move(convex_bounds(&level->table->cell), centre));
	*reach = aabb_move(*reach, vec_of(layer->offset));
	return layer;
}

static bool map_visit(const struct terrain *terrain, struct aabb area, piece_visitor *visitor,
		      void *data)
{
	const struct map_level *level = CONTAINER_OF(terrain, const struct map_level, terrain);
	struct aabb reach;
	const struct layer *layer = layer_and_reach(level, &reach);
	if (!layer)
		return true;
	struct area anchors = { { area.low.x - reach.high.x, area.low.y - reach.high.y },
				{ area.high.x - reach.low.x, area.high.y - reach.low.y } };
	struct walk walk = walk_start(&level->map->contents->lattice, layer->cells.used, anchors);
	for (struct run run; walk_next(&walk, &run);) {
		for (int i = 0; i < run.count; i++) {
			tl_cell cell = { run.first.x + i * run.step.x,
					 run.first.y + i * run.step.y };
			if (!visit_cell(level, layer, cell, visitor, data))
				return false;
		}
	}
	return true;
}

static struct aabb map_occupied(const struct terrain *terrain)
{
	const struct map_level *level = CONTAINER_OF(terrain, const struct map_level, terrain);
	struct aabb reach;
	const struct layer *layer = layer_and_reach(level, &reach);
	if (!layer)
		return (struct aabb){ 0 };
	struct area cells = lattice_area(&level->map->contents->lattice, layer->cells.used);
	return (struct aabb){ vec_add(vec_of(cells.low), reach.low),
			      vec_add(vec_of(cells.high), reach.high) };
}

static void map_level_destroy(struct terrain *terrain)
{
	struct map_level *level = CONTAINER_OF(terrain, struct map_level, terrain);
	if (level->table) {
		free(level->table->tiles.items);
		free(level->table->parts.list.items);
	}
	free(level->table);
	free(level);
}

static const struct terrain_type map_type = {
	.visit = map_visit,
	.occupied = map_occupied,
	.destroy = map_level_destroy,
};

tl_body tl_space_add_tiles_sized(tl_space *space, const tl_map *map, int index, bool whole_cells,
				 const tl_body_options *theirs, size_t options_size)
{
	const struct layer *layer = map_layer(map, index);
	if (!layer || layer->public.type != TL_MAP_TILES)
		return tl_fail("cannot add layer %d to the space: the map has no such tile layer.",
			       index);
	struct map_level *level = allocate(1, sizeof *level);
	if (!level)
		return 0;
	const struct lattice *lattice = &map->contents->lattice;
	*level = (struct map_level){
		{ &map_type, aabb_grow(aabb_of_point((struct vec){ 0, 0 }), TL_SPACE_EXTENT),
		  3.0 * MAX(lattice->width, lattice->height) },
		map,
		index,
		whole_cells,
		allocate(1, sizeof *level->table),
	};
	if (!level->table || !table_update(level->table, map->contents)) {
		map_level_destroy(&level->terrain);
		return 0;
	}
	tl_body_options options;
	options_read(&options, sizeof options, theirs, options_size);
	options.one_way = says_one_way(layer->public.properties, options.one_way);
	return space_add_terrain(space, &level->terrain, tl_xy(0, 0), &options, sizeof options);
}
