/* Images, against a model that works out each pixel alone, in doubles. */
#include "support/pictures.h"

#define SIZE 150

struct texel {
	double u, v; /* from the source's corner */
};

static double texel_channel(const tl_image *image, tl_rect source, int u, int v, int channel)
{
	u = CLAMP(u, 0, (int)source.width - 1);
	v = CLAMP(v, 0, (int)source.height - 1);
	return channel_of(pixel_of(image, (int)source.x + u, (int)source.y + v), channel);
}

static double model_sample(const tl_image *image, const tl_image_options *o, struct texel at,
			   int channel)
{
	if (o->filter == TL_FILTER_NEAREST)
		return texel_channel(image, o->source, (int)floor(at.u), (int)floor(at.v), channel);
	double u = floor(at.u - 0.5), v = floor(at.v - 0.5), sum = 0;
	for (int dv = 0; dv < 2; dv++)
		for (int du = 0; du < 2; du++)
			sum += (1 - fabs(at.u - 0.5 - u - du)) * (1 - fabs(at.v - 0.5 - v - dv)) *
			       texel_channel(image, o->source, (int)u + du, (int)v + dv, channel);
	return sum;
}

static struct texel model_locate(const tl_image_options *o, tl_vec2 at, int x, int y)
{
	double dx = x + 0.5 - at.x, dy = y + 0.5 - at.y, c = cos((double)o->angle),
	       s = sin((double)o->angle);
	double u = (dx * c + dy * s) / o->scale.x + o->origin.x * o->source.width;
	double v = (dy * c - dx * s) / o->scale.y + o->origin.y * o->source.height;
	return (struct texel){ o->flip_x ? o->source.width - u : u,
			       o->flip_y ? o->source.height - v : v };
}

static bool near_a_tie(double texel)
{
	return fabs(texel - round(texel)) < 0.003;
}

/* Returns how many pixels were inside the image. */
static int check_placement(const tl_surface *surface, const tl_image *image, tl_vec2 at,
			   const tl_image_options *o, int which)
{
	int checked = 0;
	for (int i = 0; i < SIZE * SIZE; i++) {
		int x = i % SIZE, y = i / SIZE;
		uint32_t pixel = surface_pixel(surface, x, y);
		struct texel t = model_locate(o, at, x, y);
		double depth = fmin(fmin(t.u, o->source.width - t.u) * fabsf(o->scale.x),
				    fmin(t.v, o->source.height - t.v) * fabsf(o->scale.y));
		double edge = o->filter == TL_FILTER_BILINEAR ? 0.51 : 0.01;
		if (depth < -edge && pixel)
			fail_msg("case %d: (%d, %d) is outside, and %08x", which, x, y, pixel);
		if (depth < edge || (!o->filter && (near_a_tie(t.u) || near_a_tie(t.v))))
			continue;
		checked++;
		for (int c = 0; c < 4; c++)
			if (fabs(channel_of(pixel, c) - model_sample(image, o, t, c)) >
			    o->filter * 1.8)
				fail_msg("case %d: (%d, %d) is %08x", which, x, y, pixel);
	}
	return checked;
}

static void scaled_turned_and_flipped_parts_land_where_the_model_says(void **state)
{
	tl_random random = { 1 };
	tl_surface *surface = surface_of(SIZE, SIZE);
	tl_image *image = noise_image(&random, 50, 40, 0);
	int checked = 0;
	for (int which = 0; which < 240; which++) {
		tl_image_options o = {
			.source = { (float)(which % 7), (float)(which % 5),
				    43 - (float)(which % 11), 30 },
			.origin = random_point(&random, 0, 1),
			.scale = which % 5 ? random_point(&random, 0.3f, 4) : tl_xy(1, 1),
			.angle = which % 3 ? TL_PI / 2 * (float)(which / 3 % 4)
					   : tl_random_float(&random, -7, 7),
			.filter = (tl_filter)tl_random_int(&random, 0, 1),
			.flip_x = tl_random_int(&random, 0, 2) == 0,
			.flip_y = tl_random_int(&random, 0, 2) == 0,
		};
		if (which % 13 == 0)
			o.scale.x = -o.scale.x;
		tl_vec2 at = random_point(&random, 10, SIZE - 10);
		tl_draw_image_with(tl_surface_begin(surface), image, at, &o);
		end_frame(surface);
		checked += check_placement(surface, image, at, &o, which);
	}
	assert_true(checked > 400000);
	tl_image_destroy(image);
	tl_surface_destroy(surface);
}

