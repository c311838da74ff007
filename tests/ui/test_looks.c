#include <math.h>

#include "rig.h"

static const tl_vec2 screens[] = { { 320, 180 }, { 180, 320 }, { 800, 480 }, { 1080, 1920 } };

static void menu(struct rig *rig)
{
	tl_ui *ui = rig->ui;
	tl_ui_layout rows = tl_ui_menu(ui, "Options", 7);
	note(rig, 0, tl_ui_button_with(ui, tl_ui_next(&rows), "Play", &rig->options));
	note(rig, 1, tl_ui_toggle(ui, tl_ui_next(&rows), "Music", &rig->on));
	note(rig, 2, tl_ui_slider(ui, tl_ui_next(&rows), "Volume", &rig->value, 0, 1));
	note(rig, 3, tl_ui_text_field(ui, tl_ui_next(&rows), "Name", rig->text, 9));
	note(rig, 4, tl_ui_list(ui, tl_ui_span(&rows, 3), &rig->selected, 50));
	for (int i; tl_ui_next_item(ui, &i);)
		tl_ui_item(ui, "Level", NULL);
}

static struct rig *show_menu(void **state)
{
	((struct rig *)*state)->text = calloc(9, 1);
	return show(state, menu);
}

static uint64_t look(const struct rig *rig)
{
	tl_surface *surface = photograph(rig);
	uint64_t hash = 0;
	for (int y = 0; y < (int)rig->size.y; y++)
		for (int x = 0; x < (int)rig->size.x; x++)
			hash = hash * 31 + surface_pixel(surface, x, y);
	tl_surface_destroy(surface);
	return hash;
}

static void a_menu_and_the_keyboard_fit_every_screen(void **state)
{
	struct rig *rig = show_menu(state);
	for (int i = 0; i < 3; i++)
		hit(rig, TL_KEY_TAB);
	push(rig, TL_PAD_SOUTH);
	for (size_t s = 0; s < LENGTH(screens); s++) {
		rig->size = screens[s];
		ticks(rig, 1);
		assert_true(rig->ui->page.widgets.count > 40);
		for (size_t i = 0; i < rig->ui->page.widgets.count; i++) {
			const struct widget *widget = &rig->ui->page.widgets.items[i];
			tl_rect r = widget->rect;
			assert_true(widget->kind == WIDGET_ITEM ||
				    (r.x >= 0 && r.y >= 0 && r.x + r.width <= rig->size.x &&
				     r.y + r.height <= rig->size.y && r.height >= 12));
		}
	}
}

static void each_state_of_a_button_looks_different(void **state)
{
	struct rig *rig = show_menu(state);
	tl_vec2 at = rect_middle(rig->ui->page.widgets.items[1].rect);
	uint64_t looks[6] = { look(rig) };
	send_event(rig, (tl_event){ .type = TL_EVENT_MOUSE_DOWN, .position = at });
	ticks(rig, 1);
	looks[1] = look(rig);
	send_event(rig, (tl_event){ .type = TL_EVENT_MOUSE_UP, .position = at });
	settle(rig);
	looks[2] = look(rig);
	send_event(rig, (tl_event){ .type = TL_EVENT_MOUSE_MOVE });
	for (int i = 3; i < 6; i++) {
		rig->options = (tl_ui_options){ .primary = i == 4, .disabled = i == 5 };
		ticks(rig, 1);
		looks[i] = look(rig);
	}
	for (int i = 0; i < 6; i++)
		for (int j = 0; j < i; j++)
			assert_int_not_equal(looks[i], looks[j]);
}

static void play_at_random(struct rig *rig, tl_random *random)
{
	static const tl_key keys[] = { TL_KEY_TAB, TL_KEY_DOWN,	 TL_KEY_LEFT,
				       TL_KEY_END, TL_KEY_ENTER, TL_KEY_BACKSPACE };
	tl_event event = { .text = "é" };
	event.type = 1 + tl_random_bits(random) % TL_EVENT_BACK;
	event.key = keys[tl_random_bits(random) % LENGTH(keys)];
	event.finger = (int)(tl_random_bits(random) % 2);
	event.control = tl_random_bits(random) % (TL_PAD_RIGHT_STICK_DOWN + 1);
	event.value = tl_random_float(random, 0, 1);
	event.position = random_point(random, 40, 170);
	event.delta = random_point(random, -3, 3);
	send_event(rig, event);
	if (tl_random_bits(random) % 2 || rig->event_count > 8)
		ticks(rig, 1);
}

static void once_it_is_not_busy_the_picture_never_changes(void **state)
{
	struct rig *rig = show_menu(state);
	tl_random random = { 3 };
	for (int round = 0; round < 150; round++) {
		for (int i = 0; i < 60; i++)
			play_at_random(rig, &random);
		for (int k = 0; k <= TL_KEY_DOWN; k++) {
			key(rig, TL_EVENT_KEY_UP, k);
			if (rig->event_count == RIG_MAX_EVENTS - 2)
				ticks(rig, 1);
		}
		finger(rig, TL_EVENT_FINGER_UP, 0, 0, 0);
		send_event(rig, (tl_event){ .type = TL_EVENT_PAD_REMOVED });
		settle(rig);
		uint64_t still = look(rig);
		ticks(rig, 40);
		assert_int_equal(look(rig), still);
		assert_in_range(rig->selected, 0, 49);
		assert_true(rig->value >= 0 && rig->value <= 1);
	}
}

static void label(struct rig *rig)
{
	tl_ui_label(rig->ui, (tl_rect){ 0, 0, 60, 12 * (float)rig->count }, rig->text);
}

