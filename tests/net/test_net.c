/* The message layer, on real sockets. */
#include "party.h"

#include <math.h>

#include "net/net.h"

static void assert_heard(int member, tl_net_event_type type, tl_net_cause cause, const char *words)
{
	AWAIT(party[member].counts[type]);
	assert_int_equal(party[member].last[type].cause, cause);
	assert_contains(party[member].last[type].text, words);
	party[member].counts[type] = 0;
}

static void join(int member, const tl_net_options *options)
{
	party_leave(member);
	party[member].net = tl_net_join_with(NULL, tl_net_address(party[0].net), options);
}

static void assert_refused(tl_net_cause cause, const char *words)
{
	assert_heard(9, TL_NET_CLOSED, cause, words);
	assert_heard(0, TL_NET_TURNED_AWAY, cause, words);
	assert_int_equal(tl_net_me(party[9].net), -1);
}

static void eight_players_hear_of_each_other_and_a_ninth_is_refused(void **state)
{
	party_gather(8, &party_options);
	for (int i = 0; i < 8; i++)
		assert_int_equal(party[i].counts[TL_NET_JOINED], i ? 8 : 7);
	join(9, &party_options);
	assert_refused(TL_NET_FULL, "the game is full");
}

static void another_game_or_version_is_refused_in_the_same_words_on_both_sides(void **state)
{
	party_gather(1, &party_options);
	join(9, &(tl_net_options){ .game = "chess", .version = "1" });
	assert_refused(TL_NET_DIFFERENT, "the host plays \"toy\", and the guest \"chess\"");
	join(9, &(tl_net_options){ .game = "toy", .version = "2" });
	assert_refused(TL_NET_DIFFERENT, "version \"1\" of toy, and the guest \"2\"");
	join(9, &party_options);
	strcpy(party[9].net->identity.engine, "9.9");
	assert_refused(TL_NET_DIFFERENT, ", and the guest 9.9");
	join(9, &party_options);
	party[9].net->identity.protocol = 300;
	assert_refused(TL_NET_DIFFERENT, "protocol 1, and the guest 300");
	assert_int_equal(party[0].counts[TL_NET_JOINED], 0);
}

static void a_locked_game_admits_nobody_until_it_is_unlocked(void **state)
{
	party_gather(1, &party_options);
	tl_net_lock(party[0].net, true);
	join(9, &party_options);
	assert_refused(TL_NET_LOCKED, "closed to newcomers");
	tl_net_lock(party[0].net, false);
	join(9, &party_options);
	assert_heard(0, TL_NET_JOINED, TL_NET_NO_CAUSE, "Player 2 has joined from 127.0.0.1:");
}

static void a_message_reaches_just_those_whom_it_is_for(void **state)
{
	party_gather(3, &party_options);
	int expected[3] = { 0 };
	for (int round = 0; round < 24; round++) {
		int from = round % 3, to = round / 3 % 4 - 1;
		bool reliable = round < 12;
		bool sent = (reliable ? tl_net_send : tl_net_send_unreliable)(party[from].net, to,
									      &round, sizeof round);
		assert_int_equal(sent, to != from);
		for (int i = 0; i < 3; i++) {
			if (i == from || (to != i && to != TL_NET_OTHERS))
				continue;
			expected[i]++;
			AWAIT(party[i].counts[TL_NET_MESSAGE] == expected[i]);
			assert_int_equal(party[i].last[TL_NET_MESSAGE].player, from);
			assert_int_equal(party[i].last[TL_NET_MESSAGE].reliable, reliable);
			assert_memory_equal(party[i].bytes, &round, sizeof round);
		}
	}
	for (int i = 0; i < 3; i++)
		assert_int_equal(party[i].counts[TL_NET_MESSAGE], expected[i]);
}

