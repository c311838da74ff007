#include <limits.h>

#include "input/pad_db.h"
#include "input/report.h"
#include "recorder.h"
#include "specimens.h"

/* USB, vendor 1234, product 5678. 0xbb3d is the published CRC-16/ARC of "123456789". */
#define NAME "123456789"
#define GUID "03000000341200007856000011010000"
#define GUID_OF_OTHER_VERSION "03000000341200007856000000020000"
#define GUID_OF_THIRD_VERSION "03000000341200007856000000030000"
#define GUID_WITH_CRC "03003dbb341200007856000011010000"

#define ODD_PAD \
	"KEY_BACK BTN_0 BTN_TRIGGER BTN_THUMB BTN_TRIGGER_HAPPY1 ABS_X=-100,100 ABS_RZ=-100,100 " \
	"ABS_HAT1X..ABS_HAT1Y=-1,1 ABS_MISC=-100,100"

static struct libevdev *create_pad(void)
{
	struct libevdev *device = specimen_create(ODD_PAD);
	libevdev_set_name(device, NAME);
	libevdev_set_id_bustype(device, BUS_USB);
	libevdev_set_id_vendor(device, 0x1234);
	libevdev_set_id_product(device, 0x5678);
	libevdev_set_id_version(device, 0x0111);
	return device;
}

/* Uses up the mappings and the device. */
static const char *read_through(struct pad_db *db, struct libevdev *device, const char *held)
{
	const struct pad_db_entry *entry = pad_db_find(db, sdl_pad_id_of(device));
	const char *text = "no mapping";
	if (entry) {
		struct pad_layout layout;
		pad_layout_from_sdl(&layout, device, entry->bindings, entry->count);
		text = specimen_read(device, &layout, held);
	}
	pad_db_finish(db);
	libevdev_free(device);
	return text;
}

static const char *read_device(struct recorder *recorder, struct libevdev *device, const char *file,
			       const char *held)
{
	struct pad_db db = { 0 };
	pad_db_add_file(&db, recorder_write(recorder, file), false, &recorder->owner);
	return read_through(&db, device, held);
}

#define assert_file(file, held, expected) \
	assert_string_equal(read_device(*state, create_pad(), file, held), expected)
#define assert_fields(fields, held, expected) assert_file(GUID ",Pad," fields, held, expected)

static void buttons_are_counted_from_the_joystick_codes_and_then_from_zero(void **state)
{
	assert_fields("a:b0,b:b1,x:b2", "BTN_TRIGGER BTN_TRIGGER_HAPPY1", "south west");
	assert_fields("back:b3,start:b4", "KEY_BACK", "back");
	assert_fields("back:b3,start:b4", "BTN_0", "start");
}

static void axes_and_hats_are_counted_apart(void **state)
{
	assert_fields("leftx:a1,righty:a2", "ABS_RZ=-60 ABS_MISC=100", "left=0.50 r-down");
	assert_fields("dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8", "ABS_HAT1X=1 ABS_HAT1Y=-1",
		      "d-right d-up");
	assert_fields("dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8", "ABS_HAT1X=-1 ABS_HAT1Y=1",
		      "d-left d-down");
}

static void a_hat_that_looks_analogue_counts_as_axes(void **state)
{
	struct libevdev *device = create_pad();
	const struct input_absinfo axis = { .minimum = -100, .maximum = 100, .fuzz = 2 };
	libevdev_enable_event_code(device, EV_ABS, ABS_HAT0X, &axis);
	assert_string_equal(read_device(*state, device, GUID ",Pad,leftx:a2,rightx:a3,a:h0.2",
					"ABS_HAT0X=100 ABS_MISC=-100 ABS_HAT1X=1"),
			    "south right r-left");
}

static void axes_can_be_halved_and_inverted(void **state)
{
	assert_fields("lefty:a0~", "ABS_X=100", "up");
	assert_fields("lefttrigger:+a0,righttrigger:-a0", "ABS_X=-100", "r2");
	assert_fields("lefttrigger:a0", "ABS_X=5", "l2=0.50");
	assert_fields("lefttrigger:a0~", "ABS_X=-100", "l2");
	assert_fields("dpleft:-a0,dpright:+a0", "ABS_X=-49", "");
	assert_fields("dpleft:-a0,dpright:+a0", "ABS_X=-51", "d-left");
	assert_fields("leftx:+a0", "ABS_X=-100", "");
}

static void half_a_stick_can_come_from_a_button_hat_or_axis(void **state)
{
	assert_fields("-leftx:b0,+leftx:b1", "BTN_THUMB", "right");
	assert_fields("-leftx:b0,+leftx:b1", "BTN_TRIGGER BTN_THUMB", "");
	assert_fields("-righty:h0.1,+righty:h0.4", "ABS_HAT1Y=-1", "r-up");
	assert_fields("+lefty:-a0", "ABS_X=-60", "down=0.50");
}

