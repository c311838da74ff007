/* Each end of a game's link, against a sample of what the other end says in version 1. */
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <tearless/error.h>

#include "daemon/rig.h"
#include "kiosk/scratch.h"

struct packet {
	union {
		struct link_message message;
		uint8_t bytes[2 * sizeof(struct link_message)];
	};
	size_t size;
};

static const struct {
	const char *name;
	tl_event event;
} events[] = {
	{ "key", { TL_EVENT_KEY_DOWN, .key = TL_KEY_A } },
	{ "text", { TL_EVENT_TEXT, .text = "é" } },
	{ "finger", { TL_EVENT_FINGER_DOWN, .finger = 2, .position = { 0.25f, 0.5f } } },
	{ "mouse", { TL_EVENT_MOUSE_DOWN, .button = 1 } },
	{ "wheel", { TL_EVENT_WHEEL, .delta = { 0.5f, -1 } } },
	{ "pad", { TL_EVENT_PAD_CONTROL, .player = 1, .control = 3, .value = 0.75f } },
};
static const struct gauges gauges = { 2, .all = { { "score", 42 }, { "heat", -0.5 } } };

static struct packet sample(const char *name)
{
	char label[32];
	snprintf(label, sizeof label, " %s ", name);
	const char *lines = strchr(file_text(FORMATS "/game-link/1/conversation.txt"), '\n');
	const char *digits = strstr(lines, label) + strlen(label);
	struct packet packet = { .bytes = { 0 } };
	for (; *digits != '\n'; digits += 2)
		packet.bytes[packet.size++] =
			strtoul((char[]){ digits[0], digits[1], 0 }, NULL, 16);
	return packet;
}

/* As a newer release would send it. */
static struct packet longer(struct packet packet)
{
	memset(packet.bytes + packet.size, 0xa5, sizeof packet.bytes - packet.size);
	packet.size = sizeof packet.bytes;
	return packet;
}

static void say(int link, struct packet packet, int fd)
{
	assert_true(packet_send(link, packet.bytes, packet.size, fd, 0));
}

/* The next of that type. A newer side may say more, both between messages and at their ends. */
static struct packet hear(int link, uint32_t type, int *fd)
{
	struct packet packet;
	do
		packet.size =
			packet_receive(link, packet.bytes, sizeof packet.bytes, fd, MSG_DONTWAIT);
	while ((ssize_t)packet.size > 0 && packet.message.type != type);
	assert_true((ssize_t)packet.size > 0);
	return packet;
}

static void assert_begins_with(struct packet packet, struct packet start)
{
	assert_true(packet.size >= start.size);
	assert_memory_equal(packet.bytes, start.bytes, start.size);
}

static void expect(int link, const char *name)
{
	struct packet expected = sample(name);
	assert_begins_with(hear(link, expected.message.type, NULL), expected);
}

static struct link_rumble rumbled;

static void note_rumble(struct host *host, int player, float heavy, float light, float seconds)
{
	rumbled = (struct link_rumble){ player, heavy, light, seconds };
}

static void greet_and_draw(struct daemon *daemon, int link)
{
	int memory;
	say(link, sample("hello"), -1);
	rig_turn(daemon);
	struct packet screen = hear(link, LINK_SCREEN, &memory);
	assert_begins_with(screen, sample("screen"));
	expect(link, "ping");
	expect(link, "send");
	uint32_t color = 0xff102030, shot[128 * 72];
	assert_int_equal(pwrite(memory, &color, 4, screen.message.screen.offsets[0]), 4);
	close(memory);
	say(link, sample("pong"), -1);
	say(link, sample("frame"), -1);
	rig_turn(daemon);
	stage_copy(&daemon->stage, shot);
	assert_true(shot[0] == color && shot[1] == color && shot[2] == TL_BLACK);

	struct packet shown = hear(link, LINK_SHOWN, NULL), expected = sample("shown");
	assert_in_range(shown.message.shown.time_ns, daemon->last_frame_ns, clock_now_ns());
	expected.message.shown.time_ns = shown.message.shown.time_ns;
	expected.message.shown.forwarding_ns = daemon->stage.forwarding_ns;
	assert_begins_with(shown, expected);
}

