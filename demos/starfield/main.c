/* Joins the parts: input becomes an intent, the rules answer it, and the rest draw the result. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "fight.h"
#include "hud.h"
#include "menu.h"
#include "player.h"
#include "sky.h"
#include "sounds.h"

#define TICK_RATE 60
#define DESERTED_PAUSE_TIME 300

struct starfield {
	struct art art;
	struct player player;
	struct menu menu;
	struct game game;
	struct effects effects;
	struct sounds sounds;
	double time;
	tl_input_kind input;
	tl_vec2 mouse;
	bool mouse_moved; /* since the menu opened */
};

static float saved_volume(const tl_app *app, const char *name)
{
	return tl_clamp((float)tl_saved_int(app, name, 100) / 100, 0, 1);
}

static void keep_volume(tl_app *app, const char *name, float volume)
{
	long percent = lroundf(volume * 100);
	if (percent != tl_saved_int(app, name, 100))
		tl_save_int(app, name, percent);
}

static bool start(tl_app *app, void *data)
{
	struct starfield *s = data;
	game_init(&s->game, tl_random_bits(tl_app_random(app)));
	s->game.best_score = (int)tl_saved_int(app, "best", 0);
	s->effects.random.state = tl_random_bits(tl_app_random(app));
	if (!art_load(&s->art, app) || !sounds_load(&s->sounds, app) || !player_bind(app) ||
	    !menu_init(&s->menu, s->art.font))
		return false;
	s->menu.music = saved_volume(app, "music");
	s->menu.effects = saved_volume(app, "effects");
	return true;
}

static void keep(tl_app *app, const struct starfield *s)
{
	if (s->game.best_score > tl_saved_int(app, "best", 0))
		tl_save_int(app, "best", s->game.best_score);
	keep_volume(app, "music", s->menu.music);
	keep_volume(app, "effects", s->menu.effects);
}

static void stop(tl_app *app, void *data)
{
	struct starfield *s = data;
	keep(app, s);
	tl_ui_destroy(s->menu.ui);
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

static struct intent read_intent(struct starfield *s, const tl_app *app)
{
	struct intent intent = player_read(&s->player, app, &s->game);
	tl_ui_begin(s->menu.ui, app);
	intent = menu_update(&s->menu, &s->game, intent, s->player.follows_pointer);
	tl_ui_end(s->menu.ui);
	intent.back |= s->game.state == PAUSED && tl_seconds_alone(app) > DESERTED_PAUSE_TIME;
	s->input = tl_last_input(app);
	s->mouse = tl_mouse_position(app);
	s->mouse_moved = menu_is_open(&s->game) &&
			 (s->mouse_moved || tl_vec2_length(tl_mouse_motion(app)) > 0);
	return intent;
}

static void update(tl_app *app, void *data, float dt)
{
	struct starfield *s = data;
	if (!game_update(&s->game, read_intent(s, app), dt))
		tl_quit(app, 0);
	/* Not at every hit or slide, which would wear out an SD card. */
	if (s->game.state != PLAYING && !s->menu.shows_settings)
		keep(app, s);
	if (tl_flag(app, "trace") && tl_app_tick(app) % (TICK_RATE / 10) == 0)
		trace(tl_app_tick(app), &s->game);

	sounds_update(&s->sounds, app, &s->game, &s->menu);
	s->time += dt;
	if (s->game.state == PAUSED)
		return;
	effects_update(&s->effects, &s->game.world, dt);
	s->effects.shake = tl_vec2_scale(s->effects.shake, s->menu.shake);
	if (s->game.state == PLAYING && s->menu.rumble)
		player_rumble(app, &s->game.world);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct starfield *s = data;
	sky_draw(canvas, &s->art, s->time + tl_tick_fraction(canvas) / TICK_RATE);
	/* A paused fight has no next tick to move towards. */
	float fraction = s->game.state == PAUSED ? 1 : tl_tick_fraction(canvas);
	fight_draw(canvas, &s->art, &s->game.world, &s->effects, fraction);
	hud_draw(canvas, &s->art, &s->game, s->input);
	tl_draw_ui(canvas, s->menu.ui);
	/* In the fight, the ship is the cursor. */
	if (s->mouse_moved) {
		tl_draw_circle(canvas, s->mouse, 7, TL_BLACK);
		tl_draw_circle(canvas, s->mouse, 5, TL_WHITE);
	}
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
		.stop = stop,
		.data = &state,
	};
	return tl_run(argc, argv, &starfield);
}
