#include "net/wire/circuit.h"

#include "base/clock.h"
#include "base/util.h"
#include "net/bytes.h"
#include "net/wire/sieve.h"
#include "net/wire/socket.h"

#define GOODBYES 4
#define HOUR_MS 3600000

/*
 * ENet's own pings are reliable, so a few losses in a row leave seconds between them. These go at a
 * steady rate, whatever is lost.
 */
enum pulse {
	PULSE_PING,
	PULSE_PONG,
	PULSE_GOODBYE,
};

static ENetPacket *wrap(struct packet packet)
{
	ENetPacket *wrapped = enet_packet_create(NULL, packet.head_size + packet.size,
						 packet.reliable ? ENET_PACKET_FLAG_RELIABLE
								 : ENET_PACKET_FLAG_UNSEQUENCED);
	if (wrapped) {
		struct writer to = { .bytes = wrapped->data, .room = wrapped->dataLength };
		put_bytes(&to, packet.head, packet.head_size);
		put_bytes(&to, packet.bytes, packet.size);
	}
	return wrapped;
}

static bool post(struct circuit *circuit, enum channel channel, ENetPacket *packet)
{
	if (packet && enet_peer_send(circuit->peer, channel, packet) == 0)
		return true;
	enet_packet_destroy(packet);
	return false;
}

static void send_pulse(struct circuit *circuit, enum pulse pulse, uint64_t stamp_us)
{
	uint8_t bytes[16];
	struct writer to = WRITER(bytes);
	put_number(&to, pulse);
	put_number(&to, stamp_us);
	post(circuit, CHANNEL_PULSE, wrap((struct packet){ .bytes = bytes, .size = to.size }));
}

void circuit_open(struct circuit *circuit, ENetPeer *peer, int64_t now_ns, int64_t deadline_ns)
{
	memset(circuit, 0, offsetof(struct circuit, parcels));
	circuit->peer = peer;
	circuit->heard_ns = now_ns;
	circuit->deadline_ns = deadline_ns;
	enet_peer_timeout(peer, 0, HOUR_MS, HOUR_MS);
	/* Else ENet takes jitter for congestion, and drops unreliable packets itself. */
	enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
				     ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

/* Not ENet's goodbye, which makes the other end throw away what it has received but not read. */
void circuit_end(struct circuit *circuit)
{
	for (int i = 0; i < GOODBYES; i++) {
		send_pulse(circuit, PULSE_GOODBYE, 0);
		socket_flush(circuit->peer->host);
	}
	enet_peer_reset(circuit->peer);
	circuit->peer = NULL;
}

static void note_arrival(ENetPacket *packet)
{
	((struct parcel *)packet->userData)->arrived = true;
}

static bool backlog_is_below(struct circuit *circuit, size_t bytes, size_t packets)
{
	for (; circuit->oldest < circuit->sent; circuit->oldest++) {
		const struct parcel *parcel = &circuit->parcels[circuit->oldest % BACKLOG_PACKETS];
		if (!parcel->arrived)
			break;
		circuit->backlog_bytes -= parcel->size;
	}
	return circuit->backlog_bytes < bytes && circuit->sent - circuit->oldest < packets;
}

/* The rest is kept for what cannot be refused: news of players, and what the host passes on. */
bool circuit_has_room(struct circuit *circuit)
{
	return backlog_is_below(circuit, BACKLOG_BYTES / 4, BACKLOG_PACKETS / 4);
}

void circuit_send(struct circuit *circuit, struct packet packet)
{
	if (!packet.reliable) {
		post(circuit, CHANNEL_UNRELIABLE, wrap(packet));
		return;
	}
	ENetPacket *wrapped = NULL;
	if (!circuit->overrun && backlog_is_below(circuit, BACKLOG_BYTES, BACKLOG_PACKETS))
		wrapped = wrap(packet);
	if (!post(circuit, CHANNEL_RELIABLE, wrapped)) {
		circuit->overrun = true;
		return;
	}
	struct parcel *parcel = &circuit->parcels[circuit->sent++ % BACKLOG_PACKETS];
	*parcel = (struct parcel){ .size = wrapped->dataLength };
	circuit->backlog_bytes += parcel->size;
	wrapped->userData = parcel;
	wrapped->freeCallback = note_arrival;
}

static bool lose(struct circuit *circuit, tl_net_cause cause, struct wire_event *event)
{
	/* A goodbye would tell one who can still hear that we left by choice. */
	if (cause == TL_NET_GOODBYE)
		circuit_end(circuit);
	else
		enet_peer_reset(circuit->peer);
	circuit->peer = NULL;
	*event = (struct wire_event){ .kind = WIRE_GONE, .number = cause };
	return true;
}

static bool take_pulse(struct circuit *circuit, const ENetPacket *packet, int64_t now_ns,
		       struct wire_event *event)
{
	struct reader from = READER(packet->data, packet->dataLength);
	enum pulse pulse = take_number(&from, PULSE_GOODBYE);
	int64_t stamp_us = (int64_t)take_number(&from, INT64_MAX);
	int64_t trip_us = now_ns / 1000 - stamp_us;
	if (from.broken)
		return false;
	if (pulse == PULSE_GOODBYE)
		return lose(circuit, TL_NET_GOODBYE, event);
	if (pulse == PULSE_PING)
		send_pulse(circuit, PULSE_PONG, stamp_us);
	if (pulse == PULSE_PING || trip_us < 0 || trip_us > WIRE_LONGEST_TRIP_US)
		return false;
	circuit->trip_us += circuit->trip_us ? (trip_us - circuit->trip_us) / 8 : MAX(trip_us, 1);
	*event = (struct wire_event){ .kind = WIRE_TRIP, .number = circuit->trip_us };
	return true;
}

bool circuit_receive(struct circuit *circuit, const ENetEvent *received, int64_t now_ns,
		     struct wire_event *event)
{
	if (received->type == ENET_EVENT_TYPE_DISCONNECT)
		return lose(circuit, TL_NET_GOODBYE, event);
	circuit->heard_ns = now_ns;
	if (received->channelID == CHANNEL_PULSE)
		return take_pulse(circuit, received->packet, now_ns, event);
	*event = (struct wire_event){ .kind = WIRE_PACKET,
				      .number = received->channelID == CHANNEL_RELIABLE,
				      .bytes = received->packet->data,
				      .size = received->packet->dataLength };
	return !circuit->closing;
}

bool circuit_tend(struct circuit *circuit, int64_t now_ns, int64_t timeout_ns,
		  struct wire_event *event)
{
	if (circuit->closing && backlog_is_below(circuit, 1, 1))
		return lose(circuit, TL_NET_GOODBYE, event);
	if (circuit->overrun || now_ns - circuit->heard_ns > timeout_ns ||
	    now_ns > circuit->deadline_ns)
		return lose(circuit, TL_NET_TIMED_OUT, event);
	if (now_ns - circuit->pulsed_ns >= PULSE_MS * NS_PER_MS) {
		circuit->pulsed_ns = now_ns;
		send_pulse(circuit, PULSE_PING, now_ns / 1000);
	}
	return false;
}
