/* What udev and sysfs know of a seat's devices. Nothing is opened. */
#pragma once

#include <libudev.h>

#include "input/classify.h"
#include "input/hub.h"

/* The strings are never NULL, and last for the call. */
struct surveyed_device {
	struct hub_device_info info;
	const char *syspath; /* never reused, unlike the path in /dev */
	const char *driver;
	enum device_route route;
	bool untagged; /* udevd has not seen it */
};

/* Visits devices in the order of their ports. False if udev cannot be asked. */
bool survey_seat(struct udev *udev, const char *seat_name,
		 void (*visit)(void *data, const struct surveyed_device *device), void *data);

/* Whether udevd is running and busy, so that untagged devices will be announced soon. */
bool survey_is_early(struct udev *udev);

/* Enables the codes that a sysfs bitmap such as "3 0 10000" lists. */
void survey_read_bitmap(struct libevdev *abilities, unsigned type, const char *bitmap);

/* A device's port, as controls.ini has it. `interface` is USB's, or 0. */
void survey_name_port(char port[HUB_NAME_SIZE], const char *phys, int interface, int earlier_twins);
