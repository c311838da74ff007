#include "loop/live/writers.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <signal.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/util.h"

#define MOST_WRITERS 1024
#define PATIENCE_NS (WRITER_PATIENCE_SECONDS * NS_PER_SECOND)

static struct writer *find(const struct writers *writers, const char *name)
{
	for (size_t i = 0; i < writers->all.count; i++)
		if (strcmp(writers->all.items[i].name, name) == 0)
			return &writers->all.items[i];
	return NULL;
}

static struct writer *add(struct writers *writers, const char *name)
{
	struct writer *writer = writers->all.count < MOST_WRITERS ? ARRAY_ADD(&writers->all) : NULL;
	if (!writer) {
		writers->complete = false;
		return NULL;
	}
	*writer = (struct writer){ .closed = true };
	snprintf(writer->name, sizeof writer->name, "%s", name);
	return writer;
}

bool writers_hear(struct writers *writers, const char *name, uint32_t mask, int64_t now_ns)
{
	struct writer *writer = find(writers, name);
	if (!(mask & (IN_CREATE | IN_MODIFY)) || (mask & IN_ISDIR)) {
		if (writer && !(mask & IN_ATTRIB))
			writer->closed = true;
		return true;
	}
	if (!writer && !(writer = add(writers, name)))
		return true;
	bool known = !writer->closed && writer->wrote;
	writer->wrote = (mask & IN_MODIFY) != 0;
	writer->closed = false;
	writer->heard_ns = now_ns;
	return !known;
}

/* These also refuse a lease, writer or none, unless the server has lent them the file. */
static bool is_on_a_server(int fd)
{
	struct statfs system;
	uint32_t type = fstatfs(fd, &system) == 0 ? system.f_type : 0;
	return type == NFS_SUPER_MAGIC || type == CIFS_SUPER_MAGIC || type == SMB2_SUPER_MAGIC;
}

void writers_ask(struct writers *writers, const char *name, int folder, const char *path,
		 const struct stat *status)
{
	if (writers->complete || !S_ISREG(status->st_mode) ||
	    status->st_mtime < time(NULL) - WRITER_PATIENCE_SECONDS)
		return;
	int fd = openat(folder, path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (fd < 0)
		return;
	/*
	 * A read lease is refused while the file is open for writing. Should a writer come before
	 * it is given back, we get a signal: SIGURG, unlike the usual SIGIO, kills nobody.
	 */
	if (fcntl(fd, F_SETSIG, SIGURG) == 0 && fcntl(fd, F_SETLEASE, F_RDLCK) != 0 &&
	    errno == EAGAIN && !is_on_a_server(fd))
		writers_hear(writers, name, IN_MODIFY, clock_now_ns());
	fcntl(fd, F_SETLEASE, F_UNLCK);
	close(fd);
}

void writers_forget_finished(struct writers *writers, int64_t now_ns)
{
	size_t kept = 0;
	for (size_t i = 0; i < writers->all.count; i++) {
		const struct writer *writer = &writers->all.items[i];
		if (!writer->closed && now_ns < writer->heard_ns + PATIENCE_NS)
			writers->all.items[kept++] = *writer;
	}
	writers->all.count = kept;
}

bool writers_have(const struct writers *writers, const char *name, uint64_t size)
{
	const struct writer *writer = find(writers, name);
	return writer && (writer->wrote || !size);
}

int64_t writers_deadline_ns(const struct writers *writers)
{
	int64_t deadline_ns = CLOCK_NEVER;
	for (size_t i = 0; i < writers->all.count; i++)
		deadline_ns = MIN(deadline_ns, writers->all.items[i].heard_ns + PATIENCE_NS);
	return deadline_ns;
}
