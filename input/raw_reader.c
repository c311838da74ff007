#include "input/raw_reader.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "input/report.h"

#define NO_EFFECT (-1)
#define LONGEST_EFFECT_MS 0x7fff /* by linux/input.h */

struct raw_reader *raw_reader_create(const char *path, struct holds *holds, struct holder *holder)
{
	const struct hub_callbacks *owner = holds->owner;
	int fd = open_or_report(owner, path);
	if (fd < 0)
		return NULL;

	struct raw_reader *reader = calloc(1, sizeof *reader);
	int status = reader ? libevdev_new_from_fd(fd, &reader->device) : -ENOMEM;
	if (!reader || status < 0) {
		if (status != -ENODEV)
			report_problem(owner, "cannot use %s: %s.", path, strerror(-status));
		owner->close(owner->data, fd);
		free(reader);
		return NULL;
	}
	reader->fd = fd;
	reader->holds = holds;
	reader->holder = holder;
	reader->rumble_id = NO_EFFECT;
	return reader;
}

static void identify(struct pad_identity *identity, const struct libevdev *device,
		     const struct surveyed_device *surveyed)
{
	const char *serial = libevdev_get_uniq(device), *syspath = surveyed->syspath;
	identity->vendor = libevdev_get_id_vendor(device);
	identity->product = libevdev_get_id_product(device);
	snprintf(identity->name, sizeof identity->name, "%s", libevdev_get_name(device));
	snprintf(identity->serial, sizeof identity->serial, "%s", serial ? serial : "");
	snprintf(identity->port, sizeof identity->port, "%s", surveyed->info.id.port);

	size_t length = strlen(syspath), room = sizeof identity->node - 1;
	snprintf(identity->node, sizeof identity->node, "%s",
		 syspath + (length > room ? length - room : 0));
}

void raw_reader_make_pad(struct raw_reader *reader, const struct surveyed_device *surveyed,
			 const struct pad_db *db, struct players *players)
{
	const struct pad_db_entry *entry = pad_db_find(db, sdl_pad_id_of(reader->device));
	if (entry)
		pad_layout_from_sdl(&reader->layout, reader->device, entry->bindings, entry->count);
	else
		pad_layout_guess(&reader->layout, reader->device, surveyed->driver);

	identify(&reader->claim.identity, reader->device, surveyed);
	reader->players = players;
	players_join(players, &reader->claim);
	reader->holder->wired.claim = &reader->claim;
	reader->holder->wired.axes = reader->device;
}

void raw_reader_destroy(struct raw_reader *reader)
{
	if (!reader)
		return;
	if (reader->players)
		players_leave(reader->players, &reader->claim);
	raw_reader_rumble(reader, 0, 0, 0);
	libevdev_free(reader->device);
	reader->holds->owner->close(reader->holds->owner->data, reader->fd);
	free(reader);
}

static void read_key(struct raw_reader *reader, int code, bool down)
{
	if (reader->players &&
	    (code_is_button(code) || pad_layout_has_button(&reader->layout, code))) {
		reader->buttons[code] = down;
		wiring_take_key(&reader->holder->wired, code, down);
	} else {
		holds_set(reader->holds, reader->holder, code, down);
	}
}

/* Never before the first report: until then the kernel has every axis at 0, often a corner. */
static void read_report(struct raw_reader *reader)
{
	if (!reader->players)
		return;
	wiring_take_report(&reader->holder->wired);
	if (reader->claim.player == NO_PLAYER)
		return;
	float values[HUB_PAD_CONTROL_COUNT];
	pad_layout_read(&reader->layout, reader->device, reader->buttons, values);
	players_update(reader->players, reader->claim.player, values);
}

bool raw_reader_dispatch(struct raw_reader *reader)
{
	const int autorepeat = 2;
	unsigned mode = LIBEVDEV_READ_FLAG_NORMAL;
	for (;;) {
		struct input_event event;
		int status = libevdev_next_event(reader->device, mode, &event);
		if (status == -EAGAIN && mode == LIBEVDEV_READ_FLAG_SYNC)
			mode = LIBEVDEV_READ_FLAG_NORMAL;
		else if (status < 0)
			return status == -EAGAIN || status == -EINTR;
		else if (libevdev_event_is_code(&event, EV_SYN, SYN_DROPPED))
			mode = LIBEVDEV_READ_FLAG_SYNC; /* libevdev makes up what was missed */
		else if (libevdev_event_is_code(&event, EV_SYN, SYN_REPORT))
			read_report(reader);
		else if (event.type == EV_KEY && event.value != autorepeat)
			read_key(reader, event.code, event.value);
	}
}

unsigned raw_reader_lights(const struct raw_reader *reader)
{
	unsigned lights = 0;
	for (int led = LED_NUML; led <= LED_SCROLLL; led++)
		lights |= libevdev_get_event_value(reader->device, EV_LED, led) << led;
	return lights;
}

void raw_reader_set_lights(struct raw_reader *reader, unsigned lights)
{
	for (int led = LED_NUML; led <= LED_SCROLLL; led++)
		if (libevdev_has_event_code(reader->device, EV_LED, led))
			libevdev_kernel_set_led_value(reader->device, led,
						      lights >> led & 1 ? LIBEVDEV_LED_ON
									: LIBEVDEV_LED_OFF);
}

/* NaN gives 0. */
static uint16_t round_within(float value, float most)
{
	return (uint16_t)(fminf(fmaxf(value, 0), most) + 0.5f);
}

static bool play_effect(const struct raw_reader *reader, bool on)
{
	struct input_event event = { .type = EV_FF, .code = reader->rumble_id, .value = on };
	return write(reader->fd, &event, sizeof event) == sizeof event;
}

/* A failure means that the pad has just gone, which the next dispatch will find. */
void raw_reader_rumble(struct raw_reader *reader, float heavy, float light, float seconds)
{
	struct ff_effect effect = {
		.type = FF_RUMBLE,
		.id = reader->rumble_id,
		.replay.length = round_within(seconds * 1000, LONGEST_EFFECT_MS),
		.u.rumble.strong_magnitude = round_within(heavy * UINT16_MAX, UINT16_MAX),
		.u.rumble.weak_magnitude = round_within(light * UINT16_MAX, UINT16_MAX),
	};
	/* To the kernel, a length of 0 is for ever. */
	bool on = effect.replay.length &&
		  (effect.u.rumble.strong_magnitude || effect.u.rumble.weak_magnitude);
	if (on && libevdev_has_event_code(reader->device, EV_FF, FF_RUMBLE) &&
	    ioctl(reader->fd, EVIOCSFF, &effect) == 0)
		reader->rumble_id = effect.id;
	if (reader->rumble_id != NO_EFFECT)
		play_effect(reader, on);
}
