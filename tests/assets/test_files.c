/* Files that are not what they should be. */
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "support/allocations.h"
#include "support/pictures.h"
#include "support/scratch.h"

static char *png_of_noise(size_t *size)
{
	tl_image *image = noise_image(&(tl_random){ 1 }, 13, 9, 0);
	assert_true(tl_image_save_png(image, "noise.png"));
	tl_image_destroy(image);
	return read_file("noise.png", size);
}

static void what_is_no_image_is_refused_by_name_and_cause(void **state)
{
	assert_int_equal(mkfifo("pipe.png", 0600), 0);
	assert_int_equal(mkdir("folder.png", 0700), 0);
	write_file("empty.png", "", 0);
	write_file("words.png", "GIF89a", 6);
	static const char *const cases[][2] = {
		{ "pipe.png", "pipe.png: is a pipe" },
		{ "folder.png", "folder.png: is a folder" },
		{ "empty.png", "empty.png: is empty" },
		{ "words.png", "words.png: is not a PNG or JPEG" },
		{ "absent.png", "absent.png: cannot be opened: No such file" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		assert_null(tl_image_load(NULL, cases[i][0]));
		assert_contains(tl_error(), cases[i][1]);
	}
	assert_null(tl_image_decode("", 0));
	assert_contains(tl_error(), "is empty");
	assert_null(tl_image_decode(NULL, 9));
	assert_contains(tl_error(), "NULL");
}

static void memory_and_a_misnamed_file_give_the_same_pixels(void **state)
{
	size_t size;
	char *bytes = png_of_noise(&size);
	write_file("really a png.JPG", bytes, size);
	tl_image *images[] = { tl_image_decode(bytes, size),
			       tl_image_load(NULL, "really a png.JPG") };
	tl_image *original = noise_image(&(tl_random){ 1 }, 13, 9, 0);
	for (size_t i = 0; i < LENGTH(images); i++) {
		assert_non_null(images[i]);
		for (int at = 0; at < 13 * 9; at++)
			assert_int_equal(pixel_of(images[i], at % 13, at / 13),
					 pixel_of(original, at % 13, at / 13));
		tl_image_destroy(images[i]);
	}
	tl_image_destroy(original);
	free(bytes);
}

static void a_png_that_is_cut_or_changed_within_its_pixels_is_refused(void **state)
{
	size_t size, end_chunk = 12;
	char *bytes = png_of_noise(&size);
	for (size_t length = 1; length < size - end_chunk; length++) {
		assert_null(tl_image_decode(bytes, length));
		assert_contains(tl_error(), "ends early");
	}
	for (char *at = memmem(bytes, size, "IDAT", 4); at < bytes + size - end_chunk; at++) {
		*at ^= 0x10;
		assert_null(tl_image_decode(bytes, size));
		assert_contains(tl_error(), "damaged PNG");
		*at ^= 0x10;
	}
	free(bytes);
}

static void a_png_past_the_limit_is_refused_before_memory_is_taken(void **state)
{
	size_t size;
	char *bytes = png_of_noise(&size);
	static const uint32_t sizes[][2] = { { 16385, 1 },
					     { 8193, 8192 },
					     { INT32_MAX, INT32_MAX } };
	for (size_t i = 0; i < LENGTH(sizes); i++) {
		memcpy(bytes + 16, (uint32_t[]){ htobe32(sizes[i][0]), htobe32(sizes[i][1]) }, 8);
		memcpy(bytes + 29, &(uint32_t){ htobe32(crc32(0, (uint8_t *)bytes + 12, 17)) }, 4);
		allocated_bytes = 0;
		assert_null(tl_image_decode(bytes, size));
		assert_contains(tl_error(), "past the limit");
		assert_int_equal(allocated_bytes, 0);
	}
	free(bytes);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(what_is_no_image_is_refused_by_name_and_cause),
		cmocka_unit_test(memory_and_a_misnamed_file_give_the_same_pixels),
		cmocka_unit_test(a_png_that_is_cut_or_changed_within_its_pixels_is_refused),
		cmocka_unit_test(a_png_past_the_limit_is_refused_before_memory_is_taken),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
