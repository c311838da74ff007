#include "sky.h"

#include "props.h"

#define RIDGE_STEPS 128
#define TIERS 6

static void draw_stars(tl_canvas *canvas, double time, tl_random *random)
{
	for (int i = 0; i < 420; i++) {
		float x = tl_random_float(random, 0, WIDTH);
		float y = tl_random_float(random, 0, 250);
		float bright = tl_random_float(random, 0, 1);
		tl_color color = tl_color_mix(TL_RGB(170, 200, 255), TL_RGB(255, 236, 214),
					      tl_random_float(random, 0, 1));
		float strength = (0.25f + 0.75f * bright * bright) * (1 - y / 300);
		if (bright > 0.96f) {
			strength *= 0.8f + 0.2f * waver(time, 2 + i % 3);
			draw_halo(canvas, tl_xy(x, y), 7, tl_color_opacity(color, strength / 2));
		}
		tl_draw_circle(canvas, tl_xy(x, y), 0.6f + 0.6f * bright * bright,
			       tl_color_opacity(color, strength));
	}
}

static void draw_moon(tl_canvas *canvas, tl_vec2 at)
{
	static const struct {
		float x, y, radius;
	} seas[] = { { -10, -9, 9 }, { -15, 3, 6 }, { 5, -14, 6 }, { 12, -3, 7 }, { -3, 15, 4 } };
	draw_halo(canvas, at, 230, TL_RGBA(110, 145, 220, 130));
	tl_paint_options shade = fading(tl_xy(at.x + 16, at.y - 16), tl_xy(at.x - 24, at.y + 24),
					TL_RGB(196, 210, 238));
	tl_draw_circle_with(canvas, at, 30, TL_RGB(252, 252, 244), &shade);
	for (int i = 0; i < LENGTH(seas); i++)
		tl_draw_circle(canvas, tl_xy(at.x + seas[i].x, at.y + seas[i].y), seas[i].radius,
			       TL_RGBA(130, 150, 196, 44));
}

/* Each pass moves the middle of every stretch up or down, by less than the pass before. */
static void draw_ridge(tl_canvas *canvas, float y, float height, tl_color peak, tl_color haze,
		       tl_random *random)
{
	tl_vec2 points[RIDGE_STEPS + 3] = {
		{ 0, y }, [RIDGE_STEPS] = { WIDTH, y }, { WIDTH, HORIZON }, { 0, HORIZON }
	};
	for (int step = RIDGE_STEPS / 2; step > 0; step /= 2) {
		float jolt = height * tl_clamp((float)step / 12, 0.1f, 1);
		for (int i = step; i < RIDGE_STEPS; i += 2 * step) {
			points[i] = tl_vec2_lerp(points[i - step], points[i + step], 0.5f);
			points[i].y += tl_random_float(random, -jolt, 0.7f * jolt);
		}
	}
	tl_paint_options shade = fading(tl_xy(0, y - height), tl_xy(0, y + 60), haze);
	tl_draw_polygon_with(canvas, points, LENGTH(points), peak, &shade);
}

static void draw_pine(tl_canvas *canvas, tl_vec2 foot, float height, tl_color color,
		      tl_random *random)
{
	tl_vec2 points[4 * TIERS + 1] = { { foot.x, foot.y - height } };
	for (int i = 1; i <= 2 * TIERS; i++) {
		int tier = (i + 1) / 2;
		float down = (float)tier / TIERS, y = foot.y - height * (1 - down);
		float reach = height * (0.03f + 0.2f * down) * (i % 2 ? 1 : 0.45f);
		float lift = i % 2 ? 0 : height * 0.025f;
		points[i] = tl_xy(foot.x + reach * tl_random_float(random, 0.8f, 1.1f), y - lift);
		points[LENGTH(points) - i] =
			tl_xy(foot.x - reach * tl_random_float(random, 0.8f, 1.1f), y - lift);
	}
	tl_draw_polygon(canvas, points, LENGTH(points), color);
}

/* Tallest at the sides, to frame the fire. */
static void draw_forest(tl_canvas *canvas, int trees, float y, float height, tl_color color,
			tl_random *random)
{
	for (int i = 0; i <= trees; i++) {
		float across = ((float)i + tl_random_float(random, -0.4f, 0.4f)) / (float)trees;
		float aside = 2 * across - 1;
		float tall = height * (0.35f + aside * aside) * tl_random_float(random, 0.6f, 1.1f);
		draw_pine(canvas, tl_xy(across * WIDTH, y), tall, color, random);
	}
}

void sky_draw(tl_canvas *canvas, double time)
{
	const tl_color forest = TL_RGB(8, 15, 28);
	tl_paint_options night = fading(tl_xy(0, 0), tl_xy(0, 270), TL_RGB(62, 76, 132));
	night.stops = &(tl_color_stop){ 0.55f, TL_RGB(20, 30, 74) };
	night.stop_count = 1;
	tl_draw_rect_with(canvas, (tl_rect){ 0, 0, WIDTH, HORIZON }, TL_RGB(6, 9, 30), &night);

	tl_random random = { 12 };
	draw_stars(canvas, time, &random);
	draw_moon(canvas, tl_xy(1010, 96));
	draw_ridge(canvas, 235, 44, TL_RGB(30, 40, 84), TL_RGB(50, 64, 114), &random);
	draw_ridge(canvas, 275, 26, TL_RGB(18, 28, 60), TL_RGB(38, 52, 92), &random);
	draw_forest(canvas, 90, HORIZON, 90, TL_RGB(17, 28, 52), &random);

	/* The far edge of the grass is lost in the shade of the trees. */
	tl_paint_options shade =
		fading(tl_xy(0, HORIZON + 6), tl_xy(0, HORIZON + 90), TL_TRANSPARENT);
	tl_draw_rect_with(canvas, (tl_rect){ 0, HORIZON - 2, WIDTH, 92 }, forest, &shade);
	draw_forest(canvas, 46, HORIZON + 8, 150, forest, &random);
}
