#pragma once

#include <tearless/image.h>
#include <tearless/mask.h>
#include <tearless/sheet.h>

#include "base/owner.h"
#include "base/table.h"
#include "render/canvas.h"
#include "world/sprites/beats.h"

#define DEFAULT_FRAME_BEATS (BEATS_PER_SECOND / 10)

struct frame {
	struct bitmap *bitmap; /* a reference: to the whole picture, or to an upright cut of it */
	struct box place;      /* of the untrimmed frame, which may overhang the bitmap */
	struct point pivot;
	bool has_pivot, pivot_by_game;
	int64_t beats;
	char *name;	   /* or NULL */
	tl_mask *masks[4]; /* for each pair of flips; made when first needed */
};

struct clip_step {
	int frame;
	int64_t beats;
};

struct clip {
	char *name;
	int first, count;
	struct clip_step *steps; /* NULL for the frames from `first`, at their own pace */
	bool reverse, ping_pong, by_game;
	int passes; /* 0 for ever */
};

/* A named rectangle on a run of frames. */
struct slice {
	char *name;
	char *kind; /* a second name that it answers to, or NULL */
	int first, last;
	tl_rect box;
	tl_rect middle; /* within the box, what a nine-slice stretches; or zero */
	bool by_game;
};

struct name_index {
	struct table places; /* from a name's hash to its first place, plus 1 */
	bool is_partial;     /* memory ran out */
};

/* All that comes from files. Nothing outside points into it, so it can be replaced whole. */
struct sheet_contents {
	ARRAY(struct frame) frames;
	ARRAY(struct clip) clips;
	ARRAY(struct slice) slices;
	ARRAY(char *) files; /* the paths that it was read from */
	struct name_index frame_index, clip_index;
};

struct tl_sheet {
	struct sheet_contents *contents;
	struct owned owned;
};

/* With no frames yet. */
tl_sheet *sheet_create_empty(void);
void sheet_contents_destroy(struct sheet_contents *contents);
/* Takes the contents of `fresh`, and destroys it. NULL fails. */
bool sheet_replace(tl_sheet *sheet, tl_sheet *fresh);

/* These four fail with a message, past the limit or out of memory. They copy strings. */
bool sheet_add_file(struct sheet_contents *contents, const char *path);
/* It takes a reference of its own to the bitmap. */
bool sheet_add_frame(struct sheet_contents *contents, struct frame frame, const char *name);
/* It takes over the steps, even if it fails. */
bool sheet_add_clip(struct sheet_contents *contents, struct clip clip, const char *name);
bool sheet_add_slice(struct sheet_contents *contents, struct slice slice, const char *name,
		     const char *kind);

/* Into room that is reserved. It takes over the name and the steps. */
void sheet_append_clip(struct sheet_contents *contents, struct clip clip);

/* NULL if there is none. */
static inline struct frame *sheet_frame(const tl_sheet *sheet, int index)
{
	return sheet && (size_t)index < sheet->contents->frames.count
		       ? &sheet->contents->frames.items[index]
		       : NULL;
}

/* Its index, or -1. */
int sheet_find_clip(const tl_sheet *sheet, const char *name);
/* Changes it by TL_PLAY_... flags. */
void clip_play_as(struct clip *clip, unsigned play);
/* NULL is any kind. */
bool slice_is_of_kind(const struct slice *slice, const char *kind);
