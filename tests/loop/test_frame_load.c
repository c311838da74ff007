#include "loop/simulation.h"

static float last_load;

static void note_load(struct simulation *simulation, tl_app *app)
{
	last_load = tl_frame_load(app);
}

static void the_load_is_a_frames_cost_over_the_time_that_it_has(void **state)
{
	static const struct {
		int fps, draw_ms;
		float load;
	} cases[] = { { 0, 5, 0.25f }, { 0, 30, 1.5f }, { 25, 30, 0.75f } };
	static struct simulation simulation;
	for (size_t i = 0; i < LENGTH(cases); i++) {
		simulation = (struct simulation){ .hertz = 50,
						  .draw_ns = cases[i].draw_ms * NS_PER_MS,
						  .run_ms = 500,
						  .on_tick = note_load,
						  .settings.fps = cases[i].fps };
		assert_int_equal(simulate(&simulation), 0);
		assert_float_equal(last_load, cases[i].load, 0.01);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_load_is_a_frames_cost_over_the_time_that_it_has),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
