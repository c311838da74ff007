#include "model.h"

#define CLOSE 1e-3

static void overlaps_agree_with_the_widest_gap_in_any_direction(void **state)
{
	tl_random random = { 1 };
	int overlapping = 0;
	for (int i = 0; i < 20000; i++) {
		tl_shape a = random_shape(&random, 10), b = random_shape(&random, 10);
		tl_vec2 at = random_point(&random, 12);
		double gap = model_gap(&a, &b, at.x, at.y);
		tl_overlap overlap;
		bool found = tl_shapes_overlap(a, ORIGIN, b, at, &overlap);
		if (fabs(gap) < CLOSE)
			continue;
		assert_int_equal(found, gap < 0);
		if (!found)
			continue;
		overlapping++;
		assert_near(overlap.depth, -gap, CLOSE);
		assert_near(tl_vec2_length(overlap.normal), 1, 1e-6);
		assert_near(
			model_depth_along(&a, &b, at.x, at.y, overlap.normal.x, overlap.normal.y),
			-gap, CLOSE);
	}
	assert_in_range(overlapping, 3000, 17000);
}

static double gap_on_the_way(const tl_shape *a, const tl_shape *b, tl_vec2 at, tl_vec2 motion,
			     double t)
{
	return model_gap(a, b, at.x - motion.x * t, at.y - motion.y * t);
}

/* The gap is convex in time, so thirds close in on its least. */
static double least_gap(const tl_shape *a, const tl_shape *b, tl_vec2 at, tl_vec2 motion,
			double until)
{
	double low = 0, high = until;
	for (int i = 0; i < 40; i++) {
		double early = low + (high - low) / 3, late = high - (high - low) / 3;
		if (gap_on_the_way(a, b, at, motion, early) <
		    gap_on_the_way(a, b, at, motion, late))
			high = late;
		else
			low = early;
	}
	return gap_on_the_way(a, b, at, motion, low);
}

static void check_impact(const tl_shape *a, const tl_shape *b, tl_vec2 at, tl_vec2 motion,
			 tl_impact impact)
{
	tl_shape dot = tl_shape_point(impact.point);
	tl_vec2 moved = tl_vec2_scale(motion, impact.fraction), apart = tl_vec2_sub(at, moved);
	assert_near(gap_on_the_way(a, b, at, motion, impact.fraction), 0, CLOSE);
	assert_true(least_gap(a, b, at, motion, impact.fraction) > -CLOSE);
	assert_near(model_depth_along(a, b, apart.x, apart.y, impact.normal.x, impact.normal.y), 0,
		    CLOSE);
	assert_true(impact.normal.x * motion.x + impact.normal.y * motion.y <= 0);
	assert_near(model_gap(&dot, a, moved.x, moved.y), 0, CLOSE);
	assert_near(model_gap(&dot, b, at.x, at.y), 0, CLOSE);
}

static void check_casts(bool rays)
{
	tl_random random = { 2 };
	int hits = 0;
	for (int i = 0; i < 1500; i++) {
		tl_shape a = rays ? tl_shape_point(ORIGIN) : random_shape(&random, 8);
		tl_shape b = random_shape(&random, 8);
		tl_vec2 at = random_point(&random, 30);
		tl_vec2 motion = tl_vec2_add(at, random_point(&random, 12));
		motion = tl_vec2_scale(motion, tl_random_float(&random, 0.5f, 3));
		if (model_gap(&a, &b, at.x, at.y) < CLOSE)
			continue;
		tl_impact impact;
		bool hit = rays ? tl_shape_raycast(b, at, ORIGIN, motion, &impact)
				: tl_shapes_sweep(a, ORIGIN, motion, b, at, &impact);
		if (hit)
			check_impact(&a, &b, at, motion, impact);
		else
			assert_true(least_gap(&a, &b, at, motion, 1) > (rays ? 1e-5 : -CLOSE));
		hits += hit;
	}
	assert_in_range(hits, 200, 1200);
}

static void a_sweep_stops_at_the_first_touch(void **state)
{
	check_casts(false);
}

static void a_ray_stops_at_the_first_touch(void **state)
{
	check_casts(true);
}

static void shapes_that_only_touch_neither_overlap_nor_stop_each_other(void **state)
{
	tl_shape tile = box(16, 16), ball = tl_shape_circle(tl_xy(8, 8), 8);
	assert_false(tl_shapes_overlap(tile, ORIGIN, tile, tl_xy(16, 3), NULL));
	assert_false(tl_shapes_overlap(ball, ORIGIN, tile, tl_xy(0, 16), NULL));
	assert_false(tl_shapes_sweep(tile, ORIGIN, tl_xy(100, 0), tile, tl_xy(40, 16), NULL));
	assert_false(tl_shapes_sweep(ball, ORIGIN, tl_xy(100, 0), tile, tl_xy(40, 16), NULL));
	assert_true(tl_shapes_sweep(tile, ORIGIN, tl_xy(0, 1e-6f), tile, tl_xy(0, 16), NULL));
}

