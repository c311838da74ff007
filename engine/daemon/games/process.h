/* One run of a game, through its keeper: see keeper/keeper.h. */
#pragma once

#include "daemon/config/config.h"
#include "daemon/ending.h"
#include "daemon/lookout.h"

/* What all runs share. */
struct nursery {
	struct lookout *lookout;
	int keeper;	  /* the program, held open: an upgrade must not change it under us (K8) */
	const char *user; /* NULL if the daemon cannot change it */
	char *cgroup;	  /* or NULL */
	const char *state_folder, *audio_device;
};

struct process {
	pid_t keeper; /* 0 if there is no run */
	pid_t pid;    /* the game's, or 0 */
	int line;
	int64_t overdue_ns; /* when the keeper should have carried out an order */
};

/* The descriptor for `keeper`, or -1 with a message. */
int process_open_keeper(void);

/* The daemon's end of the game's link, or -errno. The last two may be NULL: see plan_key. */
int process_start(struct process *process, const struct nursery *nursery,
		  const struct game_config *game, const char *version, const char *trial_picture);
void process_stop(struct process *process, bool at_once, int64_t now_ns);
/* True, and the run is over, when the game and all that it started have gone. */
bool process_has_ended(struct process *process, const struct nursery *nursery,
		       struct ending *ending, int64_t now_ns);
