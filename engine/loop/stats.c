#include "loop/stats.h"

#include <inttypes.h>
#include <stdio.h>

#include <tearless/shapes.h>
#include <tearless/text.h>

#include "base/clock.h"
#include "base/util.h"

#define OVERLAY_REFRESH_NS (NS_PER_SECOND / 2)

static int bucket_of(int64_t cost_ns)
{
	uint32_t us = (uint32_t)CLAMP(cost_ns / 1000, 0, UINT32_MAX);
	int doublings = us < 64 ? 0 : 26 - __builtin_clz(us);
	return doublings * 32 + (int)(us >> doublings);
}

static double middle_of_bucket_ms(int bucket)
{
	int doublings = MAX(bucket / 32 - 1, 0);
	return (bucket - doublings * 32 + 0.5) * (1 << doublings) / 1000;
}

double stats_percentile_ms(const struct stats_span *span, double share)
{
	uint64_t seen = 0;
	for (int bucket = 0; bucket < STATS_BUCKETS; bucket++) {
		seen += span->costs[bucket];
		if (seen > 0 && (double)seen >= share * (double)span->frames)
			return middle_of_bucket_ms(bucket);
	}
	return 0;
}

static double frames_a_second(const struct stats_span *span)
{
	return span->running_ns ? (double)span->frames * 1e9 / (double)span->running_ns : 0;
}

static void add_to_span(struct stats_span *span, int64_t cost_ns, int64_t elapsed_ns)
{
	span->frames++;
	span->running_ns += elapsed_ns;
	span->costs[bucket_of(cost_ns)]++;
}

void stats_add_frame(struct stats *stats, int64_t cost_ns, int64_t elapsed_ns, uint64_t missed)
{
	struct stats_span *recent = &stats->recent;
	add_to_span(&stats->run, cost_ns, elapsed_ns);
	add_to_span(recent, cost_ns, elapsed_ns);
	if (recent->running_ns < OVERLAY_REFRESH_NS && stats->run.frames > 1)
		return;
	snprintf(stats->overlay, sizeof stats->overlay,
		 "%.1f fps, %" PRIu64 " missed\n%.2f ms, p99 %.2f", frames_a_second(recent), missed,
		 stats_percentile_ms(recent, 0.5), stats_percentile_ms(recent, 0.99));
	*recent = (struct stats_span){ 0 };
}

void stats_draw(const struct stats *stats, tl_canvas *canvas)
{
	tl_text_options text = { .size = tl_canvas_size(canvas).y / 45 };
	tl_vec2 size = tl_text_measure_with(stats->overlay, &text);
	if (size.x == 0)
		return;
	tl_draw_rect(canvas, (tl_rect){ 0, 0, size.x + 6, size.y + 2 }, TL_RGBA(0, 0, 0, 190));
	tl_draw_text_with(canvas, stats->overlay, tl_xy(3, 1), TL_RGB(160, 255, 160), &text);
}

void stats_print(const struct stats *stats, uint64_t missed)
{
	const struct stats_span *run = &stats->run;
	fprintf(stderr,
		"frames=%" PRIu64 " flips=%" PRIu64 " missed=%" PRIu64
		" fps=%.1f p50_ms=%.2f p99_ms=%.2f\n",
		run->frames, stats->flips, missed, frames_a_second(run),
		stats_percentile_ms(run, 0.5), stats_percentile_ms(run, 0.99));
}
