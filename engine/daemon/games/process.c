#include "daemon/games/process.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "daemon/errand.h"
#include "daemon/keeper/cgroup.h"
#include "daemon/keeper/keeper.h"
#include "host/companion.h"
#include "host/link.h"

#define KEEPER_PATIENCE_NS (1500 * NS_PER_MS)

/* Out of the way of the descriptors that a keeper starts with. */
static int move_up(int fd)
{
	if (fd < 0)
		return -1;
	int moved = fcntl(fd, F_DUPFD_CLOEXEC, KEEPER_LINE_FD + 1);
	close(fd);
	return moved;
}

int process_open_keeper(void)
{
	char path[PATH_MAX];
	int fd = companion_find(path, KEEPER_NAME, "daemon/keeper")
			 ? move_up(open(path, O_RDONLY | O_CLOEXEC))
			 : -1;
	if (fd < 0)
		tl_fail("cannot find tearless/" KEEPER_NAME " beside the library. Install Tearless "
			"again.");
	return fd;
}

static void put(int plan, enum plan_key key, const char *value)
{
	if (value)
		dprintf(plan, "%c%s%c", key, value, '\0');
}

static void put_each(int plan, enum plan_key key, char *const *values)
{
	for (; *values; values++)
		put(plan, key, *values);
}

static int write_plan(const struct nursery *nursery, const struct game_config *game,
		      const char *version, const char *trial_picture)
{
	int plan = move_up(memfd_create("plan", MFD_CLOEXEC));
	if (plan < 0)
		return -1;
	put(plan, PLAN_NAME, game->name);
	put_each(plan, PLAN_ARGUMENT, game->command);
	put_each(plan, PLAN_VARIABLE, game->environment);
	put_each(plan, PLAN_GROUP, game->groups);
	put_each(plan, PLAN_DEVICE, game->devices);
	put(plan, PLAN_FOLDER, game->folder);
	put(plan, PLAN_VERSION, version);
	put(plan, PLAN_TRIAL, trial_picture);
	put(plan, PLAN_USER, nursery->user);
	put(plan, PLAN_CGROUP, nursery->cgroup);
	put(plan, PLAN_SOUND, game->sound ? nursery->audio_device : NULL);
	put(plan, PLAN_NETWORK, game->network ? "" : NULL);
	dprintf(plan, "%c%" PRIu64 "%c", PLAN_MEMORY, game->memory_bytes, '\0');
	if (game->state_folder)
		put(plan, PLAN_STATE_FOLDER, game->state_folder);
	else
		dprintf(plan, "%c%s/games/%s%c", PLAN_STATE_FOLDER, nursery->state_folder,
			game_folder_name(game->name).text, '\0');
	return plan;
}

/* In a session of its own, so that a terminal's signals go to the daemon alone. */
static int spawn_keeper(pid_t *pid, int program, int plan, int link, int line)
{
	sigset_t all;
	sigfillset(&all);
	posix_spawnattr_t attributes;
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigdefault(&attributes, &all);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
	posix_spawn_file_actions_t files;
	posix_spawn_file_actions_init(&files);
	posix_spawn_file_actions_adddup2(&files, plan, KEEPER_PLAN_FD);
	posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
	posix_spawn_file_actions_adddup2(&files, link, KEEPER_LINK_FD);
	posix_spawn_file_actions_adddup2(&files, line, KEEPER_LINE_FD);

	char path[32], name[] = KEEPER_NAME;
	snprintf(path, sizeof path, "/proc/self/fd/%d", program);
	int cause = posix_spawn(pid, path, &files, &attributes, (char *[]){ name, NULL }, environ);
	posix_spawn_file_actions_destroy(&files);
	posix_spawnattr_destroy(&attributes);
	return cause;
}

static bool make_pair(int ends[2])
{
	return socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0 &&
	       (ends[1] = move_up(ends[1])) >= 0;
}

int process_start(struct process *process, const struct nursery *nursery,
		  const struct game_config *game, const char *version, const char *trial_picture)
{
	int link[2] = { -1, -1 }, line[2] = { -1, -1 };
	int plan = write_plan(nursery, game, version, trial_picture);
	pid_t keeper = 0;
	int cause = plan >= 0 && make_pair(link) && make_pair(line)
			    ? spawn_keeper(&keeper, nursery->keeper, plan, link[1], line[1])
			    : errno;
	const int unwanted[] = { plan, link[1], line[1], cause ? link[0] : -1,
				 cause ? line[0] : -1 };
	for (size_t i = 0; i < LENGTH(unwanted); i++)
		if (unwanted[i] >= 0)
			close(unwanted[i]);
	if (cause)
		return -cause;
	*process = (struct process){ .keeper = keeper, .line = line[0], .overdue_ns = CLOCK_NEVER };
	lookout_watch(nursery->lookout, process->line, EPOLLIN);
	return link[0];
}

void process_stop(struct process *process, bool at_once, int64_t now_ns)
{
	char order = at_once ? ORDER_KILL : ORDER_QUIT;
	send(process->line, &order, 1, MSG_DONTWAIT | MSG_NOSIGNAL);
	int64_t overdue_ns =
		now_ns + KEEPER_PATIENCE_NS + (at_once ? 0 : KEEPER_GRACE_MS * NS_PER_MS);
	process->overdue_ns = MIN(process->overdue_ns, overdue_ns);
}

/* The keeper was killed or stopped, and did not do its work. */
static void clear_up_after_keeper(const struct process *process, const struct nursery *nursery)
{
	if (process->pid)
		kill(-process->pid, SIGKILL);
	if (nursery->cgroup) {
		char folder[PATH_MAX];
		cgroup_name(folder, nursery->cgroup, process->keeper);
		cgroup_end(folder);
	}
}

/* One that waits for a disk dies only when the disk answers. */
static void reap(int keeper)
{
	TEMP_FAILURE_RETRY(waitpid(keeper, NULL, 0));
}

bool process_has_ended(struct process *process, const struct nursery *nursery,
		       struct ending *ending, int64_t now_ns)
{
	bool overdue = now_ns >= process->overdue_ns;
	if (!process->keeper || !(overdue || lookout_saw(nursery->lookout, process->line)))
		return false;
	struct keeper_news news;
	ssize_t size;
	while ((size = packet_receive(process->line, &news, sizeof news, NULL, MSG_DONTWAIT)) > 0 &&
	       news.pid)
		process->pid = news.pid;
	if (size < 0 && !overdue)
		return false;

	*ending = size > 0 ? news.ending : (struct ending){ ENDING_SIGNAL, SIGKILL };
	if (size <= 0)
		clear_up_after_keeper(process, nursery);
	kill(process->keeper, SIGKILL);
	errand_leave(reap, process->keeper);
	if (nursery->cgroup)
		cgroup_sweep(nursery->cgroup);
	lookout_close(nursery->lookout, &process->line);
	process->keeper = process->pid = 0;
	return true;
}
