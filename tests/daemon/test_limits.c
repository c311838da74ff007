/* Each limit of the daemon's sockets and log, at it and just past it. */
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#include <tearless/error.h>

#include "daemon/deploy/feed.h"
#include "daemon/keeper/relay.h"
#include "daemon/rig.h"
#include "kiosk/scratch.h"
#include "support/allocations.h"
#include "support/wrap.h"

static const char *letters(size_t count)
{
	static char text[REQUEST_MAX_BYTES + 1];
	memset(text, 'x', count);
	text[count] = '\0';
	return text;
}

static const struct rig_answer *ask_with_text(struct daemon *daemon, const char *verb, size_t size)
{
	char request[2 * REQUEST_MAX_BYTES];
	int length = sprintf(request, "1%c%s%c%s", 0, verb, 0, letters(size));
	return rig_await(daemon, rig_call(request, length + 1), NULL);
}

static void a_request_is_refused_just_past_its_text_words_or_bytes(void **state)
{
	struct daemon *daemon = rig_start("");
	assert_true(ask_with_text(daemon, "message", 2000)->reply.done);
	assert_contains(ask_with_text(daemon, "message", 2001)->text, "at most 2000 bytes of text");
	assert_contains(ask_with_text(daemon, "run", 4096 - 7)->text, "at most 2000 bytes of text");
	assert_contains(ask_with_text(daemon, "run", 4096 - 6)->text, "at most 4096 bytes in all");
	assert_true(rig_ask(daemon, "status --json --json --json --json --json --json --json")
			    ->reply.done);
	assert_contains(
		rig_ask(daemon, "status --json --json --json --json --json --json --json --json")
			->text,
		"at most 8 words");
	assert_true(rig_ask(daemon, "message Hi --seconds 10000000")->reply.done);
	assert_contains(rig_ask(daemon, "message Hi --seconds 10000001")->text, "0 to 10000000");
	rig_stop(daemon);

	char packet[REQUEST_MAX_BYTES];
	assert_int_equal(request_pack(packet, (const char *[]){ letters(4093), NULL }), 4096);
	assert_int_equal(request_pack(packet, (const char *[]){ letters(4094), NULL }), 0);
	assert_contains(tl_error(), "at most 4096 bytes");
}

static void a_sockets_path_and_a_games_name_are_refused_just_past_their_lengths(void **state)
{
	struct sockaddr_un address;
	assert_true(control_address(&address, letters(107)));
	assert_false(control_address(&address, letters(108)));
	assert_contains(tl_error(), "1 to 107 bytes");
	assert_string_equal(load_good("[game %s]\ncommand = a", letters(43))->games->name,
			    letters(43));
	char text[128];
	sprintf(text, "[game %.44s]\ncommand = a", letters(44));
	assert_null(load(text));
	assert_contains(told, "kiosk.ini:1: this heading is too long");
}

static void publish_the_most_gauges(int link)
{
	struct link_message hello = { LINK_HELLO, .hello = { 1, 8, 8, 0 } };
	struct link_message message = { LINK_GAUGES, .gauges.count = TL_KIOSK_MAX_GAUGES };
	for (int i = 0; i < TL_KIOSK_MAX_GAUGES; i++) {
		struct gauge *gauge = &message.gauges.all[i];
		snprintf(gauge->name, sizeof gauge->name, "g%062d", i);
		gauge->value = -1e300 / 3;
	}
	assert_true(packet_send(link, &hello, link_size(&hello), -1, 0));
	assert_true(packet_send(link, &message, link_size(&message), -1, 0));
}

static int count_of(const char *part, const char *text)
{
	int count = 0;
	for (; (text = strstr(text, part)); text++)
		count++;
	return count;
}

