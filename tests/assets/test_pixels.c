/* Images from raw pixels, and images that change. */
#include <math.h>

#include "support/allocations.h"
#include "support/pictures.h"

#define SIDE 70

static const int bytes_in[] = {
	[TL_PIXELS_COLOR] = 4,	[TL_PIXELS_PREMULTIPLIED] = 4, [TL_PIXELS_XRGB8888] = 4,
	[TL_PIXELS_RGB565] = 2, [TL_PIXELS_RGBA_BYTES] = 4,    [TL_PIXELS_RGB_BYTES] = 3,
};

static uint32_t rounded(double red, double green, double blue, int alpha)
{
	return TL_RGBA(lround(red * alpha / 255), lround(green * alpha / 255),
		       lround(blue * alpha / 255), alpha);
}

static uint32_t model(tl_pixel_format format, const uint8_t *b)
{
	int word = b[0] | b[1] << 8;
	switch (format) {
	case TL_PIXELS_COLOR:
		return rounded(b[2], b[1], b[0], b[3]);
	case TL_PIXELS_PREMULTIPLIED:
		return TL_RGBA(b[2], b[1], b[0], b[3]);
	case TL_PIXELS_XRGB8888:
		return TL_RGB(b[2], b[1], b[0]);
	case TL_PIXELS_RGB565:
		return rounded((word >> 11) * 255.0 / 31, (word >> 5 & 63) * 255.0 / 63,
			       (word & 31) * 255.0 / 31, 255);
	default:
		return rounded(b[0], b[1], b[2], format == TL_PIXELS_RGBA_BYTES ? b[3] : 255);
	}
}

static void each_format_is_read_exactly_at_any_pitch_and_alignment(void **state)
{
	tl_random random = { 1 };
	for (int round = 0; round < 180; round++) {
		tl_pixel_format format = round % 6;
		int width = tl_random_int(&random, 1, SIDE),
		    height = tl_random_int(&random, 1, SIDE);
		int row = width * bytes_in[format], pitch = row + round / 6 % 5;
		/* Not a byte to spare after the last row, for the sanitizer to guard. */
		int size = 1 + pitch * (height - 1) + row;
		uint8_t *bytes = calloc(size, 1);
		for (int i = 0; i < size; i++)
			bytes[i] = (uint8_t)tl_random_bits(&random);
		bool upwards = round >= 120;
		const uint8_t *first = bytes + 1 + (upwards ? pitch * (height - 1) : 0);
		int step = upwards ? -pitch : pitch;
		tl_image *image = tl_image_create_with(
			width, height, first,
			&(tl_pixel_options){ .format = format, .pitch = step == row ? 0 : step });
		assert_non_null(image);
		for (int y = 0; y < height; y++)
			for (int x = 0; x < width; x++)
				assert_int_equal(
					pixel_of(image, x, y),
					model(format, first + y * step + x * bytes_in[format]));
		tl_image_destroy(image);
		free(bytes);
	}
}

static tl_pixel_options random_part(tl_random *random)
{
	tl_pixel_options part = { .pitch = SIDE * 4 };
	part.x = tl_random_int(random, 0, SIDE - 1);
	part.y = tl_random_int(random, 0, SIDE - 1);
	part.width = tl_random_int(random, 1, SIDE - part.x);
	part.height = tl_random_int(random, 1, SIDE - part.y);
	return tl_random_int(random, 0, 3) ? part
					   : (tl_pixel_options){ .width = SIDE, .height = SIDE };
}

static void repaint(tl_random *random, tl_color colors[SIDE][SIDE], tl_pixel_options part)
{
	static const tl_color kinds[][2] = { { ~0u, TL_BLACK }, { ~0u, 0 }, { 0, 0 } };
	const tl_color *kind = kinds[tl_random_int(random, 0, 2)];
	for (int y = part.y; y < part.y + part.height; y++)
		for (int x = part.x; x < part.x + part.width; x++)
			colors[y][x] = (tl_random_bits(random) & kind[0]) | kind[1];
}

