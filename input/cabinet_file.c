/* controls.ini, read and written. */
#include <libevdev/libevdev.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "input/cabinet.h"
#include "input/state_file.h"

#define NO_HEADING (-1)
#define BAD_HEADING (-2)

static const char *const control_names[HUB_PAD_CONTROL_COUNT] = {
	[HUB_PAD_SOUTH] = "south",
	[HUB_PAD_EAST] = "east",
	[HUB_PAD_WEST] = "west",
	[HUB_PAD_NORTH] = "north",
	[HUB_PAD_BACK] = "coin",
	[HUB_PAD_GUIDE] = "guide",
	[HUB_PAD_START] = "start",
	[HUB_PAD_LEFT_STICK_CLICK] = "left_stick_click",
	[HUB_PAD_RIGHT_STICK_CLICK] = "right_stick_click",
	[HUB_PAD_LEFT_SHOULDER] = "left_shoulder",
	[HUB_PAD_RIGHT_SHOULDER] = "right_shoulder",
	[HUB_PAD_LEFT_TRIGGER] = "left_trigger",
	[HUB_PAD_RIGHT_TRIGGER] = "right_trigger",
	[HUB_PAD_DPAD_LEFT] = "left",
	[HUB_PAD_DPAD_RIGHT] = "right",
	[HUB_PAD_DPAD_UP] = "up",
	[HUB_PAD_DPAD_DOWN] = "down",
	[HUB_PAD_LEFT_STICK_LEFT] = "left_stick_left",
	[HUB_PAD_LEFT_STICK_RIGHT] = "left_stick_right",
	[HUB_PAD_LEFT_STICK_UP] = "left_stick_up",
	[HUB_PAD_LEFT_STICK_DOWN] = "left_stick_down",
	[HUB_PAD_RIGHT_STICK_LEFT] = "right_stick_left",
	[HUB_PAD_RIGHT_STICK_RIGHT] = "right_stick_right",
	[HUB_PAD_RIGHT_STICK_UP] = "right_stick_up",
	[HUB_PAD_RIGHT_STICK_DOWN] = "right_stick_down",
};

struct reading {
	struct cabinet *cabinet;
	struct state_file file;
	int player;
	struct hub_device_id device; /* with no model, any keyboard */
};

static int find_control(const char *name)
{
	for (int control = 0; control < HUB_PAD_CONTROL_COUNT; control++)
		if (strcmp(name, control_names[control]) == 0)
			return control;
	return strcmp(name, "back") == 0 ? HUB_PAD_BACK : -1;
}

/* A code that the kernel has no name for is its number after a sign: KEY_@300, ABS_@11. */
static int find_code(int type, const char *name)
{
	if (strncmp(name, type == EV_ABS ? "ABS_@" : "KEY_@", 5) != 0)
		return libevdev_event_code_from_name(type, name);
	char *rest;
	long code = strtol(name + 5, &rest, 10);
	return *rest || rest == name + 5 || code < 0 || code > libevdev_event_type_get_max(type)
		       ? -1
		       : (int)code;
}

static bool parse_switch(struct hub_switch *from, char *text)
{
	text_squeeze(text, false);
	for (char *c = text; *c; c++)
		if (*c >= 'a' && *c <= 'z')
			*c = (char)(*c - 'a' + 'A');
	*from = (struct hub_switch){ .type = strncmp(text, "ABS_", 4) == 0 ? EV_ABS : EV_KEY };
	char *last = text + strlen(text) - (*text != '\0');
	if (from->type == EV_ABS && (*last == '+' || *last == '-')) {
		from->side = *last == '+' ? 1 : -1;
		*last = '\0';
	}
	from->code = find_code(from->type, text);
	return from->code >= 0;
}

static void add_wire(struct reading *reading, int control, struct hub_switch from)
{
	const struct hub_device_id *device = reading->device.model[0] ? &reading->device : NULL;
	const struct cabinet_wire *earlier = cabinet_find(reading->cabinet, device, from);
	if (!device && from.type != EV_KEY)
		state_file_complain(&reading->file,
				    "this needs a \"device =\" line before it, which names a pad.");
	else if (earlier && control == CABINET_WHOLE_PAD)
		state_file_complain(&reading->file,
				    "this pad is player %d already. Give each its \"port =\".",
				    earlier->player + 1);
	else if (!cabinet_add(reading->cabinet, reading->player, control, device, from))
		state_file_complain(&reading->file,
				    "there is room for only %d devices and %d lines.",
				    CABINET_MAX_DEVICES, CABINET_MAX_WIRES);
}

static void read_control(struct reading *reading)
{
	struct state_file *file = &reading->file;
	struct hub_switch from;
	int control = find_control(file->key);
	if (control < 0)
		state_file_complain(
			file,
			"\"%.40s\" is no control. There are up, down, left, right, "
			"south, east, west, north, left_shoulder, start, coin and more.",
			file->key);
	else if (!parse_switch(&from, file->value))
		state_file_complain(file,
				    "\"%.40s\" is no key, button or axis. Use the kernel's name, "
				    "such as KEY_A, BTN_TRIGGER or ABS_Y-.",
				    file->value);
	else
		add_wire(reading, control, from);
}

