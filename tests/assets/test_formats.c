/* What games keep: the samples in tests/formats/ are read for ever, and never edited. */
#include <float.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>
#include <tearless/scene.h>

#include "assets/save_file.h"
#include "assets/save_writer.h"
#include "assets/snapshot_subjects.h"
#include "support/scratch.h"
#include "support/test.h"
#include "world/snapshot.h"

#define SAVES FORMATS "/saves/1/game.saves"
#define MAP FORMATS "/map-state/1/edited"
#define SPACE FORMATS "/space-state/1/played"

static const struct save_value *value_of(const struct saves *saves, const char *name,
					 enum save_kind kind)
{
	const struct save_value *value = saves_find(saves, name);
	assert_true(value && value->kind == kind);
	return value;
}

static void saves_of_version_1_are_read(void **state)
{
	struct saves saves = { 0 };
	assert_true(save_file_read(SAVES, &saves));
	assert_int_equal(saves.all.count, 11);
	assert_true(value_of(&saves, "best", SAVE_INT)->whole == 120);
	assert_true(value_of(&saves, "least", SAVE_INT)->whole == INT64_MIN);
	assert_true(value_of(&saves, "third", SAVE_NUMBER)->number == 1.0 / 3);
	assert_true(value_of(&saves, "three", SAVE_NUMBER)->number == 3);
	assert_true(value_of(&saves, "vast", SAVE_NUMBER)->number == DBL_MAX);
	assert_true(value_of(&saves, "zero", SAVE_NUMBER)->number == 0);
	assert_true(signbit(value_of(&saves, "zero", SAVE_NUMBER)->number));
	assert_string_equal(value_of(&saves, "é #1", SAVE_TEXT)->bytes, "Ada");
	assert_string_equal(value_of(&saves, "odd", SAVE_TEXT)->bytes, "\"\\\n\t\x7f é \xff");
	assert_string_equal(value_of(&saves, "blank", SAVE_TEXT)->bytes, "");
	assert_int_equal(value_of(&saves, "none", SAVE_BYTES)->size, 0);
	assert_int_equal(value_of(&saves, "raw", SAVE_BYTES)->size, 3);
	assert_memory_equal(value_of(&saves, "raw", SAVE_BYTES)->bytes, "\0\xffz", 3);
	saves_finish(&saves);
}

/* As when the disk, or the supply of descriptors, fails for a moment as the game starts. */
static void saves_that_could_not_be_read_are_kept_even_if_they_can_be_later(void **state)
{
	struct saves saves = { 0 };
	assert_int_equal(mkdir("game.saves", 0700), 0);
	assert_false(save_file_read("./game.saves", &saves));
	assert_int_equal(rmdir("game.saves"), 0);
	size_t size;
	char *old = read_file(SAVES, &size);
	write_file("game.saves", old, size);

	struct save_writer *writer = save_writer_create("./game.saves", &saves);
	for (int i = 0; i < 2; i++)
		assert_true(
			saves_set(&saves, "best", &(struct save_value){ SAVE_INT, .whole = i }) &&
			save_writer_send(writer, &saves) && save_writer_wait(writer));
	char *kept = read_file("game.saves.kept-1", &size);
	assert_string_equal(kept, old);
	assert_int_not_equal(access("game.saves.kept-2", F_OK), 0);
	save_writer_destroy(writer);
	saves_finish(&saves);
	free(kept);
	free(old);
}

/* `first` is the number of the layer that was first, and `shift` how far tileset 2's gids moved. */
static void assert_edited(const tl_map *map, int first, uint32_t shift)
{
	assert_int_equal(tl_map_get(map, first, tl_cell_xy(0, 0)), 0);
	assert_int_equal(tl_map_get(map, first, tl_cell_xy(1, 0)), 2);
	assert_int_equal(tl_map_get(map, first, tl_cell_xy(-40, 17)), TL_TILE_FLIP_X | (8 + shift));
	assert_int_equal(tl_map_get(map, first + 1, tl_cell_xy(3, -2)), 1);
	assert_false(tl_map_get_layer(map, first)->visible);
	assert_true(tl_map_get_layer(map, first + 1)->visible);
	assert_false(tl_map_object_by_id(map, 7)->visible);
	assert_true(tl_map_object_by_id(map, 9)->visible);
}

