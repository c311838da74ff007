/* The village's rules on its real map, and what can be picked in its scene. */
#include <unistd.h>

#include "demos/village/autopilot.h"
#include "demos/village/game.h"
#include "demos/village/scene.h"
#include "support/test.h"

#define DT (1.0f / 60)
#define LONG_DT 0.1f

static tl_map *map;
static struct town town;
static struct scene scene;
static struct day day;

static int load(void **state)
{
	assert_int_equal(chdir(VILLAGE_ASSETS), 0);
	map = tl_map_load(NULL, "village.tmj");
	return !(map && town_init(&town, map) && scene_load_art(&scene, NULL));
}

static int unload(void **state)
{
	tl_sheet_destroy(scene.people);
	tl_sheet_destroy(scene.keepsakes);
	town_free(&town);
	tl_map_destroy(map);
	return 0;
}

static int id_of(const char *name)
{
	int i = 0;
	while (i < town.thing_count && strcmp(town.things[i].object->name, name) != 0)
		i++;
	assert_in_range(i, 0, town.thing_count - 1);
	return FIRST_THING + i;
}

/* Returns the ticks that it took. */
static int walk(struct hero *hero, tl_cell goal)
{
	int ticks = 0;
	for (hero_go(hero, &town, goal); hero_has_route(hero); ticks++) {
		hero_update(hero, &town, tl_xy(0, 0), DT);
		assert_true(town_is_open(&town, cell_of(hero->body.at)));
		assert_true(ticks < 60 * 60);
	}
	return ticks;
}

static void the_hero_reaches_any_cell_from_anywhere_and_enters_no_wall(void **state)
{
	day_init(&day, &town, 1, NOON, 1);
	tl_random random = { 1 };
	for (int reached = 0; reached < 150;) {
		tl_vec2 steer = tl_vec2_rotate(tl_xy(1, 0), tl_random_float(&random, 0, 7));
		for (int tick = 0; tick < 40; tick++)
			hero_update(&day.hero, &town, steer, DT);
		tl_cell goal = { tl_random_int(&random, 10, 90), 0 };
		goal.y = tl_random_int(&random, 10, 90);
		bool reachable = tl_path_exists(town.grid, town.start, goal);
		walk(&day.hero, goal);
		assert_int_equal(same_cell(cell_of(day.hero.body.at), goal), reachable);
		reached += reachable;
	}
}

static void a_walk_into_a_house_ends_at_its_wall(void **state)
{
	day_init(&day, &town, 1, NOON, 1);
	tl_vec2 inn = day_position(&day, id_of("The Plough Inn"));
	walk(&day.hero, cell_of(inn));
	assert_float_equal(tl_vec2_distance(day.hero.body.at, inn), 2, 0);
}

static void a_road_is_half_as_quick_again_as_grass(void **state)
{
	struct hero on_road = { .body.at = { 46, 57 } }, on_grass = { .body.at = { 63, 59 } };
	assert_in_range(walk(&on_road, (tl_cell){ 46, 63 }), 79, 81);
	assert_in_range(walk(&on_grass, (tl_cell){ 63, 62 }), 59, 61);
}

/* Counts the steps that villagers take in a cell, in that many hours. */
static int pass_time(float hours, tl_cell watched)
{
	int steps = 0;
	for (int tick = 0; tick < (int)(hours * SECONDS_AN_HOUR / LONG_DT); tick++) {
		day_update(&day, (struct controls){ 0 }, LONG_DT);
		for (int who = 0; who < VILLAGERS; who++) {
			tl_cell cell = cell_of(day.crowd.people[who].body.at);
			steps += same_cell(cell, watched);
			assert_true(town_is_open(&town, cell));
		}
	}
	return steps;
}

static void shutting_the_gate_sends_the_crowd_through_the_gap_in_the_fence(void **state)
{
	tl_cell gate = town.things[town.gate].cell, gap = { 70, 57 };
	day_init(&day, &town, 1, NOON, 2);
	assert_int_equal(pass_time(2, gap), 0);

	day.hero.body.at = tl_xy((float)gate.x - 1, (float)gate.y);
	day_update(&day, (struct controls){ .visit = id_of("The field gate") }, DT);
	assert_false(town_gate_is_open(&town));
	for (int tick = 0; tick < 90; tick++) /* for those who were in the gateway */
		day_update(&day, (struct controls){ 0 }, DT);
	assert_true(pass_time(4, gap) > VILLAGERS);

	day_update(&day, (struct controls){ .visit = id_of("The field gate") }, DT);
	assert_true(pass_time(2, gate) > VILLAGERS);
}

static void at_midnight_the_day_is_lost_and_only_those_who_lost_something_are_out(void **state)
{
	day_init(&day, &town, MOST_ERRANDS, NOON, 3);
	pass_time(11.9f, town.start);
	assert_false(day_is_over(&day));
	pass_time(2, town.start);
	assert_true(day_is_over(&day) && !day_is_won(&day));
	for (int who = 0; who < VILLAGERS; who++)
		assert_int_equal(day.crowd.people[who].indoors, who >= MOST_ERRANDS);
}

