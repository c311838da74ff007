/* What a game is told about its voices, alone and in a match that is rolled back. */
#include "audio/audio.h"
#include "rig.h"

static void a_voice_ends_in_the_same_tick_whether_or_not_it_is_heard(void **state)
{
	struct rig *rig = *state;
	tl_app *app = &rig->app;
	tl_sound *sound = rig_tone(rig, 440, 0.5, 22050, 11025);
	for (int way = 0; way < 3; way++) {
		rig->settings.audio_out = way == 0 ? rig->out : NULL;
		rig->settings.backend = way == 2 ? BACKEND_KMS : BACKEND_HEADLESS;
		rig->settings.audio_device = "null";
		tl_voice voice = tl_play_sound(app, sound);
		rig_ticks(rig, 10);
		tl_bus_pause(app, TL_BUS_EFFECTS, true);
		rig_ticks(rig, 50);
		tl_bus_pause(app, TL_BUS_EFFECTS, false);
		tl_voice_set_pitch(app, voice, 2);
		rig_ticks(rig, 9);
		assert_near(tl_voice_time(app, voice), 28.0 / 60, 1e-9);
		assert_true(tl_voice_playing(app, voice));
		rig_ticks(rig, 1);
		assert_false(tl_voice_playing(app, voice));
		parts_finish(app);
	}
}

static void time_that_a_game_sleeps_through_is_played(void **state)
{
	struct rig *rig = *state;
	tl_voice voice = tl_play_sound(&rig->app, rig_tone(rig, 440, 0.5, RATE, RATE / 2));
	rig->app.slept_seconds = 0.25f;
	rig_ticks(rig, 1);
	assert_near(tl_voice_time(&rig->app, voice), 0.25, 1e-6);
	rig->app.slept_seconds = 0.5f;
	rig_ticks(rig, 1);
	assert_false(tl_voice_playing(&rig->app, voice));
	rig_listen(rig);
	assert_int_equal(rig->frames, RATE * 3 / 4);
	assert_below(rig_fit(rig, LEFT, 440, 0, RATE / 2).rest_db, -80);
}

static void the_least_important_voice_gives_way(void **state)
{
	struct rig *rig = *state;
	tl_app *app = &rig->app;
	tl_sound *sound = rig_tone(rig, 0, 1.0 / 256, RATE, RATE);
	tl_voice speech =
		tl_play_sound_with(app, sound, &(tl_voice_options){ .priority = 1, .pan = 1 });
	tl_voice engine =
		tl_play_sound_with(app, sound, &(tl_voice_options){ .loop = true, .pan = 1 });
	tl_voice shots[1000];
	for (int i = 0; i < 1000; i++) {
		shots[i] = tl_play_sound_with(app, sound, &(tl_voice_options){ .pan = 1 });
		rig_ticks(rig, i % 200 == 199);
	}
	assert_false(tl_play_sound_with(app, sound, &(tl_voice_options){ .priority = -1 }));
	assert_true(tl_voice_playing(app, speech) && tl_voice_playing(app, engine));
	for (int i = 0; i < 1000; i++)
		assert_int_equal(tl_voice_playing(app, shots[i]), i >= 1000 - (TL_MAX_VOICES - 2));
	rig_listen(rig);
	assert_near(rig->mix[rig->frames - 1][RIGHT], TL_MAX_VOICES / 256.0, 1e-3);
}

