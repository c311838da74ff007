/* A film as the game's thread sees it: a clock, and the picture that is due by it. */
#pragma once

#include <tearless/video.h>

#include "loop/replay/script.h"
#include "render/image.h"
#include "video/reel.h"
#include "video/soundtrack.h"

/* Pictures that were shown, and that a frame has still to draw. */
#define MOST_RETIRED 3

struct tl_video {
	struct reel reel;
	LIST_ENTRY(tl_video) link; /* among an app's */
	tl_app *app;		   /* or NULL */
	bool destroyed;
	struct film_report report; /* what the game is told */

	tl_image *image; /* NULL while it opens */
	int64_t until_ns;
	struct bitmap *retired[MOST_RETIRED];
	int retired_count;

	int64_t clock_ns;
	int64_t length_ns; /* 0 until it is known */
	int64_t wish_ns;   /* where a seek that has not begun goes to, or NO_TIME */
	bool cueing;	   /* the clock waits for the first picture, or the first after a seek */
	bool rolling;	   /* the last tick played */
	bool paused, broken;

	struct soundtrack *sound; /* or NULL */
	bool wants_sound;	  /* and has not yet tried to start it */
	bool awaits_sound;
	int bus;
	float volume, final_volume, fade_seconds_left;
};

/* Takes the path, even if it fails. Fails with a message. */
tl_video *video_create(tl_app *app, char *path, const tl_video_options *options, int64_t tick_ns,
		       bool waited_for);
/* Plays the time since the last tick. */
void video_tick(tl_video *video, int64_t elapsed_ns, bool away);
/* Its report after that long, unless something holds it up, hurries it or ends it. */
struct film_report video_expect(const tl_video *video, int64_t elapsed_ns);
/* In place of video_tick, for one that is waited for: goes to where a recording had it. */
void video_follow(tl_video *video, struct film_report report, int64_t elapsed_ns);
/* Whether it needs ticks. */
bool video_is_busy(const tl_video *video);
/* After tl_video_destroy: whether video_free would return at once. */
bool video_is_gone(const tl_video *video);
void video_free(tl_video *video);
