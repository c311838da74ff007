#include <tearless/error.h>
#include <tearless/kiosk.h>

#include "loop/app.h"

void tl_kiosk_loading(tl_app *app, float seconds)
{
	if (app && app->host->ops->announce_load)
		app->host->ops->announce_load(app->host, seconds);
}

static bool ask_daemon(tl_app *app, const char *name)
{
	if (!name)
		return tl_fail("tl_kiosk_run needs a game's name.");
	if (!app->host->ops->run_game || app->settings->script)
		return tl_fail(
			"cannot change to \"%s\": only `tearless daemon` runs several games.",
			name);
	return app->host->ops->run_game(app->host, name);
}

bool tl_kiosk_run(tl_app *app, const char *name)
{
	if (!app)
		return tl_fail("tl_kiosk_run needs a running game, and the app is NULL.");
	bool asked;
	if (!outside_recall(app->outside, CUE_KIOSK, &asked))
		asked = ask_daemon(app, name);
	return outside_note(app->outside, CUE_KIOSK, asked);
}
