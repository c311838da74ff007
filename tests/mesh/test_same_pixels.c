#include "base/hash.h"
#include "mesh/pass.h"
#include "rig.h"
#include "scenes.h"

static void draw_scene(tl_surface *surface, int scene, const struct props *props)
{
	struct stage stage = scene_stage(&scenes[scene], props);
	tl_pass *pass = stage_draw(&stage, tl_surface_begin(surface));
	tl_draw_billboard_with(pass, props->leaves, tl_xyz(2, 2, 0), tl_xy(1, 1),
			       &(tl_billboard_options){ .angle = 0.3f, .lit = true });
	finish(surface);
}

/* tests/arm64/run checks the same number under emulation. */
#define ALL_SCENES_HASH UINT64_C(0x5464935aebed30b7)

static void every_kernel_and_thread_count_draws_the_same_pixels_on_every_machine(void **state)
{
	struct props props = props_create();
	tl_surface *plain = tl_surface_create_with(SCENE_WIDTH, SCENE_HEIGHT,
						   &(tl_surface_options){ .no_simd = true });
	tl_surface *fast[] = {
		tl_surface_create(SCENE_WIDTH, SCENE_HEIGHT),
		tl_surface_create_with(SCENE_WIDTH, SCENE_HEIGHT,
				       &(tl_surface_options){ .threads = 5 }),
	};
	uint64_t hash = 0;
	for (int scene = 0; scene < scene_count; scene++) {
		draw_scene(plain, scene, &props);
		for (size_t i = 0; i < LENGTH(fast); i++) {
			draw_scene(fast[i], scene, &props);
			assert_int_equal(count_differences(plain, fast[i], 0), 0);
		}
		for (int y = 0; y < SCENE_HEIGHT; y++)
			hash = hash_then(hash, hash_bytes(bitmap_row(plain->image->bitmap, y),
							  4 * SCENE_WIDTH));
	}
	assert_int_equal(hash, ALL_SCENES_HASH);
	tl_surface_destroy(plain);
	tl_surface_destroy(fast[0]);
	tl_surface_destroy(fast[1]);
	props_destroy(&props);
}

/* Mostly ordinary, sometimes absurd. */
static float wild(tl_random *random, float usual)
{
	static const float odd[] = {
		0, -1, 1e-30f, 1e-8f, 3e4f, 1e9f, -1e19f, 3e38f, INFINITY, NAN
	};
	return tl_random_int(random, 0, 24) ? usual * tl_random_float(random, 0.5f, 1.5f)
					    : odd[tl_random_int(random, 0, LENGTH(odd) - 1)];
}

static void spoil(tl_random *random, float *values, int count)
{
	for (int i = 0; i < count; i++)
		values[i] = wild(random, values[i]);
}

static void spoil_vec3(tl_random *random, tl_vec3 *v)
{
	spoil(random, &v->x, 1);
	spoil(random, &v->y, 1);
	spoil(random, &v->z, 1);
}

static void spoil_stage(tl_random *random, struct stage *s)
{
	spoil_vec3(random, &s->camera.eye);
	spoil_vec3(random, &s->camera.up);
	float *numbers[] = {
		&s->camera.field_of_view, &s->camera.ortho_height, &s->camera.near_distance,
		&s->camera.far_distance,  &s->fog_start,	   &s->fog_end
	};
	for (size_t i = 0; i < LENGTH(numbers); i++)
		spoil(random, numbers[i], 1);
	for (tl_light3d *light = s->lights; light < s->lights + s->light_count; light++) {
		spoil_vec3(random, &light->at);
		spoil_vec3(random, &light->direction);
		spoil(random, &light->strength, 1);
		spoil(random, &light->range, 1);
		spoil(random, &light->spread, 1);
	}
	for (struct item *item = s->items; item < s->items + s->item_count; item++) {
		for (int column = 0; column < 4; column++)
			spoil(random, item->transform.m[column], 4);
		spoil(random, &item->material.shininess, 1);
		spoil(random, &item->material.alpha_cutoff, 1);
	}
}

static void absurd_numbers_crash_nothing_and_draw_the_same_with_every_kernel(void **state)
{
	struct props props = props_create();
	tl_surface *surfaces[] = {
		tl_surface_create_with(70, 45, &(tl_surface_options){ .no_simd = true }),
		tl_surface_create_with(70, 45, &(tl_surface_options){ .threads = 2 })
	};
	tl_random random = { 3 };
	const char *full = getenv("TEST_FULL");
	for (int round = 0; round < (full && *full ? 5000 : 150); round++) {
		struct stage stage = scene_stage(&scenes[round % scene_count], &props);
		spoil_stage(&random, &stage);
		float n[6] = { 1, 1, 1, 1, 1, 20 };
		spoil(&random, n, LENGTH(n));
		for (int i = 0; i < 2; i++) {
			tl_pass *pass = stage_draw(&stage, tl_surface_begin(surfaces[i]));
			tl_draw_billboard_with(
				pass, props.leaves, tl_xyz(n[0], 1, n[1]), tl_xy(n[2], n[3]),
				&(tl_billboard_options){ .source = { 0, n[5], n[5], 9 },
							 .angle = n[4] });
			finish(surfaces[i]);
		}
		if (count_differences(surfaces[0], surfaces[1], 0))
			fail_msg("round %d differs", round);
	}
	tl_surface_destroy(surfaces[0]);
	tl_surface_destroy(surfaces[1]);
	props_destroy(&props);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			every_kernel_and_thread_count_draws_the_same_pixels_on_every_machine),
		cmocka_unit_test(absurd_numbers_crash_nothing_and_draw_the_same_with_every_kernel),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
