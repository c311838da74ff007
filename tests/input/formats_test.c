/* The files of the state folder as each release wrote them, and the limits of what input/ reads. */
#include <unistd.h>

#include <tearless/error.h>

#include "host/state_folder.h"
#include "input/cabinet.h"
#include "input/calibration.h"
#include "input/pad_db.h"
#include "input/report.h"
#include "input/text_lines.h"
#include "recorder.h"
#include "support/allocations.h"

#define CONTROLS_1 FORMATS "/controls/1"
#define CALIBRATION_1 FORMATS "/calibration/1"
#define MAPPING "03000000341200007856000011010000,Pad,a:b0,leftx:a0\n"

static void assert_file_is(const char *path, const char *expected)
{
	char text[2048] = "";
	FILE *file = fopen(path, "re");
	assert_true(file && fread(text, 1, sizeof text - 1, file) > 0);
	fclose(file);
	assert_string_equal(text, expected);
}

static void assert_wire(const struct cabinet_wire *wire, struct cabinet_wire expected)
{
	assert_int_equal(wire->player, expected.player);
	assert_int_equal(wire->control, expected.control);
	assert_int_equal(wire->device, expected.device);
	assert_true(hub_same_switch(wire->from, expected.from));
}

static void controls_of_version_1_give_every_value(void **state)
{
	static const struct hub_device_id devices[] = {
		{ "0079:0006 DragonRise Inc. Generic USB Joystick", "usb-0000:00:14.0-1/input0" },
		{ "0079:0006 DragonRise Inc. Generic USB Joystick",
		  "usb-0000:00:14.0-1/input0 (2)" },
		{ "045e:028e Microsoft X-Box 360 pad", "" },
	};
	static const int halved_axes[] = { ABS_HAT0X, ABS_HAT0Y, ABS_X, ABS_Y, ABS_RX, ABS_RY };
	struct cabinet cabinet;
	assert_int_equal(cabinet_read(&cabinet, CONTROLS_1, &((struct recorder *)*state)->owner),
			 0);
	assert_int_equal(cabinet.device_count, COUNT_OF(devices));
	for (size_t i = 0; i < COUNT_OF(devices); i++) {
		assert_string_equal(cabinet.devices[i].model, devices[i].model);
		assert_string_equal(cabinet.devices[i].port, devices[i].port);
	}

	const struct cabinet_wire *wire = cabinet.wires;
	for (int control = 0; control < HUB_PAD_CONTROL_COUNT; control++) {
		struct hub_switch from = { EV_KEY, BTN_TRIGGER + control, 0 };
		int way = control - HUB_PAD_DPAD_LEFT;
		if (way >= 0)
			from = (struct hub_switch){ EV_ABS, halved_axes[way / 2],
						    way % 2 ? 1 : -1 };
		else if (control >= HUB_PAD_LEFT_TRIGGER)
			from = (struct hub_switch){ EV_ABS,
						    control == HUB_PAD_LEFT_TRIGGER ? ABS_Z : 11,
						    0 };
		assert_wire(wire++, (struct cabinet_wire){ 0, control, 0, from });
	}
	assert_wire(wire++, (struct cabinet_wire){
				    0, HUB_PAD_BACK, CABINET_ANY_KEYBOARD, { EV_KEY, KEY_5, 0 } });
	assert_wire(wire++, (struct cabinet_wire){ 1, HUB_PAD_SOUTH, 1, { EV_KEY, 84, 0 } });
	assert_wire(wire++, (struct cabinet_wire){ 7, CABINET_WHOLE_PAD, 2, { 0 } });
	assert_int_equal(cabinet.wire_count, wire - cabinet.wires);

	char *text = cabinet_format(&cabinet);
	assert_file_is(CONTROLS_1 "/" CABINET_FILE, text);
	free(text);
}

static void a_calibration_of_version_1_gives_every_value(void **state)
{
	static const struct calibrated_panel panels[] = {
		{ "0eef:0001 eGalax Inc. USB TouchController",
		  { { { 1.086957, -0.011442, -0.065332 }, { 0, 1.052632, 0.010526 } } } },
		{ "0000:1ea6 ADS7846 Touchscreen",
		  { { { 0, -1.125, 1.0625 }, { 1.25, 0, -0.125 } } } },
	};
	struct calibration calibration;
	calibration_read(&calibration, CALIBRATION_1, &((struct recorder *)*state)->owner);
	assert_int_equal(calibration.count, COUNT_OF(panels));
	for (size_t i = 0; i < COUNT_OF(panels); i++) {
		assert_string_equal(calibration.panels[i].model, panels[i].model);
		assert_memory_equal(&calibration.panels[i].matrix, &panels[i].matrix,
				    sizeof panels[i].matrix);
	}
	char *text = calibration_format(&calibration);
	assert_file_is(CALIBRATION_1 "/" CALIBRATION_FILE, text);
	free(text);
}

