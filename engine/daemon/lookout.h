/* All the daemon's descriptors as one, which the host waits on beside its own. */
#pragma once

#include <stdbool.h>
#include <sys/epoll.h>

struct lookout {
	int fd;
	struct epoll_event ready[64];
	int ready_count;
};

bool lookout_init(struct lookout *lookout);
void lookout_finish(struct lookout *lookout);
/* With no events, the descriptor is forgotten. Do that before closing it. */
void lookout_watch(struct lookout *lookout, int fd, uint32_t events);
/* Forgets it, closes it and sets it to -1, unless it is already. */
void lookout_close(struct lookout *lookout, int *fd);

/* Finds which are ready now. */
void lookout_look(struct lookout *lookout);
bool lookout_saw(const struct lookout *lookout, int fd);