static void a_map_state_of_version_1_is_read(void **state)
{
	size_t size;
	char *bytes = read_file(MAP, &size);
	tl_map *map = subject_map();
	assert_true(tl_map_restore(map, bytes, size));
	assert_edited(map, 0, 0);
	assert_false(tl_map_get_layer(map, 2)->visible);
	assert_false(tl_map_get_object(map, 2, 2)->visible);
	tl_map_destroy(map);
	free(bytes);
}

static void
a_map_state_outlasts_additions_to_the_file_but_not_the_loss_of_what_it_names(void **state)
{
	tl_map *map = subject_map();
	size_t size;
	char *bytes = read_file(MAP, &size);
	assert_true(tl_map_restore(map, bytes, size));
	tl_map_show_layer(map, 2, true);
	tl_map_show_object(map, tl_map_get_object(map, 2, 2), true);
	size = tl_map_save(map, bytes, size);
	tl_map_destroy(map);

	char text[] = "<map orientation='orthogonal' tilewidth='8' tileheight='8' infinite='1'>"
		      "<tileset firstgid='1'><tile id='0'/><tile id='1'/><tile id='9'/></tileset>"
		      "<tileset firstgid='11'><tile id='0'/><tile id='5'/></tileset><layer id='8'/>"
		      "<layer id='4'><data><chunk width='2' height='1'>1,2</chunk></data></layer>"
		      "<layer id='2'/><objectgroup><object id='9'/><object id='3'/></objectgroup>"
		      "<objectgroup><object id='7'/></objectgroup></map>";
	map = tl_map_decode(text, strlen(text), NULL);
	assert_true(tl_map_restore(map, bytes, size));
	assert_edited(map, 1, 8);
	assert_true(tl_map_object_by_id(map, 3)->visible);
	tl_map_destroy(map);

	*strrchr(text, '7') = '6';
	map = tl_map_decode(text, strlen(text), NULL);
	assert_false(tl_map_restore(map, bytes, size));
	assert_contains(tl_error(), "lacks an object");
	assert_int_equal(tl_map_get(map, 1, tl_cell_xy(0, 0)), 1);
	tl_map_destroy(map);
	free(bytes);
}

/* Netplay compares them. */
static void a_map_state_does_not_depend_on_the_order_of_the_edits(void **state)
{
	static const tl_cell cells[] = { { 40, 0 }, { -3, 20 }, { 0, 20 }, { 5, -70 } };
	char bytes[2][512];
	size_t size = 0;
	for (int backwards = 0; backwards < 2; backwards++) {
		tl_map *map = subject_map();
		for (int i = 0; i < 8; i++) {
			int which = backwards ? 7 - i : i;
			assert_true(tl_map_set(map, which % 2, cells[which / 2], 2));
		}
		size = tl_map_save(map, bytes[backwards], sizeof bytes[0]);
		tl_map_destroy(map);
	}
	assert_memory_equal(bytes[0], bytes[1], size);
}

#define BODY(generation, slot) ((tl_body)(generation) << 32 | (slot))

static void assert_bounds(const tl_space *space, tl_body body, tl_rect expected)
{
	tl_rect bounds = tl_body_bounds(space, body);
	assert_memory_equal(&bounds, &expected, sizeof bounds);
}

