/* Turns the display's time into fixed ticks. The game runs up to one tick ahead of the picture. */
#pragma once

#include <stdint.h>

/* After a stall the game makes up this much time, and lets the rest go. */
#define TICKER_CATCH_UP_NS 250000000

struct ticker {
	int rate;      /* ticks a second */
	int64_t ahead; /* in small parts of a tick */
};

/* How many ticks to run for a frame `periods` after the last. Frames are due each `interval_ns`. */
int ticker_advance(struct ticker *ticker, int64_t periods, int64_t period_ns, int64_t interval_ns);
/* The same with no clock: the ticks from `tick` to the next frame. One, unless `fps` is a cap. */
int ticker_unpaced(const struct ticker *ticker, uint64_t tick, int fps);
/* What tl_tick_fraction returns: above 0, and up to 1. */
float ticker_fraction(const struct ticker *ticker);
