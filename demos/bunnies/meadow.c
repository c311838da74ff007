#include "meadow.h"

#include "herd.h"

#define HILL_POINTS 80

struct hill {
	float y, swell, phase;
	tl_color crest, foot;
	float tree_size; /* 0 for none */
};

static tl_paint_options downwards(float from, float to, tl_color to_color)
{
	return (tl_paint_options){ .gradient = TL_GRADIENT_LINEAR,
				   .from = { 0, from },
				   .to = { 0, to },
				   .to_color = to_color };
}

static void draw_sky(tl_canvas *canvas)
{
	tl_paint_options sky = downwards(0, 430, TL_RGB(255, 238, 214));
	sky.stops = &(tl_color_stop){ 0.6f, TL_RGB(160, 212, 246) };
	sky.stop_count = 1;
	tl_draw_rect_with(canvas, (tl_rect){ 0, 0, WIDTH, HEIGHT }, TL_RGB(72, 148, 232), &sky);

	tl_vec2 sun = { 850, 150 };
	tl_color_stop haze = { 0.5f, TL_RGBA(255, 255, 255, 50) };
	tl_draw_circle_with(canvas, sun, 260, TL_RGBA(255, 255, 240, 220),
			    &(tl_paint_options){ .gradient = TL_GRADIENT_RADIAL,
						 .from = sun,
						 .to = { sun.x + 260, sun.y },
						 .stops = &haze,
						 .stop_count = 1 });
	tl_draw_circle(canvas, sun, 52, TL_RGB(255, 252, 232));
}

static void draw_cloud(tl_canvas *parent, tl_vec2 at, float size)
{
	tl_canvas *canvas = tl_view(parent, &(tl_view_options){ .anchor = at, .zoom = size });
	tl_paint_options shade = downwards(-40, 20, TL_RGB(216, 230, 250));
	tl_draw_circle_with(canvas, tl_xy(-52, -16), 28, TL_WHITE, &shade);
	tl_draw_circle_with(canvas, tl_xy(-4, -32), 44, TL_WHITE, &shade);
	tl_draw_circle_with(canvas, tl_xy(50, -18), 32, TL_WHITE, &shade);
	shade.radius = 18;
	tl_draw_rect_with(canvas, (tl_rect){ -105, -16, 210, 36 }, TL_WHITE, &shade);
}

static float hill_y(const struct hill *hill, float x)
{
	return hill->y + hill->swell * (tl_sin(x / 190 + hill->phase) +
					0.45f * tl_sin(x / 83 + 3 * hill->phase));
}

static void draw_tree(tl_canvas *parent, tl_vec2 at, float size, tl_color leaves)
{
	tl_canvas *canvas = tl_view(parent, &(tl_view_options){ .anchor = at, .zoom = size });
	tl_color dark = tl_color_mix(leaves, TL_RGB(20, 84, 90), 0.5f);
	tl_paint_options shade = downwards(-66, -10, dark);
	tl_draw_line(canvas, tl_xy(0, 8), tl_xy(0, -20), 4, dark);
	tl_draw_circle_with(canvas, tl_xy(-11, -26), 14, leaves, &shade);
	tl_draw_circle_with(canvas, tl_xy(11, -27), 15, leaves, &shade);
	tl_draw_circle_with(canvas, tl_xy(0, -42), 17, leaves, &shade);
}

static void draw_hill(tl_canvas *canvas, const struct hill *hill, tl_random *random)
{
	for (int i = 0; hill->tree_size > 0 && i < 7; i++) {
		float x = tl_random_float(random, 0, WIDTH);
		draw_tree(canvas, tl_xy(x, hill_y(hill, x)),
			  hill->tree_size * tl_random_float(random, 0.7f, 1.2f), hill->foot);
	}
	tl_vec2 points[HILL_POINTS + 2] = { [HILL_POINTS] = { WIDTH, HEIGHT }, { 0, HEIGHT } };
	for (int i = 0; i < HILL_POINTS; i++) {
		float x = (float)i * WIDTH / (HILL_POINTS - 1);
		points[i] = tl_xy(x, hill_y(hill, x));
	}
	tl_paint_options shade = downwards(hill->y - hill->swell, hill->y + 150, hill->foot);
	tl_draw_polygon_with(canvas, points, HILL_POINTS + 2, hill->crest, &shade);
}

static void draw_daisy(tl_canvas *canvas, tl_vec2 at)
{
	float size = (at.y - 440) / 70;
	for (int petal = 0; petal < 5; petal++) {
		tl_vec2 out = tl_vec2_rotate(tl_xy(1.3f * size, 0), (float)petal * TL_PI * 0.4f);
		tl_draw_circle(canvas, tl_vec2_add(at, out), size, TL_WHITE);
	}
	tl_draw_circle(canvas, at, 0.8f * size, TL_RGB(255, 200, 60));
}

tl_surface *meadow_create(void)
{
	static const struct hill hills[] = {
		{ 365, 34, 4.2f, TL_RGB(158, 200, 216), TL_RGB(196, 226, 214), 0 },
		{ 425, 26, 1.1f, TL_RGB(160, 214, 160), TL_RGB(112, 186, 140), 0.7f },
		{ 490, 16, 3.3f, TL_RGB(168, 222, 108), TL_RGB(98, 182, 92), 1.5f },
		{ 600, 14, 0.4f, TL_RGB(146, 212, 92), TL_RGB(62, 152, 80), 0 },
	};
	tl_surface *surface = tl_surface_create(WIDTH, HEIGHT);
	if (!surface)
		return NULL;
	tl_canvas *canvas = tl_surface_begin(surface);
	tl_random random = { 3 };
	draw_sky(canvas);
	draw_cloud(canvas, tl_xy(640, 130), 1.1f);
	draw_cloud(canvas, tl_xy(220, 260), 0.8f);
	draw_cloud(canvas, tl_xy(1160, 250), 0.9f);
	draw_cloud(canvas, tl_xy(860, 280), 0.5f);
	for (size_t i = 0; i < sizeof hills / sizeof *hills; i++)
		draw_hill(canvas, &hills[i], &random);
	for (int i = 0; i < 90; i++) {
		float x = tl_random_float(&random, 0, WIDTH);
		draw_daisy(canvas, tl_xy(x, tl_random_float(&random, 520, HEIGHT)));
	}
	if (tl_surface_end(surface))
		return surface;
	tl_surface_destroy(surface);
	return NULL;
}
