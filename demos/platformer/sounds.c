#include "sounds.h"

#include <math.h>
#include <stdlib.h>

#define TITLE_VOLUME 0.35f
#define STEP_TICKS 12
#define STREAK_TICKS 40

bool sounds_load(struct sounds *sounds, tl_app *app)
{
	static const char *const files[SOUND_COUNT] = {
		"step.ogg",    "jump.ogg", "land.ogg",	 "coin.ogg",   "tread.ogg", "bounce.ogg",
		"lantern.ogg", "hurt.ogg", "splash.ogg", "return.ogg", "won.ogg",   "lost.ogg",
	};
	for (int i = 0; i < SOUND_COUNT; i++)
		if (!(sounds->all[i] = tl_sound_load(app, files[i])))
			return false;
	return true;
}

static void play(const struct sounds *sounds, tl_app *app, enum sound sound, float pitch)
{
	tl_play_sound_with(app, sounds->all[sound], &(tl_voice_options){ .pitch = pitch });
}

/* Coins in a row climb a pentatonic scale. */
static float next_coin_pitch(struct sounds *sounds, int tick)
{
	static const float scale[] = { 1, 1.1225f, 1.2599f, 1.4983f, 1.6818f, 2 };
	if (abs(tick - sounds->coin_tick) > STREAK_TICKS)
		sounds->streak = 0;
	sounds->coin_tick = tick;
	return scale[sounds->streak < 5 ? sounds->streak++ : 5];
}

static void follow_fox(const struct sounds *sounds, tl_app *app, const struct world *world)
{
	const struct hero *hero = &world->hero;
	bool runs = hero->slide.on_floor && fabsf(hero->slide.velocity.x) > RUN_SPEED / 3.0f;
	if (hero->jumped)
		play(sounds, app, SOUND_JUMP, 1);
	else if (hero->landed)
		play(sounds, app, SOUND_LAND, 1);
	else if (runs && world->outcome == RUNNING && world->ticks % STEP_TICKS == 0)
		play(sounds, app, SOUND_STEP, world->ticks / STEP_TICKS % 2 ? 0.85f : 1.1f);
}

void sounds_update(struct sounds *sounds, tl_app *app, const struct game *game)
{
	static const enum sound of_event[] = {
		[COIN_TAKEN] = SOUND_COIN, [FOE_TRODDEN] = SOUND_TREAD,
		[BOUNCED] = SOUND_BOUNCE,  [LANTERN_LIT] = SOUND_LANTERN,
		[HURT] = SOUND_HURT,	   [SPLASHED] = SOUND_SPLASH,
		[RETURNED] = SOUND_RETURN, [ARRIVED] = SOUND_WON,
	};
	const struct world *world = &game->world;
	tl_bus_set_volume(app, TL_BUS_ALL, game->played ? 1 : TITLE_VOLUME, 0);
	if (game->paused)
		return;
	follow_fox(sounds, app, world);
	for (int i = 0; i < world->event_count; i++) {
		enum event_type type = world->events[i].type;
		play(sounds, app, of_event[type],
		     type == COIN_TAKEN ? next_coin_pitch(sounds, world->ticks) : 1);
	}
	if (world->outcome == LOST && sounds->outcome != LOST)
		play(sounds, app, SOUND_LOST, 1);
	sounds->outcome = world->outcome;
}
