/* Sound files, whole and broken. */
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "audio/tape.h"
#include "loop/watch.h"
#include "rig.h"
#include "support/allocations.h"

#define WAV (SF_FORMAT_WAV | SF_FORMAT_PCM_16)

static const struct format {
	const char *name;
	SF_INFO info;
	bool exact;
} formats[] = {
	{ "a.wav", { .samplerate = 22050, .channels = 1, .format = WAV }, true },
	{ "b.wav",
	  { .samplerate = 96000, .channels = 2, .format = SF_FORMAT_WAVEX | SF_FORMAT_FLOAT },
	  true },
	{ "c.flac",
	  { .samplerate = 44100, .channels = 2, .format = SF_FORMAT_FLAC | SF_FORMAT_PCM_24 },
	  true },
	{ "d.ogg",
	  { .samplerate = 44100, .channels = 2, .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS },
	  false },
	{ "e.opus",
	  { .samplerate = 48000, .channels = 2, .format = SF_FORMAT_OGG | SF_FORMAT_OPUS },
	  false },
	{ "f.mp3",
	  { .samplerate = 44100,
	    .channels = 2,
	    .format = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III },
	  false },
};

static const char *write_format(struct rig *rig, const struct format *format)
{
	return rig_file(rig, format->name, format->info, 500, format->info.samplerate / 5);
}

static void every_format_loops_in_phase_from_memory_and_from_its_file(void **state)
{
	struct rig *rig = *state;
	for (const struct format *f = formats; f < formats + LENGTH(formats); f++) {
		const char *path = write_format(rig, f);
		tl_sound *sounds[] = { rig_keep(rig, tl_sound_load(NULL, path)),
				       rig_keep(rig, tl_music_load(NULL, path)) };
		unlink(path);
		for (int streamed = 0; streamed < 2; streamed++) {
			assert_near(tl_sound_duration(sounds[streamed]), 0.2, 1e-9);
			tl_play_music(&rig->app, sounds[streamed], 0);
			rig_ticks(rig, 36);
		}
		rig_listen(rig);
		bool mono = f->info.channels == 1;
		for (int from = TICK; from < 72 * TICK; from += 36 * TICK) {
			struct fit left = rig_fit(rig, LEFT, 500, from, 34 * TICK);
			struct fit right = rig_fit(rig, RIGHT, mono ? 500 : 1000, from, 34 * TICK);
			/* One frame lost or gained at a seam would turn the phase by 0.06. */
			if (fabs(left.phase) > 0.02 || left.rest_db > (f->exact ? -70 : -20))
				fail_msg("%s: phase %g, rest %g dB", f->name, left.phase,
					 left.rest_db);
			assert_near(right.level, mono ? CENTRED / 2 : 0.5, 0.03);
		}
	}
}

static void a_streamed_file_starts_and_loops_at_the_same_frames_as_a_loaded_one(void **state)
{
	struct rig *rig = *state;
	for (const struct format *f = formats; f < formats + LENGTH(formats); f++) {
		const char *path = rig_file(rig, f->name, f->info, 437, f->info.samplerate / 2);
		for (int streamed = 0; streamed < 2; streamed++) {
			tl_sound *sound =
				(streamed ? tl_music_load : tl_sound_load)(&rig->app, path);
			tl_sound_set_loop(sound, 0.3113, 0.4171);
			tl_play_sound_with(&rig->app, sound,
					   &(tl_voice_options){ .from = 0.2f, .loop = true });
			rig_ticks(rig, 30);
			tl_sound_destroy(sound);
			rig_ticks(rig, 2);
		}
		rig_listen(rig);
		double most = 0;
		for (int i = TICK; i < 30 * TICK; i++)
			most = fmax(most, fabsf(rig->mix[i][LEFT] - rig->mix[32 * TICK + i][LEFT]));
		if (most > (f->exact ? 1e-4 : 0.015))
			fail_msg("%s: they differ by %g", f->name, most);
	}
}

static void a_file_that_is_longer_than_its_ring_plays_to_its_end(void **state)
{
	struct rig *rig = *state;
	SF_INFO info = { .samplerate = 8000, .channels = 1, .format = WAV };
	tl_sound *sound = tl_music_load(&rig->app, rig_file(rig, "long.wav", info, 100, 80000));
	tl_play_sound_with(&rig->app, sound, &(tl_voice_options){ .pitch = 8 });
	rig_ticks(rig, 78);
	rig_listen(rig);
	assert_below(rig_fit(rig, LEFT, 800, 100, 75 * TICK - 200).rest_db, -70);
	assert_true(rig_peak(rig, 76 * TICK, 78 * TICK) == 0);
}

