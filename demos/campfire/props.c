#include "props.h"

#define HEARTH_STONES 15
#define PEBBLE_CORNERS 9

void draw_halo(tl_canvas *canvas, tl_vec2 at, float radius, tl_color color)
{
	tl_color_stop stops[] = {
		{ 0.2f, tl_color_opacity(color, 0.52f) },
		{ 0.45f, tl_color_opacity(color, 0.19f) },
		{ 0.7f, tl_color_opacity(color, 0.05f) },
	};
	tl_draw_circle_with(canvas, at, radius, color,
			    &(tl_paint_options){ .blend = TL_BLEND_ADD,
						 .gradient = TL_GRADIENT_RADIAL,
						 .from = at,
						 .to = { at.x + radius, at.y },
						 .stops = stops,
						 .stop_count = LENGTH(stops) });
}

tl_paint_options fading(tl_vec2 from, tl_vec2 to, tl_color color)
{
	return (tl_paint_options){
		.gradient = TL_GRADIENT_LINEAR, .from = from, .to = to, .to_color = color
	};
}

/* Bright on the side that is towards the fire. */
static void draw_pebble(tl_canvas *canvas, tl_vec2 outwards, tl_color lit, tl_random *random)
{
	tl_vec2 corners[PEBBLE_CORNERS];
	for (int i = 0; i < PEBBLE_CORNERS; i++) {
		tl_vec2 corner = tl_vec2_rotate(tl_xy(tl_random_float(random, 15, 19), 0),
						2 * TL_PI * (float)i / PEBBLE_CORNERS);
		corners[i] = tl_xy(corner.x, corner.y * (corner.y > 0 ? 0.45f : 0.85f));
	}
	tl_paint_options shade =
		fading(tl_xy(-12 * outwards.x, -16), tl_xy(6 * outwards.x, 4 - 9 * outwards.y),
		       TL_RGB(40, 26, 28));
	tl_draw_polygon_with(canvas, corners, PEBBLE_CORNERS, lit, &shade);
}

static void draw_log(tl_canvas *canvas, tl_vec2 foot, tl_vec2 top, tl_color ember)
{
	tl_paint_options bark = fading(foot, top, TL_RGB(120, 36, 10));
	bark.radius = 8;
	tl_draw_line_with(canvas, foot, top, 16, TL_RGB(34, 20, 16), &bark);
	tl_paint_options crack = fading(foot, top, ember);
	for (int side = -1; side <= 1; side += 2) {
		tl_vec2 shift = { 0, 4 * (float)side };
		tl_draw_line_with(canvas, tl_vec2_add(foot, shift), tl_vec2_add(top, shift), 1.5f,
				  TL_TRANSPARENT, &crack);
	}
	tl_draw_circle(canvas, foot, 6.5f, TL_RGB(112, 66, 36));
	tl_draw_circle_with(canvas, foot, 3.8f, TL_RGB(62, 34, 22),
			    &(tl_paint_options){ .outline = 1 });
}

void draw_hearth(tl_canvas *canvas, tl_vec2 at, tl_color firelight)
{
	/* The same seed each frame gives the same stones, with nothing to store. */
	tl_random random = { 5 };
	tl_color lit = tl_color_mix(TL_BLACK, TL_RGB(255, 176, 96), (float)(firelight >> 24) / 255);
	for (int i = 0; i < HEARTH_STONES; i++) {
		tl_vec2 out = tl_vec2_rotate(tl_xy(1, 0), 2 * TL_PI * (float)i / HEARTH_STONES);
		tl_vec2 place = { at.x + 88 * out.x, at.y + 4 + 32 * out.y };
		float size = tl_random_float(&random, 0.9f, 1.15f) + 0.15f * out.y;
		draw_pebble(standing_at(canvas, place, size), out, lit, &random);
	}

	static const tl_vec2 feet[] = {
		{ -58, -6 }, { 58, -4 }, { -40, 14 }, { 44, 14 }, { 4, 20 }
	};
	tl_canvas *middle = standing_at(canvas, at, 1);
	draw_halo(middle, tl_xy(0, -50), 230, tl_color_opacity(firelight, 0.4f));
	for (int i = 0; i < LENGTH(feet); i++)
		draw_log(middle, feet[i], tl_xy(feet[i].x / 7, -30), firelight);
}

