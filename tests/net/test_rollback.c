/* Rollback through its public calls: on real sockets, as a sync test, and inside an app. */
#include "party.h"

#include <tearless/game.h>
#include <tearless/save.h>

#include "loop/app.h"
#include "support/allocations.h"
#include "toy.h"

#define SEED 5

static struct toy toys[PARTY_SIZE];
static tl_rollback *matches[PARTY_SIZE];
static const int usual_delays[TL_NET_MAX_PLAYERS] = { 2, 2, 2, 2 };

static const tl_rollback_info *info(int member)
{
	return tl_rollback_get_info(matches[member]);
}

static void quit(int member)
{
	tl_rollback_destroy(matches[member]);
	matches[member] = NULL;
}

static void enter(int member, size_t input_size)
{
	quit(member);
	tl_rollback_options options = toy_options(&toys[member], input_size);
	options.seed = SEED + member;
	matches[member] = tl_rollback_create(party[member].net, &options);
	assert_non_null(matches[member]);
}

static bool play(void)
{
	for (int member = 0; member < PARTY_SIZE; member++) {
		uint8_t input[TL_ROLLBACK_MAX_INPUT];
		toy_input(member, info(member)->ticks, sizeof input, input);
		tl_rollback_update(matches[member], input);
	}
	return true;
}

static int end(void **state)
{
	party_end(state);
	for (int member = 0; member < PARTY_SIZE; member++)
		quit(member);
	return 0;
}

static void guests_may_be_ready_before_or_after_the_host_and_play_again(void **state)
{
	party_gather(3, &party_options);
	for (int round = 0; round < 2; round++) {
		enter(1, 4);
		party_poll();
		assert_false(tl_rollback_update(matches[1], NULL));
		assert_int_equal(info(1)->status, TL_ROLLBACK_STARTING);
		enter(0, 4);
		AWAIT(play() && info(1)->waiting_for == 1 << 2);
		enter(2, 4);
		AWAIT(play() && info(1)->agreed > 100 && info(2)->agreed > 100);
		for (int member = 0; member < 3; member++)
			toy_check(&toys[member], SEED, usual_delays);
		quit(0);
		AWAIT(info(1)->status == TL_ROLLBACK_ENDED && info(2)->status == TL_ROLLBACK_ENDED);
		assert_string_equal(info(2)->text, "The host has ended the match.");
	}
}

static void a_match_goes_on_without_leavers_admits_nobody_and_ends_with_the_host(void **state)
{
	party_gather(4, &party_options);
	for (int member = 0; member < 4; member++)
		enter(member, 1);
	AWAIT(play() && info(3)->agreed > 20);
	quit(1);
	party_leave(2);
	assert_int_equal(info(2)->status, TL_ROLLBACK_ENDED);
	party[9].net = tl_net_join_with(NULL, tl_net_address(party[0].net), &party_options);
	AWAIT(play() && info(3)->agreed > 100 && party[9].counts[TL_NET_CLOSED]);
	assert_int_equal(party[9].last[TL_NET_CLOSED].cause, TL_NET_LOCKED);
	assert_int_equal(toys[3].players[100], 1 | 1 << 3);
	toy_check(&toys[3], SEED, usual_delays);
	party_leave(0);
	AWAIT(info(3)->status == TL_ROLLBACK_ENDED);
	assert_string_equal(info(3)->text, "The host has left.");
}

static void a_desync_is_reported_even_if_the_host_then_quits(void **state)
{
	party_gather(2, &party_options);
	enter(0, 1);
	enter(1, 1);
	toys[1].faulty_tick = 33;
	AWAIT(play() && info(0)->status == TL_ROLLBACK_DESYNC);
	quit(0);
	AWAIT(info(1)->status != TL_ROLLBACK_PLAYING);
	assert_int_equal(info(1)->agreed, 33);
	assert_string_equal(info(1)->text,
			    "Desync at tick 33: player 2's game differs from the host's.");
}

static void a_guest_with_other_inputs_is_told_and_holds_nobody_up(void **state)
{
	party_gather(2, &party_options);
	enter(0, 1);
	enter(1, 2);
	AWAIT(play() && info(0)->agreed > 50);
	assert_contains(info(1)->text, "The host's inputs have 1 bytes, and ours 2");
}

