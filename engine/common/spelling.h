/* Finds what a mistyped name was meant to be. */
#pragma once

struct guess {
	const char *typed;
	const char *best; /* NULL until a name comes near enough */
	int distance;
	char advice[96];
};

void guess_consider(struct guess *guess, const char *name);
/* `Did you mean "NAME"?`, or else `otherwise`. */
const char *guess_advice(struct guess *guess, const char *otherwise);
