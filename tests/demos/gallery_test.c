/* The gallery's tour and rules, in its real rooms. */
#include <tearless/tearless.h>

#include "demos/gallery/visit.h"
#include "support/test.h"

#define DT (1.0f / 60)

static const tl_vec2 middle = { SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT / 2.0f };
static struct scene scene;

static int load(void **state)
{
	if (!scene_init(&scene, NULL, DEMOS "/gallery/assets"))
		fail_msg("%s", tl_error());
	return 0;
}

static int unload(void **state)
{
	scene_finish(&scene);
	return 0;
}

static void pass(struct visit *visit, struct intent intent, float seconds)
{
	for (int tick = 0; tick < (int)(seconds / DT + 0.5f); tick++)
		visit_update(visit, &scene, intent, DT);
}

static void stand(struct visit *visit, tl_vec2 at, tl_vec3 facing)
{
	pass(visit, (struct intent){ .take_over = true }, DT);
	visit->visitor = visitor_behind(
		&(tl_camera3d){ .eye = { at.x, EYE_HEIGHT, at.y }, .target = facing });
}

static struct visit standing(tl_vec2 at, tl_vec3 facing)
{
	struct visit visit;
	visit_init(&visit, 0);
	stand(&visit, at, facing);
	return visit;
}

static void press(struct visit *visit)
{
	pass(visit, (struct intent){ .aim = middle, .pick = true }, DT);
}

static bool is_clear(tl_vec3 from, tl_vec3 to, float radius)
{
	from.y = to.y = 0.42f;
	return tl_vec3_distance(tl_level_slide(scene.level, from, radius, tl_vec3_sub(to, from)),
				to) < 1e-3f;
}

static void the_committed_light_is_that_of_these_rooms(void **state)
{
	if (!tl_level_get_info(scene.level)->read_from_file)
		fail_msg("museum.light is stale: see \"Gallery\" in docs/demos.md");
}

static void the_tour_never_jumps_and_bumps_into_nothing(void **state)
{
	struct moment before = moment_of_tour(0);
	for (int tenth = 1; tenth < (int)tour_seconds() * 10 + 20; tenth++) {
		struct moment now = moment_of_tour(tenth / 10.0);
		tl_vec3 guide = tour_guide(now.round).at, last = tour_guide(before.round).at;
		if (!is_clear(before.camera.eye, now.camera.eye, VISITOR_RADIUS) ||
		    !is_clear(last, guide, 0.25f))
			fail_msg("something is in the way at %.1f s", now.time);
		assert_true(tl_vec3_distance(before.camera.eye, now.camera.eye) < 0.2f);
		assert_true(tl_vec3_distance(last, guide) < 0.2f);
		assert_true(tl_vec3_distance(now.camera.eye, guide) > 2);
		before = now;
	}
}

static void the_tour_shows_each_exhibit_once_and_finds_none(void **state)
{
	struct visit visit;
	int shown[EXHIBITS] = { 0 };
	visit_init(&visit, 0);
	while (visit.now.time < tour_seconds()) {
		pass(&visit, (struct intent){ 0 }, DT);
		if (visit.stirred == NO_EXHIBIT)
			continue;
		shown[visit.stirred]++;
		assert_int_equal(visit.captioned, visit.stirred);
		tl_vec2 at, screen = tl_vec2_scale(middle, 2);
		assert_true(tl_camera3d_project(&visit.now.camera, screen,
						moment_heart(&visit.now, visit.stirred), &at));
		assert_true(tl_vec2_distance(at, middle) < 250);
	}
	for (int i = 0; i < EXHIBITS; i++)
		assert_int_equal(shown[i], 1);
	assert_int_equal(visit.found, 0);
}

static void taking_over_leaves_the_view_as_it_was(void **state)
{
	struct visit visit;
	visit_init(&visit, 0);
	pass(&visit, (struct intent){ 0 }, 9);
	tl_camera3d was = visit.now.camera;
	pass(&visit, (struct intent){ .take_over = true }, DT);
	assert_false(visit.touring);
	assert_true(tl_vec3_distance(was.eye, visit.now.camera.eye) < 1e-4f);
	tl_vec3 way = tl_vec3_unit(tl_vec3_sub(was.target, was.eye));
	assert_true(tl_vec3_distance(tl_vec3_add(was.eye, way), visit.now.camera.target) < 1e-3f);
}

static void a_wall_stops_the_visitor_who_then_slides_along_it(void **state)
{
	struct visit visit = standing(tl_xy(-4, 6), tl_xyz(-5, 1, 6));
	pass(&visit, (struct intent){ .walk = { 0, -1 } }, 2);
	assert_float_equal(visit.visitor.at.x, -5 + VISITOR_RADIUS, 0.06f);
	assert_float_equal(visit.visitor.at.y, 6, 0.01f);
	pass(&visit, (struct intent){ .walk = { 0.6f, -0.8f } }, 1);
	assert_float_equal(visit.visitor.at.x, -5 + VISITOR_RADIUS, 0.06f);
	assert_true(visit.visitor.at.y < 5);
}

static void no_walk_leaves_the_building_or_enters_a_plinth(void **state)
{
	tl_random random = { 9 };
	for (int start = 0; start < 90; start += 10) {
		tl_camera3d camera = tour_camera(start);
		struct visitor visitor = visitor_behind(&camera);
		for (int i = 0; i < 600; i++) {
			if (i % 40 == 0)
				visitor_turn(&visitor, tl_xy(tl_random_float(&random, -2, 2), 0));
			visitor_walk(&visitor, scene.level, tl_xy(0, -1), 0.1f);
			assert_true(
				tl_rect_contains((tl_rect){ -4.7f, -7.2f, 18, 14.4f }, visitor.at));
			assert_true(tl_vec2_length(visitor.at) > 0.85f);
		}
	}
}

