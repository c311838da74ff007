#include <math.h>

#include "base/util.h"
#include "paths/model.h"
#include "support/test.h"

/* By gid: 1 grass, 2 water, 3 mud, 4 a bridge, 5 a rock, 6 a cost that cannot be. */
#define TILESET \
	"<tileset firstgid='1' name='land' tilewidth='32' tileheight='32' tilecount='6' " \
	"columns='0'>" \
	"<tile id='0'/>" \
	"<tile id='1'><properties><property name='solid' type='bool' value='true'/>" \
	"<property name='sail' type='int' value='2'/></properties></tile>" \
	"<tile id='2'><properties><property name='cost' type='int' " \
	"value='5'/></properties></tile>" \
	"<tile id='3'><properties><property name='solid' type='bool' " \
	"value='false'/></properties></tile>" \
	"<tile id='4'><objectgroup><object id='1' width='9' height='9'/></objectgroup></tile>" \
	"<tile id='5'><properties><property name='cost' type='float' " \
	"value='1.5'/></properties></tile>" \
	"</tileset>"

#define LAYER(name, gids) \
	"<layer name='" name "' width='6' height='1'><data encoding='csv'>" gids "</data></layer>"

static tl_map *decode(const char *attributes, const char *layers)
{
	char text[4096];
	int size = snprintf(text, sizeof text,
			    "<map version='1.8' tilewidth='32' tileheight='24' %s>%s%s</map>",
			    attributes, TILESET, layers);
	tl_map *map = tl_map_decode(text, size, "land.tmx");
	if (!map)
		fail_msg("%s", tl_error());
	return map;
}

static tl_map *river(void)
{
	return decode("orientation='orthogonal' width='6' height='1'",
		      LAYER("ground", "1,2,2,3,1,0") "<group name='things'>" LAYER(
			      "top", "0,0,4,0,5,0") "</group><objectgroup name='people'/>");
}

static void assert_costs(const tl_path_grid *grid, const char *digits)
{
	assert_non_null(grid);
	char found[7] = "";
	for (int x = 0; x < 6; x++)
		found[x] = (char)('0' + tl_path_grid_get(grid, (tl_cell){ x, 0 }));
	assert_string_equal(found, digits);
}

static void walls_and_costs_come_from_layers_and_properties(void **state)
{
	static const struct {
		tl_path_map_options options;
		const char *costs;
	} cases[] = {
		{ { 0 }, "101511" },
		{ { .layer = "ground" }, "100511" },
		{ { .layer = "things", .empty_is_wall = true }, "001010" },
		{ { .walls = "things" }, "100501" },
		{ { .shapes_are_walls = true, .empty_is_wall = true }, "101500" },
		{ { .wall_property = "dry", .cost_property = "sail" }, "122111" },
	};
	tl_map *map = river();
	for (size_t i = 0; i < LENGTH(cases); i++) {
		tl_path_grid *grid = tl_path_grid_create_from_map_with(map, &cases[i].options);
		assert_costs(grid, cases[i].costs);
		tl_path_grid_destroy(grid);
	}
	tl_map_destroy(map);
}

static void changed_tiles_are_read_again_unless_one_is_wrong(void **state)
{
	tl_map *map = river();
	tl_path_grid *grid = tl_path_grid_create_from_map(map);
	assert_true(tl_map_set(map, 0, tl_cell_xy(1, 0), 3 | TL_TILE_FLIP_X));
	assert_true(tl_path_grid_read_map(grid, map));
	assert_costs(grid, "151511");

	assert_true(tl_map_set(map, 0, tl_cell_xy(0, 0), 2) &&
		    tl_map_set(map, 0, tl_cell_xy(5, 0), 6));
	assert_false(tl_path_grid_read_map(grid, map));
	assert_contains(tl_error(), "tile 5 of the tileset \"land\"");
	assert_costs(grid, "151511");
	assert_null(
		tl_path_grid_create_from_map_with(map, &(tl_path_map_options){ .walls = "wals" }));
	assert_contains(tl_error(), "wals");
	assert_null(tl_path_grid_create_from_map_with(map,
						      &(tl_path_map_options){ .layer = "people" }));
	assert_null(tl_path_grid_create_from_map(NULL));
	tl_path_grid_destroy(grid);
	tl_map_destroy(map);
}

/* The cells that share a side with it on the map are those that are one step away in the grid. */
static void assert_neighbors_touch(tl_path_grid *grid, const tl_map *map, tl_cell cell, int sides)
{
	tl_vec2 center = tl_map_cell_center(map, 0, cell);
	assert_near(tl_vec2_length(tl_vec2_sub(tl_path_grid_cell_center(grid, cell), center)), 0);
	for (int i = 0; i < 25; i++) {
		tl_cell other = { cell.x + i % 5 - 2, cell.y + i / 5 - 2 }, under;
		if (tl_path_find(grid, cell, other, NULL, 0).cost != 1)
			continue;
		tl_vec2 there = tl_map_cell_center(map, 0, other);
		tl_map_cell_at(map, 0, tl_vec2_lerp(center, there, 0.55f), &under);
		assert_cell(under, other.x, other.y);
		sides--;
	}
	assert_int_equal(sides, 0);
}

static void an_infinite_map_of_any_orientation_keeps_its_cells(void **state)
{
	static const char *const orientations[] = { "orthogonal", "isometric", "staggered",
						    "hexagonal" };
	for (int i = 0; i < 32; i++) {
		char attributes[256];
		snprintf(attributes, sizeof attributes,
			 "infinite='1' width='1' height='1' hexsidelength='12' orientation='%s' "
			 "staggeraxis='%s' staggerindex='%s'",
			 orientations[i / 8], i & 1 ? "x" : "y", i & 2 ? "even" : "odd");
		tl_map *map =
			decode(attributes,
			       "<layer name='ground' offsetx='5'><data encoding='csv'/></layer>");
		int first = i & 4 ? -21 : -20;
		assert_true(tl_map_set(map, 0, tl_cell_xy(first, first), 3) &&
			    tl_map_set(map, 0, tl_cell_xy(9, 9), 2));
		tl_path_grid *grid = tl_path_grid_create_from_map_with(
			map, &(tl_path_map_options){ .layer = "ground" });
		assert_int_equal(tl_path_grid_get(grid, (tl_cell){ first, first }), 5);
		assert_int_equal(tl_path_grid_get(grid, (tl_cell){ 9, 9 }), TL_PATH_WALL);
		for (int at = -7; at < 3; at++)
			assert_neighbors_touch(grid, map, (tl_cell){ at, at }, i / 8 == 3 ? 6 : 4);
		for (int step = 0; step < 100; step++) {
			tl_vec2 point = tl_xy(3.25f * step - 160, 90 - 1.75f * step);
			tl_cell ours, maps;
			tl_path_grid_cell_at(grid, point, &ours);
			tl_map_cell_at(map, 0, point, &maps);
			assert_memory_equal(&ours, &maps, sizeof ours);
		}
		tl_path_grid_destroy(grid);
		tl_map_destroy(map);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(walls_and_costs_come_from_layers_and_properties),
		cmocka_unit_test(changed_tiles_are_read_again_unless_one_is_wrong),
		cmocka_unit_test(an_infinite_map_of_any_orientation_keeps_its_cells),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
