#include "hud.h"

#include <stdio.h>

#include "menu.h"

#define BAR_START 52 /* from the middle */
#define BAR_LENGTH 340
#define FOOTER_Y (SCREEN_HEIGHT - 35)

void hud_draw_sign(tl_canvas *canvas, const tl_sheet *signs, const char *name, tl_vec2 at,
		   const tl_image_options *options)
{
	tl_draw_frame_with(canvas, signs, tl_sheet_find_frame(signs, name), at, options);
}

tl_text_options hud_text_style(const struct art *art)
{
	return (tl_text_options){ .font = art->font, .size = 20, .align = TL_ALIGN_CENTER };
}

void hud_draw_pill(tl_canvas *canvas, const struct art *art, const char *text, float y,
		   tl_color color)
{
	tl_text_options style = hud_text_style(art);
	style.plate = TL_RGBA(20, 10, 28, 220);
	tl_draw_text_with(canvas, text, tl_xy(MIDDLE, y + 4), color, &style);
}

static void draw_digit(tl_canvas *canvas, const tl_sheet *signs, int digit, tl_vec2 at)
{
	hud_draw_sign(canvas, signs, (char[]){ '0' + digit % 10, 0 }, at, NULL);
}

/* A slanted bar that runs `way` from the middle, `border` larger all round. */
static void draw_bar(tl_canvas *canvas, float way, float health, float border, tl_color top,
		     tl_color bottom)
{
	float inner = BAR_START - border,
	      outer = BAR_START + BAR_LENGTH * health / FULL_HEALTH + border;
	tl_vec2 corners[] = {
		{ MIDDLE + way * (inner - 8), 24 - border },
		{ MIDDLE + way * (outer - 8), 24 - border },
		{ MIDDLE + way * outer, 48 + border },
		{ MIDDLE + way * inner, 48 + border },
	};
	tl_draw_polygon_with(canvas, corners, 4, top,
			     &(tl_paint_options){ .gradient = TL_GRADIENT_LINEAR,
						  .from = { 0, 24 },
						  .to = { 0, 48 },
						  .to_color = bottom });
}

static void draw_player(tl_canvas *canvas, const tl_sheet *signs, const struct fighter *fighter,
			const struct side_effects *looks, int side)
{
	float way = side ? 1 : -1;
	bool weak = fighter->health < FULL_HEALTH / 4;
	draw_bar(canvas, way, FULL_HEALTH, 5, INK, INK);
	draw_bar(canvas, way, FULL_HEALTH, 2, TL_WHITE, GOLD);
	draw_bar(canvas, way, FULL_HEALTH, 0, INK, TL_RGB(76, 44, 90));
	draw_bar(canvas, way, looks->lagging_health, 0, TL_RGB(255, 90, 90), TL_RGB(180, 20, 60));
	draw_bar(canvas, way, fighter->health, 0, TL_RGB(255, 250, 190),
		 weak ? TL_RGB(255, 90, 20) : aura_colors[side]);
	hud_draw_sign(canvas, signs, side ? "wolf" : "tiger", tl_xy(MIDDLE + way * 428, 52),
		      &(tl_image_options){ .flip_x = side });
	hud_draw_sign(canvas, signs, side ? "FROST" : "EMBER", tl_xy(MIDDLE + way * 330, 70), NULL);
	for (int i = 0; i < ROUNDS_TO_WIN; i++) {
		tl_vec2 at = { MIDDLE + way * (68 + 24 * i), 69 };
		tl_draw_circle(canvas, at, 10, INK);
		tl_draw_circle_with(canvas, at, 7, GOLD,
				    &(tl_paint_options){ .outline = i < fighter->wins ? 0 : 1.5f });
	}
	if (looks->combo_ticks > 0) {
		draw_digit(canvas, signs, looks->combo, tl_xy(MIDDLE + way * 380 - 36, 150));
		hud_draw_sign(canvas, signs, "HITS", tl_xy(MIDDLE + way * 380 + 14, 158), NULL);
	}
}

