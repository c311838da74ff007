#include "hud.h"

#include <stdio.h>
#include <string.h>

#include "waves.h"

#define MIDDLE (FIELD_WIDTH / 2.0f)
#define PALE TL_RGB(170, 205, 255)
#define GOLD TL_RGB(255, 214, 120)
#define RED TL_RGB(255, 96, 110)

/* Goes smoothly from 0 to 1 as `time` goes from `start` to `end`. */
static float ease(float time, float start, float end)
{
	return tl_ease(TL_EASE_IN_OUT_QUAD, (time - start) / (end - start));
}

/* Digits and capitals from a sheet of letters, centred on `at`. */
static void draw_heading(tl_canvas *canvas, const struct art *art, const char *text, tl_vec2 at,
			 tl_image_options look)
{
	float advance = 34 * look.scale.x;
	at.x -= advance * (float)(strlen(text) - 1) / 2;
	for (; *text; text++, at.x += advance) {
		look.source = (tl_rect){ (float)(*text - '0') * 40, 0, 40, 48 };
		if (*text != ' ')
			draw_sprite(canvas, art->letters, at, look);
	}
}

static tl_image_options style(float size, tl_color color, float opacity)
{
	return (tl_image_options){ .scale = { size, size }, .tint = color, .fade = 1 - opacity };
}

static void draw_caption(tl_canvas *canvas, const struct art *art, const char *text, tl_vec2 at,
			 float size, tl_color color)
{
	tl_text_options centred = { .font = art->font, .size = size, .align = TL_ALIGN_CENTER };
	tl_draw_text_with(canvas, text, tl_xy(at.x + 1, at.y + 2), color & TL_BLACK, &centred);
	tl_draw_text_with(canvas, text, at, color, &centred);
}

/* In front of the menus, which dim all that is behind them. */
static void draw_hint(tl_canvas *canvas, const struct art *art, const char *text, float opacity)
{
	tl_text_options style = { .font = art->font,
				  .size = 18,
				  .align = TL_ALIGN_CENTER,
				  .plate = tl_color_opacity(TL_RGBA(14, 10, 40, 200), opacity) };
	tl_draw_text_with(tl_view(canvas, &(tl_view_options){ .layer = 1 }), text,
			  tl_xy(MIDDLE, FIELD_HEIGHT - 34), tl_color_opacity(TL_WHITE, opacity),
			  &style);
}

static const char *how_to_fly(tl_input_kind input)
{
	switch (input) {
	case TL_INPUT_PAD:
		return "The stick flies  ·  hold the south button to fire";
	case TL_INPUT_MOUSE:
		return "The ship follows the mouse, and fires by itself";
	case TL_INPUT_TOUCH:
		return "The ship follows your finger, and fires by itself";
	default:
		return "Arrows fly  ·  hold Space to fire  ·  Escape pauses";
	}
}

static void draw_score(tl_canvas *canvas, const struct art *art, const char *label, int score,
		       tl_vec2 at, tl_color color)
{
	char digits[16];
	snprintf(digits, sizeof digits, "%07d", score);
	draw_caption(canvas, art, label, tl_xy(at.x, at.y - 3), 13, PALE);
	draw_heading(canvas, art, digits, tl_xy(at.x, at.y + 25), style(0.55f, color, 1));
}

static void draw_lives(tl_canvas *canvas, const struct art *art, int lives)
{
	for (int i = 0; i < lives; i++)
		draw_sprite(canvas, art->ship, tl_xy(32 + 36 * (float)i, FIELD_HEIGHT - 28),
			    style(0.4f, TL_WHITE, 1));
}

