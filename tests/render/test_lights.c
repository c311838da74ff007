/* Lights, against casting a ray to each pixel. */
#include "support/pictures.h"

#define SIZE 200
#define FLOOR TL_RGB(255, 200, 100)

static double side(tl_vec2 a, tl_vec2 b, tl_vec2 p)
{
	return ((double)b.x - a.x) * (p.y - a.y) - ((double)b.y - a.y) * (p.x - a.x);
}

static bool blocks(tl_wall wall, tl_vec2 light, tl_vec2 p)
{
	return side(wall.from, wall.to, light) * side(wall.from, wall.to, p) < 0 &&
	       side(light, p, wall.from) * side(light, p, wall.to) < 0;
}

static bool near_line(tl_vec2 a, tl_vec2 b, tl_vec2 p)
{
	return fabs(side(a, b, p)) < 0.6 * hypot((double)b.x - a.x, b.y - a.y);
}

/* From 0 to 1, or NaN on the anti-aliased edge of a shadow. */
static double model_light(tl_vec2 at, double radius, const tl_wall *walls, int count, tl_vec2 p)
{
	double level = pow(fmax(1 - pow(hypot((double)p.x - at.x, p.y - at.y) / radius, 2), 0), 2);
	for (int i = 0; i < count; i++) {
		if (near_line(walls[i].from, walls[i].to, p) || near_line(at, walls[i].from, p) ||
		    near_line(at, walls[i].to, p))
			return NAN;
		level *= !blocks(walls[i], at, p);
	}
	return level;
}

static tl_lighting *begin_lit(tl_surface *surface, tl_color ambient)
{
	tl_canvas *canvas = tl_surface_begin(surface);
	tl_clear(canvas, FLOOR);
	return tl_draw_lighting(canvas, ambient);
}

static void coloured_lights_add_to_the_ambient_except_behind_walls(void **state)
{
	tl_random random = { 1 };
	tl_surface *surface = surface_of(SIZE, SIZE);
	const tl_color ambient = TL_RGB(20, 30, 40),
		       colors[] = { TL_RGB(255, 120, 0), TL_RGB(90, 0, 255) };
	for (int which = 0; which < 12; which++) {
		tl_wall walls[4];
		for (int i = 0; i < 4; i++) {
			walls[i].from = random_point(&random, -20, SIZE + 20);
			walls[i].to = tl_vec2_add(walls[i].from, random_point(&random, -130, 130));
		}
		tl_vec2 at[2];
		tl_lighting *lighting = begin_lit(surface, ambient);
		for (int i = 0; i < 2; i++) {
			at[i] = random_point(&random, 0, SIZE);
			tl_add_light_with(lighting, at[i], 170, colors[i],
					  &(tl_light_options){ .walls = walls, .wall_count = 4 });
		}
		end_frame(surface);
		for (int i = 0; i < SIZE * SIZE; i++) {
			int x = i % SIZE, y = i / SIZE;
			tl_vec2 p = { (float)x + 0.5f, (float)y + 0.5f };
			double a = model_light(at[0], 170, walls, 4, p),
			       b = model_light(at[1], 170, walls, 4, p);
			for (int c = 0; c < 3 && !isnan(a + b); c++) {
				double light = channel_of(ambient, c) +
					       a * channel_of(colors[0], c) +
					       b * channel_of(colors[1], c);
				if (fabs(channel_of(surface_pixel(surface, x, y), c) -
					 fmin(light, 255) * channel_of(FLOOR, c) / 255) > 2)
					fail_msg("case %d: (%d, %d) is wrong", which, x, y);
			}
		}
	}
	tl_surface_destroy(surface);
}

