#include "specimens.h"

#include "recorder.h"

static int code_named(const char *name)
{
	int code = libevdev_event_code_from_code_name(name);
	if (code < 0)
		fail_msg("no such code: %s", name);
	return code;
}

static int take_number(char **list)
{
	const char *number = strsep(list, ",");
	return number ? (int)strtol(number, NULL, 10) : 0;
}

static void enable(struct libevdev *device, char *word)
{
	if (strcmp(word, "INPUT_PROP_ACCELEROMETER") == 0) {
		libevdev_enable_property(device, INPUT_PROP_ACCELEROMETER);
		return;
	}
	char *last = strsep(&word, "=");
	const char *first = strsep(&last, ".");
	struct input_absinfo axis = { 0 };
	axis.minimum = take_number(&word);
	axis.maximum = take_number(&word);
	axis.value = word ? take_number(&word) : (axis.minimum + axis.maximum + 1) / 2;

	int type = libevdev_event_type_from_code_name(first);
	for (int code = code_named(first); code <= code_named(last ? last + 1 : first); code++)
		libevdev_enable_event_code(device, type, code, type == EV_ABS ? &axis : NULL);
}

struct libevdev *specimen_create(const char *codes)
{
	struct libevdev *device = libevdev_new();
	char copy[512];
	snprintf(copy, sizeof copy, "%s", codes);
	for (char *rest = copy, *word; (word = strsep(&rest, " ")) && *word;)
		enable(device, word);
	return device;
}

const char *specimen_read(struct libevdev *device, const struct pad_layout *layout,
			  const char *held)
{
	int resting[ABS_CNT];
	for (int code = 0; code < ABS_CNT; code++)
		resting[code] = libevdev_get_event_value(device, EV_ABS, code);

	bool buttons[KEY_CNT] = { false };
	char copy[256];
	snprintf(copy, sizeof copy, "%s", held);
	for (char *rest = copy, *word; (word = strsep(&rest, " ")) && *word;) {
		int code = code_named(strsep(&word, "="));
		if (word)
			libevdev_set_event_value(device, EV_ABS, code, take_number(&word));
		else
			buttons[code] = true;
	}
	float values[HUB_PAD_CONTROL_COUNT];
	pad_layout_read(layout, device, buttons, values);
	for (int code = 0; code < ABS_CNT; code++)
		libevdev_set_event_value(device, EV_ABS, code, resting[code]);

	static char text[512];
	text[0] = '\0';
	for (int control = 0; control < HUB_PAD_CONTROL_COUNT; control++) {
		if (values[control] > 0.995f)
			append_word(text, sizeof text, "%s", control_name(control));
		else if (values[control] > 0)
			append_word(text, sizeof text, "%s=%.2f", control_name(control),
				    values[control]);
	}
	return text;
}
