/*
 * A headless daemon inside the test, turned by hand, in the current folder. No process is started:
 * the test holds each game's end of its link. A trial passes at once.
 */
#pragma once

#include "base/clock.h"
#include "daemon/daemon.h"

#define RIG_SHELF "control.state/versions/a"
/* With the games a and b, of which a is in front. Neither is ever taken to have hung. */
struct daemon *rig_start(const char *kiosk_keys);
void rig_stop(struct daemon *daemon);
/* Until it has acted on all that it was sent, though its errands may go on. */
void rig_turn(struct daemon *daemon);
/* Of the game at that place in the configuration; -1 if it is not running. */
int rig_link(const struct daemon *daemon, int place);

struct rig_answer {
	struct reply reply;
	char text[REPLY_MAX_BYTES + 1];
};

/* Returns the caller's socket. */
int rig_call(const void *request, size_t size);
/* Turns the daemon until it answers there, and closes that. Good until the next answer. */
const struct rig_answer *rig_await(struct daemon *daemon, int call, int *enclosure);
/* The words of a command, with a space between each two. */
int rig_call_with(const char *words);
const struct rig_answer *rig_ask(struct daemon *daemon, const char *words);

/* Removes all that is in the current folder's control.state. */
void rig_forget_state(void);
