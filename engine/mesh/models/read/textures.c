#include "mesh/models/read/gltf.h"

/* A texture is cut out, not blended, if under one in this many of its texels are in between. */
#define EDGE_SHARE 8

const struct mtl_map *obj_map(const struct reader *reader, const char *name)
{
	size_t index = strtoul(name, NULL, 10);
	return *name && index < reader->maps.count ? &reader->maps.items[index] : NULL;
}

/* `name` is assimp's. */
static bool load(struct reader *reader, const char *name, struct picture *picture)
{
	const struct mtl_map *map = obj_map(reader, name);
	struct bytes file;
	const char *path;
	bool found = reader->gltf ? gltf_load_image(reader, strtoul(name, NULL, 10), &file, &path)
		     : map	  ? reader_open(reader, map->referrer, map->name, &file, &path)
				  : reader_open(reader, reader->source->path, name, &file, &path);
	if (!found)
		return tl_fail("texture %s", tl_error());
	return picture_decode(file, picture) || tl_fail("texture %s: %s", path, tl_error());
}

static size_t area_of(struct picture picture)
{
	return (size_t)picture.width * picture.height;
}

/* A mask gives its alpha if it has any, and else its brightness. */
static void apply_mask(struct picture picture, struct picture mask, bool whiten)
{
	tl_color common = TL_WHITE;
	for (size_t i = 0; i < area_of(mask); i++)
		common &= mask.pixels[i];
	int shift = common < TL_BLACK ? 24 : 8;
	for (int y = 0; y < picture.height; y++) {
		const tl_color *row = mask.pixels + y * mask.height / picture.height * mask.width;
		for (int x = 0; x < picture.width; x++) {
			tl_color *pixel = &picture.pixels[y * picture.width + x];
			tl_color alpha = row[x * mask.width / picture.width] >> shift & 255;
			*pixel = ((whiten ? TL_WHITE : *pixel) & ~TL_BLACK) | alpha << 24;
		}
	}
}

static bool is_cut_out(struct picture picture)
{
	size_t clear = 0, between = 0;
	for (size_t i = 0; i < area_of(picture); i++) {
		tl_color alpha = picture.pixels[i] >> 24;
		clear += alpha < 16;
		between += alpha >= 16 && alpha < 240;
	}
	return clear && between * EDGE_SHARE < area_of(picture) - clear;
}

static bool add_texture(struct draft *draft, struct picture picture, struct sampling sampling)
{
	struct stretch place = { (uint32_t)draft->texels.count, (uint32_t)area_of(picture) };
	tl_color *texels = draft_add_texels(draft, place.count);
	struct draft_texture *texture = texels ? draft_add_textures(draft, 1) : NULL;
	if (!texture)
		return false;
	for (size_t i = 0; i < place.count; i++)
		texels[i] = picture.pixels[i] | (sampling.opaque ? TL_BLACK : 0);
	*texture = (struct draft_texture){ place, picture.width, picture.height, sampling,
					   is_cut_out(picture) };
	return true;
}

static bool make_texture(struct reader *reader, const char *color, const char *opacity,
			 struct sampling sampling, int *texture)
{
	struct picture picture = { 0 }, mask = { 0 };
	bool has_color = *color && load(reader, color, &picture);
	if (*color && !has_color && !reader_do_without(reader))
		return false;
	bool has_mask = *opacity && load(reader, opacity, &mask);
	if (*opacity && !has_mask && !reader_do_without(reader))
		return false;
	if (!has_color && !has_mask)
		return true;
	if (has_mask)
		apply_mask(has_color ? picture : mask, mask, !has_color);
	*texture = (int)reader->draft->textures.count;
	bool added = add_texture(reader->draft, has_color ? picture : mask, sampling);
	free(picture.pixels);
	free(mask.pixels);
	return added;
}

/* Many materials may share a file, each under a number of its own. */
static void describe(const struct reader *reader, const char *name, FILE *key)
{
	const struct mtl_map *map = obj_map(reader, name);
	fprintf(key, "%s\n%s\n", map ? map->referrer : "", map ? map->name : name);
}

bool read_texture(struct reader *reader, const char *color, const char *opacity,
		  struct sampling sampling, int *texture)
{
	char *key;
	size_t size;
	FILE *stream = open_memstream(&key, &size);
	if (!stream)
		return tl_fail("out of memory.");
	describe(reader, color, stream);
	describe(reader, opacity, stream);
	fprintf(stream, "%d %d %d %d", sampling.wrap_u, sampling.wrap_v, sampling.nearest,
		sampling.opaque);
	if (fclose(stream) != 0)
		return tl_fail("out of memory.");
	const json_t *known = json_object_get(reader->texture_numbers, key);
	*texture = known ? (int)json_integer_value(known) : -1;
	bool done = known || make_texture(reader, color, opacity, sampling, texture);
	json_object_set_new_nocheck(reader->texture_numbers, key, json_integer(*texture));
	free(key);
	return done;
}
