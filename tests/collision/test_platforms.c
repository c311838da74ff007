#include "stage.h"

static tl_body add_platform(struct stage *stage, tl_vec2 at, bool one_way)
{
	return tl_space_add_with(stage->space, box(48, 8), at,
				 &(tl_body_options){ .one_way = one_way });
}

static void a_platform_carries_its_rider_exactly_in_any_direction_at_any_speed(void **state)
{
	tl_random random = { 1 };
	for (int i = 0; i < 8; i++) {
		struct stage *stage = stage_create("", ORIGIN);
		tl_body platform = add_platform(stage, tl_xy(1e6f, 0), i / 4);
		stage_enter(stage, hero_shape(i % 4), tl_xy(1e6f + 20, 0));
		stage_run(stage, 0);
		for (int tick = 0; tick < 200; tick++) {
			assert_false(tl_body_push(stage->space, platform,
						  random_point(&random, tick % 2 ? 0.3f : 500)));
			assert_int_equal(stage_run(stage, 0).floor.body, platform);
			tl_vec2 at = tl_body_position(stage->space, platform);
			tl_vec2 fraction = tl_body_position_from(stage->space, platform, at);
			tl_vec2 hero = tl_body_position_from(stage->space, stage->hero,
							     tl_xy(at.x + 20, at.y));
			assert_near(hero.x, fraction.x, 1e-6);
			assert_near(hero.y, fraction.y, 1e-6);
		}
		stage_destroy(stage);
	}
}

static void a_rider_is_scraped_off_by_a_wall_and_left_on_a_floor_without_harm(void **state)
{
	struct stage *stage = stage_create("....#\n.....\n.....\n#####\n", ORIGIN);
	tl_body platform = add_platform(stage, tl_xy(16, 16), false);
	stage_enter(stage, hero_shape(0), tl_xy(50, 16));
	stage_run(stage, 0);
	assert_false(tl_body_push(stage->space, platform, tl_xy(20, 0)));
	assert_at(stage_run(stage, 0).at, 58, 16);
	assert_false(tl_body_push(stage->space, platform, tl_xy(0, 100)));
	assert_at(stage_run(stage, 0).at, 58, 48);
	assert_false(stage->slide.crushed);
	stage_destroy(stage);
}

static void a_platform_pushes_what_is_in_its_way_even_up_a_slope(void **state)
{
	struct stage *stage =
		stage_create("..........\n..........\n....../###\n##########\n", ORIGIN);
	for (int ticks = 1; ticks <= 128; ticks *= 2) {
		tl_body ram = tl_space_add(stage->space, box(8, 64), tl_xy(0, -16));
		stage_enter(stage, hero_shape(0), tl_xy(40, 48));
		stage_run(stage, 0);
		for (int tick = 0; tick < ticks; tick++) {
			assert_false(tl_body_push(stage->space, ram, tl_xy(96.0f / ticks, 0)));
			assert_false(stage_run(stage, 0).crushed);
		}
		tl_slide slide = stage_run_for(stage, 0, 30);
		assert_near(slide.at.x, 110, 1e-4);
		assert_exactly(slide.at.y, 32);
		tl_space_remove(stage->space, ram);
	}
	stage_destroy(stage);
}

static void what_cannot_give_way_is_crushed_and_never_put_through_the_wall(void **state)
{
	struct stage *stage = stage_create("", ORIGIN);
	tl_space_add_outline(stage->space, (tl_vec2[]){ { -99, 0 }, { 99, 0 } }, 2, TL_OUTLINE_OPEN,
			     ORIGIN);
	tl_body press = tl_space_add(stage->space, box(96, 40), tl_xy(-48, -60));
	stage_enter(stage, hero_shape(0), ORIGIN);
	stage_run(stage, 0);
	for (int tick = 1; tick <= 20; tick++) {
		assert_int_equal(tl_body_push(stage->space, press, tl_xy(0, 1)),
				 tick > 6 ? stage->hero : 0);
		assert_int_equal(stage_run(stage, 0).crushed, tick > 6);
		assert_at(stage->slide.at, 0, 0);
	}
	tl_body_push(stage->space, press, tl_xy(0, -40));
	assert_false(stage_run_for(stage, 0, 2).crushed);
	assert_int_equal(tl_body_push(stage->space, press, tl_xy(0, 1000)), stage->hero);
	assert_true(stage_run(stage, 0).crushed);
	stage_destroy(stage);
}

static void a_one_way_lift_drops_its_rider_at_the_ceiling(void **state)
{
	struct stage *stage = stage_create("####\n....\n....\n....\n####\n", ORIGIN);
	tl_body lift = add_platform(stage, tl_xy(0, 50), true);
	stage_enter(stage, hero_shape(0), tl_xy(20, 50));
	for (int tick = 0; tick < 60; tick++) {
		assert_false(stage_run(stage, 0).crushed);
		assert_false(tl_body_push(stage->space, lift, tl_xy(0, -1)));
	}
	assert_at(stage->slide.at, 20, 64);
	stage_destroy(stage);
}

static void a_stack_and_a_row_move_as_one(void **state)
{
	struct stage *stage = stage_create("", ORIGIN);
	tl_body platform = add_platform(stage, ORIGIN, false), crates[4];
	const tl_vec2 places[] = { { 10, -24 }, { 10, -16 }, { 10, -8 }, { 18, -8 } };
	for (int i = 0; i < 4; i++)
		crates[i] = tl_space_add(stage->space, box(8, 8), places[i]);
	tl_random random = { 2 };
	for (int tick = 0; tick < 100; tick++) {
		for (int i = 0; i < 4; i++)
			assert_true(
				tl_body_move(stage->space, crates[i], tl_xy(0, 16), TICK).on_floor);
		tl_vec2 motion = random_point(&random, 9);
		assert_false(tl_body_push(stage->space, platform,
					  tl_xy(roundf(motion.x), roundf(motion.y))));
		tl_vec2 at = tl_body_position(stage->space, platform);
		for (int i = 0; i < 4; i++)
			assert_at(tl_body_position_from(stage->space, crates[i], at), places[i].x,
				  places[i].y);
	}
	stage_destroy(stage);
}

static void a_level_can_be_a_platform(void **state)
{
	struct stage *stage = stage_create("#..#\n####\n", ORIGIN);
	stage_enter(stage, hero_shape(1), tl_xy(30, 16));
	stage_run(stage, 0);
	assert_false(tl_body_push(stage->space, stage->level, tl_xy(300, -200)));
	assert_at(stage_run(stage, 0).at, 330, -184);
	stage_destroy(stage);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			a_platform_carries_its_rider_exactly_in_any_direction_at_any_speed),
		cmocka_unit_test(a_rider_is_scraped_off_by_a_wall_and_left_on_a_floor_without_harm),
		cmocka_unit_test(a_platform_pushes_what_is_in_its_way_even_up_a_slope),
		cmocka_unit_test(what_cannot_give_way_is_crushed_and_never_put_through_the_wall),
		cmocka_unit_test(a_one_way_lift_drops_its_rider_at_the_ceiling),
		cmocka_unit_test(a_stack_and_a_row_move_as_one),
		cmocka_unit_test(a_level_can_be_a_platform),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
