#include "video/video.h"

#include <math.h>
#include <sys/stat.h>

#include <tearless/error.h>

#include "base/array.h"
#include "base/util.h"

/* A frame is seen about a refresh after its tick. */
#define TO_SCREEN_NS (NS_PER_SECOND / 60)
#define LATEST_CLOCK_NS (16 * LONGEST_NS)

static int64_t to_ns(double seconds)
{
	return seconds > 0 ? (int64_t)MIN(seconds * NS_PER_SECOND + 0.5, (double)LONGEST_NS) : 0;
}

static bool is_plain_file(const char *path)
{
	struct stat status;
	if (stat(path, &status) != 0)
		return tl_fail("%s: cannot be opened: %s.", path, strerror(errno));
	return S_ISREG(status.st_mode) ||
	       tl_fail("%s: is a folder, pipe or device. Name a film's file.", path);
}

tl_video *video_create(tl_app *app, char *path, const tl_video_options *options, int64_t tick_ns,
		       bool waited_for)
{
	tl_video *video = is_plain_file(path) ? allocate(1, sizeof *video) : NULL;
	if (!video) {
		free(path);
		return NULL;
	}
	/* FFmpeg has one level for the whole process. */
	av_log_set_level(AV_LOG_QUIET);
	video->app = app;
	video->wants_sound = app && !options->silent;
	video->bus = options->bus;
	video->volume = video->final_volume = 1;
	video->wish_ns = NO_TIME;
	video->cueing = true;
	video->paused = options->paused;
	struct reel_settings settings = {
		.most = { options->max_width, options->max_height },
		.tick_ns = tick_ns,
		.loops = options->loop,
		.waited_for = waited_for,
	};
	if (!reel_start(&video->reel, path, &settings)) {
		free(video);
		return NULL;
	}
	if (!video->app)
		video_tick(video, 0, false);
	return video;
}

/* A bitmap's references belong to the game's thread, so the reel gets it back only when unused. */
static void sweep_retired(tl_video *video, int most_kept)
{
	int kept = 0;
	for (int i = 0; i < video->retired_count; i++) {
		struct bitmap *old = video->retired[i];
		if (old->references == 1)
			reel_give_back(&video->reel, old);
		else if (kept < most_kept)
			video->retired[kept++] = old;
		else
			bitmap_release(old);
	}
	video->retired_count = kept;
}

void tl_video_destroy(tl_video *video)
{
	if (!video)
		return;
	/* The reel's thread frees all that it can be given. */
	if (video->image) {
		video->retired[video->retired_count++] = video->image->bitmap;
		video->image->bitmap = NULL;
	}
	sweep_retired(video, 0);
	tl_image_destroy(video->image);
	video->image = NULL;
	video->destroyed = true;
	reel_stop(&video->reel);
	if (video->sound)
		soundtrack_stop(video->sound);
	if (!video->app)
		video_free(video);
}

bool video_is_gone(const tl_video *video)
{
	return video->reel.gone && (!video->sound || video->sound->dubber.gone);
}

void video_free(tl_video *video)
{
	soundtrack_destroy(video->sound);
	reel_finish(&video->reel);
	free(video);
}

static void break_down(tl_video *video, const char *cause)
{
	tl_fail("%s: %s", video->reel.film.file.path, cause);
	reel_break(&video->reel);
	video->broken = true;
	if (video->sound)
		soundtrack_stop(video->sound);
}

static void show(tl_video *video, struct picture picture)
{
	video->until_ns = picture.until_ns;
	video->cueing = false;
	if (video->image) {
		video->retired[video->retired_count++] = video->image->bitmap;
		video->image->bitmap = picture.bitmap;
	} else if (!(video->image = image_from_bitmap(picture.bitmap))) {
		break_down(video, tl_error());
	}
}

static void take_picture(tl_video *video)
{
	struct picture picture = { .until_ns = video->until_ns };
	video->broken = !reel_take(&video->reel, video->clock_ns, &picture);
	if (picture.bitmap)
		video->length_ns = video->reel.film.length_ns;
	/* If it was sought while it opened, its first picture is not to be seen. */
	if (picture.bitmap && !video->image && video->wish_ns != NO_TIME) {
		reel_give_back(&video->reel, picture.bitmap);
		video->cueing = false;
	} else if (picture.bitmap) {
		show(video, picture);
	}
	sweep_retired(video, MOST_RETIRED - 1);
}

