#include "support/test.h"

#include <math.h>

#include "demos/duel/bout.h"
#include "demos/duel/fighter.h"
#include "demos/duel/match.h"

static struct roster roster;

static int load_roster(void **state)
{
	roster.sheets[0] = tl_sheet_load(NULL, DEMOS "/duel/assets/tiger.json");
	roster.sheets[1] = tl_sheet_load(NULL, DEMOS "/duel/assets/wolf.json");
	return roster.sheets[0] && roster.sheets[1] ? 0 : -1;
}

static int free_roster(void **state)
{
	for (int side = 0; side < 2; side++)
		tl_sheet_destroy((tl_sheet *)roster.sheets[side]);
	return 0;
}

static struct fight facing_off(float gap)
{
	struct fight fight = fight_begin(&roster);
	fight.phase = FIGHTING;
	fight.fighters[1].at.x = fight.fighters[0].at.x + gap;
	return fight;
}

static void hold(struct fight *fight, unsigned first, unsigned second, int ticks)
{
	for (int i = 0; i < ticks; i++)
		*fight = fight_step(&roster, *fight, (unsigned[]){ first, second });
}

/* Until the first player's attack meets something, or a second has passed. */
static enum outcome strike(struct fight *fight, unsigned first, unsigned second)
{
	for (int i = 0; i < TICK_RATE && (i == 0 || fight->blows[0].outcome == MISSED); i++)
		hold(fight, first, second, 1);
	return fight->blows[0].outcome;
}

/* Each holds something for a while, as people do. */
static void mash(tl_random *random, unsigned inputs[2])
{
	for (int side = 0; side < 2; side++)
		if (tl_random_int(random, 0, 7) == 0)
			inputs[side] = tl_random_bits(random) & 127;
}

static void every_move_has_a_clip_and_only_attacks_have_hit_boxes(void **state)
{
	for (int i = 0; i < 2 * ACTION_COUNT; i++) {
		const tl_sheet *sheet = roster.sheets[i % 2];
		enum action action = i / 2;
		struct fighter fighter = { 0 };
		int hit_boxes = 0;
		fighter_start(&fighter, sheet, action);
		assert_int_not_equal(fighter.animation.clip, 0);
		for (int tick = 0; tick < TICK_RATE; tick++) {
			hit_boxes +=
				tl_figure_boxes(fighter_figure(&fighter, sheet), "hit", NULL, 0);
			tl_animation_update(&fighter.animation, sheet, 1.0f / TICK_RATE);
		}
		assert_int_equal(hit_boxes > 0, moves[action].damage > 0 && action != CAST);
	}
}

static void a_blow_lands_once_freezes_both_and_knocks_back(void **state)
{
	struct fight fight = facing_off(150);
	assert_int_equal(strike(&fight, INPUT_PUNCH, 0), HIT);
	struct fight struck = fight;
	hold(&fight, INPUT_PUNCH, 0, moves[PUNCH].freeze);
	assert_memory_equal(&fight.fighters[1], &struck.fighters[1], sizeof(struct fighter));
	assert_int_equal(fight.ticks_left, struck.ticks_left);
	hold(&fight, INPUT_PUNCH, 0, TICK_RATE);
	assert_int_equal(fight.fighters[1].health, FULL_HEALTH - moves[PUNCH].damage);
	assert_true(fight.fighters[1].at.x > struck.fighters[1].at.x + 20);
}

static void what_an_attack_does_depends_on_range_and_guard(void **state)
{
	const unsigned away = INPUT_RIGHT, low = INPUT_DOWN;
	const struct {
		float gap;
		unsigned attack, defence;
		enum outcome outcome;
	} cases[] = {
		{ 220, INPUT_PUNCH, 0, MISSED },
		{ 220, INPUT_KICK, 0, HIT },
		{ 300, INPUT_KICK, 0, MISSED },
		{ 130, INPUT_PUNCH, away, BLOCKED },
		{ 130, INPUT_PUNCH, INPUT_LEFT, HIT },
		{ 130, low | INPUT_KICK, away, HIT },
		{ 130, low | INPUT_KICK, low | away, BLOCKED },
		{ 130, low | INPUT_SPECIAL, 0, HIT },
		{ 450, INPUT_SPECIAL, 0, HIT },
		{ 450, INPUT_SPECIAL, low | away, BLOCKED },
		{ 450, INPUT_SPECIAL, INPUT_SPECIAL, CLASHED },
	};
	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		struct fight fight = facing_off(cases[i].gap);
		if (strike(&fight, cases[i].attack, cases[i].defence) != cases[i].outcome)
			fail_msg("case %zu ends in outcome %d", i, fight.blows[0].outcome);
	}
}

