#include "base/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>

/* Closes it. */
static bool fill(int fd, const void *bytes, size_t size, mode_t mode, bool durable)
{
	FILE *file = fdopen(fd, "wb");
	if (!file) {
		close(fd);
		return false;
	}
	/* A FAT card has no modes, and that is no reason to lose the content. */
	fchmod(fd, mode);
	bool filled = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
		      (!durable || fsync(fd) == 0);
	int cause = errno;
	bool closed = fclose(file) == 0;
	errno = filled ? errno : cause;
	return filled && closed;
}

static void sync_folder_of(char *path)
{
	int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (folder >= 0) {
		fsync(folder);
		close(folder);
	}
}

bool whole_file_write(const char *path, const void *bytes, size_t size, mode_t mode, bool durable)
{
	char draft[PATH_MAX];
	errno = ENAMETOOLONG;
	int fd = snprintf(draft, sizeof draft, "%s.new-XXXXXX", path) < PATH_MAX
			 ? mkostemp(draft, O_CLOEXEC)
			 : -1;
	if (fd >= 0 && fill(fd, bytes, size, mode, durable) && rename(draft, path) == 0) {
		if (durable)
			sync_folder_of(draft);
		return true;
	}
	tl_fail("%s: cannot be written: %s.", path, strerror(errno));
	if (fd >= 0)
		unlink(draft);
	return false;
}

bool whole_file_remove(const char *path)
{
	/* On a read-only disk, unlink fails with EROFS even for what is not there. */
	if (access(path, F_OK) != 0)
		return true;
	if (unlink(path) != 0)
		return tl_fail("%s: cannot be removed: %s.", path, strerror(errno));
	char folder[PATH_MAX];
	snprintf(folder, sizeof folder, "%s", path);
	sync_folder_of(folder);
	return true;
}

bool folder_create(const char *path, mode_t mode)
{
	char part[PATH_MAX];
	if (snprintf(part, sizeof part, "%s", path) >= PATH_MAX || !*part)
		return tl_fail("\"%s\" cannot be a folder's name.", path);
	for (char *slash = part; (slash = strchr(slash + 1, '/')) && slash[1];) {
		*slash = '\0';
		mkdir(part, 0755);
		*slash = '/';
	}
	return mkdir(path, mode) == 0 || errno == EEXIST ||
	       tl_fail("%s: the folder cannot be made: %s.", path, strerror(errno));
}
