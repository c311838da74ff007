#include "net/wire/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "net/wire/circuit.h"
#include "net/wire/sieve.h"

#define CLOCK_SLACK_MS 100

static int intercept(ENetHost *host, ENetEvent *event)
{
	return !sieve_passes(host->receivedData, host->receivedDataLength);
}

ENetHost *socket_create(int peers)
{
	ENetHost *host =
		enet_initialize() ? NULL : enet_host_create(NULL, peers, CHANNEL_COUNT, 0, 0);
	if (!host) {
		if (errno == EACCES)
			tl_fail("this game may not use the network. Under the daemon, put "
				"\"network = yes\" in its section of the configuration.");
		else
			tl_fail("no socket could be made: %s.", strerror(errno));
		return NULL;
	}
	fcntl(host->socket, F_SETFD, FD_CLOEXEC);
	host->intercept = intercept;
	host->maximumPacketSize = WIRE_MAX_PACKET;
	/* Past this ENet refuses even the packet the rest wait for, so no sender gets there. */
	host->maximumWaitingData = BACKLOG_BYTES + (1 << 20);
	host->mtu = DATAGRAM_SIZE;
	/* A peer takes the host's MTU when it is reset. */
	for (int i = 0; i < peers; i++)
		enet_peer_reset(&host->peers[i]);
	return host;
}

static bool fail_to_listen(void)
{
	switch (errno) {
	case EADDRINUSE:
		return tl_fail("another program has that port. End it, or choose another port.");
	case EADDRNOTAVAIL:
		return tl_fail("that is not an address of this machine. `ip address` lists them.");
	case EACCES:
		return tl_fail("that port is for root. Choose one from 1024 up.");
	default:
		return tl_fail("%s.", strerror(errno));
	}
}

bool socket_listen(ENetHost *host, const struct address *address, char reachable[ADDRESS_TEXT_SIZE])
{
	ENetAddress bound = { address->ip.s_addr, address->port };
	if (enet_socket_bind(host->socket, &bound) || enet_socket_get_address(host->socket, &bound))
		return fail_to_listen();
	struct in_addr ip = address->ip;
	struct ifaddrs *interfaces;
	if (ip.s_addr == INADDR_ANY && getifaddrs(&interfaces) == 0) {
		ip = address_choose(interfaces);
		freeifaddrs(interfaces);
	}
	address_print(reachable, ip, bound.port);
	return true;
}

ENetPeer *socket_call(ENetHost *host, struct in_addr ip, uint16_t port)
{
	ENetAddress address = { ip.s_addr, port };
	ENetPeer *peer = enet_socket_connect(host->socket, &address)
				 ? NULL
				 : enet_host_connect(host, &address, CHANNEL_COUNT, 0);
	if (!peer)
		tl_fail("%s. Check the address, and this machine's network.", strerror(errno));
	return peer;
}

/*
 * ENet resends by the time of day, which leaps when a machine first learns it. A packet that left
 * by one clock would never be resent by the other.
 */
static void keep_time(void)
{
	uint32_t now_ms = clock_now_ns() / NS_PER_MS;
	if (now_ms - enet_time_get() + CLOCK_SLACK_MS > 2 * CLOCK_SLACK_MS)
		enet_time_set(now_ms);
}

void socket_flush(ENetHost *host)
{
	keep_time();
	enet_host_flush(host);
}

bool socket_service(ENetHost *host, ENetEvent *event)
{
	keep_time();
	/* A failure is one datagram that was too large, or had no way to go. */
	return enet_host_service(host, event, 0) > 0;
}

bool socket_is_readable(const ENetHost *host, int wait_ms)
{
	return poll(&(struct pollfd){ host->socket, POLLIN, 0 }, 1, wait_ms) > 0;
}
