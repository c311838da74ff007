#include "sounds.h"

#define BLAZE_SECONDS 4

bool sounds_load(struct sounds *sounds, tl_app *app)
{
	*sounds = (struct sounds){ .fire = tl_music_load(app, "fire.ogg"),
				   .crickets = tl_music_load(app, "crickets.ogg"),
				   .owl = tl_sound_load(app, "owl.ogg"),
				   .stoke = tl_sound_load(app, "stoke.ogg"),
				   .until_owl = { .seconds = 6 } };
	return sounds->fire && sounds->crickets && sounds->owl && sounds->stoke;
}

void sounds_begin(struct sounds *sounds, tl_app *app, float fade_seconds)
{
	tl_voice_options loop = { .loop = true, .fade_in = fade_seconds };
	sounds->burning = tl_play_sound_with(app, sounds->fire, &loop);
	/* One recording makes two meadows. */
	loop.pan = -0.8f;
	tl_play_sound_with(app, sounds->crickets, &loop);
	loop.pan = 0.8f;
	loop.pitch = 0.87f;
	tl_play_sound_with(app, sounds->crickets, &loop);
}

void sounds_stoke(struct sounds *sounds, tl_app *app)
{
	float pitch = tl_random_float(&sounds->random, 0.85f, 1.15f);
	tl_play_sound_with(app, sounds->stoke, &(tl_voice_options){ .pitch = pitch });
	sounds->blaze = 1;
}

void sounds_update(struct sounds *sounds, tl_app *app, float dt)
{
	if (sounds->blaze > 0) {
		sounds->blaze = tl_move_toward(sounds->blaze, 0, dt / BLAZE_SECONDS);
		tl_voice_set_volume(app, sounds->burning, 1 + 0.7f * sounds->blaze, 0);
	}
	if (!tl_timer_update(&sounds->until_owl, dt))
		return;
	sounds->until_owl = (tl_timer){ .seconds = tl_random_float(&sounds->random, 15, 40) };
	float side = tl_random_float(&sounds->random, -0.9f, 0.9f);
	tl_play_sound_with(app, sounds->owl, &(tl_voice_options){ .pan = side });
}
