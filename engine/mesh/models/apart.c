#include "mesh/models/apart.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/util.h"

#define MIB ((rlim_t)1 << 20)
#define ANSWER_FD 3
#define RELAXED_SECONDS 120
/* By the clock, for a child that uses no CPU: one that waits on a dead file server, say. */
#define PATIENCE_SECONDS 900

struct verdict {
	char failure[1024]; /* empty if a draft follows */
};

/* A hard limit that the game was given stays in force. */
static void set_limit(int resource, rlim_t wanted)
{
	struct rlimit limit;
	getrlimit(resource, &limit);
	limit.rlim_cur = MIN(wanted, limit.rlim_max);
	setrlimit(resource, &limit);
}

static void raise_limit(int resource, rlim_t more)
{
	struct rlimit limit;
	if (getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
		set_limit(resource, limit.rlim_cur + more);
}

void apart_relax(void)
{
	set_limit(RLIMIT_AS, RLIM_INFINITY);
	raise_limit(RLIMIT_CPU, RELAXED_SECONDS);
}

void apart_allow_file(size_t bytes)
{
	raise_limit(RLIMIT_AS, (rlim_t)bytes * APART_MIB_PER_MIB);
	raise_limit(RLIMIT_CPU, (rlim_t)bytes * APART_SECONDS_PER_MIB / MIB);
}

static void limit_resources(void)
{
	set_limit(RLIMIT_CPU, APART_SECONDS);
	alarm(PATIENCE_SECONDS);
	/* The child starts with all of the game's address space. */
	FILE *sizes = fopen("/proc/self/statm", "re");
	unsigned long pages;
	if (sizes && fscanf(sizes, "%lu", &pages) == 1)
		set_limit(RLIMIT_AS, (rlim_t)pages * (rlim_t)getpagesize() + APART_MIB * MIB);
	if (sizes)
		fclose(sizes);
}

/* No handler of the game's may run here, its devices stay its own, and a crash leaves no core. */
static void leave_the_game(int answer)
{
	for (int number = 1; number < NSIG; number++)
		signal(number, SIG_DFL);
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	prctl(PR_SET_DUMPABLE, 0);
	dup2(answer, ANSWER_FD);
	closefrom(ANSWER_FD + 1);
	int nowhere = open("/dev/null", O_RDWR);
	for (int fd = 0; fd < ANSWER_FD; fd++)
		dup2(nowhere, fd);
}

static _Noreturn void be_child(apart_job *job, const void *data, int answer)
{
	leave_the_game(answer);
	limit_resources();
	FILE *to = fdopen(ANSWER_FD, "w");
	struct draft draft = { 0 };
	struct verdict verdict = { 0 };
	bool done = job(&draft, data);
	if (!done)
		snprintf(verdict.failure, sizeof verdict.failure, "%s", tl_error());
	_exit(!(to && fwrite(&verdict, sizeof verdict, 1, to) == 1 &&
		(!done || draft_send(&draft, to)) && fflush(to) == 0));
}

static bool explain_silence(int status)
{
	int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
	if (number == SIGXCPU || number == SIGALRM)
		return tl_fail("is damaged: reading it takes longer than its size allows. Export "
			       "it again.");
	if (number == SIGKILL || number == SIGINT || number == SIGTERM || number == SIGHUP)
		return tl_fail("cannot be read: its reader was stopped (%s).", strsignal(number));
	return tl_fail("is damaged: assimp crashed on it. Export it again.");
}

/* A signal that the game handles must not cut the answer short. */
static ssize_t read_patiently(void *fd, char *bytes, size_t size)
{
	return TEMP_FAILURE_RETRY(read(*(int *)fd, bytes, size));
}

/* Closes the pipe, which ends a child that has more to say. */
static bool hear_child(pid_t child, int fd, struct draft *draft)
{
	FILE *from = fopencookie(&fd, "r", (cookie_io_functions_t){ .read = read_patiently });
	struct verdict verdict;
	bool spoke = from && fread(&verdict, sizeof verdict, 1, from) == 1;
	bool done = spoke && (*verdict.failure ? tl_fail("%.*s", (int)sizeof verdict.failure,
							 verdict.failure)
					       : draft_receive(draft, from));
	if (from)
		fclose(from);
	close(fd);
	int status = 0; /* it stays so if the game reaps its children itself */
	TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
	if (!from)
		return tl_fail("out of memory.");
	return spoke ? done : explain_silence(status);
}

bool apart_run(apart_job *job, const void *data, struct draft *draft)
{
	int ends[2];
	if (pipe2(ends, O_CLOEXEC) != 0)
		return tl_fail("cannot be read: no pipe can be made: %s.", strerror(errno));
	sigset_t all, before;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	pid_t child = fork();
	if (child == 0)
		be_child(job, data, ends[1]);
	int cause = errno;
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	close(ends[1]);
	if (child > 0)
		return hear_child(child, ends[0], draft);
	close(ends[0]);
	return tl_fail("cannot be read: no process can be started: %s.", strerror(cause));
}