static void a_flying_kick_goes_over_a_low_guard(void **state)
{
	struct fight fight = facing_off(300);
	hold(&fight, INPUT_UP | INPUT_RIGHT, INPUT_DOWN | INPUT_RIGHT, 26);
	assert_int_equal(strike(&fight, INPUT_KICK, INPUT_DOWN | INPUT_RIGHT), HIT);
}

static void a_punch_chains_into_a_kick_that_cannot_be_blocked(void **state)
{
	struct fight fight = facing_off(140);
	assert_int_equal(strike(&fight, INPUT_PUNCH, 0), HIT);
	assert_int_equal(strike(&fight, INPUT_KICK, INPUT_RIGHT), HIT);
	assert_int_equal(fight.fighters[1].combo, 2);
}

static void equal_blows_at_once_knock_both_out_and_nobody_wins(void **state)
{
	struct fight fight = facing_off(150);
	fight.fighters[0].health = fight.fighters[1].health = 1;
	hold(&fight, INPUT_PUNCH, INPUT_PUNCH, 5 * TICK_RATE);
	assert_int_equal(fight.round, 2);
	assert_int_equal(fight.fighters[0].wins + fight.fighters[1].wins, 0);
}

static void when_time_runs_out_the_healthier_wins(void **state)
{
	struct fight fight = facing_off(300);
	fight.fighters[0].health--;
	hold(&fight, 0, 0, ROUND_TICKS - 1);
	assert_int_equal(fight.phase, FIGHTING);
	hold(&fight, 0, 0, 3 * TICK_RATE);
	assert_int_equal(fight.fighters[1].wins, 1);
}

static void a_copy_replays_the_same_after_a_wrong_guess(void **state)
{
	enum {
		WINDOW = 12
	};
	tl_random random = { 1 };
	struct fight straight = facing_off(200), rolled = straight;
	unsigned inputs[WINDOW][2], held[2] = { 0 };
	int wrong_guesses = 0;
	for (int window = 0; window < 1000 && straight.phase != FINISHED; window++) {
		unsigned char saved[sizeof rolled];
		memcpy(saved, &rolled, sizeof saved);
		for (int i = 0; i < WINDOW; i++) {
			mash(&random, held);
			memcpy(inputs[i], held, sizeof held);
			straight = fight_step(&roster, straight, held);
			hold(&rolled, held[0], inputs[0][1], 1);
		}
		wrong_guesses += rolled.fighters[1].at.x != straight.fighters[1].at.x;
		memcpy(&rolled, saved, sizeof saved);
		for (int i = 0; i < WINDOW; i++)
			rolled = fight_step(&roster, rolled, inputs[i]);
		assert_memory_equal(&rolled, &straight, sizeof rolled);
	}
	assert_true(wrong_guesses > 20 && straight.round > 1);
}

static void fighters_stay_on_the_stage_and_in_one_picture(void **state)
{
	tl_random random = { 2 };
	unsigned held[2] = { 0 };
	struct fight fight = facing_off(200);
	hold(&fight, INPUT_LEFT, INPUT_RIGHT, 300);
	for (int tick = 0; tick < 20000; tick++) {
		mash(&random, held);
		fight = fight.phase == FINISHED ? facing_off(200)
						: fight_step(&roster, fight, held);
		assert_true(fabsf(fight.fighters[0].at.x - fight.fighters[1].at.x) < 800);
		for (int side = 0; side < 2; side++)
			assert_true(
				tl_rect_contains((tl_rect){ 60, 0, STAGE_WIDTH - 120, FLOOR + 1 },
						 fight.fighters[side].at));
	}
}

