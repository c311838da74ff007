/* Shapes, against counting 16 x 16 points in each pixel. */
#include "support/pictures.h"

#define SIZE 90
#define SAMPLES 16

struct shape {
	tl_vec2 points[6];
	int count;
	double size, start, sweep;
	tl_paint_options options;
};

typedef bool holds_point(const struct shape *shape, double x, double y);

static double distance_to_segment(tl_vec2 a, tl_vec2 b, double x, double y)
{
	double dx = b.x - a.x, dy = b.y - a.y;
	double t = fmin(fmax(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy), 0), 1);
	return hypot(x - a.x - t * dx, y - a.y - t * dy);
}

/* From points[0], of size points[1]. */
static bool in_inset_rect(const struct shape *s, double x, double y, double inset)
{
	double radius = fmax(s->options.radius - inset, 0);
	double dx =
		fabs(x - s->points[0].x - s->points[1].x / 2) - s->points[1].x / 2 + inset + radius;
	double dy =
		fabs(y - s->points[0].y - s->points[1].y / 2) - s->points[1].y / 2 + inset + radius;
	return hypot(fmax(dx, 0), fmax(dy, 0)) <= radius;
}

static bool in_rect(const struct shape *s, double x, double y)
{
	return in_inset_rect(s, x, y, 0) &&
	       !(s->options.outline > 0 && in_inset_rect(s, x, y, s->options.outline));
}

static bool in_line(const struct shape *s, double x, double y)
{
	tl_vec2 a = s->points[0], b = s->points[1];
	double along = (x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y);
	bool between = along >= 0 && along <= pow(hypot((double)b.x - a.x, b.y - a.y), 2);
	return (between || s->options.radius > 0) && distance_to_segment(a, b, x, y) <= s->size / 2;
}

static bool in_arc(const struct shape *s, double x, double y)
{
	double dx = x - s->points[0].x, dy = y - s->points[0].y, out = hypot(dx, dy);
	if (out > s->size || (s->options.outline > 0 && out < s->size - s->options.outline))
		return false;
	double turn = (atan2(dy, dx) - s->start) * copysign(1, s->sweep);
	return turn - floor(turn / (2 * M_PI)) * 2 * M_PI <= fabs(s->sweep);
}