static void what_the_pad_or_the_engine_lacks_is_passed_over(void **state)
{
	assert_fields("a:b0,b:b99,leftx:a9,dpup:h3.1,guide:,misc1:b0,paddle2:b0,sdk>=:29",
		      "BTN_TRIGGER", "south");
	assert_string_equal(((struct recorder *)*state)->log, "");
}

static void the_exact_version_wins_and_otherwise_the_first_other(void **state)
{
	assert_file(GUID_OF_OTHER_VERSION ",P,a:b0\n" GUID ",P,b:b0\n" GUID_OF_THIRD_VERSION
					  ",P,x:b0",
		    "BTN_TRIGGER", "east");
	assert_file(GUID_OF_OTHER_VERSION ",P,a:b0\n" GUID_OF_THIRD_VERSION ",P,x:b0",
		    "BTN_TRIGGER", "south");
	assert_file(GUID ",P,a:b0\n" GUID ",P,b:b0", "BTN_TRIGGER", "east");
	assert_file("05000000341200007856000011010000,Bluetooth,a:b0", "", "no mapping");
}

static void a_crc_must_be_that_of_the_name(void **state)
{
	assert_file(GUID_WITH_CRC ",P,a:b0\n" GUID ",P,b:b0", "BTN_TRIGGER", "south");
	assert_file(GUID ",P,a:b0,crc:bb3d\n" GUID ",P,b:b0", "BTN_TRIGGER", "south");
	assert_file(GUID ",P,a:b0,crc:1111", "", "no mapping");
}

static void a_pad_with_no_vendor_is_known_by_its_name(void **state)
{
	struct libevdev *device = specimen_create(ODD_PAD);
	libevdev_set_id_bustype(device, BUS_HOST);
	libevdev_set_name(device, "abcdefghijklmnop");
	const char *file = "190000006162636465666768696a6b00,P,a:b0\n"
			   "190000006162636465666768696a0000,P,b:b0\n"
			   "1900000061626364656667687a7a6b00,P,x:b0\n";
	assert_string_equal(read_device(*state, device, file, "BTN_TRIGGER"), "south");
}

static void lines_for_other_systems_and_for_letters_are_not_used(void **state)
{
	assert_file(GUID ",P,a:b0,platform:Linux,\n" GUID ",P,b:b0,platform:Mac OS X,\n" GUID
			 ",P,x:b0,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,\nxinput,P,y:b0\n",
		    "BTN_TRIGGER", "south");
	assert_fields("b:b0,hint:!SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1", "BTN_TRIGGER", "east");
	assert_string_equal(((struct recorder *)*state)->log, "");
}

static void the_file_reads_the_same_however_it_was_saved(void **state)
{
	static const char *const files[] = {
		"\xef\xbb\xbf" GUID_WITH_CRC ",Pad,a:b0,leftx:a0,platform:Linux\r\n",
		"# mine\r\r  \r" GUID_WITH_CRC ",Pad,a:b0,,leftx:a0, # works\r",
		"\n\t03003DBB341200007856000011010000 , Pad , A : B0 , LeftX:A0, PLATFORM: LINUX ",
	};
	for (size_t i = 0; i < COUNT_OF(files); i++)
		assert_file(files[i], "BTN_TRIGGER ABS_X=100", "south right");
	assert_string_equal(((struct recorder *)*state)->log, "");
}

static void a_bad_line_is_named_with_its_cause_and_skipped(void **state)
{
	static const char *const cases[][2] = {
		{ "0300,Pad,b:b0", "\"0300\" is not a GUID" },
		{ GUID ";Pad;b:b0", "is not a GUID" },
		{ GUID, "has no controls" },
		{ GUID ",Pad,b:b0,strat:b1", "\"strat\" is not a control" },
		{ GUID ",Pad,b:b0,start", "\"start\" has no colon" },
		{ GUID ",Pad,b:b0,x:q1", "\"q1\" is not a button" },
		{ GUID ",Pad,b:b0,x:h0", "\"h0\" is not a button" },
		{ GUID ",Pad,b:b0,x:b99999999999", "is not a button" },
		{ GUID ",Pad,b:b0,crc:xyz", "\"xyz\" is not a CRC" },
	};
	struct recorder *recorder = *state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		char file[256], place[128];
		snprintf(file, sizeof file, GUID ",Good,a:b0\r\n\r\n%s\r\n", cases[i][0]);
		snprintf(place, sizeof place, "%s:3: line skipped", recorder->path);
		recorder->log[0] = '\0';
		assert_file(file, "BTN_TRIGGER", "south");
		assert_contains(recorder->log, place);
		assert_contains(recorder->log, cases[i][1]);
	}
}

