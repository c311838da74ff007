#include "recorder.h"

#include <libevdev/libevdev.h>
#include <unistd.h>

const char *control_name(int control)
{
	static const char *const names[HUB_PAD_CONTROL_COUNT] = {
		"south", "east", "west", "north",  "back",    "guide",	 "start",  "l3",     "r3",
		"l1",	 "r1",	 "l2",	 "r2",	   "d-left",  "d-right", "d-up",   "d-down", "left",
		"right", "up",	 "down", "r-left", "r-right", "r-up",	 "r-down",
	};
	return names[control];
}

void append_word(char *list, size_t size, const char *format, ...)
{
	size_t used = strlen(list);
	assert_true(used + 2 < size);
	if (used)
		list[used++] = ' ';
	va_list values;
	va_start(values, format);
	vsnprintf(list + used, size - used, format, values);
	va_end(values);
}

static const char *key_name(int code)
{
	const char *name = libevdev_event_code_get_name(EV_KEY, code);
	return strncmp(name, "KEY_", 4) == 0 ? name + 4 : name;
}

#define NOTE(...) append_word(recorder->events, sizeof recorder->events, __VA_ARGS__)

static void record_event(void *data, const struct hub_event *event)
{
	static const char *const names[] = {
		[HUB_KEY_DOWN] = "+",
		[HUB_KEY_REPEAT] = "*",
		[HUB_KEY_UP] = "-",
		[HUB_SWITCH_CONSOLE] = "tty",
		[HUB_MOUSE_DOWN] = "+mouse",
		[HUB_MOUSE_UP] = "-mouse",
		[HUB_FINGER_DOWN] = "+finger",
		[HUB_FINGER_MOVE] = "~finger",
		[HUB_FINGER_UP] = "-finger",
		[HUB_FINGER_CANCEL] = "!finger",
		[HUB_PAD_ADDED] = "+pad",
		[HUB_PAD_REMOVED] = "-pad",
	};
	struct recorder *recorder = data;
	size_t typed = strlen(recorder->typed);
	switch (event->type) {
	case HUB_KEY_DOWN:
	case HUB_KEY_REPEAT:
	case HUB_KEY_UP:
		NOTE("%s%s", names[event->type], key_name(event->code));
		break;
	case HUB_TEXT:
		NOTE("'%s'", event->text);
		snprintf(recorder->typed + typed, sizeof recorder->typed - typed, "%s",
			 event->text);
		break;
	case HUB_INTERRUPT:
		NOTE("interrupt");
		break;
	case HUB_PAD_ADDED:
	case HUB_PAD_REMOVED:
		NOTE("%s%d", names[event->type], event->player);
		break;
	case HUB_PAD_CONTROL:
		NOTE("%d:%s=%g", event->player, control_name(event->code), event->x);
		break;
	default:
		NOTE("%s%d", names[event->type], event->code);
	}
}

static void record_log(void *data, const char *line)
{
	struct recorder *recorder = data;
	append_word(recorder->log, sizeof recorder->log, "%s", line);
}

int recorder_setup(void **state)
{
	struct recorder *recorder = test_calloc(1, sizeof *recorder);
	*state = recorder;
	recorder->owner = (struct hub_callbacks){ .event = record_event,
						  .log = record_log,
						  .data = recorder };

	static const char *const settings[] = {
		"XKB_DEFAULT_RULES",
		"XKB_DEFAULT_MODEL",
		"XKB_DEFAULT_LAYOUT",
		"XKB_DEFAULT_VARIANT",
		"XKB_DEFAULT_OPTIONS",
		"XKB_CONFIG_ROOT",
		"XCOMPOSEFILE",
		"XLOCALEDIR",
		"LC_ALL",
		"LC_CTYPE",
		"LANG",
		"HOME",
		"XDG_CONFIG_HOME",
		"TEARLESS_GAMECONTROLLERDB",
	};
	for (size_t i = 0; i < sizeof settings / sizeof settings[0]; i++)
		unsetenv(settings[i]);

	snprintf(recorder->path, sizeof recorder->path, "/tmp/tearless-input-XXXXXX");
	int fd = mkstemp(recorder->path);
	return fd < 0 ? -1 : close(fd);
}

int recorder_teardown(void **state)
{
	struct recorder *recorder = *state;
	unlink(recorder->path);
	test_free(recorder);
	return 0;
}

const char *recorder_write(struct recorder *recorder, const char *text)
{
	FILE *file = fopen(recorder->path, "we");
	assert_non_null(file);
	fputs(text, file);
	assert_int_equal(fclose(file), 0);
	return recorder->path;
}
