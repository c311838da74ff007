/*
 * The thread that opens a film and keeps a few pictures ready. Its times are on the film's clock,
 * which starts at 0 and runs on through the loops.
 */
#pragma once

#include <pthread.h>

#include "video/convert.h"
#include "video/film.h"

#define REEL_PICTURES 4
#define REEL_SPARES (REEL_PICTURES + 2)

struct reel_settings {
	struct extent most;
	int64_t tick_ns; /* how often a picture is taken, or 0 if that is not known */
	bool loops;
	bool waited_for; /* no picture can be late, since the clock waits for it */
};

/* It is shown from when the one before it ends. The last of a film never ends. */
struct picture {
	struct bitmap *bitmap;
	int64_t until_ns;
};

struct reel {
	struct reel_settings settings;
	struct film film; /* settled before the first picture comes */
	pthread_t thread;
	atomic_bool gone; /* the thread has nothing left to do but be joined */

	pthread_mutex_t lock; /* over the rest */
	pthread_cond_t changed;
	int64_t clock_ns;
	bool sought; /* the clock has jumped, and the thread has yet to follow */
	struct picture ready[REEL_PICTURES];
	int ready_count;
	struct bitmap *spares[REEL_SPARES];
	int spare_count;
	bool broken;
	char error[1024]; /* which never changes once it is broken */
};

/* Takes the path, even if it fails. Fails with a message. */
bool reel_start(struct reel *reel, char *path, const struct reel_settings *settings);
/* Tells the thread to end, without waiting for it. */
void reel_stop(struct reel *reel);
/* From either thread. The cause is tl_error(), unless it is broken already. */
void reel_break(struct reel *reel);
/* After reel_stop. It waits, unless the thread is `gone`. */
void reel_finish(struct reel *reel);

void reel_seek(struct reel *reel, int64_t clock_ns);
/*
 * Moves the clock on. If the picture that ends at `picture->until_ns` is then over, the best that
 * there is to follow it is put in `picture`, for the caller to own. False once it is broken.
 */
bool reel_take(struct reel *reel, int64_t clock_ns, struct picture *picture);
/* Takes a bitmap that nothing else holds, to be filled again. */
void reel_give_back(struct reel *reel, struct bitmap *bitmap);

/* The thread, in projector.c. Its data is the reel. */
void *projector_run(void *data);
