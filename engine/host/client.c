/* The host of a game that the daemon started: frames go to shared memory, and input comes back. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/array.h"
#include "base/util.h"
#include "base/wait.h"
#include "host/link.h"

struct client {
	struct host host;
	int socket;
	struct link_screen screen;
	char *memory;
	size_t memory_size;
	uint64_t frames; /* sent in this memory */
	bool awaited;	 /* the last is not yet shown, and both buffers are the daemon's */
};

static struct client *client_of(struct host *host)
{
	return CONTAINER_OF(host, struct client, host);
}

/* If the daemon has gone, the next wait finds out. */
static void say(const struct client *client, const struct link_message *message)
{
	packet_send(client->socket, message, link_size(message), -1, 0);
}

static bool buffers_fit(const struct link_screen *screen, size_t size)
{
	bool fit = screen->width > 0 && screen->height > 0 && screen->pitch % 4 == 0 &&
		   screen->pitch / 4 >= (uint32_t)screen->width;
	for (int i = 0; i < 2; i++)
		fit &= screen->offsets[i] % 4 == 0 &&
		       screen->offsets[i] + (uint64_t)screen->pitch * (uint32_t)screen->height <=
			       size;
	return fit;
}

static bool take_memory(struct client *client, size_t size, int fd)
{
	struct stat status;
	if (fstat(fd, &status) != 0 || (uint64_t)status.st_size < size)
		return tl_fail(
			"the daemon's buffers did not come. Has the game too many files open?");
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (memory == MAP_FAILED)
		return tl_fail("cannot map the daemon's buffers: %s.", strerror(errno));
	if (client->memory)
		munmap(client->memory, client->memory_size);
	client->memory = memory;
	client->memory_size = size;
	client->frames = 0;
	client->awaited = false;
	client->host.needs_repaint = true;
	return true;
}

static bool take_screen(struct client *client, const struct link_screen *screen, int fd)
{
	bool is_new = !client->memory || screen->memory != client->screen.memory;
	if (!buffers_fit(screen, is_new ? screen->size : client->memory_size) ||
	    screen->refresh_ns < 0 || screen->fps > INT_MAX)
		return tl_fail("the daemon described a screen that makes no sense.");
	if (is_new && !take_memory(client, screen->size, fd))
		return false;
	client->screen = *screen;
	client->host.away = screen->away;
	client->host.volume_cut = MIN(screen->volume_cut, 100);
	client->host.screen = (struct host_screen){
		.width = screen->width,
		.height = screen->height,
		.format = PIXEL_XRGB8888,
		.refresh_ns = screen->refresh_ns,
		.has_vblank = screen->has_vblank,
		.fps = (int)screen->fps,
		.fitted = true,
	};
	return true;
}

/* What a newer daemon adds is passed over: messages, fields, and text past our limits. */
static bool hear(struct client *client, const struct link_message *message, int fd)
{
	const struct host_listener *listener = &client->host.listener;
	if (message->type == LINK_SCREEN)
		return take_screen(client, &message->screen, fd);
	if (!listener->event)
		return tl_fail("the daemon did not answer this game's greeting.");
	if (message->type == LINK_PING)
		say(client, &(struct link_message){ .type = LINK_PONG });
	if (message->type == LINK_EVENT)
		listener->event(listener->data, &message->event);
	if (message->type == LINK_SEND && listener->message &&
	    memchr(message->send.key, '\0', sizeof message->send.key) &&
	    memchr(message->send.value, '\0', sizeof message->send.value))
		listener->message(listener->data, message->send.key, message->send.value,
				  message->send.remembered);
	if (message->type == LINK_SHOWN && message->shown.memory == client->screen.memory) {
		client->awaited = false;
		client->host.forwarding_ns = message->shown.forwarding_ns;
		listener->flipped(listener->data, message->shown.time_ns);
	}
	return true;
}

enum news {
	NEWS_NONE,
	NEWS_SCREEN,
	NEWS_OTHER,
	NEWS_FAILURE, /* with a message */
};

static enum news receive(struct client *client, int flags)
{
	struct link_message message;
	int fd;
	ssize_t size = packet_receive(client->socket, &message, sizeof message, &fd, flags);
	if (size < 0 && errno == EAGAIN)
		return NEWS_NONE;
	bool heard = size > 0 ? hear(client, &message, fd)
			      : tl_fail("the daemon has gone, or has let this game go.");
	if (fd >= 0)
		close(fd);
	return !heard ? NEWS_FAILURE : message.type == LINK_SCREEN ? NEWS_SCREEN : NEWS_OTHER;
}