static void the_daemon_holds_the_sample_conversation_with_a_game_of_version_1(void **state)
{
	struct daemon *daemon = rig_start("volume = 60");
	struct host_ops ops = *daemon->host->ops;
	ops.rumble = note_rumble;
	daemon->host->ops = &ops;
	rig_await(daemon,
		  rig_call("1\0send\0price\0"
			   "2 EUR",
			   19),
		  NULL);
	rig_ask(daemon, "restart");
	rig_turn(daemon);
	const struct game *game = daemon->roster.games.items;
	int link = rig_link(daemon, 0);
	greet_and_draw(daemon, link);
	for (size_t i = 0; i < LENGTH(events); i++) {
		daemon_take_input(daemon, &events[i].event);
		expect(link, events[i].name);
	}
	int64_t before_ns = clock_now_ns();
	for (const char *const *name =
		     (const char *[]){ "loading", "rumble", "gauges", "run", NULL };
	     *name; name++)
		say(link, sample(*name), -1);
	rig_turn(daemon);
	assert_in_range(game->pulse.loading_until_ns - 2500 * NS_PER_MS, before_ns, clock_now_ns());
	assert_memory_equal(&rumbled, (&(struct link_rumble){ 1, 0.5f, 0.25f, 2 }), sizeof rumbled);
	assert_memory_equal(&game->peer.gauges, &gauges, sizeof gauges);
	assert_int_equal(daemon->roster.front, 1);
	expect(link, "away");
	expect(link, "release");
	rig_stop(daemon);
}

static void the_daemon_passes_over_what_a_newer_game_adds(void **state)
{
	struct daemon *daemon = rig_start("");
	int link = rig_link(daemon, 0);
	struct packet hello = sample("hello"), novelty = sample("pong");
	hello.message.hello.version = hello.message.hello.scaling = novelty.message.type = 99;
	say(link, longer(hello), -1);
	rig_turn(daemon);
	assert_int_equal(hear(link, LINK_SCREEN, NULL).message.screen.version, LINK_VERSION);
	say(link, novelty, -1);
	say(link, longer(sample("gauges")), -1);
	say(link, longer(sample("frame")), -1);
	rig_turn(daemon);
	hear(link, LINK_SHOWN, NULL);
	assert_contains(rig_ask(daemon, "metrics")->text, "{game=\"a\",name=\"heat\"} -0.5\n");
	assert_int_equal(daemon->roster.endings[ENDING_PROTOCOL], 0);
	rig_stop(daemon);
}

static void the_last_words_of_a_game_that_quits_with_messages_unread_are_heard(void **state)
{
	struct daemon *daemon = rig_start("");
	int link = rig_link(daemon, 0), nothing = open("/dev/null", O_RDONLY);
	say(link, sample("hello"), -1);
	rig_turn(daemon);
	say(link, sample("run"), -1);
	/* That closes it, and leaves the rig a number to close. */
	assert_int_equal(dup2(nothing, link), link);
	close(nothing);
	rig_turn(daemon);
	assert_int_equal(daemon->roster.front, 1);
	rig_stop(daemon);
}

struct game_end {
	struct host *host;
	int link;
	tl_event event;
	int64_t flipped_ns;
	char message[64];
};

static void on_event(void *data, const tl_event *event)
{
	((struct game_end *)data)->event = *event;
}

static void on_flipped(void *data, int64_t time_ns)
{
	((struct game_end *)data)->flipped_ns = time_ns;
}

static void on_message(void *data, const char *key, const char *value, bool remembered)
{
	struct game_end *game = data;
	snprintf(game->message, sizeof game->message, "%s=%s %d", key, value, remembered);
}

