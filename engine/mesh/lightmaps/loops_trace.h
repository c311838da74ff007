/* The compiler makes vectors of these loops, for each instruction set. A ray is a lane. */
#pragma once

#include "mesh/lightmaps/level.h"

_Static_assert(RAYS == CHUNK, "a ray is a lane");

struct meeting {
	float distance[RAYS], toward_b[RAYS], toward_c[RAYS];
	int32_t hits[RAYS], behind[RAYS];
};

ALWAYS_INLINE float dot_with(tl_vec3 v, float x, float y, float z)
{
	return v.x * x + v.y * y + v.z * z;
}

/* A ray that is parallel to the plane comes out as NaN, which hits nothing. */
ALWAYS_INLINE bool meet(struct blocker blocker, const struct packet *packet, int32_t backs_count,
			struct meeting *meeting)
{
	int32_t any = 0;
#pragma omp simd reduction(| : any)
	for (int i = 0; i < RAYS; i++) {
		float x = packet->from[0][i] - blocker.plane.point.x, dx = packet->along[0][i];
		float y = packet->from[1][i] - blocker.plane.point.y, dy = packet->along[1][i];
		float z = packet->from[2][i] - blocker.plane.point.z, dz = packet->along[2][i];
		float rise = dot_with(blocker.plane.normal, dx, dy, dz);
		float t = -dot_with(blocker.plane.normal, x, y, z) / rise;
		float b = dot_with(blocker.toward_b, x + t * dx, y + t * dy, z + t * dz);
		float c = dot_with(blocker.toward_c, x + t * dx, y + t * dy, z + t * dz);
		int32_t behind = rise > 0;
		any |= meeting->hits[i] = (t > 0) & (t < packet->reach[i]) & (b >= -blocker.slack) &
					  (c >= -blocker.slack) & (b + c <= 1 + blocker.slack) &
					  (backs_count | (behind ^ 1));
		meeting->distance[i] = t;
		meeting->toward_b[i] = b;
		meeting->toward_c[i] = c;
		meeting->behind[i] = behind;
	}
	return any;
}

/* False once no ray is left to trace. */
ALWAYS_INLINE bool try_triangle(const struct tracer *tracer, uint32_t triangle, enum trace trace,
				struct packet *packet)
{
	const struct blocker *blocker = &tracer->blockers[triangle];
	struct meeting meeting;
	if (!meet(*blocker, packet, trace != TRACE_NEAREST_FRONT || blocker->two_sided, &meeting))
		return true;
	for (int i = 0; blocker->has_holes && i < RAYS; i++)
		if (meeting.hits[i] && level_has_hole(tracer->level, triangle, meeting.toward_b[i],
						      meeting.toward_c[i]))
			meeting.hits[i] = 0;
	int32_t left = 0;
#pragma omp simd reduction(| : left)
	for (int i = 0; i < RAYS; i++) {
		float reach = trace == TRACE_ANY ? -1 : meeting.distance[i];
		float had = packet->reach[i];
		int32_t taken = -meeting.hits[i];
		reach = taken ? reach : had;
		packet->reach[i] = reach;
		packet->hit[i] = (packet->hit[i] & ~taken) | ((int32_t)triangle & taken);
		packet->behind[i] = (packet->behind[i] & ~taken) | (meeting.behind[i] & taken);
		left |= reach > 0;
	}
	return left;
}

ALWAYS_INLINE void narrow(float low, float high, float from, float per_unit, float *enter,
			  float *leave)
{
	float a = (low - from) * per_unit, b = (high - from) * per_unit;
	float near = MIN(a, b), far = MAX(a, b);
	*enter = MAX(*enter, near);
	*leave = MIN(*leave, far);
}

ALWAYS_INLINE bool any_ray_meets(tl_bounds3d box, const struct packet *packet,
				 float per_unit[3][RAYS])
{
	int32_t any = 0;
#pragma omp simd reduction(| : any)
	for (int i = 0; i < RAYS; i++) {
		float enter = 0, leave = packet->reach[i];
		narrow(box.low.x, box.high.x, packet->from[0][i], per_unit[0][i], &enter, &leave);
		narrow(box.low.y, box.high.y, packet->from[1][i], per_unit[1][i], &enter, &leave);
		narrow(box.low.z, box.high.z, packet->from[2][i], per_unit[2][i], &enter, &leave);
		any |= enter <= leave;
	}
	return any;
}

static void trace_all(const struct tracer *tracer, struct divide ground, enum trace trace,
		      struct packet *packet)
{
	float per_unit[3][RAYS], margin = 4 * tracer->level->scale.rounding;
	for (int axis = 0; axis < 3; axis++)
		FOR_EACH_LANE (i) {
			float along = packet->along[axis][i];
			per_unit[axis][i] = 1 / (fabsf(along) > 1e-20f ? along : 1e-20f);
		}
	struct bvh_walk walk;
	bvh_walk_start(&walk, &tracer->triangles.bvh);
	for (const struct bvh_node *node; (node = bvh_walk_node(&walk));) {
		if (any_ray_meets(bounds_widen(node->bounds, margin), packet, per_unit))
			bvh_walk_enter(&walk, node, packet->along[node->axis][RAYS / 2] < 0);
		for (uint32_t i; bvh_walk_item(&walk, &i);)
			if (!tracer_is_overlay(tracer, ground, i) &&
			    !try_triangle(tracer, i, trace, packet))
				return;
	}
}

static void trace_packet(const struct tracer *tracer, const struct suspects *suspects,
			 enum trace trace, struct packet *packet)
{
	if (suspects->count > MOST_SUSPECTS) {
		trace_all(tracer, suspects->ground, trace, packet);
		return;
	}
	for (int i = 0; i < suspects->count; i++)
		if (!try_triangle(tracer, suspects->triangles[i], trace, packet))
			return;
}
