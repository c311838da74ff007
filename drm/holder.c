#include "drm/holder.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

int kms_open_to_look(const char *path, bool *held)
{
	*held = false;
	int fd = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY);
	if (fd < 0)
		return -errno;
	*held = !drmIsMaster(fd);
	if (!*held)
		drmDropMaster(fd);
	return fd;
}

bool kms_is_held(const char *path)
{
	bool held;
	int fd = kms_open_to_look(path, &held);
	if (fd >= 0)
		close(fd);
	return held;
}

static bool links_to(const char *link, const char *path)
{
	char target[64] = "";
	return readlink(link, target, sizeof target - 1) > 0 && strcmp(target, path) == 0;
}

/* Leaves out those who keep a card open only on behalf of others. */
static bool name_user(int pid, char *name, int size)
{
	char path[32];
	snprintf(path, sizeof path, "/proc/%d/comm", pid);
	FILE *file = fopen(path, "re");
	if (!file)
		return false;
	bool named = fgets(name, size, file);
	fclose(file);
	if (!named)
		return false;
	name[strcspn(name, "\n")] = '\0';
	return pid != 1 && pid != getpid() && strcmp(name, "seatd") != 0 && !strstr(name, "logind");
}

static void explain_user(struct kms_problem *problem, const char *path)
{
	glob_t links;
	if (glob("/proc/[0-9]*/fd/*", 0, NULL, &links) != 0)
		return;
	for (size_t i = 0; i < links.gl_pathc; i++) {
		int pid = atoi(links.gl_pathv[i] + strlen("/proc/"));
		char name[32];
		if (links_to(links.gl_pathv[i], path) && name_user(pid, name, sizeof name)) {
			kms_explain(problem, " (%s, process %d, has it open)", name, pid);
			break;
		}
	}
	globfree(&links);
}

bool kms_explain_held(struct kms_problem *problem, const char *path)
{
	kms_explain(problem, "cannot use %s: another program holds the display", path);
	explain_user(problem, path);
	return kms_explain(problem, ".\nSwitch to a text console (Ctrl+Alt+F3) and start from "
				    "there, or stop that program.");
}
