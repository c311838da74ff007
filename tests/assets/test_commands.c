/* `tearless render` and `tearless view`, judged by libspng, which shares no code with libpng. */
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <math.h>
#include <spawn.h>
#include <spng.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/pictures.h"
#include "support/scratch.h"

#define TEARLESS(...) run((const char *[]){ TEARLESS_COMMAND, __VA_ARGS__, NULL })
#define VIEW(file, mode) \
	TEARLESS("view", file, "--backend=headless", "--frames=2", "--screenshot=out.png", \
		 "--mode", mode)

/* What it prints goes to the file "said". */
static int run(const char **arguments)
{
	posix_spawn_file_actions_t actions;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_addopen(&actions, 1, "said", O_WRONLY | O_CREAT | O_TRUNC, 0600);
	posix_spawn_file_actions_adddup2(&actions, 1, 2);
	pid_t child;
	int status;
	assert_int_equal(
		posix_spawn(&child, *arguments, &actions, NULL, (char **)arguments, environ), 0);
	posix_spawn_file_actions_destroy(&actions);
	assert_int_equal(waitpid(child, &status, 0), child);
	return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void assert_said(const char *words)
{
	char *said = read_file("said", &(size_t){ 0 });
	assert_contains(said, words);
	free(said);
}

struct picture {
	int width, height;
	uint16_t (*rgba)[4];
};

static struct picture decode(const char *path)
{
	size_t size, decoded_size;
	char *bytes = read_file(path, &size);
	spng_ctx *png = spng_ctx_new(0);
	struct spng_ihdr header;
	spng_set_png_buffer(png, bytes, size);
	assert_int_equal(spng_get_ihdr(png, &header), 0);
	spng_decoded_image_size(png, SPNG_FMT_RGBA16, &decoded_size);
	struct picture picture = { (int)header.width, (int)header.height, malloc(decoded_size) };
	assert_int_equal(spng_decode_image(png, picture.rgba, decoded_size, SPNG_FMT_RGBA16,
					   SPNG_DECODE_TRNS),
			 0);
	spng_ctx_free(png);
	free(bytes);
	return picture;
}

/* Premultiplied, from 0 to 255, over a background. */
static double level(const uint16_t rgba[4], int channel, tl_color background)
{
	double alpha = rgba[3] / 65535.0;
	return (channel == 3 ? 255 : rgba[channel] / 257.0) * alpha +
	       channel_of(background, channel == 3 ? 3 : 2 - channel) * (1 - alpha);
}

static void assert_rendered(const char *path, tl_color background)
{
	struct picture want = decode(path), got = decode("out.png");
	assert_true(got.width == want.width && got.height == want.height);
	for (int i = 0; i < want.width * want.height * 4; i++) {
		long ours = lround(level(got.rgba[i / 4], i % 4, 0));
		long theirs = lround(level(want.rgba[i / 4], i % 4, background));
		if (labs(ours - theirs) > 1)
			fail_msg("%s: byte %d is %ld, not %ld", path, i, ours, theirs);
	}
	free(want.rgba);
	free(got.rgba);
}

static void render_gives_the_right_pixels_for_all_of_pngsuite(void **state)
{
	char pattern[PATH_MAX];
	const char *data = getenv("TEST_PUBLIC_DATA");
	snprintf(pattern, sizeof pattern, "%s/pngsuite/[!x]*.png", data ? data : ".");
	glob_t found;
	if (glob(pattern, 0, NULL, &found))
		skip_because("PngSuite is not in $TEST_PUBLIC_DATA");
	assert_true(found.gl_pathc >= 161);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		assert_int_equal(TEARLESS("render", found.gl_pathv[i], "out.png"), 0);
		assert_rendered(found.gl_pathv[i], TL_TRANSPARENT);
	}
	globfree(&found);
}

static void add_palette_and_key(spng_ctx *png, struct spng_ihdr header, bool keyed,
				tl_random *random)
{
	struct spng_plte palette = { .n_entries = 1 << MIN(header.bit_depth, 8) };
	uint16_t white = (uint16_t)((1 << header.bit_depth) - 1);
	struct spng_trns key = { white, white, white, white, palette.n_entries - 1, { 0 } };
	for (uint32_t i = 0; i < palette.n_entries; i++) {
		uint32_t bits = tl_random_bits(random);
		palette.entries[i] = (struct spng_plte_entry){ bits, bits >> 8, bits >> 16, 255 };
		key.type3_alpha[i] = bits >> 24;
	}
	if (header.color_type == SPNG_COLOR_TYPE_INDEXED)
		assert_int_equal(spng_set_plte(png, &palette), 0);
	if (keyed)
		assert_int_equal(spng_set_trns(png, &key), 0);
}

