#include "sounds.h"

#include "waves.h"

#define TITLE_VOLUME 0.4f /* nobody asked to hear it */
#define PAUSE_VOLUME 0.4f

bool sounds_load(struct sounds *sounds, tl_app *app)
{
	static const char *const files[SOUND_COUNT] = {
		"laser.ogg", "bullet.ogg", "hit.ogg",  "blast.ogg", "boss-blast.ogg",
		"hurt.ogg",  "gift.ogg",   "wave.ogg", "siren.ogg", "over.ogg",
	};
	for (int i = 0; i < SOUND_COUNT; i++)
		if (!(sounds->all[i] = tl_sound_load(app, files[i])))
			return false;
	sounds->title_music = tl_music_load(app, "title.ogg");
	sounds->fight_music = tl_music_load(app, "fight.ogg");
	return sounds->title_music && sounds->fight_music;
}

/* No two shots or blasts are quite alike. Tunes are left in tune. */
static void play_at(struct sounds *sounds, tl_app *app, enum sound sound, tl_vec2 at)
{
	float pitch = sound < SOUND_GIFT ? tl_random_float(&sounds->random, 0.9f, 1.1f) : 1;
	tl_play_sound_with(
		app, sounds->all[sound],
		&(tl_voice_options){ .pitch = pitch, .pan = 1.4f * (at.x / FIELD_WIDTH - 0.5f) });
}

static enum sound of_event(const struct event *event)
{
	if (event->type == FOE_DESTROYED)
		return event->foe == BOSS ? SOUND_BOSS_BLAST : SOUND_BLAST;
	return event->type == FOE_HIT	 ? SOUND_HIT
	       : event->type == SHIP_HIT ? SOUND_HURT
					 : SOUND_GIFT;
}

static void follow_fight(struct sounds *sounds, tl_app *app, const struct world *world)
{
	/* Five guns can hit in one tick, which should not be five times as loud. */
	bool played[SOUND_COUNT] = { false };
	for (int i = 0; i < world->event_count; i++) {
		enum sound sound = of_event(&world->events[i]);
		if (!played[sound])
			play_at(sounds, app, sound, world->events[i].at);
		played[sound] = true;
	}
	if (world->ship.reload > sounds->reload)
		play_at(sounds, app, SOUND_LASER, world->ship.body.at);
	if (world->bullets.count > sounds->bullets)
		play_at(sounds, app, SOUND_BULLET, world->bullets.all[world->bullets.count - 1].at);
	if (world->wave_time < sounds->wave_time)
		tl_play_sound(app,
			      sounds->all[wave_has_boss(world->wave) ? SOUND_SIREN : SOUND_WAVE]);
	sounds->reload = world->ship.reload;
	sounds->bullets = world->bullets.count;
	sounds->wave_time = world->wave_time;
}

/* A slider's value is squared, which is nearer to how loudness is heard. */
static void set_volumes(tl_app *app, enum state state, const struct menu *menu)
{
	float music = menu->music * menu->music * (state == PAUSED ? PAUSE_VOLUME : 1);
	tl_bus_set_volume(app, TL_BUS_MUSIC, music, 0);
	tl_bus_set_volume(app, TL_BUS_EFFECTS, menu->effects * menu->effects, 0);
	tl_bus_set_volume(app, TL_BUS_ALL, state == TITLE ? TITLE_VOLUME : 1, 0);
}

void sounds_update(struct sounds *sounds, tl_app *app, const struct game *game,
		   const struct menu *menu)
{
	set_volumes(app, game->state, menu);
	if (game->state == GAME_OVER)
		tl_play_music(app, NULL, 0.6f);
	else
		tl_play_music(app, game->state == TITLE ? sounds->title_music : sounds->fight_music,
			      1);

	if (game->state != PAUSED)
		follow_fight(sounds, app, &game->world);
	else if (menu->effects != sounds->effects_volume) /* a sample for whoever is setting it */
		tl_play_sound(app, sounds->all[SOUND_BLAST]);
	if (game->state == GAME_OVER && sounds->state != GAME_OVER)
		tl_play_sound_with(app, sounds->all[SOUND_OVER],
				   &(tl_voice_options){ .bus = TL_BUS_MUSIC });
	sounds->state = game->state;
	sounds->effects_volume = menu->effects;
}
