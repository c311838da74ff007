#include "loop/live/trail.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "assets/search.h"
#include "base/text.h"
#include "base/util.h"
#include "base/wait.h"

#define NAMES (IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_ATTRIB)
#define WRITES (IN_MODIFY | IN_CLOSE_WRITE)
#define MOST_LINKS 40 /* as in the kernel */
#define MOST_READS 64
#define LOOK_WHEN_DEAF_NS (2 * NS_PER_SECOND)
/* After news of some other file, so that a busy neighbour costs little. */
#define DOZE_NS (5 * NS_PER_MS)

bool trail_init(struct trail *trail, struct source *source)
{
	*trail = (struct trail){
		.source = source,
		.path = *source->path == '/' ? text_format("%s", source->path)
					     : asset_expect(source->path),
		.inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC),
		.mounts = open("/proc/self/mounts", O_RDONLY | O_CLOEXEC),
		.home = -1,
	};
	return trail->path != NULL;
}

void trail_finish(struct trail *trail)
{
	if (trail->inotify >= 0)
		close(trail->inotify);
	if (trail->mounts >= 0)
		close(trail->mounts);
	free(trail->steps.all.items);
	free(trail->writers.all.items);
	free(trail->path);
}

/* Their files change with no word to inotify. */
static bool is_silent(const char *path)
{
	static const uint32_t silent[] = {
		NFS_SUPER_MAGIC, CIFS_SUPER_MAGIC, SMB2_SUPER_MAGIC, FUSE_SUPER_MAGIC,
		V9FS_MAGIC,	 CEPH_SUPER_MAGIC, PROC_SUPER_MAGIC, SYSFS_MAGIC,
	};
	struct statfs system;
	if (statfs(path, &system) != 0)
		return false;
	for (size_t i = 0; i < LENGTH(silent); i++)
		if ((uint32_t)system.f_type == silent[i])
			return true;
	return false;
}

static void add_step(struct trail *trail, const char *place, const char *name, uint32_t mask)
{
	int watch = inotify_add_watch(trail->inotify, place, mask | IN_MASK_ADD | IN_EXCL_UNLINK);
	/* A folder on the way that we may pass but not read, such as a home, is seldom replaced. */
	bool harmless = watch < 0 && errno == EACCES && !(mask & WRITES);
	struct step *step = watch < 0 ? NULL : ARRAY_ADD(&trail->steps.all);
	if (step) {
		step->watch = watch;
		snprintf(step->name, sizeof step->name, "%s", name);
	}
	trail->deaf |= !step && !harmless;
}

/* Where a walk along a path has got to. `here` has no links in it, and is "" at the root. */
struct walk {
	char here[PATH_MAX], ahead[PATH_MAX];
	int links;
};

/* `here` is a link, in a folder whose path has that length. */
static bool walk_through_link(struct walk *walk, size_t folder_length)
{
	char target[PATH_MAX];
	ssize_t length = readlink(walk->here, target, sizeof target);
	size_t rest = strlen(walk->ahead) + 1;
	if (length <= 0 || length + rest > sizeof target || ++walk->links > MOST_LINKS)
		return false;
	memmove(walk->ahead + length, walk->ahead, rest);
	memcpy(walk->ahead, target, length);
	walk->here[*target == '/' ? 0 : folder_length] = '\0';
	return true;
}

/* Watches for the next name, and then goes there. False if that cannot be done. */
static bool walk_on(struct walk *walk, struct trail *trail)
{
	const char *start = walk->ahead + strspn(walk->ahead, "/");
	size_t length = strcspn(start, "/"), folder_length = strlen(walk->here);
	char name[NAME_MAX + 1];
	if (length > NAME_MAX || folder_length + length + 2 > sizeof walk->here)
		return false;
	snprintf(name, sizeof name, "%.*s", (int)length, start);
	memmove(walk->ahead, start + length, strlen(start + length) + 1);

	bool last = !walk->ahead[strspn(walk->ahead, "/")];
	bool hears_writes = last && trail->source->kind == SOURCE_FILE;
	add_step(trail, *walk->here ? walk->here : "/", name, NAMES | (hears_writes ? WRITES : 0));
	trail->steps.reach_the_last_name = last;

	snprintf(walk->here + folder_length, length + 2, "/%s", name);
	struct stat status;
	bool there = lstat(walk->here, &status) == 0;
	if (there && S_ISLNK(status.st_mode))
		return walk_through_link(walk, folder_length);
	if (!there)
		walk->here[folder_length] = '\0';
	return there;
}

