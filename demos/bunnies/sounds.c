#include "sounds.h"

/* A few speak for all. Thousands would be a roar, and would take time from the drawing. */
#define HEARD_BUNNIES 3

bool sounds_load(struct sounds *sounds, tl_app *app)
{
	static const char *const files[SOUND_COUNT] = {
		"hop.ogg",
		"begin.ogg",
		"full.ogg",
	};
	for (int i = 0; i < SOUND_COUNT; i++)
		if (!(sounds->all[i] = tl_sound_load(app, files[i])))
			return false;
	return true;
}

void sounds_update(struct sounds *sounds, tl_app *app, const struct herd *herd)
{
	for (int i = 0; i < herd->count && i < HEARD_BUNNIES; i++) {
		const struct bunny *bunny = &herd->bunnies[i];
		bool hopped = bunny->at.y > bunny->before.y && bunny->velocity.y < 0;
		if (hopped)
			tl_play_sound_with(
				app, sounds->all[SOUND_HOP],
				&(tl_voice_options){ .pitch = 0.7f - bunny->velocity.y / 1000,
						     .pan = 2 * bunny->at.x / WIDTH - 1 });
	}
	if (sounds->count == 0 ? herd->count > 0 : herd->count < sounds->count)
		tl_play_sound(app, sounds->all[SOUND_BEGIN]);
	if (herd_is_full(herd) && !sounds->was_full)
		tl_play_sound(app, sounds->all[SOUND_FULL]);
	sounds->count = herd->count;
	sounds->was_full = herd_is_full(herd);
}
