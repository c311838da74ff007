/* Watched files and folders, changed in the ways that real programs change them. */
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "live/rig.h"
#include "loop/live/writers.h"

static int begin_writing(const char *name, const char *text)
{
	int fd = open(rig_path(name), O_WRONLY | O_CREAT | O_TRUNC, 0600);
	assert_int_equal(write(fd, text, strlen(text)), strlen(text));
	return fd;
}

static void put(const char *name, const char *text)
{
	assert_int_equal(close(begin_writing(name, text)), 0);
}

static void move(const char *from, const char *to)
{
	assert_int_equal(rename(rig_path(from), rig_path(to)), 0);
}

static void make_folder(const char *name)
{
	assert_int_equal(mkdir(rig_path(name), 0700), 0);
}

static void point(const char *link, const char *target)
{
	assert_int_equal(symlink(target, rig_path("fresh-link")), 0);
	move("fresh-link", link);
}

static void watch_data(tl_app *app)
{
	tl_watch_file(app, "f", rig_path("data"));
}

static void watch_deep(tl_app *app)
{
	tl_watch_file(app, "f", rig_path("a/b/data"));
}

static void watch_pictures(tl_app *app)
{
	tl_watch_folder(app, "d", rig_path("pictures"));
}

static void stop_watching(tl_app *app)
{
	tl_live_stop(app, "f");
}

static void a_file_comes_whole_however_it_is_saved(void **state)
{
	rig_do(watch_data);
	rig_expect_failure("file f", "No such file");
	put("data", "created");
	rig_expect("file f created");
	put("data", "in place");
	rig_expect("file f in place");
	put("data.new", "renamed over");
	move("data.new", "data");
	rig_expect("file f renamed over");
	write_file(rig_path("data"), "a\0\xff\r\n\"#\\", 8);
	rig_expect("file f a%00%ff%0d%0a\"#\\");
	unlink(rig_path("data"));
	rig_expect_failure("file f", "No such file");
	put("other", "linked");
	assert_int_equal(link(rig_path("other"), rig_path("data")), 0);
	rig_expect("file f linked");
	put("other", "through its other name");
	rig_expect("file f through its other name");
	put("data", "");
	rig_expect("file f");
	rig_do(stop_watching);
	put("data", "unheard");
	rig_expect_silence(50);
}

static void half_a_write_is_never_given(void **state)
{
	int fd = begin_writing("data", "begun before ");
	rig_do(watch_data);
	rig_expect_silence(150);
	dprintf(fd, "the watch");
	close(fd);
	rig_expect("file f begun before the watch");

	fd = begin_writing("data", "half");
	rig_expect_silence(150);
	dprintf(fd, " and half");
	close(fd);
	rig_expect("file f half and half");
}

static void a_file_that_is_written_without_pause_is_only_seen_whole(void **state)
{
	put("data", "<0>");
	rig_do(watch_data);
	for (int i = 1; i <= 100; i++) {
		int fd = begin_writing("data", "<");
		usleep(i % 7 * 100);
		dprintf(fd, "%d>", i);
		close(fd);
		usleep(i % 5 * 500);
	}
	for (const char *event; strcmp(event = rig_next(), "file f <100>") != 0;)
		assert_int_equal(event[strlen(event) - 1], '>');
}

static void a_file_is_followed_through_folders_and_links_that_are_replaced(void **state)
{
	rig_do(watch_deep);
	rig_expect_failure("file f", "No such file");
	make_folder("a");
	make_folder("a/b");
	put("a/b/data", "first");
	rig_expect("file f first");

	make_folder("next");
	make_folder("next/b");
	put("next/b/data", "second");
	move("a", "old");
	move("next", "a");
	rig_await("file f second");
	put("old/b/data", "left behind");
	rig_expect_silence(50);

	move("a", "newer");
	point("a", "old");
	rig_await("file f left behind");
	point("a", rig_path("newer/b/.."));
	rig_expect("file f second");
	put("newer/b/data", "through the link");
	rig_expect("file f through the link");
	point("a", "a");
	rig_expect_failure("file f", "symbolic links");
}

static void what_is_no_file_or_too_large_is_a_failure_and_not_a_stall(void **state)
{
	assert_int_equal(mkfifo(rig_path("data"), 0600), 0);
	rig_do(watch_data);
	rig_expect_failure("file f", "not a file");
	int fd = begin_writing("large", "");
	assert_int_equal(ftruncate(fd, TL_LIVE_MAX_BYTES + 1), 0);
	close(fd);
	move("large", "data");
	rig_expect_failure("file f", "limit of 16 MiB");
}

static void do_nothing(tl_app *app)
{
}

/* While we hold a lease on it, opening the file hangs, as it does on a dead server. */
static void a_file_that_hangs_holds_up_no_tick_and_can_be_given_up(void **state)
{
	int fd = begin_writing("data", "at last");
	if (fcntl(fd, F_SETSIG, SIGURG) != 0 || fcntl(fd, F_SETLEASE, F_WRLCK) != 0)
		skip_because("this file system has no leases");
	rig_do(watch_data);
	while (fcntl(fd, F_GETLEASE) == F_WRLCK)
		usleep(1000);
	rig_do(do_nothing);
	rig_do(stop_watching);
	rig_do(watch_data);
	rig_expect_silence(30);
	close(fd);
	rig_expect("file f at last");
	rig_expect_silence(30);
}

