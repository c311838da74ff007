/* --watch: an asset whose files change is read again, behind the handle that the game holds. */
#pragma once

#include <tearless/sheet.h>

#include "base/lend.h"
#include "base/owner.h"

struct origin;

struct watched_kind {
	/* If it fails, with a message, the asset is as it was. */
	bool (*reload)(tl_app *app, const struct origin *origin);
	/* Each file that it was read from, then NULL. May itself be NULL, if there is just one. */
	const char *(*file)(const void *asset, size_t index);
};

/* How an asset was loaded. It is freed with the asset. */
struct origin {
	const struct watched_kind *kind;
	void *asset;
	int font_index, cell_width, cell_height;
	tl_sheet_options sheet_options;

	uint64_t loaded_stamp, seen_stamp; /* of its files' sizes and times */
	uint64_t reloaded_before;	   /* the number of the next tick then, plus 1 */
	int64_t retry_ns;		   /* after a failure */
	char problem[512];
	char path[];
};

/* Does nothing without --watch, or if memory has run out: the game does not need it. */
void watch_add(const tl_app *app, struct owned *owned, const char *path, const struct origin *how)
	LEND(watch_add);
/* Looks at the files, if it is time. True if an asset or the problem has changed. */
bool watch_poll(tl_app *app, int64_t now_ns);
/* When it is next time. */
int64_t watch_next_ns(const tl_app *app);
/* Why a file that changed could not be read, or NULL. */
const char *watch_problem(const tl_app *app);
