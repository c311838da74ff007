/* The kernel's virtual terminals. libseat takes one for us; this is for looking and mending. */
#pragma once

#include <stdbool.h>

struct console_state {
	bool graphics;
	int keyboard; /* a K_ mode of linux/kd.h */
};

/* The number of the one in front, or 0 if the kernel has none. It opens no terminal. */
int console_in_front(void);

/* A descriptor, or -1 with errno. */
int console_open(int number);

bool console_read_state(int fd, struct console_state *state);
bool console_is_usable(struct console_state state);

/* The keyboard mode to go back to: this one, unless nobody could type in it. */
int console_typing_mode(int keyboard);

/*
 * Text, that keyboard mode, free switching, and no keys left over for the shell. It does all that
 * it can, and is false, with errno, if that was not everything.
 */
bool console_mend(int fd, int keyboard);
