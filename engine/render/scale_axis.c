#include "render/scale_axis.h"

#include <stdlib.h>

#include "base/array.h"

/*
 * Enlarging, a screen pixel takes each source pixel by the area that they share, so only those on
 * a boundary are mixed: pixel art stays sharp, and its pixels look the same size. Reducing is
 * bilinear. The result is a place in the source, times 32768.
 */
static int64_t source_place(int64_t i, int64_t from_size, int64_t to_size)
{
	if (from_size > to_size)
		return ((2 * i + 1) * from_size - to_size) * 16384 / to_size;
	int64_t index = i * from_size / to_size;
	int64_t overlap = (i + 1) * from_size - (index + 1) * to_size;
	return index * 32768 + MAX(overlap, 0) * 32768 / from_size;
}

bool scale_axis_init(struct scale_axis *axis, int from_size, int to_size)
{
	*axis = (struct scale_axis){
		.from_size = from_size,
		.to_size = to_size,
		.index = allocate(to_size + CHUNK, sizeof *axis->index),
		.weight = allocate(to_size + CHUNK, sizeof *axis->weight),
	};
	if (!axis->index || !axis->weight)
		return false;
	for (int i = 0; i < to_size + CHUNK; i++) {
		int64_t place = source_place(MIN(i, to_size - 1), from_size, to_size);
		axis->index[i] = (int32_t)(place / 32768);
		axis->weight[i] = (int16_t)(place % 32768);
		axis->mixes |= axis->weight[i] != 0;
	}
	return true;
}

void scale_axis_finish(struct scale_axis *axis)
{
	free(axis->index);
	free(axis->weight);
}

static int search(const struct scale_axis *axis, int from, bool counts_second)
{
	int low = 0, high = axis->to_size;
	while (low < high) {
		int middle = (low + high) / 2;
		if (axis->index[middle] + (counts_second && axis->weight[middle]) < from)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

int scale_axis_first_reader(const struct scale_axis *axis, int from)
{
	return search(axis, from, true);
}

int scale_axis_first_past(const struct scale_axis *axis, int from)
{
	return search(axis, from, false);
}
