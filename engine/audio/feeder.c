#include "audio/feeder.h"

#include <stdlib.h>
#include <unistd.h>

#include "audio/sound_file.h"
#include "base/array.h"
#include "base/bell.h"
#include "base/log.h"
#include "base/thread.h"
#include "base/util.h"

/* Rings are filled when half empty, so a disk may stall for a second. */
#define AHEAD_SECONDS 2

struct track {
	struct track *next;
	struct clip *clip;
	struct ring *ring;
	struct sound_file decoder;
	struct span loop;
	int64_t frame;
};

struct feeder {
	_Atomic(struct track *) added;
	struct track *tracks;
	int bell; /* -1 with no thread */
	pthread_t thread;
	atomic_bool quitting;
};

static void track_destroy(struct track *track)
{
	sound_file_close(&track->decoder);
	clip_release(track->clip);
	ring_release(track->ring);
	free(track);
}

static bool track_seek(struct track *track, int64_t frame)
{
	track->frame = frame;
	return sf_seek(track->decoder.file, frame, SEEK_SET) == frame;
}

/* The file may have been written over since it was loaded. */
static bool track_open(struct track *track)
{
	const SF_INFO *info = &track->decoder.info;
	return sound_file_open(&track->decoder, track->clip->fd) &&
	       info->channels == track->ring->channels && info->samplerate == track->ring->rate &&
	       (!track->frame || track_seek(track, track->frame));
}

static bool is_lost(const struct track *track)
{
	log_line("%s: can no longer be read, so it stops playing.", track->clip->path);
	return false;
}

/* False when there is no more. A file that is shorter than it claims loops where it ends. */
static bool track_decode(struct track *track)
{
	if (!track->decoder.file && !track_open(track))
		return is_lost(track);
	float samples[DECODE_FRAMES * 2];
	int64_t left = (track->loop.end ? track->loop.end : track->clip->frames) - track->frame;
	int64_t got = sf_readf_float(track->decoder.file, samples, CLAMP(left, 0, DECODE_FRAMES));
	if (got > 0) {
		track->frame += ring_write(track->ring, samples, got);
		return true;
	}
	if (!track->loop.end)
		return false;
	return (track->frame > track->loop.start && track_seek(track, track->loop.start)) ||
	       is_lost(track);
}

static void take_added(struct feeder *feeder)
{
	for (struct track *track = atomic_exchange(&feeder->added, NULL), *next; track;
	     track = next) {
		next = track->next;
		track->next = feeder->tracks;
		feeder->tracks = track;
	}
}

/* A piece for each in turn, so that none runs dry while another is filled. */
static bool feed_each(struct feeder *feeder)
{
	bool fed = false;
	take_added(feeder);
	for (struct track **link = &feeder->tracks, *track; (track = *link);) {
		bool wanted = !track->ring->closed;
		if (wanted && ring_room(track->ring) >= DECODE_FRAMES) {
			wanted = track_decode(track);
			fed = true;
		}
		if (wanted) {
			link = &track->next;
		} else {
			track->ring->ended = true;
			*link = track->next;
			track_destroy(track);
		}
	}
	return fed;
}

static void *run(void *data)
{
	struct feeder *feeder = data;
	while (!feeder->quitting)
		if (!feed_each(feeder))
			bell_wait(feeder->bell, CLOCK_NEVER);
	return NULL;
}

struct feeder *feeder_create(bool threaded)
{
	struct feeder *feeder = allocate(1, sizeof *feeder);
	if (!feeder)
		return NULL;
	feeder->bell = threaded ? bell_create() : -1;
	if (!threaded ||
	    (feeder->bell >= 0 && thread_start(&feeder->thread, "tl-music", run, feeder)))
		return feeder;
	if (feeder->bell >= 0)
		close(feeder->bell);
	free(feeder);
	return NULL;
}

void feeder_destroy(struct feeder *feeder)
{
	if (!feeder)
		return;
	if (feeder->bell >= 0) {
		feeder->quitting = true;
		bell_ring(feeder->bell);
		pthread_join(feeder->thread, NULL);
		close(feeder->bell);
	}
	take_added(feeder);
	for (struct track *track = feeder->tracks, *next; track; track = next) {
		next = track->next;
		track_destroy(track);
	}
	free(feeder);
}

struct ring *feeder_add(struct feeder *feeder, struct clip *clip, int64_t first_frame,
			struct span loop)
{
	int64_t depth = (int64_t)MAX(clip->rate, 8 * DECODE_FRAMES) * AHEAD_SECONDS;
	struct ring *ring = ring_create(clip->channels, clip->rate, depth);
	struct track *track = ring ? allocate(1, sizeof *track) : NULL;
	if (!track) {
		ring_release(ring);
		return NULL;
	}
	ring->from_file = true;
	*track = (struct track){ .next = feeder->added,
				 .clip = clip_hold(clip),
				 .ring = ring_hold(ring),
				 .loop = loop,
				 .frame = first_frame };
	while (!atomic_compare_exchange_weak(&feeder->added, &track->next, track))
		continue;
	return ring;
}

void feeder_run(struct feeder *feeder)
{
	if (feeder->bell >= 0)
		bell_ring(feeder->bell);
	else
		while (feed_each(feeder))
			continue;
}