static int64_t within_film(const tl_video *video, int64_t time_ns)
{
	if (!video->length_ns)
		return time_ns;
	return video->reel.settings.loops ? time_ns % video->length_ns
					  : MIN(time_ns, video->length_ns);
}

/* The game learns a film's length with its first picture. */
static int64_t time_to_report(const tl_video *video, int64_t time_ns)
{
	return video->image ? within_film(video, time_ns) : time_ns;
}

/* One at a time, so that a slider that is dragged shows pictures on its way. */
static bool begin_seek(tl_video *video)
{
	if (video->wish_ns == NO_TIME || video->cueing || video->broken)
		return false;
	video->clock_ns = video->until_ns = within_film(video, video->wish_ns);
	video->wish_ns = NO_TIME;
	video->cueing = true;
	reel_seek(&video->reel, video->clock_ns);
	if (video->sound)
		soundtrack_cue(video->sound, video->clock_ns);
	return true;
}

static bool has_ended(const tl_video *video)
{
	return video->until_ns == CLOCK_NEVER && video->clock_ns >= video->length_ns &&
	       video->wish_ns == NO_TIME;
}

static void advance_clock(tl_video *video, int64_t elapsed_ns)
{
	int64_t sound_ns = video->sound ? soundtrack_heard_ns(video->sound) : NO_TIME;
	if (sound_ns != NO_TIME && !video->reel.settings.waited_for)
		sound_ns += TO_SCREEN_NS;
	video->clock_ns = MIN(clock_follow(video->clock_ns, elapsed_ns, sound_ns), LATEST_CLOCK_NS);
}

static void feed_sound(tl_video *video)
{
	const struct reel *reel = &video->reel;
	if (video->wants_sound && tl_video_has_sound(video)) {
		video->wants_sound = false;
		video->sound = soundtrack_create(video->app, &reel->film, reel->settings.loops,
						 video->bus);
		if (video->sound)
			soundtrack_cue(video->sound, video->clock_ns);
	}
	if (video->sound && video->broken)
		soundtrack_stop(video->sound);
	video->awaits_sound =
		video->sound && !soundtrack_feed(video->sound, reel->settings.waited_for);
}

static void fade(tl_video *video, float seconds)
{
	float share = seconds < video->fade_seconds_left ? seconds / video->fade_seconds_left : 1;
	video->volume = tl_lerp(video->volume, video->final_volume, share);
	video->fade_seconds_left = MAX(video->fade_seconds_left - seconds, 0);
}

static enum film_phase phase_of(const tl_video *video)
{
	if (video->broken)
		return FILM_BROKEN;
	if (!video->image)
		return FILM_OPENING;
	if (has_ended(video))
		return FILM_ENDED;
	return video->rolling ? FILM_ROLLING : FILM_STANDING;
}

void video_tick(tl_video *video, int64_t elapsed_ns, bool away)
{
	if (video->broken)
		return;
	if (!begin_seek(video) && video->rolling) {
		advance_clock(video, elapsed_ns);
		fade(video, (float)elapsed_ns / NS_PER_SECOND);
	}
	take_picture(video);
	if (begin_seek(video))
		take_picture(video);
	feed_sound(video);

	bool held = video->cueing || video->awaits_sound || video->paused || away || video->broken;
	video->rolling = !held && !has_ended(video);
	if (video->sound)
		soundtrack_play(video->sound, !held, video->volume, elapsed_ns);
	video->report.phase = phase_of(video);
	video->report.time_ns =
		time_to_report(video, video->wish_ns == NO_TIME ? video->clock_ns : video->wish_ns);
}

struct film_report video_expect(const tl_video *video, int64_t elapsed_ns)
{
	struct film_report report = video->report;
	if (report.phase == FILM_ROLLING)
		report.time_ns = within_film(video, report.time_ns + elapsed_ns);
	return report;
}

