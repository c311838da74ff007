/* When memory runs out, a frame is either whole or refused, and the next one is whole. */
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

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_frame_that_lacks_memory_is_refused_and_the_next_is_whole),
		cmocka_unit_test(an_emitter_that_lacks_memory_is_refused),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
