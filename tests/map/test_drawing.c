#include "map/maps.h"
#include "world/map/map.h"

static tl_canvas *look_at(tl_surface *surface, float x, float y)
{
	return tl_view(tl_surface_begin(surface), &(tl_view_options){ .camera = { x, y } });
}

/* Returns how many commands it took. */
static size_t draw(tl_surface *surface, const tl_map *map, tl_vec2 camera, tl_map_options options)
{
	tl_canvas *canvas = look_at(surface, camera.x, camera.y);
	tl_draw_map_with(canvas, map, &options);
	size_t commands = canvas->list->commands.count;
	end_frame(surface);
	return commands;
}

static void scatter(tl_map *map, uint64_t seed, int first, int tiles)
{
	tl_random random = { seed };
	for (int i = 0; i < 400; i++) {
		uint32_t bits = tl_random_bits(&random), id = bits % 1024 % (tiles + 1);
		assert_true(tl_map_set(map, 0, tl_cell_xy(first + i % 20, first + i / 20),
				       id ? id | (bits & TL_TILE_FLAGS) : 0));
	}
}

static void a_layer_of_flipped_animated_tiles_from_two_sets_is_one_command(void **state)
{
	static const char *const looks[] = { "", "opacity='0.6' offsetx='2.5'", "mode='add'",
					     "mode='multiply'" };
	tl_surface *quick = surface_of(131, 77), *plain = surface_of(131, 77);
	for (int i = 0; i < (int)LENGTH(looks); i++) {
		char text[600];
		snprintf(text, sizeof text,
			 MAP("infinite='1'") FLAT(
				 "<tile id='0'><animation><frame tileid='1' duration='100'/>"
				 "<frame tileid='2' duration='100'/></animation></tile>") "<tileset"
											  " firstgi"
											  "d='5' "
											  "tilewidt"
											  "h='8' "
											  "tileheig"
											  "ht='8' "
											  "margin='"
											  "4' "
											  "spacing="
											  "'1'>"
											  "<image "
											  "source='"
											  "tiles."
											  "png'/></"
											  "tileset>"
											  "<layer "
											  "%s/></"
											  "map>",
			 looks[i]);
		tl_map *map = map_of(text);
		scatter(map, i, -5, 7);
		for (int frame = 0; frame < 6; frame++) {
			tl_vec2 camera = tl_xy(-50.3f + 9 * (float)(frame & 6), -13);
			tl_surface *both[] = { quick, plain };
			for (int k = 0; k < 2; k++) {
				tl_canvas *canvas = look_at(both[k], camera.x, camera.y);
				tl_clear(tl_view(canvas, &(tl_view_options){ .layer = -999 }),
					 0xff406080);
				size_t before = canvas->list->commands.count;
				tl_draw_map_with(
					canvas, map,
					&(tl_map_options){ .time = frame * 0.1, .y_sort = k });
				assert_true((canvas->list->commands.count == before + 1) == !k);
				end_frame(both[k]);
			}
			assert_same_picture(quick, plain, i);
		}
		tl_map_destroy(map);
	}
	tl_surface_destroy(quick);
	tl_surface_destroy(plain);
}

static tl_map *map_with_large_tiles(int which)
{
	static const char *const names[] = { "orthogonal", "isometric", "staggered", "hexagonal",
					     "oblique" };
	char text[600];
	snprintf(text, sizeof text,
		 "<map orientation='%s' tilewidth='8' tileheight='8' infinite='1' "
		 "hexsidelength='4' skewx='3' "
		 "skewy='-1' staggeraxis='%c'>" TILES
		 "<tileset firstgid='9' tilewidth='30' tileheight='16'>"
		 "<tileoffset x='-13' y='9'/><image source='tiles.png'/></tileset><layer/></map>",
		 names[which % 5], "xy"[which / 5 % 2]);
	return map_of(text);
}

static void assert_part_of(const tl_surface *part, const tl_surface *whole, int left, int top,
			   int slack)
{
	for (int y = 0; y < part->image->bitmap->height; y++)
		for (int x = 0; x < part->image->bitmap->width; x++)
			slack -= surface_pixel(part, x, y) !=
				 surface_pixel(whole, left + x, top + y);
	assert_true(slack >= 0);
}

