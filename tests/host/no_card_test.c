/* Every way to a device is wrapped, so that these are safe on a developer's own machine. */
#include <errno.h>
#include <getopt.h>
#include <sys/mman.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/util.h"
#include "cli/commands.h"
#include "host/access.h"
#include "host/console.h"
#include "host/host.h"
#include "host/seat.h"
#include "support/test.h"
#include "support/wrap.h"

static struct {
	int card_comes_at_search; /* 0: never */
	bool udev_is_busy;
	int searches, seats_opened, console_opened;
	char said[1024];
} machine;

WRAP(bool, kms_list_cards, const struct kms_request *request, struct kms_cards *cards,
     struct kms_problem *problem)
{
	*cards = (struct kms_cards){ .count = ++machine.searches == machine.card_comes_at_search };
	return cards->count || kms_explain(problem, "no display");
}

WRAP(bool, kms_cards_may_come, void)
{
	return machine.udev_is_busy;
}

WRAP(bool, access_check_unheld, const struct kms_card *wanted)
{
	return true;
}

WRAP(struct seat *, seat_create, void)
{
	machine.seats_opened++;
	return NULL;
}

WRAP(int, console_open, int number)
{
	machine.console_opened = number;
	errno = EACCES;
	return -1;
}

static int run(int (*command)(int argc, char **argv), const char *line)
{
	char text[64], *words[8] = { 0 };
	snprintf(text, sizeof text, "command %s", line);
	int count = 0;
	for (char *word = strtok(text, " "); word; word = strtok(NULL, " "))
		words[count++] = word;
	memset(&machine, 0, sizeof machine);
	optind = 0;

	fflush(stdout);
	int results = dup(STDOUT_FILENO), errors = dup(STDERR_FILENO);
	int said = memfd_create("said", 0);
	dup2(said, STDOUT_FILENO);
	dup2(said, STDERR_FILENO);
	int status = command(count, words);
	fflush(stdout);
	dup2(results, STDOUT_FILENO);
	dup2(errors, STDERR_FILENO);
	assert_true(pread(said, machine.said, sizeof machine.said - 1, 0) > 0);
	close(results);
	close(errors);
	close(said);
	return status;
}

static void with_no_card_a_game_fails_at_once_and_before_the_seat(void **state)
{
	memset(&machine, 0, sizeof machine);
	assert_null(kms_host_create(&(struct host_settings){ 0 }));
	assert_contains(tl_error(), "no display");
	assert_contains(tl_error(), "--backend headless");
	assert_int_equal(machine.searches, 1);
	assert_int_equal(machine.seats_opened, 0);
}

static void a_card_is_waited_for_while_udev_is_at_work(void **state)
{
	memset(&machine, 0, sizeof machine);
	machine.udev_is_busy = true;
	machine.card_comes_at_search = 3;
	kms_host_create(&(struct host_settings){ 0 });
	assert_int_equal(machine.seats_opened, 1);
}

static void an_unattended_host_works_with_no_card_and_leaves_the_seat_until_one_comes(void **state)
{
	memset(&machine, 0, sizeof machine);
	machine.udev_is_busy = true;
	machine.card_comes_at_search = 2;
	struct host *host = kms_host_create(&(struct host_settings){ .unattended = true });
	assert_non_null(host);
	host->ops->set_power(host, false);
	host->ops->reload(host);
	host->ops->rumble(host, 0, 1, 1, 1);
	assert_true(host->ops->wait(host, 0, -1));
	assert_false(host->ops->acquire(host, &(struct host_buffer){ 0 }));
	assert_int_equal(machine.seats_opened, 0);

	assert_false(host->ops->wait(host, INT64_MAX, -1)); /* this seat refuses */
	assert_int_equal(machine.seats_opened, 1);
	host->ops->destroy(host);
}

static void with_no_card_rescue_opens_only_a_console_that_is_named(void **state)
{
	assert_int_equal(run(rescue_main, "--force"), EXIT_FAILURE);
	assert_int_equal(machine.console_opened, 0);
	assert_int_equal(run(rescue_main, "--console=63"), EXIT_FAILURE);
	assert_int_equal(machine.console_opened, 63);
}

static void help_and_bad_arguments_never_reach_a_device(void **state)
{
	static const struct {
		int (*command)(int argc, char **argv);
		const char *line, *blamed;
	} cases[] = {
		{ probe_main, "--help", NULL },
		{ probe_main, "--all", "--all" },
		{ rescue_main, "--console 2 --help", NULL },
		{ rescue_main, "--console 2 --now", "--now" },
		{ rescue_main, "--console 2 tty3", "tty3" },
		{ rescue_main, "--console", "--console" },
		{ rescue_main, "--console 0", "0" },
		{ rescue_main, "--console 64", "64" },
		{ rescue_main, "--console 2x", "2x" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		assert_int_equal(run(cases[i].command, cases[i].line),
				 cases[i].blamed ? EXIT_USAGE : 0);
		assert_int_equal(machine.searches + machine.console_opened, 0);
		if (cases[i].blamed)
			assert_contains(machine.said, cases[i].blamed);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(with_no_card_a_game_fails_at_once_and_before_the_seat),
		cmocka_unit_test(a_card_is_waited_for_while_udev_is_at_work),
		cmocka_unit_test(
			an_unattended_host_works_with_no_card_and_leaves_the_seat_until_one_comes),
		cmocka_unit_test(with_no_card_rescue_opens_only_a_console_that_is_named),
		cmocka_unit_test(help_and_bad_arguments_never_reach_a_device),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
