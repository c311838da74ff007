#include <math.h>

#include "render/particles.h"
#include "support/allocations.h"
#include "support/pictures.h"

#define TICK (1.0f / 60)

static void run(tl_emitter *emitter, int ticks)
{
	for (int i = 0; i < ticks; i++)
		tl_emitter_update(emitter, tl_xy(64, 110), TICK);
}

static void show(tl_surface *surface, const tl_emitter *emitter, float fraction)
{
	tl_draw_emitter(surface_begin_scaled(surface, tl_image_size(surface->image), fraction),
			emitter);
	end_frame(surface);
}

static void a_particle_follows_the_laws_of_gravity_and_drag(void **state)
{
	for (int drag = 0; drag <= 2; drag++) {
		tl_emitter *emitter = tl_emitter_create(&(tl_emitter_options){
			.life = { 9, 9 },
			.speed = { 100, 100 },
			.direction = { TL_PI, TL_PI },
			.gravity = { 0, 50 },
			.drag = (float)drag,
		});
		tl_emitter_burst(emitter, tl_xy(0, 0), 1);
		run(emitter, 120);
		double coast = drag ? (1 - exp(-2.0 * drag)) / drag : 2;
		double x = -100 * coast, y = drag ? 50 * (2 - coast) / drag : 100;
		assert_true(fabs(emitter->particles->at.x / x - 1) < 0.02);
		assert_true(fabs(emitter->particles->at.y / y - 1) < 0.02);
		tl_emitter_destroy(emitter);
	}
}

static void births_keep_to_the_rate_and_lie_evenly_along_the_way(void **state)
{
	tl_emitter *emitter =
		tl_emitter_create(&(tl_emitter_options){ .rate = 100, .life = { 2, 2 } });
	tl_emitter_update(emitter, tl_xy(0, 0), 0);
	for (int tick = 1; tick <= 61; tick++)
		tl_emitter_update(emitter, tl_xy(5 * (float)tick, 0), TICK);
	assert_int_equal(tl_emitter_count(emitter), 101);
	for (int i = 0; i < 101; i++)
		assert_float_equal(emitter->particles[i].at.x, 3 * (i + 1), 0.01);
	run(emitter, 300);
	assert_in_range(tl_emitter_count(emitter), 199, 201);
	tl_emitter_set_rate(emitter, 0);
	run(emitter, 121);
	assert_int_equal(tl_emitter_count(emitter), 0);
	tl_emitter_destroy(emitter);
}

static void a_burst_fills_its_ranges_and_stops_at_the_capacity(void **state)
{
	tl_emitter *emitter = tl_emitter_create(&(tl_emitter_options){
		.capacity = 2000, .area = { 30, 10 }, .speed = { 5, 9 }, .size = { 2, 4 } });
	tl_emitter_set_direction(emitter, 0.5f, 1);
	tl_emitter_burst(emitter, tl_xy(0, 0), INT32_MAX);
	assert_int_equal(tl_emitter_count(emitter), 2000);
	int inner = 0, fast = 0;
	for (const struct particle *p = emitter->particles; p < emitter->particles + 2000; p++) {
		float reach = hypotf(p->at.x / 30, p->at.y / 10),
		      speed = tl_vec2_length(p->velocity);
		assert_true(reach < 1.001f && fabsf(speed - 7) < 2.001f && fabsf(p->size - 3) <= 1);
		assert_float_equal(atan2f(p->velocity.y, p->velocity.x), 0.75, 0.251);
		inner += reach < 0.5f;
		fast += speed > 8;
	}
	assert_in_range(inner, 430, 570);
	assert_in_range(fast, 430, 570);
	tl_emitter_destroy(emitter);
}

static void place_colour_and_size_are_drawn_between_ticks_from_a_destroyed_image(void **state)
{
	static const tl_particle_stage stages[] = { { 0, TL_RGB(200, 0, 0), 1 },
						    { 0.5f, TL_RGB(0, 0, 200), 3 } };
	tl_image *square = noise_image(&(tl_random){ 0 }, 4, 4, TL_WHITE);
	tl_emitter *emitter = tl_emitter_create(&(tl_emitter_options){
		.image = square, .stages = stages, .stage_count = 2, .speed = { 80, 80 } });
	tl_image_destroy(square);
	tl_emitter_set_direction(emitter, 0, 0);
	tl_emitter_burst(emitter, tl_xy(10, 10), 1);
	tl_emitter_update(emitter, tl_xy(0, 0), 0.5f);
	tl_surface *surface = surface_of(64, 20);
	for (int half = 0; half <= 2; half++) {
		show(surface, emitter, (float)half / 2);
		int side = 4 + 4 * half, left = 10 + 20 * half - side / 2;
		assert_int_equal(count_inked(surface), side * side);
		assert_int_equal(surface_pixel(surface, left, 10),
				 TL_RGB(200 - 100 * half, 0, 100 * half));
		assert_int_equal(surface_pixel(surface, left - 1, 10), 0);
	}
	tl_surface_destroy(surface);
	tl_emitter_destroy(emitter);
}