static void a_writer_that_falls_silent_is_taken_to_have_finished(void **state)
{
	struct writers writers = { .complete = true };
	writers_hear(&writers, "a", IN_MODIFY, 0);
	assert_false(writers_hear(&writers, "a", IN_MODIFY, 5 * NS_PER_SECOND));
	int64_t deadline_ns = writers_deadline_ns(&writers);
	assert_int_equal(deadline_ns, 15 * NS_PER_SECOND);
	writers_forget_finished(&writers, deadline_ns - 1);
	assert_true(writers_have(&writers, "a", 1));
	writers_forget_finished(&writers, deadline_ns);
	assert_false(writers_have(&writers, "a", 1));
	free(writers.all.items);
}

static void a_game_that_was_busy_gets_the_newest_alone(void **state)
{
	put("data", "0");
	rig_do(watch_data);
	rig_expect("file f 0");
	rig_hold();
	for (char text[] = "1"; *text <= '5'; ++*text) {
		put("data", text);
		usleep(20000);
	}
	usleep(300000);
	rig_release();
	rig_expect("file f 5");
}

static void watch_often(tl_app *app)
{
	tl_watch_file_with(app, "f", rig_path("data"), &(tl_watch_options){ .every = 0.02f });
}

static void with_every_a_file_that_stays_open_is_read_too(void **state)
{
	int fd = begin_writing("data", "one");
	rig_do(watch_often);
	rig_expect("file f one");
	rig_expect_silence(80);
	dprintf(fd, " two");
	rig_await("file f one two");
	close(fd);
}

/* How often all other threads have gone to sleep. */
static long count_sleeps(void)
{
	long total = 0;
	DIR *tasks = opendir("/proc/self/task");
	assert_non_null(tasks);
	for (const struct dirent *task; (task = readdir(tasks));) {
		char line[300];
		snprintf(line, sizeof line, "/proc/self/task/%s/status", task->d_name);
		FILE *status = fopen(line, "r");
		bool is_live = false;
		while (status && fgets(line, sizeof line, status)) {
			is_live |= strstr(line, "tl-live") != NULL;
			if (is_live && strncmp(line, "voluntary_ctxt_switches:", 24) == 0)
				total += strtol(line + 24, NULL, 10);
		}
		if (status)
			fclose(status);
	}
	closedir(tasks);
	return total;
}

static void watch_in_a_quiet_place(tl_app *app)
{
	tl_watch_file(app, "f", "/usr/no-such-file");
	tl_feed_open(app, "s", "/usr/no-such-port");
}

static void nothing_wakes_while_nothing_happens(void **state)
{
	rig_do(watch_in_a_quiet_place);
	rig_next();
	rig_next();
	long before, after = count_sleeps();
	int tries = 0;
	do {
		assert_true(tries++ < 10);
		before = after;
		usleep(250000);
		after = count_sleeps();
	} while (after != before);
	assert_true(after > 0);
}

static void a_folder_is_listed_in_order_as_files_come_and_go(void **state)
{
	rig_do(watch_pictures);
	rig_expect_failure("folder d", "No such file");
	make_folder("pictures");
	rig_expect("folder d");
	put("pictures/b #1", "22");
	put("pictures/.hidden", "");
	put("pictures/folder", "1");
	put("pictures/A\xe9", "333");
	make_folder("pictures/size");
	rig_await("folder d A%e9:3 b #1:2 folder:1 size/");
	unlink(rig_path("pictures/folder"));
	move("pictures/b #1", "pictures/c");
	rig_await("folder d A%e9:3 c:2 size/");
	put("pictures/.hidden", "more");
	rig_expect_silence(150);

	make_folder("others");
	put("others/z", "4444");
	move("pictures", "old");
	move("others", "pictures");
	rig_await("folder d z:4");
}

static void a_file_that_is_still_being_copied_is_marked(void **state)
{
	make_folder("pictures");
	int early = begin_writing("pictures/early", "12");
	rig_do(watch_pictures);
	rig_expect("folder d early...");
	int late = begin_writing("pictures/late", "1");
	rig_expect("folder d early... late...");
	dprintf(early, "34");
	close(early);
	rig_await("folder d early:4 late...");
	close(late);
	rig_expect("folder d early:4 late:1");
}

static void a_folder_with_a_file_too_many_is_a_failure(void **state)
{
	make_folder("pictures");
	put("even", "");
	put("odd", "");
	/* Links are far quicker to make than files, but ext4 gives a file only 65,000. */
	for (int i = 0; i <= 65536; i++) {
		char name[32];
		sprintf(name, "pictures/%d", i);
		assert_int_equal(link(rig_path(i % 2 ? "odd" : "even"), rig_path(name)), 0);
	}
	rig_do(watch_pictures);
	rig_expect_failure("folder d", "limit of 65536 files");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		rig_test(a_file_comes_whole_however_it_is_saved),
		rig_test(half_a_write_is_never_given),
		rig_test(a_file_that_is_written_without_pause_is_only_seen_whole),
		rig_test(a_file_is_followed_through_folders_and_links_that_are_replaced),
		rig_test(what_is_no_file_or_too_large_is_a_failure_and_not_a_stall),
		rig_test(a_file_that_hangs_holds_up_no_tick_and_can_be_given_up),
		cmocka_unit_test(a_writer_that_falls_silent_is_taken_to_have_finished),
		rig_test(a_game_that_was_busy_gets_the_newest_alone),
		rig_test(with_every_a_file_that_stays_open_is_read_too),
		rig_test(nothing_wakes_while_nothing_happens),
		rig_test(a_folder_is_listed_in_order_as_files_come_and_go),
		rig_test(a_file_that_is_still_being_copied_is_marked),
		rig_test(a_folder_with_a_file_too_many_is_a_failure),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
