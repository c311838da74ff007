/* Streams, in step with the ticks and on the mixing thread. */
#include <alsa/asoundlib.h>
#include <limits.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "audio/audio.h"
#include "audio/card.h"
#include "audio/sound.h"
#include "base/clock.h"
#include "rig.h"
#include "support/wrap.h"

struct synth {
	int rate;
	atomic_int frames;
};

static void synthesise(void *data, float *samples, size_t frames)
{
	struct synth *synth = data;
	for (size_t i = 0; i < frames; i++)
		samples[i] = (float)sin(2 * M_PI * 700 * synth->frames++ / synth->rate) / 2;
}

static tl_audio_stream *create_synth(struct synth *synth)
{
	return tl_audio_stream_create_with(&(tl_audio_stream_options){
		.fill = synthesise, .data = synth, .rate = synth->rate, .channels = 1 });
}

static void top_up(tl_audio_stream *stream, struct synth *synth)
{
	float samples[100];
	while (tl_audio_stream_room(stream) >= LENGTH(samples)) {
		synthesise(synth, samples, LENGTH(samples));
		assert_int_equal(tl_audio_stream_write(stream, samples, LENGTH(samples)), 100);
	}
}

static void a_callback_and_a_writer_both_make_one_unbroken_tone(void **state)
{
	struct rig *rig = *state;
	struct synth called = { .rate = 32040 }, written = { .rate = 44100 };
	tl_audio_stream *left = create_synth(&called);
	tl_audio_stream *right = tl_audio_stream_create_with(
		&(tl_audio_stream_options){ .rate = 44100, .channels = 1, .seconds = 0.03f });
	tl_play_stream_with(&rig->app, left, &(tl_voice_options){ .pan = -1 });
	tl_voice voice = tl_play_stream_with(&rig->app, right, &(tl_voice_options){ .pan = 1 });
	for (int tick = 0; tick < 30; tick++) {
		assert_near(tl_audio_stream_heard(right), tick / 60.0, 1e-6);
		assert_int_equal(tl_play_stream(&rig->app, right), voice);
		top_up(right, &written);
		rig_ticks(rig, 1);
	}
	tl_audio_stream_destroy(left);
	tl_audio_stream_destroy(right);
	assert_false(tl_voice_playing(&rig->app, voice));
	int asked = called.frames;
	rig_ticks(rig, 2);
	assert_int_equal(called.frames, asked);
	assert_near(asked, 32040 / 2.0, 20);
	rig_listen(rig);
	for (enum side side = LEFT; side <= RIGHT; side++) {
		struct fit fit = rig_fit(rig, side, 700, 100, 29 * TICK);
		assert_near(fit.level, 0.5, 0.005);
		assert_below(fit.rest_db, -70);
	}
}

static void write_level(tl_audio_stream *stream, int frames)
{
	for (int i = 0; i < frames; i++)
		assert_int_equal(tl_audio_stream_write(stream, (float[]){ 0.5f, 0.5f }, 1), 1);
}

static void a_stream_that_is_dry_paused_or_stopped_waits_without_a_click(void **state)
{
	struct rig *rig = *state;
	tl_audio_stream *stream = tl_audio_stream_create();
	tl_voice voice = tl_play_stream(&rig->app, stream);
	write_level(stream, 1000);
	rig_ticks(rig, 5);
	assert_near(tl_audio_stream_heard(stream) * RATE, 1000, 1e-6);
	assert_true(tl_voice_playing(&rig->app, voice));

	write_level(stream, RATE / 2);
	assert_int_equal(tl_audio_stream_write(stream, (float[]){ 0, 0 }, 1), 0);
	rig_ticks(rig, 2);
	tl_voice_pause(&rig->app, voice, true);
	rig_ticks(rig, 4);
	double paused_at = tl_audio_stream_heard(stream);
	assert_near(paused_at, (1000.0 + 2 * TICK) / RATE, 0.011);
	tl_voice_pause(&rig->app, voice, false);
	rig_ticks(rig, 2);
	tl_voice_stop(&rig->app, voice, 1);
	assert_true(tl_play_stream(&rig->app, stream) != voice);
	rig_ticks(rig, 3);
	assert_near(tl_audio_stream_heard(stream), paused_at + 5.0 / 60, 1e-6);
	tl_audio_stream_destroy(stream);
	rig_listen(rig);
	assert_true(rig_peak(rig, 4 * TICK, 5 * TICK) == 0 &&
		    rig_peak(rig, 9 * TICK, 11 * TICK) == 0);
	assert_near(rig->mix[rig->frames - 1][LEFT], 0.5, 1e-3);
	assert_below(rig_roughness(rig, 0, rig->frames), 0.006);
}

