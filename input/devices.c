#include "input/devices.h"

#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "input/raw_reader.h"
#include "input/report.h"

/* One that has no reader stays listed, so that it is not tried again at every hotplug. */
struct device {
	struct device *next;
	enum device_route route;
	bool still_there;
	struct holder holder;
	struct libinput_device *desk;
	struct raw_reader *raw;
	char syspath[];
};

static bool watch(const struct devices *devices, int fd)
{
	struct epoll_event event = { .events = EPOLLIN };
	return epoll_ctl(devices->epoll_fd, EPOLL_CTL_ADD, fd, &event) == 0;
}

/* Closing is not enough while the seat keeps its own copy of the descriptor. */
static void unwatch(const struct devices *devices, int fd)
{
	epoll_ctl(devices->epoll_fd, EPOLL_CTL_DEL, fd, NULL);
}

bool devices_init(struct devices *devices, int epoll_fd, struct keyboard *keyboard)
{
	*devices = (struct devices){
		.owner = keyboard->owner,
		.epoll_fd = epoll_fd,
		.holds = { .owner = keyboard->owner, .keyboard = keyboard },
		.players = { .owner = keyboard->owner },
		.wiring = { .players = &devices->players },
	};
	return desk_reader_init(&devices->desk, &devices->holds) &&
	       watch(devices, libinput_get_fd(devices->desk.context));
}

void devices_finish(struct devices *devices)
{
	devices_close_all(devices);
	desk_reader_finish(&devices->desk);
	pad_db_finish(&devices->pad_db);
}

static void stop_reading(struct devices *devices, struct device *device)
{
	holds_release_all(&devices->holds, &device->holder);
	wiring_leave(&device->holder.wired);
	if (device->desk)
		desk_reader_remove(&devices->desk, device->desk);
	if (device->raw)
		unwatch(devices, device->raw->fd);
	raw_reader_destroy(device->raw);
	device->desk = NULL;
	device->raw = NULL;
}

static void start_reading(struct devices *devices, struct device *device,
			  const struct surveyed_device *surveyed)
{
	const char *path = surveyed->info.path;
	device->route = surveyed->route;
	device->holder.wired.id = surveyed->info.id;
	if (device->route == ROUTE_LIBINPUT)
		device->desk = desk_reader_add(&devices->desk, path, &device->holder);
	else if (device->route != ROUTE_NONE)
		device->raw = raw_reader_create(path, &devices->holds, &device->holder);

	if (device->raw && !watch(devices, device->raw->fd)) {
		report_problem(devices->owner, "cannot wait for %s: %m.", path);
		stop_reading(devices, device);
	}
	if (device->raw && device->route == ROUTE_PAD) {
		if (!devices->pad_db_is_read)
			pad_db_add_usual_files(&devices->pad_db, devices->owner);
		devices->pad_db_is_read = true;
		raw_reader_make_pad(device->raw, surveyed, &devices->pad_db, &devices->players);
	}
	if (device->desk || device->raw)
		wiring_join(&devices->wiring, &device->holder.wired);
}

static void tell_of_untagged(struct devices *devices, const char *path)
{
	if (!devices->told_of_untagged)
		report_problem(
			devices->owner,
			"udevd has not seen %s, so only keys and gamepads work: no mouse, touch "
			"or hotplug. Start udevd and run `udevadm trigger`; in a container, "
			"mount /run/udev.",
			path);
	devices->told_of_untagged = true;
}

/*
 * The kernel gives a node to the next device though the last still has it open, and the seat knows
 * devices only by their nodes: it would hand us the dead one again, or later close the live one.
 */
static void vacate_node(struct devices *devices, const char *syspath)
{
	for (struct device *device = devices->first; device; device = device->next)
		if (strcmp(strrchr(device->syspath, '/'), strrchr(syspath, '/')) == 0)
			stop_reading(devices, device);
}