static void labels_wrap_where_there_is_room_and_are_cut_between_characters(void **state)
{
	static const struct {
		const char *text;
		int lines;
		const char *shown;
	} cases[] = {
		{ "100%s %n", 1, "100%s %n" },
		{ "ten letter", 1, "ten letter" },
		{ "éééééééééééé", 1, "ééééééééé…" },
		{ "first line and more", 2, "first line\nand more" },
		{ "first line and more words", 2, "first line\nand more…" },
		{ "one\ntwo", 1, "one…" },
	};
	struct rig *rig = *state;
	for (size_t i = 0; i < LENGTH(cases); i++) {
		free(rig->text);
		rig->text = strdup(cases[i].text);
		rig->count = cases[i].lines;
		tl_surface *got = photograph(show(state, label)), *expected = surface_of(320, 180);
		tl_draw_text(tl_surface_begin(expected), cases[i].shown, tl_xy(0, 0),
			     rig->ui->style.text);
		end_frame(expected);
		assert_same_picture(got, expected, (int)i);
		tl_surface_destroy(got);
		tl_surface_destroy(expected);
	}
}

static void a_huge_label_stays_in_its_place(void **state)
{
	struct rig *rig = *state;
	rig->text = calloc(300001, 1);
	for (char *end = rig->text; end < rig->text + 300000;)
		end = stpcpy(end, "€");
	rig->count = 2;
	tl_surface *surface = photograph(show(state, label));
	assert_true(count_inked(surface) > 100);
	for (int y = 0; y < 180; y++)
		for (int x = y < 24 ? 60 : 0; x < 320; x++)
			assert_int_equal(surface_pixel(surface, x, y), 0);
	tl_surface_destroy(surface);
}

static void a_light_panel_gets_dark_text(void **state)
{
	struct rig *rig = show_menu(state);
	tl_ui_set_theme(rig->ui, &(tl_ui_theme){ .panel = TL_WHITE });
	ticks(rig, 1);
	tl_surface *surface = photograph(rig);
	assert_int_equal(surface_pixel(surface, 55, 90), TL_WHITE);
	assert_true(channel_of(rig->ui->style.text, 1) < 64);
	tl_surface_destroy(surface);
}

/* WCAG's relative luminance, plus its allowance for glare. */
static double brightness(tl_color color)
{
	static const double weights[] = { 0.0722, 0.7152, 0.2126 };
	double sum = 0.05;
	for (int i = 0; i < 3; i++) {
		double c = channel_of(color, i) / 255.0;
		sum += weights[i] * (c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4));
	}
	return sum;
}

static bool is_legible(tl_color a, tl_color b)
{
	return fmax(brightness(a) / brightness(b), brightness(b) / brightness(a)) >= 4.5;
}

static void the_default_accent_can_be_read_on_light_and_dark_panels(void **state)
{
	static const tl_color panels[] = { 0, TL_BLACK, TL_WHITE, TL_RGB(245, 238, 220) };
	for (size_t i = 0; i < LENGTH(panels); i++) {
		struct style style = style_of(&(tl_ui_theme){ .panel = panels[i] }, screens[0]);
		assert_true(is_legible(style.accent, style.panel));
		assert_true(is_legible(style.on_accent, style.accent));
	}
}

static void text_is_at_most_1024_pixels_to_the_nearest_size_of_the_font(void **state)
{
	float largest = style_of(&(tl_ui_theme){ .text_size = 1024 }, screens[0]).em;
	assert_in_range(largest, 1018, 1030);
	assert_true(style_of(&(tl_ui_theme){ .text_size = 1100 }, screens[0]).em == largest);
}

static void verdict(struct rig *rig)
{
	tl_ui_button(rig->ui, (tl_rect){ 0, 100, 100, 24 }, "Next");
	tl_ui_button_with(rig->ui, (tl_rect){ 0, 0, 100, 24 }, "Mammoth", &rig->options);
	tl_ui_label_with(rig->ui, (tl_rect){ 0, 50, 100, 24 }, "Right!", &rig->options);
}

static int count_in_row(const tl_surface *surface, int y, tl_color color)
{
	int count = 0;
	for (int x = 0; x < 100; x++)
		count += surface_pixel(surface, x, y) == color;
	return count;
}

static void a_button_and_a_label_take_a_color_of_their_own_even_if_disabled(void **state)
{
	const tl_color green = TL_RGB(0, 110, 50);
	struct rig *rig = show(state, verdict);
	for (int disabled = 0; disabled < 2; disabled++) {
		rig->options = (tl_ui_options){ .color = green, .disabled = disabled };
		ticks(rig, 1);
		tl_surface *surface = photograph(rig);
		assert_true(count_in_row(surface, 12, green) > 50);
		assert_true(count_in_row(surface, 12, TL_WHITE) > 5);
		assert_true(count_in_row(surface, 62, green) > 5);
		tl_surface_destroy(surface);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_menu_and_the_keyboard_fit_every_screen),
		RIG_TEST(each_state_of_a_button_looks_different),
		RIG_TEST(once_it_is_not_busy_the_picture_never_changes),
		RIG_TEST(labels_wrap_where_there_is_room_and_are_cut_between_characters),
		RIG_TEST(a_huge_label_stays_in_its_place),
		RIG_TEST(a_light_panel_gets_dark_text),
		RIG_TEST(the_default_accent_can_be_read_on_light_and_dark_panels),
		cmocka_unit_test(text_is_at_most_1024_pixels_to_the_nearest_size_of_the_font),
		RIG_TEST(a_button_and_a_label_take_a_color_of_their_own_even_if_disabled),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
