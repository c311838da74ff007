/* From a host's events to what a game polls. */
#include <math.h>

#include <tearless/tearless.h>

#include "loop/app.h"
#include "support/test.h"

static tl_app app;
static struct inbox inbox;
static struct viewport viewport;

static void start_on(struct viewport_wish wish)
{
	inbox_finish(&inbox);
	inbox = (struct inbox){ 0 };
	viewport = viewport_plan(&wish);
	controls_init(&app.controls, tl_xy(0, 0));
}

static void start(void)
{
	start_on((struct viewport_wish){ 200, 200, .width = 100, .height = 100 });
}

#define SEND(...) inbox_add(&inbox, &viewport, &(tl_event){ __VA_ARGS__ })

static void tick(void)
{
	inbox_take(&inbox, &app.input);
	controls_begin_tick(&app.controls, &app.input);
}

static void assert_at(tl_vec2 at, float x, float y)
{
	assert_float_equal(at.x, x, 0.07);
	assert_float_equal(at.y, y, 0.07);
}

static void the_pointer_is_cancelled_for_one_tick_and_only_by_its_own_finger(void **state)
{
	start();
	SEND(.type = TL_EVENT_FINGER_DOWN);
	SEND(.type = TL_EVENT_FINGER_DOWN, .finger = 1);
	SEND(.type = TL_EVENT_FINGER_UP, .finger = 1, .cancelled = true);
	tick();
	assert_true(tl_pointer_down(&app) && !tl_pointer_cancelled(&app));
	SEND(.type = TL_EVENT_FINGER_UP, .cancelled = true);
	tick();
	assert_true(tl_pointer_released(&app) && tl_pointer_cancelled(&app));
	SEND(.type = TL_EVENT_FINGER_DOWN);
	SEND(.type = TL_EVENT_FINGER_UP);
	tick();
	assert_true(tl_pointer_released(&app) && !tl_pointer_cancelled(&app));
}

/* I6. */
static void a_tap_within_one_tick_is_seen_once_as_pressed_and_released(void **state)
{
	start();
	tl_bind_key(&app, 0, "fire", TL_KEY_SPACE);
	SEND(.type = TL_EVENT_KEY_DOWN, .key = TL_KEY_SPACE);
	SEND(.type = TL_EVENT_KEY_UP, .key = TL_KEY_SPACE);
	SEND(.type = TL_EVENT_FINGER_DOWN, .position = { 0.5f, 0.25f });
	SEND(.type = TL_EVENT_FINGER_UP);
	tick();
	assert_true(tl_key_pressed(&app, TL_KEY_SPACE) && tl_key_released(&app, TL_KEY_SPACE));
	assert_true(tl_action_pressed(&app, 0, "fire") && tl_action_released(&app, 0, "fire"));
	assert_true(tl_pointer_pressed(&app) && tl_pointer_released(&app));
	assert_false(tl_key_down(&app, TL_KEY_SPACE) || tl_pointer_down(&app));
	assert_at(tl_pointer_position(&app), 50, 25);
	tick();
	assert_false(tl_key_pressed(&app, TL_KEY_SPACE) || tl_action_released(&app, 0, "fire"));
}

static void an_action_is_held_while_any_of_its_bindings_is_and_players_are_apart(void **state)
{
	start();
	assert_true(tl_bind(&app, 1, "jump", TL_KEY_J, TL_PAD_SOUTH));
	assert_true(tl_bind_pad(&app, 0, "jump", TL_PAD_SOUTH));
	SEND(.type = TL_EVENT_KEY_DOWN, .key = TL_KEY_J);
	tick();
	assert_true(tl_action_pressed(&app, 1, "jump"));
	SEND(.type = TL_EVENT_PAD_CONTROL, .player = 1, .control = TL_PAD_SOUTH, .value = 1);
	SEND(.type = TL_EVENT_KEY_UP, .key = TL_KEY_J);
	tick();
	assert_true(tl_action_down(&app, 1, "jump"));
	assert_false(tl_action_pressed(&app, 1, "jump") || tl_action_released(&app, 1, "jump"));
	assert_false(tl_action_down(&app, 0, "jump"));
	tl_unbind(&app, 1, "jump");
	assert_false(tl_action_down(&app, 1, "jump"));
}

