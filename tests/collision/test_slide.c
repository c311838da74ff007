#include "stage.h"

#define HAIR 3e-4 /* a point keeps this far from things */

static const char hills[] = "..............................\n"
			    "..............................\n"
			    "......../##\\......./\\.........\n"
			    "......./####\\...../##\\/\\......\n"
			    "##############################\n";

static void a_body_comes_to_rest_exactly_on_its_pixel(void **state)
{
	struct stage *stage = stage_create(hills, ORIGIN);
	tl_random random = { 1 };
	for (int i = 0; i < 200; i++) {
		stage_enter(stage, hero_shape(i % 4),
			    tl_vec2_add(tl_xy(48, -300), random_point(&random, 20)));
		float x = stage->slide.at.x;
		tl_slide slide = stage_run_for(stage, 0, 70);
		assert_at(tl_body_position_from(stage->space, stage->hero, tl_xy(x, 64)), 0, 0);
		assert_at(slide.velocity, 0, 0);
		assert_at(slide.floor.normal, 0, -1);
		assert_true(slide.on_floor && !slide.on_wall && !slide.on_ceiling &&
			    !slide.crushed);
		assert_int_equal(slide.floor.body, stage->level);
		assert_int_equal(slide.floor.cell.x, (int)x / 16);
		assert_int_equal(slide.floor.cell.y, 4);
	}
	stage_destroy(stage);
}

/* From one x to another, on the floor all the way and at an even speed. */
static void walk_evenly(struct stage *stage, float speed, float until)
{
	float start = stage->slide.at.x;
	for (int tick = 1; (until - stage->slide.at.x) * speed > 0; tick++) {
		tl_slide slide = stage_run(stage, speed);
		if (!slide.on_floor || slide.on_wall)
			fail_msg("at (%g, %g), speed %g: floor %d, wall %d", slide.at.x, slide.at.y,
				 speed, slide.on_floor, slide.on_wall);
		assert_near(slide.at.x, start + speed * TICK * tick, 0.01);
		assert_at(slide.velocity, speed, 0);
	}
}

static void cross_and_return(struct stage *stage, int kinds, float floor_y)
{
	static const float speeds[] = { 16, 64, 77.7f, 256, 333.3f, 1024, 2000 };
	for (int kind = 0; kind < kinds; kind++) {
		for (size_t i = 0; i < LENGTH(speeds); i++) {
			stage_enter(stage, hero_shape(kind), tl_xy(42, floor_y - 1));
			stage_run_for(stage, 0, 5);
			walk_evenly(stage, speeds[i], 420);
			assert_near(stage->slide.at.y, floor_y, kind == 4 ? HAIR : 0);
			walk_evenly(stage, -speeds[i], 60);
			assert_near(stage->slide.at.y, floor_y, kind == 4 ? HAIR : 0);
		}
	}
}

static void every_shape_walks_over_seams_and_slopes_without_catching_or_bouncing(void **state)
{
	struct stage *stage = stage_create(hills, ORIGIN);
	cross_and_return(stage, HERO_KINDS, 64);
	stage_destroy(stage);
}

static void so_it_does_on_an_outline_whether_solid_or_one_way(void **state)
{
	tl_vec2 points[101];
	for (int i = 0; i <= 100; i++)
		points[i] = tl_xy(i * 5, i > 20 && i < 80
						 ? 64 - 14 * (1 - tl_cos((i - 20) * TL_PI / 10))
						 : 64);
	for (int one_way = 0; one_way < 2; one_way++) {
		struct stage *stage = stage_create("", ORIGIN);
		tl_space_add_outline_with(stage->space, points, 101, TL_OUTLINE_OPEN, ORIGIN,
					  &(tl_body_options){ .one_way = one_way });
		cross_and_return(stage, HERO_KINDS, 64);
		stage_destroy(stage);
	}
}

