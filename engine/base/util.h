#pragma once

#include <stddef.h>
#include <string.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* These evaluate an argument twice. */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define SWAP(a, b) \
	do { \
		__typeof__(a) was_a = (a); \
		(a) = (b); \
		(b) = was_a; \
	} while (0)

#define CONTAINER_OF(pointer, type, member) \
	((type *)(void *)((char *)(pointer)-offsetof(type, member)))

#define CACHE_LINE 64

#define ALWAYS_INLINE static inline __attribute__((always_inline))

static inline int divide_up(int value, int divisor)
{
	return (value + divisor - 1) / divisor;
}

/* Reads an options struct that was compiled against any release: the fields it lacks are zero. */
static inline void options_read(void *ours, size_t our_size, const void *theirs, size_t their_size)
{
	if (theirs && their_size >= our_size) {
		memcpy(ours, theirs, our_size);
		return;
	}
	memset(ours, 0, our_size);
	if (theirs)
		memcpy(ours, theirs, their_size);
}
