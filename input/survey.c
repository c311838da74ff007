#include "input/survey.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "input/state_file.h"

static const char *or_empty(const char *text)
{
	return text ? text : "";
}

static bool has_tag(struct udev_device *device, const char *name)
{
	const char *value = udev_device_get_property_value(device, name);
	return value && *value && strcmp(value, "0") != 0;
}

static struct device_tags read_tags(struct udev_device *device)
{
	if (!udev_device_get_is_initialized(device))
		return (struct device_tags){ .missing = true };
	const char *joystick = udev_device_get_property_value(device, "ID_INPUT_JOYSTICK");
	return (struct device_tags){
		.no_pad = joystick && strcmp(joystick, "0") == 0,
		.ignored =
			!has_tag(device, "ID_INPUT") || has_tag(device, "LIBINPUT_IGNORE_DEVICE"),
		.keys = has_tag(device, "ID_INPUT_KEY") || has_tag(device, "ID_INPUT_KEYBOARD"),
		.mouse = has_tag(device, "ID_INPUT_MOUSE") ||
			 has_tag(device, "ID_INPUT_TOUCHPAD") ||
			 has_tag(device, "ID_INPUT_POINTINGSTICK") ||
			 has_tag(device, "ID_INPUT_TABLET"),
		.touch = has_tag(device, "ID_INPUT_TOUCHSCREEN"),
	};
}

/* The words are as wide as the reader's `long`, with the highest first. */
void survey_read_bitmap(struct libevdev *abilities, unsigned type, const char *bitmap)
{
	int word_count = 1;
	for (const char *c = bitmap; *c; c++)
		word_count += *c == ' ';

	const struct input_absinfo no_range = { 0 };
	for (int word = word_count - 1; word >= 0; word--) {
		char *rest;
		unsigned long bits = strtoul(bitmap, &rest, 16);
		bitmap = rest;
		for (int bit = 0; bit < LONG_BIT; bit++)
			if (bits >> bit & 1)
				libevdev_enable_event_code(abilities, type, word * LONG_BIT + bit,
							   type == EV_ABS ? &no_range : NULL);
	}
}

static const char *attribute(struct udev_device *device, const char *name)
{
	return or_empty(device ? udev_device_get_sysattr_value(device, name) : NULL);
}

static enum device_route find_route(struct udev_device *parent, struct device_tags tags)
{
	struct libevdev *abilities = libevdev_new();
	if (!abilities)
		return ROUTE_NONE;
	survey_read_bitmap(abilities, EV_KEY, attribute(parent, "capabilities/key"));
	survey_read_bitmap(abilities, EV_ABS, attribute(parent, "capabilities/abs"));
	survey_read_bitmap(abilities, EV_REL, attribute(parent, "capabilities/rel"));
	if (strtoul(attribute(parent, "properties"), NULL, 16) >> INPUT_PROP_ACCELEROMETER & 1)
		libevdev_enable_property(abilities, INPUT_PROP_ACCELEROMETER);

	enum device_route route = classify_device(abilities, tags);
	libevdev_free(abilities);
	return route;
}

static bool is_earlier_twin(struct udev_device *input, const char *other_syspath)
{
	struct udev_device *other =
		udev_device_new_from_syspath(udev_device_get_udev(input), other_syspath);
	bool twin =
		other &&
		strverscmp(udev_device_get_sysname(other), udev_device_get_sysname(input)) < 0 &&
		strcmp(attribute(other, "phys"), attribute(input, "phys")) == 0 &&
		strcmp(attribute(other, "name"), attribute(input, "name")) == 0;
	udev_device_unref(other);
	return twin;
}

/* An encoder for two players is two devices with one name and port, made in a fixed order. */
static int count_earlier_twins(struct udev_device *input)
{
	char pattern[PATH_MAX];
	const char *syspath = udev_device_get_syspath(input);
	snprintf(pattern, sizeof pattern, "%.*s/input[0-9]*",
		 (int)(strrchr(syspath, '/') - syspath), syspath);
	glob_t siblings;
	if (glob(pattern, GLOB_NOSORT, NULL, &siblings) != 0)
		return 0;
	int count = 0;
	for (size_t i = 0; i < siblings.gl_pathc; i++)
		count += is_earlier_twin(input, siblings.gl_pathv[i]);
	globfree(&siblings);
	return count;
}

