#include "loop/app.h"

#include "base/clock.h"

/* A year stands for ever, and cannot overflow a deadline. */
#define LONGEST_IDLE_SECONDS (365 * 86400.0f)

void tl_quit(tl_app *app, int status)
{
	app->quitting = true;
	app->status = status;
}

void tl_idle(tl_app *app, float seconds)
{
	app->idle_ns =
		(int64_t)((double)tl_clamp(seconds, 0, LONGEST_IDLE_SECONDS) * NS_PER_SECOND);
}

tl_vec2 tl_app_size(const tl_app *app)
{
	return app->screen.viewport.size;
}

uint64_t tl_app_tick(const tl_app *app)
{
	return app->tick;
}

tl_random *tl_app_random(tl_app *app)
{
	return &app->random;
}

float tl_frame_load(const tl_app *app)
{
	return app->frame_load;
}

const char *tl_flag(const tl_app *app, const char *name)
{
	return name ? settings_game_flag(app->settings, &app->game, name) : NULL;
}

const char *tl_argument(const tl_app *app, int index)
{
	const char **argument = app->settings->arguments;
	for (int i = 0; i < index && *argument; i++)
		argument++;
	return index >= 0 ? *argument : NULL;
}
