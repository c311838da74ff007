#include "cli/binder.h"

#include <linux/input.h>

#include "base/clock.h"
#include "base/util.h"
#include "support/test.h"

static const struct hub_device_id left = { "0079:0006 Encoder", "usb-1" },
				  right = { "0079:0006 Encoder", "usb-2" };

struct session {
	struct binder binder;
	int64_t now_ns;
	char news[400];
};

static void pass_time(struct session *session, int milliseconds)
{
	for (int passed = 0; passed < milliseconds; passed += 10) {
		session->now_ns += 10 * NS_PER_MS;
		enum binder_news news = binder_update(&session->binder, session->now_ns);
		size_t length = strlen(session->news);
		if (news)
			snprintf(session->news + length, sizeof session->news - length, "%s ",
				 news == BINDER_SKIPPED ? "skip"
				 : news == BINDER_TAKEN
					 ? "taken"
					 : cabinet_switch_name(session->binder.subject.from).text);
	}
}

/* Words: milliseconds, or +a and -a. The keys are a and b; l and h are an axis low and high; A is
 * on the other encoder. */
static void play(struct session *session, const char *script)
{
	for (char *rest; *(script += strspn(script, " ")); script += strcspn(script, " ")) {
		long milliseconds = strtol(script, &rest, 10);
		if (rest != script) {
			pass_time(session, (int)milliseconds);
			continue;
		}
		char name = script[1];
		struct hub_switch key = { EV_KEY, name == 'b' ? KEY_B : KEY_A, 0 };
		struct hub_switch axis = { EV_ABS, ABS_Z, name == 'l' ? -1 : 1 };
		binder_take(&session->binder, name == 'A' ? &right : &left,
			    strchr("lh", name) ? axis : key, *script == '+', session->now_ns);
	}
}

static void begin(struct session *session, int players, int buttons)
{
	const int64_t year_ns = 31536000 * NS_PER_SECOND;
	*session = (struct session){ .now_ns = year_ns };
	binder_init(&session->binder,
		    (struct binder_options){ players, buttons, 2 * NS_PER_SECOND }, year_ns);
}

static void only_a_deliberate_press_is_bound(void **state)
{
	static const struct {
		const char *what, *script, *news;
	} cases[] = {
		{ "a press", "+a 100 -a 300", "KEY_A " },
		{ "a tap within one report", "+a -a 300", "KEY_A " },
		{ "a switch that bounces", "+a -a 10 +a 100 -a +a -a 300", "KEY_A " },
		{ "both sides of an axis", "+l 100 -l 300 +h 100 -h 300", "ABS_Z- ABS_Z+ " },
		{ "nothing, at first for longer", "5900", "" },
		{ "nothing", "8000", "skip skip " },
		{ "a press across the deadline", "5900 +a 500 -a 300", "KEY_A " },
		{ "a key that was down before", "-a 1000", "" },
		{ "a key that sticks", "+a 6000", "skip " },
		{ "one that comes free later", "+a 4000 -a 1000", "" },
		{ "a press beside a stuck key", "+a 4000 +b 100 -b 300", "KEY_B " },
		{ "an axis that drifts out and back", "+h 5000 -h 500", "" },
		{ "a loose wire", "+a 50 -a 100 +a 50 -a 200 +a 50 -a 400 +a -a 1000", "" },
		{ "a press beside it", "+a -a 100 +a -a +b 100 -b +a -a 200 +a -a 100", "KEY_B " },
		{ "a trigger that rests low", "-l 50 +h 200 -h 50 +l 2500", "ABS_Z+ skip " },
		{ "it, twice", "-l +h 200 -h +l 600 -l +h 200 -h +l 300", "ABS_Z+ taken " },
		{ "a stick that brushes a second way", "+a 50 +b 50 -b 400 -a 300", "KEY_A " },
		{ "the same key again", "+a -a 600 +a -a 300", "KEY_A taken " },
		{ "the same key of a twin", "+a -a 600 +A -A 300", "KEY_A KEY_A " },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct session session;
		begin(&session, 2, 6);
		play(&session, cases[i].script);
		if (strcmp(session.news, cases[i].news) != 0)
			fail_msg("%s gave \"%s\"", cases[i].what, session.news);
	}
}

static void each_player_is_asked_for_directions_buttons_start_and_coin(void **state)
{
	struct session session;
	begin(&session, 2, 1);
	play(&session, "+l -l 250 6000 +a -a 250 2000 +b -b 250 12000 +A -A 250");
	assert_true(binder_is_over(&session.binder));
	char *text = cabinet_format(&session.binder.cabinet);
	assert_string_equal(strstr(text, "[player 1]"),
			    "[player 1]\ndevice = 0079:0006 Encoder\nport = usb-1\n"
			    "up = ABS_Z-\nsouth = KEY_A\ncoin = KEY_B\n\n"
			    "[player 2]\ndevice = 0079:0006 Encoder\nport = usb-2\ncoin = KEY_A\n");
	free(text);
}

static void a_flood_of_other_keys_leaves_room_for_the_next_press(void **state)
{
	struct session session;
	begin(&session, 1, 0);
	for (int code = KEY_F1; code < KEY_F1 + 3 * BINDER_MAX_PRESSES; code++)
		binder_take(&session.binder, &left, (struct hub_switch){ EV_KEY, code, 0 }, true,
			    session.now_ns);
	play(&session, "4000 +a 100 -a 300");
	assert_string_equal(session.news, "KEY_A ");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_a_deliberate_press_is_bound),
		cmocka_unit_test(each_player_is_asked_for_directions_buttons_start_and_coin),
		cmocka_unit_test(a_flood_of_other_keys_leaves_room_for_the_next_press),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
