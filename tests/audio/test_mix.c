/* What is heard. Most sounds here are a steady level, so that each sample shows the gain. */
#include "rig.h"

#define LOOP(...) (&(tl_voice_options){ .loop = true, __VA_ARGS__ })
/* A step that is spread over 5 ms or more. */
#define SMOOTH (0.5 / 240)

static tl_sound *steady(struct rig *rig)
{
	return rig_tone(rig, 0, 0.5, RATE, 100);
}

static double gain_at(const struct rig *rig, enum side side, int frame)
{
	assert_true(frame < rig->frames);
	return rig->mix[frame][side] * 2;
}

static void a_sound_starts_with_its_tick_and_comes_out_bit_for_bit(void **state)
{
	struct rig *rig = *state;
	float samples[1000][2];
	tl_random random = { 1 };
	for (int i = 0; i < 2000; i++)
		samples[i / 2][i % 2] = (float)tl_random_int(&random, -32768, 32767) / 32768;
	tl_sound *noise = rig_keep(rig, tl_sound_create(samples[0], 1000, 2, RATE));
	rig_ticks(rig, 3);
	tl_play_sound(&rig->app, noise);
	rig_ticks(rig, 2);
	rig_listen(rig);
	assert_int_equal(rig->frames, 5 * TICK);
	assert_true(rig_peak(rig, 0, 3 * TICK) == 0);
	assert_memory_equal(rig->mix + 3 * TICK, samples, sizeof samples);
	assert_true(rig_peak(rig, 3 * TICK + 1000, 5 * TICK) == 0);
}

static void panning_moves_a_sound_across_at_the_same_power(void **state)
{
	struct rig *rig = *state;
	tl_voice voice = tl_play_sound_with(&rig->app, steady(rig), LOOP(.pan = -1));
	for (int step = 0; step <= 8; step++) {
		rig_ticks(rig, 1);
		tl_voice_set_pan(&rig->app, voice, (float)(step + 1) / 4 - 1);
	}
	rig_listen(rig);
	for (int step = 0; step <= 8; step++) {
		assert_near(gain_at(rig, LEFT, step * TICK + 700), cos(step * M_PI / 16), 1e-3);
		assert_near(gain_at(rig, RIGHT, step * TICK + 700), sin(step * M_PI / 16), 1e-3);
	}
	assert_below(rig_roughness(rig, 0, rig->frames), SMOOTH);
}

static void stereo_that_is_panned_aside_keeps_both_of_its_channels(void **state)
{
	struct rig *rig = *state;
	tl_sound *sound = rig_keep(rig, tl_sound_create((float[]){ 0.125f, 0.25f }, 1, 2, RATE));
	tl_play_sound_with(&rig->app, sound, LOOP(.pan = 1));
	rig_ticks(rig, 1);
	rig_listen(rig);
	assert_near(rig->mix[400][LEFT], 0, 1e-4);
	assert_near(rig->mix[400][RIGHT], 0.375, 1e-4);
}

struct place {
	float x, y, z;
	double volume, pan;
};

static void check_places(struct rig *rig, tl_voice voice, const struct place *places, int count)
{
	for (int i = 0; i < count; i++) {
		tl_voice_place(&rig->app, voice, tl_xyz(places[i].x, places[i].y, places[i].z));
		rig_ticks(rig, 1);
	}
	rig_listen(rig);
	for (int i = 0; i < count; i++) {
		double angle = (places[i].pan + 1) * M_PI / 4;
		assert_near(gain_at(rig, LEFT, i * TICK + 700), places[i].volume * cos(angle),
			    1e-3);
		assert_near(gain_at(rig, RIGHT, i * TICK + 700), places[i].volume * sin(angle),
			    1e-3);
	}
	assert_below(rig_roughness(rig, 0, rig->frames), SMOOTH);
}

static void with_no_listener_a_sound_is_heard_from_its_place_on_the_screen(void **state)
{
	struct rig *rig = *state;
	static const struct place places[] = {
		{ 200, 100, 0, 1, 0 },	 { 0, 100, 0, 1, -1 },	   { 300, 20, 0, 1, 0.5 },
		{ 600, 100, 0, 0.5, 1 }, { 200, -300, 0, 0.5, 0 }, { 1000, 100, 0, 0, 1 },
		{ NAN, 0, 0, 0, 0 },	 { 3e38f, 0, 0, 0, 0 },
	};
	tl_voice voice = tl_play_sound_at_with(&rig->app, steady(rig), tl_xy(0, 0), LOOP());
	check_places(rig, voice, places, LENGTH(places));
}