static void a_small_view_shows_its_part_of_the_whole_even_a_million_pixels_away(void **state)
{
	tl_surface *whole = surface_of(300, 300), *part = surface_of(24, 20);
	tl_random random = { 3 };
	for (int which = 0; which < 20; which++) {
		tl_map *near = map_with_large_tiles(which), *far = map_with_large_tiles(which);
		int first = which < 10 ? 500000 : -500000;
		scatter(near, which, 0, which % 3 ? 9 : 8);
		scatter(far, which, first, which % 3 ? 9 : 8);
		tl_vec2 apart = tl_vec2_sub(tl_map_cell_center(far, 0, tl_cell_xy(first, first)),
					    tl_map_cell_center(near, 0, tl_cell_xy(0, 0)));
		draw(whole, near, tl_xy(-100, -50), (tl_map_options){ 0 });
		assert_true(count_inked(whole) > 5000);
		for (int i = 0; i < 30; i++) {
			int left = tl_random_bits(&random) % 276,
			    top = tl_random_bits(&random) % 240;
			tl_vec2 camera =
				tl_xy(apart.x + (float)left - 100, apart.y + (float)top - 50);
			assert_true(draw(part, far, camera, (tl_map_options){ 0 }) < 60);
			/* A tile turned by 60 degrees is sampled from each screen tile's own
			 * corner. */
			assert_part_of(part, whole, left, top,
				       which % 5 == TL_MAP_HEXAGONAL ? 12 : 0);
		}
		tl_map_destroy(near);
		tl_map_destroy(far);
	}
	tl_surface_destroy(whole);
	tl_surface_destroy(part);
}

static void of_very_many_objects_those_in_view_are_drawn_in_order(void **state)
{
	enum {
		COUNT = 6000
	};
	tl_vec2 *corners = calloc(COUNT, sizeof *corners);
	char *text = malloc(COUNT * 64),
	     *end = stpcpy(text, MAP("infinite='1'") FLAT("") "<objectgroup draworder='index'>");
	tl_random random = { 4 };
	for (int i = 0; i < COUNT; i++) {
		int x = (int)(tl_random_bits(&random) % 600) - 300,
		    y = (int)(tl_random_bits(&random) % 600) - 300;
		corners[i] = tl_xy((float)x, (float)y - 8);
		end += sprintf(end, "<object gid='%d' x='%d' y='%d'/>", i % 4 + 1, x, y);
	}
	stpcpy(end, "</objectgroup></map>");
	tl_map *map = map_of(text);
	tl_surface *got = surface_of(40, 40), *wanted = surface_of(40, 40);
	for (int view = 0; view < 30; view++) {
		tl_vec2 camera = random_point(&random, -320, 300);
		tl_map_show_object(map, tl_map_get_object(map, 0, view), false);
		draw(got, map, camera, (tl_map_options){ 0 });
		tl_canvas *canvas = look_at(wanted, camera.x, camera.y);
		for (int i = view + 1; i < COUNT; i++) {
			const tl_map_tile *tile = tl_map_get_tile(map, i % 4 + 1);
			tl_draw_image_with(canvas, tile->image, corners[i],
					   &(tl_image_options){ .source = tile->source });
		}
		end_frame(wanted);
		assert_same_picture(got, wanted, view);
	}
	tl_surface_destroy(got);
	tl_surface_destroy(wanted);
	tl_map_destroy(map);
	free(text);
	free(corners);
}

/* What a surface of one row shows, as the gid of flat.png's tile in each 8 pixels. */
static void assert_shows(const tl_surface *surface, const char *gids)
{
	for (int x = 0; x < 8 * (int)strlen(gids); x++)
		if (surface_pixel(surface, x, 0) != flat_color(gids[x / 8] - '0'))
			fail_msg("%s: pixel %d is %08x", gids, x, surface_pixel(surface, x, 0));
}

static void
parallax_is_from_the_middle_of_the_view_to_the_origin_and_groups_multiply_it(void **state)
{
	tl_map *map = map_of(MAP("width='4' height='1' parallaxoriginx='16'") FLAT(
		"") "<group parallaxx='0.5'>" LAYER("parallaxx='0.5'", "1,2,3,4") "</group></map>");
	tl_surface *surface = surface_of(32, 1);
	draw(surface, map, tl_xy(0, 0), (tl_map_options){ 0 });
	assert_shows(surface, "1234");
	draw(surface, map, tl_xy(32, 0), (tl_map_options){ 0 });
	assert_shows(surface, "2340");
	draw(surface, map, tl_xy(16, 0), (tl_map_options){ .no_parallax = true });
	assert_shows(surface, "3400");
	tl_surface_destroy(surface);
	tl_map_destroy(map);
}

