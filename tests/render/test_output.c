/* From the frame to the screen: scaling, rotation, margins and formats. */
#include "render/output.h"
#include "support/pictures.h"

#define PADDING 24
#define UNTOUCHED 0xa5

struct rig {
	struct viewport viewport;
	tl_surface *surface;
	struct output *output;
};

static struct rig rig_create(struct viewport_wish wish, int threads)
{
	struct rig rig = { .viewport = viewport_plan(&wish) };
	rig.surface = tl_surface_create_with(rig.viewport.frame_width, rig.viewport.frame_height,
					     &(tl_surface_options){ .threads = threads });
	rig.output = output_create(&rig.viewport, rig.surface);
	assert_non_null(rig.output);
	return rig;
}

static void rig_destroy(struct rig *rig)
{
	output_destroy(rig->output);
	tl_surface_destroy(rig->surface);
}

static size_t buffer_size(const struct rig *rig, const struct output_target *buffer)
{
	return buffer->pitch * rig->viewport.screen_height;
}

static struct output_target buffer_create(const struct rig *rig, enum pixel_format format, int fill)
{
	struct output_target buffer = { NULL,
					rig->viewport.screen_width * pixel_format_bytes(format) +
						PADDING,
					.format = format };
	buffer.pixels = memset(malloc(buffer_size(rig, &buffer)), fill, buffer_size(rig, &buffer));
	return buffer;
}

static uint32_t shown(const struct output_target *buffer, int x, int y)
{
	uint32_t pixel = 0;
	int bytes = pixel_format_bytes(buffer->format);
	memcpy(&pixel, (char *)buffer->pixels + y * buffer->pitch + x * bytes, bytes);
	return pixel & 0xffffff;
}

static void draw_noise(struct rig *rig, tl_random *random)
{
	tl_image *noise = noise_image(random, rig->viewport.frame_width, rig->viewport.frame_height,
				      TL_BLACK);
	tl_draw_image(tl_surface_begin(rig->surface), noise, tl_xy(0, 0));
	end_frame(rig->surface);
	tl_image_destroy(noise);
}

static struct viewport_wish random_wish(tl_random *random, int most)
{
	struct viewport_wish wish = { .screen_width = tl_random_int(random, 20, most) };
	wish.screen_height = tl_random_int(random, 20, most);
	wish.rotation = 90 * tl_random_int(random, 0, 3);
	wish.margin = 3 * tl_random_int(random, 0, 1);
	wish.width = tl_random_int(random, 5, 200);
	wish.height = tl_random_int(random, 5, 200);
	wish.scaling = (tl_scaling)tl_random_int(random, 0, 2);
	return wish;
}

static void each_kind_of_scaling_puts_the_picture_where_it_says(void **state)
{
	static const struct {
		struct viewport_wish wish;
		struct box picture;
		int frame_width;
	} cases[] = {
		{ { 1920, 1080, 0, 0, 320, 180, TL_SCALING_FIT }, { 0, 0, 1920, 1080 }, 320 },
		{ { 1024, 768, 0, 0, 320, 180, TL_SCALING_FIT }, { 0, 96, 1024, 672 }, 320 },
		{ { 1366, 768, 0, 0, 320, 180, TL_SCALING_INTEGER }, { 43, 24, 1323, 744 }, 320 },
		{ { 240, 240, 0, 0, 320, 180, TL_SCALING_INTEGER }, { 0, 52, 240, 187 }, 320 },
		{ { 1024, 768, 0, 0, 320, 180, TL_SCALING_NATIVE }, { 0, 96, 1024, 672 }, 1024 },
		{ { 1080, 1920, 90, 0, 320, 180, TL_SCALING_FIT }, { 0, 0, 1080, 1920 }, 320 },
		{ { 1920, 1080, 0, 27, 320, 180, TL_SCALING_FIT }, { 48, 27, 1872, 1053 }, 320 },
		{ { 800, 480, 270, 10, 0, 0, TL_SCALING_FIT }, { 10, 10, 790, 470 }, 460 },
		{ { 100, 40, 0, 999, 0, 0, TL_SCALING_FIT }, { 10, 10, 90, 30 }, 80 },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct viewport viewport = viewport_plan(&cases[i].wish);
		assert_memory_equal(&viewport.picture, &cases[i].picture, sizeof(struct box));
		assert_int_equal(viewport.frame_width, cases[i].frame_width);
	}
}

