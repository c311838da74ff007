#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include <tearless/tearless.h>

#include "base/log.h"
#include "cli/commands.h"
#include "cli/map_viewer.h"
#include "cli/picture.h"
#include "cli/picture_flags.h"
#include "loop/settings.h"
#include "render/image.h"

/* A picture that must grow this much is taken for pixel art, and kept crisp. */
#define PIXEL_ART_SCALE 4

struct viewer {
	tl_color background;
	struct map_viewer of_map; /* if the file is a map; the rest is for a picture */
	tl_image *picture;
	tl_image *shrunk; /* if the screen is smaller than the picture */
	tl_vec2 screen;
	tl_rect place;
	tl_filter filter;
};

static void fit(struct viewer *viewer, tl_vec2 screen)
{
	tl_vec2 size = tl_image_size(viewer->picture);
	float scale = fminf(screen.x / size.x, screen.y / size.y);
	viewer->filter = scale >= PIXEL_ART_SCALE ? TL_FILTER_NEAREST : TL_FILTER_BILINEAR;
	if (viewer->filter == TL_FILTER_NEAREST)
		scale = floorf(scale);
	size = tl_xy(fmaxf(roundf(size.x * scale), 1), fmaxf(roundf(size.y * scale), 1));
	viewer->screen = screen;
	viewer->place = (tl_rect){ floorf((screen.x - size.x) / 2), floorf((screen.y - size.y) / 2),
				   size.x, size.y };
	tl_image_destroy(viewer->shrunk);
	viewer->shrunk = scale < 1 ? image_shrink(viewer->picture, (int)size.x, (int)size.y) : NULL;
}

static void update(tl_app *app, void *data, float dt)
{
	struct viewer *viewer = data;
	tl_vec2 screen = tl_app_size(app);
	bool moves = false;
	if (viewer->of_map.map)
		moves = map_viewer_update(&viewer->of_map, app, dt);
	else if (screen.x != viewer->screen.x || screen.y != viewer->screen.y)
		fit(viewer, screen);
	/* Q by its place, and by its label on layouts that move it. */
	if (tl_key_pressed(app, TL_KEY_ESCAPE) || tl_key_pressed(app, TL_KEY_Q) ||
	    strpbrk(tl_typed_text(app), "qQ"))
		tl_quit(app, EXIT_SUCCESS);
	if (!moves)
		tl_idle(app, INFINITY);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct viewer *viewer = data;
	tl_clear(canvas, viewer->background);
	if (viewer->of_map.map)
		map_viewer_draw(&viewer->of_map, canvas);
	else
		tl_draw_image_in_with(canvas, viewer->shrunk ? viewer->shrunk : viewer->picture,
				      viewer->place,
				      &(tl_image_options){ .filter = viewer->filter });
}

static bool load_map(struct viewer *viewer, const char *path, bool own_background)
{
	tl_map *map = tl_map_load(NULL, path);
	if (!map)
		return false;
	map_viewer_init(&viewer->of_map, map);
	tl_color own = tl_map_get_info(map)->background;
	if (own_background)
		viewer->background =
			tl_color_mix(TL_BLACK, own | TL_BLACK, (float)(own >> 24) / 255);
	return true;
}

static int load(struct viewer *viewer, const tl_game *game, const struct settings *settings,
		char **argv)
{
	const char *color = settings_game_flag(settings, game, "background");
	if (color && !picture_parse_color(color, &viewer->background))
		return usage_error("view", "--background takes RRGGBB, not", color);
	if (!settings->arguments[0])
		return usage_error("view", "view needs a", "FILE");
	if (settings->arguments[1])
		return usage_error("view", "view shows one file, so does not take",
				   settings->arguments[1]);
	const char *path = settings->arguments[0];
	if (picture_is_model(path))
		return picture_hand_over_model(path, argv);
	static const char *const for_models[] = { "clip", "turn", "tilt", "allow-missing" };
	for (size_t i = 0; i < LENGTH(for_models); i++)
		if (settings_game_flag(settings, game, for_models[i]))
			return picture_refuse_flag("view", for_models[i]);
	if (picture_is_map(path)
		    ? load_map(viewer, path, !color)
		    : (viewer->picture = picture_of_file(path, viewer->background)) != NULL)
		return EXIT_SUCCESS;
	log_line("%s", tl_error());
	return EXIT_FAILURE;
}

int view_main(int argc, char **argv)
{
	static char name[] = "tearless view";
	struct viewer viewer = { .background = TL_BLACK };
	tl_game game = {
		.name = name,
		.data = &viewer,
		.update = update,
		.draw = draw,
		.flags = view_flags,
		.arguments = "FILE",
		.hide_cursor = true,
	};
	program_invocation_short_name = name;

	/* The file is read first, so a bad one never takes the screen. tl_run says the rest. */
	struct settings settings;
	bool shows = settings_parse(&settings, &game, argc, argv) && !settings.wants_help &&
		     !settings.wants_version;
	int status = shows ? load(&viewer, &game, &settings, argv) : EXIT_SUCCESS;
	settings_finish(&settings);
	if (status == EXIT_SUCCESS)
		status = tl_run(argc, argv, &game);
	tl_map_destroy(viewer.of_map.map);
	tl_image_destroy(viewer.shrunk);
	tl_image_destroy(viewer.picture);
	return status;
}
