/* What the daemon keeps: in its files, on a disk that hangs or fails, and through a year. */
#include <errno.h>
#include <jansson.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/whole_file.h"
#include "daemon/rig.h"
#include "kiosk/scratch.h"
#include "support/wrap.h"

#define DAY_NS (86400 * NS_PER_SECOND)

static _Atomic enum {
	DISK_WORKS,
	DISK_HANGS,
	DISK_FAILS
} disk;
static _Atomic int hung_writes;
static _Atomic time_t skipped_seconds;

__typeof__(rename) __real_rename;
__typeof__(clock_gettime) __real_clock_gettime;

/* The last step of each write. */
WRAP(int, rename, const char *from, const char *to)
{
	hung_writes += disk == DISK_HANGS;
	while (disk == DISK_HANGS)
		usleep(1000);
	errno = EIO;
	return disk == DISK_FAILS ? -1 : __real_rename(from, to);
}

WRAP(int, clock_gettime, clockid_t clock, struct timespec *time)
{
	int failed = __real_clock_gettime(clock, time);
	time->tv_sec += skipped_seconds;
	return failed;
}

static void assert_same_file(const char *path, const char *sample)
{
	char *text = strdup(file_text(sample));
	assert_string_equal(file_text(path), text);
	free(text);
}

static void a_lock_and_a_volume_of_version_1_are_read_and_written(void **state)
{
	static const char lock[] = "1\0lock\0Back at two.\nÀ bientôt !";
	put_file("control.state/lock", file_text(FORMATS "/lock/1/lock"));
	put_file("control.state/volume", file_text(FORMATS "/volume/1/volume"));
	struct daemon *daemon = rig_start("volume = 60");
	assert_string_equal(daemon->signs.lock.text, lock + sizeof "1\0lock");
	assert_int_equal(daemon->volume.chosen, 25);
	rig_forget_state();
	assert_true(rig_await(daemon, rig_call(lock, sizeof lock), NULL)->reply.done);
	assert_true(rig_ask(daemon, "volume 25")->reply.done);
	assert_same_file("control.state/lock", FORMATS "/lock/1/lock");
	assert_same_file("control.state/volume", FORMATS "/volume/1/volume");
	rig_stop(daemon);
}

static void a_newer_lock_still_locks_and_no_newer_file_is_harmed(void **state)
{
	put_file("control.state/lock", "tearless lock 2\nsecret");
	put_file("control.state/volume", "tearless volume 2\n5 60\n");
	struct daemon *daemon = rig_start("volume = 60");
	assert_string_equal(daemon->signs.lock.text, "This screen is locked");
	assert_int_equal(daemon->volume.chosen, 60);
	rig_stop(daemon);
	assert_string_equal(file_text("control.state/lock"), "tearless lock 2\nsecret");
	assert_string_equal(file_text("control.state/volume"), "tearless volume 2\n5 60\n");
}

static void assert_version(struct version version, const char *name, bool proven)
{
	assert_string_equal(version.name, name);
	assert_int_equal(version.proven, proven);
}

static void put_sample_shelf(void)
{
	put_file(RIG_SHELF "/history.json", file_text(FORMATS "/history/1/history.json"));
	put_file(RIG_SHELF "/1.3-03d5e8c1b2a4/a", "");
	put_file(RIG_SHELF "/1.4-9f2c61d0a7be/a", "");
}

static void a_history_of_version_1_is_read_and_written(void **state)
{
	put_sample_shelf();
	put_file(RIG_SHELF "/1.6-77aa01b3c9de/a", "");
	struct shelf shelf = shelf_of("control.state", "A");
	struct history history;
	assert_true(shelf_read(&shelf, &history));
	assert_version(history.kept[0], "1.4-9f2c61d0a7be", false);
	assert_version(history.kept[1], "1.3-03d5e8c1b2a4", true);
	assert_version(history.kept[2], "installed", true);
	assert_version(history.next, "1.6-77aa01b3c9de", false);
	assert_version(history.rejected, "1.5-5b1e0c9d44f0", false);
	assert_true(shelf_write(&(struct shelf){ "." }, &history));
	assert_same_file("history.json", FORMATS "/history/1/history.json");
}

