#include "hud.h"

#include <stdio.h>

#define MIDDLE (SCREEN_WIDTH / 2.0f)

static void draw_named(tl_canvas *canvas, const tl_sheet *sheet, const char *name, tl_vec2 at)
{
	tl_draw_frame(canvas, sheet, tl_sheet_find_frame(sheet, name), at);
}

static void draw_figures(tl_canvas *canvas, const tl_sheet *words, const char *text, tl_vec2 at)
{
	for (; *text; text++) {
		float half = *text == ':' ? 4 : 9;
		at.x += half;
		draw_named(canvas, words, (char[]){ *text, 0 }, at);
		at.x += half;
	}
}

static void draw_counters(tl_canvas *canvas, const struct art *art, const struct world *world)
{
	char text[32];
	int seconds = world->run_ticks / TICK_RATE;
	for (int i = 0; i < MAX_HEARTS; i++)
		draw_named(canvas, art->things, i < world->hearts ? "heart" : "lost heart",
			   tl_xy(36 + 42 * i, 34));
	draw_named(canvas, art->things, "coin 0", tl_xy(190, 33));
	snprintf(text, sizeof text, "%d/%d", world->coins, world->all_coins);
	draw_figures(canvas, art->words, text, tl_xy(212, 33));
	snprintf(text, sizeof text, "%d:%02d", seconds / 60, seconds % 60);
	draw_figures(canvas, art->words, text, tl_xy(SCREEN_WIDTH - 96, 33));
}

/* In front of the menus, which dim all that is behind them. */
static void draw_note(tl_canvas *canvas, const struct art *art, const char *text, float y)
{
	tl_draw_text_with(tl_view(canvas, &(tl_view_options){ .layer = 1 }), text,
			  tl_xy(MIDDLE, y + 4), TL_RGB(255, 244, 224),
			  &(tl_text_options){ .font = art->font,
					      .size = 20,
					      .align = TL_ALIGN_CENTER,
					      .plate = TL_RGBA(36, 20, 46, 200) });
}

static void draw_banner(tl_canvas *canvas, const struct art *art, const struct game *game,
			const char *word, float y)
{
	char text[64];
	draw_named(canvas, art->words, word, tl_xy(MIDDLE, y));
	snprintf(text, sizeof text, "Best: %d coins, %d.%d seconds", game->best_coins,
		 game->best_ticks / TICK_RATE, game->best_ticks * 10 / TICK_RATE % 10);
	if (game->best_ticks)
		draw_note(canvas, art, text, y + 52);
}

static const char *how_to_run(tl_input_kind input)
{
	switch (input) {
	case TL_INPUT_TOUCH:
		return "Run to the flag! The up arrow jumps: hold it to go higher";
	case TL_INPUT_PAD:
		return "Run to the flag! The south button jumps: hold it to go higher";
	default:
		return "Run to the flag with the arrows! Space jumps: hold it to go higher";
	}
}

void hud_draw(tl_canvas *canvas, const struct art *art, const struct game *game,
	      tl_input_kind input)
{
	const struct world *world = &game->world;
	if (game_shows_title(game)) {
		draw_banner(canvas, art, game, "FOXTROT", 66);
		return;
	}
	draw_counters(canvas, art, world);
	float drop = tl_ease(TL_EASE_OUT_BOUNCE, (world->ticks - world->run_ticks) / 50.0f);
	if (world->outcome != RUNNING)
		draw_banner(canvas, art, game, world->outcome == WON ? "HOME!" : "OH NO!",
			    tl_lerp(-90, 110, drop));
	if (!game->played)
		draw_note(canvas, art, "Touch or press anything to play", 496);
	else if (world->outcome == RUNNING && (game->paused || world->ticks < 5 * TICK_RATE))
		draw_note(canvas, art, how_to_run(input), 80);
}
