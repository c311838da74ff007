#pragma once

#include "scene.h"

/*
 * A pixel's difference is that of its most different colour channel. A missing sprite shows in one
 * block, and a picture that is out of place in the whole.
 */
struct difference {
	double block; /* the mean of the worst 8 x 8 block */
	double whole; /* the mean of the screen */
	int x, y;     /* of that block */
};

/* With `theirs` moved left by `shift` pixels. */
struct difference compare(const uint32_t *ours, const uint32_t *theirs, int shift);
bool is_tolerable(struct difference difference, const struct tolerance *tolerance);
