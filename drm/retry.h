/* What to do about a flip that the kernel refused, or has not reported. Pure functions. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* From mild to drastic. */
enum kms_remedy {
	KMS_NO_REMEDY,
	KMS_FLIP_AGAIN,
	KMS_SET_MODE_AGAIN,
	KMS_OPEN_AGAIN,
};

struct kms_retry {
	enum kms_remedy remedy;
	int64_t delay_ns;
};

/* `error` is an errno. `failures` counts those in a row, this one included. */
struct kms_retry kms_plan_retry(int error, int failures);

/* How long to wait for a flip's event. It is less once the driver is known to lose them. */
int64_t kms_flip_patience_ns(int64_t refresh_ns, bool last_event_was_lost);

/* Whether a modeset that failed with this errno might work with a smaller mode. */
bool kms_lesser_mode_may_help(int error);
