/*
 * The input is read as controls.ini, and as calibration.ini. What is read can be written and read
 * again, and the controls leave nothing held once their devices have gone.
 */
#include <math.h>

#include "fuzz/fuzz.h"
#include "input/calibration.h"
#include "input/wiring.h"

#define MOST_PLUGGED 3
#define MOST_WORKED 16

static struct heard {
	int complaints;
	bool present[HUB_MAX_PLAYERS];
	float values[HUB_MAX_PLAYERS][HUB_PAD_CONTROL_COUNT];
} heard;

static struct libevdev *axes;

static void on_log(void *data, const char *line)
{
	require(strstr(line, CABINET_FILE) || strstr(line, CALIBRATION_FILE));
	heard.complaints++;
}

static void on_event(void *data, const struct hub_event *event)
{
	require(heard.present[event->player] == (event->type != HUB_PAD_ADDED));
	heard.present[event->player] = event->type != HUB_PAD_REMOVED;
	if (event->type == HUB_PAD_CONTROL) {
		require(event->x >= 0 && event->x <= 1);
		heard.values[event->player][event->code] = event->x;
	}
}

static const struct hub_callbacks owner = { .event = on_event, .log = on_log };

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	axes = libevdev_new();
	for (int code = ABS_X; code <= ABS_HAT0Y; code++)
		libevdev_enable_event_code(axes, EV_ABS, code,
					   &(struct input_absinfo){ .minimum = -9, .maximum = 9 });
	return 0;
}

static void work(struct wired_device *device, struct hub_switch from)
{
	if (from.type == EV_KEY) {
		wiring_take_key(device, from.code, true);
	} else if (from.type == EV_ABS && device->axes) {
		libevdev_set_event_value(axes, EV_ABS, from.code, from.side < 0 ? -9 : 7);
		wiring_take_report(device);
	}
}

/* The first device is a keyboard, and the others are the first pads that the file names. */
static void play(const struct cabinet *cabinet)
{
	struct players players = { .owner = &owner };
	struct wiring wiring = { .players = &players, .cabinet = *cabinet };
	struct wired_device devices[MOST_PLUGGED] = { 0 };
	struct pad_claim claims[MOST_PLUGGED] = { 0 };
	for (int code = ABS_X; code <= ABS_HAT0Y; code++)
		libevdev_set_event_value(axes, EV_ABS, code, 0);
	for (int i = 0; i < MOST_PLUGGED; i++) {
		if (i > 0 && i <= cabinet->device_count) {
			devices[i] = (struct wired_device){ .id = cabinet->devices[i - 1],
							    .claim = &claims[i],
							    .axes = axes };
			players_join(&players, &claims[i]);
		}
		wiring_join(&wiring, &devices[i]);
	}
	wiring_settle(&wiring);
	players_settle(&players);

	for (int i = 0; i < cabinet->wire_count && i < MOST_WORKED; i++)
		if (cabinet->wires[i].device + 1 < MOST_PLUGGED)
			work(&devices[cabinet->wires[i].device + 1], cabinet->wires[i].from);

	for (int i = 0; i < MOST_PLUGGED; i++) {
		if (devices[i].claim)
			players_leave(&players, &claims[i]);
		wiring_leave(&devices[i]);
	}
	for (int player = 0; player < HUB_MAX_PLAYERS; player++)
		for (int control = 0; control < HUB_PAD_CONTROL_COUNT; control++)
			require(heard.values[player][control] == 0);
}

static void try_controls(const uint8_t *data, size_t size)
{
	struct cabinet cabinet;
	fuzz_file(CABINET_FILE, data, size);
	int mistakes = cabinet_read(&cabinet, ".", &owner);
	require(!mistakes == !heard.complaints);
	play(&cabinet);

	int wire_count = cabinet.wire_count;
	char *once = cabinet_format(&cabinet);
	fuzz_file(CABINET_FILE, once, strlen(once));
	/* A device whose line was a mistake is kept, and so is one again. */
	bool clean = cabinet_read(&cabinet, ".", &owner) == 0;
	char *twice = cabinet_format(&cabinet);
	require(mistakes ||
		(clean && cabinet.wire_count == wire_count && strcmp(once, twice) == 0));
	free(once);
	free(twice);
}

static void try_calibration(const uint8_t *data, size_t size)
{
	struct calibration once, twice;
	fuzz_file(CALIBRATION_FILE, data, size);
	calibration_read(&once, ".", &owner);
	char *text = calibration_format(&once);
	fuzz_file(CALIBRATION_FILE, text, strlen(text));
	free(text);
	heard.complaints = 0;
	calibration_read(&twice, ".", &owner);

	/* Rounding can take a matrix that was barely sane over the edge. */
	require(twice.count == once.count - heard.complaints);
	for (int i = 0; i < twice.count; i++) {
		double x = 1, y = 1, first_x = 1, first_y = 1;
		touch_matrix_apply(&twice.panels[i].matrix, &x, &y);
		const struct touch_matrix *first = calibration_find(&once, twice.panels[i].model);
		require(first);
		touch_matrix_apply(first, &first_x, &first_y);
		require(fabs(x - first_x) < 1e-5 && fabs(y - first_y) < 1e-5);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	heard = (struct heard){ 0 };
	try_controls(data, size);
	try_calibration(data, size);
	return 0;
}
