/* What no X server in a test can give: fingers, and SDL's own virtual pads. */
#include "host/window/translate.h"
#include "support/test.h"

struct heard {
	tl_event events[64];
	int count;
};

static void hear(void *data, const tl_event *event)
{
	struct heard *heard = data;
	assert_true(heard->count < (int)LENGTH(heard->events));
	heard->events[heard->count++] = *event;
}

static void fingers_take_the_lowest_free_number_and_lift_when_focus_goes(void **state)
{
	struct heard heard = { 0 };
	struct desk desk = { .listener = &(struct host_listener){ .event = hear, .data = &heard } };
	static const struct {
		Uint32 type;
		SDL_FingerID id;
		tl_event_type becomes;
		int finger;
	} steps[] = {
		{ SDL_FINGERDOWN, 900, TL_EVENT_FINGER_DOWN, 0 },
		{ SDL_FINGERDOWN, 0, TL_EVENT_FINGER_DOWN, 1 },
		{ SDL_FINGERUP, 900, TL_EVENT_FINGER_UP, 0 },
		{ SDL_FINGERMOTION, 0, TL_EVENT_FINGER_MOVE, 1 },
		{ SDL_FINGERDOWN, 7, TL_EVENT_FINGER_DOWN, 0 },
	};
	for (size_t i = 0; i < LENGTH(steps); i++) {
		SDL_Event event = {
			.tfinger = { .type = steps[i].type, .fingerId = steps[i].id, .x = 0.25f }
		};
		desk_take(&desk, &event, 100, 100);
		assert_int_equal(heard.events[i].type, steps[i].becomes);
		assert_int_equal(heard.events[i].finger, steps[i].finger);
		assert_true(heard.events[i].position.x == 0.25f);
	}
	desk_release(&desk);
	assert_int_equal(heard.count, LENGTH(steps) + 2);
	assert_int_equal(heard.events[heard.count - 1].type, TL_EVENT_FINGER_UP);
	assert_true(heard.events[heard.count - 1].cancelled);
}

static void long_text_is_split_between_characters(void **state)
{
	struct heard heard = { 0 };
	struct desk desk = { .listener = &(struct host_listener){ .event = hear, .data = &heard } };
	desk_take(&desk, &(SDL_Event){ .text = { .type = SDL_TEXTINPUT, .text = "a请勿触摸屏幕" } },
		  1, 1);
	assert_int_equal(heard.count, 2);
	assert_string_equal(heard.events[0].text, "a请勿触摸");
	assert_string_equal(heard.events[1].text, "屏幕");
}

static void pump(struct pads *pads, struct heard *heard)
{
	heard->count = 0;
	for (SDL_Event event; SDL_PollEvent(&event);)
		pads_take(pads, &event);
	pads_read(pads, true);
}

static SDL_Joystick *plug_in(struct pads *pads, struct heard *heard, Uint16 product)
{
	int device = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
		.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
		.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
		.naxes = SDL_CONTROLLER_AXIS_MAX,
		.nbuttons = SDL_CONTROLLER_BUTTON_MAX,
		.vendor_id = 1,
		.product_id = product,
	});
	pump(pads, heard);
	assert_int_equal(heard->events[0].type, TL_EVENT_PAD_ADDED);
	return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
}

static void a_pad_has_a_dead_zone_lets_go_when_unplugged_and_returns_as_its_player(void **state)
{
	SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
	SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI, "0");
	if (SDL_Init(SDL_INIT_GAMECONTROLLER) != 0 || SDL_NumJoysticks() > 0) {
		SDL_Quit();
		skip_because("SDL has no pads here, or has real ones");
	}
	struct heard heard = { 0 };
	struct pads pads = { .listener = &(struct host_listener){ .event = hear, .data = &heard } };
	SDL_Joystick *first = plug_in(&pads, &heard, 10);
	SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, 2000);
	SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_RIGHTY, INT16_MIN);
	SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_Y, SDL_PRESSED);
	pump(&pads, &heard);
	for (tl_pad_control control = 0; control <= TL_PAD_RIGHT_STICK_DOWN; control++)
		if (control != TL_PAD_LEFT_TRIGGER && control != TL_PAD_RIGHT_TRIGGER)
			assert_true(pads.players[0].values[control] ==
				    (control == TL_PAD_NORTH || control == TL_PAD_RIGHT_STICK_UP));

	SDL_JoystickDetachVirtual(0);
	pump(&pads, &heard);
	assert_true(heard.events[0].control == TL_PAD_NORTH && heard.events[0].value == 0);
	assert_int_equal(heard.events[heard.count - 1].type, TL_EVENT_PAD_REMOVED);
	plug_in(&pads, &heard, 20);
	assert_int_equal(heard.events[0].player, 1);
	plug_in(&pads, &heard, 10);
	assert_int_equal(heard.events[0].player, 0);
	SDL_Quit();
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(fingers_take_the_lowest_free_number_and_lift_when_focus_goes),
		cmocka_unit_test(long_text_is_split_between_characters),
		cmocka_unit_test(
			a_pad_has_a_dead_zone_lets_go_when_unplugged_and_returns_as_its_player),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
