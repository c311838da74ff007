/* Subcommands whose work is done by a program that comes with the library. */
#pragma once

struct companion {
	const char *name, *source; /* see companion_find */
	const char *if_absent;	   /* the message for that */
	const char *if_it_fails;   /* a sentence on what it needs to start, or NULL */
};

/* Becomes that program, with arguments that end in NULL. It returns only having logged why not. */
void hand_over(const struct companion *companion, char *const *arguments);
