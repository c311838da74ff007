/* Input, ticks, a frame, a flip, and sleep until the next is due. */
#include "loop/loop.h"

#include <float.h>
#include <stdlib.h>

#include "base/clock.h"
#include "loop/app.h"
#include "loop/capture.h"
#include "loop/cursor.h"
#include "loop/fitting.h"
#include "loop/overlay.h"
#include "loop/pacer.h"
#include "loop/signals.h"
#include "loop/stats.h"
#include "loop/ticker.h"
#include "loop/watch.h"

/* How long the last frame may wait for the screen. */
#define LAST_FLIP_NS (250 * NS_PER_MS)
#define DOZE_AFTER_NS (2 * NS_PER_SECOND)

struct loop {
	tl_app *app;
	struct inbox inbox;
	struct pacer pacer;
	struct ticker ticker;
	struct stats stats;
	struct overlay overlay;
	tl_image *cursor;
	int wake_fd;

	bool paced; /* else nothing waits, and time is counted in ticks */
	bool away, finished;
	bool has_live_data;
	uint64_t end_tick, capture_tick;
	struct host_screen timing; /* what the pacer was last set for */
	int64_t idle_until_ns;	   /* 0 unless the game is idle */
	int64_t slept_ns;	   /* idle, since the last tick */
	int64_t began_ns;	   /* the last frame, or 0 after a pause */
	int64_t stirred_ns;	   /* the last frame that had input, or changed the picture */
	int64_t output_cost_ns;	   /* of the last copy to the host */
	int64_t flying_target_ns;  /* of the frame whose flip is pending, or 0 */
};

static int64_t now_ns(const struct loop *loop)
{
	return loop->app->host->ops->now_ns(loop->app->host);
}

static bool has_news(const struct loop *loop)
{
	return screen_has_news(&loop->app->screen, loop->app->host);
}

static void on_event(void *data, const tl_event *event)
{
	struct loop *loop = data;
	if (!loop->app->settings->script)
		inbox_add(&loop->inbox, &loop->app->screen.viewport, event);
}

static void on_message(void *data, const char *key, const char *value, bool remembered)
{
	struct loop *loop = data;
	if (!loop->app->settings->script)
		live_add_message(&loop->app->outside->live, key, value, remembered);
}

static void on_interrupt(void *data)
{
	struct loop *loop = data;
	loop->app->quitting |= !loop->app->game.ignore_ctrl_c || loop->app->settings->script;
}

static void on_flipped(void *data, int64_t time_ns)
{
	struct loop *loop = data;
	if (loop->flying_target_ns)
		pacer_flipped(&loop->pacer, loop->flying_target_ns, time_ns, has_news(loop));
	loop->flying_target_ns = 0;
}

/* The time since the last frame is not the game's: it will not be made up. */
static void restart_clock(struct loop *loop)
{
	const struct host *host = loop->app->host;
	loop->timing = host->screen;
	bool lit = !host->away && host->screen.width;
	int fps = loop->app->settings->fps ? loop->app->settings->fps : host->screen.fps;
	pacer_restart(&loop->pacer, lit ? host->screen.refresh_ns : 0,
		      lit && host->screen.has_vblank, fps, now_ns(loop));
	loop->began_ns = loop->flying_target_ns = 0;
}

static bool has_cause_to_wake(const struct loop *loop)
{
	return loop->inbox.events.count || loop->has_live_data || loop->app->quitting ||
	       now_ns(loop) >= loop->idle_until_ns;
}

static void wake(struct loop *loop)
{
	loop->idle_until_ns = 0;
	loop->slept_ns += now_ns(loop) - loop->began_ns;
	/* A restart makes a frame due at once, so a stream of input would outrun the display. */
	if (pacer_is_behind(&loop->pacer, now_ns(loop)))
		restart_clock(loop);
}

