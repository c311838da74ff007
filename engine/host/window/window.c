/* A host in a window on X11 or Wayland. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/wait.h"
#include "host/window/module.h"
#include "host/window/translate.h"
#include "host/window/wayland.h"

/* SDL has no descriptor to wait on, so it is asked this often. Input waits for a tick anyway. */
#define ASK_EVERY_NS (4 * NS_PER_MS)
#define ASK_AWAY_EVERY_NS (30 * NS_PER_MS)

struct window {
	struct host host;
	SDL_Window *window;
	SDL_Surface *frame; /* kept: the desktop may ask for it again while the game is paused */
	bool holds_frame, flipping;
	struct desk desk;
	struct pads pads;
};

static struct window *window_of(struct host *host)
{
	return CONTAINER_OF(host, struct window, host);
}

static void show(struct window *window, const struct box *boxes, int count)
{
	SDL_Surface *surface = SDL_GetWindowSurface(window->window);
	if (!surface)
		return;
	SDL_Rect rects[HOST_MAX_DAMAGE];
	for (int i = 0; i < count; i++) {
		rects[i] = (SDL_Rect){ boxes[i].x0, boxes[i].y0, box_width(boxes[i]),
				       box_height(boxes[i]) };
		SDL_Rect from = rects[i];
		SDL_BlitSurface(window->frame, &from, surface, &rects[i]);
	}
	SDL_UpdateWindowSurfaceRects(window->window, rects, count);
}

/* The old picture is stretched over the new size, for a game that is paused and draws none. */
static void fit(struct window *window)
{
	int width, height;
	SDL_GetWindowSize(window->window, &width, &height);
	struct host_screen *screen = &window->host.screen;
	if (width == screen->width && height == screen->height)
		return;
	SDL_Surface *frame =
		SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
	if (!frame)
		return;
	if (window->frame)
		SDL_BlitScaled(window->frame, NULL, frame, NULL);
	SDL_FreeSurface(window->frame);
	window->frame = frame;
	window->holds_frame = false;
	window->host.needs_repaint = true;
	*screen = (struct host_screen){ .width = width,
					.height = height,
					.format = PIXEL_XRGB8888,
					.refresh_ns = NS_PER_SECOND / 60 };
}

static void take_window_event(struct window *window, int what)
{
	if (what == SDL_WINDOWEVENT_SIZE_CHANGED)
		fit(window);
	if (what == SDL_WINDOWEVENT_SIZE_CHANGED || what == SDL_WINDOWEVENT_EXPOSED)
		show(window, &(struct box){ 0, 0, window->frame->w, window->frame->h }, 1);
	if (what == SDL_WINDOWEVENT_FOCUS_LOST)
		desk_release(&window->desk);
	if (what == SDL_WINDOWEVENT_FOCUS_LOST || what == SDL_WINDOWEVENT_FOCUS_GAINED)
		window->host.away =
			what == SDL_WINDOWEVENT_FOCUS_LOST && !window->host.ignores_focus;
}

/* Returns whether anything happened. */
static bool take_events(struct window *window)
{
	struct host *host = &window->host;
	bool any = false;
	for (SDL_Event event; SDL_PollEvent(&event);) {
		any = true;
		host->closed |= event.type == SDL_QUIT;
		if (event.type == SDL_WINDOWEVENT)
			take_window_event(window, event.window.event);
		if (!host->away || event.type == SDL_KEYUP)
			desk_take(&window->desk, &event, host->screen.width, host->screen.height);
		pads_take(&window->pads, &event);
		/* The loop must see a new size before the positions that are meant for it. */
		if (event.type == SDL_WINDOWEVENT)
			break;
	}
	pads_read(&window->pads, !host->away);
	return any;
}