static void a_hung_disk_holds_up_only_the_answers_that_promise_it_k9(void **state)
{
	put_sample_shelf();
	disk = DISK_HANGS;
	struct daemon *daemon = rig_start("metrics_file = metrics");
	int calls[] = { rig_call_with("lock"), rig_call_with("volume 5"),
			rig_call_with("rollback a") };
	for (int i = 0; hung_writes < 4; i++) {
		assert_true(i < 20000);
		daemon_turn(daemon, clock_now_ns() + NS_PER_MS);
	}
	assert_contains(rig_ask(daemon, "status")->text, "locked");
	for (size_t i = 0; i < LENGTH(calls); i++)
		assert_int_equal(recv(calls[i], NULL, 0, MSG_PEEK | MSG_DONTWAIT), -1);

	disk = DISK_WORKS;
	assert_true(rig_await(daemon, calls[0], NULL)->reply.done);
	assert_contains(file_text("control.state/lock"), "is locked");
	assert_true(rig_await(daemon, calls[1], NULL)->reply.done);
	assert_contains(file_text("control.state/volume"), "5 100");
	assert_string_equal(rig_await(daemon, calls[2], NULL)->text,
			    "a is back at version 1.3-03d5e8c1b2a4.\n");
	assert_null(strstr(file_text(RIG_SHELF "/history.json"), "1.4-"));
	rig_stop(daemon);
	assert_contains(file_text("metrics"), "tearless_locked");
}

static void what_a_failing_disk_does_not_take_is_done_and_said_not_to_last(void **state)
{
	static const char *const commands[] = { "lock", "volume 5", "rollback a" };
	put_sample_shelf();
	struct daemon *daemon = rig_start("");
	disk = DISK_FAILS;
	for (size_t i = 0; i < LENGTH(commands); i++) {
		const struct rig_answer *answer = rig_ask(daemon, commands[i]);
		assert_false(answer->reply.done);
		assert_contains(answer->text, "is done, but only until the daemon stops");
		assert_contains(answer->text, strerror(EIO));
	}
	assert_true(daemon_is_locked(daemon) && daemon->volume.chosen == 5);
	disk = DISK_WORKS;
	assert_true(rig_ask(daemon, "unlock")->reply.done);
	rig_stop(daemon);
	assert_null(strstr(file_text(RIG_SHELF "/history.json"), "1.4-"));
}

static void say(struct daemon *daemon, struct link_message message)
{
	assert_true(packet_send(rig_link(daemon, 0), &message, link_size(&message), -1, 0));
	rig_turn(daemon);
}

/* Some hours at a time, as a game that is silent for a day has hung. */
static void pass_hours(struct daemon *daemon, int hours)
{
	skipped_seconds += (time_t)hours * 3600;
	rig_turn(daemon);
	struct link_message message;
	while (packet_receive(rig_link(daemon, 0), &message, sizeof message, NULL, 0) > 0)
		;
	uint32_t buffer = daemon->roster.games.items->peer.frames->newest == 0;
	say(daemon,
	    (struct link_message){ LINK_FRAME, .frame = { 1, buffer, 1, { { 0, 0, 1, 1 } } } });
}

static void clocks_and_counters_hold_for_a_year(void **state)
{
	struct daemon *daemon = rig_start("sleep = 364d");
	say(daemon, (struct link_message){ LINK_HELLO, .hello = { 1, 8, 8, 0 } });
	rig_ask(daemon, "message Hello --seconds 8640000");
	daemon->frames = daemon->stage.flips = INT64_C(31536000000);
	for (int half_days = 1; half_days <= 730; half_days++) {
		pass_hours(daemon, 12);
		assert_int_equal(daemon->signs.message.text != NULL, half_days < 200);
		assert_int_equal(daemon->lit, half_days < 728);
	}
	assert_contains(rig_ask(daemon, "status")->text, "started:      365 days ago\n");
	assert_contains(rig_ask(daemon, "metrics")->text, "\ntearless_frames_total 31536000730\n");
	json_t *status = json_loads(rig_ask(daemon, "status --json")->text, 0, NULL);
	assert_int_equal(json_integer_value(json_object_get(status, "frames")), 31536000730);
	json_decref(status);
	assert_int_equal(daemon->roster.restarts, 0);
	assert_in_range(daemon->roster.games.items->pulse.played_ns, 362 * DAY_NS, 364 * DAY_NS);

	daemon->setup.config->games->hang_ns = 8 * NS_PER_SECOND;
	for (int seconds = 0; !daemon->roster.endings[ENDING_HANG]; seconds++) {
		assert_true(seconds < 12);
		skipped_seconds++;
		daemon_settle(daemon);
	}
	rig_stop(daemon);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		scratch_test(a_lock_and_a_volume_of_version_1_are_read_and_written),
		scratch_test(a_newer_lock_still_locks_and_no_newer_file_is_harmed),
		scratch_test(a_history_of_version_1_is_read_and_written),
		scratch_test(a_hung_disk_holds_up_only_the_answers_that_promise_it_k9),
		scratch_test(what_a_failing_disk_does_not_take_is_done_and_said_not_to_last),
		scratch_test(clocks_and_counters_hold_for_a_year),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
