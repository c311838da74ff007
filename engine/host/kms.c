/* The host of a real machine: the seat, the display and the input devices, in one poll. */
#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/wait.h"
#include "drm/display.h"
#include "host/access.h"
#include "host/claim.h"
#include "host/host.h"
#include "host/hub_events.h"
#include "host/seat.h"
#include "host/state_folder.h"

#define CARD_SEARCH_INTERVAL_NS NS_PER_SECOND

static_assert(HOST_MAX_DAMAGE <= KMS_MAX_DAMAGE, "every box must fit in a flip");
static_assert((int)HOST_KMS_AUTO == KMS_API_AUTO && (int)HOST_KMS_ATOMIC == KMS_API_ATOMIC &&
		      (int)HOST_KMS_LEGACY == KMS_API_LEGACY,
	      "the choices of API differ");

struct kms_host {
	struct host host;
	struct kms_request request;
	char *device, *connector;
	char state_folder[PATH_MAX];
	struct host_input input;

	/* All three are NULL until an unattended host has found a card. */
	struct seat *seat;
	struct kms_display *display;
	struct hub *hub;
	int64_t search_ns;
	struct kms_problem awaited;

	bool input_started, needs_reload, off;
};

static struct kms_host *kms_host_of(struct host *host)
{
	return CONTAINER_OF(host, struct kms_host, host);
}

static int on_open(void *data, const char *path)
{
	const struct kms_host *kms = data;
	return seat_open_device(kms->seat, path);
}

static int on_open_input(void *data, const char *path)
{
	const struct host_input *input = &((struct kms_host *)data)->input;
	return input->open ? input->open(input->data, path) : on_open(data, path);
}

static void on_close(void *data, int fd)
{
	const struct kms_host *kms = data;
	seat_close_device(kms->seat, fd);
}

static void on_screen_changed(void *data, const struct kms_screen *screen)
{
	struct kms_host *kms = data;
	kms->host.screen = (struct host_screen){
		.width = screen->width,
		.height = screen->height,
		.format = screen->rgb565 ? PIXEL_RGB565 : PIXEL_XRGB8888,
		.panel_rotation = screen->rotation,
		.refresh_ns = screen->refresh_ns,
		.has_vblank = screen->has_vblank,
	};
	kms->host.needs_repaint = true;
}

static void on_flipped(void *data, int64_t time_ns)
{
	const struct host_listener *listener = &((struct kms_host *)data)->host.listener;
	listener->flipped(listener->data, time_ns);
}

static void on_input(void *data, const struct hub_event *event)
{
	const struct kms_host *kms = data;
	const struct host_listener *listener = &kms->host.listener;
	tl_event translated;
	if (hub_event_translate(event, &translated))
		listener->event(listener->data, &translated);
	else if (event->type == HUB_INTERRUPT)
		listener->interrupt(listener->data);
	else if (event->type == HUB_SWITCH_CONSOLE && !kms->host.keeps_console)
		seat_switch_console(kms->seat, event->code);
}

/* Acts on one change of the seat, so that the loop sees each. */
static enum seat_change follow_seat(struct kms_host *kms, short poll_events)
{
	enum seat_change change = seat_next_change(kms->seat, poll_events);
	if (change == SEAT_LOST) {
		kms->host.away = true;
		kms_display_suspend(kms->display);
		hub_suspend(kms->hub);
		seat_acknowledge_loss(kms->seat);
	} else if (change == SEAT_GAINED) {
		kms->host.away = false;
		hub_resume(kms->hub);
		kms_display_resume(kms->display, clock_now_ns(), &(struct kms_problem){ 0 });
	}
	return change;
}

static bool start_display(struct kms_host *kms)
{
	const struct kms_callbacks callbacks = { .open = on_open,
						 .close = on_close,
						 .changed = on_screen_changed,
						 .flipped = on_flipped,
						 .log = state_folder_logger.log,
						 .data = kms };
	struct kms_problem problem = { 0 };
	kms->display = kms_display_create(&kms->request, &callbacks, &problem);
	if (kms->display)
		kms_display_set_power(kms->display, !kms->off);
	return (kms->display && kms_display_resume(kms->display, clock_now_ns(), &problem)) ||
	       tl_fail("%s", problem.text);
}

