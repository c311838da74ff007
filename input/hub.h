/* Every keyboard, mouse, touch screen and gamepad of a seat, as one stream of events. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HUB_MAX_PLAYERS 8
#define HUB_MAX_FINGERS 10
#define HUB_NAME_SIZE 128

/* A stick is four controls, so that every control runs from 0 to 1. */
enum hub_control {
	HUB_PAD_SOUTH,
	HUB_PAD_EAST,
	HUB_PAD_WEST,
	HUB_PAD_NORTH,
	HUB_PAD_BACK,
	HUB_PAD_GUIDE,
	HUB_PAD_START,
	HUB_PAD_LEFT_STICK_CLICK,
	HUB_PAD_RIGHT_STICK_CLICK,
	HUB_PAD_LEFT_SHOULDER,
	HUB_PAD_RIGHT_SHOULDER,
	HUB_PAD_LEFT_TRIGGER,
	HUB_PAD_RIGHT_TRIGGER,
	HUB_PAD_DPAD_LEFT,
	HUB_PAD_DPAD_RIGHT,
	HUB_PAD_DPAD_UP,
	HUB_PAD_DPAD_DOWN,
	HUB_PAD_LEFT_STICK_LEFT,
	HUB_PAD_LEFT_STICK_RIGHT,
	HUB_PAD_LEFT_STICK_UP,
	HUB_PAD_LEFT_STICK_DOWN,
	HUB_PAD_RIGHT_STICK_LEFT,
	HUB_PAD_RIGHT_STICK_RIGHT,
	HUB_PAD_RIGHT_STICK_UP,
	HUB_PAD_RIGHT_STICK_DOWN,
	HUB_PAD_CONTROL_COUNT,
};

enum hub_event_type {
	HUB_KEY_DOWN,	    /* code: the kernel's KEY_ */
	HUB_KEY_REPEAT,	    /* code */
	HUB_KEY_UP,	    /* code */
	HUB_TEXT,	    /* text: UTF-8, with no control characters */
	HUB_SWITCH_CONSOLE, /* code: the VT that Ctrl+Alt+Fn asked for, in place of the key */
	HUB_INTERRUPT,	    /* Ctrl+C, by the layout, after its HUB_KEY_DOWN */
	HUB_MOUSE_BY,	    /* x, y: pixels */
	HUB_MOUSE_TO,	    /* x, y: 0 to 1 */
	HUB_MOUSE_DOWN,	    /* code: 0 left, 1 right, 2 middle, 3 back, 4 forward */
	HUB_MOUSE_UP,	    /* code */
	HUB_WHEEL,	    /* x, y: notches, right and down */
	HUB_FINGER_DOWN,    /* code: the lowest free finger number; x, y: 0 to 1 */
	HUB_FINGER_MOVE,    /* code, x, y */
	HUB_FINGER_UP,	    /* code */
	HUB_FINGER_CANCEL,  /* code: in place of the up, for a palm or a screen that has gone */
	HUB_PAD_ADDED,	    /* player */
	HUB_PAD_CONTROL,    /* player, code: a hub_control; x: its new value, past the dead zone */
	HUB_PAD_REMOVED,    /* player */
};

/* Downs and ups alternate, even when two devices hold the same key or one is unplugged. */
struct hub_event {
	enum hub_event_type type;
	int code, player;
	float x, y;
	char text[16];
};

struct hub_callbacks {
	int (*open)(void *data, const char *path); /* a non-blocking descriptor, or -errno */
	void (*close)(void *data, int fd);
	void (*event)(void *data, const struct hub_event *event);
	void (*log)(void *data, const char *line); /* only what a person can act on */
	void *data;
};

struct hub;

/* Starts suspended, with no device open. On failure, logs why and returns NULL. */
struct hub *hub_create(const char *seat_name, const struct hub_callbacks *callbacks);
/* Sends no events. */
void hub_destroy(struct hub *hub);

/* Readable when hub_dispatch has work to do, key repeat included. */
int hub_fd(const struct hub *hub);
/* Never blocks. Only this, hub_resume, hub_suspend and hub_reload send events. */
void hub_dispatch(struct hub *hub);

/* Opens the devices. Having none is fine. */
void hub_resume(struct hub *hub);
/* Releases all that is held, and closes the devices, which may have been revoked already. */
void hub_suspend(struct hub *hub);

void hub_rumble(struct hub *hub, int player, float heavy, float light, float seconds);

/* Reads the calibration and the cabinet's controls from a folder. Mistakes are logged. */
void hub_reload(struct hub *hub, const char *state_folder);

bool hub_has_touch_screen(const struct hub *hub);
/* Of the touch screen that the latest finger came down on. The pointer lasts as the hub does. */
const char *hub_touched_model(const struct hub *hub);
/* While it is bypassed, fingers are where the panel says, even beyond 0 to 1. */
void hub_bypass_calibration(struct hub *hub, bool bypass);

/* What tells a device from others, across reboots. */
struct hub_device_id {
	char model[HUB_NAME_SIZE]; /* its vendor, product and name */
	char port[HUB_NAME_SIZE];  /* may be empty */
};

/* A key, a button, or one side of an axis. */
struct hub_switch {
	int type, code; /* EV_KEY or EV_ABS */
	int side;	/* of an axis: -1 or 1, or 0 for all its length */
};

static inline bool hub_same_switch(struct hub_switch one, struct hub_switch other)
{
	return one.type == other.type && one.code == other.code && one.side == other.side;
}

/* Hears what each device does, whatever it is bound to. */
struct hub_tap {
	void (*switched)(void *data, const struct hub_device_id *device, struct hub_switch which,
			 bool on);
	void *data;
};

void hub_set_tap(struct hub *hub, struct hub_tap tap);

/* A device, as far as it can be known without opening it. The strings last for the call. */
struct hub_device_info {
	const char *path, *name;
	struct hub_device_id id;
	bool keys, mouse, touch, pad;
};

/* False if udev cannot be asked. */
bool hub_list_devices(const char *seat_name,
		      void (*found)(void *data, const struct hub_device_info *device), void *data);
