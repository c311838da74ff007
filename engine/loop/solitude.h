/* How long a game has been left alone. It follows from the ticks, so a replay gives the same. */
#pragma once

#include "loop/presence.h"

struct solitude {
	struct presence presence;
	tl_input_kind last_input;
	bool pressed; /* in this tick, somebody pressed something */
	uint64_t ticks;
	double slept_seconds;
};

void solitude_init(struct solitude *solitude);
/* Once the tick has its input. */
void solitude_begin_tick(tl_app *app);
