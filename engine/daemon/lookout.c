#include "daemon/lookout.h"

#include <errno.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/util.h"

bool lookout_init(struct lookout *lookout)
{
	lookout->fd = epoll_create1(EPOLL_CLOEXEC);
	return lookout->fd >= 0 || tl_fail("cannot wait for games: %s.", strerror(errno));
}

void lookout_finish(struct lookout *lookout)
{
	if (lookout->fd >= 0)
		close(lookout->fd);
}

void lookout_watch(struct lookout *lookout, int fd, uint32_t events)
{
	struct epoll_event wish = { .events = events, .data.fd = fd };
	if (epoll_ctl(lookout->fd, events ? EPOLL_CTL_MOD : EPOLL_CTL_DEL, fd, &wish) != 0 &&
	    events)
		epoll_ctl(lookout->fd, EPOLL_CTL_ADD, fd, &wish);
}

void lookout_close(struct lookout *lookout, int *fd)
{
	if (*fd < 0)
		return;
	lookout_watch(lookout, *fd, 0);
	close(*fd);
	*fd = -1;
}

void lookout_look(struct lookout *lookout)
{
	lookout->ready_count = epoll_wait(lookout->fd, lookout->ready, LENGTH(lookout->ready), 0);
}

bool lookout_saw(const struct lookout *lookout, int fd)
{
	for (int i = 0; i < lookout->ready_count; i++)
		if (lookout->ready[i].data.fd == fd)
			return true;
	return false;
}
