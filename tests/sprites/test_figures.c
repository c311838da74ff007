#include "sprites/art.h"

#define SIDE 72

static void render(tl_surface *surface, const tl_sheet *sheet, int frame, tl_vec2 at,
		   const tl_image_options *options)
{
	tl_draw_frame_with(tl_surface_begin(surface), sheet, frame, at, options);
	end_frame(surface);
}

/* The renderer samples in 16.16 fixed point, so it may differ this near to a texel's edge. */
static bool alpha_is_near(tl_figure figure, tl_vec2 point, int alpha)
{
	for (int i = 0; i < 4; i++) {
		tl_vec2 nudge = { i & 1 ? 0.003f : -0.003f, i & 2 ? 0.003f : -0.003f };
		if (tl_figure_alpha(figure, tl_vec2_add(point, nudge)) == alpha)
			return true;
	}
	return false;
}

static void alpha_is_that_of_the_pixels_drawn_at_any_scale_flip_and_angle(void **state)
{
	tl_random random = { 1 };
	tl_image *image = noise_image(&random, 17, 12, 0);
	tl_surface *surface = surface_of(SIDE, SIDE);
	int inked = 0, on_edges = 0;
	for (int trial = 0; trial < 300; trial++) {
		tl_image_options o = random_options(&random);
		if (one_in(&random, 4))
			o.source = (tl_rect){ -2, 3, 14, 12 };
		tl_vec2 at = random_place(&random, 25, 45);
		tl_draw_image_with(tl_surface_begin(surface), image, at, &o);
		end_frame(surface);
		tl_figure figure = tl_image_figure_with(image, at, &o);
		for (int i = 0; i < SIDE * SIDE; i++) {
			tl_vec2 point = centre_of(i % SIDE, i / SIDE);
			int drawn = alpha_at(surface, i % SIDE, i / SIDE);
			inked += drawn > 0;
			if (tl_figure_alpha(figure, point) == drawn)
				continue;
			on_edges++;
			if (!alpha_is_near(figure, point, drawn))
				fail_msg("trial %d: %d is drawn at %g,%g", trial, drawn, point.x,
					 point.y);
		}
	}
	assert_true(inked > 50000 && on_edges < inked / 2000);
	tl_surface_destroy(surface);
	tl_image_destroy(image);
}

static void filtered_alpha_is_close_to_that_drawn(void **state)
{
	tl_random random = { 2 };
	tl_image *image = speckled_image(&random, 17, 12, 2);
	tl_surface *surface = surface_of(SIDE, SIDE);
	for (int trial = 0; trial < 100; trial++) {
		tl_image_options o = random_options(&random);
		o.filter = TL_FILTER_BILINEAR;
		tl_vec2 at = random_place(&random, 25, 45);
		tl_draw_image_with(tl_surface_begin(surface), image, at, &o);
		end_frame(surface);
		tl_figure figure = tl_image_figure_with(image, at, &o);
		for (int i = 0; i < SIDE * SIDE; i++)
			assert_near(tl_figure_alpha(figure, centre_of(i % SIDE, i / SIDE)),
				    alpha_at(surface, i % SIDE, i / SIDE), 4);
	}
	tl_surface_destroy(surface);
	tl_image_destroy(image);
}

static void a_figures_box_is_what_an_opaque_frame_covers(void **state)
{
	tl_random random = { 3 };
	tl_image *image = noise_image(&random, 20, 8, TL_BLACK);
	tl_sheet *sheet = tl_sheet_create(image, 10, 8);
	assert_true(tl_sheet_set_pivot(sheet, 1, tl_xy(2, 7)));
	tl_surface *surface = surface_of(SIDE, SIDE);
	int differing = 0;
	for (int trial = 0; trial < 200; trial++) {
		tl_image_options o = random_options(&random);
		tl_vec2 at = random_place(&random, 30, 40);
		render(surface, sheet, trial % 2, at, &o);
		tl_figure figure = tl_frame_figure_with(sheet, trial % 2, at, &o);
		tl_rect bounds = tl_figure_bounds(figure);
		for (int i = 0; i < SIDE * SIDE; i++) {
			int x = i % SIDE, y = i / SIDE;
			bool drawn = alpha_at(surface, x, y);
			differing += tl_figure_contains(figure, centre_of(x, y)) != drawn;
			assert_true(!drawn || tl_rects_overlap(bounds, (tl_rect){ x, y, 1, 1 }));
		}
	}
	assert_in_range(differing, 0, 2);
	tl_surface_destroy(surface);
	tl_sheet_destroy(sheet);
	tl_image_destroy(image);
}

