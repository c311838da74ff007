/*
 * A volume that was chosen is a file, so that it outlasts the daemon: a line with its version, and
 * one with that volume and the configuration's at the time.
 */
#include <stdlib.h>

#include "base/text.h"
#include "daemon/daemon.h"
#include "daemon/journal.h"

#define HEADING "tearless volume 1\n"

static struct memo_place place_of(const struct setup *setup)
{
	struct memo_place place = { .is_state = true };
	snprintf(place.path, sizeof place.path, "%s/volume", setup->state_folder);
	return place;
}

bool daemon_set_volume(struct daemon *daemon, int percent)
{
	char *content = text_format(HEADING "%d %d\n", percent, daemon->volume.configured);
	if (!content)
		return false;
	daemon->volume.chosen = percent;
	daemon->volume.is_stored = true;
	struct memo_place place = place_of(&daemon->setup);
	memo_set(&daemon->memos[MEMO_VOLUME], &place, content);
	return true;
}

static bool read_volume(const char *content, struct volume *volume)
{
	if (strncmp(content, HEADING, strlen(HEADING)) != 0)
		return false;
	char *middle, *end;
	unsigned long chosen = strtoul(content + strlen(HEADING), &middle, 10);
	unsigned long configured = strtoul(middle, &end, 10);
	if (chosen > 100 || configured > 100 || end == middle || *end != '\n')
		return false;
	*volume = (struct volume){ (int)chosen, (int)configured, .is_stored = true };
	return true;
}

void daemon_restore_volume(struct daemon *daemon)
{
	char content[64];
	struct memo_place place = place_of(&daemon->setup);
	daemon->volume.configured = UNSET;
	if (memo_read(place.path, content, sizeof content) &&
	    !read_volume(content, &daemon->volume))
		journal_say(LOG_WARNING,
			    "%s: is damaged, or from a newer Tearless. The configuration's volume "
			    "holds.",
			    place.path);
}

void daemon_configure_volume(struct daemon *daemon)
{
	int configured = daemon->setup.config->volume;
	if (daemon->volume.configured == configured)
		return;
	struct memo_place place = place_of(&daemon->setup);
	if (daemon->volume.is_stored)
		memo_set(&daemon->memos[MEMO_VOLUME], &place, NULL);
	daemon->volume = (struct volume){ .chosen = configured, .configured = configured };
}
