/* Replays as each release has written them, and as they were typed for it. */
#include "replay/scribe.h"

#include "loop/replay/script.h"
#include "support/allocations.h"
#include "support/scratch.h"
#include "support/test.h"

#define SAMPLE(name) FORMATS "/replay/1/" name

static void assert_tells(const char *replay, const char *expected_path)
{
	struct scribe scribe = { .to = fopen("told.txt", "w") };
	assert_int_equal(scribe_run(&scribe, (const char *[]){ "--replay", replay, NULL }), 0);
	fclose(scribe.to);
	char *told = read_file("told.txt", &(size_t){ 0 });
	char *expected = read_file(expected_path, &(size_t){ 0 });
	assert_string_equal(told, expected);
	free(told);
	free(expected);
}

static void a_recording_of_version_1_tells_a_game_what_it_always_did(void **state)
{
	assert_tells(SAMPLE("recorded.replay"), SAMPLE("recorded.txt"));
}

static void so_does_one_whose_game_died(void **state)
{
	assert_tells(SAMPLE("cut.replay"), SAMPLE("recorded.txt"));
}

static void a_typed_replay_of_version_1_tells_a_game_what_it_always_did(void **state)
{
	assert_tells(SAMPLE("typed.replay"), SAMPLE("typed.txt"));
	struct script *script = script_load(SAMPLE("typed.replay"));
	assert_int_equal(script->screen.scaling, TL_SCALING_INTEGER);
	const struct cue *checks = script->cues.items + script->cues.count - 2;
	assert_true(checks[0].kind == CUE_CHECK && checks[0].tick == 59 && !checks[0].name);
	assert_true(checks[1].kind == CUE_CHECK && checks[1].tick == 60);
	assert_string_equal(checks[1].name, "last but one");
	script_destroy(script);
}

static bool load(void *path)
{
	struct script *script = script_load(path);
	script_destroy(script);
	return script;
}

static void reading_a_replay_survives_any_allocation_that_fails(void **state)
{
	refuse_each_allocation(load, (char *)SAMPLE("typed.replay"));
	refuse_each_allocation(load, (char *)SAMPLE("recorded.replay"));
}

static bool play(void *data)
{
	static const char *const flags[] = {
		"--replay=short.replay", "--record=out.replay",	 "--stats", "--overlay=all",
		"--capture=2",		 "--screenshot=out.png", NULL
	};
	struct scribe scribe = { fopen("told.txt", "w"), .has_widgets = true };
	int status = scribe_run(&scribe, flags);
	fclose(scribe.to);
	return status == 0;
}

static void a_run_survives_any_allocation_that_fails(void **state)
{
	static const char replay[] = "screen 48x64\nsave coins 1\nargument a\n0 file a soup\n"
				     "1 tap 9 5\n1 text a\n2 screen 64x48\n3 end\n";
	write_file("short.replay", replay, strlen(replay));
	FILE *real = stderr;
	stderr = fopen("log.txt", "w");
	size_t count = refuse_each_allocation(play, NULL);
	fclose(stderr);
	stderr = real;
	assert_true(count > 30);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_recording_of_version_1_tells_a_game_what_it_always_did),
		cmocka_unit_test(so_does_one_whose_game_died),
		cmocka_unit_test(a_typed_replay_of_version_1_tells_a_game_what_it_always_did),
		cmocka_unit_test(reading_a_replay_survives_any_allocation_that_fails),
		cmocka_unit_test(a_run_survives_any_allocation_that_fails),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