/* Noise, with white enough for the key to match, and a near miss that it must not. */
static void make_png(struct spng_ihdr header, bool keyed)
{
	static const int channels[] = { 1, 0, 3, 1, 2, 0, 4 };
	tl_random random = { header.bit_depth };
	size_t size = (size_t)divide_up(
			      header.width * channels[header.color_type] * header.bit_depth, 8) *
		      header.height;
	uint8_t *bytes = malloc(size);
	for (size_t i = 0; i < size; i++)
		bytes[i] = i == 1 ? 254 : i < 30 ? 255 : (uint8_t)tl_random_bits(&random);
	FILE *file = fopen("made.png", "wb");
	spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
	spng_set_png_file(png, file);
	assert_int_equal(spng_set_ihdr(png, &header), 0);
	add_palette_and_key(png, header, keyed, &random);
	assert_int_equal(spng_encode_image(png, bytes, size, SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE),
			 0);
	spng_ctx_free(png);
	fclose(file);
	free(bytes);
}

static void render_gives_the_right_pixels_for_every_colour_type_and_depth(void **state)
{
	static const uint8_t kinds[][2] = {
		{ 0, 1 }, { 0, 2 }, { 0, 4 }, { 0, 8 }, { 0, 16 }, { 2, 8 }, { 2, 16 }, { 3, 1 },
		{ 3, 2 }, { 3, 4 }, { 3, 8 }, { 4, 8 }, { 4, 16 }, { 6, 8 }, { 6, 16 },
	};
	for (size_t i = 0; i < 4 * LENGTH(kinds); i++) {
		const uint8_t *kind = kinds[i / 4];
		make_png((struct spng_ihdr){ 75, 67, kind[1], kind[0], .interlace_method = i % 2 },
			 i & 2 && kind[0] < 4);
		assert_int_equal(TEARLESS("render", "made.png", "out.png"), 0);
		assert_rendered("made.png", TL_TRANSPARENT);
	}
}

static void render_puts_a_background_under_the_picture(void **state)
{
	make_png((struct spng_ihdr){ .width = 30, 20, 8, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA }, false);
	assert_int_equal(TEARLESS("render", "made.png", "out.png", "--background", "10c0Fe"), 0);
	assert_rendered("made.png", TL_RGB(0x10, 0xc0, 0xfe));
	assert_int_equal(TEARLESS("render", "--background=#000000", "made.png", "out.png"), 0);
	assert_rendered("made.png", TL_BLACK);
}

static void a_mistake_is_explained_and_overwrites_nothing(void **state)
{
	write_file("kept.png", "kept", 4);
	assert_int_equal(TEARLESS("render", "absent.png", "kept.png"), 1);
	assert_said("absent.png: cannot be opened");
	assert_int_equal(TEARLESS("render", "kept.png", "./kept.png"), 1);
	assert_said("would be lost");
	assert_int_equal(TEARLESS("render", "a.png", "kept.png", "--background", "red"), 2);
	assert_said("RRGGBB");
	assert_int_equal(TEARLESS("render", "a.png", "kept.png", "--size"), 2);
	assert_said("--size");
	assert_int_equal(TEARLESS("render", "kept.png"), 2);
	assert_int_equal(TEARLESS("view", "--backend=headless"), 2);
	assert_said("FILE");
	assert_int_equal(VIEW("kept.png", "8x8"), 1);
	assert_said("kept.png: is not a PNG");
	assert_int_equal(TEARLESS("view", "--help"), 0);
	assert_said("tearless view [FLAGS] FILE");
	char *kept = read_file("kept.png", &(size_t){ 0 });
	assert_string_equal(kept, "kept");
	free(kept);
}

static void save_stripes(int width, int height)
{
	tl_color *colors = calloc((size_t)width * height, sizeof *colors);
	for (int i = 0; i < width * height; i++)
		colors[i] = i % width % 4 ? TL_RGB(200, 200, 200) : TL_RGB(40, 40, 40);
	tl_image *image = tl_image_create(width, height, colors);
	assert_true(tl_image_save_png(image, "stripes.png"));
	tl_image_destroy(image);
	free(colors);
}

static void view_centres_a_large_picture_and_averages_its_fine_detail(void **state)
{
	save_stripes(800, 400);
	assert_int_equal(VIEW("stripes.png", "100x100"), 0);
	struct picture screen = decode("out.png");
	for (int i = 0; i < 100 * 100; i++)
		assert_int_equal(screen.rgba[i][0] / 257, i / 100 >= 25 && i / 100 < 75 ? 160 : 0);
	free(screen.rgba);
}

static void view_enlarges_pixel_art_by_a_whole_number(void **state)
{
	save_stripes(4, 4);
	assert_int_equal(VIEW("stripes.png", "100x42"), 0);
	struct picture screen = decode("out.png");
	for (int x = 0; x < 100; x++)
		assert_int_equal(screen.rgba[2000 + x][0] / 257, x < 30 || x >= 70 ? 0
								 : x < 40	   ? 40
										   : 200);
	free(screen.rgba);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(render_gives_the_right_pixels_for_all_of_pngsuite),
		cmocka_unit_test(render_gives_the_right_pixels_for_every_colour_type_and_depth),
		cmocka_unit_test(render_puts_a_background_under_the_picture),
		cmocka_unit_test(a_mistake_is_explained_and_overwrites_nothing),
		cmocka_unit_test(view_centres_a_large_picture_and_averages_its_fine_detail),
		cmocka_unit_test(view_enlarges_pixel_art_by_a_whole_number),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
