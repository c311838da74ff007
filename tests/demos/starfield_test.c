#include "support/test.h"

#include "demos/starfield/autopilot.h"
#include "demos/starfield/foes.h"
#include "demos/starfield/game.h"
#include "demos/starfield/ship.h"

#define SECOND 60
#define DT (1.0f / SECOND)

static const struct intent nothing, start = { .start = true }, back = { .back = true };

static void run_world(struct world *world, struct controls controls, int ticks)
{
	for (int i = 0; i < ticks; i++)
		world_update(world, controls, DT);
}

static void run_game(struct game *game, struct intent intent, int ticks)
{
	for (int i = 0; i < ticks; i++)
		assert_true(game_update(game, intent, DT));
}

static void start_game(struct game *game)
{
	game_init(game, 1);
	run_game(game, start, 1);
	assert_int_equal(game->state, PLAYING);
}

static void shoot_the_ship(struct game *game)
{
	game->world.ship.shield = 0;
	shots_add(&game->world.bullets, game->world.ship.body.at, tl_xy(0, 0));
	run_game(game, nothing, 1);
}

static void a_laser_kills_a_foe_in_its_way_and_scores(void **state)
{
	struct world world;
	world_init(&world, 1);
	foes_add(&world, WASP, WEDGE, world.ship.body.at.x, 0);
	world.foes[0].health = 1;
	run_world(&world, nothing.controls, 45);
	assert_int_equal(world.score, 0);

	shots_add(&world.lasers, tl_vec2_add(world.foes[0].body.at, tl_xy(0, 100)),
		  tl_xy(0, -LASER_SPEED));
	shots_add(&world.lasers, tl_vec2_add(world.foes[0].body.at, tl_xy(70, 100)),
		  tl_xy(0, -LASER_SPEED));
	run_world(&world, nothing.controls, 8);
	assert_int_equal(world.foe_count, 0);
	assert_int_equal(world.score, 200);
	assert_int_equal(world.lasers.count, 1);
}

static void the_ufo_can_be_hit_only_while_it_shows(void **state)
{
	struct foe ufo = { .kind = UFO, .body.at = { 300, 200 }, .age = 1.5f };
	assert_true(foe_touches(&ufo, ufo.body.at, 1));
	ufo.age = 4;
	assert_false(foe_touches(&ufo, ufo.body.at, 1));
}

static void a_hit_costs_one_life_and_shields_the_ship_from_the_next(void **state)
{
	struct game game;
	start_game(&game);
	shoot_the_ship(&game);
	shots_add(&game.world.bullets, game.world.ship.body.at, tl_xy(0, 0));
	run_game(&game, nothing, 1);
	assert_int_equal(game.world.bullets.count, 0);
	assert_int_equal(game.world.ship.lives, FIRST_LIVES - 1);
}

static void gifts_add_guns_and_lives_up_to_a_limit(void **state)
{
	struct world world;
	world_init(&world, 1);
	for (int i = 0; i < 12; i++) {
		world.gifts[world.gift_count++] =
			(struct gift){ world.ship.body, i % 2 ? GIFT_GUN : GIFT_LIFE };
	}
	run_world(&world, (struct controls){ .fire = true }, 1);
	assert_int_equal(world.gift_count, 0);
	assert_int_equal(world.ship.lives, MAX_LIVES);
	assert_int_equal(world.lasers.count, MAX_GUNS);
}

static void the_ship_stops_on_its_goal_and_never_leaves_the_field(void **state)
{
	struct world world;
	world_init(&world, 1);
	tl_vec2 goal = { 100, 300 };
	for (int i = 0; i < 2 * SECOND; i++)
		run_world(&world, (struct controls){ .steer = ship_steer_to(&world.ship, goal) },
			  1);
	assert_true(distance(world.ship.body.at, goal) < 1);
	run_world(&world, (struct controls){ .steer = { -0.7f, 0.7f } }, 2 * SECOND);
	assert_true(in_field(world.ship.body.at, -20));
}

static void steering_on_the_title_takes_over_the_ship_where_it_is(void **state)
{
	struct game game;
	game_init(&game, 1);
	run_game(&game, nothing, 5 * SECOND);
	assert_int_equal(game.state, TITLE);
	tl_vec2 before = game.world.ship.body.at;

	run_game(&game, (struct intent){ .controls.steer = { -1, 0 } }, 1);
	assert_int_equal(game.state, PLAYING);
	assert_true(game.world.ship.body.at.x < before.x);
	assert_true(distance(game.world.ship.body.at, before) < SHIP_SPEED * DT);
	assert_int_equal(game.world.score, 0);
	assert_int_equal(game.best_score, 0);
}

