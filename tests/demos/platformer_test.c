#include "support/test.h"

#include <math.h>

#include "demos/platformer/effects.h"
#include "demos/platformer/game.h"

#define TILE 48.0f
#define RIGHT ((struct controls){ .run = 1 })
#define JUMP ((struct controls){ .jump = true })
#define NOTHING ((struct controls){ 0 })

static tl_map *map;
static struct game game;
static struct world *const world = &game.world;
static const tl_slide *const fox = &game.world.hero.slide;

static int load_map(void **state)
{
	map = tl_map_load(NULL, DEMOS "/platformer/assets/level.tmx");
	return map ? 0 : -1;
}

static int free_all(void **state)
{
	world_finish(world);
	tl_map_destroy(map);
	return 0;
}

static void hold(struct controls controls, int ticks)
{
	for (int i = 0; i < ticks; i++)
		world_update(world, controls);
}

/* In tiles. */
static void start_at(float x, float y)
{
	assert_true(game_start(&game, map, true));
	hero_place(&world->hero, world->space, tl_xy(x * TILE, y * TILE));
	hold(NOTHING, 2);
}

static float height_of_jump(int held_ticks)
{
	float floor = fox->at.y, top = floor;
	for (int tick = 0; tick < TICK_RATE; tick++) {
		hold(tick < held_ticks ? JUMP : NOTHING, 1);
		top = fminf(top, fox->at.y);
	}
	return floor - top;
}

static void a_jump_is_higher_the_longer_it_is_held(void **state)
{
	start_at(3, 16);
	assert_in_range(height_of_jump(1), 40, 60);
	assert_in_range(height_of_jump(8), 90, 115);
	assert_in_range(height_of_jump(40), 130, 150);
}

static void it_can_jump_for_a_moment_after_running_off_an_edge(void **state)
{
	for (int late = 0; late < COYOTE_TICKS + 3; late++) {
		start_at(22.5f, 16);
		while (fox->on_floor)
			hold(RIGHT, 1);
		hold(RIGHT, late);
		hold(JUMP, 1);
		assert_int_equal(world->hero.jumped, late < COYOTE_TICKS);
	}
}

static void a_jump_that_is_asked_for_just_before_landing_happens(void **state)
{
	int fall = 0;
	for (start_at(3, 12); !fox->on_floor; fall++)
		hold(NOTHING, 1);
	for (int early = 0; early < BUFFER_TICKS + 3; early++) {
		start_at(3, 12);
		hold(NOTHING, fall - early);
		hold(JUMP, early + 1);
		assert_int_equal(world->hero.jumped, early < BUFFER_TICKS);
	}
}

static void it_keeps_its_feet_and_its_speed_over_slopes(void **state)
{
	start_at(5, 16);
	hold(RIGHT, 10);
	world->safe_ticks = 1000;
	float top = fox->at.y;
	while (fox->at.x < 22 * TILE) {
		hold(RIGHT, 1);
		assert_true(fox->on_floor && fox->velocity.x == RUN_SPEED);
		top = fminf(top, fox->at.y);
	}
	assert_float_equal(top, 14 * TILE, 0.1);
	assert_float_equal(fox->at.y, 16 * TILE, 0.1);
}

static void it_jumps_up_through_a_plank_and_drops_down_through_it(void **state)
{
	start_at(32.5f, 16);
	hold(JUMP, 45);
	assert_true(fox->on_floor && fox->at.y < 14.1f * TILE);
	hold((struct controls){ .down = true }, 10);
	assert_true(fox->at.y > 14.5f * TILE);
}

static void a_raft_carries_it(void **state)
{
	start_at(55.4f, 13.9f);
	hold(NOTHING, 170);
	assert_true(fox->on_floor);
	assert_float_equal(fox->at.x, 47.6f * TILE, 4);
}

static void a_foe_hurts_from_the_side_and_is_trodden_on_from_above(void **state)
{
	start_at(15, 14);
	hold(NOTHING, 150);
	assert_int_equal(world->hearts, MAX_HEARTS - 1);
	start_at(17.6f, 12);
	hold(NOTHING, 150);
	assert_int_equal(world->hearts, MAX_HEARTS);
	hold(NOTHING, 10 * TICK_RATE);
	assert_int_equal(world->hearts, MAX_HEARTS);
}

static void water_sends_it_back_to_the_last_lantern_until_no_heart_is_left(void **state)
{
	start_at(43.2f, 14);
	for (int hearts = MAX_HEARTS - 1; hearts >= 0; hearts--) {
		assert_int_equal(world->outcome, RUNNING);
		hold(RIGHT, 10);
		hero_place(&world->hero, world->space, tl_xy(52 * TILE, 16 * TILE));
		hold(NOTHING, 90);
		assert_int_equal(world->hearts, hearts);
		assert_float_equal(fox->at.x, (hearts ? 44 : 52) * TILE, 0.1);
	}
	assert_int_equal(world->outcome, LOST);
}

