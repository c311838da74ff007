/*
 * Live data: files that change, serial ports, background jobs, an operator's messages and the
 * calendar. It arrives as events, which wake a game from tl_idle and are replayed like input.
 */
#ifndef TEARLESS_LIVE_H
#define TEARLESS_LIVE_H

#include "api.h"

#define TL_LIVE_MAX_NAME 63	   /* bytes */
#define TL_LIVE_MAX_SOURCES 64	   /* files, folders, feeds and jobs together */
#define TL_LIVE_MAX_BYTES 16777216 /* of a file, or of a job's answer */
#define TL_LIVE_MAX_ENTRIES 65536  /* of a folder */
#define TL_LIVE_MAX_LINE 65536	   /* bytes */

/* Later releases may add types: skip those that you do not know. */
typedef enum tl_live_event_type {
	TL_LIVE_FILE = 1, /* bytes and modified, or error */
	TL_LIVE_FOLDER,	  /* entry_count, or error */
	TL_LIVE_OPENED,	  /* a feed is there, for the first time or again */
	TL_LIVE_DATA,	  /* bytes and lost: a line without its ending, or what a raw feed had */
	TL_LIVE_CLOSED,	  /* a feed has ended; or with an error, has gone or is not there */
	TL_LIVE_JOB,	  /* bytes or an object, or error */
	TL_LIVE_MESSAGE,  /* `tearless ctl send`: the key is the name; bytes, remembered */
	TL_LIVE_CLOCK,	  /* the clock was set, or summer time changed: ask tl_now again */
} tl_live_event_type;

/* Only the engine makes these. All of one lasts until `update` returns. */
typedef struct tl_live_event {
	tl_live_event_type type;
	const char *name;
	const char *error; /* the cause and the fix, or NULL */
	const char *bytes; /* never NULL, aligned for any type, and followed by a zero */
	size_t size;
	double modified; /* seconds since 1970 */
	int entry_count;
	int lost;	 /* how many events were dropped before this one */
	bool remembered; /* it was sent before this run began */
} tl_live_event;

/* This tick's events: the first for NULL, then the one after `previous`, then NULL. */
TL_API const tl_live_event *tl_next_live_event(const tl_app *app, const tl_live_event *previous);

/*
 * You give each source a name, which its events and a replay's lines carry. A source replaces any
 * other of that name. Starting one fails only for a bad argument or past a limit: trouble in the
 * world outside comes as an event. A path that is not full is among the game's assets.
 */

/* No later tick has an event of it. It does not wait, and an unknown name is fine. */
TL_API void tl_live_stop(tl_app *app, const char *name);

typedef struct tl_watch_options {
	/* Also look this often, in seconds, and even at a file that its writer keeps open. */
	float every;
} tl_watch_options;

/* Gives the whole file soon, and again whenever it has been written, replaced or removed. */
TL_API bool tl_watch_file_sized(tl_app *app, const char *name, const char *path,
				const tl_watch_options *options, size_t options_size);
static inline bool tl_watch_file_with(tl_app *app, const char *name, const char *path,
				      const tl_watch_options *options)
{
	return tl_watch_file_sized(app, name, path, options, sizeof *options);
}
static inline bool tl_watch_file(tl_app *app, const char *name, const char *path)
{
	return tl_watch_file_with(app, name, path, NULL);
}

/* The same for a list of the files and folders right in it, but for those that start with a dot. */
TL_API bool tl_watch_folder_sized(tl_app *app, const char *name, const char *path,
				  const tl_watch_options *options, size_t options_size);
static inline bool tl_watch_folder_with(tl_app *app, const char *name, const char *path,
					const tl_watch_options *options)
{
	return tl_watch_folder_sized(app, name, path, options, sizeof *options);
}
static inline bool tl_watch_folder(tl_app *app, const char *name, const char *path)
{
	return tl_watch_folder_with(app, name, path, NULL);
}

