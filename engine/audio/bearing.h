/* From where a sound is to what each speaker gets. */
#pragma once

#include "audio/score.h"

/* A listener with its defaults filled in. Directions have a length of 1. */
struct ears {
	tl_vec3 at, forward, right;
	float near, far;
};

struct bearing {
	bool placed; /* else it has just a pan */
	float pan, reach;
	tl_vec3 at, aim;
};

/* NULL is the middle of the screen. */
struct ears ears_from(const tl_listener *listener, tl_vec2 screen);
struct spread bearing_spread(const struct bearing *bearing, const struct ears *ears, int channels);
