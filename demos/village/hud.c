#include "hud.h"

#include <math.h>
#include <stdio.h>

#include "night.h"

#define GOLD TL_RGB(255, 208, 84)
#define GREEN TL_RGB(150, 214, 120)
#define NEWCOMER_HOUR (NOON + 0.5f) /* until which the hero is pointed out */
#define HEAD_HEIGHT 34
#define SLOT 44

static void draw_card(tl_canvas *hud, tl_rect rect, float radius, tl_color color)
{
	tl_draw_rect_with(hud, rect, color, &(tl_paint_options){ .radius = radius });
	tl_draw_rect_with(hud, rect, INK, &(tl_paint_options){ .radius = radius, .outline = 1.5f });
}

/* A bubble's tail: from its middle, it points `length` pixels along `way`. */
static void draw_tail(tl_canvas *hud, tl_vec2 middle, tl_vec2 way, float length)
{
	tl_vec2 side = { -way.y * 12, way.x * 12 };
	tl_vec2 points[] = { tl_vec2_add(middle, side), tl_vec2_sub(middle, side),
			     tl_vec2_add(middle, tl_vec2_scale(way, length)) };
	tl_draw_polygon(hud, points, 3, INK);
}

static void draw_headline(tl_canvas *hud, tl_font *font, const char *text, float y, float size,
			  tl_color color)
{
	tl_draw_text_with(
		hud, text, tl_xy(SCREEN_WIDTH / 2.0f, y), color,
		&(tl_text_options){ .font = font, .size = size, .align = TL_ALIGN_CENTER });
}

static void draw_board(tl_canvas *hud, float top, float width, float height)
{
	tl_rect rect = { floorf((SCREEN_WIDTH - width) / 2), top, width, height };
	tl_draw_rect_with(hud, rect, TL_RGBA(38, 26, 66, 220), &(tl_paint_options){ .radius = 14 });
	tl_draw_rect_with(hud, rect, GOLD, &(tl_paint_options){ .radius = 14, .outline = 2 });
}

static void draw_sign(tl_canvas *hud, tl_font *font, const char *heading, const char *line)
{
	draw_board(hud, 14, 680, 112);
	draw_headline(hud, font, heading, 20, 54, GOLD);
	draw_headline(hud, font, line, 88, 21, PAPER);
}

/* In front of the menus, which dim all that is behind them. */
static void draw_hint(tl_canvas *hud, tl_font *font, const char *line)
{
	tl_draw_text_with(tl_view(hud, &(tl_view_options){ .layer = 1 }), line,
			  tl_xy(SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT - 44), PAPER,
			  &(tl_text_options){ .font = font,
					      .size = 20,
					      .align = TL_ALIGN_CENTER,
					      .plate = tl_color_opacity(INK, 0.9f) });
}

/* With the middle of its bottom edge at `at`, but on the screen. */
static void draw_label(tl_canvas *hud, tl_font *font, const char *text, tl_vec2 at, float size,
		       tl_color color)
{
	tl_text_options style = {
		.font = font, .size = size, .align = TL_ALIGN_CENTER, .wrap_width = 300
	};
	tl_vec2 room = tl_vec2_add(tl_text_measure_with(text, &style), tl_xy(size + 4, 8));
	tl_rect rect = { floorf(tl_clamp(at.x - room.x / 2, 4, SCREEN_WIDTH - 4 - room.x)),
			 floorf(tl_clamp(at.y - room.y, 4, SCREEN_HEIGHT - 4 - room.y)), room.x,
			 room.y };
	draw_card(hud, rect, 8, color);
	tl_draw_text_with(hud, text, tl_xy(rect.x + room.x / 2, rect.y + 4), INK, &style);
}

/* On the screen, `height` of the world's pixels above someone's feet. */
static tl_vec2 above(tl_canvas *hud, const struct scene *scene, const struct day *day, int id,
		     float height)
{
	tl_vec2 feet = scene_feet(hud, scene, day, id);
	return tl_camera_to_screen(&scene->camera, tl_xy(feet.x, feet.y - height));
}

