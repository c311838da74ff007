/* A pad in the terms of SDL, which are those of gamecontrollerdb.txt. */
#pragma once

#include "input/pad_layout.h"

/* SDL's GUID, taken apart. */
struct sdl_pad_id {
	uint8_t model[16]; /* the GUID, with zeros in place of the next two */
	uint16_t name_crc; /* in a mapping, 0 is any name */
	uint16_t version;
};

struct sdl_pad_id sdl_pad_id_from_guid(const uint8_t guid[16]);
struct sdl_pad_id sdl_pad_id_of(const struct libevdev *device);

/* One field of a mapping, such as "lefty:a1~". */
struct sdl_binding {
	enum hub_control control;
	bool both_ways; /* a stick's whole axis: `control` and the one after it */
	enum {
		FROM_BUTTON,
		FROM_AXIS,
		FROM_HAT,
	} source;
	int index;
	int hat_mask; /* 1 up, 2 right, 4 down, 8 left */
	struct pad_span span;
};

/* Bindings to what the device lacks are left out. */
void pad_layout_from_sdl(struct pad_layout *layout, const struct libevdev *device,
			 const struct sdl_binding *bindings, int count);
