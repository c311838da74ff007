#include "lobby.h"

#include <stdio.h>

#include "hud.h"

#define CARD ((tl_rect){ 150, 84, 660, 384 })
#define CORNERS_Y 214
#define CORNERS_APART 190 /* from the middle */
#define MEDAL_RADIUS 62
#define BEADS 9
#define RED TL_RGB(255, 96, 96)
#define GREEN TL_RGB(120, 236, 140)

static void draw_panel(tl_canvas *canvas)
{
	tl_draw_rect(canvas, (tl_rect){ 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT },
		     tl_color_opacity(INK, 0.45f));
	tl_draw_rect_with(canvas, CARD, TL_RGBA(84, 40, 104, 244),
			  &(tl_paint_options){ .radius = 22,
					       .gradient = TL_GRADIENT_LINEAR,
					       .from = { 0, CARD.y },
					       .to = { 0, CARD.y + CARD.height },
					       .to_color = tl_color_opacity(INK, 0.96f) });
	tl_draw_rect_with(canvas, CARD, GOLD, &(tl_paint_options){ .radius = 22, .outline = 3 });
}

/* Whoever is not here is a shadow, and while they are awaited a ring goes round them. */
static void draw_corner(tl_canvas *canvas, const tl_sheet *signs, const struct online *online,
			int side)
{
	bool here = side != online->hosting;
	tl_vec2 at = { MIDDLE + (side ? CORNERS_APART : -CORNERS_APART), CORNERS_Y };
	tl_color aura = here ? aura_colors[side] : TL_RGB(124, 92, 150);
	tl_draw_circle_with(canvas, at, MEDAL_RADIUS, aura,
			    &(tl_paint_options){ .gradient = TL_GRADIENT_RADIAL,
						 .from = at,
						 .to = { at.x + MEDAL_RADIUS, at.y },
						 .to_color = tl_color_mix(aura, INK, 0.65f) });
	tl_draw_circle_with(canvas, at, MEDAL_RADIUS, aura, &(tl_paint_options){ .outline = 3 });
	if (!here && online->phase == WAITING)
		tl_draw_arc_with(canvas, at, MEDAL_RADIUS + 1,
				 online->phase_ticks % 90 * TL_PI / 45, 1.4f, aura_colors[side],
				 &(tl_paint_options){ .outline = 5 });
	hud_draw_sign(canvas, signs, side ? "wolf" : "tiger", at,
		      &(tl_image_options){ .flip_x = side, .tint = here ? 0 : INK });
	hud_draw_sign(canvas, signs, side ? "FROST" : "EMBER", tl_xy(at.x, at.y + MEDAL_RADIUS),
		      NULL);
}

/* A pulse runs from this machine to the other, unless the line is broken. */
static void draw_line(tl_canvas *canvas, const struct online *online)
{
	bool broken = online->phase == CUT_OFF;
	for (int bead = 0; bead < BEADS; bead++) {
		tl_vec2 at = { MIDDLE + (bead - (BEADS - 1) / 2.0f) * 26, CORNERS_Y };
		int from_us = online->hosting ? bead : BEADS - 1 - bead;
		int age = (online->phase_ticks % 60 + 60 - 4 * from_us) % 60;
		float glow = broken ? 0 : tl_clamp(1 - age / 24.0f, 0, 1);
		if (!broken || bead < BEADS / 2 - 1 || bead > BEADS / 2 + 1)
			tl_draw_circle(canvas, at, 4 + 4 * glow,
				       tl_color_mix(TL_RGB(124, 92, 150),
						    aura_colors[!online->hosting], glow));
	}
	for (int way = -1; broken && way <= 1; way += 2)
		tl_draw_line_with(canvas, tl_xy(MIDDLE - 16, CORNERS_Y - 16 * way),
				  tl_xy(MIDDLE + 16, CORNERS_Y + 16 * way), 9, RED,
				  &(tl_paint_options){ .radius = 5 });
}

