/* Reads the levels before the display is taken, and then joins the parts. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hud.h"
#include "player.h"
#include "sounds.h"
#include "xsb.h"

struct sokoban {
	struct game game;
	struct player player;
	struct room room;
	struct hud hud;
	struct sounds sounds;
};

static void list_levels(const struct collection *collection)
{
	for (int i = 0; i < collection->count; i++) {
		const struct level *level = &collection->levels[i];
		printf("%d\t%dx%d\t%d\t%s\n", i + 1, level->width, level->height, level->boxes,
		       level->title);
	}
}

static bool prepare(const tl_app *app, void *data)
{
	struct game *game = &((struct sokoban *)data)->game;
	const char *path = tl_argument(app, 0);
	if (tl_argument(app, 1))
		return tl_fail("sokoban reads one file of levels at a time. Name only one.");
	if (path ? !xsb_read(&game->collection, path)
		 : !xsb_parse(&game->collection, "own levels", own_levels, strlen(own_levels)))
		return false;
	if (tl_flag(app, "list")) {
		list_levels(&game->collection);
		exit(fflush(stdout) ? EXIT_FAILURE : EXIT_SUCCESS);
	}
	int number = 1;
	if (!tl_flag_int(app, "level", &number, 1, game->collection.count))
		return false;
	game->level = number - 1;
	return true;
}

static int first_unsolved(const struct collection *collection, const tl_app *app)
{
	for (int i = 0; i < collection->count; i++)
		if (!game_best(app, &collection->levels[i]))
			return i;
	return 0;
}

static void follow_keeper(struct sokoban *s, const tl_app *app, float dt)
{
	room_update(&s->room, game_keeper(&s->game), hud_space(tl_app_size(app)), dt);
}

static bool start(tl_app *app, void *data)
{
	struct sokoban *s = data;
	struct game *game = &s->game;
	if (!keeper_hire(&game->keeper) || !keeper_hire(&game->autopilot.keeper) ||
	    !room_load(&s->room, app) || !hud_load(&s->hud, app) || !sounds_load(&s->sounds, app) ||
	    !player_bind(app))
		return false;
	bool chosen = tl_flag(app, "level");
	game_play(game, app, chosen ? game->level : first_unsolved(&game->collection, app));
	if (!chosen && !tl_argument(app, 0))
		game_watch(game);
	s->player.held = NOWHERE;
	follow_keeper(s, app, 0);
	return true;
}

static void stop(tl_app *app, void *data)
{
	struct sokoban *s = data;
	tl_ui_destroy(s->hud.ui);
	room_finish(&s->room);
	keeper_dismiss(&s->game.keeper);
	keeper_dismiss(&s->game.autopilot.keeper);
}

static void update(tl_app *app, void *data, float dt)
{
	struct sokoban *s = data;
	bool touched = tl_any_pressed(app), was_watching = s->game.scene == WATCHING;
	if (!hud_update(&s->hud, &s->game, app) && s->game.scene == PLAYING)
		player_update(&s->player, &s->game, &s->room, app, dt);
	/* The press that chose "Watch" must not also end it. */
	game_update(&s->game, app, touched && (was_watching || s->game.scene != WATCHING), dt);
	if (s->game.keeper.set_down && s->game.scene != WATCHING)
		tl_pad_rumble(app, 0, 0.2f, 0.4f, 0.06f);
	follow_keeper(s, app, dt);
	sounds_update(&s->sounds, app, &s->game);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct sokoban *s = data;
	room_draw(canvas, &s->room, game_keeper(&s->game));
	hud_draw(canvas, &s->hud, &s->game);
}

int main(int argc, char **argv)
{
	static const char *const flags[] = {
		"--level N  where to start. Default: the first that is not solved",
		"--list  print each level's number, size, boxes and title, and quit",
		NULL,
	};
	static struct sokoban s;
	int status = tl_run(argc, argv,
			    &(tl_game){ .name = "sokoban",
					.flags = flags,
					.arguments = "[FILE.xsb]",
					.prepare = prepare,
					.start = start,
					.update = update,
					.draw = draw,
					.stop = stop,
					.data = &s });
	collection_finish(&s.game.collection);
	return status;
}