static void draw_boss_health(tl_canvas *canvas, const struct world *world)
{
	for (int i = 0; i < world->foe_count; i++) {
		const struct foe *foe = &world->foes[i];
		if (foe->kind != BOSS)
			continue;
		float share =
			ease(foe->age, 0, 1.5f) * (float)foe->health / (float)foe->full_health;
		tl_draw_rect(canvas, (tl_rect){ MIDDLE - 152, 16, 304, 8 },
			     TL_RGBA(10, 4, 24, 190));
		tl_draw_rect(canvas, (tl_rect){ MIDDLE - 150, 18, 300 * share, 4 }, RED);
	}
}

static void draw_wave_banner(tl_canvas *canvas, const struct art *art, const struct world *world)
{
	float opacity = ease(world->wave_time, 0, 0.4f) - ease(world->wave_time, 1.8f, 2.4f);
	if (opacity <= 0)
		return;
	char text[24];
	snprintf(text, sizeof text, "WAVE %d", world->wave);
	draw_heading(canvas, art, text, tl_xy(MIDDLE, 200), style(1, TL_WHITE, opacity));
	if (wave_has_boss(world->wave))
		draw_heading(canvas, art, "DANGER AHEAD", tl_xy(MIDDLE, 246),
			     style(0.55f, RED, opacity));
}

/* Once the menu has gone, the logo shrinks into a corner, and leaves the stage to the autopilot. */
static void draw_title(tl_canvas *canvas, const struct art *art, float time)
{
	float away = ease(time - TITLE_MENU_TIME, 0, 1);
	tl_vec2 logo = tl_vec2_lerp(tl_xy(MIDDLE, 176), tl_xy(FIELD_WIDTH - 144, 30), away);
	float size = tl_lerp(1, 0.4f, away);
	draw_sprite(canvas, art->logo, logo, style(size, TL_WHITE, 1));
	if (time < TITLE_MENU_TIME)
		draw_hint(canvas, art, "Play by keys, gamepad, mouse or touch", 1);
	else
		draw_hint(canvas, art, "Move, fire or tap to play", away);
}

static void draw_game_over(tl_canvas *canvas, const struct art *art, const struct game *game)
{
	float shown = ease(game->state_time, 0.2f, 1), later = ease(game->state_time, 1.2f, 1.6f);
	bool record = game->world.score > 0 && game->world.score == game->best_score;
	char text[32];
	snprintf(text, sizeof text, "%s %d", record ? "NEW BEST" : "SCORE", game->world.score);
	tl_draw_rect(canvas, (tl_rect){ 0, 168, FIELD_WIDTH, 196 },
		     tl_color_opacity(TL_RGBA(8, 4, 24, 215), shown));
	draw_heading(canvas, art, "GAME OVER", tl_xy(MIDDLE, 220),
		     style(2 - 0.5f * shown, RED, shown));
	draw_heading(canvas, art, text, tl_xy(MIDDLE, 286), style(0.7f, GOLD, later));
	draw_caption(canvas, art, "Fire or tap to play again", tl_xy(MIDDLE, 320), 20,
		     tl_color_opacity(TL_WHITE, later));
}

void hud_draw(tl_canvas *canvas, const struct art *art, const struct game *game,
	      tl_input_kind input)
{
	draw_score(canvas, art, "SCORE", game->world.score, tl_xy(84, 8), TL_WHITE);
	if (game->best_score > 0)
		draw_score(canvas, art, "BEST", game->best_score,
			   tl_xy(FIELD_WIDTH - 84, FIELD_HEIGHT - 50), GOLD);
	draw_lives(canvas, art, game->world.ship.lives);
	draw_boss_health(canvas, &game->world);
	switch (game->state) {
	case TITLE:
		draw_title(canvas, art, game->state_time);
		break;
	case PLAYING:
		draw_wave_banner(canvas, art, &game->world);
		if (game->world.wave == 1)
			draw_hint(canvas, art, how_to_fly(input),
				  1 - ease(game->world.wave_time, 4, 5));
		break;
	case PAUSED:
		draw_hint(canvas, art, how_to_fly(input), 1);
		break;
	case GAME_OVER:
		draw_game_over(canvas, art, game);
		break;
	}
}
