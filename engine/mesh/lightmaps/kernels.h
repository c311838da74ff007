/* The loops that trace rays and light textures. Each set gives the same bits as the C reference. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What a texel's channels are multiplied by, in their order in memory. */
struct gain {
	int16_t channels[4];
};

#define GAIN_ONE 4096
#define GAIN_MOST 16383
/* A weight goes from -WEIGHT_ONE / 2 to 3 * WEIGHT_ONE / 2, so that light can go past its map. */
#define WEIGHT_ONE 16384

enum trace {
	TRACE_ANY,	     /* a ray that hits is left with a reach below 0 */
	TRACE_NEAREST,	     /* its reach becomes the distance */
	TRACE_NEAREST_FRONT, /* the same, but it passes through what is not drawn from there */
};

struct packet;
struct suspects;
struct tracer;

/* `count` is a whole number of chunks. */
struct light_kernels {
	/* to[x] is weight[x] of the way from luxel index[x] to the next, up to GAIN_MOST. */
	void (*stretch)(struct gain *to, const struct gain *luxels, const int32_t *index,
			const int16_t *weight, int count);
	/* Each texel times the gain `weight` of the way from above to below, plus `emissive`. */
	void (*light)(uint32_t *to, const uint32_t *texels, const struct gain *above,
		      const struct gain *below, int weight, uint32_t emissive, int count);
	void (*trace)(const struct tracer *tracer, const struct suspects *suspects,
		      enum trace trace, struct packet *packet);
};

extern const struct light_kernels light_kernels_c, light_kernels_avx2, light_kernels_neon;
