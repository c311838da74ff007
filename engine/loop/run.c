/* tl_run: from a command line to a host with the game on it. */
#include <errno.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "base/log.h"
#include "host/lockstep.h"
#include "loop/app.h"
#include "loop/replay/prepare.h"

#define EXIT_USAGE 2

static bool check_game(tl_game *game)
{
	if (!game->tick_rate)
		game->tick_rate = 60;
	if (game->tick_rate < 1 || game->tick_rate > 1000)
		return tl_fail("the game's tick_rate is %d, but must be 1 to 1000.",
			       game->tick_rate);
	if ((unsigned)game->scaling > TL_SCALING_NATIVE)
		return tl_fail("the game's scaling is %d, which is no tl_scaling.", game->scaling);
	if ((game->width || game->height) && !bitmap_size_check(game->width, game->height))
		return tl_fail("the game's width and height: %s", tl_error());
	return true;
}

/* Unless told, a screen that is not real fits the game exactly. */
static void choose_size(const tl_game *game, struct settings *settings)
{
	struct host_settings *host = &settings->host;
	if (host->mode_width)
		return;
	int width = game->width ? game->width + 2 * settings->margin : HOST_USUAL_WIDTH;
	int height = game->width ? game->height + 2 * settings->margin : HOST_USUAL_HEIGHT;
	bool sideways = game->width && settings->rotation != UNSET &&
			rotation_is_sideways(settings->rotation);
	host->mode_width = sideways ? height : width;
	host->mode_height = sideways ? width : height;
}

static bool wants_window(const struct settings *settings)
{
	bool names_a_display = settings->host.device || settings->host.connector;
	return settings->backend == BACKEND_WINDOW ||
	       (settings->backend == BACKEND_AUTO && !names_a_display && window_host_is_offered());
}

static struct host *create_host(const tl_game *game, struct settings *settings)
{
	if (settings->backend == BACKEND_HEADLESS) {
		settings->screen_follows_replay = !settings->host.mode_width;
		choose_size(game, settings);
		return lockstep_host_is_offered() ? lockstep_host_create(&settings->host)
						  : headless_host_create(&settings->host);
	}
	/* Headless runs keep seed 0, so that tests repeat. */
	if (!settings->has_seed)
		settings->seed = (uint64_t)clock_now_ns();
	if (settings->backend == BACKEND_AUTO && client_host_is_offered())
		return client_host_create(game);
	if (wants_window(settings)) {
		bool may_grow = !settings->host.mode_width;
		choose_size(game, settings);
		return window_host_create(game_name(game), settings->host.mode_width,
					  settings->host.mode_height, may_grow);
	}
	settings->host.wants_real_size = !game->width;
	return kms_host_create(&settings->host);
}

static int run(tl_game *game, struct settings *settings)
{
	if (settings->wants_help) {
		settings_print_help(stdout, game, program_invocation_short_name);
		return EXIT_SUCCESS;
	}
	if (settings->wants_version) {
		printf("%s, on Tearless %s\n", game_name(game), tl_version());
		return EXIT_SUCCESS;
	}
	bool prepared = replay_prepare(settings, game) && app_prepare(game, settings);
	struct host *host = prepared ? create_host(game, settings) : NULL;
	if (!host) {
		log_line("%s", tl_error());
		return EXIT_FAILURE;
	}
	int status = app_run(game, settings, host);
	host->ops->destroy(host);
	return status;
}

int tl_run_sized(int argc, char **argv, const tl_game *game, size_t game_size)
{
	tl_game ours;
	options_read(&ours, sizeof ours, game, game_size);
	if (!check_game(&ours)) {
		log_line("%s", tl_error());
		return EXIT_FAILURE;
	}
	struct settings settings;
	int status = EXIT_USAGE;
	if (settings_parse(&settings, &ours, argc, argv))
		status = run(&ours, &settings);
	else
		log_line("%s", tl_error());
	settings_finish(&settings);
	return status;
}
