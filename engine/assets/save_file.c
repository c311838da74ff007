#include "assets/save_file.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/hash.h"
#include "base/log.h"
#include "base/whole_file.h"

#define VERSION 1
/* Every byte of the largest saves, escaped, fits. */
#define MOST_FILE_BYTES (8 << 20)
/* How often to ask for a folder that another game is writing in, 10 ms apart. */
#define LOCK_TRIES 500

/* No two names give the same file, and none leaves the folder. */
static void put_file_name(FILE *to, const char *game)
{
	for (const unsigned char *c = (const unsigned char *)game; *c; c++)
		if (*c < ' ' || strchr("%/\\:*?\"<>|", *c))
			fprintf(to, "%%%02X", *c);
		else
			putc(*c, to);
	fputs(".saves", to);
}

static char *finish_text(FILE *stream, char **text)
{
	bool failed = !stream || ferror(stream);
	if ((stream && fclose(stream) != 0) || failed) {
		free(*text);
		tl_fail("out of memory.");
		return NULL;
	}
	return *text;
}

char *save_file_path(const char *folder, const char *game)
{
	const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
	/* The XDG rules say to ignore a relative path. */
	bool has_state = state && *state == '/';
	if (!folder && !has_state && !(home && *home == '/')) {
		tl_fail("saves have no place: neither XDG_STATE_HOME nor HOME is a full path. Set "
			"one, or give --saves FOLDER.");
		return NULL;
	}
	char *path = NULL;
	size_t size;
	FILE *to = open_memstream(&path, &size);
	if (to && folder)
		fprintf(to, "%s/", folder);
	else if (to)
		fprintf(to, has_state ? "%s/tearless/" : "%s/.local/state/tearless/",
			has_state ? state : home);
	if (to)
		put_file_name(to, game);
	return finish_text(to, &path);
}

char *save_file_encode(const struct saves *saves, size_t *size)
{
	char *text = NULL;
	FILE *to = open_memstream(&text, size);
	if (to) {
		fprintf(to, "tearless-saves %d\n", VERSION);
		saves_write_lines(saves, to);
		if (fflush(to) == 0)
			fprintf(to, "end %" PRIu64 "\n", hash_bytes(text, *size));
	}
	return finish_text(to, &text);
}

static bool read_version(struct words *words)
{
	int version;
	if (!words_take(words, "tearless-saves"))
		return words_expected(words, "\"tearless-saves\"");
	if (!words_int(words, "the version", 1, INT_MAX, &version))
		return false;
	return version == VERSION ||
	       tl_fail("these saves are of version %d, and this Tearless reads version %d. Use a "
		       "newer Tearless.",
		       version, VERSION);
}

/* The sum is of the values as we would write them, so that spacing and line endings are free. */
static bool read_end(struct words *words, const struct saves *saves)
{
	uint64_t sum;
	size_t size;
	if (words_are_over(words))
		return true;
	if (!words_unsigned(words, "a checksum", 0, UINT64_MAX, &sum) || !words_finish(words))
		return false;
	char *ours = save_file_encode(saves, &size);
	if (!ours)
		return false;
	bool same = strtoull(strrchr(ours, ' '), NULL, 10) == sum;
	free(ours);
	return same || tl_fail("the values do not match their checksum. If you changed them, "
			       "remove the number after \"end\".");
}

static bool read_lines(struct lines *lines, struct saves *saves)
{
	struct words words;
	if (!lines_next(lines, &words))
		return tl_fail("%s: is empty.", lines->path);
	if (!read_version(&words))
		return lines_fail(lines);
	while (lines_next(lines, &words)) {
		if (words_take(&words, "end"))
			return (read_end(&words, saves) &&
				(!lines_next(lines, &words) || words_finish(&words))) ||
			       lines_fail(lines);
		if (!(words_take(&words, "save") ? saves_read_line(saves, &words)
						 : words_expected(&words, "\"save\" or \"end\"")))
			return lines_fail(lines);
	}
	return tl_fail("%s: is cut short: it has no line \"end\".", lines->path);
}

bool save_file_read(const char *path, struct saves *saves)
{
	if (access(path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR))
		return true;
	struct lines lines;
	bool read = lines_load(&lines, path, MOST_FILE_BYTES) && read_lines(&lines, saves);
	free(lines.text);
	if (!read)
		saves_finish(saves);
	saves->unread = !read;
	saves->changed = false;
	return read;
}

/* Until the folder is closed. Where there are no locks, go on without one. */
static bool lock(DIR *folder, const char *path)
{
	for (int tries = 0; tries < LOCK_TRIES; tries++) {
		if (flock(dirfd(folder), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
			return true;
		usleep(10000);
	}
	return tl_fail("%s: cannot be written: another program keeps its folder locked.", path);
}

/* With the lock held, any draft is that of a writer that was killed. */
static void remove_drafts(DIR *folder, const char *name)
{
	size_t length = strlen(name);
	for (const struct dirent *entry; (entry = readdir(folder));)
		if (strlen(entry->d_name) == length + strlen(".new-XXXXXX") &&
		    strncmp(entry->d_name, name, length) == 0 &&
		    strncmp(entry->d_name + length, ".new-", strlen(".new-")) == 0)
			unlinkat(dirfd(folder), entry->d_name, 0);
}

static bool move_aside(const char *path)
{
	char kept[PATH_MAX + 32];
	struct stat status;
	int number = 0;
	do
		snprintf(kept, sizeof kept, "%s.kept-%d", path, ++number);
	while (lstat(kept, &status) == 0);
	if (rename(path, kept) != 0)
		return tl_fail("%s: cannot be moved aside, so it is not replaced: %s.", path,
			       strerror(errno));
	log_line("the saves that could not be used are kept as %s.", kept);
	return true;
}

static bool keep_if_unused(const char *path, bool *unread)
{
	struct saves old = { 0 };
	bool used = save_file_read(path, &old) && !(*unread && old.all.count);
	saves_finish(&old);
	if (!used && !move_aside(path))
		return false;
	*unread = false;
	return true;
}

bool save_file_write(const char *path, const char *content, size_t size, bool *unread)
{
	const char *name = strrchr(path, '/') + 1;
	char place[PATH_MAX];
	snprintf(place, sizeof place, "%.*s", (int)(name - path), path);
	if (!folder_create(place, 0700))
		return false;
	DIR *folder = opendir(place);
	if (!folder)
		return tl_fail("%s: cannot be written: %s.", path, strerror(errno));
	bool locked = lock(folder, path);
	if (locked)
		remove_drafts(folder, name);
	bool written = locked && keep_if_unused(path, unread) &&
		       whole_file_write(path, content, size, 0600, true);
	closedir(folder);
	return written;
}
