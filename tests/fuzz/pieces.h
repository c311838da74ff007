/* An input as a row of pieces: each is a byte for its kind, two for its size, and its bytes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/util.h"

struct piece {
	uint8_t kind;
	const uint8_t *bytes;
	size_t size;
};

/* The first is the one after `{ .bytes = data }`. The last is as long as is left. */
static inline bool next_piece(struct piece *piece, const uint8_t *end)
{
	const uint8_t *at = piece->bytes + piece->size;
	if (end - at < 3)
		return false;
	size_t size = at[1] | at[2] << 8;
	*piece = (struct piece){ at[0], at + 3, MIN(size, (size_t)(end - at - 3)) };
	return true;
}

/* What the piece does not fill is zero. */
static inline void piece_read(const struct piece *piece, void *to, size_t size)
{
	options_read(to, size, piece->bytes, piece->size);
}
