#include "daemon/stage/notice.h"

#include <math.h>
#include <stdlib.h>

#include <tearless/error.h>
#include <tearless/image.h>
#include <tearless/shapes.h>

#include "base/util.h"
#include "common/fonts.h"

#define NIGHT TL_RGB(16, 20, 30)
#define INK TL_RGB(240, 243, 248)
#define AMBER TL_RGB(255, 190, 70)
#define SMALLEST_TEXT 8

bool notice_set(struct notice *notice, const char *text)
{
	char *copy = text ? strdup(text) : NULL;
	if (text && !copy)
		return tl_fail("out of memory.");
	free(notice->text);
	tl_font_destroy(notice->font);
	*notice = (struct notice){ .text = copy };
	return true;
}

static tl_text_options style_of(const struct notice *notice)
{
	return (tl_text_options){ .size = notice->size,
				  .align = TL_ALIGN_CENTER,
				  .wrap_width = notice->room.x,
				  .font = notice->font };
}

/* Returns what the text takes, at the largest size that fits the room. */
static tl_vec2 fit(struct notice *notice, tl_vec2 room, float largest)
{
	if (!notice->has_font)
		notice->font = font_for_text(notice->text);
	notice->has_font = true;
	if (room.x != notice->room.x || room.y != notice->room.y) {
		notice->room = room;
		notice->size = MAX(floorf(largest), SMALLEST_TEXT);
	}
	for (;;) {
		tl_text_options style = style_of(notice);
		tl_vec2 taken = tl_text_measure_with(notice->text, &style);
		if (taken.y <= room.y || notice->size <= SMALLEST_TEXT)
			return taken;
		notice->size = MAX(floorf(notice->size * 0.85f), SMALLEST_TEXT);
	}
}

static void draw_words(const struct notice *notice, tl_canvas *canvas, float top)
{
	tl_text_options style = style_of(notice);
	tl_vec2 at = { floorf(tl_canvas_size(canvas).x / 2), floorf(top) };
	tl_draw_text_with(canvas, notice->text, at, INK, &style);
}

static float unit_of(const tl_canvas *canvas)
{
	tl_vec2 size = tl_canvas_size(canvas);
	return MIN(size.x, size.y) / 100;
}

void notice_draw_banner(struct notice *notice, tl_canvas *canvas)
{
	tl_vec2 size = tl_canvas_size(canvas);
	float unit = unit_of(canvas), pad = 3.5f * unit, edge = 5 * unit;
	tl_vec2 taken = fit(notice, tl_xy(size.x - 2 * (edge + pad), size.y * 0.6f), 5.5f * unit);
	tl_rect panel = { (size.x - taken.x) / 2 - pad, size.y - edge - taken.y - 2 * pad,
			  taken.x + 2 * pad, taken.y + 2 * pad };
	tl_draw_rect_with(canvas, panel, tl_color_opacity(NIGHT, 0.94f),
			  &(tl_paint_options){ .radius = 2 * unit });
	tl_draw_rect_with(canvas, panel, AMBER,
			  &(tl_paint_options){ .radius = 2 * unit, .outline = MAX(unit / 3, 1) });
	draw_words(notice, canvas, panel.y + pad);
}

/* Clears the screen and writes the words. Returns the middle of the sign that goes above them. */
static tl_vec2 draw_poster(struct notice *notice, tl_canvas *canvas)
{
	tl_vec2 size = tl_canvas_size(canvas);
	float unit = unit_of(canvas), sign = 28 * unit;
	tl_vec2 taken = fit(notice, tl_xy(size.x - 14 * unit, size.y - sign - 14 * unit), 7 * unit);
	float top = (size.y - sign - taken.y) / 2;
	tl_clear(canvas, NIGHT);
	draw_words(notice, canvas, top + sign);
	return tl_xy(size.x / 2, top + 11 * unit);
}

void notice_draw_lock(struct notice *notice, tl_canvas *canvas)
{
	tl_vec2 at = draw_poster(notice, canvas);
	float u = unit_of(canvas);
	tl_draw_rect_with(canvas, (tl_rect){ at.x - 6 * u, at.y - 11 * u, 12 * u, 18 * u }, INK,
			  &(tl_paint_options){ .radius = 6 * u, .outline = 2 * u });
	tl_draw_rect_with(canvas, (tl_rect){ at.x - 9 * u, at.y - 2 * u, 18 * u, 13 * u }, AMBER,
			  &(tl_paint_options){ .radius = 2 * u });
	tl_draw_circle(canvas, tl_xy(at.x, at.y + 3.2f * u), 1.9f * u, NIGHT);
	tl_draw_line(canvas, tl_xy(at.x, at.y + 3.2f * u), tl_xy(at.x, at.y + 7.5f * u), 1.5f * u,
		     NIGHT);
}

void notice_draw_out_of_order(struct notice *notice, tl_canvas *canvas)
{
	tl_vec2 at = draw_poster(notice, canvas);
	float u = unit_of(canvas);
	tl_draw_circle(canvas, at, 11 * u, AMBER);
	tl_draw_line_with(canvas, tl_xy(at.x, at.y - 5.5f * u), tl_xy(at.x, at.y + u), 2.6f * u,
			  NIGHT, &(tl_paint_options){ .radius = 1.3f * u });
	tl_draw_circle(canvas, tl_xy(at.x, at.y + 5.5f * u), 1.6f * u, NIGHT);
}

void splash_draw(const tl_image *splash, tl_canvas *canvas)
{
	tl_vec2 room = tl_canvas_size(canvas), size = tl_image_size(splash);
	float scale = MIN(room.x / size.x, room.y / size.y);
	tl_draw_image_with(canvas, splash, tl_vec2_scale(room, 0.5f),
			   &(tl_image_options){ .origin = { 0.5f, 0.5f },
						.scale = { scale, scale },
						.filter = TL_FILTER_BILINEAR });
}
