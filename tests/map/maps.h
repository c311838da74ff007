/* Maps for tests, whose files are in a scratch folder that is the current one. */
#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include "support/pictures.h"
#include "support/remove_tree.h"

/* tiles.png has 4 by 2 tiles of 8 pixels, the first row opaque. flat.png has 4 plain colours. */
#define TILES \
	"<tileset firstgid='1' name='tiles' tilewidth='8' tileheight='8'>" \
	"<image source='tiles.png'/></tileset>"
#define FLAT(more) \
	"<tileset firstgid='1' name='flat' tilewidth='8' tileheight='8'>" \
	"<image source='flat.png'/>" more "</tileset>"
#define MAP(attributes) "<map orientation='orthogonal' tilewidth='8' tileheight='8' " attributes ">"
#define LAYER(attributes, csv) "<layer " attributes "><data encoding='csv'>" csv "</data></layer>"

enum {
	RED = 1,
	GREEN,
	BLUE,
	GREY
};

static inline tl_color flat_color(int gid)
{
	return (tl_color[]){ 0, 0xffff0000, 0xff00ff00, 0xff0000ff, 0xff808080 }[gid];
}

static inline void write_file(const char *path, const char *text)
{
	FILE *file = fopen(path, "w");
	assert_non_null(file);
	fputs(text, file);
	fclose(file);
}

static inline void write_image(const char *path, int width, int height, const tl_color *colors)
{
	tl_image *image = tl_image_create(width, height, colors);
	assert_true(tl_image_save_png(image, path));
	tl_image_destroy(image);
}

static inline int enter_scratch_folder(void **state)
{
	*state = mkdtemp(strdup("/tmp/tearless-maps-XXXXXX"));
	if (!*state || chdir(*state) != 0)
		return -1;
	tl_color colors[32 * 16];
	tl_random random = { 1 };
	for (int i = 0; i < 32 * 16; i++)
		colors[i] = tl_random_bits(&random) | (i < 32 * 8 ? TL_BLACK : 0);
	write_image("tiles.png", 32, 16, colors);
	for (int i = 0; i < 32 * 8; i++)
		colors[i] = flat_color(i % 32 / 8 + 1);
	write_image("flat.png", 32, 8, colors);
	return 0;
}

static inline int remove_scratch_folder(void **state)
{
	int status = remove_tree(*state);
	free(*state);
	return status;
}

static inline tl_map *map_of(const char *text)
{
	tl_map *map = tl_map_decode(text, strlen(text), "test.tmx");
	if (!map)
		fail_msg("%s", tl_error());
	return map;
}

#define assert_at(point, want_x, want_y) \
	do { \
		tl_vec2 point_ = (point); \
		assert_float_equal(point_.x, want_x, 1e-3); \
		assert_float_equal(point_.y, want_y, 1e-3); \
	} while (0)
