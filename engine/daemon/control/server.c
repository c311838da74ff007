#include "daemon/control/server.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "base/whole_file.h"
#include "daemon/journal.h"
#include "daemon/untrusted.h"

#define COMPLAIN_EVERY_NS (10 * NS_PER_SECOND)

/* A daemon that was killed leaves its socket behind. Anything else there is not ours to remove. */
static bool clear_the_way(int probe, const struct sockaddr_un *address)
{
	const char *path = address->sun_path;
	struct stat status;
	if (lstat(path, &status) != 0) {
		struct sockaddr_un copy = *address;
		return folder_create(dirname(copy.sun_path), 0755);
	}
	if (!S_ISSOCK(status.st_mode))
		return tl_fail(
			"%s: is there already, and is no socket. Name another with --socket.",
			path);
	if (connect(probe, (const struct sockaddr *)address, sizeof *address) == 0 ||
	    errno == EAGAIN)
		return tl_fail(
			"%s: another daemon is using it. Stop that one, or name another socket "
			"with --socket.",
			path);
	return (errno == ECONNREFUSED && unlink(path) == 0) || errno == ENOENT ||
	       tl_fail("%s: is another user's or program's socket (%s). Remove it if that has "
		       "ended, or name another with --socket.",
		       path, strerror(errno));
}

bool server_open(struct server *server, struct lookout *lookout, const char *path)
{
	struct sockaddr_un address;
	if (!control_address(&address, path))
		return false;
	int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	bool clear = clear_the_way(fd, &address);
	/* The file takes the socket's mode, so it is never open to others. */
	if (clear && fchmod(fd, 0600) == 0 &&
	    bind(fd, (const struct sockaddr *)&address, sizeof address) == 0 &&
	    listen(fd, 64) == 0) {
		*server = (struct server){ .lookout = lookout, .path = path, .socket = fd };
		lookout_watch(lookout, fd, EPOLLIN);
		return true;
	}
	if (clear)
		tl_fail("%s: cannot listen there: %s. Name another place with --socket.", path,
			strerror(errno));
	if (fd >= 0)
		close(fd);
	return false;
}

void server_set_rule(struct server *server, struct access_rule rule)
{
	server->rule = rule;
	bool shared = rule.group != NO_ID;
	if (chown(server->path, NO_ID, shared ? rule.group : getegid()) != 0 ||
	    chmod(server->path, shared ? 0660 : 0600) != 0)
		journal_say(LOG_WARNING, "%s: cannot set who may use it: %s.", server->path,
			    strerror(errno));
}

void server_answer(int call, bool done, struct answer *answer)
{
	const char *text = !done ? tl_error() : answer->text ? answer->text : "";
	size_t size = sizeof answer->reply + strlen(text);
	char *packet = malloc(size + 1);
	if (packet) {
		answer->reply.done = done;
		memcpy(packet, &answer->reply, sizeof answer->reply);
		memcpy(packet + sizeof answer->reply, text, strlen(text) + 1);
		packet_send(call, packet, size, answer->fd, MSG_DONTWAIT);
	}
	free(packet);
	free(answer->text);
	if (answer->fd >= 0)
		close(answer->fd);
}

static void hang_up(struct server *server, int index)
{
	untrusted_close(server->lookout, &server->calls[index].socket);
	free(server->calls[index].text);
	server->call_count--;
	memmove(&server->calls[index], &server->calls[index + 1],
		(server->call_count - index) * sizeof *server->calls);
}

static void refuse(struct server *server, int call, struct caller caller)
{
	server_answer(call, false, &(struct answer){ .fd = -1 });
	untrusted_close(server->lookout, &call);
	if (server->complained_ns && clock_now_ns() < server->complained_ns + COMPLAIN_EVERY_NS)
		return;
	server->complained_ns = clock_now_ns();
	journal_say(LOG_WARNING, "refused a command from user %u: %s", caller.user, tl_error());
}

static void accept_call(struct server *server)
{
	int call = accept4(server->socket, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
	if (call < 0)
		return;
	struct caller caller = access_identify(&server->rule, call);
	if (!access_is_granted(&server->rule, caller)) {
		refuse(server, call, caller);
		return;
	}
	if (server->call_count == SERVER_MAX_CALLS)
		hang_up(server, 0);
	server->calls[server->call_count++] = (struct call){ .socket = call };
	lookout_watch(server->lookout, call, EPOLLIN);
}

/* False if it has yet to speak, or to be answered. */
static bool hear_call(struct server *server, struct call *call, server_handler *handle, void *data)
{
	char packet[REQUEST_MAX_BYTES + 1];
	ssize_t size = untrusted_receive(call->socket, packet, sizeof packet);
	if (size <= 0)
		return size == 0 || errno != EAGAIN;
	struct request request;
	struct answer answer = { .fd = -1 };
	bool done = request_unpack(&request, packet, size) && handle(data, &request, &answer);
	if (!done || !answer.awaits_disk) {
		server_answer(call->socket, done, &answer);
		return true;
	}
	*call = (struct call){ call->socket, true, request.verb, .text = answer.text };
	snprintf(call->game, sizeof call->game, "%s", request.text ? request.text : "");
	lookout_watch(server->lookout, call->socket, 0);
	return false;
}

void server_serve(struct server *server, server_handler *handle, void *data)
{
	if (lookout_saw(server->lookout, server->socket))
		accept_call(server);
	for (int i = server->call_count - 1; i >= 0; i--)
		if (!server->calls[i].awaits_disk &&
		    hear_call(server, &server->calls[i], handle, data))
			hang_up(server, i);
}

void server_follow_up(struct server *server, server_inquiry *inquire, void *data)
{
	for (int i = server->call_count - 1; i >= 0; i--) {
		struct call *call = &server->calls[i];
		enum progress progress = call->awaits_disk ? inquire(data, call->verb, call->game)
							   : PROGRESS_UNDER_WAY;
		if (progress == PROGRESS_UNDER_WAY)
			continue;
		server_answer(call->socket, progress == PROGRESS_DONE,
			      &(struct answer){ .text = call->text, .fd = -1 });
		call->text = NULL;
		hang_up(server, i);
	}
}

void server_close(struct server *server)
{
	if (!server->path)
		return;
	while (server->call_count)
		hang_up(server, 0);
	unlink(server->path);
	lookout_close(server->lookout, &server->socket);
}
