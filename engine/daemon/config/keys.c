#include "daemon/config/keys.h"

#include <string.h>

#include "common/spelling.h"

#define KIOSK(name, kind, field) \
	{ \
		name, SECTION_KIOSK, kind, offsetof(struct config, field) \
	}
#define GAME(name, kind, field) \
	{ \
		name, SECTION_GAME, kind, offsetof(struct game_config, field) \
	}
#define DISPLAY(name) \
	{ \
		name, SECTION_DISPLAY, VALUE_DISPLAY_FLAG, offsetof(struct config, display_flags) \
	}

const struct key config_keys[] = {
	{ "version", SECTION_KIOSK, VALUE_VERSION, 0 },
	KIOSK("user", VALUE_USER, user),
	KIOSK("group", VALUE_GROUP, group),
	KIOSK("socket", VALUE_SOCKET, socket),
	KIOSK("state_folder", VALUE_STATE_FOLDER, state_folder),
	KIOSK("launcher", VALUE_SWITCH, launcher),
	KIOSK("title", VALUE_TEXT, title),
	KIOSK("attract", VALUE_ATTRACT, shows),
	KIOSK("playlist", VALUE_PLAYLIST, shows),
	KIOSK("idle", VALUE_DURATION, idle_ns),
	KIOSK("sleep", VALUE_DURATION, sleep_ns),
	KIOSK("hours", VALUE_HOURS, hours),
	KIOSK("healthy", VALUE_DURATION, healthy_ns),
	KIOSK("probation", VALUE_DURATION, probation_ns),
	KIOSK("retry", VALUE_TIME_LIMIT, retry_ns),
	KIOSK("splash", VALUE_PICTURE, splash),
	KIOSK("out_of_order", VALUE_TEXT, out_of_order),
	KIOSK("metrics_file", VALUE_FILE_TO_WRITE, metrics_file),
	KIOSK("vt_switching", VALUE_SWITCH, vt_switching),
	KIOSK("full_speed", VALUE_SWITCH, full_speed),
	KIOSK("volume", VALUE_PERCENTAGE, volume),
	KIOSK("audio_device", VALUE_NAME, audio_device),

	DISPLAY("backend"),
	DISPLAY("device"),
	DISPLAY("connector"),
	DISPLAY("mode"),
	DISPLAY("rotate"),
	DISPLAY("margin"),
	DISPLAY("scaling"),
	DISPLAY("fps"),
	DISPLAY("threads"),
	DISPLAY("simd"),
	DISPLAY("kms_api"),
	DISPLAY("pixel_format"),

	GAME("command", VALUE_COMMAND, command),
	GAME("arguments", VALUE_ARGUMENTS, command),
	GAME("environment", VALUE_ENVIRONMENT, environment),
	GAME("folder", VALUE_FOLDER, folder),
	GAME("state_folder", VALUE_STATE_FOLDER, state_folder),
	GAME("network", VALUE_SWITCH, network),
	GAME("sound", VALUE_SWITCH, sound),
	GAME("devices", VALUE_DEVICES, devices),
	GAME("groups", VALUE_GROUPS, groups),
	GAME("memory", VALUE_SIZE, memory_bytes),
	GAME("turn", VALUE_TIME_LIMIT, turn_ns),
	GAME("start_time", VALUE_TIME_LIMIT, start_ns),
	GAME("hang_time", VALUE_TIME_LIMIT, hang_ns),
	GAME("title", VALUE_TEXT, title),
	GAME("icon", VALUE_PICTURE, icon),
	GAME("hidden", VALUE_SWITCH, hidden),
	{ NULL, SECTION_NONE, 0, 0 },
};

static const char *const headings[] = {
	[SECTION_KIOSK] = "[kiosk]",
	[SECTION_DISPLAY] = "[display]",
	[SECTION_GAME] = "[game NAME]",
};

const struct key *key_find(struct reading *reading, const struct entry *entry, enum section section)
{
	const struct key *elsewhere = NULL;
	struct guess guess = { .typed = entry->key };
	for (const struct key *key = config_keys; key->name; key++) {
		bool is_here = key->section == section;
		if (strcmp(key->name, entry->key) == 0) {
			if (is_here)
				return key;
			elsewhere = elsewhere ? elsewhere : key;
		} else if (is_here || section == SECTION_NONE) {
			guess_consider(&guess, key->name);
		}
	}
	if (elsewhere && (!guess.best || guess.distance > 1))
		mistake_at(reading, entry->line, "\"%s\" belongs under %s.", entry->key,
			   headings[elsewhere->section]);
	else
		mistake_at(reading, entry->line, "unknown key \"%s\". %s", entry->key,
			   guess_advice(&guess, "kiosk-configuration.md lists the keys."));
	return NULL;
}

void *key_place(struct config *config, const struct entry *entry)
{
	return (entry->game ? (char *)entry->game : (char *)config) + entry->meaning->offset;
}
