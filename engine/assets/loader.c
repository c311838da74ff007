/* A queue of files and a thread that reads them. An asset is only ever with one thread. */
#include "assets/loader.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include <tearless/error.h>

#include "base/array.h"
#include "base/thread.h"
#include "base/util.h"

struct job {
	STAILQ_ENTRY(job) link;
	const struct asset_kind *kind;
	char *path;
	void *into;
	uint64_t weight;
	void *asset;   /* once it has been read, */
	char *failure; /* or else this */
};

struct tl_loader {
	pthread_t thread;
	pthread_mutex_t lock;
	pthread_cond_t changed;
	/* Under the lock. */
	STAILQ_HEAD(, job) jobs; /* not yet handed over */
	struct job *unread;	 /* the first of those that is not ready */
	bool ending;

	/* The game's thread alone uses the rest. */
	tl_app *app;
	struct owned owned;
	struct loader_pace pace;
	bool finished; /* and the game has been told so */
	uint64_t added_weight, delivered_weight;
	char failure[1024];
};

static void *read_files(void *data)
{
	tl_loader *loader = data;
	pthread_mutex_lock(&loader->lock);
	while (!loader->ending) {
		struct job *job = loader->unread;
		if (!job) {
			pthread_cond_wait(&loader->changed, &loader->lock);
			continue;
		}
		pthread_mutex_unlock(&loader->lock);
		job->asset = job->kind->read(job->path);
		job->failure = job->asset ? NULL : strdup(tl_error());
		pthread_mutex_lock(&loader->lock);
		loader->unread = STAILQ_NEXT(job, link);
		pthread_cond_broadcast(&loader->changed);
	}
	pthread_mutex_unlock(&loader->lock);
	return NULL;
}

static void free_loader(tl_loader *loader)
{
	pthread_cond_destroy(&loader->changed);
	pthread_mutex_destroy(&loader->lock);
	free(loader);
}

static void destroy_owned(struct owned *owned)
{
	tl_loader_destroy(CONTAINER_OF(owned, tl_loader, owned));
}

tl_loader *loader_create(tl_app *app, struct owner *owner, const struct loader_pace *pace)
{
	tl_loader *loader = allocate(1, sizeof *loader);
	if (!loader)
		return NULL;
	*loader = (tl_loader){ .app = app };
	if (pace)
		loader->pace = *pace;
	STAILQ_INIT(&loader->jobs);
	pthread_mutex_init(&loader->lock, NULL);
	pthread_cond_init(&loader->changed, NULL);

	int error = thread_create(&loader->thread, read_files, loader);
	if (error) {
		tl_fail("cannot start a thread to load files: %s.", strerror(error));
		free_loader(loader);
		return NULL;
	}
	if (owner)
		owner_add(owner, &loader->owned, destroy_owned);
	return loader;
}

static void free_job(struct job *job)
{
	free(job->path);
	free(job->failure);
	free(job);
}

void tl_loader_destroy(tl_loader *loader)
{
	if (!loader)
		return;
	owned_forget(&loader->owned);
	pthread_mutex_lock(&loader->lock);
	loader->ending = true;
	pthread_cond_broadcast(&loader->changed);
	pthread_mutex_unlock(&loader->lock);
	pthread_join(loader->thread, NULL);

	for (struct job *job = STAILQ_FIRST(&loader->jobs), *next; job; job = next) {
		next = STAILQ_NEXT(job, link);
		if (job->asset)
			job->kind->discard(job->asset);
		free_job(job);
	}
	free_loader(loader);
}

const tl_app *loader_app(const tl_loader *loader)
{
	return loader->app;
}

static void note_failure(tl_loader *loader, const char *message)
{
	if (!*loader->failure)
		snprintf(loader->failure, sizeof loader->failure, "%s", message);
}

void loader_add(tl_loader *loader, const struct asset_kind *kind, char *path, void *into)
{
	if (loader->finished) {
		loader->finished = false;
		loader->added_weight = loader->delivered_weight = 0;
		*loader->failure = '\0';
	}
	if (path && !into)
		tl_fail("%s: has nowhere to go. Give the loader the address of a variable.", path);
	struct job *job = path && into ? allocate(1, sizeof *job) : NULL;
	if (!job) {
		note_failure(loader, tl_error());
		free(path);
		return;
	}
	struct stat status;
	*job = (struct job){ .kind = kind, .path = path, .into = into };
	job->weight = stat(path, &status) == 0 ? MAX(status.st_size, 1) : 1;
	loader->added_weight += job->weight;

	pthread_mutex_lock(&loader->lock);
	STAILQ_INSERT_TAIL(&loader->jobs, job, link);
	if (!loader->unread)
		loader->unread = job;
	pthread_cond_broadcast(&loader->changed);
	pthread_mutex_unlock(&loader->lock);
}

static struct job *take_ready(tl_loader *loader, bool wait)
{
	pthread_mutex_lock(&loader->lock);
	struct job *job = STAILQ_FIRST(&loader->jobs);
	while (wait && job && job == loader->unread)
		pthread_cond_wait(&loader->changed, &loader->lock);
	if (job == loader->unread)
		job = NULL;
	if (job)
		STAILQ_REMOVE_HEAD(&loader->jobs, link);
	pthread_mutex_unlock(&loader->lock);
	return job;
}

static bool deliver_one(tl_loader *loader, bool wait)
{
	struct job *job = take_ready(loader, wait);
	if (!job)
		return false;
	if (job->asset)
		job->kind->deliver(job->asset, job->into, loader->app, job->path);
	else
		note_failure(loader, job->failure ? job->failure : "out of memory.");
	loader->delivered_weight += job->weight;
	free_job(job);
	return true;
}

static void deliver_due(tl_loader *loader)
{
	const struct loader_pace *pace = &loader->pace;
	int due = pace->due ? pace->due(pace->data) : LOADER_WHAT_IS_READY, count = 0;
	while (count != due && deliver_one(loader, due != LOADER_WHAT_IS_READY))
		count++;
	if (pace->handed_over)
		pace->handed_over(pace->data, count);
}

tl_load_status tl_loader_update(tl_loader *loader)
{
	if (!loader) {
		tl_fail("nothing was loaded: the loader is NULL. Check what tl_loader_create "
			"gave.");
		return TL_LOAD_FAILED;
	}
	if (loader->delivered_weight != loader->added_weight)
		deliver_due(loader);
	loader->finished = loader->delivered_weight == loader->added_weight;
	if (!loader->finished)
		return TL_LOAD_BUSY;
	if (!*loader->failure)
		return TL_LOAD_DONE;
	tl_fail("%s", loader->failure);
	return TL_LOAD_FAILED;
}

bool tl_loader_wait(tl_loader *loader)
{
	while (loader && deliver_one(loader, true))
		continue;
	return tl_loader_update(loader) == TL_LOAD_DONE;
}

float tl_loader_progress(const tl_loader *loader)
{
	if (!loader || !loader->added_weight)
		return 1;
	return (float)((double)loader->delivered_weight / (double)loader->added_weight);
}
