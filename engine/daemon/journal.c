#include "daemon/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/thread.h"
#include "base/wait.h"

#define BACKLOG_BYTES (1 << 20)

static void write_all(int fd, const char *bytes, ssize_t count)
{
	while (count > 0) {
		poll_until(&(struct pollfd){ fd, POLLOUT, 0 }, 1, CLOCK_NEVER);
		ssize_t done = write(fd, bytes, count);
		if (done < 0 && errno != EAGAIN && errno != EINTR)
			return;
		bytes += done > 0 ? done : 0;
		count -= done > 0 ? done : 0;
	}
}

static void *pump(void *data)
{
	const struct journal *journal = data;
	char bytes[4096];
	for (ssize_t count;
	     (count = TEMP_FAILURE_RETRY(read(journal->from, bytes, sizeof bytes))) > 0;)
		write_all(journal->to, bytes, count);
	return NULL;
}

/* A terminal that systemd started passes the variable on to all that is run in it. */
void journal_check_stream(void)
{
	const char *stream = getenv("JOURNAL_STREAM");
	char ours[48] = "";
	struct stat status;
	if (fstat(STDERR_FILENO, &status) == 0)
		snprintf(ours, sizeof ours, "%ju:%ju", (uintmax_t)status.st_dev,
			 (uintmax_t)status.st_ino);
	if (stream && strcmp(stream, ours) != 0)
		unsetenv("JOURNAL_STREAM");
}

bool journal_start(struct journal *journal)
{
	int ends[2];
	journal->to = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
	if (pipe2(ends, O_CLOEXEC) != 0)
		return tl_fail("cannot start the log: %s.", strerror(errno));
	journal->from = ends[0];
	fcntl(ends[1], F_SETPIPE_SZ, BACKLOG_BYTES);
	fcntl(ends[1], F_SETFL, O_NONBLOCK);
	bool started = thread_start(&journal->thread, "log", pump, journal);
	if (started)
		dup2(ends[1], STDERR_FILENO);
	close(ends[1]);
	return started;
}

void journal_finish(struct journal *journal)
{
	dup2(journal->to, STDERR_FILENO);
	struct timespec deadline;
	clock_gettime(CLOCK_REALTIME, &deadline);
	deadline.tv_sec++;
	if (pthread_timedjoin_np(journal->thread, NULL, &deadline) != 0) {
		pthread_detach(journal->thread);
		return;
	}
	close(journal->from);
	close(journal->to);
}

void journal_say(int priority, const char *format, ...)
{
	/* No more than a pipe takes in one piece. */
	char line[3000];
	va_list values;
	va_start(values, format);
	vsnprintf(line, sizeof line, format, values);
	va_end(values);
	for (char *c = line; *c; c++)
		if ((unsigned char)*c < ' ' || *c == 0x7f)
			*c = ' ';
	if (getenv("JOURNAL_STREAM"))
		dprintf(STDERR_FILENO, "<%d>%s\n", priority, line);
	else
		dprintf(STDERR_FILENO, "tearless: %s\n", line);
}
