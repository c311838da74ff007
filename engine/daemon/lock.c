/* The lock is a file, so that it outlasts the daemon: a line with its version, then its text. */
#include <stdlib.h>

#include "base/text.h"
#include "daemon/daemon.h"
#include "daemon/journal.h"

#define HEADING "tearless lock 1\n"

/* With a read-only root, the place beside the socket still outlasts the daemon, if not a reboot. */
static struct memo_place place_of(const struct setup *setup)
{
	struct memo_place place = { .is_state = true };
	snprintf(place.path, sizeof place.path, "%s/lock", setup->state_folder);
	snprintf(place.spare, sizeof place.spare, "%s.locked", setup->socket);
	return place;
}

bool daemon_set_lock(struct daemon *daemon, const char *text)
{
	char *content = text ? text_format(HEADING "%s", text) : NULL;
	if ((text && !content) || !notice_set(&daemon->signs.lock, text)) {
		free(content);
		return false;
	}
	daemon->signs.stale = true;
	struct memo_place place = place_of(&daemon->setup);
	memo_set(&daemon->memos[MEMO_LOCK], &place, content);
	return true;
}

/* Whatever the file holds, it locks. */
static void restore_from(struct daemon *daemon, const char *path)
{
	char content[sizeof HEADING + REQUEST_MAX_TEXT];
	if (!memo_read(path, content, sizeof content))
		return;
	bool known = strncmp(content, HEADING, strlen(HEADING)) == 0;
	if (!known)
		journal_say(LOG_WARNING,
			    "%s: is damaged, or from a newer Tearless. The screen is locked, "
			    "without its text.",
			    path);
	notice_set(&daemon->signs.lock, known ? content + strlen(HEADING) : USUAL_LOCK_TEXT);
}

void daemon_restore_lock(struct daemon *daemon)
{
	struct memo_place place = place_of(&daemon->setup);
	restore_from(daemon, place.path);
	restore_from(daemon, place.spare);
}
