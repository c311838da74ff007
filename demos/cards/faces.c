#include "faces.h"

#include <math.h>
#include <stdio.h>

#define SHEET_COLUMNS 9
#define SHEET_ROWS 6
#define RED_INK TL_RGB(207, 36, 50)
#define BLACK_INK TL_RGB(30, 30, 48)

/* A card is printed about its middle, in units of its width. */
struct press {
	const struct faces *faces;
	int card;
	float width;
	tl_color ink;
};

bool faces_load(struct faces *faces, tl_app *app)
{
	static const char *const names[] = { "pips", "courts", "back" };
	tl_image **sets[] = { faces->pips, faces->courts, faces->back };
	for (int i = 0; i < 3 * ART_SIZES; i++) {
		char name[32];
		snprintf(name, sizeof name, "%s-%d.png", names[i % 3], i / 3);
		sets[i % 3][i / 3] = tl_image_load(app, name);
		if (!sets[i % 3][i / 3])
			return false;
	}
	faces->font = tl_font_load(app, "round.ttf");
	return faces->font != NULL;
}

void faces_finish(struct faces *faces)
{
	tl_surface_destroy(faces->sheet);
}

/* One cell of a picture that has `grid` of them, from the smallest size that is large enough. */
static void draw_art(tl_canvas *canvas, tl_image *const sizes[ART_SIZES], tl_vec2 grid,
		     tl_vec2 cell, tl_rect rect, tl_color tint)
{
	int size = 0;
	while (size + 1 < ART_SIZES && tl_image_size(sizes[size + 1]).x / grid.x >= rect.width)
		size++;
	tl_vec2 whole = tl_image_size(sizes[size]), one = tl_xy(whole.x / grid.x, whole.y / grid.y);
	tl_draw_image_in_with(
		canvas, sizes[size], rect,
		&(tl_image_options){ .source = { cell.x * one.x, cell.y * one.y, one.x, one.y },
				     .tint = tint,
				     .filter = TL_FILTER_BILINEAR });
}

static tl_rect square(const struct press *p, float x, float y, float side)
{
	float half = roundf(side * p->width / 2);
	return (tl_rect){ roundf(x * p->width) - half, roundf(y * p->width) - half, 2 * half,
			  2 * half };
}

static void draw_pip(tl_canvas *canvas, const struct press *p, float x, float y, float side)
{
	draw_art(canvas, p->faces->pips, tl_xy(SUITS, 1), tl_xy((float)suit_of(p->card), 0),
		 square(p, x, y, side), p->ink);
}

static void draw_bust(tl_canvas *canvas, const struct press *p, tl_rect rect)
{
	tl_vec2 cell = tl_xy((float)(rank_of(p->card) - JACK), (float)suit_of(p->card));
	draw_art(canvas, p->faces->courts, tl_xy(3, SUITS), cell, rect, 0);
}

static void draw_rank(tl_canvas *canvas, const struct press *p, float x, float y, float size)
{
	static const char letters[] = "A234567890JQK";
	const char text[] = { letters[rank_of(p->card)], '\0' };
	tl_text_options style = { .font = p->faces->font,
				  .size = size * p->width,
				  .align = TL_ALIGN_CENTER };
	tl_vec2 at = tl_xy(x * p->width, (y - 0.6f * size) * p->width);
	/* The digits of a ten are set closer than the font would have them. */
	if (*text == '0') {
		tl_draw_text_with(canvas, "I", tl_xy(at.x - 0.29f * style.size, at.y), p->ink,
				  &style);
		at.x += 0.12f * style.size;
	}
	tl_draw_text_with(canvas, text, at, p->ink, &style);
}

/* A pip on the middle line has no twin in the other half, and nor has the seven's extra one. */
static void draw_pips(tl_canvas *canvas, const struct press *p, bool is_upper)
{
	const float side = 0.205f, across = 0.18f, top = -0.44f;
	int count = rank_of(p->card) + 1;
	for (int sign = -1; sign <= 1 && count >= 4; sign += 2) {
		float x = (float)sign * across;
		draw_pip(canvas, p, x, top, side);
		if (count >= 9)
			draw_pip(canvas, p, x, top / 3, side);
		else if (count >= 6 && is_upper)
			draw_pip(canvas, p, x, 0, side);
	}
	if (count == 2 || count == 3)
		draw_pip(canvas, p, 0, top, side);
	if (count == 8 || count == 10 || (count == 7 && is_upper))
		draw_pip(canvas, p, 0, count == 10 ? top * 2 / 3 : top / 2, side);
	if (count % 2 && count != 7 && is_upper)
		draw_pip(canvas, p, 0, 0, count == 1 ? 0.52f : side);
}

