/* Ways to run a game on a replay for its frames. The rest of `tearless test` knows only this. */
#pragma once

#include "cli/golden/child.h"
#include "cli/golden/trial.h"

struct run {
	const struct trial *trial;
	char **command; /* ends with NULL */
	int timeout_seconds;
	const char *folder; /* empty, and a full path */
};

/*
 * Runs the game once, and leaves each of the trial's frames that it reached at run_frame_path.
 * False, with a message, unless the game ended well.
 */
typedef bool runner(const struct run *run);

runner run_headless, run_vkms;
/* Whether run_vkms can work here. It touches no device. Fails with a message. */
bool vkms_check_machine(void);

/* As run_headless, with more variables (up to a NULL), and a service or NULL. */
bool run_replay(const struct run *run, const char **more, const struct child_service *service);

/* To be freed. */
char *run_frame_path(const struct run *run, uint64_t frame);
