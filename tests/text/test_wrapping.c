#include <utf8proc.h>

#include "text/fonts.h"

static bool fits(const char *text, size_t length, const tl_text_options *options, float width)
{
	char line[512] = "";
	append(line, sizeof line, text, length);
	return tl_text_measure_with(line, options).x <= width;
}

/* For letters and single spaces: tries every cut, and measures each line by itself. */
static void wrap_by_brute_force(char *wrapped, size_t size, const char *text,
				const tl_text_options *options, float width)
{
	while (*text) {
		size_t word_end = 0, letter_end = 1;
		for (size_t end = 1; end <= strlen(text); end++) {
			if (!fits(text, end, options, width))
				continue;
			letter_end = end;
			if (text[end] == ' ' || !text[end])
				word_end = end;
		}
		size_t end = word_end ? word_end : letter_end;
		append(wrapped, size, text, end);
		text += end + (text[end] == ' ');
		append(wrapped, size, "\n", *text != '\0');
	}
}

static void wrapping_agrees_with_brute_force(void **state)
{
	static const char *const words[] = { " a", " To", " AVAVAVAVAVAVAVA", " office", " waffle",
					     " Y", " ill" };
	need_font(CFF);
	tl_font *fonts[] = { font_at(SANS), font_at(CFF), NULL };
	tl_random random = { 2 };
	for (int i = 0; i < 300; i++) {
		char text[256] = "", expected[512] = "";
		make_up(text, sizeof text, &random, words, LENGTH(words), 1 + pick(&random, 10));
		tl_text_options plain = { .font = fonts[i % 3],
					  .size = 14,
					  .align = pick(&random, 3),
					  .line_spacing = tl_random_float(&random, 0.5f, 2) };
		tl_text_options wrapped = plain;
		wrapped.wrap_width = tl_random_float(&random, 1, 190);
		wrap_by_brute_force(expected, sizeof expected, text + 1, &plain,
				    wrapped.wrap_width);
		assert_drawn_alike(text + 1, &wrapped, expected, &plain);
	}
	tl_font_destroy(fonts[0]);
	tl_font_destroy(fonts[1]);
}

/* At exactly the width of the widest expected line. */
static void assert_wraps_as(tl_font *font, const char *text, const char *expected)
{
	tl_text_options plain = { .font = font, .size = 13, .align = TL_ALIGN_CENTER },
			wrapped = plain;
	wrapped.wrap_width = tl_text_measure_with(expected, &plain).x;
	assert_drawn_alike(text, &wrapped, expected, &plain);
}

static void lines_break_where_unicode_allows(void **state)
{
	assert_wraps_as(NULL, "a well-known", "a well-\nknown");
	assert_wraps_as(NULL, "at 10\u00a0km", "at\n10 km");
	assert_wraps_as(NULL, "an extra\u00adordinary", "an extra-\nordinary");
	assert_wraps_as(NULL, "one     two   \nsix", "one\ntwo\nsix");
	assert_wraps_as(NULL, "a 🇫🇷🇩🇪🇮🇹", "a 🇫🇷\n🇩🇪🇮🇹");
	assert_wraps_as(NULL, "a\tb\tc", "a\tb\nc");
	assert_wraps_as(NULL, "e\u0301e\u0301e\u0301", "éé\né");
}

static void chinese_breaks_between_ideographs_but_keeps_its_punctuation(void **state)
{
	tl_font *font = font_with_fallback(SANS, CHINESE);
	assert_wraps_as(font, "一二三四五六七", "一二三\n四五六\n七");
	assert_wraps_as(font, "一二三。四五", "一二\n三。四\n五");
	assert_wraps_as(font, "一二（三）四", "一二\n（三）\n四");
	tl_font_destroy(font);
}

static void each_line_is_reordered_after_wrapping(void **state)
{
	tl_font *font = font_at(SANS);
	assert_wraps_as(font, "שלום עולם שלום 12", "שלום עולם\nשלום 12");
	assert_wraps_as(font, "مرحبا بالعالم مرحبا", "مرحبا بالعالم\nمرحبا");
	/* The second line starts in English, but still runs right to left, as after this mark. */
	assert_wraps_as(font, "שלום עולם one two עולם", "שלום עולם one\n\u200ftwo עולם");
	tl_font_destroy(font);
}

static void no_line_of_any_text_is_wider_than_asked(void **state)
{
	static const char *const pieces[] = {
		"ffi",	  "AV",	  " ",	"  ", "\t",	"\n",	  "لا",
		"بب",	  "שלום", "中", "。", "\u00ad", "\u0301", "\u200b",
		"\u200d", "-",	  "(",	")",  "\xff",	"1",	  "\u2067a\u2069",
		"\u2069"
	};
	tl_font *font = font_with_fallback(SANS, CHINESE);
	tl_random random = { 3 };
	for (int i = 0; i < 3000; i++) {
		char text[512] = "";
		make_up(text, sizeof text, &random, pieces, LENGTH(pieces), 1 + pick(&random, 40));
		tl_text_options options = { .font = i % 4 ? font : NULL,
					    .wrap_width = tl_random_float(&random, 30, 120) };
		if (tl_text_measure_with(text, &options).x > options.wrap_width * 1.00001f)
			fail_msg("case %d: \"%s\" is too wide", i, text);
	}
	tl_font_destroy(font);
}

static void every_character_can_be_wrapped_wherever_it_stands(void **state)
{
	for (int32_t code = 1; code <= 0x10ffff; code += code < 0x20000 ? 1 : 97) {
		char one[5] = "", text[32];
		utf8proc_encode_char(code, (uint8_t *)one);
		snprintf(text, sizeof text, "%s%sab %s%s", one, one, one, one);
		assert_true(tl_text_measure_with(text, &(tl_text_options){ .wrap_width = 6 }).x ==
				    6 ||
			    code == '\t');
	}
}

static void the_built_in_font_measures_whole_cells(void **state)
{
	tl_vec2 size = tl_text_measure_with("abc\nde ",
					    &(tl_text_options){ .size = 25, .line_spacing = 1.5f });
	assert_true(size.x == 36 && size.y == 60);
	static char text[TL_TEXT_MAX_BYTES + 2];
	memset(text, 'x', TL_TEXT_MAX_BYTES);
	size = tl_text_measure_with(text, &(tl_text_options){ .wrap_width = 6 * 1024 });
	assert_true(size.x == 6 * 1024 && size.y == 12 * 1024);
	text[TL_TEXT_MAX_BYTES] = 'x';
	assert_true(tl_text_measure(text).x == 0);
	assert_contains(tl_error(), "past the limit");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(wrapping_agrees_with_brute_force),
		cmocka_unit_test(lines_break_where_unicode_allows),
		cmocka_unit_test(chinese_breaks_between_ideographs_but_keeps_its_punctuation),
		cmocka_unit_test(each_line_is_reordered_after_wrapping),
		cmocka_unit_test(no_line_of_any_text_is_wider_than_asked),
		cmocka_unit_test(every_character_can_be_wrapped_wherever_it_stands),
		cmocka_unit_test(the_built_in_font_measures_whole_cells),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
