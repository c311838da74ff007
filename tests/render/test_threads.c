#include <sched.h>
#include <stdatomic.h>

#include "render/scene.h"

static void count_job(void *data, int worker, int index)
{
	((int *)data)[index]++;
}

static void every_job_runs_exactly_once(void **state)
{
	struct workers *team = workers_create(4);
	for (int round = 0; round < 2000; round++) {
		int runs[100] = { 0 }, count = round % 100;
		workers_run(team, count_job, runs, count, 2);
		for (int i = 0; i < 100; i++)
			assert_int_equal(runs[i], i < count);
	}
	workers_destroy(team);
}

/* Neither of two jobs ends until both have begun, so this hangs unless two threads run. */
static void meet(void *data, int worker, int index)
{
	atomic_int *arrived = data;
	atomic_fetch_add(arrived, 1);
	while (*arrived < 2)
		sched_yield();
}

static void jobs_really_run_side_by_side(void **state)
{
	struct workers *team = workers_create(2);
	atomic_int arrived = 0;
	workers_run(team, meet, &arrived, 2, 2);
	assert_int_equal(arrived, 2);
	workers_destroy(team);
}

static void a_wrong_number_of_threads_is_refused(void **state)
{
	assert_null(tl_surface_create_with(8, 8, &(tl_surface_options){ .threads = 65 }));
	assert_contains(tl_error(), "1 to 64");
	assert_null(tl_surface_create_with(8, 8, &(tl_surface_options){ .threads = -1 }));
}

static void any_number_of_threads_draws_what_one_draws(void **state)
{
	/* Large enough that the tiles are shared out. */
	tl_surface *one = surface_of(500, 330);
	for (int threads = 2; threads <= 8; threads += 3) {
		tl_surface *many = tl_surface_create_with(
			500, 330, &(tl_surface_options){ .threads = threads });
		for (int seed = 0; seed < 8; seed++) {
			struct scene scene;
			scene_init(&scene, threads * 100 + seed);
			tl_surface *both[] = { one, many };
			for (int i = 0; i < 2; i++) {
				tl_canvas *canvas =
					tl_view(tl_surface_begin(both[i]),
						&(tl_view_options){ .zoom = 1 + seed % 2 * 1.3f });
				tl_clear(canvas, TL_RGB(seed, 0, 0));
				for (int call = 0; call < scene.count; call++)
					scene_draw_call(&scene, canvas, call);
				end_frame(both[i]);
			}
			assert_same_picture(one, many, seed);
			scene_finish(&scene);
		}
		tl_surface_destroy(many);
	}
	tl_surface_destroy(one);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_job_runs_exactly_once),
		cmocka_unit_test(jobs_really_run_side_by_side),
		cmocka_unit_test(a_wrong_number_of_threads_is_refused),
		cmocka_unit_test(any_number_of_threads_draws_what_one_draws),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
