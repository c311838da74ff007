#include "loop/live/source.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/thread.h"
#include "base/util.h"
#include "base/wait.h"
#include "loop/signals.h"

#define SIGNAL_CHECK_NS (100 * NS_PER_MS)

struct mailroom *mailroom_create(int wake_fd)
{
	struct mailroom *mailroom = allocate(1, sizeof *mailroom);
	if (!mailroom)
		return NULL;
	mailroom->wake_fd = fcntl(wake_fd, F_DUPFD_CLOEXEC, 0);
	if (mailroom->wake_fd < 0) {
		tl_fail("cannot wait for live data: %s.", strerror(errno));
		free(mailroom);
		return NULL;
	}
	pthread_mutex_init(&mailroom->lock, NULL);
	pthread_cond_init(&mailroom->changed, NULL);
	STAILQ_INIT(&mailroom->jobs);
	mailroom->references = 1;
	return mailroom;
}

bool mailroom_has_news(struct mailroom *mailroom)
{
	pthread_mutex_lock(&mailroom->lock);
	if (mailroom->rung)
		eventfd_read(mailroom->wake_fd, &(eventfd_t){ 0 });
	mailroom->rung = false;
	bool has_news = mailroom->waiting;
	pthread_mutex_unlock(&mailroom->lock);
	return has_news;
}

static void wait_for_change(struct mailroom *mailroom, int64_t deadline_ns)
{
	struct timespec deadline = { deadline_ns / NS_PER_SECOND, deadline_ns % NS_PER_SECOND };
	pthread_cond_clockwait(&mailroom->changed, &mailroom->lock, CLOCK_MONOTONIC, &deadline);
}

bool mailroom_drain(struct mailroom *mailroom, int64_t deadline_ns)
{
	pthread_mutex_lock(&mailroom->lock);
	while (mailroom->references > 1 && clock_now_ns() < deadline_ns)
		wait_for_change(mailroom, deadline_ns);
	bool jobs_are_over = !mailroom->workers;
	pthread_mutex_unlock(&mailroom->lock);
	return jobs_are_over;
}

void mailroom_release(struct mailroom *mailroom)
{
	pthread_mutex_lock(&mailroom->lock);
	bool last = --mailroom->references == 0;
	pthread_cond_broadcast(&mailroom->changed);
	pthread_mutex_unlock(&mailroom->lock);
	if (!last)
		return;
	close(mailroom->wake_fd);
	pthread_cond_destroy(&mailroom->changed);
	pthread_mutex_destroy(&mailroom->lock);
	free(mailroom);
}

struct source *source_create(struct mailroom *mailroom, enum source_kind kind, const char *name)
{
	struct source *source = allocate(1, sizeof *source);
	if (!source)
		return NULL;
	source->mailroom = mailroom;
	source->kind = kind;
	source->fd = source->stop_fd = -1;
	source->references = 1;
	snprintf(source->name, sizeof source->name, "%s", name);
	STAILQ_INIT(&source->parcels);
	pthread_mutex_lock(&mailroom->lock);
	mailroom->references++;
	pthread_mutex_unlock(&mailroom->lock);
	return source;
}

static void *work_then_release(void *data)
{
	struct source *source = data;
	source->work(source);
	source_release(source);
	return NULL;
}

bool source_start(struct source *source, void (*work)(struct source *source))
{
	source->work = work;
	source->stop_fd = eventfd(0, EFD_CLOEXEC);
	if (source->stop_fd < 0)
		return tl_fail("cannot wait for live data: %s.", strerror(errno));
	source->references++;
	if (thread_start(NULL, "tl-live", work_then_release, source))
		return true;
	source->references--;
	return false;
}

void source_stop(struct source *source)
{
	struct parcels unwanted = STAILQ_HEAD_INITIALIZER(unwanted);
	source->stopped = true;
	source_collect(source, &unwanted, SIZE_MAX);
	parcels_clear(&unwanted);
	if (source->stop_fd >= 0)
		eventfd_write(source->stop_fd, 1);
	source_release(source);
}

void source_release(struct source *source)
{
	struct mailroom *mailroom = source->mailroom;
	pthread_mutex_lock(&mailroom->lock);
	bool last = --source->references == 0;
	pthread_mutex_unlock(&mailroom->lock);
	if (!last)
		return;
	if (source->fd >= 0)
		close(source->fd);
	if (source->stop_fd >= 0)
		close(source->stop_fd);
	free(source->job.input);
	free(source->path);
	free(source);
	mailroom_release(mailroom);
}

