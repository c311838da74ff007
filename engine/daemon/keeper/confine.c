#include "daemon/keeper/confine.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/util.h"
#include "base/whole_file.h"
#include "daemon/keeper/keeper.h"
#include "daemon/keeper/relocate.h"
#include "host/link.h"

#define MOST_GROUPS 64
#define TRIAL_FRAMES "120"
/* The game on the screen comes first. */
#define TRIAL_NICENESS 10

/* The engine's own, and those with which systemd speaks to the daemon. */
static bool is_for_the_daemon(const char *variable)
{
	static const char *const prefixes[] = {
		"TEARLESS_",	   "NOTIFY_SOCKET=",	"WATCHDOG_",
		"JOURNAL_STREAM=", "STATE_DIRECTORY=",	"RUNTIME_DIRECTORY=",
		"INVOCATION_ID=",  "SYSTEMD_EXEC_PID=", "MEMORY_PRESSURE_",
	};
	for (size_t i = 0; i < LENGTH(prefixes); i++)
		if (strncmp(variable, prefixes[i], strlen(prefixes[i])) == 0)
			return true;
	return false;
}

static void set_environment(const struct plan *plan, const struct passwd *user)
{
	char **kept = environ;
	for (char **variable = environ; *variable; variable++)
		if (!is_for_the_daemon(*variable))
			*kept++ = *variable;
	*kept = NULL;
	setenv("XDG_STATE_HOME", plan->state_folder, true);
	setenv("TEARLESS_AUDIO_DEVICE", plan->audio_device ? plan->audio_device : "none", true);
	if (user) {
		setenv("HOME", plan->state_folder, true);
		setenv("USER", user->pw_name, true);
		setenv("LOGNAME", user->pw_name, true);
	}
	for (size_t i = 0; i < plan->variables.count; i++)
		putenv(plan->variables.items[i]);
	if (!plan->trial_picture) {
		setenv(LINK_VARIABLE, (char[]){ '0' + KEEPER_LINK_FD, '\0' }, true);
		return;
	}
	setenv("TEARLESS_TRIAL", "1", true);
	setenv("TEARLESS_BACKEND", "headless", true);
	setenv("TEARLESS_FRAMES", TRIAL_FRAMES, true);
	setenv("TEARLESS_SCREENSHOT", plan->trial_picture, true);
}

/* A game runs without it too: the disk may be read-only. */
static void make_state_folder(const char *path, const struct passwd *user)
{
	umask(022);
	if (!folder_create(path, 0700)) {
		warnx("%s The game cannot save.", tl_error());
		return;
	}
	struct stat status;
	if (user && lstat(path, &status) == 0 && status.st_uid != user->pw_uid &&
	    lchown(path, user->pw_uid, user->pw_gid) != 0)
		warn("%s cannot be given to the user %s", path, user->pw_name);
}

static bool owns_display_or_input(gid_t id)
{
	const struct group *group = getgrgid(id);
	return id == 0 || (group && (strcmp(group->gr_name, "video") == 0 ||
				     strcmp(group->gr_name, "input") == 0 ||
				     strcmp(group->gr_name, "tty") == 0));
}

/* Only those that the plan names: the user's own may include the display's. */
static size_t list_groups(const struct plan *plan, gid_t ids[MOST_GROUPS])
{
	size_t count = 0;
	const struct group *audio = plan->audio_device ? getgrnam("audio") : NULL;
	if (audio)
		ids[count++] = audio->gr_gid;
	if (count + plan->groups.count + plan->devices.count > MOST_GROUPS)
		warnx("a game joins at most %d groups. The rest are left out.", MOST_GROUPS);
	for (size_t i = 0; i < plan->groups.count && count < MOST_GROUPS; i++) {
		const struct group *group = getgrnam(plan->groups.items[i]);
		if (group)
			ids[count++] = group->gr_gid;
		else
			warnx("there is no group \"%s\".", plan->groups.items[i]);
	}
	for (size_t i = 0; i < plan->devices.count && count < MOST_GROUPS; i++) {
		const char *path = plan->devices.items[i];
		struct stat device;
		if (stat(path, &device) != 0)
			warn("for a device that comes later, name its group in `groups`. %s", path);
		else if (owns_display_or_input(device.st_gid))
			warnx("the group of %s would give the game far more than that device. Give "
			      "it a group of its own with a udev rule.",
			      path);
		else
			ids[count++] = device.st_gid;
	}
	return count;
}