static void a_sweep_from_inside_is_stopped_only_if_it_goes_deeper(void **state)
{
	tl_impact impact;
	assert_false(
		tl_shapes_sweep(box(8, 8), ORIGIN, tl_xy(0, -5), box(64, 64), tl_xy(-30, 6), NULL));
	assert_true(tl_shapes_sweep(box(8, 8), ORIGIN, tl_xy(0, 5), box(64, 64), tl_xy(-30, 6),
				    &impact));
	assert_exactly(impact.fraction, 0);
	assert_at(impact.normal, 0, -1);
}

static void a_ray_from_the_surface_hits_only_if_it_heads_in(void **state)
{
	tl_impact impact;
	assert_false(tl_shape_raycast(box(16, 16), ORIGIN, tl_xy(4, 0), tl_xy(9, -9), NULL));
	assert_false(tl_shape_raycast(box(16, 16), ORIGIN, ORIGIN, tl_xy(-9, 9), NULL));
	assert_true(tl_shape_raycast(box(16, 16), ORIGIN, tl_xy(4, 0), tl_xy(9, 9), &impact));
	assert_at(impact.normal, 0, -1);
	assert_true(tl_shape_raycast(box(16, 16), ORIGIN, tl_xy(4, 4), tl_xy(4, 4), &impact));
	assert_exactly(impact.fraction, 0);
}

static void a_rectangle_contains_what_a_tl_rect_does(void **state)
{
	tl_rect rect = { 1000002, -3, 4, 5 };
	for (int y = -5; y < 5; y++) {
		for (int x = 1000000; x < 1000010; x++)
			assert_int_equal(
				tl_shape_contains(box(4, 5), tl_xy(rect.x, rect.y), tl_xy(x, y)),
				tl_rect_contains(rect, tl_xy(x, y)));
	}
}

static void segments_overlap_when_they_cross_or_share_a_line(void **state)
{
	tl_shape level = tl_shape_segment(ORIGIN, tl_xy(10, 0));
	assert_true(
		tl_shapes_overlap(level, ORIGIN, tl_shape_rotate(level, 1), tl_xy(2, -2), NULL));
	assert_true(tl_shapes_overlap(level, ORIGIN, level, tl_xy(5, 0), NULL));
	assert_false(tl_shapes_overlap(level, ORIGIN, level, tl_xy(11, 0), NULL));
	assert_false(tl_shapes_overlap(level, ORIGIN, level, tl_xy(5, 0.01f), NULL));
}

static void bounds_take_in_the_radius(void **state)
{
	tl_rect bounds =
		tl_shape_bounds(tl_shape_capsule(ORIGIN, tl_xy(0, 10), 3), tl_xy(100, 200));
	assert_memory_equal(&bounds, (&(tl_rect){ 97, 197, 6, 16 }), sizeof bounds);
}

static void broken_shapes_meet_nothing(void **state)
{
	tl_vec2 many[TL_SHAPE_MAX_POINTS + 1] = { 0 };
	tl_shape broken[] = { tl_shape_circle(ORIGIN, NAN),
			      tl_shape_circle(ORIGIN, -1),
			      box(INFINITY, 1),
			      { .count = 1000 },
			      tl_shape_polygon(many, LENGTH(many)) };
	assert_contains(tl_error(), "not 17");
	tl_shape all = tl_shape_circle(ORIGIN, 100);
	for (size_t i = 0; i < LENGTH(broken); i++) {
		assert_false(tl_shapes_overlap(tl_shape_rotate(broken[i], 1), ORIGIN, all, ORIGIN,
					       NULL));
		assert_false(tl_shape_raycast(broken[i], ORIGIN, tl_xy(-5, 0), tl_xy(5, 0), NULL));
	}
	assert_false(tl_shapes_overlap(all, tl_xy(NAN, 0), all, ORIGIN, NULL));
	assert_false(tl_shapes_sweep(all, ORIGIN, tl_xy(NAN, 0), all, ORIGIN, NULL));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(overlaps_agree_with_the_widest_gap_in_any_direction),
		cmocka_unit_test(a_sweep_stops_at_the_first_touch),
		cmocka_unit_test(a_ray_stops_at_the_first_touch),
		cmocka_unit_test(shapes_that_only_touch_neither_overlap_nor_stop_each_other),
		cmocka_unit_test(a_sweep_from_inside_is_stopped_only_if_it_goes_deeper),
		cmocka_unit_test(a_ray_from_the_surface_hits_only_if_it_heads_in),
		cmocka_unit_test(a_rectangle_contains_what_a_tl_rect_does),
		cmocka_unit_test(segments_overlap_when_they_cross_or_share_a_line),
		cmocka_unit_test(bounds_take_in_the_radius),
		cmocka_unit_test(broken_shapes_meet_nothing),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
