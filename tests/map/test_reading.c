#include "map/maps.h"
#include "world/map/map.h"

static void each_path_is_relative_to_the_file_that_names_it(void **state)
{
	/* F1 and F6. The template's tileset is not one of the map's. */
	assert_int_equal(mkdir("maps", 0700) | mkdir("sets", 0700) | mkdir("sets/things", 0700), 0);
	write_file("sets/a.tsx",
		   "<tileset tilewidth='8' tileheight='8'><image source='..\\tiles.png'/>"
		   "<properties><property name='tune' type='file' value='.\\a.ogg'/>"
		   "</properties></tileset>");
	write_file("sets/b.tsj", "{\"tilewidth\":8, \"tileheight\":8, \"image\":\"../flat.png\"}");
	write_file("sets/things/a.tx", "<template><tileset firstgid='50' source='../a.tsx'/>"
				       "<object gid='52'/></template>");
	write_file("sets/things/b.tj", "{\"type\":\"template\", \"object\":{\"gid\":2147483650},"
				       "\"tileset\":{\"firstgid\":1, \"source\":\"..\\\\b.tsj\"}}");
	write_file(
		"maps/m.tmx",
		MAP("width='1' height='1'") "<tileset firstgid='1' source='..\\sets\\a.tsx'/>"
					    "<objectgroup><object template='../sets/things/a.tx'/>"
					    "<object template='../sets/things/b.tj'/>"
					    "<object "
					    "template='../sets/things/../things/b.tj'/></"
					    "objectgroup></map>");
	tl_map *map = tl_map_load(NULL, "maps/m.tmx");
	assert_non_null(map);
	assert_int_equal(tl_map_get_info(map)->tileset_count, 2);
	assert_int_equal(tl_map_get_object(map, 0, 0)->tile, 3);
	assert_int_equal(tl_map_get_object(map, 0, 2)->tile, TL_TILE_FLIP_X | 10);
	assert_int_equal(tl_image_pixel(tl_map_get_tile(map, 10)->image, 8, 0), flat_color(GREEN));
	assert_string_equal(tl_property_text(tl_map_get_tileset(map, 0)->properties, "tune", ""),
			    "maps/../sets/a.ogg");
	assert_int_equal(map->contents->files.count, 7);
	for (size_t i = 0; i < map->contents->files.count; i++)
		assert_int_equal(access(map->contents->files.items[i], R_OK), 0);
	tl_map_destroy(map);
}

static void tiles_are_counted_from_the_image_and_gaps_in_ids_are_kept(void **state)
{
	/* F2, and F5's parts of an image. */
	tl_map *map =
		map_of(MAP("width='1' height='1'") "<tileset firstgid='1' tilewidth='6' "
						   "tileheight='6' margin='1' spacing='2'>"
						   "<image source='tiles.png'/></tileset><tileset "
						   "firstgid='100'>"
						   "<tile id='200000000' x='8' y='2' width='5' "
						   "height='3'><image source='tiles.png'/></tile>"
						   "<tile id='3'><image "
						   "source='flat.png'/></tile></tileset></map>");
	assert_int_equal(tl_map_get_tileset(map, 0)->tile_count, 8);
	assert_memory_equal(&tl_map_get_tile(map, 6)->source, (&(tl_rect){ 9, 9, 6, 6 }),
			    sizeof(tl_rect));
	assert_null(tl_map_get_tile(map, 9));
	assert_null(tl_map_get_tile(map, 100));
	assert_int_equal(tl_map_get_tile(map, 103)->source.width, 32);
	assert_memory_equal(&tl_map_get_tile(map, 200000100)->source, (&(tl_rect){ 8, 2, 5, 3 }),
			    sizeof(tl_rect));
	tl_map_destroy(map);
}