static void any_kind_of_layer_wraps_however_far_the_camera_is(void **state)
{
	static const char *const texts[] = {
		MAP("width='4' height='1'") FLAT("") LAYER("", "1,2,3,4") "</map>",
		MAP("width='4' height='1'") "<imagelayer><image "
					    "source='flat.png'/></imagelayer></map>",
		MAP("width='4' height='1'")
			FLAT("") "<objectgroup><object gid='1' y='8'/><object gid='2' x='8' y='8'/>"
				 "<object gid='3' x='16' y='8'/><object gid='4' x='24' "
				 "y='8'/></objectgroup></map>",
	};
	tl_surface *surface = surface_of(72, 1);
	for (size_t i = 0; i < LENGTH(texts); i++) {
		tl_map *map = map_of(texts[i]);
		draw(surface, map, tl_xy(-3200000 + 8, 0), (tl_map_options){ .repeat_x = true });
		assert_shows(surface, "234123412");
		draw(surface, map, tl_xy(-8, 3200001), (tl_map_options){ .repeat_y = true });
		assert_shows(surface, "012340000");
		tl_map_destroy(map);
	}
	tl_map *map = map_of(MAP("width='2' height='1'") FLAT(
		"") "<group><properties>"
		    "<property name='repeat_x' type='bool' value='true'/></properties>" LAYER(
			    "", "1,0") "</group></map>");
	draw(surface, map, tl_xy(800, 0), (tl_map_options){ 0 });
	assert_shows(surface, "101010101");
	tl_map_destroy(map);
	tl_surface_destroy(surface);
}

static void sorted_tiles_and_objects_hide_only_sprites_whose_feet_are_above_theirs(void **state)
{
	tl_map *map = map_of(MAP("width='2' height='1'") FLAT("")
				     LAYER("", "1,0") "<objectgroup><object gid='2' x='8' y='20' "
						      "height='20'/></objectgroup></map>");
	tl_surface *surface = surface_of(16, 1);
	const char *const wanted[] = { "12", "32", "33" };
	for (int i = 0; i < 3; i++) {
		tl_canvas *canvas =
			tl_view(tl_surface_begin(surface), &(tl_view_options){ .layer = 100 });
		tl_clear(tl_view(canvas, &(tl_view_options){ .layer = 7.0f * (float)(i + 1) }),
			 flat_color(BLUE));
		tl_draw_map_with(canvas, map, &(tl_map_options){ .y_sort = true });
		end_frame(surface);
		assert_shows(surface, wanted[i]);
	}
	tl_surface_destroy(surface);
	tl_map_destroy(map);
}

static void an_animation_loops_by_its_durations_and_stops_at_a_frame_without_one(void **state)
{
	tl_map *map = map_of(MAP("width='3' height='1'") FLAT(
		"<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' "
		"duration='300'/>"
		"</animation></tile><tile id='1'><animation><frame tileid='0' duration='100'/>"
		"<frame tileid='3' duration='0'/></animation></tile>")
				     LAYER("", "1,2,0") "<objectgroup><object gid='1' x='16' "
							"y='8'/></objectgroup></map>");
	const struct {
		double time;
		const char *gids;
	} cases[] = { { -1, "212" },
		      { 0.099, "212" },
		      { 0.1, "343" },
		      { 0.399, "343" },
		      { 4000.05, "242" } };
	tl_surface *surface = surface_of(24, 1);
	for (size_t i = 0; i < LENGTH(cases); i++) {
		draw(surface, map, tl_xy(0, 0), (tl_map_options){ .time = cases[i].time });
		assert_shows(surface, cases[i].gids);
	}
	tl_surface_destroy(surface);
	tl_map_destroy(map);
}

static void a_hidden_layer_is_drawn_only_when_it_is_named(void **state)
{
	tl_map *map = map_of(MAP("width='2' height='1'") FLAT("") "<group visible='0'>" LAYER(
		"", "1,0") LAYER("visible='0'", "0,2") "</group></map>");
	tl_surface *surface = surface_of(16, 1);
	draw(surface, map, tl_xy(0, 0), (tl_map_options){ 0 });
	assert_shows(surface, "00");
	for (int layer = 0; layer < 3; layer++) {
		tl_draw_map_layer(tl_surface_begin(surface), map, layer);
		end_frame(surface);
		assert_shows(surface, layer < 2 ? "10" : "02");
	}
	tl_surface_destroy(surface);
	tl_map_destroy(map);
}

