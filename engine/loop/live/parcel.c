#include "loop/live/parcel.h"

#include <stdio.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "base/hash.h"
#include "base/util.h"

static const char out_of_memory[] = "out of memory.";
static const _Alignas(max_align_t) char no_bytes[1];

struct parcel *parcel_create(tl_live_event_type type, const char *name)
{
	struct parcel *parcel = allocate(1, sizeof *parcel);
	if (!parcel)
		return NULL;
	snprintf(parcel->name, sizeof parcel->name, "%s", name);
	parcel->live = (tl_live_event){ .type = type, .name = parcel->name, .bytes = no_bytes };
	return parcel;
}

struct parcel *parcel_borrow(const struct parcel *from)
{
	struct parcel *parcel = allocate(1, sizeof *parcel);
	if (parcel) {
		*parcel = *from;
		parcel->borrowed = true;
	}
	return parcel;
}

char *parcel_room(struct parcel *parcel, size_t size)
{
	if (!ARRAY_RESERVE(&parcel->bytes, parcel->bytes.count + size + 1))
		return NULL;
	parcel_grow(parcel, 0);
	return parcel->bytes.items + parcel->bytes.count;
}

void parcel_grow(struct parcel *parcel, size_t size)
{
	parcel->live.bytes = parcel->bytes.items;
	parcel->live.size = parcel->bytes.count += size;
	parcel->bytes.items[parcel->bytes.count] = '\0';
}

bool parcel_add_bytes(struct parcel *parcel, const void *bytes, size_t size)
{
	if (!size)
		return true;
	char *room = parcel_room(parcel, size);
	if (!room)
		return false;
	memcpy(room, bytes, size);
	parcel_grow(parcel, size);
	return true;
}

bool parcel_add_entry(struct parcel *parcel, tl_folder_entry entry)
{
	if (!ARRAY_RESERVE(&parcel->entries, parcel->entries.count + 1) ||
	    !(entry.name = strdup(entry.name)))
		return tl_fail(out_of_memory);
	parcel->entries.items[parcel->entries.count++] = entry;
	parcel->live.entry_count++;
	return true;
}

static int compare_entries(const void *first, const void *second)
{
	const tl_folder_entry *a = first, *b = second;
	return strcmp(a->name, b->name);
}

void parcel_sort_entries(struct parcel *parcel)
{
	if (parcel->entries.count)
		qsort(parcel->entries.items, parcel->entries.count, sizeof(tl_folder_entry),
		      compare_entries);
}

static void empty(struct parcel *parcel)
{
	for (size_t i = 0; i < parcel->entries.count; i++)
		free((char *)parcel->entries.items[i].name);
	if (parcel->live.error != out_of_memory)
		free((char *)parcel->live.error);
	parcel->entries.count = parcel->bytes.count = 0;
}

void parcel_fail(struct parcel *parcel, const char *failure)
{
	char *copy = strdup(failure);
	empty(parcel);
	parcel->live = (tl_live_event){ .type = parcel->live.type,
					.name = parcel->name,
					.error = copy ? copy : out_of_memory,
					.bytes = no_bytes };
}

static uint64_t hash_time(uint64_t start, double seconds)
{
	return hash_then(start, hash_bytes(&seconds, sizeof seconds));
}

uint64_t parcel_hash(const struct parcel *parcel)
{
	const tl_live_event *live = &parcel->live;
	if (live->error)
		return hash_bytes(live->error, strlen(live->error));
	uint64_t hash = hash_time(hash_bytes(live->bytes, live->size), live->modified);
	for (size_t i = 0; i < parcel->entries.count; i++) {
		const tl_folder_entry *entry = &parcel->entries.items[i];
		hash = hash_then(hash, hash_bytes(entry->name, strlen(entry->name)));
		hash = hash_then(hash_time(hash, entry->modified), entry->size);
		hash = hash_then(hash, 2 * entry->is_folder + entry->unfinished);
	}
	return hash;
}

void parcel_destroy(struct parcel *parcel)
{
	if (parcel && !parcel->borrowed) {
		empty(parcel);
		free(parcel->bytes.items);
		free(parcel->entries.items);
		if (parcel->object && parcel->destroy)
			parcel->destroy(parcel->object);
	}
	free(parcel);
}

void parcels_clear(struct parcels *parcels)
{
	while (!STAILQ_EMPTY(parcels)) {
		struct parcel *parcel = STAILQ_FIRST(parcels);
		STAILQ_REMOVE_HEAD(parcels, link);
		parcel_destroy(parcel);
	}
}

const tl_folder_entry *tl_live_get_entry(const tl_live_event *live, int index)
{
	if (!live || index < 0 || index >= live->entry_count)
		return NULL;
	return &CONTAINER_OF(live, const struct parcel, live)->entries.items[index];
}
