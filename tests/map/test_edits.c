#include "map/maps.h"
#include "world/map/map.h"

#define SIDE 40

static const char endless[] =
	MAP("infinite='1'") TILES "<layer><data encoding='csv'><chunk x='0' y='0' width='2' "
				  "height='1'>1,2</chunk></data></layer>"
				  "<objectgroup><object gid='1'/></objectgroup></map>";

struct model {
	uint32_t gids[SIDE][SIDE];
};

static void edit(tl_map *map, struct model *model, tl_random *random)
{
	for (int i = 0; i < 300; i++) {
		int x = tl_random_bits(random) % SIDE, y = tl_random_bits(random) % SIDE;
		uint32_t bits = tl_random_bits(random),
			 gid = bits % 9 ? bits % 9 | (bits & TL_TILE_FLAGS) : 0;
		assert_true(tl_map_set(map, 0, tl_cell_xy(x - SIDE / 2, y - SIDE / 2), gid));
		model->gids[y][x] = gid;
	}
}

static void assert_like(const tl_map *map, const struct model *model)
{
	for (int y = 0; y < SIDE; y++)
		for (int x = 0; x < SIDE; x++)
			assert_int_equal(tl_map_get(map, 0, tl_cell_xy(x - SIDE / 2, y - SIDE / 2)),
					 model->gids[y][x]);
}

static void edits_can_be_saved_and_restored_in_the_same_map_or_a_fresh_one(void **state)
{
	tl_map *map = map_of(endless), *fresh = map_of(endless);
	tl_random random = { 5 };
	struct model model = { .gids[SIDE / 2][SIDE / 2] = 1, 2 };
	static char bytes[SIDE * SIDE * 32];
	for (int round = 0; round < 10; round++) {
		tl_map_show_layer(map, 0, round % 2);
		tl_map_show_object(map, tl_map_get_object(map, 1, 0), round % 3);
		size_t size = tl_map_save(map, bytes, sizeof bytes);
		struct model later = model;
		edit(map, &later, &random);
		assert_like(map, &later);
		tl_map_show_layer(map, 0, !(round % 2));

		assert_true(tl_map_restore(map, bytes, size) && tl_map_restore(fresh, bytes, size));
		assert_like(map, &model);
		assert_like(fresh, &model);
		assert_int_equal(tl_map_get_layer(map, 0)->visible, round % 2);
		assert_int_equal(tl_map_get_object(fresh, 1, 0)->visible, round % 3 != 0);
		uint64_t edits = map->contents->edit_count;
		assert_true(tl_map_restore(map, bytes, size));
		assert_int_equal(map->contents->edit_count, edits);
		edit(map, &model, &random);
	}
	memset(bytes, 0x7f, 20);
	assert_false(tl_map_restore(map, bytes, 40));
	assert_like(map, &model);
	tl_map_destroy(map);
	tl_map_destroy(fresh);
}

static void only_a_real_change_is_noted_for_those_who_follow_the_map(void **state)
{
	tl_map *map = map_of(MAP("width='2' height='1'") TILES LAYER("", "1,2") "</map>");
	assert_true(tl_map_set(map, 0, tl_cell_xy(0, 0), 1));
	assert_false(tl_map_set(map, 0, tl_cell_xy(2, 0), 1));
	assert_contains(tl_error(), "(2, 0), which is outside the map");
	assert_false(tl_map_set(map, 0, tl_cell_xy(0, 0), 9));
	assert_int_equal(map->contents->edit_count, 0);
	assert_true(tl_map_set(map, 0, tl_cell_xy(1, 0), 0));
	assert_int_equal(map->contents->edit_count, 1);
	assert_int_equal(map->contents->recent_edits[0].cell.x, 1);
	tl_map_destroy(map);
}

static void a_draw_call_shows_the_map_as_it_was(void **state)
{
	tl_map *map = map_of(endless);
	tl_surface *before = surface_of(16, 8), *after = surface_of(16, 8);
	tl_draw_map(tl_surface_begin(before), map);
	end_frame(before);
	tl_draw_map(tl_surface_begin(after), map);
	tl_random random = { 6 };
	struct model model;
	for (int i = 0; i < 10; i++)
		edit(map, &model, &random);
	tl_map_destroy(map);
	end_frame(after);
	assert_int_equal(count_inked(after), 16 * 8);
	assert_same_picture(before, after, 0);
	tl_surface_destroy(before);
	tl_surface_destroy(after);
}

static void a_reset_brings_back_the_tiles_and_objects_of_the_file(void **state)
{
	tl_map *map = map_of(endless);
	tl_map_set(map, 0, tl_cell_xy(0, 0), 0);
	tl_map_set(map, 0, tl_cell_xy(9, 9), 3);
	tl_map_show_object(map, tl_map_get_object(map, 1, 0), false);
	assert_true(tl_map_reset(map));
	assert_int_equal(tl_map_get(map, 0, tl_cell_xy(0, 0)), 1);
	assert_int_equal(tl_map_get(map, 0, tl_cell_xy(9, 9)), 0);
	assert_true(tl_map_get_object(map, 1, 0)->visible);
	assert_false(tl_map_reset(NULL));
	tl_map_destroy(map);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(edits_can_be_saved_and_restored_in_the_same_map_or_a_fresh_one),
		cmocka_unit_test(only_a_real_change_is_noted_for_those_who_follow_the_map),
		cmocka_unit_test(a_draw_call_shows_the_map_as_it_was),
		cmocka_unit_test(a_reset_brings_back_the_tiles_and_objects_of_the_file),
	};
	return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
