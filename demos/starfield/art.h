/* The pictures, and ways to draw them. */
#pragma once

#include "world.h"

struct art {
	tl_image *ship, *foes[FOE_KINDS], *shard, *gifts;
	tl_image *nebula, *ringed_planet, *ocean_planet, *moon;
	tl_image *glow, *star, *shock_wave, *shield, *laser, *bullet, *flame, *comet, *fireball;
	tl_image *letters, *logo;
	tl_font *font;
};

bool art_load(struct art *art, tl_app *app);

/* Centred on `at`. */
void draw_sprite(tl_canvas *canvas, const tl_image *image, tl_vec2 at, tl_image_options options);
/* The same, as light that is added to what is behind it. */
void draw_light(tl_canvas *canvas, const tl_image *image, tl_vec2 at, tl_image_options options);
void draw_glow(tl_canvas *canvas, const struct art *art, tl_vec2 at, float size, tl_color color);
/* One picture of a row of square ones. */
tl_rect sheet_cell(const tl_image *sheet, int index);
