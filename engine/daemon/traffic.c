/* Input goes to the game in front, and its frames to the screen. */
#include <tearless/error.h>

#include "base/clock.h"
#include "daemon/daemon.h"
#include "daemon/journal.h"
#include "daemon/untrusted.h"

/* A flip that never ends must not stop the game. */
#define LONGEST_FLIP_NS (250 * NS_PER_MS)

bool daemon_game_is_seen(const struct daemon *daemon)
{
	return daemon->lit && !daemon->host->away && !daemon_is_locked(daemon) &&
	       !daemon->signs.calibrator;
}

static bool game_listens(const struct daemon *daemon)
{
	return daemon_game_is_seen(daemon) && !director_is_attracting(&daemon->roster.director);
}

static void notice_somebody(struct daemon *daemon, int64_t now_ns)
{
	daemon->last_input_ns = now_ns;
	if (daemon_game_is_seen(daemon))
		director_visitor_acts(&daemon->roster.director, now_ns);
	director_wake(&daemon->roster.director, now_ns);
}

void daemon_take_input(void *data, const tl_event *event)
{
	struct daemon *daemon = data;
	int64_t now_ns = clock_now_ns();
	struct game *game = roster_front(&daemon->roster);
	/* Asked first, so the touch that wakes the screen, or ends the attract game, is lost. */
	bool passes = game && game_is_alive(game) && game->peer.frames && game_listens(daemon);
	bool is_somebody = presence_notices(&daemon->presence, event, now_ns);
	if (passes) {
		tl_event located = stage_locate(&daemon->stage, game->peer.frames, event);
		game->had_input |=
			peer_offer_event(&game->peer, &daemon->held, &located) && is_somebody;
	} else if (daemon->signs.calibrator && daemon->lit && daemon->stage.covered) {
		calibrator_take(daemon->signs.calibrator, &daemon->stage.cover.viewport, event,
				now_ns);
	}
	holds_take(&daemon->held, event);
	if (is_somebody)
		notice_somebody(daemon, now_ns);
}

static void take_frame(struct daemon *daemon, struct game *game, const struct link_frame *frame,
		       int64_t now_ns)
{
	daemon->frames++;
	daemon->last_frame_ns = now_ns;
	/* The stage must follow a game that it still shows: the other buffer is handed back. */
	if (game != roster_front(&daemon->roster) && game->peer.frames != daemon->stage.frames)
		return;
	stage_show(&daemon->stage, game->peer.frames, frame->damage, (int)frame->damage_count);
	daemon->signs.stale = true;
}

static void hear(struct daemon *daemon, struct game *game, const struct link_message *message,
		 int64_t now_ns)
{
	bool in_front = game == roster_front(&daemon->roster) && daemon_game_is_seen(daemon);
	const struct link_rumble *rumble = &message->rumble;
	if (message->type == LINK_FRAME)
		take_frame(daemon, game, &message->frame, now_ns);
	if (message->type == LINK_FRAME || message->type == LINK_PONG)
		pulse_heard(&game->pulse, in_front, now_ns);
	if (message->type == LINK_LOADING)
		pulse_announce_load(&game->pulse, message->loading_seconds, now_ns);
	if (message->type == LINK_RUMBLE && in_front)
		daemon->host->ops->rumble(daemon->host, rumble->player, rumble->heavy,
					  rumble->light, rumble->seconds);
	if (message->type == LINK_RUN && in_front &&
	    !roster_run(&daemon->roster, message->name, now_ns) && !game->asked_in_vain) {
		game->asked_in_vain = true;
		journal_say(LOG_WARNING, "%s asked for another game, but %s", game->name,
			    tl_error());
	}
}

static void expel(struct game *game, int64_t now_ns)
{
	if (game_is_alive(game))
		journal_say(LOG_WARNING, "%s is ended: %s", game->name, tl_error());
	untrusted_close(game->peer.lookout, &game->peer.socket);
	game_stop(game, ENDING_PROTOCOL, now_ns);
}

void daemon_hear_games(struct daemon *daemon, int64_t now_ns)
{
	for (size_t i = 0; i < daemon->roster.games.count; i++) {
		struct game *game = &daemon->roster.games.items[i];
		if (!game_is_running(game) || !lookout_saw(&daemon->lookout, game->peer.socket))
			continue;
		struct link_message message;
		enum peer_verdict verdict;
		while ((verdict = peer_receive(&game->peer, &message, now_ns)) == PEER_SPOKE)
			hear(daemon, game, &message, now_ns);
		if (verdict == PEER_RAVES)
			expel(game, now_ns);
	}
}

/* Returns when to give up waiting for the flip. */
static int64_t hand_back(struct daemon *daemon, struct peer *peer, int64_t now_ns)
{
	const struct stage *stage = &daemon->stage;
	if (!peer->frame_ns)
		return CLOCK_NEVER;
	bool on_its_way = peer->frames == stage->frames && daemon->lit && !stage_is_settled(stage);
	if (on_its_way && now_ns < peer->frame_ns + LONGEST_FLIP_NS)
		return peer->frame_ns + LONGEST_FLIP_NS;
	peer_frame_shown(peer, daemon->flipped_ns > peer->frame_ns ? daemon->flipped_ns : now_ns,
			 stage->forwarding_ns);
	return CLOCK_NEVER;
}

int64_t daemon_answer_games(struct daemon *daemon, int64_t now_ns)
{
	int64_t next_ns = CLOCK_NEVER;
	for (size_t i = 0; i < daemon->roster.games.count; i++) {
		struct game *game = &daemon->roster.games.items[i];
		struct peer *peer = &game->peer;
		if (!game_is_running(game))
			continue;
		bool in_front = game == roster_front(&daemon->roster);
		if (peer->greeted) {
			tl_scaling scaling;
			struct host_screen screen =
				stage_screen_for(&daemon->stage, &peer->wish, &scaling);
			peer->screen.volume_cut = (uint8_t)(100 - daemon->volume.chosen);
			if (!peer_set_screen(peer, &screen, scaling,
					     !in_front || !daemon_game_is_seen(daemon)))
				expel(game, now_ns);
		}
		int64_t flip_ns = hand_back(daemon, peer, now_ns);
		int64_t peer_ns =
			peer_catch_up(peer, &daemon->held, in_front && game_listens(daemon),
				      &daemon->bulletin, now_ns);
		next_ns = MIN(next_ns, MIN(flip_ns, peer_ns));
	}
	return next_ns;
}
