/* What a device is, and so who reads it. Each has one reader at most. */
#pragma once

#include <libevdev/libevdev.h>
#include <stdbool.h>

/* What udev says of a device. */
struct device_tags {
	bool missing; /* udevd has not seen it, so libinput would refuse it */
	bool ignored;
	bool no_pad; /* whatever its codes suggest */
	bool keys, mouse, touch;
};

enum device_route {
	ROUTE_NONE,
	ROUTE_LIBINPUT,
	ROUTE_KEYS, /* libevdev, for keys that libinput would drop */
	ROUTE_PAD,  /* libevdev */
};

/* Only the codes and properties of `abilities` matter: it need not be open. */
enum device_route classify_device(const struct libevdev *abilities, struct device_tags tags);

/* Whether an EV_KEY code is one of the BTN_ codes, which lie in three islands among the keys. */
bool code_is_button(int code);
