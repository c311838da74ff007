/* ENet counts milliseconds in 32 bits, by the time of day, and packets in 16. */
#include "party.h"

#include <enet/enet.h>

#include "support/wrap.h"

#define DAY_MS 86400000
/* The last time in a year that 32 bits of milliseconds run out. */
#define WRAP_NS ((INT64_C(7) << 32) * NS_PER_MS)

static int64_t ahead_ns;

__typeof__(clock_gettime) __real_clock_gettime;

WRAP(int, clock_gettime, clockid_t clock, struct timespec *now)
{
	int result = __real_clock_gettime(clock, now);
	int64_t now_ns = now->tv_sec * NS_PER_SECOND + now->tv_nsec + ahead_ns;
	*now = (struct timespec){ now_ns / NS_PER_SECOND, now_ns % NS_PER_SECOND };
	return result;
}

/* Calls where nobody is yet, so that only a second try can be answered. */
static void call_too_early(uint32_t leap_ms)
{
	char address[32];
	party_gather(1, &party_options);
	snprintf(address, sizeof address, "%s", tl_net_address(party[0].net));
	party_leave(0);
	party[1].net = tl_net_join_with(NULL, address, &party_options);
	enet_time_set(enet_time_get() + leap_ms);
	tl_net_flush(party[1].net);
	party[0].net = tl_net_host_with(NULL, address, &party_options);
	assert_non_null(party[0].net);
}

static void assert_guest_joins(void)
{
	AWAIT(party[1].counts[TL_NET_JOINED] || party[1].counts[TL_NET_CLOSED]);
	assert_int_equal(tl_net_me(party[1].net), 1);
}

static void a_lost_packet_is_sent_again_whatever_the_time_of_day_does(void **state)
{
	static const int leaps_ms[] = { 10 * DAY_MS, -DAY_MS / 2 };
	for (int i = 0; i < 2; i++) {
		call_too_early(leaps_ms[i]);
		assert_guest_joins();
		party_end(NULL);
	}
}

static void a_lost_packet_is_sent_again_across_the_end_of_enets_clock(void **state)
{
	ahead_ns += WRAP_NS - 300 * NS_PER_MS - clock_now_ns();
	call_too_early(0);
	assert_guest_joins();
	AWAIT(tl_net_round_trip(party[1].net, 0) > 0);
	assert_true(clock_now_ns() > WRAP_NS && tl_net_round_trip(party[1].net, 0) < 10);
}

static int next_reliable, last_unreliable;

static void count_message(const tl_net_event *event)
{
	int number = *(const int *)event->bytes;
	if (event->reliable)
		assert_int_equal(number, next_reliable++);
	else
		last_unreliable = number;
}

static void messages_of_both_kinds_arrive_after_their_numbers_have_wrapped_twice(void **state)
{
	party_gather(2, &party_options);
	party[0].on_message = count_message;
	for (int number = 0; number < 140000;) {
		for (int i = 0; i < 200; i++, number++)
			assert_true(
				tl_net_send(party[1].net, 0, &number, sizeof number) &&
				tl_net_send_unreliable(party[1].net, 0, &number, sizeof number));
		AWAIT(next_reliable == number);
	}
	assert_true(last_unreliable > 2 << 16);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		party_test(a_lost_packet_is_sent_again_whatever_the_time_of_day_does),
		party_test(a_lost_packet_is_sent_again_across_the_end_of_enets_clock),
		party_test(messages_of_both_kinds_arrive_after_their_numbers_have_wrapped_twice),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
