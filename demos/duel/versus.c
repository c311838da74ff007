#include "versus.h"

#include <inttypes.h>
#include <string.h>

/* A blow that a rollback moves by less than this is the same blow. */
#define SAME_BLOW_TICKS 6

bool versus_init(struct versus *versus, tl_app *app, const struct roster *roster,
		 const struct sounds *sounds)
{
	*versus = (struct versus){ .app = app, .roster = roster, .sounds = sounds };
	versus->by_computer = tl_flag(app, "computer");
	versus->computer.skill = HARD;
	versus->computer.random.state = tl_random_bits(tl_app_random(app));
	if (!tl_flag_int(app, "delay", &versus->delay, 0, TL_ROLLBACK_MAX_DELAY) ||
	    !tl_flag_int(app, "rewind", &versus->window, 1, TL_ROLLBACK_MAX_WINDOW))
		return false;
	if (tl_flag(app, "delay") && versus->delay == 0)
		versus->delay = -1; /* in the options, 0 asks for the default */
	versus->journal = tl_flag(app, "journal");
	return true;
}

static void step(void *data, const tl_rollback_tick *tick)
{
	struct versus *versus = data;
	struct fight before = versus->bout.fight;
	versus->bout = bout_step(versus->roster, versus->bout, tick->inputs);
	sounds_play(versus->sounds, versus->app, &before, &versus->bout.fight);
	for (int side = 0; side < 2; side++) {
		const struct blow *blow = &versus->bout.fight.blows[side];
		if (blow->outcome != MISSED && tick->number >= versus->no_news_before[side]) {
			versus->news[side] = *blow;
			versus->no_news_before[side] = tick->number + SAME_BLOW_TICKS;
		}
	}
}

/* Only now is a win sure. */
static void settle(void *data, const tl_rollback_tick *tick, const void *state, size_t size)
{
	struct versus *versus = data;
	const struct bout *bout = state;
	const uint8_t *inputs = tick->inputs;
	if (bout->matches_won[versus->side] > versus->settled_wins && !versus->by_computer)
		tl_save_int(versus->app, "network-wins",
			    tl_saved_int(versus->app, "network-wins", 0) + 1);
	versus->settled_wins = bout->matches_won[versus->side];
	if (versus->journal)
		printf("%" PRIu64 " %d %d %08" PRIx32 "\n", tick->number, inputs[0], inputs[1],
		       bout_checksum(bout));
}

bool versus_begin(struct versus *versus, tl_net *net)
{
	versus->bout = bout_begin(versus->roster);
	versus->side = tl_net_me(net) != TL_NET_HOST;
	versus->input = versus->stalled_ticks = versus->settled_wins = 0;
	versus->no_news_before[0] = versus->no_news_before[1] = 0;
	versus->rollback = tl_rollback_create(net, &(tl_rollback_options){
							   .data = versus,
							   .step = step,
							   .settle = settle,
							   .input_size = sizeof versus->input,
							   .state = &versus->bout,
							   .state_size = sizeof versus->bout,
							   .delay = versus->delay,
							   .window = versus->window,
						   });
	return versus->rollback != NULL;
}

void versus_end(struct versus *versus)
{
	const tl_rollback_info *info = tl_rollback_get_info(versus->rollback);
	if (versus->rollback && versus->journal)
		fprintf(stderr, "duel: %" PRIu64 " ticks ran, and %" PRIu64 " ran again.\n",
			info->ticks, info->repeated);
	tl_rollback_destroy(versus->rollback);
	versus->rollback = NULL;
}

static unsigned let_computer_play(struct versus *versus)
{
	const struct fight *fight = &versus->bout.fight;
	if (fight->phase == FINISHED)
		return fight->phase_ticks > TICK_RATE ? INPUT_REMATCH : 0;
	return computer_play(&versus->computer, fight, versus->side);
}

void versus_update(struct versus *versus, unsigned held)
{
	versus->news[0] = versus->news[1] = (struct blow){ .outcome = MISSED };
	/* A tap in a tick that the match sits out is kept for the next. */
	versus->input &= INPUT_BUTTONS | INPUT_REMATCH;
	versus->input |= versus->by_computer ? let_computer_play(versus) : held;
	bool taken = tl_rollback_update(versus->rollback, &versus->input);
	versus->stalled_ticks = taken ? 0 : versus->stalled_ticks + 1;
	if (taken)
		versus->input = 0;
	if (versus->journal)
		fflush(stdout);
}

struct fight versus_show(const struct versus *versus)
{
	struct fight fight = versus->bout.fight;
	memcpy(fight.blows, versus->news, sizeof fight.blows);
	return fight;
}
