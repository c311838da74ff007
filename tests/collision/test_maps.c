#include <unistd.h>

#include "stage.h"

/* 1 has no shape, 2 is concave, 3 a circle that sticks out, 4 one-way, and 5 a polyline. */
static const char tileset[] =
	"<tileset firstgid='1' name='set' tilewidth='32' tileheight='32'>"
	"<tile id='0'><image source='%s' width='32' height='32'/></tile>"
	"<tile id='1'><image source='%s' width='32' height='32'/><objectgroup>"
	"<object x='2' y='2'><polygon points='0,0 0,28 26,28 26,10 20,10 20,20 8,20 8,0'/></object>"
	"</objectgroup></tile>"
	"<tile id='2'><image source='%s' width='32' height='32'/><objectgroup>"
	"<object x='40' y='-30' width='20' height='20'><ellipse/></object></objectgroup></tile>"
	"<tile id='3'><properties><property name='one_way' type='bool' value='true'/></properties>"
	"<image source='%s' width='32' height='32'/></tile>"
	"<tile id='4'><image source='%s' width='32' height='32'/><objectgroup>"
	"<object x='0' y='32'><polyline points='0,0 16,-16 32,-16'/></object></objectgroup></tile>"
	"</tileset>";

static const char *const orientations[] = {
	"orientation='orthogonal' tilewidth='32' tileheight='32'",
	"orientation='isometric' tilewidth='32' tileheight='16'",
	"orientation='staggered' staggeraxis='y' staggerindex='odd' tilewidth='32' tileheight='16'",
	"orientation='staggered' staggeraxis='x' staggerindex='even' tilewidth='32' "
	"tileheight='16'",
	"orientation='hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='14' "
	"tilewidth='32' tileheight='32'",
	"orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='11' "
	"tilewidth='32' tileheight='28'",
	"orientation='oblique' skewx='9' skewy='3' tilewidth='32' tileheight='32'",
};

static char picture[] = "/tmp/tearless-tile-XXXXXX.png";

static int save_picture(void **state)
{
	tl_image *image = tl_image_create(32, 32, NULL);
	bool saved = close(mkstemps(picture, 4)) == 0 && tl_image_save_png(image, picture);
	tl_image_destroy(image);
	return !saved;
}

static int remove_picture(void **state)
{
	return unlink(picture);
}

/* Layer 0 is for tiles, and has none yet. Layer 1 has the objects. */
static tl_map *make_map(const char *orientation, const char *objects)
{
	char tiles[2000], text[6000];
	snprintf(tiles, sizeof tiles, tileset, picture, picture, picture, picture, picture);
	int size = snprintf(
		text, sizeof text,
		"<map %s width='8' height='8' infinite='1'>%s"
		"<layer name='tiles' offsetx='5' offsety='-3'><data encoding='csv'/></layer>"
		"<objectgroup name='things' offsetx='100'>%s</objectgroup></map>",
		orientation, tiles, objects);
	tl_map *map = tl_map_decode(text, size, "test.tmx");
	if (!map)
		fail_msg("%s", tl_error());
	return map;
}

static void whole_cells_are_the_cells_of_every_orientation(void **state)
{
	for (size_t i = 0; i < LENGTH(orientations); i++) {
		tl_map *map = make_map(orientations[i], "");
		tl_space *space = tl_space_create(), *only_shapes = tl_space_create();
		assert_true(tl_space_add_tiles(space, map, 0, true));
		assert_true(tl_space_add_tiles(only_shapes, map, 0, false));
		tl_random random = { i };
		for (int k = 0; k < 3000; k++) {
			tl_vec2 point = random_point(&random, 150);
			tl_cell cell;
			tl_map_cell_at(map, 0, point, &cell);
			assert_int_equal(tl_space_body_at(space, point) != 0,
					 tl_map_get(map, 0, cell));
			assert_false(tl_space_body_at(only_shapes, point));
			assert_true(tl_map_set(map, 0, cell, tl_random_int(&random, 0, 1)));
		}
		tl_space_destroy(space);
		tl_space_destroy(only_shapes);
		tl_map_destroy(map);
	}
}

static bool is_in_tile(uint32_t gid, tl_vec2 point)
{
	if ((gid & ~TL_TILE_FLAGS) == 3)
		return tl_vec2_length(tl_vec2_sub(point, tl_xy(50, -20))) < 10;
	return tl_rect_contains((tl_rect){ 2, 2, 8, 28 }, point) ||
	       tl_rect_contains((tl_rect){ 2, 22, 26, 8 }, point) ||
	       tl_rect_contains((tl_rect){ 22, 12, 6, 18 }, point);
}

