#include <malloc.h>

#include "text/fonts.h"

static size_t allocations;

/* Replaced outright, not wrapped, so that the libraries' allocations count too. */
#if !SANITIZED
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t nmemb, size_t size);
void *__libc_realloc(void *ptr, size_t size);

void *malloc(size_t size)
{
	allocations++;
	return __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
	allocations++;
	return __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
	allocations++;
	return __libc_realloc(ptr, size);
}
#endif

static void need_plain_heap(void)
{
	if (SANITIZED)
		skip_because("a sanitizer has taken over the heap");
}

static size_t heap_bytes(void)
{
	struct mallinfo2 heap = mallinfo2();
	return heap.uordblks + heap.hblkhd;
}

/* Shaping the Hebrew again would show, since FriBiDi allocates whenever it runs. */
static void frames_with_a_changing_score_allocate_nothing(void **state)
{
	need_plain_heap();
	tl_text_options options = { .font = font_at(SANS), .wrap_width = 50 };
	tl_surface *surface = surface_of(64, 64);
	const struct half *newer = NULL;
	int turns = 0;
	for (int frame = 0; frame < 12000; frame++) {
		if (frame == 2000) {
			assert_true(allocations > 0);
			allocations = turns = 0;
		}
		char score[32];
		snprintf(score, sizeof score, "Score: %06d", frame * 7919 % 1000000);
		tl_canvas *canvas = tl_surface_begin(surface);
		tl_draw_text_with(canvas, "שלום 12 עולם", tl_xy(frame % 7, 30), TL_WHITE, &options);
		tl_draw_text_with(canvas, score, tl_xy(0, 0), TL_WHITE, &options);
		tl_draw_text(canvas, score, tl_xy(64 - tl_text_measure(score).x, 50), TL_WHITE);
		end_frame(surface);
		turns += newer != options.font->layouts.newer;
		newer = options.font->layouts.newer;
	}
	assert_true(turns >= 2);
	assert_int_equal(allocations, 0);
	tl_surface_destroy(surface);
	tl_font_destroy(options.font);
}

static void memory_stays_within_the_stated_bounds_under_churn(void **state)
{
	need_plain_heap();
	tl_text_options options = { .font = font_at(SANS) };
	tl_surface *surface = surface_of(64, 64);
	size_t before = heap_bytes(), most = 0;
	for (int frame = 0; frame < 6000; frame++) {
		char text[64];
		snprintf(text, sizeof text, "%c%c and the number %d", 'A' + frame % 53,
			 '0' + frame % 71, frame);
		options.size = 4 + frame % 397 / 4.0f;
		draw_frame(surface, text, tl_xy(0, 0), &options);
		size_t now = frame % 8 ? 0 : heap_bytes();
		most = MAX(most, now);
	}
	assert_true(options.font->glyphs.era >= 2);
	assert_in_range(most - before, GLYPH_CACHE_BYTES,
			GLYPH_CACHE_BYTES + LAYOUT_CACHE_BYTES + (1 << 19));
	tl_surface_destroy(surface);
	tl_font_destroy(options.font);
}

static void draw_strings(tl_surface *surface, tl_font *font, int seed)
{
	static const char *const words[] = { "one ", "Two ", "שלום ", "fifty " };
	tl_random random = { seed };
	tl_canvas *canvas = tl_surface_begin(surface);
	for (int i = 0; i < 20; i++) {
		char text[2048] = "";
		make_up(text, sizeof text, &random, words, LENGTH(words),
			pick(&random, 30) ? 1 + pick(&random, 3) : 200);
		tl_text_options options = { .font = font, .size = 10 + 5 * pick(&random, 3) };
		tl_draw_text_with(canvas, text, random_point(&random, -20, 100), TL_WHITE,
				  &options);
	}
	end_frame(surface);
}

static void eviction_in_the_middle_of_a_frame_changes_no_pixel(void **state)
{
	tl_font *roomy = font_at(SANS), *cramped = font_at(SANS);
	cramped->glyphs.limit = 60 << 10;
	/* A few kilobytes a half, beside its table: the long strings do not fit at all. */
	cramped->layouts.limit = 76 << 10;
	tl_surface *a = surface_of(128, 128), *b = surface_of(128, 128);
	for (int frame = 0; frame < 100; frame++) {
		draw_strings(a, roomy, frame);
		draw_strings(b, cramped, frame);
		assert_same_picture(a, b, frame);
	}
	assert_true(roomy->glyphs.era == 0 && cramped->glyphs.era > 100);
	tl_surface_destroy(a);
	tl_surface_destroy(b);
	tl_font_destroy(roomy);
	tl_font_destroy(cramped);
}

static void glyphs_out_of_view_are_not_rasterised(void **state)
{
	tl_text_options options = { .font = font_at(SANS), .size = 200 };
	tl_surface *surface = surface_of(64, 64);
	draw_frame(surface, "far away", tl_xy(0, 5000), &options);
	assert_int_equal(options.font->glyphs.bytes, 0);
	draw_frame(surface, "far away", tl_xy(0, -50), &options);
	assert_true(count_inked(surface) > 0);
	tl_surface_destroy(surface);
	tl_font_destroy(options.font);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(frames_with_a_changing_score_allocate_nothing),
		cmocka_unit_test(memory_stays_within_the_stated_bounds_under_churn),
		cmocka_unit_test(eviction_in_the_middle_of_a_frame_changes_no_pixel),
		cmocka_unit_test(glyphs_out_of_view_are_not_rasterised),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
