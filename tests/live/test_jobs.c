#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

#include "live/rig.h"

static atomic_int runs, destroyed, running;
static sem_t gate;

static void await_count(atomic_int *count, int wanted)
{
	for (int ms = 0; *count != wanted; ms++, usleep(1000))
		assert_true(ms < 30000);
}

static bool echo_twice(tl_job *job, const void *input)
{
	runs++;
	assert_false(rig_is_replaying());
	return tl_job_answer(job, input, 3) && tl_job_answer(job, input, 2);
}

static bool fail_with_a_cause(tl_job *job, const void *input)
{
	tl_job_answer(job, "half", 4);
	return tl_fail("no line to \"the server\".");
}

static bool fail_silently(tl_job *job, const void *input)
{
	return false;
}

static void start_echo(tl_app *app)
{
	char input[] = "a\0b";
	tl_job_start(app, "j", echo_twice, input, 3);
	input[0] = 'x';
}

static void start_failing(tl_app *app)
{
	tl_job_start(app, "j", fail_with_a_cause, NULL, 0);
}

static void start_failing_silently(tl_app *app)
{
	tl_job_start(app, "j", fail_silently, NULL, 0);
}

static void a_jobs_answer_or_failure_comes_and_a_replay_does_not_run_it(void **state)
{
	rig_do(start_echo);
	rig_expect("job j a%00ba%00");
	rig_do(start_failing);
	rig_expect("job j failed no line to \"the server\".");
	rig_do(start_failing_silently);
	rig_expect_failure("job j", "tl_fail");
	assert_int_equal(runs, 1);
}

static void *make_text(tl_job *job, const void *input)
{
	return strdup(input);
}

static void *make_text_when_stopped(tl_job *job, const void *input)
{
	running++;
	while (!tl_job_stopped(job))
		usleep(1000);
	running--;
	return strdup(input);
}

static void destroy_text(void *text)
{
	free(text);
	destroyed++;
}

static void start_unwanted(tl_app *app)
{
	tl_job_make(app, "unwanted", make_text, destroy_text, "left", 4);
}

static void start_slow(tl_app *app)
{
	tl_job_make(app, "j", make_text_when_stopped, destroy_text, "slow", 4);
}

static void start_quick(tl_app *app)
{
	tl_job_make(app, "j", make_text, destroy_text, "quick", 5);
}

static void an_object_is_handed_over_or_else_destroyed(void **state)
{
	destroyed = 0;
	rig_do(start_unwanted);
	rig_expect("job unwanted");
	await_count(&destroyed, 1);
	rig_do(start_slow);
	await_count(&running, 1);
	rig_do(start_quick);
	rig_expect("job j made quick");
	await_count(&destroyed, 2);
	rig_expect_silence(30);
}

static bool wait_at_the_gate(tl_job *job, const void *input)
{
	running++;
	sem_wait(&gate);
	running--;
	return true;
}

static int accepted;

static void start_too_many(tl_app *app)
{
	accepted = 0;
	for (char name[] = "0"; *name < '0' + 70; ++*name)
		accepted += tl_job_start(app, name, wait_at_the_gate, NULL, 0);
	assert_contains(tl_error(), "at most 64 sources");
}

static void four_jobs_run_at_once_and_none_holds_up_a_tick(void **state)
{
	sem_init(&gate, 0, 0);
	rig_do(start_too_many);
	assert_int_equal(accepted, TL_LIVE_MAX_SOURCES - 1); /* the rig has one */
	await_count(&running, 4);
	rig_expect_silence(50);
	assert_int_equal(running, 4);
	for (int i = 0; i < accepted; i++)
		sem_post(&gate);
	for (int i = 0; i < accepted; i++)
		assert_contains(rig_next(), "job ");
}

static void misuse(tl_app *app)
{
	char long_name[TL_LIVE_MAX_NAME + 2] = { 0 };
	memset(long_name, 'x', sizeof long_name - 1);
	assert_false(tl_job_start(app, long_name, fail_silently, NULL, 0));
	assert_false(tl_job_start(app, NULL, fail_silently, NULL, 0));
	assert_false(tl_job_start(app, "j", NULL, NULL, 0));
	assert_false(tl_job_start(app, "j", fail_silently, NULL, 1));
	assert_false(tl_job_start(app, "j", fail_silently, "", TL_LIVE_MAX_BYTES + 1));
	assert_false(tl_job_start(NULL, "j", fail_silently, NULL, 0));
	assert_false(tl_job_answer(NULL, "", 0));
	assert_false(tl_watch_file(app, "f", NULL));
	assert_false(tl_watch_folder(app, "", "/"));
	assert_false(tl_watch_file_with(app, "f", "/",
					&(tl_watch_options){ .every = __builtin_nanf("") }));
	assert_false(tl_feed_open(app, "s", ""));
	assert_false(tl_feed_open_fd_with(app, "s", 0, &(tl_feed_options){ .baud = -1 }));
	assert_null(tl_next_live_event(NULL, NULL));
	assert_null(tl_live_take(app, NULL));
	assert_null(tl_live_get_entry(NULL, 0));
	tl_live_stop(app, NULL);
	tl_live_stop(app, "");
	tl_live_stop(NULL, "rig");
}

static void misuse_is_refused_and_starts_nothing(void **state)
{
	rig_do(misuse);
	rig_expect_silence(20);
}

static bool answer_too_much(tl_job *job, const void *input)
{
	static char most[16 << 20];
	assert_true(tl_job_answer(job, most, sizeof most));
	return tl_job_answer(job, most, 1);
}

static void ask_for_too_much(tl_app *app)
{
	assert_false(tl_watch_file_with(app, "f", "/", &(tl_watch_options){ .every = 86401 }));
	assert_contains(tl_error(), "0 to 86400 seconds");
	tl_job_start(app, "j", answer_too_much, NULL, 0);
}

static void an_answer_or_a_period_just_past_its_limit_is_refused(void **state)
{
	rig_do(ask_for_too_much);
	rig_expect_failure("job j", "over the limit of 16 MiB");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		rig_test(a_jobs_answer_or_failure_comes_and_a_replay_does_not_run_it),
		rig_test(an_object_is_handed_over_or_else_destroyed),
		rig_test(four_jobs_run_at_once_and_none_holds_up_a_tick),
		rig_test(misuse_is_refused_and_starts_nothing),
		rig_test(an_answer_or_a_period_just_past_its_limit_is_refused),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
