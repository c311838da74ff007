#include "text/fonts.h"

#if HAVE_RAQM
#include <raqm.h>

/* At one pixel to a font unit, raqm's positions are 64ths of a unit. */
static void compare_with_raqm(tl_font *font, FT_Face face, const char *text)
{
	raqm_t *raqm = raqm_create();
	assert_true(raqm_set_text_utf8(raqm, text, strlen(text)) &&
		    raqm_set_freetype_face(raqm, face) &&
		    raqm_set_language(raqm, "und", 0, strlen(text)) &&
		    raqm_set_freetype_load_flags(raqm, FT_LOAD_NO_HINTING) && raqm_layout(raqm));
	size_t count;
	const raqm_glyph_t *expected = raqm_get_glyphs(raqm, &count);
	const struct layout *layout = layout_of(font, text);
	assert_int_equal(layout->count, count);

	double x = 0, em = 64.0 * face->units_per_EM,
	       baseline = faces_metrics(&font->typesetter.faces).ascent;
	for (size_t i = 0; i < count; i++) {
		bool found = false;
		for (const struct glyph *glyph = layout->glyphs; glyph < layout->glyphs + count;
		     glyph++)
			found |=
				glyph->index == expected[i].index &&
				fabs(glyph->origin.x - (x + expected[i].x_offset) / em) < 1e-3 &&
				fabs(glyph->origin.y - baseline + expected[i].y_offset / em) < 1e-3;
		if (!found)
			fail_msg("glyph %zu of \"%s\" is not where raqm has it", i, text);
		x += expected[i].x_advance;
	}
	assert_true(fabs(layout->size.x - x / em) < 1e-3);
	raqm_destroy(raqm);
}

static void compare_font_with_raqm(const char *path, const char *const *words, size_t count)
{
	tl_font *font = font_at(path);
	FT_Library library;
	FT_Face face;
	assert_false(FT_Init_FreeType(&library));
	assert_false(FT_New_Face(library, path, 0, &face));
	assert_false(FT_Set_Pixel_Sizes(face, 0, face->units_per_EM));
	tl_random random = { 1 };
	for (int i = 0; i < 200; i++) {
		char text[512] = "";
		make_up(text, sizeof text, &random, words, count, 1 + pick(&random, 8));
		compare_with_raqm(font, face, text);
	}
	FT_Done_FreeType(library);
	tl_font_destroy(font);
}
#else
static void compare_font_with_raqm(const char *path, const char *const *words, size_t count)
{
	skip_because("it needs libraqm-dev");
}
#endif

static void kerning_ligatures_and_marks_agree_with_raqm(void **state)
{
	static const char *const words[] = { "AVATAR ", "To",	   "office ", "fl",
					     "x\u0301", "e\u0301", "Тест ",   "12, " };
	compare_font_with_raqm(SANS, words, LENGTH(words));
	compare_font_with_raqm(CFF, words, LENGTH(words));
}

static void mixed_directions_and_joining_agree_with_raqm(void **state)
{
	static const char *const words[] = { "مرحبا ", "لا",	"نصٌّ ",	"שלום ", "(עולם) ",
					     "abc ",   "[To] ", "123 ", "4.5% ", "! " };
	compare_font_with_raqm(SANS, words, LENGTH(words));
}

static void a_long_paragraph_keeps_its_direction_throughout(void **state)
{
	tl_font *font = font_at(SANS);
	static char text[40000];
	for (int i = 0; i < 1000; i++)
		append(text, sizeof text, "שלום abc def ", strlen("שלום abc def "));
	const struct layout *layout = layout_of(font, text);
	size_t period = 13;
	assert_int_equal(layout->count, 1000 * period);
	double step = layout->size.x / 1000;
	for (size_t i = period; i < layout->count; i++)
		assert_true(fabs(layout->glyphs[i].origin.x + step -
				 layout->glyphs[i - period].origin.x) < 1e-6);
	tl_font_destroy(font);
}

