#include <unistd.h>

#include "assets/image_file.h"
#include "support/allocations.h"
#include "support/pictures.h"

#include <jpeglib.h>

#define WIDE 41
#define TALL 27

struct recipe {
	J_COLOR_SPACE stored;
	bool progressive, arithmetic, plain_inks, big_endian;
	int orientation;
};

struct file {
	unsigned char *bytes;
	unsigned long size;
};

/* Smooth, so that little is lost, and different at each corner. */
static tl_color original(int x, int y, J_COLOR_SPACE stored)
{
	int grey = 20 + 2 * x + 5 * y;
	return stored == JCS_GRAYSCALE ? TL_RGB(grey, grey, grey)
				       : TL_RGB(20 + 4 * x, 30 + 6 * y, 180 - x - 2 * y);
}

static void write_exif(j_compress_ptr jpeg, struct recipe recipe)
{
	/* A TIFF header, then one entry: tag 0x112, a short, one of them. */
	uint8_t little[] = "Exif\0\0II*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0?\0\0\0\0\0\0";
	uint8_t big[] = "Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0?\0\0\0\0\0";
	little[24] = big[25] = (uint8_t)recipe.orientation;
	jpeg_write_marker(jpeg, JPEG_APP0 + 1, (const uint8_t *)"some other data", 15);
	jpeg_write_marker(jpeg, JPEG_APP0 + 1, recipe.big_endian ? big : little, sizeof big);
}

/* With a fifth of black, the other inks are lighter to make up for it. */
static uint32_t inks_of(tl_color color, bool plain)
{
	uint32_t paper = 204u << 24;
	for (int i = 0; i < 3; i++)
		paper |= (uint32_t)channel_of(color, 2 - i) * 255 / 204 << 8 * i;
	return plain ? ~paper : paper;
}

static struct file encode(struct recipe recipe)
{
	struct file file = { 0 };
	struct jpeg_error_mgr errors;
	struct jpeg_compress_struct jpeg = { .err = jpeg_std_error(&errors) };
	bool inked = recipe.stored == JCS_CMYK || recipe.stored == JCS_YCCK;
	jpeg_create_compress(&jpeg);
	jpeg_mem_dest(&jpeg, &file.bytes, &file.size);
	jpeg.image_width = WIDE;
	jpeg.image_height = TALL;
	jpeg.input_components = 4;
	jpeg.in_color_space = inked ? JCS_CMYK : JCS_EXT_BGRX;
	jpeg_set_defaults(&jpeg);
	jpeg_set_colorspace(&jpeg, recipe.stored);
	jpeg_set_quality(&jpeg, 98, TRUE);
	jpeg.arith_code = recipe.arithmetic;
	jpeg.write_Adobe_marker &= !recipe.plain_inks;
	if (recipe.progressive)
		jpeg_simple_progression(&jpeg);
	jpeg_start_compress(&jpeg, TRUE);
	if (recipe.orientation)
		write_exif(&jpeg, recipe);
	for (int y = 0; y < TALL; y++) {
		uint32_t row[WIDE];
		for (int x = 0; x < WIDE; x++) {
			tl_color color = original(x, y, recipe.stored);
			row[x] = inked ? inks_of(color, recipe.plain_inks) : color;
		}
		jpeg_write_scanlines(&jpeg, &(JSAMPROW){ (JSAMPROW)row }, 1);
	}
	jpeg_finish_compress(&jpeg);
	jpeg_destroy_compress(&jpeg);
	return file;
}

static tl_image *decoded(struct recipe recipe)
{
	struct file file = encode(recipe);
	tl_image *image = tl_image_decode(file.bytes, file.size);
	if (!image)
		fail_msg("%s", tl_error());
	free(file.bytes);
	return image;
}

static void every_kind_of_jpeg_gives_the_picture_that_was_encoded(void **state)
{
	static const struct recipe recipes[] = {
		{ .stored = JCS_YCbCr },
		{ .stored = JCS_YCbCr, .progressive = true },
		{ .stored = JCS_YCbCr, .arithmetic = true },
		{ .stored = JCS_GRAYSCALE },
		{ .stored = JCS_GRAYSCALE, .progressive = true },
		{ .stored = JCS_RGB },
		{ .stored = JCS_CMYK },
		{ .stored = JCS_CMYK, .plain_inks = true },
		{ .stored = JCS_YCCK, .progressive = true },
	};
	for (size_t i = 0; i < LENGTH(recipes); i++) {
		tl_image *image = decoded(recipes[i]);
		for (int at = 0; at < WIDE * TALL; at++) {
			int x = at % WIDE, y = at / WIDE;
			tl_color got = pixel_of(image, x, y),
				 want = original(x, y, recipes[i].stored);
			assert_int_equal(got >> 24, 255);
			for (int c = 0; c < 3; c++)
				if (abs(channel_of(got, c) - channel_of(want, c)) > 6)
					fail_msg("case %zu: (%d, %d) is %08x, not %08x", i, x, y,
						 got, want);
		}
		tl_image_destroy(image);
	}
}

static void a_photograph_stands_as_its_exif_orientation_says(void **state)
{
	/* From Exif's table: the sides at which the file's first row and first column are seen. */
	static const char *const sides[] = { "",   "TL", "TR", "BR", "BL",
					     "LT", "RT", "RB", "LB", "TL" };
	tl_image *stored = decoded((struct recipe){ .stored = JCS_YCbCr });
	for (int i = 2; i < 2 * (int)LENGTH(sides); i++) {
		tl_image *upright = decoded(
			(struct recipe){ JCS_YCbCr, .orientation = i / 2, .big_endian = i % 2 });
		const char *side = sides[i / 2];
		bool sideways = strchr("LR", side[0]);
		assert_int_equal(upright->bitmap->width, sideways ? TALL : WIDE);
		assert_int_equal(upright->bitmap->height, sideways ? WIDE : TALL);
		for (int at = 0; at < WIDE * TALL; at++) {
			int x = at % WIDE, y = at / WIDE;
			int row = strchr("BR", side[0]) ? TALL - 1 - y : y;
			int column = strchr("BR", side[1]) ? WIDE - 1 - x : x;
			assert_int_equal(
				pixel_of(upright, sideways ? row : column, sideways ? column : row),
				pixel_of(stored, x, y));
		}
		tl_image_destroy(upright);
	}
	tl_image_destroy(stored);
}

