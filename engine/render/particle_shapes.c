/* The built-in pictures of particles. */
#include <math.h>

#include "render/particles.h"

#define DOT_SIDE 32
#define PUFF_SIDE 64

static float smooth(float t)
{
	t = tl_clamp(t, 0, 1);
	return t * t * (3 - 2 * t);
}

static float lattice(int x, int y)
{
	tl_random random = { (uint64_t)(uint32_t)x << 32 | (uint32_t)y };
	return tl_random_float(&random, -1, 1);
}

static float noise(float x, float y)
{
	int left = (int)floorf(x), top = (int)floorf(y);
	float across = smooth(x - (float)left);
	return tl_lerp(tl_lerp(lattice(left, top), lattice(left + 1, top), across),
		       tl_lerp(lattice(left, top + 1), lattice(left + 1, top + 1), across),
		       smooth(y - (float)top));
}

/* Both are 0 from a distance of 1 from the middle. */
static float dot_density(float x, float y)
{
	float inside = MAX(1 - x * x - y * y, 0);
	return inside * inside * inside;
}

static float puff_density(float x, float y)
{
	float curl = 0.35f * noise(2 * x + 7, 2 * y - 3);
	float wisps = 0.6f * noise(2.5f * (x + curl), 2.5f * (y - curl)) +
		      0.3f * noise(5 * (x - curl) + 11, 5 * (y + curl)) +
		      0.15f * noise(10 * x, 10 * y + 23);
	float inside = MAX(1 - sqrtf(x * x + y * y), 0);
	return smooth(inside * 3) * smooth(0.1f + 0.75f * inside + 0.6f * wisps);
}

struct bitmap *particle_shape_create(tl_particle_shape shape)
{
	int side = shape == TL_PARTICLE_PUFF ? PUFF_SIDE : DOT_SIDE;
	struct bitmap *bitmap = bitmap_create(side, side);
	if (!bitmap)
		return NULL;
	/* The outermost pixels stay clear, so a turned particle's edges need no smoothing. */
	float middle = (float)(side - 1) / 2;
	for (int y = 1; y < side - 1; y++) {
		for (int x = 1; x < side - 1; x++) {
			float u = (float)x / middle - 1, v = (float)y / middle - 1;
			float density =
				shape == TL_PARTICLE_PUFF ? puff_density(u, v) : dot_density(u, v);
			bitmap_row(bitmap, y)[x] = (uint32_t)lrintf(density * 255) * 0x01010101;
		}
	}
	bitmap_analyse(bitmap);
	return bitmap;
}
