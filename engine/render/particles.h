#pragma once

#include <tearless/particles.h>
#include <tearless/random.h>

#include "render/image.h"

struct particle {
	tl_vec2 at, before; /* after the last tick, and before it */
	tl_vec2 velocity;
	tl_vec2 home; /* where the emitter was at its birth */
	float age, life;
	float size, angle, spin;
};

/* Apart from the picture's bitmap it holds no pointer, so a copy of the bytes is a saved state. */
struct tl_emitter {
	int room; /* of `particles`. After a copy, it may be more than options.capacity */
	tl_image picture;
	tl_emitter_options options; /* with the defaults filled in */
	tl_particle_stage stages[TL_EMITTER_MAX_STAGES];

	tl_random random;
	tl_vec2 at;
	bool placed;
	float owed; /* the part of a birth that earlier ticks left over */
	float dt;   /* of the last tick */
	double time;
	int count;
	struct particle particles[]; /* oldest first */
};

/* White, to be tinted. */
struct bitmap *particle_shape_create(tl_particle_shape shape);
