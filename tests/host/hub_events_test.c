#include <math.h>

#include "base/util.h"
#include "host/hub_events.h"
#include "support/test.h"

static tl_event translate(enum hub_event_type type)
{
	tl_event event;
	struct hub_event from = {
		type, .code = 3, .player = 5, .x = 0.25f, .y = 0.75f, .text = "é"
	};
	assert_true(hub_event_translate(&from, &event));
	return event;
}

static void each_event_carries_its_own_fields_and_no_others(void **state)
{
	const tl_vec2 xy = { 0.25f, 0.75f };
	const struct {
		enum hub_event_type from;
		tl_event to;
	} cases[] = {
		{ HUB_KEY_DOWN, { TL_EVENT_KEY_DOWN, .key = 3 } },
		{ HUB_KEY_REPEAT, { TL_EVENT_KEY_REPEAT, .key = 3 } },
		{ HUB_KEY_UP, { TL_EVENT_KEY_UP, .key = 3 } },
		{ HUB_TEXT, { TL_EVENT_TEXT, .text = "é" } },
		{ HUB_MOUSE_TO, { TL_EVENT_MOUSE_MOVE, .position = xy } },
		{ HUB_MOUSE_DOWN, { TL_EVENT_MOUSE_DOWN, .button = TL_MOUSE_BACK } },
		{ HUB_MOUSE_UP, { TL_EVENT_MOUSE_UP, .button = TL_MOUSE_BACK } },
		{ HUB_WHEEL, { TL_EVENT_WHEEL, .delta = xy } },
		{ HUB_FINGER_DOWN, { TL_EVENT_FINGER_DOWN, .finger = 3, .position = xy } },
		{ HUB_FINGER_MOVE, { TL_EVENT_FINGER_MOVE, .finger = 3, .position = xy } },
		{ HUB_FINGER_UP, { TL_EVENT_FINGER_UP, .finger = 3 } },
		{ HUB_FINGER_CANCEL, { TL_EVENT_FINGER_UP, .finger = 3, .cancelled = true } },
		{ HUB_PAD_ADDED, { TL_EVENT_PAD_ADDED, .player = 5 } },
		{ HUB_PAD_CONTROL,
		  { TL_EVENT_PAD_CONTROL, .player = 5, .control = TL_PAD_NORTH, .value = 0.25f } },
		{ HUB_PAD_REMOVED, { TL_EVENT_PAD_REMOVED, .player = 5 } },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		tl_event event = translate(cases[i].from);
		assert_memory_equal(&event, &cases[i].to, sizeof event);
	}
}

static void relative_motion_has_no_position(void **state)
{
	tl_event event = translate(HUB_MOUSE_BY);
	assert_int_equal(event.type, TL_EVENT_MOUSE_MOVE);
	assert_true(isnan(event.position.x) && event.delta.x == 0.25f && event.delta.y == 0.75f);
}

static void switching_consoles_and_ctrl_c_are_not_for_the_game(void **state)
{
	tl_event event;
	assert_false(
		hub_event_translate(&(struct hub_event){ .type = HUB_SWITCH_CONSOLE }, &event));
	assert_false(hub_event_translate(&(struct hub_event){ .type = HUB_INTERRUPT }, &event));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_event_carries_its_own_fields_and_no_others),
		cmocka_unit_test(relative_motion_has_no_position),
		cmocka_unit_test(switching_consoles_and_ctrl_c_are_not_for_the_game),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
