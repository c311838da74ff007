/* Streams, in step with the ticks and on the mixing thread. */
#include <alsa/asoundlib.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "audio/audio.h"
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

/* Some HDMI cards stop taking sound, with no error, when their monitor goes. No virtual one does.
 */
static atomic_bool card_is_stuck;
static atomic_int stuck_answers;

__typeof__(snd_pcm_avail) __real_snd_pcm_avail; /* NOLINT(bugprone-reserved-identifier) */

WRAP(snd_pcm_sframes_t, snd_pcm_avail, snd_pcm_t *pcm)
{
	stuck_answers += card_is_stuck;
	return card_is_stuck ? 0 : __real_snd_pcm_avail(pcm);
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
		rig_test(sounds_can_come_and_go_while_the_mixing_thread_plays_them),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