static void the_report_of_the_most_games_and_gauges_fits_its_packet(void **state)
{
	char keys[8192], *end = keys, command[64];
	for (int i = 0; i < CONFIG_MAX_GAMES - 2; i++)
		end += sprintf(end, "[game %043d]\ncommand = none\nstart_time = 1d\n", i);
	struct daemon *daemon = rig_start(keys);
	for (int i = 0; i < CONFIG_MAX_GAMES - 2; i++) {
		sprintf(command, "run %043d", i);
		assert_true(rig_ask(daemon, command)->reply.done);
		publish_the_most_gauges(rig_link(daemon, i));
	}
	rig_turn(daemon);
	assert_true(ask_with_text(daemon, "lock", 2000)->reply.done);
	assert_int_equal(count_of("\ntearless_game_value{", rig_ask(daemon, "metrics")->text), 256);
	assert_int_equal(count_of("\"g0", rig_ask(daemon, "status --json")->text), 256);
	assert_true(rig_ask(daemon, "status")->reply.done);
	rig_stop(daemon);
}

static int links_made;

/* So many would keep a disk busy for seconds. */
WRAP(int, symlinkat, const char *target, int folder, const char *name)
{
	links_made++;
	return 0;
}

static void *send_links(void *feed)
{
	while (packet_send(*(int *)feed, &(struct feed_entry){ FEED_LINK, "a", "b" },
			   sizeof(struct feed_entry), -1, 0))
		;
	return NULL;
}

static bool receive_folder(void *feed)
{
	return feed_receive(*(int *)feed, -1, &(struct version){ 0 });
}

static void a_deploy_is_refused_at_one_entry_too_many(void **state)
{
	int ends[2];
	pthread_t sender;
	assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends), 0);
	assert_int_equal(pthread_create(&sender, NULL, send_links, &ends[0]), 0);
	assert_refused_within(1, "at most 100000 files", receive_folder, &ends[1]);
	assert_int_equal(links_made, 100000);
	close(ends[1]);
	pthread_join(sender, NULL);
	close(ends[0]);
}

static void a_seventeenth_silent_caller_takes_the_place_of_the_first(void **state)
{
	struct daemon *daemon = rig_start("");
	struct sockaddr_un address;
	assert_true(control_address(&address, "control"));
	int calls[17];
	for (int i = 0; i < 17; i++) {
		calls[i] = socket(AF_UNIX, SOCK_SEQPACKET, 0);
		assert_int_equal(connect(calls[i], (struct sockaddr *)&address, sizeof address), 0);
		rig_turn(daemon);
		if (i < 16)
			assert_int_equal(recv(calls[0], (char[1]){ 0 }, 1, MSG_DONTWAIT), -1);
	}
	assert_int_equal(recv(calls[0], (char[1]){ 0 }, 1, 0), 0);
	assert_int_equal(recv(calls[1], (char[1]){ 0 }, 1, MSG_DONTWAIT), -1);
	for (int i = 0; i < 17; i++)
		close(calls[i]);
	rig_stop(daemon);
}

static void a_games_lines_are_split_at_1000_bytes_and_dropped_past_200(void **state)
{
	int in[2], out[2];
	assert_true(pipe(in) == 0 && pipe(out) == 0);
	dprintf(in[1], "%s\n", letters(1001));
	for (int i = 0; i < 300; i++)
		dprintf(in[1], "y\n");
	close(in[1]);
	struct relay relay = { .name = "g", .from = in[0], .to = out[1] };
	while (relay_pump(&relay, NS_PER_SECOND))
		;
	relay_finish(&relay, NS_PER_SECOND);
	char log[4096] = "";
	assert_true(read(out[0], log, sizeof log - 1) > 0);
	assert_memory_equal(log + 3, letters(1000), 1000);
	assert_memory_equal(log + 1003, "\ng: x\ng: y\n", 11);
	assert_in_range(2 + count_of("g: y\n", log), 200, 201);
	assert_contains(log, "lines left out");
	close(out[0]);
	close(out[1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		scratch_test(a_request_is_refused_just_past_its_text_words_or_bytes),
		scratch_test(a_sockets_path_and_a_games_name_are_refused_just_past_their_lengths),
		scratch_test(the_report_of_the_most_games_and_gauges_fits_its_packet),
		scratch_test(a_deploy_is_refused_at_one_entry_too_many),
		scratch_test(a_seventeenth_silent_caller_takes_the_place_of_the_first),
		scratch_test(a_games_lines_are_split_at_1000_bytes_and_dropped_past_200),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
