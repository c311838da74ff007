/* Whole matches in memory, on a pretended network whose time is counted in ticks. */
#include "support/test.h"

#include "net/rollback/session.h"
#include "toy.h"

#define SEED 77
#define HORIZON 64
#define PACKETS_A_TICK 512

struct flight {
	int from, to;
	size_t size;
	uint8_t *bytes;
};

struct conditions {
	int players, window;
	size_t input_size;
	int latency, jitter, loss_percent;
};

struct machine {
	struct session session;
	struct toy toy;
	bool running;
	int idle_ticks; /* updates that ran no tick */
};

static struct world {
	struct conditions is;
	tl_random random;
	int now;
	int delays[TL_NET_MAX_PLAYERS];
	struct machine machines[TL_NET_MAX_PLAYERS];
	int counts[HORIZON];
	struct flight flights[HORIZON][PACKETS_A_TICK];
} world;

static struct session *session_of(int player)
{
	return &world.machines[player].session;
}

static void step(void *data, const tl_rollback_tick *tick)
{
	struct machine *machine = data;
	machine->session.timeline.game.step(&machine->toy, tick);
}

static void post(void *data, int to, const uint8_t *bytes, size_t size, bool reliable)
{
	assert_in_range(size, 1, TL_NET_MAX_UNRELIABLE);
	if (!reliable && tl_random_int(&world.random, 1, 100) <= world.is.loss_percent)
		return;
	int due =
		(world.now + world.is.latency + tl_random_int(&world.random, 0, world.is.jitter)) %
		HORIZON;
	assert_true(world.counts[due] < PACKETS_A_TICK);
	world.flights[due][world.counts[due]++] =
		(struct flight){ ((struct machine *)data)->session.me, to, size,
				 memcpy(malloc(size), bytes, size) };
}

static int end_world(void **state)
{
	for (int due = 0; due < HORIZON; due++)
		for (int i = 0; i < world.counts[due]; i++)
			free(world.flights[due][i].bytes);
	for (int player = 0; player < world.is.players; player++)
		timeline_finish(&session_of(player)->timeline);
	memset(&world, 0, sizeof world);
	return 0;
}

static void begin_world(struct conditions conditions, uint64_t seed)
{
	end_world(NULL);
	world.is = conditions;
	world.random.state = seed;
	for (int player = 0; player < conditions.players; player++) {
		struct machine *machine = &world.machines[player];
		tl_rollback_options game = toy_options(&machine->toy, conditions.input_size);
		game.seed = SEED;
		game.window = conditions.window;
		game.delay = world.delays[player] = (int)(seed + player) % 4;
		session_init(&machine->session, &game, player, (1u << conditions.players) - 1,
			     (struct session_hooks){ step, post, machine });
		machine->running = true;
	}
}

static void update(int player)
{
	struct machine *machine = &world.machines[player];
	const struct timeline *timeline = &machine->session.timeline;
	uint8_t input[TL_ROLLBACK_MAX_INPUT];
	toy_input(player, timeline->ticks - machine->toy.first_tick, world.is.input_size, input);
	machine->idle_ticks += !session_update(&machine->session, input);
	assert_in_range(timeline->ticks - timeline_settled(timeline), 0, world.is.window);
}

static void pass(int ticks)
{
	for (; ticks > 0; ticks--, world.now++) {
		int due = world.now % HORIZON;
		for (int i = 0; i < world.counts[due]; i++) {
			struct flight *flight = &world.flights[due][i];
			session_receive(session_of(flight->to), flight->from,
					READER(flight->bytes, flight->size));
			free(flight->bytes);
		}
		world.counts[due] = 0;
		for (int player = 0; player < world.is.players; player++)
			if (world.machines[player].running)
				update(player);
	}
}

static void check_all(uint64_t least_agreed)
{
	for (int player = 0; player < world.is.players; player++) {
		if (!world.machines[player].running)
			continue;
		assert_int_equal(session_of(player)->differing, 0);
		assert_in_range(session_of(player)->agreed - world.machines[player].toy.first_tick,
				least_agreed, world.now);
		toy_check(&world.machines[player].toy, SEED, world.delays);
	}
}