static void moving_is_as_fast_on_a_diagonal_and_follows_a_stick_by_degrees(void **state)
{
	start();
	SEND(.type = TL_EVENT_KEY_DOWN, .key = TL_KEY_W);
	SEND(.type = TL_EVENT_KEY_DOWN, .key = TL_KEY_RIGHT);
	SEND(.type = TL_EVENT_PAD_CONTROL, .player = 2, .control = TL_PAD_LEFT_STICK_LEFT,
	     .value = 0.3f);
	tick();
	assert_at(tl_action_direction(&app, 0), 0.707f, -0.707f);
	assert_at(tl_action_direction(&app, 1), 0, 0);
	assert_at(tl_action_direction(&app, 2), -0.3f, 0);
}

static void a_stick_that_trembles_at_the_threshold_presses_once(void **state)
{
	start();
	int presses = 0;
	for (int i = 0; i < 10; i++) {
		SEND(.type = TL_EVENT_PAD_CONTROL, .control = TL_PAD_LEFT_STICK_UP,
		     .value = i % 2 ? 0.52f : 0.47f);
		tick();
		presses += tl_action_pressed(&app, 0, "up");
	}
	assert_int_equal(presses, 1);
}

/* I5. */
static void the_pointer_stays_with_the_first_finger_and_shows_no_cursor(void **state)
{
	start();
	SEND(.type = TL_EVENT_FINGER_DOWN, .finger = 0, .position = { 0.1f, 0.1f });
	SEND(.type = TL_EVENT_FINGER_DOWN, .finger = 1, .position = { 0.9f, 0.9f });
	SEND(.type = TL_EVENT_FINGER_MOVE, .finger = 0, .position = { 0.2f, 0.1f });
	SEND(.type = TL_EVENT_FINGER_MOVE, .finger = 1, .position = { 0.8f, 0.9f });
	SEND(.type = TL_EVENT_FINGER_UP, .finger = 1);
	tick();
	assert_true(tl_pointer_down(&app) && tl_finger_down(&app, 0) &&
		    tl_finger_released(&app, 1));
	assert_at(tl_pointer_position(&app), 20, 10);
	assert_at(tl_finger_position(&app, 1), 80, 90);
	assert_false(inbox.mouse_in_use);
}

/* D13. */
static void a_mouse_moves_upright_on_a_turned_screen_and_stops_at_the_edge(void **state)
{
	start_on((struct viewport_wish){ 200, 400, .rotation = 90, .width = 100, .height = 50 });
	SEND(.type = TL_EVENT_MOUSE_MOVE, .position = { NAN, NAN }, .delta = { 40, 0 });
	SEND(.type = TL_EVENT_MOUSE_MOVE, .position = { NAN, NAN }, .delta = { 0, -400 });
	SEND(.type = TL_EVENT_MOUSE_DOWN, .button = TL_MOUSE_RIGHT);
	SEND(.type = TL_EVENT_WHEEL, .delta = { 0, 2 });
	tick();
	assert_true(inbox.mouse_in_use && tl_mouse_pressed(&app, TL_MOUSE_RIGHT) &&
		    !tl_pointer_down(&app));
	assert_at(tl_mouse_position(&app), 60, 0);
	assert_at(tl_pointer_position(&app), 60, 0);
	assert_at(tl_mouse_motion(&app), 10, -100);
	assert_at(tl_mouse_wheel(&app), 0, 2);
	assert_int_equal(app.input.count, 3);
}

static void a_flood_keeps_its_order_over_several_ticks_and_leaves_no_key_stuck(void **state)
{
	start();
	SEND(.type = TL_EVENT_KEY_DOWN, .key = TL_KEY_A);
	for (int i = 0; i < 2 * INBOX_MAX_EVENTS; i++)
		SEND(.type = TL_EVENT_TEXT, .text = { (char)('a' + i % 26) });
	SEND(.type = TL_EVENT_KEY_UP, .key = TL_KEY_A);
	int typed = 0;
	for (tick(); tl_next_event(&app, NULL); tick())
		for (const char *c = tl_typed_text(&app); *c; c++)
			assert_int_equal(*c, 'a' + typed++ % 26);
	assert_int_equal(typed, INBOX_MAX_EVENTS - 1);
	assert_false(tl_key_down(&app, TL_KEY_A));
}

