#include "mesh/sort.h"

#include "base/util.h"

void sort_keyed(struct keyed *items, struct keyed *spare, size_t count)
{
	for (int shift = 0; count > 1 && shift < 32; shift += 8) {
		uint32_t starts[256] = { 0 };
		for (size_t i = 0; i < count; i++)
			starts[items[i].key >> shift & 255]++;
		for (uint32_t digit = 0, total = 0; digit < 256; digit++) {
			total += starts[digit];
			starts[digit] = total - starts[digit];
		}
		for (size_t i = 0; i < count; i++)
			spare[starts[items[i].key >> shift & 255]++] = items[i];
		/* Four swaps leave the result where it began. */
		SWAP(items, spare);
	}
}
