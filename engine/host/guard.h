/*
 * Sees to it that the console comes back. libseat's built-in helper would, but it is a fork of the
 * game, and dies with it when the game is killed by name or as a group.
 */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

struct guard {
	int console; /* 0 if there is nothing to guard */
	int keyboard;
	pid_t pid;
	int lifeline;
};

/* Call it before the seat is taken. A console that we may not open is left to the seat manager. */
void guard_init(struct guard *guard, int console);
/* Keys typed since the launch were meant for the game, not for the shell. */
void guard_discard_typing(const struct guard *guard);
/* `mend` if the seat was ours. */
void guard_finish(struct guard *guard, bool mend);