static void so_it_does_over_the_pixels_of_a_painted_hill(void **state)
{
	tl_mask *mask = tl_mask_create_clear(500, 80);
	for (int x = 0; x < 500; x++)
		for (int y = 64 - MAX(30 - abs(x - 150), 0) - MAX(90 - abs(x - 300), 0) / 3; y < 80;
		     y++)
			tl_mask_set(mask, x, y, true);
	struct stage *stage = stage_create("", ORIGIN);
	tl_space_add_mask(stage->space, mask, 1, ORIGIN);
	cross_and_return(stage, HERO_KINDS, 64);

	tl_mask_fill(mask, box(4, 2), tl_xy(80, 62), true);
	stage_enter(stage, hero_shape(0), tl_xy(42, 64));
	tl_slide slide = stage_run_for(stage, 100, 60);
	assert_at(slide.at, 74, 64);
	assert_int_equal(slide.wall.cell.x, 80);
	stage_destroy(stage);
	tl_mask_destroy(mask);
}

static void so_does_any_shape_over_random_hills_of_tiles_and_of_lines(void **state)
{
	for (uint64_t seed = 0; seed < 200; seed++) {
		tl_random random = { seed };
		struct stage *stage = stage_create("", ORIGIN);
		tl_vec2 points[STAGE_SIDE];
		for (int x = 0, y = 20; x < STAGE_SIDE; x++) {
			int rise = x < 8 || x > 30 ? 0 : tl_random_int(&random, -1, 1);
			for (int row = y - (rise > 0); row < STAGE_SIDE && seed % 2; row++)
				stage->cells[row * STAGE_SIDE + x] = row < y		    ? 2
								     : row == y && rise < 0 ? 3
											    : 1;
			points[x] = tl_xy(x * 16, y * 16);
			y -= rise;
		}
		if (seed % 2 == 0)
			tl_space_add_outline_with(stage->space, points, STAGE_SIDE, TL_OUTLINE_OPEN,
						  ORIGIN,
						  &(tl_body_options){ .one_way = seed % 4 });
		stage_enter(stage, random_shape(&random, 12), tl_xy(64, 280));
		stage_run_for(stage, 0, 30);
		float speed = seed % 3 ? 64 * tl_random_int(&random, 1, 32)
				       : tl_random_float(&random, 30, 2000);
		walk_evenly(stage, speed, 550);
		walk_evenly(stage, -speed, 80);
		stage_destroy(stage);
	}
}

static void a_body_does_not_creep_down_a_slope(void **state)
{
	struct stage *stage = stage_create(hills, ORIGIN);
	for (int kind = 0; kind < HERO_KINDS; kind++) {
		stage_enter(stage, hero_shape(kind), tl_xy(125.3f, 0));
		tl_vec2 rest = stage_run_for(stage, 0, 40).at;
		tl_vec2 fraction = tl_body_position_from(stage->space, stage->hero, rest);
		assert_exactly(rest.x, 125.3f);
		assert_true(stage_run_for(stage, 0, 1000).on_floor);
		assert_at(tl_body_position_from(stage->space, stage->hero, rest), fraction.x,
			  fraction.y);
	}
	stage_destroy(stage);
}

static void a_slope_past_the_limit_is_a_wall_to_slide_down(void **state)
{
	struct stage *stage = stage_create("......\n...<##\n######\n", ORIGIN);
	for (int kind = 0; kind < HERO_KINDS; kind++) {
		stage->options.max_slope = 0;
		stage_enter(stage, hero_shape(kind), tl_xy(kind % 3 ? 58 : 55, 10));
		tl_slide slide = stage_run_for(stage, 0, 60);
		assert_near(slide.at.y, 32, HAIR);
		slide = stage_run_for(stage, 200, 60);
		assert_near(slide.at.y, 32, HAIR);
		assert_true(slide.on_wall && slide.on_floor);
		assert_at(slide.velocity, 0, 0);

		stage->options.max_slope = tl_atan2(2, 1);
		assert_near(stage_run_for(stage, 64, 25).at.y, 16, HAIR);
	}
	stage_destroy(stage);
}

