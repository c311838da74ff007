#include "compare.h"

#define BLOCK 8

static int pixel_difference(uint32_t a, uint32_t b)
{
	int most = 0;
	for (int shift = 0; shift < 24; shift += 8)
		most = MAX(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
	return most;
}

static double block_difference(const uint32_t *ours, const uint32_t *theirs)
{
	int sum = 0;
	for (int y = 0; y < BLOCK; y++)
		for (int x = 0; x < BLOCK; x++)
			sum += pixel_difference(ours[y * SCREEN_WIDTH + x],
						theirs[y * SCREEN_WIDTH + x]);
	return (double)sum / (BLOCK * BLOCK);
}

struct difference compare(const uint32_t *ours, const uint32_t *theirs, int shift)
{
	struct difference found = { 0 };
	for (int y = 0; y < SCREEN_HEIGHT; y += BLOCK)
		for (int x = 0; x + shift + BLOCK <= SCREEN_WIDTH; x += BLOCK) {
			int at = y * SCREEN_WIDTH + x;
			double block = block_difference(ours + at, theirs + at + shift);
			found.whole += block * BLOCK * BLOCK / SCREEN_PIXELS;
			if (block > found.block)
				found = (struct difference){ block, found.whole, x, y };
		}
	return found;
}

bool is_tolerable(struct difference difference, const struct tolerance *tolerance)
{
	return difference.block <= tolerance->block && difference.whole <= tolerance->whole;
}
