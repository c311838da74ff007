/*
 * A host and three guests, on wires that are queues in memory. The input is a script: they tick,
 * come, go, start matches, lose packets, and receive packets that none of them sent. Until one
 * does, no match may desync.
 */
#include <tearless/rollback.h>

#include "base/util.h"
#include "fuzz/fuzz.h"
#include "net/net.h"
#include "net/wire/sieve.h"

#define MACHINES 4
#define MOST_ROUNDS 1200 /* more than a stream's history */
#define INPUT_SIZE 2

struct letter {
	STAILQ_ENTRY(letter) link;
	struct wire_event event;
	uint8_t bytes[];
};

/* The host's circuit N leads to machine N. */
struct wire {
	STAILQ_HEAD(, letter) inbox;
	struct letter *last;
	bool connected, loses;
};

static struct machine {
	struct wire wire;
	tl_net *net;
	tl_rollback *match;
	int window;
	uint64_t state, settled;
} machines[MACHINES];

static int caller, rounds;
static bool honest;

/* The wires */

static void post(int to, int guest, enum wire_event_kind kind, uint32_t number,
		 struct packet packet)
{
	size_t size = packet.head_size + packet.size;
	struct letter *letter = malloc(sizeof *letter + size);
	require(letter);
	struct writer bytes = { .bytes = letter->bytes, .room = size };
	put_bytes(&bytes, packet.head, packet.head_size);
	put_bytes(&bytes, packet.bytes, packet.size);
	letter->event = (struct wire_event){ kind, to ? 0 : guest, number, letter->bytes, size };
	STAILQ_INSERT_TAIL(&machines[to].wire.inbox, letter, link);
}

static void connect_guest(int guest, bool connected, tl_net_cause cause)
{
	if (!guest || guest >= MACHINES || machines[guest].wire.connected == connected)
		return;
	machines[guest].wire.connected = connected;
	post(0, guest, connected ? WIRE_OPENED : WIRE_GONE, cause, (struct packet){ 0 });
	post(guest, guest, connected ? WIRE_OPENED : WIRE_GONE, cause, (struct packet){ 0 });
}

static int guest_on(struct wire *wire, int index)
{
	int from = (int)(CONTAINER_OF(wire, struct machine, wire) - machines);
	return !from ? index : index ? 0 : from;
}

struct wire *wire_listen(const struct address *address, float timeout,
			 char reachable[ADDRESS_TEXT_SIZE])
{
	return &machines[0].wire;
}

struct wire *wire_call(const struct address *address, float timeout)
{
	connect_guest(caller, true, TL_NET_NO_CAUSE);
	return &machines[caller].wire;
}

bool wire_next(struct wire *wire, struct wire_event *event)
{
	free(wire->last);
	wire->last = STAILQ_FIRST(&wire->inbox);
	if (!wire->last)
		return false;
	STAILQ_REMOVE_HEAD(&wire->inbox, link);
	*event = wire->last->event;
	return true;
}

void wire_send(struct wire *wire, int index, struct packet packet)
{
	require(packet.head_size <= WIRE_MAX_HEAD &&
		packet.size <= (packet.reliable ? TL_NET_MAX_MESSAGE : TL_NET_MAX_UNRELIABLE));
	int guest = wire ? guest_on(wire, index) : 0;
	if (guest && machines[guest].wire.connected && (packet.reliable || !wire->loses))
		post(wire == &machines[0].wire ? guest : 0, guest, WIRE_PACKET, packet.reliable,
		     packet);
}

void wire_close(struct wire *wire, int index)
{
	if (wire)
		connect_guest(guest_on(wire, index), false, TL_NET_GOODBYE);
}

void wire_destroy(struct wire *wire)
{
	for (int index = 0; index < MACHINES; index++)
		wire_close(wire, index);
	while (wire && wire_next(wire, &(struct wire_event){ 0 }))
		continue;
}

bool wire_has_room(struct wire *wire, int index)
{
	return true;
}

void wire_flush(struct wire *wire)
{
}

void wire_wait(struct wire *wire, float seconds)
{
}

void wire_admit(struct wire *wire, int index)
{
}

/* The game */

static void step(void *data, const tl_rollback_tick *tick)
{
	struct machine *machine = data;
	for (int i = 0; i < TL_NET_MAX_PLAYERS * INPUT_SIZE; i++)
		machine->state = machine->state * 31 + ((const uint8_t *)tick->inputs)[i];
	machine->state += tick->players + tl_random_bits(tick->random);
}

static void settle(void *data, const tl_rollback_tick *tick, const void *state, size_t size)
{
	require(tick->number == ((struct machine *)data)->settled++);
}

static void start_or_end_match(struct machine *machine, int choice)
{
	tl_rollback *old = machine->match;
	tl_rollback_destroy(old);
	machine->state = machine->settled = 0;
	machine->window = 1 + choice / 4;
	tl_rollback_options options = { .data = machine,
					.step = step,
					.settle = settle,
					.input_size = INPUT_SIZE,
					.state = &machine->state,
					.state_size = sizeof machine->state,
					.seed = choice,
					.delay = choice % 4 - 1,
					.window = machine->window };
	machine->match = old ? NULL : tl_rollback_create(machine->net, &options);
}

