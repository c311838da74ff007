#include "video/reel.h"

#include <stdio.h>
#include <unistd.h>

#include "base/thread.h"
#include "base/util.h"

bool reel_start(struct reel *reel, char *path, const struct reel_settings *settings)
{
	*reel = (struct reel){
		.settings = *settings,
		.film.file = { .path = path, .fd = -1 },
		.lock = PTHREAD_MUTEX_INITIALIZER,
		.changed = PTHREAD_COND_INITIALIZER,
	};
	if (thread_start(&reel->thread, "tl-pictures", projector_run, reel))
		return true;
	tl_fail("%s: %s", path, tl_error());
	free(path);
	return false;
}

void reel_stop(struct reel *reel)
{
	pthread_mutex_lock(&reel->lock);
	reel->film.file.unwanted = true;
	pthread_cond_broadcast(&reel->changed);
	pthread_mutex_unlock(&reel->lock);
}

void reel_break(struct reel *reel)
{
	pthread_mutex_lock(&reel->lock);
	if (!reel->broken)
		snprintf(reel->error, sizeof reel->error, "%s", tl_error());
	reel->broken = true;
	pthread_cond_broadcast(&reel->changed);
	pthread_mutex_unlock(&reel->lock);
}

void reel_finish(struct reel *reel)
{
	pthread_join(reel->thread, NULL);
	if (reel->film.file.fd >= 0)
		close(reel->film.file.fd);
	free(reel->film.file.path);
}

static void add_spare(struct reel *reel, struct bitmap *bitmap)
{
	if (bitmap && reel->spare_count < REEL_SPARES)
		reel->spares[reel->spare_count++] = bitmap;
	else
		bitmap_release(bitmap);
}

void reel_give_back(struct reel *reel, struct bitmap *bitmap)
{
	pthread_mutex_lock(&reel->lock);
	add_spare(reel, bitmap);
	pthread_mutex_unlock(&reel->lock);
}

void reel_seek(struct reel *reel, int64_t clock_ns)
{
	pthread_mutex_lock(&reel->lock);
	while (reel->ready_count)
		add_spare(reel, reel->ready[--reel->ready_count].bitmap);
	reel->clock_ns = clock_ns;
	reel->sought = true;
	pthread_cond_broadcast(&reel->changed);
	pthread_mutex_unlock(&reel->lock);
}

bool reel_take(struct reel *reel, int64_t clock_ns, struct picture *picture)
{
	pthread_mutex_lock(&reel->lock);
	reel->clock_ns = clock_ns;
	while (picture->until_ns <= clock_ns) {
		if (reel->ready_count) {
			add_spare(reel, picture->bitmap);
			*picture = reel->ready[0];
			memmove(reel->ready, reel->ready + 1,
				--reel->ready_count * sizeof *picture);
			pthread_cond_broadcast(&reel->changed);
		} else if (reel->settings.waited_for && !reel->broken) {
			pthread_cond_wait(&reel->changed, &reel->lock);
		} else {
			break;
		}
	}
	/* The pictures from before the fault are shown first. */
	bool broken = reel->broken && picture->until_ns <= clock_ns;
	pthread_mutex_unlock(&reel->lock);
	return !broken;
}