static void nonsense_does_no_harm(void **state)
{
	struct rig *rig = *state;
	const float numbers[] = { NAN, INFINITY, -INFINITY, 3e38f, -1, 1e-40f, 0.5f };
	tl_sound *sound = rig_keep(rig, tl_sound_create(numbers, LENGTH(numbers), 1, 768000));
	for (size_t i = 0; i < 2 * LENGTH(numbers); i++) {
		tl_app *app = i % 2 ? &rig->app : NULL;
		float n = numbers[i / 2];
		int bus = (int)i * 3 - 10;
		tl_sound_set_loop(sound, n, n);
		tl_listen(app, &(tl_listener){ { n, n, n }, { n, n, n }, { n, n, n }, n, n });
		tl_voice_options options = { n, n, n, n, n, n, n, bus, .loop = true };
		tl_voice voice = tl_play_sound_at_with(app, sound, tl_xy(n, 0), &options);
		tl_play_sound_with(app, sound, &options);
		tl_play_music(app, i % 4 == 1 ? sound : NULL, n);
		rig_ticks(rig, 1);
		tl_voice_set_volume(app, voice, n, n);
		tl_voice_set_pitch(app, voice, n);
		tl_voice_aim(app, voice, tl_xyz(n, 1, n));
		tl_bus_set_volume(app, bus, n, n);
		tl_bus_stop(app, bus, n);
		assert_true(isfinite(tl_voice_time(app, voice)));
		tl_voice_stop(app, voice + 1000, n);
		assert_false(tl_play_sound(app, NULL) || tl_play_stream(app, NULL));
	}
	tl_bus_stop(&rig->app, TL_BUS_ALL, 0);
	tl_bus_set_volume(&rig->app, TL_BUS_ALL, 1, 0);
	tl_play_sound_with(&rig->app, rig_tone(rig, 0, 0.5, RATE, 1),
			   &(tl_voice_options){ .loop = true });
	rig_ticks(rig, 120);
	rig_listen(rig);
	assert_near(rig->mix[rig->frames - 1][LEFT], CENTRED / 2, 1e-3);
	assert_null(tl_sound_create(numbers, 1, 3, RATE));
	assert_contains(tl_error(), "mono or stereo");
	assert_null(tl_sound_create(numbers, SIZE_MAX, 1, RATE));
	assert_contains(tl_error(), "tl_music_load");
	assert_true(!tl_sound_create(numbers, 1, 1, 999) &&
		    !tl_sound_create(numbers, 1, 1, 768001));
	assert_contains(tl_error(), "1000 to 768000 Hz");
	tl_audio_stream *stream =
		tl_audio_stream_create_with(&(tl_audio_stream_options){ .seconds = 61 });
	assert_int_equal(tl_audio_stream_room(stream), 60 * RATE);
	tl_audio_stream_destroy(stream);
}

static void no_sound_can_overflow_a_filters_sum(void **state)
{
	struct filters filters;
	assert_true(filters_init(&filters));
	for (const struct filter *f = filters.by_step; f < filters.by_step + FILTER_COUNT; f++)
		for (uint64_t place = 0; place < STEP_ONE; place += UINT64_C(1) << f->phase_shift) {
			int64_t sum = 0, most = 0;
			for (int tap = 0; tap < f->taps; tap++) {
				sum += filter_row(f, place)[tap];
				most += abs(filter_row(f, place)[tap]) * INT64_C(32768);
			}
			assert_near((double)sum / FILTER_UNITY, 1, 1e-3);
			assert_true(most <= INT32_MAX);
		}
	filters_finish(&filters);
}

static void the_limiter_lets_no_peak_through(void **state)
{
	struct limiter limiter = { 0 };
	tl_random random = { 3 };
	float loudest = 0;
	for (int i = 0; i < 300000; i++) {
		float left = 0.3f, right = 0, out[2];
		if (tl_random_int(&random, 0, 700) == 0)
			right = -(float)tl_random_int(&random, 1000, i % 5 ? 3000 : 3100) / 1000;
		limiter_run(&limiter, &left, &right, 1, out);
		loudest = fmaxf(loudest, -out[1]);
	}
	assert_near(loudest, 1, 1e-6);
}

static void the_mixer_may_sleep_only_when_no_voice_plays_and_no_bus_fades(void **state)
{
	struct rig *rig = *state;
	tl_voice voice = tl_play_sound(&rig->app, rig_tone(rig, 440, 0.5, RATE, RATE));
	const struct mixer *mixer = audio_of(&rig->app)->mixer;
	rig_ticks(rig, 1);
	assert_true(mixer_is_busy(mixer));
	tl_voice_pause(&rig->app, voice, true);
	rig_ticks(rig, 1);
	assert_false(mixer_is_busy(mixer));
	tl_bus_set_volume(&rig->app, TL_BUS_MUSIC, 0, 0.11f);
	rig_ticks(rig, 6);
	assert_true(mixer_is_busy(mixer));
	rig_ticks(rig, 1);
	assert_false(mixer_is_busy(mixer));
}

/* As netplay does before each tick of a match. */
static void step(struct rig *rig, uint64_t tick, bool again)
{
	rig->app.rollback = (struct rollback_step){ true, again, tick, tick < 8 ? 0 : tick - 8 };
	parts_begin_step(&rig->app);
}

static const tl_voice_options on_the_left = { .pan = -1 }, on_the_right = { .pan = 1 };

