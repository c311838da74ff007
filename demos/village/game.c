#include "game.h"

#include "autopilot.h"

#define TITLE_HOUR 18 /* so that the title soon shows the dusk */
#define TITLE_ERRANDS 3
#define TITLE_FEAST_TIME 20

static void enter(struct game *game, enum state state)
{
	game->state = state;
	game->state_time = 0;
}

static void begin(struct game *game, enum state state)
{
	struct day *day = &game->day;
	day_init(day, day->town, state == TITLE ? TITLE_ERRANDS : game->errand_count,
		 state == TITLE ? TITLE_HOUR : NOON, tl_random_bits(&day->crowd.random));
	enter(game, state);
}

void game_init(struct game *game, struct town *town, uint64_t seed)
{
	*game = (struct game){ .errand_count = MOST_ERRANDS,
			       .day = { .town = town, .crowd.random = { seed } } };
	begin(game, TITLE);
}

bool game_has_menu(const struct game *game)
{
	bool is_early = (game->day.hour - TITLE_HOUR) * SECONDS_AN_HOUR < TITLE_MENU_TIME;
	return game->state == PAUSED ||
	       (game->state == TITLE && (is_early || game->alone < TITLE_MENU_TIME)) ||
	       (game->state == ENDED && game->state_time > ENDING_TIME);
}

static void update_title(struct game *game, struct intent intent)
{
	if (intent.play || (intent.pressed && !game_has_menu(game)))
		begin(game, PLAYING);
	else if (!day_is_over(&game->day))
		game->state_time = 0;
	else if (game->state_time > TITLE_FEAST_TIME)
		begin(game, TITLE);
}

static void change_state(struct game *game, struct intent intent)
{
	if (game->state == TITLE)
		update_title(game, intent);
	else if (intent.leave || intent.alone > IDLE_TIME * (game->state == PAUSED ? 10 : 1))
		begin(game, TITLE);
	else if (game->state == PLAYING && day_is_over(&game->day))
		enter(game, ENDED);
	else if (game->state == PLAYING && intent.pause)
		enter(game, PAUSED);
	else if (game->state == PAUSED && (intent.play || intent.pause))
		enter(game, PLAYING);
	else if (game->state == ENDED && intent.play)
		begin(game, PLAYING);
}

void game_update(struct game *game, struct intent intent, float dt)
{
	change_state(game, intent);
	game->state_time += dt;
	game->alone = intent.alone;
	if (game->state != PAUSED)
		day_update(&game->day,
			   game->state == TITLE ? autopilot(&game->day) : intent.controls, dt);
}
