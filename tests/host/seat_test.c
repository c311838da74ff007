/* Orders of events that a real seat manager produces only by chance. No console is touched. */
#include <errno.h>
#include <fcntl.h>
#include <libseat.h>
#include <poll.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/util.h"
#include "host/access.h"
#include "host/guard.h"
#include "host/seat.h"
#include "support/test.h"
#include "support/wrap.h"

static struct {
	const struct libseat_seat_listener *listener;
	void *data;
	const char *queued; /* for the next dispatch: 'e' enables, 'd' disables */
	const char *during_open;
	bool refuses, mended, id_was_open;
} manager;

static void deliver(const char **events)
{
	for (; *events && **events; ++*events)
		(**events == 'e' ? manager.listener->enable_seat
				 : manager.listener->disable_seat)(NULL, manager.data);
}

WRAP(struct libseat *, libseat_open_seat, const struct libseat_seat_listener *listener, void *data)
{
	manager.listener = listener;
	manager.data = data;
	return (struct libseat *)&manager;
}

WRAP(int, libseat_close_seat, struct libseat *seat)
{
	return 0;
}

WRAP(int, libseat_dispatch, struct libseat *seat, int timeout)
{
	deliver(&manager.queued);
	errno = EPIPE;
	return manager.refuses ? -1 : 0;
}

WRAP(int, libseat_open_device, struct libseat *seat, const char *path, int *fd)
{
	deliver(&manager.during_open);
	return *fd = open(path, O_RDONLY); /* as with logind, the descriptor is the id */
}

WRAP(int, libseat_close_device, struct libseat *seat, int id)
{
	manager.id_was_open = fcntl(id, F_GETFD) >= 0;
	return 0;
}

WRAP(void, guard_init, struct guard *guard, int console)
{
}

WRAP(void, guard_discard_typing, const struct guard *guard)
{
}

WRAP(void, guard_finish, struct guard *guard, bool mend)
{
	manager.mended = mend;
}

static struct seat *take_seat(void)
{
	memset(&manager, 0, sizeof manager);
	manager.queued = "de"; /* logind says first that a session is not in front yet */
	struct seat *seat = seat_create();
	assert_non_null(seat);
	assert_int_equal(seat_next_change(seat, 0), SEAT_UNCHANGED);
	return seat;
}

static void a_loss_and_a_return_in_one_batch_are_both_reported(void **state)
{
	struct seat *seat = take_seat();
	manager.queued = "de";
	assert_int_equal(seat_next_change(seat, POLLIN), SEAT_LOST);
	assert_int_equal(seat_next_change(seat, 0), SEAT_GAINED);
	assert_int_equal(seat_next_change(seat, 0), SEAT_UNCHANGED);
	seat_destroy(seat);
	assert_true(manager.mended);
}

static void a_return_and_a_loss_end_as_a_loss_in_either_order(void **state)
{
	for (int reversed = 0; reversed < 2; reversed++) {
		struct seat *seat = take_seat();
		manager.queued = "d";
		assert_int_equal(seat_next_change(seat, POLLIN), SEAT_LOST);
		manager.queued = reversed ? "de" : "ed";
		assert_int_equal(seat_next_change(seat, POLLIN), SEAT_LOST);
		assert_int_equal(seat_next_change(seat, 0), SEAT_UNCHANGED);
		manager.queued = "e";
		assert_int_equal(seat_next_change(seat, POLLIN), SEAT_GAINED);
		seat_destroy(seat);
	}
}

static void news_that_comes_with_a_reply_needs_no_readable_descriptor(void **state)
{
	struct seat *seat = take_seat();
	manager.during_open = "d";
	int fd = seat_open_device(seat, "/dev/null");
	assert_int_equal(seat_next_change(seat, 0), SEAT_LOST);
	seat_close_device(seat, fd);
	manager.queued = "e";
	assert_int_equal(seat_next_change(seat, 0), SEAT_GAINED);
	seat_destroy(seat);
}

static void a_device_is_given_back_before_its_descriptor_is_closed(void **state)
{
	struct seat *seat = take_seat();
	assert_int_equal(seat_open_device(seat, "/dev/null/none"), -ENOTDIR);
	int fd = seat_open_device(seat, "/dev/null");
	assert_true(fcntl(fd, F_GETFL) & O_NONBLOCK && fcntl(fd, F_GETFD) & FD_CLOEXEC);
	seat_close_device(seat, fd);
	assert_true(manager.id_was_open);
	assert_int_equal(fcntl(fd, F_GETFD), -1);
	seat_destroy(seat);
}

static void a_console_that_was_never_ours_is_left_as_it_is(void **state)
{
	memset(&manager, 0, sizeof manager);
	manager.refuses = manager.mended = true;
	assert_null(seat_create());
	assert_false(manager.mended);
}

static void a_refusal_names_the_group_the_service_or_the_unit_setting(void **state)
{
	static const struct {
		struct access_facts facts;
		const char *manager, *advice;
	} cases[] = {
		{ { .root = true }, "built-in", "Ctrl+Alt+F3" },
		{ { .root = true, .session_has_seat = true }, "logind", "(logind)" },
		{ { .seatd_admits = true, .session_has_seat = true }, "seatd", "(seatd)" },
		{ { .seatd_runs = true, .seatd_group = "_seatd" }, "none", "usermod -aG _seatd" },
		{ { .seatd_runs = true, .seatd_group = "root" }, "none", "seatd -g video" },
		{ { .session_has_seat = true, .lacks_polkit = true }, "none", "install polkitd" },
		{ { .root = true, .session_has_seat = true, .lacks_polkit = true },
		  "logind",
		  "(logind)" },
		{ { .over_ssh = true, .from_systemd = true }, "none", "ssh has no seat" },
		{ { .from_systemd = true }, "none", "PAMName=login" },
		{ { 0 }, "none", "Log in on a text console" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		const char *chosen = access_manager(&cases[i].facts);
		assert_string_equal(chosen ? chosen : "none", cases[i].manager);
		assert_false(access_fail(&cases[i].facts));
		assert_contains(tl_error(), cases[i].advice);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_loss_and_a_return_in_one_batch_are_both_reported),
		cmocka_unit_test(a_return_and_a_loss_end_as_a_loss_in_either_order),
		cmocka_unit_test(news_that_comes_with_a_reply_needs_no_readable_descriptor),
		cmocka_unit_test(a_device_is_given_back_before_its_descriptor_is_closed),
		cmocka_unit_test(a_console_that_was_never_ours_is_left_as_it_is),
		cmocka_unit_test(a_refusal_names_the_group_the_service_or_the_unit_setting),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