static void in_3d_volume_halves_with_distance_and_sides_follow_the_facing(void **state)
{
	struct rig *rig = *state;
	/* It faces +x with y up, so +z is on its right. */
	tl_listen(&rig->app, &(tl_listener){ .at = { 10, 2, 0 }, .forward.x = 3 });
	static const struct place places[] = {
		{ 11, 2, 0, 1, 0 },    { 12, 2, 0, 0.5, 0 },   { 18, 2, 0, 0.125, 0 },
		{ 10, 2, 2, 0.5, 1 },  { 10, 2, -2, 0.5, -1 }, { 14, 2, 3, 0.2, 0.6 },
		{ 10, 6, 0, 0.25, 0 }, { 8, 2, 0, 0.35, 0 },   { 110, 2, 0, 0, 0 },
	};
	check_places(rig, tl_play_sound_with(&rig->app, steady(rig), LOOP()), places,
		     LENGTH(places));
}

static void a_sound_is_quieter_from_behind_and_can_reach_further(void **state)
{
	struct rig *rig = *state;
	tl_listen(&rig->app, &(tl_listener){ .forward.z = -1 });
	tl_voice voice =
		tl_play_sound_at_with(&rig->app, steady(rig), tl_xy(0, 0), LOOP(.reach = 4));
	tl_voice_aim(&rig->app, voice, tl_xyz(5, 0, 0));
	static const struct place places[] = { { -8, 0, 0, 0.5, -1 }, { 8, 0, 0, 0.125, 1 } };
	check_places(rig, voice, places, LENGTH(places));
}

static void a_fade_is_a_straight_line_of_the_length_asked_for(void **state)
{
	struct rig *rig = *state;
	tl_voice voice = tl_play_sound_with(&rig->app, steady(rig), LOOP(.pan = -1));
	tl_voice_set_volume(&rig->app, voice, 0, 0);
	for (int tick = 0; tick < 40; tick++) {
		tl_voice_set_volume(&rig->app, voice, 1, 0.5f);
		rig_ticks(rig, 1);
	}
	rig_listen(rig);
	for (int frame = 0; frame < rig->frames; frame += 97)
		assert_near(gain_at(rig, LEFT, frame), fmin(frame / (0.5 * RATE), 1), 1e-3);
}

static void nothing_that_is_done_at_once_clicks(void **state)
{
	struct rig *rig = *state;
	tl_app *app = &rig->app;
	tl_sound *doomed = tl_sound_create((float[]){ 0.5f }, 1, 1, RATE), *sound = steady(rig);
	rig_ticks(rig, 1);
	tl_voice voice = tl_play_sound_with(app, sound, LOOP(.from = 0.001f, .pan = -1));
	const double gains[] = { 0, 1, 0, 1, 0.25, 0.125, 0, 0.125, 0, 1, 0 };
	for (int step = 2; step < (int)LENGTH(gains); step++) {
		rig_ticks(rig, 1);
		if (step == 2 || step == 3)
			tl_voice_pause(app, voice, step == 2);
		if (step == 4)
			tl_voice_set_volume(app, voice, 0.25f, 0);
		if (step == 5)
			tl_bus_set_volume(app, TL_BUS_EFFECTS, 0.5f, 0);
		if (step == 6 || step == 7)
			tl_bus_pause(app, TL_BUS_ALL, step == 6);
		if (step == 8)
			tl_voice_stop(app, voice, 0);
		if (step == 9)
			tl_play_sound_with(app, doomed,
					   LOOP(.pan = -1, .bus = 5, .fade_in = 1e-6f));
		if (step == 10)
			tl_sound_destroy(doomed);
	}
	rig_ticks(rig, 1);
	rig_listen(rig);
	for (int step = 0; step < (int)LENGTH(gains); step++)
		assert_near(gain_at(rig, LEFT, step * TICK + 700), gains[step], 1e-3);
	assert_below(rig_roughness(rig, 0, rig->frames), SMOOTH);
}

static void music_fades_across_at_the_same_power_and_is_not_started_twice(void **state)
{
	struct rig *rig = *state;
	tl_sound *low = rig_tone(rig, 1200, 0.5, RATE, 40),
		 *high = rig_tone(rig, 4800, 0.5, RATE, 40);
	for (int tick = 0; tick < 40; tick++) {
		tl_play_music(&rig->app, tick < 2 ? low : high, tick < 2 ? 0 : 0.5f);
		rig_ticks(rig, 1);
	}
	tl_play_music(&rig->app, NULL, 0.1f);
	rig_ticks(rig, 8);
	rig_listen(rig);
	for (int tick = 1; tick < 39; tick++) {
		double angle = fmin(fmax(tick - 2, 0) / 30, 1) * M_PI / 2;
		int from = tick * TICK - 40;
		assert_near(rig_fit(rig, LEFT, 1200, from, 80).level, CENTRED * cos(angle) / 2,
			    2e-3);
		assert_near(rig_fit(rig, LEFT, 4800, from, 80).level, CENTRED * sin(angle) / 2,
			    2e-3);
	}
	assert_true(rig_peak(rig, 47 * TICK, 48 * TICK) == 0);
}

