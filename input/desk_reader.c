#include "input/desk_reader.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>

#include "input/report.h"

/* libinput scales the scrolling of fingers to match a wheel, whose notch is usually 15 degrees. */
#define SCROLL_PER_NOTCH 15.0

static int open_device(const char *path, int flags, void *data)
{
	struct desk_reader *reader = data;
	int fd = open_or_report(reader->holds->owner, path);
	unsigned long lights = 0;
	if (fd >= 0 && ioctl(fd, EVIOCGLED(sizeof lights), &lights) >= 0)
		reader->lights_found |= lights;
	return fd;
}

static void close_device(int fd, void *data)
{
	const struct hub_callbacks *owner = ((struct desk_reader *)data)->holds->owner;
	owner->close(owner->data, fd);
}

/* Most are about timing, which nobody can act on. One is shown only if a device is refused. */
__attribute__((format(printf, 3, 0))) static void
keep_complaint(struct libinput *context, enum libinput_log_priority priority, const char *format,
	       va_list values)
{
	struct desk_reader *reader = libinput_get_user_data(context);
	vsnprintf(reader->complaint, sizeof reader->complaint, format, values);
	reader->complaint[strcspn(reader->complaint, "\n")] = '\0';
}

bool desk_reader_init(struct desk_reader *reader, struct holds *holds)
{
	static const struct libinput_interface interface = { open_device, close_device };
	*reader = (struct desk_reader){ .holds = holds };
	reader->context = libinput_path_create_context(&interface, reader);
	if (reader->context)
		libinput_log_set_handler(reader->context, keep_complaint);
	return reader->context != NULL;
}

void desk_reader_finish(struct desk_reader *reader)
{
	libinput_unref(reader->context);
}

static float on_screen(double fraction)
{
	return (float)fmin(fmax(fraction, 0), 1);
}

static void report_motion(const struct holds *holds, enum hub_event_type type, double x, double y)
{
	if (type == HUB_MOUSE_TO)
		report_event(
			holds->owner,
			(struct hub_event){ .type = type, .x = on_screen(x), .y = on_screen(y) });
	else if (x != 0 || y != 0)
		report_event(holds->owner,
			     (struct hub_event){ .type = type, .x = (float)x, .y = (float)y });
}

static double notches(struct libinput_event_pointer *event, enum libinput_event_type type,
		      enum libinput_pointer_axis axis)
{
	if (!libinput_event_pointer_has_axis(event, axis))
		return 0;
	if (type == LIBINPUT_EVENT_POINTER_SCROLL_WHEEL)
		return libinput_event_pointer_get_scroll_value_v120(event, axis) / 120;
	return libinput_event_pointer_get_scroll_value(event, axis) / SCROLL_PER_NOTCH;
}

static void read_pointer(struct holds *holds, struct holder *holder, enum libinput_event_type type,
			 struct libinput_event_pointer *event)
{
	if (type == LIBINPUT_EVENT_POINTER_MOTION)
		report_motion(holds, HUB_MOUSE_BY, libinput_event_pointer_get_dx(event),
			      libinput_event_pointer_get_dy(event));
	else if (type == LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE)
		report_motion(holds, HUB_MOUSE_TO,
			      libinput_event_pointer_get_absolute_x_transformed(event, 1),
			      libinput_event_pointer_get_absolute_y_transformed(event, 1));
	else if (type == LIBINPUT_EVENT_POINTER_BUTTON)
		holds_set(holds, holder, libinput_event_pointer_get_button(event),
			  libinput_event_pointer_get_button_state(event) ==
				  LIBINPUT_BUTTON_STATE_PRESSED);
	else
		report_motion(holds, HUB_WHEEL,
			      notches(event, type, LIBINPUT_POINTER_AXIS_SCROLL_HORIZONTAL),
			      notches(event, type, LIBINPUT_POINTER_AXIS_SCROLL_VERTICAL));
}

/* libinput has applied udev's matrix already, so ours comes on top. */
static void calibrate(const struct desk_reader *reader, const char *model, double *x, double *y)
{
	if (reader->bypasses_calibration)
		return;
	const struct touch_matrix *matrix = calibration_find(&reader->calibration, model);
	if (matrix)
		touch_matrix_apply(matrix, x, y);
	*x = on_screen(*x);
	*y = on_screen(*y);
}

static void read_touch(struct desk_reader *reader, struct holder *holder,
		       enum libinput_event_type type, struct libinput_event_touch *event)
{
	struct holds *holds = reader->holds;
	int slot = libinput_event_touch_get_slot(event);
	if (type == LIBINPUT_EVENT_TOUCH_UP) {
		holds_finger_up(holds, holder, slot);
		return;
	}
	if (type == LIBINPUT_EVENT_TOUCH_CANCEL) {
		holds_finger_cancel(holds, holder, slot);
		return;
	}
	double x = libinput_event_touch_get_x_transformed(event, 1);
	double y = libinput_event_touch_get_y_transformed(event, 1);
	calibrate(reader, holder->wired.id.model, &x, &y);
	if (type == LIBINPUT_EVENT_TOUCH_DOWN) {
		memcpy(reader->touched_model, holder->wired.id.model, sizeof reader->touched_model);
		holds_finger_down(holds, holder, slot, (float)x, (float)y);
	} else {
		holds_finger_move(holds, holder, slot, (float)x, (float)y);
	}
}

