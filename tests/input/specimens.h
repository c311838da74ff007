/* Descriptions of devices, as their drivers declare them. No device is behind them. */
#pragma once

#include "input/pad_layout.h"

#define XBOX_360 \
	"BTN_A BTN_B BTN_X BTN_Y BTN_TL BTN_TR BTN_SELECT..BTN_THUMBR ABS_X..ABS_Y=-32768,32767 " \
	"ABS_RX..ABS_RY=-32768,32767 ABS_Z=0,255,0 ABS_RZ=0,255,0 ABS_HAT0X..ABS_HAT0Y=-1,1"
#define DUALSHOCK_4 \
	"BTN_SOUTH BTN_EAST BTN_NORTH BTN_WEST BTN_TL..BTN_THUMBR ABS_X..ABS_Y=0,255 " \
	"ABS_RX..ABS_RY=0,255 ABS_Z=0,255,0 ABS_RZ=0,255,0 ABS_HAT0X..ABS_HAT0Y=-1,1"
#define PLAIN_HID_PAD \
	"BTN_A..BTN_THUMBR KEY_BACK ABS_X..ABS_Z=0,255 ABS_RZ=0,255 ABS_GAS..ABS_BRAKE=0,1023,0 " \
	"ABS_HAT0X..ABS_HAT0Y=-1,1"
#define ARCADE_ENCODER "BTN_TRIGGER..BTN_BASE6 ABS_X..ABS_Y=0,255"

/* Each word is a code or a range FIRST..LAST. An axis takes =MIN,MAX or =MIN,MAX,VALUE. */
struct libevdev *specimen_create(const char *codes);

/*
 * The controls that are not 0, such as "south left=0.50", while `held` is. Its words are buttons,
 * or axes with a value: "BTN_A ABS_X=0". The text lasts until the next call.
 */
const char *specimen_read(struct libevdev *device, const struct pad_layout *layout,
			  const char *held);