static bool start(struct kms_host *kms)
{
	const struct hub_callbacks callbacks = { .open = on_open_input,
						 .close = on_close,
						 .event = on_input,
						 .log = state_folder_logger.log,
						 .data = kms };
	kms->seat = seat_create();
	if (!kms->seat)
		return false;
	kms->request.seat = seat_name(kms->seat);
	if (!start_display(kms))
		return false;
	kms->hub = hub_create(kms->request.seat, &callbacks);
	if (!kms->hub)
		return tl_fail("cannot read the input devices");
	kms->host.touched_model = hub_touched_model(kms->hub);
	return true;
}

/* Left to choose, libseat would try to take over a session in which root is logged in. */
static void name_seat_manager(void)
{
	struct access_facts facts = access_gather();
	const char *manager = access_manager(&facts);
	if (manager && strcmp(manager, "built-in") == 0)
		setenv("LIBSEAT_BACKEND", "builtin", false);
}

/* Having no free card is no failure. */
static bool start_if_free(struct kms_host *kms)
{
	if (claim_find_card(&kms->request)) {
		claim_own_console();
		return start(kms);
	}
	struct kms_problem problem = { 0 };
	kms_explain(&problem, "%s", tl_error());
	if (strcmp(problem.text, kms->awaited.text) != 0)
		log_line("waiting for the display: %s", problem.text);
	kms->awaited = problem;
	kms->search_ns = clock_now_ns() + CARD_SEARCH_INTERVAL_NS;
	return true;
}

/* Nothing announces that another program has let go of a card, so this polls. */
static bool wait_for_card(struct kms_host *kms, int64_t deadline_ns, int wake_fd)
{
	poll_until(&(struct pollfd){ wake_fd, POLLIN, 0 }, 1, MIN(deadline_ns, kms->search_ns));
	return clock_now_ns() < kms->search_ns || start_if_free(kms);
}

/* These send events, so they belong in `wait`. True if there was anything to do. */
static bool catch_up_input(struct kms_host *kms)
{
	if (!kms->needs_reload)
		return false;
	kms->needs_reload = false;
	hub_reload(kms->hub, kms->state_folder);
	if (!kms->input_started)
		hub_resume(kms->hub);
	kms->input_started = true;
	return true;
}

static bool wait_for_devices(struct kms_host *kms, int64_t deadline_ns, int wake_fd)
{
	if (catch_up_input(kms))
		deadline_ns = 0;
	enum seat_change change = follow_seat(kms, 0);
	if (change != SEAT_UNCHANGED)
		return change != SEAT_BROKEN;

	enum {
		WAKE,
		SEAT,
		INPUT,
		DISPLAY
	};
	struct pollfd fds[DISPLAY + KMS_POLL_FDS] = {
		[WAKE] = { wake_fd, POLLIN, 0 },
		[SEAT] = { seat_fd(kms->seat), POLLIN, 0 },
		[INPUT] = { hub_fd(kms->hub), POLLIN, 0 },
	};
	int64_t display_deadline_ns = kms_display_prepare_poll(kms->display, &fds[DISPLAY]);
	if (poll_until(fds, LENGTH(fds), MIN(deadline_ns, display_deadline_ns)) < 0)
		return errno == EINTR ||
		       tl_fail("cannot wait for the display: %s", strerror(errno));

	change = follow_seat(kms, fds[SEAT].revents);
	if (change != SEAT_UNCHANGED)
		return change != SEAT_BROKEN;
	kms_display_dispatch(kms->display, &fds[DISPLAY], clock_now_ns());
	if (fds[INPUT].revents)
		hub_dispatch(kms->hub);
	return true;
}

static bool kms_wait(struct host *host, int64_t deadline_ns, int wake_fd)
{
	struct kms_host *kms = kms_host_of(host);
	if (!kms->hub)
		return wait_for_card(kms, deadline_ns, wake_fd);
	bool goes_on = wait_for_devices(kms, deadline_ns, wake_fd);
	host->has_touch_screen = hub_has_touch_screen(kms->hub);
	return goes_on;
}