typedef struct tl_folder_entry {
	const char *name;
	uint64_t size;
	double modified; /* seconds since 1970 */
	bool is_folder;
	bool unfinished; /* it is being written. Another list comes when that is over */
} tl_folder_entry;

/* From 0, sorted by the bytes of their names. NULL past the last. */
TL_API const tl_folder_entry *tl_live_get_entry(const tl_live_event *event, int index);

typedef struct tl_feed_options {
	int baud; /* of a serial port, with 8 bits, no parity and 1 stop bit. Default: as it is */
	bool raw; /* bytes as they come, not lines */
	bool reserved[3];
} tl_feed_options;

/* A feed from a serial port, a FIFO or another device, which is opened again when it returns. */
TL_API bool tl_feed_open_sized(tl_app *app, const char *name, const char *path,
			       const tl_feed_options *options, size_t options_size);
static inline bool tl_feed_open_with(tl_app *app, const char *name, const char *path,
				     const tl_feed_options *options)
{
	return tl_feed_open_sized(app, name, path, options, sizeof *options);
}
static inline bool tl_feed_open(tl_app *app, const char *name, const char *path)
{
	return tl_feed_open_with(app, name, path, NULL);
}

/* Reads a pipe, a socket or any descriptor to its end. Yours stays open, to write to or close. */
TL_API bool tl_feed_open_fd_sized(tl_app *app, const char *name, int fd,
				  const tl_feed_options *options, size_t options_size);
static inline bool tl_feed_open_fd_with(tl_app *app, const char *name, int fd,
					const tl_feed_options *options)
{
	return tl_feed_open_fd_sized(app, name, fd, options, sizeof *options);
}
static inline bool tl_feed_open_fd(tl_app *app, const char *name, int fd)
{
	return tl_feed_open_fd_with(app, name, fd, NULL);
}

/*
 * A job is a function that runs on another thread, with a copy of `input`. It must leave the app
 * and the game's state alone. It fails by returning false or NULL, after tl_fail. Four run at once,
 * and the rest wait. Headless, the next tick waits for them, so that tests repeat.
 */
typedef struct tl_job tl_job;

/* Its answer is bytes, which are recorded: a replay does not run it. */
TL_API bool tl_job_start(tl_app *app, const char *name, bool (*run)(tl_job *job, const void *input),
			 const void *input, size_t input_size);
/* From `run`: adds a copy of these to the answer. */
TL_API bool tl_job_answer(tl_job *job, const void *bytes, size_t size);

/*
 * Its answer is an object, such as an image, which cannot be recorded: a replay runs it again, and
 * waits for it in the tick in which it came. `destroy` gets one that nobody takes, on any thread.
 */
TL_API bool tl_job_make(tl_app *app, const char *name,
			void *(*make)(tl_job *job, const void *input),
			void (*destroy)(void *object), const void *input, size_t input_size);
/* That object, which is then yours. NULL if the event has none, or no longer. */
TL_API void *tl_live_take(tl_app *app, const tl_live_event *event);

/* From a job: it was stopped or replaced, or the run is ending, so it may as well return. */
TL_API bool tl_job_stopped(const tl_job *job);

typedef struct tl_time {
	double seconds; /* since 1970 began in UTC */
	int utc_offset; /* seconds east */
	int year, month, day, hour, minute, second;
	int weekday;  /* 1 for Monday to 7 for Sunday */
	char zone[7]; /* such as "CEST", or "" */
	bool is_set;  /* false while the machine does not know the time, and the rest is wrong */
} tl_time;

/* The local time, the same all through a tick. --clock pins it; a replay has the recording's. */
TL_API tl_time tl_now(tl_app *app);
/* A moment in the years 1 to 9999, as clocks that far east of UTC show it. Else all zero. */
TL_API tl_time tl_time_at(double seconds, int utc_offset);
/* Reads "2026-05-04T09:30:15+02:00", or less of it. `utc_offset` is for a text that has none. */
TL_API bool tl_time_parse(const char *text, int utc_offset, tl_time *time);

#endif
