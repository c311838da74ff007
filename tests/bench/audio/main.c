/* What voices cost, as a share of one core. docs/benchmarks.md describes the scenes. */
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <tearless/audio.h>
#include <tearless/tearless.h>

#include "engine/base/util.h"

#define VOICES 64
#define SOUNDS 16
#define SOUND_SECONDS 2
#define ROUNDS 9
#define TICKS 300

static const struct scene {
	const char *name;
	int rate, channels;
	float octaves; /* pitches are spread this far, up and down */
	double target_percent;
} scenes[] = {
	{ "voices", 44100, 1, 0.5f, 1 },
	{ "voices-stereo", 44100, 2, 0, 1 },
	{ "voices-native", 48000, 2, 0, 0 },
	{ "voices-wild", 44100, 2, 2, 0 },
};

struct round {
	const struct scene *scene;
	tl_sound *sounds[SOUNDS];
	tl_voice voices[VOICES];
	double began_seconds, percent;
};

static double cpu_seconds(void)
{
	struct timespec now;
	clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool start(tl_app *app, void *data)
{
	struct round *round = data;
	const struct scene *scene = round->scene;
	static float noise[48000 * SOUND_SECONDS * 2];
	for (size_t i = 0; i < LENGTH(noise); i++)
		noise[i] = tl_random_float(tl_app_random(app), -0.5f, 0.5f);
	for (int i = 0; i < SOUNDS; i++)
		round->sounds[i] = tl_sound_create(noise, (size_t)scene->rate * SOUND_SECONDS,
						   scene->channels, scene->rate);
	for (int i = 0; i < VOICES; i++) {
		tl_voice_options options = {
			.pitch = tl_pow(2, scene->octaves * (2 * (float)i / (VOICES - 1) - 1)),
			.from = SOUND_SECONDS * (float)i / VOICES,
			.loop = true,
		};
		round->voices[i] = tl_play_sound_with(app, round->sounds[i % SOUNDS], &options);
		if (!round->voices[i])
			return false;
	}
	return true;
}

/* Every voice moves in every tick, within earshot. */
static void update(tl_app *app, void *data, float dt)
{
	struct round *round = data;
	uint64_t tick = tl_app_tick(app);
	if (tick == 1)
		round->began_seconds = cpu_seconds();
	if (tick == 1 + TICKS) {
		round->percent = (cpu_seconds() - round->began_seconds) / (TICKS * dt) * 100;
		tl_quit(app, 0);
	}
	for (int i = 0; i < VOICES; i++)
		tl_voice_place(app, round->voices[i],
			       tl_xyz((float)((tick + i) % 100) / 10 + 3, 4, 0));
}

static double run_round(const struct scene *scene)
{
	struct round round = { .scene = scene };
	const char *words[] = { "bench", "--backend=headless", "--threads=1",
				"--audio-out=/dev/null" };
	tl_game game = {
		.width = 16, .height = 16, .start = start, .update = update, .data = &round
	};
	if (tl_run(LENGTH(words), (char **)words, &game) != 0)
		exit(1);
	for (int i = 0; i < SOUNDS; i++)
		tl_sound_destroy(round.sounds[i]);
	return round.percent;
}

int main(int argc, char **argv)
{
	bool as_tsv = argc == 2 && strcmp(argv[1], "--tsv") == 0;
	if (argc > 1 + as_tsv)
		errx(2, "usage: bench-audio [--tsv]");
	double best[LENGTH(scenes)];
	for (int round = 0; round < ROUNDS; round++)
		for (size_t i = 0; i < LENGTH(scenes); i++)
			best[i] = fmin(round ? best[i] : INFINITY, run_round(&scenes[i]));
	puts(as_tsv ? "scene\tpercent_of_a_core" : "scene            % of a core  target");
	for (size_t i = 0; i < LENGTH(scenes); i++) {
		printf(as_tsv ? "%s\t%.3f" : "%-16s %11.3f", scenes[i].name, best[i]);
		if (!as_tsv && scenes[i].target_percent > 0)
			printf(" %7.2f %s", scenes[i].target_percent,
			       best[i] < scenes[i].target_percent ? "met" : "MISSED");
		putchar('\n');
	}
	return 0;
}
