#include "daemon/deploy/shelf.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>

#include "assets/json_file.h"
#include "base/util.h"
#include "base/whole_file.h"
#include "daemon/config/config.h"

#define FORMAT 1
#define RECORD "history.json"
#define TRASH ".trash"
/* A trial may have made any tree in its home. */
#define DEEPEST_REMOVAL 200

struct shelf shelf_of(const char *state_folder, const char *game)
{
	struct shelf shelf;
	snprintf(shelf.path, sizeof shelf.path, "%s/versions/%s", state_folder,
		 game_folder_name(game).text);
	return shelf;
}

struct shelf_path shelf_path(const struct shelf *shelf, const char *name)
{
	struct shelf_path path;
	snprintf(path.text, sizeof path.text, "%s/%s", shelf->path, name);
	return path;
}

static bool is_absent(const struct shelf *shelf, const char *name)
{
	return access(shelf_path(shelf, name).text, F_OK) != 0 &&
	       (errno == ENOENT || errno == ENOTDIR);
}

static bool read_version(const struct json_file *file, const json_t *json, struct version *version)
{
	const char *name = "";
	bool proven = false;
	if (!json_file_string(file, json, "name", &name) ||
	    !json_file_bool(file, json, "proven", &proven))
		return false;
	*version = version_named(name, proven);
	return !json || version_name_is_sound(name) ||
	       json_file_fail(file, json, "name", "\"%s\" is not a version's name.", name);
}

static bool read_history(const struct json_file *file, struct history *history)
{
	int format = 0;
	json_t *kept = NULL, *next = NULL, *rejected = NULL;
	if (!json_file_int(file, file->root, "format", 1, INT_MAX, &format) || format != FORMAT)
		return json_file_fail(file, file->root, "format",
				      "its format is not %d. A newer Tearless may read it.",
				      FORMAT);
	bool read = json_file_array(file, file->root, "kept", &kept) &&
		    json_file_object(file, file->root, "next", &next) &&
		    json_file_object(file, file->root, "rejected", &rejected) &&
		    read_version(file, next, &history->next) &&
		    read_version(file, rejected, &history->rejected);
	for (size_t i = 0; read && i < MIN(json_array_size(kept), HISTORY_LENGTH); i++)
		read = read_version(file, json_array_get(kept, i), &history->kept[i]);
	return read;
}

static void forget_if_absent(const struct shelf *shelf, struct history *history,
			     struct version version)
{
	if (*version.name && !version_is(&version, VERSION_INSTALLED) &&
	    is_absent(shelf, version.name))
		history_forget(history, version.name);
}

void shelf_forget_absent(const struct shelf *shelf, struct history *history)
{
	forget_if_absent(shelf, history, history->next);
	for (int i = HISTORY_LENGTH - 1; i >= 0; i--)
		forget_if_absent(shelf, history, history->kept[i]);
}

bool shelf_read(const struct shelf *shelf, struct history *history)
{
	struct history found = *history = history_begin();
	if (is_absent(shelf, RECORD))
		return true;
	struct json_file file;
	bool read = json_file_read(&file, shelf_path(shelf, RECORD).text) &&
		    read_history(&file, &found);
	json_file_finish(&file);
	if (!read)
		return false;
	shelf_forget_absent(shelf, &found);
	*history = found;
	return true;
}

static json_t *json_of(const struct version *version)
{
	return *version->name
		       ? json_pack("{ss sb}", "name", version->name, "proven", version->proven)
		       : json_null();
}

bool shelf_write(const struct shelf *shelf, const struct history *history)
{
	json_t *kept = json_array();
	int failed = 0;
	for (int i = 0; i < HISTORY_LENGTH && *history->kept[i].name; i++)
		failed |= json_array_append_new(kept, json_of(&history->kept[i]));
	json_t *json = json_pack("{si so so so}", "format", FORMAT, "kept", kept, "next",
				 json_of(&history->next), "rejected", json_of(&history->rejected));
	char *text = json && !failed ? json_dumps(json, JSON_INDENT(2)) : NULL;
	bool written = text ? whole_file_write(shelf_path(shelf, RECORD).text, text, strlen(text),
					       0644, true)
			    : tl_fail("%s: out of memory.", shelf->path);
	free(text);
	json_decref(json);
	return written;
}

/* By descriptors, so that a game cannot lead it elsewhere by swapping a folder for a link. */
static void remove_tree(int parent, const char *name, int depth) /* NOLINT(misc-no-recursion) */
{
	if (unlinkat(parent, name, 0) == 0 || errno != EISDIR || depth > DEEPEST_REMOVAL)
		return;
	int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	DIR *folder = fd < 0 ? NULL : fdopendir(fd);
	if (!folder) {
		if (fd >= 0)
			close(fd);
		return;
	}
	for (const struct dirent *entry; (entry = readdir(folder));)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			remove_tree(fd, entry->d_name, depth + 1);
	closedir(folder);
	unlinkat(parent, name, AT_REMOVEDIR);
}

static void discard(const struct shelf *shelf, const char *name)
{
	remove_tree(AT_FDCWD, shelf_path(shelf, name).text, 0);
}

void shelf_clear_incoming(const struct shelf *shelf)
{
	discard(shelf, SHELF_INCOMING);
	discard(shelf, SHELF_TRIAL_HOME);
}

int shelf_open_incoming(const struct shelf *shelf)
{
	struct shelf_path path = shelf_path(shelf, SHELF_INCOMING);
	shelf_clear_incoming(shelf);
	if (!folder_create(shelf->path, 0755))
		return -1;
	int fd = mkdir(path.text, 0755) == 0 ? open(path.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
					     : -1;
	if (fd < 0)
		tl_fail("cannot make %s: %s. Updates need a writable state folder, with room.",
			path.text, strerror(errno));
	return fd;
}

bool shelf_admit(const struct shelf *shelf, const char *version)
{
	/* One that is there already has the same contents: they give it its name. */
	return !is_absent(shelf, version) ||
	       rename(shelf_path(shelf, SHELF_INCOMING).text, shelf_path(shelf, version).text) ==
		       0 ||
	       tl_fail("cannot make %s: %s.", shelf_path(shelf, version).text, strerror(errno));
}

void shelf_prune(const struct shelf *shelf, const struct history *history)
{
	discard(shelf, TRASH);
	DIR *folder = opendir(shelf->path);
	if (!folder)
		return;
	for (const struct dirent *entry; (entry = readdir(folder));) {
		const char *name = entry->d_name;
		if (!version_name_is_sound(name) || strcmp(name, RECORD) == 0 ||
		    history_needs(history, name) ||
		    renameat(dirfd(folder), name, dirfd(folder), TRASH) != 0)
			continue;
		fsync(dirfd(folder));
		discard(shelf, TRASH);
	}
	closedir(folder);
}
