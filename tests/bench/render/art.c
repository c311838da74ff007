#include "art.h"

#include <math.h>

static tl_color hue(int kind)
{
	static const tl_color hues[] = {
		0xffe63c3c, 0xfff0a028, 0xffe6e63c, 0xff3cc850,
		0xff32d2dc, 0xff3c64f0, 0xffa046e6, 0xfff064b4,
	};
	return hues[kind % LENGTH(hues)];
}

/* In pixels, from a point that is given as a fraction of the picture. */
static float distance(const struct picture *picture, int x, int y, float across, float down)
{
	return hypotf((float)x + 0.5f - across * (float)picture->width,
		      (float)y + 0.5f - down * (float)picture->height);
}

void paint_disc(struct picture *picture, int kind)
{
	float radius = (float)picture->width / 2;
	for (int y = 0; y < picture->height; y++)
		for (int x = 0; x < picture->width; x++) {
			float shine = 1 - distance(picture, x, y, 0.3f, 0.35f) / radius;
			float cover = radius - distance(picture, x, y, 0.5f, 0.5f);
			tl_color color = tl_color_mix(hue(kind), shine > 0 ? TL_WHITE : TL_BLACK,
						      fabsf(shine));
			picture->colors[y * picture->width + x] =
				tl_color_opacity(color, tl_clamp(cover, 0, 1));
		}
}

void paint_puff(struct picture *picture, int kind)
{
	float radius = (float)picture->width / 2;
	for (int y = 0; y < picture->height; y++)
		for (int x = 0; x < picture->width; x++) {
			float density = 1 - distance(picture, x, y, 0.5f, 0.5f) / radius;
			picture->colors[y * picture->width + x] =
				tl_color_opacity(hue(kind), 0.6f * tl_clamp(density, 0, 1));
		}
}

void paint_texture(struct picture *picture, int kind)
{
	tl_random grain = { kind };
	for (int y = 0; y < picture->height; y++)
		for (int x = 0; x < picture->width; x++) {
			tl_color ground = hue(kind + x / 40 + y / 24 * 3);
			picture->colors[y * picture->width + x] =
				tl_color_mix(ground, TL_BLACK, tl_random_float(&grain, 0.1f, 0.7f));
		}
	picture->opaque = true;
}

void paint_cutout(struct picture *picture, int kind)
{
	paint_texture(picture, kind);
	picture->opaque = false;
	float across = 0.4f + 0.05f * (float)(kind % 5), down = 0.4f + 0.1f * (float)(kind % 3);
	for (int y = 0; y < picture->height; y++)
		for (int x = 0; x < picture->width; x++)
			if (distance(picture, x, y, across, down) > 0.4f * (float)picture->width)
				picture->colors[y * picture->width + x] = TL_TRANSPARENT;
}
