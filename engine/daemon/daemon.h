/* The kiosk daemon. docs/architecture.md shows how its parts fit. */
#pragma once

#include "daemon/control/server.h"
#include "daemon/deploy/updates.h"
#include "daemon/games/roster.h"
#include "daemon/memo.h"
#include "daemon/screens/calibrator.h"
#include "daemon/setup.h"
#include "daemon/stage/notice.h"
#include "daemon/stage/stage.h"
#include "loop/presence.h"

#define USUAL_LOCK_TEXT "This screen is locked"

/* What the daemon has put over the game's picture. */
struct signs {
	struct notice message, lock, out_of_order;
	int64_t message_ends_ns;
	tl_image *splash;
	int64_t waiting_since_ns; /* for the first frame of the game in front, or 0 */
	struct calibrator *calibrator;
	unsigned drawn; /* which of them were, last time */
	bool stale;
};

/* From 0 to 100. `ctl volume` holds for as long as the configuration's stays what it was then. */
struct volume {
	int chosen, configured;
	bool is_stored; /* in a file that this daemon understands */
};

enum {
	MEMO_LOCK,
	MEMO_VOLUME,
	MEMO_METRICS,
	MEMOS,
};

struct daemon {
	struct setup setup;
	struct host *host;
	struct lookout lookout;
	struct server server;
	struct roster roster;
	struct updates updates;
	struct stage stage;
	struct signs signs;
	struct bulletin bulletin;
	struct memo memos[MEMOS];
	int signals; /* or -1 */

	struct volume volume;
	struct holds held;
	struct presence presence;
	bool lit, at_full_speed, config_is_good, quitting;
	uint64_t frames;
	int64_t started_ns, last_input_ns, last_frame_ns, flipped_ns;
	int64_t chores_ns, metrics_ns, watchdog_ns;
};

static inline bool daemon_is_locked(const struct daemon *daemon)
{
	return daemon->signs.lock.text;
}

/* daemon.c. Takes over the setup. Returns the status for main, having logged any failure. */
int daemon_run(struct setup *setup);
/* Its steps. The first takes over the setup. Even if it fails, with a message, call the last. */
bool daemon_start(struct daemon *daemon, const struct setup *given, int signals);
/* Acts on what has happened, and waits for more until then at the latest. Fails with a message. */
bool daemon_turn(struct daemon *daemon, int64_t latest_ns);
void daemon_finish(struct daemon *daemon);
/* Brings games and screen into line with what has changed. Returns when to do so again. */
int64_t daemon_settle(struct daemon *daemon);

/* configure.c. Acts on the configuration that the setup now has. */
bool daemon_configure(struct daemon *daemon);
/* If that fails, with a message, the old configuration stays. `*advice` is static, or NULL. */
bool daemon_reload(struct daemon *daemon, const char **advice);

/* traffic.c: input to the game in front, and its frames to the screen. */
void daemon_take_input(void *data, const tl_event *event);
void daemon_hear_games(struct daemon *daemon, int64_t now_ns);
/* Call it after the stage has presented. Returns when to do so again. */
int64_t daemon_answer_games(struct daemon *daemon, int64_t now_ns);
bool daemon_game_is_seen(const struct daemon *daemon);

/* signs.c. Chooses the picture. Returns when to do so again. */
int64_t daemon_compose(struct daemon *daemon, int64_t now_ns);
void signs_finish(struct signs *signs);

/* lock.c. NULL unlocks. It holds at once, and its memo follows. Fails with a message. */
bool daemon_set_lock(struct daemon *daemon, const char *text);
void daemon_restore_lock(struct daemon *daemon);

/* volume.c. The same is true of this. */
bool daemon_set_volume(struct daemon *daemon, int percent);
void daemon_restore_volume(struct daemon *daemon);
void daemon_configure_volume(struct daemon *daemon);

/* commands.c: a server_handler, and a server_inquiry. */
bool daemon_obey(void *data, const struct request *request, struct answer *answer);
enum progress daemon_inquire(void *data, enum verb verb, const char *game);

/* observe.c. The report's strings last until the daemon next acts. */
void daemon_observe(struct daemon *daemon, struct report *report);
