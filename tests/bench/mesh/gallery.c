/*
 * The gallery demo's own scene, in short stretches from all round its tour, at 60 frames a second.
 */
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "base/util.h"
#include "capture.h"
#include "contest.h"
#include "demos/gallery/scene.h"

#define WIDTH 1280
#define HEIGHT 720
#define STRETCHES 12
#define FRAMES 7 /* of a stretch, after one that fills the cache */
#define CACHE_BYTES (32 << 20)

struct race {
	const struct contest *contest;
	struct scene scene;
	tl_surface *surface;
	struct opengl *gl;
	struct capture capture;
};

struct times {
	double ours_ms, uncached_ms, theirs_ms;
};

static tl_canvas *record_frame(struct race *race, int stretch, int frame)
{
	struct moment moment =
		moment_of_tour(tour_seconds() * (stretch + 0.5) / STRETCHES + frame / 60.0);
	tl_canvas *canvas = tl_surface_begin(race->surface);
	scene_draw(canvas, &race->scene, &moment);
	return canvas;
}

/* The mean, so that a frame that builds many surfaces counts in full. */
static double time_ours(struct race *race, int stretch, size_t cache_bytes)
{
	tl_level_set_cache_size(race->scene.level, cache_bytes);
	double start_ms = 0;
	for (int frame = 0; frame <= FRAMES; frame++) {
		if (frame == 1)
			start_ms = contest_now_ms(race->contest);
		record_frame(race, stretch, frame);
		contest_end_frame(race->surface);
	}
	return (contest_now_ms(race->contest) - start_ms) / FRAMES;
}

static struct times run_stretch(struct race *race, int stretch)
{
	const struct contest *contest = race->contest;
	struct times best = { INFINITY, INFINITY, INFINITY };
	for (int round = 0; contest->alone && round < 2 * ROUNDS; round++)
		best.ours_ms = fmin(best.ours_ms, time_ours(race, stretch, CACHE_BYTES));
	if (contest->alone)
		return best;

	capture_init(&race->capture, record_frame(race, stretch, FRAMES), TL_BLACK);
	for (int round = 0; round < ROUNDS; round++) {
		best.uncached_ms = fmin(best.uncached_ms, time_ours(race, stretch, 0));
		best.ours_ms = fmin(best.ours_ms, time_ours(race, stretch, CACHE_BYTES));
		best.theirs_ms = fmin(best.theirs_ms,
				      contest_time_opengl(contest, race->gl, &race->capture.stage));
	}
	char name[32];
	snprintf(name, sizeof name, "gallery-%d", stretch);
	contest_check(contest, name, race->surface, race->gl);
	opengl_forget(race->gl);
	capture_finish(&race->capture);
	return best;
}

void bench_gallery(const struct contest *contest)
{
	static struct race race;
	race.contest = contest;
	race.surface = contest_surface(contest, WIDTH, HEIGHT);
	race.gl = contest_opengl(WIDTH, HEIGHT);
	if (!scene_init(&race.scene, NULL, GALLERY_ASSETS))
		errx(EXIT_FAILURE, "%s", tl_error());
	struct times mean = { 0 }, slowest = { 0 };
	for (int stretch = 0; stretch < STRETCHES; stretch++) {
		struct times times = run_stretch(&race, stretch);
		mean.ours_ms += times.ours_ms / STRETCHES;
		mean.uncached_ms += times.uncached_ms / STRETCHES;
		mean.theirs_ms += times.theirs_ms / STRETCHES;
		if (times.ours_ms > slowest.ours_ms)
			slowest = times;
	}
	contest_report(contest, (struct standing){ "gallery", "llvmpipe", mean.ours_ms,
						   mean.theirs_ms, 1.5 });
	contest_report(contest, (struct standing){ "gallery-slowest", "llvmpipe", slowest.ours_ms,
						   slowest.theirs_ms, 0 });
	contest_report(contest, (struct standing){ "gallery-cache", "no-cache", mean.ours_ms,
						   mean.uncached_ms, 0 });
	if (contest->threads == 2 && !contest->tsv)
		contest_report(contest,
			       (struct standing){ "gallery", "the limit", mean.ours_ms, 8, 1 });
	scene_finish(&race.scene);
	opengl_destroy(race.gl);
	tl_surface_destroy(race.surface);
}
