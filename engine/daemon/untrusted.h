/*
 * Sockets whose other end could hold the daemon up by sending it a descriptor. Whoever lets go of
 * one last may have to wait: a TCP socket with SO_LINGER waits for as long as its owner chose. That
 * happens on reading the packet, and on closing a socket that has it unread.
 */
#pragma once

#include <sys/types.h>

#include "daemon/lookout.h"

/* As packet_receive, and never waits. A packet with a descriptor stays unread: that is EBADMSG. */
ssize_t untrusted_receive(int socket, void *bytes, size_t size);
/* As lookout_close. The other end learns of it at once. */
void untrusted_close(struct lookout *lookout, int *socket);
