/* Finding what shows of a sprite. Compiled once for each instruction set. */
#pragma once

#include "raster/kernels.h"

/* All eight columns, however few the sprite meets: a loop of varying length is mispredicted. */
static bool sift(uint64_t hidden[restrict TILE_COLUMNS], struct stencil *restrict shows,
		 const struct sprite *sprite)
{
#define EIGHT(n) n, n, n, n, n, n, n, n
	static const uint64_t edge[2 * TILE_COLUMNS] = { [TILE_COLUMNS] = EIGHT(~UINT64_C(0)) };
#undef EIGHT
	const struct sprite s = *sprite;
	const unsigned x0 = s.box.x0, x1 = s.box.x1;
	const uint64_t *from_first = edge + TILE_COLUMNS - x0 / CHUNK;
	const uint64_t *past_last = edge + TILE_COLUMNS - (x1 + CHUNK - 1) / CHUNK;
	const uint64_t *from_first_whole = edge + TILE_COLUMNS - (x0 + CHUNK - 1) / CHUNK;
	const uint64_t *past_last_whole = edge + TILE_COLUMNS - x1 / CHUNK;
	const uint64_t rows = rows_between(s.box.y0, s.box.y1), hiding = s.hides ? rows : 0;
	const uint64_t *upper = s.inked, *lower = upper + s.below;
	const uint64_t down = s.skip, up = 63 - s.skip, top = s.box.y0;

	uint64_t any = 0;
#pragma omp simd reduction(| : any)
	for (int i = 0; i < TILE_COLUMNS; i++) {
		uint64_t inked = upper[i] >> down | lower[i] << 1 << up;
		uint64_t opaque = upper[i + s.opaque] >> down | lower[i + s.opaque] << 1 << up;
		uint64_t left = inked << top & rows & from_first[i] & ~past_last[i] & ~hidden[i];
		hidden[i] |= opaque << top & hiding & from_first_whole[i] & ~past_last_whole[i];
		shows->rows[i] = left;
		any |= left;
	}
	return any != 0;
}
