#include "daemon/games/peer.h"

#include <errno.h>
#include <math.h>
#include <sys/socket.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "daemon/untrusted.h"
#include "render/bitmap.h"

/* A game that says more than this waits for the next window. */
#define WINDOW_NS (20 * NS_PER_MS)
#define MESSAGES_IN_WINDOW 64

void peer_init(struct peer *peer, struct lookout *lookout, int socket)
{
	*peer = (struct peer){ .lookout = lookout, .socket = socket, .events = EPOLLIN };
	peer->born_ns = clock_now_ns();
	lookout_watch(lookout, socket, peer->events);
}

void peer_finish(struct peer *peer)
{
	untrusted_close(peer->lookout, &peer->socket);
	frames_release(peer->frames);
	peer->frames = NULL;
	peer->gauges.count = 0;
}

static bool check_hello(struct peer *peer, const struct link_hello *hello)
{
	if (hello->version == 0)
		return tl_fail("its greeting makes no sense");
	if ((hello->width || hello->height) && !bitmap_size_check(hello->width, hello->height))
		return false;
	peer->greeted = true;
	peer->screen.version = MIN(hello->version, LINK_VERSION);
	/* A newer game has chosen its scaling before it knows our version. */
	bool is_known = hello->scaling <= TL_SCALING_NATIVE;
	peer->wish = (tl_game){ .width = hello->width,
				.height = hello->height,
				.scaling = is_known ? hello->scaling : TL_SCALING_FIT };
	return true;
}

static bool check_frame(struct peer *peer, struct link_frame *frame, int64_t now_ns)
{
	if (!peer->frames || frame->memory != peer->screen.memory || frame->buffer > 1 ||
	    (int)frame->buffer == peer->frames->newest || peer->frame_ns)
		return tl_fail("it sent a buffer that was not its own");
	struct box whole = { 0, 0, peer->frames->width, peer->frames->height };
	for (uint32_t i = 0; i < frame->damage_count; i++)
		if (box_is_empty(frame->damage[i]) || !box_contains(whole, frame->damage[i]))
			return tl_fail("its damage is outside its frame");
	peer->frames->newest = (int)frame->buffer;
	peer->frame_ns = now_ns;
	return true;
}

static bool check(struct peer *peer, struct link_message *message, size_t size, int64_t now_ns)
{
	if (message->type == LINK_NOTHING || message->type >= LINK_SCREEN ||
	    !link_is_whole(message, size))
		return tl_fail("it sent %zu bytes that are no message", size);
	if (peer->greeted == (message->type == LINK_HELLO))
		return tl_fail("it must greet first, and only once");
	const struct link_rumble *rumble = &message->rumble;
	switch (message->type) {
	case LINK_HELLO:
		return check_hello(peer, &message->hello);
	case LINK_FRAME:
		if (message->frame.memory >= peer->screen.memory)
			return check_frame(peer, &message->frame, now_ns);
		/* One that crossed with new buffers still shows that the game lives. */
		message->type = LINK_PONG;
		return true;
	case LINK_RUN:
		message->name[LINK_MAX_NAME] = '\0';
		return true;
	case LINK_GAUGES:
		if (!gauges_are_valid(&message->gauges))
			return tl_fail("it sent a gauge with a bad name or value");
		peer->gauges = message->gauges;
		return true;
	case LINK_RUMBLE:
		/* The game's own slip, which would do nothing without the daemon either. */
		if ((unsigned)rumble->player >= TL_MAX_PLAYERS ||
		    !isfinite(rumble->heavy + rumble->light + rumble->seconds))
			message->type = LINK_NOTHING;
		return true;
	default:
		return true;
	}
}

static bool is_throttled(const struct peer *peer, int64_t now_ns)
{
	return peer->in_window >= MESSAGES_IN_WINDOW && now_ns < peer->window_ns + WINDOW_NS;
}

enum peer_verdict peer_receive(struct peer *peer, struct link_message *message, int64_t now_ns)
{
	if (peer->socket < 0 || is_throttled(peer, now_ns))
		return PEER_SILENT;
	ssize_t size = untrusted_receive(peer->socket, message, sizeof *message);
	if (size < 0 && errno == EBADMSG) {
		tl_fail("it sent a descriptor");
		return PEER_RAVES;
	}
	if (size == 0 || (size < 0 && errno != EAGAIN))
		untrusted_close(peer->lookout, &peer->socket);
	if (size <= 0)
		return PEER_SILENT;
	if (now_ns >= peer->window_ns + WINDOW_NS) {
		peer->window_ns = now_ns;
		peer->in_window = 0;
	}
	peer->in_window++;
	return check(peer, message, size, now_ns) ? PEER_SPOKE : PEER_RAVES;
}

