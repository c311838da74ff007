#include "audio/audio.h"

#include <strings.h>

#include <tearless/error.h>

#include "audio/player.h"
#include "audio/tape.h"
#include "base/array.h"
#include "base/log.h"
#include "loop/app.h"

/* A replay can sleep for a year. This much of each sleep is mixed. */
#define LONGEST_SLEEP_SECONDS 60

static struct audio *audio_from(struct part *part)
{
	return CONTAINER_OF(part, struct audio, part);
}

static int64_t frames_before(const tl_app *app, uint64_t tick)
{
	return (int64_t)(tick * MIX_RATE / app->game.tick_rate);
}

static void give_up_tape(struct audio *audio)
{
	tl_quit_error(audio->app, "%s", tl_error());
	if (audio->tape)
		tape_close(audio->tape);
	audio->tape = NULL;
}

static void mix_in_step(struct audio *audio, int64_t frames)
{
	struct mixer *mixer = audio->mixer;
	mixer_follow(mixer);
	for (; frames > 0; frames -= BLOCK_FRAMES) {
		float samples[BLOCK_FRAMES * 2];
		int count = (int)MIN(frames, BLOCK_FRAMES);
		mixer_mix(mixer, MIX_RATE, count, 0, audio->tape ? samples : NULL);
		if (audio->tape && !tape_write(audio->tape, samples, count))
			give_up_tape(audio);
		if (mixer->hungry)
			feeder_run(audio->feeder);
		mixer->hungry = false;
	}
}

static void publish(struct audio *audio)
{
	desk_listen(&audio->desk, ears_from(audio->has_listener ? &audio->listener : NULL,
					    tl_app_size(audio->app)));
	if (desk_publish(&audio->desk) && audio->player)
		player_wake(audio->player);
}

static void follow_host(struct part *part)
{
	struct audio *audio = audio_from(part);
	const struct host *host = audio->app->host;
	struct score *score = &audio->desk.score;
	/* Squared, which is near to how loud it seems. */
	float volume = (float)(100 - host->volume_cut) / 100, gain = volume * volume;
	if (score->away == host->away && score->speaker_gain == gain)
		return;
	score->away = host->away;
	score->halted = host->away && !audio->app->game.update_when_away;
	score->speaker_gain = gain;
	audio->desk.changed = true;
	publish(audio);
}

static void begin_step(struct part *part)
{
	struct audio *audio = audio_from(part);
	recall_begin_step(&audio->recall, &audio->desk, &audio->app->rollback);
}

/* Sound goes on while a game idles. The tick before the sleep has been counted already. */
static void begin_tick(struct part *part)
{
	struct audio *audio = audio_from(part);
	double seconds = tl_seconds_slept(audio->app) - 1.0 / audio->app->game.tick_rate;
	if (seconds <= 0)
		return;
	desk_advance(&audio->desk, seconds);
	if (!audio->player)
		mix_in_step(audio,
			    (int64_t)(fmin(seconds, LONGEST_SLEEP_SECONDS) * MIX_RATE + 0.5));
}

static void end_tick(struct part *part)
{
	struct audio *audio = audio_from(part);
	tl_app *app = audio->app;
	recall_end_step(&audio->recall, &audio->desk);
	music_end_tick(&audio->music, &audio->desk);
	publish(audio);
	desk_advance(&audio->desk, 1.0 / app->game.tick_rate);
	if (!audio->player)
		mix_in_step(audio,
			    frames_before(app, app->tick + 1) - frames_before(app, app->tick));
}

static void destroy(struct part *part)
{
	struct audio *audio = audio_from(part);
	if (audio->tape)
		mix_in_step(audio, LIMITER_DELAY);
	if (audio->tape && !tape_close(audio->tape))
		log_line("%s", tl_error());
	player_destroy(audio->player);
	feeder_destroy(audio->feeder);
	recall_finish(&audio->recall);
	music_finish(&audio->music);
	desk_finish(&audio->desk);
	mixer_destroy(audio->mixer);
	free(audio);
}

static void start_tape(struct audio *audio)
{
	tl_app *app = audio->app;
	audio->tape = tape_create(app->settings->audio_out);
	bool written = audio->tape != NULL;
	for (int64_t left = frames_before(app, app->tick); written && left > 0;
	     left -= BLOCK_FRAMES)
		written = tape_write(audio->tape, NULL, (int)MIN(left, BLOCK_FRAMES));
	if (!written)
		give_up_tape(audio);
}

static bool start(struct audio *audio)
{
	const struct settings *settings = audio->app->settings;
	bool in_step = settings->audio_out || settings->backend == BACKEND_HEADLESS;
	const char *device = settings->audio_device ? settings->audio_device : "default";
	if (in_step || strcasecmp(device, "none") == 0)
		device = NULL;
	bool audible = device || settings->audio_out;
	audio->mixer = mixer_create(audible, !settings->no_simd);
	audio->feeder = audio->mixer && audible ? feeder_create(!in_step) : NULL;
	if (!audio->mixer || (audible && !audio->feeder))
		return false;
	desk_init(&audio->desk, audio->mixer, audio->feeder);
	follow_host(&audio->part);
	if (audio->app->rollback.running)
		begin_step(&audio->part);
	if (settings->audio_out)
		start_tape(audio);
	audio->player = in_step ? NULL : player_create(audio->mixer, audio->feeder, device);
	return in_step || audio->player;
}

struct audio *audio_of(tl_app *app)
{
	static const struct part_ops ops = {
		.begin_tick = begin_tick,
		.end_tick = end_tick,
		.begin_step = begin_step,
		.follow_host = follow_host,
		.destroy = destroy,
	};
	if (!app || !app->host)
		return NULL;
	struct part *part = part_find(app, &ops);
	if (part)
		return audio_from(part);
	struct audio *audio = allocate(1, sizeof *audio);
	if (!audio)
		return NULL;
	audio->app = app;
	if (!start(audio)) {
		destroy(&audio->part);
		return NULL;
	}
	part_add(app, &audio->part, &ops);
	app->has_sound = true;
	return audio;
}
