/* The cells of one tile layer, in squares that exist only where there are tiles. */
#pragma once

#include "base/array.h"
#include "base/box.h"
#include "base/table.h"

#define BLOCK_SHIFT 4
#define BLOCK_SIDE (1 << BLOCK_SHIFT)
#define BLOCK_CELLS (BLOCK_SIDE * BLOCK_SIDE)

struct block {
	uint32_t looks[BLOCK_CELLS];	     /* row by row: indices into the map's looks */
	int x, y;			     /* of its first cell */
	uint32_t *as_loaded;		     /* once the game has changed it */
	uint64_t restored[BLOCK_CELLS / 64]; /* scratch, for tl_map_restore */
};

struct cell_store {
	ARRAY(struct block *) blocks;
	struct table places; /* one more than an index into `blocks` */
	struct box used;     /* around every cell that has had a tile */
};

/* The one that holds a cell, or NULL. */
struct block *cells_find(const struct cell_store *cells, int x, int y);
/* An empty one, where there was none. */
struct block *cells_add(struct cell_store *cells, int x, int y);
/* The looks of `count` cells from (x, y) to the right. */
void cells_read_row(const struct cell_store *cells, int x, int y, int count, uint32_t *looks);
void cells_finish(struct cell_store *cells);

static inline int block_index(int x, int y)
{
	return (y & (BLOCK_SIDE - 1)) * BLOCK_SIDE + (x & (BLOCK_SIDE - 1));
}

static inline uint32_t cells_get(const struct cell_store *cells, int x, int y)
{
	const struct block *block = cells_find(cells, x, y);
	return block ? block->looks[block_index(x, y)] : 0;
}
