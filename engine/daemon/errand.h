/* Work that may wait, as for the disk, on a thread of its own. */
#pragma once

#include <pthread.h>

#include "daemon/lookout.h"

enum progress {
	PROGRESS_UNDER_WAY,
	PROGRESS_DONE,
	PROGRESS_FAILED, /* with a message */
};

struct errand {
	bool (*work)(void *data); /* NULL when there is none. Fails with a message */
	void *data;
	pthread_t thread;
	struct lookout *lookout;
	int bell; /* it rings at the end, which wakes the daemon */
	bool succeeded;
	char failure[1024];
};

/* `data` is the errand's until it has ended. Fails with a message, which `failure` has too. */
bool errand_start(struct errand *errand, struct lookout *lookout, bool (*work)(void *data),
		  void *data);
/* True once. `succeeded` and `failure` then say how it went. */
bool errand_has_ended(struct errand *errand);
/* Waits for it, if there is one. */
void errand_finish(struct errand *errand);

/* For work whose end nobody waits for. With no thread to be had, it is done here and now. */
void errand_leave(void (*work)(int number), int number);
