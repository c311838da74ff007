#include "assets/plain_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <tearless/error.h>

#include "base/array.h"

FILE *plain_file_open(const char *path)
{
	/* Before opening: that alone waits on a pipe, and can set a device going. */
	struct stat status;
	if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
		tl_fail("%s: is %s, not a file. %s", path,
			S_ISDIR(status.st_mode) ? "a folder" : "a pipe, socket or device",
			S_ISDIR(status.st_mode) ? "Name a file in it."
						: "Copy its content to a file first.");
		return NULL;
	}
	FILE *file = fopen(path, "rbe");
	if (!file)
		tl_fail("%s: cannot be opened: %s.", path, strerror(errno));
	return file;
}

bool plain_file_check_size(const char *path, uint64_t size, size_t most_bytes, const char *advice)
{
	if (size <= most_bytes)
		return true;
	bool in_mib = most_bytes >> 20;
	return tl_fail("%s: is larger than the limit of %zu %s. %s", path,
		       most_bytes >> (in_mib ? 20 : 10), in_mib ? "MiB" : "KiB", advice);
}

static char *read_whole(FILE *file, const char *path, size_t most_bytes, const char *advice,
			size_t *size)
{
	struct stat status;
	char *bytes = NULL;
	if (fstat(fileno(file), &status) == 0) {
		if (!plain_file_check_size(path, status.st_size, most_bytes, advice))
			return NULL;
		bytes = allocate(status.st_size + 1, 1);
	}
	*size = bytes ? fread(bytes, 1, status.st_size, file) : 0;
	if (bytes && !ferror(file))
		return bytes;
	tl_fail("%s: cannot be read: %s.", path, strerror(errno));
	free(bytes);
	return NULL;
}

char *plain_file_read(const char *path, size_t most_bytes, const char *advice, size_t *size)
{
	FILE *file = plain_file_open(path);
	if (!file)
		return NULL;
	char *bytes = read_whole(file, path, most_bytes, advice, size);
	fclose(file);
	return bytes;
}

bool plain_file_is_same(const char *first, const char *second)
{
	struct stat a, b;
	return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
	       a.st_ino == b.st_ino;
}
