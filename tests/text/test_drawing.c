#include "text/fonts.h"

#define SAMPLE "Wavy ffi g\nשלום 12 مرحبا"

static void compare_glyph(tl_font *font, FT_Face face, int size, char letter)
{
	tl_surface *surface = surface_of(200, 200);
	draw_frame(surface, (char[]){ letter, 0 }, tl_xy(30, 10),
		   &(tl_text_options){ .font = font, .size = size });
	assert_false(FT_Set_Pixel_Sizes(face, 0, size));
	assert_false(FT_Load_Char(face, letter,
				  FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP));
	const FT_Bitmap *expected = &face->glyph->bitmap;
	int baseline = 10 + (int)lround((double)size * face->ascender / face->units_per_EM);
	int left = 30 + face->glyph->bitmap_left, top = baseline - face->glyph->bitmap_top;
	for (int y = 0; y < 200; y++)
		for (int x = 0; x < 200; x++) {
			unsigned u = x - left, v = y - top;
			uint32_t alpha = u < expected->width && v < expected->rows
						 ? expected->buffer[v * expected->pitch + u]
						 : 0;
			assert_int_equal(surface_pixel(surface, x, y), alpha * 0x01010101);
		}
	tl_surface_destroy(surface);
}

static void glyphs_are_freetypes_whatever_the_environment_says(void **state)
{
	static const char *const paths[] = { SANS, CFF, CHINESE };
	for (size_t i = 0; i < LENGTH(paths); i++) {
		setenv("FREETYPE_PROPERTIES", "cff:no-stem-darkening=0", true);
		tl_font *font = font_at(paths[i]);
		unsetenv("FREETYPE_PROPERTIES");
		FT_Library library;
		FT_Face face;
		assert_false(FT_Init_FreeType(&library));
		assert_false(FT_New_Face(library, paths[i], 0, &face));
		for (int size = 9; size < 130; size += 17)
			for (const char *letter = "Ajg@"; *letter; letter++)
				compare_glyph(font, face, size, *letter);
		FT_Done_FreeType(library);
		tl_font_destroy(font);
	}
}

static void glyphs_are_spaced_to_a_quarter_of_a_pixel(void **state)
{
	tl_text_options options = { .font = font_at(SANS), .size = 16 };
	tl_surface *surface = surface_of(100, 24);
	char text[16] = "";
	double first = 0, space = tl_text_measure_with(" ", &options).x;
	for (int spaces = 0; spaces < 12; spaces++) {
		memset(text, ' ', spaces);
		text[spaces] = 'l';
		draw_frame(surface, text, tl_xy(0, 0), &options);
		/* The stem is wider than a pixel, so its first pixel says where its edge is. */
		int x = ink_of(surface).x0;
		double edge = x + 1 - channel_of(surface_pixel(surface, x, 10), 3) / 255.0;
		first = spaces ? first : edge;
		assert_true(fabs(edge - first - spaces * space) < 0.13);
	}
	tl_surface_destroy(surface);
	tl_font_destroy(options.font);
}

static void ink_fills_the_measured_box_in_each_alignment(void **state)
{
	tl_text_options options = { .font = font_at(SANS), .size = 20, .line_spacing = 1.5f };
	tl_surface *surface = surface_of(300, 100);
	for (int align = 0; align < 3; align++) {
		options.align = align;
		tl_vec2 size = tl_text_measure_with("█████\n██", &options);
		draw_frame(surface, "█████\n██", tl_xy(150, 10), &options);
		struct box ink = ink_of(surface);
		float left = 150 - size.x * align / 2;
		assert_true(fabsf(ink.x0 - left) < 2 && fabsf(ink.x1 - left - size.x) < 2);
		assert_true(abs(ink.y0 - 10) < 2 && fabsf(ink.y1 - 10 - size.y) < 2);
	}
	tl_surface_destroy(surface);
	tl_font_destroy(options.font);
}

static void zoomed_text_is_as_sharp_as_larger_text(void **state)
{
	tl_font *fonts[] = { font_at(SANS), NULL };
	tl_surface *zoomed = surface_of(400, 200), *large = surface_of(400, 200);
	for (int i = 0; i < 2; i++) {
		tl_canvas *view =
			tl_view(tl_surface_begin(zoomed), &(tl_view_options){ .zoom = 3 });
		tl_draw_text_with(view, SAMPLE, tl_xy(2, 1), TL_WHITE,
				  &(tl_text_options){ .font = fonts[i], .wrap_width = 50 });
		end_frame(zoomed);
		draw_frame(large, SAMPLE, tl_xy(6, 3),
			   &(tl_text_options){ .font = fonts[i], .size = 36, .wrap_width = 150 });
		assert_true(count_inked(large) > 1000);
		assert_same_picture(zoomed, large, i);
	}
	tl_surface_destroy(zoomed);
	tl_surface_destroy(large);
	tl_font_destroy(fonts[0]);
}