/* NULL for none. */
static const char *banner(const struct fight *fight, int *age)
{
	*age = fight->phase_ticks;
	switch (fight->phase) {
	case READY:
		if (*age >= READY_TICKS - 35) {
			*age -= READY_TICKS - 35;
			return "FIGHT!";
		}
		if (fight_is_final_round(fight))
			return "FINAL ROUND";
		return fight->fighters[0].wins + fight->fighters[1].wins ? "ROUND 2" : "ROUND 1";
	case FIGHTING:
		return NULL;
	case DECIDED:
		if (fight->freeze > 0)
			return NULL;
		return fight->fighters[0].health && fight->fighters[1].health ? "TIME" : "K.O.";
	default:
		*age += fight->phase == FINISHED ? TICK_RATE : 0;
		return fight->winner == NOBODY ? "DRAW"
		       : fight->winner	       ? "FROST WINS"
					       : "EMBER WINS";
	}
}

static void draw_banner(tl_canvas *canvas, const tl_sheet *signs, const struct fight *fight)
{
	int age;
	const char *name = banner(fight, &age);
	float arrival = tl_ease(TL_EASE_OUT_BACK, age / 14.0f), size = 2 - arrival;
	if (name)
		hud_draw_sign(canvas, signs, name, tl_xy(MIDDLE, 175),
			      &(tl_image_options){ .scale = { size, size },
						   .fade = tl_clamp(1 - arrival, 0, 1),
						   .filter = TL_FILTER_BILINEAR });
}

static const char *how_to_fight(tl_input_kind input, int people)
{
	if (input == TL_INPUT_TOUCH)
		return "Hold the stick away from your foe to block";
	if (input == TL_INPUT_PAD)
		return "West punches  ·  south kicks  ·  east throws power  ·  hold back to block";
	if (people == 1)
		return "Arrows move  ·  F punches  ·  G kicks  ·  H throws power  ·  hold back to "
		       "block";
	return "WASD and F G H, or arrows and J K L: punch, kick, power. Hold back to block";
}

static void draw_title(tl_canvas *canvas, const struct art *art, const struct match *match)
{
	char record[64];
	snprintf(record, sizeof record, "Wins %d  ·  best streak %d", match->wins,
		 match->best_streak);
	hud_draw_sign(canvas, art->signs, "DUEL", tl_xy(MIDDLE, 76), NULL);
	if (match->wins)
		hud_draw_pill(canvas, art, record, 142, GOLD);
}

void hud_draw(tl_canvas *canvas, const struct art *art, const struct match *match,
	      const struct effects *effects, tl_input_kind input)
{
	const struct fight *fight = &match->fight;
	if (menu_shows_title(match)) {
		draw_title(canvas, art, match);
		return;
	}
	int seconds = (fight->ticks_left + TICK_RATE - 1) / TICK_RATE;
	for (int side = 0; side < 2; side++)
		draw_player(canvas, art->signs, &fight->fighters[side], &effects->sides[side],
			    side);
	draw_digit(canvas, art->signs, seconds / 10, tl_xy(MIDDLE - 16, 38));
	draw_digit(canvas, art->signs, seconds, tl_xy(MIDDLE + 16, 38));
	draw_banner(canvas, art->signs, fight);
	/* In front of the pause menu, which dims all that is behind it. */
	tl_canvas *front = tl_view(canvas, &(tl_view_options){ .layer = 1 });
	if (match->people == 0)
		hud_draw_pill(front, art, "Touch or press anything to fight", FOOTER_Y, CREAM);
	else if (match->paused ||
		 (fight->round == 1 && fight->ticks_left > ROUND_TICKS - 4 * TICK_RATE))
		hud_draw_pill(front, art, how_to_fight(input, match->people), FOOTER_Y, CREAM);
}
