#include "rig.h"

/* Three by three, named column by column: so the order of naming is not that of reading. */
static void grid(struct rig *rig)
{
	for (int i = 0; i < 9; i++) {
		int column = i / 3, row = i % 3;
		tl_rect rect = { (float)column * 60, (float)row * 30, 56, 24 };
		tl_ui_options options = { .disabled = rig->variant && i == rig->variant };
		note(rig, i, tl_ui_button_with(rig->ui, rect, "Key", &options));
	}
}

static void column(struct rig *rig)
{
	tl_ui_layout rows = tl_ui_rows(rig->ui, (tl_rect){ 0, 0, 100, 180 }, 16);
	for (int i = 0; i < 16; i++)
		note(rig, i, tl_ui_button(rig->ui, tl_ui_next(&rows), "Row"));
}

static void arrows_dpad_and_stick_move_by_place(void **state)
{
	struct rig *rig = show(state, grid);
	hit(rig, TL_KEY_RIGHT);
	assert_int_equal(rig->focused, 3);
	push(rig, TL_PAD_DPAD_DOWN);
	assert_int_equal(rig->focused, 4);
	push(rig, TL_PAD_LEFT_STICK_LEFT);
	hit(rig, TL_KEY_LEFT);
	assert_int_equal(rig->focused, 1);
	hit(rig, TL_KEY_UP);
	hit(rig, TL_KEY_UP);
	assert_int_equal(rig->focused, 2);
}

static void tab_goes_in_order_and_both_skip_the_disabled(void **state)
{
	struct rig *rig = show(state, grid);
	rig->variant = 1;
	ticks(rig, 1);
	hit(rig, TL_KEY_TAB);
	assert_int_equal(rig->focused, 2);
	hit(rig, TL_KEY_UP);
	assert_int_equal(rig->focused, 0);
	key(rig, TL_EVENT_KEY_DOWN, TL_KEY_LEFT_SHIFT);
	hit(rig, TL_KEY_TAB);
	assert_int_equal(rig->focused, 8);
}

static void a_held_direction_repeats_alike_at_any_tick_rate_and_stops_at_the_end(void **state)
{
	struct rig *rig = show(state, column);
	for (rig->tick_rate = 30; rig->tick_rate <= 240; rig->tick_rate *= 2) {
		key(rig, TL_EVENT_KEY_DOWN, TL_KEY_DOWN);
		ticks(rig, rig->tick_rate / 3);
		key(rig, TL_EVENT_KEY_REPEAT, TL_KEY_DOWN);
		ticks(rig, 1);
		assert_int_equal(rig->focused, 1);
		ticks(rig, rig->tick_rate * 2 / 3);
		assert_int_equal(rig->focused, 9);
		ticks(rig, rig->tick_rate * 2);
		assert_int_equal(rig->focused, 15);
		key(rig, TL_EVENT_KEY_UP, TL_KEY_DOWN);
		hit(rig, TL_KEY_DOWN);
		assert_int_equal(rig->focused, 0);
	}
}

static void a_wavering_or_skewed_stick_moves_once(void **state)
{
	struct rig *rig = show(state, grid);
	for (int i = 0; i < 10; i++) {
		pad(rig, TL_PAD_LEFT_STICK_DOWN, i % 2 ? 0.45f : 0.7f);
		pad(rig, TL_PAD_LEFT_STICK_RIGHT, 0.6f);
		ticks(rig, 1);
	}
	assert_int_equal(rig->focused, 1);
}

static void an_unplugged_pad_stops_repeating(void **state)
{
	struct rig *rig = show(state, column);
	pad(rig, TL_PAD_DPAD_DOWN, 1);
	send_event(rig, (tl_event){ .type = TL_EVENT_PAD_REMOVED });
	ticks(rig, 100);
	assert_int_equal(rig->focused, 1);
}

static void a_release_in_a_tick_that_the_widgets_missed_leaves_nothing_held(void **state)
{
	struct rig *rig = show(state, column);
	key(rig, TL_EVENT_KEY_DOWN, TL_KEY_DOWN);
	ticks(rig, 1);
	ui_number_tick(rig->ui, 500);
	ticks(rig, 100);
	assert_int_equal(rig->focused, 0);
}

enum {
	PLAIN,
	WITH_EXTRA,
	RELABELLED,
	WITH_DIALOG
};

