#include <immintrin.h>

#include "audio/loops.h"
#include "base/util.h"

/* Eight parts of the sum. */
ALWAYS_INLINE __m256i convolve(const int16_t *samples, const int16_t *weights, int taps)
{
	__m256i sum = _mm256_setzero_si256();
	for (int tap = 0; tap < taps; tap += FILTER_TAP_GROUP)
		sum = _mm256_add_epi32(
			sum, _mm256_madd_epi16(_mm256_loadu_si256((const void *)(samples + tap)),
					       _mm256_load_si256((const void *)(weights + tap))));
	return sum;
}

/* In each half, the totals of that half of four vectors. Three of vphaddd take longer. */
ALWAYS_INLINE __m256i total_halves(const __m256i *v)
{
	__m256i a = _mm256_add_epi32(_mm256_unpacklo_epi32(v[0], v[1]),
				     _mm256_unpackhi_epi32(v[0], v[1]));
	__m256i b = _mm256_add_epi32(_mm256_unpacklo_epi32(v[2], v[3]),
				     _mm256_unpackhi_epi32(v[2], v[3]));
	return _mm256_add_epi32(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
}

/* Eight sums at a time: eight frames of mono, or four of stereo, whose sides share weights. */
ALWAYS_INLINE void resample_shaped(struct resampling job, int sides, int taps)
{
	int frames = 8 / sides;
	job.filter.taps = taps;
	for (int i = 0; i < job.count; i += frames) {
		__m256i sums[8];
#pragma GCC unroll 8
		for (int k = 0; k < frames; k++, job.place += job.step)
			for (int side = 0; side < sides; side++)
				sums[k + 4 * side] =
					convolve(job.from[side] + (job.place >> 32),
						 filter_row(&job.filter, job.place), taps);
		__m256i a = total_halves(sums), b = total_halves(sums + 4);
		__m256 totals = _mm256_cvtepi32_ps(_mm256_add_epi32(
			_mm256_blend_epi32(a, b, 0xf0), _mm256_permute2x128_si256(a, b, 0x21)));
		if (sides == 1)
			_mm256_storeu_ps(job.to[0] + i, totals);
		else
			_mm256_storeu2_m128(job.to[1] + i, job.to[0] + i, totals);
	}
}

/* The usual lengths are given as constants, so that their loops unroll. */
ALWAYS_INLINE void resample_sides(const struct resampling *job, int sides)
{
	if (job->filter.taps == 32)
		resample_shaped(*job, sides, 32);
	else if (job->filter.taps == 48)
		resample_shaped(*job, sides, 48);
	else if (job->filter.taps == 64)
		resample_shaped(*job, sides, 64);
	else
		resample_shaped(*job, sides, job->filter.taps);
}

static void resample(const struct resampling *job)
{
	if (job->sides == 1)
		resample_sides(job, 1);
	else
		resample_sides(job, 2);
}

const struct sample_kernels sample_kernels_avx2 = { resample, widen, add };
