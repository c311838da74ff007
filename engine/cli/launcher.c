/* The kiosk's list of games. It is a game itself, which the daemon runs like any other. */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <tearless/tearless.h>

#include "base/array.h"
#include "base/log.h"
#include "cli/commands.h"
#include "cli/launcher_tiles.h"
#include "loop/settings.h"

#define WORDS_PER_GAME 3
#define ICON_LOAD_SECONDS 30
/* Nobody may be there to dismiss it. */
#define COMPLAINT_SECONDS 8

struct entry {
	const char *name, *title;
	const char *icon_path; /* "" if there is none, or once it has proved useless */
	tl_surface *icon;
	int icon_side;
};

struct launcher {
	tl_ui *ui;
	const char *title;
	struct entry *games;
	int count, selected;
	char complaint[512];
	float complaint_seconds;
};

static const tl_image *icon_of(tl_app *app, struct entry *game, int side)
{
	if (game->icon_side != side) {
		tl_image *picture = NULL;
		if (*game->icon_path) {
			tl_kiosk_loading(app, ICON_LOAD_SECONDS);
			picture = tl_image_load(NULL, game->icon_path);
		}
		if (*game->icon_path && !picture) {
			log_line("%s", tl_error());
			game->icon_path = "";
		}
		tl_surface_destroy(game->icon);
		game->icon = picture ? icon_from_picture(picture, side)
				     : icon_from_title(game->title, side);
		game->icon_side = side;
		tl_image_destroy(picture);
	}
	return game->icon ? tl_surface_image(game->icon) : NULL;
}

static void offer_games(tl_app *app, struct launcher *launcher)
{
	tl_ui *ui = launcher->ui;
	struct tiling tiling = tiling_for(tl_app_size(app), tl_ui_row_height(ui), launcher->count);
	tl_ui_label_with(
		ui, tiling.heading, launcher->title,
		&(tl_ui_options){ .align = TL_ALIGN_CENTER, .text_scale = tiling.heading_scale });
	tl_ui_options grid = { .columns = tiling.columns,
			       .item_height = tiling.tile_height,
			       .text_scale = tiling.text_scale };
	if (tl_ui_list_with(ui, tiling.grid, &launcher->selected, launcher->count, &grid) &&
	    !tl_kiosk_run(app, launcher->games[launcher->selected].name)) {
		log_line("%s", tl_error());
		snprintf(launcher->complaint, sizeof launcher->complaint, "%s", tl_error());
		launcher->complaint_seconds = COMPLAINT_SECONDS;
	}
	for (int i; tl_ui_next_item(ui, &i);)
		tl_ui_item(ui, launcher->games[i].title,
			   icon_of(app, &launcher->games[i], tiling.icon_side));
}

static void complain(struct launcher *launcher, float dt)
{
	tl_ui *ui = launcher->ui;
	tl_ui_layout rows =
		tl_ui_menu_with(ui, "It cannot start", 4, &(tl_ui_options){ .modal = true });
	tl_ui_label_with(ui, tl_ui_span(&rows, 3), launcher->complaint,
			 &(tl_ui_options){ .align = TL_ALIGN_CENTER });
	launcher->complaint_seconds -= dt;
	if (tl_ui_button_with(ui, tl_ui_next(&rows), "OK", &(tl_ui_options){ .primary = true }) ||
	    tl_ui_back(ui))
		launcher->complaint_seconds = 0;
}

static void update(tl_app *app, void *data, float dt)
{
	struct launcher *launcher = data;
	tl_ui_begin(launcher->ui, app);
	offer_games(app, launcher);
	bool complaining = launcher->complaint_seconds > 0;
	if (complaining)
		complain(launcher, dt);
	tl_ui_end(launcher->ui);
	if (!complaining && !tl_ui_busy(launcher->ui))
		tl_idle(app, INFINITY);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct launcher *launcher = data;
	tl_vec2 size = tl_canvas_size(canvas);
	tl_draw_rect_with(canvas, (tl_rect){ 0, 0, size.x, size.y }, TL_RGB(28, 33, 68),
			  &(tl_paint_options){ .gradient = TL_GRADIENT_LINEAR,
					       .to = { 0, size.y },
					       .to_color = TL_RGB(10, 11, 24) });
	tl_draw_ui(canvas, launcher->ui);
}

static int read_games(struct launcher *launcher, const char *const *words)
{
	int count = 0;
	while (words[count])
		count++;
	if (count == 0)
		return usage_error("launcher", "launcher needs at least one", "NAME TITLE ICON");
	if (count % WORDS_PER_GAME)
		return usage_error("launcher",
				   "a TITLE and an ICON, which may be empty, must follow",
				   words[count - count % WORDS_PER_GAME]);
	launcher->games = allocate(count / WORDS_PER_GAME, sizeof *launcher->games);
	launcher->ui = launcher->games ? tl_ui_create() : NULL;
	if (!launcher->ui) {
		log_line("%s", tl_error());
		return EXIT_FAILURE;
	}
	for (; *words; words += WORDS_PER_GAME)
		launcher->games[launcher->count++] = (struct entry){
			.name = words[0],
			.title = *words[1] ? words[1] : words[0],
			.icon_path = words[2],
		};
	return EXIT_SUCCESS;
}

int launcher_main(int argc, char **argv)
{
	static char name[] = "tearless launcher";
	static const char *const flags[] = { "--title TEXT  the heading. Default: Choose a game",
					     NULL };
	struct launcher launcher = { 0 };
	tl_game game = {
		.name = name,
		.data = &launcher,
		.update = update,
		.draw = draw,
		.flags = flags,
		.arguments = "NAME TITLE ICON [NAME TITLE ICON...]",
	};
	program_invocation_short_name = name;

	/* Read first, so that a mistake never takes the screen. tl_run says the rest. */
	struct settings settings;
	int status = EXIT_SUCCESS;
	if (settings_parse(&settings, &game, argc, argv) && !settings.wants_help &&
	    !settings.wants_version) {
		const char *title = settings_game_flag(&settings, &game, "title");
		launcher.title = title ? title : "Choose a game";
		status = read_games(&launcher, settings.arguments);
	}
	settings_finish(&settings);
	if (status == EXIT_SUCCESS)
		status = tl_run(argc, argv, &game);
	for (int i = 0; i < launcher.count; i++)
		tl_surface_destroy(launcher.games[i].icon);
	free(launcher.games);
	tl_ui_destroy(launcher.ui);
	return status;
}