static void poll_net(tl_net *net)
{
	for (const tl_net_event *event; (event = tl_net_poll(net));) {
		require(event->player >= -1 && event->player < TL_NET_MAX_PLAYERS);
		require(event->size <= TL_NET_MAX_MESSAGE && event->cause <= TL_NET_LOCKED);
		require((event->type == TL_NET_MESSAGE) == !*event->text);
		require(event->type != TL_NET_MESSAGE ||
			has_player(tl_net_players(net) & ~just(tl_net_me(net)), event->player));
		require(tl_net_round_trip(net, event->player) <= 120);
		for (const char *letter = event->text; *letter; letter++)
			require((uint8_t)*letter >= ' ');
	}
}

static void tick(struct machine *machine, int input)
{
	poll_net(machine->net);
	tl_rollback_update(machine->match, (uint8_t[INPUT_SIZE]){ input, rounds / 8 });
	const tl_rollback_info *info = tl_rollback_get_info(machine->match);
	require(info->agreed <= info->settled && info->settled <= info->ticks);
	require(info->ticks - info->settled <= (uint64_t)machine->window);
	require(!honest || info->status != TL_ROLLBACK_DESYNC);
}

static void join(int guest, int choice)
{
	tl_net_destroy(machines[guest].net);
	poll_net(machines[0].net);
	caller = guest;
	tl_net_options options = { .game = "toy", .version = choice == 255 ? "2" : "1" };
	machines[guest].net = tl_net_join_with(NULL, "127.0.0.1:1", &options);
}

/* The script */

static struct packet take_packet(struct reader *script, size_t size)
{
	size = MIN(size, script->left);
	const uint8_t *bytes = take_bytes(script, size);
	require(bytes);
	return (struct packet){ .bytes = bytes, .size = size };
}

static void forge(int to, int guest, bool in_match, struct packet packet)
{
	if (!machines[guest].wire.connected)
		return;
	uint8_t head[WIRE_MAX_HEAD];
	struct writer bytes = WRITER(head);
	put_number(&bytes, NOTE_MATCH);
	put_number(&bytes, machines[0].net->match.number);
	packet.head = head;
	packet.head_size = in_match ? bytes.size : 0;
	post(to, guest, WIRE_PACKET, packet.size % 2, packet);
	honest = false;
}

/* What is read below the wires. */
static void read_alone(struct packet packet)
{
	char *text = calloc(1, packet.size + 1), *exact = malloc(packet.size);
	require(text && exact);
	memcpy(text, memcpy(exact, packet.bytes, packet.size), packet.size);
	require(!sieve_passes((const uint8_t *)exact, packet.size) || packet.size >= 6);
	struct address address;
	if (address_parse(&address, text, false))
		require(address.port && *address.name && strstr(text, address.name) == text);
	free(exact);
	free(text);
}

enum action {
	TICK_ALL,
	TICK_ONE,
	JOIN,
	MATCH,
	SEND,
	LOSE,
	LEAVE,
	FORGE_TO_HOST,
	FORGE_TO_GUEST,
	READ_ALONE,
	ACTIONS
};

/* The first byte has the machine in its low two bits, then a switch, and then the action. */
static void perform(struct reader *script, int order, int value)
{
	int who = order % MACHINES, action = order / 8 % ACTIONS;
	bool other_way = order & MACHINES;
	struct machine *machine = &machines[who];
	if (action == TICK_ALL) {
		for (int i = 0; i <= value && rounds < MOST_ROUNDS; i++, rounds++)
			for (int each = 0; each < MACHINES; each++)
				tick(&machines[each], other_way ? i : value);
	} else if (action == TICK_ONE) {
		tick(machine, value);
	} else if (action == JOIN && who) {
		join(who, value);
	} else if (action == JOIN) {
		tl_net_lock(machine->net, other_way);
	} else if (action == MATCH) {
		start_or_end_match(machine, value);
	} else if (action == SEND) {
		(other_way ? tl_net_send_unreliable : tl_net_send)(machine->net, value % 8 - 1,
								   "message", value % 7);
	} else if (action == LOSE) {
		machine->wire.loses = other_way;
		post(who, 1, WIRE_TRIP, value * (WIRE_LONGEST_TRIP_US / 255), (struct packet){ 0 });
	} else if (action == LEAVE && other_way) {
		tl_net_leave(machine->net);
	} else if (action == LEAVE) {
		tl_net_drop(machines[0].net, value);
		connect_guest(who, false, TL_NET_TIMED_OUT);
	} else if (action == READ_ALONE) {
		read_alone(take_packet(script, value << 3 * other_way));
	} else {
		forge(action == FORGE_TO_HOST ? 0 : who, who, other_way,
		      take_packet(script, value));
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	memset(machines, 0, sizeof machines);
	for (int i = 0; i < MACHINES; i++)
		STAILQ_INIT(&machines[i].wire.inbox);
	honest = true;
	rounds = 0;
	machines[0].net = tl_net_host_with(NULL, "127.0.0.1:1",
					   &(tl_net_options){ .game = "toy", .version = "1" });
	struct reader script = READER(data, size);
	for (const uint8_t *order; (order = take_bytes(&script, 2));)
		perform(&script, order[0], order[1]);
	for (int i = 0; i < MACHINES; i++) {
		tl_net_destroy(machines[i].net);
		tl_rollback_destroy(machines[i].match);
	}
	for (int i = 0; i < MACHINES; i++)
		wire_destroy(&machines[i].wire);
	return 0;
}