static bool wait_for_daemon(struct host *host, int64_t deadline_ns, int wake_fd)
{
	struct client *client = client_of(host);
	struct pollfd fds[] = { { client->socket, POLLIN, 0 }, { wake_fd, POLLIN, 0 } };
	if (poll_until(fds, LENGTH(fds), deadline_ns) <= 0 || !fds[0].revents)
		return true;
	/* The loop must see a new screen before the events that are meant for it. */
	enum news news;
	do
		news = receive(client, MSG_DONTWAIT);
	while (news == NEWS_OTHER);
	return news != NEWS_FAILURE;
}

static int64_t now_ns(struct host *host)
{
	return clock_now_ns();
}

static bool acquire(struct host *host, struct host_buffer *buffer)
{
	const struct client *client = client_of(host);
	*buffer = (struct host_buffer){ client->memory + client->screen.offsets[client->frames % 2],
					client->screen.pitch, .age = client->frames >= 2 ? 2 : 0 };
	return !client->awaited && !host->away;
}

static void present(struct host *host, const struct box *damage, int damage_count)
{
	struct client *client = client_of(host);
	struct link_message message = {
		.type = LINK_FRAME,
		.frame = { client->screen.memory, client->frames++ % 2, damage_count, { { 0 } } },
	};
	memcpy(message.frame.damage, damage, damage_count * sizeof *damage);
	say(client, &message);
	client->awaited = true;
	host->needs_repaint = false;
}

static void rumble(struct host *host, int player, float heavy, float light, float seconds)
{
	say(client_of(host), &(struct link_message){ .type = LINK_RUMBLE,
						     .rumble = { player, heavy, light, seconds } });
}

static void announce_load(struct host *host, float seconds)
{
	say(client_of(host),
	    &(struct link_message){ .type = LINK_LOADING, .loading_seconds = seconds });
}

static bool run_game(struct host *host, const char *name)
{
	struct link_message message = { .type = LINK_RUN };
	if (strlen(name) > LINK_MAX_NAME)
		return tl_fail("a game's name has at most %d bytes.", LINK_MAX_NAME);
	memcpy(message.name, name, strlen(name) + 1);
	say(client_of(host), &message);
	return true;
}

static void publish(struct host *host, const struct gauges *gauges)
{
	say(client_of(host), &(struct link_message){ .type = LINK_GAUGES, .gauges = *gauges });
}

static void destroy(struct host *host)
{
	struct client *client = client_of(host);
	if (client->memory)
		munmap(client->memory, client->memory_size);
	close(client->socket);
	free(client);
}

bool client_host_is_offered(void)
{
	return getenv(LINK_VARIABLE) != NULL;
}

/* Programs that the game starts get neither the socket nor word of it. */
static int claim_socket(void)
{
	const char *number = getenv(LINK_VARIABLE);
	int fd = number ? (int)strtol(number, NULL, 10) : -1, type = 0;
	if (getsockopt(fd, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){ sizeof type }) != 0 ||
	    type != SOCK_SEQPACKET) {
		tl_fail(LINK_VARIABLE " is set, but names no link to the daemon. A script that "
				      "starts a game must leave descriptor %d open.",
			fd);
		return -1;
	}
	fcntl(fd, F_SETFD, FD_CLOEXEC);
	unsetenv(LINK_VARIABLE);
	return fd;
}

struct host *client_host_create(const tl_game *game)
{
	static const struct host_ops ops = {
		.destroy = destroy,
		.now_ns = now_ns,
		.wait = wait_for_daemon,
		.acquire = acquire,
		.present = present,
		.rumble = rumble,
		.announce_load = announce_load,
		.run_game = run_game,
		.publish = publish,
	};
	int socket = claim_socket();
	struct client *client = socket < 0 ? NULL : allocate(1, sizeof *client);
	if (!client)
		return NULL;
	*client = (struct client){ .host.ops = &ops, .socket = socket };
	say(client, &(struct link_message){
			    .type = LINK_HELLO,
			    .hello = { LINK_VERSION, game->width, game->height, game->scaling } });
	/* The daemon's first word is always the screen. */
	if (receive(client, 0) == NEWS_SCREEN)
		return &client->host;
	destroy(&client->host);
	return NULL;
}
