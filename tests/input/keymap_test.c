#include <unistd.h>

#include "input/keymap.h"
#include "input/report.h"
#include "recorder.h"

#define GERMAN "pc105|de|nodeadkeys|compose:ralt,ctrl:nocaps"

static const char *describe(const char *const *files, struct recorder *recorder)
{
	static char text[1100];
	struct keymap_names names;
	keymap_names_find(&names, files, &recorder->owner);
	snprintf(text, sizeof text, "%s|%s|%s|%s", names.parts[KEYMAP_MODEL],
		 names.parts[KEYMAP_LAYOUT], names.parts[KEYMAP_VARIANT],
		 names.parts[KEYMAP_OPTIONS]);
	return text;
}

static const char *read_file(struct recorder *recorder, const char *text)
{
	return describe((const char *[]){ recorder_write(recorder, text), NULL }, recorder);
}

static void the_keyboard_file_reads_the_same_however_it_was_saved(void **state)
{
	static const char *const files[] = {
		("# KEYBOARD\n\nXKBMODEL=\"pc105\"\nXKBLAYOUT=\"de\"\nXKBVARIANT=\"nodeadkeys\"\n"
		 "XKBOPTIONS=\"compose:ralt,ctrl:nocaps\"\n\nBACKSPACE=\"guess\"\n"),
		("\xef\xbb\xbfXKBMODEL=pc105\r\nXKBLAYOUT=de\r\nXKBVARIANT=nodeadkeys\r\n"
		 "XKBOPTIONS=compose:ralt,ctrl:nocaps"),
		("xkbmodel = 'pc105'\r  export XKBLAYOUT=DE # ours\r#XKBLAYOUT=fr\r"
		 "XkbVariant=\"nodeadkeys\" \rXKBOPTIONS=\"compose:ralt, ctrl:nocaps\"\r"),
	};
	for (size_t i = 0; i < COUNT_OF(files); i++)
		assert_string_equal(read_file(*state, files[i]), GERMAN);
	assert_string_equal(((struct recorder *)*state)->log, "");
}

static void a_broken_line_is_reported_by_number_and_the_rest_is_read(void **state)
{
	struct recorder *recorder = *state;
	assert_string_equal(
		read_file(recorder, "\r\nXKBMODEL=\"pc\r\nXKBVARIANT: x\r\nXKBLAYOUT=fr"), "|fr||");
	assert_contains(recorder->log, recorder->path);
	assert_contains(recorder->log, ":2: skipped");
	assert_contains(recorder->log, ":3: skipped");
}

static void the_first_file_that_names_a_layout_wins(void **state)
{
	struct recorder *first = *state, *second;
	assert_int_equal(recorder_setup((void **)&second), 0);
	const char *files[] = { "/nonexistent", recorder_write(first, "KEYMAP=de-latin1\n"),
				recorder_write(second, "XKBLAYOUT=fr\n"), NULL };
	assert_string_equal(describe(files, first), "|fr||");
	recorder_write(first, "XKBLAYOUT=de\n");
	assert_string_equal(describe(files, first), "|de||");
	assert_string_equal(first->log, "");
	recorder_teardown((void **)&second);
}

static void the_environment_overrides_the_file_without_inheriting_its_variant(void **state)
{
	const char *file = "XKBLAYOUT=de\nXKBVARIANT=neo\n";
	setenv("XKB_DEFAULT_OPTIONS", "ctrl:nocaps", true);
	setenv("XKB_DEFAULT_LAYOUT", "", true);
	assert_string_equal(read_file(*state, file), "|de|neo|ctrl:nocaps");
	setenv("XKB_DEFAULT_LAYOUT", "fr", true);
	assert_string_equal(read_file(*state, file), "|fr||ctrl:nocaps");
}

static void what_is_not_a_small_text_file_is_refused_with_the_cause(void **state)
{
	struct recorder *recorder = *state;
	const char *files[] = { recorder_write(recorder, "\xff\xfeX"), "/tmp", NULL };
	assert_int_equal(truncate(recorder->path, 4), 0);
	assert_string_equal(describe(files, recorder), "|||");
	assert_contains(recorder->log, "Save it as UTF-8");
	assert_contains(recorder->log, "/tmp: it is not a plain file");

	assert_int_equal(truncate(recorder->path, (4 << 20) + 1), 0);
	describe(files, recorder);
	assert_contains(recorder->log, "over 4 MB");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		recorded_test(the_keyboard_file_reads_the_same_however_it_was_saved),
		recorded_test(a_broken_line_is_reported_by_number_and_the_rest_is_read),
		recorded_test(the_first_file_that_names_a_layout_wins),
		recorded_test(the_environment_overrides_the_file_without_inheriting_its_variant),
		recorded_test(what_is_not_a_small_text_file_is_refused_with_the_cause),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
