/* A game that writes down all that a replay tells it, a line for each thing. */
#pragma once

#include <stdio.h>

#include <tearless/tearless.h>

struct scribe {
	FILE *to;
	bool has_widgets; /* what they do is written too, and the last frame's hash */

	tl_ui *ui;
	tl_vec2 size;
	float load, volume;
	bool music;
	int selected;
	char name[24];
};

/* Runs it headless with these flags, which end with NULL. Returns its status. */
int scribe_run(struct scribe *scribe, const char *const *flags);