void survey_name_port(char port[HUB_NAME_SIZE], const char *phys, int interface, int earlier_twins)
{
	char text[HUB_NAME_SIZE];
	int length = snprintf(text, sizeof text, "%.100s", phys);
	const char *last = strrchr(text, '/');
	/* usbhid ends it with the interface's number, but xpad with 0 for all of a receiver's. */
	if (interface > 0 && last && strcmp(last, "/input0") == 0)
		length += snprintf(text + length - 1, 4, "%d", interface & 0xff) - 1;
	if (earlier_twins)
		snprintf(text + length, sizeof text - length, " (%d)", earlier_twins + 1);
	state_file_clean(port, HUB_NAME_SIZE, text);
}

/* A USB device's `phys` names the controller and the ports, not the bus, whose number changes. */
static struct hub_device_id identify(struct udev_device *input)
{
	struct hub_device_id id;
	char text[HUB_NAME_SIZE];
	snprintf(text, sizeof text, "%s:%s %s", attribute(input, "id/vendor"),
		 attribute(input, "id/product"), attribute(input, "name"));
	state_file_clean(id.model, sizeof id.model, text);

	bool wireless = strtol(attribute(input, "id/bustype"), NULL, 16) == BUS_BLUETOOTH;
	const char *port = attribute(input, wireless ? "uniq" : "phys");
	const char *interface = attribute(udev_device_get_parent(input), "bInterfaceNumber");
	survey_name_port(id.port, port, (int)strtol(interface, NULL, 16),
			 *port ? count_earlier_twins(input) : 0);
	return id;
}

static bool describe(struct udev_device *node, const char *seat_name, struct surveyed_device *out)
{
	const char *seat = udev_device_get_property_value(node, "ID_SEAT");
	const char *path = udev_device_get_devnode(node);
	struct udev_device *parent = udev_device_get_parent(node);
	if (!path || !parent || strcmp(seat && *seat ? seat : "seat0", seat_name) != 0)
		return false;

	struct udev_device *hardware = udev_device_get_parent(parent);
	struct device_tags tags = read_tags(node);
	enum device_route route = find_route(parent, tags);
	*out = (struct surveyed_device){
		.info = {
			.path = path,
			.name = attribute(parent, "name"),
			.id = identify(parent),
			.keys = route == ROUTE_KEYS || (route == ROUTE_LIBINPUT && tags.keys),
			.mouse = route == ROUTE_LIBINPUT && tags.mouse,
			.touch = route == ROUTE_LIBINPUT && tags.touch,
			.pad = route == ROUTE_PAD,
		},
		.syspath = udev_device_get_syspath(node),
		.driver = or_empty(hardware ? udev_device_get_driver(hardware) : NULL),
		.route = route,
		.untagged = tags.missing,
	};
	return true;
}

bool survey_seat(struct udev *udev, const char *seat_name,
		 void (*visit)(void *data, const struct surveyed_device *device), void *data)
{
	struct udev_enumerate *search = udev_enumerate_new(udev);
	bool scanned = search && udev_enumerate_add_match_subsystem(search, "input") >= 0 &&
		       udev_enumerate_add_match_sysname(search, "event*") >= 0 &&
		       udev_enumerate_scan_devices(search) >= 0;

	struct udev_list_entry *entry = scanned ? udev_enumerate_get_list_entry(search) : NULL;
	for (; entry; entry = udev_list_entry_get_next(entry)) {
		struct udev_device *node =
			udev_device_new_from_syspath(udev, udev_list_entry_get_name(entry));
		struct surveyed_device device;
		if (node && describe(node, seat_name, &device))
			visit(data, &device);
		udev_device_unref(node);
	}
	udev_enumerate_unref(search);
	return scanned;
}

bool survey_is_early(struct udev *udev)
{
	struct udev_queue *queue = udev_queue_new(udev);
	bool busy = queue && udev_queue_get_udev_is_active(queue) &&
		    !udev_queue_get_queue_is_empty(queue);
	udev_queue_unref(queue);
	return busy;
}

struct listing {
	void (*found)(void *data, const struct hub_device_info *device);
	void *data;
};

static void list_device(void *data, const struct surveyed_device *device)
{
	const struct listing *listing = data;
	listing->found(listing->data, &device->info);
}

bool hub_list_devices(const char *seat_name,
		      void (*found)(void *data, const struct hub_device_info *device), void *data)
{
	struct udev *udev = udev_new();
	struct listing listing = { found, data };
	bool listed = udev && survey_seat(udev, seat_name, list_device, &listing);
	udev_unref(udev);
	return listed;
}