static void lives_run_out_to_game_over_and_then_the_title(void **state)
{
	struct game game;
	start_game(&game);
	game.world.score = 1234;
	for (int i = 0; i < FIRST_LIVES; i++) {
		assert_int_equal(game.state, PLAYING);
		shoot_the_ship(&game);
	}
	run_game(&game, start, SECOND);
	assert_int_equal(game.state, GAME_OVER);
	run_game(&game, nothing, 6 * SECOND);
	assert_int_equal(game.state, TITLE);
	assert_int_equal(game.best_score, 1234);
}

static void back_leaves_to_the_title_and_then_quits(void **state)
{
	struct game game;
	start_game(&game);
	run_game(&game, back, 1);
	assert_int_equal(game.state, TITLE);
	assert_false(game_update(&game, back, DT));
}

static void nothing_moves_during_a_pause(void **state)
{
	struct game game;
	start_game(&game);
	run_game(&game, nothing, 2 * SECOND);
	float time = game.world.wave_time;
	run_game(&game, (struct intent){ .pause = true }, 1);
	run_game(&game, nothing, SECOND);
	assert_true(game.world.wave_time == time);
	run_game(&game, (struct intent){ .pause = true }, 1);
	assert_true(game.world.wave_time > time);
}

static void waves_pass_unfought_but_a_boss_stays(void **state)
{
	struct world world;
	world_init(&world, 1);
	world.ship.shield = 1000;
	run_world(&world, (struct controls){ .steer = { -0.7f, 0.7f } }, 120 * SECOND);
	assert_int_equal(world.wave, WAVES_PER_BOSS);
	assert_int_equal(world.foe_count, 1);
	assert_int_equal(world.foes[0].kind, BOSS);
}

static void the_autopilot_beats_the_first_boss_whatever_the_seed(void **state)
{
	for (int seed = 0; seed < 12; seed++) {
		struct world world;
		world_init(&world, seed);
		for (int i = 0; i < 100 * SECOND && world.wave <= WAVES_PER_BOSS; i++)
			run_world(&world, autopilot(&world), 1);
		assert_int_equal(world.wave, WAVES_PER_BOSS + 1);
		assert_in_range(world.ship.lives, FIRST_LIVES - 1, MAX_LIVES);
		assert_true(world.score > 2 * breeds[BOSS].points);
	}
}

static void the_title_is_full_of_action_after_five_and_ten_seconds(void **state)
{
	for (int seed = 0; seed < 12; seed++) {
		struct game game;
		game_init(&game, seed);
		for (int look = 0; look < 2; look++) {
			run_game(&game, nothing, 5 * SECOND);
			int visible = 0;
			for (int i = 0; i < game.world.foe_count; i++)
				visible += in_field(game.world.foes[i].body.at, 0);
			assert_in_range(visible, 8, MAX_FOES);
		}
	}
}

/* The ship cannot die, and holds its fire half the time, so that foes and bullets pile up. */
static void no_pool_fills_up_in_a_long_run(void **state)
{
	struct world world;
	world_init(&world, 1);
	for (int i = 0; i < 20 * 60 * SECOND; i++) {
		world.ship.lives = FIRST_LIVES;
		world.ship.guns = MAX_GUNS;
		run_world(&world, i / (25 * SECOND) % 2 ? autopilot(&world) : nothing.controls, 1);
		assert_in_range(world.foe_count, 0, MAX_FOES - 1);
		assert_in_range(world.lasers.count, 0, MAX_SHOTS - 1);
		assert_in_range(world.bullets.count, 0, MAX_SHOTS - 1);
		assert_in_range(world.gift_count, 0, MAX_GIFTS - 1);
		assert_in_range(world.event_count, 0, MAX_EVENTS - 1);
	}
	assert_true(world.wave > 21); /* the hardest */
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_laser_kills_a_foe_in_its_way_and_scores),
		cmocka_unit_test(the_ufo_can_be_hit_only_while_it_shows),
		cmocka_unit_test(a_hit_costs_one_life_and_shields_the_ship_from_the_next),
		cmocka_unit_test(gifts_add_guns_and_lives_up_to_a_limit),
		cmocka_unit_test(the_ship_stops_on_its_goal_and_never_leaves_the_field),
		cmocka_unit_test(steering_on_the_title_takes_over_the_ship_where_it_is),
		cmocka_unit_test(lives_run_out_to_game_over_and_then_the_title),
		cmocka_unit_test(back_leaves_to_the_title_and_then_quits),
		cmocka_unit_test(nothing_moves_during_a_pause),
		cmocka_unit_test(waves_pass_unfought_but_a_boss_stays),
		cmocka_unit_test(the_autopilot_beats_the_first_boss_whatever_the_seed),
		cmocka_unit_test(the_title_is_full_of_action_after_five_and_ten_seconds),
		cmocka_unit_test(no_pool_fills_up_in_a_long_run),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
