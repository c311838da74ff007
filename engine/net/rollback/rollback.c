/* The public face of rollback: it joins a session to a net and to an app. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "base/util.h"
#include "loop/app.h"
#include "net/net.h"
#include "net/rollback/session.h"

#define USUAL_DELAY 2
#define USUAL_WINDOW 12

struct tl_rollback {
	struct match_listener listener;
	tl_net *net; /* NULL in a sync test, and once the net has let go */
	tl_app *app;
	tl_rollback_options game;
	int tested_players;
	tl_rollback_info info;
	char text[TEXT_SIZE];
	struct session session;
};

static tl_rollback *rollback_of(struct match_listener *listener)
{
	return CONTAINER_OF(listener, tl_rollback, listener);
}

TL_PRINTF(3, 4)
static void stop(tl_rollback *rollback, tl_rollback_status phase, const char *format, ...)
{
	if (rollback->info.status > TL_ROLLBACK_PLAYING)
		return;
	rollback->info.status = phase;
	va_list values;
	va_start(values, format);
	vsnprintf(rollback->text, sizeof rollback->text, format, values);
	va_end(values);
}

static void leave_net(tl_rollback *rollback)
{
	if (rollback->net)
		seat_leave(rollback->net);
	rollback->net = NULL;
}

/* Brings the info up to date. */
static void follow_session(tl_rollback *rollback)
{
	const struct session *session = &rollback->session;
	tl_rollback_info *info = &rollback->info;
	info->ticks = session->timeline.ticks;
	info->settled = timeline_settled(&session->timeline);
	info->agreed = session->agreed;
	info->repeated = session->timeline.repeated;
	info->waiting_for = session->waiting_for;
	if (session->timeline.failed) {
		stop(rollback, TL_ROLLBACK_ENDED, "The match cannot go on: %s", tl_error());
		leave_net(rollback);
	} else if (session->differing) {
		stop(rollback, TL_ROLLBACK_DESYNC,
		     "Desync at tick %" PRIu64 ": player %d's game differs from the host's.",
		     session->agreed, __builtin_ctz(session->differing) + 1);
	}
}

/* While the game steps, the app tells sound and saves, and lends the match's random numbers. */
static void step(void *data, const tl_rollback_tick *tick)
{
	tl_rollback *rollback = data;
	tl_app *app = rollback->app;
	if (!app) {
		rollback->game.step(rollback->game.data, tick);
		return;
	}
	tl_random own = app->random;
	tl_rollback_tick lent = *tick;
	lent.random = &app->random;
	app->random = *tick->random;
	app->rollback = (struct rollback_step){
		.running = true,
		.again = tick->again,
		.tick = tick->number,
		.settled = timeline_settled(&rollback->session.timeline),
	};
	parts_begin_step(app);
	rollback->game.step(rollback->game.data, &lent);
	app->rollback.running = app->rollback.again = false;
	*tick->random = app->random;
	app->random = own;
}

static void post(void *data, int player, const uint8_t *bytes, size_t size, bool reliable)
{
	tl_net *net = ((tl_rollback *)data)->net;
	if (net)
		net_post(net, just(player), NOTE_MATCH, net->match.number,
			 (struct packet){ .bytes = bytes, .size = size, .reliable = reliable });
}

static void start(tl_rollback *rollback, int me, unsigned players)
{
	rollback->info.status = TL_ROLLBACK_PLAYING;
	session_init(&rollback->session, &rollback->game, me, players,
		     (struct session_hooks){ step, post, rollback });
	follow_session(rollback);
}

/* 0 with no app, which suits any. */
static int tick_rate(const tl_rollback *rollback)
{
	return rollback->app ? rollback->app->game.tick_rate : 0;
}

static void propose_terms(tl_rollback *rollback)
{
	uint8_t terms[MATCH_MAX_TERMS];
	struct writer to = WRITER(terms);
	put_number(&to, rollback->net->players);
	put_number(&to, rollback->game.seed);
	put_number(&to, rollback->game.input_size);
	put_number(&to, tick_rate(rollback));
	seat_begin(rollback->net, terms, to.size);
}

static void on_begin(struct match_listener *listener, struct reader terms)
{
	tl_rollback *rollback = rollback_of(listener);
	int me = rollback->net->me, our_rate = tick_rate(rollback);
	unsigned players = take_number(&terms, EVERY_PLAYER) | just(me) | just(TL_NET_HOST);
	rollback->game.seed = take_number(&terms, UINT64_MAX);
	size_t input_size = take_number(&terms, TL_ROLLBACK_MAX_INPUT);
	int rate = (int)take_number(&terms, INT32_MAX);
	if (input_size != rollback->game.input_size)
		stop(rollback, TL_ROLLBACK_ENDED,
		     "The host's inputs have %zu bytes, and ours %zu. Both need the same game.",
		     input_size, rollback->game.input_size);
	else if (rate && our_rate && rate != our_rate)
		stop(rollback, TL_ROLLBACK_ENDED,
		     "The host runs %d ticks a second, and we run %d. Both need the same game.",
		     rate, our_rate);
	else
		start(rollback, me, players);
	if (rollback->info.status == TL_ROLLBACK_ENDED)
		leave_net(rollback);
}

static void on_receive(struct match_listener *listener, int player, struct reader bytes)
{
	session_receive(&rollback_of(listener)->session, player, bytes);
	follow_session(rollback_of(listener));
}

