#include "looks.h"

#include <math.h>
#include <stdio.h>

#define IVORY TL_RGB(244, 241, 230)
#define AMBER TL_RGB(255, 196, 54)
#define GREEN TL_RGB(104, 232, 142)
#define RED TL_RGB(200, 40, 38)
#define GREY TL_RGB(146, 154, 168)
#define INK TL_RGB(18, 20, 26)
#define CASING TL_RGB(12, 13, 16)

struct pen {
	tl_canvas *canvas;
	tl_font *font;
	float unit;
};

bool looks_prepare(struct looks *looks, const struct layout *layout)
{
	return cards_make(&looks->cards, looks->font, layout->card, LETTER_LIMIT) &&
	       cards_make(&looks->clock_cards, looks->font, layout->clock_card, '9' + 1);
}

void looks_finish(struct looks *looks)
{
	cards_finish(&looks->cards);
	cards_finish(&looks->clock_cards);
}

/* With the middle of its capitals at `at`, and a size in units. Returns its width. */
static float letter(struct pen pen, const char *text, tl_vec2 at, float size, tl_align align,
		    tl_color color)
{
	tl_text_options options = { .font = pen.font, .size = size * pen.unit, .align = align };
	tl_draw_text_with(pen.canvas, text, tl_xy(at.x, at.y - options.size * 0.6f), color,
			  &options);
	return tl_text_measure_with(text, &options).x;
}

static struct pen clipped(struct pen pen, tl_rect clip)
{
	pen.canvas = tl_view(pen.canvas, &(tl_view_options){ .clip = clip });
	return pen;
}

static void draw_band(tl_canvas *canvas, tl_rect rect, tl_color top, tl_color bottom)
{
	tl_draw_rect_with(canvas, rect, top,
			  &(tl_paint_options){ .gradient = TL_GRADIENT_LINEAR,
					       .from = { 0, rect.y },
					       .to = { 0, rect.y + rect.height },
					       .to_color = bottom });
}

/* `turns` is clockwise from the top. The rest are shares of the radius. */
static void draw_spoke(tl_canvas *canvas, tl_vec2 hub, float radius, float turns, float from,
		       float to, float width, tl_color color)
{
	tl_vec2 way = tl_vec2_rotate(tl_xy(0, -radius), turns * 2 * TL_PI);
	tl_draw_line(canvas, tl_vec2_add(hub, tl_vec2_scale(way, from)),
		     tl_vec2_add(hub, tl_vec2_scale(way, to)), width * radius, color);
}

static void draw_dial(tl_canvas *canvas, tl_vec2 hub, float radius, tl_time now)
{
	tl_draw_circle(canvas, tl_xy(hub.x, hub.y + radius * 0.04f), radius * 1.11f,
		       TL_RGBA(0, 0, 0, 90));
	tl_draw_circle_with(canvas, hub, radius * 1.08f, TL_RGB(226, 192, 120),
			    &(tl_paint_options){ .gradient = TL_GRADIENT_LINEAR,
						 .from = { hub.x, hub.y - radius },
						 .to = { hub.x, hub.y + radius },
						 .to_color = TL_RGB(126, 94, 44) });
	tl_draw_circle_with(canvas, hub, radius, TL_RGB(255, 253, 244),
			    &(tl_paint_options){ .gradient = TL_GRADIENT_RADIAL,
						 .from = hub,
						 .to = { hub.x + radius, hub.y },
						 .to_color = TL_RGB(226, 220, 200) });
	for (int mark = 0; mark < 60; mark++)
		draw_spoke(canvas, hub, radius, (float)mark / 60, mark % 5 ? 0.86f : 0.74f, 0.93f,
			   mark % 5 ? 0.018f : 0.055f, INK);
	if (now.is_set) {
		float minutes = (float)now.minute / 60;
		draw_spoke(canvas, hub, radius, ((float)now.hour + minutes) / 12, -0.14f, 0.54f,
			   0.1f, INK);
		draw_spoke(canvas, hub, radius, minutes, -0.16f, 0.84f, 0.07f, INK);
		draw_spoke(canvas, hub, radius, (float)now.second / 60, -0.24f, 0.88f, 0.025f, RED);
	}
	tl_draw_circle(canvas, hub, radius * 0.06f, RED);
}

