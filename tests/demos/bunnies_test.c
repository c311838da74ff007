/* The herd, on pretended machines whose frames cost so much for each bunny. */
#include "demos/bunnies/herd.h"
#include "support/test.h"

static struct bunny bunnies[MOST_BUNNIES];

static void the_herd_stops_just_short_of_what_a_machine_can_draw_despite_stalls(void **state)
{
	for (int limit = 500; limit <= 500000; limit *= 10) {
		struct herd herd = { .bunnies = bunnies };
		tl_random random = { 0 };
		for (int tick = 0; tick < 45 * 60; tick++) {
			float load = 0.1f + 0.9f * (float)herd.count / (float)limit;
			herd_grow(&herd, &random, tick % 200 < 3 ? 10 : load);
		}
		assert_true(herd_is_full(&herd));
		assert_in_range(herd.count, limit * 85 / 100, limit);
	}
}

static void bunnies_stay_in_the_meadow(void **state)
{
	struct herd herd = { .bunnies = bunnies };
	tl_random random = { 0 };
	for (int tick = 0; tick < 1000; tick++) {
		herd_grow(&herd, &random, 0);
		herd_hop(&herd, &random, 1.0f / 60);
	}
	assert_int_equal(herd.count, 1000);
	for (int i = 0; i < herd.count; i++)
		assert_true(
			tl_rect_contains((tl_rect){ -8, -60, WIDTH, HEIGHT + 60 }, bunnies[i].at));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			the_herd_stops_just_short_of_what_a_machine_can_draw_despite_stalls),
		cmocka_unit_test(bunnies_stay_in_the_meadow),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