static void a_wav_files_own_loop_is_kept_to(void **state)
{
	struct rig *rig = *state;
	SF_INFO info = { .samplerate = RATE, .channels = 2, .format = WAV };
	SNDFILE *file = sf_open(rig_path(rig, "loop.wav"), SFM_WRITE, &info);
	SF_INSTRUMENT instrument = { .loop_count = 1, .loops = { { SF_LOOP_FORWARD, 1, 3, 0 } } };
	sf_command(file, SFC_SET_INSTRUMENT, &instrument, sizeof instrument);
	sf_writef_short(file, (short[]){ 1, 1, 2, 2, 3, 3, 4, 4 }, 4);
	sf_close(file);
	tl_play_music(&rig->app, tl_sound_load(&rig->app, rig->path), 0);
	rig_ticks(rig, 1);
	rig_listen(rig);
	for (int i = 0; i < 9; i++)
		assert_near(rig->mix[i][LEFT] * 32768, i ? 3 - i % 2 : 1, 0);
}

static void check_refused(const char *path, const char *cause)
{
	for (int streamed = 0; streamed < 2; streamed++) {
		assert_null((streamed ? tl_music_load : tl_sound_load)(NULL, path));
		assert_contains(tl_error(), path);
		assert_contains(tl_error(), cause);
	}
}

static void a_file_that_cannot_be_played_is_named_with_the_cause(void **state)
{
	struct rig *rig = *state;
	check_refused(rig_path(rig, "none.ogg"), "No such file");
	check_refused(rig->folder, "a folder");
	SF_INFO info = { .samplerate = RATE, .channels = 6, .format = WAV };
	check_refused(rig_file(rig, "six.wav", info, 100, 10), "mono or stereo");
	info.channels = 1;
	check_refused(rig_file(rig, "short.wav", info, 100, 0), "no sound in it");
	assert_int_equal(truncate(rig->path, 7), 0);
	check_refused(rig->path, "is damaged, or is not WAV");
	assert_int_equal(truncate(rig->path, 0), 0);
	check_refused(rig->path, "empty");
}

static bool loads(void *path)
{
	tl_sound *sound = tl_sound_load(NULL, path);
	tl_sound_destroy(sound);
	return sound != NULL;
}

static bool loads_and_plays(void *data)
{
	struct rig *rig = data;
	tl_sound *sound = tl_music_load(&rig->app, rig->path);
	bool plays = sound && tl_play_music(&rig->app, sound, 0);
	rig_ticks(rig, 2);
	owner_finish(&rig->app.assets);
	parts_finish(&rig->app);
	return plays;
}

static void any_allocation_may_fail_while_a_sound_loads_or_starts(void **state)
{
	struct rig *rig = *state;
	write_format(rig, &formats[2]);
	refuse_each_allocation(loads, rig->path);
	refuse_each_allocation(loads_and_plays, rig);
}

static void a_file_past_the_limit_is_refused_for_memory_but_can_be_streamed(void **state)
{
	struct rig *rig = *state;
	int fd = open(rig_file(rig, "huge.wav", formats[0].info, 100, 10), O_WRONLY | O_CLOEXEC);
	assert_true(pwrite(fd, "\2\0\0\x08", 4, 40) == 4 && ftruncate(fd, 44 + 0x8000002) == 0);
	close(fd);
	assert_refused_within(8, "tl_music_load", loads, rig->path);
	assert_near(tl_sound_duration(tl_music_load(&rig->app, rig->path)) * 22050, (1 << 26) + 1,
		    0.1);
}

static void write_broken(const char *path, const unsigned char *bytes, size_t size,
			 tl_random *random)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
	int kind = tl_random_int(random, 0, 2);
	size = kind ? size : (size_t)tl_random_int(random, 1, (int)size);
	assert_int_equal(write(fd, bytes, size), size);
	for (int i = 0; kind && i < 3; i++) {
		unsigned char byte = i ? tl_random_int(random, 0, 255) : 255;
		int at = tl_random_int(random, 4, kind == 1 ? 60 : (int)size - 1);
		assert_int_equal(pwrite(fd, &byte, 1, at), 1);
	}
	close(fd);
}

/* libsndfile 1.2 loses 6 KB each time that it refuses a Vorbis file's header. */
const char *__lsan_default_suppressions(void); /* NOLINT(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void)  /* NOLINT(bugprone-reserved-identifier) */
{
	return "leak:vorbis_info_init";
}

/* Or what AddressSanitizer keeps of freed memory would be all that is measured. */
const char *__asan_default_options(void); /* NOLINT(bugprone-reserved-identifier) */
const char *__asan_default_options(void)  /* NOLINT(bugprone-reserved-identifier) */
{
	return "quarantine_size_mb=16";
}