static void on_lose(struct match_listener *listener, int player)
{
	session_lose(&rollback_of(listener)->session, player);
}

static void on_end(struct match_listener *listener, const char *why)
{
	rollback_of(listener)->net = NULL;
	stop(rollback_of(listener), TL_ROLLBACK_ENDED, "%s", why);
}

static bool check(const tl_rollback_options *game)
{
	bool by_value = game->state && game->state_size, by_calls = game->save && game->restore;
	if (!game->step)
		return tl_fail("`step` is NULL.");
	if (by_value == by_calls || !game->save != !game->restore)
		return tl_fail("give either `state` and `state_size`, or `save` and `restore`.");
	if (game->input_size < 1 || game->input_size > TL_ROLLBACK_MAX_INPUT)
		return tl_fail("`input_size` is %zu, but must be 1 to %d.", game->input_size,
			       TL_ROLLBACK_MAX_INPUT);
	if (game->delay > TL_ROLLBACK_MAX_DELAY)
		return tl_fail("`delay` is %d ticks, but the most is %d.", game->delay,
			       TL_ROLLBACK_MAX_DELAY);
	if (game->window < 0 || game->window > TL_ROLLBACK_MAX_WINDOW)
		return tl_fail("`window` is %d ticks, but must be 1 to %d.", game->window,
			       TL_ROLLBACK_MAX_WINDOW);
	return true;
}

static tl_rollback *refuse(const char *why)
{
	tl_fail("cannot start a match: %s", why);
	return NULL;
}

static tl_rollback *create(tl_app *app, const tl_rollback_options *options, size_t options_size)
{
	tl_rollback_options game;
	options_read(&game, sizeof game, options, options_size);
	tl_rollback *rollback = check(&game) ? allocate(1, sizeof *rollback) : NULL;
	if (!rollback)
		return refuse(tl_error());
	game.delay = game.delay ? MAX(game.delay, 0) : USUAL_DELAY;
	game.window = game.window ? game.window : USUAL_WINDOW;
	if (app && !game.seed)
		game.seed = tl_random_bits(&app->random);
	rollback->listener = (struct match_listener){ on_begin, on_receive, on_lose, on_end };
	rollback->app = app;
	rollback->game = game;
	rollback->info.text = rollback->text;
	return rollback;
}

tl_rollback *tl_rollback_create_sized(tl_net *net, const tl_rollback_options *options,
				      size_t options_size)
{
	if (!net || net->closed || net->leaving)
		return refuse("this machine is not in a game.");
	if (net->match.listener)
		return refuse("the net has one already. Destroy that first.");
	tl_rollback *rollback = create(net->app, options, options_size);
	if (!rollback)
		return NULL;
	rollback->net = net;
	if (net->hosting)
		propose_terms(rollback);
	seat_take(net, &rollback->listener);
	return rollback;
}

tl_rollback *tl_rollback_create_test_sized(tl_app *app, int players,
					   const tl_rollback_options *options, size_t options_size)
{
	if (players < 1 || players > TL_NET_MAX_PLAYERS)
		return refuse("a sync test has 1 to 8 players.");
	tl_rollback *rollback = create(app, options, options_size);
	if (!rollback)
		return NULL;
	rollback->tested_players = players;
	rollback->game.delay = 0;
	start(rollback, TL_NET_HOST, (1u << players) - 1);
	return rollback;
}

void tl_rollback_destroy(tl_rollback *rollback)
{
	if (!rollback)
		return;
	leave_net(rollback);
	timeline_finish(&rollback->session.timeline);
	free(rollback);
}

static void run_test(tl_rollback *rollback, const uint8_t *inputs)
{
	struct timeline *timeline = &rollback->session.timeline;
	for (int player = 0; player < rollback->tested_players; player++)
		stream_add(&timeline->inputs[player], inputs + player * rollback->game.input_size);
	timeline_advance(timeline);
	uint64_t differing = timeline_rehearse(timeline);
	if (differing != NEVER)
		stop(rollback, TL_ROLLBACK_DESYNC,
		     "Desync at tick %" PRIu64 ": it ended differently when it ran again. The game "
		     "depends on something that is not in its state.",
		     differing);
	else if (!timeline_has_room(timeline))
		timeline_settle(timeline, timeline_settled(timeline) + 1);
	rollback->session.agreed = differing == NEVER ? timeline_settled(timeline) : differing;
}

bool tl_rollback_update(tl_rollback *rollback, const void *input)
{
	static const uint8_t nothing[TL_NET_MAX_PLAYERS * TL_ROLLBACK_MAX_INPUT];
	if (!rollback || rollback->info.status != TL_ROLLBACK_PLAYING)
		return false;
	bool advanced = true;
	if (rollback->tested_players)
		run_test(rollback, input ? input : nothing);
	else
		advanced = session_update(&rollback->session, input ? input : nothing);
	if (rollback->net) {
		rollback->net->busy = !rollback->session.stalled;
		wire_flush(rollback->net->wire);
	}
	follow_session(rollback);
	return advanced;
}

const tl_rollback_info *tl_rollback_get_info(const tl_rollback *rollback)
{
	static const tl_rollback_info none = { .status = TL_ROLLBACK_ENDED, .text = "" };
	return rollback ? &rollback->info : &none;
}