static void a_jpeg_cut_at_any_byte_is_refused(void **state)
{
	for (int progressive = 0; progressive < 2; progressive++) {
		struct file file =
			encode((struct recipe){ JCS_YCbCr, progressive, .orientation = 6 });
		for (size_t length = 1; length < file.size; length++) {
			assert_null(tl_image_decode(file.bytes, length));
			assert_contains(tl_error(), "ends early");
		}
		free(file.bytes);
	}
}

static void a_damaged_jpeg_prints_nothing_and_never_exits(void **state)
{
	struct file file = encode((struct recipe){ JCS_YCbCr, true, .orientation = 6 });
	FILE *heard = tmpfile();
	int before = dup(STDERR_FILENO), refused = 0;
	dup2(fileno(heard), STDERR_FILENO);
	for (size_t at = 0; at < file.size; at++) {
		file.bytes[at] ^= 0x44;
		tl_image *image = tl_image_decode(file.bytes, file.size);
		refused += !image;
		tl_image_destroy(image);
		file.bytes[at] ^= 0x44;
	}
	dup2(before, STDERR_FILENO);
	close(before);
	assert_int_equal(lseek(fileno(heard), 0, SEEK_END), 0);
	assert_true(refused > 100);
	fclose(heard);
	free(file.bytes);
}

static void endless_scans_are_refused(void **state)
{
	/* Repeating the first scan is within the rules, so only the count can stop it. */
	struct file file = encode((struct recipe){ JCS_GRAYSCALE, .progressive = true });
	uint8_t *scan = memmem(file.bytes, file.size, "\xff\xda", 2);
	uint8_t *end = memmem(scan, file.bytes + file.size - scan, "\xff\xc4", 2);
	scan[9] = 0; /* at full precision */
	for (int repeats = 50; repeats <= 5000; repeats *= 100) {
		char *bytes;
		size_t size;
		FILE *stream = open_memstream(&bytes, &size);
		fwrite(file.bytes, 1, end - file.bytes, stream);
		for (int i = 0; i < repeats; i++)
			fwrite(scan, 1, end - scan, stream);
		fputs("\xff\xd9", stream);
		fclose(stream);
		tl_image *image = tl_image_decode(bytes, size);
		assert_int_equal(image != NULL, repeats == 50);
		tl_image_destroy(image);
		free(bytes);
	}
	assert_contains(tl_error(), "more than 100 scans");
	free(file.bytes);
}

static void a_jpeg_that_is_too_large_or_too_deep_is_refused_by_its_header(void **state)
{
	struct file file = encode((struct recipe){ JCS_YCbCr, .progressive = true });
	uint8_t *frame = memmem(file.bytes, file.size, "\xff\xc2", 2);
	frame[4] = 12;
	assert_null(tl_image_decode(file.bytes, file.size));
	assert_contains(tl_error(), "8-bit");
	frame[4] = 8;
	for (int byte = 0x33; byte <= 0xff; byte += 0x66) {
		memset(frame + 5, byte, 4);
		assert_null(tl_image_decode(file.bytes, file.size));
		assert_contains(tl_error(), "past the limit");
	}
	free(file.bytes);
}

static bool decode_and_destroy(void *data)
{
	const struct file *file = data;
	tl_image *image = tl_image_decode(file->bytes, file->size);
	tl_image_destroy(image);
	return image;
}

static void running_out_of_memory_at_any_point_fails_cleanly(void **state)
{
	struct file file = encode((struct recipe){ JCS_YCbCr, true, .orientation = 6 });
	refuse_each_allocation(decode_and_destroy, &file);
	free(file.bytes);
}

static bool decode_as_photo(void *data)
{
	const struct file *file = data;
	FILE *stream = fmemopen(file->bytes, file->size, "r");
	bool decoded = jpeg_decode_photo(stream, &(struct jpeg_photo){ 64, 64, .covers = false });
	fclose(stream);
	return decoded;
}

static void a_photo_past_256_megapixels_is_refused_however_small_it_is_shown(void **state)
{
	struct file file = encode((struct recipe){ JCS_YCbCr, .progressive = true });
	uint8_t *frame = memmem(file.bytes, file.size, "\xff\xc2", 2);
	memcpy(frame + 5, (uint8_t[]){ 0x40, 0, 0x40, 1 }, 4); /* 16385 by 16384 */
	assert_refused_within(1, "more than 256 megapixels", decode_as_photo, &file);
	free(file.bytes);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_kind_of_jpeg_gives_the_picture_that_was_encoded),
		cmocka_unit_test(a_photograph_stands_as_its_exif_orientation_says),
		cmocka_unit_test(a_jpeg_cut_at_any_byte_is_refused),
		cmocka_unit_test(a_damaged_jpeg_prints_nothing_and_never_exits),
		cmocka_unit_test(endless_scans_are_refused),
		cmocka_unit_test(a_jpeg_that_is_too_large_or_too_deep_is_refused_by_its_header),
		cmocka_unit_test(running_out_of_memory_at_any_point_fails_cleanly),
		cmocka_unit_test(a_photo_past_256_megapixels_is_refused_however_small_it_is_shown),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
