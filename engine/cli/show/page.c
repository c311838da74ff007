#include "cli/show/page.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include <tearless/tearless.h>

#include "assets/plain_file.h"
#include "base/log.h"
#include "base/util.h"
#include "cli/show/photo.h"
#include "common/fonts.h"
#include "common/plain_text.h"

#define SMALLEST_TEXT 9.0f

tl_rect page_picture_rect(tl_vec2 picture, tl_vec2 screen, bool fill)
{
	if (fill)
		return (tl_rect){ 0, 0, screen.x, screen.y };
	float scale = photo_scale(picture, screen, false);
	/* One that was shrunk for this screen is within a pixel of it, and is best left sharp. */
	scale = fabsf(scale - 1) * MAX(picture.x, picture.y) < 2 ? 1 : scale;
	float width = roundf(picture.x * scale), height = roundf(picture.y * scale);
	return (tl_rect){ floorf((screen.x - width) / 2), floorf((screen.y - height) / 2), width,
			  height };
}

void page_draw_picture(tl_canvas *canvas, const tl_image *picture, float x, bool fill, float fade)
{
	tl_vec2 size = tl_image_size(picture), screen = tl_canvas_size(canvas), part = size;
	if (fill) {
		float scale = photo_scale(size, screen, true);
		part = tl_xy(MAX(roundf(screen.x / scale), 1), MAX(roundf(screen.y / scale), 1));
	}
	tl_rect rect = page_picture_rect(size, screen, fill);
	rect.x += x;
	bool as_it_is = rect.width == part.x && rect.height == part.y;
	tl_draw_image_in_with(
		canvas, picture, rect,
		&(tl_image_options){ .source = { floorf((size.x - part.x) / 2),
						 floorf((size.y - part.y) / 2), part.x, part.y },
				     .fade = fade,
				     .filter = as_it_is ? TL_FILTER_NEAREST : TL_FILTER_BILINEAR });
}

/* They would push a centred line aside. */
static void drop_blanks_at_line_ends(char *text)
{
	char *to = text;
	for (const char *from = text; *from; *to++ = *from++)
		while (*from == '\n' && to > text && strchr(" \t", to[-1]))
			to--;
	*to = '\0';
}

static char *read_text(const char *path)
{
	FILE *file = plain_file_open(path);
	if (!file)
		return NULL;
	char bytes[SCRIPT_MAX_TEXT + 1];
	size_t size = fread(bytes, 1, sizeof bytes, file);
	fclose(file);
	bool fits = size <= SCRIPT_MAX_TEXT ||
		    tl_fail("has more than %d bytes. Shorten it.", SCRIPT_MAX_TEXT);
	char *text = fits ? plain_text(bytes, size) : NULL;
	if (text && (is_utf8(text) || tl_fail("is not UTF-8 text. Save it as UTF-8."))) {
		drop_blanks_at_line_ends(text);
		return text;
	}
	free(text);
	tl_fail("%s: %s", path, tl_error());
	return NULL;
}

static char *without_margins(char *text)
{
	for (size_t end = strlen(text); end > 0 && strchr(" \t\n", text[end - 1]); end--)
		text[end - 1] = '\0';
	return text + strspn(text, " \t\n");
}

static tl_font *choose_font(const struct page_order *order, const char *text)
{
	/* Each search ends by closing fontconfig. */
	static pthread_mutex_t searching = PTHREAD_MUTEX_INITIALIZER;
	pthread_mutex_lock(&searching);
	tl_font *machines = font_for_text(text);
	pthread_mutex_unlock(&searching);
	tl_font *own = *order->font_path ? tl_font_load(NULL, order->font_path) : NULL;
	if (*order->font_path && !own && !order->quiet)
		log_line("%s", tl_error());
	if (!own)
		return machines;
	if (machines)
		tl_font_add_fallback(own, machines);
	tl_font_destroy(machines);
	return own;
}

/* Makes the text smaller until it is no higher than that. */
static tl_vec2 fit_text(const char *text, tl_text_options *options, float height)
{
	tl_vec2 size;
	while ((size = tl_text_measure_with(text, options)).y > height &&
	       options->size > SMALLEST_TEXT)
		options->size *= 0.9f;
	return size;
}

