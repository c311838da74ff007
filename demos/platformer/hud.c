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

static void draw_note(tl_canvas *canvas, const char *text, float y)
{
	tl_text_options style = { .size = 24, .align = TL_ALIGN_CENTER };
	float width = tl_text_measure_with(text, &style).x + 32;
	tl_draw_rect_with(canvas, (tl_rect){ MIDDLE - width / 2, y, width, 32 },
			  TL_RGBA(36, 20, 46, 190), &(tl_paint_options){ .radius = 16 });
	tl_draw_text_with(canvas, text, tl_xy(MIDDLE, y + 4), TL_RGB(255, 244, 224), &style);
}

static void draw_banner(tl_canvas *canvas, const struct art *art, const struct game *game,
			const char *word, float y)
{
	char text[64];
	draw_named(canvas, art->words, word, tl_xy(MIDDLE, y));
	snprintf(text, sizeof text, "Best: %d coins, %d.%d seconds", game->best_coins,
		 game->best_ticks / TICK_RATE, game->best_ticks * 10 / TICK_RATE % 10);
	if (game->best_ticks)
		draw_note(canvas, text, y + 52);
}

void hud_draw(tl_canvas *canvas, const struct art *art, const struct game *game)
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
		draw_note(canvas, "Press a button to play, or Escape for the menu", 496);
	else if (world->ticks < 3 * TICK_RATE)
		draw_note(canvas, "Run to the flag. Hold jump to go higher", 80);
}