static void write_subtitle(char *text, size_t size, const struct board *board)
{
	static const char *const days[] = { "Monday", "Tuesday",  "Wednesday", "Thursday",
					    "Friday", "Saturday", "Sunday" };
	static const char *const months[] = { "January",   "February", "March",	   "April",
					      "May",	   "June",     "July",	   "August",
					      "September", "October",  "November", "December" };
	const char *station = board->timetable.station;
	const tl_time *now = &board->now;
	if (!now->is_set || (*station && board->layout.portrait))
		snprintf(text, size, "%s", station);
	else
		snprintf(text, size, "%s%s%s %d %s", station, *station ? "  ·  " : "",
			 days[now->weekday - 1], now->day, months[now->month - 1]);
}

static void draw_header(struct pen pen, const struct looks *looks, const struct board *board)
{
	const struct layout *l = &board->layout;
	float u = l->unit, middle = l->header.height / 2, trim = fmaxf(roundf(u * 0.07f), 1);
	draw_band(pen.canvas, (tl_rect){ 0, 0, l->size.x, l->header.height }, TL_RGB(24, 44, 82),
		  TL_RGB(13, 24, 48));
	tl_draw_rect(pen.canvas, (tl_rect){ 0, l->header.height - trim, l->size.x, trim },
		     TL_RGB(196, 156, 78));

	char subtitle[160];
	write_subtitle(subtitle, sizeof subtitle, board);
	struct pen title = clipped(
		pen, (tl_rect){ 0, 0, layout_clock_flap(l, 0).x - u * 0.4f, l->header.height });
	letter(title, "Departures", tl_xy(l->header.x, middle - u * 0.62f), 2.3f, TL_ALIGN_LEFT,
	       IVORY);
	letter(title, subtitle, tl_xy(l->header.x + u * 0.1f, middle + u * 1.2f), 0.86f,
	       TL_ALIGN_LEFT, AMBER);

	tl_vec2 first = layout_clock_flap(l, 0), last = layout_clock_flap(l, CLOCK_FLAPS - 1);
	float rim = roundf(u * 0.2f), width = last.x + l->clock_card.x - first.x;
	tl_draw_rect_with(pen.canvas,
			  (tl_rect){ first.x - rim, first.y - rim, width + 2 * rim,
				     l->clock_card.y + 2 * rim },
			  CASING, &(tl_paint_options){ .radius = u * 0.32f });
	for (int i = 0; i < CLOCK_FLAPS; i++)
		draw_flap(pen.canvas, &looks->clock_cards, &board->clock[i],
			  layout_clock_flap(l, i));
	for (int side = -1; side <= 1; side += 2)
		tl_draw_circle(pen.canvas, tl_xy(first.x + width / 2, middle + side * u * 0.42f),
			       u * 0.14f, AMBER);
	draw_dial(pen.canvas, tl_xy(l->header.x + l->header.width - u * 1.62f, middle), u * 1.5f,
		  board->now);
}

static void draw_labels(struct pen pen, const struct layout *l)
{
	static const struct {
		int flap;
		const char *text;
	} labels[] = {
		{ FLAP_TIME, "TIME" },	    { FLAP_TO, "DESTINATION" }, { FLAP_SERVICE, "TRAIN" },
		{ FLAP_PLATFORM, "PLAT." }, { FLAP_REMARK, "REMARKS" },
	};
	for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
		tl_vec2 at = layout_row_flap(l, 0, labels[i].flap);
		if (at.y == l->rack.y)
			letter(pen, labels[i].text, tl_xy(at.x, at.y - l->unit * 0.5f), 0.62f,
			       TL_ALIGN_LEFT, GREY);
	}
}

static void draw_lamp(tl_canvas *canvas, tl_vec2 at, float radius, bool on)
{
	tl_paint_options fading = { .gradient = TL_GRADIENT_RADIAL,
				    .from = at,
				    .to = { at.x + radius * 2.8f, at.y },
				    .to_color = tl_color_opacity(GREEN, 0) };
	if (on)
		tl_draw_circle_with(canvas, at, radius * 2.8f, tl_color_opacity(GREEN, 0.45f),
				    &fading);
	tl_draw_circle(canvas, at, radius, on ? GREEN : TL_RGB(30, 38, 36));
	tl_draw_circle(canvas, tl_xy(at.x - radius * 0.25f, at.y - radius * 0.3f), radius * 0.38f,
		       TL_RGBA(255, 255, 255, on ? 190 : 22));
}