static void draw_half(tl_canvas *canvas, const struct press *p, bool is_upper)
{
	draw_rank(canvas, p, -0.385f, -0.565f, 0.195f);
	draw_pip(canvas, p, -0.39f, -0.4f, 0.125f);
	draw_pip(canvas, p, 0.39f, -0.57f, 0.125f);
	if (rank_of(p->card) < JACK) {
		draw_pips(canvas, p, is_upper);
		return;
	}
	tl_rect bust = square(p, 0, 0, 0.59f);
	bust.y *= 2;
	draw_bust(canvas, p, bust);
	bust.height *= 2;
	if (!is_upper)
		tl_draw_rect_with(canvas, bust, p->ink,
				  &(tl_paint_options){ .outline = ceilf(p->width / 200) });
}

static void draw_small_face(tl_canvas *canvas, const struct press *p)
{
	draw_rank(canvas, p, -0.22f, -0.44f, 0.48f);
	draw_pip(canvas, p, 0.26f, -0.44f, 0.36f);
	if (rank_of(p->card) < JACK)
		draw_pip(canvas, p, 0, 0.24f, 0.66f);
	else
		draw_bust(canvas, p, square(p, 0, 0.23f, 0.8f));
}

static void print_card(tl_canvas *canvas, const struct faces *faces, const struct layout *layout,
		       int card)
{
	struct press p = { faces, card, faces->size.x, is_red(card) ? RED_INK : BLACK_INK };
	tl_rect rect = layout_card_at(layout, tl_xy(0, 0));
	float radius = corner_radius(faces->size), border = ceilf(p.width * 0.045f);
	tl_draw_rect_with(canvas, rect, TL_RGB(255, 254, 250),
			  &(tl_paint_options){ .radius = radius,
					       .gradient = TL_GRADIENT_LINEAR,
					       .to = { 0, rect.height / 2 },
					       .to_color = TL_RGB(244, 239, 226) });
	tl_draw_rect_with(canvas, rect, TL_RGB(140, 140, 132),
			  &(tl_paint_options){ .radius = radius, .outline = 1 });
	if (card == BACK) {
		tl_rect inside = { rect.x + border, rect.y + border, rect.width - 2 * border,
				   rect.height - 2 * border };
		draw_art(canvas, faces->back, tl_xy(1, 1), tl_xy(0, 0), inside, 0);
	} else if (layout->is_small) {
		draw_small_face(canvas, &p);
	} else {
		draw_half(canvas, &p, true);
		draw_half(tl_view(canvas, &(tl_view_options){ .angle = TL_PI }), &p, false);
	}
}

static tl_rect cell_of(const struct faces *faces, int card)
{
	int row = card / SHEET_COLUMNS, column = card % SHEET_COLUMNS;
	return (tl_rect){ (float)column * faces->size.x, (float)row * faces->size.y, faces->size.x,
			  faces->size.y };
}

bool faces_print(struct faces *faces, const struct layout *layout)
{
	if (faces->sheet && faces->size.x == layout->card.x)
		return true;
	tl_surface_destroy(faces->sheet);
	faces->size = layout->card;
	faces->sheet = tl_surface_create((int)faces->size.x * SHEET_COLUMNS,
					 (int)faces->size.y * SHEET_ROWS);
	if (!faces->sheet)
		return false;
	tl_canvas *canvas = tl_surface_begin(faces->sheet);
	for (int card = 0; card <= BACK; card++) {
		tl_view_options place = { .anchor = tl_rect_center(cell_of(faces, card)) };
		print_card(tl_view(canvas, &place), faces, layout, card);
	}
	return tl_surface_end(faces->sheet);
}

void faces_draw(tl_canvas *canvas, const struct faces *faces, int card, tl_vec2 middle,
		tl_vec2 scale, float angle)
{
	bool is_flat = scale.x == 1 && scale.y == 1 && angle == 0;
	tl_draw_image_with(
		canvas, tl_surface_image(faces->sheet), middle,
		&(tl_image_options){ .source = cell_of(faces, card),
				     .origin = { 0.5f, 0.5f },
				     .scale = scale,
				     .angle = angle,
				     .filter = is_flat ? TL_FILTER_NEAREST : TL_FILTER_BILINEAR });
}
