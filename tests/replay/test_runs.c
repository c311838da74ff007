/* A run on one simulated display, and its replay on another. */
#include "base/hash.h"
#include "loop/simulation.h"
#include "support/scratch.h"

static struct simulation simulation;
/* Of all that the game has learned, and in which tick. */
static uint64_t memory;

#define REMEMBER(type, value) \
	(memory = hash_then(memory, hash_bytes(&(type){ value }, sizeof(type))))

static void remember_all(struct simulation *s, tl_app *app)
{
	for (const tl_event *e = tl_next_event(app, NULL); e; e = tl_next_event(app, e))
		memory = hash_then(memory, hash_bytes(e, sizeof *e));
	REMEMBER(float, tl_frame_load(app));
	REMEMBER(float, tl_app_size(app).x);
	REMEMBER(int, app->screen.viewport.frame_width);
	s->draw_ns = s->hertz == 60 ? s->ticks % 7 * 4 * NS_PER_MS : 0;
}

static uint64_t run(const char *replay)
{
	memory = 0;
	simulation.settings.saves = "saves";
	simulation.settings.script = replay ? script_load(replay) : NULL;
	assert_true(!replay || simulation.settings.script);
	assert_int_equal(simulate(&simulation), 0);
	script_destroy(simulation.settings.script);
	return memory;
}

#define RECORD(...) \
	(simulation = (struct simulation){ .settings.record = "r", __VA_ARGS__ }, run(NULL))
#define REPLAY(...) (simulation = (struct simulation){ __VA_ARGS__ }, run("r"))

static void type(const char *text)
{
	write_file("r", text, strlen(text));
}

static void leave(struct host *host)
{
	host->away = true;
}

static void come_back(struct host *host)
{
	host->away = false;
}

static void widen(struct host *host)
{
	host->screen.width = 2 * SIMULATION_SIDE;
}

static void hand_to_the_daemon(struct host *host)
{
	widen(host);
	host->screen.fitted = true;
}

static const struct happening busy_evening[] = {
	{ 100, .event = { TL_EVENT_KEY_DOWN, .key = TL_KEY_A } },
	{ 210, .event = { TL_EVENT_MOUSE_MOVE, .position = { 0.3f, 0.7f } } },
	{ 211, .event = { .type = TL_EVENT_MOUSE_DOWN } },
	{ 300, .change = leave },
	{ 500, .change = come_back },
	{ 600, .change = widen },
	{ 700, .event = { TL_EVENT_FINGER_DOWN, .position = { 0.9f, 0.1f } } },
	{ 0 },
};

static void a_replay_gives_the_same_ticks_at_any_rate_and_ignores_its_own_host(void **state)
{
	static const struct happening meddling[] = {
		{ 50, .event = { TL_EVENT_KEY_DOWN, .key = TL_KEY_B } },
		{ 60, .change = hand_to_the_daemon },
		{ 150, .change = leave },
		{ 400, .change = come_back },
		{ 0 },
	};
	static const tl_game games[] = {
		{ .width = 0 }, { .width = 4, .height = 2, .scaling = TL_SCALING_NATIVE }
	};
	for (size_t i = 0; i < LENGTH(games); i++) {
		uint64_t lived = RECORD(.hertz = 60, .run_ms = 1000, .script = busy_evening,
					.game = games[i], .on_tick = remember_all);
		int ticks = simulation.ticks;
		assert_in_range(ticks, 40, 60);
		for (int hertz = 24; hertz < 200; hertz += 60) {
			assert_true(lived == REPLAY(.hertz = hertz, .script = meddling,
						    .game = games[i], .on_tick = remember_all));
			assert_int_equal(simulation.ticks, ticks);
			assert_true(simulation.last_fraction == 1);
		}
	}
}

static void doze(struct simulation *s, tl_app *app)
{
	remember_all(s, app);
	tl_idle(app, 5);
}

static void a_replay_sleeps_as_long_as_the_idle_game_did(void **state)
{
	static const struct happening script[] = { { 7000, .event = { .type = TL_EVENT_KEY_DOWN } },
						   { 0 } };
	uint64_t lived = RECORD(.hertz = 50, .run_ms = 9000, .script = script, .on_tick = doze);
	int ticks = simulation.ticks;
	assert_true(lived == REPLAY(.hertz = 50, .on_tick = doze));
	assert_int_equal(simulation.ticks, ticks);
	assert_in_range((simulation.now_ns - simulation.start_ns) / NS_PER_MS, 6900, 7200);
}

