/* Pipes, FIFOs, and pseudo-terminals behind a link, as udev puts a USB serial port. */
#include <asm/termbits.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/util.h"
#include "live/rig.h"
#include "loop/live/cutter.h"
#include "loop/live/source.h"

static int ends[2];

static void read_lines(tl_app *app)
{
	tl_feed_open_fd(app, "s", ends[0]);
}

static void read_raw(tl_app *app)
{
	tl_feed_open_fd_with(app, "s", ends[0], &(tl_feed_options){ .raw = true });
}

static void open_port(tl_app *app)
{
	tl_feed_open_with(app, "s", rig_path("dev/port"), &(tl_feed_options){ .baud = 31250 });
}

static void start_pipe(void (*action)(tl_app *app))
{
	assert_int_equal(pipe(ends), 0);
	rig_do(action);
	close(ends[0]);
	rig_expect("opened s");
}

static void a_pipe_gives_lines_and_then_its_end(void **state)
{
	start_pipe(read_lines);
	dprintf(ends[1], "one\r\n\nopened\ntw");
	rig_expect("data s one");
	rig_expect("data s");
	rig_expect("data s opened");
	rig_expect_silence(20);
	dprintf(ends[1], "o\r%*s\nlast", TL_LIVE_MAX_LINE + 1, "");
	close(ends[1]);
	rig_expect("data s two");
	rig_expect("data s lost 1 last");
	rig_expect("closed s");
}

static void raw_bytes_of_every_value_survive(void **state)
{
	start_pipe(read_raw);
	char bytes[256];
	for (int first = 0; first < 2; first++) {
		for (int i = 0; i < 256; i++)
			bytes[i] = (char)i;
		assert_int_equal(write(ends[1], bytes + first, 256 - first), 256 - first);
		assert_contains(rig_next(), first ? "...255" : "...256");
	}
	close(ends[1]);
	rig_expect("closed s");
}

static void a_descriptor_that_is_none_is_a_failure(void **state)
{
	ends[0] = -1;
	rig_do(read_lines);
	rig_expect_failure("closed s", "Bad file descriptor");
}

static void a_flood_makes_a_pipes_writer_wait_and_loses_nothing(void **state)
{
	start_pipe(read_lines);
	fcntl(ends[1], F_SETFL, O_NONBLOCK);
	fcntl(ends[1], F_SETPIPE_SZ, 4096);
	rig_hold();
	int count = 0;
	for (int refusals = 0; refusals < 50; usleep(refusals ? 1000 : 0)) {
		char line[101];
		snprintf(line, sizeof line, "%99d\n", count);
		refusals = write(ends[1], line, 100) < 0 ? refusals + 1 : 0;
		count += !refusals;
		assert_true(count < 4 * SOURCE_MOST_PARCELS);
	}
	rig_release();
	for (int i = 0; i < count; i++)
		assert_int_equal(strtol(rig_next() + strlen("data s"), NULL, 10), i);
	close(ends[1]);
	rig_expect("closed s");
}

static void say_to_fifo(const char *text)
{
	int fd = open(rig_path("dev/port"), O_WRONLY | O_NONBLOCK);
	assert_int_equal(write(fd, text, strlen(text)), strlen(text));
	close(fd);
}

static void a_fifo_outlasts_its_writers_and_may_be_replaced(void **state)
{
	mkdir(rig_path("dev"), 0700);
	write_file(rig_path("dev/port"), "", 0);
	rig_do(open_port);
	rig_expect_failure("closed s", "tl_watch_file");
	for (int round = 0; round < 2; round++) {
		assert_int_equal(mkfifo(rig_path("fifo"), 0600), 0);
		assert_int_equal(rename(rig_path("fifo"), rig_path("dev/port")), 0);
		if (round)
			rig_expect_failure("closed s", "has gone");
		rig_expect("opened s");
		for (int writer = 0; writer < 5; writer++) {
			say_to_fifo("a line\nand no newline");
			rig_expect("data s a line");
			rig_expect("data s and no newline");
		}
	}
	rig_expect_silence(20);
}

static int plug_in(void)
{
	int device = posix_openpt(O_RDWR | O_NOCTTY);
	if (ioctl(device, TCGETS2, &(struct termios2){ 0 }) != 0)
		skip_because("there are no pseudo-terminals, or an emulator lacks termios2");
	assert_int_equal(unlockpt(device) || mkdir(rig_path("dev"), 0700), 0);
	assert_int_equal(symlink(ptsname(device), rig_path("dev/port")), 0);
	rig_await("opened s");
	return device;
}