static long peak_memory_mb(void)
{
	struct rusage usage;
	getrusage(RUSAGE_SELF, &usage);
	return usage.ru_maxrss / 1024;
}

static void broken_files_play_or_are_refused_in_bounded_memory(void **state)
{
	struct rig *rig = *state;
	static unsigned char bytes[1 << 18];
	tl_random random = { 4 };
	int rounds = getenv("TEST_FULL") ? 1500 : 20, played = 0, refused = 0;
	long before_mb = peak_memory_mb();
	for (const struct format *f = formats; f < formats + LENGTH(formats); f++) {
		FILE *file = fopen(write_format(rig, f), "rbe");
		assert_non_null(file);
		size_t size = fread(bytes, 1, sizeof bytes, file);
		fclose(file);
		for (int round = 0; round < rounds; round++) {
			write_broken(rig->path, bytes, size, &random);
			tl_sound *sound =
				(round % 2 ? tl_music_load : tl_sound_load)(NULL, rig->path);
			if (!sound)
				assert_contains(tl_error(), f->name);
			played += tl_play_music(&rig->app, sound, 0) != 0;
			refused += !sound;
			rig_ticks(rig, 1);
			tl_sound_destroy(sound);
		}
	}
	assert_true(played > 10 && refused > 10);
	assert_below((double)(peak_memory_mb() - before_mb), 200);
}

static void music_whose_file_is_written_over_stops(void **state)
{
	struct rig *rig = *state;
	tl_sound *music = tl_music_load(&rig->app, write_format(rig, &formats[0]));
	rig_file(rig, formats[0].name, formats[1].info, 500, 10000);
	assert_true(tl_play_music(&rig->app, music, 0));
	rig_ticks(rig, 2);
	rig_listen(rig);
	assert_true(rig_peak(rig, 0, 2 * TICK) == 0);
}

static void a_watched_loop_goes_on_with_its_new_content(void **state)
{
	struct rig *rig = *state;
	rig->settings.watch = true;
	tl_sound *music = tl_music_load(&rig->app, write_format(rig, &formats[0]));
	tl_voice voice = tl_play_music(&rig->app, music, 0);
	rig_ticks(rig, 2);
	rig_file(rig, formats[0].name, formats[1].info, 700, 9600);
	watch_poll(&rig->app, 1000000000);
	assert_true(watch_poll(&rig->app, 2000000000));
	rig_ticks(rig, 3);
	assert_true(tl_voice_playing(&rig->app, voice));
	rig_listen(rig);
	assert_near(rig_fit(rig, LEFT, 700, 3 * TICK, TICK).level, 0.5, 0.01);
}

static void a_loader_hands_over_sounds(void **state)
{
	struct rig *rig = *state;
	tl_loader *loader = tl_loader_create(NULL);
	tl_sound *sound, *missing;
	tl_loader_add_sound(loader, write_format(rig, &formats[3]), &sound);
	tl_loader_add_sound(loader, rig_path(rig, "missing.wav"), &missing);
	assert_false(tl_loader_wait(loader));
	assert_contains(tl_error(), "missing.wav");
	tl_loader_destroy(loader);
	assert_near(tl_sound_duration(rig_keep(rig, sound)), 0.2, 1e-9);
	assert_null(missing);
}

static void a_tape_ends_after_six_hours(void **state)
{
	struct tape *tape = tape_create("/dev/null");
	assert_true(tape_write(tape, NULL, 1));
	/* Far more than a block, but it is counted before it is written. */
	assert_false(tape_write(tape, NULL, 6 * 3600 * 48000));
	assert_contains(tl_error(), "no more than 6 hours");
	tape_close(tape);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		rig_test(every_format_loops_in_phase_from_memory_and_from_its_file),
		rig_test(a_streamed_file_starts_and_loops_at_the_same_frames_as_a_loaded_one),
		rig_test(a_file_that_is_longer_than_its_ring_plays_to_its_end),
		rig_test(a_wav_files_own_loop_is_kept_to),
		rig_test(a_file_that_cannot_be_played_is_named_with_the_cause),
		rig_test(any_allocation_may_fail_while_a_sound_loads_or_starts),
		rig_test(a_file_past_the_limit_is_refused_for_memory_but_can_be_streamed),
		rig_test(broken_files_play_or_are_refused_in_bounded_memory),
		rig_test(music_whose_file_is_written_over_stops),
		rig_test(a_watched_loop_goes_on_with_its_new_content),
		rig_test(a_loader_hands_over_sounds),
		cmocka_unit_test(a_tape_ends_after_six_hours),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
