/* A small text file, a line at a time, however its editor saved it. */
#pragma once

#include "input/hub.h"

#define TEXT_LINES_MAX_MB 4

struct text_lines {
	const char *path;
	int number; /* of the line last returned, from 1 */
	char *text, *next;
};

/* On failure logs why, unless an optional file is simply not there. */
bool text_lines_open(struct text_lines *lines, const char *path, bool optional,
		     const struct hub_callbacks *owner);
void text_lines_close(struct text_lines *lines);

/* The next line that is not blank or a # comment, less its indent. The caller may change it. */
char *text_lines_next(struct text_lines *lines);

/* For text in which neither spaces nor, if `fold_case`, capitals mean anything. */
void text_squeeze(char *text, bool fold_case);
