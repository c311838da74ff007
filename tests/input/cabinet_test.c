/* The files of the state folder, and the controls that they give. */
#include <limits.h>
#include <unistd.h>

#include "base/util.h"
#include "input/calibration.h"
#include "input/holds.h"
#include "recorder.h"
#include "specimens.h"

#define ENCODER "0079:0006 DragonRise Inc. Joystick"
#define TWO_ENCODERS \
	"[player 1]\ndevice = " ENCODER "\nport = usb-1\nup = ABS_Y-\nsouth = BTN_TRIGGER\n\n" \
	"[player 2]\ndevice = " ENCODER "\nport = usb-2\nup = ABS_Y+\nsouth = BTN_TRIGGER\n"

static struct bench {
	struct recorder *recorder;
	char folder[32], path[PATH_MAX];
	struct keyboard keyboard;
	struct holds holds;
	struct players players;
	struct wiring wiring;
	struct plugged {
		struct holder holder;
		struct pad_claim claim;
		struct libevdev *axes;
	} devices[8];
	int device_count;
} bench;

static int set_up(void **state)
{
	int status = recorder_setup(state);
	const struct hub_callbacks *owner = &((struct recorder *)*state)->owner;
	bench = (struct bench){ .recorder = *state,
				.folder = "/tmp/cabinet-XXXXXX",
				.keyboard = { .owner = owner },
				.holds = { .owner = owner, .keyboard = &bench.keyboard },
				.players = { .owner = owner },
				.wiring = { .players = &bench.players } };
	return status || !mkdtemp(bench.folder);
}

static int tear_down(void **state)
{
	for (int i = 0; i < bench.device_count; i++)
		libevdev_free(bench.devices[i].axes);
	unlink(bench.path);
	return rmdir(bench.folder) || recorder_teardown(state);
}

static void write_file(const char *name, const char *text)
{
	snprintf(bench.path, sizeof bench.path, "%s/%s", bench.folder, name);
	FILE *file = fopen(bench.path, "we");
	assert_non_null(file);
	fputs(text, file);
	fclose(file);
	bench.recorder->log[0] = '\0';
}

static void settle(void)
{
	wiring_settle(&bench.wiring);
	assert_int_equal(players_settle(&bench.players), 0);
}

static int load(const char *text)
{
	write_file(CABINET_FILE, text);
	int mistakes = cabinet_read(&bench.wiring.cabinet, bench.folder, &bench.recorder->owner);
	settle();
	return mistakes;
}

static void assert_cabinet(const char *expected)
{
	char *text = cabinet_format(&bench.wiring.cabinet);
	const char *players = strchr(text, '[');
	assert_string_equal(players ? players : "", expected);
	free(text);
}

/* `codes` is NULL for a keyboard. */
static struct plugged *plug(const char *model, const char *port, const char *codes)
{
	struct plugged *device = &bench.devices[bench.device_count++];
	struct wired_device *wired = &device->holder.wired;
	snprintf(wired->id.model, sizeof wired->id.model, "%s", model);
	snprintf(wired->id.port, sizeof wired->id.port, "%s", port);
	if (codes) {
		wired->axes = device->axes = specimen_create(codes);
		wired->claim = &device->claim;
		players_join(&bench.players, &device->claim);
	}
	wiring_join(&bench.wiring, wired);
	settle();
	return device;
}

static void move(struct plugged *device, int code, int value)
{
	libevdev_set_event_value(device->axes, EV_ABS, code, value);
	wiring_take_report(&device->holder.wired);
}

static void key(struct plugged *device, int code, bool down)
{
	holds_set(&bench.holds, &device->holder, code, down);
}

static void a_file_reads_the_same_however_it_was_typed(void **state)
{
	assert_int_equal(
		load("\xef\xbb\xbfVERSION=1\r\n; left\r\n[ Player1 ]\r\n  Device = \"" ENCODER
		     "\"\r\nPORT\t=\xc2\xa0usb-1 # front\r\nUp = abs_y "
		     "-\r\nSOUTH=btn_trigger\r\n\r\n"
		     "[PLAYER 2]\rdevice=" ENCODER "\rport=usb-2\rup='ABS_Y+'\rsouth=BTN_TRIGGER"),
		0);
	assert_cabinet(TWO_ENCODERS);
}

static void whatever_is_written_is_read_back(void **state)
{
	static const char text[] = TWO_ENCODERS
		"device = any\ncoin = KEY_6\nguide = KEY_@84\n\n"
		"[player 8]\ndevice = 045e:028e Pad\nlayout = usual\nright_trigger = ABS_GAS\n";
	assert_int_equal(load(text), 0);
	assert_cabinet(text);
}

