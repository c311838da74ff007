/* Collections as people save them, and as they break them. */
#include "demos/sokoban/xsb.h"
#include "support/test.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define A "#####\n#@$.#\n#####\n"
#define B "#####\n#.$@#\n#####\n"

static struct collection parse(const char *text)
{
	struct collection all;
	if (!xsb_parse(&all, "a.xsb", text, strlen(text)))
		fail_msg("%s\n%s", tl_error(), text);
	return all;
}

static void every_spelling_of_a_level_gives_the_same_cells(void **state)
{
	enum {
		W = WALL,
		F = FLOOR
	};
	static const uint8_t cells[4][6] = { { 0, W, W, W, W, 0 },
					     { W, W, F | GOAL, F, W, W },
					     { W, F, F | BOX, F | BOX | GOAL, F, W },
					     { W, W, W, W, W, W } };
	static const char *const spellings[] = {
		" ####\n##+ ##\n# $* #\n######\n",
		" ####\n##+ ##\n# $* #\n######",
		"\xef\xbb\xbf ####\r\n##+ ##\r\n# $* #\r\n######\r\n\x1a",
		" ####\r##+ ##\r# $* #\r######\r",
		" ####\r\r\n##+ ##\r\r\n# $* #\r\r\n######\r\r\n",
		"-####--\n##+-##-\n#-$*-#-\n######-\n",
		"_####\n##P_##\n#_bB_#\n######\n",
		"\t ####\t\n        ##+ ##  \n    \t# $* #\n\t######\n",
		"\xc2\xa0####\n##+\xc2\xa0##\n#\xa0$* #\n######\n",
		"-4#\n2#+-2#\n#-$*-#\n6#\n",
		"-4#|2#+-2#|#-$*-#|3(2(#))|\n",
		"; caf\xe9\n\n\n #### ; top\n##+ ##\n# $* #\n######\nSolution\nrrDDl\n",
		"#########\n# Hello #\n#########\n\n# one\n ####\n##+ ##\n# $* #\n######\n-----\n",
		"Comment:\n#@$.#\nComment-End:\n ####\n##+ ##\n# $* #\n######\nComment: no end\n",
	};
	for (size_t i = 0; i < LENGTH(spellings); i++) {
		struct collection all = parse(spellings[i]);
		assert_int_equal(all.count, 1);
		assert_int_equal(all.levels->width, 6);
		assert_int_equal(all.levels->height, 4);
		assert_int_equal(all.levels->keeper, 8);
		assert_memory_equal(all.levels->cells, cells, sizeof cells);
		collection_finish(&all);
	}
}