static void the_largest_and_the_empty_message_arrive_and_a_larger_is_refused(void **state)
{
	static uint8_t bytes[TL_NET_MAX_MESSAGE + 1];
	for (size_t i = 0; i < sizeof bytes; i++)
		bytes[i] = i * 7 + (i >> 8);
	party_gather(3, &party_options);
	const size_t sizes[] = { 0, TL_NET_MAX_UNRELIABLE, TL_NET_MAX_MESSAGE, 0 };
	for (int i = 0; i < 4; i++) {
		assert_true((i < 2 ? tl_net_send_unreliable : tl_net_send)(party[1].net, 2, bytes,
									   sizes[i]));
		AWAIT(party[2].counts[TL_NET_MESSAGE] == i + 1);
		assert_int_equal(party[2].last[TL_NET_MESSAGE].size, sizes[i]);
		assert_memory_equal(party[2].bytes, bytes, sizes[i]);
	}
	assert_false(tl_net_send(party[1].net, 2, bytes, sizeof bytes));
	assert_contains(tl_error(), "the most is 65536");
	assert_false(tl_net_send_unreliable(party[1].net, 2, bytes, TL_NET_MAX_UNRELIABLE + 1));
	assert_false(tl_net_send(party[1].net, 99, bytes, 1));
	assert_false(tl_net_send(party[1].net, 2, NULL, 1));
}

static void expect_the_next_number(const tl_net_event *event)
{
	assert_int_equal(*(const int *)event->bytes, party[0].counts[TL_NET_MESSAGE] - 1);
}

static void sending_is_refused_past_the_backlog_and_leaving_delivers_it_all(void **state)
{
	party_gather(2, &party_options);
	party[0].on_message = expect_the_next_number;
	int message[200] = { 0 };
	while (tl_net_send(party[1].net, 0, message, sizeof message))
		assert_true(++message[0] * sizeof message < 1100000);
	assert_contains(tl_error(), "too much is still on its way");
	tl_net_leave(party[1].net);
	assert_heard(0, TL_NET_LEFT, TL_NET_GOODBYE, "Player 2 has left.");
	assert_int_equal(party[0].counts[TL_NET_MESSAGE], message[0]);
	assert_heard(1, TL_NET_CLOSED, TL_NET_GOODBYE, "You have left");
}

static void a_guest_who_reads_nothing_is_let_go_before_memory_grows(void **state)
{
	party_gather(3, &(tl_net_options){ .game = "toy", .timeout = 600 });
	party[2].frozen = true;
	AWAIT(!tl_net_send(party[1].net, 2, party[1].bytes, 60000) && party[1].counts[TL_NET_LEFT]);
	assert_heard(0, TL_NET_LEFT, TL_NET_TIMED_OUT, "Player 3");
}

static void all_hear_who_left_or_was_dropped_and_the_number_is_used_again(void **state)
{
	party_gather(4, &party_options);
	tl_net_send(party[1].net, 0, "last", 5);
	party_leave(1);
	for (int i = 0; i < 4; i += 2)
		assert_heard(i, TL_NET_LEFT, TL_NET_GOODBYE, "Player 2 has left.");
	assert_string_equal((char *)party[0].bytes, "last");
	tl_net_drop(party[0].net, 3);
	assert_heard(3, TL_NET_CLOSED, TL_NET_DROPPED, "dropped you");
	for (int i = 0; i < 4; i += 2)
		assert_heard(i, TL_NET_LEFT, TL_NET_DROPPED, "Player 4 was dropped");
	join(9, &party_options);
	AWAIT(tl_net_players(party[2].net) == 7 && tl_net_me(party[9].net) == 1);
	tl_net_leave(party[0].net);
	assert_heard(2, TL_NET_CLOSED, TL_NET_GOODBYE, "The host has left.");
	assert_heard(0, TL_NET_CLOSED, TL_NET_GOODBYE, "You have left");
}

