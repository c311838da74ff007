/*
 * The daemon's end of a game's link. It trusts nothing that comes, and never waits to send: it
 * keeps what the game should know beside what it was told, and makes up the difference when it can.
 */
#pragma once

#include "daemon/games/bulletin.h"
#include "daemon/games/frames.h"
#include "daemon/holds.h"
#include "daemon/lookout.h"
#include "host/link.h"

struct peer {
	struct lookout *lookout;
	int socket;	 /* -1 once it has closed */
	uint32_t events; /* that the lookout watches for */
	bool blocked;	 /* the game is not reading */
	int64_t window_ns;
	int in_window; /* messages since then */

	bool greeted;
	tl_game wish; /* its size and scaling */
	struct frames *frames;
	struct link_screen screen, told_screen;
	int64_t frame_ns; /* when the frame came that is not yet shown, or 0 */
	struct link_shown shown;
	bool owes_shown, owes_ping;
	struct holds told;
	int64_t born_ns, told_posting_ns;
	struct gauges gauges;
};

enum peer_verdict {
	PEER_SILENT,
	PEER_SPOKE,
	PEER_RAVES, /* with a message */
};

void peer_init(struct peer *peer, struct lookout *lookout, int socket);
void peer_finish(struct peer *peer);

/* The next message that the rest of the daemon should act on, checked. It may be of any type. */
enum peer_verdict peer_receive(struct peer *peer, struct link_message *message, int64_t now_ns);

/* Of `screen`, only the size and the timing are used. Fails with a message. */
bool peer_set_screen(struct peer *peer, const struct host_screen *screen, tl_scaling scaling,
		     bool away);
void peer_frame_shown(struct peer *peer, int64_t time_ns, int64_t forwarding_ns);
/* `real` is as it was before the event. True if the game got it. */
bool peer_offer_event(struct peer *peer, const struct holds *real, const tl_event *event);
/* Sends what is owed. Returns when to call it again, should nothing else happen. */
int64_t peer_catch_up(struct peer *peer, const struct holds *real, bool listening,
		      const struct bulletin *bulletin, int64_t now_ns);
