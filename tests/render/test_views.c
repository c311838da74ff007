#include "support/pictures.h"

static void nested_cameras_compose_and_leave_their_parent_alone(void **state)
{
	tl_surface *surface = surface_of(100, 100), *expected = surface_of(100, 100);
	tl_canvas *canvas = tl_surface_begin(surface);
	tl_canvas *outer = tl_view(
		canvas,
		&(tl_view_options){ .camera = { 1000000, 20 }, .anchor = { 50, 50 }, .zoom = 2 });
	tl_canvas *inner =
		tl_view(outer, &(tl_view_options){ .anchor = { 1000005, 20 }, .angle = TL_PI / 2 });
	tl_draw_rect(inner, (tl_rect){ 0, 0, 10, 3 }, TL_WHITE);
	tl_draw_rect(canvas, (tl_rect){ 0, 0, 10, 3 }, TL_BLACK);
	end_frame(surface);

	canvas = tl_surface_begin(expected);
	tl_draw_rect(canvas, (tl_rect){ 54, 50, 6, 20 }, TL_WHITE);
	tl_draw_rect(canvas, (tl_rect){ 0, 0, 10, 3 }, TL_BLACK);
	end_frame(expected);
	assert_same_picture(surface, expected, 0);
	tl_surface_destroy(surface);
	tl_surface_destroy(expected);
}

static void nested_clips_intersect_and_bounds_say_what_shows(void **state)
{
	tl_surface *surface = surface_of(100, 100);
	tl_canvas *outer = tl_view(
		tl_surface_begin(surface),
		&(tl_view_options){ .clip = { 10, 10, 61, 50 }, .anchor = { 10, 10 }, .zoom = 2 });
	tl_canvas *inner = tl_view(outer, &(tl_view_options){ .clip = { 20, -5, 100, 10 } });
	tl_rect bounds = tl_canvas_bounds(inner), expected = { 20, 0, 10.5f, 5 };
	assert_true(bounds.x == expected.x && bounds.y == expected.y &&
		    bounds.width == expected.width && bounds.height == expected.height);
	tl_clear(inner, TL_WHITE);
	tl_clear(tl_view(outer, &(tl_view_options){ .clip = { 5, 5, 0, 9 } }), TL_WHITE);
	end_frame(surface);
	assert_int_equal(count_inked(surface), 21 * 10);
	assert_int_equal(surface_pixel(surface, 50, 10), TL_WHITE);
	assert_int_equal(surface_pixel(surface, 70, 19), TL_WHITE);
	tl_surface_destroy(surface);
}

static void the_highest_layer_is_in_front_and_then_the_latest_call(void **state)
{
	tl_random random = { 1 };
	tl_surface *surface = surface_of(200, 1);
	float best[200];
	tl_color colors[200] = { 0 };
	tl_canvas *canvas = tl_surface_begin(surface);
	for (int call = 0; call < 3000; call++) {
		int x = tl_random_int(&random, 0, 199);
		float layer = x % 2 ? (float)tl_random_int(&random, -2, 1)
				    : tl_random_float(&random, -900, 200);
		tl_color color = tl_random_bits(&random) | TL_BLACK;
		tl_canvas *half = tl_view(canvas, &(tl_view_options){ .layer = layer / 2 });
		tl_draw_rect(tl_view(half, &(tl_view_options){ .layer = layer / 2 }),
			     (tl_rect){ (float)x, 0, 1, 1 }, color);
		if (!colors[x] || layer >= best[x]) {
			best[x] = layer;
			colors[x] = color;
		}
	}
	end_frame(surface);
	for (int x = 0; x < 200; x++)
		assert_int_equal(surface_pixel(surface, x, 0), colors[x]);
	tl_surface_destroy(surface);
}

static void text_and_images_keep_to_their_layer(void **state)
{
	tl_surface *surface = surface_of(60, 20);
	tl_image *dot = tl_image_create(1, 1, &(tl_color){ TL_WHITE });
	tl_canvas *canvas = tl_surface_begin(surface);
	tl_clear(canvas, TL_TRANSPARENT);
	tl_canvas *behind = tl_view(canvas, &(tl_view_options){ .layer = -1 });
	tl_draw_text(behind, "hidden", tl_xy(0, 0), TL_WHITE);
	tl_draw_image(behind, dot, tl_xy(3, 3));
	end_frame(surface);
	assert_int_equal(count_inked(surface), 0);
	tl_image_destroy(dot);
	tl_surface_destroy(surface);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(nested_cameras_compose_and_leave_their_parent_alone),
		cmocka_unit_test(nested_clips_intersect_and_bounds_say_what_shows),
		cmocka_unit_test(the_highest_layer_is_in_front_and_then_the_latest_call),
		cmocka_unit_test(text_and_images_keep_to_their_layer),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
