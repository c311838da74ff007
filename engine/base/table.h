/* A hash table from numbers to numbers. It only grows, and is empty when zero. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct table_slot {
	uint64_t key;
	uint32_t value; /* 0 in a free slot */
};

struct table {
	struct table_slot *slots;
	size_t count, capacity;
};

/* 0 if it is absent. */
uint32_t table_get(const struct table *table, uint64_t key);
/* The key is new, and the value is not 0. */
bool table_add(struct table *table, uint64_t key, uint32_t value);
/* Leaves it empty. */
void table_finish(struct table *table);
