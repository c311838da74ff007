/* When memory or a limit runs out, a frame is whole or refused, and the next one is whole. */
#include "render/scene.h"
#include "support/allocations.h"

struct trial {
	struct scene scene;
	tl_surface *wanted;
};

static bool draw(const struct scene *scene, tl_surface *surface)
{
	tl_canvas *canvas = tl_surface_begin(surface);
	for (int i = 0; i < scene->count; i++)
		scene_draw_call(scene, canvas, i);
	tl_draw_text(canvas, "No room", tl_xy(4, 4), TL_WHITE);
	return tl_surface_end(surface);
}

static bool draw_twice(void *data)
{
	const struct trial *trial = data;
	tl_surface *surface = tl_surface_create(SCENE_WIDTH, SCENE_HEIGHT);
	if (!surface)
		return false;
	bool drawn = draw(&trial->scene, surface);
	if (!drawn)
		assert_true(draw(&trial->scene, surface));
	assert_same_picture(surface, trial->wanted, 0);
	tl_surface_destroy(surface);
	return drawn;
}

static void a_frame_that_lacks_memory_is_refused_and_the_next_is_whole(void **state)
{
	for (int seed = 1; seed <= 4; seed++) {
		struct trial trial = { .wanted = surface_of(SCENE_WIDTH, SCENE_HEIGHT) };
		scene_init(&trial.scene, seed);
		assert_true(draw(&trial.scene, trial.wanted));
		refuse_each_allocation(draw_twice, &trial);
		scene_finish(&trial.scene);
		tl_surface_destroy(trial.wanted);
	}
}

static bool make_emitter(void *data)
{
	tl_emitter *emitter = tl_emitter_create_preset(TL_PRESET_SMOKE, 40, 1);
	bool made = emitter != NULL;
	tl_emitter_destroy(emitter);
	return made;
}

static void an_emitter_that_lacks_memory_is_refused(void **state)
{
	refuse_each_allocation(make_emitter, NULL);
}

static bool end_it(void *surface)
{
	return tl_surface_end(surface);
}

static bool reserve_too_much(void *data)
{
	tl_surface *surface = data;
	assert_int_equal(list_reserve(&surface->list, 512 << 20), 0);
	return tl_surface_end(surface);
}

static void a_frame_with_too_many_tiles_shapes_or_views_is_refused(void **state)
{
	tl_surface *surface = surface_of(16 * TILE, 16 * TILE);
	tl_canvas *canvas = tl_surface_begin(surface);
	for (int i = 0; i <= (1 << 26) / (16 * 16); i++)
		tl_draw_rect(canvas, (tl_rect){ 0, 0, 16 * TILE, 16 * TILE }, TL_RGBA(9, 9, 9, 9));
	/* The lists take 256 MiB, and each step of their growth counts. */
	assert_refused_within(1200, "60 million tiles", end_it, surface);

	tl_surface_begin(surface);
	assert_refused_within(1, "512 MiB", reserve_too_much, surface);

	canvas = tl_surface_begin(surface);
	surface->views.used = 4194304; /* real ones would take half a gigabyte */
	tl_clear(tl_view(canvas, NULL), TL_BLACK);
	assert_refused_within(1, "4,194,304 views", end_it, surface);

	tl_clear(tl_view(tl_surface_begin(surface), NULL), TL_WHITE);
	end_frame(surface);
	assert_int_equal(surface_pixel(surface, 0, 0), TL_WHITE);
	tl_surface_destroy(surface);
}

static bool make_emitter_with(void *options)
{
	tl_emitter *emitter = tl_emitter_create(options);
	bool made = emitter != NULL;
	tl_emitter_destroy(emitter);
	return made;
}

static bool make_surface_with(void *options)
{
	return tl_surface_create_with(8, 8, options) != NULL;
}

static void one_particle_stage_or_thread_too_many_is_refused(void **state)
{
	tl_particle_stage stages[9];
	for (int i = 0; i < 9; i++)
		stages[i] = (tl_particle_stage){ (float)i / 8, TL_WHITE, 1 };
	tl_emitter_options options = { .capacity = 1000000, .stages = stages, .stage_count = 8 };
	assert_true(make_emitter_with(&options));
	options.capacity++;
	assert_refused_within(1, "1000000 particles, not 1000001", make_emitter_with, &options);
	options.capacity--;
	options.stage_count++;
	assert_refused_within(1, "stage_count, 1 to 8", make_emitter_with, &options);
	assert_refused_within(1, "65 threads: ask for 1 to 64", make_surface_with,
			      &(tl_surface_options){ .threads = 65 });
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_frame_that_lacks_memory_is_refused_and_the_next_is_whole),
		cmocka_unit_test(an_emitter_that_lacks_memory_is_refused),
		cmocka_unit_test(a_frame_with_too_many_tiles_shapes_or_views_is_refused),
		cmocka_unit_test(one_particle_stage_or_thread_too_many_is_refused),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