static void a_body_can_stand_in_a_notch_between_steep_slopes(void **state)
{
	struct stage *stage = stage_create("", ORIGIN);
	tl_space_add_outline(stage->space, (tl_vec2[]){ { -40, 0 }, { 0, 100 }, { 30, 0 } }, 3,
			     TL_OUTLINE_OPEN, ORIGIN);
	for (int kind = 0; kind < HERO_KINDS; kind++) {
		stage_enter(stage, hero_shape(kind), tl_xy(9, 0));
		tl_slide slide = stage_run_for(stage, 0, 100);
		assert_true(slide.on_floor && slide.at.y > 70 && slide.at.y <= 100);
		assert_at(slide.velocity, 0, 0);
	}
	stage_destroy(stage);
}

static void ledges_up_to_the_step_are_walked_up_and_down(void **state)
{
	struct stage *stage = stage_create("..............................\n"
					   "........__..._.....____.......\n"
					   "##############################\n",
					   ORIGIN);
	stage->options.step = 4;
	cross_and_return(stage, HERO_KINDS, 32);
	stage->options.step = 3.9f;
	stage_enter(stage, hero_shape(0), tl_xy(42, 32));
	assert_at(stage_run_for(stage, 300, 60).at, 122, 32);
	stage_destroy(stage);
}

static void a_jump_ends_at_the_ceiling_and_slides_up_a_wall(void **state)
{
	struct stage *stage = stage_create("####\n...#\n...#\n...#\n####\n", ORIGIN);
	stage_enter(stage, hero_shape(0), tl_xy(40, 64));
	tl_slide slide = tl_body_move(stage->space, stage->hero, tl_xy(20, -20), 1);
	assert_at(slide.at, 42, 44);
	assert_at(slide.velocity, 0, -20);
	assert_at(slide.wall.normal, -1, 0);
	assert_near(slide.wall.fraction, 0.1, 1e-6);
	slide = tl_body_move(stage->space, stage->hero, tl_xy(-10, -20), 1);
	assert_at(slide.at, 32, 30);
	assert_at(slide.velocity, -10, 0);
	assert_true(slide.on_ceiling && !slide.on_wall && !slide.on_floor);
	assert_int_equal(slide.ceiling.cell.x, 2);

	slide = tl_body_move_with(stage->space, stage->hero, tl_xy(0, -5), 1,
				  &(tl_move_options){ .up = { 0, 1 } });
	assert_true(slide.on_floor && !slide.on_ceiling);
	stage_destroy(stage);
}

static void a_body_exactly_as_wide_as_a_gap_goes_through_it(void **state)
{
	struct stage *stage =
		stage_create("#.######\n#.######\n#.......\n########\n", tl_xy(1e6f, 0));
	tl_shape shapes[] = { box(16, 16), tl_shape_circle(tl_xy(8, 8), 8) };
	for (int i = 0; i < 4; i++) {
		stage->options.top_down = i / 2;
		stage_enter(stage, shapes[i % 2], tl_xy(1e6f + 16, -40));
		assert_at(stage_run_for(stage, 0, 60).at, 1e6 + 16, 32);
		assert_at(stage_run_for(stage, 64, 90).at, 1e6 + 106, 32);
	}
	stage_destroy(stage);
}

static void one_way_platforms_hold_from_above_and_can_be_dropped_through(void **state)
{
	struct stage *stage = stage_create("......\n.----.\n......\n######\n", ORIGIN);
	for (int kind = 0; kind < HERO_KINDS; kind++) {
		stage_enter(stage, hero_shape(kind), tl_xy(32, 47));
		stage->slide.velocity.y = -400;
		for (int tick = 0; tick < 80; tick++)
			assert_false(stage_run(stage, 8).on_ceiling || stage->slide.on_wall);
		assert_near(stage->slide.at.y, 16, HAIR);

		stage->options.drop = true;
		stage_run(stage, 0);
		stage->options.drop = false;
		assert_near(stage_run_for(stage, 60, 25).at.y, 48, HAIR);

		stage_enter(stage, hero_shape(kind), tl_xy(-9, 22));
		assert_at(tl_body_move(stage->space, stage->hero, tl_xy(100, 0), 1).at, 91, 22);
	}
	assert_true(tl_space_raycast(stage->space, tl_xy(32, 0), tl_xy(32, 30)).body);
	assert_false(tl_space_raycast(stage->space, tl_xy(32, 30), tl_xy(32, 0)).body);
	stage_destroy(stage);
}

