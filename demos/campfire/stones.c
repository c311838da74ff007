#include "stones.h"

#include <math.h>

#define CELL_WIDTH 128
#define CELL_HEIGHT 224
#define KINDS 5

/* Half of a stone's footprint, at size 1. */
#define FOOT_X 46
#define FOOT_Y 13

/* The sheet's rows. */
enum side {
	MOONLIT,
	FROM_LEFT,
	FROM_RIGHT,
	FROM_FRONT,
	SIDES
};

static const struct stone {
	tl_vec2 at;
	float size;
} stones[STONES] = {
	{ { 286, 566 }, 0.98f }, { { 392, 462 }, 0.76f }, { { 536, 418 }, 0.64f },
	{ { 756, 418 }, 0.68f }, { { 894, 464 }, 0.76f }, { { 1010, 556 }, 1 },
	{ { 452, 648 }, 0.6f },	 { { 822, 654 }, 0.56f }, { { 128, 428 }, 0.5f },
};

/* A cross casts the same shadow as the diamond around it, with half the walls. */
void stones_walls(tl_wall walls[STONE_WALLS])
{
	for (const struct stone *stone = stones; stone < stones + STONES; stone++) {
		tl_vec2 at = stone->at;
		float x = FOOT_X * stone->size, y = FOOT_Y * stone->size;
		*walls++ = (tl_wall){ { at.x - x, at.y }, { at.x + x, at.y } };
		*walls++ = (tl_wall){ { at.x, at.y - y }, { at.x, at.y + y } };
	}
}

tl_vec2 stones_push_out(tl_vec2 at)
{
	for (const struct stone *stone = stones; stone < stones + STONES; stone++) {
		tl_vec2 radii = { FOOT_X * stone->size + 8, FOOT_Y * stone->size + 8 };
		tl_vec2 away = { (at.x - stone->at.x) / radii.x, (at.y - stone->at.y) / radii.y };
		if (tl_vec2_length(away) < 1) {
			away = tl_vec2_unit(away);
			at = tl_vec2_add(stone->at, tl_xy(away.x * radii.x, away.y * radii.y));
		}
	}
	return at;
}

/* How much of a lamp's light falls on one side of a stone. */
static float exposure(const struct stone *stone, enum side side, const struct lamp *lamp)
{
	tl_vec2 to_lamp = tl_vec2_sub(lamp->at, stone->at);
	float strength = tl_clamp(1.35f * (1 - tl_vec2_length(to_lamp) / lamp->reach), 0, 1);
	/* The ground is seen at a slant, so it is deeper than it looks. */
	tl_vec2 way = tl_vec2_unit(tl_xy(to_lamp.x, 2 * to_lamp.y));
	float rim = 0.4f * fmaxf(-way.y, 0);
	float facing = side == FROM_LEFT ? rim - way.x : side == FROM_RIGHT ? rim + way.x : way.y;
	return strength * fmaxf(facing, 0) * (float)(lamp->color >> 24) / 255;
}

static tl_color light_on(const struct stone *stone, enum side side, const struct lamp *lamps)
{
	tl_color light = TL_BLACK;
	for (int shift = 0; shift < 24; shift += 8) {
		float sum = 0;
		for (const struct lamp *lamp = lamps; lamp < lamps + LAMPS; lamp++)
			sum += (float)(lamp->color >> shift & 255) * exposure(stone, side, lamp);
		light |= (tl_color)fminf(sum, 255) << shift;
	}
	return light;
}

/* Light adds up, so any lighting is the moonlit picture plus some of each of the others. */
void stones_draw(tl_canvas *canvas, const tl_image *sheet, const struct lamp lamps[LAMPS])
{
	for (int i = 0; i < STONES; i++) {
		tl_canvas *place = standing_at(canvas, stones[i].at, stones[i].size);
		for (enum side side = MOONLIT; side < SIDES; side++) {
			tl_image_options look = {
				.source = { (float)(i % KINDS) * CELL_WIDTH,
					    (float)side * CELL_HEIGHT, CELL_WIDTH, CELL_HEIGHT },
				.origin = { 0.5f, 0.9f },
				.tint = side == MOONLIT ? TL_WHITE
							: light_on(&stones[i], side, lamps),
				.blend = side == MOONLIT ? TL_BLEND_OVER : TL_BLEND_ADD,
				.filter = TL_FILTER_BILINEAR,
			};
			if (look.tint != TL_BLACK)
				tl_draw_image_with(place, sheet, tl_xy(0, 0), &look);
		}
	}
}