static void draw_rack(tl_canvas *canvas, const struct looks *looks, const struct board *board)
{
	const struct layout *l = &board->layout;
	for (int row = 0; row < l->rows; row++) {
		float middle = layout_row_flap(l, row, 0).y + l->card.y / 2;
		/* A train's two lamps wink in turn. */
		for (int lamp = 0; lamp < 2; lamp++)
			draw_lamp(canvas,
				  tl_xy(l->rack.x + l->unit * 0.32f,
					middle + l->unit * (lamp ? 0.28f : -0.28f)),
				  l->unit * 0.17f,
				  board->boarding[row] && board->now.second % 2 == lamp);
		for (int i = 0; i < ROW_FLAPS; i++)
			draw_flap(canvas, &looks->cards, &board->rows[row][i],
				  layout_row_flap(l, row, i));
	}
	for (int i = 0; i < l->notice_columns * l->notice_lines; i++)
		draw_flap(canvas, &looks->cards, &board->notice[i], layout_notice_flap(l, i));
}

static void write_age(char *text, size_t size, double age)
{
	if (isnan(age))
		snprintf(text, size, "at an unknown time");
	else if (age < MINUTE)
		snprintf(text, size, "just now");
	else if (age < 2 * HOUR)
		snprintf(text, size, "%d min ago", (int)(age / MINUTE));
	else if (age < 2 * DAY)
		snprintf(text, size, "%d hours ago", (int)(age / HOUR));
	else
		snprintf(text, size, "%d days ago", (int)(age / DAY));
}

static void write_health(char *text, size_t size, const struct board *board)
{
	char age[32];
	write_age(age, sizeof age, board_data_age(board));
	enum health health = board_health(board);
	if (health == HEALTH_BROKEN && board->has_data)
		snprintf(text, size, "DATA FAULT: these times were last updated %s", age);
	else if (health == HEALTH_BROKEN)
		snprintf(text, size, "DATA FAULT: there is no timetable");
	else if (health == HEALTH_STALE)
		snprintf(text, size, "OUT OF DATE: these times were last updated %s", age);
	else if (!board->now.is_set)
		snprintf(text, size, "The clock is not set yet");
	else if (health == HEALTH_FRESH)
		snprintf(text, size, "Updated %s", age);
	else
		snprintf(text, size, "%s",
			 health == HEALTH_WAITING ? "Waiting for the timetable"
						  : "A made-up timetable");
}

static void draw_footer(struct pen pen, const struct board *board)
{
	const struct layout *l = &board->layout;
	enum health health = board_health(board);
	bool alarming = health == HEALTH_STALE || health == HEALTH_BROKEN;
	tl_color band = health == HEALTH_BROKEN ? RED : alarming ? AMBER : TL_RGB(17, 31, 60);
	tl_color ink = health == HEALTH_STALE ? INK : alarming ? IVORY : GREY;
	float u = l->unit, middle = tl_rect_center(l->footer).y, x = l->footer.x + l->footer.width;
	draw_band(pen.canvas, (tl_rect){ 0, l->footer.y, l->size.x, l->footer.height }, band,
		  tl_color_mix(band, TL_BLACK, 0.15f));

	for (int page = board->pages - 1; board->pages > 1 && page >= 0; page--, x -= u * 0.6f)
		tl_draw_circle(pen.canvas, tl_xy(x - u * 0.2f, middle), u * 0.17f,
			       page != board->page ? tl_color_opacity(ink, 0.3f)
			       : alarming	   ? ink
						   : AMBER);

	char text[128];
	write_health(text, sizeof text, board);
	pen = clipped(pen, (tl_rect){ 0, l->footer.y, x - u * 0.2f, l->footer.height });
	x = l->footer.x + u * 0.8f +
	    letter(pen, text, tl_xy(l->footer.x, middle), alarming ? 0.86f : 0.66f, TL_ALIGN_LEFT,
		   ink);
	if (!l->portrait)
		letter(pen, board->trouble, tl_xy(x, middle), 0.56f, TL_ALIGN_LEFT,
		       tl_color_opacity(ink, 0.8f));
}

void draw_board(tl_canvas *canvas, const struct looks *looks, const struct board *board)
{
	tl_clear(canvas, CASING);
	/* A frame can come before the first tick. */
	if (!looks->clock_cards.sheet)
		return;
	struct pen pen = { canvas, looks->font, board->layout.unit };
	draw_header(pen, looks, board);
	draw_labels(pen, &board->layout);
	draw_rack(canvas, looks, board);
	draw_footer(pen, board);
}
