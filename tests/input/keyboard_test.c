#include <libevdev/libevdev.h>

#include "input/keyboard.h"
#include "input/report.h"
#include "recorder.h"

/* `layout` is "layout:variant:options". */
static void start(struct keyboard *keyboard, struct recorder *recorder, const char *layout)
{
	struct keymap_names names = { .source = "the test" };
	char copy[128], *rest = copy;
	snprintf(copy, sizeof copy, "%s", layout);
	for (int part = KEYMAP_LAYOUT; rest; part++)
		snprintf(names.parts[part], sizeof names.parts[part], "%s",
			 strsep(&rest, part < KEYMAP_OPTIONS ? ":" : ""));
	keyboard_init(keyboard, &names, &recorder->owner);
}

/* "+A" presses, "-A" releases, "A" does both, and "*" is the repeat timer. */
static void play(struct keyboard *keyboard, const char *script)
{
	char copy[256];
	snprintf(copy, sizeof copy, "%s", script);
	for (char *rest = copy, *word; (word = strsep(&rest, " "));) {
		if (*word == '*') {
			keyboard_repeat(keyboard);
			continue;
		}
		char name[32];
		snprintf(name, sizeof name, "KEY_%s", word + strspn(word, "+-"));
		int code = libevdev_event_code_from_code_name(name);
		assert_true(code > 0);
		if (*word != '-')
			keyboard_press(keyboard, code);
		if (*word != '+')
			keyboard_release(keyboard, code);
	}
}

static void run(struct recorder *recorder, const char *layout, const char *script)
{
	recorder->events[0] = recorder->typed[0] = recorder->log[0] = '\0';
	struct keyboard keyboard;
	start(&keyboard, recorder, layout);
	play(&keyboard, script);
	keyboard_finish(&keyboard);
}

#define assert_events(layout, script, expected) \
	(run(*state, layout, script), \
	 assert_string_equal(((struct recorder *)*state)->events, expected))
#define assert_typed(layout, script, expected) \
	(run(*state, layout, script), \
	 assert_string_equal(((struct recorder *)*state)->typed, expected))

static void a_key_keeps_its_place_and_types_by_the_layout(void **state)
{
	assert_events("", "Q", "+Q 'q' -Q");
	assert_events("fr", "Q", "+Q 'a' -Q");
	assert_typed("fr", "2 +LEFTSHIFT 2", "é2");
	assert_typed("de", "Y SEMICOLON MINUS +RIGHTALT E Q", "zöß€@");
	assert_typed("ru", "G H B D T N", "привет");
}

static void control_keys_and_shortcuts_type_nothing(void **state)
{
	assert_typed("us", "ENTER TAB BACKSPACE ESC DELETE LEFT F1 SPACE", " ");
	assert_typed("us", "+LEFTCTRL A 1 -LEFTCTRL +LEFTALT A -LEFTALT +LEFTMETA A", "");
}

static void dead_keys_and_the_compose_key_make_one_character(void **state)
{
	assert_events("de", "EQUAL E", "+EQUAL -EQUAL +E 'é' -E");
	assert_typed("fr", "LEFTBRACE +LEFTSHIFT E -LEFTSHIFT LEFTBRACE SPACE", "Ê^");
	assert_typed("us::compose:ralt", "RIGHTALT S S S", "ßs");
}

static void a_key_that_breaks_a_sequence_is_not_lost(void **state)
{
	assert_typed("de", "EQUAL X E", "xe");
}

static void dead_keys_make_utf8_whatever_the_locale(void **state)
{
	const char *const locales[] = {
		"",	      "C",    "POSIX", "C.UTF-8", "de_DE", "de_DE@euro", "de_DE.ISO-8859-1",
		"de_DE.utf8", "xx_YY"
	};
	for (size_t i = 0; i < COUNT_OF(locales); i++) {
		setenv("LANG", locales[i], true);
		assert_typed("de", "EQUAL E EQUAL C", "éć");
		assert_string_equal(((struct recorder *)*state)->log, "");
	}
}

static void the_language_chooses_the_compose_rules(void **state)
{
	setenv("LANG", "en_US.UTF-8", true);
	setenv("LC_CTYPE", "pt_BR.UTF-8", true);
	assert_typed("de", "EQUAL C", "ç");
}

static void a_long_composed_text_arrives_whole(void **state)
{
	const char *rule = "<dead_acute> <e> : \"¯\\\\_(ツ)_/¯ and ツツツツツツ\"\n";
	setenv("XCOMPOSEFILE", recorder_write(*state, rule), true);
	assert_typed("de", "EQUAL E", "¯\\_(ツ)_/¯ and ツツツツツツ");
}

static void the_last_key_pressed_repeats_until_it_is_released(void **state)
{
	assert_events("us", "+A * +B * -A * -B *", "+A 'a' *A 'a' +B 'b' *B 'b' -A *B 'b' -B");
	assert_events("us", "+LEFT *", "+LEFT *LEFT");
}

static void modifiers_and_dead_keys_do_not_repeat(void **state)
{
	assert_events("us", "+LEFTSHIFT *", "+LEFTSHIFT");
	assert_typed("us", "+A * +LEFTSHIFT *", "aaA");
	assert_typed("de", "+EQUAL * * -EQUAL +E *", "ée");
}

