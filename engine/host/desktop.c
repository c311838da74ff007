/* Loads the window's module. */
#include <dlfcn.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "host/companion.h"
#include "host/window/module.h"

static bool is_set(const char *name)
{
	const char *value = getenv(name);
	return value && *value;
}

bool window_host_is_offered(void)
{
	char path[PATH_MAX];
	return (is_set("WAYLAND_DISPLAY") || is_set("DISPLAY")) &&
	       companion_find(path, WINDOW_MODULE, "host/window");
}

static window_open_function *load_module(void)
{
	char path[PATH_MAX];
	if (!companion_find(path, WINDOW_MODULE, "host/window")) {
		tl_fail("this Tearless was built without its window. Install the headers of SDL2 "
			"and Wayland (libsdl2-dev, libwayland-dev), and build it again.");
		return NULL;
	}
	/* It is never closed: SDL leaves handlers behind in the libraries that it used. */
	void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
	window_open_function *open = module ? dlsym(module, "tearless_window_open") : NULL;
	if (!open)
		tl_fail("cannot open a window: %s. Install SDL2 (libsdl2-2.0-0), or add "
			"--backend kms or --backend headless.",
			dlerror());
	return open;
}

struct host *window_host_create(const char *title, int width, int height, bool may_grow)
{
	window_open_function *open = load_module();
	struct window_wish wish = { tl_version(), title, width, height, may_grow, "" };
	struct host *host = open ? open(&wish) : NULL;
	if (open && !host)
		tl_fail("cannot open a window: %s. Check DISPLAY and WAYLAND_DISPLAY, or add "
			"--backend kms or --backend headless.",
			wish.problem);
	return host;
}
