#include "art.h"

bool art_load(struct art *art, tl_app *app)
{
	const struct {
		tl_image **image;
		const char *path;
	} files[] = {
		{ &art->ship, "ship.png" },
		{ &art->foes[DART], "dart.png" },
		{ &art->foes[WASP], "wasp.png" },
		{ &art->foes[SPINNER], "spinner.png" },
		{ &art->foes[CRUISER], "cruiser.png" },
		{ &art->foes[ROCK], "rock.png" },
		{ &art->foes[UFO], "ufo.png" },
		{ &art->foes[BOSS], "boss.png" },
		{ &art->shard, "shard.png" },
		{ &art->gifts, "gifts.png" },
		{ &art->nebula, "nebula.png" },
		{ &art->ringed_planet, "ringed_planet.png" },
		{ &art->ocean_planet, "ocean_planet.png" },
		{ &art->moon, "moon.png" },
		{ &art->glow, "glow.png" },
		{ &art->star, "star.png" },
		{ &art->shock_wave, "shock_wave.png" },
		{ &art->shield, "shield.png" },
		{ &art->laser, "laser.png" },
		{ &art->bullet, "bullet.png" },
		{ &art->flame, "flame.png" },
		{ &art->comet, "comet.png" },
		{ &art->fireball, "fireball.png" },
		{ &art->letters, "letters.png" },
		{ &art->logo, "logo.png" },
	};
	for (int i = 0; i < LENGTH(files); i++) {
		*files[i].image = tl_image_load(app, files[i].path);
		if (!*files[i].image)
			return false;
	}
	art->font = tl_font_load(app, "round.ttf");
	return art->font != NULL;
}

void draw_sprite(tl_canvas *canvas, const tl_image *image, tl_vec2 at, tl_image_options options)
{
	options.origin = tl_xy(0.5f, 0.5f);
	/* Smoothing costs several times a plain copy, so only what is turned or scaled gets it. */
	if (options.angle != 0 || options.scale.x != 0)
		options.filter = TL_FILTER_BILINEAR;
	tl_draw_image_with(canvas, image, at, &options);
}

void draw_light(tl_canvas *canvas, const tl_image *image, tl_vec2 at, tl_image_options options)
{
	options.blend = TL_BLEND_ADD;
	draw_sprite(canvas, image, at, options);
}

void draw_glow(tl_canvas *canvas, const struct art *art, tl_vec2 at, float size, tl_color color)
{
	/* It is too soft to need smoothing. */
	tl_image_options options = {
		.origin = { 0.5f, 0.5f },
		.scale = { size, size },
		.tint = color,
		.blend = TL_BLEND_ADD,
	};
	tl_draw_image_with(canvas, art->glow, at, &options);
}

tl_rect sheet_cell(const tl_image *sheet, int index)
{
	float side = tl_image_size(sheet).y;
	return (tl_rect){ (float)index * side, 0, side, side };
}