/* A state that grows, is saved by callbacks, and can be made to leave something out. */
static struct tally {
	uint8_t items[200];
	size_t count, claimed_size;
	int unsaved, forgetful_tick, litter;
} tally;

static void tally_step(void *data, const tl_rollback_tick *tick)
{
	const uint8_t *inputs = tick->inputs;
	tally.unsaved += tally.forgetful_tick && tick->number == (uint64_t)tally.forgetful_tick;
	tally.items[tally.count++] = inputs[0] + inputs[1] + tally.unsaved;
}

static size_t tally_save(void *data, void *bytes, size_t room)
{
	if (tally.count + 1 <= room) {
		memcpy(bytes, tally.items, tally.count);
		((uint8_t *)bytes)[tally.count] = tally.litter ? tally.litter++ : 0;
	}
	return tally.claimed_size ? tally.claimed_size : tally.count + 1;
}

static void tally_restore(void *data, const void *bytes, size_t size)
{
	tally.count = size - 1;
	memcpy(tally.items, bytes, tally.count);
}

static uint32_t tally_checksum(void *data)
{
	return tally.count ? tally.items[tally.count - 1] : 0;
}

static void test_tally(struct tally start, uint32_t (*checksum)(void *))
{
	tally = start;
	quit(0);
	matches[0] = tl_rollback_create_test(NULL, 2,
					     &(tl_rollback_options){ .step = tally_step,
								     .input_size = 1,
								     .save = tally_save,
								     .restore = tally_restore,
								     .checksum = checksum });
	for (int tick = 0; tick < 100; tick++)
		tl_rollback_update(matches[0], (uint8_t[]){ tick, 1 });
}

static void a_sync_test_passes_a_sound_game_and_stops_a_forgetful_one_at_once(void **state)
{
	test_tally((struct tally){ 0 }, NULL);
	assert_int_equal(info(0)->status, TL_ROLLBACK_PLAYING);
	assert_int_equal(tally.count, 100);
	assert_int_equal(tally.items[99], 100);
	assert_true(info(0)->repeated > 1000);

	test_tally((struct tally){ .forgetful_tick = 40 }, NULL);
	assert_int_equal(info(0)->status, TL_ROLLBACK_DESYNC);
	assert_int_equal(info(0)->ticks, 41);
	assert_contains(info(0)->text, "not in its state");
}

static void a_games_own_checksum_overlooks_litter_but_not_a_fault(void **state)
{
	test_tally((struct tally){ .litter = 1 }, NULL);
	assert_int_equal(info(0)->status, TL_ROLLBACK_DESYNC);
	test_tally((struct tally){ .litter = 1 }, tally_checksum);
	assert_int_equal(info(0)->status, TL_ROLLBACK_PLAYING);
	test_tally((struct tally){ .forgetful_tick = 40 }, tally_checksum);
	assert_int_equal(info(0)->status, TL_ROLLBACK_DESYNC);
}

static void bad_options_and_a_state_past_the_limit_are_refused(void **state)
{
	test_tally((struct tally){ .claimed_size = TL_ROLLBACK_MAX_STATE + 1 }, NULL);
	assert_contains(info(0)->text, "the game's state has 67108865 bytes");
	tl_rollback_options good = toy_options(&toys[0], 1), bad[6];
	for (int i = 0; i < 6; i++)
		bad[i] = good;
	bad[0].step = NULL;
	bad[1].state = NULL;
	bad[2].save = tally_save;
	bad[3].input_size = TL_ROLLBACK_MAX_INPUT + 1;
	bad[4].delay = TL_ROLLBACK_MAX_DELAY + 1;
	bad[5].window = TL_ROLLBACK_MAX_WINDOW + 1;
	for (int i = 0; i < 6; i++)
		assert_null(tl_rollback_create_test(NULL, 2, &bad[i]));
	assert_null(tl_rollback_create_test(NULL, 9, &good));
	assert_null(tl_rollback_create(NULL, &good));
	party_gather(1, &party_options);
	enter(0, 1);
	assert_null(tl_rollback_create(party[0].net, &good));
	assert_contains(tl_error(), "has one already");
}

