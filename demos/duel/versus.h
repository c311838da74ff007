/* A bout against another machine, by rollback. */
#pragma once

#include <stdio.h>
#include <tearless/rollback.h>

#include "bout.h"
#include "computer.h"
#include "sounds.h"

struct versus {
	tl_app *app;
	const struct roster *roster;
	const struct sounds *sounds;
	int delay, window;
	bool journal;
	bool by_computer;
	struct computer computer;

	tl_rollback *rollback;
	struct bout bout; /* all that is rolled back */
	int side;
	uint8_t input;	   /* pressed, and not yet taken */
	int stalled_ticks; /* in a row */
	int settled_wins;

	/*
	 * A blow may come to light only when its tick runs again, and should still strike sparks.
	 */
	struct blow news[2];
	uint64_t no_news_before[2];
};

bool versus_init(struct versus *versus, tl_app *app, const struct roster *roster,
		 const struct sounds *sounds);

bool versus_begin(struct versus *versus, tl_net *net);
void versus_end(struct versus *versus);
void versus_update(struct versus *versus, unsigned held);
/* The fight as it is now, with the blows that the last update learnt of. */
struct fight versus_show(const struct versus *versus);
