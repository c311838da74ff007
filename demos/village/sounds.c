#include "sounds.h"

#include <string.h>

#include "night.h"

#define TITLE_VOLUME 0.35f
#define PAUSE_VOLUME 0.3f
#define NEAR 200 /* pixels */
#define FAR 1100
#define STEPS_A_CELL 0.55f

bool sounds_load(struct sounds *sounds, tl_app *app)
{
	static const char *const files[SOUND_COUNT] = {
		"step.ogg",    "talk.ogg",  "found.ogg", "thanks.ogg", "gate.ogg",     "bell.ogg",
		"chatter.ogg", "birds.ogg", "anvil.ogg", "sails.ogg",  "crickets.ogg", "jig.ogg",
	};
	for (int i = 0; i < SOUND_COUNT; i++)
		if (!(sounds->all[i] = tl_sound_load(app, files[i])))
			return false;
	return true;
}

static tl_vec2 middle_of(const struct town *town, enum place place)
{
	struct area area = town->places[place];
	return town_to_pixels(town,
			      tl_vec2_lerp(center_of(area.first), center_of(area.last), 0.5f));
}

/* It is silent until follow_hour gives it a volume. */
static void loop_at(struct sounds *sounds, tl_app *app, enum sound sound, tl_vec2 at, float reach)
{
	tl_voice_options options = { .loop = true, .volume = -1, .reach = reach };
	sounds->loops[sound] = tl_play_sound_at_with(app, sounds->all[sound], at, &options);
}

void sounds_begin(struct sounds *sounds, tl_app *app, const struct town *town)
{
	loop_at(sounds, app, SOUND_CHATTER, middle_of(town, MARKET), 1);
	loop_at(sounds, app, SOUND_JIG, middle_of(town, MARKET), 2.5f);
	loop_at(sounds, app, SOUND_BIRDS, middle_of(town, FIELDS), 2);
	loop_at(sounds, app, SOUND_CRICKETS, middle_of(town, FIELDS), 2.5f);
	for (int i = 0; i < town->thing_count; i++) {
		const struct thing *thing = &town->things[i];
		tl_vec2 at = town_to_pixels(town, center_of(thing->cell));
		if (!sounds->loops[SOUND_ANVIL] && strcmp(thing->object->name, "The smithy") == 0)
			loop_at(sounds, app, SOUND_ANVIL, at, 0.6f);
		if (!sounds->loops[SOUND_SAILS] && strcmp(thing->object->name, "The windmill") == 0)
			loop_at(sounds, app, SOUND_SAILS, at, 0.6f);
	}
}

static float share_at_market(const struct day *day)
{
	int count = 0;
	for (int i = 0; i < VILLAGERS; i++) {
		const struct villager *villager = &day->crowd.people[i];
		count += !villager->indoors &&
			 area_has(day->town->places[MARKET], cell_of(villager->body.at));
	}
	return (float)count / VILLAGERS;
}

static void follow_hour(struct sounds *sounds, tl_app *app, const struct day *day)
{
	float dark = night_darkness(day->hour);
	const float volumes[SOUND_COUNT] = {
		[SOUND_CHATTER] = tl_clamp(3 * share_at_market(day), 0, 1),
		[SOUND_BIRDS] = 1 - dark,
		[SOUND_ANVIL] = 1 - dark,
		[SOUND_SAILS] = 1,
		[SOUND_CRICKETS] = dark,
		[SOUND_JIG] = day_is_won(day),
	};
	for (int i = SOUND_CHATTER; i < SOUND_COUNT; i++)
		tl_voice_set_volume(app, sounds->loops[i], volumes[i], 0.5f);
	if ((int)day->hour == sounds->hour + 1)
		tl_play_sound_at_with(app, sounds->all[SOUND_BELL], middle_of(day->town, MARKET),
				      &(tl_voice_options){ .reach = 3 });
	sounds->hour = (int)day->hour;
}

static void play_at(const struct sounds *sounds, tl_app *app, enum sound sound,
		    const struct day *day, int id, float pitch)
{
	tl_play_sound_at_with(app, sounds->all[sound],
			      town_to_pixels(day->town, day_position(day, id)),
			      &(tl_voice_options){ .pitch = pitch });
}

static void follow_hero(struct sounds *sounds, tl_app *app, const struct day *day)
{
	int steps = (int)(day->hero.body.walked * STEPS_A_CELL);
	if (steps > sounds->steps)
		play_at(sounds, app, SOUND_STEP, day, 0, steps % 2 ? 0.88f : 1.08f);
	if (day->event == SWUNG_GATE)
		play_at(sounds, app, SOUND_GATE, day, FIRST_THING + day->town->gate, 1);
	else if (day->event != NOTHING)
		play_at(sounds, app, day->event == FOUND ? SOUND_FOUND : SOUND_THANKS, day, 0, 1);
	else if (day->speech_time > sounds->speech_time) /* each in a voice of their own */
		play_at(sounds, app, SOUND_TALK, day, day->speaker,
			0.8f + 0.09f * (float)(day->speaker % 7));
	sounds->steps = steps;
	sounds->speech_time = day->speech_time;
}

void sounds_update(struct sounds *sounds, tl_app *app, const struct game *game, tl_vec2 ear)
{
	tl_listen(app, &(tl_listener){ .at = { ear.x, ear.y, 0 },
				       .near_distance = NEAR,
				       .far_distance = FAR });
	tl_bus_set_volume(app, TL_BUS_ALL,
			  game->state == TITLE	  ? TITLE_VOLUME
			  : game->state == PAUSED ? PAUSE_VOLUME
						  : 1,
			  0);
	if (game->state == PAUSED)
		return;
	follow_hour(sounds, app, &game->day);
	follow_hero(sounds, app, &game->day);
}
