/* The kernels that work in floats. What their shapes look like is tested with the renderer. */
#include <tearless/geometry.h>

#include "trial.h"

struct shading {
	struct rounded_box box;
	struct beam beam;
	struct wedge wedge;
};

typedef void (*cover_call)(const struct kernels *set, struct tile_mask *to,
			   const struct stencil *where, const struct shading *shading);

static tl_vec2 random_direction(tl_random *random)
{
	return one_in(random, 4)
		       ? tl_xy(1, 0)
		       : tl_vec2_rotate(tl_xy(1, 0), tl_random_float(random, -TL_PI, TL_PI));
}

/* Often a multiple of a half, which is where roundings tie. */
static float random_length(tl_random *random, int low, int high)
{
	return one_in(random, 3) ? (float)tl_random_int(random, 2 * low, 2 * high) / 2
				 : tl_random_float(random, (float)low, (float)high);
}

static struct slab random_slab(tl_random *random, float per_x, float per_y)
{
	float thickness = random_length(random, 0, one_in(random, 4) ? 2 : 80);
	float start = thickness / 2 - TILE * (per_x + per_y) / 2 + random_length(random, -20, 20);
	return (struct slab){ start, thickness - start, per_x, per_y, thickness };
}

static struct rounded_box random_box(tl_random *random)
{
	tl_vec2 axis = random_direction(random);
	struct rounded_box box = { .along = random_slab(random, axis.x, axis.y) };
	box.across = random_slab(random, -axis.y, axis.x);
	box.radius = one_in(random, 2) ? 0 : random_length(random, 0, 30);
	box.outline = one_in(random, 3) ? random_length(random, 0, 10) : 0;
	box.aliased = one_in(random, 5);
	return box;
}

static struct beam random_beam(tl_random *random)
{
	tl_vec2 toward = random_direction(random);
	struct beam beam = { .toward_x = toward.x, .toward_y = toward.y };
	beam.x = random_length(random, -80, 16);
	beam.y = random_length(random, -80, 16);
	beam.per_radius = 1 / random_length(random, 1, 200);
	beam.edge_cosine = tl_random_float(random, -1, 1);
	beam.edge_rate = one_in(random, 2) ? 0 : random_length(random, 1, 50);
	return beam;
}

static struct ray random_ray(tl_random *random)
{
	tl_vec2 direction = random_direction(random);
	return (struct ray){ direction.x, direction.y, random_length(random, 0, 20) };
}

static struct shading random_shading(tl_random *random)
{
	struct shading shading = { .box = random_box(random) };
	shading.beam = random_beam(random);
	shading.wedge.first = random_ray(random);
	shading.wedge.second = random_ray(random);
	shading.wedge.normal = random_ray(random);
	shading.wedge.softness = one_in(random, 2) ? 0 : tl_random_float(random, 0, 1);
	return shading;
}

static bool has_partial_coverage(const struct tile_mask *mask, const struct tile_mask *before)
{
	for (size_t i = 0; i < LENGTH(mask->coverage); i++)
		if (mask->coverage[i] != before->coverage[i] && mask->coverage[i] % 255 != 0)
			return true;
	return false;
}

static void try_covering(cover_call cover)
{
	tl_random random = { 1 };
	int telling_trials = 0;
	for (int trial = 0; trial < TRIALS; trial++) {
		struct tile_mask before;
		randomise_mask(&random, &before);
		struct stencil where = random_stencil(&random);
		struct shading shading = random_shading(&random);
		struct tile_mask reference = before;
		cover(&kernels_c, &reference, &where, &shading);
		telling_trials += has_partial_coverage(&reference, &before);
		FOR_EACH_SET (set) {
			struct tile_mask got = before;
			cover(set, &got, &where, &shading);
			check_mask(set, &got, &reference, &before, &where);
		}
	}
	/* Shapes that all missed the tile would agree too. */
	assert_in_range(telling_trials, TRIALS / 5, TRIALS);
}

static void cover_box(const struct kernels *set, struct tile_mask *to, const struct stencil *where,
		      const struct shading *shading)
{
	set->cover_box(to, where, &shading->box);
}

static void cover_beam(const struct kernels *set, struct tile_mask *to, const struct stencil *where,
		       const struct shading *shading)
{
	set->cover_beam(to, where, &shading->beam);
}