static void load_slowly(struct simulation *s, tl_app *app)
{
	static tl_loader *loader;
	static tl_image *images[6];
	if (s->ticks == 1) {
		loader = tl_loader_create(app);
		char *path = realpath("one.png", NULL);
		for (size_t i = 0; i < LENGTH(images); i++)
			tl_loader_add_image(loader, path, &images[i]);
		free(path);
	}
	tl_load_status state = tl_loader_update(loader);
	int count = 0;
	for (size_t i = 0; i < LENGTH(images); i++)
		count += images[i] != NULL;
	memory = memory * 10 + count;
	if (state == TL_LOAD_BUSY && !s->settings.script)
		nanosleep(&(struct timespec){ 0, 5 * NS_PER_MS }, NULL);
	if (state != TL_LOAD_BUSY)
		tl_quit(app, 0);
}

static void files_are_handed_over_in_the_ticks_that_the_replay_gives(void **state)
{
	tl_image *image = tl_image_create(300, 300, NULL);
	assert_true(tl_image_save_png(image, "one.png"));
	tl_image_destroy(image);
	uint64_t lived = RECORD(.hertz = 60, .on_tick = load_slowly);
	assert_true(lived == REPLAY(.hertz = 60, .on_tick = load_slowly));
	type("0 loaded 2\n1 loaded 0\n2 loaded 3");
	assert_int_equal(REPLAY(.hertz = 60, .on_tick = load_slowly), 2256);
	type("");
	assert_int_equal(REPLAY(.hertz = 60, .on_tick = load_slowly), 123456);
}

static int games_run;

static bool run_game(struct host *host, const char *name)
{
	games_run++;
	return *name == 'y' || tl_fail("no such \"game\".");
}

static void ask_the_daemon(struct simulation *s, tl_app *app)
{
	static struct host_ops ops;
	ops = *s->host.ops;
	ops.run_game = run_game;
	s->host.ops = &ops;
	assert_true(tl_kiosk_run(app, "yes"));
	assert_false(tl_kiosk_run(app, "no"));
	assert_string_equal(tl_error(), "no such \"game\".");
	tl_quit(app, 0);
}

static void a_replay_hears_what_the_daemon_said_and_does_not_ask_again(void **state)
{
	RECORD(.hertz = 60, .on_tick = ask_the_daemon);
	tl_fail("something else");
	REPLAY(.hertz = 60, .on_tick = ask_the_daemon);
	assert_int_equal(simulation.ticks, 1);
	assert_int_equal(games_run, 2);
}

static void on_a_display_a_typed_replay_runs_until_ctrl_c_or_its_frames(void **state)
{
	type("1 key a");
	REPLAY(.hertz = 60, .run_ms = 3000, .game.ignore_ctrl_c = true);
	assert_in_range(simulation.ticks, 175, 185);
	type("5 end");
	REPLAY(.hertz = 25, .settings.frames = 20);
	assert_int_equal(simulation.ticks, 20);
}

static void count_pointer_moves(struct simulation *s, tl_app *app)
{
	memory = memory * 10 + tl_pointer_moved(app);
}

static void the_pointer_has_moved_only_in_a_tick_that_changed_its_position(void **state)
{
	type("0 mouse move 1 1\n2 click 1 1\n4 tap 2 2\n6 end");
	assert_int_equal(REPLAY(.hertz = 60, .on_tick = count_pointer_moves), 100010);
}

static void count_presses(struct simulation *s, tl_app *app)
{
	memory = memory * 2 + tl_any_pressed(app);
	assert_true(!tl_any_pressed(app) || tl_seconds_alone(app) == 0);
}

static void any_press_counts_in_its_own_tick_and_no_move_or_release_does(void **state)
{
	type("0 key a down\n1 key a repeat\n2 mouse right\n3 mouse move 7 7\n4 finger 3 tap 1 1\n"
	     "5 pad 2 left-stick-up 0.3\n6 pad 2 left-stick-up 0.5\n7 pad 2 left-stick-up 1\n"
	     "8 end");
	assert_int_equal(REPLAY(.hertz = 60, .on_tick = count_presses), 0xa9);
	assert_false(tl_any_pressed(NULL));
}

static void list_inputs(struct simulation *s, tl_app *app)
{
	memory = memory * 10 + tl_last_input(app) + 1;
}

