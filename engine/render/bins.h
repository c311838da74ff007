/* Sorts a display list into tiles, and finds by their hashes which tiles differ from last time. */
#pragma once

#include "render/list.h"

#define BINS_MAX_ENTRIES (1 << 26)

struct bin_entry {
	uint32_t command;
	uint32_t behind; /* the next entry of the same tile, or 0 */
};

struct bin {
	uint64_t hash;
	uint32_t front, count;
};

struct tile_history {
	uint64_t hash;
	uint64_t changed_in; /* a frame's number, from 1 */
};

struct bins {
	int width, height; /* in pixels */
	int columns, rows; /* in tiles */
	struct bin *bins;
	struct tile_history *history;
	ARRAY(struct bin_entry) entries;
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

/* Boxes around all that changed after that frame; 0 means everything. Returns 0 to `most`. */
int bins_damage(const struct bins *bins, uint64_t since_frame, struct box *boxes, int most);
