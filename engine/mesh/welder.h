/* Gives the same number to equal items: a hash table over an array that the caller keeps. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include <tearless/geometry3d.h>

#include "base/array.h"
#include "base/hash.h"

struct welder {
	uint32_t *slots; /* an item's number plus 1, or 0 */
	size_t mask;
	uint32_t count;
};

static inline bool welder_init(struct welder *welder, size_t most)
{
	size_t size = 2;
	while (size < most + most / 2 + 1)
		size *= 2;
	*welder = (struct welder){ allocate(size, sizeof(uint32_t)), size - 1, 0 };
	return welder->slots != NULL;
}

/* The item has been put at items[welder->count]. It is kept there only if it is new. */
static inline uint32_t welder_add(struct welder *welder, const void *items, size_t item_size)
{
	const char *all = items, *item = all + welder->count * item_size;
	for (size_t at = hash_bytes(item, item_size);; at++) {
		uint32_t *slot = &welder->slots[at & welder->mask];
		if (!*slot)
			*slot = ++welder->count;
		if (!memcmp(all + (*slot - 1) * item_size, item, item_size))
			return *slot - 1;
	}
}

static inline uint32_t welder_add_point(struct welder *welder, tl_vec3 *points, tl_vec3 point)
{
	/* Adding zero turns -0 into 0. */
	points[welder->count] = tl_vec3_add(point, tl_xyz(0, 0, 0));
	return welder_add(welder, points, sizeof *points);
}