static bool wait_for_events(struct host *host, int64_t deadline_ns, int wake_fd)
{
	struct window *window = window_of(host);
	if (window->flipping) {
		window->flipping = false;
		host->listener.flipped(host->listener.data, clock_now_ns());
		deadline_ns = 0;
	}
	if (take_events(window) || clock_now_ns() >= deadline_ns)
		return true;
	int64_t ask_ns = clock_now_ns() + (host->away ? ASK_AWAY_EVERY_NS : ASK_EVERY_NS);
	poll_until(&(struct pollfd){ wake_fd, POLLIN, 0 }, 1, MIN(deadline_ns, ask_ns));
	take_events(window);
	return true;
}

static int64_t now_ns(struct host *host)
{
	return clock_now_ns();
}

static bool acquire(struct host *host, struct host_buffer *buffer)
{
	const struct window *window = window_of(host);
	*buffer = (struct host_buffer){ window->frame->pixels, window->frame->pitch,
					.age = window->holds_frame };
	return true;
}

static void present(struct host *host, const struct box *damage, int damage_count)
{
	struct window *window = window_of(host);
	show(window, damage, damage_count);
	window->holds_frame = window->flipping = true;
	host->needs_repaint = false;
}

static void rumble(struct host *host, int player, float heavy, float light, float seconds)
{
	pads_rumble(&window_of(host)->pads, player, heavy, light, seconds);
}

static void destroy(struct host *host)
{
	struct window *window = window_of(host);
	SDL_FreeSurface(window->frame);
	if (window->window)
		SDL_DestroyWindow(window->window);
	SDL_Quit();
	free(window);
}

static bool start_video(void)
{
	/* Left to itself, SDL would try the bare display next, and then one that shows nothing. */
	SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,wayland");
	const char *drivers = SDL_GetHint(SDL_HINT_VIDEODRIVER);
	if (!drivers || !strcasestr(drivers, "wayland") || !wayland_lacks_seat())
		return SDL_Init(SDL_INIT_VIDEO) == 0;

	/* SDL 2.26 and 2.28 crash there. */
	SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11", SDL_HINT_OVERRIDE);
	if (SDL_Init(SDL_INIT_VIDEO) == 0)
		return true;
	SDL_SetError("the Wayland compositor has no seat, and so no keyboard or mouse");
	return false;
}

static bool start_sdl(void)
{
	SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
	SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
	SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
	SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
	SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
	SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
	if (!start_video())
		return false;
	/* X11 takes plain memory. On Wayland, SDL has no way but through OpenGL. */
	if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
		SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
	SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
	/* The engine draws the cursor, as it will on the kiosk. */
	SDL_ShowCursor(SDL_DISABLE);
	return true;
}

static SDL_Window *open_window(const struct window_wish *wish)
{
	int width = wish->width, height = wish->height;
	SDL_Rect desktop;
	if (wish->may_grow && SDL_GetDisplayUsableBounds(0, &desktop) == 0) {
		double room = 0.9 * MIN((double)desktop.w / width, (double)desktop.h / height);
		double scale = room >= 1 ? (int)room : room;
		width = MAX((int)(width * scale), 1);
		height = MAX((int)(height * scale), 1);
	}
	return SDL_CreateWindow(wish->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
				height, SDL_WINDOW_RESIZABLE);
}

struct host *tearless_window_open(struct window_wish *wish)
{
	static const struct host_ops ops = {
		.destroy = destroy,
		.now_ns = now_ns,
		.wait = wait_for_events,
		.acquire = acquire,
		.present = present,
		.rumble = rumble,
	};
	bool matches = strcmp(wish->version, TEARLESS_VERSION) == 0;
	struct window *window = matches ? calloc(1, sizeof *window) : NULL;
	if (!window) {
		snprintf(wish->problem, sizeof wish->problem, "%s",
			 matches ? "out of memory" : "its module is of Tearless " TEARLESS_VERSION);
		return NULL;
	}
	window->host.ops = &ops;
	window->desk.listener = window->pads.listener = &window->host.listener;
	if (start_sdl() && (window->window = open_window(wish)) &&
	    SDL_GetWindowSurface(window->window))
		fit(window);
	if (window->frame)
		return &window->host;
	snprintf(wish->problem, sizeof wish->problem, "%s", SDL_GetError());
	destroy(&window->host);
	return NULL;
}
