/* A game for the tests of the display and the seat. It prints what happens to it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tearless/tearless.h>

#include "guest_only.h"

#define TICKS_A_REPORT 15

struct game {
	const char *scene;
	uint64_t tick;
	int key_presses;
};

static bool start(tl_app *app, void *data)
{
	struct game *game = data;
	game->scene = tl_flag(app, "scene") ? tl_flag(app, "scene") : "still";
	printf("size %.0fx%.0f\n", tl_app_size(app).x, tl_app_size(app).y);
	return true;
}

static void update(tl_app *app, void *data, float dt)
{
	struct game *game = data;
	game->tick = tl_app_tick(app);
	for (const tl_event *event = NULL; (event = tl_next_event(app, event));) {
		game->key_presses += event->type == TL_EVENT_KEY_DOWN;
		if (event->type == TL_EVENT_KEY_DOWN || event->type == TL_EVENT_KEY_UP)
			printf("%s %d\n", event->type == TL_EVENT_KEY_UP ? "up" : "down",
			       event->key);
		else if (event->type == TL_EVENT_RESIZE)
			printf("size %.0fx%.0f\n", event->position.x, event->position.y);
		else if (event->type == TL_EVENT_AWAY || event->type == TL_EVENT_BACK)
			printf("%s at %d\n", event->type == TL_EVENT_AWAY ? "away" : "back",
			       (int)game->tick);
	}
	if (game->tick % TICKS_A_REPORT == 0)
		printf("tick %d\n", (int)game->tick);
}

/* No turn, mirror or shift of it looks the same. */
static void draw_test_card(tl_canvas *canvas)
{
	tl_vec2 size = tl_canvas_size(canvas);
	tl_clear(canvas, TL_RGB(20, 40, 90));
	for (int i = 0; i < 16; i++)
		tl_draw_rect(canvas,
			     (tl_rect){ size.x * i / 16, 0, size.x / 16, size.y * (i + 1) / 24 },
			     TL_RGB(255 - 13 * i, 17 * i, 77 * i % 256));
	tl_draw_line(canvas, tl_xy(0, size.y), tl_xy(size.x, size.y * 0.8f), 3, TL_WHITE);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct game *game = data;
	if (strcmp(game->scene, "colours") == 0) {
		/* Not by the tick, which a slow machine could advance by eight a frame. */
		static unsigned frame;
		frame++;
		tl_clear(canvas,
			 TL_RGB(frame & 1 ? 255 : 0, frame & 2 ? 255 : 0, frame & 4 ? 255 : 0));
		return;
	}
	draw_test_card(canvas);
	if (strcmp(game->scene, "dot") == 0)
		tl_draw_rect(canvas, (tl_rect){ 200, 300, 8, 8 }, TL_RGB(game->tick % 256, 255, 0));
	if (strcmp(game->scene, "keys") == 0)
		tl_draw_rect(canvas, (tl_rect){ 100 + 150 * game->key_presses, 300, 8, 8 },
			     TL_WHITE);
}

int main(int argc, char **argv)
{
	require_guest();
	setvbuf(stdout, NULL, _IOLBF, 0);
	struct game game = { 0 };
	bool small = getenv("GAME_SMALL");
	return tl_run(
		argc, argv,
		&(tl_game){
			.name = "display-game",
			.flags = (const char *const[]){ "--scene NAME  still, colours, dot or keys",
							NULL },
			.width = small ? 320 : 0,
			.height = small ? 180 : 0,
			.update_when_away = getenv("GAME_UPDATES_WHEN_AWAY"),
			.ignore_ctrl_c = getenv("GAME_IGNORES_CTRL_C"),
			.start = start,
			.update = update,
			.draw = draw,
			.data = &game,
		});
}
