#include "mesh/texture.h"

#include <stdlib.h>

#include <tearless/error.h>

#include "base/array.h"
#include "base/id.h"
#include "raster/pixel.h"
#include "render/image.h"

static void destroy(struct shared *shared)
{
	struct mipmap *mipmap = CONTAINER_OF(shared, struct mipmap, shared);
	free(mipmap->pixels);
	free(mipmap);
}

static void release(struct mipmap *mipmap)
{
	if (mipmap)
		shared_release(&mipmap->shared);
}

/* Level 0 is on the left, and the rest in a column on its right. Returns how many rows it takes. */
static int lay_out(struct mipmap *m, int width, int height)
{
	int rows = 0;
	for (int level = 0; level < MAX_LEVELS; level++) {
		m->x[level] = level ? MIPMAP_X(width) : 1;
		m->y[level] = level ? MIPMAP_Y(height, level - 1) : 1;
		m->width[level] = MAX(width >> level, 1);
		m->height[level] = MAX(height >> level, 1);
		m->stride = MAX(m->stride, m->x[level] + m->width[level] + 1);
		rows = MAX(rows, m->y[level] + m->height[level] + 1);
		m->level_count++;
		if (m->options.no_mipmaps || (m->width[level] == 1 && m->height[level] == 1))
			break;
	}
	return rows;
}

static struct mipmap *create(int width, int height, tl_texture_options options)
{
	struct mipmap *mipmap = allocate(1, sizeof *mipmap);
	if (!mipmap)
		return NULL;
	mipmap->shared = shared_init(destroy);
	mipmap->options = options;
	int rows = lay_out(mipmap, width, height);
	size_t size = sizeof *mipmap->pixels * rows * mipmap->stride;
	mipmap->pixels = allocate(size, 1);
	if (!mipmap->pixels) {
		release(mipmap);
		return NULL;
	}
	ask_for_huge_pages(mipmap->pixels, size);
	return mipmap;
}

static void add_border(struct mipmap *mipmap, int level)
{
	int width = mipmap->width[level], height = mipmap->height[level];
	bool across = mipmap->options.wrap_u == TL_WRAP_REPEAT;
	bool down = mipmap->options.wrap_v == TL_WRAP_REPEAT;
	for (int y = 0; y < height; y++) {
		uint32_t *row = mipmap_row(mipmap, level, y);
		row[-1] = row[across ? width - 1 : 0];
		row[width] = row[across ? 0 : width - 1];
	}
	size_t size = (width + 2) * sizeof *mipmap->pixels;
	memcpy(mipmap_row(mipmap, level, -1) - 1,
	       mipmap_row(mipmap, level, down ? height - 1 : 0) - 1, size);
	memcpy(mipmap_row(mipmap, level, height) - 1,
	       mipmap_row(mipmap, level, down ? 0 : height - 1) - 1, size);
}

static uint32_t average(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
	const uint32_t even = 0x00ff00ff, half = 0x00020002;
	uint32_t low = (a & even) + (b & even) + (c & even) + (d & even) + half;
	uint32_t high =
		(a >> 8 & even) + (b >> 8 & even) + (c >> 8 & even) + (d >> 8 & even) + half;
	return (low >> 2 & even) | (high << 6 & ~even);
}

/* The shares of the three texels from 2 * i on in texel i of the next level, out of `size`. */
static void shares_of(int i, int size, uint32_t shares[3])
{
	int half = size / 2, odd = size % 2;
	shares[0] = size == 1 ? 1 : half - odd * i;
	shares[1] = half;
	shares[2] = size == 1 ? 0 : odd * (i + 1);
}