static void move_clock_to(tl_video *video, int64_t time_ns)
{
	if (video->wish_ns != NO_TIME || (!video->image && time_ns)) {
		video->wish_ns = time_ns;
		return;
	}
	int64_t ahead_ns = within_film(video, time_ns) - within_film(video, video->clock_ns);
	if (ahead_ns < 0)
		ahead_ns = video->reel.settings.loops ? ahead_ns + video->length_ns : 0;
	video->clock_ns = MIN(video->clock_ns + ahead_ns, LATEST_CLOCK_NS);
}

void video_follow(tl_video *video, struct film_report report, int64_t elapsed_ns)
{
	if (report.phase != FILM_OPENING) {
		move_clock_to(video, report.time_ns);
		if (video->rolling)
			fade(video, (float)elapsed_ns / NS_PER_SECOND);
		video->rolling = false;
		video_tick(video, elapsed_ns,
			   report.phase != FILM_ROLLING && report.phase != FILM_ENDED);
	}
	if (report.phase == FILM_BROKEN && !video->broken)
		break_down(video, "was broken when this run was recorded.");
	if (video->broken && !video->image)
		report.phase = FILM_BROKEN;
	video->report = report;
}

bool video_is_busy(const tl_video *video)
{
	return !video->broken && (video->rolling || video->cueing || video->awaits_sound);
}

void tl_video_advance(tl_video *video, double seconds)
{
	if (!video || video->app)
		return;
	video->rolling = !video->paused;
	video_tick(video, to_ns(seconds), false);
}

void tl_video_seek(tl_video *video, double seconds)
{
	if (tl_video_get_status(video) == TL_VIDEO_BROKEN || isnan(seconds))
		return;
	video->wish_ns = to_ns(seconds);
	video->report.time_ns = time_to_report(video, video->wish_ns);
	if (video->report.phase != FILM_OPENING)
		video->report.phase = FILM_STANDING;
	if (!video->app)
		video_tick(video, 0, false);
}

void tl_video_pause(tl_video *video, bool paused)
{
	if (video)
		video->paused = paused;
}

void tl_video_set_volume(tl_video *video, float volume, float seconds)
{
	if (!video || isnan(volume))
		return;
	video->final_volume = tl_clamp(volume, 0, 1);
	video->fade_seconds_left = seconds > 0 ? seconds : 0;
	fade(video, 0);
}

tl_video_status tl_video_get_status(const tl_video *video)
{
	if (!video || video->report.phase == FILM_BROKEN)
		return TL_VIDEO_BROKEN;
	if (video->report.phase == FILM_OPENING)
		return TL_VIDEO_OPENING;
	if (video->report.phase == FILM_ENDED)
		return TL_VIDEO_ENDED;
	return video->paused ? TL_VIDEO_PAUSED : TL_VIDEO_PLAYING;
}

const char *tl_video_error(const tl_video *video)
{
	if (!video)
		return "there is no film: it failed to load.";
	return video->report.phase == FILM_BROKEN ? video->reel.error : NULL;
}

double tl_video_duration(const tl_video *video)
{
	return tl_video_image(video) ? (double)video->length_ns / NS_PER_SECOND : 0;
}

double tl_video_time(const tl_video *video)
{
	return video ? (double)video->report.time_ns / NS_PER_SECOND : 0;
}

bool tl_video_has_sound(const tl_video *video)
{
	return tl_video_image(video) && video->reel.film.sound_index >= 0;
}

const tl_image *tl_video_image(const tl_video *video)
{
	return video ? video->image : NULL;
}

void tl_draw_video(tl_canvas *canvas, const tl_video *video, tl_rect rect)
{
	const tl_image *image = tl_video_image(video);
	if (!image)
		return;
	tl_vec2 size = tl_image_size(image);
	size = tl_vec2_scale(size, fminf(rect.width / size.x, rect.height / size.y));
	/* On whole pixels, a film of just the right size is copied and not filtered. */
	size = tl_xy(roundf(size.x), roundf(size.y));
	tl_rect place = { rect.x + floorf((rect.width - size.x) / 2),
			  rect.y + floorf((rect.height - size.y) / 2), size.x, size.y };
	tl_draw_image_in_with(canvas, image, place,
			      &(tl_image_options){ .filter = TL_FILTER_BILINEAR });
}
