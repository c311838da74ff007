#include "match.h"

void match_begin(struct match *match, const struct roster *roster, int people)
{
	match->fight = fight_begin(roster);
	match->people = people;
	match->paused = false;
	match->computers[0].skill = HARD;
	match->computers[1].skill = people ? match->skill : HARD;
	if (!people)
		match->fight.phase = FIGHTING;
}

static void keep_score(struct match *match)
{
	bool won = match->fight.winner == 0;
	match->wins += won;
	match->streak = won ? match->streak + 1 : 0;
	if (match->streak > match->best_streak)
		match->best_streak = match->streak;
}

void match_update(struct match *match, const struct roster *roster, const unsigned held[2],
		  float alone)
{
	match->alone = alone;
	if (match->people && alone > DESERTED_SECONDS * (match->paused ? 5 : 1))
		match_begin(match, roster, 0);
	if (match->paused)
		return;

	unsigned inputs[2] = { held[0] | (match->people == 1 ? held[1] : 0), held[1] };
	for (int side = match->people; side < 2; side++)
		inputs[side] = computer_play(&match->computers[side], &match->fight, side);
	bool was_finished = match->fight.phase == FINISHED;
	match->fight = fight_step(roster, match->fight, inputs);

	if (match->fight.phase != FINISHED || was_finished)
		return;
	if (match->people == 1)
		keep_score(match);
	if (match->people == 0)
		match_begin(match, roster, 0);
}
