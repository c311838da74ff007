#include "sounds.h"

#define BEHIND_A_WALL 0.35f

static const char *const files[SOUNDS] = {
	[WALTZ] = "waltz.ogg", [CLOCKWORK] = "clockwork.ogg", [HUM] = "hum.ogg",
	[STEP] = "step.ogg",   [TOLL] = "toll.ogg",	      [WHIRL] = "whirl.ogg",
	[FOUND] = "found.ogg", [COMPLETE] = "complete.ogg",
};

/* What an exhibit always gives out, and how much faster while it is stirred. */
static const struct loop {
	enum exhibit exhibit;
	enum sound sound;
	float volume, reach, hurry;
} loops[] = {
	{ GRAMOPHONE, WALTZ, 0.8f, 2, 0.5f },
	{ ORRERY, CLOCKWORK, 0.4f, 0.7f, 2 },
	{ CRYSTAL, HUM, 0.4f, 0.6f, 0.5f },
};

#define LOOPS ((int)(sizeof loops / sizeof *loops))

static tl_voice play_at(tl_app *app, const tl_sound *sound, tl_vec3 at, tl_voice_options options)
{
	options.z = at.z;
	return tl_play_sound_at_with(app, sound, tl_xy(at.x, at.y), &options);
}

bool sounds_start(struct sounds *sounds, tl_app *app)
{
	for (int i = 0; i < SOUNDS; i++) {
		sounds->all[i] =
			i == WALTZ ? tl_music_load(app, files[i]) : tl_sound_load(app, files[i]);
		if (!sounds->all[i])
			return false;
	}
	for (const struct loop *loop = loops; loop < loops + LOOPS; loop++)
		sounds->loops[loop->exhibit] = play_at(
			app, sounds->all[loop->sound], catalogue[loop->exhibit].heart,
			(tl_voice_options){ .volume = -1, .reach = loop->reach, .loop = true });
	return true;
}

static void listen_from(tl_app *app, const tl_camera3d *camera)
{
	tl_vec3 eye = camera->eye, way = tl_vec3_sub(camera->target, eye);
	tl_listen(app, &(tl_listener){
			       .at = eye, .forward = way, .near_distance = 2, .far_distance = 24 });
}

static void keep_up(tl_app *app, tl_voice voice, const struct loop *loop, const struct moment *now,
		    const tl_level *level)
{
	tl_vec3 way = tl_vec3_sub(catalogue[loop->exhibit].heart, now->camera.eye);
	bool hidden = tl_level_raycast(
		level, (tl_ray3d){ now->camera.eye, way, tl_vec3_length(way) }, NULL);
	tl_voice_set_volume(app, voice, loop->volume * (hidden ? BEHIND_A_WALL : 1), 0.4f);
	tl_voice_set_pitch(app, voice,
			   1 + loop->hurry * tl_sin(now->stirred[loop->exhibit] * TL_PI));
}

static bool guide_stepped(const struct visit *visit)
{
	struct guide now = tour_guide(visit->now.round), before = tour_guide(visit->before.round);
	return now.walking > 0.5f && (int)(now.cycles * 2 + 0.5f) > (int)(before.cycles * 2 + 0.5f);
}

void sounds_update(const struct sounds *sounds, tl_app *app, const struct visit *visit,
		   const tl_level *level)
{
	const struct moment *now = &visit->now;
	listen_from(app, &now->camera);
	for (const struct loop *loop = loops; loop < loops + LOOPS; loop++)
		keep_up(app, sounds->loops[loop->exhibit], loop, now, level);

	if (visit->stirred != NO_EXHIBIT)
		play_at(app, sounds->all[visit->stirred == BELL ? TOLL : WHIRL],
			moment_heart(now, visit->stirred),
			(tl_voice_options){ .volume = visit->stirred == BELL ? 0.8f : 0.4f });
	if (guide_stepped(visit))
		play_at(app, sounds->all[STEP], tour_guide(now->round).at,
			(tl_voice_options){ .volume = 0.35f, .pitch = 1.3f });
	if (visit->stepped)
		tl_play_sound_with(
			app, sounds->all[STEP],
			&(tl_voice_options){ .volume = 0.2f,
					     .pan = (int)visit->visitor.steps % 2 ? 0.2f : -0.2f });
	if (visit->discovered)
		tl_play_sound_with(app, sounds->all[visit->found == ALL_FOUND ? COMPLETE : FOUND],
				   &(tl_voice_options){ .volume = 0.5f });
}