static double ink_area(const tl_surface *surface)
{
	double area = 0;
	for (int y = 0; y < surface->image->bitmap->height; y++)
		for (int x = 0; x < surface->image->bitmap->width; x++)
			area += channel_of(surface_pixel(surface, x, y), 3) / 255.0;
	return area;
}

static void turned_and_huge_text_keep_their_ink(void **state)
{
	tl_text_options options = { .font = font_at(SANS), .size = 40 };
	tl_surface *surface = surface_of(1000, 1000);
	draw_frame(surface, "no", tl_xy(0, 0), &options);
	double area = ink_area(surface);
	for (int step = 1; step < 7; step++) {
		tl_canvas *view =
			tl_view(tl_surface_begin(surface),
				&(tl_view_options){ .anchor = { 500, 500 }, .angle = step });
		tl_draw_text_with(view, "no", tl_xy(0, 0), TL_WHITE, &options);
		end_frame(surface);
		assert_true(fabs(ink_area(surface) / area - 1) < 0.02);
	}
	options.size *= 20;
	draw_frame(surface, "no", tl_xy(0, 0), &options);
	assert_true(fabs(ink_area(surface) / area / 400 - 1) < 0.02);

	/* The surface is well inside the block. */
	options.size = 1e7f;
	draw_frame(surface, "█", tl_xy(-3e6f, -5e6f), &options);
	assert_true(ink_area(surface) == 1000 * 1000);
	assert_true(options.font->glyphs.bytes < 4 << 20);
	tl_surface_destroy(surface);
	tl_font_destroy(options.font);
}

static void numbers_that_make_no_sense_draw_nothing(void **state)
{
	static const float bad[] = { NAN, INFINITY, -INFINITY, -1e30f };
	tl_font *font = font_at(SANS);
	tl_surface *surface = surface_of(64, 64);
	for (int i = 0; i < 4 * 5 * 4; i++) {
		float n[5] = { 0 };
		n[i / 4 % 5] = bad[i % 4];
		tl_text_options options = { .font = i / 20 % 2 ? font : NULL,
					    .size = n[0],
					    .wrap_width = n[1],
					    .line_spacing = n[2] };
		tl_canvas *view = tl_view(tl_surface_begin(surface),
					  &(tl_view_options){ .angle = i < 40 ? 0 : 0.1f });
		tl_draw_text_with(view, SAMPLE, tl_xy(n[3], n[4]), TL_WHITE, &options);
		end_frame(surface);
		assert_int_equal(count_inked(surface), 0);
		assert_int_equal(tl_text_measure_with(SAMPLE, &options).x == 0, i / 4 % 5 < 3);
	}
	tl_surface_destroy(surface);
	tl_font_destroy(font);
}

static void copied_glyphs_do_not_cut_their_neighbours(void **state)
{
	tl_font *font = font_at(SANS);
	assert_drawn_alike("AVAV مرحبا", &(tl_text_options){ .font = font, .blend = TL_BLEND_COPY },
			   "AVAV مرحبا", &(tl_text_options){ .font = font });
	tl_font_destroy(font);
}

static void copied_glyphs_do_not_cut_their_plate(void **state)
{
	tl_text_options over = { .plate = TL_BLACK }, copy = over;
	copy.blend = TL_BLEND_COPY;
	assert_drawn_alike("Hello", &copy, "Hello", &over);
}

static void emoji_keep_their_colours_and_take_the_opacity(void **state)
{
	tl_text_options options = { .font = font_at(EMOJI), .size = 32 };
	tl_surface *surface = surface_of(64, 64);
	tl_draw_text_with(tl_surface_begin(surface), "🟥", tl_xy(0, 0), 0x800000ff, &options);
	end_frame(surface);
	uint32_t middle = surface_pixel(surface, 20, 18);
	assert_int_equal(channel_of(middle, 3), 128);
	assert_true(channel_of(middle, 2) > 100 && channel_of(middle, 0) < 40);
	assert_in_range(box_width(ink_of(surface)), 30, 40);
	tl_surface_destroy(surface);
	tl_font_destroy(options.font);
}

