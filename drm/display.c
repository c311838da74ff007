#include "drm/display.h"

#include <errno.h>
#include <libudev.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

#include "drm/output.h"

/* Not every connector can tell of a new monitor, and not every machine runs udev. */
#define DARK_SCAN_INTERVAL_NS INT64_C(2000000000)

enum {
	POLL_HOTPLUG,
	POLL_CARD,
};

struct kms_display {
	struct kms_request request;
	struct kms_callbacks callbacks;
	struct udev *udev;
	struct udev_monitor *hotplug;

	/* Kept open even when dark or suspended: logind reports VT switches through it. */
	struct kms_output *output;
	bool started, active, off;
	int64_t scan_ns;
	struct kms_problem last_logged;
};

struct kms_display *kms_display_create(const struct kms_request *request,
				       const struct kms_callbacks *callbacks,
				       struct kms_problem *problem)
{
	struct kms_display *display = calloc(1, sizeof *display);
	if (!display)
		goto fail;
	*display = (struct kms_display){ .request = *request,
					 .callbacks = *callbacks,
					 .udev = udev_new(),
					 .started = request->lenient,
					 .scan_ns = KMS_NEVER };
	display->hotplug = udev_monitor_new_from_netlink(display->udev, "udev");
	if (display->hotplug &&
	    udev_monitor_filter_add_match_subsystem_devtype(display->hotplug, "drm", NULL) >= 0 &&
	    udev_monitor_enable_receiving(display->hotplug) >= 0)
		return display;

fail:
	kms_explain(problem, "cannot listen to udev for monitors: %s", strerror(errno));
	kms_display_destroy(display);
	return NULL;
}

static void close_output(struct kms_display *display, bool restore)
{
	kms_output_destroy(display->output, restore);
	display->output = NULL;
}

void kms_display_destroy(struct kms_display *display)
{
	if (!display)
		return;
	close_output(display, display->active);
	udev_monitor_unref(display->hotplug);
	udev_unref(display->udev);
	free(display);
}

/* What stays wrong through many attempts is said once. */
static void log_news(struct kms_display *display, const struct kms_problem *problem)
{
	if (problem->text[0] && strcmp(problem->text, display->last_logged.text) != 0)
		display->callbacks.log(display->callbacks.data, problem->text);
	display->last_logged = *problem;
}

static bool is_open(const struct kms_display *display, const struct kms_card *card)
{
	return display->output && strcmp(display->output->card.path, card->path) == 0;
}

/* In the order to try them. Ours is closed if it is no longer among them. */
static bool list_cards(struct kms_display *display, struct kms_cards *cards,
		       struct kms_problem *problem)
{
	bool found = kms_list_cards(&display->request, cards, problem);
	int ours = 0;
	while (ours < cards->count && !is_open(display, &cards->items[ours]))
		ours++;
	if (ours < cards->count)
		kms_favour_card(cards, ours);
	else
		close_output(display, !display->off);
	return found;
}

/* It becomes ours if it lights up, or if we have no other. */
static enum kms_lighting try_new_card(struct kms_display *display, const struct kms_card *card,
				      struct kms_problem *problem)
{
	struct kms_output *output =
		kms_output_create(card, display->request.api, &display->callbacks, problem);
	if (!output)
		return KMS_FAILED;
	enum kms_lighting result =
		kms_output_light(output, &display->request, !display->started, problem);
	if (result == KMS_LIT || !display->output) {
		close_output(display, true);
		display->output = output;
	} else {
		kms_output_destroy(output, true);
	}
	return result;
}

static enum kms_lighting try_card(struct kms_display *display, const struct kms_card *card,
				  struct kms_problem *problem)
{
	if (is_open(display, card)) {
		enum kms_lighting result =
			kms_output_light(display->output, &display->request, false, problem);
		if (result != KMS_FAILED)
			return result;
		/* If we are no longer its master, opening it afresh is the way to be. */
		close_output(display, true);
		problem->text[0] = '\0';
	}
	return try_new_card(display, card, problem);
}

/* `problem` gets the first failure, or else a remark on the success. */
static enum kms_lighting find_monitor(struct kms_display *display, struct kms_problem *problem)
{
	struct kms_cards cards;
	bool failed = !list_cards(display, &cards, problem);
	for (int i = 0; i < cards.count; i++) {
		struct kms_problem remark = { 0 };
		enum kms_lighting result = try_card(display, &cards.items[i], &remark);
		if (result >= KMS_LIT) {
			*problem = remark;
			return result;
		}
		if (result == KMS_FAILED && !failed) {
			*problem = remark;
			failed = true;
			/* Going on to a card that nobody is looking at would hide the mistake. */
			if (!display->started && cards.items[i].monitor == KMS_CONNECTED)
				break;
		}
	}
	return failed ? KMS_FAILED : KMS_NO_MONITOR;
}

