/* Memory, and numbers that make no sense. */
#include <float.h>
#include <malloc.h>

#include "render/scene.h"

/* The engine's own heap use, counted through the linker's --wrap. */
static long allocations, bytes_held;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__real_reallocarray(void *memory, size_t count, size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void *__wrap_reallocarray(void *memory, size_t count, size_t size);
void __wrap_free(void *memory);

static void *counted(void *memory)
{
	allocations++;
	bytes_held += (long)malloc_usable_size(memory);
	return memory;
}

static void *uncounted(void *memory)
{
	bytes_held -= (long)malloc_usable_size(memory);
	return memory;
}

void *__wrap_malloc(size_t size)
{
	return counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
	return counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *memory, size_t size)
{
	return counted(__real_realloc(uncounted(memory), size));
}

void *__wrap_reallocarray(void *memory, size_t count, size_t size)
{
	return counted(__real_reallocarray(uncounted(memory), count, size));
}

void __wrap_free(void *memory)
{
	__real_free(uncounted(memory));
}

static void a_frame_in_steady_state_allocates_nothing(void **state)
{
	tl_surface *surface = surface_of(SCENE_WIDTH, SCENE_HEIGHT);
	struct scene scenes[12];
	for (size_t i = 0; i < LENGTH(scenes); i++)
		scene_init(&scenes[i], i);
	for (int lap = 0; lap < 3; lap++) {
		allocations = 0;
		for (size_t i = 0; i < LENGTH(scenes); i++) {
			tl_canvas *canvas = tl_surface_begin(surface);
			tl_draw_image(canvas, tl_surface_image(surface), tl_xy(1, 1));
			for (int call = 0; call < scenes[i].count; call++)
				scene_draw_call(&scenes[i], canvas, call);
			image_edit(scenes[i].images[0], true);
			end_frame(surface);
		}
		assert_true(lap > 0 || allocations > 0);
	}
	assert_int_equal(allocations, 0);
	for (size_t i = 0; i < LENGTH(scenes); i++)
		scene_finish(&scenes[i]);
	tl_surface_destroy(surface);
}

/* Each level has the same sizes, places and addresses as the last: only the pixels differ. */
static void a_thousand_levels_leave_memory_flat_and_no_stale_tile(void **state)
{
	tl_random random = { 1 };
	tl_surface *surface = surface_of(130, 70);
	long after_ten = 0;
	for (int level = 0; level < 1000; level++) {
		tl_image *backdrop = noise_image(&random, 130, 70, TL_BLACK);
		tl_image *sheet = noise_image(&random, 16, 16, TL_BLACK);
		uint32_t far = pixel_of(backdrop, 129, 69), near = pixel_of(sheet, 0, 0);
		tl_canvas *canvas = tl_surface_begin(surface);
		tl_draw_image(canvas, backdrop, tl_xy(0, 0));
		tl_draw_grid(canvas, sheet, tl_xy(0, 0),
			     &(tl_grid){ (uint16_t[]){ 1 }, 1, 1, 16, 16 });
		tl_image_destroy(backdrop);
		tl_image_destroy(sheet);
		end_frame(surface);
		assert_int_equal(surface_pixel(surface, 129, 69), far);
		assert_int_equal(surface_pixel(surface, 0, 0), near);
		after_ten = level == 10 ? bytes_held : after_ten;
	}
	assert_int_equal(bytes_held, after_ten);
	tl_surface_destroy(surface);
}

static void draw_all_with(tl_canvas *canvas, const tl_image *image, float place, float size)
{
	tl_vec2 at = { 20, place }, other = { 30, 25 };
	tl_rect rect = { 20, place, size, 10 };
	tl_draw_image_in(canvas, image, rect);
	tl_draw_tiled(canvas, image, rect, other);
	tl_draw_nine_slice(canvas, image, rect, (tl_rect){ 1, 1, 2, 2 });
	tl_draw_rect(canvas, rect, TL_WHITE);
	tl_draw_line(canvas, at, other, size, TL_WHITE);
	tl_draw_circle(canvas, at, size, TL_WHITE);
	tl_draw_arc(canvas, at, size, 0, 1, TL_WHITE);
	tl_draw_text_with(canvas, "text", at, TL_WHITE, &(tl_text_options){ .size = size });
	tl_canvas *view = tl_view(canvas, &(tl_view_options){ .anchor = at, .zoom = size });
	tl_draw_image(view, image, tl_xy(0, 0));
	tl_draw_grid(view, image, tl_xy(0, 0), &(tl_grid){ (uint16_t[]){ 1 }, 1, 1, 4, 4 });
	tl_draw_polygon(view, (tl_vec2[]){ { 0, 0 }, { 1, 0 }, { 0, 1 } }, 3, TL_WHITE);
}

static void numbers_that_are_not_finite_and_negative_sizes_draw_nothing(void **state)
{
	static const float cases[][2] = { { NAN, 9 },  { INFINITY, 9 },	 { -INFINITY, 9 },
					  { 20, NAN }, { 20, INFINITY }, { 20, -INFINITY },
					  { 20, -9 },  { 20, 9 } };
	tl_random random = { 1 };
	tl_image *image = noise_image(&random, 40, 40, TL_BLACK);
	tl_surface *surface = surface_of(64, 64);
	for (size_t i = 0; i < LENGTH(cases); i++) {
		tl_canvas *canvas = tl_surface_begin(surface);
		draw_all_with(canvas, image, cases[i][0], cases[i][1]);
		if (!isfinite(cases[i][0]))
			tl_draw_image(canvas, image, tl_xy(cases[i][0], 0));
		end_frame(surface);
		assert_int_equal(count_inked(surface) > 0, i == LENGTH(cases) - 1);
	}
	tl_image_destroy(image);
	tl_surface_destroy(surface);
}

static void huge_things_are_clipped_into_one_command(void **state)
{
	tl_image *dot = tl_image_create(1, 1, &(tl_color){ TL_WHITE });
	tl_surface *surface = surface_of(100, 70);
	for (int which = 0; which < 6 * 4; which++) {
		float big = (float[]){ 1e5f, 3e9f, 1e15f, FLT_MAX / 2 }[which / 6];
		tl_rect all = { -big, -big, 2 * big, 2 * big };
		tl_canvas *canvas = tl_surface_begin(surface);
		if (which % 6 == 0)
			tl_draw_rect(canvas, all, TL_WHITE);
		else if (which % 6 == 1)
			tl_draw_circle(canvas, tl_xy(0, 0), big, TL_WHITE);
		else if (which % 6 == 2)
			tl_draw_image_in_with(
				canvas, dot, all,
				&(tl_image_options){ .origin = { 0.5f, 0.5f }, .angle = 1 });
		else if (which % 6 == 3)
			tl_draw_tiled(canvas, dot, all, tl_xy(0, 0));
		else if (which % 6 == 4)
			tl_draw_line(canvas, tl_xy(-big, 35), tl_xy(big, 35), 200, TL_WHITE);
		else
			tl_draw_polygon(canvas,
					(tl_vec2[]){ { -big, -big }, { big, -big }, { 0, big } }, 3,
					TL_WHITE);
		assert_int_equal(surface->list.commands.count, 1);
		end_frame(surface);
		for (int i = 0; i < 100 * 70; i++)
			if (surface_pixel(surface, i % 100, i / 100) != TL_WHITE)
				fail_msg("case %d is not white all over", which);
	}
	tl_image_destroy(dot);
	tl_surface_destroy(surface);
}

static void an_image_past_the_limit_is_refused_before_memory_is_taken(void **state)
{
	allocations = 0;
	assert_null(tl_image_create(TL_IMAGE_MAX_SIDE + 1, 1, NULL));
	assert_contains(tl_error(), "16385x1 pixels is past the limit");
	assert_null(tl_image_create(8193, 8192, NULL));
	assert_null(tl_image_create(-4, 4, NULL));
	assert_contains(tl_error(), "at least 1");
	assert_int_equal(allocations, 0);
}

static void a_frame_past_the_limit_fails_whole_and_the_next_one_is_drawn(void **state)
{
	tl_surface *surface = surface_of(8, 8);
	tl_clear(tl_surface_begin(surface), TL_WHITE);
	end_frame(surface);
	tl_canvas *canvas = tl_surface_begin(surface);
	for (int i = 0; i <= LIST_MAX_COMMANDS; i++)
		tl_clear(canvas, TL_BLACK);
	assert_false(tl_surface_end(surface));
	assert_contains(tl_error(), "4,194,304");
	assert_int_equal(surface_pixel(surface, 0, 0), TL_WHITE);

	tl_clear(tl_surface_begin(surface), TL_BLACK);
	end_frame(surface);
	assert_int_equal(surface_pixel(surface, 0, 0), TL_BLACK);
	assert_false(tl_surface_end(surface));
	assert_contains(tl_error(), "tl_surface_begin");
	tl_surface_destroy(surface);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_frame_in_steady_state_allocates_nothing),
		cmocka_unit_test(a_thousand_levels_leave_memory_flat_and_no_stale_tile),
		cmocka_unit_test(numbers_that_are_not_finite_and_negative_sizes_draw_nothing),
		cmocka_unit_test(huge_things_are_clipped_into_one_command),
		cmocka_unit_test(an_image_past_the_limit_is_refused_before_memory_is_taken),
		cmocka_unit_test(a_frame_past_the_limit_fails_whole_and_the_next_one_is_drawn),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