static void a_stream_that_has_ended_is_heard_to_its_last_frame(void **state)
{
	struct rig *rig = *state;
	for (int heard = 0; heard < 2; heard++) {
		rig->settings.audio_out = heard ? rig->out : NULL;
		tl_audio_stream *stream =
			tl_audio_stream_create_with(&(tl_audio_stream_options){ .rate = 8000 });
		tl_play_stream(&rig->app, stream);
		write_level(stream, 200);
		tl_audio_stream_end(stream);
		rig_ticks(rig, 3);
		assert_near(tl_audio_stream_heard(stream), 0.025, 1e-9);
		tl_audio_stream_destroy(stream);
		parts_finish(&rig->app);
	}
}

static void the_clock_allows_for_the_time_that_the_mix_takes_to_be_heard(void **state)
{
	struct rig *rig = *state;
	tl_audio_stream *stream = tl_audio_stream_create();
	write_level(stream, 2 * TICK);
	tl_play_stream(&rig->app, stream);
	rig_ticks(rig, 1);
	int64_t heard_ns = 5 * NS_PER_SECOND;
	mixer_mix(audio_of(&rig->app)->mixer, RATE, 240, heard_ns, NULL);
	struct ring *ring = ring_of(stream);
	assert_near(ring_heard(ring, heard_ns - 10 * NS_PER_MS), TICK - 480 - LIMITER_DELAY, 0.01);
	assert_near(ring_heard(ring, heard_ns + 5 * NS_PER_MS), TICK + 240 - LIMITER_DELAY, 0.01);
	assert_near(ring_heard(ring, heard_ns), TICK + 240 - LIMITER_DELAY, 0.01);
	assert_near(ring_heard(ring, heard_ns + NS_PER_SECOND), TICK + 240, 0.01);
	tl_audio_stream_destroy(stream);
}

/* The voice, the mixer and the stream are all put where a year of play would leave them. */
static void a_loop_and_a_stream_keep_their_pitch_and_time_after_a_year(void **state)
{
	struct rig *rig = *state;
	const int64_t year = INT64_C(365) * 86400, frames = year * 44100;
	struct synth synth = { .rate = 44100 };
	tl_audio_stream *stream = create_synth(&synth);
	ring_of(stream)->written = ring_of(stream)->played = frames;
	tl_voice voice = tl_play_sound_with(&rig->app, rig_tone(rig, 500, 0.5, 44100, 44100),
					    &(tl_voice_options){ .loop = true, .pan = -1 });
	struct audio *audio = audio_of(&rig->app);
	audio->desk.serials = UINT32_MAX - 2;
	audio->mixer->limiter.at = UINT_MAX - 10 * TICK;
	rig->app.tick = year * 60;
	tl_play_stream_with(&rig->app, stream, &(tl_voice_options){ .pan = 1 });
	rig_ticks(rig, 1);
	desk_advance(&audio->desk, (double)year);
	audio->mixer->channels[0].frame += frames;
	rig_ticks(rig, 29);

	assert_near(tl_voice_time(&rig->app, voice), 0.5, 1e-6);
	assert_near(tl_audio_stream_heard(stream) - (double)year, 0.5, 1e-6);
	tl_audio_stream_destroy(stream);
	rig_listen(rig);
	assert_int_equal(rig->frames, 30 * TICK);
	for (enum side side = LEFT; side <= RIGHT; side++) {
		struct fit fit = rig_fit(rig, side, side == LEFT ? 500 : 700, TICK, 28 * TICK);
		assert_near(fit.level, 0.5, 0.005);
		assert_below(fit.rest_db, -70);
	}
}