static void a_title_goes_to_its_own_level(void **state)
{
	static const char *const cases[][3] = {
		{ "; One\n\n" A "\n; 2\n'Two'\n" B, "One", "Two" },
		{ ";One\n" A ";Two\n" B, "One", "Two" },
		{ "Title: Set\nAuthor: Me\n\n" A "Title: One\nAuthor: Me\n\n" B "title:Two", "One",
		  "Two" },
		{ "Title: Set\n\nTitle: One\nAuthor: Me\n" A "\nTitle: Two\n" B, "One", "Two" },
		{ "Title: One\n" A "Title: Two\n" B, "One", "Two" },
		{ A "Title: One\n" B "Title: Two\n", "One", "Two" },
		{ A "\nTitle: One\n\n" B "\nTitle: Two\n", "One", "Two" },
		{ "Title: One\n\n" A "\nTitle: Two\n\n" B, "One", "Two" },
		{ A "Title: One\nComment:\nnice\nComment-End:\n\n" B, "One", "" },
		{ "; Caf\xe9\n" A "\n; Caf\xc3\xa9\x1b!\n" B, "Caf\xc3\xa9", "Caf\xc3\xa9 !" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct collection all = parse(cases[i][0]);
		assert_int_equal(all.count, 2);
		assert_string_equal(all.levels[0].title, cases[i][1]);
		assert_string_equal(all.levels[1].title, cases[i][2]);
		collection_finish(&all);
	}
}

static void assert_refused(const char *text, size_t size, const char *message)
{
	struct collection all;
	assert_false(xsb_parse(&all, "a.xsb", text, size));
	assert_contains(tl_error(), message);
	assert_int_equal(all.count, 0);
}

static void a_broken_level_gets_its_file_line_and_cause(void **state)
{
	static const char *const cases[][2] = {
		{ A "\n#####\n# $.#\n#####", "a.xsb:5: level 2: it has no player" },
		{ "#####\r\n#@$.#\r\n#@  #\r\n#####", "a.xsb:3: level 1: it has two players" },
		{ "; x\n######\n#@$$.#\n######", "a.xsb:2: level 1: it has 2 boxes but 1 goal." },
		{ "###\n#@#\n###", "a.xsb:1: level 1: it has no boxes" },
		{ "#####\n#@$.#\n#   \n#####", "a.xsb:3: level 1: it is not enclosed" },
		{ "#####\n#@$.#\n## ##", "a.xsb:3: level 1: it is not enclosed" },
		{ "######\n#@$#.#\n######", "a.xsb:2: level 1: a goal in this row is walled off" },
		{ "######\n#@$.X#\n######", "a.xsb:2: level 1: column 5 is none of" },
		{ "101#|#@$.#", "a.xsb:1: level 1: it is larger than 100 by 100" },
		{ "#@$.#|101(#|)", "larger than 100 by 100" },
		{ "#@$.#9999999999999(9999999999(-))", "larger than 100 by 100" },
		{ "#@$.#9999(9999(9999()))", "a run length is broken" },
		{ "#@$.#9999(9999(9999(1)))", "a run length is broken" },
		{ "#@$.#0#", "a run length is broken" },
		{ "#@$.#)", "a run length is broken" },
		{ "#@$.2(#", "a bracket is not closed" },
		{ "#@$.(((((((((#)))))))))", "nested over 8 deep" },
		{ "Dear diary\n", "a.xsb: there is no level in it" },
		{ "", "a.xsb: there is no level in it" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++)
		assert_refused(cases[i][0], strlen(cases[i][0]), cases[i][1]);
	assert_refused("\xff\xfe#\0#\0", 6, "UTF-16");
}

static void the_limits_are_as_stated(void **state)
{
	struct collection all = parse("100#|#@$.95-#|97(#98-#|)100#");
	assert_int_equal(all.levels->width * all.levels->height, 100 * 100);
	collection_finish(&all);

	char *text = calloc(XSB_MAX_BYTES + 1, 1), *end = text;
	for (int i = 0; i <= XSB_MAX_LEVELS; i++)
		end = stpcpy(end, A "\n");
	assert_refused(text, (size_t)(end - text), "level 10001: a file may have 10000 levels");
	assert_refused(text, XSB_MAX_BYTES + 1, "over 8 MiB");
	free(text);
}

static void a_mangled_file_is_refused_or_gives_levels_that_are_enclosed(void **state)
{
	static const char noise[] = "#@$.* \n\r\t|()29-;:'\xc2\xe9";
	tl_random random = { 4 };
	int loaded = 0;
	for (int round = 0; round < 1500; round++) {
		size_t size = (size_t)tl_random_int(&random, 1, 200);
		char *text = memcpy(malloc(size), own_levels, size);
		for (int i = 0; i < round % 4; i++) {
			int at = tl_random_int(&random, 0, (int)size - 1);
			text[at] = noise[tl_random_int(&random, 0, sizeof noise - 2)];
		}
		struct collection all;
		if (!xsb_parse(&all, "a.xsb", text, size))
			assert_contains(tl_error(), "a.xsb:");
		for (int n = 0; n < all.count; n++, loaded++) {
			const struct level *level = &all.levels[n];
			for (int i = 0; i < level->width * level->height; i++)
				for (int way = LEFT; way < NOWHERE && level->cells[i] & FLOOR;
				     way++)
					assert_true(level->cells[i + level_offset(level, way)] &
						    (FLOOR | WALL));
		}
		collection_finish(&all);
		free(text);
	}
	assert_true(loaded > 50);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_spelling_of_a_level_gives_the_same_cells),
		cmocka_unit_test(a_title_goes_to_its_own_level),
		cmocka_unit_test(a_broken_level_gets_its_file_line_and_cause),
		cmocka_unit_test(the_limits_are_as_stated),
		cmocka_unit_test(a_mangled_file_is_refused_or_gives_levels_that_are_enclosed),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
