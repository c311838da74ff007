#include "net/wire/lookup.h"

#include <netdb.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/thread.h"

struct lookup {
	atomic_int holders; /* the caller and the thread: the last to let go frees it */
	struct address address;
	int error;
};

void lookup_destroy(struct lookup *lookup)
{
	if (lookup && atomic_fetch_sub(&lookup->holders, 1) == 1)
		free(lookup);
}

static void *look_up(void *data)
{
	struct lookup *lookup = data;
	struct addrinfo wanted = { .ai_family = AF_INET, .ai_socktype = SOCK_DGRAM }, *found;
	lookup->error = getaddrinfo(lookup->address.name, NULL, &wanted, &found);
	if (!lookup->error) {
		lookup->address.ip = ((struct sockaddr_in *)(void *)found->ai_addr)->sin_addr;
		freeaddrinfo(found);
	}
	lookup_destroy(lookup);
	return NULL;
}

struct lookup *lookup_start(const struct address *address)
{
	struct lookup *lookup = allocate(1, sizeof *lookup);
	if (!lookup)
		return NULL;
	lookup->address = *address;
	atomic_init(&lookup->holders, 2);
	if (thread_start(NULL, "tl-lookup", look_up, lookup))
		return lookup;
	free(lookup);
	return NULL;
}

bool lookup_finished(const struct lookup *lookup, struct in_addr *ip, const char **failure)
{
	if (atomic_load(&lookup->holders) > 1)
		return false;
	*ip = lookup->address.ip;
	*failure = lookup->error ? gai_strerror(lookup->error) : NULL;
	return true;
}
