#include "sounds.h"

#define WATCHING_VOLUME 0.35f

bool sounds_load(struct sounds *sounds, tl_app *app)
{
	static const char *const files[SOUND_COUNT] = {
		"step.ogg",  "push.ogg", "set-down.ogg", "on-mark.ogg",
		"stuck.ogg", "undo.ogg", "won.ogg",
	};
	for (int i = 0; i < SOUND_COUNT; i++)
		if (!(sounds->all[i] = tl_sound_load(app, files[i])))
			return false;
	return true;
}

static enum sound of_crate(const struct keeper *keeper)
{
	const struct puzzle *puzzle = &keeper->puzzle;
	if (puzzle->cells[puzzle->keeper + level_offset(puzzle->level, keeper->facing)] & GOAL)
		return SOUND_ON_MARK;
	return puzzle_is_lost(puzzle) ? SOUND_STUCK : SOUND_SET_DOWN;
}

static void follow(const struct sounds *sounds, tl_app *app, const struct keeper *keeper)
{
	int moves = keeper->puzzle.moves;
	/* His left foot is a little heavier than his right. */
	if (moves > sounds->moves)
		tl_play_sound_with(app, sounds->all[keeper->pushing ? SOUND_PUSH : SOUND_STEP],
				   &(tl_voice_options){ .pitch = moves % 2 ? 0.92f : 1.06f });
	if (moves < sounds->moves)
		tl_play_sound(app, sounds->all[SOUND_UNDO]);
	if (keeper->set_down)
		tl_play_sound(app, sounds->all[of_crate(keeper)]);
	if (keeper_has_won(keeper) && !sounds->had_won)
		tl_play_sound(app, sounds->all[SOUND_WON]);
}

void sounds_update(struct sounds *sounds, tl_app *app, const struct game *game)
{
	const struct keeper *keeper = game_keeper(game);
	tl_bus_set_volume(app, TL_BUS_ALL, game->scene == WATCHING ? WATCHING_VOLUME : 1, 0);
	if (keeper == sounds->keeper && keeper->puzzle.level == sounds->level)
		follow(sounds, app, keeper);
	sounds->keeper = keeper;
	sounds->level = keeper->puzzle.level;
	sounds->moves = keeper->puzzle.moves;
	sounds->had_won = keeper_has_won(keeper);
}
