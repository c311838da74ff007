/* A descriptor that one thread makes readable to wake another. Whoever rings it never waits. */
#pragma once

#include <errno.h>
#include <string.h>
#include <sys/eventfd.h>

#include <tearless/error.h>

#include "base/wait.h"

/* To be closed. -1, with a message, on failure. */
static inline int bell_create(void)
{
	int bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (bell < 0)
		tl_fail("cannot make a descriptor to wait on: %s.", strerror(errno));
	return bell;
}

static inline void bell_ring(int bell)
{
	eventfd_write(bell, 1);
}

/* Whether it has been rung since it was last asked, or waited for. */
static inline bool bell_has_rung(int bell)
{
	eventfd_t rings;
	return eventfd_read(bell, &rings) == 0;
}

static inline void bell_wait(int bell, int64_t deadline_ns)
{
	if (poll_until(&(struct pollfd){ bell, POLLIN, 0 }, 1, deadline_ns) > 0)
		bell_has_rung(bell);
}
