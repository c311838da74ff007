#include "host/link.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define HEADER offsetof(struct link_message, hello)

/* These come from other headers, and are the same for 32-bit and 64-bit programs. */
_Static_assert(HEADER == 8 && sizeof(struct box) == 16 && sizeof(struct gauge) == 72 &&
		       offsetof(struct link_send, value) == 65 &&
		       offsetof(tl_event, cancelled) == 60 && HOST_MAX_DAMAGE >= 64 &&
		       TL_KIOSK_MAX_GAUGES >= 32,
	       "games that are already built rely on this");

size_t link_size(const struct link_message *message)
{
	switch (message->type) {
	case LINK_HELLO:
		return HEADER + sizeof message->hello;
	case LINK_FRAME:
		return HEADER + offsetof(struct link_frame, damage) +
		       message->frame.damage_count * sizeof(struct box);
	case LINK_LOADING:
		return HEADER + sizeof message->loading_seconds;
	case LINK_RUMBLE:
		return HEADER + sizeof message->rumble;
	case LINK_RUN:
		return HEADER + sizeof message->name;
	case LINK_GAUGES:
		return HEADER + offsetof(struct gauges, all) +
		       message->gauges.count * sizeof(struct gauge);
	case LINK_SEND:
		return HEADER + offsetof(struct link_send, value) +
		       strnlen(message->send.value, LINK_MAX_VALUE) + 1;
	case LINK_SCREEN:
		return HEADER + sizeof message->screen;
	case LINK_SHOWN:
		return HEADER + sizeof message->shown;
	case LINK_EVENT:
		return HEADER + sizeof message->event;
	default:
		return HEADER;
	}
}

bool link_is_whole(const struct link_message *message, size_t size)
{
	return (message->type != LINK_FRAME || message->frame.damage_count <= HOST_MAX_DAMAGE) &&
	       (message->type != LINK_GAUGES || message->gauges.count <= TL_KIOSK_MAX_GAUGES) &&
	       size >= link_size(message);
}

union one_descriptor {
	struct cmsghdr header;
	char bytes[CMSG_SPACE(sizeof(int))];
};

bool packet_send(int socket, const void *bytes, size_t size, int fd, int flags)
{
	union one_descriptor control = { .bytes = { 0 } };
	struct iovec data = { (void *)bytes, size };
	struct msghdr packet = { .msg_iov = &data, .msg_iovlen = 1 };
	if (fd >= 0) {
		control.header.cmsg_len = CMSG_LEN(sizeof fd);
		control.header.cmsg_level = SOL_SOCKET;
		control.header.cmsg_type = SCM_RIGHTS;
		memcpy(CMSG_DATA(&control.header), &fd, sizeof fd);
		packet.msg_control = &control;
		packet.msg_controllen = sizeof control;
	}
	return TEMP_FAILURE_RETRY(sendmsg(socket, &packet, flags | MSG_NOSIGNAL)) >= 0;
}

/* A peer that closes with packets unread leaves one ECONNRESET, ahead of all that it had sent. */
static ssize_t receive(int socket, struct msghdr *packet, int flags)
{
	ssize_t got;
	do
		got = recvmsg(socket, packet, flags);
	while (got < 0 && (errno == EINTR || errno == ECONNRESET));
	return got;
}

bool packet_peek(int socket, bool *has_descriptor)
{
	struct msghdr packet = { 0 };
	bool is_there = receive(socket, &packet, MSG_PEEK | MSG_DONTWAIT) >= 0;
	*has_descriptor = packet.msg_flags & MSG_CTRUNC;
	return is_there;
}

ssize_t packet_receive(int socket, void *bytes, size_t size, int *fd, int flags)
{
	union one_descriptor control = { .bytes = { 0 } };
	struct iovec data = { memset(bytes, 0, size), size };
	struct msghdr packet = { .msg_iov = &data, .msg_iovlen = 1 };
	if (fd) {
		*fd = -1;
		packet.msg_control = &control;
		packet.msg_controllen = CMSG_LEN(sizeof *fd);
	}
	ssize_t got = receive(socket, &packet, flags | MSG_CMSG_CLOEXEC);
	if (fd && got >= 0 && packet.msg_controllen && control.header.cmsg_type == SCM_RIGHTS)
		memcpy(fd, CMSG_DATA(&control.header), sizeof *fd);
	return got;
}
