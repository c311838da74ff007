/* The fire and the night around it: two loops, and an owl now and then. */
#pragma once

#include <tearless/audio.h>
#include <tearless/tearless.h>

struct sounds {
	tl_sound *fire, *crickets, *owl, *stoke;
	tl_voice burning;
	tl_random random; /* its own, so that the scene's numbers stay the same */
	tl_timer until_owl;
	float blaze; /* 1 when just stoked, and then it dies down */
};

bool sounds_load(struct sounds *sounds, tl_app *app);
void sounds_begin(struct sounds *sounds, tl_app *app, float fade_seconds);
void sounds_stoke(struct sounds *sounds, tl_app *app);
void sounds_update(struct sounds *sounds, tl_app *app, float dt);
