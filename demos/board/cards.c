#include "cards.h"

#include <math.h>

#define COLUMNS 24
#define BLANK_CARD 0
#define PADDING 2 /* so that a squeezed card takes nothing from its neighbours */
#define CHARCOAL TL_RGB(50, 53, 60)
#define IVORY TL_RGB(244, 241, 230)

static const struct {
	tl_color card, ink;
} paints[PAINTS] = {
	[PAINT_PLAIN] = { CHARCOAL, IVORY },
	[PAINT_AMBER] = { CHARCOAL, TL_RGB(255, 196, 54) },
	[PAINT_GREEN] = { CHARCOAL, TL_RGB(104, 232, 142) },
	[PAINT_DIM] = { CHARCOAL, TL_RGB(146, 151, 160) },
	[PAINT_RED_CARD] = { TL_RGB(214, 48, 44), IVORY },
	[PAINT_AMBER_CARD] = { TL_RGB(255, 192, 48), TL_RGB(28, 22, 10) },
	[PAINT_LINE] = { TL_RGB(24, 108, 112), IVORY },
	[PAINT_LINE + 1] = { TL_RGB(58, 106, 62), IVORY },
	[PAINT_LINE + 2] = { TL_RGB(104, 62, 128), IVORY },
	[PAINT_LINE + 3] = { TL_RGB(36, 86, 148), IVORY },
	[PAINT_LINE + 4] = { TL_RGB(132, 78, 48), IVORY },
	[PAINT_LINE + 5] = { TL_RGB(128, 48, 80), IVORY },
};

static tl_rect place_on_sheet(tl_vec2 size, int letter)
{
	int row = letter / COLUMNS;
	return (tl_rect){ letter % COLUMNS * (size.x + PADDING), row * (size.y + PADDING), size.x,
			  size.y };
}

static void draw_half(tl_canvas *canvas, tl_rect rect, float radius, int top, int bottom)
{
	tl_draw_rect_with(canvas, rect, TL_RGB(top, top, top),
			  &(tl_paint_options){ .radius = radius,
					       .gradient = TL_GRADIENT_LINEAR,
					       .from = { 0, rect.y },
					       .to = { 0, rect.y + rect.height },
					       .to_color = TL_RGB(bottom, bottom, bottom) });
}

/* Lit from above, with the edges of the fallen cards showing under the lowest. */
static void draw_blank(tl_canvas *canvas, tl_vec2 size)
{
	float half = size.y / 2, radius = size.x * 0.09f, edge = fmaxf(roundf(size.y / 56), 1);
	draw_half(canvas, (tl_rect){ 0, 0, size.x, half }, radius, 236, 188);
	draw_half(canvas, (tl_rect){ 0, half, size.x, half }, radius, 130, 130);
	draw_half(canvas, (tl_rect){ 0, half, size.x, half - edge }, radius, 50, 50);
	draw_half(canvas, (tl_rect){ 0, half, size.x, half - 2 * edge }, radius, 255, 200);
}

static void draw_letter(tl_canvas *canvas, tl_font *font, tl_rect card, int letter)
{
	char ascii[] = { (char)letter, 0 };
	char latin[] = { (char)(0xc0 | letter >> 6), (char)(0x80 | (letter & 0x3f)), 0 };
	float size = card.height * 0.86f;
	/* The middle of this font's capitals is that far below the top of its line. */
	tl_vec2 at = { card.x + card.width / 2, card.y + card.height / 2 - size * 0.6f };
	tl_draw_text_with(
		tl_view(canvas, &(tl_view_options){ .clip = card }), letter < 0x80 ? ascii : latin,
		at, TL_WHITE,
		&(tl_text_options){ .font = font, .size = size, .align = TL_ALIGN_CENTER });
}

/* On a small card it is less than a pixel, or it would take the bar from an E. */
static void cut_split(tl_canvas *canvas, tl_rect card)
{
	float width = card.height < 60 ? card.height / 60 : roundf(card.height / 60);
	tl_rect split = { card.x, card.y + card.height / 2 - ceilf(width / 2), card.width, width };
	tl_draw_rect_with(canvas, split, TL_TRANSPARENT,
			  &(tl_paint_options){ .blend = TL_BLEND_COPY });
}

bool cards_make(struct cards *cards, tl_font *font, tl_vec2 size, int limit)
{
	if (cards->sheet && size.x == cards->size.x && size.y == cards->size.y)
		return true;
	cards_finish(cards);
	cards->size = size;
	cards->sheet = tl_surface_create(COLUMNS * (int)(size.x + PADDING),
					 (limit + COLUMNS - 1) / COLUMNS * (int)(size.y + PADDING));
	if (!cards->sheet)
		return false;
	tl_canvas *canvas = tl_surface_begin(cards->sheet);
	draw_blank(canvas, size);
	cut_split(canvas, place_on_sheet(size, BLANK_CARD));
	for (int letter = '!'; letter < limit; letter = letter == '_' ? 0xc0 : letter + 1) {
		draw_letter(canvas, font, place_on_sheet(size, letter), letter);
		cut_split(canvas, place_on_sheet(size, letter));
	}
	return tl_surface_end(cards->sheet);
}

void cards_finish(struct cards *cards)
{
	tl_surface_destroy(cards->sheet);
	cards->sheet = NULL;
}

/* Above 1 it catches the light. */
static tl_color lit(tl_color color, float light)
{
	return light > 1 ? tl_color_mix(color, TL_WHITE, light - 1)
			 : tl_color_mix(TL_BLACK, color, light);
}

/* Half a face, which reaches from the hinge: 1 is all the way up, and -1 all the way down. */
static void draw_leaf(tl_canvas *canvas, const struct cards *cards, struct face face, tl_vec2 at,
		      float reach, float light)
{
	float half = cards->size.y / 2;
	tl_rect rect = { at.x, at.y + half * (1 - fmaxf(reach, 0)), cards->size.x,
			 half * fabsf(reach) };
	for (int layer = 0; layer < (face.letter ? 2 : 1); layer++) {
		tl_rect source = place_on_sheet(cards->size, layer ? face.letter : BLANK_CARD);
		source.y += reach < 0 ? half : 0;
		source.height = half;
		tl_color color = layer ? paints[face.paint].ink : paints[face.paint].card;
		tl_draw_image_in_with(canvas, tl_surface_image(cards->sheet), rect,
				      &(tl_image_options){ .source = source,
							   .tint = lit(color, light),
							   .filter = fabsf(reach) < 1
									     ? TL_FILTER_BILINEAR
									     : TL_FILTER_NEAREST });
	}
}

void draw_flap(tl_canvas *canvas, const struct cards *cards, const struct flap *flap, tl_vec2 at)
{
	if (flap->turn == 0) {
		draw_leaf(canvas, cards, flap->shown, at, 1, 1);
		draw_leaf(canvas, cards, flap->shown, at, -1, 1);
		return;
	}
	/* It falls ever faster, out of the light and then into it. */
	float angle = TL_PI * flap->turn * (0.4f + 0.6f * flap->turn);
	float reach = tl_cos(angle), out = tl_sin(angle);
	draw_leaf(canvas, cards, flap->coming, at, 1, reach > 0 ? 1 - 0.5f * reach : 1);
	draw_leaf(canvas, cards, flap->shown, at, -1, 0.7f + 0.3f * reach);
	if (reach > 0)
		draw_leaf(canvas, cards, flap->shown, at, reach, 1 - 0.55f * out);
	else
		draw_leaf(canvas, cards, flap->coming, at, reach, 1 + 0.14f * out);
}