void draw_lantern(tl_canvas *canvas, const struct lamp *lamp, float swing)
{
	static const tl_vec2 roof[] = { { -4, 13 }, { 4, 13 }, { 14, 23 }, { -14, 23 } };
	static const tl_vec2 glass[] = { { -11, 23 }, { 11, 23 }, { 9, 50 }, { -9, 50 } };
	const tl_color brass = TL_RGB(176, 134, 66), iron = TL_RGB(52, 38, 30);
	tl_canvas *place = standing_at(canvas, lamp->at, 0.5f + (lamp->at.y - HORIZON) / 450);
	tl_canvas *hung =
		tl_view(place, &(tl_view_options){ .anchor = { 0, -72 }, .angle = swing });
	tl_paint_options metal = fading(tl_xy(-12, 0), tl_xy(14, 0), iron);

	tl_draw_arc_with(hung, tl_xy(0, 9), 8, 0.75f * TL_PI, 1.5f * TL_PI, brass,
			 &(tl_paint_options){ .outline = 2 });
	tl_draw_polygon_with(hung, glass, LENGTH(glass), TL_RGB(255, 255, 230),
			     &(tl_paint_options){ .gradient = TL_GRADIENT_RADIAL,
						  .from = { 0, 39 },
						  .to = { 0, 22 },
						  .to_color = TL_RGB(190, 150, 60) });
	tl_draw_polygon_with(hung, glass, LENGTH(glass), iron, &(tl_paint_options){ .outline = 2 });
	tl_draw_polygon_with(hung, roof, LENGTH(roof), brass, &metal);
	metal.radius = 2;
	tl_draw_rect_with(hung, (tl_rect){ -12, 49, 24, 6 }, brass, &metal);
	draw_halo(hung, tl_xy(0, 38), 80, tl_color_opacity(lamp->color, 0.45f));
}

void draw_toadstools(tl_canvas *canvas, const struct lamp *lamp)
{
	static const struct {
		tl_vec2 at;
		float size, lean;
	} clump[] = {
		{ { -26, -4 }, 0.8f, -0.25f }, { { 0, 0 }, 1.25f, 0.05f },
		{ { 27, 3 }, 0.7f, 0.3f },     { { -13, 10 }, 0.5f, -0.15f },
		{ { 50, 12 }, 0.4f, 0.15f },
	};
	tl_color glow = lamp->color | TL_BLACK, pale = tl_color_mix(glow, TL_WHITE, 0.7f);
	tl_canvas *place = standing_at(canvas, lamp->at, 0.4f + (lamp->at.y - HORIZON) / 450);
	tl_paint_options stem = fading(tl_xy(0, -26), tl_xy(0, 3), tl_color_opacity(glow, 0.1f));
	tl_paint_options cap =
		fading(tl_xy(0, -22), tl_xy(0, -40), tl_color_mix(glow, TL_BLACK, 0.45f));
	for (int i = 0; i < LENGTH(clump); i++) {
		tl_canvas *one = tl_view(place, &(tl_view_options){ .anchor = clump[i].at,
								    .zoom = clump[i].size,
								    .angle = clump[i].lean });
		tl_draw_line_with(one, tl_xy(0, 2), tl_xy(0, -25), 5, pale, &stem);
		tl_draw_arc_with(one, tl_xy(0, -24), 15, TL_PI, TL_PI, glow, &cap);
		tl_draw_line_with(one, tl_xy(-14, -24), tl_xy(14, -24), 2.5f, pale,
				  &(tl_paint_options){ .radius = 1 });
		tl_draw_circle(one, tl_xy(-6, -31), 2, pale);
		tl_draw_circle(one, tl_xy(2, -35), 1.4f, pale);
		tl_draw_circle(one, tl_xy(7, -29), 1.7f, pale);
	}
	draw_halo(place, tl_xy(0, -24), 110, tl_color_opacity(lamp->color, 0.4f));
}
