#include "game.h"

bool game_start(struct game *game, const tl_map *map, bool played)
{
	game->autopilot = (struct autopilot){ 0 };
	game->played = played;
	game->paused = false;
	return world_start(&game->world, map);
}

bool game_shows_title(const struct game *game)
{
	return !game->played &&
	       (game->alone < MENU_SECONDS || game->world.ticks < MENU_SECONDS * TICK_RATE);
}

bool game_is_over(const struct game *game)
{
	return game->world.ticks - game->world.run_ticks > ENDING_TICKS;
}

static void keep_records(struct game *game)
{
	const struct world *world = &game->world;
	if (world->coins > game->best_coins)
		game->best_coins = world->coins;
	if (game->best_ticks == 0 || world->run_ticks < game->best_ticks)
		game->best_ticks = world->run_ticks;
}

bool game_update(struct game *game, struct controls controls, float alone)
{
	struct world *world = &game->world;
	game->alone = alone;
	bool deserted = alone > DESERTED_SECONDS * (game->paused ? 10 : 1);
	bool shown = world->ticks - world->run_ticks > 3 * ENDING_TICKS ||
		     world->ticks > LONGEST_SHOW_TICKS;
	if (game->played ? deserted : shown)
		return game_start(game, world->map, false);
	if (game->paused)
		return true;

	world_update(world, game->played ? controls : autopilot_play(&game->autopilot, world));
	if (game->played && world->outcome == WON)
		keep_records(game);
	return true;
}
