/* Bilinear sampling reads four pixels, so below half size it skips some, and looks jagged. */
#include <stdlib.h>

#include "base/array.h"
#include "render/image.h"

/* Along an axis, in units that make a source pixel `to` long and a target pixel `from` long. */
static int overlap(int source, int target, int from, int to)
{
	return MIN((source + 1) * to, (target + 1) * from) - MAX(source * to, target * from);
}

/* For each byte of a source row, its weighted sum over the rows that target row `y` covers. */
static void sum_rows(uint32_t *restrict sums, const struct bitmap *from, int y, int height)
{
	int count = from->width * 4;
	memset(sums, 0, count * sizeof *sums);
	for (int row = y * from->height / height; row * height < (y + 1) * from->height; row++) {
		const uint8_t *bytes = (const uint8_t *)bitmap_row(from, row);
		uint32_t weight = overlap(row, y, from->height, height);
		for (int i = 0; i < count; i++)
			sums[i] += bytes[i] * weight;
	}
}

static uint32_t average(const uint32_t *sums, const struct bitmap *from, int x, int width)
{
	uint64_t area = (uint64_t)from->width * from->height, totals[4] = { 0 };
	for (int column = x * from->width / width; column * width < (x + 1) * from->width; column++)
		for (int i = 0; i < 4; i++)
			totals[i] += (uint64_t)sums[column * 4 + i] *
				     overlap(column, x, from->width, width);
	uint32_t pixel = 0;
	for (int i = 0; i < 4; i++)
		pixel |= (uint32_t)((totals[i] + area / 2) / area) << 8 * i;
	return pixel;
}

tl_image *image_shrink(const tl_image *image, int width, int height)
{
	const struct bitmap *from = image->bitmap;
	uint32_t *sums = allocate(from->width, 4 * sizeof *sums);
	struct bitmap *to = sums ? bitmap_create(width, height) : NULL;
	for (int y = 0; to && y < height; y++) {
		sum_rows(sums, from, y, height);
		for (int x = 0; x < width; x++)
			bitmap_row(to, y)[x] = average(sums, from, x, width);
	}
	free(sums);
	if (to)
		bitmap_analyse(to);
	return image_from_bitmap(to);
}
