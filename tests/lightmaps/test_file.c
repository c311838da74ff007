/* The saved bake, and what a bake does when memory runs out. */
#include <unistd.h>

#include "lightmaps/rooms.h"
#include "lightmaps/sample_level.h"
#include "mesh/lightmaps/bake_file.h"
#include "support/allocations.h"
#include "support/scratch.h"

#define SAMPLE FORMATS "/baked-light/1/room.light"
#define VERSION_AT 8

static tl_level *baked(tl_level *level, const char *file)
{
	bake(level, &(tl_bake_options){ SAMPLE_LUXEL, .threads = 1, .file = file });
	return level;
}

/* Destroys both. */
static void assert_same_light(tl_level *a, tl_level *b)
{
	assert_int_equal(a->light_count, b->light_count);
	assert_memory_equal(a->light, b->light, a->light_count * sizeof *a->light);
	tl_level_destroy(a);
	tl_level_destroy(b);
}

/* If the baker's results have changed, raise the file's version, and add a sample of that. */
static void the_sample_of_version_1_is_read_and_has_the_light_of_a_fresh_bake(void **state)
{
	tl_level *level = baked(sample_level(TL_WRAP_REPEAT), SAMPLE);
	assert_true(tl_level_get_info(level)->read_from_file);
	assert_same_light(level, baked(sample_level(TL_WRAP_REPEAT), NULL));
}

static void assert_baked_afresh(const char *bytes, size_t size, tl_wrap wrap, const char *why)
{
	write_file("a.light", bytes, size);
	tl_level *level = baked(sample_level(wrap), "a.light");
	assert_false(tl_level_get_info(level)->read_from_file);
	assert_false(bake_file_decode(level, (const uint8_t *)bytes, size));
	assert_contains(tl_error(), why);
	assert_same_light(level, baked(sample_level(wrap), NULL));

	size_t size_after;
	char *after = read_file("a.light", &size_after);
	assert_int_equal(size_after, size);
	assert_memory_equal(after, bytes, size);
	free(after);
}

static void a_bake_of_another_version_or_level_is_left_alone_and_baked_again(void **state)
{
	size_t size;
	char *bytes = read_file(SAMPLE, &size);
	assert_baked_afresh(bytes, size, TL_WRAP_CLAMP, "of other triangles, materials");
	assert_baked_afresh(bytes, size - 1, TL_WRAP_REPEAT, "is damaged");
	assert_baked_afresh(bytes + 1, size - 1, TL_WRAP_REPEAT, "is not a saved bake");
	bytes[VERSION_AT] = 2;
	assert_baked_afresh(bytes, size, TL_WRAP_REPEAT,
			    "of version 2, and this Tearless reads version 1");
	free(bytes);
}

static bool bake_save_and_draw(void *file)
{
	tl_level *level = sample_level(TL_WRAP_REPEAT);
	bool done =
		level &&
		tl_level_bake_with(level, &(tl_bake_options){ SAMPLE_LUXEL, .bounce = file ? 1 : -1,
							      .threads = 1, .file = file }) &&
		tl_level_save_bake(level, "saved.light");
	tl_surface *surface =
		done ? tl_surface_create_with(16, 16, &(tl_surface_options){ .threads = 1 }) : NULL;
	if (surface)
		tl_draw_level(
			tl_draw_3d(tl_surface_begin(surface), &(tl_camera3d){ .eye = { 0, 2, 2 } }),
			level);
	done = surface && tl_surface_end(surface);
	tl_surface_destroy(surface);
	tl_level_destroy(level);
	return done;
}

static void any_allocation_may_fail_while_a_level_is_made_baked_read_or_drawn(void **state)
{
	refuse_each_allocation(bake_save_and_draw, NULL);
	refuse_each_allocation(bake_save_and_draw, (char[]){ SAMPLE });
}

static bool bake_a_floor_of_too_many_luxels(void *data)
{
	tl_level *level = tl_level_create();
	add_quad(level, tl_xyz(0, 0, 0), tl_xyz(0, 0, 4097), tl_xyz(4096, 0, 0), NULL);
	bool done = tl_level_bake_with(level, &(tl_bake_options){ .luxel_size = 1 });
	tl_level_destroy(level);
	return done;
}

static bool add_too_many_triangles(void *mesh)
{
	tl_level *level = tl_level_create();
	bool done = tl_level_add_mesh(level, mesh, tl_mat4_identity(), NULL) >= 0;
	tl_level_destroy(level);
	return done;
}

static void a_level_just_past_a_limit_is_refused_in_little_memory(void **state)
{
	assert_refused_within(4, "the limit is 16777216 luxels", bake_a_floor_of_too_many_luxels,
			      NULL);
	/* Only its count is looked at, and a real one takes seconds to make. */
	assert_refused_within(4, "more than 1048576 triangles", add_too_many_triangles,
			      &(tl_mesh){ .triangle_count = TL_LEVEL_MAX_TRIANGLES + 1 });
}

static void a_bake_past_256_mib_is_not_read(void **state)
{
	write_file("large.light", "", 0);
	assert_int_equal(truncate("large.light", (256 << 20) + 1), 0);
	size_t before = allocated_bytes;
	tl_level *level = baked(sample_level(TL_WRAP_REPEAT), "large.light");
	assert_false(tl_level_get_info(level)->read_from_file);
	assert_in_range(allocated_bytes - before, 0, 64 << 20);
	tl_level_destroy(level);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_sample_of_version_1_is_read_and_has_the_light_of_a_fresh_bake),
		cmocka_unit_test(a_bake_of_another_version_or_level_is_left_alone_and_baked_again),
		cmocka_unit_test(any_allocation_may_fail_while_a_level_is_made_baked_read_or_drawn),
		cmocka_unit_test(a_level_just_past_a_limit_is_refused_in_little_memory),
		cmocka_unit_test(a_bake_past_256_mib_is_not_read),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
