#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include <tearless/tearless.h>

#include "base/log.h"
#include "cli/commands.h"
#include "cli/picture.h"
#include "loop/settings.h"
#include "render/image.h"

/* A picture that must grow this much is taken for pixel art, and kept crisp. */
#define PIXEL_ART_SCALE 4

struct viewer {
	tl_color background;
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
	if (screen.x != viewer->screen.x || screen.y != viewer->screen.y)
		fit(viewer, screen);
	/* Q by its place, and by its label on layouts that move it. */
	if (tl_key_pressed(app, TL_KEY_ESCAPE) || tl_key_pressed(app, TL_KEY_Q) ||
	    strpbrk(tl_typed(app), "qQ"))
		tl_quit(app, EXIT_SUCCESS);
	tl_idle(app, INFINITY);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct viewer *viewer = data;
	tl_clear(canvas, viewer->background);
	tl_draw_image_in(canvas, viewer->shrunk ? viewer->shrunk : viewer->picture, viewer->place,
			 &(tl_image_options){ .filter = viewer->filter });
}

static int load(struct viewer *viewer, const tl_game *game, const struct settings *settings)
{
	const char *color = settings_game_flag(settings, game, "background");
	if (color && !picture_parse_color(color, &viewer->background))
		return usage_error("view", "--background takes RRGGBB, not", color);
	if (!settings->arguments[0])
		return usage_error("view", "view needs a", "FILE");
	if (settings->arguments[1])
		return usage_error("view", "view shows one file, so does not take",
				   settings->arguments[1]);
	viewer->picture = picture_of_file(settings->arguments[0], viewer->background);
	if (!viewer->picture)
		log_line("%s", tl_error());
	return viewer->picture ? EXIT_SUCCESS : EXIT_FAILURE;
}

int view_main(int argc, char **argv)
{
	static char name[] = "tearless view";
	static const char *const flags[] = {
		"--background RRGGBB  the colour under and around it. Default: black",
		NULL,
	};
	struct viewer viewer = { .background = TL_BLACK };
	tl_game game = {
		.name = name,
		.data = &viewer,
		.update = update,
		.draw = draw,
		.flags = flags,
		.arguments = "FILE",
		.hide_cursor = true,
	};
	program_invocation_short_name = name;

	/* The file is read first, so that a bad one never takes the screen. tl_run says the rest.
	 */
	struct settings settings;
	bool shows = settings_parse(&settings, &game, argc, argv) && !settings.wants_help &&
		     !settings.wants_version;
	int status = shows ? load(&viewer, &game, &settings) : EXIT_SUCCESS;
	settings_finish(&settings);
	if (status == EXIT_SUCCESS)
		status = tl_run(argc, argv, &game);
	tl_image_destroy(viewer.shrunk);
	tl_image_destroy(viewer.picture);
	return status;
}
