/* Takes each game from one version to the next, and back. docs/updates.md has the rules. */
#pragma once

#include "daemon/deploy/shelf.h"
#include "daemon/errand.h"
#include "daemon/games/roster.h"

/* The one `ctl deploy` that is under way. */
struct deploy {
	enum {
		DEPLOY_NONE,
		DEPLOY_ACCEPTED,
		DEPLOY_COPYING,
		DEPLOY_TRYING,
		DEPLOY_PASSED,
		DEPLOY_FILING,
	} step;
	char game[LINK_MAX_NAME + 1];
	bool now;
	int feed;
	struct shelf shelf;
	struct version version;
	struct errand copying;
	struct process trial;
	int64_t trial_ends_ns; /* CLOCK_NEVER once it has been stopped for that */
};

/* One game's shelf, being brought up to date. They take turns. */
struct filing {
	struct errand errand;
	char game[LINK_MAX_NAME + 1];
	struct shelf shelf;
	struct history history;
	struct version arrival; /* the deploy's, if this is its last step */
	bool saves;		/* the history. Else it only tidies */
	bool clears_incoming;
};

struct updates {
	struct roster *roster;
	struct deploy deploy;
	struct filing filing;
};

/* updates.c. Reads the shelves of the games that are new to the roster. */
void updates_configure(struct updates *updates, struct roster *roster);
/* Call it before the roster is tended. Returns when to do so again. */
int64_t updates_tend(struct updates *updates, int64_t now_ns);
/* These return what to tell the caller, to be freed; or NULL, with a message. */
char *updates_roll_back(struct updates *updates, const char *name, int64_t now_ns);
char *updates_offer(struct updates *updates, struct game *game, struct version version, bool now,
		    int64_t now_ns);

/* deploy.c. Returns the caller's end of the feed, or -1 with a message. */
int deploy_begin(struct updates *updates, const char *name, bool now);
int64_t deploy_tend(struct updates *updates, int64_t now_ns);
/* Its filing has ended. */
void deploy_conclude(struct updates *updates, int64_t now_ns);
/* As the daemon stops. It waits for the disk. */
void deploy_abandon(struct updates *updates);

/* filing.c. Starts the next one that is due, if it can. */
void filing_tend(struct updates *updates, int64_t now_ns);
/* Waits for the one that is under way. */
void filing_await(struct updates *updates, int64_t now_ns);
/* Whether that game's history is on the disk. */
enum progress filing_progress(const struct updates *updates, const char *name);
/* After deploy_abandon, once every game has ended. */
void filing_flush(struct updates *updates);