static void changing(struct rig *rig)
{
	tl_ui *ui = rig->ui;
	char volume[32];
	snprintf(volume, sizeof volume, "Volume %.2f", rig->value);
	tl_ui_layout rows = tl_ui_rows(ui, (tl_rect){ 0, 0, 200, 180 }, 0);
	if (rig->variant == WITH_EXTRA)
		note(rig, 3, tl_ui_button(ui, tl_ui_next(&rows), "Continue"));
	note(rig, 0, tl_ui_button(ui, tl_ui_next(&rows), "Play"));
	note(rig, 1,
	     tl_ui_button(ui, tl_ui_next(&rows), rig->variant == RELABELLED ? "Hard" : "Easy"));
	note(rig, 2, tl_ui_slider(ui, tl_ui_next(&rows), volume, &rig->value, 0, 1));
	if (rig->variant == WITH_DIALOG) {
		rows = tl_ui_menu_with(ui, "Sure?", 1, &(tl_ui_options){ .modal = true });
		note(rig, 4, tl_ui_button(ui, tl_ui_next(&rows), "Yes"));
	}
}

static void the_focus_stays_with_its_widget_as_the_form_changes(void **state)
{
	struct rig *rig = show(state, changing);
	hit(rig, TL_KEY_DOWN);
	static const int variants[] = { WITH_EXTRA, PLAIN, RELABELLED, PLAIN, WITH_DIALOG, PLAIN };
	for (int i = 0; i < 6; i++) {
		rig->variant = variants[i];
		ticks(rig, 2);
		assert_int_equal(rig->focused, variants[i] == WITH_DIALOG ? 4 : 1);
	}
}

static void a_slider_whose_label_shows_its_value_loses_no_step(void **state)
{
	struct rig *rig = show(state, changing);
	hit(rig, TL_KEY_UP);
	for (int i = 0; i < 20; i++)
		hit(rig, TL_KEY_RIGHT);
	assert_true(rig->value == 1);
	assert_int_equal(rig->acted[2], 20);
}

static void nothing_behind_a_modal_panel_can_be_reached(void **state)
{
	((struct rig *)*state)->variant = WITH_DIALOG;
	struct rig *rig = show(state, changing);
	tap(rig, 5, 5);
	hit(rig, TL_KEY_UP);
	hit(rig, TL_KEY_TAB);
	hit(rig, TL_KEY_ENTER);
	assert_int_equal(rig->acted[0], 0);
	assert_int_equal(rig->acted[4], 1);
}

static void corner_button(struct rig *rig)
{
	note(rig, 0,
	     tl_ui_button_with(rig->ui, (tl_rect){ 0, 0, 24, 24 }, "II",
			       &(tl_ui_options){ .no_focus = true }));
}

static void a_no_focus_button_leaves_the_keys_to_the_game(void **state)
{
	struct rig *rig = show(state, corner_button);
	tap(rig, 5, 5);
	hit(rig, TL_KEY_SPACE);
	assert_false(tl_ui_took_input(rig->ui));
	assert_int_equal(rig->acted[0], 1);
}

static void a_key_that_has_been_held_for_a_year_repeats_at_the_same_pace(void **state)
{
	struct rig *rig = show(state, column);
	rig->tick_rate = 1000;
	key(rig, TL_EVENT_KEY_DOWN, TL_KEY_DOWN);
	ticks(rig, 1);
	rig->ui->held.seconds = 365 * 86400;
	ticks(rig, 800);
	assert_in_range(rig->focused, 10, 12);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(arrows_dpad_and_stick_move_by_place),
		RIG_TEST(tab_goes_in_order_and_both_skip_the_disabled),
		RIG_TEST(a_held_direction_repeats_alike_at_any_tick_rate_and_stops_at_the_end),
		RIG_TEST(a_wavering_or_skewed_stick_moves_once),
		RIG_TEST(an_unplugged_pad_stops_repeating),
		RIG_TEST(a_release_in_a_tick_that_the_widgets_missed_leaves_nothing_held),
		RIG_TEST(the_focus_stays_with_its_widget_as_the_form_changes),
		RIG_TEST(a_slider_whose_label_shows_its_value_loses_no_step),
		RIG_TEST(nothing_behind_a_modal_panel_can_be_reached),
		RIG_TEST(a_no_focus_button_leaves_the_keys_to_the_game),
		RIG_TEST(a_key_that_has_been_held_for_a_year_repeats_at_the_same_pace),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
