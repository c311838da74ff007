/* Each key of the file: where it belongs, what its value is, and where that is kept. */
#pragma once

#include "daemon/config/reading.h"
#include "daemon/config/schedule.h"

enum section {
	SECTION_NONE, /* before the first heading */
	SECTION_BAD,  /* under a heading that was a mistake */
	SECTION_KIOSK,
	SECTION_DISPLAY,
	SECTION_GAME,
};

enum value_kind {
	VALUE_VERSION,
	VALUE_SWITCH,
	VALUE_DURATION,
	VALUE_TIME_LIMIT, /* a duration that cannot be 0 */
	VALUE_SIZE,
	VALUE_PERCENTAGE,
	VALUE_TEXT,
	VALUE_NAME,
	VALUE_USER,
	VALUE_GROUP,
	VALUE_SOCKET,
	VALUE_FILE_TO_WRITE,
	VALUE_STATE_FOLDER,
	VALUE_FOLDER,
	VALUE_PICTURE,
	VALUE_DISPLAY_FLAG,
	VALUE_ATTRACT,
	VALUE_COMMAND,
	/* These may be given several times, and add up. */
	VALUE_FIRST_LIST,
	VALUE_ARGUMENTS = VALUE_FIRST_LIST,
	VALUE_ENVIRONMENT,
	VALUE_DEVICES,
	VALUE_GROUPS,
	VALUE_PLAYLIST,
	VALUE_HOURS,
};

struct key {
	const char *name;
	enum section section;
	enum value_kind kind;
	size_t offset; /* in struct config or game_config, for kinds with no fixed place */
};

/* Ends with a NULL name. */
extern const struct key config_keys[];

/* NULL, and a mistake, if the section has no such key. */
const struct key *key_find(struct reading *reading, const struct entry *entry,
			   enum section section);
/* Where the entry's value is kept. */
void *key_place(struct config *config, const struct entry *entry);