static void buses_and_the_machines_volume_multiply(void **state)
{
	struct rig *rig = *state;
	tl_play_sound_with(&rig->app, steady(rig), LOOP(.pan = -1, .bus = TL_BUS_SPEECH));
	tl_play_sound_with(&rig->app, steady(rig), LOOP(.pan = 1, .volume = 0.8f));
	tl_bus_set_volume(&rig->app, TL_BUS_SPEECH, 0.25f, 0);
	tl_bus_set_volume(&rig->app, TL_BUS_ALL, 0.5f, 0);
	rig_ticks(rig, 1);
	rig->host.volume_cut = 50;
	parts_follow_host(&rig->app);
	tl_bus_stop(&rig->app, TL_BUS_SPEECH, 0);
	assert_true(tl_bus_volume(&rig->app, TL_BUS_SPEECH) == 0.25f);
	rig_ticks(rig, 1);
	rig_listen(rig);
	assert_near(gain_at(rig, LEFT, 0), 0.125, 1e-3);
	assert_near(gain_at(rig, RIGHT, 0), 0.4, 1e-3);
	assert_near(gain_at(rig, LEFT, TICK + 700), 0, 1e-3);
	assert_near(gain_at(rig, RIGHT, TICK + 700), 0.1, 1e-3);
}

static void a_mix_that_is_too_loud_is_turned_down_not_clipped(void **state)
{
	struct rig *rig = *state;
	tl_sound *tone = rig_tone(rig, 60, 0.5, RATE, TICK);
	tl_play_sound_with(&rig->app, tone, LOOP(.pan = -1));
	rig_ticks(rig, 1);
	for (int i = 0; i < 64; i++)
		tl_play_sound_with(&rig->app, tone, LOOP(.pan = -1, .bus = 4));
	rig_ticks(rig, 10);
	tl_bus_stop(&rig->app, 4, 0);
	rig_ticks(rig, 70);
	rig_listen(rig);
	struct fit loud = rig_fit(rig, LEFT, 60, 3 * TICK, 6 * TICK);
	assert_near(loud.level, 1, 0.01);
	assert_below(loud.rest_db, -60);
	assert_near(rig_fit(rig, LEFT, 60, 79 * TICK, TICK).level, 0.5, 0.005);
}

struct trial {
	int rate;
	float pitch;
	double hertz;
	double part; /* of the lower of the sound's rate and the mix's */
};

/* Densely about the filter's edge, and then on to the top of the sound. */
static int list_trials(struct trial *trials)
{
	static const struct {
		int rate;
		float pitch;
	} cases[] = { { 8000, 1 },	{ 22050, 1 },	  { 44100, 1 },	   { 44100, 0.51f },
		      { 48000, 1.01f }, { 48000, 1.14f }, { 44100, 1.5f }, { 96000, 1 },
		      { 48000, 2.03f }, { 192000, 1 },	  { 44100, 7.9f }, { 384000, 1.99f } };
	static const double parts[] = { 0.021, 0.28, 0.35, 0.381, 0.41, 0.452, 0.49,
					0.503, 0.52, 0.56, 0.7,	  0.97, 1.9,   7.3 };
	int count = 0;
	for (size_t i = 0; i < LENGTH(cases); i++)
		for (size_t k = 0; k < LENGTH(parts); k++) {
			double hertz = parts[k] * fmin(cases[i].rate, RATE / cases[i].pitch);
			if (hertz < cases[i].rate / 2.0)
				trials[count++] = (struct trial){ cases[i].rate, cases[i].pitch,
								  hertz, parts[k] };
		}
	return count;
}

