/* Truncated, oversized and random packets, sent to the nets that this test makes. */
#include "party.h"

#include <arpa/inet.h>
#include <enet/enet.h>
#include <malloc.h>
#include <unistd.h>

#include "net/net.h"
#include "net/wire/sieve.h"
#include "toy.h"

#define MIB (1 << 20)

static tl_random dice = { 1 };
static size_t enet_bytes, most_enet_bytes;

static void *counted_malloc(size_t size)
{
	void *memory = malloc(size);
	enet_bytes += malloc_usable_size(memory);
	most_enet_bytes = enet_bytes > most_enet_bytes ? enet_bytes : most_enet_bytes;
	return memory;
}

static void counted_free(void *memory)
{
	enet_bytes -= malloc_usable_size(memory);
	free(memory);
}

static struct sockaddr_in loopback(int port)
{
	return (struct sockaddr_in){ AF_INET, htons(port), { htonl(INADDR_LOOPBACK) }, { 0 } };
}

static void scramble(uint8_t *bytes, size_t size, int most)
{
	for (size_t i = 0; i < size; i++)
		bytes[i] = tl_random_int(&dice, 0, most);
}

/* Stands between member 1 and the host, so that what it sends counts as theirs. */
static struct {
	int fd;
	struct sockaddr_in ends[2];
	uint8_t header[2]; /* of the guest's last datagram */
	int spoilt_percent, lost_percent;
} relay;

static void send_to(int end, const void *bytes, size_t size)
{
	sendto(relay.fd, bytes, size, 0, (struct sockaddr *)&relay.ends[end], sizeof relay.ends[0]);
}

static size_t spoil(uint8_t *bytes, size_t size)
{
	switch (tl_random_int(&dice, 0, 3)) {
	case 0:
		return tl_random_int(&dice, 0, (int)size);
	case 1:
		return size + tl_random_int(&dice, 1, 8000);
	case 2:
		scramble(bytes + 2, size - 2, 255);
		return size;
	default:
		bytes[tl_random_int(&dice, 0, (int)size - 1)] = tl_random_bits(&dice);
		return size;
	}
}

static bool forward(void)
{
	static uint8_t bytes[10000];
	struct sockaddr_in from = { 0 };
	for (ssize_t size; (size = recvfrom(relay.fd, bytes, 2000, MSG_DONTWAIT, (void *)&from,
					    &(socklen_t){ sizeof from })) > 0;) {
		bool from_host = from.sin_port == relay.ends[0].sin_port;
		assert_true(sieve_passes(bytes, size));
		if (!from_host) {
			relay.ends[1] = from;
			memcpy(relay.header, bytes, 2);
		}
		if (tl_random_int(&dice, 1, 100) <= relay.spoilt_percent)
			size = (ssize_t)spoil(bytes, size);
		if (tl_random_int(&dice, 1, 100) > relay.lost_percent)
			send_to(from_host, bytes, size);
	}
	return true;
}

/* Member 1 joins through the relay, and member 2 directly. */
static int gather(void **state)
{
	party_gather(1, &party_options);
	struct sockaddr_in own = loopback(0);
	relay.fd = socket(AF_INET, SOCK_DGRAM, 0);
	relay.spoilt_percent = relay.lost_percent = 0;
	relay.ends[0] =
		loopback((int)strtol(strchr(tl_net_address(party[0].net), ':') + 1, NULL, 10));
	assert_int_equal(bind(relay.fd, (void *)&own, sizeof own), 0);
	getsockname(relay.fd, (void *)&own, &(socklen_t){ sizeof own });
	char address[ADDRESS_TEXT_SIZE];
	address_print(address, own.sin_addr, ntohs(own.sin_port));
	party[1].net = tl_net_join_with(NULL, address, &party_options);
	AWAIT(forward() && tl_net_me(party[1].net) == 1);
	party[2].net = tl_net_join_with(NULL, tl_net_address(party[0].net), &party_options);
	AWAIT(forward() && tl_net_players(party[1].net) == 7 && tl_net_me(party[2].net) == 2);
	most_enet_bytes = 0;
	return 0;
}

static int disperse(void **state)
{
	close(relay.fd);
	party_end(state);
	assert_int_equal(enet_bytes, 0);
	return 0;
}

static void assert_host_still_hears(int member)
{
	party[0].bytes[0] = 0;
	assert_true(tl_net_send(party[member].net, 0, "still here", 11));
	AWAIT(forward() && memcmp(party[0].bytes, "still here", 11) == 0);
}

static void random_empty_and_huge_datagrams_disturb_nobody(void **state)
{
	static uint8_t bytes[65507];
	for (int i = 0; i < 3000; i++) {
		size_t size = i % 100 == 0 ? sizeof bytes : i % 10 == 0 ? 0 : (size_t)i % 1300;
		scramble(bytes, size < 100 ? size : 100, 255);
		send_to(0, bytes, size);
		if (i % 50 == 0)
			party_poll();
	}
	assert_host_still_hears(1);
	assert_int_equal(party[0].counts[TL_NET_JOINED], 2);
	assert_int_equal(party[0].counts[TL_NET_LEFT], 0);
	assert_in_range(most_enet_bytes, 1, MIB / 4);
}

static void a_guest_whose_datagrams_are_spoilt_harms_no_other(void **state)
{
	relay.spoilt_percent = 30;
	for (int i = 0; i < 400; i++) {
		int from = i % 2;
		tl_net_send(party[from].net, !from, party[2].bytes, tl_random_int(&dice, 0, 4000));
		tl_net_send_unreliable(party[from].net, !from, party[2].bytes, i);
		forward();
		party_poll();
	}
	assert_host_still_hears(2);
	assert_in_range(most_enet_bytes, 1, 8 * MIB);
}

