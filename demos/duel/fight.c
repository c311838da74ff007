#include "fight.h"

#include <math.h>

#include "blows.h"
#include "fighter.h"

#define START_GAP 380
#define BODY_WIDTH 104
#define BODY_HEIGHT 120
#define WIDEST_GAP 780 /* so that both are in the picture */
#define WALL 80
#define LYING_WALL 170
#define BOUNCE_SPEED 8
#define SLOW_TICKS 60
#define DECIDED_TICKS 120
#define CHEERING_TICKS 110

static void enter(struct fight *fight, enum phase phase)
{
	fight->phase = phase;
	fight->phase_ticks = 0;
}

static void begin_round(struct fight *fight, const struct roster *roster)
{
	for (int side = 0; side < 2; side++) {
		struct fighter *fighter = &fight->fighters[side];
		int facing = side ? -1 : 1;
		*fighter = (struct fighter){
			.at = { (STAGE_WIDTH - facing * START_GAP) / 2.0f, FLOOR },
			.facing = facing,
			.health = FULL_HEALTH,
			.wins = fighter->wins,
		};
		fighter_start(fighter, roster->sheets[side], IDLE);
	}
	fight->round++;
	fight->ticks_left = ROUND_TICKS;
	enter(fight, READY);
}

struct fight fight_begin(const struct roster *roster)
{
	struct fight fight = { .winner = NOBODY };
	begin_round(&fight, roster);
	return fight;
}

bool fight_is_final_round(const struct fight *fight)
{
	return fight->fighters[0].wins == ROUNDS_TO_WIN - 1 &&
	       fight->fighters[1].wins == ROUNDS_TO_WIN - 1;
}

/* Keeps them out of each other, within the walls, and within one screen. */
static void keep_apart(struct fighter *a, struct fighter *b)
{
	a->at.x = tl_clamp(a->at.x, WALL, STAGE_WIDTH - WALL);
	b->at.x = tl_clamp(b->at.x, WALL, STAGE_WIDTH - WALL);
	float gap = b->at.x - a->at.x,
	      least = fabsf(a->at.y - b->at.y) < BODY_HEIGHT ? BODY_WIDTH : 0;
	float half = tl_clamp(fabsf(gap), least, WIDEST_GAP) / 2;
	if (2 * half == fabsf(gap))
		return;
	float middle = tl_clamp((a->at.x + b->at.x) / 2, WALL + half, STAGE_WIDTH - WALL - half);
	float way = gap > 0 ? 1 : gap < 0 ? -1 : a->facing;
	a->at.x = tl_move_toward(a->at.x, middle - way * half, 16);
	b->at.x = tl_move_toward(b->at.x, middle + way * half, 16);
}

/* One who lies needs more room than one who stands, or the head would be out of the picture. */
static void bounce_off_wall(struct fighter *fighter)
{
	float clear = tl_clamp(fighter->at.x, LYING_WALL, STAGE_WIDTH - LYING_WALL);
	if (fighter->action == TUMBLE || fighter->action == LIE)
		fighter->at.x = tl_move_toward(fighter->at.x, clear, BOUNCE_SPEED);
}

static void move_fighters(struct fight *fight, const struct roster *roster)
{
	struct fighter *fighters = fight->fighters;
	float were[2] = { fighters[0].at.x, fighters[1].at.x };
	for (int side = 0; side < 2; side++) {
		fighter_update(&fighters[side], roster->sheets[side], were[!side]);
		bounce_off_wall(&fighters[side]);
	}
	keep_apart(&fighters[0], &fighters[1]);
}

static void decide(struct fight *fight)
{
	int lead = fight->fighters[0].health - fight->fighters[1].health;
	fight->winner = lead > 0 ? 0 : lead < 0 ? 1 : NOBODY;
	enter(fight, DECIDED);
}

static void cheer(struct fight *fight, const struct roster *roster)
{
	if (fight->winner != NOBODY) {
		fight->fighters[fight->winner].wins++;
		fighter_start(&fight->fighters[fight->winner], roster->sheets[fight->winner], WIN);
	}
	enter(fight, CHEERING);
}

static void referee(struct fight *fight, const struct roster *roster)
{
	const struct fighter *fighters = fight->fighters;
	int ticks = ++fight->phase_ticks;
	if (fight->phase == READY && ticks == READY_TICKS) {
		enter(fight, FIGHTING);
	} else if (fight->phase == FIGHTING) {
		if (--fight->ticks_left == 0 || fighters[0].health == 0 || fighters[1].health == 0)
			decide(fight);
	} else if (fight->phase == DECIDED && ticks == DECIDED_TICKS) {
		cheer(fight, roster);
	} else if (fight->phase == CHEERING && ticks == CHEERING_TICKS) {
		if (fight->winner != NOBODY && fighters[fight->winner].wins == ROUNDS_TO_WIN)
			enter(fight, FINISHED);
		else
			begin_round(fight, roster);
	}
}

struct fight fight_step(const struct roster *roster, struct fight fight, const unsigned inputs[2])
{
	for (int side = 0; side < 2; side++) {
		fighter_listen(&fight.fighters[side], fight.phase == FIGHTING ? inputs[side] : 0);
		fight.blows[side] = (struct blow){ .outcome = MISSED };
	}
	if (fight.freeze > 0) {
		fight.freeze--;
		return fight;
	}
	bool slow_motion = fight.phase == DECIDED && fight.phase_ticks < SLOW_TICKS;
	if (!slow_motion || fight.phase_ticks % 2)
		move_fighters(&fight, roster);
	if (fight.phase == FIGHTING)
		exchange_blows(&fight, roster);
	referee(&fight, roster);
	return fight;
}