static void a_pick_finds_an_exhibit_once_and_stirs_it_for_a_while(void **state)
{
	struct visit visit = standing(tl_xy(9, 6), catalogue[BELL].heart);
	press(&visit);
	assert_int_equal(visit.found, 1 << BELL);
	assert_int_equal(visit.stirred, BELL);
	assert_true(visit.discovered);
	pass(&visit, (struct intent){ 0 }, STIR_SECONDS - 0.5f);
	assert_true(visit.now.stirred[BELL] > 0.8f);
	pass(&visit, (struct intent){ 0 }, CAPTION_SECONDS);
	assert_true(visit.now.stirred[BELL] == 0);
	assert_int_equal(visit.captioned, NO_EXHIBIT);
	press(&visit);
	assert_int_equal(visit.stirred, BELL);
	assert_false(visit.discovered);
}

static void nothing_is_picked_through_a_wall_or_from_afar(void **state)
{
	struct visit behind = standing(tl_xy(4, 5.9f), catalogue[BELL].heart);
	struct visit afar = standing(tl_xy(6.2f, -3.2f), catalogue[HARBOUR].heart);
	press(&behind);
	press(&afar);
	assert_int_equal(behind.found | afar.found, 0);
}

static void a_tap_on_the_floor_walks_there(void **state)
{
	struct visit visit = standing(tl_xy(0, 6.5f), tl_xyz(-1, 0, 3));
	pass(&visit, (struct intent){ .aim = middle, .pointing = true, .pick = true }, DT);
	pass(&visit, (struct intent){ 0 }, 3);
	assert_true(tl_vec2_distance(visit.visitor.at, tl_xy(-1, 3)) < 0.5f);
	assert_false(visit.visitor.has_goal);
}

static void the_lamplighter_stops_to_bow_and_then_goes_on(void **state)
{
	struct visit visit = standing(tl_xy(0, 6), tl_xyz(0.7f, 1.2f, 3.4f));
	press(&visit);
	assert_int_equal(visit.found, 1 << KEEPER);
	double round = visit.now.round;
	const tl_model *model = scene.exhibits[KEEPER];
	tl_pose upright = scene_pose(&scene, &visit.now, KEEPER);
	pass(&visit, (struct intent){ 0 }, STIR_SECONDS / 2.0f);
	tl_pose bowed = scene_pose(&scene, &visit.now, KEEPER);
	assert_true(visit.now.round == round);
	assert_true(tl_model_bounds(model, &bowed).high.y <
		    tl_model_bounds(model, &upright).high.y - 0.15f);
	pass(&visit, (struct intent){ 0 }, STIR_SECONDS);
	assert_true(visit.now.round > round + 1);
}

static void nobody_walks_through_the_lamplighter(void **state)
{
	tl_vec3 guide = tour_guide(4).at;
	struct visit visit = standing(tl_xy(guide.x, guide.z + 2), guide);
	visit.now.round = 4;
	for (int tick = 0; tick < 120; tick++) {
		pass(&visit, (struct intent){ .walk = { 0, -1 } }, DT);
		assert_true(tl_vec2_distance(visit.visitor.at, tl_xy(guide.x, guide.z)) > 0.6f);
	}
}

static void every_exhibit_can_be_found_and_the_last_wins(void **state)
{
	struct visit visit;
	visit_init(&visit, 0);
	for (int second = 0; second < (int)tour_seconds(); second++) {
		enum exhibit here = tour_guide(second).exhibit;
		if (here == NO_EXHIBIT || visit_has_found(&visit, here))
			continue;
		assert_true(visit.won_seconds == 0);
		tl_vec3 eye = tour_camera(second).eye;
		visit.now.round = second;
		stand(&visit, tl_xy(eye.x, eye.z), moment_heart(&visit.now, here));
		press(&visit);
		assert_true(visit_has_found(&visit, here));
	}
	assert_int_equal(visit.found, ALL_FOUND);
	assert_true(visit.won_seconds > 0);
	pass(&visit, (struct intent){ .start_again = true }, DT);
	assert_int_equal(visit.found, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_committed_light_is_that_of_these_rooms),
		cmocka_unit_test(the_tour_never_jumps_and_bumps_into_nothing),
		cmocka_unit_test(the_tour_shows_each_exhibit_once_and_finds_none),
		cmocka_unit_test(taking_over_leaves_the_view_as_it_was),
		cmocka_unit_test(a_wall_stops_the_visitor_who_then_slides_along_it),
		cmocka_unit_test(no_walk_leaves_the_building_or_enters_a_plinth),
		cmocka_unit_test(a_pick_finds_an_exhibit_once_and_stirs_it_for_a_while),
		cmocka_unit_test(nothing_is_picked_through_a_wall_or_from_afar),
		cmocka_unit_test(a_tap_on_the_floor_walks_there),
		cmocka_unit_test(the_lamplighter_stops_to_bow_and_then_goes_on),
		cmocka_unit_test(nobody_walks_through_the_lamplighter),
		cmocka_unit_test(every_exhibit_can_be_found_and_the_last_wins),
	};
	return cmocka_run_group_tests(tests, load, unload);
}