/* One string in four moves from frame to frame. */
static void draw_scene(tl_surface *surface, tl_font *font, int seed, int frame)
{
	tl_random random = { seed };
	tl_canvas *canvas = tl_surface_begin(surface);
	for (int i = 0; i < 12; i++) {
		tl_view_options view = { .zoom = tl_random_float(&random, 0.5f, 3) };
		view.angle = pick(&random, 3) ? 0 : tl_random_float(&random, -1, 1);
		tl_text_options options = { .font = i % 3 ? font : NULL,
					    .blend = pick(&random, 5) };
		options.size = pick(&random, 20) ? tl_random_float(&random, 4, 30) : 400;
		tl_vec2 at = random_point(&random, -20, 120);
		at.x += i % 4 ? 0 : 2.3f * frame;
		tl_draw_text_with(tl_view(canvas, &view), SAMPLE, at, tl_random_bits(&random),
				  &options);
	}
	end_frame(surface);
}

static void simd_threads_and_damage_change_no_pixel(void **state)
{
	tl_font *font = font_at(SANS);
	tl_surface *fast = tl_surface_create_with(300, 200, &(tl_surface_options){ .threads = 2 });
	for (int i = 0; i < 60; i++) {
		tl_surface *plain =
			tl_surface_create_with(300, 200, &(tl_surface_options){ .no_simd = true });
		tl_font *fresh = font_at(SANS);
		draw_scene(fast, font, i / 4, i % 4);
		draw_scene(plain, fresh, i / 4, i % 4);
		assert_true(count_inked(plain) > 0);
		assert_same_picture(fast, plain, i);
		tl_surface_destroy(plain);
		tl_font_destroy(fresh);
	}
	tl_surface_destroy(fast);
	tl_font_destroy(font);
}

static void a_plate_lies_behind_the_text_and_reaches_past_its_measured_box(void **state)
{
	tl_font *fonts[] = { NULL, font_at(SANS) };
	for (int i = 0; i < 6; i++) {
		tl_text_options plain = { .font = fonts[i / 3], .size = 24, .align = i % 3 },
				plated = plain;
		plated.plate = TL_RGB(0, 0, 255);
		tl_vec2 size = tl_text_measure_with("Press\nit", &plated);
		tl_surface *bare = surface_of(300, 100), *backed = surface_of(300, 100);
		draw_frame(bare, "Press\nit", tl_xy(150, 20), &plain);
		draw_frame(backed, "Press\nit", tl_xy(150, 20), &plated);
		struct box plate = ink_of(backed), words = ink_of(bare);
		assert_float_equal(plate.x0, 150 - size.x * plain.align / 2 - 18, 1);
		assert_float_equal(plate.x1 - plate.x0, size.x + 36, 2);
		assert_int_equal(plate.y0, 14);
		assert_float_equal(plate.y1, 26 + size.y, 1);
		assert_int_equal(surface_pixel(backed, plate.x0 + 1, plate.y0 + 1), 0);
		for (int y = words.y0; y < words.y1; y++)
			for (int x = words.x0; x < words.x1; x++)
				assert_int_equal(surface_pixel(backed, x, y),
						 surface_pixel(bare, x, y) | plated.plate);
		tl_surface_destroy(bare);
		tl_surface_destroy(backed);
	}
	tl_font_destroy(fonts[1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(glyphs_are_freetypes_whatever_the_environment_says),
		cmocka_unit_test(glyphs_are_spaced_to_a_quarter_of_a_pixel),
		cmocka_unit_test(ink_fills_the_measured_box_in_each_alignment),
		cmocka_unit_test(a_plate_lies_behind_the_text_and_reaches_past_its_measured_box),
		cmocka_unit_test(zoomed_text_is_as_sharp_as_larger_text),
		cmocka_unit_test(turned_and_huge_text_keep_their_ink),
		cmocka_unit_test(numbers_that_make_no_sense_draw_nothing),
		cmocka_unit_test(copied_glyphs_do_not_cut_their_neighbours),
		cmocka_unit_test(copied_glyphs_do_not_cut_their_plate),
		cmocka_unit_test(emoji_keep_their_colours_and_take_the_opacity),
		cmocka_unit_test(simd_threads_and_damage_change_no_pixel),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