static void app_step(void *app, const tl_rollback_tick *tick)
{
	const struct rollback_step *told = &((tl_app *)app)->rollback;
	assert_true(told->running && told->again == tick->again && told->tick == tick->number);
	assert_int_equal(told->settled, info(0)->settled);
	toys[0].state += tl_random_bits(tl_app_random(app));
	toys[0].state += tl_random_bits(tick->random);
	assert_false(tl_save_int(app, "guess", 1));
}

static void app_settle(void *app, const tl_rollback_tick *tick, const void *state, size_t size)
{
	assert_true(tl_save_int(app, "settled", (int64_t)tick->number + 1));
}

static bool app_start(tl_app *app, void *data)
{
	tl_rollback_options options = toy_options(&toys[0], 1);
	options.data = app;
	options.step = app_step;
	options.settle = app_settle;
	matches[0] = tl_rollback_create_test(app, 1, &options);
	return tl_net_host(app, ANY_PORT) != NULL;
}

static void app_update(tl_app *app, void *data, float dt)
{
	tl_random before = *tl_app_random(app);
	assert_true(tl_rollback_update(matches[0], NULL));
	assert_int_equal(info(0)->status, TL_ROLLBACK_PLAYING);
	assert_int_equal(tl_app_random(app)->state, before.state);
	assert_false(app->rollback.running);
	assert_int_equal(tl_saved_int(app, "guess", 0), 0);
	assert_int_equal(tl_saved_int(app, "settled", 0), info(0)->settled);
	assert_true(app->game.update_when_away || tl_app_tick(app) == 0);
}

static void in_an_app_random_numbers_roll_back_and_only_settled_ticks_save(void **state)
{
	static char words[][16] = { "toy", "--backend", "headless", "--frames", "15" };
	char *argv[] = { words[0], words[1], words[2], words[3], words[4], NULL };
	tl_game game = { "toy", .width = 8, .height = 8, .start = app_start, .update = app_update };
	assert_int_equal(tl_run(5, argv, &game), 0);
	assert_int_equal(info(0)->settled, 4);
}

#define match_test(name) cmocka_unit_test_teardown(name, end)

static bool host_a_match(void *options)
{
	tl_net *net = tl_net_host_with(NULL, ANY_PORT, &party_options);
	tl_rollback *match = net ? tl_rollback_create(net, options) : NULL;
	for (int tick = 0; tick < 3; tick++)
		tl_rollback_update(match, NULL);
	bool plays = tl_rollback_get_info(match)->status == TL_ROLLBACK_PLAYING;
	if (match && !plays)
		tl_fail("%s", tl_rollback_get_info(match)->text);
	tl_rollback_destroy(match);
	tl_net_destroy(net);
	return plays;
}

static void stand_still(void *data, const tl_rollback_tick *tick)
{
}

static void a_match_that_is_short_of_memory_or_has_too_large_a_state_says_so(void **state)
{
	int value = 0;
	tl_rollback_options options = {
		.step = stand_still, .input_size = 1, .state = &value, .state_size = sizeof value
	};
	refuse_each_allocation(host_a_match, &options);
	options.state_size = TL_ROLLBACK_MAX_STATE + 1;
	assert_refused_within(8, "the most is", host_a_match, &options);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_match_that_is_short_of_memory_or_has_too_large_a_state_says_so),
		match_test(guests_may_be_ready_before_or_after_the_host_and_play_again),
		match_test(a_match_goes_on_without_leavers_admits_nobody_and_ends_with_the_host),
		match_test(a_desync_is_reported_even_if_the_host_then_quits),
		match_test(a_guest_with_other_inputs_is_told_and_holds_nobody_up),
		match_test(a_sync_test_passes_a_sound_game_and_stops_a_forgetful_one_at_once),
		match_test(a_games_own_checksum_overlooks_litter_but_not_a_fault),
		match_test(bad_options_and_a_state_past_the_limit_are_refused),
		match_test(in_an_app_random_numbers_roll_back_and_only_settled_ticks_save),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
