/* Plays what its flags say, for the tests that need the real loop or a real card. */
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include <tearless/audio.h>
#include <tearless/tearless.h>

struct game {
	tl_sound *sound, *click;
	tl_audio_stream *stream;
	bool misbehaves;
	void *volatile allocated;
};

static void fill(void *data, float *samples, size_t frames)
{
	struct game *game = data;
	if (!game->misbehaves || game->allocated)
		return;
	pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	pthread_mutex_lock(&lock);
	pthread_mutex_unlock(&lock);
	game->allocated = malloc(1);
	int program = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
	game->misbehaves = read(program, game->allocated, 1) == 1;
	close(program);
}

static float number(tl_app *app, const char *flag)
{
	return tl_flag(app, flag) ? strtof(tl_flag(app, flag), NULL) : 0;
}

static bool start(tl_app *app, void *data)
{
	struct game *game = data;
	game->misbehaves = tl_flag(app, "misbehave");
	if (!tl_argument(app, 0))
		return true;
	game->sound = tl_music_load(app, tl_argument_path(app, 0));
	tl_voice_options options = { .pan = number(app, "pan"), .loop = !tl_flag(app, "once") };
	tl_play_sound_with(app, game->sound, &options);
	if (tl_flag(app, "clock") || tl_flag(app, "busy"))
		game->stream = tl_audio_stream_create_with(
			&(tl_audio_stream_options){ .fill = fill, .data = game, .rate = 44100 });
	tl_play_stream(app, game->stream);
	return game->sound != NULL;
}

static void keep_busy(tl_app *app, struct game *game)
{
	static const float click[] = { 0.1f, -0.1f };
	tl_sound *sound = tl_sound_create(click, 2, 1, 8000);
	tl_play_sound_with(app, sound, &(tl_voice_options){ .loop = true, .pitch = 1.3f });
	tl_play_music(app, tl_app_tick(app) % 20 < 10 ? game->sound : NULL, 0.05f);
	tl_sound_destroy(game->click);
	game->click = sound;
}

static void update(tl_app *app, void *data, float dt)
{
	struct game *game = data;
	if (tl_flag(app, "busy"))
		keep_busy(app, game);
	if (tl_flag(app, "idle"))
		tl_idle(app, 1000);
	if (tl_app_tick(app) % 6)
		return;
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	double heard = tl_audio_stream_heard(game->stream);
	printf("at %ld.%09ld heard %.6f\n", (long)now.tv_sec, now.tv_nsec, heard);
	fflush(stdout);
}

static void stop(tl_app *app, void *data)
{
	struct game *game = data;
	tl_audio_stream_destroy(game->stream);
	tl_sound_destroy(game->click);
	free(game->allocated);
}

int main(int argc, char **argv)
{
	static const char *const flags[] = {
		"--pan N  from -1 to 1",
		"--once  do not loop",
		"--idle  sleep after the first tick",
		"--clock  play a silent stream, whose clock is printed",
		"--busy  start and destroy things in every tick",
		"--misbehave  allocate, lock and read, once, in the stream's callback",
		NULL,
	};
	struct game game = { 0 };
	return tl_run(argc, argv,
		      &(tl_game){ .width = 16,
				  .height = 16,
				  .flags = flags,
				  .arguments = "[FILE]",
				  .start = start,
				  .update = update,
				  .stop = stop,
				  .data = &game });
}
