#include "loop/outside.h"

#include <tearless/error.h>

#include "assets/loader.h"
#include "base/clock.h"
#include "host/lockstep.h"
#include "loop/app.h"
#include "loop/fitting.h"

static const struct cue *take(struct outside *outside, enum cue_kind kind)
{
	return outside->playback.script
		       ? playback_take(&outside->playback, kind, outside->app->tick)
		       : NULL;
}

static void replay_calendar(struct outside *outside)
{
	for (const struct cue *cue; (cue = take(outside, CUE_CLOCK));)
		calendar_set(&outside->calendar, cue->moment);
}

static void start_calendar(struct outside *outside, const struct settings *settings)
{
	bool usually_real = settings->backend != BACKEND_HEADLESS;
	outside->calendar.tick_rate = outside->app->game.tick_rate;
	outside->calendar.real =
		!settings->script && (settings->calendar == CALENDAR_REAL ||
				      (settings->calendar == CALENDAR_USUAL && usually_real));
	if (!outside->calendar.real)
		calendar_set(&outside->calendar, settings->calendar == CALENDAR_PINNED
							 ? settings->pinned
							 : CALENDAR_USUAL_START);
	replay_calendar(outside);
}

void outside_init(struct outside *outside, tl_app *app)
{
	const struct script *script = app->settings->script;
	*outside = (struct outside){ .app = app, .playback.script = script };
	if (script)
		outside->screen = script->screen;
	live_init(&outside->live, app);
	start_calendar(outside, app->settings);
}

bool outside_start_recording(struct outside *outside)
{
	const tl_app *app = outside->app;
	if (!app->settings->record)
		return true;
	struct script_screen screen = fitting_describe(app);
	outside->recorder = recorder_create(&app->game, app->settings, &screen, SCRIPT_MOST_BYTES);
	return outside->recorder != NULL;
}

bool outside_finish(struct outside *outside)
{
	live_finish(&outside->live);
	return recorder_finish(outside->recorder, outside->ticks_begun);
}

static void add(struct outside *outside, struct cue cue)
{
	cue.tick = outside->app->tick;
	if (outside->recorder)
		recorder_add(outside->recorder, &cue);
}

/* Before the game hears of it, since the game may crash on it. */
static void write_added(struct outside *outside)
{
	if (outside->recorder)
		recorder_write(outside->recorder, outside->ticks_begun);
}

static void note(struct outside *outside, struct cue cue)
{
	add(outside, cue);
	write_added(outside);
}

void outside_note_screen(struct outside *outside)
{
	note(outside, (struct cue){ .kind = CUE_SCREEN, .screen = fitting_describe(outside->app) });
}

void outside_note_saves(struct outside *outside, const struct saves *saves)
{
	if (outside->recorder)
		recorder_add_saves(outside->recorder, saves);
	write_added(outside);
}

bool outside_follow_screen(struct outside *outside)
{
	const struct cue *last = NULL;
	for (const struct cue *cue; (cue = take(outside, CUE_SCREEN));)
		last = cue;
	if (!last)
		return true;
	outside->screen = last->screen;
	if (!fitting_apply(outside->app))
		return false;
	outside_note_screen(outside);
	return true;
}

static bool replay_input(struct outside *outside)
{
	tl_app *app = outside->app;
	tl_vec2 before = tl_app_size(app);
	if (!outside_follow_screen(outside))
		return false;
	tl_vec2 size = tl_app_size(app);
	app->input.count = 0;
	if (!outside->playback.script->recorded && (size.x != before.x || size.y != before.y))
		app->input.events[app->input.count++] =
			(tl_event){ .type = TL_EVENT_RESIZE, .position = size };
	playback_add_events(&outside->playback, app->tick, &app->controls, size, &app->input);
	for (int i = 0; host_is_lockstep(app->host) && i < app->input.count; i++)
		if (!lockstep_await_event(app->host, app->tick, &app->input.events[i], size))
			return false;

	for (const struct cue *cue; (cue = take(outside, CUE_IDLE));) {
		app->slept_seconds += cue->amount;
		add(outside, *cue);
	}
	for (const struct cue *cue; (cue = take(outside, CUE_LOAD));) {
		outside->load = cue->amount;
		add(outside, *cue);
	}
	return true;
}

static void take_live_data(struct outside *outside)
{
	calendar_begin_tick(&outside->calendar, outside->app->tick, outside->app->slept_seconds);
	replay_calendar(outside);
	live_collect(&outside->live);
	for (const struct cue *cue; (cue = take(outside, CUE_LIVE));)
		live_replay(&outside->live, cue->parcel);
	for (const struct parcel *parcel = STAILQ_FIRST(&outside->live.events); parcel;
	     parcel = STAILQ_NEXT(parcel, link))
		add(outside, (struct cue){ .kind = CUE_LIVE, .parcel = parcel });
}