static int64_t kms_now_ns(struct host *host)
{
	return clock_now_ns();
}

static bool kms_acquire(struct host *host, struct host_buffer *buffer)
{
	struct kms_frame frame;
	struct kms_display *display = kms_host_of(host)->display;
	if (!display || !kms_display_acquire(display, &frame))
		return false;
	*buffer = (struct host_buffer){ frame.pixels, frame.pitch, frame.age, .is_scanout = true };
	return true;
}

static void kms_present(struct host *host, const struct box *damage, int damage_count)
{
	struct kms_box boxes[HOST_MAX_DAMAGE];
	for (int i = 0; i < damage_count; i++)
		boxes[i] =
			(struct kms_box){ damage[i].x0, damage[i].y0, damage[i].x1, damage[i].y1 };
	kms_display_present(kms_host_of(host)->display, boxes, damage_count, clock_now_ns());
	host->needs_repaint = false;
}

static void kms_rumble(struct host *host, int player, float heavy, float light, float seconds)
{
	if (kms_host_of(host)->hub)
		hub_rumble(kms_host_of(host)->hub, player, heavy, light, seconds);
}

static void kms_set_power(struct host *host, bool on)
{
	struct kms_host *kms = kms_host_of(host);
	kms->off = !on;
	if (kms->display)
		kms_display_set_power(kms->display, on);
}

static void kms_reload(struct host *host)
{
	kms_host_of(host)->needs_reload = true;
}

static void kms_bypass_calibration(struct host *host, bool bypass)
{
	if (kms_host_of(host)->hub)
		hub_bypass_calibration(kms_host_of(host)->hub, bypass);
}

static void kms_set_tap(struct host *host, const struct hub_tap *tap)
{
	if (kms_host_of(host)->hub)
		hub_set_tap(kms_host_of(host)->hub, *tap);
}

static void kms_destroy(struct host *host)
{
	struct kms_host *kms = kms_host_of(host);
	hub_destroy(kms->hub);
	kms_display_destroy(kms->display);
	seat_destroy(kms->seat);
	free(kms->device);
	free(kms->connector);
	free(kms);
}

static const struct host_ops kms_ops = {
	.destroy = kms_destroy,
	.now_ns = kms_now_ns,
	.wait = kms_wait,
	.acquire = kms_acquire,
	.present = kms_present,
	.rumble = kms_rumble,
	.set_power = kms_set_power,
	.reload = kms_reload,
	.bypass_calibration = kms_bypass_calibration,
	.set_tap = kms_set_tap,
};

static bool start_as_asked(struct kms_host *kms, const struct host_settings *settings)
{
	/* The request's strings are needed for as long as the host lasts. */
	if ((settings->device && !(kms->device = strdup(settings->device))) ||
	    (settings->connector && !(kms->connector = strdup(settings->connector))))
		return tl_fail("out of memory for the display.");
	kms->request.device = kms->device;
	kms->request.connector = kms->connector;
	if (!settings->unattended)
		return claim_await_card(&kms->request) && start(kms);
	name_seat_manager();
	return start_if_free(kms);
}

struct host *kms_host_create(const struct host_settings *settings)
{
	struct kms_host *kms = allocate(1, sizeof *kms);
	if (!kms)
		return NULL;
	*kms = (struct kms_host){
		.host = { .ops = &kms_ops, .keeps_console = settings->keeps_console, .touched_model = "" },
		.request = {
			.seat = access_seat_name(),
			.width = settings->mode_width,
			.height = settings->mode_height,
			.millihertz = settings->mode_millihertz,
			.real_size = settings->wants_real_size,
			.api = (enum kms_api)settings->kms_api,
			.rgb565 = settings->rgb565,
			.lenient = settings->unattended,
		},
		.input = settings->input,
		.needs_reload = true,
	};
	snprintf(kms->state_folder, sizeof kms->state_folder, "%s",
		 state_folder_or_default(settings->state_folder));
	if (start_as_asked(kms, settings))
		return &kms->host;
	kms_destroy(&kms->host);
	return NULL;
}
