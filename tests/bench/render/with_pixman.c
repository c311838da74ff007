#include <math.h>
#include <pixman.h>

#include "round.h"

struct player {
	uint32_t *screen;
	pixman_image_t *target, *ink, **images;
	pixman_glyph_cache_t *cache;
	const void **cached;
	pixman_glyph_t *run;
};

static uint32_t premultiply(tl_color color)
{
	uint32_t pixel = color & 0xff000000;
	for (int shift = 0; shift < 24; shift += 8)
		pixel |= ((color >> shift & 255) * (color >> 24) + 127) / 255 << shift;
	return pixel;
}

static pixman_image_t *create_image(const struct picture *picture, pixman_format_code_t format)
{
	pixman_image_t *image =
		must(pixman_image_create_bits(format, picture->width, picture->height, NULL, 0),
		     "a pixman image");
	const tl_color *color = picture->colors;
	for (int y = 0; y < picture->height; y++) {
		uint32_t *row =
			pixman_image_get_data(image) + y * pixman_image_get_stride(image) / 4;
		for (int x = 0; x < picture->width; x++, color++)
			if (format == PIXMAN_a8)
				((uint8_t *)row)[x] = *color >> 24;
			else
				row[x] = premultiply(*color);
	}
	return image;
}

static void cache_glyphs(struct player *player, const struct scene *scene)
{
	pixman_color_t color = { (TEXT_COLOR >> 16 & 255) * 257, (TEXT_COLOR >> 8 & 255) * 257,
				 (TEXT_COLOR & 255) * 257, 0xffff };
	player->ink = must(pixman_image_create_solid_fill(&color), "pixman's ink");
	player->cache = must(pixman_glyph_cache_create(), "pixman's glyph cache");
	player->cached = zeroed(scene->picture_count, sizeof *player->cached);
	player->run = zeroed(LINES * LINE_GLYPHS, sizeof *player->run);
	pixman_glyph_cache_freeze(player->cache);
	for (int i = 0; i < scene->picture_count; i++)
		player->cached[i] = pixman_glyph_cache_insert(
			player->cache, NULL, &scene->pictures[i], 0, 0, player->images[i]);
}

static void draw_glyphs(struct player *player, const struct scene *scene)
{
	for (int i = 0; i < scene->item_count; i++) {
		const struct item *item = &scene->items[i];
		player->run[i] =
			(pixman_glyph_t){ item->x, item->y, player->cached[item->picture] };
	}
	pixman_composite_glyphs_no_mask(PIXMAN_OP_OVER, player->ink, player->target, 0, 0, 0, 0,
					player->cache, scene->item_count, player->run);
}

static void blit(struct player *player, const struct picture *picture, const struct item *item)
{
	pixman_image_t *image = player->images[item->picture];
	bool inside = item->x >= 0 && item->y >= 0 && item->x + picture->width <= SCREEN_WIDTH &&
		      item->y + picture->height <= SCREEN_HEIGHT;
	/* This spares the search for a fast path, but neither clips nor exists everywhere. */
	if (picture->opaque && inside &&
	    pixman_blt(pixman_image_get_data(image), player->screen, picture->width, SCREEN_WIDTH,
		       32, 32, 0, 0, item->x, item->y, picture->width, picture->height))
		return;
	pixman_image_composite32(picture->opaque ? PIXMAN_OP_SRC : PIXMAN_OP_OVER, image, NULL,
				 player->target, 0, 0, 0, 0, item->x, item->y, picture->width,
				 picture->height);
}