static void silence_times_out_on_either_side(void **state)
{
	tl_net_options hasty = { .game = "toy", .timeout = 1 };
	party_gather(2, &hasty);
	party[1].frozen = true;
	assert_heard(0, TL_NET_LEFT, TL_NET_TIMED_OUT, "Player 2 has stopped answering.");
	party[0].frozen = true;
	party[1].frozen = false;
	join(9, &hasty);
	assert_heard(1, TL_NET_CLOSED, TL_NET_TIMED_OUT, "The host has stopped answering.");
	assert_heard(9, TL_NET_CLOSED, TL_NET_UNREACHABLE, "nobody answered");
}

static void the_round_trip_between_guests_goes_by_way_of_the_host(void **state)
{
	party_gather(3, &party_options);
	AWAIT(tl_net_round_trip(party[1].net, 2) > 0 && tl_net_round_trip(party[1].net, 0) > 0);
	assert_true(tl_net_round_trip(party[1].net, 2) > tl_net_round_trip(party[1].net, 0));
	assert_true(tl_net_round_trip(party[1].net, 1) == 0);
	assert_true(tl_net_round_trip(party[1].net, 8) == 0);
}

static void a_port_in_use_and_bad_options_say_what_to_do(void **state)
{
	party_gather(1, &party_options);
	assert_null(tl_net_host_with(NULL, tl_net_address(party[0].net), &party_options));
	assert_contains(tl_error(), "another program has that port");
	assert_null(tl_net_host(NULL, ANY_PORT));
	assert_contains(tl_error(), "cannot host at \"127.0.0.1:0\": the game has no name");
	assert_null(tl_net_host_with(NULL, ANY_PORT, &(tl_net_options){ .game = "a\nb" }));
	assert_null(
		tl_net_host_with(NULL, ANY_PORT, &(tl_net_options){ .game = "a", .players = 9 }));
	assert_null(
		tl_net_host_with(NULL, ANY_PORT, &(tl_net_options){ .game = "a", .timeout = NAN }));
	assert_null(tl_net_host_with(NULL, ANY_PORT,
				     &(tl_net_options){ .game = "a", .timeout = 3601 }));
	assert_contains(tl_error(), "0 to 3600 seconds");
	assert_null(tl_net_join_with(NULL, NULL, &party_options));

	char name[TL_NET_MAX_NAME + 2] = "";
	memset(name, 'a', TL_NET_MAX_NAME + 1);
	assert_null(tl_net_host_with(NULL, ANY_PORT, &(tl_net_options){ .game = name }));
	assert_contains(tl_error(), "63 bytes");
	party_leave(0);
	party_gather(2, &(tl_net_options){ .game = name + 1, .version = name + 1 });
}

static void null_does_nothing(void **state)
{
	tl_net_leave(NULL);
	tl_net_wait(NULL, 1);
	tl_net_flush(NULL);
	tl_net_lock(NULL, true);
	tl_net_drop(NULL, 1);
	assert_null(tl_net_poll(NULL));
	assert_false(tl_net_send(NULL, 0, "", 1));
	assert_int_equal(tl_net_me(NULL), -1);
	assert_true(tl_net_round_trip(NULL, 0) == 0);
	assert_string_equal(tl_net_address(NULL), "");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		party_test(eight_players_hear_of_each_other_and_a_ninth_is_refused),
		party_test(another_game_or_version_is_refused_in_the_same_words_on_both_sides),
		party_test(a_locked_game_admits_nobody_until_it_is_unlocked),
		party_test(a_message_reaches_just_those_whom_it_is_for),
		party_test(the_largest_and_the_empty_message_arrive_and_a_larger_is_refused),
		party_test(sending_is_refused_past_the_backlog_and_leaving_delivers_it_all),
		party_test(a_guest_who_reads_nothing_is_let_go_before_memory_grows),
		party_test(all_hear_who_left_or_was_dropped_and_the_number_is_used_again),
		party_test(silence_times_out_on_either_side),
		party_test(the_round_trip_between_guests_goes_by_way_of_the_host),
		party_test(a_port_in_use_and_bad_options_say_what_to_do),
		party_test(null_does_nothing),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
