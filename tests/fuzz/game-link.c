/*
 * Whatever a game sends, the daemon goes on, and says only what makes sense. Whatever a daemon
 * sends, a game fails with a message, or draws only into memory that it has.
 */
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include "daemon/rig.h"
#include "fuzz/fuzz.h"
#include "fuzz/pieces.h"
#include "loop/inbox.h"

/* Below what the daemon reads from a game without a pause. */
#define MOST_PIECES 48
#define MEMORY_BYTES (64 << 10)

enum kind {
	FROM_A,
	FROM_B,
	WITH_DESCRIPTOR,
	KEY,
	RESIZE,
	COMMAND,
	KINDS,
};

static void check_screen(const struct link_screen *screen, int fd)
{
	require(screen->version == 1 && screen->width > 0 && screen->height > 0);
	require(screen->offsets[1] + (uint64_t)screen->pitch * screen->height <= screen->size);
	require(fd < 0 || lseek(fd, 0, SEEK_END) == screen->size);
	require(fd < 0 || (fcntl(fd, F_GET_SEALS) & F_SEAL_SHRINK));
}

static void check_what_was_said(int link)
{
	struct link_message message;
	int fd;
	for (ssize_t size; (size = packet_receive(link, &message, sizeof message, &fd, 0)) > 0;) {
		require(message.type >= LINK_SCREEN && link_is_whole(&message, size));
		require(fd < 0 || message.type == LINK_SCREEN);
		if (message.type == LINK_SCREEN)
			check_screen(&message.screen, fd);
		if (fd >= 0)
			close(fd);
	}
}

static void play_against_the_daemon(struct daemon *daemon, const struct piece *piece)
{
	static const char *const commands[] = {
		"run a",  "run b",   "restart",	     "blank",	      "wake",
		"logoff", "lock",    "unlock",	     "message Hi",    "send key value",
		"reload", "metrics", "screenshot s", "status --json",
	};
	uint8_t bytes[2];
	piece_read(piece, bytes, sizeof bytes);
	enum kind kind = piece->kind % KINDS;
	if (kind <= WITH_DESCRIPTOR)
		packet_send(rig_link(daemon, kind == FROM_B), piece->bytes, piece->size,
			    kind == WITH_DESCRIPTOR ? daemon->roster.nursery.keeper : -1, 0);
	else if (kind == KEY)
		daemon_take_input(daemon,
				  &(tl_event){ bytes[0] & 1 ? TL_EVENT_KEY_UP : TL_EVENT_KEY_DOWN,
					       .key = bytes[1] });
	else if (kind == RESIZE)
		require(daemon->host->ops->resize(daemon->host, 1 + bytes[0], 1 + bytes[1]));
	else
		rig_ask(daemon, commands[bytes[0] % LENGTH(commands)]);
}

static void be_the_games(const uint8_t *data, const uint8_t *end)
{
	struct daemon *daemon = rig_start("");
	struct piece piece = { .bytes = data };
	for (int i = 0; i < MOST_PIECES && next_piece(&piece, end); i++) {
		play_against_the_daemon(daemon, &piece);
		/* So that some messages cross. */
		if (piece.kind >= 128)
			continue;
		rig_turn(daemon);
		check_what_was_said(rig_link(daemon, 0));
		check_what_was_said(rig_link(daemon, 1));
	}
	rig_turn(daemon);
	require(rig_ask(daemon, "status --json")->reply.done);
	rig_stop(daemon);
	rig_forget_state();
}

static void on_event(void *inbox, const tl_event *event)
{
	struct viewport viewport =
		viewport_plan(&(struct viewport_wish){ .screen_width = 64, .screen_height = 36 });
	inbox_add(inbox, &viewport, event);
}

static void on_flipped(void *data, int64_t time_ns)
{
}

static void on_message(void *data, const char *key, const char *value, bool remembered)
{
	require(strlen(key) <= TL_LIVE_MAX_NAME && strlen(value) <= LINK_MAX_VALUE);
}

static void draw(struct host *host)
{
	const struct host_screen *screen = &host->screen;
	struct host_buffer buffer;
	require(screen->width > 0 && screen->height > 0 && screen->refresh_ns >= 0);
	require(screen->fps >= 0 && host->volume_cut <= 100);
	if (!host->ops->acquire(host, &buffer))
		return;
	require(buffer.pitch * screen->height <= MEMORY_BYTES);
	for (int y = 0; y < screen->height; y++)
		((uint32_t *)((char *)buffer.pixels + y * buffer.pitch))[screen->width - 1] = 1;
	host->ops->present(host, &(struct box){ 0, 0, screen->width, screen->height }, 1);
}

static struct host *join(int link, struct inbox *inbox)
{
	char number[16];
	snprintf(number, sizeof number, "%d", link);
	setenv(LINK_VARIABLE, number, true);
	struct host *host = client_host_create(&(tl_game){ 0 });
	if (host)
		host->listener =
			(struct host_listener){ on_event, NULL, on_flipped, inbox, on_message };
	return host;
}

static void be_the_daemon(const uint8_t *data, const uint8_t *end)
{
	int ends[2], memory = memfd_create("frames", 0);
	require(ftruncate(memory, MEMORY_BYTES) == 0 &&
		socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0);
	struct inbox inbox = { 0 };
	struct host *host = NULL;
	struct piece piece = { .bytes = data };
	bool tried = false;
	for (int i = 0; i < MOST_PIECES && next_piece(&piece, end); i++) {
		packet_send(ends[0], piece.bytes, piece.size,
			    piece.kind % KINDS == WITH_DESCRIPTOR ? memory : -1, 0);
		tl_fail("nothing");
		bool goes_on =
			tried ? host->ops->wait(host, 0, -1) : !!(host = join(ends[1], &inbox));
		tried = true;
		require(goes_on || strstr(tl_error(), "daemon"));
		if (!goes_on)
			break;
		draw(host);
	}
	if (host)
		host->ops->destroy(host);
	if (!tried)
		close(ends[1]);
	close(ends[0]);
	close(memory);
	inbox_finish(&inbox);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size)
		(*data & 1 ? be_the_daemon : be_the_games)(data + 1, data + size);
	return 0;
}