static void rotate(struct player *player, const struct picture *picture, const struct item *item)
{
	pixman_image_t *image = player->images[item->picture];
	double c = cosf(item->angle), s = sinf(item->angle);
	int half = picture->width / 2, reach = (int)ceil(half * (fabs(c) + fabs(s)));
	/* From the box around the turned picture, back into the picture. */
	pixman_transform_t transform;
	pixman_transform_from_pixman_f_transform(
		&transform, &(pixman_f_transform_t){ { { c, s, half - reach * (c + s) },
						       { -s, c, half - reach * (c - s) },
						       { 0, 0, 1 } } });
	pixman_image_set_transform(image, &transform);
	pixman_image_composite32(PIXMAN_OP_OVER, image, NULL, player->target, 0, 0, 0, 0,
				 item->x + half - reach, item->y + half - reach, 2 * reach,
				 2 * reach);
}

static void fill_screen(struct player *player, const struct item *item, enum job job)
{
	static const pixman_transform_t turn = { {
		{ 0, pixman_fixed_1, 0 },
		{ -pixman_fixed_1, 0, SCREEN_WIDTH * pixman_fixed_1 },
		{ 0, 0, pixman_fixed_1 },
	} };
	static const pixman_transform_t upscale = { {
		{ pixman_fixed_1 / UPSCALE, 0, 0 },
		{ 0, pixman_fixed_1 / UPSCALE, 0 },
		{ 0, 0, pixman_fixed_1 },
	} };
	pixman_image_t *image = player->images[item->picture];
	pixman_image_set_transform(image, job == JOB_TURN ? &turn : &upscale);
	pixman_image_composite32(PIXMAN_OP_SRC, image, NULL, player->target, 0, 0, 0, 0, 0, 0,
				 SCREEN_WIDTH, SCREEN_HEIGHT);
}

static void draw(void *data, const struct scene *scene)
{
	struct player *player = data;
	enum job job = scene->recipe->job;
	if (scene->clears)
		pixman_fill(player->screen, SCREEN_WIDTH, 32, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT,
			    CLEAR_COLOR);
	if (job == JOB_TEXT) {
		draw_glyphs(player, scene);
		return;
	}
	for (const struct item *item = scene->items; item < scene->items + scene->item_count;
	     item++)
		if (job == JOB_ROTATE || job == JOB_ROTATE_SMOOTH)
			rotate(player, &scene->pictures[item->picture], item);
		else if (job == JOB_UPSCALE || job == JOB_TURN)
			fill_screen(player, item, job);
		else
			blit(player, &scene->pictures[item->picture], item);
}

static void load(struct player *player, const struct scene *scene)
{
	enum job job = scene->recipe->job;
	player->screen = screen_create();
	player->target = must(pixman_image_create_bits(PIXMAN_x8r8g8b8, SCREEN_WIDTH, SCREEN_HEIGHT,
						       player->screen, SCREEN_WIDTH * 4),
			      "pixman's screen");
	player->images = zeroed(scene->picture_count, sizeof(pixman_image_t *));
	for (int i = 0; i < scene->picture_count; i++) {
		const struct picture *picture = &scene->pictures[i];
		pixman_format_code_t format = picture->opaque ? PIXMAN_x8r8g8b8 : PIXMAN_a8r8g8b8;
		player->images[i] = create_image(picture, job == JOB_TEXT ? PIXMAN_a8 : format);
		if (job == JOB_ROTATE_SMOOTH)
			pixman_image_set_filter(player->images[i], PIXMAN_FILTER_BILINEAR, NULL, 0);
	}
	if (job == JOB_TEXT)
		cache_glyphs(player, scene);
}

static void unload(struct player *player, const struct scene *scene)
{
	if (player->cache) {
		pixman_glyph_cache_thaw(player->cache);
		pixman_glyph_cache_destroy(player->cache);
		pixman_image_unref(player->ink);
	}
	for (int i = 0; i < scene->picture_count; i++)
		pixman_image_unref(player->images[i]);
	pixman_image_unref(player->target);
	free(player->images);
	free(player->cached);
	free(player->run);
}

void play_pixman(struct round *round)
{
	struct player player = { 0 };
	load(&player, round->scene);
	round_time(round, draw, &player);
	unload(&player, round->scene);
	round_take_screen(round, player.screen);
}