/* A side of odd length is not halved exactly, and each texel then covers parts of three. */
static uint32_t average_unevenly(const struct mipmap *mipmap, int level, int x, int y)
{
	uint32_t across[3], down[3], pixel = 0;
	uint64_t sums[4] = { 0 }, area = (uint64_t)mipmap->width[level] * mipmap->height[level];
	shares_of(x, mipmap->width[level], across);
	shares_of(y, mipmap->height[level], down);
	for (int i = 0; i < 9; i++) {
		uint64_t share = across[i % 3] * down[i / 3];
		uint32_t texel =
			share ? mipmap_row(mipmap, level, 2 * y + i / 3)[2 * x + i % 3] : 0;
		for (int channel = 0; channel < 4; channel++)
			sums[channel] += share * (texel >> 8 * channel & 255);
	}
	for (int channel = 0; channel < 4; channel++)
		pixel |= (uint32_t)((sums[channel] + area / 2) / area) << 8 * channel;
	return pixel;
}

static void shrink_into(struct mipmap *mipmap, int level)
{
	int width = mipmap->width[level];
	bool even = mipmap->width[level - 1] % 2 == 0 && mipmap->height[level - 1] % 2 == 0;
	for (int y = 0; y < mipmap->height[level]; y++) {
		uint32_t *to = mipmap_row(mipmap, level, y);
		const uint32_t *a = mipmap_row(mipmap, level - 1, 2 * y), *b = a + mipmap->stride;
		for (int x = 0; even && x < width; x++)
			to[x] = average(a[2 * x], a[2 * x + 1], b[2 * x], b[2 * x + 1]);
		for (int x = 0; !even && x < width; x++)
			to[x] = average_unevenly(mipmap, level - 1, x, y);
	}
}

static void fill(struct mipmap *mipmap, const struct bitmap *bitmap)
{
	uint32_t common = PIXEL_WHITE;
	for (int y = 0; y < bitmap->height; y++) {
		const uint32_t *from = bitmap_row(bitmap, y);
		uint32_t *to = mipmap_row(mipmap, 0, y);
		for (int x = 0, width = bitmap->width; x < width; x++)
			common &= to[x] = from[x];
	}
	for (int level = 0; level < mipmap->level_count; level++) {
		if (level)
			shrink_into(mipmap, level);
		add_border(mipmap, level);
	}
	mipmap->opaque = common >= PIXEL_ALPHA;
	mipmap->id = id_create();
}

tl_texture *tl_texture_create_sized(const tl_image *image, const tl_texture_options *options,
				    size_t options_size)
{
	tl_texture_options o;
	options_read(&o, sizeof o, options, options_size);
	if (!image) {
		tl_fail("cannot make a texture of no image. Check that the image was loaded.");
		return NULL;
	}
	o.wrap_u = (unsigned)o.wrap_u <= TL_WRAP_MIRROR ? o.wrap_u : TL_WRAP_REPEAT;
	o.wrap_v = (unsigned)o.wrap_v <= TL_WRAP_MIRROR ? o.wrap_v : TL_WRAP_REPEAT;
	tl_texture *texture = allocate(1, sizeof *texture);
	if (texture)
		texture->mipmap = create(image->bitmap->width, image->bitmap->height, o);
	if (!texture || !texture->mipmap) {
		free(texture);
		return NULL;
	}
	fill(texture->mipmap, image->bitmap);
	return texture;
}

static bool can_take(const struct mipmap *mipmap, const struct bitmap *bitmap)
{
	return mipmap && mipmap->shared.references == 1 && mipmap->width[0] == bitmap->width &&
	       mipmap->height[0] == bitmap->height;
}

bool tl_texture_set_image(tl_texture *texture, const tl_image *image)
{
	if (!texture || !image)
		return tl_fail("tl_texture_set_image needs a texture and an image.");
	const struct bitmap *bitmap = image->bitmap;
	if (!can_take(texture->mipmap, bitmap)) {
		struct mipmap *fresh = texture->spare;
		if (!can_take(fresh, bitmap)) {
			fresh = create(bitmap->width, bitmap->height, texture->mipmap->options);
			if (!fresh)
				return false;
			release(texture->spare);
		}
		texture->spare = texture->mipmap;
		texture->mipmap = fresh;
	}
	fill(texture->mipmap, bitmap);
	return true;
}

void tl_texture_destroy(tl_texture *texture)
{
	if (!texture)
		return;
	release(texture->mipmap);
	release(texture->spare);
	free(texture);
}
