#include <math.h>

#include "trial.h"

#define ONE 0x10000

struct way {
	bool repeats, bilinear;
	int tolerance; /* from exact arithmetic */
};

/* Small pictures, so that edges are met often, and now and then one with the longest side. */
static struct sampler random_picture(tl_random *random)
{
	struct sampler from = { 0 };
	from.width = tl_random_int(random, 1, 70);
	from.height = tl_random_int(random, 1, 70);
	if (one_in(random, 20)) {
		bool wide = one_in(random, 2);
		from.width = wide ? 16384 : 2;
		from.height = wide ? 5 : 16384;
	}
	from.stride = divide_up(from.width, CHUNK) * CHUNK;
	from.pixels = random_source(random, from.stride * (from.height + 1));
	return from;
}

static void aim_axis(tl_random *random, int size, bool repeats, uint32_t *start, uint32_t *per_x,
		     uint32_t *per_y)
{
	uint32_t *numbers[] = { start, per_x, per_y };
	bool wild = one_in(random, 8), whole = one_in(random, 8);
	for (size_t i = 0; i < LENGTH(numbers); i++) {
		int value = i == 0 ? tl_random_int(random, -2 * ONE, (size + 1) * ONE)
				   : tl_random_int(random, -ONE, ONE);
		uint32_t bits = wild ? tl_random_bits(random) : (uint32_t)value;
		bits &= whole ? ~(ONE / 2 - 1u) : ~0u;
		*numbers[i] = repeats ? bits % (size * ONE) : bits;
	}
}

static int64_t place(uint32_t start, uint32_t per_x, uint32_t per_y, int x, int y, int size,
		     bool repeats)
{
	int64_t at = start + (int64_t)x * per_x + (int64_t)y * per_y;
	return repeats ? at % (size * ONE) : CLAMP((int32_t)at, 0, (size - 1) * ONE);
}

static double texel(const struct sampler *from, int64_t x, int64_t y, int index)
{
	return channel(from->pixels[y % from->height * from->stride + x % from->width], index);
}

static void check_pixel(const struct sampler *from, struct way way, int x, int y, uint32_t got)
{
	int64_t u = place(from->u, from->u_per_x, from->u_per_y, x, y, from->width, way.repeats);
	int64_t v = place(from->v, from->v_per_x, from->v_per_y, x, y, from->height, way.repeats);
	double right = way.bilinear ? (double)(u % ONE) / ONE : 0;
	double down = way.bilinear ? (double)(v % ONE) / ONE : 0;
	u /= ONE;
	v /= ONE;
	for (int i = 0; i < 4; i++) {
		double above =
			texel(from, u, v, i) * (1 - right) + texel(from, u + 1, v, i) * right;
		double below = texel(from, u, v + 1, i) * (1 - right) +
			       texel(from, u + 1, v + 1, i) * right;
		double exact = above * (1 - down) + below * down;
		if (labs(channel(got, i) - lrint(exact)) > way.tolerance)
			fail_msg("channel %d at (%d, %d) is %d, not %.2f", i, x, y, channel(got, i),
				 exact);
	}
}

static void sample(const struct kernels *set, struct tile *to, const struct stencil *where,
		   const struct sampler *from, struct way way)
{
	if (way.repeats)
		set->sample_repeating(PLANE(to), where, from, way.bilinear);
	else if (way.bilinear)
		set->sample_bilinear(PLANE(to), where, from);
	else
		set->sample_nearest(PLANE(to), where, from);
}

static void try_samplers(struct way way)
{
	tl_random random = { 1 };
	struct tile before;
	randomise_tile(&random, &before);
	for (int trial = 0; trial < TRIALS; trial++) {
		struct stencil where = random_stencil(&random);
		struct sampler from = random_picture(&random);
		aim_axis(&random, from.width, way.repeats, &from.u, &from.u_per_x, &from.u_per_y);
		aim_axis(&random, from.height, way.repeats, &from.v, &from.v_per_x, &from.v_per_y);

		struct tile reference = before;
		sample(&kernels_c, &reference, &where, &from, way);
		for (int i = trial % 7; i < TILE * TILE; i += 7)
			if (stencil_has_chunk(&where, i % TILE, i / TILE))
				check_pixel(&from, way, i % TILE, i / TILE,
					    tile_pixel(&reference, i % TILE, i / TILE));
		FOR_EACH_SET (set) {
			struct tile got = before;
			sample(set, &got, &where, &from, way);
			check_tile(set, &got, &reference, &before, &where, stencil_has_chunk);
		}
		source_free((uint32_t *)from.pixels);
	}
}

static void nearest_reads_the_pixel_at_its_place_or_the_edge_in_every_set(void **state)
{
	try_samplers((struct way){ .tolerance = 0 });
}

/* Its weights across have 7 bits, and a step from 0 to 255 is twice as fine as that. */
static void bilinear_is_within_2_of_exact_and_alike_in_every_set(void **state)
{
	try_samplers((struct way){ .bilinear = true, .tolerance = 2 });
}

static void a_repeating_picture_wraps_around_in_every_set(void **state)
{
	try_samplers((struct way){ .repeats = true, .tolerance = 0 });
}

static void a_smooth_repeating_picture_mixes_across_its_seams_in_every_set(void **state)
{
	try_samplers((struct way){ .repeats = true, .bilinear = true, .tolerance = 1 });
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(nearest_reads_the_pixel_at_its_place_or_the_edge_in_every_set),
		cmocka_unit_test(bilinear_is_within_2_of_exact_and_alike_in_every_set),
		cmocka_unit_test(a_repeating_picture_wraps_around_in_every_set),
		cmocka_unit_test(a_smooth_repeating_picture_mixes_across_its_seams_in_every_set),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
