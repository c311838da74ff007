/*
 * console-guard CONSOLE KEYBOARD_MODE
 *
 * Waits for the end of its standard input, which comes however the game dies, and then mends the
 * console. It is a program of its own so that no way of killing a game by name can match it.
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "host/console.h"

int main(int argc, char **argv)
{
	if (argc != 3 || atoi(argv[1]) <= 0) {
		fputs("Games start this themselves. To mend a console, run `tearless rescue`.\n",
		      stderr);
		return 2;
	}
	closefrom(STDOUT_FILENO);

	char byte;
	while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR)
		continue;

	/* Not before now: the death of a session's leader hangs up every open descriptor. */
	int fd = console_open(atoi(argv[1]));
	return fd >= 0 && console_mend(fd, atoi(argv[2])) ? 0 : 1;
}
