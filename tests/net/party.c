#include "party.h"

struct member party[PARTY_SIZE];
const tl_net_options party_options = { .game = "toy", .version = "1" };

static void hear(struct member *member, const tl_net_event *event)
{
	assert_int_equal(member->counts[TL_NET_CLOSED], 0);
	member->counts[event->type]++;
	tl_net_event *copy = &member->last[event->type];
	*copy = *event;
	snprintf(member->texts[event->type], sizeof member->texts[0], "%s", event->text);
	copy->text = member->texts[event->type];
	if (event->type != TL_NET_MESSAGE)
		return;
	assert_in_range(event->size, 0, TL_NET_MAX_MESSAGE);
	copy->bytes = memcpy(member->bytes, event->bytes, event->size);
	if (member->on_message)
		member->on_message(event);
}

void party_poll(void)
{
	tl_net *idle = NULL;
	bool heard = false;
	for (struct member *member = party; member < party + PARTY_SIZE; member++) {
		if (member->frozen || !member->net)
			continue;
		idle = idle ? idle : member->net;
		for (const tl_net_event *event; (event = tl_net_poll(member->net)); heard = true)
			hear(member, event);
	}
	if (!heard)
		tl_net_wait(idle, 0.001f);
}

void party_gather(int count, const tl_net_options *options)
{
	party[0].net = tl_net_host_with(NULL, ANY_PORT, options);
	assert_non_null(party[0].net);
	for (int i = 1; i < count; i++) {
		party[i].net = tl_net_join_with(NULL, tl_net_address(party[0].net), options);
		AWAIT(tl_net_me(party[i].net) == i);
	}
	for (int i = 0; i < count; i++)
		AWAIT(tl_net_players(party[i].net) == (1u << count) - 1);
}

void party_leave(int member)
{
	tl_net_destroy(party[member].net);
	party[member] = (struct member){ 0 };
}

int party_end(void **state)
{
	for (int member = 0; member < PARTY_SIZE; member++)
		party_leave(member);
	return 0;
}
