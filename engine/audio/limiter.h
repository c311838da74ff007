/* Turns the mix down just before a peak would clip, and slowly up again. Else it only delays it. */
#pragma once

#include <stdint.h>

#define LIMITER_DELAY 63 /* frames */

struct limiter {
	float samples[LIMITER_DELAY + 1][2];
	/* Gains are held as how far below 1 they are, in integers, so their sum never drifts. */
	int32_t cuts[LIMITER_DELAY + 1], cut;
	int64_t cut_sum;
	int hold_frames;
	unsigned at;
};

/* Zero is its state at rest. `to` gets the two channels interleaved. */
void limiter_run(struct limiter *limiter, const float *left, const float *right, int count,
		 float *to);