static void two_to_eight_players_on_a_bad_network_match_a_plain_run(void **state)
{
	for (int players = 2; players <= TL_NET_MAX_PLAYERS; players++) {
		begin_world((struct conditions){ players, 30, players, 6, 4, 10 }, players);
		pass(players == 2 ? 2500 : 400);
		check_all(world.now * 8 / 10);
		for (int player = 0; player < players; player++) {
			const struct toy *toy = &world.machines[player].toy;
			assert_int_equal(toy->players[toy->settled - 1], (1u << players) - 1);
			assert_true(session_of(player)->timeline.repeated > 100);
		}
	}
}

static void the_limits_of_window_input_and_loss_all_get_on(void **state)
{
	begin_world((struct conditions){ 3, 1, 1, 2, 2, 30 }, 1);
	pass(600);
	check_all(50);
	begin_world(
		(struct conditions){ 3, TL_ROLLBACK_MAX_WINDOW, TL_ROLLBACK_MAX_INPUT, 25, 10, 60 },
		2);
	pass(400);
	check_all(150);
}

static void loss_costs_no_round_trip(void **state)
{
	/* A packet that had to be asked for again would come after 18 ticks, past the window. */
	begin_world((struct conditions){ 2, 12, 1, 6, 0, 10 }, 3);
	pass(2000);
	for (int player = 0; player < 2; player++)
		assert_int_equal(world.machines[player].idle_ticks, 0);
}

static void a_silent_player_holds_the_rest_at_the_window_until_they_are_back(void **state)
{
	begin_world((struct conditions){ 3, 8, 2, 2, 0, 0 }, 4);
	pass(100);
	world.machines[2].running = false;
	pass(2000);
	for (int player = 0; player < 2; player++) {
		assert_int_equal(session_of(player)->timeline.ticks, 100 + world.delays[2] + 8);
		assert_int_equal(session_of(player)->waiting_for, just(2));
	}
	world.machines[2].running = true;
	pass(200);
	check_all(270);
}

static void leavers_go_in_the_same_tick_everywhere(void **state)
{
	for (uint64_t seed = 0; seed < 4; seed++) {
		begin_world((struct conditions){ 6, 20, 2, 3, 5, 25 }, seed);
		for (int leaver = 1; leaver < 6; leaver += 2) {
			pass(tl_random_int(&world.random, 0, 60));
			world.machines[leaver].running = false;
			pass(tl_random_int(&world.random, 0, 2) * 10);
			session_lose(session_of(TL_NET_HOST), leaver);
		}
		uint64_t last_leaving = session_of(TL_NET_HOST)->timeline.ticks;
		pass(150);
		check_all(last_leaving + 60);
		const unsigned *hosts = world.machines[0].toy.players;
		assert_int_equal(hosts[last_leaving + 59], just(0) | just(2) | just(4));
		for (int player = 2; player < 6; player += 2)
			assert_memory_equal(world.machines[player].toy.players, hosts,
					    (last_leaving + 60) * sizeof *hosts);
	}
}

static void everyone_is_told_the_first_tick_that_differs_and_whose_it_is(void **state)
{
	for (uint64_t seed = 0; seed < 5; seed++) {
		begin_world((struct conditions){ 5, 20, 1, 3, 8, 30 }, seed);
		world.machines[3].toy.faulty_tick = 50 + seed;
		world.machines[1].toy.faulty_tick = 51 + seed;
		pass(200);
		for (int player = 0; player < 5; player++) {
			assert_int_equal(session_of(player)->agreed, 50 + seed);
			assert_int_equal(session_of(player)->differing, just(3));
			assert_true(session_of(player)->timeline.ticks < 150);
		}
	}
}

static int spread(void)
{
	int64_t least = INT64_MAX, most = 0;
	for (int player = 0; player < world.is.players; player++) {
		int64_t ticks = (int64_t)session_of(player)->timeline.ticks;
		least = ticks < least ? ticks : least;
		most = ticks > most ? ticks : most;
	}
	return (int)(most - least);
}