static void resampling_keeps_pitch_and_level_with_all_aliases_60_db_down(void **state)
{
	struct rig *rig = *state;
	struct trial trials[200];
	int count = list_trials(trials);
	for (const struct trial *t = trials; t < trials + count; t++) {
		int frames = (int)((double)t->rate * t->pitch * 1500 / RATE);
		tl_play_sound_with(&rig->app, rig_tone(rig, t->hertz, 0.9, t->rate, frames),
				   &(tl_voice_options){ .pitch = t->pitch, .pan = -1 });
		rig_ticks(rig, 3);
		tl_sound_destroy(rig->sounds[--rig->sound_count]);
	}
	rig_listen(rig);
	double worst_db = -200;
	for (int i = 0; i < count; i++) {
		const struct trial *t = &trials[i];
		struct fit fit = rig_fit(rig, LEFT, t->hertz * t->pitch, 3 * i * TICK + 300, 900);
		/* A tone above half the mix's rate is measured at its alias, and must vanish. */
		double alias = t->part > 0.5 ? fit.level * fit.level : 0;
		double db = 10 * log10((pow(10, fit.rest_db / 10) + alias) / (0.9 * 0.9));
		if (db > -60 || (t->part < 0.3 && fabs(fit.level - 0.9) > 0.01))
			fail_msg("%d Hz at %g, with a tone of %g Hz: its level is %g, and the rest "
				 "%g dB",
				 t->rate, t->pitch, t->hertz, fit.level, db);
		worst_db = fmax(worst_db, db);
	}
	print_message("# the worst of %d was %.1f dB\n", count, worst_db);
}

static void a_resampled_loop_has_no_seam(void **state)
{
	struct rig *rig = *state;
	tl_play_sound_with(&rig->app, rig_tone(rig, 1000, 0.9, 44100, 441), LOOP(.pitch = 1.25f));
	rig_ticks(rig, 10);
	rig_listen(rig);
	struct fit fit = rig_fit(rig, LEFT, 1250, 100, 9 * TICK);
	assert_near(fit.level, 0.9 * CENTRED, 0.005);
	assert_near(fit.phase, 0, 1e-3);
	assert_below(fit.rest_db, -70);
}

static void what_comes_before_a_loop_is_heard_once(void **state)
{
	struct rig *rig = *state;
	float samples[10][2];
	for (int i = 0; i < 10; i++)
		samples[i][0] = samples[i][1] = (float)i / 16;
	tl_sound *sound = rig_keep(rig, tl_sound_create(samples[0], 10, 2, RATE));
	tl_sound_set_loop(sound, 3.0 / RATE, 8.0 / RATE);
	tl_play_music(&rig->app, sound, 0);
	rig_ticks(rig, 1);
	rig_listen(rig);
	for (int i = 0; i < TICK; i++)
		assert_near(rig->mix[i][LEFT] * 16, i < 3 ? i : 3 + (i - 3) % 5, 0);
}

static void play_a_crowd(struct rig *rig, tl_sound *sound)
{
	for (int i = 0; i < 24; i++)
		tl_play_sound_with(
			&rig->app, sound,
			LOOP(.pitch = 0.3f + (float)(i * i) / 70, .pan = (float)i / 12 - 1));
	rig_ticks(rig, 3);
	rig_listen(rig);
}

static void vectors_and_plain_c_write_the_same_bits(void **state)
{
	struct rig *rig = *state;
	float noise[2000];
	tl_random random = { 2 };
	for (size_t i = 0; i < LENGTH(noise); i++)
		noise[i] = (float)tl_random_int(&random, -1, 1);
	tl_sound *sound = rig_keep(rig, tl_sound_create(noise, LENGTH(noise) / 2, 2, 96000));
	play_a_crowd(rig, sound);
	static float first[3 * TICK][2];
	memcpy(first, rig->mix, sizeof first);
	rig->settings.no_simd = true;
	play_a_crowd(rig, sound);
	assert_true(rig_peak(rig, 0, rig->frames) > 0.9);
	assert_memory_equal(first, rig->mix, sizeof first);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		rig_test(a_sound_starts_with_its_tick_and_comes_out_bit_for_bit),
		rig_test(panning_moves_a_sound_across_at_the_same_power),
		rig_test(stereo_that_is_panned_aside_keeps_both_of_its_channels),
		rig_test(with_no_listener_a_sound_is_heard_from_its_place_on_the_screen),
		rig_test(in_3d_volume_halves_with_distance_and_sides_follow_the_facing),
		rig_test(a_sound_is_quieter_from_behind_and_can_reach_further),
		rig_test(a_fade_is_a_straight_line_of_the_length_asked_for),
		rig_test(nothing_that_is_done_at_once_clicks),
		rig_test(music_fades_across_at_the_same_power_and_is_not_started_twice),
		rig_test(buses_and_the_machines_volume_multiply),
		rig_test(a_mix_that_is_too_loud_is_turned_down_not_clipped),
		rig_test(resampling_keeps_pitch_and_level_with_all_aliases_60_db_down),
		rig_test(a_resampled_loop_has_no_seam),
		rig_test(what_comes_before_a_loop_is_heard_once),
		rig_test(vectors_and_plain_c_write_the_same_bits),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
