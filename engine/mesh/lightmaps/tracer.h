/* The baker's rays, eight at a time, against the triangles that cast shadows. */
#pragma once

#include "mesh/lightmaps/convex.h"
#include "mesh/lightmaps/kernels.h"
#include "mesh/rays/triangles.h"

#define PARALLEL_COSINE 0.999f
#define RAYS 8
#define MOST_SUSPECTS 32

struct packet {
	float from[3][RAYS], along[3][RAYS];
	float reach[RAYS];    /* in lengths of `along`. Below 0, the ray is not traced */
	int32_t hit[RAYS];    /* a triangle, or -1 */
	int32_t behind[RAYS]; /* not 0 if it was hit on its back */
};

static inline void packet_set(struct packet *packet, int ray, tl_vec3 from, tl_vec3 along,
			      float reach)
{
	for (unsigned axis = 0; axis < 3; axis++) {
		packet->from[axis][ray] = vec3_axis(from, axis);
		packet->along[axis][ray] = vec3_axis(along, axis);
	}
	packet->reach[ray] = reach;
	packet->hit[ray] = -1;
	packet->behind[ray] = 0;
}

static inline tl_vec3 packet_along(const struct packet *packet, int ray)
{
	return tl_xyz(packet->along[0][ray], packet->along[1][ray], packet->along[2][ray]);
}

/* A triangle, as a plane and the rates at which two of its corners' weights grow across that. */
struct blocker {
	struct divide plane;
	tl_vec3 toward_b, toward_c;
	float slack; /* in weight: neighbours overlap, so that no light gets between them */
	bool two_sided, has_holes;
};

struct tracer {
	const struct tl_level *level;
	const struct light_kernels *kernels;
	float overlay_height;
	struct triangles triangles;
	struct blocker *blockers; /* one for each of the level's triangles */
};

bool tracer_init(struct tracer *tracer, const struct tl_level *level);
void tracer_finish(struct tracer *tracer);

/* The triangles that some rays could meet. Usually there are none, or a few. */
struct suspects {
	/*
	 * The plane that the rays leave, or all zeros. What lies close over it, as a rug or a
	 * poster does, is left out: its shadow would be hidden, but for a smear a luxel wide.
	 */
	struct divide ground;
	int count; /* above MOST_SUSPECTS, it could be any */
	uint32_t triangles[MOST_SUSPECTS];
};

#define ANY_SUSPECT ((struct suspects){ .count = MOST_SUSPECTS + 1 })

/* For rays from anywhere in one box to anywhere in another. */
void suspects_between(struct suspects *suspects, const struct tracer *tracer, struct divide ground,
		      tl_bounds3d from, tl_bounds3d to);
/* Those of `among` that come within `reach` of a box. */
void suspects_near(struct suspects *suspects, const struct tracer *tracer,
		   const struct suspects *among, tl_bounds3d box, float reach);

static inline bool tracer_is_overlay(const struct tracer *tracer, struct divide ground,
				     uint32_t triangle)
{
	const struct corners *corners = &tracer->triangles.corners[triangle];
	float most = tracer->overlay_height;
	return fabsf(tl_vec3_dot(ground.normal, tracer->blockers[triangle].plane.normal)) >
		       PARALLEL_COSINE &&
	       divide_height(ground, corners->a) < most &&
	       divide_height(ground, corners->b) < most && divide_height(ground, corners->c) < most;
}

static inline void tracer_trace(const struct tracer *tracer, const struct suspects *suspects,
				enum trace trace, struct packet *packet)
{
	if (suspects->count)
		tracer->kernels->trace(tracer, suspects, trace, packet);
}
