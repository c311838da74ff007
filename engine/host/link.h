/*
 * What a game and the daemon say to each other, over a SOCK_SEQPACKET socket that the game
 * inherits. docs/daemon-protocol.md has the rules. A message only ever gains fields at its end,
 * and link_is_whole must then not ask for them: older games send none.
 */
#pragma once

#include <stddef.h>
#include <sys/types.h>

#include "host/gauges.h"
#include "host/host.h"

/* The newest. Each side speaks all older ones too, and they use the newest that both know. */
#define LINK_VERSION 1
#define LINK_VARIABLE "TEARLESS_DAEMON_FD"
#define LINK_MAX_NAME 63
#define LINK_MAX_VALUE 2000

enum link_type {
	LINK_NOTHING, /* it is never sent */
	/* From the game. */
	LINK_HELLO,
	LINK_FRAME,
	LINK_PONG,
	LINK_LOADING,
	LINK_RUMBLE,
	LINK_RUN,
	LINK_GAUGES,
	/* From the daemon. */
	LINK_SCREEN = 128,
	LINK_SHOWN,
	LINK_PING,
	LINK_EVENT,
	LINK_SEND,
};

struct link_hello {
	uint32_t version;
	int32_t width, height; /* as in tl_game */
	uint32_t scaling;
};

struct link_frame {
	uint32_t memory; /* see link_screen */
	uint32_t buffer; /* 0 or 1 */
	uint32_t damage_count;
	struct box damage[HOST_MAX_DAMAGE];
};

struct link_rumble {
	int32_t player;
	float heavy, light, seconds;
};

/* When `memory` is a new number, a sealed memfd with two XRGB8888 buffers comes with it. */
struct link_screen {
	uint32_t version;
	uint32_t memory;
	int32_t width, height;
	uint32_t pitch;
	uint32_t offsets[2];
	uint32_t size;
	int64_t refresh_ns;
	uint32_t fps;
	uint8_t has_vblank, away;
	uint8_t volume_cut, unused; /* as in struct host */
};

/* The last frame reached the screen, or never will. The other buffer is the game's again. */
struct link_shown {
	int64_t time_ns;
	int64_t forwarding_ns;
	uint32_t memory, unused;
};

/* From `tearless ctl send`. The message ends with the value's NUL. */
struct link_send {
	uint8_t remembered;
	char key[TL_LIVE_MAX_NAME + 1];
	char value[LINK_MAX_VALUE + 1];
};

struct link_message {
	uint32_t type, unused;
	union {
		struct link_hello hello;
		struct link_frame frame;
		float loading_seconds;
		struct link_rumble rumble;
		char name[LINK_MAX_NAME + 1];
		struct gauges gauges; /* the message ends with the last that is in use */
		struct link_send send;
		struct link_screen screen;
		struct link_shown shown;
		tl_event event; /* in a host's terms, with the frame as the screen */
	};
};

/* The bytes to send. */
size_t link_size(const struct link_message *message);
/* Whether it has all that version 1 sends. One of an unknown type needs only its header. */
bool link_is_whole(const struct link_message *message, size_t size);

/* One packet, with a descriptor unless that is -1. `flags` are those of send. Sets errno. */
bool packet_send(int socket, const void *bytes, size_t size, int fd, int flags);
/* Whether a packet, or the end, has come. It stays unread. Never waits, and sets errno. */
bool packet_peek(int socket, bool *has_descriptor);
/*
 * As recv, and what the packet does not fill is zero. `*fd` gets its descriptor or -1; with NULL,
 * the kernel closes any that came.
 */
ssize_t packet_receive(int socket, void *bytes, size_t size, int *fd, int flags);