static void what_does_not_exist_is_never_down_and_cannot_be_bound(void **state)
{
	start();
	SEND(.type = TL_EVENT_KEY_DOWN, .key = 9999);
	SEND(.type = TL_EVENT_FINGER_DOWN, .finger = -1);
	tick();
	assert_null(tl_next_event(&app, NULL));
	assert_false(tl_key_down(&app, 9999) || tl_pad_down(&app, 8, TL_PAD_SOUTH) ||
		     tl_action_down(&app, -1, "up") || tl_action_down(&app, 0, NULL) ||
		     tl_finger_down(&app, 10) || tl_pad_connected(&app, 99));
	assert_false(tl_bind_key(&app, 8, "fire", TL_KEY_A));
	assert_contains(tl_error(), "players are 0 to 7");
	bool bound = true;
	for (int i = 0; bound && i < 100; i++)
		bound = tl_bind_key(&app, 0, (char[]){ (char)('!' + i), 0 }, TL_KEY_A);
	assert_contains(tl_error(), "at most 64 actions");
}

static void a_name_or_a_binding_past_the_limit_is_refused(void **state)
{
	start();
	assert_true(tl_bind_key(&app, 0, "thirty-one-bytes-is-the-longest", TL_KEY_A));
	assert_false(tl_bind_key(&app, 0, "thirty-two-bytes-is-one-too-many", TL_KEY_A));
	assert_contains(tl_error(), "at most 31 bytes");
	int bound = 0;
	while (tl_bind_key(&app, bound % 8, "fire", 1 + bound / 8))
		bound++;
	assert_contains(tl_error(), "at most 1024 bindings");
	assert_int_equal(bound, 1024 - 72 - 1); /* the directions come with 72 */
}

static void with_no_app_nothing_is_held_and_nothing_happens(void **state)
{
	tl_quit(NULL, 0);
	tl_idle(NULL, 1);
	tl_unbind(NULL, 0, "up");
	tl_pad_rumble(NULL, 0, 1, 1, 1);
	tl_kiosk_loading(NULL, 1);
	assert_false(tl_bind_key(NULL, 0, "fire", TL_KEY_A) || tl_kiosk_run(NULL, "other"));
	assert_contains(tl_error(), "the app is NULL");
	assert_false(tl_key_down(NULL, TL_KEY_A) || tl_action_down(NULL, 0, "up") ||
		     tl_pointer_pressed(NULL) || *tl_typed_text(NULL) || tl_next_event(NULL, NULL));
	assert_false(tl_flag_path(NULL, "a") || tl_argument_path(NULL, 0) || tl_app_tick(NULL) ||
		     tl_app_random(NULL) || tl_overlay_shown(NULL, "times"));
	assert_true(tl_seconds_slept(NULL) == 0 && tl_frame_load(NULL) == 0);
	assert_at(tl_app_size(NULL), 0, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_pointer_is_cancelled_for_one_tick_and_only_by_its_own_finger),
		cmocka_unit_test(a_tap_within_one_tick_is_seen_once_as_pressed_and_released),
		cmocka_unit_test(
			an_action_is_held_while_any_of_its_bindings_is_and_players_are_apart),
		cmocka_unit_test(moving_is_as_fast_on_a_diagonal_and_follows_a_stick_by_degrees),
		cmocka_unit_test(a_stick_that_trembles_at_the_threshold_presses_once),
		cmocka_unit_test(the_pointer_stays_with_the_first_finger_and_shows_no_cursor),
		cmocka_unit_test(a_mouse_moves_upright_on_a_turned_screen_and_stops_at_the_edge),
		cmocka_unit_test(
			a_flood_keeps_its_order_over_several_ticks_and_leaves_no_key_stuck),
		cmocka_unit_test(what_does_not_exist_is_never_down_and_cannot_be_bound),
		cmocka_unit_test(a_name_or_a_binding_past_the_limit_is_refused),
		cmocka_unit_test(with_no_app_nothing_is_held_and_nothing_happens),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
