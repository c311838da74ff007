/*
 * Bytes for tl_map_restore and tl_space_restore, given the checksum that they lack. They are
 * refused and change nothing, or they give a map or a space that works, and that can be saved
 * again.
 */
#include "assets/snapshot_subjects.h"
#include "fuzz/fuzz.h"
#include "world/snapshot.h"

enum {
	ROOM = 1 << 16
};

static void try_map(const void *bytes, size_t size)
{
	static char before[ROOM], after[ROOM];
	tl_map *map = subject_map();
	require(tl_map_set(map, 0, tl_cell_xy(1, 1), 2));
	size_t kept = tl_map_save(map, before, ROOM);
	if (tl_map_restore(map, bytes, size)) {
		kept = tl_map_save(map, before, ROOM);
		tl_map_destroy(map);
		map = subject_map();
		require(tl_map_restore(map, before, kept));
	}
	require(tl_map_save(map, after, ROOM) == kept && memcmp(before, after, kept) == 0);
	tl_map_destroy(map);
}

static void play(tl_space *space)
{
	tl_body bodies[8];
	for (int i = 0; i < 3; i++)
		require(tl_space_add(space, tl_shape_circle(tl_xy(0, 0), 3), tl_xy(4.0f * i, 0)));
	int count =
		tl_space_find(space, tl_shape_circle(tl_xy(0, 0), 1e7f), tl_xy(0, 0), bodies, 8);
	for (int i = 0; i < count && i < 8; i++) {
		tl_slide slide = tl_body_move(space, bodies[i], tl_xy(30, 40), 0.25f);
		require(isfinite(slide.at.x + slide.at.y));
		tl_body_push(space, bodies[i], tl_xy(1, -2));
		tl_space_contacts(space, NULL);
	}
	tl_space_remove(space, count ? bodies[0] : 0);
	tl_space_contacts(space, NULL);
}

static void try_space(const void *bytes, size_t size)
{
	static char before[ROOM], after[ROOM];
	tl_space *space = subject_space();
	size_t kept = tl_space_save(space, before, ROOM);
	if (tl_space_restore(space, bytes, size)) {
		play(space);
		kept = tl_space_save(space, before, ROOM);
		require(tl_space_restore(space, before, kept));
	}
	require(tl_space_save(space, after, ROOM) == kept && memcmp(before, after, kept) == 0);
	tl_space_destroy(space);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size > ROOM / 2)
		return -1;
	bool is_map = size && *data == 'm';
	void (*try)(const void *, size_t) = is_map ? try_map : try_space;
	try(data, size);
	if (size < sizeof(struct snapshot_header))
		return 0;
	void *sealed = memcpy(malloc(size), data, size);
	snapshot_seal(is_map ? (struct snapshot_format){ "map", 1 }
			     : (struct snapshot_format){ "space", 1 },
		      sealed, size, false);
	try(sealed, size);
	free(sealed);
	return 0;
}
