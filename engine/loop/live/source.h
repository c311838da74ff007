/*
 * Where parcels wait between the threads that make them and the game's. Those threads may hang in
 * the kernel for ever, so nobody joins them: the last to let go of a thing frees it.
 */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "loop/live/parcel.h"

/* What one source may have waiting. */
#define SOURCE_MOST_PARCELS 1024
#define SOURCE_MOST_BYTES (1 << 20)

enum source_kind {
	SOURCE_FILE,
	SOURCE_FOLDER,
	SOURCE_FEED,
	SOURCE_JOB,
	/* The engine's own, which have no name. */
	SOURCE_MESSAGES,
	SOURCE_CLOCK,
};

struct tl_job {
	struct source *source;
	STAILQ_ENTRY(tl_job) link;
	bool (*run)(tl_job *job, const void *input);
	void *(*make)(tl_job *job, const void *input);
	void (*destroy)(void *object);
	void *input;
	struct parcel *answer;
};

struct mailroom {
	pthread_mutex_t lock;
	pthread_cond_t changed;
	int wake_fd;
	/* Under the lock. */
	int references;
	size_t waiting; /* parcels, in all sources */
	bool rung;	/* `wake_fd` has been written to */
	STAILQ_HEAD(, tl_job) jobs;
	int workers;
};

struct source {
	/* Fixed before its thread starts. */
	struct mailroom *mailroom;
	enum source_kind kind;
	char name[TL_LIVE_MAX_NAME + 1];
	char *path;
	int fd; /* a feed's that has no path, or the clock's timer */
	tl_watch_options watch;
	tl_feed_options feed;
	tl_job job;
	void (*work)(struct source *source);
	int stop_fd; /* readable once it is stopped */

	atomic_bool stopped;
	/* Under the mailroom's lock. */
	int references;
	struct parcels parcels;
	size_t count, size;
	bool answered; /* it has posted, or found that it cannot yet */

	/* The game's thread alone uses these. */
	TAILQ_ENTRY(source) link;
	bool awaited;  /* the next tick waits for its first answer */
	bool replayed; /* the replay says when its events come */
};

/* What to do with a parcel for which a source has no room. */
enum overflow {
	OVERFLOW_REPLACE, /* there is room for one, and the newest is all that matters */
	OVERFLOW_WAIT,
	OVERFLOW_DROP, /* the oldest goes: if there is one, of those whose name comes again */
};

/* A parcel in an empty mailroom makes `wake_fd`, an eventfd, readable. Fails with a message. */
struct mailroom *mailroom_create(int wake_fd);
/* Whether a parcel waits. It also empties `wake_fd`. */
bool mailroom_has_news(struct mailroom *mailroom);
/* Waits until its threads have ended, or the deadline. False if a job is still running. */
bool mailroom_drain(struct mailroom *mailroom, int64_t deadline_ns);
void mailroom_release(struct mailroom *mailroom);

struct source *source_create(struct mailroom *mailroom, enum source_kind kind, const char *name);
/* Runs `work` on a thread of its own. Fails with a message. */
bool source_start(struct source *source, void (*work)(struct source *source));
/* Drops what waits, tells its thread, and releases it. */
void source_stop(struct source *source);
void source_release(struct source *source);

/* Takes the parcel over. NULL only counts as an answer. */
void source_post(struct source *source, struct parcel *parcel, enum overflow overflow);
/* The event by which a source of its kind says that it has failed. */
struct parcel *source_failure(const struct source *source, const char *failure);
void source_post_failure(struct source *source, const char *failure);
/* For its thread. False once it is stopped. */
bool source_sleep(struct source *source, int64_t duration_ns);

/* Waits for its first answer, or for a signal to quit. */
void source_await(struct source *source);
/* Moves the oldest parcels. True if it has answered, and none is left. */
bool source_collect(struct source *source, struct parcels *into, size_t most);