static void move_parcel(struct source *source, struct parcel *parcel, struct parcels *into)
{
	STAILQ_REMOVE(&source->parcels, parcel, parcel, link);
	STAILQ_INSERT_TAIL(into, parcel, link);
	source->count--;
	source->size -= parcel->live.size;
	source->mailroom->waiting--;
}

static bool is_full(const struct source *source)
{
	return source->count >= SOURCE_MOST_PARCELS || source->size >= SOURCE_MOST_BYTES;
}

static bool are_alike(const struct parcel *a, const struct parcel *b)
{
	return a->live.type == b->live.type && strcmp(a->name, b->name) == 0;
}

static struct parcel *next_namesake(struct parcel *parcel, struct parcel *newest)
{
	for (struct parcel *later = parcel; (later = STAILQ_NEXT(later, link));)
		if (are_alike(later, parcel))
			return later;
	return are_alike(newest, parcel) ? newest : NULL;
}

/* So the last value of each key, and the last word on whether a port is there, always arrive. */
static void drop_one(struct source *source, struct parcel *newest, struct parcels *dropped)
{
	struct parcel *victim = STAILQ_FIRST(&source->parcels), *heir = NULL;
	while (victim && !(heir = next_namesake(victim, newest)))
		victim = STAILQ_NEXT(victim, link);
	if (!victim) {
		victim = STAILQ_FIRST(&source->parcels);
		heir = newest;
	}
	heir->live.lost = (int)MIN((int64_t)heir->live.lost + victim->live.lost + 1, INT_MAX);
	move_parcel(source, victim, dropped);
}

void source_post(struct source *source, struct parcel *parcel, enum overflow overflow)
{
	struct mailroom *mailroom = source->mailroom;
	struct parcels dropped = STAILQ_HEAD_INITIALIZER(dropped);
	pthread_mutex_lock(&mailroom->lock);
	while (parcel && overflow == OVERFLOW_WAIT && is_full(source) && !source->stopped)
		pthread_cond_wait(&mailroom->changed, &mailroom->lock);
	if (parcel && source->stopped) {
		STAILQ_INSERT_TAIL(&dropped, parcel, link);
	} else if (parcel) {
		if (!mailroom->waiting && !mailroom->rung)
			mailroom->rung = eventfd_write(mailroom->wake_fd, 1) == 0;
		if (overflow == OVERFLOW_REPLACE && source->count)
			move_parcel(source, STAILQ_FIRST(&source->parcels), &dropped);
		while (is_full(source))
			drop_one(source, parcel, &dropped);
		STAILQ_INSERT_TAIL(&source->parcels, parcel, link);
		source->count++;
		source->size += parcel->live.size;
		mailroom->waiting++;
	}
	if (!source->answered)
		pthread_cond_broadcast(&mailroom->changed);
	source->answered = true;
	pthread_mutex_unlock(&mailroom->lock);
	parcels_clear(&dropped);
}

struct parcel *source_failure(const struct source *source, const char *failure)
{
	static const tl_live_event_type types[] = {
		[SOURCE_FILE] = TL_LIVE_FILE,
		[SOURCE_FOLDER] = TL_LIVE_FOLDER,
		[SOURCE_FEED] = TL_LIVE_CLOSED,
		[SOURCE_JOB] = TL_LIVE_JOB,
	};
	struct parcel *parcel = parcel_create(types[source->kind], source->name);
	if (parcel)
		parcel_fail(parcel, failure);
	return parcel;
}

void source_post_failure(struct source *source, const char *failure)
{
	source_post(source, source_failure(source, failure), OVERFLOW_DROP);
}

bool source_sleep(struct source *source, int64_t duration_ns)
{
	poll_until(&(struct pollfd){ source->stop_fd, POLLIN, 0 }, 1, clock_now_ns() + duration_ns);
	return !source->stopped;
}

void source_await(struct source *source)
{
	pthread_mutex_lock(&source->mailroom->lock);
	while (!source->answered && !signals_came())
		wait_for_change(source->mailroom, clock_now_ns() + SIGNAL_CHECK_NS);
	pthread_mutex_unlock(&source->mailroom->lock);
}

bool source_collect(struct source *source, struct parcels *into, size_t most)
{
	pthread_mutex_lock(&source->mailroom->lock);
	if (is_full(source))
		pthread_cond_broadcast(&source->mailroom->changed);
	for (; most && source->count; most--)
		move_parcel(source, STAILQ_FIRST(&source->parcels), into);
	bool exhausted = source->answered && !source->count;
	pthread_mutex_unlock(&source->mailroom->lock);
	return exhausted;
}
