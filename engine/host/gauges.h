/* The numbers that a game publishes. The game and the daemon check them by the same rules. */
#pragma once

#include <tearless/kiosk.h>
#include <tearless/live.h>

struct gauge {
	char name[TL_LIVE_MAX_NAME + 1];
	double value;
};

struct gauges {
	uint32_t count, unused;
	struct gauge all[TL_KIOSK_MAX_GAUGES];
};

/* NaN removes it. Sets `*changed` if it made a difference. Fails with a message. */
bool gauges_set(struct gauges *gauges, const char *name, double value, bool *changed);
/* Whether gauges_set could have made them. They may be any bytes. */
bool gauges_are_valid(const struct gauges *gauges);