static void the_joints_of_a_one_way_slope_do_not_catch_what_is_passing_through(void **state)
{
	struct stage *stage = stage_create("", ORIGIN);
	tl_vec2 points[40];
	for (int i = 0; i < 40; i++)
		points[i] = tl_xy(i * 2, -i);
	tl_space_add_outline_with(stage->space, points, 40, TL_OUTLINE_OPEN, ORIGIN,
				  &(tl_body_options){ .one_way = true });
	for (int kind = 0; kind < 4; kind++) {
		stage_enter(stage, hero_shape(kind), tl_xy(40, -18));
		assert_true(stage_run_for(stage, 0, 40).at.y > 50);
	}
	stage_destroy(stage);
}

static void from_above_a_body_slides_along_walls_and_stops_in_corners(void **state)
{
	struct stage *stage =
		stage_create("........\n.......#\n.......#\n.../####\n########\n", ORIGIN);
	const tl_move_options above = { .top_down = true };
	stage_enter(stage, box(8, 8), tl_xy(40, 56));
	tl_slide slide = tl_body_move_with(stage->space, stage->hero, tl_xy(10, 0), 1, &above);
	assert_near(slide.at.x, 45, 1e-5);
	assert_near(slide.at.y, 51, 1e-5);
	assert_near(slide.velocity.y, -5, 1e-5);
	assert_true(slide.on_wall && !slide.on_floor);

	stage_enter(stage, box(8, 8), tl_xy(70, 30));
	for (int tick = 0; tick < 100; tick++)
		slide = tl_body_move_with(stage->space, stage->hero, tl_xy(90, 70), TICK, &above);
	assert_at(slide.at, 104, 40);
	assert_at(slide.velocity, 0, 0);
	stage_destroy(stage);
}

static void sensors_and_other_layers_stop_nothing(void **state)
{
	struct stage *stage = stage_create("", ORIGIN);
	tl_body_options walls[] = {
		{ .sensor = true }, { .meets = 2 }, { .layers = 4 }, { .layers = 2 }
	};
	for (int i = 0; i < 4; i++)
		tl_space_add_with(stage->space, box(4, 40), tl_xy(20 + 20 * i, -20), &walls[i]);
	stage_enter(stage, box(8, 8), ORIGIN);
	assert_at(tl_body_move_with(stage->space, stage->hero, tl_xy(500, 0), 1,
				    &(tl_move_options){ .through = 4 })
			  .at,
		  72, 0);
	stage_destroy(stage);
}

static void a_body_that_starts_inside_gets_out_by_the_shortest_way(void **state)
{
	static const struct {
		tl_vec2 from, to;
	} cases[] = {
		{ { 33, 35 }, { 33, 32 } },   { { 50, 60 }, { 50, 32 } },
		{ { 108, 34 }, { 106, 32 } }, { { 6, 80 }, { -6, 80 } },
		{ { 64, 110 }, { 64, 126 } },
	};
	struct stage *stage = stage_create(
		".......#\n.......#\n########\n########\n########\n########\n########\n", ORIGIN);
	for (size_t i = 0; i < LENGTH(cases); i++) {
		stage_enter(stage, hero_shape(0), cases[i].from);
		tl_slide slide = tl_body_move(stage->space, stage->hero, ORIGIN, TICK);
		assert_at(slide.at, cases[i].to.x, cases[i].to.y);
		assert_false(slide.crushed);
	}

	tl_vec2 island[] = { { 0, 0 }, { 9000, 0 }, { 9000, 9000 }, { 0, 9000 } };
	tl_space_add_outline(stage->space, island, 4, TL_OUTLINE_FILLED, tl_xy(1000, 0));
	for (int depth = 3; depth < 200; depth += 9) {
		stage_enter(stage, hero_shape(0), tl_xy(2000, depth));
		assert_at(stage_run(stage, 0).at, 2000, 0);
	}
	stage_enter(stage, hero_shape(0), tl_xy(5000, 1024));
	assert_false(stage_run(stage, 0).crushed);
	stage_enter(stage, hero_shape(0), tl_xy(5000, 1060));
	assert_true(stage_run(stage, 0).crushed);
	stage_destroy(stage);
}