static bool join(struct game_end *game, struct packet screen)
{
	int ends[2], memory = memfd_create("frames", 0);
	assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends), 0);
	assert_int_equal(ftruncate(memory, sample("screen").message.screen.size), 0);
	say(ends[0], screen, memory);
	close(memory);
	char number[16];
	snprintf(number, sizeof number, "%d", ends[1]);
	setenv("TEARLESS_DAEMON_FD", number, true);
	*game = (struct game_end){ client_host_create(&(tl_game){ .width = 64,
								  .height = 36,
								  .scaling = TL_SCALING_INTEGER }),
				   .link = ends[0] };
	if (game->host)
		game->host->listener =
			(struct host_listener){ on_event, NULL, on_flipped, game, on_message };
	else
		close(game->link);
	return game->host;
}

static void part(const struct game_end *game)
{
	game->host->ops->destroy(game->host);
	close(game->link);
}

static void tell_game(const struct game_end *game, struct packet packet)
{
	say(game->link, packet, -1);
	assert_true(game->host->ops->wait(game->host, 0, -1));
}

static void a_game_holds_the_sample_conversation_with_a_daemon_of_version_1(void **state)
{
	struct game_end game;
	assert_true(join(&game, sample("screen")));
	struct host *host = game.host;
	expect(game.link, "hello");
	assert_true(host->screen.width == 64 && host->screen.height == 36 && !host->away &&
		    host->screen.refresh_ns == 16666666 && host->volume_cut == 40);
	tell_game(&game, sample("ping"));
	expect(game.link, "pong");
	tell_game(&game, sample("send"));
	assert_string_equal(game.message, "price=2 EUR 1");
	host->ops->present(host, (struct box[]){ { 0, 0, 64, 18 }, { 0, 18, 64, 36 } }, 2);
	expect(game.link, "frame");
	tell_game(&game, sample("shown"));
	assert_true(game.flipped_ns == 31536000123456789 && host->forwarding_ns == 250000);
	for (size_t i = 0; i < LENGTH(events); i++) {
		tell_game(&game, sample(events[i].name));
		assert_memory_equal(&game.event, &events[i].event, sizeof game.event);
	}
	host->ops->announce_load(host, 2.5f);
	expect(game.link, "loading");
	host->ops->rumble(host, 1, 0.5f, 0.25f, 2);
	expect(game.link, "rumble");
	host->ops->publish(host, &gauges);
	expect(game.link, "gauges");
	host->ops->run_game(host, "b");
	expect(game.link, "run");
	tell_game(&game, sample("away"));
	assert_true(host->away);
	part(&game);
}

static void a_game_passes_over_what_a_newer_daemon_adds(void **state)
{
	struct game_end game;
	assert_true(join(&game, longer(sample("screen"))));
	struct packet novelty = longer(sample("ping")), long_value = sample("send");
	for (const uint32_t *type = (uint32_t[]){ 200, UINT32_MAX, 0 }; *type; type++) {
		novelty.message.type = *type;
		tell_game(&game, novelty);
	}
	long_value.size--;
	tell_game(&game, longer(long_value));
	assert_string_equal(game.message, "");
	tell_game(&game, longer(sample("key")));
	assert_int_equal(game.event.key, TL_KEY_A);
	part(&game);
}

static void a_game_refuses_buffers_that_are_not_within_their_memory(void **state)
{
	struct packet screens[] = { sample("screen"), sample("screen"), sample("screen") };
	screens[0].message.screen.offsets[1] = UINT32_MAX - 3;
	screens[1].message.screen.pitch = 252;
	screens[2].message.screen.size *= 2;
	for (size_t i = 0; i < LENGTH(screens); i++) {
		assert_false(join(&(struct game_end){ 0 }, screens[i]));
		assert_contains(tl_error(), "the daemon");
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		scratch_test(the_daemon_holds_the_sample_conversation_with_a_game_of_version_1),
		scratch_test(the_daemon_passes_over_what_a_newer_game_adds),
		scratch_test(the_last_words_of_a_game_that_quits_with_messages_unread_are_heard),
		scratch_test(a_game_holds_the_sample_conversation_with_a_daemon_of_version_1),
		scratch_test(a_game_passes_over_what_a_newer_daemon_adds),
		scratch_test(a_game_refuses_buffers_that_are_not_within_their_memory),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
