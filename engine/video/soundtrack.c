#include "video/soundtrack.h"

#include <limits.h>

#include "base/array.h"
#include "base/log.h"
#include "base/thread.h"
#include "base/util.h"

/* A tick can last a second. */
#define STREAM_SECONDS 2
/* Ticks do not run at quite even times. Following that would make the picture judder. */
#define JITTER_NS (5 * NS_PER_MS)
#define ASTRAY_NS (15 * NS_PER_MS)

int64_t clock_follow(int64_t clock_ns, int64_t elapsed_ns, int64_t sound_ns)
{
	int64_t even_ns = clock_ns + elapsed_ns;
	if (sound_ns == NO_TIME || llabs(sound_ns - even_ns) <= JITTER_NS)
		return even_ns;
	if (llabs(sound_ns - even_ns) <= ASTRAY_NS)
		sound_ns = even_ns + (sound_ns - even_ns) / 8;
	return MAX(clock_ns, sound_ns);
}

struct soundtrack *soundtrack_create(tl_app *app, const struct film *film, bool loops, int bus)
{
	struct soundtrack *sound = allocate(1, sizeof *sound);
	if (sound) {
		sound->app = app;
		sound->bus = bus;
		sound->dubber = (struct dubber){ .film = film,
						 .loops = loops,
						 .lock = PTHREAD_MUTEX_INITIALIZER,
						 .changed = PTHREAD_COND_INITIALIZER };
		if (thread_start(&sound->dubber.thread, "tl-soundtrack", dubber_run,
				 &sound->dubber))
			return sound;
	}
	log_line("%s: %s The film goes on without sound.", film->file.path, tl_error());
	free(sound);
	return NULL;
}

static void set_stream(struct soundtrack *sound, tl_audio_stream *stream, int64_t start_ns)
{
	struct dubber *dubber = &sound->dubber;
	pthread_mutex_lock(&dubber->lock);
	tl_audio_stream_destroy(dubber->stream);
	dubber->stream = stream;
	dubber->start_ns = start_ns;
	dubber->sought = stream != NULL;
	pthread_cond_broadcast(&dubber->changed);
	pthread_mutex_unlock(&dubber->lock);
	sound->voice = 0;
}

void soundtrack_cue(struct soundtrack *sound, int64_t start_ns)
{
	const struct film *film = sound->dubber.film;
	tl_audio_stream_options options = { .rate = film->sound_rate,
					    .channels = film->sound_channels,
					    .seconds = STREAM_SECONDS };
	set_stream(sound, tl_audio_stream_create_with(&options), start_ns);
}

void soundtrack_stop(struct soundtrack *sound)
{
	set_stream(sound, NULL, 0);
}

void soundtrack_destroy(struct soundtrack *sound)
{
	if (sound)
		pthread_join(sound->dubber.thread, NULL);
	free(sound);
}

/* A stream that has ended has no room. */
static bool is_running_low(const struct dubber *dubber)
{
	return tl_audio_stream_room(dubber->stream) > (size_t)dubber->film->sound_rate * 3 / 4;
}

bool soundtrack_feed(struct soundtrack *sound, bool wait)
{
	struct dubber *dubber = &sound->dubber;
	if (!is_running_low(dubber))
		return true;
	pthread_mutex_lock(&dubber->lock);
	pthread_cond_broadcast(&dubber->changed);
	while (wait && is_running_low(dubber))
		pthread_cond_wait(&dubber->changed, &dubber->lock);
	pthread_mutex_unlock(&dubber->lock);
	return wait || sound->voice;
}

void soundtrack_play(struct soundtrack *sound, bool playing, float volume, int64_t tick_ns)
{
	tl_app *app = sound->app;
	if (!sound->voice) {
		if (!playing || !sound->dubber.stream)
			return;
		tl_voice_options options = { .volume = volume > 0 ? volume : -1,
					     .bus = sound->bus,
					     .priority = INT_MAX };
		sound->voice = tl_play_stream_with(app, sound->dubber.stream, &options);
	} else {
		if (sound->paused == playing)
			tl_voice_pause(app, sound->voice, !playing);
		if (sound->volume != volume)
			tl_voice_set_volume(app, sound->voice, volume,
					    (float)tick_ns / NS_PER_SECOND);
	}
	sound->paused = !playing;
	sound->volume = volume;
}

int64_t soundtrack_heard_ns(struct soundtrack *sound)
{
	if (!tl_voice_playing(sound->app, sound->voice))
		return NO_TIME;
	return sound->dubber.start_ns +
	       (int64_t)(tl_audio_stream_heard(sound->dubber.stream) * NS_PER_SECOND);
}