static void endless_fields_and_endless_bad_lines_are_cut_short(void **state)
{
	char file[2048] = GUID ",Pad";
	for (int i = 0; i < 100; i++)
		append_word(file, sizeof file, ",leftx:a0");
	for (int i = 0; i < 99; i++)
		append_word(file, sizeof file, "\n?");
	assert_file(file, "", "no mapping");
	assert_contains(((struct recorder *)*state)->log, "one control too many");
	assert_contains(((struct recorder *)*state)->log, "90 more lines skipped");
}

static void a_later_file_overrides_an_earlier_one(void **state)
{
	struct recorder *recorder = *state;
	struct pad_db db = { 0 };
	recorder_write(recorder, GUID_OF_OTHER_VERSION ",P,a:b0");
	pad_db_add_file(&db, recorder->path, false, &recorder->owner);
	recorder_write(recorder, GUID_OF_THIRD_VERSION ",P,b:b0");
	pad_db_add_file(&db, recorder->path, false, &recorder->owner);
	assert_string_equal(read_through(&db, create_pad(), "BTN_TRIGGER"), "east");
}

static void only_a_file_that_was_asked_for_is_missed(void **state)
{
	struct recorder *recorder = *state;
	struct pad_db db = { 0 };
	setenv("XDG_CONFIG_HOME", "/nonexistent", true);
	pad_db_add_usual_files(&db, &recorder->owner);
	assert_null(strstr(recorder->log, "/nonexistent"));
	setenv("TEARLESS_GAMECONTROLLERDB", "/nonexistent/pads.txt", true);
	pad_db_add_usual_files(&db, &recorder->owner);
	assert_contains(recorder->log, "cannot read /nonexistent/pads.txt: No such file");
	pad_db_finish(&db);
}

static void every_line_of_the_community_database_loads(void **state)
{
	struct recorder *recorder = *state;
	char path[PATH_MAX], line[1024];
	const char *data = getenv("TEST_PUBLIC_DATA");
	snprintf(path, sizeof path, "%s/gamepads/gamecontrollerdb.txt", data ? data : "");
	FILE *file = fopen(path, "re");
	if (!file) {
		skip_because("$TEST_PUBLIC_DATA has no gamepads/gamecontrollerdb.txt");
		return;
	}
	int unseen = 0;
	while (fgets(line, sizeof line, file))
		unseen += strspn(line, "0123456789abcdef") == 32 && strstr(line, "platform:Linux");
	fclose(file);
	assert_true(unseen > 500);

	struct pad_db db = { 0 };
	pad_db_add_file(&db, path, false, &recorder->owner);
	for (const struct pad_db_entry *entry = db.first; entry; entry = entry->next, unseen--)
		assert_int_equal(pad_db_find(&db, entry->id)->id.version, entry->id.version);
	assert_int_equal(unseen, 0);
	assert_string_equal(recorder->log, "");

	struct libevdev *device = specimen_create(XBOX_360);
	libevdev_set_id_bustype(device, BUS_USB);
	libevdev_set_id_vendor(device, 0x045e);
	libevdev_set_id_product(device, 0x028e);
	assert_string_equal(
		read_through(&db, device, "BTN_X BTN_MODE ABS_RZ=255 ABS_HAT0Y=-1 ABS_RX=32767"),
		"west guide r2 d-up r-right");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		recorded_test(buttons_are_counted_from_the_joystick_codes_and_then_from_zero),
		recorded_test(axes_and_hats_are_counted_apart),
		recorded_test(a_hat_that_looks_analogue_counts_as_axes),
		recorded_test(axes_can_be_halved_and_inverted),
		recorded_test(half_a_stick_can_come_from_a_button_hat_or_axis),
		recorded_test(what_the_pad_or_the_engine_lacks_is_passed_over),
		recorded_test(the_exact_version_wins_and_otherwise_the_first_other),
		recorded_test(a_crc_must_be_that_of_the_name),
		recorded_test(a_pad_with_no_vendor_is_known_by_its_name),
		recorded_test(lines_for_other_systems_and_for_letters_are_not_used),
		recorded_test(the_file_reads_the_same_however_it_was_saved),
		recorded_test(a_bad_line_is_named_with_its_cause_and_skipped),
		recorded_test(endless_fields_and_endless_bad_lines_are_cut_short),
		recorded_test(a_later_file_overrides_an_earlier_one),
		recorded_test(only_a_file_that_was_asked_for_is_missed),
		recorded_test(every_line_of_the_community_database_loads),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