static void a_sheets_neighbours_never_bleed_in_and_edges_never_darken(void **state)
{
	/* A white cell with a clear hole, whose hidden colour is black, in a frame of red. */
	tl_color colors[12][12];
	for (int y = 0; y < 12; y++)
		for (int x = 0; x < 12; x++)
			colors[y][x] = x < 3 || x > 8 || y < 3 || y > 8 ? TL_RGB(255, 0, 0)
				       : x == 5 && y == 6		? TL_TRANSPARENT
									: TL_WHITE;
	tl_image *sheet = tl_image_create(12, 12, &colors[0][0]);
	tl_surface *surface = surface_of(SIZE, SIZE);
	for (int turn = 0; turn < 40; turn++) {
		tl_draw_image_with(tl_surface_begin(surface), sheet, tl_xy(75.3f, 74.6f),
				   &(tl_image_options){ .source = { 3, 3, 6, 6 },
							.origin = { 0.5f, 0.5f },
							.scale = { 9.7f, 11 },
							.angle = (float)(turn & ~1) * 0.2f,
							.filter = (tl_filter)(turn & 1) });
		end_frame(surface);
		assert_true(count_inked(surface) > 3000);
		for (int i = 0; i < SIZE * SIZE; i++) {
			uint32_t pixel = surface_pixel(surface, i % SIZE, i / SIZE);
			assert_int_equal(pixel, (pixel >> 24) * 0x01010101);
		}
	}
	tl_image_destroy(sheet);
	tl_surface_destroy(surface);
}

static void tint_and_fade_multiply_the_image(void **state)
{
	static const struct {
		tl_color tint;
		float fade;
		uint32_t pixel;
	} cases[] = {
		{ 0, 0, 0xffc86432 },
		{ TL_RGB(255, 0, 255), 0, 0xffc80032 },
		{ TL_BLACK, 0, 0xff000000 },
		{ TL_RGBA(0, 255, 0, 51), 0, 0xffa06428 },
		{ 0, 0.8f, 0x3328140a },
		{ TL_RGB(0, 255, 255), 0.8f, 0x3300140a },
		{ 0, 1, 0 },
		{ 0, NAN, 0 },
		{ 0, -3, 0xffc86432 },
	};
	tl_image *image = tl_image_create(1, 1, &(tl_color){ TL_RGB(200, 100, 50) });
	tl_surface *surface = surface_of(1, 1);
	for (size_t i = 0; i < LENGTH(cases); i++) {
		tl_draw_image_with(
			tl_surface_begin(surface), image, tl_xy(0, 0),
			&(tl_image_options){ .tint = cases[i].tint, .fade = cases[i].fade });
		end_frame(surface);
		assert_int_equal(surface_pixel(surface, 0, 0), cases[i].pixel);
	}
	tl_image_destroy(image);
	tl_surface_destroy(surface);
}

static int wrapped(int value, int size)
{
	return (value % size + size) % size;
}

