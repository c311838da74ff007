/*
 * A history, and then folders and rollbacks. No link leads out of its version, the current version
 * always exists, and a history that cannot be read is left as it is.
 */
#include <ftw.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include "base/whole_file.h"
#include "daemon/deploy/feed.h"
#include "daemon/rig.h"
#include "fuzz/fuzz.h"
#include "fuzz/pieces.h"

#define MOST_PIECES 60
#define RECORD RIG_SHELF "/history.json"
/* Any other piece is an entry of that kind: its name, a NUL, and its target or content. */
#define ROLL_BACK 'r'
#define CONCLUDE 'c'

static void send_entry(int feed, const struct piece *piece)
{
	struct feed_entry entry = { .kind = (char)piece->kind };
	size_t length = strnlen((const char *)piece->bytes, piece->size);
	const uint8_t *rest = piece->bytes + MIN(length + 1, piece->size);
	size_t rest_size = piece->bytes + piece->size - rest;
	memcpy(entry.name, piece->bytes, MIN(length, sizeof entry.name));
	memcpy(entry.target, rest, MIN(rest_size, sizeof entry.target));
	int file = entry.kind == FEED_FILE ? memfd_create("file", 0) : -1;
	require(file < 0 || write(file, rest, rest_size) == (ssize_t)rest_size);
	packet_send(feed, &entry, sizeof entry, file, MSG_DONTWAIT);
	if (file >= 0)
		close(file);
}

static void conclude(struct daemon *daemon, int *feed)
{
	if (*feed < 0)
		return;
	shutdown(*feed, SHUT_WR);
	require(*rig_await(daemon, *feed, NULL)->text);
	*feed = -1;
}

static void play(struct daemon *daemon, struct piece piece, const uint8_t *end)
{
	int feed = -1;
	for (int i = 0; i < MOST_PIECES && next_piece(&piece, end); i++) {
		if (piece.kind == ROLL_BACK) {
			rig_ask(daemon, "rollback a");
		} else if (piece.kind == CONCLUDE) {
			conclude(daemon, &feed);
		} else {
			if (feed < 0)
				rig_await(daemon, rig_call_with("deploy a folder"), &feed);
			send_entry(feed, &piece);
		}
	}
	conclude(daemon, &feed);
}

static int check_link(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
	char version[PATH_MAX], inside[PATH_MAX], target[PATH_MAX];
	if (kind != FTW_SL || !realpath(path, target))
		return 0;
	size_t length = sizeof RIG_SHELF + strcspn(path + sizeof RIG_SHELF, "/");
	snprintf(version, sizeof version, "%.*s", (int)length, path);
	require(realpath(version, inside));
	length = strlen(inside);
	require(strncmp(target, inside, length) == 0 && strchr("/", target[length]));
	return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct piece record = { .bytes = data };
	if (!next_piece(&record, data + size))
		return 0;
	require(folder_create(RIG_SHELF "/v1", 0755) && folder_create(RIG_SHELF "/v2", 0755));
	if (record.size)
		fuzz_file(RECORD, record.bytes, record.size);
	struct shelf shelf = { RIG_SHELF };
	struct history stored;
	bool readable = shelf_read(&shelf, &stored);
	require(readable || strstr(tl_error(), "history.json"));

	struct daemon *daemon = rig_start("");
	play(daemon, record, data + size);
	struct version current = daemon->roster.games.items->career.history.kept[0];
	rig_stop(daemon);

	struct stat status;
	require(shelf_read(&shelf, &stored) == readable);
	require(version_is(stored.kept, current.name));
	require(version_is(&current, VERSION_INSTALLED) ||
		(stat(shelf_path(&shelf, current.name).text, &status) == 0 &&
		 S_ISDIR(status.st_mode)));
	require(readable || (stat(RECORD, &status) == 0 && (size_t)status.st_size == record.size &&
			     access(RIG_SHELF "/v1", F_OK) == 0));
	nftw(RIG_SHELF, check_link, 16, FTW_PHYS);
	rig_forget_state();
	return 0;
}
