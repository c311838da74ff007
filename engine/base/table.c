#include "base/table.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/hash.h"

/* The slot that has the key, or else the free one where it belongs. */
static struct table_slot *probe(const struct table *table, uint64_t key)
{
	size_t last = table->capacity - 1, at = hash_bytes(&key, sizeof key) & last;
	while (table->slots[at].value && table->slots[at].key != key)
		at = (at + 1) & last;
	return &table->slots[at];
}

uint32_t table_get(const struct table *table, uint64_t key)
{
	return table->count ? probe(table, key)->value : 0;
}

static bool grow(struct table *table)
{
	struct table grown = { .count = table->count,
			       .capacity = table->capacity ? table->capacity * 2 : 16 };
	grown.slots = allocate(grown.capacity, sizeof *grown.slots);
	if (!grown.slots)
		return false;
	for (size_t i = 0; i < table->capacity; i++)
		if (table->slots[i].value)
			*probe(&grown, table->slots[i].key) = table->slots[i];
	free(table->slots);
	*table = grown;
	return true;
}

bool table_add(struct table *table, uint64_t key, uint32_t value)
{
	if (table->count * 2 >= table->capacity && !grow(table))
		return false;
	*probe(table, key) = (struct table_slot){ key, value };
	table->count++;
	return true;
}

void table_finish(struct table *table)
{
	free(table->slots);
	*table = (struct table){ 0 };
}