static void expect_the_next_number(const tl_net_event *event)
{
	int number = party[2].counts[TL_NET_MESSAGE] - 1;
	assert_int_equal(event->size, sizeof number + 20 * number);
	assert_int_equal(*(const int *)event->bytes, number);
}

static void reliable_messages_arrive_once_and_in_order_through_loss(void **state)
{
	static int message[1000];
	relay.lost_percent = 10;
	party[2].on_message = expect_the_next_number;
	for (message[0] = 0; message[0] < 100; message[0]++)
		assert_true(tl_net_send(party[1].net, 2, message, sizeof(int) + 20 * message[0]));
	AWAIT(forward() && party[2].counts[TL_NET_MESSAGE] == 100);
}

/* Each of these waits for a packet that never comes. */
static ENetProtocol stranded(int kind, int number)
{
	ENetProtocol command = { .header = { kind, CHANNEL_RELIABLE,
					     htons(100 + number % 20000) } };
	if (kind == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE) {
		command.header.reliableSequenceNumber = htons(100 + number / 60000);
		command.sendUnreliable.unreliableSequenceNumber = htons(1 + number % 60000);
	} else if (kind == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT) {
		bool many = number % 2;
		command.sendFragment.startSequenceNumber = command.header.reliableSequenceNumber;
		command.sendFragment.dataLength = htons(1);
		command.sendFragment.fragmentCount = htonl(many ? 1000000 : 50);
		command.sendFragment.totalLength = htonl(many ? 2 : TL_NET_MAX_MESSAGE);
	}
	return command;
}

static void send_stranded(int kind, int datagrams, int commands_each)
{
	for (int i = 0; i < datagrams; i++) {
		uint8_t bytes[DATAGRAM_SIZE];
		struct writer to = WRITER(bytes);
		put_bytes(&to, (uint8_t[]){ relay.header[0] & 0x3f, relay.header[1] }, 2);
		for (int j = 0; j < commands_each; j++) {
			ENetProtocol command = stranded(kind, i * commands_each + j);
			put_bytes(&to, &command, enet_protocol_command_size(kind));
			put_bytes(&to, "", kind == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT);
		}
		send_to(0, bytes, to.size);
		if (i % 20 == 0)
			party_poll();
	}
	assert_host_still_hears(2);
}

static void packets_that_can_never_be_delivered_take_bounded_memory(void **state)
{
	send_stranded(ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, 300, 140);
	send_stranded(ENET_PROTOCOL_COMMAND_SEND_RELIABLE, 100, 190);
	assert_in_range(most_enet_bytes, 1, MIB / 4);
	send_stranded(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 1000, 1);
	assert_in_range(most_enet_bytes, 4 * MIB, 6 * MIB);
}

/* These get past ENet, to the code that reads our own packets, while a match is on. */
static void random_notes_from_either_side_crash_nothing(void **state)
{
	static struct toy toys[3];
	static uint8_t bytes[WIRE_MAX_PACKET];
	for (int round = 0; round < 30; round++) {
		party_gather(3, &party_options);
		tl_rollback *matches[3];
		for (int i = 0; i < 3; i++) {
			tl_rollback_options options = toy_options(&toys[i], 2);
			matches[i] = tl_rollback_create(party[i].net, &options);
		}
		for (int i = 0; i < 200; i++) {
			size_t size =
				i % 50 == 49 ? sizeof bytes : (size_t)tl_random_int(&dice, 1, 20);
			scramble(bytes, 20, i % 3 ? NOTE_QUIT : 255);
			tl_net *from = party[round % 2].net;
			wire_send(
				from->wire, from->circuits[round % 2 ? 0 : 1],
				(struct packet){ .bytes = bytes, .size = size, .reliable = true });
			tl_rollback_update(matches[i % 3], bytes);
			if (i % 40 == 39)
				party_poll();
		}
		party[0].bytes[0] = 0;
		tl_net_send(party[2].net, 0, "still here", 11);
		AWAIT(tl_net_me(party[2].net) == 2 && party[0].last[TL_NET_MESSAGE].player == 2);
		for (int i = 0; i < 3; i++)
			tl_rollback_destroy(matches[i]);
		party_end(state);
	}
}

static void a_hello_that_is_cut_short_or_has_control_codes_is_not_read(void **state)
{
	struct identity ours, theirs;
	uint8_t bytes[IDENTITY_MAX_BYTES];
	struct writer to = WRITER(bytes);
	assert_true(identity_init(&ours, "toy", "1.0"));
	identity_write(&ours, &to);
	for (size_t size = 0; size <= to.size; size++)
		assert_int_equal(identity_read(&theirs, &READER(bytes, size)), size == to.size);
	bytes[to.size - 1] = '\033';
	assert_false(identity_read(&theirs, &READER(bytes, to.size)));
}

#define relayed_test(name) cmocka_unit_test_setup_teardown(name, gather, disperse)

int main(void)
{
	enet_initialize_with_callbacks(ENET_VERSION,
				       &(ENetCallbacks){ counted_malloc, counted_free, NULL });
	const struct CMUnitTest tests[] = {
		relayed_test(random_empty_and_huge_datagrams_disturb_nobody),
		relayed_test(a_guest_whose_datagrams_are_spoilt_harms_no_other),
		relayed_test(reliable_messages_arrive_once_and_in_order_through_loss),
		relayed_test(packets_that_can_never_be_delivered_take_bounded_memory),
		party_test(random_notes_from_either_side_crash_nothing),
		cmocka_unit_test(a_hello_that_is_cut_short_or_has_control_codes_is_not_read),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
