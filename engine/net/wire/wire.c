#include "net/wire/wire.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <tearless/error.h>
#include <tearless/geometry.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/util.h"
#include "net/wire/circuit.h"
#include "net/wire/lookup.h"
#include "net/wire/socket.h"

/* What one round of polling may read: a flood must not hold up the frame. */
#define ROUND_DATAGRAMS 1024
#define ROUND_TURNS 8192
#define UNFLUSHED_PACKETS 256
/* ENet resends only when it is polled. */
#define LONGEST_WAIT_MS 20

struct wire {
	ENetHost *host;
	int64_t timeout_ns;
	struct circuit circuits[WIRE_CIRCUITS];

	int64_t calling_until_ns; /* 0 unless a call is being made */
	struct lookup *lookup;
	uint16_t port;

	int turns, unflushed;
	ENetPacket *packet; /* the last event's */
	char text[512];	    /* likewise */
};

static struct wire *create(int peers, float timeout)
{
	struct wire *wire = allocate(1, sizeof *wire);
	if (!wire || !(wire->host = socket_create(peers))) {
		free(wire);
		return NULL;
	}
	wire->timeout_ns = (int64_t)((double)timeout * NS_PER_SECOND);
	return wire;
}

struct wire *wire_listen(const struct address *address, float timeout,
			 char reachable[ADDRESS_TEXT_SIZE])
{
	struct wire *wire = create(WIRE_CIRCUITS, timeout);
	if (wire && socket_listen(wire->host, address, reachable))
		return wire;
	wire_destroy(wire);
	return NULL;
}

static bool dial(struct wire *wire, struct in_addr ip)
{
	ENetPeer *peer = socket_call(wire->host, ip, wire->port);
	uint32_t timeout_ms = wire->timeout_ns / NS_PER_MS;
	if (peer)
		enet_peer_timeout(peer, 0, timeout_ms, timeout_ms);
	return peer != NULL;
}

struct wire *wire_call(const struct address *address, float timeout)
{
	struct wire *wire = create(1, timeout);
	if (!wire)
		return NULL;
	wire->port = address->port;
	wire->calling_until_ns = clock_now_ns() + wire->timeout_ns;
	if (address->numeric ? dial(wire, address->ip) : !!(wire->lookup = lookup_start(address)))
		return wire;
	wire_destroy(wire);
	return NULL;
}

void wire_destroy(struct wire *wire)
{
	if (!wire)
		return;
	for (int i = 0; i < WIRE_CIRCUITS; i++)
		if (wire->circuits[i].peer)
			circuit_end(&wire->circuits[i]);
	enet_packet_destroy(wire->packet);
	enet_host_destroy(wire->host);
	lookup_destroy(wire->lookup);
	free(wire);
}

static bool tell(struct wire *wire, struct wire_event *event, struct wire_event news)
{
	*event = news;
	event->bytes = (const uint8_t *)wire->text;
	event->size = strlen(wire->text);
	return true;
}

static bool give_up(struct wire *wire, struct wire_event *event, const char *format,
		    const char *cause)
{
	snprintf(wire->text, sizeof wire->text, format, cause);
	wire->calling_until_ns = 0;
	enet_peer_reset(&wire->host->peers[0]);
	return tell(wire, event,
		    (struct wire_event){ .kind = WIRE_GONE, .number = TL_NET_UNREACHABLE });
}

static bool follow_call(struct wire *wire, int64_t now_ns, struct wire_event *event)
{
	struct in_addr ip;
	const char *failure;
	if (wire->lookup && lookup_finished(wire->lookup, &ip, &failure)) {
		lookup_destroy(wire->lookup);
		wire->lookup = NULL;
		if (failure)
			return give_up(wire, event,
				       "the name was not found (%s). Check it, or give the address "
				       "in numbers.",
				       failure);
		if (!dial(wire, ip))
			return give_up(wire, event, "%s", tl_error());
	}
	return now_ns > wire->calling_until_ns &&
	       give_up(wire, event, "%s",
		       wire->lookup ? "no name server answered. Give the address in numbers."
				    : "nobody answered. Check the address, that the game is being "
				      "hosted there, and that no firewall stops UDP.");
}

