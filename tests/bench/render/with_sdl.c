#include "round.h"
#include "sdl_names.h"

struct player {
	SDL_Surface *target, **surfaces;
	/* Only its software renderer can turn a picture. */
	SDL_Renderer *renderer;
	SDL_Texture **textures;
};

static void *from_sdl(void *made)
{
	if (!made)
		errx(EXIT_FAILURE, "SDL: %s", SDL_GetError());
	return made;
}

static SDL_Surface *wrap(uint32_t *pixels, int width, int height, bool opaque)
{
	SDL_Surface *surface = from_sdl(SDL_CreateSurfaceFrom(
		width, height, opaque ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_ARGB8888, pixels,
		width * 4));
	SDL_SetSurfaceBlendMode(surface, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
	return surface;
}

static void create_textures(struct player *player, const struct scene *scene)
{
	bool smooth = scene->recipe->job == JOB_ROTATE_SMOOTH;
	player->renderer = from_sdl(SDL_CreateSoftwareRenderer(player->target));
	player->textures = zeroed(scene->picture_count, sizeof(SDL_Texture *));
	for (int i = 0; i < scene->picture_count; i++) {
		player->textures[i] = from_sdl(
			SDL_CreateTextureFromSurface(player->renderer, player->surfaces[i]));
		SDL_SetTextureScaleMode(player->textures[i],
					smooth ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST);
	}
}

static void rotate(struct player *player, const struct picture *picture, const struct item *item,
		   enum job job)
{
	SDL_FRect place = { item->x, item->y, picture->width, picture->height };
	double degrees = item->angle * 180 / TL_PI;
	if (job == JOB_TURN) {
		place.x = (SCREEN_WIDTH - place.w) / 2;
		place.y = (SCREEN_HEIGHT - place.h) / 2;
		degrees = 90;
	}
	SDL_RenderTextureRotated(player->renderer, player->textures[item->picture], NULL, &place,
				 degrees, NULL, SDL_FLIP_NONE);
}

static void draw(void *data, const struct scene *scene)
{
	struct player *player = data;
	if (scene->clears)
		SDL_FillSurfaceRect(player->target, NULL, CLEAR_COLOR);
	for (const struct item *item = scene->items; item < scene->items + scene->item_count;
	     item++)
		if (player->renderer)
			rotate(player, &scene->pictures[item->picture], item, scene->recipe->job);
		else if (scene->recipe->job == JOB_UPSCALE)
			SDL_BlitNearest(player->surfaces[item->picture], player->target);
		else
			SDL_BlitSurface(player->surfaces[item->picture], NULL, player->target,
					&(SDL_Rect){ .x = item->x, .y = item->y });
	if (player->renderer)
		SDL_FlushRenderer(player->renderer);
}

void play_sdl(struct round *round)
{
	const struct scene *scene = round->scene;
	enum job job = scene->recipe->job;
	uint32_t *screen = screen_create();
	struct player player = {
		.target = wrap(screen, SCREEN_WIDTH, SCREEN_HEIGHT, true),
		.surfaces = zeroed(scene->picture_count, sizeof(SDL_Surface *)),
	};
	for (int i = 0; i < scene->picture_count; i++) {
		const struct picture *picture = &scene->pictures[i];
		player.surfaces[i] =
			wrap(picture->colors, picture->width, picture->height, picture->opaque);
		SDL_SetSurfaceRLE(player.surfaces[i], round->rle && !picture->opaque);
	}
	if (job == JOB_ROTATE || job == JOB_ROTATE_SMOOTH || job == JOB_TURN)
		create_textures(&player, scene);

	round_time(round, draw, &player);

	if (player.renderer)
		SDL_DestroyRenderer(player.renderer);
	for (int i = 0; i < scene->picture_count; i++)
		SDL_DestroySurface(player.surfaces[i]);
	SDL_DestroySurface(player.target);
	free(player.surfaces);
	free(player.textures);
	round_take_screen(round, screen);
}
