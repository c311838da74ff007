/* Joins the parts: input becomes an intent, the rules answer it, and the rest draw the result. */
#include <inttypes.h>
#include <stdio.h>

#include "fight.h"
#include "hud.h"
#include "player.h"
#include "sky.h"

#define TICK_RATE 60

struct starfield {
	struct art art;
	struct player player;
	struct game game;
	struct effects effects;
	double time;
};

static bool start(tl_app *app, void *data)
{
	struct starfield *s = data;
	game_init(&s->game, tl_random_bits(tl_app_random(app)));
	s->effects.random.state = tl_random_bits(tl_app_random(app));
	return art_load(&s->art, app) && player_bind(app);
}

static void trace(uint64_t tick, const struct game *game)
{
	static const char *const names[] = {
		[TITLE] = "title", [PLAYING] = "playing", [PAUSED] = "paused", [GAME_OVER] = "over"
	};
	const struct world *world = &game->world;
	printf("tick=%" PRIu64 " state=%s ship=%.0f,%.0f score=%d\n", tick, names[game->state],
	       world->ship.body.at.x, world->ship.body.at.y, world->score);
	fflush(stdout);
}

static void update(tl_app *app, void *data, float dt)
{
	struct starfield *s = data;
	if (!game_update(&s->game, player_read(&s->player, app, &s->game), dt))
		tl_quit(app, 0);
	if (tl_flag(app, "trace") && tl_app_tick(app) % (TICK_RATE / 10) == 0)
		trace(tl_app_tick(app), &s->game);

	s->time += dt;
	if (s->game.state == PAUSED)
		return;
	effects_update(&s->effects, &s->game.world, dt);
	if (s->game.state == PLAYING)
		player_rumble(app, &s->game.world);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct starfield *s = data;
	sky_draw(canvas, &s->art, s->time + tl_tick_fraction(canvas) / TICK_RATE);
	/* A paused fight has no next tick to move towards. */
	float fraction = s->game.state == PAUSED ? 1 : tl_tick_fraction(canvas);
	fight_draw(canvas, &s->art, &s->game.world, &s->effects, fraction);
	hud_draw(canvas, &s->art, &s->game);
}

int main(int argc, char **argv)
{
	static const char *const flags[] = { "--trace  print the state ten times a second", NULL };
	static struct starfield state;
	tl_game starfield = {
		.name = "starfield",
		.width = FIELD_WIDTH,
		.height = FIELD_HEIGHT,
		.tick_rate = TICK_RATE,
		.flags = flags,
		.hide_cursor = true,
		.start = start,
		.update = update,
		.draw = draw,
		.data = &state,
	};
	return tl_run(argc, argv, &starfield);
}
