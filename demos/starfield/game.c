#include "game.h"

#include "autopilot.h"

#define MOURNING_TIME 1.5f /* so that a frantic last press does not skip the score */
#define GAME_OVER_TIME 6

static void enter(struct game *game, enum state state)
{
	game->state = state;
	game->state_time = 0;
}

/* The title shows off the best part: a well-armed ship against a boss. */
static void show_title(struct game *game)
{
	world_init(&game->world, tl_random_bits(&game->world.random));
	game->world.wave = WAVES_PER_BOSS;
	game->world.ship.guns = MAX_GUNS;
	enter(game, TITLE);
}

/* The ship stays where it is, so that the player takes it over in flight. */
static void play(struct game *game)
{
	tl_vec2 at = game->world.ship.body.at;
	world_init(&game->world, tl_random_bits(&game->world.random));
	game->world.ship.body = body_at(at, tl_xy(0, 0));
	game->world.ship.shield = 2;
	enter(game, PLAYING);
}

void game_init(struct game *game, uint64_t seed)
{
	*game = (struct game){ .world.random = { seed } };
	show_title(game);
}

static void change_state(struct game *game, struct intent intent)
{
	bool dead = game->world.ship.lives == 0;
	bool start = intent.start || intent.pause;
	switch (game->state) {
	case TITLE:
		if (start || tl_vec2_length(intent.controls.steer) > 0)
			play(game);
		else if (dead || game->state_time > TITLE_SHOW_TIME)
			show_title(game);
		else if (intent.browsing)
			game->state_time = 0;
		break;
	case PLAYING:
		if (dead || intent.pause)
			enter(game, dead ? GAME_OVER : PAUSED);
		break;
	case PAUSED:
		if (start)
			enter(game, PLAYING);
		break;
	case GAME_OVER:
		if (start && game->state_time > MOURNING_TIME)
			play(game);
		else if (game->state_time > GAME_OVER_TIME)
			show_title(game);
		break;
	}
}

bool game_update(struct game *game, struct intent intent, float dt)
{
	if (intent.back && game->state == TITLE)
		return false;
	if (intent.back)
		show_title(game);
	else
		change_state(game, intent);
	if (game->state == PAUSED)
		return true;

	struct world *world = &game->world;
	game->state_time += dt;
	world_update(world, game->state == TITLE ? autopilot(world) : intent.controls, dt);
	if (game->state != TITLE && world->score > game->best_score)
		game->best_score = world->score;
	return true;
}
