/* Glyphs that have been rasterised. When it is past its limit, it starts again from nothing. */
#pragma once

#include "render/text/paragraph.h"
#include "render/text/rasterise.h"

#define GLYPH_CACHE_BYTES (16 << 20)
#define GLYPH_BUCKET_BITS 12

struct glyph_cache {
	size_t bytes, limit;
	uint64_t era; /* how often it has been emptied. Its bitmaps last as long as this does */
	struct cached_glyph *buckets[1 << GLYPH_BUCKET_BITS];
	bool starved; /* a glyph is blank for want of memory, until the cache is cleared */
};

/* Rasterises it if need be. It never evicts, so a draw call can keep what it has been given. */
struct raster glyph_cache_get(struct glyph_cache *cache, const struct faces *faces,
			      struct raster_key key);
/* A frame that is being recorded keeps the bitmaps that it has drawn. */
void glyph_cache_clear(struct glyph_cache *cache);
