#pragma once

#include <pthread.h>
#include <signal.h>
#include <string.h>

#include <tearless/error.h>

/* pthread_create, with every signal blocked: they must go to the game's thread, to end its poll. */
static inline int thread_create(pthread_t *thread, void *(*run)(void *), void *data)
{
	sigset_t all, before;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	int error = pthread_create(thread, NULL, run, data);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return error;
}

/* With NULL for `thread`, nobody is to join it. A name has up to 15 bytes. Fails with a message. */
static inline bool thread_start(pthread_t *thread, const char *name, void *(*run)(void *),
				void *data)
{
	pthread_t started;
	int error = thread_create(&started, run, data);
	if (error)
		return tl_fail("cannot start a thread: %s.", strerror(error));
	pthread_setname_np(started, name);
	if (thread)
		*thread = started;
	else
		pthread_detach(started);
	return true;
}