static void the_last_input_is_a_persons_and_not_a_faulty_devices(void **state)
{
	type("1 key a\n2 mouse by 0.1 0\n3 mouse move 7 7\n4 tap 1 1\n5 pad 1 left-stick-up 0.3\n"
	     "6 pad 1 south\n8 end");
	assert_int_equal(REPLAY(.hertz = 60, .on_tick = list_inputs), 12234455);
	assert_int_equal(tl_last_input(NULL), TL_INPUT_NONE);
}

static float alone[64];

static void note_alone(struct simulation *s, tl_app *app)
{
	alone[tl_app_tick(app) % LENGTH(alone)] = tl_seconds_alone(app);
}

static void a_game_is_alone_until_a_person_acts_whatever_faulty_devices_send(void **state)
{
	type("2 key a down\n3 key a repeat\n4 pad 0 left-stick-right 0.3\n5 mouse by 0.1 0\n"
	     "6 away\n7 back\n8 key a up\n10 pad 0 left-stick-right 1\n12 tap 1 1\n"
	     "15 mouse move 7 7\n17 idle 2\n20 end");
	REPLAY(.hertz = 60, .on_tick = note_alone);
	static const int ticks[] = { 1, 2, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 0, 1, 2, 0, 1, 122, 123 };
	for (size_t i = 0; i < LENGTH(ticks); i++)
		assert_float_equal(alone[i] * 60, ticks[i], 1e-3);
}

static void wait_for_a_visitor(struct simulation *s, tl_app *app)
{
	if (tl_seconds_alone(app) >= 30)
		tl_quit(app, 0);
	tl_idle(app, 30 - tl_seconds_alone(app));
}

static void an_idle_game_wakes_when_it_has_been_alone_long_enough(void **state)
{
	static const struct happening script[] = { { 7000, .event = { .type = TL_EVENT_KEY_DOWN } },
						   { 0 } };
	RECORD(.hertz = 60, .run_ms = 90000, .script = script, .on_tick = wait_for_a_visitor);
	assert_in_range((simulation.now_ns - simulation.start_ns) / NS_PER_MS, 36900, 37200);
	int ticks = simulation.ticks;
	assert_in_range(ticks, 3, 8);
	REPLAY(.hertz = 50, .on_tick = wait_for_a_visitor);
	assert_int_equal(simulation.ticks, ticks);
}

static void a_change_of_screen_loses_none_of_the_time_that_was_slept(void **state)
{
	static const struct happening script[] = { { 20000, .change = widen }, { 0 } };
	RECORD(.hertz = 60, .run_ms = 90000, .script = script, .on_tick = wait_for_a_visitor);
	assert_in_range((simulation.now_ns - simulation.start_ns) / NS_PER_MS, 29900, 30200);
}

static bool refuse_silently(tl_app *app, void *data)
{
	return false;
}

static void a_game_that_will_not_start_is_not_explained_by_an_earlier_failure(void **state)
{
	tl_fail("something that was got over.");
	simulation = (struct simulation){ .hertz = 60, .game.start = refuse_silently };
	assert_int_equal(simulate(&simulation), 1);
	assert_contains(tl_error(), "the game did not start");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			a_replay_gives_the_same_ticks_at_any_rate_and_ignores_its_own_host),
		cmocka_unit_test(a_replay_sleeps_as_long_as_the_idle_game_did),
		cmocka_unit_test(files_are_handed_over_in_the_ticks_that_the_replay_gives),
		cmocka_unit_test(a_replay_hears_what_the_daemon_said_and_does_not_ask_again),
		cmocka_unit_test(on_a_display_a_typed_replay_runs_until_ctrl_c_or_its_frames),
		cmocka_unit_test(the_pointer_has_moved_only_in_a_tick_that_changed_its_position),
		cmocka_unit_test(any_press_counts_in_its_own_tick_and_no_move_or_release_does),
		cmocka_unit_test(the_last_input_is_a_persons_and_not_a_faulty_devices),
		cmocka_unit_test(a_game_is_alone_until_a_person_acts_whatever_faulty_devices_send),
		cmocka_unit_test(an_idle_game_wakes_when_it_has_been_alone_long_enough),
		cmocka_unit_test(a_change_of_screen_loses_none_of_the_time_that_was_slept),
		cmocka_unit_test(a_game_that_will_not_start_is_not_explained_by_an_earlier_failure),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
