#include "cli/map_viewer.h"

#include <tearless/game.h>
#include <tearless/input.h>
#include <tearless/view.h>

#include "world/map/map.h"

#define MOST_ZOOM 32
/* A map with more than this many cells is not shown all at once: that would take too long. */
#define MOST_CELLS_IN_VIEW 100000
#define SCREENS_PER_SECOND 0.75f

void map_viewer_init(struct map_viewer *viewer, tl_map *map)
{
	*viewer = (struct map_viewer){ .map = map };
	for (size_t i = 0; i < map->contents->tilesets.count; i++) {
		const struct tileset *tileset = map->contents->tilesets.items[i];
		for (int k = 0; k < tileset->public.tile_count; k++)
			viewer->animated |= tileset->tiles[k].public.frame_count > 1;
	}
}

static void set_zoom(struct map_viewer *viewer, float zoom)
{
	const tl_map_info *info = tl_map_get_info(viewer->map);
	float cell = (float)info->cell_width * (float)info->cell_height, least = 1.0f / 256;
	if ((double)info->columns * info->rows > MOST_CELLS_IN_VIEW)
		least = sqrtf(viewer->screen.x * viewer->screen.y / cell / MOST_CELLS_IN_VIEW);
	viewer->zoom = tl_clamp(zoom, fminf(least, 1), MOST_ZOOM);
}

static void fit(struct map_viewer *viewer)
{
	tl_rect all = tl_map_get_info(viewer->map)->bounds;
	float zoom = fminf(viewer->screen.x / fmaxf(all.width, 1),
			   viewer->screen.y / fmaxf(all.height, 1));
	set_zoom(viewer, zoom > 1 ? floorf(zoom) : zoom);
	viewer->camera = tl_xy(all.x + all.width / 2, all.y + all.height / 2);
}

bool map_viewer_update(struct map_viewer *viewer, const tl_app *app, float dt)
{
	tl_vec2 screen = tl_app_size(app), move = tl_action_direction(app, 0);
	const char *typed = tl_typed_text(app);
	if (screen.x != viewer->screen.x || screen.y != viewer->screen.y || strchr(typed, '0')) {
		viewer->screen = screen;
		fit(viewer);
	}
	float steps = (strpbrk(typed, "+=") != NULL) - (strchr(typed, '-') != NULL) -
		      tl_mouse_wheel(app).y;
	if (steps != 0)
		set_zoom(viewer, viewer->zoom * (steps > 0 ? 2 : 0.5f));
	viewer->parallax ^= strpbrk(typed, "pP") != NULL;
	viewer->camera =
		tl_vec2_add(viewer->camera,
			    tl_vec2_scale(move, screen.y * SCREENS_PER_SECOND * dt / viewer->zoom));
	viewer->time += dt;
	return viewer->animated || move.x != 0 || move.y != 0;
}

void map_viewer_draw(const struct map_viewer *viewer, tl_canvas *canvas)
{
	tl_canvas *view =
		tl_view(canvas, &(tl_view_options){ .camera = viewer->camera,
						    .anchor = tl_vec2_scale(viewer->screen, 0.5f),
						    .zoom = viewer->zoom });
	tl_draw_map_with(view, viewer->map,
			 &(tl_map_options){ .time = viewer->time,
					    .filter = viewer->zoom < 1 ? TL_FILTER_BILINEAR
								       : TL_FILTER_NEAREST,
					    .no_parallax = !viewer->parallax });
}