static void the_autopilot_wins_and_everyone_comes_to_the_feast(void **state)
{
	for (uint64_t seed = 0; seed < 6; seed++) {
		day_init(&day, &town, MOST_ERRANDS, NOON, seed);
		while (!day_is_over(&day))
			day_update(&day, autopilot(&day), LONG_DT);
		assert_true(day_is_won(&day));
		pass_time(2, town.start);
		for (int who = 0; who < VILLAGERS; who++)
			assert_true(area_has(town.places[MARKET], day.crowd.people[who].to));
	}
}

static void left_alone_it_goes_back_to_the_title_and_any_press_then_plays(void **state)
{
	static struct game game;
	game_init(&game, &town, 4);
	game_update(&game, (struct intent){ .play = true }, DT);
	assert_int_equal(game.state, PLAYING);
	for (int tick = 0; tick < (IDLE_TIME + TITLE_MENU_TIME + 1) * 10; tick++)
		game_update(&game, (struct intent){ .alone = (float)tick * LONG_DT }, LONG_DT);
	assert_true(game.state == TITLE && !game_has_menu(&game));
	game_update(&game, (struct intent){ .pressed = true }, DT);
	assert_int_equal(game.state, PLAYING);
}

static void flames_waver_as_smoothly_after_a_year(void **state)
{
	struct scene old = { .time = 31536000 };
	float before = scene_phase(&old);
	old.time += DT;
	assert_float_equal(scene_phase(&old) - before, DT, 1e-5);
}

static void draw(tl_canvas *canvas, void *data)
{
	scene_draw(canvas, &scene, &day);
}

/* What is on top, some pixels above a place on the ground. */
static int pick(tl_vec2 at, float height)
{
	tl_surface *surface = tl_surface_create(32, 32);
	tl_vec2 feet = town_to_pixels(&town, at);
	scene.camera = (tl_camera){ .screen = { 0, 0, 32, 32 } };
	tl_camera_update(&scene.camera, tl_xy(feet.x, feet.y - height), DT);
	tl_id id = tl_surface_pick_with(surface, tl_xy(16, 16), draw, NULL,
					&(tl_pick_options){ .min_alpha = 128 });
	tl_surface_destroy(surface);
	return (int)id;
}

static void a_villager_is_picked_in_front_of_a_house_and_the_house_in_front_of_them(void **state)
{
	day_init(&day, &town, 1, NOON, 5);
	int house = id_of("Brook House");
	static const tl_vec2 in_front[] = { { 2, 2 }, { 2, -1 }, { -1, 2 } };
	struct walker *body = &day.crowd.people[0].body;
	for (int i = 0; i < 3; i++) {
		body->at = body->was_at = tl_vec2_add(day_position(&day, house), in_front[i]);
		assert_int_equal(pick(body->at, 24), FIRST_VILLAGER);
		tl_vec2 behind = tl_vec2_scale(in_front[i], i ? 0.7f : 1);
		body->at = body->was_at = tl_vec2_sub(day_position(&day, house), behind);
		assert_int_equal(pick(body->at, 12), house);
	}
	tl_vec2 in_its_shadow = tl_vec2_add(day_position(&day, house), tl_xy(1.4f, -2));
	assert_int_equal(pick(in_its_shadow, 0), 0);
}

static void every_hiding_place_can_be_reached_and_seen(void **state)
{
	day_init(&day, &town, 1, NOON, 6);
	for (int who = 0; who < VILLAGERS; who++)
		day.crowd.people[who].indoors = true;
	for (int i = 0; i < town.hiding_count; i++) {
		day.errands[0].hiding_place = tl_map_get_object(map, town.hiding_layer, i);
		tl_vec2 at = day_position(&day, FIRST_KEEPSAKE);
		if (!tl_path_exists(town.grid, town.start, cell_of(at)) ||
		    pick(at, 14) != FIRST_KEEPSAKE)
			fail_msg("not %s", day.errands[0].hiding_place->name);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_hero_reaches_any_cell_from_anywhere_and_enters_no_wall),
		cmocka_unit_test(a_walk_into_a_house_ends_at_its_wall),
		cmocka_unit_test(a_road_is_half_as_quick_again_as_grass),
		cmocka_unit_test(shutting_the_gate_sends_the_crowd_through_the_gap_in_the_fence),
		cmocka_unit_test(
			at_midnight_the_day_is_lost_and_only_those_who_lost_something_are_out),
		cmocka_unit_test(the_autopilot_wins_and_everyone_comes_to_the_feast),
		cmocka_unit_test(flames_waver_as_smoothly_after_a_year),
		cmocka_unit_test(left_alone_it_goes_back_to_the_title_and_any_press_then_plays),
		cmocka_unit_test(
			a_villager_is_picked_in_front_of_a_house_and_the_house_in_front_of_them),
		cmocka_unit_test(every_hiding_place_can_be_reached_and_seen),
	};
	return cmocka_run_group_tests(tests, load, unload);
}