static struct device *add_device(struct devices *devices, const struct surveyed_device *surveyed)
{
	if (surveyed->untagged && !devices->takes_untagged)
		return NULL;
	if (surveyed->untagged)
		tell_of_untagged(devices, surveyed->info.path);

	vacate_node(devices, surveyed->syspath);
	size_t size = strlen(surveyed->syspath) + 1;
	struct device *device = calloc(1, sizeof *device + size);
	if (device) {
		memcpy(device->syspath, surveyed->syspath, size);
		start_reading(devices, device, surveyed);
	}
	return device;
}

static void visit_device(void *data, const struct surveyed_device *surveyed)
{
	struct devices *devices = data;
	struct device **link = &devices->first;
	while (*link && strcmp((*link)->syspath, surveyed->syspath) != 0)
		link = &(*link)->next;

	if (!*link) {
		*link = add_device(devices, surveyed);
	} else if ((*link)->route != surveyed->route && !surveyed->untagged) {
		/* udevd started late, or a rule changed. */
		stop_reading(devices, *link);
		start_reading(devices, *link, surveyed);
	}
	if (*link) {
		(*link)->still_there = true;
		devices->has_touch_screen |= surveyed->info.touch && (*link)->desk;
	}
}

static void drop_missing(struct devices *devices)
{
	for (struct device **link = &devices->first; *link;) {
		struct device *device = *link;
		if (device->still_there) {
			device->still_there = false;
			link = &device->next;
			continue;
		}
		stop_reading(devices, device);
		*link = device->next;
		free(device);
	}
}

void devices_settle_players(struct devices *devices)
{
	wiring_settle(&devices->wiring);
	bool some_wait = players_settle(&devices->players) > 0;
	if (some_wait && !devices->told_of_waiting)
		report_problem(devices->owner,
			       "there are more than %d gamepads. Unplug one to use another.",
			       HUB_MAX_PLAYERS);
	devices->told_of_waiting = some_wait;
}

void devices_refresh(struct devices *devices, struct udev *udev, const char *seat_name,
		     bool take_untagged)
{
	devices->takes_untagged = take_untagged;
	devices->has_touch_screen = false;
	if (survey_seat(udev, seat_name, visit_device, devices))
		drop_missing(devices);
	else
		report_problem(devices->owner, "cannot list the input devices. Is /sys mounted?");
	devices_settle_players(devices);
}

void devices_close_all(struct devices *devices)
{
	drop_missing(devices); /* outside a refresh, none is marked as still there */
}

void devices_dispatch(struct devices *devices)
{
	desk_reader_dispatch(&devices->desk);

	bool unplugged = false;
	for (struct device *device = devices->first; device; device = device->next) {
		if (!device->raw || raw_reader_dispatch(device->raw))
			continue;
		/* One that is still there was revoked, and keeps its player. */
		unwatch(devices, device->raw->fd);
		if (access(device->syspath, F_OK) != 0) {
			stop_reading(devices, device);
			unplugged = true;
		}
	}
	if (unplugged)
		devices_settle_players(devices);
}

unsigned devices_lights_found(const struct devices *devices)
{
	unsigned lights = devices->desk.lights_found;
	for (const struct device *device = devices->first; device; device = device->next)
		if (device->raw)
			lights |= raw_reader_lights(device->raw);
	return lights;
}

void devices_set_lights(struct devices *devices, unsigned lights)
{
	for (struct device *device = devices->first; device; device = device->next) {
		if (device->desk)
			desk_reader_set_lights(device->desk, lights);
		if (device->raw)
			raw_reader_set_lights(device->raw, lights);
	}
}

void devices_rumble(struct devices *devices, int player, float heavy, float light, float seconds)
{
	for (struct device *device = devices->first; device; device = device->next)
		if (device->raw && device->route == ROUTE_PAD && player != NO_PLAYER &&
		    (device->raw->claim.player == player ||
		     wiring_serves(&device->holder.wired, player)))
			raw_reader_rumble(device->raw, heavy, light, seconds);
}
