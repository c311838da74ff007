#include "loop/app.h"

#include <stdarg.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "base/log.h"

/* A year stands for ever, and cannot overflow a deadline. */
#define LONGEST_IDLE_SECONDS (365 * 86400.0f)

bool app_tick(tl_app *app, struct inbox *inbox, int64_t slept_ns)
{
	app->idle_ns = 0;
	if (!outside_begin_tick(app->outside, inbox, slept_ns))
		return false;
	controls_begin_tick(&app->controls, &app->input);
	solitude_begin_tick(app);
	parts_begin_tick(app);
	if (app->game.update)
		app->game.update(app, app->game.data, 1.0f / (float)app->game.tick_rate);
	live_end_tick(&app->outside->live);
	ledger_commit(app);
	parts_end_tick(app);
	app->tick++;
	/* No input will wake a replay: it sleeps for as long as the recording did. */
	if (app->settings->script)
		tl_idle(app, outside_idle_seconds(app->outside));
	return true;
}

void tl_quit(tl_app *app, int status)
{
	if (!app)
		return;
	app->quitting = true;
	app->status = status;
}

void tl_quit_error(tl_app *app, const char *format, ...)
{
	char message[1024];
	va_list values;
	va_start(values, format);
	vsnprintf(message, sizeof message, format, values);
	va_end(values);
	log_line("%s", message);
	tl_quit(app, EXIT_FAILURE);
}

void tl_idle(tl_app *app, float seconds)
{
	if (app)
		app->idle_ns = (int64_t)((double)tl_clamp(seconds, 0, LONGEST_IDLE_SECONDS) *
					 NS_PER_SECOND);
}

float tl_seconds_slept(const tl_app *app)
{
	return app ? app->slept_seconds : 0;
}

tl_vec2 tl_app_size(const tl_app *app)
{
	return app ? app->screen.viewport.size : tl_xy(0, 0);
}

uint64_t tl_app_tick(const tl_app *app)
{
	return app ? app->tick : 0;
}

tl_random *tl_app_random(tl_app *app)
{
	return app ? &app->random : NULL;
}

float tl_frame_load(const tl_app *app)
{
	return app ? outside_frame_load(app->outside) : 0;
}

const char *tl_flag(const tl_app *app, const char *name)
{
	return app && name ? settings_game_flag(app->settings, &app->game, name) : NULL;
}

bool tl_flag_int(const tl_app *app, const char *name, int *value, int low, int high)
{
	const char *text = tl_flag(app, name);
	if (!text)
		return true;
	char *end;
	long long number = strtoll(text, &end, 10);
	if (end == text || *end || number < low || number > high)
		return tl_fail("--%s is \"%s\", but takes a whole number from %d to %d.", name,
			       text, low, high);
	*value = (int)number;
	return true;
}

const char *tl_argument(const tl_app *app, int index)
{
	if (!app || index < 0)
		return NULL;
	const char **argument = app->settings->arguments;
	for (int i = 0; i < index && *argument; i++)
		argument++;
	return *argument;
}