static void those_who_start_early_wait_for_the_last_and_then_nobody_waits(void **state)
{
	for (int late = 0; late < 3; late++) {
		begin_world((struct conditions){ 3, 60, 1, 6, 2, 10 }, late);
		world.machines[late].running = false;
		pass(20);
		world.machines[late].running = true;
		pass(400);
		assert_in_range(spread(), 0, 1);
		uint64_t before = session_of(0)->timeline.ticks;
		pass(1000);
		assert_in_range(session_of(0)->timeline.ticks - before, 998, 1000);
	}
}

static void a_clock_that_is_two_percent_fast_stays_within_a_few_ticks(void **state)
{
	for (int fast = 0; fast < 2; fast++) {
		begin_world((struct conditions){ 2, 60, 1, 6, 2, 10 }, fast);
		for (int round = 0; round < 40; round++) {
			pass(50);
			update(fast);
			assert_in_range(spread(), 0, 4);
		}
		assert_in_range(world.machines[!fast].idle_ticks, 0, 2);
	}
}

/* A multiple of the window plus one, so that the first state is where it is looked for. */
static void begin_at(uint64_t tick)
{
	for (int player = 0; player < world.is.players; player++) {
		struct session *session = session_of(player);
		world.machines[player].toy.first_tick = session->serial = session->agreed = tick;
		session->timeline.ticks = session->timeline.checksums.count = tick;
		for (int other = 0; other < world.is.players; other++) {
			session->timeline.inputs[other].count += tick;
			session->contacts[other].checksums.count = tick;
		}
	}
}

/* At 60 ticks a second, a year is just short of 31 bits. At 1000 it has 35. */
static void a_match_goes_on_as_its_ticks_outgrow_31_32_and_35_bits(void **state)
{
	static const int bits[] = { 31, 32, 35 };
	for (int i = 0; i < 3; i++) {
		begin_world((struct conditions){ 8, 31, 2, 6, 4, 10 }, i);
		begin_at((UINT64_C(1) << bits[i]) - 128);
		pass(300);
		check_all(240);
	}
}

static void spoil(struct flight *flight)
{
	tl_random *random = &world.random;
	int how = tl_random_int(random, 0, 9);
	if (how == 0)
		flight->size = tl_random_int(random, 0, (int)flight->size);
	for (size_t i = 0; i < flight->size; i++)
		if (how == 1 || (how == 2 && tl_random_int(random, 0, 7) == 0))
			flight->bytes[i] = tl_random_bits(random);
}

/* `update` and the toy assert the window and the order of settling. The sanitizers do the rest. */
static void spoilt_packets_never_take_a_match_out_of_its_bounds(void **state)
{
	for (uint64_t seed = 0; seed < 30; seed++) {
		begin_world((struct conditions){ 3, 10, 1 + seed % 4, 1, 1, 0 }, seed);
		for (int tick = 0; tick < 60; tick++) {
			int due = world.now % HORIZON;
			for (int i = 0; i < world.counts[due]; i++)
				spoil(&world.flights[due][i]);
			pass(1);
		}
		for (int player = 0; player < 3; player++) {
			const struct session *session = session_of(player);
			assert_true(session->agreed <= timeline_settled(&session->timeline));
			FOR_PLAYERS (other, EVERY_PLAYER)
				assert_true(session->timeline.inputs[other].count <
					    session->agreed + STREAM_HISTORY);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(two_to_eight_players_on_a_bad_network_match_a_plain_run),
		cmocka_unit_test(the_limits_of_window_input_and_loss_all_get_on),
		cmocka_unit_test(loss_costs_no_round_trip),
		cmocka_unit_test(a_silent_player_holds_the_rest_at_the_window_until_they_are_back),
		cmocka_unit_test(leavers_go_in_the_same_tick_everywhere),
		cmocka_unit_test(everyone_is_told_the_first_tick_that_differs_and_whose_it_is),
		cmocka_unit_test(those_who_start_early_wait_for_the_last_and_then_nobody_waits),
		cmocka_unit_test(a_clock_that_is_two_percent_fast_stays_within_a_few_ticks),
		cmocka_unit_test(a_match_goes_on_as_its_ticks_outgrow_31_32_and_35_bits),
		cmocka_unit_test(spoilt_packets_never_take_a_match_out_of_its_bounds),
	};
	return cmocka_run_group_tests(tests, NULL, end_world);
}