static void ctrl_alt_and_a_function_key_asks_for_a_console_instead(void **state)
{
	assert_events("us", "+LEFTCTRL +LEFTALT F2 * F12", "+LEFTCTRL +LEFTALT tty2 tty12");
	assert_events("de", "+RIGHTCTRL +RIGHTALT F10", "+RIGHTCTRL +RIGHTALT tty10");
	assert_events("us::ctrl:nocaps", "+CAPSLOCK +LEFTALT F3", "+CAPSLOCK +LEFTALT tty3");
	assert_events("us", "+LEFTALT F2", "+LEFTALT +F2 -F2");
}

static void ctrl_c_follows_the_letter(void **state)
{
	assert_events("us", "+LEFTCTRL +C *", "+LEFTCTRL +C interrupt *C");
	assert_events("us", "CAPSLOCK +RIGHTCTRL +C",
		      "+CAPSLOCK -CAPSLOCK +RIGHTCTRL +C interrupt");
	assert_events("us:dvorak", "+LEFTCTRL +C +I", "+LEFTCTRL +C +I interrupt");
	assert_events("us", "+LEFTCTRL +LEFTALT +C", "+LEFTCTRL +LEFTALT +C");
}

static void ctrl_c_works_on_layouts_with_no_c(void **state)
{
	assert_events("ru", "+LEFTCTRL +X +C", "+LEFTCTRL +X +C interrupt");
	assert_events("gr", "+LEFTCTRL +C", "+LEFTCTRL +C interrupt");
	assert_events("ru,us:,dvorak", "+LEFTCTRL +C +I", "+LEFTCTRL +C +I interrupt");
}

static void locks_start_as_told_and_show_in_the_lights(void **state)
{
	struct recorder *recorder = *state;
	struct keyboard keyboard;
	start(&keyboard, recorder, "us");
	keyboard_set_locks(&keyboard, KEYBOARD_NUM_LOCK);
	play(&keyboard, "KP1 CAPSLOCK A");
	assert_int_equal(keyboard_lights(&keyboard), KEYBOARD_NUM_LOCK | KEYBOARD_CAPS_LOCK);
	play(&keyboard, "NUMLOCK CAPSLOCK KP1 A");
	assert_int_equal(keyboard_lights(&keyboard), 0);
	assert_string_equal(recorder->typed, "1Aa");
	keyboard_finish(&keyboard);
}

static void a_lock_starts_on_only_if_some_key_can_turn_it_off(void **state)
{
	static const struct {
		const char *layout, *typed;
	} cases[] = { { "us::ctrl:nocaps", "aa" }, { "us::caps:swapescape", "Aa" } };
	struct recorder *recorder = *state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct keyboard keyboard;
		start(&keyboard, recorder, cases[i].layout);
		keyboard_set_locks(&keyboard, KEYBOARD_CAPS_LOCK);
		play(&keyboard, "A ESC A");
		assert_recorded(recorder->typed, cases[i].typed);
		keyboard_finish(&keyboard);
	}
}

static void an_unknown_layout_is_named_and_types_as_the_us_one(void **state)
{
	struct recorder *recorder = *state;
	assert_events("klingon", "Q +LEFTCTRL +LEFTALT F1", "+Q 'q' -Q +LEFTCTRL +LEFTALT tty1");
	assert_contains(recorder->log, "\"klingon\"");
	assert_contains(recorder->log, "Correct the test");
}

static void keys_and_shortcuts_work_with_no_layouts_installed(void **state)
{
	setenv("XKB_CONFIG_ROOT", "/nonexistent", true);
	assert_events("de", "+Q * -Q +LEFTCTRL * C +LEFTALT F1",
		      "+Q *Q -Q +LEFTCTRL +C interrupt -C +LEFTALT tty1");
	assert_contains(((struct recorder *)*state)->log, "Install xkb-data");
}

static void letters_type_with_no_compose_rules_installed(void **state)
{
	setenv("XLOCALEDIR", "/nonexistent", true);
	assert_typed("de", "EQUAL E SEMICOLON", "eö");
	assert_contains(((struct recorder *)*state)->log, "Install libx11-data");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		recorded_test(a_key_keeps_its_place_and_types_by_the_layout),
		recorded_test(control_keys_and_shortcuts_type_nothing),
		recorded_test(dead_keys_and_the_compose_key_make_one_character),
		recorded_test(a_key_that_breaks_a_sequence_is_not_lost),
		recorded_test(dead_keys_make_utf8_whatever_the_locale),
		recorded_test(the_language_chooses_the_compose_rules),
		recorded_test(a_long_composed_text_arrives_whole),
		recorded_test(the_last_key_pressed_repeats_until_it_is_released),
		recorded_test(modifiers_and_dead_keys_do_not_repeat),
		recorded_test(ctrl_alt_and_a_function_key_asks_for_a_console_instead),
		recorded_test(ctrl_c_follows_the_letter),
		recorded_test(ctrl_c_works_on_layouts_with_no_c),
		recorded_test(locks_start_as_told_and_show_in_the_lights),
		recorded_test(a_lock_starts_on_only_if_some_key_can_turn_it_off),
		recorded_test(an_unknown_layout_is_named_and_types_as_the_us_one),
		recorded_test(keys_and_shortcuts_work_with_no_layouts_installed),
		recorded_test(letters_type_with_no_compose_rules_installed),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
