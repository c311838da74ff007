#pragma once

#include <stdint.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static inline uint64_t hash_bytes(const void *bytes, size_t size)
{
	return XXH3_64bits(bytes, size);
}

/* The hash of a sequence, from that of its start and of one more item. Order matters. */
static inline uint64_t hash_then(uint64_t start, uint64_t item)
{
	return (start ^ start >> 32) * UINT64_C(0x9e3779b97f4a7c15) + item;
}