/* Catches up with whatever the host changed while it waited. */
static bool follow_host(struct loop *loop)
{
	tl_app *app = loop->app;
	const struct host_screen *mode = &app->host->screen;
	bool changed = mode->width != loop->timing.width ||
		       mode->refresh_ns != loop->timing.refresh_ns ||
		       mode->has_vblank != loop->timing.has_vblank || mode->fps != loop->timing.fps;
	if (app->host->away != loop->away) {
		loop->away = app->host->away;
		on_event(loop, &(tl_event){ .type = loop->away ? TL_EVENT_AWAY : TL_EVENT_BACK });
		changed = true;
	}
	if (screen_is_stale(&app->screen, mode)) {
		tl_vec2 before = tl_app_size(app);
		if (!fitting_apply(app))
			return false;
		outside_note_screen(app->outside);
		tl_vec2 size = tl_app_size(app);
		if (size.x != before.x || size.y != before.y)
			on_event(loop, &(tl_event){ .type = TL_EVENT_RESIZE, .position = size });
		changed = true;
	}
	parts_follow_host(app);
	if (loop->idle_until_ns && (changed || has_cause_to_wake(loop)))
		wake(loop);
	if (changed || (loop->away && app->quitting))
		restart_clock(loop);
	return true;
}

/* With --frames the run must end by itself, so it never idles. */
static bool idles(const struct loop *loop)
{
	return loop->app->idle_ns && loop->paced && !loop->app->settings->frames;
}

/*
 * Waking up is nearly all that a still frame costs. So a kiosk's game that has long been still
 * runs two frames' ticks at each waking, until something happens.
 */
static bool dozes(const struct loop *loop)
{
	return loop->app->host->screen.fitted && loop->began_ns > loop->stirred_ns + DOZE_AFTER_NS;
}

static int count_ticks(struct loop *loop, int64_t began_ns)
{
	struct pacer *pacer = &loop->pacer;
	if (!loop->paced)
		return ticker_unpaced(&loop->ticker, loop->app->tick, loop->app->settings->fps);
	uint64_t missed = pacer->missed;
	int64_t periods = pacer_begin(pacer, began_ns);
	if (dozes(loop))
		pacer->missed = missed;
	return ticker_advance(&loop->ticker, periods, pacer->period_ns, pacer->interval_ns);
}

static bool run_ticks(struct loop *loop, int count)
{
	tl_app *app = loop->app;
	app->idle_ns = 0;
	for (; count > 0 && !app->quitting && app->tick < MIN(loop->end_tick, loop->capture_tick);
	     count--) {
		if (!app_tick(app, &loop->inbox, loop->slept_ns))
			return false;
		loop->slept_ns = 0;
		if (app->settings->script && idles(loop))
			break;
	}
	if (!app->settings->script || app->tick < loop->end_tick)
		return true;
	app->quitting = true;
	/* The screen may have changed between a recording's last tick and its last frame. */
	return app->tick != app->settings->script->end || outside_follow_screen(app->outside);
}

/* In front of every layer. That alone is no reason to sort the list, so it is not a tl_view. */
static void draw_over_game(struct loop *loop, tl_canvas canvas, bool exact)
{
	tl_app *app = loop->app;
	canvas.layer = FLT_MAX;
	if (app->settings->overlays & OVERLAY_DAMAGE)
		overlay_draw_damage(&loop->overlay, &canvas);
	if (app->settings->overlays & OVERLAY_TIMES)
		overlay_draw_times(&loop->overlay, &canvas, loop->pacer.interval_ns);
	if (app->settings->stats)
		stats_draw(&loop->stats, &canvas);
	if (watch_problem(app))
		overlay_draw_problem(&canvas, watch_problem(app));
	bool newest = !exact && !app->settings->script;
	if ((newest ? loop->inbox.mouse_in_use : app->controls.mouse_in_use) &&
	    !app->game.hide_cursor)
		cursor_draw(&canvas, loop->cursor,
			    newest ? loop->inbox.mouse : app->controls.mouse);
}