static void tiling_repeats_from_its_anchor_and_stays_in_its_rectangle(void **state)
{
	tl_random random = { 2 };
	tl_surface *surface = surface_of(SIZE, SIZE);
	tl_image *image = noise_image(&random, 60, 60, 0);
	const tl_rect area = { 7, 11, 131, 120 };
	for (int which = 0; which < 60; which++) {
		int width = which % 2 ? 1 + which % 9 : 40, height = 1 + which * 5 % 50;
		int scale = which % 3 ? 1 : 3;
		int left = tl_random_int(&random, -5000, 5000),
		    top = tl_random_int(&random, -90, 90);
		tl_draw_tiled_with(
			tl_surface_begin(surface), image, area, tl_xy((float)left, (float)top),
			&(tl_image_options){ .source = { 2, 3, (float)width, (float)height },
					     .scale = { (float)scale, (float)scale },
					     .filter = scale == 1 && which % 5 == 0 });
		end_frame(surface);
		for (int i = 0; i < SIZE * SIZE; i++) {
			int x = i % SIZE, y = i / SIZE;
			uint32_t copy =
				pixel_of(image, 2 + wrapped(x - left, width * scale) / scale,
					 3 + wrapped(y - top, height * scale) / scale);
			assert_int_equal(surface_pixel(surface, x, y),
					 tl_rect_contains(area, tl_xy((float)x, (float)y)) ? copy
											   : 0);
		}
	}
	tl_image_destroy(image);
	tl_surface_destroy(surface);
}

static void smooth_tiling_blends_across_the_seam(void **state)
{
	tl_image *image = tl_image_create(2, 1, (tl_color[]){ TL_BLACK, TL_RGB(0, 0, 200) });
	tl_surface *surface = surface_of(12, 1);
	tl_draw_tiled_with(tl_surface_begin(surface), image, (tl_rect){ 0, 0, 12, 1 }, tl_xy(0, 0),
			   &(tl_image_options){ .scale = { 2, 1 }, .filter = TL_FILTER_BILINEAR });
	end_frame(surface);
	for (int x = 0; x < 12; x++)
		assert_int_equal(surface_pixel(surface, x, 0), TL_RGB(0, 0, x % 4 < 2 ? 50 : 150));
	tl_image_destroy(image);
	tl_surface_destroy(surface);
}

/* Which of 10 source pixels, cut after 3 and 8, shows at `at` of `size`. */
static int sliced(int at, int size)
{
	if (at < 3)
		return at;
	return at >= size - 2 ? at - size + 10 : 3 + (2 * (at - 3) + 1) * 5 / (2 * (size - 5));
}

static void a_nine_slice_keeps_its_corners_and_stretches_the_rest(void **state)
{
	tl_random random = { 3 };
	tl_image *image = noise_image(&random, 10, 10, 0);
	tl_surface *surface = surface_of(SIZE, SIZE);
	tl_draw_nine_slice(tl_surface_begin(surface), image, (tl_rect){ 4, 6, 140, 70 },
			   (tl_rect){ 3, 3, 5, 5 });
	end_frame(surface);
	for (int y = 0; y < 70; y++)
		for (int x = 0; x < 140; x++)
			assert_int_equal(surface_pixel(surface, x + 4, y + 6),
					 pixel_of(image, sliced(x, 140), sliced(y, 70)));
	assert_true(count_inked(surface) <= 140 * 70);
	tl_image_destroy(image);
	tl_surface_destroy(surface);
}

static void a_grid_equals_its_cells_drawn_one_by_one(void **state)
{
	tl_random random = { 4 };
	tl_surface *whole = surface_of(SIZE, SIZE), *each = surface_of(SIZE, SIZE);
	uint16_t cells[20 * 15];
	for (int which = 0; which < 80; which++) {
		int width = which % 4 ? 8 * (1 + which % 11) : 1 + which % 23, height = 3 + which;
		tl_image *sheet =
			noise_image(&random, width * 3 + 1, height * 2, which % 2 ? TL_BLACK : 0);
		for (size_t i = 0; i < LENGTH(cells); i++)
			cells[i] = tl_random_int(&random, 0, 7);
		tl_view_options view = { .zoom = which % 7 ? 1 : 1.5f,
					 .angle = which % 9 ? 0 : 0.3f };
		if (which % 3 == 0)
			view.clip = (tl_rect){ 13, 5, 120, 99 };
		tl_vec2 at = tl_xy((float)(which * 7 % 90 - 60), (float)(which * 3 % 70 - 50));
		tl_draw_grid(tl_view(tl_surface_begin(whole), &view), sheet, at,
			     &(tl_grid){ cells, 20, 15, width, height });
		tl_canvas *canvas = tl_view(tl_surface_begin(each), &view);
		for (int i = 0; i < 20 * 15; i++) {
			int column = i % 20, row = i / 20, across = (width * 3 + 1) / width;
			int u = (cells[i] - 1) % across * width,
			    v = (cells[i] - 1) / across * height;
			if (cells[i])
				tl_draw_image_with(
					canvas, sheet,
					tl_xy(at.x + (float)(column * width),
					      at.y + (float)(row * height)),
					&(tl_image_options){ .source = { (float)u, (float)v,
									 (float)width,
									 (float)height } });
		}
		end_frame(whole);
		end_frame(each);
		assert_same_picture(whole, each, which);
		tl_image_destroy(sheet);
	}
	tl_surface_destroy(whole);
	tl_surface_destroy(each);
}

