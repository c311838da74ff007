/* The light that reaches one spot: straight from a light, round a corner, or by a bounce. */
#pragma once

#include "mesh/light3d.h"
#include "mesh/lightmaps/tracer.h"

#define LIGHT_POINTS (4 * RAYS)

/* Every spot uses the same directions, so that neighbours differ by no noise. */
struct patterns {
	tl_vec2 compass[RAYS];
	tl_vec3 sphere[LIGHT_POINTS]; /* each eight are spread over all of it */
	/* Around +z, and thicker toward it, as light counts. Each eight go much the same way. */
	tl_vec3 dome_16[16], dome_64[64];
};

void patterns_init(struct patterns *patterns);

struct area_light {
	struct light3d light;
	/* On its sphere. For a directional light: ways to it, out of the level. */
	tl_vec3 points[LIGHT_POINTS];
	tl_bounds3d bounds; /* of those */
};

void area_light_init(struct area_light *area, const struct tl_level *level,
		     const struct light3d *light, float radius);
/* False if none of its light can fall on what is in the box and faces the way of the plane. */
bool light3d_may_reach(const struct light3d *light, tl_bounds3d box, struct divide plane);
void area_light_suspects(const struct area_light *area, const struct tracer *tracer,
			 struct divide ground, tl_bounds3d box, struct suspects *suspects);

struct spot {
	tl_vec3 at, normal;
	/* Shadow rays also start this far aside, which smooths the steps in a shadow's edge. */
	tl_vec3 aside[RAYS];
};

/* Two directions square to a normal, and to each other. */
void tangents_of(tl_vec3 normal, tl_vec3 tangents[2]);

/* The share of the light that the spot can see. In a shadow's edge it tries that many packets. */
float spot_sees(const struct spot *spot, const struct area_light *area, const struct tracer *tracer,
		const struct suspects *suspects, int packets);
/* 1 in the open, and about half in a corner. */
float spot_openness(const struct spot *spot, const struct tl_level *level,
		    const struct suspects *near);
/* What the surfaces around give back. */
tl_vec3 spot_bounced(const struct spot *spot, const struct tl_level *level);
/* From all of the level's own lights. */
tl_vec3 spot_direct(const struct spot *spot, const struct tl_level *level);
