#include "loop/settings.h"

#include <tearless/error.h>

#include "loop/app.h"
#include "support/test.h"

static struct settings settings;
static const tl_game plain;

#define PARSE(game, ...) parse(game, (const char *[]){ "game", __VA_ARGS__, NULL })

static bool parse(const tl_game *game, const char **words)
{
	int count = 0;
	while (words[count])
		count++;
	settings_finish(&settings);
	return settings_parse(&settings, game, count, (char **)words);
}

static void flags_are_read_with_a_space_or_an_equals_sign_in_any_case(void **state)
{
	assert_true(PARSE(&plain, "--backend=Headless", "--mode", "1366X768@59.94Hz", "--rotate",
			  "270", "--simd=off", "--stats", "--seed", "18446744073709551615"));
	assert_int_equal(settings.backend, BACKEND_HEADLESS);
	assert_int_equal(settings.host.mode_width, 1366);
	assert_int_equal(settings.host.mode_height, 768);
	assert_int_equal(settings.host.mode_millihertz, 59940);
	assert_int_equal(settings.rotation, 270);
	assert_true(settings.no_simd && settings.stats && settings.seed == UINT64_MAX);
}

static void a_variable_sets_a_flag_and_the_command_line_wins(void **state)
{
	setenv("TEARLESS_FPS", "30", 1);
	setenv("TEARLESS_KMS_API", "legacy", 1);
	setenv("TEARLESS_THREADS", "", 1);
	assert_true(PARSE(&plain, "--fps", "20"));
	assert_int_equal(settings.fps, 20);
	assert_int_equal(settings.host.kms_api, HOST_KMS_LEGACY);
	setenv("TEARLESS_FPS", "fast", 1);
	assert_false(PARSE(&plain, "--stats"));
	assert_contains(tl_error(), "TEARLESS_FPS is \"fast\", but must be a whole number");
	unsetenv("TEARLESS_FPS");
	unsetenv("TEARLESS_KMS_API");
}

static void a_mistake_names_the_flag_and_what_would_do(void **state)
{
	static const char *const cases[][3] = {
		{ "--fsp", "30", "unknown flag \"--fsp\"" },
		{ "--fp", "30", "unknown flag" },
		{ "-x", NULL, "unknown flag \"-x\"" },
		{ "--fps", NULL, "--fps needs a value" },
		{ "--fps", "0", "from 1 to 1000" },
		{ "--threads", "65", "to 64" },
		{ "--frames", "-1", "whole number" },
		{ "--frames", "10x", "whole number" },
		{ "--seed", "18446744073709551616", "whole number" },
		{ "--rotate", "45", "one of 0|90|180|270" },
		{ "--mode", "1920", "such as 1280x720" },
		{ "--mode", "1920x1080@", "such as" },
		{ "--mode", "16384x16384", "at most" },
		{ "--simd", "maybe", "on or off" },
		{ "level1", NULL, "unexpected argument \"level1\"" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		assert_false(PARSE(&plain, cases[i][0], cases[i][1]));
		assert_contains(tl_error(), cases[i][2]);
	}
}

static void a_games_own_flags_are_read_and_win_a_clash(void **state)
{
	const tl_game game = {
		.flags = (const char *[]){ "--seed WORD  what to grow", "--easy  A gentler game",
					   "--level N", NULL },
		.arguments = "FILE...",
	};
	assert_true(PARSE(&game, "a.txt", "--seed", "oak", "--easy", "-", "--", "--level"));
	assert_string_equal(settings_game_flag(&settings, &game, "seed"), "oak");
	assert_string_equal(settings_game_flag(&settings, &game, "easy"), "");
	assert_null(settings_game_flag(&settings, &game, "level"));
	assert_false(settings.has_seed);
	assert_string_equal(settings.arguments[0], "a.txt");
	assert_string_equal(settings.arguments[1], "-");
	assert_string_equal(settings.arguments[2], "--level");
	assert_null(settings.arguments[3]);
	assert_false(PARSE(&game, "--easy=no"));
	assert_contains(tl_error(), "takes no value");
}

static void a_games_whole_number_is_read_within_its_range_and_else_left_alone(void **state)
{
	static tl_app app = { .settings = &settings };
	app.game.flags =
		(const char *[]){ "--level N  where to start", "--lives N  how many", NULL };
	int level = 0, lives = 3;
	assert_true(PARSE(&app.game, "--level=-2") && tl_flag_int(&app, "level", &level, -2, 12));
	assert_int_equal(level, -2);
	assert_true(PARSE(&app.game, "--level=12") && tl_flag_int(&app, "level", &level, -2, 12));
	assert_true(tl_flag_int(&app, "lives", &lives, 5, 9));
	const char *wrong[] = {
		"-3", "13", "1.5", "7up", "", "4294967297", "99999999999999999999"
	};
	for (size_t i = 0; i < LENGTH(wrong); i++) {
		assert_true(PARSE(&app.game, "--level", wrong[i]));
		assert_false(tl_flag_int(&app, "level", &level, -2, 12));
		assert_contains(tl_error(), "--level is");
		assert_contains(tl_error(), "from -2 to 12");
	}
	assert_true(level == 12 && lives == 3);
}

static void overlays_on_the_command_line_replace_those_of_the_variable(void **state)
{
	setenv("TEARLESS_OVERLAY", "all", 1);
	assert_true(PARSE(&plain, "--overlay", "damage,paths"));
	assert_int_equal(settings.overlays, 2 | 8);
	assert_true(PARSE(&plain, "--overlay", "none"));
	assert_int_equal(settings.overlays, 0);
	unsetenv("TEARLESS_OVERLAY");
}

static void only_a_wrong_command_line_gives_status_2(void **state)
{
	char **words = (char **)(const char *[]){ "game", "--backend=headless", "--fsp" };
	assert_int_equal(tl_run(3, words, &plain), 2);
	assert_int_equal(tl_run(2, words, &(tl_game){ .tick_rate = 1001 }), 1);
	assert_contains(tl_error(), "must be 1 to 1000");
}

static void a_game_ticks_at_most_1000_times_a_second(void **state)
{
	char program[] = "game", backend[] = "--backend=headless", frames[] = "--frames=1";
	for (int rate = 1000; rate <= 1001; rate++) {
		tl_game game = { .width = 8, .height = 8, .tick_rate = rate };
		assert_int_equal(tl_run(3, (char *[]){ program, backend, frames, NULL }, &game) !=
					 0,
				 rate > 1000);
	}
	assert_contains(tl_error(), "must be 1 to 1000");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(flags_are_read_with_a_space_or_an_equals_sign_in_any_case),
		cmocka_unit_test(a_variable_sets_a_flag_and_the_command_line_wins),
		cmocka_unit_test(a_mistake_names_the_flag_and_what_would_do),
		cmocka_unit_test(a_games_own_flags_are_read_and_win_a_clash),
		cmocka_unit_test(a_games_whole_number_is_read_within_its_range_and_else_left_alone),
		cmocka_unit_test(overlays_on_the_command_line_replace_those_of_the_variable),
		cmocka_unit_test(only_a_wrong_command_line_gives_status_2),
		cmocka_unit_test(a_game_ticks_at_most_1000_times_a_second),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