/*
 * Some HDMI cards stop taking sound, with no error, when their monitor goes. No virtual one does.
 */
static atomic_bool card_is_stuck;
static atomic_int stuck_answers;
/* Nor can one be suspended, or tell its place only once in a long period. */
static atomic_bool card_is_suspended, card_is_coarse;
static atomic_int openings;

__typeof__(snd_pcm_avail) __real_snd_pcm_avail; /* NOLINT(bugprone-reserved-identifier) */

WRAP(snd_pcm_sframes_t, snd_pcm_avail, snd_pcm_t *pcm)
{
	if (card_is_suspended)
		return -ESTRPIPE;
	stuck_answers += card_is_stuck;
	return card_is_stuck ? 0 : __real_snd_pcm_avail(pcm);
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
__typeof__(snd_pcm_open) __real_snd_pcm_open;
__typeof__(snd_pcm_hw_params_set_period_size_near) __real_snd_pcm_hw_params_set_period_size_near;
/* NOLINTEND(bugprone-reserved-identifier) */

WRAP(int, snd_pcm_open, snd_pcm_t **pcm, const char *name, snd_pcm_stream_t stream, int mode)
{
	card_is_suspended = false;
	openings++;
	return __real_snd_pcm_open(pcm, name, stream, mode);
}

WRAP(int, snd_pcm_hw_params_is_batch, const snd_pcm_hw_params_t *choices)
{
	return card_is_coarse;
}

WRAP(int, snd_pcm_hw_params_set_period_size_near, snd_pcm_t *pcm, snd_pcm_hw_params_t *choices,
     snd_pcm_uframes_t *frames, int *direction)
{
	*frames = card_is_coarse ? 1024 : *frames;
	return __real_snd_pcm_hw_params_set_period_size_near(pcm, choices, frames, direction);
}

static void a_card_that_moves_a_period_at_a_time_is_kept_two_periods_ahead(void **state)
{
	for (int coarse = 1; coarse >= 0; coarse--) {
		card_is_coarse = coarse;
		struct sound_card *card = sound_card_open("null", 20, &(int){ 0 });
		assert_non_null(card);
		assert_int_equal(card->wanted_frames, coarse ? 2048 : 960);
		sound_card_close(card);
	}
}

static void use_device(struct rig *rig, const char *device)
{
	rig->settings = (struct settings){ .backend = BACKEND_KMS, .audio_device = device };
}

/* However slow the machine, the clock gets there; and it must never be early. */
static void wait_until_heard(tl_audio_stream *stream, int64_t began_ns, double more_seconds)
{
	double from = tl_audio_stream_heard(stream);
	for (double last = from; last < from + more_seconds; usleep(1000)) {
		double heard = tl_audio_stream_heard(stream);
		double passed = (double)(clock_now_ns() - began_ns) / NS_PER_SECOND;
		assert_true(heard >= last && heard < passed * 1.02 + 0.05 && passed < 60);
		last = heard;
	}
}

static void the_clock_runs_with_any_device_or_none_and_stands_while_the_game_is_away(void **state)
{
	struct rig *rig = *state;
	static const char *const devices[] = { "null", "none", "no-such-device" };
	for (size_t i = 0; i < LENGTH(devices); i++) {
		use_device(rig, devices[i]);
		int64_t began_ns = clock_now_ns();
		struct synth synth = { .rate = 44100 };
		tl_audio_stream *stream = create_synth(&synth);
		tl_play_stream(&rig->app, stream);
		rig_ticks(rig, 1);
		wait_until_heard(stream, began_ns, 0.2);
		rig->host.away = true;
		parts_follow_host(&rig->app);
		for (int before = -1, tries = 0; before != synth.frames; usleep(60000)) {
			before = synth.frames;
			assert_true(tries++ < 500);
		}
		rig->host.away = false;
		parts_follow_host(&rig->app);
		wait_until_heard(stream, began_ns, 0.05);
		tl_audio_stream_destroy(stream);
		parts_finish(&rig->app);
	}
}

static void a_card_that_stops_taking_sound_does_not_stop_the_clock(void **state)
{
	struct rig *rig = *state;
	use_device(rig, "null");
	int64_t began_ns = clock_now_ns();
	struct synth synth = { .rate = 8000 };
	tl_audio_stream *stream = create_synth(&synth);
	card_is_stuck = true;
	tl_play_stream(&rig->app, stream);
	rig_ticks(rig, 1);
	for (int tries = 0; !stuck_answers; tries++) {
		assert_true(tries < 60000);
		usleep(1000);
	}
	wait_until_heard(stream, began_ns, 0.2);
	tl_audio_stream_destroy(stream);
	parts_finish(&rig->app);
	card_is_stuck = false;
}

static void a_card_that_was_suspended_is_opened_again(void **state)
{
	struct rig *rig = *state;
	use_device(rig, "null");
	openings = 0;
	tl_play_music(&rig->app, rig_tone(rig, 500, 0.5, RATE, RATE), 0);
	rig_ticks(rig, 1);
	for (int wanted = 1; wanted <= 2; wanted++) {
		for (int tries = 0; openings < wanted; usleep(1000))
			assert_true(tries++ < 60000);
		card_is_suspended = wanted == 1;
	}
}

/* For the sanitizers: all that the threads share is made and destroyed while they use it. */
static void sounds_can_come_and_go_while_the_mixing_thread_plays_them(void **state)
{
	struct rig *rig = *state;
	SF_INFO info = { .samplerate = 22050,
			 .channels = 2,
			 .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16 };
	char device[160];
	snprintf(device, sizeof device, "file:FILE=%s,FORMAT=raw", rig->out);
	use_device(rig, device);
	const char *path = rig_file(rig, "tone.wav", info, 500, 2205);
	struct stat written = { 0 };
	for (int round = 0; round < 60 || written.st_size < RATE; round++) {
		struct synth *synth = calloc(1, sizeof *synth);
		assert_true(synth && round < 20000);
		synth->rate = 8000;
		tl_audio_stream *stream = create_synth(synth);
		tl_sound *music = tl_music_load(NULL, path), *sound = tl_sound_load(NULL, path);
		tl_play_stream(&rig->app, stream);
		tl_play_music(&rig->app, music, 0);
		for (int i = 0; i < 20; i++)
			tl_play_sound(&rig->app, sound);
		rig_ticks(rig, 1);
		usleep(round % 8 * 1000);
		tl_audio_stream_destroy(stream);
		free(synth);
		tl_sound_destroy(music);
		tl_sound_destroy(sound);
		stat(rig->out, &written);
	}
	parts_finish(&rig->app);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		rig_test(a_callback_and_a_writer_both_make_one_unbroken_tone),
		rig_test(a_stream_that_is_dry_paused_or_stopped_waits_without_a_click),
		rig_test(a_stream_that_has_ended_is_heard_to_its_last_frame),
		rig_test(the_clock_runs_with_any_device_or_none_and_stands_while_the_game_is_away),
		rig_test(the_clock_allows_for_the_time_that_the_mix_takes_to_be_heard),
		rig_test(a_card_that_stops_taking_sound_does_not_stop_the_clock),
		rig_test(a_loop_and_a_stream_keep_their_pitch_and_time_after_a_year),
		cmocka_unit_test(a_card_that_moves_a_period_at_a_time_is_kept_two_periods_ahead),
		rig_test(a_card_that_was_suspended_is_opened_again),
		rig_test(sounds_can_come_and_go_while_the_mixing_thread_plays_them),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