static void a_space_state_of_version_1_is_read(void **state)
{
	const tl_body floor = BODY(1, 0), door = BODY(1, 1), hero = BODY(2, 2), coin = BODY(1, 3),
		      ledge = BODY(1, 5);
	size_t size;
	char *bytes = read_file(SPACE, &size);
	tl_space *space = subject_space();
	void *data = tl_body_data(space, door);
	assert_true(tl_space_restore(space, bytes, size));
	assert_ptr_equal(tl_body_data(space, door), data);
	assert_bounds(space, floor, (tl_rect){ -50, 20, 100, 0 });
	assert_bounds(space, door, (tl_rect){ 40, -8, 2, 20 });
	assert_bounds(space, hero, (tl_rect){ 2.5f, 14, 4, 6 });
	assert_bounds(space, coin, (tl_rect){ 1, 12, 6, 6 });
	assert_bounds(space, ledge, (tl_rect){ -30, 0, 10, 1 });
	assert_int_equal(tl_body_tag(space, hero), -3);

	const tl_contact *contacts;
	assert_int_equal(tl_space_contacts(space, &contacts), 1);
	assert_true(contacts->a == hero && contacts->b == coin &&
		    contacts->phase == TL_CONTACT_STAY);
	tl_query_options sensors = { .layers = 4, .hit_sensors = true };
	assert_int_equal(tl_space_raycast_with(space, tl_xy(4, 0), tl_xy(4, 30), &sensors).body,
			 coin);
	assert_int_equal(tl_space_raycast(space, tl_xy(4, 0), tl_xy(4, 30)).body, hero);
	assert_int_equal(tl_space_raycast(space, tl_xy(-25, -5), tl_xy(-25, 5)).body, ledge);
	assert_int_equal(tl_space_raycast(space, tl_xy(-25, 5), tl_xy(-25, -5)).body, 0);
	tl_body_push(space, floor, tl_xy(1, 0));
	assert_bounds(space, hero, (tl_rect){ 3.5f, 14, 4, 6 });
	assert_int_equal(tl_space_add(space, tl_shape_point(tl_xy(0, 0)), tl_xy(0, 0)), BODY(2, 4));

	tl_space_remove(space, door);
	assert_false(tl_space_restore(space, bytes, size));
	assert_contains(tl_error(), "an address in another run");
	tl_space_destroy(space);
	free(bytes);
}

static void within_one_run_a_removed_body_gets_its_data_back(void **state)
{
	tl_space *space = subject_space();
	void *data = tl_body_data(space, BODY(1, 1));
	char bytes[1000];
	size_t size = tl_space_save(space, bytes, sizeof bytes);
	tl_space_remove(space, BODY(1, 1));
	assert_true(tl_space_restore(space, bytes, size));
	assert_ptr_equal(tl_body_data(space, BODY(1, 1)), data);
	tl_space_destroy(space);
}

static void a_scene_of_another_run_is_refused(void **state)
{
	tl_scene *scene = tl_scene_create();
	char bytes[1000];
	size_t size = tl_scene_save(scene, bytes, sizeof bytes);
	snapshot_seal((struct snapshot_format){ "scene", 1 }, bytes, size, false);
	assert_false(tl_scene_restore(scene, bytes, size));
	assert_contains(tl_error(), "another run");
	tl_scene_destroy(scene);
}

static void a_state_that_is_newer_damaged_or_of_another_kind_is_refused(void **state)
{
	size_t size;
	char *bytes = read_file(MAP, &size);
	tl_map *map = subject_map();
	tl_space *space = subject_space();
	assert_false(tl_space_restore(space, bytes, size));
	assert_contains(tl_error(), "tl_space_save");
	for (size_t i = 1; i < size; i++) {
		assert_false(tl_map_restore(map, bytes, i));
		bytes[i] ^= 4;
		assert_false(tl_map_restore(map, bytes, size));
		bytes[i] ^= 4;
	}
	snapshot_seal((struct snapshot_format){ "map", 2 }, bytes, size, false);
	assert_false(tl_map_restore(map, bytes, size));
	assert_contains(tl_error(), "of version 2, and this Tearless reads version 1");
	assert_int_equal(tl_map_get(map, 0, tl_cell_xy(0, 0)), 1);
	tl_space_destroy(space);
	tl_map_destroy(map);
	free(bytes);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(saves_of_version_1_are_read),
		cmocka_unit_test(saves_that_could_not_be_read_are_kept_even_if_they_can_be_later),
		cmocka_unit_test(a_map_state_of_version_1_is_read),
		cmocka_unit_test(
			a_map_state_outlasts_additions_to_the_file_but_not_the_loss_of_what_it_names),
		cmocka_unit_test(a_map_state_does_not_depend_on_the_order_of_the_edits),
		cmocka_unit_test(a_space_state_of_version_1_is_read),
		cmocka_unit_test(within_one_run_a_removed_body_gets_its_data_back),
		cmocka_unit_test(a_scene_of_another_run_is_refused),
		cmocka_unit_test(a_state_that_is_newer_damaged_or_of_another_kind_is_refused),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
