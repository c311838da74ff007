/*
 * Plays a film by a script, and prints a line about it for each tick, for test_video.py. A step is
 * TICK:VERB or TICK:VERB:WORD:NUMBER. The film's number is read from the bars of its picture.
 */
#include <err.h>
#include <stdio.h>
#include <time.h>

#include <tearless/tearless.h>
#include <tearless/video.h>

#include "base/clock.h"
#include "loop/app.h"

#define BARS 12

struct player {
	tl_app *app;
	tl_video *video;
	struct settings settings;
	int tick; /* in real time, they count from when the film has opened */
	bool idles;
};

static int flag_number(const tl_app *app, const char *name)
{
	return tl_flag(app, name) ? (int)strtol(tl_flag(app, name), NULL, 10) : 0;
}

static bool load(struct player *player)
{
	tl_app *app = player->app;
	player->video = tl_video_load_with(app, tl_argument(app, 0),
					   &(tl_video_options){
						   .max_width = flag_number(app, "most"),
						   .max_height = flag_number(app, "most"),
						   .loop = tl_flag(app, "loop"),
						   .paused = tl_flag(app, "paused"),
						   .silent = tl_flag(app, "silent"),
					   });
	return player->video;
}

static bool start(tl_app *app, void *data)
{
	struct player *player = data;
	player->app = app;
	/* The screen is still a pretended one, but the loop and the mixer take it for real. */
	if (tl_flag(app, "real-time")) {
		app->host->screen.refresh_ns = NS_PER_SECOND / 60;
		player->settings = *app->settings;
		player->settings.backend = BACKEND_KMS;
		app->settings = &player->settings;
	}
	return load(player);
}

static void perform(struct player *player, const char *verb, const char *word, double number)
{
	tl_video *video = player->video;
	double value = strtod(word, NULL);
	if (!strcmp(verb, "seek")) {
		tl_video_seek(video, value);
	} else if (!strcmp(verb, "pause") || !strcmp(verb, "play")) {
		tl_video_pause(video, !strcmp(verb, "pause"));
	} else if (!strcmp(verb, "volume")) {
		tl_video_set_volume(video, (float)value, (float)number);
	} else if (!strcmp(verb, "away") || !strcmp(verb, "back")) {
		player->app->host->away = !strcmp(verb, "away");
	} else if (!strcmp(verb, "stall")) {
		nanosleep(&(struct timespec){ .tv_nsec = (long)(value * NS_PER_SECOND) }, NULL);
	} else if (!strcmp(verb, "idle")) {
		player->idles = true;
	} else if (!strcmp(verb, "destroy")) {
		tl_video_destroy(video);
		player->video = NULL;
	} else if (!strcmp(verb, "reload")) {
		tl_video_destroy(video);
		load(player);
	} else if (strcmp(verb, "save") != 0 || !tl_image_save_png(tl_video_image(video), word)) {
		errx(2, "cannot %s: %s", verb,
		     video && tl_video_error(video) ? tl_video_error(video) : tl_error());
	}
}

static int read_bars(const tl_image *image)
{
	tl_vec2 size = tl_image_size(image);
	int number = 0;
	for (int i = 0; i < BARS; i++) {
		int x = (int)size.x * (2 * i + 1) / (2 * BARS);
		number |= (tl_image_pixel(image, x, (int)size.y / 2) >> 15 & 1) << i;
	}
	return image ? number : -1;
}

/* Of the tick before, whose frame has been drawn, if the game is in front. */
static void report(const struct player *player)
{
	static const char *const states[] = { "broken", "opening", "playing", "paused", "ended" };
	const tl_video *video = player->video;
	tl_vec2 size = tl_image_size(tl_video_image(video));
	printf("%s\t%d\t%.6f\t%.6f\t%g\t%g\t%d\t%.4f\t%s\n", states[tl_video_get_status(video)],
	       read_bars(tl_video_image(video)), tl_video_time(video), tl_video_duration(video),
	       size.x, size.y, tl_video_has_sound(video), (double)clock_now_ns() / NS_PER_SECOND,
	       tl_video_error(video) ? tl_video_error(video) : "");
}

static void update(tl_app *app, void *data, float dt)
{
	struct player *player = data;
	if (tl_flag(app, "real-time") && tl_video_get_status(player->video) == TL_VIDEO_OPENING)
		return;
	if (player->tick)
		report(player);
	for (int i = 1; tl_argument(app, i); i++) {
		char step[256], *rest = step;
		snprintf(step, sizeof step, "%s", tl_argument(app, i));
		const char *tick = strsep(&rest, ":"), *verb = strsep(&rest, ":");
		const char *word = strsep(&rest, ":");
		if (verb && strtol(tick, NULL, 10) == player->tick)
			perform(player, verb, word ? word : "", rest ? strtod(rest, NULL) : 0);
	}
	if (player->idles)
		tl_idle(app, 1);
	if (++player->tick == flag_number(app, "ticks"))
		tl_quit(app, 0);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct player *player = data;
	tl_vec2 size = tl_app_size(player->app);
	tl_clear(canvas, 0xff0000ff);
	tl_draw_video(canvas, player->video, (tl_rect){ 0, 0, size.x, size.y });
}

static void stop(tl_app *app, void *data)
{
	report(data);
}

int main(int argc, char **argv)
{
	static const char *const flags[] = {
		"--loop  play it over and over",
		"--paused  wait on the first picture",
		"--silent  leave the sound out",
		"--most PIXELS  the longest side",
		"--ticks N  quit after these",
		"--real-time  pace a headless run",
		NULL,
	};
	struct player player = { 0 };
	return tl_run(argc, argv,
		      &(tl_game){ .name = "player",
				  .data = &player,
				  .start = start,
				  .update = update,
				  .draw = draw,
				  .stop = stop,
				  .flags = flags,
				  .arguments = "FILM [STEP...]",
				  .update_when_away = true });
}
