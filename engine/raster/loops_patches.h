/* Adding up the coverage of glyphs. Included after a chunk_*.h, once for each instruction set. */
#pragma once

#include "raster/kernels.h"

/* A patch that does not start on a chunk is shifted across three. */
ALWAYS_INLINE void add_patch(uint8_t *to, const struct patch *patch, uint64_t bits)
{
	enum {
		WORDS = sizeof(chunk) / sizeof(uint64_t)
	};
	for (int y = 0; y < PATCH; y += WORDS) {
		chunk left = chunk_load(&patch->rows[0][y]), right = chunk_load(&patch->rows[1][y]);
		const chunk none = chunk_splat(0);
		const chunk parts[] = { chunk_slide(none, left, bits),
					chunk_slide(left, right, bits),
					chunk_slide(right, none, bits) };
		for (int i = 0; i < 3; i++) {
			uint8_t *at = to + (i * MASK_ROWS + y) * CHUNK;
			chunk_store(at, chunk_add(chunk_load(at), parts[i]));
		}
	}
}

static void cover_patches(struct tile_mask *to, const struct placed_patch *patches, int count,
			  int x, int y, struct box box)
{
	mask_clear(to, box);
	for (const struct placed_patch *placed = patches; placed < patches + count; placed++) {
		int left = placed->x - x, top = placed->y - y, past = left & (CHUNK - 1);
		if (left > -PATCH && left < TILE && top > -PATCH && top < TILE)
			add_patch(to->coverage + mask_index(left - past, top), placed->patch,
				  past * 8);
	}
}
