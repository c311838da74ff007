#include "loop/ticker.h"

#include <stdlib.h>

#include "base/util.h"

/* Every number up to 16 divides it, so a display at a multiple of the rate keeps exact step. */
#define TICK INT64_C(720720000)

static int64_t to_parts(int64_t ns, int rate)
{
	return ns * rate / 1000 * (TICK / 1000) / 1000;
}

/*
 * 59.94 Hz is taken for 60. A tenth of a percent in speed cannot be seen, and a frame with two
 * ticks in it, every few seconds, can.
 */
static int64_t keep_step(int64_t period)
{
	int64_t in_step = period >= TICK ? (period + TICK / 2) / TICK * TICK
					 : TICK / ((TICK + period / 2) / period);
	return llabs(in_step - period) <= period / 400 ? in_step : period;
}

int ticker_advance(struct ticker *ticker, int64_t periods, int64_t period_ns, int64_t interval_ns)
{
	int64_t most = (MAX(TICKER_CATCH_UP_NS, interval_ns) + period_ns - 1) / period_ns;
	ticker->ahead -= MIN(periods, most) * keep_step(to_parts(period_ns, ticker->rate));
	int ticks = (int)((TICK - 1 - ticker->ahead) / TICK);
	ticker->ahead += ticks * TICK;
	return ticks;
}

int ticker_unpaced(const struct ticker *ticker, uint64_t tick, int fps)
{
	if (!fps)
		return 1;
	int in_second = (int)(tick % (uint64_t)ticker->rate);
	int next_frame = in_second * fps / ticker->rate + 1;
	return (next_frame * ticker->rate + fps - 1) / fps - in_second;
}

float ticker_fraction(const struct ticker *ticker)
{
	return (float)((double)(TICK - ticker->ahead) / (double)TICK);
}
