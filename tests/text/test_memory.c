/* Fonts, with each allocation refused in turn. Those that FreeType asks for are among them. */
#include "support/allocations.h"
#include "text/fonts.h"

struct trial {
	const char *path, *text;
	tl_surface *surface, *wanted;
};

static bool draw(const struct trial *trial, tl_font *font, tl_surface *surface)
{
	tl_canvas *canvas = tl_surface_begin(surface);
	tl_clear(canvas, TL_TRANSPARENT);
	tl_draw_text_with(canvas, trial->text, tl_xy(2, 2), TL_WHITE,
			  &(tl_text_options){ .font = font, .size = 20, .wrap_width = 60 });
	return tl_surface_end(surface);
}

static bool load_and_draw(void *data)
{
	const struct trial *trial = data;
	tl_font *font = tl_font_load(NULL, trial->path);
	if (!font)
		return false;
	bool drawn = draw(trial, font, trial->surface);
	if (!drawn)
		assert_true(draw(trial, font, trial->surface));
	assert_same_picture(trial->surface, trial->wanted, 0);
	tl_font_destroy(font);
	return drawn;
}

static void check(const char *path, const char *text)
{
	tl_font *font = font_at(path);
	struct trial trial = { path, text, surface_of(64, 64), surface_of(64, 64) };
	assert_true(draw(&trial, font, trial.wanted) && draw(&trial, font, trial.surface));
	assert_true(count_inked(trial.wanted) > 50);
	refuse_each_allocation(load_and_draw, &trial);
	tl_surface_destroy(trial.surface);
	tl_surface_destroy(trial.wanted);
	tl_font_destroy(font);
}

static void truetype_text_is_whole_or_refused_and_then_whole(void **state)
{
	check(SANS, "Café שלום");
}

static void cff_text_is_whole_or_refused_and_then_whole(void **state)
{
	check(CFF, "Café noir");
}

static void emoji_are_whole_or_refused_and_then_whole(void **state)
{
	check(EMOJI, "🙂");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(truetype_text_is_whole_or_refused_and_then_whole),
		cmocka_unit_test(cff_text_is_whole_or_refused_and_then_whole),
		cmocka_unit_test(emoji_are_whole_or_refused_and_then_whole),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
