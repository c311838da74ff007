/* Fire, sparks, debris and shake. They follow the world's events, and never touch the rules. */
#pragma once

#include "art.h"

#define MAX_PARTICLES 1024

struct particle {
	enum particle_kind {
		SPARK,
		SHARD,
		FIREBALL,
		FLASH,
		SHOCK_WAVE
	} kind;
	struct body body;
	float age; /* negative while it waits to appear */
	float lifetime, size, angle;
	tl_color color;
};

struct effects {
	tl_random random;
	struct particle particles[MAX_PARTICLES];
	int count;
	float tremor;  /* in pixels */
	tl_vec2 shake; /* how far the fight is thrown from its place */
};

void effects_update(struct effects *effects, const struct world *world, float dt);
void effects_draw(tl_canvas *canvas, const struct art *art, const struct effects *effects,
		  float tick_fraction);
