#include "hud.h"

#include <math.h>

#define GOLD TL_RGB(240, 204, 124)
#define PAPER TL_RGB(246, 240, 226)
#define SLATE TL_RGBA(16, 20, 24, 215)
#define MARGIN 32
#define MIDDLE (SCREEN_WIDTH / 2.0f)
#define TITLE_SECONDS 3.5f
#define HELP_SECONDS 8
#define WON_SECONDS 7

/* What a piece of the display is drawn with, and how far it has faded in. */
struct pen {
	tl_canvas *canvas;
	tl_font *font;
	float opacity;
};

static struct pen fading(struct pen pen, float seconds, float length)
{
	pen.opacity = tl_clamp(seconds * 4, 0, 1) * tl_clamp((length - seconds) * 2, 0, 1);
	return pen;
}

static void words(struct pen pen, const char *text, tl_vec2 at, tl_color color,
		  tl_text_options options)
{
	options.font = pen.font;
	tl_draw_text_with(pen.canvas, text, at, tl_color_opacity(color, pen.opacity), &options);
}

static void plaque(struct pen pen, tl_rect rect)
{
	tl_draw_rect_with(pen.canvas, rect, tl_color_opacity(SLATE, pen.opacity),
			  &(tl_paint_options){ .radius = 4 });
	tl_rect rule = { rect.x + 6, rect.y + 6, rect.width - 12, rect.height - 12 };
	tl_draw_rect_with(pen.canvas, rule, tl_color_opacity(GOLD, pen.opacity * 0.6f),
			  &(tl_paint_options){ .outline = 1 });
}

static void announce(struct pen pen, float top, const char *title, const char *line)
{
	if (pen.opacity == 0)
		return;
	plaque(pen, (tl_rect){ MIDDLE - 310, top, 620, 124 });
	words(pen, title, tl_xy(MIDDLE, top + 16), GOLD,
	      (tl_text_options){ .size = 48, .align = TL_ALIGN_CENTER });
	words(pen, line, tl_xy(MIDDLE, top + 80), PAPER,
	      (tl_text_options){ .size = 20, .align = TL_ALIGN_CENTER });
}

static void caption(struct pen pen, const struct exhibit_entry *entry)
{
	tl_rect rect = { MARGIN, SCREEN_HEIGHT - MARGIN - 122, 420, 122 };
	plaque(pen, rect);
	words(pen, entry->title, tl_xy(rect.x + 22, rect.y + 16), GOLD,
	      (tl_text_options){ .size = 28 });
	words(pen, entry->caption, tl_xy(rect.x + 22, rect.y + 57), PAPER,
	      (tl_text_options){ .size = 18, .wrap_width = rect.width - 44 });
}

static void label(struct pen pen, const char *text, tl_vec2 at, tl_align align)
{
	words(pen, text, at, PAPER,
	      (tl_text_options){
		      .size = 18, .align = align, .plate = tl_color_opacity(SLATE, pen.opacity) });
}

static void hint(struct pen pen, const char *text)
{
	label(pen, text, tl_xy(SCREEN_WIDTH - MARGIN - 14, SCREEN_HEIGHT - MARGIN - 26),
	      TL_ALIGN_RIGHT);
}

static void tally(tl_canvas *canvas, const struct visit *visit)
{
	tl_draw_rect_with(canvas, (tl_rect){ MARGIN, 24, 16 + EXHIBITS * 26, 38 }, SLATE,
			  &(tl_paint_options){ .radius = 19 });
	for (int i = 0; i < EXHIBITS; i++) {
		bool found = visit_has_found(visit, i);
		float swell = i == visit->captioned
				      ? 1 - tl_ease(TL_EASE_OUT_CUBIC, visit->caption_seconds)
				      : 0;
		tl_draw_circle_with(canvas, tl_xy(MARGIN + 21 + (float)i * 26, 43), 8 + 8 * swell,
				    tl_color_opacity(GOLD, found ? 1 : 0.5f),
				    &(tl_paint_options){ .outline = found ? 0 : 1.5f });
	}
}

static void aim(struct pen pen, const struct visit *visit, struct intent intent)
{
	if (!intent.pointing) {
		tl_draw_circle(pen.canvas, intent.aim, 4, TL_RGBA(0, 0, 0, 110));
		tl_draw_circle(pen.canvas, intent.aim, 2.5f, PAPER);
	}
	if (visit->aimed_at == NO_EXHIBIT || visit->aimed_at == visit->captioned)
		return;
	tl_draw_circle_with(pen.canvas, intent.aim, 19, TL_RGBA(0, 0, 0, 110),
			    &(tl_paint_options){ .outline = 5 });
	tl_draw_circle_with(pen.canvas, intent.aim, 18, GOLD, &(tl_paint_options){ .outline = 3 });
	const char *name = visit_has_found(visit, visit->aimed_at)
				   ? catalogue[visit->aimed_at].title
				   : "What is this?";
	label(pen, name, tl_vec2_add(intent.aim, tl_xy(0, 34)), TL_ALIGN_CENTER);
}

static const char *how_to_walk(tl_input_kind input)
{
	switch (input) {
	case TL_INPUT_KEYS:
		return "Arrows to walk and turn · Space to pick a wonder · Escape for the menu";
	case TL_INPUT_PAD:
		return "Sticks to walk and look · the south button to pick a wonder";
	default:
		return "Drag to look · tap the floor to walk, or a wonder to pick it";
	}
}

void hud_draw(tl_canvas *canvas, tl_font *font, const struct visit *visit, struct intent intent,
	      tl_input_kind input)
{
	struct pen pen = { canvas, font, 1 };
	float seconds = visit->seconds_in_mode;
	if (visit->touring) {
		announce(fading(pen, seconds + 1, TITLE_SECONDS + 1), SCREEN_HEIGHT - MARGIN - 124,
			 "The Lantern Gallery", "Nine wonders are on show. Can you find them all?");
		hint(fading(pen, seconds - TITLE_SECONDS, INFINITY),
		     "Guided tour · move or touch to walk");
	} else {
		tally(canvas, visit);
		aim(pen, visit, intent);
		hint(fading(pen, seconds, HELP_SECONDS), how_to_walk(input));
	}
	if (visit->captioned != NO_EXHIBIT)
		caption(fading(pen, visit->caption_seconds, CAPTION_SECONDS),
			&catalogue[visit->captioned]);
	announce(fading(pen, visit->won_seconds, WON_SECONDS), 90, "All nine found",
		 "You are now a Friend of the Gallery. Do call again.");
}