/* An exact frame shows just what the ticks so far have made, as its replay will. */
static bool draw(struct loop *loop, bool exact)
{
	tl_app *app = loop->app;
	float fraction = exact || idles(loop) ? 1 : ticker_fraction(&loop->ticker);
	int64_t began_ns = now_ns(loop);
	app->screen.surface->overlays = app->settings->overlays;
	tl_canvas *canvas = surface_begin_scaled(app->screen.surface, tl_app_size(app), fraction);
	if (app->game.draw)
		app->game.draw(canvas, app->game.data);
	overlay_spent(&loop->overlay, STAGE_DRAW, now_ns(loop) - began_ns);
	draw_over_game(loop, *canvas, exact);

	began_ns = now_ns(loop);
	bool painted = tl_surface_end(app->screen.surface);
	overlay_spent(&loop->overlay, STAGE_PAINT, now_ns(loop) - began_ns);
	return painted;
}

static bool draw_if_wanted(struct loop *loop)
{
	tl_app *app = loop->app;
	bool seen = !loop->away && app->host->screen.width;
	if (app->tick == loop->capture_tick) {
		loop->capture_tick = capture_next(app->settings->capture, app->tick);
		return draw(loop, true) && capture_save(app);
	}
	return !(seen || (loop->finished && app->settings->screenshot)) ||
	       draw(loop, loop->finished);
}

static bool run_frame(struct loop *loop, int64_t began_ns)
{
	tl_app *app = loop->app;
	struct pacer *pacer = &loop->pacer;
	bool has_input = loop->inbox.events.count;
	if (!run_ticks(loop, count_ticks(loop, began_ns)))
		return false;
	overlay_next_frame(&loop->overlay);
	overlay_spent(&loop->overlay, STAGE_UPDATE, now_ns(loop) - began_ns);
	loop->finished = app->quitting || (!app->settings->script &&
					   loop->stats.run.frames + 1 == app->settings->frames);
	if (!draw_if_wanted(loop))
		return false;

	int64_t cost_ns = now_ns(loop) - began_ns + (has_news(loop) ? loop->output_cost_ns : 0);
	int64_t first_ns = loop->paced ? pacer->interval_ns : cost_ns;
	pacer_spent(pacer, cost_ns);
	app->frame_load = loop->paced ? (float)cost_ns / (float)pacer->interval_ns : 0;
	stats_add_frame(&loop->stats, cost_ns,
			loop->began_ns ? began_ns - loop->began_ns : first_ns, pacer->missed);
	if (has_input || has_news(loop) || !loop->began_ns)
		loop->stirred_ns = began_ns;
	loop->began_ns = began_ns;
	if (idles(loop)) {
		loop->idle_until_ns = began_ns + app->idle_ns;
		loop->ticker.ahead = 0;
	}
	return true;
}

/* Hands a finished frame over if it can. Returns when to try again, should nothing else happen. */
static int64_t present(struct loop *loop)
{
	int64_t before_ns = now_ns(loop), allowed_ns = pacer_present_ns(&loop->pacer);
	if (!has_news(loop))
		return CLOCK_NEVER;
	if (loop->paced && before_ns < allowed_ns)
		return allowed_ns;
	if (screen_present(&loop->app->screen, loop->app->host)) {
		loop->output_cost_ns = now_ns(loop) - before_ns + loop->app->host->forwarding_ns;
		overlay_spent(&loop->overlay, STAGE_COPY, loop->output_cost_ns);
		loop->flying_target_ns = loop->paced ? loop->pacer.target_ns : 0;
		loop->stats.flips++;
	}
	return CLOCK_NEVER;
}