/* A closed room full of tiles at random, of which the middle one is clear. */
static struct stage *random_room(tl_random *random, tl_vec2 at)
{
	struct stage *stage = stage_create("", at);
	for (int y = 0; y < 12; y++) {
		for (int x = 0; x < 12; x++) {
			bool edge = x % 11 == 0 || y % 11 == 0,
			     filled = tl_random_int(random, 0, 3) == 0;
			stage->cells[y * STAGE_SIDE + x] = edge	    ? 1
							   : filled ? tl_random_int(random, 1, 7)
								    : 0;
		}
	}
	stage->cells[6 * STAGE_SIDE + 6] = 0;
	return stage;
}

static void assert_clear_of_tiles(const struct stage *stage, const tl_shape *shape, tl_vec2 at)
{
	assert_true(at.x >= 16 && at.x <= 176 && at.y >= 16 && at.y <= 176);
	for (int y = (int)at.y / 16 - 1; y <= (int)at.y / 16; y++) {
		for (int x = (int)at.x / 16 - 1; x <= (int)at.x / 16 + 1; x++) {
			int number = stage->cells[y * STAGE_SIDE + x];
			tl_shape tile = stage_tile(number);
			if (number && number != 6)
				assert_true(model_gap(shape, &tile, x * 16.0 - at.x,
						      y * 16.0 - at.y) > -1e-3);
		}
	}
}

static void at_any_speed_it_stays_clear_and_does_the_same_a_million_pixels_away(void **state)
{
	const tl_vec2 far = { 1e6f, -3e6f };
	for (uint64_t seed = 0; seed < 60; seed++) {
		tl_random random = { seed }, same = random;
		struct stage *here = random_room(&random, ORIGIN), *there = random_room(&same, far);
		tl_shape shape = hero_shape(seed % HERO_KINDS);
		tl_move_options options = { .top_down = seed % 3 == 0, .step = seed % 4 ? 0 : 5 };
		stage_enter(here, shape, tl_xy(104, 111));
		stage_enter(there, shape, tl_vec2_add(far, tl_xy(104, 111)));
		for (int tick = 0; tick < 200; tick++) {
			tl_vec2 velocity =
				random_point(&random, tl_pow(10, tl_random_int(&random, -2, 9)));
			tl_slide ours = tl_body_move_with(here->space, here->hero, velocity, TICK,
							  &options);
			tl_slide theirs = tl_body_move_with(there->space, there->hero, velocity,
							    TICK, &options);
			assert_clear_of_tiles(here, &shape, ours.at);
			assert_false(ours.crushed);
			assert_at(tl_body_position_from(there->space, there->hero, far), ours.at.x,
				  ours.at.y);
			assert_at(theirs.velocity, ours.velocity.x, ours.velocity.y);
		}
		stage_destroy(here);
		stage_destroy(there);
	}
}