static bool become(const struct plan *plan, const struct passwd *user)
{
	gid_t groups[MOST_GROUPS];
	return setgroups(list_groups(plan, groups), groups) == 0 && setgid(user->pw_gid) == 0 &&
	       setuid(user->pw_uid) == 0;
}

/* Named one by one, since more than AF_INET speak IP: SMC, RDS and TIPC do too. */
static bool stays_in_the_machine(int family)
{
	return family == AF_UNIX || family == AF_NETLINK || family == AF_CAN;
}

/* A filter, not a network namespace, which would need CAP_SYS_ADMIN. Local sockets still work. */
static bool forbid_network(void)
{
	scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
	if (!filter)
		return false;
	/* A 32-bit game may run on a 64-bit kernel. */
	seccomp_arch_add(filter, seccomp_arch_native() == SCMP_ARCH_AARCH64 ? SCMP_ARCH_ARM
									    : SCMP_ARCH_X86);
	int failure = seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(io_uring_setup), 0);
	for (int family = 0; family < AF_MAX && !failure; family++)
		if (!stays_in_the_machine(family))
			failure = seccomp_rule_add(filter, SCMP_ACT_ERRNO(EACCES), SCMP_SYS(socket),
						   1,
						   SCMP_A0(SCMP_CMP_MASKED_EQ, UINT32_MAX, family));
	/* Those of a kernel that is newer than these headers. */
	if (!failure)
		failure = seccomp_rule_add(filter, SCMP_ACT_ERRNO(EACCES), SCMP_SYS(socket), 1,
					   SCMP_A0(SCMP_CMP_GE, AF_MAX, 0));
	failure = failure ? failure : seccomp_load(filter);
	seccomp_release(filter);
	errno = -failure;
	return !failure;
}

/* When the machine runs out of memory, a game should go before the daemon does. */
static void volunteer_for_the_oom_killer(void)
{
	int fd = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
	if (fd >= 0) {
		dprintf(fd, "500");
		close(fd);
	}
}

static int failure(const char *what, const char *name)
{
	int cause = errno;
	warn("cannot %s %s", what, name);
	return cause;
}

int confine_and_run(struct plan *plan)
{
	if (plan->version && !plan_relocate(plan))
		return ENOENT;
	if (plan->trial_picture)
		setpriority(PRIO_PROCESS, 0, TRIAL_NICENESS);
	const struct passwd *user = plan->user ? getpwnam(plan->user) : NULL;
	if (plan->user && (!user || user->pw_uid == 0)) {
		warnx("the user \"%s\" %s. Name another as `user` in [kiosk].", plan->user,
		      user ? "is root, which no game may be" : "does not exist");
		return EINVAL;
	}
	make_state_folder(plan->state_folder, user);
	set_environment(plan, user);
	volunteer_for_the_oom_killer();
	if (user && !become(plan, user))
		return failure("become the user", plan->user);
	/* After the change of user, which clears it. */
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
	if (!plan->network && !forbid_network())
		return failure("keep the network from", plan->name);
	if (plan->folder && chdir(plan->folder) != 0)
		return failure("enter the folder", plan->folder);

	execvp(plan->arguments.items[0], plan->arguments.items);
	int cause = failure("run", plan->arguments.items[0]);
	if (cause == EACCES && user)
		warnx("it runs as the user %s, who must be able to reach it.", plan->user);
	return cause;
}