static void a_serial_port_gets_its_speed_and_may_go_and_return(void **state)
{
	rig_do(open_port);
	rig_expect_failure("closed s", "No such file");
	for (int round = 0; round < 2; round++) {
		int device = plug_in();
		struct termios2 port;
		assert_int_equal(ioctl(device, TCGETS2, &port), 0);
		assert_int_equal(port.c_ospeed, 31250);
		dprintf(device, "\x03\x04\x11\x13\x7f\xff\r\nhalf a li");
		rig_expect(round ? "data s lost 1 %03%04%11%13%7f%ff"
				 : "data s %03%04%11%13%7f%ff");
		close(device);
		assert_int_equal(unlink(rig_path("dev/port")) || rmdir(rig_path("dev")), 0);
		rig_expect_failure("closed s", "dev/port");
	}
}

static void a_flood_on_a_serial_port_drops_the_oldest_lines_and_counts_them(void **state)
{
	rig_do(open_port);
	int device = plug_in(), count = 3 * SOURCE_MOST_PARCELS;
	rig_hold();
	for (int i = 0; i < count; i++)
		dprintf(device, "%99d\n", i);
	rig_release();
	long all_lost = 0;
	for (long wanted = 0; wanted < count; wanted++) {
		char *rest = (char *)rig_next() + strlen("data s");
		long lost = strncmp(rest, " lost", 5) == 0 ? strtol(rest + 5, &rest, 10) : 0;
		assert_int_equal(strtol(rest, NULL, 10), wanted += lost);
		all_lost += lost;
	}
	assert_true(all_lost > SOURCE_MOST_PARCELS);
	close(device);
}

static void add_line(void *lines, const char *bytes, size_t size, int lost)
{
	sprintf(strchr(lines, '\0'), "%.*s|", (int)size, bytes);
}

static void lines_are_the_same_wherever_reads_end(void **state)
{
	static const char text[] = "a\r\n\r\nbc\n\nd\r\re\n\rf";
	static struct cutter cutter = { .line = add_line };
	for (size_t first = 0; first < sizeof text; first++) {
		char lines[64] = "";
		cutter.data = lines;
		cutter_feed(&cutter, text, first);
		cutter_feed(&cutter, text + first, sizeof text - 1 - first);
		cutter_end(&cutter, true);
		cutter.data = NULL;
		assert_string_equal(lines, "a||bc||d||e||f|");
	}
}

static void a_last_line_that_was_too_long_is_counted_at_the_end(void **state)
{
	start_pipe(read_lines);
	dprintf(ends[1], "%*s\n", TL_LIVE_MAX_LINE + 1, "");
	close(ends[1]);
	rig_expect("closed s lost 1");
}

static void a_socket_that_breaks_behind_a_full_queue_loses_no_line(void **state)
{
	assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
	/* To close with this unread resets the connection. */
	dprintf(ends[0], "unread");
	rig_do(read_lines);
	close(ends[0]);
	rig_expect("opened s");
	rig_hold();
	char lines[SOURCE_MOST_PARCELS];
	memset(lines, '\n', sizeof lines);
	assert_int_equal(write(ends[1], lines, sizeof lines), sizeof lines);
	close(ends[1]);
	rig_expect_silence(50);
	rig_release();
	for (size_t i = 0; i < sizeof lines; i++)
		rig_expect("data s");
	rig_expect_failure("closed s", "reset");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		rig_test(a_pipe_gives_lines_and_then_its_end),
		rig_test(raw_bytes_of_every_value_survive),
		rig_test(a_descriptor_that_is_none_is_a_failure),
		rig_test(a_flood_makes_a_pipes_writer_wait_and_loses_nothing),
		rig_test(a_fifo_outlasts_its_writers_and_may_be_replaced),
		rig_test(a_serial_port_gets_its_speed_and_may_go_and_return),
		rig_test(a_flood_on_a_serial_port_drops_the_oldest_lines_and_counts_them),
		cmocka_unit_test(lines_are_the_same_wherever_reads_end),
		rig_test(a_last_line_that_was_too_long_is_counted_at_the_end),
		rig_test(a_socket_that_breaks_behind_a_full_queue_loses_no_line),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
