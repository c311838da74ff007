/* A replay file, read: what the run starts with, and cues for its ticks. */
#pragma once

#include <tearless/game.h>
#include <tearless/input.h>

#include "assets/saves.h"
#include "loop/live/moment.h"
#include "loop/live/parcel.h"
#include "loop/names.h"

#define SCRIPT_VERSION 1
#define SCRIPT_MOST_BYTES (1 << 30)
/* Of a position or a motion. Sums of such numbers stay finite. */
#define SCRIPT_MOST_PIXELS 1e9f
/* Over thirty years at the highest tick rate. */
#define SCRIPT_LAST_TICK UINT64_C(1000000000000)
#define SCRIPT_NEVER UINT64_MAX
/* With no `end`, a headless run lasts this long after the last cue. */
#define SCRIPT_LINGER_TICKS 60

/* All that decides the size of the canvas, and of the frame that is drawn. */
struct script_screen {
	int width, height; /* 0 if the file names none */
	int rotation, margin;
	int scaling; /* a tl_scaling, or -1 for the game's */
	bool fitted;
};

/* What a game can learn of a film, as a tick leaves it. */
struct film_report {
	uint64_t film; /* counted over the run, from 0 */
	enum film_phase {
		FILM_OPENING,
		FILM_STANDING,
		FILM_ROLLING, /* so by the next tick it is a tick further */
		FILM_ENDED,
		FILM_BROKEN,
	} phase;
	int64_t time_ns;
};

enum cue_kind {
	CUE_EVENT,
	CUE_SCREEN,
	CUE_IDLE,  /* the seconds that were slept before this tick */
	CUE_LOAD,  /* tl_frame_load, from this tick on */
	CUE_CHECK, /* for `tearless test` */
	CUE_LIVE,
	CUE_CLOCK, /* the calendar is set */
	/* Answers, one for each call. */
	CUE_LOADED, /* how many files tl_loader_update handed over */
	CUE_KIOSK,  /* tl_kiosk_run */
	CUE_FLUSH,  /* tl_save_flush */
	CUE_NET,    /* what netplay learnt from its socket */
	CUE_FILM,   /* where one is, if the tick before does not tell */
	CUE_KINDS,
};

struct cue {
	uint64_t tick;	/* it happens once this many have run */
	uint32_t order; /* among those of one tick */
	enum cue_kind kind;
	union {
		tl_event event; /* a NaN position or delta follows from the events before */
		struct script_screen screen;
		const struct parcel *parcel;
		struct moment moment;
		struct film_report film;
		float amount;
		int count;
		const char *name;    /* of a check, or NULL */
		const char *failure; /* NULL for success */
		struct {
			uint64_t question; /* counted over the run: most have no answer */
			const void *bytes;
			size_t size;
		} net;
	};
};

struct script_flag {
	const char *name, *value;
	size_t line;
};

struct script {
	char *text;    /* the strings point into it */
	bool recorded; /* so it has every event, and none is implied */
	const char *game;
	bool has_seed, has_saves;
	uint64_t seed;
	int tick_rate; /* or 0 */
	struct script_screen screen;
	struct saves saves;
	ARRAY(struct script_flag) flags;
	ARRAY(const char *) arguments;

	ARRAY(struct cue) cues; /* in the order of time */
	struct parcels parcels; /* those of the cues */
	uint64_t end;		/* how many ticks the run has, or SCRIPT_NEVER */
};

extern const struct names scaling_names, film_phase_names;

/* NULL, with a message that gives the line. */
struct script *script_load(const char *path);
void script_destroy(struct script *script);
/* Where a run that must end by itself does. */
uint64_t script_headless_end(const struct script *script);
