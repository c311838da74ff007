#include "daemon/errand.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/bell.h"
#include "base/thread.h"

static void *run(void *data)
{
	struct errand *errand = data;
	errand->succeeded = errand->work(errand->data);
	snprintf(errand->failure, sizeof errand->failure, "%s",
		 errand->succeeded ? "" : tl_error());
	bell_ring(errand->bell);
	return NULL;
}

bool errand_start(struct errand *errand, struct lookout *lookout, bool (*work)(void *data),
		  void *data)
{
	*errand = (struct errand){ work, data, .lookout = lookout, .bell = bell_create() };
	if (errand->bell < 0)
		tl_fail("cannot start a thread: %s.", strerror(errno));
	if (errand->bell < 0 || !thread_start(&errand->thread, "errand", run, errand)) {
		lookout_close(lookout, &errand->bell);
		errand->work = NULL;
		snprintf(errand->failure, sizeof errand->failure, "%s", tl_error());
		return false;
	}
	lookout_watch(lookout, errand->bell, EPOLLIN);
	return true;
}

bool errand_has_ended(struct errand *errand)
{
	if (!errand->work || !bell_has_rung(errand->bell))
		return false;
	errand_finish(errand);
	return true;
}

void errand_finish(struct errand *errand)
{
	if (!errand->work)
		return;
	pthread_join(errand->thread, NULL);
	lookout_close(errand->lookout, &errand->bell);
	errand->work = NULL;
}

struct leftover {
	void (*work)(int number);
	int number;
};

static void *run_leftover(void *data)
{
	struct leftover leftover = *(struct leftover *)data;
	free(data);
	leftover.work(leftover.number);
	return NULL;
}

void errand_leave(void (*work)(int number), int number)
{
	struct leftover *leftover = malloc(sizeof *leftover);
	if (leftover)
		*leftover = (struct leftover){ work, number };
	if (leftover && thread_start(NULL, "leftover", run_leftover, leftover))
		return;
	free(leftover);
	work(number);
}
