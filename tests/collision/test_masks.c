#include "model.h"

#define RED TL_RGB(255, 0, 0)
#define BLUE TL_RGB(0, 0, 255)

static tl_image *speckled(tl_random *random, int width, int height, int one_in)
{
	static const tl_color inks[] = { RED, BLUE, TL_RGBA(0, 0, 0, 127), TL_RGBA(0, 0, 0, 128) };
	tl_color *pixels = calloc(width * height, sizeof *pixels);
	for (int i = 0; i < width * height; i++)
		if (tl_random_int(random, 1, one_in) == 1)
			pixels[i] = inks[tl_random_int(random, 0, 3)];
	tl_image *image = tl_image_create(width, height, pixels);
	free(pixels);
	return image;
}

static tl_mask *random_mask(tl_random *random)
{
	int width = tl_random_int(random, 1, 200), height = tl_random_int(random, 1, 20);
	tl_image *image = speckled(random, width, height, tl_random_int(random, 1, 12));
	tl_mask *mask = tl_mask_create(image);
	tl_image_destroy(image);
	return mask;
}

static void a_mask_is_any_part_of_an_image_in_any_of_eight_poses(void **state)
{
	tl_image *image = speckled(&(tl_random){ 1 }, 90, 80, 2);
	for (int pose = 0; pose < 8; pose++) {
		tl_mask_options options = { .source = { 20, -3, 75, 66 },
					    .flip_x = pose & 1,
					    .flip_y = pose & 2,
					    .transpose = pose & 4 };
		tl_mask *mask = tl_mask_create_with(image, &options);
		int width = options.transpose ? 66 : 75, height = options.transpose ? 75 : 66;
		assert_at(tl_mask_size(mask), width, height);
		for (int i = 0; i < width * height; i++) {
			int x = i % width, y = i / width;
			int u = options.flip_x ? width - 1 - x : x,
			    v = options.flip_y ? height - 1 - y : y;
			tl_color color = options.transpose ? tl_image_pixel(image, 20 + v, u - 3)
							   : tl_image_pixel(image, 20 + u, v - 3);
			assert_int_equal(tl_mask_get(mask, x, y), color >> 24 >= 128);
		}
		tl_mask_destroy(mask);
	}
	tl_image_destroy(image);
}

static void chosen_colours_or_a_chosen_alpha_are_solid(void **state)
{
	tl_image *image = speckled(&(tl_random){ 2 }, 30, 30, 2);
	tl_mask *blue = tl_mask_create_with(
		image,
		&(tl_mask_options){ .colors = (tl_color[]){ TL_WHITE, BLUE }, .color_count = 2 });
	tl_mask *inked = tl_mask_create_with(image, &(tl_mask_options){ .min_alpha = 1 });
	for (int i = 0; i < 900; i++) {
		tl_color color = tl_image_pixel(image, i % 30, i / 30);
		assert_int_equal(tl_mask_get(blue, i % 30, i / 30), color == BLUE);
		assert_int_equal(tl_mask_get(inked, i % 30, i / 30), color != 0);
	}
	tl_mask_destroy(blue);
	tl_mask_destroy(inked);
	tl_image_destroy(image);
}

static void masks_overlap_where_a_loop_over_pixels_says(void **state)
{
	tl_random random = { 3 };
	int overlapping = 0;
	for (int i = 0; i < 600; i++) {
		tl_mask *a = random_mask(&random), *b = random_mask(&random);
		int dx = tl_random_int(&random, -140, 140), dy = tl_random_int(&random, -12, 12),
		    area = 0;
		tl_vec2 first = { 0 }, where = { 0 };
		for (int y = 0; y < 20; y++)
			for (int x = 0; x < 200; x++)
				if (tl_mask_get(a, x, y) && tl_mask_get(b, x - dx, y - dy) &&
				    !area++)
					first = tl_xy(1e6f + x, y - 7);
		tl_vec2 a_at = { 1e6f + 0.25f, -7.4f }, b_at = { 1e6f + dx - 0.25f, dy - 6.6f };
		assert_int_equal(tl_masks_overlap_area(a, a_at, b, b_at), area);
		assert_int_equal(tl_masks_overlap(a, a_at, b, b_at, &where), area > 0);
		assert_at(where, first.x, first.y);
		overlapping += area > 0;
		tl_mask_destroy(a);
		tl_mask_destroy(b);
	}
	assert_in_range(overlapping, 100, 500);
}

