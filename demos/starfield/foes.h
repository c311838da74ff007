#pragma once

#include "world.h"

struct breed {
	tl_vec2 reach; /* from the middle of its hull to the side, and to the nose */
	int health, points;
	int bullets;  /* in a volley */
	float spread; /* the angle between them */
	float reload;
	float gift_chance;
};

extern const struct breed breeds[FOE_KINDS];

void foes_add(struct world *world, enum foe_kind kind, enum formation formation, float x, int rank);
void foes_update(struct world *world, float dt);

/* From 0 to 1. The UFO fades in and out, and when it is under a half, things pass through it. */
float foe_presence(const struct foe *foe);
bool foe_is_solid(const struct foe *foe);
bool foe_touches(const struct foe *foe, tl_vec2 at, float radius);