static bool take(struct wire *wire, const ENetEvent *received, struct wire_event *event)
{
	int64_t now_ns = clock_now_ns();
	ENetPeer *peer = received->peer;
	int index = (int)(peer - wire->host->peers);
	struct circuit *circuit = &wire->circuits[index];
	wire->packet = received->packet;
	bool told;
	if (received->type == ENET_EVENT_TYPE_CONNECT) {
		wire->calling_until_ns = 0;
		circuit_open(circuit, peer, now_ns, now_ns + wire->timeout_ns);
		address_print(wire->text, (struct in_addr){ peer->address.host },
			      peer->address.port);
		told = tell(wire, event, (struct wire_event){ .kind = WIRE_OPENED });
	} else {
		told = circuit->peer && circuit_receive(circuit, received, now_ns, event);
	}
	event->circuit = index;
	return told;
}

static bool receive(struct wire *wire, struct wire_event *event)
{
	for (;;) {
		enet_packet_destroy(wire->packet);
		wire->packet = NULL;
		if (wire->turns++ >= ROUND_TURNS)
			return false;
		ENetEvent received;
		if (enet_host_check_events(wire->host, &received) <= 0) {
			if (wire->host->totalReceivedPackets >= ROUND_DATAGRAMS)
				return false;
			/* ENet takes an empty or oversized datagram for the last of its turn. */
			if (!socket_service(wire->host, &received)) {
				if (!socket_is_readable(wire->host, 0))
					return false;
				wire->host->totalReceivedPackets++;
				continue;
			}
		}
		if (take(wire, &received, event))
			return true;
	}
}

/* After reading, so that a pause of our own is not taken for the others' silence. */
static bool tend(struct wire *wire, struct wire_event *event)
{
	int64_t now_ns = clock_now_ns();
	for (int i = 0; i < WIRE_CIRCUITS; i++)
		if (wire->circuits[i].peer &&
		    circuit_tend(&wire->circuits[i], now_ns, wire->timeout_ns, event)) {
			event->circuit = i;
			return true;
		}
	return wire->calling_until_ns && follow_call(wire, now_ns, event);
}

bool wire_next(struct wire *wire, struct wire_event *event)
{
	if (receive(wire, event) || tend(wire, event))
		return true;
	wire->turns = 0;
	wire->host->totalReceivedPackets = 0;
	wire_flush(wire);
	return false;
}

static struct circuit *find(struct wire *wire, int index)
{
	return wire && wire->circuits[index].peer ? &wire->circuits[index] : NULL;
}

bool wire_has_room(struct wire *wire, int index)
{
	struct circuit *circuit = find(wire, index);
	return !circuit || circuit_has_room(circuit);
}

void wire_send(struct wire *wire, int index, struct packet packet)
{
	struct circuit *circuit = find(wire, index);
	if (!circuit || circuit->closing)
		return;
	circuit_send(circuit, packet);
	if (++wire->unflushed >= UNFLUSHED_PACKETS)
		wire_flush(wire);
}

void wire_flush(struct wire *wire)
{
	if (!wire)
		return;
	socket_flush(wire->host);
	wire->unflushed = 0;
}

void wire_wait(struct wire *wire, float seconds)
{
	wire_flush(wire);
	if (wire)
		socket_is_readable(wire->host,
				   (int)ceilf(tl_clamp(seconds * 1000, 0, LONGEST_WAIT_MS)));
}

void wire_admit(struct wire *wire, int index)
{
	struct circuit *circuit = find(wire, index);
	if (circuit)
		circuit->deadline_ns = CLOCK_NEVER;
}

void wire_close(struct wire *wire, int index)
{
	struct circuit *circuit = find(wire, index);
	if (circuit && !circuit->closing) {
		circuit->closing = true;
		circuit->deadline_ns = clock_now_ns() + wire->timeout_ns;
	}
}