static void newer_features_are_drawn_as_the_format_says(void **state)
{
	/* F5: skew; tiles fitted to the cell; an object's opacity. */
	static const char *const cases[][2] = {
		{ "<map orientation='oblique' tilewidth='8' tileheight='8' width='2' height='1' "
		  "skewx='16'>" FLAT("") LAYER("", "1,2") "</map>",
		  "0012" },
		{ MAP("width='2' height='1'") "<tileset firstgid='1' tilerendersize='grid'>"
					      "<tile id='0' x='8' width='3' height='2'><image "
					      "source='flat.png'/></tile></tileset>" LAYER(
						      "", "0,1") "</map>",
		  "0200" },
		{ "<map orientation='orthogonal' tilewidth='24' tileheight='8' width='1' "
		  "height='1'>"
		  "<tileset firstgid='1' tilewidth='4' tileheight='4' tilerendersize='grid' "
		  "fillmode='preserve-aspect-fit'><image source='flat.png'/></tileset>" LAYER(
			  "", "1") "</map>",
		  "0100" },
		{ MAP("width='1' height='1'")
			  FLAT("") "<objectgroup><object gid='1' y='8' opacity='0'/>"
				   "<object gid='3' x='8' y='8'/></objectgroup></map>",
		  "0300" },
	};
	tl_surface *surface = surface_of(32, 1);
	for (size_t i = 0; i < LENGTH(cases); i++) {
		tl_map *map = map_of(cases[i][0]);
		draw(surface, map, tl_xy(0, 0), (tl_map_options){ 0 });
		assert_shows(surface, cases[i][1]);
		tl_map_destroy(map);
	}
	tl_surface_destroy(surface);
}

/* As when its image has grown since the map was saved. */
static void a_frame_among_the_gids_of_the_next_tileset_is_its_own_tile(void **state)
{
	tl_map *map = map_of(MAP("width='2' height='1'") FLAT(
		"<tile id='0'><animation><frame tileid='2' "
		"duration='9'/></animation></tile>") "<tileset firstgid='3' "
						     "tilewidth='8' "
						     "tileheight='8'><image "
						     "source='flat.png'/></"
						     "tileset>" LAYER("", "1,3") "</map>");
	tl_surface *surface = surface_of(16, 8);
	draw(surface, map, tl_xy(0, 0), (tl_map_options){ 0 });
	assert_int_equal(surface_pixel(surface, 4, 4), flat_color(BLUE));
	assert_int_equal(surface_pixel(surface, 12, 4), flat_color(RED));
	tl_surface_destroy(surface);
	tl_map_destroy(map);
}

static void after_a_year_an_animation_keeps_to_the_millisecond(void **state)
{
	tl_map *map = map_of(MAP("width='1' height='1'") FLAT(
		"<tile id='0'><animation><frame tileid='1' duration='1'/>"
		"<frame tileid='2' duration='6'/></animation></tile>") "</map>");
	for (int64_t ms = 31536000000; ms < 31536000100; ms++)
		assert_int_equal(tl_map_tile_frame(tl_map_get_tile(map, 1), (double)ms / 1000)->id,
				 ms % 7 ? 2 : 1);
	tl_map_destroy(map);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_layer_of_flipped_animated_tiles_from_two_sets_is_one_command),
		cmocka_unit_test(
			a_small_view_shows_its_part_of_the_whole_even_a_million_pixels_away),
		cmocka_unit_test(of_very_many_objects_those_in_view_are_drawn_in_order),
		cmocka_unit_test(
			parallax_is_from_the_middle_of_the_view_to_the_origin_and_groups_multiply_it),
		cmocka_unit_test(any_kind_of_layer_wraps_however_far_the_camera_is),
		cmocka_unit_test(
			sorted_tiles_and_objects_hide_only_sprites_whose_feet_are_above_theirs),
		cmocka_unit_test(
			an_animation_loops_by_its_durations_and_stops_at_a_frame_without_one),
		cmocka_unit_test(a_hidden_layer_is_drawn_only_when_it_is_named),
		cmocka_unit_test(newer_features_are_drawn_as_the_format_says),
		cmocka_unit_test(a_frame_among_the_gids_of_the_next_tileset_is_its_own_tile),
		cmocka_unit_test(after_a_year_an_animation_keeps_to_the_millisecond),
	};
	return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