static const char *const typed_maps[] = {
	MAP("width='1' height='1' class='cave'") "<future><layer/></future><properties>"
						 "<property name='n' type='int' "
						 "value='-3'/><property name='f' type='float' "
						 "value='0.25'/>"
						 "<property name='b' type='bool' "
						 "value='true'/><property name='c' type='color' "
						 "value='#80112233'/>"
						 "<property name='s'>two\nlines &amp; "
						 "more</property><property name='o' type='object' "
						 "value='7'/>"
						 "<property name='stats' type='class' "
						 "propertytype='Stats'><properties>"
						 "<property name='hp' type='int' "
						 "value='9'/><property name='glow' type='color' "
						 "value='#ff00ff00'/>"
						 "</properties></property><property name='list' "
						 "type='list'><item value='a'/>"
						 "<item type='list'><item type='int' "
						 "value='5'/></item></property></properties></map>",

	"{\"orientation\":\"orthogonal\", \"tilewidth\":8, \"tileheight\":8, \"width\":1, "
	"\"height\":1,"
	"\"class\":\"cave\", \"layers\":[{\"type\":\"future\"}], \"properties\":["
	"{\"name\":\"n\", \"type\":\"int\", \"value\":-3}, {\"name\":\"f\", \"type\":\"float\", "
	"\"value\":0.25},"
	"{\"name\":\"b\", \"type\":\"bool\", \"value\":true},"
	"{\"name\":\"c\", \"type\":\"color\", \"value\":\"#80112233\"},"
	"{\"name\":\"s\", \"type\":\"string\", \"value\":\"two\\nlines & more\"},"
	"{\"name\":\"o\", \"type\":\"object\", \"value\":7},"
	"{\"name\":\"stats\", \"type\":\"class\", \"propertytype\":\"Stats\","
	"\"value\":{\"hp\":9, \"glow\":\"#ff00ff00\"}},"
	"{\"name\":\"list\", \"type\":\"list\", \"value\":[{\"type\":\"string\", \"value\":\"a\"},"
	"{\"type\":\"list\", \"value\":[{\"type\":\"int\", \"value\":5}]}]}]}",
};

static void properties_have_their_types_in_both_formats_and_the_unknown_is_skipped(void **state)
{
	/* F5 */
	for (size_t i = 0; i < LENGTH(typed_maps); i++) {
		tl_map *map = map_of(typed_maps[i]);
		const tl_property *all = tl_map_get_info(map)->properties;
		assert_string_equal(tl_map_get_info(map)->class_name, "cave");
		assert_int_equal(tl_map_get_info(map)->layer_count, 0);
		assert_int_equal(tl_property_int(all, "n", 0), -3);
		assert_true(tl_property_float(all, "f", 0) == 0.25f);
		assert_true(tl_property_bool(all, "b", false));
		assert_int_equal(tl_property_color(all, "c", 0), 0x80112233);
		assert_string_equal(tl_property_text(all, "s", ""), "two\nlines & more");
		assert_int_equal(tl_property_find(all, "o")->type, TL_PROPERTY_OBJECT);
		assert_int_equal(tl_property_int(all, "s", 42), 42);
		const tl_property *stats = tl_property_find(all, "stats"),
				  *list = tl_property_get(all, 7);
		assert_string_equal(stats->type_name, "Stats");
		assert_int_equal(tl_property_int(stats, "hp", 0), 9);
		assert_int_equal(tl_property_color(stats, "glow", 0), 0xff00ff00);
		assert_string_equal(tl_property_get(list, 0)->text, "a");
		assert_true(tl_property_get(tl_property_get(list, 1), 0)->number == 5);
		assert_null(tl_property_get(list, 2));
		tl_map_destroy(map);
	}
}

#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"

static void an_object_inherits_from_its_template_and_then_from_its_tile(void **state)
{
	write_file("c.tsx", "<tileset tilewidth='8' tileheight='8'><image source='flat.png'/>"
			    "<tile id='0' type='crate'><properties>" PROPERTY("a", "tile")
				    PROPERTY("b", "tile")
					    PROPERTY("c", "tile") "</properties></tile></tileset>");
	write_file("c.tx",
		   "<template><tileset firstgid='1' source='c.tsx'/>"
		   "<object name='box' gid='1' width='20' height='10'><properties>" PROPERTY(
			   "a", "template")
			   PROPERTY("b", "template") "</properties></object></template>");
	tl_map *map = map_of(MAP(
		"width='1' height='1'") "<tileset firstgid='1' source='c.tsx'/><objectgroup>"
					"<object id='9' template='c.tx' "
					"width='30' height='12' gid='0'><properties>" PROPERTY(
						"a", "own") "</properties></object><object id='4' "
							    "template='c.tx' gid='2' "
							    "name='other' "
							    "width='5'/></objectgroup></map>");
	const tl_map_object *box = tl_map_find_object(map, "box");
	assert_ptr_equal(tl_map_object_by_id(map, 9), box);
	assert_null(tl_map_object_by_id(map, 5));
	assert_string_equal(box->class_name, "crate");
	assert_at(box->size, 30, 12);
	assert_at(tl_map_object_by_id(map, 4)->size, 20, 10);
	const char *const sources[] = { "own", "template", "tile" };
	for (int i = 0; i < 3; i++) {
		assert_string_equal(tl_property_get(box->properties, i)->text, sources[i]);
		assert_string_equal(tl_property_text(box->properties, (char[]){ 'a' + i, 0 }, ""),
				    sources[i]);
	}
	assert_null(tl_property_get(box->properties, 3));
	assert_null(tl_property_find(tl_map_object_by_id(map, 4)->properties, "c"));
	tl_map_destroy(map);
}