static void each_preset_repeats_from_its_seed_and_from_a_copy_with_no_allocation(void **state)
{
	tl_surface *a = surface_of(128, 128), *b = surface_of(128, 128);
	for (tl_preset preset = TL_PRESET_FIRE; preset <= TL_PRESET_SPARKS; preset++) {
		tl_emitter *live = tl_emitter_create_preset(preset, 40, 7);
		tl_emitter *twin = tl_emitter_create_preset(preset, 40, 7);
		tl_emitter *saved = tl_emitter_create_preset(preset, 40, 8);
		allocation_count = 0;
		run(live, 50);
		run(saved, 50);
		assert_true(live->particles->at.x != saved->particles->at.x);
		assert_true(tl_emitter_copy(saved, live));
		tl_emitter_burst(live, tl_xy(9, 9), 30);
		tl_emitter_set_rate(live, 1);
		run(live, 20);
		assert_true(tl_emitter_copy(live, saved));
		run(live, 70);
		run(twin, 120);
		assert_int_equal(allocation_count, 0);
		show(a, live, 0.3f);
		show(b, twin, 0.3f);
		assert_true(count_inked(a) > 30);
		assert_same_picture(a, b, preset);
		tl_emitter_destroy(live);
		tl_emitter_destroy(twin);
		tl_emitter_destroy(saved);
	}
	tl_surface_destroy(a);
	tl_surface_destroy(b);
}

static void options_that_make_no_sense_are_refused_by_name(void **state)
{
	static const tl_particle_stage backwards[] = { { 1, 0, 1 }, { 0, 0, 1 } };
	const struct {
		const tl_emitter_options *options;
		const char *word;
	} cases[] = {
		{ &(tl_emitter_options){ .rate = NAN }, "rate" },
		{ &(tl_emitter_options){ .rate = 1e30f }, "capacity" },
		{ &(tl_emitter_options){ .capacity = -1 }, "capacity" },
		{ &(tl_emitter_options){ .life = { -1, 1 } }, "life" },
		{ &(tl_emitter_options){ .gravity = { 0, INFINITY } }, "gravity" },
		{ &(tl_emitter_options){ .shape = 9 }, "shape" },
		{ &(tl_emitter_options){ .stages = backwards }, "stage_count" },
		{ &(tl_emitter_options){ .stages = backwards, .stage_count = 2 }, "rise" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		assert_null(tl_emitter_create(cases[i].options));
		assert_contains(tl_error(), cases[i].word);
	}
	assert_null(tl_emitter_create_preset(3, 10, 0));
	assert_null(tl_emitter_create_preset(TL_PRESET_FIRE, NAN, 0));

	tl_emitter *small = tl_emitter_create(NULL), *large = tl_emitter_create_preset(0, 10, 0);
	assert_false(tl_emitter_copy(small, large));
	assert_contains(tl_error(), "capacity");
	tl_emitter_destroy(small);
	tl_emitter_destroy(large);
}

static void wild_times_and_places_leave_an_emitter_working(void **state)
{
	static const float wild[] = { NAN, INFINITY, -INFINITY, 3e38f, -3e38f, -1, 0 };
	tl_surface *surface = surface_of(128, 128);
	tl_emitter *emitter = tl_emitter_create_preset(TL_PRESET_FIRE, 40, 0);
	for (size_t i = 0; i < LENGTH(wild); i++) {
		tl_emitter_update(emitter, tl_xy(wild[i], wild[i]), TICK);
		tl_emitter_burst(emitter, tl_xy(wild[i], 0), 5);
		tl_emitter_update(emitter, tl_xy(0, 0), wild[i]);
		show(surface, emitter, 0.5f);
	}
	run(emitter, 120);
	show(surface, emitter, 1);
	assert_true(channel_of(surface_pixel(surface, 64, 100), 2) > 200);
	tl_emitter_destroy(emitter);
	tl_surface_destroy(surface);
}

static void a_fire_that_has_burnt_for_a_year_keeps_its_rate_and_its_eddies_move(void **state)
{
	tl_emitter *young = tl_emitter_create_preset(TL_PRESET_FIRE, 80, 1);
	tl_emitter *old = tl_emitter_create_preset(TL_PRESET_FIRE, 80, 1);
	/* Every eddy has then made a whole number of turns. */
	old->time = 31536000;
	run(young, 90);
	run(old, 90);
	assert_int_equal(old->count, young->count);
	assert_true(old->count > 10);
	for (int i = 0; i < old->count; i++)
		assert_true(tl_vec2_distance(old->particles[i].at, young->particles[i].at) < 0.1f);
	tl_emitter_destroy(young);
	tl_emitter_destroy(old);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_particle_follows_the_laws_of_gravity_and_drag),
		cmocka_unit_test(births_keep_to_the_rate_and_lie_evenly_along_the_way),
		cmocka_unit_test(a_burst_fills_its_ranges_and_stops_at_the_capacity),
		cmocka_unit_test(
			place_colour_and_size_are_drawn_between_ticks_from_a_destroyed_image),
		cmocka_unit_test(
			each_preset_repeats_from_its_seed_and_from_a_copy_with_no_allocation),
		cmocka_unit_test(options_that_make_no_sense_are_refused_by_name),
		cmocka_unit_test(
			a_fire_that_has_burnt_for_a_year_keeps_its_rate_and_its_eddies_move),
		cmocka_unit_test(wild_times_and_places_leave_an_emitter_working),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
