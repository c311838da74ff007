/* Sorts a display list into tiles, and finds by their hashes which tiles differ from last time. */
#pragma once

#include "render/list.h"

#define BINS_MAX_ENTRIES (1 << 26)

/*
 * A tile's commands are listed in blocks of one cache line. A block's first entry is where the
 * block before it ends, or 0.
 */
#define BIN_BLOCK 16

struct bin {
	uint64_t hash;
	uint32_t end; /* just past its last entry, or 0 */
	uint32_t count;
};

static inline uint32_t bin_block_start(uint32_t end)
{
	return (end - 1) / BIN_BLOCK * BIN_BLOCK;
}

struct tile_history {
	uint64_t hash;
	uint64_t changed_in; /* a frame's number, from 1 */
};

struct bins {
	int width, height; /* in pixels */
	int columns, rows; /* in tiles */
	struct bin *bins;
	struct tile_history *history;
	ARRAY(uint32_t) entries;
	uint64_t frame;	      /* how many were committed */
	uint64_t last_change; /* the last of them that differed from the one before */

	/* The result of bins_sort. */
	uint32_t *changed;
	int changed_count;
	uint32_t most_in_a_tile;
};

bool bins_init(struct bins *bins, int width, int height);
void bins_finish(struct bins *bins);

/* If it fails, list->failure says why. */
bool bins_sort(struct bins *bins, struct list *list);
/* The changed tiles have been drawn. */
void bins_commit(struct bins *bins);
/* In place of both, for a frame drawn elsewhere. The boxes are within it, and not empty. */
void bins_commit_damage(struct bins *bins, const struct box *boxes, int count);

/* Boxes around all that changed after that frame; 0 means everything. Returns 0 to `most`. */
int bins_damage(const struct bins *bins, uint64_t since_frame, struct box *boxes, int most);
