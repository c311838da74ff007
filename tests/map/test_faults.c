#include <math.h>

#include "map/maps.h"

#define SMALL MAP("width='2' height='1'")
#define PACKED(how, text) \
	SMALL TILES "<layer>\n<data encoding='base64' compression='" how "'>" text \
		    "</data></layer></map>"
#define JSON \
	"{\"orientation\":\"orthogonal\", \"tilewidth\":8, \"tileheight\":8, \"width\":2, " \
	"\"height\":1,\n"

static void a_broken_file_gets_its_name_line_and_cause(void **state)
{
	write_file("bad.tsx", "<tileset tileheight='8'\n\n>\n<image source='lost.png'/></tileset>");
	write_file("loop.tsx", "<tileset><tile id='0'><objectgroup><object template='loop.tx'/>"
			       "</objectgroup></tile></tileset>");
	write_file("loop.tx", "<template><tileset firstgid='1' source='loop.tsx'/>\n<object "
			      "gid='5'/></template>");
	static const char *const cases[][2] = {
		{ " \n", "m:1: is empty" },
		{ "hello", "m:1: is neither XML nor" },
		{ "<tileset/>", "m:1: holds a \"tileset\", where a Tiled map is needed" },
		{ "\n\n" SMALL "\n<layer></map>", "m:4: is not valid XML: mismatched tag" },
		{ "\r\r\n\r" SMALL "\r<layer></map>", "m:5: is not valid XML" },
		{ "<map tilewidth='8' tileheight='8' orientation='round'/>",
		  "hexagonal or oblique, not \"round\"" },
		{ "<map orientation='orthogonal'/>", "m:1: \"tilewidth\" is missing" },
		{ MAP("width='-1' height='1'") "</map>",
		  "\"width\" must be a whole number from 0" },
		{ "<!DOCTYPE map [<!ENTITY a 'aa'>]>" SMALL "&a;</map>", "m:1: declares entities" },
		{ SMALL "\n<tileset firstgid='1' source='rock.tsx'/></map>",
		  "m:2: tileset \"rock.tsx\" not found" },
		{ SMALL "<tileset firstgid='1' source='bad.tsx'/></map>",
		  "bad.tsx:4: image \"lost.png\" not found" },
		{ SMALL "<imagelayer>\n<image source='bad.tsx'/></imagelayer></map>",
		  "m:2: bad.tsx: is not a PNG" },
		{ SMALL "<objectgroup><object template='loop.tx'/></objectgroup></map>",
		  "loop.tx:2: its tileset has no such tile" },
		{ SMALL TILES "\n" LAYER("", "\n1,\nx") "</map>", "m:4: the data has \"x\" where" },
		{ SMALL TILES LAYER("", "1,,2") "</map>", "where a tile's number should be" },
		{ SMALL TILES LAYER("", "\n1,99") "</map>",
		  "m:2: tile 99 is in none of the map's tilesets" },
		{ SMALL TILES LAYER("", "1") "</map>", "has 1 cells, not 2 by 1" },
		{ SMALL TILES LAYER("", "1,1,1") "</map>", "more than the 2 by 1 cells" },
		{ SMALL LAYER("opacity='0,5'", "") "</map>",
		  "\"opacity\" must be a number, not \"0,5\"" },
		{ SMALL LAYER("width='99999' height='99999'", "0") "</map>",
		  "more than 134217728 cells" },
		{ JSON "\"tilesets\":[{\"firstgid\":1, \"tilewidth\":8, \"tileheight\":8,"
		       "\"tilerendersize\":1, \"image\":\"data:,?\"}]}",
		  "m:2: \"tilerendersize\" must be" },
		{ PACKED("lzma", "AAAA"), "not \"lzma\"" },
		{ PACKED("", "AA*A"), "m:2: the data has a character that is not base64" },
		{ PACKED("zlib", "eJxjYA=="), "m:2: the zlib or gzip data is damaged" },
		{ PACKED("zstd", "AAAAAAAA"), "m:2: the zstd data is damaged" },
		{ PACKED("zlib", "eJxjYKAMAAAAQAAB"), "more than the 2 by 1 cells" },
		{ SMALL
		  "<objectgroup><object>\n<polygon points='0,0 1'/></object></objectgroup></map>",
		  "m:2: \"points\" must be pairs" },
		{ SMALL FLAT("<tile id='0'><animation>\n<frame "
			     "tileid='9'/></animation></tile>") "</map>",
		  "m:2: the frame is tile 9" },
		{ JSON "\"layers\":[{\"type\":\"tilelayer\", \"data\":[0,\n7]}]}",
		  "m:3: tile 7 is in none" },
		{ JSON "\"layers\":\n3}", "m:2: \"layers\" must be a list of objects" },
		{ JSON "\"tilesets\":[{\"firstgid\":1,\n\"tileproperties\":{\"0\":{}}}]}",
		  "m:3: is in the JSON of Tiled before 1.2" },
		{ JSON "\"layers\":[", "m:2: is not valid JSON" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		assert_null(tl_map_decode(cases[i][0], strlen(cases[i][0]), "m"));
		assert_contains(tl_error(), cases[i][1]);
	}
}

static void nesting_past_the_limit_is_refused(void **state)
{
	char text[2000] = SMALL, *end = text + strlen(text);
	for (int i = 0; i < 200; i++)
		end = stpcpy(end, "<group>");
	assert_null(tl_map_decode(text, end - text, "m"));
	assert_contains(tl_error(), "m:1: is nested more than 128 deep");
}

/* To be freed. */
static char *repeated(const char *start, const char *middle, size_t times, const char *finish)
{
	char *text = malloc(strlen(start) + times * strlen(middle) + strlen(finish) + 1);
	assert_non_null(text);
	char *end = stpcpy(text, start);
	while (times--)
		end = stpcpy(end, middle);
	stpcpy(end, finish);
	return text;
}

static void assert_refused(char *text, const char *message)
{
	assert_null(tl_map_decode(text, strlen(text), "m"));
	assert_contains(tl_error(), message);
	free(text);
}

static void millions_of_tiny_parts_are_refused(void **state)
{
	assert_refused(repeated(SMALL "\n", "<properties/>", 1 << 22, "</map>"),
		       "m:2: has more than 4194304 elements and attributes");
	assert_refused(repeated(JSON "\"layers\":[", "{},", 1 << 22, "{}]}"),
		       "m:2: has more than 4194304 objects, lists, keys and strings");
}

static void a_tileset_can_be_named_again_but_not_without_end(void **state)
{
	char *text = repeated("<tileset>", " ", 1 << 20, "</tileset>");
	write_file("long.tsx", text);
	free(text);
	const char *entry = "\n<tileset firstgid='1' source='long.tsx'/>";
	text = repeated(SMALL, entry, 4, "</map>");
	tl_map_destroy(map_of(text));
	free(text);
	assert_refused(repeated(SMALL, entry, 5, "</map>"),
		       "m:6: the map has more than 4194304 bytes in tilesets that it repeats");
}

static const char rich[] =
	"<map orientation='orthogonal' tilewidth='8' tileheight='8' width='2' height='1' "
	"infinite='1'>"
	"<tileset firstgid='1' tilewidth='8' tileheight='8' spacing='0'><tileoffset x='0'/>"
	"<image source='tiles.png' trans='ff00ff'/><tile id='1'><objectgroup><object "
	"width='3'/></objectgroup>"
	"<animation><frame tileid='2' duration='50'/></animation></tile></tileset>"
	"<group tintcolor='#804020' parallaxx='2'><layer offsetx='1'><properties>"
	"<property name='repeat_x' type='bool' value='1'/></properties><data encoding='csv'>"
	"<chunk x='-1' y='0' width='2' height='1'>2,5</chunk></data></layer></group>"
	"<objectgroup><object id='1' gid='2' x='5' y='9' width='7' rotation='30'/>"
	"<object><polygon points='0,0 1,1'/></object></objectgroup>"
	"<imagelayer repeaty='1'><image source='flat.png'/></imagelayer></map>";

static void use_and_destroy(tl_map *map, tl_surface *surface)
{
	tl_draw_map(tl_surface_begin(surface), map);
	tl_map_destroy(map);
	tl_surface_end(surface);
}

static void any_value_anywhere_loads_and_draws_or_is_refused_by_name(void **state)
{
	static const char *const values[] = { "",	  "0",	       "-1",	     "16384",
					      "16777216", "-16777216", "4294967295", "1e12",
					      "1e-300",	  "1e300",     "nan",	     "isometric",
					      "hexagonal" };
	tl_surface *surface = surface_of(32, 32);
	for (const char *open = rich; (open = strstr(open, "='")); open++) {
		for (size_t i = 0; i < LENGTH(values); i++) {
			char text[sizeof rich + 32];
			int size = snprintf(text, sizeof text, "%.*s%s%s", (int)(open + 2 - rich),
					    rich, values[i], strchr(open + 2, '\''));
			tl_map *map = tl_map_decode(text, size, "m");
			if (!map)
				assert_contains(tl_error(), "m:1: ");
			use_and_destroy(map, surface);
		}
	}
	tl_surface_destroy(surface);
}

static void what_does_not_exist_gives_nothing(void **state)
{
	tl_surface *surface = surface_of(32, 32);
	tl_canvas *canvas = tl_surface_begin(surface);
	tl_map *maps[] = { NULL, map_of(rich) };
	for (int i = 0; i < 2; i++) {
		tl_map *map = maps[i];
		assert_null(tl_map_get_layer(map, -1));
		assert_null(tl_map_get_object(map, 99, 0));
		assert_null(tl_map_find_object(map, NULL));
		assert_null(tl_map_get_tileset(map, 1));
		assert_null(tl_map_tile_frame(tl_map_get_tile(map, 0), NAN));
		assert_int_equal(tl_map_get(map, 1, tl_cell_xy(INT32_MIN, INT32_MAX)), 0);
		assert_false(tl_map_set(map, 1, tl_cell_xy(INT32_MAX, 0), 1));
		assert_false(tl_map_set(map, 0, tl_cell_xy(0, 0), 1));
		assert_int_equal(tl_map_save(map, NULL, 0) == 0, !map);
		tl_map_show_object(map, NULL, false);
		tl_map_show_layer(map, 99, false);
		tl_draw_map_layer(canvas, map, 99);
		tl_draw_map_with(canvas, map, &(tl_map_options){ .fade = NAN, .time = NAN });
		tl_map_destroy(map);
	}
	assert_null(tl_map_load(NULL, NULL));
	end_frame(surface);
	assert_int_equal(count_inked(surface), 0);
	tl_surface_destroy(surface);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_broken_file_gets_its_name_line_and_cause),
		cmocka_unit_test(nesting_past_the_limit_is_refused),
		cmocka_unit_test(millions_of_tiny_parts_are_refused),
		cmocka_unit_test(a_tileset_can_be_named_again_but_not_without_end),
		cmocka_unit_test(any_value_anywhere_loads_and_draws_or_is_refused_by_name),
		cmocka_unit_test(what_does_not_exist_gives_nothing),
	};
	return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
