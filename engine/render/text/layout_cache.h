/*
 * Layouts that were used lately. New ones fill one half of a fixed block; when it is full, the
 * other half is emptied and takes its turn. A layout that is found in the older half is copied to
 * the newer, so text in use is never shaped again, and text that changes allocates nothing.
 */
#pragma once

#include "render/text/layout.h"

#define LAYOUT_CACHE_BYTES (4 << 20)
#define BUILTIN_LAYOUT_CACHE_BYTES (1 << 20)

struct layout_cache {
	size_t limit; /* in bytes, for both halves */
	struct half *newer, *older;
};

/* What these return lasts until the next call of either. */
struct layout *layout_cache_find(struct layout_cache *cache, const struct passage *passage);
/* Returns its copy, or `layout` itself if there is no room for one. */
struct layout *layout_cache_add(struct layout_cache *cache, const struct passage *passage,
				struct layout *layout);
/* Frees its memory too. */
void layout_cache_clear(struct layout_cache *cache);
