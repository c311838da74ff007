#include "input/players.h"
#include "recorder.h"

static void plug(struct players *players, struct pad_claim *pad, const char *name, const char *port,
		 const char *serial)
{
	static int node;
	*pad = (struct pad_claim){ 0 };
	snprintf(pad->identity.name, sizeof pad->identity.name, "%s", name);
	snprintf(pad->identity.port, sizeof pad->identity.port, "%s", port);
	snprintf(pad->identity.serial, sizeof pad->identity.serial, "%s", serial);
	snprintf(pad->identity.node, sizeof pad->identity.node, "input%d", node++);
	players_join(players, pad);
}

/* Two pads of one model have been players 0 and 1, and are unplugged. */
static void remember_two(struct players *players, struct recorder *recorder,
			 const char *const ports[2], const char *const serials[2])
{
	*players = (struct players){ .owner = &recorder->owner };
	struct pad_claim pads[2];
	for (int i = 0; i < 2; i++)
		plug(players, &pads[i], "pad", ports[i], serials[i]);
	players_settle(players);
	for (int i = 0; i < 2; i++)
		players_leave(players, &pads[i]);
	players_settle(players);
	assert_recorded(recorder->events, "+pad0 +pad1 -pad0 -pad1");
}

static const char *const two_ports[] = { "usb1", "usb2" }, *const blank[] = { "", "" };

static void identical_pads_are_told_apart_by_their_ports(void **state)
{
	struct players players;
	struct pad_claim pad;
	remember_two(&players, *state, two_ports, blank);
	plug(&players, &pad, "pad", "usb2", "");
	players_settle(&players);
	assert_int_equal(pad.player, 1);
}

static void a_serial_number_counts_for_more_than_the_port(void **state)
{
	struct players players;
	struct pad_claim pad;
	remember_two(&players, *state, two_ports, (const char *[]){ "aa", "bb" });
	plug(&players, &pad, "pad", "usb1", "bb");
	players_settle(&players);
	assert_int_equal(pad.player, 1);
}

static void a_pad_on_a_new_port_leaves_its_twin_the_twins_place(void **state)
{
	struct players players;
	struct pad_claim moved, stayed, stranger;
	remember_two(&players, *state, two_ports, blank);
	plug(&players, &stranger, "other", "usb4", "");
	plug(&players, &moved, "pad", "usb3", "");
	plug(&players, &stayed, "pad", "usb1", "");
	players_settle(&players);
	assert_int_equal(stayed.player, 0);
	assert_int_equal(moved.player, 1);
	assert_int_equal(stranger.player, 2);
}

static void a_different_pad_takes_the_lowest_free_player(void **state)
{
	struct players players;
	struct pad_claim stranger, back;
	remember_two(&players, *state, two_ports, blank);
	plug(&players, &stranger, "other", "usb2", "");
	players_settle(&players);
	plug(&players, &back, "pad", "usb1", "");
	players_settle(&players);
	assert_int_equal(stranger.player, 0);
	assert_int_equal(back.player, 1);
}

static void a_pad_that_goes_releases_its_controls_first(void **state)
{
	struct recorder *recorder = *state;
	struct players players = { .owner = &recorder->owner };
	struct pad_claim pad;
	plug(&players, &pad, "pad", "", "");
	players_settle(&players);
	const float values[HUB_PAD_CONTROL_COUNT] = { [HUB_PAD_LEFT_TRIGGER] = 0.5f };
	players_update(&players, 0, values);
	players_update(&players, 0, values);
	players_leave(&players, &pad);
	players_settle(&players);
	assert_recorded(recorder->events, "+pad0 0:l2=0.5 0:l2=0 -pad0");
}

static void pads_reopened_after_a_console_switch_were_never_gone(void **state)
{
	struct recorder *recorder = *state;
	struct players players = { .owner = &recorder->owner };
	struct pad_claim pads[4];
	for (int i = 0; i < 4; i++)
		plug(&players, &pads[i], "pad", "one adapter", "");
	players_settle(&players);
	for (int i = 0; i < 4; i++)
		players_leave(&players, &pads[i]);
	assert_recorded(recorder->events, "+pad0 +pad1 +pad2 +pad3");

	players_join(&players, &pads[2]);
	players_join(&players, &pads[0]);
	plug(&players, &pads[1], "other", "", "");
	players_settle(&players);
	assert_int_equal(pads[0].player, 0);
	assert_int_equal(pads[2].player, 2);
	assert_recorded(recorder->events, "-pad1 +pad1 -pad3");
}

static void a_ninth_pad_waits_for_a_free_player(void **state)
{
	struct recorder *recorder = *state;
	struct players players = { .owner = &recorder->owner };
	struct pad_claim pads[HUB_MAX_PLAYERS + 1];
	for (int i = 0; i <= HUB_MAX_PLAYERS; i++)
		plug(&players, &pads[i], "pad", "", "");
	assert_int_equal(players_settle(&players), 1);
	assert_int_equal(pads[HUB_MAX_PLAYERS].player, NO_PLAYER);
	players_leave(&players, &pads[3]);
	assert_int_equal(players_settle(&players), 0);
	assert_int_equal(pads[HUB_MAX_PLAYERS].player, 3);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		recorded_test(identical_pads_are_told_apart_by_their_ports),
		recorded_test(a_serial_number_counts_for_more_than_the_port),
		recorded_test(a_pad_on_a_new_port_leaves_its_twin_the_twins_place),
		recorded_test(a_different_pad_takes_the_lowest_free_player),
		recorded_test(a_pad_that_goes_releases_its_controls_first),
		recorded_test(pads_reopened_after_a_console_switch_were_never_gone),
		recorded_test(a_ninth_pad_waits_for_a_free_player),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