static void a_mirrored_frame_between_two_pixels_keeps_all_its_columns(void **state)
{
	tl_image *image = noise_image(&(tl_random){ 6 }, 5, 4, TL_BLACK);
	tl_sheet *sheet = tl_sheet_create(image, 5, 4);
	tl_surface *between = surface_of(SIDE, SIDE), *whole = surface_of(SIDE, SIDE);
	for (int i = 0; i < 32; i++) {
		tl_image_options o = { .flip_x = i & 1,
				       .flip_y = i & 2,
				       .angle = (float)(i >> 3) * TL_PI / 2 };
		o.scale = i & 4 ? tl_xy(2, 3) : tl_xy(1, 1);
		render(between, sheet, 0, tl_xy(30.5f, 30.5f), &o);
		render(whole, sheet, 0, tl_xy(30, 30), &o);
		assert_same_picture(between, whole, i);
	}
	tl_surface_destroy(between);
	tl_surface_destroy(whole);
	tl_sheet_destroy(sheet);
	tl_image_destroy(image);
}

static int shared_pixels(const tl_surface *a, const tl_surface *b)
{
	int count = 0;
	for (int i = 0; i < SIDE * SIDE; i++)
		count += alpha_at(a, i % SIDE, i / SIDE) >= 128 &&
			 alpha_at(b, i % SIDE, i / SIDE) >= 128;
	return count;
}

static void figures_touch_just_when_their_drawn_pixels_do(void **state)
{
	tl_random random = { 4 };
	tl_image *image = speckled_image(&random, 33, 9, 6);
	tl_sheet *sheet = tl_sheet_create(image, 11, 9);
	tl_surface *surfaces[] = { surface_of(SIDE, SIDE), surface_of(SIDE, SIDE) };
	int touching = 0;
	for (int trial = 0; trial < 1500; trial++) {
		tl_figure figures[2];
		for (int i = 0; i < 2; i++) {
			tl_image_options o = random_options(&random);
			if (trial % 2) {
				o.angle = 0;
				o.scale = tl_xy(one_in(&random, 2) ? 1 : -1, 1);
			}
			int frame = tl_random_int(&random, 0, 2);
			tl_vec2 at = random_place(&random, 33, 39);
			render(surfaces[i], sheet, frame, at, &o);
			figures[i] = tl_frame_figure_with(sheet, frame, at, &o);
		}
		bool expected = shared_pixels(surfaces[0], surfaces[1]) > 0;
		assert_int_equal(tl_figures_overlap(figures[0], figures[1]), expected);
		touching += expected;
	}
	assert_in_range(touching, 200, 1300);
	tl_surface_destroy(surfaces[0]);
	tl_surface_destroy(surfaces[1]);
	tl_sheet_destroy(sheet);
	tl_image_destroy(image);
}

/* Frame 0 is painted just where its two "hit" boxes are, and frame 1 where its "hurt" box is. */
static tl_sheet *painted_boxes(void)
{
	const tl_rect fist = { 6, 1, 4, 3 }, foot = { 0, 7, 5, 3 }, body = { 1, 2, 4, 7 };
	tl_surface *surface = surface_of(20, 10);
	tl_canvas *canvas = tl_surface_begin(surface);
	tl_draw_rect(canvas, fist, TL_WHITE);
	tl_draw_rect(canvas, foot, TL_WHITE);
	tl_draw_rect(tl_view(canvas, &(tl_view_options){ .anchor = { 10, 0 } }), body, TL_WHITE);
	end_frame(surface);
	tl_sheet *sheet = tl_sheet_create(tl_surface_image(surface), 10, 10);
	tl_surface_destroy(surface);
	assert_true(tl_sheet_add_box(sheet, 0, "hit", fist) &&
		    tl_sheet_add_box(sheet, 0, "hit", foot) &&
		    tl_sheet_add_box(sheet, 1, "hurt", body) &&
		    tl_sheet_add_box(sheet, TL_ALL_FRAMES, "push", (tl_rect){ 0, 0, 10, 10 }));
	return sheet;
}