static bool in_polygon(const struct shape *s, double x, double y)
{
	int winding = 0;
	for (int i = 0; i < s->count; i++) {
		tl_vec2 a = s->points[i], b = s->points[(i + 1) % s->count];
		if ((a.y <= y) != (b.y <= y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
			winding += a.y < b.y ? 1 : -1;
	}
	return winding != 0;
}

/* Where nine points agree, the shapes of these tests have no edge worth the full count. */
static double model_coverage(holds_point *holds, const struct shape *shape, int x, int y,
			     bool inked)
{
	int inside = 0;
	for (int row = 0; row < 3; row++)
		for (int column = 0; column < 3; column++)
			inside += holds(shape, x + column / 2.0, y + row / 2.0);
	if (inside == 9 * inked)
		return inked;
	inside = 0;
	for (int row = 0; row < SAMPLES; row++)
		for (int column = 0; column < SAMPLES; column++)
			inside += holds(shape, x + (column + 0.5) / SAMPLES,
					y + (row + 0.5) / SAMPLES);
	return (double)inside / (SAMPLES * SAMPLES);
}

/* No pixel is off by more than `worst`, and the edges' errors cancel out. */
static void check_coverage(tl_surface *surface, holds_point *holds, const struct shape *shape,
			   double worst, int which)
{
	end_frame(surface);
	double error = 0, edge_pixels = 0;
	for (int i = 0; i < SIZE * SIZE; i++) {
		int x = i % SIZE, y = i / SIZE;
		double drawn = channel_of(surface_pixel(surface, x, y), 3) / 255.0;
		double model = model_coverage(holds, shape, x, y, drawn > 0.5);
		if (fabs(drawn - model) > worst)
			fail_msg("case %d: (%d, %d) is %.2f covered, not %.2f", which, x, y, drawn,
				 model);
		error += drawn - model;
		edge_pixels += model > 0 && model < 1;
	}
	assert_true(count_inked(surface) > 0);
	assert_true(fabs(error) <= 0.03 * edge_pixels + 0.3);
}

static void rectangles_cover_their_area_plain_rounded_or_outlined(void **state)
{
	tl_random random = { 1 };
	tl_surface *surface = surface_of(SIZE, SIZE);
	for (int which = 0; which < 24; which++) {
		struct shape s = { .points = { random_point(&random, -9, 30) } };
		s.points[1] = random_point(&random, 30, 80);
		s.options.radius = which % 2 ? tl_random_float(&random, 2, 15) : 0;
		s.options.outline = which % 3 ? 0 : tl_random_float(&random, 1, 12);
		tl_draw_rect_with(
			tl_surface_begin(surface),
			(tl_rect){ s.points[0].x, s.points[0].y, s.points[1].x, s.points[1].y },
			TL_WHITE, &s.options);
		check_coverage(surface, in_rect, &s, which % 2 ? 0.14 : 0.07, which);
	}
	tl_surface_destroy(surface);
}

static void lines_cover_their_area_from_hairlines_up_with_either_cap(void **state)
{
	tl_random random = { 2 };
	tl_surface *surface = surface_of(SIZE, SIZE);
	for (int which = 0; which < 24; which++) {
		struct shape s = { .points = { random_point(&random, 5, 40) },
				   .size = 0.5 + which * which / 20.0 };
		s.points[1] = random_point(&random, 0, 130);
		s.options.radius = which % 2 ? 100 : 0;
		tl_draw_line_with(tl_surface_begin(surface), s.points[0], s.points[1],
				  (float)s.size, TL_WHITE, &s.options);
		check_coverage(surface, in_line, &s, s.size < 2 ? 0.26 : 0.16, which);
	}
	tl_surface_destroy(surface);
}

static void circles_rings_and_arcs_cover_their_area(void **state)
{
	tl_random random = { 3 };
	tl_surface *surface = surface_of(SIZE, SIZE);
	for (int which = 0; which < 24; which++) {
		struct shape s = { .points = { random_point(&random, 35, 55) },
				   .size = 4 + 1.7 * which,
				   .sweep = 7 };
		s.options.outline = which % 3 ? 0 : 2.5f;
		tl_canvas *canvas = tl_surface_begin(surface);
		if (which % 2) {
			tl_draw_circle_with(canvas, s.points[0], (float)s.size, TL_WHITE,
					    &s.options);
		} else {
			s.start = tl_random_float(&random, -7, 7);
			s.sweep = tl_random_float(&random, 0.5f, 6) * (which % 4 ? 1 : -1);
			tl_draw_arc_with(canvas, s.points[0], (float)s.size, (float)s.start,
					 (float)s.sweep, TL_WHITE, &s.options);
		}
		check_coverage(surface, in_arc, &s, 0.1, which);
	}
	tl_surface_destroy(surface);
}

static void concave_polygons_cover_their_area_even_from_far_outside(void **state)
{
	tl_random random = { 4 };
	tl_surface *surface = surface_of(SIZE, SIZE);
	for (int which = 0; which < 20; which++) {
		struct shape s = { .count = 6 };
		for (int i = 0; i < s.count; i++) {
			float out = tl_random_float(&random, 8, 60) * (i == which % 12 ? 1e4f : 1);
			float angle = (float)i * (which % 2 ? 1.04f : -1.04f) + (float)which;
			s.points[i] =
				tl_vec2_add(tl_xy(45, 45), tl_vec2_rotate(tl_xy(out, 0), angle));
		}
		tl_draw_polygon(tl_surface_begin(surface), s.points, s.count, TL_WHITE);
		check_coverage(surface, in_polygon, &s, 0.08, which);
	}
	tl_surface_destroy(surface);
}

static void a_polygon_that_crosses_itself_is_filled_in_the_middle(void **state)
{
	tl_vec2 star[5];
	for (int i = 0; i < 5; i++)
		star[i] = tl_vec2_add(tl_xy(45, 45),
				      tl_vec2_rotate(tl_xy(40, 0), (float)i * 0.8f * TL_PI));
	tl_surface *surface = surface_of(SIZE, SIZE);
	tl_draw_polygon(tl_surface_begin(surface), star, 5, TL_RGBA(255, 255, 255, 100));
	end_frame(surface);
	assert_int_equal(surface_pixel(surface, 45, 45), 0x64646464);
	tl_surface_destroy(surface);
}

static void a_polygons_outline_lies_astride_its_edge(void **state)
{
	struct shape frame = { .points = { { 8.25f, 18 }, { 104, 54 } }, .options.outline = 4 };
	tl_vec2 corners[] = { { 10.25f, 20 }, { 110.25f, 20 }, { 110.25f, 70 }, { 10.25f, 70 } };
	tl_surface *surface = surface_of(SIZE, SIZE);
	tl_draw_polygon_with(tl_surface_begin(surface), corners, 4, TL_WHITE, &frame.options);
	check_coverage(surface, in_rect, &frame, 0.02, 0);
	tl_surface_destroy(surface);
}

static void a_polygon_past_the_limit_is_refused_with_a_message(void **state)
{
	static tl_vec2 points[TL_POLYGON_MAX_POINTS + 1];
	for (size_t i = 0; i < LENGTH(points); i++)
		points[i] = tl_vec2_add(tl_xy(45, 45), tl_vec2_rotate(tl_xy(i % 2 ? 70 : 30, 0),
								      (float)i * 0.0015f));
	tl_surface *surface = surface_of(SIZE, SIZE);
	for (int over = 0; over < 2; over++) {
		tl_draw_polygon(tl_surface_begin(surface), points, TL_POLYGON_MAX_POINTS + over,
				TL_WHITE);
		end_frame(surface);
		assert_int_equal(count_inked(surface) > 0, !over);
	}
	assert_contains(tl_error(), "4097 points");
	tl_surface_destroy(surface);
}

static double premultiplied(tl_color color, int channel)
{
	return channel_of(color, channel) * (channel == 3 ? 1 : channel_of(color, 3) / 255.0);
}

static double model_ramp(const tl_color_stop stops[4], double t, int channel)
{
	t = fmin(fmax(t, 0), 1);
	const tl_color_stop *a = stops + (t > stops[1].at) + (t > stops[2].at), *b = a + 1;
	double share = (t - a->at) / (b->at - a->at);
	return premultiplied(a->color, channel) * (1 - share) +
	       premultiplied(b->color, channel) * share;
}

static void gradients_pass_through_their_stops_within_1(void **state)
{
	tl_random random = { 5 };
	tl_surface *surface = surface_of(SIZE, SIZE);
	for (int which = 0; which < 20; which++) {
		tl_color_stop stops[4] = {
			{ .at = 0 }, { .at = 0.2f }, { .at = 0.7f }, { .at = 1 }
		};
		for (int i = 0; i < 4; i++)
			stops[i].color = tl_random_bits(&random);
		tl_vec2 from = random_point(&random, 0, SIZE), to = random_point(&random, 0, SIZE);
		tl_paint_options o = { .gradient =
					       which % 2 ? TL_GRADIENT_RADIAL : TL_GRADIENT_LINEAR,
				       .from = from,
				       .to = to,
				       .to_color = stops[3].color,
				       .stops = stops + 1,
				       .stop_count = 2 };
		tl_draw_rect_with(tl_surface_begin(surface), (tl_rect){ 0, 0, SIZE, SIZE },
				  stops[0].color, &o);
		end_frame(surface);
		double run_x = to.x - from.x, run_y = to.y - from.y, length = hypot(run_x, run_y);
		for (int i = 0; i < SIZE * SIZE * 4; i++) {
			int x = i / 4 % SIZE, y = i / 4 / SIZE;
			double dx = x + 0.5 - from.x, dy = y + 0.5 - from.y;
			double t = which % 2 ? hypot(dx, dy) : (dx * run_x + dy * run_y) / length;
			assert_true(fabs(channel_of(surface_pixel(surface, x, y), i % 4) -
					 model_ramp(stops, t / length, i % 4)) <= 1.02);
		}
	}
	tl_surface_destroy(surface);
}

static void a_fade_takes_the_picture_part_of_the_way_to_a_colour(void **state)
{
	tl_surface *surface = surface_of(1, 1);
	for (int step = 0; step <= 5; step++) {
		tl_canvas *canvas = tl_surface_begin(surface);
		tl_clear(canvas, TL_RGB(200, 0, 100));
		tl_draw_fade(canvas, TL_RGB(0, 250, 100), (float)step / 5);
		end_frame(surface);
		assert_int_equal(surface_pixel(surface, 0, 0),
				 TL_RGB(200 - 40 * step, 50 * step, 100));
	}
	tl_surface_destroy(surface);
}

static void a_gradient_takes_14_stops_and_ignores_the_next(void **state)
{
	tl_color_stop stops[15];
	for (int i = 0; i < 15; i++)
		stops[i] = (tl_color_stop){ .at = ((float)i + 1.5f) / 17, .color = TL_BLACK };
	stops[13].color = TL_WHITE;
	tl_surface *surface = surface_of(17, 1);
	tl_draw_rect_with(tl_surface_begin(surface), (tl_rect){ 0, 0, 17, 1 }, TL_BLACK,
			  &(tl_paint_options){ .gradient = TL_GRADIENT_LINEAR,
					       .to = { 17, 0 },
					       .to_color = TL_WHITE,
					       .stops = stops,
					       .stop_count = 15 });
	end_frame(surface);
	for (int x = 0; x < 17; x++)
		assert_true(abs((int)(surface_pixel(surface, x, 0) & 255) - (x < 14 ? 0 : 255)) <=
			    1);
	tl_surface_destroy(surface);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(rectangles_cover_their_area_plain_rounded_or_outlined),
		cmocka_unit_test(lines_cover_their_area_from_hairlines_up_with_either_cap),
		cmocka_unit_test(circles_rings_and_arcs_cover_their_area),
		cmocka_unit_test(concave_polygons_cover_their_area_even_from_far_outside),
		cmocka_unit_test(a_polygon_that_crosses_itself_is_filled_in_the_middle),
		cmocka_unit_test(a_polygons_outline_lies_astride_its_edge),
		cmocka_unit_test(a_polygon_past_the_limit_is_refused_with_a_message),
		cmocka_unit_test(gradients_pass_through_their_stops_within_1),
		cmocka_unit_test(a_fade_takes_the_picture_part_of_the_way_to_a_colour),
		cmocka_unit_test(a_gradient_takes_14_stops_and_ignores_the_next),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
