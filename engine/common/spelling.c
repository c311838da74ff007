#include "common/spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <strings.h>

#include "base/util.h"

#define LONGEST 48

static bool same_letter(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* How many letters must be added, dropped, changed or swapped with a neighbour. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
	int cost[LONGEST + 1][LONGEST + 1];
	for (int i = 0; i <= a_length; i++)
		for (int j = 0; j <= b_length; j++) {
			if (i == 0 || j == 0) {
				cost[i][j] = i + j;
				continue;
			}
			int least = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
			least = MIN(least, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
			if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
			    same_letter(a[i - 2], b[j - 1]))
				least = MIN(least, cost[i - 2][j - 2] + 1);
			cost[i][j] = least;
		}
	return cost[a_length][b_length];
}

void guess_consider(struct guess *guess, const char *name)
{
	const char *typed = guess->typed;
	int typed_length = (int)strnlen(typed, LONGEST), length = (int)strnlen(name, LONGEST);
	int distance = edit_distance(typed, typed_length, name, length);
	/* As "args", "rotation" and "opening_hours" are. */
	bool is_kin = MIN(typed_length, length) >= 3 &&
		      (strncasecmp(typed, name, 3) == 0 || strcasestr(typed, name));
	if ((is_kin || distance <= (length + 1) / 3) &&
	    (!guess->best || distance < guess->distance)) {
		guess->best = name;
		guess->distance = distance;
	}
}

const char *guess_advice(struct guess *guess, const char *otherwise)
{
	if (!guess->best)
		return otherwise;
	snprintf(guess->advice, sizeof guess->advice, "Did you mean \"%s\"?", guess->best);
	return guess->advice;
}
