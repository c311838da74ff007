#include <math.h>

#include "rig.h"

enum {
	PLAY,
	QUIT,
	TOGGLE,
	SLIDER
};

/* Rows of 30 pixels. The slider's knob goes from x = 12 to 112. */
static void form(struct rig *rig)
{
	tl_ui *ui = rig->ui;
	const tl_ui_options *o = &rig->options;
	note(rig, PLAY, tl_ui_button_with(ui, (tl_rect){ 0, 0, 100, 24 }, "Play", o));
	note(rig, QUIT, tl_ui_button(ui, (tl_rect){ 0, 30, 100, 24 }, "Quit"));
	note(rig, TOGGLE, tl_ui_toggle_with(ui, (tl_rect){ 0, 60, 100, 24 }, "Music", &rig->on, o));
	note(rig, SLIDER,
	     tl_ui_slider_with(ui, (tl_rect){ 0, 90, 124, 24 }, NULL, &rig->value, 0, 10, o));
	if (rig->variant)
		tl_ui_panel(ui, (tl_rect){ 0, 0, 100, 28 }, NULL);
}

static void a_button_acts_once_when_the_finger_lifts(void **state)
{
	struct rig *rig = show(state, form);
	finger(rig, TL_EVENT_FINGER_DOWN, 0, 50, 10);
	ticks(rig, 200);
	assert_int_equal(rig->acted[PLAY], 0);
	finger(rig, TL_EVENT_FINGER_UP, 0, 50, 10);
	settle(rig);
	assert_int_equal(rig->acted[PLAY], 1);
}

static void every_device_can_press_and_release_within_one_tick(void **state)
{
	struct rig *rig = show(state, form);
	tap(rig, 50, 10);
	hit(rig, TL_KEY_ENTER);
	hit(rig, TL_KEY_SPACE);
	push(rig, TL_PAD_SOUTH);
	for (int button = TL_MOUSE_LEFT; button <= TL_MOUSE_MIDDLE; button++) {
		send_event(rig, (tl_event){ .type = TL_EVENT_MOUSE_DOWN,
					    .button = button,
					    .position = { 5, 5 } });
		send_event(rig, (tl_event){ .type = TL_EVENT_MOUSE_UP,
					    .button = button,
					    .position = { 5, 5 } });
		ticks(rig, 1);
	}
	assert_int_equal(rig->acted[PLAY], 5);
}

static void sliding_off_cancels_and_sliding_back_does_not(void **state)
{
	struct rig *rig = show(state, form);
	finger(rig, TL_EVENT_FINGER_DOWN, 0, 50, 10);
	finger(rig, TL_EVENT_FINGER_MOVE, 0, 50, 40);
	finger(rig, TL_EVENT_FINGER_UP, 0, 50, 40);
	ticks(rig, 1);
	assert_int_equal(rig->acted[PLAY] + rig->acted[QUIT], 0);
	finger(rig, TL_EVENT_FINGER_DOWN, 0, 50, 10);
	finger(rig, TL_EVENT_FINGER_MOVE, 0, 200, 10);
	finger(rig, TL_EVENT_FINGER_UP, 0, 60, 10);
	ticks(rig, 1);
	assert_int_equal(rig->acted[PLAY], 1);
}

static void a_cancelled_touch_presses_nothing_and_frees_the_button(void **state)
{
	struct rig *rig = show(state, form);
	finger(rig, TL_EVENT_FINGER_DOWN, 1, 50, 10);
	ticks(rig, 1);
	send_event(rig, (tl_event){ .type = TL_EVENT_FINGER_UP,
				    .finger = 1,
				    .position = { 50, 10 },
				    .cancelled = true });
	ticks(rig, 1);
	assert_int_equal(rig->acted[PLAY], 0);
	tap(rig, 50, 10);
	assert_int_equal(rig->acted[PLAY], 1);
}

static void a_second_finger_neither_acts_nor_disturbs_the_first(void **state)
{
	struct rig *rig = show(state, form);
	finger(rig, TL_EVENT_FINGER_DOWN, 1, 50, 10);
	ticks(rig, 5);
	tap(rig, 50, 40);
	tap(rig, 60, 10);
	assert_int_equal(rig->acted[PLAY] + rig->acted[QUIT], 0);
	finger(rig, TL_EVENT_FINGER_UP, 1, 50, 10);
	ticks(rig, 1);
	assert_int_equal(rig->acted[PLAY], 1);
}

static void a_resting_palm_blocks_nothing_and_presses_nothing(void **state)
{
	struct rig *rig = show(state, form);
	finger(rig, TL_EVENT_FINGER_DOWN, 1, 300, 170);
	tap(rig, 50, 10);
	finger(rig, TL_EVENT_FINGER_DOWN, 2, 50, 40);
	settle(rig);
	tap(rig, 50, 10);
	finger(rig, TL_EVENT_FINGER_UP, 2, 50, 40);
	ticks(rig, 1);
	assert_int_equal(rig->acted[PLAY], 2);
	assert_int_equal(rig->acted[QUIT], 0);
}

static void losing_the_screen_presses_nothing(void **state)
{
	struct rig *rig = show(state, form);
	finger(rig, TL_EVENT_FINGER_DOWN, 0, 50, 10);
	ticks(rig, 1);
	finger(rig, TL_EVENT_FINGER_UP, 0, 50, 10);
	send_event(rig, (tl_event){ .type = TL_EVENT_AWAY });
	ticks(rig, 1);
	assert_int_equal(rig->acted[PLAY], 0);
}

