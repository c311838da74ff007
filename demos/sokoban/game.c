#include "game.h"

#include <inttypes.h>
#include <stdio.h>

/* Seconds with no input before the autopilot shows itself: at first, and once somebody came. */
#define FIRST_WAIT 3
#define LATER_WAIT 120

struct save_name {
	char text[TL_SAVE_MAX_NAME + 1];
};

static struct save_name name_of_best(const struct level *level)
{
	struct save_name name;
	snprintf(name.text, sizeof name.text, "best-%016" PRIx64, level_fingerprint(level));
	return name;
}

int game_best(const tl_app *app, const struct level *level)
{
	struct save_name name = name_of_best(level);
	int64_t best = tl_saved_int(app, name.text, 0);
	return best > 0 && best <= PUZZLE_MAX_MOVES ? (int)best : 0;
}

void game_play(struct game *game, tl_app *app, int level)
{
	game->scene = PLAYING;
	game->level = level % game->collection.count;
	game->since_win = 0;
	keeper_enter(&game->keeper, &game->collection.levels[game->level]);
	game->best = game_best(app, game->keeper.puzzle.level);
}

void game_watch(struct game *game)
{
	game->scene = WATCHING;
	/* It does not give away the level that somebody is thinking about. */
	autopilot_start(&game->autopilot, &game->collection, game->level + game->has_had_input);
}

const struct keeper *game_keeper(const struct game *game)
{
	return game->scene == WATCHING ? &game->autopilot.keeper : &game->keeper;
}

static void win(struct game *game, tl_app *app)
{
	const struct puzzle *puzzle = &game->keeper.puzzle;
	game->scene = WON;
	game->is_record = puzzle->moves < game->best;
	if (game->is_record || !game->best) {
		struct save_name name = name_of_best(puzzle->level);
		game->best = puzzle->moves;
		tl_save_int(app, name.text, game->best);
	}
}

void game_update(struct game *game, tl_app *app, bool touched, float dt)
{
	game->has_had_input |= touched;
	if (game->scene == WATCHING && touched)
		game->scene = PLAYING;
	else if (game->scene != WATCHING &&
		 tl_seconds_alone(app) > (game->has_had_input ? LATER_WAIT : FIRST_WAIT))
		game_watch(game);

	if (game->scene == WATCHING)
		autopilot_update(&game->autopilot, dt);
	else
		keeper_update(&game->keeper, dt);
	if (game->scene == PLAYING && keeper_has_won(&game->keeper))
		win(game, app);
	if (game->scene == WON)
		game->since_win += dt;
}
