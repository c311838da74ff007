#pragma once

#include "scene.h"

/* The first ones are Tearless, on one thread more each. */
enum entrant_id {
	ONE_THREAD,
	TWO_THREADS,
	SDL2,
	SDL2_RLE,
	SDL3,
	SDL3_RLE,
	PIXMAN,
	ENTRANTS,
	FIRST_PEER = SDL2,
};

enum report_style {
	REPORT_TABLE,
	REPORT_TSV,
	REPORT_ALONE,
};

const char *entrant_name(enum entrant_id id);

void report_heading(enum report_style style);
/* An entrant that took no part has a time of 0. */
void report_scene(enum report_style style, const struct recipe *recipe,
		  const double best_ms[ENTRANTS]);
