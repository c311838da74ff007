/* A device that libinput will not read, through libevdev: a gamepad, or bare buttons. */
#pragma once

#include "input/holds.h"
#include "input/pad_db.h"
#include "input/players.h"
#include "input/survey.h"

struct raw_reader {
	struct libevdev *device;
	int fd;
	struct holds *holds;
	struct holder *holder;

	/* The rest is for pads. */
	struct players *players;
	struct pad_claim claim;
	struct pad_layout layout;
	bool buttons[KEY_CNT]; /* unlike libevdev's, without those held before it was opened */
	int rumble_id;
};

/* It reads keys alone until it is made a pad. NULL if it cannot be opened. */
struct raw_reader *raw_reader_create(const char *path, struct holds *holds, struct holder *holder);
void raw_reader_make_pad(struct raw_reader *reader, const struct surveyed_device *surveyed,
			 const struct pad_db *db, struct players *players);
void raw_reader_destroy(struct raw_reader *reader);

/* False once the device has been unplugged or revoked. */
bool raw_reader_dispatch(struct raw_reader *reader);

unsigned raw_reader_lights(const struct raw_reader *reader);
void raw_reader_set_lights(struct raw_reader *reader, unsigned lights);
void raw_reader_rumble(struct raw_reader *reader, float heavy, float light, float seconds);