/* Over the head of its owner, or at the screen's edge on the way to its next stop. */
static void draw_marker(tl_canvas *hud, const struct scene *scene, const struct day *day, int i)
{
	int stop = day_next_stop(day, i);
	tl_vec2 head = above(hud, scene, day, stop, HEAD_HEIGHT);
	bool in_view = tl_rect_contains(scene->camera.screen, head);
	if (!stop || (in_view && stop >= FIRST_KEEPSAKE))
		return;
	tl_vec2 at = { floorf(tl_clamp(head.x, 30, SCREEN_WIDTH - 30)),
		       floorf(tl_clamp(head.y - 26, in_view ? 20 : 92, SCREEN_HEIGHT - 80)) };
	tl_canvas *marker = tl_with_id(hud, in_view ? (tl_id)stop : TL_UNPICKABLE);
	enum progress progress = day->errands[i].progress;
	draw_tail(marker, at, tl_vec2_unit(tl_vec2_sub(head, at)), 27);
	draw_card(marker, (tl_rect){ at.x - 17, at.y - 17, 34, 34 }, 17,
		  progress == CARRIED	 ? GREEN
		  : progress == HEARD_OF ? GOLD
					 : PAPER);
	tl_draw_frame(marker, scene->keepsakes, i, at);
}

static void draw_errand(tl_canvas *hud, const struct scene *scene, const struct day *day, int i)
{
	static const tl_color colors[] = { PAPER, GOLD, GREEN, GREEN };
	enum progress progress = day->errands[i].progress;
	tl_rect slot = { 12 + (float)i * (SLOT + 4), 12, SLOT, SLOT };
	tl_vec2 middle = tl_rect_center(slot), corner = { middle.x + 10, middle.y + 16 };
	draw_card(hud, slot, 9, colors[progress]);
	tl_draw_frame_with(hud, scene->keepsakes, i, middle,
			   &(tl_image_options){ .tint = progress < CARRIED ? INK : 0,
						.fade = progress < CARRIED ? 0.4f : 0 });
	if (progress == RETURNED) {
		tl_paint_options round = { .radius = 2 };
		tl_draw_line_with(hud, corner, tl_xy(corner.x - 5, corner.y - 5), 4, INK, &round);
		tl_draw_line_with(hud, corner, tl_xy(corner.x + 8, corner.y - 11), 4, INK, &round);
	}
}

static void draw_clock(tl_canvas *hud, tl_font *font, float hour)
{
	char text[32];
	int minutes = (int)(hour * 60) / 5 * 5;
	snprintf(text, sizeof text, "%02d:%02d", minutes / 60, minutes % 60);
	tl_vec2 dial = { SCREEN_WIDTH - 102, 34 };
	draw_card(hud, (tl_rect){ SCREEN_WIDTH - 126, 12, 114, SLOT }, 9, PAPER);
	tl_draw_circle(hud, dial, 16, INK);
	tl_draw_arc(hud, dial, 14, -TL_PI / 2, (hour - MIDNIGHT) / NOON * 2 * TL_PI,
		    tl_color_mix(GOLD, TL_RGB(160, 190, 255), night_darkness(hour)));
	tl_draw_text_with(hud, text, tl_xy(dial.x + 22, 22), hour > MIDNIGHT - 1 ? RED : INK,
			  &(tl_text_options){ .font = font, .size = 21 });
}