static void one_who_is_felled_in_the_corner_lies_wholly_on_the_stage(void **state)
{
	struct fight fight = facing_off(150);
	struct fighter *victim = &fight.fighters[1];
	hold(&fight, INPUT_RIGHT, INPUT_RIGHT, 10 * TICK_RATE);
	victim->health = 1;
	assert_int_equal(strike(&fight, INPUT_KICK, 0), HIT);
	hold(&fight, 0, 0, 2 * TICK_RATE);
	assert_int_equal(victim->action, LIE);
	tl_figure body = fighter_figure(victim, roster.sheets[1]);
	int rightmost = 0;
	for (int x = STAGE_WIDTH - 100; x < STAGE_WIDTH + 100; x++)
		for (int y = FLOOR - 100; y < FLOOR; y++)
			rightmost = tl_figure_alpha(body, tl_xy(x, y)) ? x : rightmost;
	assert_in_range(rightmost, STAGE_WIDTH - 50, STAGE_WIDTH);
}

static void a_better_computer_usually_wins(void **state)
{
	for (enum skill skill = NORMAL; skill <= HARD; skill++) {
		int wins = 0;
		for (int seed = 0; seed < 20; seed++) {
			struct computer players[2] = { { { seed }, .skill = skill },
						       { { seed + 99 }, .skill = skill - 1 } };
			struct fight fight = fight_begin(&roster);
			while (fight.phase != FINISHED) {
				unsigned first = computer_play(&players[0], &fight, 0);
				hold(&fight, first, computer_play(&players[1], &fight, 1), 1);
			}
			wins += fight.winner == 0;
		}
		assert_in_range(wins, 14, 20);
	}
}

static void a_deserted_match_is_lost_and_then_the_title_plays(void **state)
{
	struct match match = { .skill = HARD, .streak = 3 };
	match_begin(&match, &roster, 1);
	while (match.fight.phase != FINISHED)
		match_update(&match, &roster, (unsigned[]){ INPUT_PUNCH, 0 }, 0);
	assert_int_equal(match.fight.winner, 1);
	assert_int_equal(match.streak + match.wins, 0);
	for (int tick = 0; tick < (DESERTED_SECONDS + 10) * TICK_RATE; tick++)
		match_update(&match, &roster, (unsigned[]){ 0, 0 }, (float)tick / TICK_RATE);
	assert_int_equal(match.people, 0);
	assert_true(match.fight.fighters[0].health + match.fight.fighters[1].health <
		    2 * FULL_HEALTH);
}

static void a_rematch_waits_for_both_and_each_win_counts_once(void **state)
{
	struct bout bout = bout_begin(&roster);
	bout.fight = facing_off(400);
	bout.fight.fighters[1].wins = ROUNDS_TO_WIN - 1;
	bout.fight.fighters[0].health = 0;
	bout = bout_step(&roster, bout, (uint8_t[]){ INPUT_REMATCH, INPUT_REMATCH });
	for (int tick = 0; tick < 10 * TICK_RATE; tick++)
		bout = bout_step(&roster, bout, (uint8_t[]){ 0, tick == 400 ? INPUT_REMATCH : 0 });
	assert_int_equal(bout.fight.phase, FINISHED);
	bout = bout_step(&roster, bout, (uint8_t[]){ INPUT_REMATCH, 0 });
	struct bout expected = bout_begin(&roster);
	expected.matches_won[1] = 1;
	assert_memory_equal(&bout, &expected, sizeof bout);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_move_has_a_clip_and_only_attacks_have_hit_boxes),
		cmocka_unit_test(a_blow_lands_once_freezes_both_and_knocks_back),
		cmocka_unit_test(what_an_attack_does_depends_on_range_and_guard),
		cmocka_unit_test(a_flying_kick_goes_over_a_low_guard),
		cmocka_unit_test(a_punch_chains_into_a_kick_that_cannot_be_blocked),
		cmocka_unit_test(equal_blows_at_once_knock_both_out_and_nobody_wins),
		cmocka_unit_test(when_time_runs_out_the_healthier_wins),
		cmocka_unit_test(a_copy_replays_the_same_after_a_wrong_guess),
		cmocka_unit_test(fighters_stay_on_the_stage_and_in_one_picture),
		cmocka_unit_test(one_who_is_felled_in_the_corner_lies_wholly_on_the_stage),
		cmocka_unit_test(a_better_computer_usually_wins),
		cmocka_unit_test(a_deserted_match_is_lost_and_then_the_title_plays),
		cmocka_unit_test(a_rematch_waits_for_both_and_each_win_counts_once),
	};
	return cmocka_run_group_tests(tests, load_roster, free_roster);
}