bool outside_begin_tick(struct outside *outside, struct inbox *inbox, int64_t slept_ns)
{
	struct tick_input *input = &outside->app->input;
	int64_t slept_ms = slept_ns / NS_PER_MS;
	outside->app->slept_seconds = 0;
	if (!outside->playback.script) {
		inbox_take(inbox, input);
		outside->app->slept_seconds = (float)((double)slept_ms / 1000);
		if (slept_ms)
			add(outside, (struct cue){ .kind = CUE_IDLE,
						   .amount = outside->app->slept_seconds });
	} else if (!replay_input(outside)) {
		return false;
	}
	for (int i = 0; i < input->count; i++)
		add(outside, (struct cue){ .kind = CUE_EVENT, .event = input->events[i] });
	take_live_data(outside);
	outside->ticks_begun++;
	write_added(outside);
	return true;
}

float outside_idle_seconds(struct outside *outside)
{
	const struct cue *cue = playback_peek(&outside->playback, CUE_IDLE, outside->app->tick);
	return cue ? cue->amount : 0;
}

/* It changes with every frame, so it is recorded only for a game that asks. */
float outside_frame_load(struct outside *outside)
{
	if (!outside->playback.script && outside->load != outside->app->frame_load) {
		outside->load = outside->app->frame_load;
		note(outside, (struct cue){ .kind = CUE_LOAD, .amount = outside->load });
	}
	return outside->load;
}

static void follow_real_clock(struct outside *outside)
{
	struct moment real = moment_now();
	calendar_follow(&outside->calendar, real);
	struct source *source = live_own_source(&outside->live, SOURCE_CLOCK);
	if (source)
		calendar_set_alarm(&outside->calendar, source, real);
}

/* As with the load, only a game that asks has it recorded. */
tl_time tl_now(tl_app *app)
{
	if (!app)
		return (tl_time){ 0 };
	struct outside *outside = app->outside;
	struct calendar *calendar = &outside->calendar;
	if (calendar->real && !calendar->asked)
		follow_real_clock(outside);
	if (!calendar->recorded && outside->recorder) {
		recorder_add(outside->recorder, &(struct cue){ .kind = CUE_CLOCK,
							       .tick = calendar->set_in_tick,
							       .moment = calendar->set_to });
		write_added(outside);
	}
	calendar->asked = calendar->recorded = true;
	struct moment now = calendar_read(calendar);
	return moment_time(&now);
}

bool outside_recall(struct outside *outside, enum cue_kind call, bool *succeeded)
{
	const struct cue *cue = take(outside, call);
	if (cue)
		*succeeded = !cue->failure || tl_fail("%s", cue->failure);
	return cue != NULL;
}

bool outside_note(struct outside *outside, enum cue_kind call, bool succeeded)
{
	note(outside, (struct cue){ .kind = call, .failure = succeeded ? NULL : tl_error() });
	return succeeded;
}

bool outside_ask_net(struct outside *outside, const uint8_t **bytes, size_t *size)
{
	uint64_t question = ++outside->net_questions;
	if (!outside->playback.script || !outside->playback.script->recorded)
		return false;
	const struct cue *cue = playback_peek(&outside->playback, CUE_NET, outside->app->tick);
	if (cue && cue->net.question <= question) {
		take(outside, CUE_NET);
		*bytes = cue->net.bytes;
		*size = cue->net.size;
	}
	return true;
}

void outside_note_net(struct outside *outside, const void *bytes, size_t size)
{
	note(outside,
	     (struct cue){ .kind = CUE_NET, .net = { outside->net_questions, bytes, size } });
}

void outside_recall_film(struct outside *outside, struct film_report *report)
{
	const struct cue *cue = playback_peek(&outside->playback, CUE_FILM, outside->app->tick);
	if (cue && cue->film.film == report->film) {
		*report = cue->film;
		take(outside, CUE_FILM);
	}
}

void outside_note_film(struct outside *outside, struct film_report report)
{
	note(outside, (struct cue){ .kind = CUE_FILM, .film = report });
}

int outside_files_due(void *data)
{
	struct outside *outside = data;
	const struct cue *cue = take(outside, CUE_LOADED);
	if (cue)
		return cue->count;
	bool must_repeat =
		outside->playback.script || outside->app->settings->backend == BACKEND_HEADLESS;
	return must_repeat ? 1 : LOADER_WHAT_IS_READY;
}

void outside_note_files(void *outside, int count)
{
	note(outside, (struct cue){ .kind = CUE_LOADED, .count = count });
}
