#include "loop/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/util.h"

static const int quit_signals[] = { SIGINT, SIGTERM, SIGHUP };

/* A handler can reach nothing but globals. */
static atomic_int wake_fd = -1;
static atomic_int_least64_t first_came_ns;

static void on_signal(int number)
{
	int saved_errno = errno;
	int64_t now_ns = clock_now_ns();
	if (!first_came_ns) {
		first_came_ns = now_ns;
		eventfd_write(wake_fd, 1);
	} else if (now_ns - first_came_ns > NS_PER_SECOND) {
		/* The game is stuck. Two at once are no sign of that: timeout(1) sends them so. */
		signal(number, SIG_DFL);
		raise(number);
	}
	errno = saved_errno;
}

static void replace_handlers(sighandler_t from, sighandler_t to)
{
	for (size_t i = 0; i < LENGTH(quit_signals); i++) {
		struct sigaction current, wanted = { .sa_handler = to, .sa_flags = SA_RESTART };
		if (sigaction(quit_signals[i], NULL, &current) == 0 && current.sa_handler == from)
			sigaction(quit_signals[i], &wanted, NULL);
	}
}

int signals_catch(void)
{
	first_came_ns = 0;
	wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	replace_handlers(SIG_DFL, on_signal);
	return wake_fd;
}

bool signals_came(void)
{
	return first_came_ns != 0;
}

void signals_restore(void)
{
	replace_handlers(on_signal, SIG_DFL);
	int fd = atomic_exchange(&wake_fd, -1);
	if (fd >= 0)
		close(fd);
}
