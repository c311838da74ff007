#include "base/array.h"

#include <stdlib.h>

#include <tearless/error.h>

#include "base/util.h"

static bool out_of_memory(size_t count, size_t item_size)
{
	return tl_fail("out of memory, asking for %.0f bytes.", (double)count * (double)item_size);
}

bool array_grow(void *items_address, size_t *capacity, size_t total, size_t item_size)
{
	size_t larger = MAX(total + total / 2, 16);
	void *items;
	memcpy(&items, items_address, sizeof items);
	items = reallocarray(items, larger, item_size);
	if (!items)
		return out_of_memory(larger, item_size);
	memcpy(items_address, &items, sizeof items);
	*capacity = larger;
	return true;
}

void *allocate(size_t count, size_t item_size)
{
	void *memory = calloc(count, item_size);
	if (!memory)
		out_of_memory(count, item_size);
	return memory;
}

void *allocate_aligned(size_t count, size_t item_size)
{
	void *memory = aligned_alloc(CACHE_LINE, count * item_size);
	if (!memory)
		out_of_memory(count, item_size);
	return memory ? memset(memory, 0, count * item_size) : NULL;
}