static void a_tiles_shapes_go_where_the_tile_is_drawn_however_it_is_flipped(void **state)
{
	for (size_t i = 0; i < LENGTH(orientations); i++) {
		tl_map *map = make_map(orientations[i], "");
		tl_space *space = tl_space_create();
		tl_space_add_tiles(space, map, 0, true);
		tl_random random = { i };
		for (uint32_t look = 0; look < 32; look++) {
			uint32_t gid = look << 28 | (2 + look / 16);
			assert_true(tl_map_set(map, 0, tl_cell_xy(3, -2), gid));
			for (int k = 0; k < 100; k++) {
				tl_vec2 own =
					tl_vec2_add(look < 16 ? tl_xy(16, 16) : tl_xy(50, -20),
						    random_point(&random, 18));
				tl_vec2 point = tl_map_tile_point(map, 0, tl_cell_xy(3, -2), own);
				assert_int_equal(tl_space_body_at(space, point) != 0,
						 is_in_tile(gid, own));
			}
		}
		tl_space_destroy(space);
		tl_map_destroy(map);
	}
}

static void a_body_walks_on_a_maps_tiles_far_from_the_origin(void **state)
{
	const int far = 31250;
	tl_map *map = make_map(orientations[0], "");
	struct stage *stage = stage_create("", ORIGIN);
	tl_space_add_tiles(stage->space, map, 0, true);
	for (int x = 0; x < 8; x++)
		tl_map_set(map, 0, tl_cell_xy(far + x, 2), x < 4 ? 1 : 4);
	tl_map_set(map, 0, tl_cell_xy(far + 2, 1), 5);
	tl_map_set(map, 0, tl_cell_xy(far + 3, 1), 5 | TL_TILE_FLIP_X);

	stage_enter(stage, hero_shape(0), tl_xy(1e6f + 21, 0));
	assert_at(stage_run_for(stage, 0, 40).at, 1e6 + 21, 61);
	assert_at(stage_run_for(stage, 128, 40).at, 1e6 + 101, 45);
	tl_slide slide = stage_run_for(stage, 128, 40);
	assert_at(slide.at, 1e6 + 181, 61);
	assert_true(slide.floor.cell.x == far + 5 && slide.floor.cell.y == 2 &&
		    slide.floor.tile == 4);
	stage->options.drop = true;
	assert_false(stage_run(stage, 0).on_floor);
	assert_int_equal(tl_space_raycast(stage->space, tl_xy(0, 70), tl_xy(2e6f, 70)).cell.x, far);
	stage_destroy(stage);
	tl_map_destroy(map);
}

static void each_kind_of_object_becomes_a_body(void **state)
{
	tl_map *map = make_map(
		orientations[0],
		"<object id='1' x='0' y='0' width='40' height='10' rotation='90'/>"
		"<object id='2' x='100' y='0' width='80' height='20'><ellipse/></object>"
		"<object id='3' x='200' y='0'><polygon points='0,0 20,30 40,0 40,40 "
		"0,40'/></object>"
		"<object id='4' x='300' y='0'><polyline points='0,0 20,30 40,0'/><properties>"
		"<property name='one_way' type='bool' value='true'/></properties></object>"
		"<object id='5' x='400' y='64' width='64' height='64' gid='2147483650'/>"
		"<object id='6' x='500' y='32' width='32' height='32' gid='1'/>"
		"<object id='7' x='600' y='0' width='60' height='20'><capsule/></object>"
		"<object id='8' x='700' y='0'><point/></object>");
	static const struct {
		float x, y;
		int id;
	} drops[] = {
		{ 95, 0, 1 },  { 240, 0, 2 },  { 320, 30, 3 }, { 420, 30, 4 },
		{ 555, 4, 5 }, { 530, 44, 5 }, { 610, 0, 6 },  { 710, 0, 7 },
		{ 704, 2, 7 }, { 105, 0, 0 },  { 800, 0, 0 },
	};
	tl_space *space = tl_space_create();
	assert_true(tl_space_add_objects(space, map, 1));
	for (size_t i = 0; i < LENGTH(drops); i++) {
		tl_hit hit = tl_space_raycast(space, tl_xy(drops[i].x, -50), tl_xy(drops[i].x, 90));
		const tl_map_object *object = tl_body_data(space, hit.body);
		assert_int_equal(object ? object->id : 0, drops[i].id);
		assert_near(hit.point.y, object ? drops[i].y : 90, 1e-3);
	}
	assert_true(tl_space_body_at(space, tl_xy(305, 30)));
	assert_false(tl_space_raycast(space, tl_xy(410, 90), tl_xy(410, -50)).body);

	assert_false(tl_space_add_objects(space, map, 0));
	assert_contains(tl_error(), "no such object layer");
	assert_false(tl_space_add_tiles(space, map, 1, true) ||
		     tl_space_add_tiles(space, NULL, 0, true));
	assert_false(tl_space_add_object(space, map, NULL));
	tl_space_destroy(space);
	tl_map_destroy(map);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(whole_cells_are_the_cells_of_every_orientation),
		cmocka_unit_test(a_tiles_shapes_go_where_the_tile_is_drawn_however_it_is_flipped),
		cmocka_unit_test(a_body_walks_on_a_maps_tiles_far_from_the_origin),
		cmocka_unit_test(each_kind_of_object_becomes_a_body),
	};
	return cmocka_run_group_tests(tests, save_picture, remove_picture);
}
