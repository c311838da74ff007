#include "render/text/glyph_cache.h"

#include <stdlib.h>

#include "render/text/glyph_run.h"

/* Its own record, the bitmap's, and the slack that a bitmap's pixels have around them. */
#define OVERHEAD_BYTES 512

struct cached_glyph {
	struct cached_glyph *next;
	uint64_t key;
	struct raster raster;
};

static size_t bitmap_bytes(const struct bitmap *bitmap)
{
	if (!bitmap)
		return 0;
	size_t runs = (size_t)divide_up(bitmap->height, 64) * runs_per_band(bitmap);
	return sizeof(uint32_t) * bitmap->stride * (bitmap->height + 1) +
	       2 * sizeof(uint64_t) * runs +
	       (bitmap->patches ? bitmap->patches->count * sizeof(struct glyph_patch) : 0);
}

struct raster glyph_cache_get(struct glyph_cache *cache, const struct faces *faces,
			      struct raster_key key)
{
	uint64_t packed = (uint64_t)key.size << 32 | key.face << 24 | key.shift << 16 | key.index;
	struct cached_glyph **bucket =
		&cache->buckets[packed * UINT64_C(0x9e3779b97f4a7c15) >> (64 - GLYPH_BUCKET_BITS)];
	for (const struct cached_glyph *glyph = *bucket; glyph; glyph = glyph->next)
		if (glyph->key == packed)
			return glyph->raster;

	struct cached_glyph *glyph = allocate(1, sizeof *glyph);
	if (!glyph) {
		cache->starved = true;
		return (struct raster){ 0 };
	}
	*glyph = (struct cached_glyph){ *bucket, packed, rasterise(faces->items[key.face], key) };
	*bucket = glyph;
	cache->starved |= glyph->raster.starved;
	cache->bytes += OVERHEAD_BYTES + bitmap_bytes(glyph->raster.bitmap);
	return glyph->raster;
}

void glyph_cache_clear(struct glyph_cache *cache)
{
	for (size_t i = 0; i < LENGTH(cache->buckets); i++)
		while (cache->buckets[i]) {
			struct cached_glyph *glyph = cache->buckets[i];
			cache->buckets[i] = glyph->next;
			bitmap_release(glyph->raster.bitmap);
			free(glyph);
		}
	cache->bytes = 0;
	cache->starved = false;
	cache->era++;
}
