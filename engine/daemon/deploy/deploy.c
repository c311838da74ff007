/* One `ctl deploy`: the folder is copied, tried headless, filed, and then offered to its game. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "daemon/control/server.h"
#include "daemon/deploy/feed.h"
#include "daemon/deploy/updates.h"
#include "daemon/journal.h"
#include "daemon/untrusted.h"

#define CALLER_PATIENCE_SECONDS 60
/* Beyond the game's start_time. */
#define TRIAL_NS (30 * NS_PER_SECOND)

int deploy_begin(struct updates *updates, const char *name, bool now)
{
	struct deploy *deploy = &updates->deploy;
	const struct game *game = roster_find(updates->roster, name);
	int ends[2];
	if (!game)
		return -1;
	struct shelf shelf = shelf_of(updates->roster->nursery.state_folder, game->name);
	bool possible =
		(deploy->step == DEPLOY_NONE ||
		 tl_fail("%s is being deployed. Try again when that is done.", deploy->game)) &&
		(game->career.shelf_is_read ||
		 tl_fail("the history in %s cannot be read; the daemon's log says why. Mend it or "
			 "remove the folder, and reload.",
			 shelf.path)) &&
		(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0 ||
		 tl_fail("cannot make a socket: %s.", strerror(errno)));
	if (!possible)
		return -1;
	const struct timeval patience = { .tv_sec = CALLER_PATIENCE_SECONDS };
	setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
	*deploy = (struct deploy){ DEPLOY_ACCEPTED, .now = now, .feed = ends[0], .shelf = shelf };
	memcpy(deploy->game, game->name, sizeof deploy->game);
	return ends[1];
}

/* Takes the text. NULL is a failure, with a message. */
static void end(struct updates *updates, char *text)
{
	struct deploy *deploy = &updates->deploy;
	if (!text)
		journal_say(LOG_ERR, "%s was not updated: %s", deploy->game, tl_error());
	server_answer(deploy->feed, text != NULL, &(struct answer){ .text = text, .fd = -1 });
	untrusted_close(updates->roster->nursery.lookout, &deploy->feed);
	deploy->step = DEPLOY_NONE;
	struct game *game = roster_find(updates->roster, deploy->game);
	if (game)
		game->career.untidy = true;
}

static bool copy(void *data)
{
	struct deploy *deploy = data;
	int folder = shelf_open_incoming(&deploy->shelf);
	if (folder < 0)
		return false;
	bool copied = feed_receive(deploy->feed, folder, &deploy->version);
	close(folder);
	if (!copied)
		shelf_clear_incoming(&deploy->shelf);
	return copied;
}

/* It gets none of what the running game may be using: its saves, its devices or its sound. */
static bool start_trial(struct updates *updates, int64_t now_ns)
{
	static char *none[] = { NULL };
	struct deploy *deploy = &updates->deploy;
	const struct game *game = roster_find(updates->roster, deploy->game);
	if (!game)
		return false;
	struct shelf_path home = shelf_path(&deploy->shelf, SHELF_TRIAL_HOME);
	struct game_config config = *game->config;
	snprintf(config.name, sizeof config.name, "%.57s-trial", game->name);
	config.state_folder = home.text;
	config.devices = config.groups = none;
	config.sound = false;
	int link = process_start(&deploy->trial, &updates->roster->nursery, &config,
				 shelf_path(&deploy->shelf, SHELF_INCOMING).text,
				 shelf_path(&deploy->shelf, SHELF_TRIAL_PICTURE).text);
	if (link < 0)
		return tl_fail("the trial could not be started: %s.", strerror(-link));
	close(link);
	deploy->trial_ends_ns = now_ns + config.start_ns + TRIAL_NS;
	deploy->step = DEPLOY_TRYING;
	return true;
}

static bool has_passed(const struct deploy *deploy, struct ending ending)
{
	char how[128];
	if (deploy->trial_ends_ns == CLOCK_NEVER)
		ending = (struct ending){ ENDING_HANG, 0 };
	if (ending.cause != ENDING_EXIT || ending.number != 0)
		return tl_fail("in its trial, version %s %s. The daemon's log has its output.",
			       deploy->version.name, ending_describe(ending, how, sizeof how));
	return lstat(shelf_path(&deploy->shelf, SHELF_TRIAL_PICTURE).text, &(struct stat){ 0 }) ==
		       0 ||
	       tl_fail("in its trial, version %s drew nothing. It must be a Tearless game, and be "
		       "given no --backend or --screenshot.",
		       deploy->version.name);
}

static bool watch_trial(struct updates *updates, int64_t now_ns)
{
	struct deploy *deploy = &updates->deploy;
	struct ending ending;
	if (process_has_ended(&deploy->trial, &updates->roster->nursery, &ending, now_ns)) {
		deploy->step = DEPLOY_PASSED;
		return has_passed(deploy, ending);
	}
	if (now_ns >= deploy->trial_ends_ns) {
		deploy->trial_ends_ns = CLOCK_NEVER;
		process_stop(&deploy->trial, true, now_ns);
	}
	return true;
}

static bool go_on(struct updates *updates, int64_t now_ns)
{
	struct deploy *deploy = &updates->deploy;
	switch (deploy->step) {
	case DEPLOY_ACCEPTED:
		/* A filing that began before it may still be clearing the way. */
		if (updates->filing.errand.work)
			return true;
		deploy->step = DEPLOY_COPYING;
		return errand_start(&deploy->copying, updates->roster->nursery.lookout, copy,
				    deploy);
	case DEPLOY_COPYING:
		return !errand_has_ended(&deploy->copying) ||
		       (deploy->copying.succeeded ? start_trial(updates, now_ns)
						  : tl_fail("%s", deploy->copying.failure));
	case DEPLOY_TRYING:
		return watch_trial(updates, now_ns);
	case DEPLOY_PASSED:
		return roster_find(updates->roster, deploy->game);
	default:
		return true;
	}
}

int64_t deploy_tend(struct updates *updates, int64_t now_ns)
{
	const struct deploy *deploy = &updates->deploy;
	if (!go_on(updates, now_ns))
		end(updates, NULL);
	if (deploy->step == DEPLOY_ACCEPTED)
		return now_ns + 10 * NS_PER_MS;
	return deploy->step == DEPLOY_TRYING ? MIN(deploy->trial_ends_ns, deploy->trial.overdue_ns)
					     : CLOCK_NEVER;
}

void deploy_conclude(struct updates *updates, int64_t now_ns)
{
	const struct deploy *deploy = &updates->deploy;
	const struct errand *filed = &updates->filing.errand;
	struct game *game = filed->succeeded || tl_fail("%s", filed->failure)
				    ? roster_find(updates->roster, deploy->game)
				    : NULL;
	end(updates,
	    game ? updates_offer(updates, game, deploy->version, deploy->now, now_ns) : NULL);
}

void deploy_abandon(struct updates *updates)
{
	struct deploy *deploy = &updates->deploy;
	filing_await(updates, clock_now_ns());
	if (deploy->step == DEPLOY_NONE)
		return;
	shutdown(deploy->feed, SHUT_RD);
	errand_finish(&deploy->copying);
	if (deploy->step == DEPLOY_TRYING) {
		process_stop(&deploy->trial, true, clock_now_ns());
		process_has_ended(&deploy->trial, &updates->roster->nursery, &(struct ending){ 0 },
				  CLOCK_NEVER);
	}
	tl_fail("the daemon is stopping. Deploy again when it is back.");
	end(updates, NULL);
}
