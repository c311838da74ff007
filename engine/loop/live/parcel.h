/* An event of live data, with the memory that it points to. */
#pragma once

#include <sys/queue.h>

#include <tearless/live.h>

#include "base/array.h"

struct parcel {
	tl_live_event live;
	STAILQ_ENTRY(parcel) link;
	char name[TL_LIVE_MAX_NAME + 1];
	ARRAY(char) bytes;
	ARRAY(tl_folder_entry) entries;
	bool borrowed; /* the memory is a script's */

	bool made; /* by tl_job_make */
	void *object;
	void (*destroy)(void *object);
};

STAILQ_HEAD(parcels, parcel);

/* These fail when memory has run out. */
struct parcel *parcel_create(tl_live_event_type type, const char *name);
struct parcel *parcel_borrow(const struct parcel *from);
/* Room for that many more bytes, of which parcel_grow then claims some. */
char *parcel_room(struct parcel *parcel, size_t size);
void parcel_grow(struct parcel *parcel, size_t size);
bool parcel_add_bytes(struct parcel *parcel, const void *bytes, size_t size);
bool parcel_add_entry(struct parcel *parcel, tl_folder_entry entry);

void parcel_sort_entries(struct parcel *parcel);
/* Puts a failure in the place of all that it held. */
void parcel_fail(struct parcel *parcel, const char *failure);
/* Of all that a game can see of a file or folder. */
uint64_t parcel_hash(const struct parcel *parcel);

void parcel_destroy(struct parcel *parcel);
void parcels_clear(struct parcels *parcels);