bool peer_set_screen(struct peer *peer, const struct host_screen *screen, tl_scaling scaling,
		     bool away)
{
	struct frames *frames = peer->frames;
	if (!frames || frames->width != screen->width || frames->height != screen->height) {
		frames = frames_create(screen->width, screen->height, scaling);
		if (!frames)
			return false;
		frames_release(peer->frames);
		peer->frames = frames;
		peer->frame_ns = 0;
		peer->owes_shown = false;
		peer->screen.memory++;
	}
	frames->scaling = scaling;
	peer->screen = (struct link_screen){
		.version = peer->screen.version,
		.memory = peer->screen.memory,
		.width = frames->width,
		.height = frames->height,
		.pitch = frames->pitch,
		.offsets = { frames->offsets[0], frames->offsets[1] },
		.size = frames->size,
		.refresh_ns = screen->refresh_ns,
		.fps = screen->fps,
		.has_vblank = screen->has_vblank,
		.away = away,
		.volume_cut = peer->screen.volume_cut,
	};
	return true;
}

void peer_frame_shown(struct peer *peer, int64_t time_ns, int64_t forwarding_ns)
{
	peer->shown = (struct link_shown){ time_ns, forwarding_ns, .memory = peer->screen.memory };
	peer->owes_shown = true;
	peer->frame_ns = 0;
}

static bool say(struct peer *peer, const struct link_message *message, int fd)
{
	bool sent = packet_send(peer->socket, message, link_size(message), fd, MSG_DONTWAIT);
	peer->blocked = !sent && errno == EAGAIN;
	return sent;
}

static bool say_event(struct peer *peer, const tl_event *event)
{
	if (!say(peer, &(struct link_message){ .type = LINK_EVENT, .event = *event }, -1))
		return false;
	holds_take(&peer->told, event);
	return true;
}

static bool say_screen(struct peer *peer)
{
	if (memcmp(&peer->screen, &peer->told_screen, sizeof peer->screen) == 0)
		return true;
	if (!say(peer, &(struct link_message){ .type = LINK_SCREEN, .screen = peer->screen },
		 peer->screen.memory != peer->told_screen.memory ? peer->frames->fd : -1))
		return false;
	peer->told_screen = peer->screen;
	return true;
}

static void say_what_is_owed(struct peer *peer, const struct holds *real, bool listening)
{
	if (!say_screen(peer))
		return;
	if (peer->owes_shown)
		peer->owes_shown = !say(
			peer, &(struct link_message){ .type = LINK_SHOWN, .shown = peer->shown },
			-1);
	if (peer->owes_ping)
		peer->owes_ping = !say(peer, &(struct link_message){ .type = LINK_PING }, -1);
	for (tl_event event; holds_next_owed(&peer->told, real, listening, &event);)
		if (!say_event(peer, &event))
			break;
}

bool peer_offer_event(struct peer *peer, const struct holds *real, const tl_event *event)
{
	if (peer->socket < 0 || !peer->frames)
		return false;
	say_what_is_owed(peer, real, true);
	return !peer->blocked && holds_admit(&peer->told, real, event) && say_event(peer, event);
}

static void say_postings(struct peer *peer, const struct bulletin *bulletin)
{
	const struct posting *posting;
	while ((posting = bulletin_next(bulletin, peer->told_posting_ns, peer->born_ns))) {
		struct link_message message = { .type = LINK_SEND, .send = posting->send };
		message.send.remembered = posting->sent_ns < peer->born_ns;
		if (!say(peer, &message, -1))
			return;
		peer->told_posting_ns = posting->sent_ns;
	}
}

int64_t peer_catch_up(struct peer *peer, const struct holds *real, bool listening,
		      const struct bulletin *bulletin, int64_t now_ns)
{
	if (peer->socket < 0)
		return CLOCK_NEVER;
	peer->blocked = false;
	if (peer->frames)
		say_what_is_owed(peer, real, listening);
	if (peer->told_screen.memory && !peer->blocked)
		say_postings(peer, bulletin);
	bool throttled = is_throttled(peer, now_ns);
	uint32_t events = throttled ? 0 : EPOLLIN | (peer->blocked ? EPOLLOUT : 0);
	if (events != peer->events)
		lookout_watch(peer->lookout, peer->socket, peer->events = events);
	return throttled ? peer->window_ns + WINDOW_NS : CLOCK_NEVER;
}
