#include "ui/style.h"

#include <math.h>

#include "base/util.h"
#include "render/text/builtin_font.h"
#include "ui/edit.h"

#define LINES_IN_SHORTER_SIDE 26
#define LARGEST_TEXT 1024
#define ELLIPSIS "…"

#define DARK TL_RGB(14, 18, 34)
#define LIGHT TL_RGB(236, 240, 252)
#define SKY_BLUE TL_RGB(84, 176, 255)
#define DEEP_BLUE TL_RGB(12, 88, 176)

static bool is_light(tl_color color)
{
	return 3 * (color >> 16 & 255) + 6 * (color >> 8 & 255) + (color & 255) > 1400;
}

static float size_for(const tl_font *font, float wanted)
{
	wanted = tl_clamp(wanted, 1, LARGEST_TEXT);
	return font ? roundf(wanted)
		    : fmaxf(roundf(wanted / BUILTIN_FONT_HEIGHT), 1) * BUILTIN_FONT_HEIGHT;
}

struct style style_of(const tl_ui_theme *theme, tl_vec2 canvas)
{
	float suited =
		fmaxf(fminf(canvas.x, canvas.y) / LINES_IN_SHORTER_SIDE, BUILTIN_FONT_HEIGHT);
	float em = size_for(theme->font, theme->text_size > 0 ? theme->text_size : suited);
	struct style s = {
		.font = theme->font,
		.em = em,
		.line = fmaxf(floorf(em / 12), 1),
		.gap = ceilf(em / 3),
		.padding = ceilf(em * 2 / 3),
		.row = 2 * em,
		.radius = theme->radius != 0 ? tl_clamp(theme->radius, 0, em) : ceilf(em / 3),
		.panel = theme->panel ? theme->panel : TL_RGB(24, 28, 46),
	};
	tl_color solid = s.panel | TL_BLACK;
	s.text = theme->text ? theme->text : is_light(solid) ? DARK : LIGHT;
	s.accent = theme->accent ? theme->accent : is_light(solid) ? DEEP_BLUE : SKY_BLUE;
	s.control = theme->control
			    ? theme->control
			    : tl_color_mix(solid, tl_color_mix(s.text, s.accent, 0.35f), 0.15f);
	s.well = is_light(solid) ? tl_color_mix(solid, TL_WHITE, 0.7f)
				 : tl_color_mix(solid, TL_BLACK, 0.4f);
	s.faint = tl_color_mix(solid, s.text, 0.5f);
	s.on_accent = style_ink_on(s.accent);
	return s;
}

tl_color style_ink_on(tl_color face)
{
	return is_light(face) ? DARK : TL_WHITE;
}

tl_text_options style_text(const struct style *style, float scale)
{
	return (tl_text_options){ .font = style->font,
				  .size = size_for(style->font,
						   style->em * (scale > 0 ? scale : 1)) };
}

tl_rect rect_snap(tl_rect rect)
{
	float x = floorf(rect.x + 0.5f), y = floorf(rect.y + 0.5f);
	return (tl_rect){ x, y, floorf(rect.x + rect.width + 0.5f) - x,
			  floorf(rect.y + rect.height + 0.5f) - y };
}

static void cut(char *to, const char *text, size_t length)
{
	while (length && (text[length - 1] == ' ' || text[length - 1] == '\n'))
		length--;
	memcpy(to, text, length);
	memcpy(to + length, ELLIPSIS, sizeof ELLIPSIS);
}

/* The longest start of the text that, with an ellipsis, wraps to no more than `height`. */
static void cut_to_fit(char *to, const char *text, float height, const tl_text_options *options)
{
	struct characters characters;
	characters_find(&characters, text);
	int low = 0, high = characters.count - 1;
	while (low < high) {
		int middle = (low + high + 1) / 2;
		cut(to, text, characters.starts[middle]);
		if (tl_text_measure_with(to, options).y <= height)
			low = middle;
		else
			high = middle - 1;
	}
	cut(to, text, characters.starts[low]);
}

void style_draw_text(tl_canvas *canvas, const char *text, tl_rect rect, tl_color color,
		     tl_text_options options)
{
	if (!*text || rect.width < 1)
		return;
	char shortened[TL_UI_MAX_TEXT + sizeof ELLIPSIS];
	float room = fmaxf(rect.height, tl_text_measure_with("x", &options).y);
	options.wrap_width = rect.width;
	float height = tl_text_measure_with(text, &options).y;
	if (height > room) {
		cut_to_fit(shortened, text, room, &options);
		text = shortened;
		height = tl_text_measure_with(text, &options).y;
	}
	float across = options.align == TL_ALIGN_CENTER ? 0.5f : options.align == TL_ALIGN_RIGHT;
	tl_vec2 at = { roundf(rect.x + rect.width * across),
		       roundf(rect.y + (rect.height - height) / 2) };
	tl_draw_text_with(canvas, text, at, color, &options);
}
