#include "loop/live/look.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include <tearless/error.h>

#include "assets/plain_file.h"
#include "base/util.h"

#define LEAST_READ 4096

static double modified(const struct stat *status)
{
	return (double)status->st_mtim.tv_sec + (double)status->st_mtim.tv_nsec / 1e9;
}

static bool too_large(const char *path)
{
	return tl_fail("%s: is larger than the limit of %d MiB.", path, TL_LIVE_MAX_BYTES >> 20);
}

/* To its end, whatever its size is said to be: those in /proc and /sys do not know theirs. */
static bool read_whole(int fd, const char *path, off_t said_size, struct parcel *parcel)
{
	if (said_size > TL_LIVE_MAX_BYTES)
		return too_large(path);
	for (size_t wanted = MAX(said_size, LEAST_READ);; wanted = LEAST_READ) {
		char *room = parcel_room(parcel, wanted + LEAST_READ * !parcel->live.size);
		if (!room)
			return false;
		ssize_t size = read(fd, room, wanted);
		if (size <= 0)
			return size == 0 ||
			       tl_fail("%s: cannot be read: %s.", path, strerror(errno));
		parcel_grow(parcel, size);
		if (parcel->live.size > TL_LIVE_MAX_BYTES)
			return too_large(path);
	}
}

static bool is_being_written(const struct trail *trail, off_t size)
{
	return trail->source->watch.every == 0 && writers_have(&trail->writers, TRAIL_END, size);
}

static bool read_if_still(struct trail *trail, int fd, struct parcel *parcel)
{
	struct stat before = { 0 }, after = { 0 };
	fstat(fd, &before);
	writers_ask(&trail->writers, TRAIL_END, AT_FDCWD, trail->path, &before);
	if (is_being_written(trail, before.st_size))
		return false;
	parcel->live.modified = modified(&before);
	if (!read_whole(fd, trail->path, before.st_size, parcel))
		parcel_fail(parcel, tl_error());
	/* A file is seen empty before inotify says why. This waits for the truncation to end. */
	lseek(fd, 0, SEEK_HOLE);
	fstat(fd, &after);
	trail_listen(trail);
	bool still = before.st_size == after.st_size && modified(&before) == modified(&after);
	trail->changed |= !still;
	return still && !is_being_written(trail, after.st_size);
}

bool look_at_file(struct trail *trail, struct parcel *parcel)
{
	FILE *file = plain_file_open(trail->path);
	if (!file) {
		parcel_fail(parcel, tl_error());
		return true;
	}
	bool whole = read_if_still(trail, fileno(file), parcel);
	fclose(file);
	return whole;
}

static bool list_entry(struct trail *trail, int folder, const char *name, struct parcel *parcel)
{
	struct stat status;
	if (*name == '.' || fstatat(folder, name, &status, 0) != 0 ||
	    !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
		return true;
	if (parcel->entries.count == TL_LIVE_MAX_ENTRIES)
		return tl_fail("%s: has more than the limit of %d files. Move some elsewhere.",
			       trail->path, TL_LIVE_MAX_ENTRIES);
	writers_ask(&trail->writers, name, folder, name, &status);
	bool is_folder = S_ISDIR(status.st_mode);
	return parcel_add_entry(parcel, (tl_folder_entry){ .name = name,
							   .size = is_folder ? 0 : status.st_size,
							   .modified = modified(&status),
							   .is_folder = is_folder });
}

static bool list(struct trail *trail, DIR *folder, struct parcel *parcel)
{
	for (;;) {
		errno = 0;
		const struct dirent *entry = readdir(folder);
		if (!entry)
			return !errno ||
			       tl_fail("%s: cannot be read: %s.", trail->path, strerror(errno));
		if (!list_entry(trail, dirfd(folder), entry->d_name, parcel))
			return false;
	}
}

bool look_at_folder(struct trail *trail, struct parcel *parcel)
{
	DIR *folder = opendir(trail->path);
	if (!folder)
		tl_fail("%s: cannot be opened as a folder: %s.", trail->path, strerror(errno));
	if (!folder || !list(trail, folder, parcel))
		parcel_fail(parcel, tl_error());
	if (folder)
		closedir(folder);

	parcel_sort_entries(parcel);
	trail_listen(trail);
	for (size_t i = 0; i < parcel->entries.count; i++) {
		tl_folder_entry *entry = &parcel->entries.items[i];
		entry->unfinished = !entry->is_folder &&
				    writers_have(&trail->writers, entry->name, entry->size);
	}
	return true;
}