static void one_changed_cell_of_a_grid_damages_only_its_tile(void **state)
{
	tl_random random = { 5 };
	tl_image *sheet = noise_image(&random, 32, 16, TL_BLACK);
	tl_surface *surface = surface_of(320, 320);
	uint16_t cells[20][20] = { 0 };
	for (int frame = 0; frame < 3; frame++) {
		cells[9][13] = frame;
		tl_draw_grid(tl_surface_begin(surface), sheet, tl_xy(0, 0),
			     &(tl_grid){ &cells[0][0], 20, 20, 16, 16 });
		end_frame(surface);
	}
	assert_int_equal(surface->bins.changed_count, 1);
	assert_int_equal(surface_pixel(surface, 13 * 16, 9 * 16), pixel_of(sheet, 16, 0));
	tl_image_destroy(sheet);
	tl_surface_destroy(surface);
}

static void scaled_neighbours_leave_no_seam(void **state)
{
	tl_image *sheet = tl_image_create(1, 1, &(tl_color){ TL_RGBA(255, 255, 255, 128) });
	tl_surface *surface = surface_of(SIZE, 4);
	for (int zoom = 150; zoom < 600; zoom++) {
		tl_canvas *canvas = tl_view(tl_surface_begin(surface),
					    &(tl_view_options){ .zoom = (float)zoom / 30 });
		for (int x = 0; x < 31; x++)
			tl_draw_image(canvas, sheet, tl_xy((float)x, 0));
		end_frame(surface);
		for (int x = 0; x < SIZE; x++)
			assert_int_equal(surface_pixel(surface, x, 2), 0x80808080);
	}
	tl_image_destroy(sheet);
	tl_surface_destroy(surface);
}

static void a_draw_call_shows_the_image_as_it_was_at_that_call(void **state)
{
	tl_surface *surface = surface_of(3, 1), *offscreen = surface_of(1, 1);
	tl_canvas *canvas = tl_surface_begin(surface);
	for (int x = 0; x < 3; x++) {
		tl_clear(tl_surface_begin(offscreen), TL_RGB(0, 0, x + 1));
		end_frame(offscreen);
		tl_draw_image(canvas, tl_surface_image(offscreen), tl_xy((float)x, 0));
	}
	tl_surface_destroy(offscreen);
	end_frame(surface);
	for (int x = 0; x < 3; x++)
		assert_int_equal(surface_pixel(surface, x, 0), TL_RGB(0, 0, x + 1));
	tl_surface_destroy(surface);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(scaled_turned_and_flipped_parts_land_where_the_model_says),
		cmocka_unit_test(a_sheets_neighbours_never_bleed_in_and_edges_never_darken),
		cmocka_unit_test(tint_and_fade_multiply_the_image),
		cmocka_unit_test(tiling_repeats_from_its_anchor_and_stays_in_its_rectangle),
		cmocka_unit_test(smooth_tiling_blends_across_the_seam),
		cmocka_unit_test(a_nine_slice_keeps_its_corners_and_stretches_the_rest),
		cmocka_unit_test(a_grid_equals_its_cells_drawn_one_by_one),
		cmocka_unit_test(one_changed_cell_of_a_grid_damages_only_its_tile),
		cmocka_unit_test(scaled_neighbours_leave_no_seam),
		cmocka_unit_test(a_draw_call_shows_the_image_as_it_was_at_that_call),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
