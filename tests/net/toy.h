/* A game in which every input, and every player's presence, changes all that follows. */
#pragma once

#include <tearless/rollback.h>

#define TOY_TICKS 4096

struct toy {
	uint64_t state;
	size_t input_size;
	uint64_t faulty_tick; /* in which this machine goes wrong. 0 for none */
	uint64_t first_tick;  /* from which `settled` counts */

	/* What `settle` was told. */
	uint64_t settled;
	uint64_t states[TOY_TICKS];
	unsigned players[TOY_TICKS];
};

tl_rollback_options toy_options(struct toy *toy, size_t input_size);
/* What a player holds in a tick. It changes every few. */
void toy_input(int player, uint64_t tick, size_t size, void *input);
/*
 * Asserts that each settled tick equals that of a plain run, with no rollback, in which each player
 * holds nothing for `delay` ticks and then their toy_input, until `toy` saw them leave.
 */
void toy_check(const struct toy *toy, uint64_t seed, const int delays[TL_NET_MAX_PLAYERS]);
