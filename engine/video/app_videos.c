/* A game's films: they play by its ticks, and end with it. Part of libtearless-video. */
#include <tearless/error.h>

#include "loop/app.h"
#include "video/video.h"

struct cinema {
	struct part part;
	tl_app *app;
	LIST_HEAD(, tl_video) videos; /* with those that were destroyed, until their threads end */
	uint64_t loads;
};

static int64_t tick_ns(const tl_app *app)
{
	return NS_PER_SECOND / app->game.tick_rate;
}

static bool follows_recording(const tl_app *app)
{
	return app->settings->script && app->settings->script->recorded;
}

/* The decoder and the sound card set a film's pace, so a recording has each break in its stride. */
static void play(tl_app *app, tl_video *video)
{
	struct film_report expected = video_expect(video, tick_ns(app)), recorded = expected;
	if (follows_recording(app)) {
		outside_recall_film(app->outside, &recorded);
		video_follow(video, recorded, tick_ns(app));
	} else {
		video_tick(video, tick_ns(app), app->host->away);
	}
	if (video->report.phase != expected.phase || video->report.time_ns != expected.time_ns)
		outside_note_film(app->outside, video->report);
	if (video_is_busy(video))
		app->idle_ns = 0;
}

static void after_update(struct part *part)
{
	struct cinema *cinema = CONTAINER_OF(part, struct cinema, part);
	for (tl_video *video = LIST_FIRST(&cinema->videos), *next; video; video = next) {
		next = LIST_NEXT(video, link);
		if (!video->destroyed) {
			play(cinema->app, video);
		} else if (video_is_gone(video)) {
			LIST_REMOVE(video, link);
			video_free(video);
		}
	}
}

static void destroy(struct part *part)
{
	struct cinema *cinema = CONTAINER_OF(part, struct cinema, part);
	for (tl_video *video = LIST_FIRST(&cinema->videos), *next; video; video = next) {
		next = LIST_NEXT(video, link);
		if (!video->destroyed)
			tl_video_destroy(video);
		video_free(video);
	}
	free(cinema);
}

static struct cinema *find_cinema(tl_app *app)
{
	static const struct part_ops ops = { .after_update = after_update, .destroy = destroy };
	struct part *part = part_find(app, &ops);
	if (part)
		return CONTAINER_OF(part, struct cinema, part);
	struct cinema *cinema = allocate(1, sizeof *cinema);
	if (cinema) {
		cinema->app = app;
		part_add(app, &cinema->part, &ops);
	}
	return cinema;
}

tl_video *tl_video_load_sized(tl_app *app, const char *path, const tl_video_options *options,
			      size_t options_size)
{
	tl_video_options o;
	options_read(&o, sizeof o, options, options_size);
	if (app && !app->host) {
		tl_fail("a film cannot play in `prepare`. Load it in `start`.");
		return NULL;
	}
	struct cinema *cinema = app ? find_cinema(app) : NULL;
	char *found = cinema || !app ? app_locate(app, path) : NULL;
	if (!found)
		return NULL;
	if (!app)
		return video_create(NULL, found, &o, 0, true);

	bool paced = !app->host->screen.width || app->host->screen.refresh_ns;
	tl_video *video =
		video_create(app, found, &o, tick_ns(app), !paced || follows_recording(app));
	if (video) {
		video->report.film = cinema->loads++;
		LIST_INSERT_HEAD(&cinema->videos, video, link);
	}
	return video;
}