static void draw_words(tl_canvas *hud, const struct scene *scene, const struct day *day)
{
	char name[MOST_NAME];
	tl_vec2 hero = above(hud, scene, day, 0, HEAD_HEIGHT + 4);
	bool crowded = day->speech_time > 0;
	if (scene->highlight) {
		tl_vec2 at =
			tl_vec2_add(above(hud, scene, day, scene->highlight, -10), tl_xy(0, 24));
		draw_label(hud, scene->font, day_name(day, scene->highlight, name), at, 15, GOLD);
		crowded |= fabsf(at.x - hero.x) < 90 && fabsf(at.y - hero.y) < 26;
	}
	if (day->hour < NEWCOMER_HOUR && !crowded)
		draw_label(hud, scene->font, "You", hero, 15, PAPER);
	if (day->speech_time > 0) {
		tl_vec2 head = above(hud, scene, day, day->speaker, HEAD_HEIGHT);
		tl_vec2 bottom = { head.x, head.y - 12 };
		draw_tail(hud, tl_xy(bottom.x, bottom.y - 6), tl_xy(0, 1), 16);
		draw_label(hud, scene->font, day->speech, bottom, 20, PAPER);
	}
}

static void draw_ending(tl_canvas *hud, tl_font *font, const struct day *day, int best)
{
	char text[80] = "The lanterns must wait for another night";
	int minutes = (int)(day->feast_hour * 60);
	if (day_is_won(day))
		snprintf(text, sizeof text, "All was found by %02d:%02d. Your best is %02d:%02d",
			 minutes / 60, minutes % 60, best / 60, best % 60);
	draw_sign(hud, font, day_is_won(day) ? "Let the lanterns fly!" : "Midnight", text);
}

static const char *how_to_ask(tl_input_kind input)
{
	switch (input) {
	case TL_INPUT_KEYS:
		return "Arrows walk  ·  Space asks those with a bubble what they lost";
	case TL_INPUT_PAD:
		return "The stick walks  ·  the south button asks those with a bubble what they "
		       "lost";
	case TL_INPUT_TOUCH:
		return "Tap those with a bubble, to ask what they lost";
	default:
		return "Click those with a bubble, to ask what they lost";
	}
}

/* It leads a player through the first errand. Then it is NULL. */
static const char *next_step(const struct day *day, tl_input_kind input)
{
	enum progress furthest = UNKNOWN;
	for (int i = 0; i < day->errand_count; i++)
		if (day->errands[i].progress > furthest)
			furthest = day->errands[i].progress;
	const char *const steps[] = { [UNKNOWN] = how_to_ask(input),
				      [HEARD_OF] = "Fetch it: look for a ring of light",
				      [CARRIED] = "Take it to the one with a green bubble",
				      [RETURNED] = NULL };
	return steps[furthest];
}

static void draw_banner(tl_canvas *hud, tl_font *font, const struct game *game, int best,
			tl_input_kind input)
{
	if (game->state == ENDED) {
		if (game_has_menu(game))
			draw_ending(hud, font, &game->day, best);
	} else if (game->state == TITLE && game_has_menu(game)) {
		draw_sign(hud, font, "Lantern Night",
			  "Bring back all that was lost, before midnight");
	} else if (game->state == TITLE) {
		draw_hint(hud, font, "Touch or press anything to play");
	} else if (game->state == PAUSED) {
		draw_hint(hud, font, how_to_ask(input));
	} else if (next_step(&game->day, input)) {
		draw_hint(hud, font, next_step(&game->day, input));
	}
}

void hud_draw(tl_canvas *hud, const struct scene *scene, const struct game *game, int best,
	      tl_input_kind input)
{
	const struct day *day = &game->day;
	if (game->state == PAUSED || !game_has_menu(game)) {
		for (int i = 0; i < day->errand_count && !day_is_over(day); i++)
			draw_marker(hud, scene, day, i);
		for (int i = 0; i < day->errand_count; i++)
			draw_errand(hud, scene, day, i);
		draw_clock(hud, scene->font, day->hour);
		draw_words(tl_with_id(hud, TL_UNPICKABLE), scene, day);
	}
	draw_banner(tl_with_id(hud, TL_UNPICKABLE), scene->font, game, best, input);
}
