/* A departures board: live data in, flaps and a gauge out, and sleep whenever they are still. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <tearless/audio.h>

#include "looks.h"

struct exhibit {
	struct board board;
	struct looks looks;
	tl_sound *flap;
};

static bool start(tl_app *app, void *data)
{
	struct exhibit *exhibit = data;
	const char *path = tl_argument_path(app, 0);
	if (tl_argument(app, 1))
		return tl_fail("the board shows one timetable, but was given more files.");
	exhibit->board.has_file = path != NULL;
	exhibit->board.seed = tl_random_bits(tl_app_random(app));
	exhibit->looks.font = tl_font_load(app, "narrow.ttf");
	if (!tl_flag(app, "quiet") && !(exhibit->flap = tl_sound_load(app, "flap.ogg")))
		return false;
	return exhibit->looks.font && (!path || tl_watch_file(app, "timetable", path));
}

static void take_live_data(tl_app *app, struct board *board)
{
	for (const tl_live_event *live = NULL; (live = tl_next_live_event(app, live));) {
		if (live->type == TL_LIVE_FILE && !board_take_file(board, live, tl_now(app)))
			fprintf(stderr, "%s%s%s\n", live->error ? "" : tl_argument(app, 0),
				live->error ? "" : ": ", tl_error());
		if (live->type == TL_LIVE_MESSAGE && strcmp(live->name, "notice") == 0)
			board_take_notice(board, live->bytes);
	}
}

/* One sound stands for all the cards that landed in this tick. */
static void clatter(tl_app *app, const struct exhibit *exhibit)
{
	const struct board *board = &exhibit->board;
	if (!board->landed || !exhibit->flap)
		return;
	float pitch = tl_random_float(tl_app_random(app), 0.85f, 1.2f);
	float force = tl_random_float(tl_app_random(app), 0.6f, 1);
	tl_play_sound_with(
		app, exhibit->flap,
		&(tl_voice_options){ .volume = force * 0.07f * tl_pow((float)board->landed, 0.25f),
				     .pitch = pitch,
				     .pan = board->landed_x - 0.5f });
}

static void update(tl_app *app, void *data, float dt)
{
	struct exhibit *exhibit = data;
	struct board *board = &exhibit->board;
	tl_time now = tl_now(app);
	take_live_data(app, board);
	board_update(board, tl_app_size(app), now, dt, tl_seconds_slept(app));
	if (!looks_prepare(&exhibit->looks, &board->layout))
		tl_quit_error(app, "%s", tl_error());
	clatter(app, exhibit);

	tl_kiosk_gauge(app, "data_age_seconds", floor(board_data_age(board)));
	tl_kiosk_gauge(app, "data_broken", board_health(board) == HEALTH_BROKEN);
	if (tl_key_pressed(app, TL_KEY_ESCAPE))
		tl_quit(app, 0);
	/* Until just after the second hand is due to move. */
	if (!board->moving)
		tl_idle(app, (float)(floor(now.seconds) + 1.005 - now.seconds));
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct exhibit *exhibit = data;
	draw_board(canvas, &exhibit->looks, &exhibit->board);
}

static void stop(tl_app *app, void *data)
{
	struct exhibit *exhibit = data;
	looks_finish(&exhibit->looks);
}

int main(int argc, char **argv)
{
	static const char *const flags[] = { "--quiet  the flaps make no sound", NULL };
	static struct exhibit exhibit;
	return tl_run(argc, argv,
		      &(tl_game){ .name = "board",
				  .data = &exhibit,
				  .start = start,
				  .update = update,
				  .draw = draw,
				  .stop = stop,
				  .flags = flags,
				  .arguments = "[FILE]",
				  .hide_cursor = true });
}
