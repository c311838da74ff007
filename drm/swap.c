#include "drm/swap.h"

#include <string.h>
#include <unistd.h>

#include "drm/problem.h"

int kms_swap_allocate(struct kms_swap *swap, int width, int height, uint32_t format)
{
	const struct kms_buffer *old = &swap->buffers[0];
	if (old->width == width && old->height == height && old->format == format)
		return 0;

	kms_swap_release(swap); /* first, since a small board may have no room for four */
	int result = 0;
	for (int i = 0; i < 2 && !result; i++)
		result = kms_buffer_init(&swap->buffers[i], swap->fd, width, height, format);
	if (result)
		kms_swap_release(swap);
	return result;
}

void kms_swap_release(struct kms_swap *swap)
{
	kms_swap_stop(swap);
	for (int i = 0; i < 2; i++)
		kms_buffer_finish(&swap->buffers[i], swap->fd);
}

static void enter(struct kms_swap *swap, enum kms_swap_state state, int64_t deadline_ns)
{
	swap->state = state;
	swap->deadline_ns = deadline_ns;
	swap->failures = 0;
	swap->remedy = KMS_FLIP_AGAIN;
}

static uint32_t property_id(const struct kms_plane *plane, const char *name)
{
	const struct kms_property *property = kms_property(&plane->object, name);
	return property ? property->id : 0;
}

void kms_swap_start(struct kms_swap *swap, const struct kms_route *route,
		    const struct kms_screen *screen)
{
	swap->target = (struct kms_target){
		.crtc_id = route->crtc->object.id,
		.plane_id = route->plane->object.id,
		.fb_property = property_id(route->plane, "FB_ID"),
		.damage_property = property_id(route->plane, "FB_DAMAGE_CLIPS"),
	};
	swap->refresh_ns = screen->refresh_ns;
	swap->ages[0] = swap->ages[1] = 0;

	/* A display that has no vblank and takes flushes shows its own copy, which cannot tear. */
	const struct kms_flip everything = { .fb_id = swap->buffers[swap->newest].fb_id };
	swap->in_place = !screen->has_vblank && swap->ops->flush &&
			 swap->ops->flush(swap->fd, &everything) == 0;
	enter(swap, KMS_SWAP_IDLE, KMS_NEVER);
}

void kms_swap_stop(struct kms_swap *swap)
{
	enter(swap, KMS_SWAP_STOPPED, KMS_NEVER);
}

static int next_buffer(const struct kms_swap *swap)
{
	return swap->in_place ? swap->newest : !swap->newest;
}

bool kms_swap_acquire(struct kms_swap *swap, struct kms_frame *frame)
{
	if (swap->state != KMS_SWAP_IDLE)
		return false;
	int next = next_buffer(swap);
	*frame = (struct kms_frame){ swap->buffers[next].pixels, swap->buffers[next].pitch,
				     swap->ages[next] };
	return true;
}

/* On failure, plans the next attempt. */
static bool submit(struct kms_swap *swap, int64_t now_ns)
{
	int result = swap->in_place ? swap->ops->flush(swap->fd, &swap->flip)
				    : swap->ops->flip(swap->fd, &swap->target, &swap->flip);
	if (result == 0) {
		swap->logged_error = 0;
		return true;
	}
	struct kms_retry retry = kms_plan_retry(-result, ++swap->failures);
	if (retry.remedy == KMS_SET_MODE_AGAIN && swap->logged_error != result) {
		struct kms_problem problem = { 0 };
		kms_explain(&problem,
			    "the driver refused a frame: %s. Setting the mode again; if the "
			    "picture stays still, try --kms-api legacy.",
			    strerror(-result));
		swap->callbacks->log(swap->callbacks->data, problem.text);
		swap->logged_error = result;
	}
	swap->remedy = retry.remedy;
	swap->deadline_ns = now_ns + retry.delay_ns;
	return false;
}

