/* Which device holds which key, button or finger, so that many act as one and none gets stuck. */
#pragma once

#include "input/keyboard.h"
#include "input/wiring.h"

/* One device's share. Starts zeroed. */
struct holder {
	bool down[KEY_CNT];
	struct wired_device wired;
};

/* Starts zeroed, but for the two pointers. */
struct holds {
	const struct hub_callbacks *owner;
	struct keyboard *keyboard;
	int holder_counts[KEY_CNT];
	struct {
		const struct holder *holder; /* NULL while this finger number is free */
		int slot;
	} fingers[HUB_MAX_FINGERS];
};

/* `code` is any KEY_ or BTN_. What is not a mouse button is a key, unless it is wired. */
void holds_set(struct holds *holds, struct holder *holder, int code, bool down);

/* `slot` is the device's own number for the finger. */
void holds_finger_down(struct holds *holds, const struct holder *holder, int slot, float x,
		       float y);
void holds_finger_move(struct holds *holds, const struct holder *holder, int slot, float x,
		       float y);
void holds_finger_up(struct holds *holds, const struct holder *holder, int slot);
void holds_finger_cancel(struct holds *holds, const struct holder *holder, int slot);

void holds_release_all(struct holds *holds, struct holder *holder);