static void cover_wedge(const struct kernels *set, struct tile_mask *to,
			const struct stencil *where, const struct shading *shading)
{
	set->cover_wedge(to, where, &shading->beam, &shading->wedge);
}

static void every_set_covers_a_box_as_c_does_and_only_within_the_stencil(void **state)
{
	try_covering(cover_box);
}

static void every_set_shines_a_beam_as_c_does_and_only_within_the_stencil(void **state)
{
	try_covering(cover_beam);
}

static void every_set_casts_a_shadow_as_c_does_and_only_within_the_stencil(void **state)
{
	try_covering(cover_wedge);
}

static int patch_level(const struct placed_patch *placed, int x, int y)
{
	x -= placed->x;
	y -= placed->y;
	if (x < 0 || x >= PATCH || y < 0 || y >= PATCH)
		return 0;
	return (int)(placed->patch->rows[x / CHUNK][y] >> x % CHUNK * 8 & 255);
}

static void patches_add_their_coverage_wherever_they_fall(void **state)
{
	tl_random random = { 3 };
	for (int trial = 0; trial < TRIALS / 4; trial++) {
		struct patch patches[12];
		struct placed_patch placed[LENGTH(patches)];
		randomise_pixels(&random, (uint32_t *)patches, LENGTH(patches) * PATCH * PATCH / 4);
		for (size_t i = 0; i < LENGTH(patches); i++) {
			placed[i] = (struct placed_patch){ .patch = &patches[i] };
			placed[i].x = (int16_t)tl_random_int(&random, 640 - 20, 640 + TILE + 4);
			placed[i].y = (int16_t)tl_random_int(&random, -20, TILE + 4);
		}
		FOR_EACH_SET (set) {
			struct tile_mask got;
			randomise_mask(&random, &got);
			set->cover_patches(&got, placed, LENGTH(placed), 640, 0,
					   (struct box){ 0, 0, TILE, TILE });
			for (int at = 0; at < TILE * TILE; at++) {
				int x = at % TILE, y = at / TILE, sum = 0;
				for (size_t i = 0; i < LENGTH(placed); i++)
					sum += patch_level(&placed[i], 640 + x, y);
				assert_int_equal(mask_level(&got, x, y), MIN(sum, 255));
			}
		}
	}
}

static struct ramp random_ramp(tl_random *random, struct ramp_step steps[RAMP_MAX_STEPS])
{
	struct ramp ramp = { .steps = steps, .radial = one_in(random, 2) };
	ramp.x = tl_random_float(random, -0.5f, 0.5f);
	ramp.y = tl_random_float(random, -0.5f, 0.5f);
	ramp.per_x = tl_random_float(random, -0.01f, 0.03f);
	ramp.per_y = tl_random_float(random, -0.01f, 0.03f);
	ramp.first = random_pixel(random);
	ramp.step_count = tl_random_int(random, 0, RAMP_MAX_STEPS);
	for (int i = 0; i < ramp.step_count; i++) {
		steps[i].start = (float)i / (float)ramp.step_count;
		steps[i].rate = one_in(random, 5) ? 1e6f : (float)ramp.step_count;
		steps[i].pixel = random_pixel(random);
	}
	return ramp;
}

static void every_set_shades_a_gradient_as_c_does_and_only_within_the_stencil(void **state)
{
	tl_random random = { 2 };
	struct tile before;
	randomise_tile(&random, &before);
	for (int trial = 0; trial < TRIALS / 2; trial++) {
		struct stencil where = random_stencil(&random);
		struct ramp_step steps[RAMP_MAX_STEPS];
		struct ramp ramp = random_ramp(&random, steps);
		struct tile reference = before;
		kernels_c.shade_ramp(PLANE(&reference), &where, &ramp);
		FOR_EACH_SET (set) {
			struct tile got = before;
			set->shade_ramp(PLANE(&got), &where, &ramp);
			check_tile(set, &got, &reference, &before, &where, stencil_has_chunk);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_set_covers_a_box_as_c_does_and_only_within_the_stencil),
		cmocka_unit_test(every_set_shines_a_beam_as_c_does_and_only_within_the_stencil),
		cmocka_unit_test(every_set_casts_a_shadow_as_c_does_and_only_within_the_stencil),
		cmocka_unit_test(patches_add_their_coverage_wherever_they_fall),
		cmocka_unit_test(every_set_shades_a_gradient_as_c_does_and_only_within_the_stencil),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
