/* What two machines must have in common. Its bytes never change, so any two can say why not. */
#pragma once

#include <tearless/net.h>

#include "net/bytes.h"

#define NET_PROTOCOL 1
#define IDENTITY_MAX_BYTES 256

struct identity {
	uint32_t protocol;
	char engine[TL_NET_MAX_NAME + 1], game[TL_NET_MAX_NAME + 1], version[TL_NET_MAX_NAME + 1];
};

/* Fails with a message. */
bool identity_init(struct identity *identity, const char *game, const char *version);
void identity_write(const struct identity *identity, struct writer *to);
bool identity_read(struct identity *identity, struct reader *from);
/* If they differ, says how, in the words that both sides show. */
bool identity_differs(const struct identity *host, const struct identity *guest, char *text,
		      size_t size);
