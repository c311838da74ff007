/*
 * A vertex finds its indirect light with few rays, and perhaps from deep in a crease. Spread over
 * its long triangles, any error shows as a streak. So each takes after those that are near it.
 */
#include <stdlib.h>

#include "mesh/lightmaps/plan.h"

#define ROUNDS 3

struct mean {
	tl_vec3 sum;
	float weight;
};

static void mean_add(struct mean *mean, tl_vec3 value, float weight)
{
	*mean = (struct mean){ vec3_step(mean->sum, value, weight), mean->weight + weight };
}

/* Vertices with one leader have one mean, so no seam opens between pieces or in a texture. */
static void smooth_once(const struct plan *plan, tl_vec3 *values, struct mean *means)
{
	const struct prop_vertex *vertices = plan->vertices.items;
	float reach = GLOW_STEP * plan->level->scale.luxel;
	memset(means, 0, plan->vertices.count * sizeof *means);
	for (size_t i = 0; i < plan->vertices.count; i++)
		mean_add(&means[vertices[i].leader], values[i], 1);
	for (size_t i = 0; i < plan->indices.count; i++) {
		uint32_t a = plan->indices.items[i],
			 b = plan->indices.items[i % 3 == 2 ? i - 2 : i + 1];
		float apart = tl_vec3_distance(vertices[a].position, vertices[b].position);
		float nearness = MAX(1 - apart / reach, 0);
		mean_add(&means[vertices[a].leader], values[b], nearness * nearness);
		mean_add(&means[vertices[b].leader], values[a], nearness * nearness);
	}
	for (size_t i = 0; i < plan->vertices.count; i++) {
		struct mean mean = means[vertices[i].leader];
		values[i] = tl_vec3_scale(mean.sum, 1 / mean.weight);
	}
}

bool plan_smooth(const struct plan *plan, tl_vec3 *values)
{
	struct mean *means = allocate(plan->vertices.count + 1, sizeof *means);
	if (!means)
		return false;
	for (int round = 0; round < ROUNDS; round++)
		smooth_once(plan, values, means);
	free(means);
	return true;
}