static void a_quarter_turn_is_clockwise(void **state)
{
	struct rig rig = rig_create((struct viewport_wish){ 3, 2, .rotation = 90 }, 1);
	tl_draw_rect(tl_surface_begin(rig.surface), (tl_rect){ 0, 0, 1, 1 }, TL_WHITE);
	end_frame(rig.surface);
	struct output_target buffer = buffer_create(&rig, PIXEL_XRGB8888, UNTOUCHED);
	output_update(rig.output, &buffer, 0);
	assert_int_equal(shown(&buffer, 2, 0), 0xffffff);
	free(buffer.pixels);
	rig_destroy(&rig);
}

/* A box of frame pixels, one screen pixel in size when enlarging, and one frame pixel when not. */
static double model_channel(const struct rig *rig, tl_vec2 at, int channel)
{
	const struct viewport *v = &rig->viewport;
	bool sideways = rotation_is_sideways(v->rotation);
	double wide = fmin(1, (double)v->frame_width /
				      (sideways ? box_height(v->picture) : box_width(v->picture)));
	double tall = fmin(1, (double)v->frame_height /
				      (sideways ? box_width(v->picture) : box_height(v->picture)));
	double left = at.x / v->size.x * v->frame_width - wide / 2;
	double top = at.y / v->size.y * v->frame_height - tall / 2, sum = 0;
	for (int y = MAX((int)top, 0); y < MIN(top + tall, v->frame_height); y++)
		for (int x = MAX((int)left, 0); x < MIN(left + wide, v->frame_width); x++)
			sum += (fmin(x + 1, left + wide) - fmax(x, left)) *
			       (fmin(y + 1, top + tall) - fmax(y, top)) *
			       channel_of(surface_pixel(rig->surface, x, y), channel);
	return sum / (wide * tall);
}

/* D13, D16 and I5: the model finds each pixel by touching it, so picture and touch must agree. */
static void every_screen_pixel_shows_what_a_touch_there_would_hit(void **state)
{
	tl_random random = { 1 };
	for (int which = 0; which < 60; which++) {
		struct rig rig = rig_create(random_wish(&random, 220), 1);
		const struct viewport *v = &rig.viewport;
		draw_noise(&rig, &random);
		struct output_target buffer = buffer_create(&rig, PIXEL_XRGB8888, UNTOUCHED);
		output_update(rig.output, &buffer, 0);
		for (int i = 0; i < v->screen_width * v->screen_height; i++) {
			int x = i % v->screen_width, y = i / v->screen_width;
			tl_vec2 at =
				viewport_locate(v, tl_xy((x + 0.5f) / (float)v->screen_width,
							 (y + 0.5f) / (float)v->screen_height));
			bool inside = tl_rect_contains((tl_rect){ 0, 0, v->size.x, v->size.y }, at);
			double model = inside ? model_channel(&rig, at, i % 3) : 0;
			if (fabs(channel_of(shown(&buffer, x, y), i % 3) - model) > inside * 1.1)
				fail_msg("case %d: (%d, %d) is %06x", which, x, y,
					 shown(&buffer, x, y));
		}
		free(buffer.pixels);
		rig_destroy(&rig);
	}
}

/* D2, D3 and D4. */
static void the_result_owes_nothing_to_what_the_buffer_held_and_spares_its_padding(void **state)
{
	tl_random random = { 2 };
	for (int which = 0; which < 20; which++) {
		struct rig rig = rig_create(random_wish(&random, 150), 1);
		draw_noise(&rig, &random);
		struct output_target wide = buffer_create(&rig, PIXEL_XRGB8888, 0);
		struct output_target narrow = buffer_create(&rig, PIXEL_RGB565, UNTOUCHED);
		output_update(rig.output, &wide, 0);
		output_update(rig.output, &narrow, 0);
		for (int y = 0; y < rig.viewport.screen_height; y++) {
			int x = 0;
			for (; x < rig.viewport.screen_width; x++) {
				uint32_t p = shown(&wide, x, y);
				assert_int_equal(shown(&narrow, x, y),
						 channel_of(p, 2) / 8 * 2048 +
							 channel_of(p, 1) / 4 * 32 +
							 channel_of(p, 0) / 8);
			}
			assert_int_equal(shown(&wide, x, y), 0);
			assert_int_equal(shown(&narrow, x, y), UNTOUCHED * 0x101);
		}
		free(wide.pixels);
		free(narrow.pixels);
		rig_destroy(&rig);
	}
}

