/* Each line of a gamecontrollerdb.txt is skipped by its number, or drives a pad within 0 to 1. */
#include "fuzz/fuzz.h"
#include "input/pad_db.h"

#define FILE_NAME "gamecontrollerdb.txt"
#define MOST_TRIED 8

static struct libevdev *pad;

static void on_log(void *data, const char *line)
{
	require(strstr(line, FILE_NAME));
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	pad = libevdev_new();
	for (int code = BTN_MISC; code <= BTN_THUMBR; code += 2)
		libevdev_enable_event_code(pad, EV_KEY, code, NULL);
	static const struct input_absinfo ranges[] = {
		{ .minimum = -1, .maximum = 1 },
		{ .minimum = 0, .maximum = 255 },
		{ .minimum = INT32_MIN, .maximum = INT32_MAX, .fuzz = 16 },
		{ .minimum = 7, .maximum = 7 },
		{ .minimum = 100, .maximum = -100 },
	};
	for (int code = ABS_X; code < ABS_HAT3Y; code++)
		libevdev_enable_event_code(pad, EV_ABS, code, &ranges[code / 2 % 5]);
	return 0;
}

static void drive(const struct pad_db_entry *entry)
{
	struct pad_layout layout;
	pad_layout_from_sdl(&layout, pad, entry->bindings, entry->count);
	require(layout.count < PAD_MAX_BINDINGS);
	for (int pose = 0; pose < 3; pose++) {
		bool buttons[KEY_CNT];
		memset(buttons, pose % 2, sizeof buttons);
		for (int code = ABS_X; code < ABS_HAT3Y; code++) {
			const int values[] = { INT32_MIN, 0, 200 };
			libevdev_set_event_value(pad, EV_ABS, code, values[(pose + code) % 3]);
		}
		float values[HUB_PAD_CONTROL_COUNT];
		pad_layout_read(&layout, pad, buttons, values);
		for (int control = 0; control < HUB_PAD_CONTROL_COUNT; control++)
			require(values[control] >= 0 && values[control] <= 1);
		for (int way = HUB_PAD_LEFT_STICK_LEFT; way < HUB_PAD_CONTROL_COUNT; way += 2)
			require(values[way] == 0 || values[way + 1] == 0);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct pad_db db = { 0 };
	pad_db_add_file(&db, fuzz_file(FILE_NAME, data, size), false,
			&(struct hub_callbacks){ .log = on_log });
	const struct pad_db_entry *entry = db.first;
	for (int tried = 0; entry && tried < MOST_TRIED; tried++, entry = entry->next) {
		const struct pad_db_entry *found = pad_db_find(&db, entry->id);
		require(found && found->id.version == entry->id.version);
		drive(entry);
	}
	pad_db_finish(&db);
	return 0;
}
