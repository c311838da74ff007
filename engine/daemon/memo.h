/* A small file that is kept up to date by errands, so that a slow disk holds nothing up. */
#pragma once

#include <limits.h>

#include "daemon/errand.h"

struct memo_place {
	char path[PATH_MAX];
	char spare[PATH_MAX]; /* for when that cannot be written; or empty */
	/* It is then the daemon's alone, outlasts a power cut, and its folder is made. */
	bool is_state;
};

struct memo {
	struct memo_order {
		struct memo_place place;
		char *text; /* NULL for no file */
	} next, current;
	bool has_next;
	struct errand errand;
	bool failing; /* the last that ended did */
};

/* Takes the text. It replaces any that has not been begun. */
void memo_set(struct memo *memo, const struct memo_place *place, char *text);
/* Notes an end, and begins the next. A failure is logged, unless the one before failed too. */
void memo_tend(struct memo *memo, struct lookout *lookout);
/* Of the last text that was set. */
enum progress memo_progress(const struct memo *memo);
/* Waits until that is on the disk. */
void memo_finish(struct memo *memo, struct lookout *lookout);

/* As much of a file as fits, with a NUL. False if there is none; if unreadable, it is empty. */
bool memo_read(const char *path, char *text, size_t size);
