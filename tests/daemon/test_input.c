/* Which input reaches a game, and which shows that somebody is there. */
#include <math.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/util.h"
#include "daemon/games/peer.h"
#include "loop/presence.h"
#include "support/test.h"

#define KEYS 6

/* The game's own view, built from nothing but the messages. */
struct hearer {
	int socket;
	bool down[KEYS], pad;
	int presses;
};

static const struct bulletin bulletin;

static void hear_all(struct hearer *hearer)
{
	struct link_message message;
	while (packet_receive(hearer->socket, &message, sizeof message, NULL, MSG_DONTWAIT) > 0) {
		const tl_event *event = &message.event;
		if (message.type != LINK_EVENT)
			continue;
		bool is_key = event->type == TL_EVENT_KEY_DOWN || event->type == TL_EVENT_KEY_UP;
		bool *held = is_key ? &hearer->down[event->key] : &hearer->pad;
		bool now = event->type == TL_EVENT_KEY_DOWN || event->type == TL_EVENT_PAD_ADDED;
		assert_true(*held != now);
		*held = now;
		hearer->presses += event->type == TL_EVENT_KEY_DOWN;
	}
}

static tl_event toggle_something(const struct holds *real, tl_random *dice)
{
	int key = tl_random_int(dice, 0, KEYS);
	if (key == KEYS)
		return (tl_event){ .type = real->pads[0] ? TL_EVENT_PAD_REMOVED
							 : TL_EVENT_PAD_ADDED };
	return (tl_event){ .type = real->down[key] ? TL_EVENT_KEY_UP : TL_EVENT_KEY_DOWN,
			   .key = key };
}

static void no_key_sticks_through_locks_and_a_full_socket(void **state)
{
	int ends[2] = { -1, -1 }, overflows = 0;
	struct lookout lookout;
	assert_true(lookout_init(&lookout) && socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0);
	setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &(int){ 1 }, sizeof(int));
	struct peer peer;
	peer_init(&peer, &lookout, ends[0]);
	assert_true(
		peer_set_screen(&peer, &(struct host_screen){ .width = 8, .height = 8 }, 0, false));
	struct hearer hearer = { .socket = ends[1] };
	struct holds real = { 0 };
	tl_random dice = { 5 };
	for (int round = 0; round < 500; round++) {
		bool listening = tl_random_int(&dice, 0, 2);
		int presses = hearer.presses;
		for (int n = tl_random_int(&dice, 1, 40); n > 0; n--) {
			tl_event event = toggle_something(&real, &dice);
			if (listening)
				peer_offer_event(&peer, &real, &event);
			holds_take(&real, &event);
		}
		overflows += peer.blocked;
		do {
			peer_catch_up(&peer, &real, listening, &bulletin, 0);
			hear_all(&hearer);
		} while (peer.blocked);
		for (int key = 0; key < KEYS; key++)
			assert_true(!hearer.down[key] || (listening && real.down[key]));
		assert_int_equal(hearer.pad, real.pads[0]);
		assert_true(listening || hearer.presses == presses);
	}
	assert_true(overflows > 50 && hearer.presses > 500);
	peer_finish(&peer);
	close(ends[1]);
	close(lookout.fd);
}

static void a_touch_that_a_lock_ends_is_cancelled(void **state)
{
	struct holds held = { 0 };
	tl_event owed;
	holds_take(&held, &(tl_event){ .type = TL_EVENT_FINGER_DOWN, .finger = 2 });
	assert_false(holds_next_owed(&held, &held, true, &owed));
	assert_true(holds_next_owed(&held, &held, false, &owed));
	assert_true(owed.type == TL_EVENT_FINGER_UP && owed.finger == 2 && owed.cancelled);
}

static void nothing_of_a_press_that_woke_the_screen_reaches_the_game_k1(void **state)
{
	static const tl_event presses[][3] = {
		{ { .type = TL_EVENT_FINGER_DOWN },
		  { .type = TL_EVENT_FINGER_MOVE },
		  { .type = TL_EVENT_FINGER_UP } },
		{ { .type = TL_EVENT_KEY_DOWN },
		  { .type = TL_EVENT_TEXT },
		  { .type = TL_EVENT_KEY_UP } },
		{ { .type = TL_EVENT_PAD_CONTROL, .value = 0.7f },
		  { .type = TL_EVENT_PAD_CONTROL, .value = 1 },
		  { .type = TL_EVENT_PAD_CONTROL } },
	};
	for (size_t i = 0; i < LENGTH(presses); i++) {
		struct holds real = { 0 }, told = { 0 };
		holds_take(&real, &presses[i][0]);
		for (int step = 1; step < 6; step++) {
			const tl_event *event = &presses[i][step % 3];
			assert_int_equal(holds_admit(&told, &real, event), step >= 3);
			holds_take(&real, event);
			if (step >= 3)
				holds_take(&told, event);
		}
	}
}

static void a_stuck_key_a_drifting_stick_and_a_trembling_pointer_are_nobody_k7(void **state)
{
	struct presence presence = { 0 };
	tl_random dice = { 7 };
	int noticed = 0;
	for (int64_t now_ns = 0; now_ns < 600 * NS_PER_SECOND; now_ns += 20 * NS_PER_MS) {
		float tremor = tl_random_float(&dice, -1, 1);
		const tl_event events[] = {
			{ .type = TL_EVENT_KEY_REPEAT },
			{ .type = TL_EVENT_TEXT },
			{ .type = TL_EVENT_PAD_CONTROL, .value = 0.2f + 0.2f * tremor },
			{ .type = TL_EVENT_PAD_CONTROL,
			  .control = 1,
			  .value = 0.6f + 0.2f * tremor },
			{ .type = TL_EVENT_FINGER_MOVE, .position = { 0.5f + tremor / 100, 0.5f } },
			{ .type = TL_EVENT_MOUSE_MOVE,
			  .position = { NAN, NAN },
			  .delta = { 0.5f, tremor } },
		};
		for (size_t i = 0; i < LENGTH(events); i++)
			noticed += presence_notices(&presence, &events[i], now_ns);
	}
	/* The second stick's first lean, and the finger's first place. */
	assert_int_equal(noticed, 2);
	assert_true(presence_notices(&presence,
				     &(tl_event){ .type = TL_EVENT_PAD_CONTROL, .value = 1 }, 0));
	assert_true(presence_notices(&presence, &(tl_event){ .type = TL_EVENT_FINGER_MOVE }, 0));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(no_key_sticks_through_locks_and_a_full_socket),
		cmocka_unit_test(a_touch_that_a_lock_ends_is_cancelled),
		cmocka_unit_test(nothing_of_a_press_that_woke_the_screen_reaches_the_game_k1),
		cmocka_unit_test(
			a_stuck_key_a_drifting_stick_and_a_trembling_pointer_are_nobody_k7),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