static void nothing_tunnels_out_of_a_loop_of_no_thickness(void **state)
{
	tl_vec2 star[24];
	for (int i = 0; i < 24; i++)
		star[i] = tl_vec2_rotate(tl_xy(i % 2 ? 90 : 50, 0), i * TL_PI / 12);
	tl_random random = { 7 };
	struct stage *stage = stage_create("", ORIGIN);
	tl_space_add_outline(stage->space, star, 24, TL_OUTLINE_LOOP, ORIGIN);
	for (int i = 0; i < 6000; i++) {
		if (i % 100 == 0)
			stage_enter(stage, i % 300 ? random_shape(&random, 6) : hero_shape(4),
				    ORIGIN);
		/* Half are aimed straight at a joint. */
		tl_vec2 velocity = i % 2 ? random_point(&random, 1)
					 : tl_vec2_sub(star[i / 2 % 24], stage->slide.at);
		velocity = tl_vec2_scale(velocity, tl_pow(10, tl_random_int(&random, 0, 9)));
		stage->slide = tl_body_move_with(stage->space, stage->hero, velocity, 1,
						 &(tl_move_options){ .top_down = i % 3 });
		assert_true(tl_vec2_length(stage->slide.at) < 100);
	}
	stage_destroy(stage);
}

/* Each stretch of this wall turns towards the body, so each is a hit. */
static void a_move_ends_after_1024_hits(void **state)
{
	tl_vec2 wall[1100];
	for (int i = 0; i < 1100; i++)
		wall[i] = tl_xy(64.0f * i, (float)(i * i) / -64);
	struct stage *stage = stage_create("", ORIGIN);
	tl_space_add_outline(stage->space, wall, 1100, TL_OUTLINE_OPEN, ORIGIN);
	stage_enter(stage, hero_shape(4), tl_xy(0, -0.01f));
	tl_slide slide = tl_body_move_with(stage->space, stage->hero, tl_xy(1e6f, 0), 1,
					   &(tl_move_options){ .top_down = true });
	assert_in_range((int)(slide.at.x / 64), 1020, 1025);
	stage_destroy(stage);
}

static void slow_movement_adds_up_a_million_pixels_away(void **state)
{
	struct stage *stage = stage_create(hills, tl_xy(1e6f, 1e6f));
	stage_enter(stage, hero_shape(0), tl_xy(1e6f + 20, 1e6f + 64));
	assert_at(stage_run_for(stage, 1.0f / 16, 2048).at, 1e6 + 22, 1e6 + 64);
	stage_destroy(stage);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_body_comes_to_rest_exactly_on_its_pixel),
		cmocka_unit_test(
			every_shape_walks_over_seams_and_slopes_without_catching_or_bouncing),
		cmocka_unit_test(so_it_does_on_an_outline_whether_solid_or_one_way),
		cmocka_unit_test(so_it_does_over_the_pixels_of_a_painted_hill),
		cmocka_unit_test(so_does_any_shape_over_random_hills_of_tiles_and_of_lines),
		cmocka_unit_test(a_body_does_not_creep_down_a_slope),
		cmocka_unit_test(a_slope_past_the_limit_is_a_wall_to_slide_down),
		cmocka_unit_test(a_body_can_stand_in_a_notch_between_steep_slopes),
		cmocka_unit_test(ledges_up_to_the_step_are_walked_up_and_down),
		cmocka_unit_test(a_jump_ends_at_the_ceiling_and_slides_up_a_wall),
		cmocka_unit_test(a_body_exactly_as_wide_as_a_gap_goes_through_it),
		cmocka_unit_test(one_way_platforms_hold_from_above_and_can_be_dropped_through),
		cmocka_unit_test(
			the_joints_of_a_one_way_slope_do_not_catch_what_is_passing_through),
		cmocka_unit_test(from_above_a_body_slides_along_walls_and_stops_in_corners),
		cmocka_unit_test(sensors_and_other_layers_stop_nothing),
		cmocka_unit_test(a_body_that_starts_inside_gets_out_by_the_shortest_way),
		cmocka_unit_test(
			at_any_speed_it_stays_clear_and_does_the_same_a_million_pixels_away),
		cmocka_unit_test(nothing_tunnels_out_of_a_loop_of_no_thickness),
		cmocka_unit_test(a_move_ends_after_1024_hits),
		cmocka_unit_test(slow_movement_adds_up_a_million_pixels_away),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