static void assert_damage_covers_change(const struct rig *rig, const struct output_target *now,
					const struct output_target *before, int most)
{
	struct box boxes[8];
	int count = output_damage(rig->output, rig->surface->bins.frame - 1, boxes, most);
	assert_in_range(count, 0, most);
	for (int y = 0; y < rig->viewport.screen_height; y++) {
		for (int x = 0; x < rig->viewport.screen_width; x++) {
			bool covered = shown(now, x, y) == shown(before, x, y);
			for (int i = 0; i < count && !covered; i++)
				covered =
					box_contains(boxes[i], (struct box){ x, y, x + 1, y + 1 });
			if (!covered)
				fail_msg("(%d, %d) changed outside the damage", x, y);
		}
	}
}

/* D8. */
static void two_buffers_that_get_only_damage_always_show_the_whole_frame(void **state)
{
	tl_random random = { 3 };
	for (int which = 0; which < 16; which++) {
		struct rig rig =
			rig_create(random_wish(&random, which % 4 ? 300 : 900), 1 + which % 3);
		struct output_target buffers[3];
		for (int i = 0; i < 3; i++)
			buffers[i] = buffer_create(&rig, (enum pixel_format)(which % 2), UNTOUCHED);
		for (int frame = 1; frame <= 6; frame++) {
			tl_canvas *canvas = tl_surface_begin(rig.surface);
			tl_clear(canvas, TL_RGB(9, 80, 200));
			for (int i = 0; i < 3; i++) {
				/*
				 * On a tile's edge, where scaling mixes in a pixel from the next.
				 */
				float x = 64 * (float)tl_random_int(&random, 0, 3) -
					  (float)(i % 2 * 5);
				tl_draw_rect(canvas,
					     (tl_rect){ x, 64 * (float)tl_random_int(&random, 0, 3),
							5, 5 },
					     TL_WHITE);
			}
			end_frame(rig.surface);
			struct output_target *back = &buffers[frame % 2], *whole = &buffers[2];
			output_update(rig.output, back, MAX(frame - 2, 0));
			output_update(rig.output, whole, 0);
			assert_memory_equal(back->pixels, whole->pixels, buffer_size(&rig, whole));
			assert_damage_covers_change(&rig, back, &buffers[1 - frame % 2],
						    1 + which % 8);
		}
		for (int i = 0; i < 3; i++)
			free(buffers[i].pixels);
		rig_destroy(&rig);
	}
}

static void a_picture_that_is_streamed_to_a_display_is_the_same(void **state)
{
	tl_random random = { 4 };
	for (int which = 0; which < 30; which++) {
		struct viewport_wish wish = random_wish(&random, 300);
		wish.width = wish.height = wish.rotation = 0;
		struct rig rig = rig_create(wish, 1);
		draw_noise(&rig, &random);
		struct output_target plain = buffer_create(&rig, PIXEL_XRGB8888, UNTOUCHED);
		struct output_target scanout = buffer_create(&rig, PIXEL_XRGB8888, UNTOUCHED);
		scanout.is_scanout = true;
		output_update(rig.output, &plain, 0);
		output_update(rig.output, &scanout, 0);
		assert_memory_equal(plain.pixels, scanout.pixels, buffer_size(&rig, &plain));
		free(plain.pixels);
		free(scanout.pixels);
		rig_destroy(&rig);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_kind_of_scaling_puts_the_picture_where_it_says),
		cmocka_unit_test(a_quarter_turn_is_clockwise),
		cmocka_unit_test(every_screen_pixel_shows_what_a_touch_there_would_hit),
		cmocka_unit_test(
			the_result_owes_nothing_to_what_the_buffer_held_and_spares_its_padding),
		cmocka_unit_test(a_picture_that_is_streamed_to_a_display_is_the_same),
		cmocka_unit_test(two_buffers_that_get_only_damage_always_show_the_whole_frame),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