static void crates_stand_until_they_are_pushed_and_then_topple(void **state)
{
	start_at(73, 9);
	const struct crate *top = &world->crates.all[0];
	tl_vec2 stood = top->at;
	hold(NOTHING, 5 * TICK_RATE);
	assert_true(tl_vec2_distance(top->at, stood) < 2);
	hold(RIGHT, 3 * TICK_RATE);
	float most_turned = 0;
	for (int i = 0; i < 4; i++)
		most_turned = fmaxf(most_turned, fabsf(world->crates.all[i].angle));
	assert_true(most_turned > 1 && top->at.x > stood.x + 2 * TILE);
}

static void the_cliff_needs_a_crate_to_stand_on(void **state)
{
	struct controls leap = { .run = 1, .jump = true };
	start_at(95, 14);
	hold(leap, TICK_RATE);
	assert_float_equal(fox->at.y, 14 * TILE, 0.1);

	start_at(90, 14);
	hold(RIGHT, 4 * TICK_RATE);
	hold(leap, 12);
	hold(RIGHT, 40);
	assert_true(fox->floor.body == world->crates.all[4].twin);
	hold(leap, 40);
	assert_float_equal(fox->at.y, 10.5f * TILE, 0.1);
}

static void play_alone(void)
{
	game.played = false;
	for (int tick = 0; tick < 70 * TICK_RATE && world->outcome == RUNNING; tick++)
		assert_true(game_update(&game, NOTHING, 0));
	if (world->outcome != WON)
		fail_msg("it ends at %g,%g", fox->at.x / TILE, fox->at.y / TILE);
}

static void left_alone_it_plays_the_level_to_the_end(void **state)
{
	assert_true(game_start(&game, map, false));
	play_alone();
	assert_in_range(world->coins, 40, world->all_coins);
	assert_int_equal(game.best_ticks, 0);
}

/* On another processor they fall another way, as they do here after another run-up. */
static void it_gets_home_however_the_crates_fall(void **state)
{
	tl_random random = { 1 };
	for (int run = 0; run < 8; run++) {
		start_at(tl_random_float(&random, 72, 74), 9);
		hold(JUMP, tl_random_int(&random, 0, 40));
		play_alone();
	}
}

/* Frame 240 is compared between processors, on which Chipmunk's results may differ. */
static void no_crate_is_near_in_its_first_240_ticks(void **state)
{
	assert_true(game_start(&game, map, false));
	for (int tick = 0; tick < 240; tick++) {
		assert_true(game_update(&game, NOTHING, 0));
		for (int i = 0; i < world->crates.count; i++)
			assert_true(world->crates.all[i].at.x > fox->at.x + 2 * SCREEN_WIDTH);
	}
	assert_int_not_equal(world->crates.count, 0);
}

static void a_deserted_run_gives_way_to_the_title(void **state)
{
	start_at(3, 16);
	for (int tick = 0; tick < (DESERTED_SECONDS + 1) * TICK_RATE; tick++)
		assert_true(game_update(&game, NOTHING, tick * TICK));
	assert_true(game_shows_title(&game) && fox->at.x > 6 * TILE);
}

static void the_title_starts_afresh_even_if_the_fox_never_gets_home(void **state)
{
	assert_true(game_start(&game, map, false));
	game.world.ticks = game.world.run_ticks = LONGEST_SHOW_TICKS + 1;
	assert_true(game_update(&game, NOTHING, 1e6f));
	assert_true(game_shows_title(&game));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_jump_is_higher_the_longer_it_is_held),
		cmocka_unit_test(it_can_jump_for_a_moment_after_running_off_an_edge),
		cmocka_unit_test(a_jump_that_is_asked_for_just_before_landing_happens),
		cmocka_unit_test(it_keeps_its_feet_and_its_speed_over_slopes),
		cmocka_unit_test(it_jumps_up_through_a_plank_and_drops_down_through_it),
		cmocka_unit_test(a_raft_carries_it),
		cmocka_unit_test(a_foe_hurts_from_the_side_and_is_trodden_on_from_above),
		cmocka_unit_test(water_sends_it_back_to_the_last_lantern_until_no_heart_is_left),
		cmocka_unit_test(crates_stand_until_they_are_pushed_and_then_topple),
		cmocka_unit_test(the_cliff_needs_a_crate_to_stand_on),
		cmocka_unit_test(left_alone_it_plays_the_level_to_the_end),
		cmocka_unit_test(it_gets_home_however_the_crates_fall),
		cmocka_unit_test(no_crate_is_near_in_its_first_240_ticks),
		cmocka_unit_test(a_deserted_run_gives_way_to_the_title),
		cmocka_unit_test(the_title_starts_afresh_even_if_the_fox_never_gets_home),
	};
	return cmocka_run_group_tests(tests, load_map, free_all);
}
