/* A queue of jobs, and workers that last for as long as it has any. */
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/thread.h"
#include "base/util.h"
#include "loop/live/live.h"

#define MOST_WORKERS 4
/* Frames come first. */
#define WORKERS_NICENESS 10

static void run_job(tl_job *job)
{
	struct parcel *answer = job->answer = parcel_create(TL_LIVE_JOB, job->source->name);
	if (!answer) {
		answer = source_failure(job->source, tl_error());
	} else {
		tl_fail("the job \"%s\" failed. Say why with tl_fail.", answer->name);
		answer->destroy = job->destroy;
		answer->object = job->make ? job->make(job, job->input) : NULL;
		answer->made = answer->object != NULL;
		if (job->make ? !answer->made : !job->run(job, job->input))
			parcel_fail(answer, tl_error());
	}
	source_post(job->source, answer, OVERFLOW_REPLACE);
}

static tl_job *next_job_or_retire(struct mailroom *mailroom)
{
	pthread_mutex_lock(&mailroom->lock);
	tl_job *job = STAILQ_FIRST(&mailroom->jobs);
	if (job)
		STAILQ_REMOVE_HEAD(&mailroom->jobs, link);
	else
		mailroom->workers--;
	pthread_mutex_unlock(&mailroom->lock);
	return job;
}

static void *work(void *data)
{
	struct mailroom *mailroom = data;
	setpriority(PRIO_PROCESS, gettid(), WORKERS_NICENESS);
	for (tl_job *job; (job = next_job_or_retire(mailroom));) {
		if (!job->source->stopped)
			run_job(job);
		source_release(job->source);
	}
	mailroom_release(mailroom);
	return NULL;
}

/* Else they would pile up behind jobs that hang. */
static void forget_stopped_jobs(struct mailroom *mailroom)
{
	for (;;) {
		pthread_mutex_lock(&mailroom->lock);
		tl_job *job = STAILQ_FIRST(&mailroom->jobs);
		while (job && !job->source->stopped)
			job = STAILQ_NEXT(job, link);
		if (job)
			STAILQ_REMOVE(&mailroom->jobs, job, tl_job, link);
		pthread_mutex_unlock(&mailroom->lock);
		if (!job)
			return;
		source_release(job->source);
	}
}

static bool enqueue(struct source *source)
{
	struct mailroom *mailroom = source->mailroom;
	forget_stopped_jobs(mailroom);
	pthread_mutex_lock(&mailroom->lock);
	if (mailroom->workers < MOST_WORKERS && thread_start(NULL, "tl-job", work, mailroom)) {
		mailroom->workers++;
		mailroom->references++;
	}
	bool will_run = mailroom->workers;
	if (will_run) {
		source->references++;
		STAILQ_INSERT_TAIL(&mailroom->jobs, &source->job, link);
	}
	pthread_mutex_unlock(&mailroom->lock);
	return will_run;
}

static bool start(tl_app *app, const char *name, tl_job job, const void *input, size_t input_size)
{
	if (!job.run && !job.make)
		return tl_fail("a job needs a function to run.");
	if ((input_size && !input) || input_size > TL_LIVE_MAX_BYTES)
		return tl_fail("a job's input cannot be NULL with a size, or over %d bytes.",
			       TL_LIVE_MAX_BYTES);
	bool runs;
	struct source *source = job.source = live_add(app, SOURCE_JOB, name, job.make, &runs);
	if (!source || !runs)
		return source;
	job.input = allocate(input_size + 1, 1);
	if (job.input && input_size)
		memcpy(job.input, input, input_size);
	source->job = job;
	if (!job.input || !enqueue(source))
		source_post_failure(source, tl_error());
	return true;
}

bool tl_job_start(tl_app *app, const char *name, bool (*run)(tl_job *job, const void *input),
		  const void *input, size_t input_size)
{
	return start(app, name, (tl_job){ .run = run }, input, input_size);
}

bool tl_job_make(tl_app *app, const char *name, void *(*make)(tl_job *job, const void *input),
		 void (*destroy)(void *object), const void *input, size_t input_size)
{
	return start(app, name, (tl_job){ .make = make, .destroy = destroy }, input, input_size);
}

bool tl_job_answer(tl_job *job, const void *bytes, size_t size)
{
	if (!job || !job->run || (size && !bytes))
		return tl_fail("tl_job_answer needs bytes, and a job that tl_job_start began.");
	if (size > TL_LIVE_MAX_BYTES - job->answer->live.size)
		return tl_fail(
			"the answer of the job \"%s\" is over the limit of %d MiB. Hand over "
			"an object, with tl_job_make.",
			job->source->name, TL_LIVE_MAX_BYTES >> 20);
	return parcel_add_bytes(job->answer, bytes, size);
}

bool tl_job_stopped(const tl_job *job)
{
	return !job || job->source->stopped;
}
