#pragma once

#include "base/owner.h"
#include "loop/controls.h"
#include "loop/ledger.h"
#include "loop/live/publisher.h"
#include "loop/outside.h"
#include "loop/part.h"
#include "loop/screen.h"
#include "loop/solitude.h"

/* What the game can see and ask for. The loop's own timing is in loop.c. */
struct tl_app {
	tl_game game;
	const struct settings *settings;
	struct host *host;
	struct screen screen;
	struct owner assets;
	struct parts parts;
	struct rollback_step rollback;
	struct outside *outside;
	struct ledger *ledger;
	struct publisher publisher;

	uint64_t tick;
	tl_random random;
	struct tick_input input;
	struct controls controls;
	struct solitude solitude;

	bool quitting, has_sound;
	int status;
	float frame_load;
	float slept_seconds;
	int64_t watch_ns; /* when to look at the assets' files again */
	int64_t idle_ns;  /* what this tick asked for */
};

/* Runs one tick. `slept_ns` is how long tl_idle kept it back. Fails with a message. */
bool app_tick(tl_app *app, struct inbox *inbox, int64_t slept_ns);

/* Where a file that a game names is: among its assets, unless `app` is NULL. To be freed. */
char *app_locate(const tl_app *app, const char *path) LEND(app_locate);

/* Calls the game's `prepare`, with an app that has no host. Fails with a message. */
bool app_prepare(const tl_game *game, const struct settings *settings);

/* Runs the game on a host until it quits. Returns main's status, having logged any failure. */
int app_run(const tl_game *game, const struct settings *settings, struct host *host);