static void text_as_it_is_really_saved_draws_like_clean_text(void **state)
{
	static const char *const pairs[][2] = {
		{ "\ufeffone\r\ntwo\r\n\r\nx", "one\ntwo\n\nx" },
		{ "one\rtwo\u2028x", "one\ntwo\nx" },
		{ "a\xff-\xed\xa0\x80-\xc3", "a\ufffd-\ufffd\ufffd\ufffd-\ufffd" },
		{ "cafe\u0301", "café" },
		{ "\tx\n \tx\n    \tx", "    x\n    x\n        x" },
		{ "mi\u00adnus\u200b", "minus" },
	};
	tl_font *fonts[] = { font_at(SANS), NULL };
	for (size_t i = 0; i < LENGTH(fonts) * LENGTH(pairs); i++) {
		tl_text_options options = { .font = fonts[i % 2] };
		assert_drawn_alike(pairs[i / 2][0], &options, pairs[i / 2][1], &options);
	}
	tl_font_destroy(fonts[0]);
}

static void a_cluster_falls_back_as_a_whole(void **state)
{
	tl_font *font = font_with_fallback(CHINESE, SANS);
	/* Both have x. Only the fallback has the bridge below it. */
	const struct layout *layout = layout_of(font, "x中x\u032ax");
	const int faces[] = { 0, 0, 1, 1, 0 };
	assert_int_equal(layout->count, LENGTH(faces));
	for (size_t i = 0; i < LENGTH(faces); i++) {
		assert_int_equal(layout->glyphs[i].face, faces[i]);
		assert_int_not_equal(layout->glyphs[i].index, 0);
	}
	tl_font_destroy(font);
}

static void a_new_fallback_changes_text_that_was_already_laid_out(void **state)
{
	need_font(SANS);
	tl_font *chinese = font_at(CHINESE), *font = font_at(SANS);
	assert_int_equal(layout_of(font, "中")->glyphs[0].index, 0);
	assert_true(tl_font_add_fallback(font, chinese));
	assert_int_equal(layout_of(font, "中")->glyphs[0].index,
			 layout_of(chinese, "中")->glyphs[0].index);
	tl_font_destroy(font);
	tl_font_destroy(chinese);
}

static void an_emoji_sequence_is_one_glyph_of_the_colour_font(void **state)
{
	tl_font *font = font_with_fallback(SANS, EMOJI);
	static const char *const sequences[] = { "👩\u200d🚀", "🇫🇷", "❤\ufe0f", "👍🏽" };
	for (size_t i = 0; i < LENGTH(sequences); i++) {
		assert_int_equal(layout_of(font, sequences[i])->count, 1);
		assert_int_equal(layout_of(font, sequences[i])->glyphs[0].face, 1);
	}
	assert_int_equal(layout_of(font, "❤")->glyphs[0].face, 0);
	tl_font_destroy(font);
}

static void a_pile_of_marks_is_cut_off_at_32(void **state)
{
	tl_font *font = font_at(SANS);
	char text[1024] = "x";
	for (int i = 0; i < 500; i++)
		append(text, sizeof text, "\u032a", 2);
	assert_int_equal(layout_of(font, text)->count, 1 + 32);
	tl_font_destroy(font);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(kerning_ligatures_and_marks_agree_with_raqm),
		cmocka_unit_test(mixed_directions_and_joining_agree_with_raqm),
		cmocka_unit_test(a_long_paragraph_keeps_its_direction_throughout),
		cmocka_unit_test(text_as_it_is_really_saved_draws_like_clean_text),
		cmocka_unit_test(a_cluster_falls_back_as_a_whole),
		cmocka_unit_test(a_new_fallback_changes_text_that_was_already_laid_out),
		cmocka_unit_test(an_emoji_sequence_is_one_glyph_of_the_colour_font),
		cmocka_unit_test(a_pile_of_marks_is_cut_off_at_32),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