static void objects_are_given_in_world_pixels(void **state)
{
	tl_map *map = map_of(
		"<map orientation='isometric' tilewidth='32' tileheight='16' width='4' "
		"height='4'>" TILES
		"<group name='g' offsetx='100'><objectgroup name='o' offsety='10'>"
		"<object x='16' y='0' width='16' height='32'/><object x='16' y='16' gid='1'/>"
		"<object rotation='90'><polyline points='0,0 "
		"16,16'/></object><object><point/></object>"
		"<object width='9' height='5'><text halign='right' valign='center' "
		"bold='1'>Hi</text></object>"
		"<object><capsule/></object></objectgroup></group></map>");
	int layer = tl_map_find_layer(map, "g/o");
	assert_int_equal(layer, 1);
	assert_int_equal(tl_map_find_layer(map, "o"), 1);
	assert_int_equal(tl_map_find_layer(map, "x/o"), -1);
	assert_contains(tl_error(), "test.tmx: has no layer named \"x/o\"");
	const tl_map_object *o = tl_map_get_object(map, layer, 0);
	assert_at(o->points[0], 180, 18);
	assert_at(o->points[2], 164, 42);
	o = tl_map_get_object(map, layer, 1);
	assert_memory_equal(&o->bounds, (&(tl_rect){ 160, 18, 8, 8 }), sizeof(tl_rect));
	o = tl_map_get_object(map, layer, 2);
	assert_int_equal(o->shape, TL_MAP_POLYLINE);
	assert_at(o->points[1], 148, 10);
	assert_int_equal(tl_map_get_object(map, layer, 3)->point_count, 1);
	o = tl_map_get_object(map, layer, 4);
	assert_at(o->points[2], 173, 15);
	assert_string_equal(o->text->text, "Hi");
	assert_true(o->text->bold && o->text->align == TL_ALIGN_RIGHT &&
		    o->text->vertical_align == 0.5f);
	assert_int_equal(tl_map_get_object(map, layer, 5)->shape, TL_MAP_CAPSULE);
	assert_null(tl_map_get_object(map, layer, 6));

	tl_cell cell;
	assert_at(tl_map_cell_center(map, layer, tl_cell_xy(1, 0)), 180, 26);
	assert_true(tl_map_cell_at(map, layer, tl_xy(180, 26), &cell));
	assert_true(cell.x == 1 && cell.y == 0);
	assert_false(tl_map_cell_at(map, -1, tl_xy(0, 0), &cell));
	assert_false(tl_map_cell_at(map, -1, tl_xy(NAN, INFINITY), NULL));
	tl_map_destroy(map);
}

static void a_collision_shape_follows_the_flips_of_its_tile(void **state)
{
	tl_map *map = map_of(MAP("width='4' height='1'") FLAT(
		"<tile id='0'><objectgroup><object x='1' y='2'><polygon points='0,0 4,0 0,4'/>"
		"</object></objectgroup></tile>")
				     LAYER("offsety='100'",
					   "1,2147483649,1073741825,536870913") "</map>");
	const tl_map_object *shape = tl_map_tile_shape(tl_map_get_tile(map, 1), 0);
	assert_at(shape->points[1], 5, 2);
	const tl_vec2 wanted[] = { { 5, 102 }, { 11, 102 }, { 21, 106 }, { 26, 105 } };
	for (int x = 0; x < 4; x++)
		assert_at(tl_map_tile_point(map, 0, tl_cell_xy(x, 0), shape->points[1]),
			  wanted[x].x, wanted[x].y);
	assert_null(tl_map_tile_shape(tl_map_get_tile(map, 1), 1));
	tl_map_destroy(map);
}