/* A card that has come since is lit by the kernel's console, so it is opened to turn that off. */
static bool power_off(struct kms_display *display, struct kms_problem *problem)
{
	struct kms_cards cards;
	if (!list_cards(display, &cards, &(struct kms_problem){ 0 }))
		return true;
	if (!is_open(display, &cards.items[0])) {
		close_output(display, false);
		display->output = kms_output_create(&cards.items[0], display->request.api,
						    &display->callbacks, problem);
	}
	if (!display->output)
		return false;
	if (kms_output_power_off(display->output, problem))
		return true;
	if (!drmIsMaster(display->output->swap.fd))
		close_output(display, false);
	return false;
}

static bool scan(struct kms_display *display, int64_t now_ns, struct kms_problem *problem)
{
	if (display->off) {
		display->scan_ns =
			power_off(display, problem) ? KMS_NEVER : now_ns + DARK_SCAN_INTERVAL_NS;
		log_news(display, problem);
		return true;
	}
	enum kms_lighting result = find_monitor(display, problem);
	if (result == KMS_FAILED && !display->started)
		return false;

	display->scan_ns = result >= KMS_LIT ? KMS_NEVER : now_ns + DARK_SCAN_INTERVAL_NS;
	if (result == KMS_STILL_LIT)
		return true;
	if (result == KMS_NO_MONITOR)
		kms_explain(problem, "no monitor is connected; waiting for one");
	log_news(display, problem);
	const struct kms_screen dark = { 0 };
	display->callbacks.changed(display->callbacks.data,
				   result == KMS_LIT ? &display->output->screen : &dark);
	return true;
}

bool kms_display_resume(struct kms_display *display, int64_t now_ns, struct kms_problem *problem)
{
	display->active = true;
	if (!scan(display, now_ns, problem))
		return false;
	display->started = true;
	return true;
}

void kms_display_suspend(struct kms_display *display)
{
	display->active = false;
	display->scan_ns = KMS_NEVER;
	if (display->output)
		kms_swap_stop(&display->output->swap);
}

void kms_display_set_power(struct kms_display *display, bool on)
{
	if (display->off == on && display->active)
		display->scan_ns = 0;
	display->off = !on;
}

/* Turning off waits for this, so that every frame that was presented is reported. */
static bool awaits_last_flip(const struct kms_display *display)
{
	return display->off && display->output && display->output->swap.state > KMS_SWAP_IDLE;
}

int64_t kms_display_prepare_poll(const struct kms_display *display, struct pollfd fds[KMS_POLL_FDS])
{
	const struct kms_swap *swap = display->output ? &display->output->swap : NULL;
	fds[POLL_HOTPLUG] = (struct pollfd){ udev_monitor_get_fd(display->hotplug), POLLIN, 0 };
	fds[POLL_CARD] = (struct pollfd){ swap ? swap->fd : -1, POLLIN, 0 };
	int64_t scan_ns = awaits_last_flip(display) ? KMS_NEVER : display->scan_ns;
	return swap && swap->deadline_ns < scan_ns ? swap->deadline_ns : scan_ns;
}

/* Whatever they say, the answer is to look at everything again. */
static void drain_hotplug(struct kms_display *display)
{
	struct udev_device *device;
	while ((device = udev_monitor_receive_device(display->hotplug)))
		udev_device_unref(device);
}

/* True if the monitor needs lighting again. */
static bool tend_flips(struct kms_display *display, short card_events, int64_t now_ns)
{
	struct kms_swap *swap = &display->output->swap;
	if (card_events & POLLIN)
		kms_swap_read_events(swap, now_ns);

	enum kms_remedy remedy = card_events & (POLLERR | POLLHUP | POLLNVAL)
					 ? KMS_OPEN_AGAIN
					 : kms_swap_check_deadline(swap, now_ns);
	if (remedy == KMS_SET_MODE_AGAIN)
		kms_swap_stop(swap);
	else if (remedy == KMS_OPEN_AGAIN)
		close_output(display, false);
	return remedy != KMS_NO_REMEDY;
}

void kms_display_dispatch(struct kms_display *display, const struct pollfd fds[KMS_POLL_FDS],
			  int64_t now_ns)
{
	bool needs_scan = now_ns >= display->scan_ns;
	if (display->output && tend_flips(display, fds[POLL_CARD].revents, now_ns))
		needs_scan = true;
	if (fds[POLL_HOTPLUG].revents) {
		drain_hotplug(display);
		needs_scan = true;
	}
	if (needs_scan && display->active && !awaits_last_flip(display))
		scan(display, now_ns, &(struct kms_problem){ 0 });
}

bool kms_display_acquire(struct kms_display *display, struct kms_frame *frame)
{
	return display->output && !display->off && kms_swap_acquire(&display->output->swap, frame);
}

void kms_display_present(struct kms_display *display, const struct kms_box *damage,
			 int damage_count, int64_t now_ns)
{
	if (display->output)
		kms_swap_present(&display->output->swap, damage, damage_count, now_ns);
}