static void no_light_leaks_between_the_walls_of_a_closed_room(void **state)
{
	tl_wall room[7];
	for (int i = 0; i < 7; i++)
		room[i].from = room[(i + 6) % 7].to =
			tl_vec2_add(tl_xy(100, 100), tl_vec2_rotate(tl_xy(40, 0), (float)i * 0.9f));
	tl_surface *surface = surface_of(SIZE, SIZE);
	for (int soft = 0; soft < 3; soft++) {
		tl_add_light_with(begin_lit(surface, TL_BLACK), tl_xy(108.3f, 95), 400, TL_WHITE,
				  &(tl_light_options){ .walls = room,
						       .wall_count = 7,
						       .softness = (float)soft * 0.15f });
		end_frame(surface);
		assert_int_equal(surface_pixel(surface, 108, 95), FLOOR);
		for (int i = 0; i < SIZE * SIZE; i++) {
			int x = i % SIZE, y = i / SIZE;
			if (hypot(x - 100, y - 100) > 47)
				assert_in_range(channel_of(surface_pixel(surface, x, y), 2), 0, 1);
		}
	}
	tl_surface_destroy(surface);
}

static int half_lit_in_column(const tl_surface *surface, int x)
{
	int count = 0;
	for (int y = 0; y < SIZE; y++) {
		int red = channel_of(surface_pixel(surface, x, y), 2);
		count += red > 3 && red < 250;
	}
	return count;
}

static void a_soft_shadows_edge_widens_with_distance_from_its_wall(void **state)
{
	tl_surface *surface = surface_of(SIZE, SIZE);
	tl_wall wall = { { 30, 100 }, { 30, 9000 } };
	tl_add_light_with(begin_lit(surface, TL_BLACK), tl_xy(0, 100), 1e5f, TL_WHITE,
			  &(tl_light_options){ .walls = &wall, .wall_count = 1, .softness = 0.2f });
	end_frame(surface);
	assert_in_range(half_lit_in_column(surface, 50), 4, 6);
	assert_in_range(half_lit_in_column(surface, 180), 29, 32);
	tl_surface_destroy(surface);
}

static void a_spotlight_shines_only_within_its_spread(void **state)
{
	tl_surface *surface = surface_of(SIZE, SIZE);
	tl_add_light_with(begin_lit(surface, TL_BLACK), tl_xy(100, 100), 1e5f, TL_WHITE,
			  &(tl_light_options){ .direction = 2, .spread = 1 });
	end_frame(surface);
	for (int i = 0; i < SIZE * SIZE; i++) {
		int x = i % SIZE, y = i / SIZE;
		double off = fabs(atan2(y - 99.5, x - 99.5) - 2);
		if (off > 0.51 || off < 0.3)
			assert_int_equal(surface_pixel(surface, x, y),
					 off < 0.3 ? FLOOR : TL_BLACK);
	}
	tl_surface_destroy(surface);
}

static void a_moving_light_damages_only_its_reach_and_later_calls_are_not_dimmed(void **state)
{
	tl_surface *surface = surface_of(640, 640);
	for (int frame = 0; frame < 2; frame++) {
		tl_canvas *canvas = tl_surface_begin(surface);
		tl_clear(canvas, FLOOR);
		tl_lighting *lighting = tl_draw_lighting(canvas, TL_BLACK);
		tl_draw_rect(canvas, (tl_rect){ 0, 600, 9, 9 }, TL_WHITE);
		tl_add_light(lighting, tl_xy(400, 400), 200, TL_WHITE);
		tl_add_light(lighting, tl_xy(90 + (float)frame, 90), 20, TL_WHITE);
		end_frame(surface);
	}
	assert_int_equal(surface->bins.changed_count, 1);
	assert_int_equal(surface_pixel(surface, 3, 603), TL_WHITE);
	assert_int_equal(surface_pixel(surface, 13, 603), TL_BLACK);
	tl_surface_destroy(surface);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(coloured_lights_add_to_the_ambient_except_behind_walls),
		cmocka_unit_test(no_light_leaks_between_the_walls_of_a_closed_room),
		cmocka_unit_test(a_soft_shadows_edge_widens_with_distance_from_its_wall),
		cmocka_unit_test(a_spotlight_shines_only_within_its_spread),
		cmocka_unit_test(
			a_moving_light_damages_only_its_reach_and_later_calls_are_not_dimmed),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
