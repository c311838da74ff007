#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>

#include "assets/beside.h"
#include "assets/json_file.h"
#include "support/scratch.h"
#include "support/test.h"

static bool parse(struct json_file *file, const char *text)
{
	return json_file_parse(file, "a.json", text, strlen(text));
}

static void each_value_is_found_on_its_line_however_lines_end(void **state)
{
	const char *const endings[] = { "\n", "\r\n", "\r" };
	for (int i = 0; i < 3; i++) {
		char text[200];
		const char *e = endings[i];
		snprintf(text, sizeof text,
			 "\xef\xbb\xbf{\"z\\\"{\": \"[\\\\\",%s\"list\": [true,{},[],%s-3e0,%s%s"
			 "{\"b\": null,%s\"a\":%strue}]}",
			 e, e, e, e, e, e);
		struct json_file file;
		assert_true(parse(&file, text));
		json_t *list = json_object_get(file.root, "list"), *last = json_array_get(list, 4);
		assert_int_equal(json_file_line(&file, list, NULL), 2);
		assert_int_equal(json_file_line(&file, json_array_get(list, 3), NULL), 3);
		assert_int_equal(json_file_line(&file, last, "absent"), 5);
		int number = 7;
		assert_true(json_file_int(&file, last, "b", 0, 9, &number));
		assert_false(json_file_int(&file, last, "a", 0, 9, &number));
		assert_int_equal(number, 7);
		assert_string_equal(tl_error(),
				    "a.json:6: \"a\" must be a whole number from 0 to 9.");
		json_file_finish(&file);
	}
}

static void broken_text_gets_its_line_and_cause(void **state)
{
	const char *const cases[][2] = {
		{ "{\n\"a\": 1,\n}", "a.json:3: is not valid JSON" },
		{ "{\"a\": 1,\r\n\"a\": 2}", "a.json:2: is not valid JSON: duplicate" },
		{ "[\n\"caf\xe9\"]", "Save it as UTF-8" },
		{ "\xff\xfe{", "UTF-16" },
		{ "[\"\\", "a.json:1:" },
		{ "", "a.json:1:" },
	};
	struct json_file file;
	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		assert_false(parse(&file, cases[i][0]));
		assert_contains(tl_error(), cases[i][1]);
	}
}

static void nesting_and_size_stop_at_their_limits(void **state)
{
	struct json_file file;
	for (int depth = JSON_FILE_MAX_DEPTH; depth <= JSON_FILE_MAX_DEPTH + 1; depth++) {
		char text[2 * JSON_FILE_MAX_DEPTH + 3] = "";
		memset(text, '[', depth);
		memset(text + depth, ']', depth);
		assert_int_equal(parse(&file, text), depth == JSON_FILE_MAX_DEPTH);
		json_file_finish(&file);
	}
	assert_contains(tl_error(), "more than 256 deep");
	write_file("big.json", "[]", 2);
	assert_int_equal(truncate("big.json", JSON_FILE_MAX_BYTES + 1), 0);
	assert_false(json_file_read(&file, "big.json"));
	assert_contains(tl_error(), "big.json: is larger than the limit of 64 MiB");
}

/* F1 and F6. */
static void a_name_is_relative_to_the_file_that_has_it_with_either_slash(void **state)
{
	assert_int_equal(mkdir("maps", 0700) | mkdir("Art", 0700), 0);
	write_file("Art/Skin.jpg", "", 0);
	char *path = beside_find("maps/a.tmx", ".\\..\\Art\\Skin.jpg");
	assert_string_equal(path, "maps/../Art/Skin.jpg");
	free(path);
	path = beside_path("maps/a.tmx", "/abs/b.png");
	assert_string_equal(path, "/abs/b.png");
	free(path);

	assert_null(beside_find("maps/a.tmx", "rock.tsx"));
	assert_string_equal(tl_error(), "\"rock.tsx\" not found (looked in maps/).");
	assert_null(beside_find("maps/a.tmx", "../art/skin.JPG"));
	assert_contains(tl_error(), "maps/../Art/Skin.jpg differs only in letter case");
	assert_null(beside_find("a.tmx", "C:\\Art\\Skin.jpg"));
	assert_contains(tl_error(), "Windows drive");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_value_is_found_on_its_line_however_lines_end),
		cmocka_unit_test(broken_text_gets_its_line_and_cause),
		cmocka_unit_test(nesting_and_size_stop_at_their_limits),
		cmocka_unit_test(a_name_is_relative_to_the_file_that_has_it_with_either_slash),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
