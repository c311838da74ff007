#include "loop/screen.h"

#include <stdlib.h>

#include "raster/pixel.h"

bool screen_is_stale(const struct screen *screen, const struct host_screen *mode)
{
	const struct host_screen *ours = &screen->mode;
	return mode->width &&
	       (mode->width != ours->width || mode->height != ours->height ||
		mode->format != ours->format || mode->panel_rotation != ours->panel_rotation);
}

struct viewport screen_plan(const struct host_screen *mode, const tl_game *game,
			    const struct settings *settings)
{
	struct viewport_wish wish = { .screen_width = mode->width, .screen_height = mode->height };
	if (mode->fitted) {
		struct viewport whole = viewport_plan(&wish);
		if (game->width)
			whole.size = tl_xy((float)game->width, (float)game->height);
		return whole;
	}
	wish.rotation = settings->rotation == UNSET ? mode->panel_rotation : settings->rotation;
	wish.margin = settings->margin;
	wish.width = game->width;
	wish.height = game->height;
	wish.scaling = settings->scaling == UNSET ? game->scaling : (tl_scaling)settings->scaling;
	return viewport_plan(&wish);
}

bool screen_fit(struct screen *screen, const struct host_screen *mode, const tl_game *game,
		const struct settings *settings)
{
	screen->mode = *mode;
	screen->viewport = screen_plan(mode, game, settings);
	screen->presented[0] = screen->presented[1] = 0;
	output_destroy(screen->output);
	screen->output = NULL;

	int width = screen->viewport.frame_width, height = screen->viewport.frame_height;
	tl_surface_options options = {
		.threads = settings->threads ? settings->threads : workers_default_count(),
		.no_simd = settings->no_simd,
	};
	if (screen->surface
		    ? surface_resize(screen->surface, width, height)
		    : (screen->surface = tl_surface_create_with(width, height, &options)) != NULL)
		screen->output = output_create(&screen->viewport, screen->surface);
	return screen->output != NULL;
}

void screen_finish(struct screen *screen)
{
	output_destroy(screen->output);
	tl_surface_destroy(screen->surface);
}

bool screen_has_news(const struct screen *screen, const struct host *host)
{
	const struct bins *bins = &screen->surface->bins;
	return !host->away && host->screen.width && bins->frame &&
	       (host->needs_repaint || bins->last_change > screen->presented[0]);
}

bool screen_present(struct screen *screen, struct host *host)
{
	struct host_buffer buffer;
	if (!host->ops->acquire(host, &buffer))
		return false;
	bool remembered = buffer.age >= 1 && buffer.age <= (int)LENGTH(screen->presented);
	output_update(screen->output,
		      &(struct output_target){ buffer.pixels, buffer.pitch, screen->mode.format,
					       buffer.is_scanout },
		      remembered ? screen->presented[buffer.age - 1] : 0);

	struct box damage[HOST_MAX_DAMAGE];
	int count = output_damage(screen->output, host->needs_repaint ? 0 : screen->presented[0],
				  damage, HOST_MAX_DAMAGE);
	/* A much reduced picture may not sample the tile that changed. */
	if (count == 0)
		damage[count++] = (struct box){ 0, 0, 1, 1 };
	host->ops->present(host, damage, count);
	screen->presented[1] = screen->presented[0];
	screen->presented[0] = screen->surface->bins.frame;
	return true;
}

void screen_copy(struct screen *screen, uint32_t *pixels, int stride)
{
	output_update(screen->output,
		      &(struct output_target){ pixels, stride * sizeof *pixels,
					       .format = PIXEL_XRGB8888 },
		      0);
	for (uint32_t *p = pixels; p < pixels + (size_t)stride * screen->mode.height; p++)
		*p = screen->mode.format == PIXEL_RGB565 ? pixel_from_rgb565(pixel_to_rgb565(*p))
							 : *p | PIXEL_ALPHA;
}

bool screen_save(struct screen *screen, const char *path)
{
	tl_image *shot = tl_image_create(screen->mode.width, screen->mode.height, NULL);
	if (!shot)
		return false;
	screen_copy(screen, shot->bitmap->pixels, shot->bitmap->stride);
	bool saved = tl_image_save_png(shot, path);
	tl_image_destroy(shot);
	return saved;
}
