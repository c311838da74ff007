/* The daemon's log. Whoever reads it may be slow or stuck, and the daemon must not wait (K9). */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <syslog.h>

#include <tearless/api.h>

struct journal {
	pthread_t thread;
	int from, to;
};

/* Call it first. It unsets JOURNAL_STREAM unless standard error is that stream. */
void journal_check_stream(void);
/* Turns standard error into a pipe that drops lines when it is full, and that a thread empties. */
bool journal_start(struct journal *journal);
/* If the reader is stuck, the thread and this struct are left for the process's end. */
void journal_finish(struct journal *journal);

/* One line, whatever is in it. `priority` is syslog's, and is written only for the journal. */
void journal_say(int priority, const char *format, ...) TL_PRINTF(2, 3);
