#include "sky.h"

#include <math.h>

#define STARS 260
#define COMETS 2

/* How far something has come along a loop. Time is a double, to stay exact on a kiosk for years. */
static float looped(double travel, float length)
{
	return (float)fmod(travel, length);
}

/* The large pictures are drawn plain, on whole pixels: that costs little more than a copy. */
static void draw_nebula(tl_canvas *canvas, const tl_image *nebula, double time)
{
	float height = tl_image_size(nebula).y, y = floorf(looped(time * 12, height));
	tl_draw_image(canvas, nebula, tl_xy(0, y));
	tl_draw_image(canvas, nebula, tl_xy(0, y - height));
}

static void draw_planet(tl_canvas *canvas, const tl_image *planet, float x, double y)
{
	float height = tl_image_size(planet).y;
	tl_draw_image(canvas, planet, tl_xy(x, looped(y + height, 1300) - height));
}

static void draw_star(tl_canvas *canvas, const struct art *art, tl_random *dice, float nearness,
		      double time)
{
	static const tl_color colors[] = { 0xffffffff, 0xffa8c8ff, 0xffffe0b0, 0xffc8e8ff,
					   0xffffb8d0 };
	float x = tl_random_float(dice, 0, FIELD_WIDTH);
	float start = tl_random_float(dice, 0, 1000);
	float rate = tl_random_float(dice, 2, 7);
	tl_color color = colors[tl_random_int(dice, 0, LENGTH(colors) - 1)];

	float y = looped(start + time * (14 + 110 * nearness), FIELD_HEIGHT + 60) - 30;
	float twinkle = 0.5f + 0.5f * tl_sin(looped(start + time * rate, 2 * TL_PI));
	if (nearness < 0.06f) {
		tl_draw_rect(canvas, (tl_rect){ x, y, 1.5f, 1.5f },
			     tl_color_opacity(color, 1 - 0.8f * twinkle));
		return;
	}
	float size = (0.3f + nearness) * (1 - 0.25f * twinkle);
	draw_light(canvas, art->star, tl_xy(x, y),
		   (tl_image_options){
			   .scale = { size, size }, .tint = color, .fade = 0.55f * twinkle });
}

/* One seed gives the same stars in every frame, so there is no need to store them. */
static void draw_stars(tl_canvas *canvas, const struct art *art, double time)
{
	tl_random dice = { 1 };
	for (int i = 0; i < STARS; i++)
		draw_star(canvas, art, &dice, tl_pow((float)i / STARS, 8), time);
}

/* Specks that rush past in front of the planets, and give the speed. */
static void draw_dust(tl_canvas *canvas, double time)
{
	tl_random dice = { 2 };
	for (int i = 0; i < 22; i++) {
		float x = tl_random_float(&dice, 0, FIELD_WIDTH);
		float speed = tl_random_float(&dice, 260, 620);
		float y = looped((time + i) * speed, FIELD_HEIGHT + 40) - 40;
		tl_draw_line(canvas, tl_xy(x, y), tl_xy(x, y + speed / 20), 1,
			     TL_RGBA(190, 215, 255, 44));
	}
}

static void draw_comet(tl_canvas *canvas, const struct art *art, int lane, double time)
{
	double passes = time / (5 + 2.3 * lane) + 0.55;
	tl_random dice = { (uint64_t)passes * COMETS + lane };
	float slope = tl_random_float(&dice, 0.3f, 0.6f);
	float y = tl_random_float(&dice, 180, 400);
	float angle = lane % 2 ? slope : TL_PI - slope, size = 1.1f - 0.4f * (float)lane;
	tl_vec2 way = tl_vec2_rotate(tl_xy((looped(passes, 1) - 0.5f) * 1700, 0), angle);
	draw_light(canvas, art->comet, tl_vec2_add(tl_xy(FIELD_WIDTH / 2.0f, y), way),
		   (tl_image_options){ .angle = angle, .scale = { size, size } });
}

void sky_draw(tl_canvas *canvas, const struct art *art, double time)
{
	draw_nebula(canvas, art->nebula, time);
	draw_stars(canvas, art, time);
	draw_planet(canvas, art->moon, 880, time * 15 + 290);
	draw_planet(canvas, art->ocean_planet, 700, time * 20 + 800);
	draw_planet(canvas, art->ringed_planet, -40, time * 20 + 10);
	for (int lane = 0; lane < COMETS; lane++)
		draw_comet(canvas, art, lane, time);
	draw_dust(canvas, time);
}
