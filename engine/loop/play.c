/* A game's life on a host: start, the loop, stop. */
#include <stdlib.h>

#include <tearless/error.h>

#include "base/log.h"
#include "loop/app.h"
#include "loop/capture.h"
#include "loop/fitting.h"
#include "loop/loop.h"
#include "loop/signals.h"

struct play {
	tl_app app;
	struct outside outside;
	struct ledger ledger;
};

/* So that a refusal is not explained by some earlier failure, which was got over. */
static void forget_error(void)
{
	tl_fail("%s", "");
}

static bool refused(void)
{
	return *tl_error() ? false : tl_fail("the game did not start. Say why with tl_fail.");
}

static bool set_up(tl_app *app)
{
	if (!fitting_apply(app) || !outside_start_recording(app->outside))
		return false;
	controls_init(&app->controls, tl_vec2_scale(tl_app_size(app), 0.5f));
	solitude_init(&app->solitude);
	return true;
}

static bool start(tl_app *app)
{
	forget_error();
	if (app->game.start && !app->game.start(app, app->game.data)) {
		/* A `stop` that saves a game which never began would write over the real one. */
		app->ledger->abandoned = true;
		return refused();
	}
	ledger_commit(app);
	return true;
}

static int play_through(tl_app *app, int wake_fd)
{
	app->outside->live.wake_fd = wake_fd;
	bool ready = set_up(app);
	bool played = ready && start(app) && loop_run(app, wake_fd) && capture_save_last(app);
	if (!played)
		log_line("%s", tl_error());
	/* A job may be using what `stop` frees. */
	live_finish(&app->outside->live);
	if (ready && app->game.stop)
		app->game.stop(app, app->game.data);
	ledger_finish(app);
	return outside_finish(app->outside) && played ? app->status : EXIT_FAILURE;
}

static struct play *play_create(const tl_game *game, const struct settings *settings,
				struct host *host)
{
	struct play *play = allocate(1, sizeof *play);
	if (!play)
		return NULL;
	tl_app *app = &play->app;
	app->game = *game;
	app->settings = settings;
	app->host = host;
	app->random.state = settings->seed;
	app->ledger = &play->ledger;
	app->outside = &play->outside;
	outside_init(app->outside, app);
	return play;
}

bool app_prepare(const tl_game *game, const struct settings *settings)
{
	if (!game->prepare)
		return true;
	struct play *play = play_create(game, settings, NULL);
	if (!play)
		return false;
	forget_error();
	bool prepared = game->prepare(&play->app, game->data) || refused();
	ledger_finish(&play->app);
	free(play);
	return prepared;
}

int app_run(const tl_game *game, const struct settings *settings, struct host *host)
{
	struct play *play = play_create(game, settings, host);
	if (!play) {
		log_line("%s", tl_error());
		return EXIT_FAILURE;
	}
	tl_app *app = &play->app;
	int status = play_through(app, signals_catch());
	signals_restore();
	if (settings->audio_out && !app->has_sound)
		log_line("%s was not written: the game has no sound.", settings->audio_out);
	owner_finish(&app->assets);
	parts_finish(app);
	screen_finish(&app->screen);
	free(play);
	return status;
}