static void read_device(struct reading *reading)
{
	struct hub_device_id *device = &reading->device;
	const char *value = reading->file.value;
	*device = (struct hub_device_id){ 0 };
	if (state_file_same(value, "any"))
		return;
	state_file_clean(device->model, sizeof device->model, value);
	int length = 0;
	sscanf(value, "%*4[0-9a-fA-F]:%*4[0-9a-fA-F]%n", &length);
	if (length != sizeof "0000:0000" - 1)
		state_file_complain(&reading->file,
				    "\"%.40s\" is no device. Write \"any\", or copy the line from "
				    "`tearless probe`.",
				    value);
}

static void read_heading(struct reading *reading)
{
	const char *name = reading->file.key;
	const size_t stem = strlen("player");
	bool good = strncmp(name, "player", stem) == 0 && name[stem] >= '1' &&
		    name[stem] < '1' + HUB_MAX_PLAYERS && !name[stem + 1];
	reading->player = good ? name[stem] - '1' : BAD_HEADING;
	reading->device = (struct hub_device_id){ 0 };
	if (!good)
		state_file_complain(&reading->file,
				    "a heading is [player 1] to [player %d]. The lines under this "
				    "one are skipped.",
				    HUB_MAX_PLAYERS);
}

static void read_setting(struct reading *reading)
{
	struct state_file *file = &reading->file;
	if (reading->player == NO_HEADING)
		state_file_complain(file,
				    "this line needs a heading above it, such as [player 1].");
	else if (strcmp(file->key, "device") == 0)
		read_device(reading);
	else if (strcmp(file->key, "port") == 0 && !reading->device.model[0])
		state_file_complain(file, "a port needs a \"device =\" line before it.");
	else if (strcmp(file->key, "port") == 0)
		state_file_clean(reading->device.port, sizeof reading->device.port, file->value);
	else if (strcmp(file->key, "layout") != 0)
		read_control(reading);
	else if (state_file_same(file->value, "usual"))
		add_wire(reading, CABINET_WHOLE_PAD, (struct hub_switch){ 0 });
	else
		state_file_complain(file, "the only layout is \"usual\".");
}

int cabinet_read(struct cabinet *cabinet, const char *folder, const struct hub_callbacks *owner)
{
	struct reading reading = { .cabinet = cabinet, .player = NO_HEADING };
	cabinet->device_count = cabinet->wire_count = 0;
	state_file_open(&reading.file, folder, CABINET_FILE, owner);
	while (state_file_next(&reading.file)) {
		if (!reading.file.value)
			read_heading(&reading);
		else if (reading.player != BAD_HEADING)
			read_setting(&reading);
	}
	state_file_close(&reading.file);
	if (!reading.file.unusable)
		return reading.file.mistakes;
	cabinet->device_count = cabinet->wire_count = 0;
	return 1;
}

struct cabinet_name cabinet_switch_name(struct hub_switch from)
{
	struct cabinet_name name;
	const char *known = libevdev_event_code_get_name(from.type, from.code);
	const char *side = from.side < 0 ? "-" : from.side > 0 ? "+" : "";
	if (known)
		snprintf(name.text, sizeof name.text, "%s%s", known, side);
	else
		snprintf(name.text, sizeof name.text, "%s_@%d%s",
			 from.type == EV_ABS ? "ABS" : "KEY", from.code, side);
	return name;
}

static void write_device(FILE *to, const struct cabinet *cabinet, int index)
{
	const struct hub_device_id *device =
		index == CABINET_ANY_KEYBOARD ? NULL : &cabinet->devices[index];
	fprintf(to, "device = %s\n", device ? device->model : "any");
	if (device && device->port[0])
		fprintf(to, "port = %s\n", device->port);
}

static void write_player(FILE *to, const struct cabinet *cabinet, int player)
{
	const struct cabinet_wire *last = NULL;
	for (int i = 0; i < cabinet->wire_count; i++) {
		const struct cabinet_wire *wire = &cabinet->wires[i];
		if (wire->player != player)
			continue;
		if (!last)
			fprintf(to, "\n[player %d]\n", player + 1);
		if (!last || last->device != wire->device)
			write_device(to, cabinet, wire->device);
		if (wire->control == CABINET_WHOLE_PAD)
			fputs("layout = usual\n", to);
		else
			fprintf(to, "%s = %s\n", control_names[wire->control],
				cabinet_switch_name(wire->from).text);
		last = wire;
	}
}

static void write_players(FILE *to, const void *cabinet)
{
	for (int player = 0; player < HUB_MAX_PLAYERS; player++)
		write_player(to, cabinet, player);
}

char *cabinet_format(const struct cabinet *cabinet)
{
	return state_file_format("Each player's controls, for every game. `tearless controls "
				 "--show` checks this file.",
				 write_players, cabinet);
}