static void draw_twice(tl_surface *surface, const tl_image *image, int frame)
{
	tl_canvas *canvas = tl_surface_begin(surface);
	tl_clear(canvas, TL_RGB(200, 10, frame & 255));
	tl_draw_image(canvas, image, tl_xy(3, 5));
	tl_draw_image_with(canvas, image, tl_xy(80, 0),
			   &(tl_image_options){ .scale = { 0.7f, 1.2f } });
}

static void an_updated_image_draws_as_a_new_one_and_earlier_calls_keep_the_old(void **state)
{
	static tl_color colors[SIDE][SIDE];
	tl_random random = { 2 };
	tl_surface *got = surface_of(140, 90), *want = surface_of(140, 90);
	tl_image *image = tl_image_create(SIDE, SIDE, NULL);
	for (int frame = 0; frame < 1500; frame++) {
		tl_image *fresh = tl_image_create(SIDE, SIDE, *colors);
		draw_twice(want, fresh, frame);
		draw_twice(got, image, frame);
		/* With pauses that are long enough for it to be analysed. */
		if (frame % 500 < 150) {
			tl_pixel_options part = random_part(&random);
			repaint(&random, colors, part);
			assert_true(
				tl_image_set_pixels_with(image, &colors[part.y][part.x], &part));
		}
		end_frame(got);
		end_frame(want);
		assert_same_picture(got, want, frame);
		tl_image_destroy(fresh);
	}
	tl_image_destroy(image);
	tl_surface_destroy(got);
	tl_surface_destroy(want);
}

static void an_opaque_update_is_known_at_once_and_any_other_once_it_is_left_alone(void **state)
{
	static tl_color colors[SIDE * SIDE];
	tl_surface *surface = surface_of(SIDE, SIDE);
	tl_image *image = tl_image_create(SIDE, SIDE, NULL);
	tl_image_set_pixels_with(image, colors,
				 &(tl_pixel_options){ .format = TL_PIXELS_XRGB8888 });
	tl_image_set_pixels_with(image, &(tl_color){ TL_WHITE },
				 &(tl_pixel_options){ .width = 1, .height = 1 });
	assert_true(box_equals(image->bitmap->core, bitmap_box(image->bitmap)));

	for (int wait = 30; wait <= 120; wait *= 2) {
		allocation_count = 0;
		tl_image_set_pixels(image, colors);
		for (int frame = 0; frame < wait; frame++) {
			assert_null(image->bitmap->runs);
			draw_twice(surface, image, 0);
			end_frame(surface);
		}
		assert_non_null(image->bitmap->runs);
		assert_int_equal(allocation_count > 0, wait == 30);
	}
	tl_image_destroy(image);
	tl_surface_destroy(surface);
}

static void analysis_changes_no_pixel_of_a_wide_and_patchy_image(void **state)
{
	static tl_color colors[SIDE][1100];
	tl_random random = { 4 };
	tl_color kind = 0;
	for (int i = 0; i < SIDE * 1100; i++) {
		if (tl_random_int(&random, 0, 9) == 0)
			kind = (tl_color[]){ 0, TL_WHITE,
					     0x80402010 }[tl_random_int(&random, 0, 2)];
		colors[i / 1100][i % 1100] = kind;
	}
	tl_image *images[] = { tl_image_create(1100, SIDE, *colors),
			       tl_image_create(1100, SIDE, NULL) };
	tl_image_set_pixels(images[1], colors);
	tl_surface *surfaces[] = { surface_of(1120, SIDE), surface_of(1120, SIDE) };
	for (int shift = 0; shift < 8; shift++) {
		for (int i = 0; i < 2; i++) {
			tl_canvas *canvas = tl_surface_begin(surfaces[i]);
			tl_clear(canvas, TL_RGB(0, 90, 0));
			tl_draw_image(canvas, images[i], tl_xy((float)shift, 0));
			end_frame(surfaces[i]);
		}
		assert_same_picture(surfaces[0], surfaces[1], shift);
	}
	for (int i = 0; i < 2; i++) {
		assert_int_equal(images[i]->bitmap->runs == NULL, i);
		tl_image_destroy(images[i]);
		tl_surface_destroy(surfaces[i]);
	}
}

