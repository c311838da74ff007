/* Addresses and names. No name server is asked: getaddrinfo is replaced. */
#include "party.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <netdb.h>
#include <semaphore.h>

#include "net/wire/address.h"

int __real_getaddrinfo(const char *name, const char *service, const struct addrinfo *wanted,
		       struct addrinfo **found);
int __wrap_getaddrinfo(const char *name, const char *service, const struct addrinfo *wanted,
		       struct addrinfo **found);

static sem_t may_answer, has_answered;

int __wrap_getaddrinfo(const char *name, const char *service, const struct addrinfo *wanted,
		       struct addrinfo **found)
{
	sem_wait(&may_answer);
	int error = strcmp(name, "friend.test") == 0
			    ? __real_getaddrinfo("127.0.0.1", service, wanted, found)
			    : EAI_NONAME;
	sem_post(&has_answered);
	return error;
}

static void an_address_is_read_or_refused_with_its_cause(void **state)
{
	static const struct {
		const char *text;
		bool hosting;
		const char *result;
	} cases[] = {
		{ "192.168.1.20:7777", false, "192.168.1.20:7777" },
		{ "0.0.0.0:0", true, "0.0.0.0:0" },
		{ "LocalHost:65535", true, "127.0.0.1:65535" },
		{ "7777", true, "give an address and a port" },
		{ ":7777", true, "give an address and a port" },
		{ "10.0.0.1", false, "give an address and a port" },
		{ "10.0.0.1:", false, "from 1 to 65535" },
		{ "10.0.0.1:0", false, "from 1 to 65535" },
		{ "10.0.0.1:65536", true, "from 0 to 65535" },
		{ "10.0.0.1:99999999999999999999999", true, "from 0 to 65535" },
		{ "10.0.0.1:-1", true, "from 0 to 65535" },
		{ "10.0.0.1:80x", true, "from 0 to 65535" },
		{ "10.0.0.256:1", false, "four numbers" },
		{ "10.1:1", false, "four numbers" },
		{ "[::1]:7777", false, "IPv6" },
		{ "a b:1", false, "not a machine's name" },
		{ "attic:1", true, "in numbers" },
		{ "0.0.0.0:1", false, "one machine" },
		{ "255.255.255.255:1", false, "one machine" },
		{ "224.0.0.1:1", true, "one machine" },
	};
	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		struct address address;
		char text[ADDRESS_TEXT_SIZE];
		bool parsed = address_parse(&address, cases[i].text, cases[i].hosting);
		address_print(text, address.ip, address.port);
		assert_contains(parsed ? text : tl_error(), cases[i].result);
	}
	char too_long[400] = { [390] = ':', '1' };
	memset(too_long, 'a', 390);
	assert_false(address_parse(&(struct address){ 0 }, too_long, false));
}

static void the_address_to_show_is_the_first_that_is_up_and_leads_out(void **state)
{
	struct sockaddr_in addresses[5];
	struct ifaddrs interfaces[5];
	for (int i = 0; i < 5; i++) {
		addresses[i] = (struct sockaddr_in){ AF_INET, .sin_addr = { i } };
		interfaces[i] = (struct ifaddrs){ .ifa_next = i < 4 ? &interfaces[i + 1] : NULL,
						  .ifa_flags = IFF_UP | IFF_RUNNING,
						  .ifa_addr = (struct sockaddr *)&addresses[i] };
	}
	interfaces[0].ifa_flags |= IFF_LOOPBACK;
	interfaces[1].ifa_flags = IFF_UP;
	interfaces[2].ifa_addr = NULL;
	addresses[3].sin_family = AF_PACKET;
	assert_int_equal(address_choose(interfaces).s_addr, 4);
	assert_int_equal(address_choose(NULL).s_addr, htonl(INADDR_LOOPBACK));
}

static void a_slow_name_holds_up_no_call_and_is_joined_when_it_is_found(void **state)
{
	party_gather(1, &party_options);
	char address[64];
	snprintf(address, sizeof address, "friend.test%s",
		 strchr(tl_net_address(party[0].net), ':'));
	party[1].net = tl_net_join_with(NULL, address, &party_options);
	party_poll();
	assert_int_equal(tl_net_me(party[1].net), -1);
	sem_post(&may_answer);
	AWAIT(tl_net_me(party[1].net) == 1);
	sem_wait(&has_answered);
}

static void a_name_that_is_unknown_or_never_answered_closes_the_net(void **state)
{
	party[0].net = tl_net_join_with(NULL, "nobody.test:1", &party_options);
	sem_post(&may_answer);
	AWAIT(party[0].counts[TL_NET_CLOSED]);
	assert_contains(party[0].texts[TL_NET_CLOSED],
			"Cannot join nobody.test:1: the name was not");

	party[1].net = tl_net_join_with(NULL, "nobody.test:1",
					&(tl_net_options){ .game = "toy", .timeout = 0.02f });
	AWAIT(party[1].counts[TL_NET_CLOSED]);
	assert_contains(party[1].texts[TL_NET_CLOSED], "no name server answered");
	party_end(state);
	sem_post(&may_answer);
	sem_wait(&has_answered);
	sem_wait(&has_answered);
}

int main(void)
{
	sem_init(&may_answer, 0, 0);
	sem_init(&has_answered, 0, 0);
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_address_is_read_or_refused_with_its_cause),
		cmocka_unit_test(the_address_to_show_is_the_first_that_is_up_and_leads_out),
		party_test(a_slow_name_holds_up_no_call_and_is_joined_when_it_is_found),
		party_test(a_name_that_is_unknown_or_never_answered_closes_the_net),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
