/* The control socket. No caller can make the daemon wait. */
#pragma once

#include "daemon/control/access.h"
#include "daemon/control/request.h"
#include "daemon/errand.h"
#include "host/link.h"

#define SERVER_MAX_CALLS 16

struct answer {
	struct reply reply;
	char *text; /* these are freed and closed once they are sent */
	int fd;
	bool awaits_disk; /* only its text is sent, and not before the inquiry allows */
};

struct call {
	int socket;
	bool awaits_disk; /* else it has yet to speak */
	enum verb verb;
	char game[LINK_MAX_NAME + 1];
	char *text;
};

/* Fails with a message. */
typedef bool server_handler(void *data, const struct request *request, struct answer *answer);

/* Whether what that command did, to that game if it named one, is on the disk. */
typedef enum progress server_inquiry(void *data, enum verb verb, const char *game);

struct server {
	struct lookout *lookout;
	const char *path;
	int socket;
	struct access_rule rule;
	struct call calls[SERVER_MAX_CALLS]; /* oldest first */
	int call_count;
	int64_t complained_ns;
};

/* Fails with a message, also if a daemon is there already. */
bool server_open(struct server *server, struct lookout *lookout, const char *path);
void server_set_rule(struct server *server, struct access_rule rule);
void server_serve(struct server *server, server_handler *handle, void *data);
void server_follow_up(struct server *server, server_inquiry *inquire, void *data);
/* Sends it, or else the thread's last error. */
void server_answer(int call, bool done, struct answer *answer);
void server_close(struct server *server);
