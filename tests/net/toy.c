#include "toy.h"

#include "support/test.h"

static uint64_t fold(uint64_t state, const uint8_t *inputs, size_t size, unsigned players,
		     tl_random *random)
{
	for (size_t i = 0; i < TL_NET_MAX_PLAYERS * size; i++)
		state = (state ^ state >> 29 ^ inputs[i]) * 0x100000001b3;
	/* So that a wrong guess also draws a different count of numbers. */
	if (state & 1024)
		state += tl_random_bits(random);
	return state + players;
}

static void step(void *data, const tl_rollback_tick *tick)
{
	struct toy *toy = data;
	toy->state = fold(toy->state, tick->inputs, toy->input_size, tick->players, tick->random);
	toy->state += toy->faulty_tick && tick->number == toy->faulty_tick;
}

static void settle(void *data, const tl_rollback_tick *tick, const void *state, size_t size)
{
	struct toy *toy = data;
	assert_int_equal(tick->number, toy->first_tick + toy->settled);
	assert_int_equal(size, sizeof toy->state);
	if (toy->settled < TOY_TICKS) {
		toy->states[toy->settled] = *(const uint64_t *)state;
		toy->players[toy->settled] = tick->players;
	}
	toy->settled++;
}

tl_rollback_options toy_options(struct toy *toy, size_t input_size)
{
	*toy = (struct toy){ .input_size = input_size };
	return (tl_rollback_options){ .data = toy,
				      .step = step,
				      .settle = settle,
				      .input_size = input_size,
				      .state = &toy->state,
				      .state_size = sizeof toy->state };
}

void toy_input(int player, uint64_t tick, size_t size, void *input)
{
	tl_random random = { (tick / (1 + 3 * player)) << 8 | player };
	for (size_t i = 0; i < size; i++)
		((uint8_t *)input)[i] = tl_random_bits(&random);
}

void toy_check(const struct toy *toy, uint64_t seed, const int delays[TL_NET_MAX_PLAYERS])
{
	tl_random random = { seed };
	uint64_t state = 0;
	for (uint64_t tick = 0; tick < toy->settled && tick < TOY_TICKS; tick++) {
		uint8_t inputs[TL_NET_MAX_PLAYERS * TL_ROLLBACK_MAX_INPUT] = { 0 };
		for (int player = 0; player < TL_NET_MAX_PLAYERS; player++)
			if (toy->players[tick] >> player & 1 && tick >= (uint64_t)delays[player])
				toy_input(player, tick - delays[player], toy->input_size,
					  inputs + player * toy->input_size);
		state = fold(state, inputs, toy->input_size, toy->players[tick], &random);
		if (state != toy->states[tick])
			fail_msg("tick %d differs from the plain run", (int)tick);
	}
}