static void one_panel_too_many_takes_the_place_of_the_oldest(void **state)
{
	struct calibration calibration = { 0 };
	for (int i = 0; i <= CALIBRATION_MAX_PANELS; i++)
		calibration_set(&calibration, (char[]){ (char)('a' + i), '\0' },
				&(struct touch_matrix){ { { i } } });
	assert_null(calibration_find(&calibration, "a"));
	assert_true(calibration_find(&calibration, "b")->rows[0][0] == 1);
	assert_true(calibration_find(&calibration, "q")->rows[0][0] == CALIBRATION_MAX_PANELS);
}

static bool replace_file(void *path)
{
	return state_folder_keep("/tmp", strrchr(path, '/') + 1, strdup("version = 1\n"));
}

static void a_file_of_a_later_version_is_not_written_over(void **state)
{
	struct recorder *recorder = *state;
	char later[256] = "";
	for (int i = 0; i < 30; i++)
		append_word(later, sizeof later, "?\n");
	append_word(later, sizeof later, "version = 2\n");
	recorder_write(recorder, later);
	assert_false(replace_file(recorder->path));
	assert_contains(tl_error(), ":31: this Tearless reads version 1, not \"2\"");
	assert_file_is(recorder->path, later);

	recorder_write(recorder, "a mistake\n");
	assert_true(replace_file(recorder->path));
	assert_file_is(recorder->path, "version = 1\n");
}

static bool nothing_was_logged(struct recorder *recorder)
{
	bool quiet = !recorder->log[0] || tl_fail("%s", recorder->log);
	recorder->log[0] = '\0';
	return quiet;
}

static bool load_mappings(void *data)
{
	struct recorder *recorder = data;
	struct pad_db db = { 0 };
	pad_db_add_file(&db, recorder->path, false, &recorder->owner);
	pad_db_finish(&db);
	return nothing_was_logged(recorder);
}

static bool load_state_files(void *data)
{
	struct recorder *recorder = data;
	cabinet_read(&(struct cabinet){ 0 }, CONTROLS_1, &recorder->owner);
	calibration_read(&(struct calibration){ 0 }, CALIBRATION_1, &recorder->owner);
	return nothing_was_logged(recorder);
}

static void any_allocation_may_fail_while_a_file_is_read_or_replaced(void **state)
{
	struct recorder *recorder = *state;
	recorder_write(recorder, MAPPING MAPPING MAPPING);
	assert_int_equal(refuse_each_allocation(load_mappings, recorder), 4);
	refuse_each_allocation(load_state_files, recorder);
	refuse_each_allocation(replace_file, recorder->path);
}

static void a_file_just_over_the_limit_is_refused_unread(void **state)
{
	struct recorder *recorder = *state;
	assert_int_equal(truncate(recorder->path, (TEXT_LINES_MAX_MB << 20) + 1), 0);
	assert_refused_within(1, "over 4 MB", load_mappings, recorder);
	assert_refused_within(1, "over 4 MB", replace_file, recorder->path);
}

static size_t bytes_to_load_mappings(struct recorder *recorder, int count)
{
	FILE *file = fopen(recorder->path, "we");
	assert_non_null(file);
	for (int i = 0; i < count; i++)
		fputs(MAPPING, file);
	assert_int_equal(fclose(file), 0);
	size_t before = allocated_bytes;
	assert_true(load_mappings(recorder));
	return allocated_bytes - before;
}

static void ten_times_the_mappings_take_ten_times_the_memory(void **state)
{
	size_t usual = bytes_to_load_mappings(*state, 2000);
	assert_in_range(bytes_to_load_mappings(*state, 20000), 9 * usual, 10 * usual);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		recorded_test(controls_of_version_1_give_every_value),
		recorded_test(a_calibration_of_version_1_gives_every_value),
		cmocka_unit_test(one_panel_too_many_takes_the_place_of_the_oldest),
		recorded_test(a_file_of_a_later_version_is_not_written_over),
		recorded_test(any_allocation_may_fail_while_a_file_is_read_or_replaced),
		recorded_test(a_file_just_over_the_limit_is_refused_unread),
		recorded_test(ten_times_the_mappings_take_ten_times_the_memory),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
