/* Who is fighting: the computer against itself on the title, or one or two people. */
#pragma once

#include "computer.h"

#define MENU_SECONDS 6
#define DESERTED_SECONDS 40

struct match {
	struct fight fight;
	struct computer computers[2];
	int people; /* 0 on the title */
	enum skill skill;
	bool paused;
	float alone;		       /* tl_seconds_alone, as of the last update */
	int wins, streak, best_streak; /* against the computer */
};

void match_begin(struct match *match, const struct roster *roster, int people);
/* A lone player has the controls of both. */
void match_update(struct match *match, const struct roster *roster, const unsigned held[2],
		  float alone);
