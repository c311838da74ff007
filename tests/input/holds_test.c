#include "input/holds.h"
#include "recorder.h"

/* With no keymap, so that keys type nothing. */
struct bench {
	struct keyboard keyboard;
	struct holds holds;
	struct holder one, two;
};

static struct holds *set_up(struct bench *bench, struct recorder *recorder)
{
	*bench = (struct bench){ .keyboard = { .owner = &recorder->owner },
				 .holds = { .owner = &recorder->owner,
					    .keyboard = &bench->keyboard } };
	return &bench->holds;
}

static void a_key_held_on_two_keyboards_is_down_until_both_let_go(void **state)
{
	struct recorder *recorder = *state;
	struct bench bench;
	struct holds *holds = set_up(&bench, recorder);
	holds_set(holds, &bench.one, KEY_A, true);
	holds_set(holds, &bench.two, KEY_A, true);
	holds_set(holds, &bench.one, KEY_A, false);
	assert_recorded(recorder->events, "+A");
	holds_set(holds, &bench.two, KEY_A, false);
	assert_recorded(recorder->events, "-A");
}

static void a_release_without_a_press_and_an_impossible_code_are_ignored(void **state)
{
	struct recorder *recorder = *state;
	struct bench bench;
	struct holds *holds = set_up(&bench, recorder);
	holds_set(holds, &bench.one, KEY_ENTER, false);
	holds_set(holds, &bench.one, KEY_CNT, true);
	holds_set(holds, &bench.two, KEY_ENTER, true);
	holds_set(holds, &bench.one, KEY_ENTER, false);
	assert_recorded(recorder->events, "+ENTER");
}

static void mouse_buttons_are_numbered_and_other_buttons_are_keys(void **state)
{
	struct recorder *recorder = *state;
	struct bench bench;
	struct holds *holds = set_up(&bench, recorder);
	const int codes[] = {
		BTN_LEFT, BTN_RIGHT, BTN_MIDDLE, BTN_BACK, BTN_EXTRA, BTN_SIDE, BTN_1
	};
	for (size_t i = 0; i < sizeof codes / sizeof codes[0]; i++)
		holds_set(holds, &bench.one, codes[i], true);
	assert_recorded(recorder->events, "+mouse0 +mouse1 +mouse2 +mouse3 +mouse4 +BTN_1");
}

static void an_unplugged_device_releases_only_what_it_alone_held(void **state)
{
	struct recorder *recorder = *state;
	struct bench bench;
	struct holds *holds = set_up(&bench, recorder);
	holds_set(holds, &bench.one, KEY_A, true);
	holds_set(holds, &bench.one, KEY_B, true);
	holds_set(holds, &bench.two, KEY_B, true);
	holds_set(holds, &bench.one, BTN_LEFT, true);
	holds_finger_down(holds, &bench.two, 0, 0, 0);
	holds_finger_down(holds, &bench.one, 0, 0, 0);
	assert_recorded(recorder->events, "+A +B +mouse0 +finger0 +finger1");
	holds_release_all(holds, &bench.one);
	assert_recorded(recorder->events, "-A -mouse0 !finger1");
}

static void a_finger_takes_the_lowest_free_number_across_screens(void **state)
{
	struct recorder *recorder = *state;
	struct bench bench;
	struct holds *holds = set_up(&bench, recorder);
	holds_finger_down(holds, &bench.one, 5, 0, 0);
	holds_finger_down(holds, &bench.two, 5, 0, 0);
	holds_finger_up(holds, &bench.one, 5);
	holds_finger_move(holds, &bench.two, 5, 1, 1);
	holds_finger_down(holds, &bench.two, -1, 0, 0);
	assert_recorded(recorder->events, "+finger0 +finger1 -finger0 ~finger1 +finger0");
}

static void a_finger_too_many_is_ignored_until_it_lifts(void **state)
{
	struct recorder *recorder = *state;
	struct bench bench;
	struct holds *holds = set_up(&bench, recorder);
	for (int slot = 0; slot < HUB_MAX_FINGERS; slot++)
		holds_finger_down(holds, &bench.one, slot, 0, 0);
	recorder->events[0] = '\0';
	holds_finger_down(holds, &bench.one, HUB_MAX_FINGERS, 0, 0);
	holds_finger_up(holds, &bench.one, 3);
	holds_finger_move(holds, &bench.one, HUB_MAX_FINGERS, 1, 1);
	holds_finger_up(holds, &bench.one, HUB_MAX_FINGERS);
	assert_recorded(recorder->events, "-finger3");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		recorded_test(a_key_held_on_two_keyboards_is_down_until_both_let_go),
		recorded_test(a_release_without_a_press_and_an_impossible_code_are_ignored),
		recorded_test(mouse_buttons_are_numbered_and_other_buttons_are_keys),
		recorded_test(an_unplugged_device_releases_only_what_it_alone_held),
		recorded_test(a_finger_takes_the_lowest_free_number_across_screens),
		recorded_test(a_finger_too_many_is_ignored_until_it_lifts),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
