#include "host/window/wayland.h"

#include <stdlib.h>
#include <string.h>
#include <wayland-client.h>

static void on_global(void *has_seat, struct wl_registry *registry, uint32_t name,
		      const char *interface, uint32_t version)
{
	*(bool *)has_seat |= strcmp(interface, wl_seat_interface.name) == 0;
}

static void on_global_removed(void *has_seat, struct wl_registry *registry, uint32_t name)
{
}

bool wayland_lacks_seat(void)
{
	/* A connection that we inherited serves only once, and is for SDL. */
	const char *name = getenv("WAYLAND_SOCKET") ? NULL : getenv("WAYLAND_DISPLAY");
	struct wl_display *display = name && *name ? wl_display_connect(name) : NULL;
	if (!display)
		return false;

	static const struct wl_registry_listener listener = { on_global, on_global_removed };
	bool has_seat = false, answered = false;
	struct wl_registry *registry = wl_display_get_registry(display);
	if (registry) {
		wl_registry_add_listener(registry, &listener, &has_seat);
		answered = wl_display_roundtrip(display) >= 0;
		wl_registry_destroy(registry);
	}
	wl_display_disconnect(display);
	return answered && !has_seat;
}
