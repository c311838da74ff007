/* Which files are slides, and in what order. */
#pragma once

#include "cli/show/folder.h"
#include "cli/show/script.h"

/* It points into the folder and the script. */
struct slide {
	struct file *file;
	const struct file *caption_file; /* or NULL */
	struct manner manner;
	bool is_timed;	/* it has `seconds` of its own, which cut a film short */
	bool repeats;	/* a film that goes round for as long as a picture would stay */
	uint64_t stamp; /* it changes when the slide must be loaded again */
};

struct playlist {
	ARRAY(struct slide) slides;
};

/* `tell` hears why a file is left out, once; with no `why`, of a listed name that has no file. */
bool playlist_build(struct playlist *playlist, struct folder *folder, const struct script *script,
		    uint64_t seed, void (*tell)(void *data, const char *name, const char *why),
		    void *data);
/* The nearest place from `from`, by steps of 1 or -1 and round, that is not broken; or -1. */
int playlist_next(const struct playlist *playlist, int from, int step);
