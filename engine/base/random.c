#include <tearless/random.h>

/* SplitMix64: a counter through a mixer, so that neighbouring seeds give unrelated sequences. */
uint32_t tl_random_bits(tl_random *random)
{
	uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
	bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
	bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
	return (uint32_t)((bits ^ bits >> 31) >> 32);
}

int tl_random_int(tl_random *random, int low, int high)
{
	if (high <= low)
		return low;
	uint64_t choices = (uint64_t)((int64_t)high - low + 1);
	/* Draws past the last whole multiple of `choices` would favour the low numbers. */
	uint64_t fair = (UINT64_C(1) << 32) / choices * choices;
	uint64_t bits;
	do
		bits = tl_random_bits(random);
	while (bits >= fair);
	return (int)(low + (int64_t)(bits % choices));
}

float tl_random_float(tl_random *random, float low, float high)
{
	return low + (high - low) * ((float)(tl_random_bits(random) >> 8) * 0x1p-24f);
}
