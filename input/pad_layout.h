/* Which of a pad's buttons and axes work which control, and the values that they give. */
#pragma once

#include <libevdev/libevdev.h>

#include "input/pad_shape.h"

#define PAD_MAX_BINDINGS 400

/* A stretch of an axis, which runs from -1 to 1. */
struct pad_span {
	float from, to;
};

struct pad_binding {
	enum hub_control control;
	int type, code;	      /* EV_KEY or EV_ABS */
	struct pad_span span; /* over which the control goes from 0 to 1; outside it, 0 */
};

/* Starts zeroed. */
struct pad_layout {
	struct pad_binding bindings[PAD_MAX_BINDINGS];
	int count;
};

void pad_bind_button(struct pad_layout *layout, enum hub_control control, int code);
void pad_bind_axis(struct pad_layout *layout, enum hub_control control, int code,
		   struct pad_span span);
/* Binds `left_or_up` and the control after it, each to its half of the span. */
void pad_bind_both_ways(struct pad_layout *layout, enum hub_control left_or_up, int code,
			struct pad_span span);

bool pad_layout_has_control(const struct pad_layout *layout, enum hub_control control);
bool pad_layout_has_button(const struct pad_layout *layout, int code);

/* From -1 to 1; 0 if there is no such axis. */
float pad_axis_position(const struct libevdev *device, int code);
/* The axes are those of `device`; `buttons` is indexed by code. */
void pad_layout_read(const struct pad_layout *layout, const struct libevdev *device,
		     const bool buttons[KEY_CNT], float values[HUB_PAD_CONTROL_COUNT]);

/* The layout of a pad that no mapping file names. `driver` is the kernel's, or "". */
void pad_layout_guess(struct pad_layout *layout, const struct libevdev *device, const char *driver);
