#include "host/claim.h"

#include <linux/vt.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "base/log.h"
#include "host/access.h"
#include "host/console.h"

#define LATE_CARD_PATIENCE_NS (15 * NS_PER_SECOND)
#define LATE_CARD_INTERVAL_US 100000
#define SWITCH_PATIENCE_NS (2 * NS_PER_SECOND)
#define SWITCH_INTERVAL_US 5000

bool claim_find_card(const struct kms_request *request)
{
	struct kms_cards cards;
	struct kms_problem problem = { 0 };
	return kms_list_cards(request, &cards, &problem) ? access_check_unheld(&cards.items[0])
							 : tl_fail("%s", problem.text);
}

bool claim_await_card(const struct kms_request *request)
{
	int64_t deadline_ns = clock_now_ns() + LATE_CARD_PATIENCE_NS;
	for (;;) {
		bool may_come = kms_cards_may_come() && clock_now_ns() < deadline_ns;
		struct kms_cards cards;
		struct kms_problem problem = { 0 };
		if (kms_list_cards(request, &cards, &problem))
			return access_check_unheld(&cards.items[0]);
		if (!may_come || usleep(LATE_CARD_INTERVAL_US) != 0)
			return tl_fail("%s\nTo run without a display, add --backend headless.",
				       problem.text);
	}
}

/* Not VT_WAITACTIVE, which waits for ever if the terminal in front refuses to make way. */
void claim_own_console(void)
{
	const char *variable = getenv("XDG_VTNR");
	int wanted = variable ? atoi(variable) : 0, front = access_console();
	if (wanted <= 0 || !front || wanted == front)
		return;
	int fd = console_open(wanted);
	bool asked = fd >= 0 && ioctl(fd, VT_ACTIVATE, wanted) == 0;
	int64_t deadline_ns = clock_now_ns() + SWITCH_PATIENCE_NS;
	while (asked && console_in_front() != wanted && clock_now_ns() < deadline_ns)
		usleep(SWITCH_INTERVAL_US);
	if (fd >= 0)
		close(fd);
	if (console_in_front() != wanted)
		log_line("cannot bring tty%d to the front, so tty%d is used. `tearless rescue` "
			 "mends a console that will not make way.",
			 wanted, console_in_front());
}
