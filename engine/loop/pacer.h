/*
 * When to start each frame. A frame aims at one refresh of the display, its target, and starts as
 * late as its measured cost allows, so that it shows the newest input. Pure: time is passed in.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct pacer {
	int64_t period_ns;   /* between refreshes */
	int64_t interval_ns; /* between frames: the period, or more under a cap */
	bool has_vblank;

	int64_t grid_ns;     /* the time of some refresh */
	bool locked;	     /* a flip has confirmed it */
	int64_t target_ns;   /* of the last frame */
	int64_t earliest_ns; /* the next target is the first refresh from here */
	int64_t cap_carry_ns, drift_ns;
	int64_t usual_cost_ns, peak_cost_ns;
	uint64_t missed; /* refreshes that should have had a new frame, and did not */
};

/* After a change of display, or a pause. The first frame is due at once. `fps` may be 0. */
void pacer_restart(struct pacer *pacer, int64_t refresh_ns, bool has_vblank, int fps,
		   int64_t now_ns);

/* Whether it is too late to start the next frame in time for its refresh. */
bool pacer_is_behind(const struct pacer *pacer, int64_t now_ns);
int64_t pacer_start_ns(const struct pacer *pacer);
/* Picks the target. Returns how many periods after the last frame this one will be seen. */
int64_t pacer_begin(struct pacer *pacer, int64_t now_ns);
/* Before this, a flip would land a refresh too soon. */
int64_t pacer_present_ns(const struct pacer *pacer);
void pacer_spent(struct pacer *pacer, int64_t cost_ns);
/* The frame aimed at `target_ns` was shown. `queued`: another is finished, and waits behind it. */
void pacer_flipped(struct pacer *pacer, int64_t target_ns, int64_t shown_ns, bool queued);
