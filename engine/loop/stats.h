/* How long frames take, in fixed memory however long the run. */
#pragma once

#include <tearless/draw.h>

/* Microseconds: exact up to 64, then 32 steps to each doubling. */
#define STATS_BUCKETS (32 * 28)

struct stats_span {
	uint64_t frames;
	int64_t running_ns; /* pauses left out */
	uint64_t costs[STATS_BUCKETS];
};

struct stats {
	struct stats_span run, recent;
	uint64_t flips;
	char overlay[96];
};

void stats_add_frame(struct stats *stats, int64_t cost_ns, int64_t elapsed_ns, uint64_t missed);
/* The cost that this share (0 to 1) of the frames stayed within. */
double stats_percentile_ms(const struct stats_span *span, double share);

void stats_draw(const struct stats *stats, tl_canvas *canvas);
void stats_print(const struct stats *stats, uint64_t missed);