static void draw_notice(tl_canvas *canvas, const struct art *art, const struct online *online)
{
	const char *usual = online->hosting ? "On the other machine, start the duel with"
					    : "Looking for a duel at";
	const char *notice = online->notice[0] ? online->notice : usual;
	tl_text_options style = hud_text_style(art);
	style.wrap_width = CARD.width - 48;
	float height = tl_text_measure_with(notice, &style).y;
	float middle = online->phase == CUT_OFF ? 372 : 348;
	tl_draw_text_with(canvas, notice, tl_xy(MIDDLE, middle - height / 2), CREAM, &style);
	if (online->phase == CUT_OFF)
		return;
	char address[64];
	snprintf(address, sizeof address, "%s%.40s", online->hosting ? "--join " : "",
		 tl_net_address(online->net));
	hud_draw_pill(canvas, art, address, 364 + height / 2, GOLD);
}

void lobby_draw_card(tl_canvas *canvas, const struct art *art, const struct online *online)
{
	float size = 1.5f - 0.5f * tl_ease(TL_EASE_OUT_BACK, online->phase_ticks / 14.0f);
	draw_panel(canvas);
	hud_draw_sign(canvas, art->signs, online->heading, tl_xy(MIDDLE, CARD.y + 4),
		      &(tl_image_options){ .scale = { size, size }, .filter = TL_FILTER_BILINEAR });
	for (int side = 0; side < 2; side++)
		draw_corner(canvas, art->signs, online, side);
	draw_line(canvas, online);
	draw_notice(canvas, art, online);
}

static void draw_round_trip(tl_canvas *canvas, const struct art *art, const struct online *online)
{
	int ms = (int)(tl_net_round_trip(online->net, !online->versus.side) * 1000 + 0.5f);
	int bars = ms < 40 ? 4 : ms < 90 ? 3 : ms < 160 ? 2 : 1;
	tl_color color = bars > 2 ? GREEN : bars == 2 ? GOLD : RED;
	char text[32];
	snprintf(text, sizeof text, "%d ms", ms);
	tl_text_options style = hud_text_style(art);
	style.align = TL_ALIGN_LEFT;
	/* Under this player's name. */
	float width = tl_text_measure_with(text, &style).x + 56;
	float x = online->versus.side ? SCREEN_WIDTH - 14 - width : 14;
	tl_draw_rect_with(canvas, (tl_rect){ x, 98, width, 28 }, tl_color_opacity(INK, 0.8f),
			  &(tl_paint_options){ .radius = 14 });
	for (int bar = 0; bar < 4; bar++)
		tl_draw_rect(canvas, (tl_rect){ x + 12 + 6 * bar, 116 - 4 * bar, 4, 4 + 4 * bar },
			     bar < bars ? color : TL_RGB(96, 70, 116));
	tl_draw_text_with(canvas, text, tl_xy(x + 44, 100), CREAM, &style);
}

static const char *advice(const struct versus *versus)
{
	const struct bout *bout = &versus->bout;
	if (versus->stalled_ticks > TICK_RATE / 3)
		return versus->side ? "Waiting for Ember..." : "Waiting for Frost...";
	if (bout->wants_rematch[!versus->side])
		return versus->side ? "Ember wants a rematch!" : "Frost wants a rematch!";
	if (bout->fight.phase == READY && bout->fight.round == 1)
		return versus->side ? "You are Frost, on the right" : "You are Ember, on the left";
	return NULL;
}

void lobby_draw_status(tl_canvas *canvas, const struct art *art, const struct online *online)
{
	const int *won = online->versus.bout.matches_won;
	const char *text = advice(&online->versus);
	draw_round_trip(canvas, art, online);
	if (won[0] || won[1]) {
		char score[32];
		snprintf(score, sizeof score, "%d - %d", won[0], won[1]);
		hud_draw_pill(canvas, art, score, 96, GOLD);
	}
	if (text)
		hud_draw_pill(canvas, art, text, 440, aura_colors[online->versus.side]);
}