static int64_t next_frame_ns(const struct loop *loop)
{
	if (!loop->paced || loop->app->quitting)
		return 0;
	if (loop->away && !loop->app->game.update_when_away)
		return CLOCK_NEVER;
	if (loop->idle_until_ns)
		return loop->idle_until_ns;
	/* At most one frame ahead of the screen; but a stuck screen does not stop the game. */
	int64_t start_ns = pacer_start_ns(&loop->pacer);
	if (dozes(loop) && !loop->inbox.events.count)
		return start_ns + loop->pacer.interval_ns;
	return has_news(loop) ? MAX(start_ns, loop->pacer.target_ns + loop->pacer.period_ns / 2)
			      : start_ns;
}

static bool wait_until(struct loop *loop, int64_t deadline_ns)
{
	struct host *host = loop->app->host;
	struct live *live = &loop->app->outside->live;
	int64_t publish_ns = publisher_send(&loop->app->publisher, host);
	deadline_ns = MIN(MIN(deadline_ns, publish_ns), watch_next_ns(loop->app));
	/* What the last tick left over will not ring again. */
	if (loop->idle_until_ns && live_has_news(live))
		deadline_ns = 0;
	/* Asking for news may have swallowed a signal's knock. */
	if (signals_came() && !loop->app->quitting)
		deadline_ns = 0;
	if (!host->ops->wait(host, deadline_ns, loop->app->quitting ? -1 : loop->wake_fd))
		return false;
	loop->has_live_data = live_has_news(live);
	loop->app->quitting |= signals_came() || host->closed;
	if (watch_poll(loop->app, now_ns(loop)))
		loop->idle_until_ns = MIN(loop->idle_until_ns, now_ns(loop));
	return follow_host(loop);
}

static bool run_frames(struct loop *loop)
{
	restart_clock(loop);
	while (!loop->finished) {
		int64_t retry_ns = present(loop), start_ns = next_frame_ns(loop);
		if (!wait_until(loop, MIN(retry_ns, start_ns)))
			return false;
		/* A waiting frame goes first: the next would draw over it. */
		present(loop);
		bool awake = !loop->idle_until_ns;
		if (awake && now_ns(loop) >= next_frame_ns(loop) && !run_frame(loop, now_ns(loop)))
			return false;
	}

	loop->app->quitting = true;
	for (int64_t end_ns = now_ns(loop) + LAST_FLIP_NS; now_ns(loop) < end_ns;) {
		int64_t retry_ns = present(loop);
		if (!has_news(loop) && !loop->flying_target_ns)
			break;
		if (!loop->app->host->ops->wait(loop->app->host, MIN(retry_ns, end_ns), -1) ||
		    screen_is_stale(&loop->app->screen, &loop->app->host->screen))
			break;
	}
	return true;
}

/* In a replay, --frames counts ticks: so its last frame is the same on every host. */
static uint64_t last_tick(const struct settings *settings, bool paced)
{
	if (!settings->script)
		return SCRIPT_NEVER;
	if (settings->frames)
		return settings->frames;
	return paced ? settings->script->end : script_headless_end(settings->script);
}

bool loop_run(tl_app *app, int wake_fd)
{
	struct host *host = app->host;
	struct loop *loop = allocate(1, sizeof *loop);
	if (!loop)
		return false;
	loop->app = app;
	loop->wake_fd = wake_fd;
	loop->paced = !host->screen.width || host->screen.refresh_ns;
	loop->ticker.rate = app->game.tick_rate;
	loop->end_tick = last_tick(app->settings, loop->paced);
	loop->capture_tick = capture_next(app->settings->capture, 0);
	loop->cursor = cursor_create();
	host->ignores_focus = app->settings->watch || app->settings->script;
	host->listener =
		(struct host_listener){ on_event, on_interrupt, on_flipped, loop, on_message };

	bool ran = loop->cursor && run_frames(loop);
	if (app->settings->stats)
		stats_print(&loop->stats, loop->pacer.missed);
	overlay_finish(&loop->overlay);
	inbox_finish(&loop->inbox);
	tl_image_destroy(loop->cursor);
	free(loop);
	return ran;
}
