#include "loop/pacer.h"

#include "base/clock.h"
#include "base/util.h"

/* For the driver to take the flip, and for the scheduler to be late. */
#define MARGIN_NS (3 * NS_PER_MS)
/* A virtual display's mode may say 75 Hz or more, but nothing refreshes at that rate. */
#define UNSYNCED_PERIOD_NS (NS_PER_SECOND / 60 + 1)

void pacer_restart(struct pacer *pacer, int64_t refresh_ns, bool has_vblank, int fps,
		   int64_t now_ns)
{
	int64_t cap_ns = fps ? NS_PER_SECOND / fps : 0;
	int64_t period_ns =
		has_vblank ? refresh_ns : MAX(MAX(refresh_ns, UNSYNCED_PERIOD_NS), cap_ns);
	int64_t interval_ns = MAX(period_ns, cap_ns);
	/* 30 frames a second at 59.94 Hz is every second refresh, with no odd one out. */
	int64_t even_ns = (interval_ns + period_ns / 2) / period_ns * period_ns;
	if (MAX(even_ns - interval_ns, interval_ns - even_ns) < interval_ns / 400)
		interval_ns = even_ns;

	int64_t first_ns = now_ns + pacer->usual_cost_ns + MARGIN_NS;
	*pacer = (struct pacer){
		.period_ns = period_ns,
		.interval_ns = interval_ns,
		.has_vblank = has_vblank,
		.grid_ns = first_ns,
		.target_ns = first_ns - period_ns,
		.earliest_ns = first_ns - period_ns / 2,
		.usual_cost_ns = pacer->usual_cost_ns,
		.peak_cost_ns = pacer->peak_cost_ns,
		.missed = pacer->missed,
	};
}

static int64_t first_refresh_from(const struct pacer *pacer, int64_t time_ns)
{
	int64_t periods = (time_ns - pacer->grid_ns) / pacer->period_ns;
	int64_t refresh_ns = pacer->grid_ns + periods * pacer->period_ns;
	return refresh_ns < time_ns ? refresh_ns + pacer->period_ns : refresh_ns;
}

bool pacer_is_behind(const struct pacer *pacer, int64_t now_ns)
{
	return now_ns + pacer->usual_cost_ns + MARGIN_NS >
	       first_refresh_from(pacer, pacer->earliest_ns);
}

int64_t pacer_start_ns(const struct pacer *pacer)
{
	/* A game that cannot keep up loses most by waiting, so it runs one whole frame ahead. */
	bool overloaded = pacer->usual_cost_ns > pacer->interval_ns;
	int64_t most_ns = pacer->interval_ns + pacer->period_ns;
	int64_t lead_ns = overloaded ? most_ns : MIN(pacer->peak_cost_ns + MARGIN_NS, most_ns);
	return first_refresh_from(pacer, pacer->earliest_ns) - lead_ns;
}

/* Whole periods, so that jitter in timestamps never reaches the game. The rest is carried. */
static int64_t count_periods(struct pacer *pacer, int64_t elapsed_ns)
{
	int64_t periods = MAX((elapsed_ns + pacer->period_ns / 2) / pacer->period_ns, 1);
	pacer->drift_ns += elapsed_ns - periods * pacer->period_ns;
	int64_t correction = pacer->drift_ns / pacer->period_ns;
	pacer->drift_ns -= correction * pacer->period_ns;
	return MAX(periods + correction, 0);
}

int64_t pacer_begin(struct pacer *pacer, int64_t now_ns)
{
	int64_t due_ns = first_refresh_from(pacer, pacer->earliest_ns);
	int64_t ready_ns = now_ns + MIN(pacer->usual_cost_ns, pacer->interval_ns);
	int64_t target_ns = MAX(due_ns, first_refresh_from(pacer, ready_ns));
	int64_t periods = count_periods(pacer, target_ns - pacer->target_ns);
	pacer->missed += (target_ns - due_ns) / pacer->period_ns;

	int64_t gap_ns = pacer->interval_ns + pacer->cap_carry_ns;
	pacer->cap_carry_ns = gap_ns % pacer->period_ns;
	pacer->target_ns = target_ns;
	pacer->earliest_ns = target_ns + gap_ns - pacer->cap_carry_ns - pacer->period_ns / 2;
	return periods;
}

int64_t pacer_present_ns(const struct pacer *pacer)
{
	return pacer->target_ns - pacer->period_ns + pacer->period_ns / 16;
}

void pacer_spent(struct pacer *pacer, int64_t cost_ns)
{
	/* One stall says little about the next frame. */
	cost_ns = MIN(cost_ns, 2 * pacer->interval_ns);
	pacer->usual_cost_ns += (cost_ns - pacer->usual_cost_ns) / 8;
	pacer->peak_cost_ns = MAX(cost_ns, pacer->peak_cost_ns - pacer->peak_cost_ns / 64);
}

void pacer_flipped(struct pacer *pacer, int64_t target_ns, int64_t shown_ns, bool queued)
{
	if (!pacer->has_vblank)
		return;
	/* A driver may claim a vblank and flip at once: early flips pull the grid only gently. */
	pacer->grid_ns =
		pacer->locked ? MAX(shown_ns, target_ns - pacer->period_ns / 512) : shown_ns;
	int64_t free_ns = pacer->grid_ns + queued * pacer->period_ns + pacer->period_ns / 2;
	if (free_ns > pacer->earliest_ns) {
		if (pacer->locked)
			pacer->missed += (free_ns - pacer->earliest_ns + pacer->period_ns / 2) /
					 pacer->period_ns;
		pacer->earliest_ns = free_ns;
	}
	pacer->locked = true;
}