static void draw_caption(tl_canvas *canvas, const char *text, tl_font *font)
{
	tl_vec2 screen = tl_canvas_size(canvas);
	float unit = MAX(MIN(screen.x, screen.y) / 27, SMALLEST_TEXT);
	tl_text_options options = { unit, TL_ALIGN_CENTER, .wrap_width = screen.x - 4 * unit,
				    .font = font };
	tl_vec2 size = fit_text(text, &options, screen.y / 3);
	tl_vec2 at = { screen.x / 2, roundf(screen.y - 1.4f * unit - size.y) };
	tl_draw_rect_with(canvas,
			  (tl_rect){ at.x - size.x / 2 - 0.7f * unit, at.y - 0.35f * unit,
				     size.x + 1.4f * unit, size.y + 0.7f * unit },
			  TL_RGBA(0, 0, 0, 170), &(tl_paint_options){ .radius = 0.3f * unit });
	tl_draw_text_with(canvas, text, at, TL_WHITE, &options);
}

/* A first line that a blank one follows, or nothing, is a title. */
static void draw_notice(tl_canvas *canvas, char *text, tl_font *font, tl_color color)
{
	tl_vec2 screen = tl_canvas_size(canvas);
	float unit = MIN(screen.x, screen.y) / 20;
	char *end = strchrnul(text, '\n'), *body = text;
	const char *title = "";
	if (!*end || end[1 + strspn(end + 1, " \t")] == '\n') {
		body = without_margins(end + (*end != '\0'));
		*end = '\0';
		title = text;
	}
	tl_text_options large = { 1.9f * unit, TL_ALIGN_CENTER, .wrap_width = screen.x * 0.8f,
				  .font = font };
	tl_text_options small = large;
	small.size = unit;
	small.line_spacing = 1.15f;
	float above = *title ? fit_text(title, &large, screen.y * (*body ? 0.3f : 0.8f)).y +
				       (*body ? unit : 0)
			     : 0;
	float below = *body ? fit_text(body, &small, screen.y * 0.86f - above).y : 0;
	float top = roundf((screen.y - above - below) / 2);
	tl_draw_text_with(canvas, title, tl_xy(screen.x / 2, top), color, &large);
	tl_draw_text_with(canvas, body, tl_xy(screen.x / 2, roundf(top + above)), color, &small);
}

/* A picture is still shown when its caption cannot be. */
static bool draw_words(tl_canvas *canvas, const struct page_order *order)
{
	char *whole = *order->text_path ? read_text(order->text_path) : strdup(order->text);
	char *text = whole ? without_margins(whole) : NULL;
	bool has_words = text && *text;
	tl_font *font = has_words ? choose_font(order, text) : NULL;
	if (has_words && order->kind == KIND_TEXT)
		draw_notice(canvas, text, font, order->text_color);
	else if (has_words)
		draw_caption(canvas, text, font);
	else if (text)
		tl_fail("%s: is empty.", order->text_path);
	else if (order->kind != KIND_TEXT && !order->quiet)
		log_line("%s", tl_error());
	tl_font_destroy(font);
	free(whole);
	return has_words || order->kind != KIND_TEXT;
}

static bool draw_photo(tl_canvas *canvas, const struct page_order *order)
{
	tl_image *picture = photo_load(order->path, order->size, order->fill);
	if (!picture)
		return false;
	page_draw_picture(canvas, picture, 0, order->fill, 0);
	tl_image_destroy(picture);
	return true;
}

void *page_make(tl_job *job, const void *input)
{
	const struct page_order *order = input;
	tl_surface *page = tl_surface_create((int)order->size.x, (int)order->size.y);
	if (!page)
		return NULL;
	tl_canvas *canvas = tl_surface_begin(page);
	if (order->kind != KIND_FILM)
		tl_clear(canvas, order->background);
	if ((order->kind != KIND_PICTURE || draw_photo(canvas, order)) &&
	    draw_words(canvas, order) && tl_surface_end(page))
		return page;
	tl_surface_destroy(page);
	return NULL;
}

void page_destroy(void *page)
{
	tl_surface_destroy(page);
}
