/* Two buffers, and the flip between them. The one that may be on the screen is never handed out. */
#pragma once

#include "drm/buffer.h"
#include "drm/commit.h"
#include "drm/retry.h"

enum kms_swap_state {
	KMS_SWAP_STOPPED,
	KMS_SWAP_IDLE,
	KMS_SWAP_REFUSED, /* the kernel would not take the flip */
	KMS_SWAP_PENDING, /* it did, and its event is awaited */
	KMS_SWAP_FLUSHED, /* the frame is out, and that is yet to be reported */
};

struct kms_swap {
	int fd;
	const struct kms_commit_ops *ops;
	const struct kms_callbacks *callbacks;

	struct kms_buffer buffers[2];
	int newest;  /* the buffer that was presented last */
	int ages[2]; /* as in kms_frame */

	struct kms_target target;
	int64_t refresh_ns;
	bool in_place; /* the display copies what it is told to, so one buffer serves */

	enum kms_swap_state state;
	struct kms_flip flip;
	int64_t presented_ns, deadline_ns;
	int failures;
	int logged_error;	/* since the last flip that was taken */
	enum kms_remedy remedy; /* to apply at the deadline */
	bool last_event_was_lost;
};

/* Keeps the buffers, and so the last picture, if they fit. Returns 0 or -errno. */
int kms_swap_allocate(struct kms_swap *swap, int width, int height, uint32_t format);
void kms_swap_release(struct kms_swap *swap);

/* After a modeset has put the newest buffer on the route. */
void kms_swap_start(struct kms_swap *swap, const struct kms_route *route,
		    const struct kms_screen *screen);
void kms_swap_stop(struct kms_swap *swap);

bool kms_swap_acquire(struct kms_swap *swap, struct kms_frame *frame);
void kms_swap_present(struct kms_swap *swap, const struct kms_box *damage, int damage_count,
		      int64_t now_ns);

/* For when the card is readable. */
void kms_swap_read_events(struct kms_swap *swap, int64_t now_ns);
/* Acts on a deadline that has passed. Returns any remedy that is beyond its own means. */
enum kms_remedy kms_swap_check_deadline(struct kms_swap *swap, int64_t now_ns);
