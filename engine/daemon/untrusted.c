#include "daemon/untrusted.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

#include "daemon/errand.h"
#include "host/link.h"

ssize_t untrusted_receive(int socket, void *bytes, size_t size)
{
	bool has_descriptor;
	if (!packet_peek(socket, &has_descriptor))
		return -1;
	if (!has_descriptor)
		return packet_receive(socket, bytes, size, NULL, MSG_DONTWAIT);
	errno = EBADMSG;
	return -1;
}

static void close_socket(int socket)
{
	close(socket);
}

void untrusted_close(struct lookout *lookout, int *socket)
{
	if (*socket < 0)
		return;
	lookout_watch(lookout, *socket, 0);
	shutdown(*socket, SHUT_RDWR);
	errand_leave(close_socket, *socket);
	*socket = -1;
}