static void a_shape_covers_the_pixels_that_it_overlaps(void **state)
{
	tl_random random = { 4 };
	tl_shape pixel = box(1, 1);
	for (int i = 0; i < 100; i++) {
		tl_shape shape = random_shape(&random, 8);
		tl_vec2 at = tl_vec2_add(tl_xy(64, 10), random_point(&random, 3));
		tl_mask *mask = tl_mask_create_clear(72, 20), *dot = tl_mask_create_clear(1, 1);
		tl_mask_set(dot, 0, 0, true);
		tl_mask_fill(mask, shape, at, true);
		for (int y = 0; y < 20; y++) {
			for (int x = 45; x < 72; x++) {
				double gap = model_gap(&shape, &pixel, x - (double)at.x,
						       y - (double)at.y);
				if (fabs(gap) < 1e-4)
					continue;
				assert_int_equal(tl_mask_get(mask, x, y), gap < 0);
				assert_int_equal(
					tl_mask_overlaps_shape(dot, tl_xy(x, y), shape, at),
					gap < 0);
			}
		}
		tl_mask_fill(mask, shape, at, false);
		assert_false(tl_masks_overlap(mask, ORIGIN, mask, ORIGIN, NULL));
		tl_mask_destroy(mask);
		tl_mask_destroy(dot);
	}
}

static void whole_pixel_shapes_cover_no_more_than_their_own(void **state)
{
	tl_mask *mask = tl_mask_create_clear(300, 10);
	tl_mask_fill(mask, box(200, 3), tl_xy(30, 2), true);
	tl_mask_fill(mask, tl_shape_point(ORIGIN), tl_xy(5, 8), true);
	assert_int_equal(tl_masks_overlap_area(mask, ORIGIN, mask, ORIGIN), 601);
	assert_true(tl_mask_get(mask, 5, 8) && tl_mask_get(mask, 30, 2) &&
		    tl_mask_get(mask, 229, 4));
	tl_mask_destroy(mask);
}

static void the_colours_under_a_shape_come_once_each_in_reading_order(void **state)
{
	tl_color pixels[] = { TL_WHITE, RED, BLUE, TL_BLACK, RED, 0 }, found[8];
	tl_image *image = tl_image_create(3, 2, pixels);
	assert_int_equal(tl_image_colors_under(image, box(5, 5), tl_xy(1, -1), found, 8), 3);
	assert_memory_equal(found, ((tl_color[]){ RED, BLUE, 0 }), 3 * sizeof *found);
	assert_int_equal(tl_image_colors_under(image, box(5, 5), ORIGIN, found, 2), 2);
	assert_int_equal(
		tl_image_colors_under(image, tl_shape_point(ORIGIN), tl_xy(0, 1), found, 8), 1);
	assert_int_equal(found[0], TL_BLACK);
	tl_image_destroy(image);
}

static void missing_masks_and_wild_numbers_meet_nothing(void **state)
{
	tl_mask *mask = tl_mask_create_clear(4, 4);
	tl_mask_fill(mask, tl_shape_circle(ORIGIN, 1e30f), ORIGIN, true);
	assert_int_equal(tl_masks_overlap_area(mask, ORIGIN, mask, ORIGIN), 16);
	assert_false(tl_masks_overlap(mask, ORIGIN, NULL, ORIGIN, NULL));
	assert_false(tl_masks_overlap(mask, tl_xy(NAN, 0), mask, tl_xy(NAN, 0), NULL));
	assert_false(tl_masks_overlap(mask, tl_xy(1e30f, 0), mask, ORIGIN, NULL));
	assert_false(tl_mask_overlaps_shape(NULL, ORIGIN, box(9, 9), ORIGIN));
	assert_null(tl_mask_create(NULL));
	assert_null(tl_mask_create_clear(1 << 30, 1));
	assert_contains(tl_error(), "limit");
	tl_mask_destroy(mask);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_mask_is_any_part_of_an_image_in_any_of_eight_poses),
		cmocka_unit_test(chosen_colours_or_a_chosen_alpha_are_solid),
		cmocka_unit_test(masks_overlap_where_a_loop_over_pixels_says),
		cmocka_unit_test(a_shape_covers_the_pixels_that_it_overlaps),
		cmocka_unit_test(whole_pixel_shapes_cover_no_more_than_their_own),
		cmocka_unit_test(the_colours_under_a_shape_come_once_each_in_reading_order),
		cmocka_unit_test(missing_masks_and_wild_numbers_meet_nothing),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