static void a_file_as_other_systems_save_it_gives_the_same_cells(void **state)
{
	static const char *const texts[] = {
		"\xef\xbb\xbf\r\n\r\n<?xml version='1.0'?>\r\n<!DOCTYPE map SYSTEM "
		"'map.dtd'>\r\n" MAP("width=' 2 ' height='2.0'")
			TILES LAYER("", "\r\n 1 , 2,\r\n\r\n\t3,-2147483644,\r\n") "</map>",
		MAP("width='2' height='2'") TILES "<layer><data encoding='BASE64'>\r\n AQAAAAIA\r\n"
						  "AAADAAAABAAAgA\r\n</data></layer></map>",
		"\xef\xbb\xbf\r\n{\"orientation\":\"Orthogonal\", \"tilewidth\":8, "
		"\"tileheight\":8.0, \"width\":2,"
		"\"height\":2, \"tilesets\":[{\"firstgid\":1, \"tilewidth\":8, \"tileheight\":8, "
		"\"image\":\"tiles.png\"}],"
		"\"layers\":[{\"type\":\"tilelayer\", \"data\":[1, 2.0, 3, 2147483652], "
		"\"tintcolor\":null}]}\r\n",
	};
	for (size_t i = 0; i < LENGTH(texts); i++) {
		tl_map *map = map_of(texts[i]);
		for (int cell = 0; cell < 4; cell++)
			assert_int_equal(tl_map_get(map, 0, tl_cell_xy(cell % 2, cell / 2)),
					 (cell + 1) | (cell == 3 ? TL_TILE_FLIP_X : 0));
		tl_map_destroy(map);
	}
}

static void an_infinite_map_keeps_only_the_squares_that_have_tiles(void **state)
{
	tl_map *map = map_of(MAP("infinite='1'") TILES
			     "<layer><data encoding='csv'>"
			     "<chunk x='-16000000' y='-5' width='2' height='1'>0,3</chunk>"
			     "<chunk x='0' y='0' width='1' height='1'>0</chunk>"
			     "<chunk x='16000000' y='16000000' width='1' "
			     "height='1'>4</chunk></data></layer></map>");
	assert_int_equal(map->contents->block_count, 2);
	assert_int_equal(tl_map_get(map, 0, tl_cell_xy(-15999999, -5)), 3);
	assert_int_equal(tl_map_get_info(map)->first_cell.x, -15999999);
	assert_int_equal(tl_map_get_info(map)->rows, 16000006);
	tl_map_destroy(map);
}

static int ids_of_class(const tl_map *map, const char *class_name)
{
	int digits = 0;
	for (const tl_map_object *o = NULL; (o = tl_map_next_object(map, class_name, o));)
		digits = 10 * digits + o->id;
	return digits;
}

static void the_objects_of_a_class_come_in_order_from_every_layer(void **state)
{
	static const char text[] = MAP("width='1' height='1'") //
		"<objectgroup><object id='3' type='ghost'/><object id='1'/></objectgroup>"
		"<objectgroup/><group><objectgroup><object id='2' class='ghost'/>"
		"<object id='4' type='ghost'/></objectgroup></group></map>";
	tl_map *map = map_of(text), *other = map_of(text);
	assert_int_equal(ids_of_class(map, "ghost"), 324);
	assert_int_equal(ids_of_class(map, NULL), 3124);
	assert_int_equal(ids_of_class(map, "cherry"), 0);
	assert_int_equal(ids_of_class(NULL, NULL), 0);
	assert_null(tl_map_next_object(map, NULL, tl_map_object_by_id(other, 3)));
	tl_map_destroy(map);
	tl_map_destroy(other);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_path_is_relative_to_the_file_that_names_it),
		cmocka_unit_test(tiles_are_counted_from_the_image_and_gaps_in_ids_are_kept),
		cmocka_unit_test(
			properties_have_their_types_in_both_formats_and_the_unknown_is_skipped),
		cmocka_unit_test(an_object_inherits_from_its_template_and_then_from_its_tile),
		cmocka_unit_test(objects_are_given_in_world_pixels),
		cmocka_unit_test(a_collision_shape_follows_the_flips_of_its_tile),
		cmocka_unit_test(a_file_as_other_systems_save_it_gives_the_same_cells),
		cmocka_unit_test(an_infinite_map_keeps_only_the_squares_that_have_tiles),
		cmocka_unit_test(the_objects_of_a_class_come_in_order_from_every_layer),
	};
	return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
