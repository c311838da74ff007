#include "town.h"

#include <math.h>
#include <string.h>

#define MOST_GOALS 512
#define HEADROOM 48 /* in pixels: nobody walks out of the camera's sight */

bool thing_is(const struct thing *thing, const char *class_name)
{
	return strcmp(thing->object->class_name, class_name) == 0;
}

bool area_has(struct area area, tl_cell cell)
{
	return cell.x >= area.first.x && cell.x <= area.last.x && cell.y >= area.first.y &&
	       cell.y <= area.last.y;
}

tl_cell cell_of(tl_vec2 at)
{
	return (tl_cell){ (int)floorf(at.x + 0.5f), (int)floorf(at.y + 0.5f) };
}

tl_vec2 town_to_pixels(const struct town *town, tl_vec2 at)
{
	const tl_map_info *info = tl_map_get_info(town->map);
	tl_vec2 origin = tl_map_cell_center(town->map, -1, tl_cell_xy(0, 0));
	return tl_xy(origin.x + (at.x - at.y) * (float)info->cell_width / 2,
		     origin.y + (at.x + at.y) * (float)info->cell_height / 2);
}

tl_cell town_cell_at(const struct town *town, tl_vec2 pixels)
{
	tl_cell cell = { 0 };
	tl_map_cell_at(town->map, -1, pixels, &cell);
	return cell;
}

bool town_is_open(const struct town *town, tl_cell cell)
{
	return tl_path_grid_get(town->grid, cell) != TL_PATH_WALL;
}

float town_ease(const struct town *town, tl_vec2 at)
{
	int cost = tl_path_grid_get(town->grid, cell_of(at));
	return 1 / (float)(cost == TL_PATH_WALL ? town->gateway_cost : cost);
}

static void build_flow(struct town *town, int place)
{
	struct area area = town->places[place];
	tl_cell goals[MOST_GOALS];
	int count = 0;
	for (int y = area.first.y; y <= area.last.y; y++)
		for (int x = area.first.x; x <= area.last.x && count < MOST_GOALS; x++)
			goals[count++] = (tl_cell){ x, y };
	tl_flow_build(town->flows[place], goals, count);
}

bool town_gate_is_open(const struct town *town)
{
	return town_is_open(town, town->things[town->gate].cell);
}

void town_set_gate(struct town *town, bool open)
{
	tl_path_grid_set(town->grid, town->things[town->gate].cell,
			 open ? town->gateway_cost : TL_PATH_WALL);
	for (int place = 0; place < town->place_count; place++)
		build_flow(town, place);
}

/* A grid knows only the map's tiles, so each object closes the square that it stands on. */
static void add_thing(struct town *town, const tl_map_object *object)
{
	tl_cell cell = town_cell_at(town, object->at);
	struct thing *thing = &town->things[town->thing_count];
	*thing = (struct thing){ object, tl_map_get_tile(town->map, object->tile), cell };
	if (thing_is(thing, "gate")) {
		town->gate = town->thing_count;
		town->gateway_cost = tl_path_grid_get(town->grid, cell);
	}
	town->thing_count++;

	int reach = tl_property_int(object->properties, "footprint", 1) / 2;
	for (int y = -reach; y <= reach; y++)
		for (int x = -reach; x <= reach; x++)
			tl_path_grid_set(town->grid, (tl_cell){ cell.x + x, cell.y + y },
					 TL_PATH_WALL);
	if (thing_is(thing, "house") && town->place_count < FIRST_HOUSE + MOST_HOUSES) {
		tl_cell door = { cell.x, cell.y + reach + 1 };
		town->places[town->place_count++] = (struct area){ door, door };
	}
}

static void close_the_edges(struct town *town)
{
	tl_rect room = { town->view.x + HEADROOM, town->view.y + HEADROOM,
			 town->view.width - 2 * HEADROOM, town->view.height - 1.5f * HEADROOM };
	tl_cell size = tl_path_grid_size(town->grid);
	for (tl_cell cell = { 0 }; cell.y < size.y; cell.y++)
		for (cell.x = 0; cell.x < size.x; cell.x++)
			if (!tl_rect_contains(room, tl_path_grid_cell_center(town->grid, cell)))
				tl_path_grid_set(town->grid, cell, TL_PATH_WALL);
}

/* On an isometric map, a rectangle's first and third corners are its top and bottom. */
static bool read_area(struct town *town, enum place place, const char *name)
{
	const tl_map_object *object = tl_map_find_object(town->map, name);
	if (!object)
		return false;
	tl_vec2 inward = { 0, 1 }, bottom = object->points[object->point_count / 2];
	town->places[place].first = town_cell_at(town, tl_vec2_add(object->points[0], inward));
	town->places[place].last = town_cell_at(town, tl_vec2_sub(bottom, inward));
	return true;
}

bool town_init(struct town *town, const tl_map *map)
{
	*town = (struct town){ .map = map, .place_count = FIRST_HOUSE };
	const tl_map_object *view = tl_map_find_object(map, "view");
	const tl_map_object *start = tl_map_find_object(map, "start");
	int things = tl_map_find_layer(map, "things");
	town->hiding_layer = tl_map_find_layer(map, "hiding places");
	if (!view || !start || things < 0 || town->hiding_layer < 0 ||
	    !read_area(town, MARKET, "market") || !read_area(town, FIELDS, "fields"))
		return false;
	town->view = view->bounds;
	town->start = town_cell_at(town, start->at);
	town->hiding_count = tl_map_get_layer(map, town->hiding_layer)->object_count;

	town->grid = tl_path_grid_create_from_map(map);
	if (!town->grid)
		return false;
	close_the_edges(town);
	const tl_map_object *object;
	for (int i = 0; i < MOST_THINGS && (object = tl_map_get_object(map, things, i)); i++)
		if (object->tile)
			add_thing(town, object);
	if (!town->gateway_cost || town->place_count == FIRST_HOUSE ||
	    town->hiding_count < LEAST_HIDING_PLACES)
		return tl_fail(
			"village.tmj needs a gate on open ground, a house and %d hiding places.",
			LEAST_HIDING_PLACES);
	for (int place = 0; place < town->place_count; place++) {
		town->flows[place] = tl_flow_create(town->grid);
		if (!town->flows[place])
			return false;
	}
	town_set_gate(town, true);
	return true;
}

void town_free(struct town *town)
{
	for (int place = 0; place < town->place_count; place++)
		tl_flow_destroy(town->flows[place]);
	tl_path_grid_destroy(town->grid);
}
