/*
 * Preloaded into a demo by demos.py. It keeps the demo from quitting and from the network. After
 * every SOAK_EVERY ticks it prints "soak: TICKS HEAP_BYTES", and waits for a byte of input.
 */
#include <dlfcn.h>
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

#include <tearless/game.h>

/* The function that ours hides. */
#define HIDDEN(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

static void (*games_update)(tl_app *app, void *data, float dt);
static uint64_t every;

static void update(tl_app *app, void *data, float dt)
{
	games_update(app, data, dt);
	uint64_t ticks = tl_app_tick(app) + 1;
	if (ticks % every)
		return;
	struct mallinfo2 heap = mallinfo2();
	printf("soak: %" PRIu64 " %zu\n", ticks, heap.uordblks + heap.hblkhd);
	fflush(stdout);
	if (getchar() == EOF)
		exit(EXIT_FAILURE);
}

int tl_run_sized(int argc, char **argv, const tl_game *game, size_t game_size)
{
	const char *ticks = getenv("SOAK_EVERY");
	every = ticks ? strtoull(ticks, NULL, 10) : UINT64_MAX;
	games_update = game->update;
	tl_game probed = *game;
	probed.update = update;
	return HIDDEN(tl_run_sized)(argc, argv, &probed, game_size);
}

/* A leak shows only in one long run, and random input soon finds Escape. */
void tl_quit(tl_app *app, int status)
{
	if (status)
		HIDDEN(tl_quit)(app, status);
}

int socket(int domain, int type, int protocol)
{
	if (domain == AF_UNIX)
		return HIDDEN(socket)(domain, type, protocol);
	fputs("it tried to open a network socket\n", stderr);
	exit(EXIT_FAILURE);
}
