/*
 * A saved bake is refused or read. Since few changes get past its checksum, each input is also
 * packed as the light of a sound file, which must be read, saved the same, and drawn.
 */
#include <zlib.h>

#include <tearless/tearless.h>

#include "fuzz/fuzz.h"
#include "lightmaps/sample_level.h"
#include "mesh/lightmaps/bake_file.h"
#include "mesh/models/whole.h"

#define HEADER_SIZE 24
#define SIDE 24

static tl_level *baked;
static struct bytes sound;
static tl_surface *surfaces[2];

static tl_level *level_from(const char *path)
{
	tl_level *level = sample_level(TL_WRAP_REPEAT);
	require(tl_level_bake_with(level,
				   &(tl_bake_options){ SAMPLE_LUXEL, .threads = 1, .file = path }));
	return level;
}

static struct bytes saved(const tl_level *level)
{
	struct bytes file;
	require(tl_level_save_bake(level, "saved.light") && whole_read("saved.light", &file));
	return file;
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	baked = level_from(NULL);
	sound = saved(baked);
	for (int i = 0; i < 2; i++)
		surfaces[i] = tl_surface_create_with(
			SIDE, SIDE, &(tl_surface_options){ .threads = 1, .no_simd = i });
	return 0;
}

static void draw_with_and_without_simd(tl_level *level)
{
	for (int i = 0; i < 2; i++) {
		tl_canvas *canvas = tl_surface_begin(surfaces[i]);
		tl_clear(canvas, TL_BLACK);
		tl_pass *pass = tl_draw_3d(canvas, &(tl_camera3d){ .eye = { -1, 1.6f, 1.5f } });
		require(tl_level_set_cache_size(level, 16 << 10));
		tl_draw_level(pass, level);
		tl_add_light3d(pass, &(tl_light3d){ .at = { 0, 0.5f, 1 }, .range = 1 });
		require(tl_surface_end(surfaces[i]));
	}
	for (int i = 0; i < SIDE * SIDE; i++)
		require(tl_image_pixel(tl_surface_image(surfaces[0]), i % SIDE, i / SIDE) ==
			tl_image_pixel(tl_surface_image(surfaces[1]), i % SIDE, i / SIDE));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (bake_file_decode(baked, data, size))
		require(memcmp(data, sound.data, HEADER_SIZE) == 0);

	uint8_t planes[4096], file[2 * sizeof planes];
	uLongf plain = baked->light_count * sizeof(struct luxel),
	       packed = sizeof file - HEADER_SIZE;
	require(plain <= sizeof planes);
	for (size_t i = 0; i < plain; i++)
		planes[i] = size ? data[i % size] : 0;
	memcpy(file, sound.data, HEADER_SIZE);
	require(compress(file + HEADER_SIZE, &packed, planes, plain) == Z_OK);

	tl_level *level = level_from(fuzz_file("given.light", file, HEADER_SIZE + packed));
	require(tl_level_get_info(level)->read_from_file);
	struct bytes again = saved(level);
	require(again.size == HEADER_SIZE + packed && memcmp(again.data, file, again.size) == 0);
	draw_with_and_without_simd(level);
	require(vec3_is_finite(tl_level_light_at(level, tl_xyz(0, 0.5f, 0), tl_xyz(0, -1, 0))));
	free((void *)again.data);
	tl_level_destroy(level);
	return 0;
}