static void a_mistake_gets_its_line_and_cause_and_costs_only_that_line(void **state)
{
	static const char *const cases[][2] = {
		{ "jump = KEY_A", "\"jump\" is no control" },
		{ "up = A", "\"A\" is no key" },
		{ "up =", "\"\" is no key" },
		{ "up = KEY_A+", "is no key" },
		{ "up = KEY_@9999", "is no key" },
		{ "up = REL_@5", "is no key" },
		{ "up = KEY_@", "is no key" },
		{ "up KEY_A", "has no \"=\"" },
		{ "up = ABS_Y-", "needs a \"device =\"" },
		{ "layout = usual", "needs a \"device =\"" },
		{ "layout = odd", "only layout" },
		{ "port = usb-1", "needs a \"device =\"" },
		{ "device = the left one\ndevice = any", "is no device" },
		{ "[player 9]\nup = KEY_A\n[player 1]", "[player 1] to [player 8]" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		char text[200];
		snprintf(text, sizeof text, "[player 1]\n\n%s\nback = KEY_5\n", cases[i][0]);
		assert_int_equal(load(text), 1);
		assert_contains(bench.recorder->log, "/controls.ini:3: ");
		assert_contains(bench.recorder->log, cases[i][1]);
		assert_cabinet("[player 1]\ndevice = any\ncoin = KEY_5\n");
	}
}

static void a_file_of_a_later_version_is_not_guessed_at(void **state)
{
	assert_int_equal(load("version = 2\n" TWO_ENCODERS), 1);
	assert_contains(bench.recorder->log, "controls.ini:1: this Tearless reads version 1");
	assert_cabinet("");
}

static void twins_keep_their_sides_in_either_order_and_alone(void **state)
{
	load(TWO_ENCODERS);
	struct plugged *second = plug(ENCODER, "usb-2", ARCADE_ENCODER);
	move(second, ABS_Y, 255);
	struct plugged *stranger = plug(ENCODER, "usb-3", ARCADE_ENCODER);
	struct plugged *first = plug(ENCODER, "usb-1", ARCADE_ENCODER);
	wiring_take_key(&first->holder.wired, BTN_TRIGGER, true);
	wiring_take_key(&stranger->holder.wired, BTN_TRIGGER, true);
	assert_recorded(bench.recorder->events, "+pad1 1:d-up=1 +pad2 +pad0 0:south=1");
	wiring_leave(&second->holder.wired);
	players_leave(&bench.players, &second->claim);
	settle();
	assert_recorded(bench.recorder->events, "1:d-up=0 -pad1");
}

static void the_only_one_of_its_model_may_change_its_port(void **state)
{
	load("[player 3]\ndevice = " ENCODER "\nport = usb-1\nlayout = usual\n");
	struct plugged *moved = plug(ENCODER, "usb-4", ARCADE_ENCODER);
	assert_int_equal(moved->claim.player, 2);
	assert_int_equal(plug(ENCODER, "usb-1", ARCADE_ENCODER)->claim.player, 2);
	assert_int_equal(moved->claim.player, 0);
}

static void an_axis_is_not_read_before_its_first_report(void **state)
{
	load(TWO_ENCODERS);
	struct plugged *first = plug(ENCODER, "usb-1", "BTN_TRIGGER ABS_Y=0,255,0");
	wiring_take_key(&first->holder.wired, BTN_TRIGGER, true);
	assert_recorded(bench.recorder->events, "+pad0 0:south=1");
}

static void mames_keys_are_pads_and_no_longer_keys_but_for_switching_consoles(void **state)
{
	cabinet_add_mame_keys(&bench.wiring.cabinet);
	struct plugged *keyboard = plug("d209:0301 I-PAC", "usb-1", NULL);
	assert_recorded(bench.recorder->events, "+pad0 +pad1 +pad2 +pad3");
	static const int codes[] = {
		KEY_W, KEY_8, KEY_P, KEY_LEFTCTRL, KEY_C, KEY_LEFTALT, KEY_F2
	};
	for (size_t i = 0; i < LENGTH(codes); i++)
		key(keyboard, codes[i], true);
	assert_recorded(bench.recorder->events,
			"1:north=1 3:back=1 +P 0:south=1 0:l2=1 0:east=1 tty2");
	key(keyboard, KEY_LEFTALT, false);
	key(keyboard, KEY_F3, true);
	assert_recorded(bench.recorder->events, "0:east=0 +F3");
	assert_int_equal(plug("045e:028e Pad", "usb-2", XBOX_360)->claim.player, 0);
}

static void nothing_sticks_when_the_file_changes_under_a_held_key(void **state)
{
	load("[player 1]\nsouth = KEY_A\n");
	struct plugged *keyboard = plug("0001:0001 Keyboard", "", NULL);
	key(keyboard, KEY_A, true);
	key(keyboard, KEY_B, true);
	load("[player 2]\neast = KEY_B\n");
	key(keyboard, KEY_A, false);
	key(keyboard, KEY_B, false);
	assert_recorded(bench.recorder->events,
			"+pad0 0:south=1 +B 0:south=0 +pad1 1:east=1 -pad0 1:east=0 -B");
}

static void the_last_line_that_fits_works_and_the_next_is_refused(void **state)
{
	char text[8192] = "[player 1]\n";
	for (int code = 1; code <= CABINET_MAX_WIRES + 1; code++)
		append_word(text, sizeof text, "south = KEY_@%d\n", code);
	assert_int_equal(load(text), 1);
	assert_contains(bench.recorder->log, "controls.ini:402: there is room for only");
	key(plug("0001:0001 Keyboard", "", NULL), CABINET_MAX_WIRES, true);
	assert_recorded(bench.recorder->events, "+pad0 0:south=1");

	strcpy(text, "[player 1]\n");
	for (int device = 0; device <= CABINET_MAX_DEVICES; device++)
		append_word(text, sizeof text, "device = 0001:%04x\nup = KEY_A\n", device);
	assert_int_equal(load(text), 1);
	assert_contains(bench.recorder->log, "controls.ini:67: there is room for only");
}

static void on_switched(void *data, const struct hub_device_id *device, struct hub_switch which,
			bool on)
{
	append_word(bench.recorder->typed, sizeof bench.recorder->typed, "%s=%d",
		    cabinet_switch_name(which).text, on);
}

static void a_tap_hears_of_an_axis_once_however_it_wavers(void **state)
{
	bench.wiring.tap.switched = on_switched;
	struct plugged *pad = plug("045e:028e Pad", "", XBOX_360);
	static const int values[] = { 15000, 0, 21000, 19000, 21000, 12000, 5000, -32768, 32767 };
	for (size_t i = 0; i < LENGTH(values); i++)
		move(pad, ABS_X, values[i]);
	assert_recorded(bench.recorder->typed, "ABS_X+=1 ABS_X+=0 ABS_X-=1 ABS_X-=0 ABS_X+=1");
}

static void a_calibration_is_read_as_typed_and_a_bad_one_is_not_used(void **state)
{
	static const char *const cases[][2] = {
		{ "Matrix=1.5  0 -2.5e-1\t0 1 0", NULL },
		{ "matrix = 1,5 0 0 0 1 0", "six numbers" },
		{ "matrix = 1 0 0 0 1", "six numbers" },
		{ "matrix = 1 0 0 0 1 0 0", "six numbers" },
		{ "matrix = 1 0 nan 0 1 0", "unusable" },
		{ "matrix = 1 0 0 1 0 0", "unusable" },
		{ "matrix = 0 0 0 0 0 0", "unusable" },
		{ "scale = 2", "is unknown" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		char text[200];
		snprintf(text, sizeof text,
			 "\xef\xbb\xbf"
			 "DEVICE = 0EEF:0001 panel\r\n%s\r\n",
			 cases[i][0]);
		write_file(CALIBRATION_FILE, text);
		struct calibration calibration;
		calibration_read(&calibration, bench.folder, &bench.recorder->owner);
		const struct touch_matrix *matrix =
			calibration_find(&calibration, "0eef:0001 Panel");
		if (cases[i][1]) {
			assert_null(matrix);
			assert_contains(bench.recorder->log, "calibration.ini:2: ");
			assert_contains(bench.recorder->log, cases[i][1]);
		} else {
			assert_true(matrix && matrix->rows[0][0] == 1.5 &&
				    matrix->rows[0][2] == -0.25);
		}
	}
}

#define ON_BENCH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		ON_BENCH(a_file_reads_the_same_however_it_was_typed),
		ON_BENCH(whatever_is_written_is_read_back),
		ON_BENCH(a_mistake_gets_its_line_and_cause_and_costs_only_that_line),
		ON_BENCH(a_file_of_a_later_version_is_not_guessed_at),
		ON_BENCH(twins_keep_their_sides_in_either_order_and_alone),
		ON_BENCH(the_only_one_of_its_model_may_change_its_port),
		ON_BENCH(an_axis_is_not_read_before_its_first_report),
		ON_BENCH(mames_keys_are_pads_and_no_longer_keys_but_for_switching_consoles),
		ON_BENCH(nothing_sticks_when_the_file_changes_under_a_held_key),
		ON_BENCH(the_last_line_that_fits_works_and_the_next_is_refused),
		ON_BENCH(a_tap_hears_of_an_axis_once_however_it_wavers),
		ON_BENCH(a_calibration_is_read_as_typed_and_a_bad_one_is_not_used),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