static void hit_boxes_meet_hurt_boxes_where_their_paint_does(void **state)
{
	tl_random random = { 5 };
	tl_sheet *sheet = painted_boxes();
	tl_surface *surfaces[] = { surface_of(SIDE, SIDE), surface_of(SIDE, SIDE) };
	int hits = 0, grazes = 0;
	for (int trial = 0; trial < 800; trial++) {
		tl_figure figures[2];
		for (int i = 0; i < 2; i++) {
			tl_image_options o = { .origin = { 0.5f, 1 }, .scale = { 2, 3 } };
			o.flip_x = one_in(&random, 2);
			o.flip_y = one_in(&random, 2);
			o.angle = trial % 2 ? tl_random_float(&random, 0, 7) : 0;
			tl_vec2 at = random_point(&random, 30, 42);
			at = tl_xy(floorf(at.x), floorf(at.y));
			render(surfaces[i], sheet, i, at, &o);
			figures[i] = tl_frame_figure_with(sheet, i, at, &o);
		}
		tl_rect where;
		bool hit = tl_figure_hits(figures[0], "hit", figures[1], "hurt", &where);
		int shared = shared_pixels(surfaces[0], surfaces[1]);
		hits += hit;
		grazes += hit && !shared;
		assert_true(hit || !shared);
		assert_false(tl_figure_hits(figures[1], "hit", figures[0], "hurt", NULL));
		if (hit && trial % 2 == 0) {
			tl_vec2 at = tl_rect_center(where);
			assert_true(alpha_at(surfaces[0], (int)at.x, (int)at.y) &&
				    alpha_at(surfaces[1], (int)at.x, (int)at.y));
		}
	}
	/* A turned corner can reach in between the centres of pixels. */
	assert_true(hits > 200 && hits < 700 && grazes < hits / 20);
	tl_surface_destroy(surfaces[0]);
	tl_surface_destroy(surfaces[1]);
	tl_sheet_destroy(sheet);
}

static void a_figure_that_is_nonsense_is_nowhere(void **state)
{
	tl_sheet *sheet = painted_boxes();
	const tl_figure good = { .sheet = sheet },
			huge = { .sheet = sheet, .scale = { 1e30f, 1e30f } };
	const tl_figure bad[] = {
		{ 0 },
		{ .sheet = sheet, .frame = 2 },
		{ .sheet = sheet, .frame = -1 },
		{ .sheet = sheet, .at = { NAN, 0 } },
		{ .sheet = sheet, .angle = INFINITY },
		{ .sheet = sheet, .scale = { 0, 1 } },
	};
	for (size_t i = 0; i < LENGTH(bad); i++) {
		assert_int_equal(tl_figure_alpha(bad[i], tl_xy(7, 2)), 0);
		assert_false(tl_figure_contains(bad[i], tl_xy(7, 2)));
		assert_false(tl_figures_overlap(bad[i], good) ||
			     tl_figure_hits(good, NULL, bad[i], NULL, NULL));
	}
	assert_false(tl_figures_overlap(good, huge));
	tl_sheet_destroy(sheet);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(alpha_is_that_of_the_pixels_drawn_at_any_scale_flip_and_angle),
		cmocka_unit_test(filtered_alpha_is_close_to_that_drawn),
		cmocka_unit_test(a_figures_box_is_what_an_opaque_frame_covers),
		cmocka_unit_test(a_mirrored_frame_between_two_pixels_keeps_all_its_columns),
		cmocka_unit_test(figures_touch_just_when_their_drawn_pixels_do),
		cmocka_unit_test(hit_boxes_meet_hurt_boxes_where_their_paint_does),
		cmocka_unit_test(a_figure_that_is_nonsense_is_nowhere),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
