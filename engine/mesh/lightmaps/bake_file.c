#include "mesh/lightmaps/bake_file.h"

#include <endian.h>
#include <stdlib.h>
#include <zlib.h>

#include <tearless/error.h>

#include "base/hash.h"
#include "base/log.h"
#include "base/whole_file.h"
#include "loop/app.h"
#include "mesh/models/whole.h"

#define VERSION 1
#define PLANES sizeof(struct luxel)

struct header {
	char magic[8];
	uint32_t version, count;
	uint64_t hash;
};

static uint64_t hash_more(uint64_t hash, const void *bytes, size_t size)
{
	return hash_then(hash, hash_bytes(bytes, size));
}

/* A texture counts by its average colour, unless its holes let light through. */
static uint64_t hash_piece(uint64_t hash, const struct piece *piece)
{
	const tl_material *material = &piece->material;
	const struct mipmap *mipmap = piece->texture.mipmap;
	const tl_vec3 averages[] = { mipmap_average(mipmap),
				     mipmap_average(piece->emissive_texture.mipmap) };
	const uint32_t looks[] = { material->color, material->emissive, material->two_sided,
				   material->unlit, piece->see_through };
	hash = hash_more(hash_more(hash, averages, sizeof averages), looks, sizeof looks);
	hash = hash_more(hash, &material->alpha_cutoff, sizeof material->alpha_cutoff);
	if (!mipmap || !(material->alpha_cutoff > 0))
		return hash;
	hash = hash_then(hash_then(hash, mipmap->options.wrap_u), mipmap->options.wrap_v);
	for (int y = 0; y < mipmap->height[0]; y++)
		hash = hash_more(hash, mipmap_row(mipmap, 0, y),
				 mipmap->width[0] * sizeof(uint32_t));
	return hash;
}

static struct header header_of(const tl_level *level)
{
	const float options[] = { level->scale.luxel, level->occlusion, level->bounce,
				  level->ambient.x,   level->ambient.y, level->ambient.z };
	uint64_t hash = hash_bytes(options, sizeof options);
	hash = hash_more(hash, level->triangles.items,
			 level->triangles.count * sizeof(struct corners));
	hash = hash_more(hash, level->shadings.items,
			 level->shadings.count * sizeof(struct shading));
	for (size_t i = 0; i < level->lights.count; i++)
		hash = hash_more(hash, &level->lights.items[i], sizeof(struct baked_light));
	for (size_t i = 0; i < level->pieces.count; i++)
		hash = hash_piece(hash, &level->pieces.items[i]);
	for (size_t i = 0; i < level->surfaces.count; i++) {
		const struct surface *surface = &level->surfaces.items[i];
		hash = hash_more(hash, &surface->luxels, sizeof surface->luxels);
		hash = hash_then(hash, level->charts.items[surface->chart].tint);
	}
	return (struct header){ { 'T', 'L', 'B', 'A', 'K', 'E', '\r', '\n' },
				htole32(VERSION),
				htole32(level->light_count),
				htole64(hash) };
}

/* Small steps down, like small steps up, then have a high byte of 0. */
static uint16_t fold(int step)
{
	return (uint16_t)((uint16_t)step << 1 ^ (step & 0x8000 ? 0xffff : 0));
}

static uint16_t unfold(unsigned folded)
{
	return (uint16_t)(folded >> 1 ^ -(folded & 1));
}

static void split_planes(uint8_t *planes, const struct luxel *light, size_t count)
{
	struct luxel last = { 0 };
	for (size_t i = 0; i < count; last = light[i++]) {
		int green = light[i].green - last.green;
		const uint16_t steps[] = { fold(green), fold(light[i].red - last.red - green),
					   fold(light[i].blue - last.blue - green) };
		for (size_t k = 0; k < PLANES; k++)
			planes[k * count + i] = (uint8_t)(steps[k / 2] >> k % 2 * 8);
	}
}

static void join_planes(struct luxel *light, const uint8_t *planes, size_t count)
{
	struct luxel last = { 0 };
	for (size_t i = 0; i < count; last = light[i++]) {
		uint16_t steps[3];
		for (size_t k = 0; k < 3; k++)
			steps[k] = unfold(planes[2 * k * count + i] |
					  planes[(2 * k + 1) * count + i] << 8);
		light[i] = (struct luxel){ last.red + steps[0] + steps[1], last.green + steps[0],
					   last.blue + steps[0] + steps[2] };
	}
}

static bool check_header(const tl_level *level, const uint8_t *bytes, size_t size)
{
	struct header wanted = header_of(level), header;
	if (size < sizeof header || memcmp(bytes, wanted.magic, sizeof wanted.magic) != 0)
		return tl_fail("is not a saved bake");
	memcpy(&header, bytes, sizeof header);
	if (header.version != wanted.version)
		return tl_fail("is a bake of version %u, and this Tearless reads version %d",
			       le32toh(header.version), VERSION);
	return (header.count == wanted.count && header.hash == wanted.hash) ||
	       tl_fail("is of other triangles, materials, lights or options");
}

bool bake_file_decode(tl_level *level, const uint8_t *bytes, size_t size)
{
	if (!check_header(level, bytes, size))
		return false;
	uLongf wanted = level->light_count * PLANES, got = wanted;
	uint8_t *planes = allocate(wanted + 1, 1);
	int result = planes ? uncompress(planes, &got, bytes + sizeof(struct header),
					 size - sizeof(struct header))
			    : Z_MEM_ERROR;
	bool whole = result == Z_OK && got == wanted;
	if (whole)
		join_planes(level->light, planes, level->light_count);
	free(planes);
	return whole || tl_fail(result == Z_MEM_ERROR ? "does not fit in memory" : "is damaged");
}

bool bake_file_read(tl_level *level, const tl_app *app, const char *path)
{
	char *found = app_locate(app, path);
	struct bytes bytes = { 0 };
	bool is_there = found && whole_read(found, &bytes);
	bool read = is_there && bake_file_decode(level, bytes.data, bytes.size);
	if (is_there && !read)
		log_line("%s: %s, so the level is baked afresh. To start sooner, save it again.",
			 found, tl_error());
	free((void *)bytes.data);
	free(found);
	return read;
}

bool tl_level_save_bake(const tl_level *level, const char *path)
{
	if (!level_is_baked(level) || !path)
		return tl_fail("tl_level_save_bake needs a level that is baked, and a path.");
	struct header header = header_of(level);
	uLongf plain = level->light_count * PLANES, packed = compressBound(plain);
	uint8_t *planes = allocate(plain + 1, 1), *file = allocate(sizeof header + packed, 1);
	bool saved = planes && file;
	if (saved) {
		split_planes(planes, level->light, level->light_count);
		memcpy(file, &header, sizeof header);
		saved = compress(file + sizeof header, &packed, planes, plain) == Z_OK
				? whole_file_write(path, file, sizeof header + packed, 0644, false)
				: tl_fail("%s: was not written, as memory ran out.", path);
	}
	free(planes);
	free(file);
	return saved;
}
