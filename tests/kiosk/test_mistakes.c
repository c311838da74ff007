#include <sys/stat.h>

#include "base/util.h"
#include "base/whole_file.h"
#include "kiosk/scratch.h"

#define GAME "[game a]\ncommand = a\n"
#define KIOSK GAME "[kiosk]\n"

static int count_told(void)
{
	int count = 0;
	for (const char *c = told; (c = strchr(c, '\n')); c++)
		count++;
	return count;
}

static void each_mistake_is_told_once_with_its_line_and_cause(void **state)
{
	static const char *const cases[][2] = {
		{ "", "kiosk.ini: has no game" },
		{ "[game a]\n", ":1: [game a] has no command" },
		{ "[game a]\ncommand =\n", ":2: command is empty" },
		{ "[game]\ncommand = a", ":1: this game has no name" },
		{ "[game my game]\ncommand = a", ":1: a game cannot be named \"my game\"" },
		{ "[game a/..]\ncommand = a", ":1: a game cannot be named \"a/..\"" },
		{ "[game Launcher]\ncommand = a", ":1: \"Launcher\" is the built-in" },
		{ "[game a23456789012345678901234567890123456789012345]\ncommand = a",
		  ":1: this heading is too long" },
		{ GAME "[game A]\ncommand = b", ":3: there is already a [game A]" },
		{ GAME "[kisok]\nidle = 1",
		  ":3: unknown section [kisok]. Did you mean \"kiosk\"?" },
		{ GAME "[pong]", ":3: unknown section [pong]. There are" },
		{ GAME "[kiosk\nidle = 1", ":3: \"[kiosk\" lacks its closing ]" },
		{ GAME "[kiosk] idle = 1", ":3: \"idle = 1\" follows a heading" },
		{ GAME "[]", ":3: this heading has no name" },
		{ "idle = 1\n" GAME, ":1: \"idle\" belongs under [kiosk]" },
		{ KIOSK "rotate = 90", ":4: \"rotate\" belongs under [display]" },
		{ KIOSK "idel = 1", ":4: unknown key \"idel\". Did you mean \"idle\"?" },
		{ KIOSK "opening hours = 1", "Did you mean \"hours\"?" },
		{ GAME "args = 1", "Did you mean \"arguments\"?" },
		{ GAME "device = /d", "Did you mean \"devices\"?" },
		{ GAME "colour = 1", ":3: unknown key \"colour\". kiosk-configuration.md" },
		{ GAME "[display]\nrotation = 90", "Did you mean \"rotate\"?" },
		{ GAME "[display]\nrotate = 45",
		  ":4: rotate is \"45\", but must be one of 0|90|180|270." },
		{ GAME "    --level 3", ":3: \"--level 3\" is not KEY = VALUE" },
		{ GAME "= 3", ":3: \"= 3\" is not KEY = VALUE" },
		{ GAME "\r\n\r\ncommand = b", ":5: command is already set on line 2" },
		{ GAME "title = caf\xe9", ":3: this line is not UTF-8" },
		{ GAME "title = \"Pong", ":3: title lacks its closing quote" },
		{ GAME "title = Pong ; new",
		  ":3: title has \"; new\", which may or may not be a comment" },
		{ GAME "arguments = --ink #fff",
		  ":3: arguments has \"#fff\", which may or may not" },
		{ GAME "arguments = \"--level 3\"", "could be one word or several" },
		{ GAME "environment = \"A=1 B=2\"", "could be one word or several" },
		{ "[game a]\ncommand = \"a --level 3\"", "could be one word or several" },
		{ GAME "arguments = it's", ":3: arguments lacks a closing quote" },
		{ GAME "arguments = $HOME/x", "no shell reads it" },
		{ GAME "arguments = a > log", "no shell reads it" },
		{ GAME "arguments = a \\", "no shell reads it" },
		{ GAME "folder = ~/x", ":3: folder is \"~/x\", but must be written out in full" },
		{ GAME "environment = A=b c",
		  ":3: environment has \"c\", which is not NAME=value" },
		{ GAME "memory = 256", ":3: memory is \"256\", but must be a size with its unit" },
		{ GAME "network = maybe", ":3: network is \"maybe\", but must be yes or no." },
		{ GAME "hang_time = 0", ":3: hang_time is \"0\", but must be a time of at least" },
		{ KIOSK "idle = 1,5 min", ":4: idle is \"1,5 min\", but must be a time such as" },
		{ KIOSK "idle = 1h30", "must be a time" },
		{ KIOSK "idle = 2:30", "must be a time" },
		{ KIOSK "idle = -1", "must be a time" },
		{ KIOSK "idle =", "must be a time" },
		{ KIOSK "idle = 99999999999999999999999", "at most 365 days" },
		{ KIOSK "idle = 31536001", "at most 365 days" },
		{ GAME "memory = 1025G", "from 1M to 1024G" },
		{ KIOSK "user = a, b", ":4: user is \"a, b\", but must be one name" },
		{ KIOSK "attract = aa\n[game aab]\ncommand = b",
		  "there is no [game aa]. Did you mean \"aab\"?" },
		{ KIOSK "version = one", ":4: version is \"one\", but must be 1." },
		{ KIOSK "novelty = 1\nversion = 2", ":5: the file is of version 2" },
		{ KIOSK "hours = 9-5",
		  ":4: hours has \"9-5\", which could be morning or afternoon" },
		{ KIOSK "hours = 9:00-5:30", "morning or afternoon" },
		{ KIOSK "hours = 1-5pm", "morning or afternoon" },
		{ KIOSK "hours = 9:00-9:00", "no time or a whole day" },
		{ KIOSK "hours = 9:00-25:00", "cannot be read from \"9:00-25:00\" on" },
		{ KIOSK "hours = 9:60-17:00", "cannot be read" },
		{ KIOSK "hours = Mon-Fry 9-17", "cannot be read from \"Mon-Fry 9-17\" on" },
		{ KIOSK "hours = 9-17 Mon-Fri", "Days come first" },
		{ KIOSK "hours = daily 9-17, Sat 10-14", "gives Sat times that overlap" },
		{ KIOSK "hours = Sun closed", "never open" },
		{ KIOSK "hours = Mon 9-17 ; Sat 10-14", "a comment that reads like more hours" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		load(cases[i][0]);
		if (count_told() != 1 || !strstr(told, cases[i][1]))
			fail_msg("%s\ngave\n%snot just %s", cases[i][0], told, cases[i][1]);
	}
}

static void all_mistakes_are_told_in_one_run_in_the_order_of_their_lines(void **state)
{
	assert_null(load("[kiosk]\nplaylist = x y\nwhat\n[game a]\nmemory = lots\nwhat\n[game b "
			 "c]\nturn = x\n"));
	const char *line = told;
	for (const char *number = "22345678"; *number; number++, line = strchr(line, '\n') + 1)
		assert_int_equal(line[strlen("kiosk.ini:")], *number);
	assert_string_equal(line, "");
}

static void a_file_that_is_no_configuration_is_refused_by_name(void **state)
{
	static char large[200000];
	memset(large, '\n', sizeof large - 1);
	put_file("large", large);
	assert_true(whole_file_write("wide", "\xff\xfe[\0g\0", 6, 0644, false));
	mkfifo("pipe", 0600);
	static const char *const cases[][2] = {
		{ "wide", "wide: is UTF-16" },
		{ "large", "large: is larger than the limit of 128 KiB" },
		{ "pipe", "pipe: is a pipe" },
		{ "none", "none: cannot be opened: No such file" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		assert_null(config_load(cases[i][0], tell, NULL));
		assert_contains(told, cases[i][1]);
	}
}

static void the_limits_on_games_and_turns_are_told(void **state)
{
	char text[4096] = "[kiosk]\n", *end = strchr(text, '\0');
	for (int i = 0; i < CONFIG_MAX_GAMES + 2; i++)
		end += sprintf(end, "playlist = g0\n");
	for (int i = 0; i < CONFIG_MAX_GAMES + 1; i++)
		end += sprintf(end, "[game g%d]\ncommand = a\n", i);
	assert_null(load(text));
	assert_string_equal(told, "kiosk.ini:67: playlist makes more than 65 turns.\n"
				  "kiosk.ini:196: there can be at most 64 games.\n");
}

static void only_a_check_minds_what_the_machine_lacks(void **state)
{
	put_file("plain", "text");
	load_good("[kiosk]\nuser = root\ngroup = no-such-group\nsplash = plain\nmetrics_file = "
		  "none/m\n"
		  "[game a]\ncommand = no-such-program\ndevices = /dev/null none\nfolder = plain\n"
		  "[game b]\ncommand = ./plain\n[game c]\ncommand = \"sh -c\"\n[game d]\ncommand = "
		  "sh\n"
		  "state_folder = later\ngroups = root\n");
	static const char *const expected[] = {
		":2: user: games must not run as root",
		":3: group: there is no group",
		":4: splash: ",
		":5: metrics_file: ",
		":7: command: \"no-such-program\" is not on the PATH",
		"/none cannot be found",
		"/plain is not a folder",
		"/plain is not a program",
		"Quotes go round one word",
	};
	assert_int_equal(config_check("kiosk.ini", tell, NULL), LENGTH(expected));
	for (size_t i = 0; i < LENGTH(expected); i++)
		assert_contains(told, expected[i]);
}

static void any_damage_gives_a_whole_configuration_or_a_message(void **state)
{
	static const char signs[] = "\"'[]=:;#\\ \n-,.0129aM\xe2\x80\x9c";
	unsigned seed = 1;
	int survivors = 0;
	for (int round = 0; round < 600; round++) {
		char text[] = "[kiosk]\nhours = Mon-Fri 9:00-17:30, Sat 8pm-2am\nplaylist = a, "
			      "b\nidle = 1.5 min\n"
			      "[display]\nmode = 640x480@60\n[game a]\ncommand = ./a \"b c\" "
			      "'d'\ntitle = “T”\n"
			      "[game b]\ncommand = b\nenvironment = A=1\nmemory = 1G\n";
		for (int i = 0; i <= round % 3; i++)
			text[rand_r(&seed) % (sizeof text - 1)] =
				signs[rand_r(&seed) % (sizeof signs - 1)];
		const struct config *config = load(text);
		survivors += config != NULL;
		for (int i = 0; config && i < config->game_count; i++)
			assert_true(*config->games[i].command[0] && *config->games[i].title);
	}
	assert_in_range(survivors, 10, 400);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		scratch_test(each_mistake_is_told_once_with_its_line_and_cause),
		scratch_test(all_mistakes_are_told_in_one_run_in_the_order_of_their_lines),
		scratch_test(a_file_that_is_no_configuration_is_refused_by_name),
		scratch_test(the_limits_on_games_and_turns_are_told),
		scratch_test(only_a_check_minds_what_the_machine_lacks),
		scratch_test(any_damage_gives_a_whole_configuration_or_a_message),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