/* A pen is a mouse: its tip is the left button, and those on its barrel the right and middle. */
static void read_pen(struct holds *holds, struct holder *holder, enum libinput_event_type type,
		     struct libinput_event_tablet_tool *event)
{
	if (libinput_event_tablet_tool_x_has_changed(event) ||
	    libinput_event_tablet_tool_y_has_changed(event))
		report_motion(holds, HUB_MOUSE_TO,
			      libinput_event_tablet_tool_get_x_transformed(event, 1),
			      libinput_event_tablet_tool_get_y_transformed(event, 1));

	if (type == LIBINPUT_EVENT_TABLET_TOOL_TIP) {
		holds_set(holds, holder, BTN_LEFT,
			  libinput_event_tablet_tool_get_tip_state(event) ==
				  LIBINPUT_TABLET_TOOL_TIP_DOWN);
	} else if (type == LIBINPUT_EVENT_TABLET_TOOL_BUTTON) {
		int code = libinput_event_tablet_tool_get_button(event);
		code = code == BTN_STYLUS ? BTN_RIGHT : code == BTN_STYLUS2 ? BTN_MIDDLE : code;
		holds_set(holds, holder, code,
			  libinput_event_tablet_tool_get_button_state(event) ==
				  LIBINPUT_BUTTON_STATE_PRESSED);
	}
}

static void read_key(struct holds *holds, struct holder *holder,
		     struct libinput_event_keyboard *event)
{
	holds_set(holds, holder, libinput_event_keyboard_get_key(event),
		  libinput_event_keyboard_get_key_state(event) == LIBINPUT_KEY_STATE_PRESSED);
}

static void read_event(struct desk_reader *reader, struct holder *holder,
		       struct libinput_event *event)
{
	struct holds *holds = reader->holds;
	enum libinput_event_type type = libinput_event_get_type(event);
	switch (type) {
	case LIBINPUT_EVENT_KEYBOARD_KEY:
		read_key(holds, holder, libinput_event_get_keyboard_event(event));
		break;
	case LIBINPUT_EVENT_POINTER_MOTION:
	case LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE:
	case LIBINPUT_EVENT_POINTER_BUTTON:
	case LIBINPUT_EVENT_POINTER_SCROLL_WHEEL:
	case LIBINPUT_EVENT_POINTER_SCROLL_FINGER:
	case LIBINPUT_EVENT_POINTER_SCROLL_CONTINUOUS:
		read_pointer(holds, holder, type, libinput_event_get_pointer_event(event));
		break;
	case LIBINPUT_EVENT_TOUCH_DOWN:
	case LIBINPUT_EVENT_TOUCH_MOTION:
	case LIBINPUT_EVENT_TOUCH_UP:
	case LIBINPUT_EVENT_TOUCH_CANCEL:
		read_touch(reader, holder, type, libinput_event_get_touch_event(event));
		break;
	case LIBINPUT_EVENT_TABLET_TOOL_PROXIMITY:
	case LIBINPUT_EVENT_TABLET_TOOL_AXIS:
	case LIBINPUT_EVENT_TABLET_TOOL_TIP:
	case LIBINPUT_EVENT_TABLET_TOOL_BUTTON:
		read_pen(holds, holder, type, libinput_event_get_tablet_tool_event(event));
		break;
	default:
		break;
	}
}

static void read_queue(struct desk_reader *reader)
{
	for (struct libinput_event *event; (event = libinput_get_event(reader->context));) {
		struct holder *holder =
			libinput_device_get_user_data(libinput_event_get_device(event));
		if (holder)
			read_event(reader, holder, event);
		libinput_event_destroy(event);
	}
}

void desk_reader_dispatch(struct desk_reader *reader)
{
	libinput_dispatch(reader->context);
	read_queue(reader);
}

struct libinput_device *desk_reader_add(struct desk_reader *reader, const char *path,
					struct holder *holder)
{
	reader->complaint[0] = '\0';
	struct libinput_device *device = libinput_path_add_device(reader->context, path);
	if (!device) {
		if (strstr(reader->complaint, "kernel bug"))
			report_problem(reader->holds->owner,
				       "cannot use %s: %s. A udev hwdb entry can correct its axes.",
				       path, reader->complaint);
		return NULL;
	}
	libinput_device_set_user_data(device, holder);
	libinput_device_config_tap_set_enabled(device, LIBINPUT_CONFIG_TAP_ENABLED);
	/* Players steer with the keys while they aim with the touchpad. */
	libinput_device_config_dwt_set_enabled(device, LIBINPUT_CONFIG_DWT_DISABLED);
	libinput_device_ref(device);
	read_queue(reader);
	return device;
}

void desk_reader_remove(struct desk_reader *reader, struct libinput_device *device)
{
	libinput_device_set_user_data(device, NULL);
	libinput_path_remove_device(device);
	libinput_device_unref(device);
	read_queue(reader);
}

void desk_reader_set_lights(struct libinput_device *device, unsigned lights)
{
	libinput_device_led_update(
		device, (lights & KEYBOARD_NUM_LOCK ? LIBINPUT_LED_NUM_LOCK : 0) |
				(lights & KEYBOARD_CAPS_LOCK ? LIBINPUT_LED_CAPS_LOCK : 0) |
				(lights & KEYBOARD_SCROLL_LOCK ? LIBINPUT_LED_SCROLL_LOCK : 0));
}