static void disabled_widgets_do_nothing_even_if_pressed_before(void **state)
{
	struct rig *rig = show(state, form);
	rig->options.disabled = true;
	tap(rig, 50, 10);
	tap(rig, 50, 70);
	tap(rig, 50, 100);
	rig->options.disabled = false;
	ticks(rig, 2);
	assert_int_equal(rig->acted[PLAY] + rig->acted[TOGGLE] + rig->acted[SLIDER], 0);
	assert_true(!rig->on && rig->value == 0);
}

static void a_panel_shields_what_is_under_it(void **state)
{
	((struct rig *)*state)->variant = 1;
	struct rig *rig = show(state, form);
	tap(rig, 50, 10);
	assert_true(tl_ui_took_input(rig->ui));
	hit(rig, TL_KEY_ENTER);
	assert_int_equal(rig->acted[PLAY], 0);
	assert_int_equal(rig->acted[QUIT], 1);
}

static void a_toggle_flips_for_each_press(void **state)
{
	struct rig *rig = show(state, form);
	tap(rig, 50, 70);
	assert_true(rig->on);
	key(rig, TL_EVENT_KEY_DOWN, TL_KEY_SPACE);
	key(rig, TL_EVENT_KEY_UP, TL_KEY_SPACE);
	hit(rig, TL_KEY_SPACE);
	assert_true(rig->on);
	assert_int_equal(rig->acted[TOGGLE], 1);
}

static void a_slider_follows_the_finger_past_its_edges(void **state)
{
	struct rig *rig = show(state, form);
	finger(rig, TL_EVENT_FINGER_DOWN, 0, 37, 100);
	ticks(rig, 3);
	assert_float_equal(rig->value, 2.5, 1e-5);
	finger(rig, TL_EVENT_FINGER_MOVE, 0, 300, 10);
	ticks(rig, 1);
	assert_true(rig->value == 10);
	assert_int_equal(rig->acted[SLIDER], 2);
}

static void a_slider_snaps_to_its_steps_and_reaches_both_ends(void **state)
{
	struct rig *rig = show(state, form);
	rig->options.step = 3;
	tap(rig, 50, 100);
	assert_true(rig->value == 3);
	static const float expected[] = { 6, 9, 10, 10, 9, 6, 3, 0, 0 };
	for (int i = 0; i < 9; i++) {
		hit(rig, i < 4 ? TL_KEY_RIGHT : TL_KEY_LEFT);
		assert_float_equal(rig->value, expected[i], 0);
	}
	rig->value = NAN;
	hit(rig, TL_KEY_RIGHT);
	assert_true(rig->value == 3);
}

static void the_game_learns_which_input_was_not_its_own(void **state)
{
	struct rig *rig = show(state, form);
	tap(rig, 200, 100);
	assert_false(tl_ui_took_input(rig->ui));
	hit(rig, TL_KEY_P);
	assert_false(tl_ui_took_input(rig->ui));
	hit(rig, TL_KEY_ESCAPE);
	assert_true(tl_ui_back(rig->ui) && !tl_ui_took_input(rig->ui));
	hit(rig, TL_KEY_DOWN);
	assert_true(tl_ui_took_input(rig->ui) && !tl_ui_back(rig->ui));
	finger(rig, TL_EVENT_FINGER_DOWN, 0, 50, 10);
	ticks(rig, 300);
	assert_true(tl_ui_took_input(rig->ui));
}

static void misuse_does_nothing_and_says_why(void **state)
{
	tl_ui *ui = ((struct rig *)*state)->ui;
	tl_rect rect = { 0, 0, 50, 20 };
	assert_false(tl_ui_button(NULL, rect, "x"));
	assert_false(tl_ui_button(ui, rect, "x"));
	assert_contains(tl_error(), "tl_ui_begin");
	ui_begin(ui, tl_xy(320, 180), 1, NULL, 0);
	assert_false(tl_ui_toggle(ui, rect, NULL, NULL) || tl_ui_list(ui, rect, NULL, 3) ||
		     tl_ui_slider(ui, rect, NULL, NULL, 0, 1) ||
		     tl_ui_text_field(ui, rect, NULL, NULL, 9) ||
		     tl_ui_button(ui, (tl_rect){ NAN, 0, 9, 9 }, NULL));
	assert_int_equal(ui->page.widgets.count, 0);
	for (int i = 0; i <= TL_UI_MAX_WIDGETS; i++)
		tl_ui_button(ui, rect, NULL);
	assert_contains(tl_error(), "at most 1024");
	tl_ui_end(ui);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_button_acts_once_when_the_finger_lifts),
		RIG_TEST(every_device_can_press_and_release_within_one_tick),
		RIG_TEST(a_cancelled_touch_presses_nothing_and_frees_the_button),
		RIG_TEST(sliding_off_cancels_and_sliding_back_does_not),
		RIG_TEST(a_second_finger_neither_acts_nor_disturbs_the_first),
		RIG_TEST(a_resting_palm_blocks_nothing_and_presses_nothing),
		RIG_TEST(losing_the_screen_presses_nothing),
		RIG_TEST(disabled_widgets_do_nothing_even_if_pressed_before),
		RIG_TEST(a_panel_shields_what_is_under_it),
		RIG_TEST(a_toggle_flips_for_each_press),
		RIG_TEST(a_slider_follows_the_finger_past_its_edges),
		RIG_TEST(a_slider_snaps_to_its_steps_and_reaches_both_ends),
		RIG_TEST(the_game_learns_which_input_was_not_its_own),
		RIG_TEST(misuse_does_nothing_and_says_why),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
