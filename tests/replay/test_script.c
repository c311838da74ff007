/* The replay file: from lines to events, and back. */
#include <math.h>
#include <unistd.h>

#include <tearless/tearless.h>

#include "loop/replay/playback.h"
#include "loop/replay/reader.h"
#include "loop/replay/recorder.h"
#include "support/allocations.h"
#include "support/scratch.h"
#include "support/test.h"

static const tl_game game = { .name = "a \"game\"", .tick_rate = 60 };
static const struct settings settings = { .record = "out.replay", .seed = UINT64_MAX };
static struct tick_input input;
static struct controls controls;

static struct script *load(const char *text)
{
	write_file("in.replay", text, strlen(text));
	return script_load("in.replay");
}

static struct recorder *start_recording_up_to(size_t bytes)
{
	return recorder_create(&game, &settings, &(struct script_screen){ 8, 8, .scaling = -1 },
			       bytes);
}

static struct recorder *start_recording(void)
{
	return start_recording_up_to(SCRIPT_MOST_BYTES);
}

static void play_tick(struct playback *playback, uint64_t tick)
{
	input.count = 0;
	playback_add_events(playback, tick, &controls, tl_xy(320, 180), &input);
	controls_begin_tick(&controls, &input);
}

static void assert_means(const char *typed, const char *recorded)
{
	struct script *script = load(typed);
	if (!script)
		fail_msg("%s", tl_error());
	struct playback playback = { .script = script };
	struct recorder *recorder = start_recording();
	controls_init(&controls, tl_xy(160, 90));
	for (uint64_t tick = 0; tick < 99; tick++) {
		play_tick(&playback, tick);
		for (int i = 0; i < input.count; i++)
			recorder_add(recorder, &(struct cue){ tick, .event = input.events[i] });
	}
	assert_true(recorder_finish(recorder, 99));
	size_t size;
	char *text = read_file("out.replay", &size);
	text[size - strlen("99 end\n")] = '\0';
	assert_string_equal(strstr(text, "8x8\n") + 4, recorded);
	free(text);
	script_destroy(script);
}

