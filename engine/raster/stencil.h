/*
 * The screen is drawn a tile at a time, and a tile a chunk at a time. A chunk is eight pixels in a
 * row: one vector. A tile is 8 columns of 64 chunks, so one 64-bit word has a bit for each chunk of
 * a column, and "what does this sprite hide?" is a few integer instructions.
 */
#pragma once

#include <stdint.h>

#include "base/box.h"

#define CHUNK 8
#define TILE 64
#define TILE_COLUMNS (TILE / CHUNK)

/* The chunks of a tile that a kernel is to work on. */
struct stencil {
	uint64_t rows[TILE_COLUMNS]; /* bit y is row y; valid for the columns that x0..x1 meets */
	int x0, x1;		     /* pixels outside these stay as they are; x0 < x1 */
};

static inline int stencil_first_column(const struct stencil *stencil)
{
	return (unsigned)stencil->x0 / CHUNK;
}

static inline int stencil_end_column(const struct stencil *stencil)
{
	return (unsigned)(stencil->x1 + CHUNK - 1) / CHUNK;
}

#define FOR_EACH_COLUMN(column, stencil) \
	for (int(column) = stencil_first_column(stencil), end_ = stencil_end_column(stencil); \
	     (column) < end_; (column)++)

#define FOR_EACH_ROW(y, rows) \
	for (uint64_t left_ = (rows), (y); left_ && ((y) = __builtin_ctzll(left_), 1); \
	     left_ &= left_ - 1)

/* A number for each pixel of a chunk. The compiler knows + - * / on these, with a float too. */
typedef float floats __attribute__((vector_size(CHUNK * sizeof(float))));

/* The compiler makes one vector of this loop. */
#define FOR_EACH_LANE(i) _Pragma("omp simd") for (int i = 0; i < CHUNK; i++) /* NOLINT */

/* For 0 <= y0 < y1 <= TILE. */
static inline uint64_t rows_between(int y0, int y1)
{
	return (~UINT64_C(0) << y0) & (~UINT64_C(0) >> (TILE - y1));
}

/* Every chunk that the box meets. The box is within the tile, and not empty. */
static inline struct stencil stencil_of_box(struct box box)
{
	struct stencil stencil = { .x0 = box.x0, .x1 = box.x1 };
	for (int column = 0; column < TILE_COLUMNS; column++)
		stencil.rows[column] = rows_between(box.y0, box.y1);
	return stencil;
}

static inline bool stencil_is_whole_rows(const struct stencil *stencil)
{
	if (stencil->x1 - stencil->x0 < TILE)
		return false;
	uint64_t differs = 0;
	for (int column = 1; column < TILE_COLUMNS; column++)
		differs |= stencil->rows[column] ^ stencil->rows[0];
	return !differs;
}
