/* A file of the state folder: `key = value` lines, perhaps under [headings], and a version. */
#pragma once

#include <limits.h>
#include <stdio.h>

#include "input/text_lines.h"

#define STATE_FILE_VERSION 1

struct state_file {
	const struct hub_callbacks *owner;
	char path[PATH_MAX];
	struct text_lines lines;
	int mistakes;
	bool unusable; /* it is there, but cannot be read, or is of another version */

	/* The current line. A key has no capitals or spaces; a heading is a key with no value. */
	char *key, *value;
};

/* A file that is not there has no lines. It must not move once opened. */
void state_file_open(struct state_file *file, const char *folder, const char *name,
		     const struct hub_callbacks *owner);
void state_file_close(struct state_file *file);

bool state_file_next(struct state_file *file);
/* Logs a mistake in the current line. */
__attribute__((format(printf, 2, 3))) void state_file_complain(struct state_file *file,
							       const char *format, ...);

/* A file's text, to be freed: a comment, the version, and the rest. NULL if memory ran out. */
char *state_file_format(const char *remark, void (*write)(FILE *to, const void *data),
			const void *data);

/* Copies text so that it can be a value: with no comment signs, control characters or padding. */
void state_file_clean(char *to, size_t size, const char *from);
/* Whether two values differ in nothing but capitals and spaces. */
bool state_file_same(const char *one, const char *other);