static void updating_on_every_frame_allocates_nothing(void **state)
{
	static tl_color colors[SIDE * SIDE];
	tl_surface *surface = surface_of(SIDE, SIDE);
	tl_image *image = tl_image_create(SIDE, SIDE, colors);
	for (int frame = 0; frame < 100; frame++) {
		if (frame == 3)
			allocation_count = 0;
		draw_twice(surface, image, frame);
		assert_true(tl_image_set_pixels(image, colors));
		end_frame(surface);
	}
	assert_int_equal(allocation_count, 0);
	tl_image_destroy(image);
	tl_surface_destroy(surface);
}

static void pixels_that_do_not_fit_are_refused_and_change_nothing(void **state)
{
	const tl_color colors[] = { TL_WHITE, TL_WHITE, TL_WHITE, TL_WHITE };
	static const tl_pixel_options wrong[] = {
		{ .format = 6 },
		{ .pitch = 2 },
		{ .x = 1 },
		{ .x = 1, .width = 2, .height = 1 },
		{ .y = -1, .width = 1, .height = 1 },
		{ .x = INT32_MAX, .width = INT32_MAX, .height = 1 },
	};
	tl_image *image = tl_image_create(2, 2, NULL);
	for (size_t i = 0; i < LENGTH(wrong); i++) {
		assert_false(tl_image_set_pixels_with(image, colors, &wrong[i]));
		assert_null(tl_image_create_with(2, 2, colors, &wrong[i]));
	}
	assert_false(tl_image_set_pixels(image, NULL));
	assert_false(tl_image_set_pixels(NULL, colors));
	assert_int_equal(pixel_of(image, 1, 0), 0);
	allocated_bytes = 0;
	assert_null(tl_image_create_with(8193, 8192, colors, NULL));
	assert_contains(tl_error(), "past the limit");
	assert_int_equal(allocated_bytes, 0);
	tl_image_destroy(image);
}

static void a_colour_key_clears_that_colour_alone(void **state)
{
	const tl_color colors[] = { TL_RGB(255, 0, 255), TL_RGB(255, 0, 254), 0x80ff00ff };
	tl_image *image = tl_image_create(3, 1, colors);
	assert_true(tl_image_color_key(image, 0xff00ff));
	assert_int_equal(pixel_of(image, 0, 0), 0);
	assert_int_equal(tl_image_pixel(image, 1, 0), colors[1]);
	assert_int_equal(tl_image_pixel(image, 2, 0), colors[2]);
	tl_image_destroy(image);
}

static void shrinking_averages_the_area_under_each_pixel(void **state)
{
	tl_image *large = noise_image(&(tl_random){ 3 }, 23, 17, 0),
		 *small = image_shrink(large, 7, 5);
	for (int i = 0; i < 7 * 5 * 4; i++) {
		/* On a grid of 23 * 7 by 17 * 5, the pixels of both are whole cells. */
		int x = i / 4 % 7, y = i / 4 / 7, sum = 0;
		for (int cell = 0; cell < 23 * 17; cell++)
			sum += channel_of(
				pixel_of(large, (x * 23 + cell % 23) / 7, (y * 17 + cell / 23) / 5),
				i % 4);
		assert_int_equal(channel_of(pixel_of(small, x, y), i % 4),
				 lround(sum / (23.0 * 17)));
	}
	tl_image_destroy(large);
	tl_image_destroy(small);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(analysis_changes_no_pixel_of_a_wide_and_patchy_image),
		cmocka_unit_test(each_format_is_read_exactly_at_any_pitch_and_alignment),
		cmocka_unit_test(
			an_updated_image_draws_as_a_new_one_and_earlier_calls_keep_the_old),
		cmocka_unit_test(
			an_opaque_update_is_known_at_once_and_any_other_once_it_is_left_alone),
		cmocka_unit_test(updating_on_every_frame_allocates_nothing),
		cmocka_unit_test(pixels_that_do_not_fit_are_refused_and_change_nothing),
		cmocka_unit_test(a_colour_key_clears_that_colour_alone),
		cmocka_unit_test(shrinking_averages_the_area_under_each_pixel),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
