#include "render/text/layout_cache.h"

#include <stdlib.h>

#include "base/hash.h"

#define BUCKETS 4096

struct entry {
	struct entry *next;
	struct passage passage;
	struct layout layout;
	struct glyph glyphs[]; /* and then the text */
};

struct half {
	struct entry *buckets[BUCKETS];
	size_t used;
	_Alignas(struct entry) char entries[];
};

static size_t bucket_of(const struct passage *passage)
{
	uint64_t seed = hash_bytes(&passage->style, sizeof passage->style);
	return (hash_bytes(passage->text, passage->length) ^ seed) % BUCKETS;
}

static bool same_passage(const struct passage *a, const struct passage *b)
{
	return a->length == b->length && a->style.wrap_width == b->style.wrap_width &&
	       a->style.line_spacing == b->style.line_spacing && a->style.align == b->style.align &&
	       !memcmp(a->text, b->text, a->length);
}

static struct layout *search(struct half *half, size_t bucket, const struct passage *passage)
{
	for (struct entry *entry = half ? half->buckets[bucket] : NULL; entry; entry = entry->next)
		if (same_passage(&entry->passage, passage))
			return &entry->layout;
	return NULL;
}

static size_t entry_size(const struct passage *passage, const struct layout *layout)
{
	size_t size = sizeof(struct entry) + layout->count * sizeof(struct glyph) + passage->length;
	return size + -size % _Alignof(struct entry);
}

static size_t room_in_a_half(const struct layout_cache *cache)
{
	return cache->limit / 2 - sizeof(struct half);
}

static void take_turns(struct layout_cache *cache)
{
	struct half *emptied = cache->older;
	cache->older = cache->newer;
	cache->newer = emptied;
	memset(emptied->buckets, 0, sizeof emptied->buckets);
	emptied->used = 0;
}

/* `layout` may lie in the half that this empties, so its parts are moved before any is written. */
static struct layout *store(struct layout_cache *cache, const struct passage *passage,
			    struct layout layout)
{
	size_t size = entry_size(passage, &layout);
	if (cache->newer->used + size > room_in_a_half(cache))
		take_turns(cache);
	struct entry *entry = (struct entry *)(cache->newer->entries + cache->newer->used);
	struct entry **bucket = &cache->newer->buckets[bucket_of(passage)];
	cache->newer->used += size;

	if (layout.count)
		memmove(entry->glyphs, layout.glyphs, layout.count * sizeof *layout.glyphs);
	*entry = (struct entry){ *bucket, *passage, layout };
	entry->layout.glyphs = entry->glyphs;
	entry->passage.text = memcpy(entry->glyphs + layout.count, passage->text, passage->length);
	*bucket = entry;
	return &entry->layout;
}

struct layout *layout_cache_find(struct layout_cache *cache, const struct passage *passage)
{
	size_t bucket = bucket_of(passage);
	struct layout *layout = search(cache->newer, bucket, passage);
	if (layout)
		return layout;
	layout = search(cache->older, bucket, passage);
	return layout ? store(cache, passage, *layout) : NULL;
}

struct layout *layout_cache_add(struct layout_cache *cache, const struct passage *passage,
				struct layout *layout)
{
	if (!cache->newer)
		cache->newer = calloc(1, cache->limit / 2);
	if (!cache->older)
		cache->older = calloc(1, cache->limit / 2);
	if (!cache->newer || !cache->older || entry_size(passage, layout) > room_in_a_half(cache))
		return layout;
	return store(cache, passage, *layout);
}

void layout_cache_clear(struct layout_cache *cache)
{
	free(cache->newer);
	free(cache->older);
	cache->newer = cache->older = NULL;
}