static void start_flip(struct kms_swap *swap, int64_t now_ns)
{
	if (!submit(swap, now_ns))
		swap->state = KMS_SWAP_REFUSED;
	else if (swap->in_place)
		enter(swap, KMS_SWAP_FLUSHED, now_ns);
	else
		enter(swap, KMS_SWAP_PENDING,
		      now_ns + kms_flip_patience_ns(swap->refresh_ns, swap->last_event_was_lost));
}

void kms_swap_present(struct kms_swap *swap, const struct kms_box *damage, int damage_count,
		      int64_t now_ns)
{
	if (swap->state != KMS_SWAP_IDLE)
		return;
	bool follows_a_frame = swap->ages[swap->newest] != 0;
	swap->newest = next_buffer(swap);
	swap->ages[swap->newest] = 1;
	if (swap->ages[!swap->newest])
		swap->ages[!swap->newest]++;

	struct kms_flip *flip = &swap->flip;
	flip->fb_id = swap->buffers[swap->newest].fb_id;
	flip->serial++;
	swap->presented_ns = now_ns;
	flip->damage_count = follows_a_frame && damage_count <= KMS_MAX_DAMAGE ? damage_count : 0;
	for (int i = 0; i < flip->damage_count; i++)
		flip->damage[i] = damage[i];
	start_flip(swap, now_ns);
}

static void finish_flip(struct kms_swap *swap, int64_t time_ns)
{
	enter(swap, KMS_SWAP_IDLE, KMS_NEVER);
	swap->callbacks->flipped(swap->callbacks->data, time_ns);
}

/*
 * The stamp is that of the latest vblank, or of the scanout that is about to start. But it is 0
 * until a driver that cannot read its beam has had an interrupt, and it ignores time namespaces.
 */
static int64_t flip_time_ns(const struct kms_swap *swap, const struct drm_event_vblank *event,
			    int64_t now_ns)
{
	int64_t stamp_ns = event->tv_sec * INT64_C(1000000000) + event->tv_usec * INT64_C(1000);
	bool plausible = stamp_ns >= swap->presented_ns - swap->refresh_ns &&
			 stamp_ns <= now_ns + swap->refresh_ns;
	return plausible ? stamp_ns : now_ns;
}

static void handle_flip_event(struct kms_swap *swap, const struct drm_event_vblank *event,
			      int64_t now_ns)
{
	swap->last_event_was_lost = false;
	if (swap->state == KMS_SWAP_PENDING && event->user_data == swap->flip.serial)
		finish_flip(swap, flip_time_ns(swap, event, now_ns));
}

/* Not drmHandleEvent: its callback gets only the user data, which is taken up by the serial. */
void kms_swap_read_events(struct kms_swap *swap, int64_t now_ns)
{
	struct drm_event_vblank events[8]; /* we ask for no other kind */
	ssize_t size = read(swap->fd, events, sizeof events);
	for (ssize_t i = 0; i < size / (ssize_t)sizeof events[0]; i++)
		if (events[i].base.type == DRM_EVENT_FLIP_COMPLETE)
			handle_flip_event(swap, &events[i], now_ns);
}

/*
 * The kernel takes no flip while another is pending. So if it takes the same one again, the first
 * has happened and only its event was lost: the other buffer is certain to be free.
 */
static void ask_after_overdue_flip(struct kms_swap *swap, int64_t now_ns)
{
	if (!submit(swap, now_ns))
		return;
	swap->last_event_was_lost = true;
	finish_flip(swap, now_ns);
}

enum kms_remedy kms_swap_check_deadline(struct kms_swap *swap, int64_t now_ns)
{
	if (now_ns < swap->deadline_ns)
		return KMS_NO_REMEDY;
	if (swap->remedy != KMS_FLIP_AGAIN)
		return swap->remedy;

	if (swap->state == KMS_SWAP_FLUSHED)
		finish_flip(swap, now_ns);
	else if (swap->state == KMS_SWAP_PENDING)
		ask_after_overdue_flip(swap, now_ns);
	else
		start_flip(swap, now_ns);
	return KMS_NO_REMEDY;
}