static void a_tick_that_runs_again_plays_only_what_is_new_and_withdraws_the_rest(void **state)
{
	struct rig *rig = *state;
	tl_app *app = &rig->app;
	tl_sound *step_sound = rig_tone(rig, 0, 0.125, RATE, RATE);
	tl_sound *hit = rig_tone(rig, 0, 0.5, RATE, RATE),
		 *miss = rig_tone(rig, 0, 0.25, RATE, RATE);
	step(rig, 5, false);
	tl_voice first = tl_play_sound_with(app, step_sound, &on_the_left);
	tl_voice second = tl_play_sound_with(app, step_sound, &on_the_left);
	step(rig, 6, false);
	tl_voice wrong = tl_play_sound_with(app, hit, &on_the_right);
	rig_ticks(rig, 2);
	tl_voice right = 0;
	for (int round = 0; round < 3; round++) {
		step(rig, 5, true);
		tl_voice now = tl_play_sound_with(app, miss, &on_the_right);
		assert_true(now && (!right || now == right));
		right = now;
		assert_int_equal(tl_play_sound_with(app, step_sound, &on_the_left), first);
		assert_int_equal(tl_play_sound_with(app, step_sound, &on_the_left), second);
		step(rig, 6, true);
		rig_ticks(rig, round ? 3 : 0);
	}
	assert_true(first != second && tl_voice_playing(app, right) &&
		    !tl_voice_playing(app, wrong));
	rig_listen(rig);
	for (int frame = 0; frame < rig->frames; frame += 50)
		assert_near(rig->mix[frame][LEFT], 0.25, 1e-4);
	assert_near(rig->mix[TICK][RIGHT], 0.5, 1e-4);
	assert_near(rig->mix[rig->frames - 1][RIGHT], 0.25, 1e-4);
}

static void every_player_gets_the_same_voice_whatever_each_mispredicted(void **state)
{
	struct rig *rig = *state;
	tl_sound *a = rig_tone(rig, 100, 0.5, RATE, 10), *b = rig_tone(rig, 200, 0.5, RATE, 10);
	step(rig, 9, false);
	tl_voice voice = tl_play_sound(&rig->app, a);
	parts_finish(&rig->app);

	step(rig, 9, false);
	tl_play_sound(&rig->app, b);
	rig_ticks(rig, 2);
	step(rig, 9, true);
	assert_int_equal(tl_play_sound(&rig->app, a), voice);
	rig_ticks(rig, 2);
	step(rig, 9, true);
	assert_int_equal(tl_play_sound(&rig->app, a), voice);
	assert_false(tl_voice_playing(&rig->app, voice));
}

static void going_back_over_a_change_of_music_or_a_stop_disturbs_nothing(void **state)
{
	struct rig *rig = *state;
	tl_app *app = &rig->app;
	tl_sound *calm = rig_tone(rig, 100, 0.5, RATE, RATE),
		 *wild = rig_tone(rig, 200, 0.5, RATE, RATE);
	tl_voice music = 0, jingle = 0;
	for (int run = 0; run < 2; run++) {
		step(rig, 0, run);
		tl_play_music(app, calm, 0);
		tl_bus_stop(app, TL_BUS_EFFECTS, 0);
		step(rig, 1, run);
		music = tl_play_music(app, wild, 0);
		jingle = tl_play_sound(app, calm);
		rig_ticks(rig, 6);
	}
	assert_near(tl_voice_time(app, music), 0.2, 1e-9);
	assert_near(tl_voice_time(app, jingle), 0.2, 1e-9);
	step(rig, 1, true);
	tl_voice corrected = tl_play_music(app, calm, 0);
	rig_ticks(rig, 1);
	assert_true(tl_voice_playing(app, corrected) && !tl_voice_playing(app, music));
}

static void a_long_match_remembers_little_and_the_next_starts_afresh(void **state)
{
	struct rig *rig = *state;
	rig->settings.audio_out = NULL;
	tl_sound *sound = rig_tone(rig, 100, 0.5, RATE, 10);
	for (int tick = 0; tick < 300; tick++) {
		step(rig, tick < 290 ? tick : (tick - 290) % 5, false);
		assert_true(tl_voice_playing(&rig->app, tl_play_sound(&rig->app, sound)));
		rig_ticks(rig, 1);
		assert_true(audio_of(&rig->app)->recall.deeds.count <= 9);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		rig_test(a_voice_ends_in_the_same_tick_whether_or_not_it_is_heard),
		rig_test(time_that_a_game_sleeps_through_is_played),
		rig_test(the_least_important_voice_gives_way),
		rig_test(nonsense_does_no_harm),
		rig_test(no_sound_can_overflow_a_filters_sum),
		rig_test(the_limiter_lets_no_peak_through),
		rig_test(the_mixer_may_sleep_only_when_no_voice_plays_and_no_bus_fades),
		rig_test(a_tick_that_runs_again_plays_only_what_is_new_and_withdraws_the_rest),
		rig_test(every_player_gets_the_same_voice_whatever_each_mispredicted),
		rig_test(going_back_over_a_change_of_music_or_a_stop_disturbs_nothing),
		rig_test(a_long_match_remembers_little_and_the_next_starts_afresh),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
