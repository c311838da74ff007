#include <sys/mman.h>

#include "text/fonts.h"

struct file {
	char *bytes;
	size_t size;
};

static struct file read_whole(const char *path)
{
	need_font(path);
	struct file file = { malloc(1 << 22), 0 };
	FILE *stream = fopen(path, "rb");
	file.size = fread(file.bytes, 1, 1 << 22, stream);
	assert_true(feof(stream));
	fclose(stream);
	return file;
}

static void assert_refused(const tl_font *font, const char *cause)
{
	assert_null(font);
	assert_contains(tl_error(), cause);
}

static void what_is_not_a_font_is_refused_with_the_cause(void **state)
{
	assert_refused(tl_font_load(NULL, "absent.ttf"), "absent.ttf: cannot be opened");
	assert_refused(tl_font_load(NULL, "."), "is a folder");
	assert_refused(tl_font_load(NULL, NULL), "NULL");
	assert_refused(tl_font_decode(NULL, 9), "empty");
	assert_refused(tl_font_decode("<html>", 6), "not a TrueType or OpenType font");
	assert_refused(tl_font_decode("wOF2....", 8), "web font");
	assert_refused(tl_font_decode("OTTO....", 8), "damaged");
}

static void a_font_that_is_cut_short_is_refused(void **state)
{
	static const char *const paths[] = { SANS, CFF };
	for (size_t i = 0; i < LENGTH(paths); i++) {
		struct file file = read_whole(paths[i]);
		for (size_t size = 4; size < file.size - 4; size += file.size / 101)
			assert_refused(tl_font_decode(file.bytes, size), "cut short");
		free(file.bytes);
	}
}

static void a_font_outlives_its_file_and_an_oversized_one_is_refused(void **state)
{
	struct file file = read_whole(SANS);
	int fd = memfd_create("font", 0);
	char path[32];
	snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
	assert_int_equal(write(fd, file.bytes, file.size), file.size);
	tl_text_options loaded = { .font = font_at(path) };
	tl_text_options decoded = { .font = tl_font_decode(file.bytes, file.size) };
	free(file.bytes);

	assert_false(ftruncate(fd, 0));
	assert_drawn_alike("Still here", &loaded, "Still here", &decoded);
	assert_refused(tl_font_load(NULL, path), "is empty");
	assert_false(ftruncate(fd, TL_FONT_MAX_BYTES + 1));
	assert_refused(tl_font_load(NULL, path), "limit of 128 MiB");
	close(fd);
	tl_font_destroy(loaded.font);
	tl_font_destroy(decoded.font);
}

static void a_font_with_damaged_bytes_draws_or_is_refused(void **state)
{
	static const char *const paths[] = { SANS, CFF };
	tl_random random = { 4 };
	int drawn = 0;
	need_font(CFF);
	for (int i = 0; i < 200; i++) {
		struct file file = read_whole(paths[i % 2]);
		size_t span = i % 4 < 2 ? 600 : file.size;
		for (size_t flips = span / 200; flips; flips--)
			file.bytes[pick(&random, span)] ^= (char)(1 + pick(&random, 255));
		tl_text_options options = { .font = tl_font_decode(file.bytes, file.size),
					    .wrap_width = 60 };
		free(file.bytes);
		if (!options.font) {
			assert_contains(tl_error(), "the font in memory: ");
			continue;
		}
		tl_surface *surface = surface_of(64, 64);
		draw_frame(surface, "AV office\té\u0301 مرحبا", tl_xy(0, 0), &options);
		drawn += count_inked(surface) > 0;
		tl_surface_destroy(surface);
		tl_font_destroy(options.font);
	}
	assert_in_range(drawn, 50, 199);
}

static void an_index_chooses_a_font_of_a_collection(void **state)
{
	tl_text_options sans = { .font = font_at(CHINESE) };
	tl_text_options mono = { .font = tl_font_load_with(NULL, CHINESE,
							   &(tl_font_options){ 1 }) };
	assert_non_null(mono.font);
	assert_true(tl_text_measure_with("ii", &sans).x < tl_text_measure_with("WW", &sans).x);
	assert_true(tl_text_measure_with("ii", &mono).x == tl_text_measure_with("WW", &mono).x);
	assert_refused(tl_font_load_with(NULL, CHINESE, &(tl_font_options){ 2 }), "The last is 1");
	assert_refused(tl_font_load_with(NULL, CHINESE, &(tl_font_options){ -1 }), "index -1");
	tl_font_destroy(sans.font);
	tl_font_destroy(mono.font);
}

static void a_frame_shows_a_font_that_was_destroyed_while_it_was_open(void **state)
{
	tl_text_options options = { .font = font_with_fallback(SANS, CHINESE) };
	tl_surface *kept = surface_of(64, 32), *lost = surface_of(64, 32);
	draw_frame(kept, "A 中", tl_xy(0, 0), &options);
	tl_draw_text_with(tl_surface_begin(lost), "A 中", tl_xy(0, 0), TL_WHITE, &options);
	tl_font_destroy(options.font);
	end_frame(lost);
	assert_true(count_inked(lost) > 0);
	assert_same_picture(kept, lost, 0);
	tl_surface_destroy(kept);
	tl_surface_destroy(lost);
}

static void fallbacks_may_form_a_ring_but_not_pass_the_limit(void **state)
{
	tl_font *font = font_at(CFF);
	assert_false(tl_font_add_fallback(font, NULL));
	for (int i = 0; i <= TL_FONT_MAX_FALLBACKS; i++) {
		tl_font *other = font_at(CFF);
		assert_int_equal(tl_font_add_fallback(font, other), i < TL_FONT_MAX_FALLBACKS);
		assert_int_equal(tl_font_add_fallback(other, font), i < TL_FONT_MAX_FALLBACKS);
		tl_font_destroy(other);
	}
	assert_contains(tl_error(), "more than 31 fallbacks");
	assert_true(tl_font_add_fallback(font, font));
	tl_font_destroy(font);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(what_is_not_a_font_is_refused_with_the_cause),
		cmocka_unit_test(a_font_that_is_cut_short_is_refused),
		cmocka_unit_test(a_font_outlives_its_file_and_an_oversized_one_is_refused),
		cmocka_unit_test(a_font_with_damaged_bytes_draws_or_is_refused),
		cmocka_unit_test(an_index_chooses_a_font_of_a_collection),
		cmocka_unit_test(a_frame_shows_a_font_that_was_destroyed_while_it_was_open),
		cmocka_unit_test(fallbacks_may_form_a_ring_but_not_pass_the_limit),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
