/* An ENet host, with limits, and with errors that say what to do. */
#pragma once

#include <enet/enet.h>

#include "net/wire/address.h"

/* NULL, with a message. */
ENetHost *socket_create(int peers);
/* Fills `reachable` with what others should join. Fails with a message. */
bool socket_listen(ENetHost *host, const struct address *address,
		   char reachable[ADDRESS_TEXT_SIZE]);
/* From now on the socket hears that machine alone. NULL, with a message. */
ENetPeer *socket_call(ENetHost *host, struct in_addr ip, uint16_t port);
void socket_flush(ENetHost *host);
/* One turn of ENet's work. False if that brought no event. */
bool socket_service(ENetHost *host, ENetEvent *event);
bool socket_is_readable(const ENetHost *host, int wait_ms);