static int last_watch(const struct steps *steps)
{
	return steps->all.count ? steps->all.items[steps->all.count - 1].watch : -1;
}

/* Returns the watch on the folder whose writers matter, or -1. */
static int lay_steps(struct trail *trail)
{
	struct walk walk = { .links = 0 };
	snprintf(walk.ahead, sizeof walk.ahead, "%s", trail->path);
	bool there = true;
	while (there && walk.ahead[strspn(walk.ahead, "/")])
		there = walk_on(&walk, trail);
	const char *end = *walk.here ? walk.here : "/";
	trail->deaf |= is_silent(end);

	enum source_kind kind = trail->source->kind;
	int folder = trail->steps.reach_the_last_name ? last_watch(&trail->steps) : -1;
	/* A file has its own watch too: it may be written through another name. */
	if (there && kind != SOURCE_FEED)
		add_step(trail, end, TRAIL_END, NAMES | WRITES);
	return kind == SOURCE_FILE ? folder : there ? last_watch(&trail->steps) : -1;
}

static bool has_watch(const struct steps *steps, int watch)
{
	for (size_t i = 0; i < steps->all.count; i++)
		if (steps->all.items[i].watch == watch)
			return true;
	return false;
}

void trail_follow(struct trail *trail)
{
	trail_listen(trail);
	struct steps old = trail->steps;
	trail->steps = (struct steps){ 0 };
	trail->changed = trail->deaf = false;
	int home = lay_steps(trail);
	for (size_t i = 0; i < old.all.count; i++)
		if (!has_watch(&trail->steps, old.all.items[i].watch))
			inotify_rm_watch(trail->inotify, old.all.items[i].watch);
	free(old.all.items);

	if (home != trail->home) {
		trail->writers.all.count = 0;
		trail->writers.complete = false;
	}
	trail->home = home;
	writers_forget_finished(&trail->writers, clock_now_ns());
}

static void hear_at_step(struct trail *trail, const struct step *step,
			 const struct inotify_event *event)
{
	const char *name = event->len ? event->name : TRAIL_END;
	bool is_file = trail->source->kind == SOURCE_FILE, at_home = step->watch == trail->home;
	if (*step->name && *name && strcmp(step->name, name) != 0)
		return;
	if (is_file && (*step->name ? at_home && *name : !*name))
		trail->changed |=
			writers_hear(&trail->writers, TRAIL_END, event->mask, clock_now_ns());
	else if (!is_file && !*step->name && *name)
		trail->changed |= *name != '.' &&
				  writers_hear(&trail->writers, name, event->mask, clock_now_ns());
	else
		trail->changed = true;
}

static void hear(struct trail *trail, const struct inotify_event *event)
{
	if (event->mask & IN_Q_OVERFLOW) {
		trail->changed = true;
		trail->writers.complete = false;
	}
	for (size_t i = 0; i < trail->steps.all.count; i++)
		if (trail->steps.all.items[i].watch == event->wd)
			hear_at_step(trail, &trail->steps.all.items[i], event);
}

void trail_listen(struct trail *trail)
{
	_Alignas(struct inotify_event) char events[16384];
	ssize_t size;
	for (int i = 0; i < MOST_READS && (size = read(trail->inotify, events, sizeof events)) > 0;
	     i++)
		for (const char *at = events; at < events + size;) {
			const struct inotify_event *event = (const void *)at;
			hear(trail, event);
			at += sizeof *event + event->len;
		}
}

bool trail_wait(struct trail *trail, int fd, int64_t deadline_ns)
{
	if (trail->deaf && fd < 0)
		deadline_ns = MIN(deadline_ns, clock_now_ns() + LOOK_WHEN_DEAF_NS);
	while (!trail->changed && !trail->source->stopped) {
		struct pollfd fds[] = {
			{ fd, POLLIN, 0 },
			{ trail->mounts, POLLPRI, 0 },
			{ trail->inotify, POLLIN, 0 },
			{ trail->source->stop_fd, POLLIN, 0 },
		};
		if (poll_until(fds, LENGTH(fds),
			       MIN(deadline_ns, writers_deadline_ns(&trail->writers))) == 0)
			return false;
		trail->changed = fds[1].revents;
		if (fds[2].revents)
			trail_listen(trail);
		if (fds[0].revents)
			return true;
		if (clock_now_ns() >= deadline_ns)
			return false;
		if (!trail->changed)
			source_sleep(trail->source, DOZE_NS);
	}
	return false;
}