static void a_typed_line_stands_for_the_events_that_a_device_would_give(void **state)
{
	static const char *const cases[][2] = {
		{ "30 key right down", "30 key right down\n" },
		{ "3 key esc\n4 key esc",
		  "3 key escape down\n4 key escape up\n4 key escape down\n5 key escape up\n" },
		{ "9 key 1 for 20\n+5 key code 183 up",
		  "9 key 1 down\n14 key code 183 up\n29 key 1 up\n" },
		{ "9 key b up\n2 key down down\n9 key a up",
		  "2 key down down\n9 key b up\n9 key a up\n" },
		{ "45 click 100 80", "45 mouse move 100 80 by -60 -10\n45 mouse left down 100 "
				     "80\n46 mouse left up 100 80\n" },
		{ "1 click 160 91 right for 3", "1 mouse move 160 91 by 0 1\n1 mouse right down "
						"160 91\n4 mouse right up 160 91\n" },
		{ "1 mouse by -200 .5\n2 mouse middle down",
		  "1 mouse move 0 90.5 by -200 0.5\n2 mouse middle down 0 90.5\n" },
		{ "1 drag 160 90 to 170 90 for 2",
		  "1 mouse move 160 90 by 0 0\n1 mouse left down 160 90\n2 mouse move 165 90 by 5 "
		  "0\n"
		  "3 mouse move 170 90 by 5 0\n4 mouse left up 170 90\n" },
		{ "1 mouse move 1e9 0 by 0 0\n2 mouse move -1e9 0",
		  "1 mouse move 1e+09 0 by 0 0\n2 mouse move -1e+09 0 by -1e+09 0\n" },
		{ "1 tap 5 6", "1 finger 0 down 5 6\n2 finger 0 up 5 6\n" },
		{ "1 swipe 0 0 8 4 for 1",
		  "1 finger 0 down 0 0\n2 finger 0 move 8 4\n3 finger 0 up 8 4\n" },
		{ "1 finger 9 down 1 2\n1 finger 9 move 3 4\n5 finger 9 up",
		  "1 finger 9 down 1 2\n1 finger 9 move 3 4\n5 finger 9 up 3 4\n" },
		{ "1 wheel up\n2 wheel 2 -0.25", "1 wheel 0 -1\n2 wheel 2 -0.25\n" },
		{ "1 text é a # no", "1 text \"é\"\n1 text \" \"\n1 text \"a\"\n" },
		{ "1 text \"#\\n\\\\\"", "1 text \"#\"\n1 text \"\\n\"\n1 text \"\\\\\"\n" },
		{ "1 pad 7 south", "1 pad 7 added\n1 pad 7 south 1\n2 pad 7 south 0\n" },
		{ "1 pad 1 added\n1 pad 1 left_stick_up 0.6 for 2\n5 pad 1 removed",
		  "1 pad 1 added\n1 pad 1 left-stick-up 0.6\n3 pad 1 left-stick-up 0\n5 pad 1 "
		  "removed\n" },
		{ "1 away\n1 back", "1 away\n1 back\n" },
		{ "\xef\xbb\xbf# caf\xe9\r\n\r\n\t1\tKEY  Left_Shift\xc2\xa0"
		  "Down \r2 key a up\r\n",
		  "1 key left-shift down\n2 key a up\n" },
		{ "", "" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++)
		assert_means(cases[i][0], cases[i][1]);
}

static void a_mistake_is_given_with_its_file_line_and_fix(void **state)
{
	static const char *const cases[][2] = {
		{ "version 2\nnew things", "in.replay:1: this replay is of version 2" },
		{ "\n# a\n3 key rigth", "in.replay:3: expected a key as keys.h names it" },
		{ "key right", "expected a tick, as in \"30 key right down\"" },
		{ "-1 key a", "a whole number from 0 to" },
		{ "99999999999999999999 key a", "a whole number from 0 to" },
		{ "1 jump", "expected key, text, click" },
		{ "1 key a donw", "expected down, up, tap" },
		{ "1 key a down now",
		  "expected the end of the line, or a # comment, but found \"now\"" },
		{ "1 click 100", "expected y, a number such as 80 or 12.5, but the line ends" },
		{ "1 click 1,5 2", "but found \"1,5\"" },
		{ "1 click nan 2", "but found \"nan\"" },
		{ "1 click 1e99 2", "but found \"1e99\"" },
		{ "1 mouse by 0 -2e9", "at most 1000000000 either way" },
		{ "1 finger 10 up", "from 0 to 9" },
		{ "1 pad 8 south", "from 0 to 7" },
		{ "1 pad 0 left-stick-up -1", "from 0 to 1" },
		{ "1 text \"open\\", "has no end" },
		{ "1 text \"\\q\"", "a backslash must start" },
		{ "1 text caf\xe9", "Save the file as UTF-8" },
		{ "1 text “a”", "curly quote" },
		{ "\xff\xfe"
		  "1",
		  "is in UTF-16" },
		{ "1 drag 0 0 1 1 for 1000001", "at most 1000000 ticks" },
		{ "1000000000001 end", "1000000000000" },
		{ "1 key a for 1000000001", "to 1000000000" },
		{ "0 check", "there is no frame 0" },
		{ "1 check ../x", "cannot be empty or have a \"/\"" },
		{ "5 end\n6 end", "in.replay:2: the replay already ends at tick 5" },
		{ "screen 0x5", "the width" },
		{ "screen 8 8 rotate 45", "0, 90, 180 or 270" },
		{ "save best lots", "expected a value" },
		{ "recorded x\n1 ky a\n2 key a up\n", "in.replay:2:" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		assert_null(load(cases[i][0]));
		assert_contains(tl_error(), cases[i][1]);
	}
}

static float any_float(tl_random *random)
{
	float value;
	do {
		uint32_t bits = tl_random_bits(random);
		memcpy(&value, &bits, sizeof value);
	} while (!(fabsf(value) <= SCRIPT_MOST_PIXELS));
	return value;
}

static tl_event any_event(tl_random *random)
{
	tl_event event = { .type = tl_random_int(random, TL_EVENT_KEY_DOWN, TL_EVENT_BACK) };
	tl_event_type type = event.type;
	if (type <= TL_EVENT_KEY_UP)
		event.key = tl_random_int(random, 0, TL_KEY_LIMIT - 1);
	for (int i = tl_random_int(random, 0, 15); type == TL_EVENT_TEXT && i-- > 0;)
		event.text[i] = (char)tl_random_int(random, 1, 255);
	if (type == TL_EVENT_MOUSE_DOWN || type == TL_EVENT_MOUSE_UP)
		event.button = tl_random_int(random, 0, TL_MOUSE_FORWARD);
	if (type >= TL_EVENT_FINGER_DOWN && type <= TL_EVENT_FINGER_UP)
		event.finger = tl_random_int(random, 0, TL_MAX_FINGERS - 1);
	event.cancelled = type == TL_EVENT_FINGER_UP && tl_random_int(random, 0, 1);
	if (type >= TL_EVENT_PAD_ADDED && type <= TL_EVENT_PAD_REMOVED)
		event.player = tl_random_int(random, 0, TL_MAX_PLAYERS - 1);
	if (type == TL_EVENT_PAD_CONTROL) {
		event.control = tl_random_int(random, 0, TL_PAD_RIGHT_STICK_DOWN);
		event.value = tl_random_float(random, 0, 1);
	}
	if (type == TL_EVENT_MOUSE_MOVE || type == TL_EVENT_WHEEL)
		event.delta = tl_xy(any_float(random), -0.0f);
	if ((type >= TL_EVENT_MOUSE_MOVE && type <= TL_EVENT_FINGER_UP && type != TL_EVENT_WHEEL) ||
	    type == TL_EVENT_RESIZE) {
		event.position.x = any_float(random);
		event.position.y = any_float(random);
	}
	return event;
}

static void record_any_events(uint64_t count)
{
	tl_random random = { 1 };
	struct recorder *recorder = start_recording();
	for (uint64_t tick = 0; tick < count; tick++)
		recorder_add(recorder, &(struct cue){ tick, .event = any_event(&random) });
	assert_true(recorder_finish(recorder, count));
}

static void assert_has_those_events(const struct script *script, uint64_t count)
{
	tl_random random = { 1 };
	struct playback playback = { .script = script };
	for (uint64_t tick = 0; tick < count; tick++) {
		tl_event event = any_event(&random);
		play_tick(&playback, tick);
		assert_int_equal(input.count, 1);
		assert_memory_equal(input.events, &event, sizeof event);
	}
}

static void every_event_comes_back_from_a_recording_bit_for_bit(void **state)
{
	record_any_events(5000);
	struct script *script = script_load("out.replay");
	assert_non_null(script);
	assert_true(script->seed == UINT64_MAX && script->end == 5000);
	assert_string_equal(script->game, game.name);
	assert_has_those_events(script, 5000);
	script_destroy(script);
}

static void a_recording_torn_at_any_byte_keeps_each_whole_line(void **state)
{
	record_any_events(30);
	size_t size, whole_lines = 0;
	char *text = read_file("out.replay", &size);
	for (size_t cut = strstr(text, "8x8\n") + 4 - text; cut < size; cut++) {
		/* A power cut can leave zeros where the rest should be. */
		char *torn = memcpy(calloc(size, 1), text, cut);
		write_file("torn.replay", torn, cut % 2 ? cut : size);
		free(torn);
		struct script *script = script_load("torn.replay");
		assert_non_null(script);
		assert_int_equal(script->cues.count, whole_lines);
		assert_int_equal(script->end, MAX(whole_lines, 1));
		assert_has_those_events(script, whole_lines);
		script_destroy(script);
		whole_lines += text[cut] == '\n';
	}
	free(text);
}

static void a_line_added_to_a_finished_recording_counts_without_a_newline(void **state)
{
	struct script *script = load("recorded x\n9 end\n5 check");
	assert_int_equal(script->cues.count, 1);
	script_destroy(script);
}

static void events_past_what_a_tick_holds_wait_for_the_next(void **state)
{
	char line[400];
	snprintf(line, sizeof line, "0 text %0300d", 7);
	struct script *script = load(line);
	struct playback playback = { .script = script };
	play_tick(&playback, 0);
	assert_int_equal(strlen(controls.typed), TICK_MAX_EVENTS);
	play_tick(&playback, 1);
	assert_string_equal(controls.typed, line + strlen("0 text ") + TICK_MAX_EVENTS);
	script_destroy(script);
}

static void keys_and_controls_have_names(void **state)
{
	assert_string_equal(tl_key_name(TL_KEY_LEFT_SHIFT), "Left Shift");
	assert_string_equal(tl_key_name(TL_KEY_F11), "F11");
	assert_string_equal(tl_key_name(TL_KEY_LIMIT), "");
	assert_string_equal(tl_key_name((tl_key)-1), "");
	assert_string_equal(tl_pad_control_name(TL_PAD_RIGHT_STICK_DOWN), "Right Stick Down");
}

static void a_torn_last_line_sets_nothing(void **state)
{
	static const char *const lines[] = { "flag",	       "argument",     "save cut",
					     "tick-rate 5000", "screen 99999", "seed 5 ut",
					     "5 end ut" };
	for (size_t i = 0; i < LENGTH(lines); i++) {
		char text[64];
		snprintf(text, sizeof text, "recorded x\n%s\n", lines[i]);
		struct script *script = load(text);
		assert_true(script->has_saves && script->end == 1);
		assert_false(script->flags.count || script->arguments.count || script->tick_rate ||
			     script->screen.width || script->has_seed);
		script_destroy(script);
	}
}

static void a_recording_stops_while_it_is_small_enough_to_replay(void **state)
{
	tl_random random = { 1 };
	struct recorder *recorder = start_recording_up_to(2000);
	for (uint64_t tick = 0; tick < 500; tick++) {
		recorder_add(recorder, &(struct cue){ tick, .event = any_event(&random) });
		recorder_write(recorder, tick + 1);
	}
	assert_false(recorder_finish(recorder, 500));
	size_t size;
	free(read_file("out.replay", &size));
	assert_in_range(size, 1900, 2000);
	struct script *script = script_load("out.replay");
	assert_int_equal(script->end, script->cues.count);
	assert_has_those_events(script, script->end);
	script_destroy(script);
}

static bool load_it(void *path)
{
	struct script *script = script_load(path);
	script_destroy(script);
	return script;
}

static void assert_refused(const char *path, size_t megabytes, const char *cause)
{
	assert_refused_within(megabytes, cause, load_it, (char *)path);
}

static void a_replay_just_past_a_limit_is_refused_in_little_memory(void **state)
{
	FILE *file = fopen("letters.replay", "w");
	fprintf(file, "0 drag 0 0 1 1 for 2\n0 text %0999999d", 0);
	fclose(file);
	assert_refused("letters.replay", 4, "letters.replay:2: the drags and texts");

	write_file("large", "", 0);
	assert_int_equal(truncate("large", SCRIPT_MOST_BYTES + 1L), 0);
	assert_refused("large", 1, "limit of 1024 MiB");

	assert_int_equal(truncate("large", TL_LIVE_MAX_BYTES + 1), 0);
	write_file("from.replay", "0 file a from large", 19);
	assert_refused("from.replay", 1, "limit of 16 MiB a file");

	struct reader reader = { .lines.path = "from.replay", .bytes_from_files = 1 << 30 };
	bool found;
	assert_int_equal(truncate("large", 1), 0);
	reader.script = script_load("from.replay");
	char line[] = "file a from large";
	reader.words = (struct words){ .at = line, .end = line + strlen(line) };
	assert_false(reader_read_live(&reader, &found));
	assert_contains(tl_error(), "1024 MiB in all");
	script_destroy(reader.script);
}

static void a_folder_with_an_entry_too_many_is_refused(void **state)
{
	FILE *file = fopen("folder.replay", "w");
	fputs("0 folder photos", file);
	for (int i = 0; i <= TL_LIVE_MAX_ENTRIES; i++)
		fprintf(file, " %d.jpg", i);
	fclose(file);
	assert_refused("folder.replay", 16, "at most 65536 files");
}

static size_t bytes_to_load(int lines)
{
	FILE *file = fopen("long.replay", "w");
	for (int i = 0; i < lines; i++)
		fprintf(file, "%d click 1 2\n%d feed scales 12 kg\n", lines - i, i);
	fclose(file);
	size_t before = allocated_bytes;
	assert_true(load_it((char *)"long.replay"));
	return allocated_bytes - before;
}

/* An array that doubles is the slack. */
static void ten_times_the_lines_take_memory_in_proportion(void **state)
{
	size_t usual = bytes_to_load(3000);
	assert_in_range(bytes_to_load(30000), 5 * usual, 20 * usual);
}

static void a_recording_has_the_ticks_of_a_year_at_the_highest_rate(void **state)
{
	uint64_t year = UINT64_C(31536000000);
	struct recorder *recorder = start_recording();
	recorder_write(recorder, UINT32_MAX);
	recorder_add(recorder, &(struct cue){ year, .event.type = TL_EVENT_BACK });
	assert_true(recorder_finish(recorder, year + 1));
	struct script *script = script_load("out.replay");
	struct playback playback = { .script = script };
	assert_true(script->end == year + 1);
	for (uint64_t tick = year - 1; tick <= year; tick++) {
		play_tick(&playback, tick);
		assert_int_equal(input.count, tick == year);
	}
	script_destroy(script);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_typed_line_stands_for_the_events_that_a_device_would_give),
		cmocka_unit_test(a_mistake_is_given_with_its_file_line_and_fix),
		cmocka_unit_test(every_event_comes_back_from_a_recording_bit_for_bit),
		cmocka_unit_test(a_recording_torn_at_any_byte_keeps_each_whole_line),
		cmocka_unit_test(a_line_added_to_a_finished_recording_counts_without_a_newline),
		cmocka_unit_test(events_past_what_a_tick_holds_wait_for_the_next),
		cmocka_unit_test(keys_and_controls_have_names),
		cmocka_unit_test(a_torn_last_line_sets_nothing),
		cmocka_unit_test(a_recording_stops_while_it_is_small_enough_to_replay),
		cmocka_unit_test(a_replay_just_past_a_limit_is_refused_in_little_memory),
		cmocka_unit_test(a_folder_with_an_entry_too_many_is_refused),
		cmocka_unit_test(ten_times_the_lines_take_memory_in_proportion),
		cmocka_unit_test(a_recording_has_the_ticks_of_a_year_at_the_highest_rate),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
