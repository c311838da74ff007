#include "drm/retry.h"

#include <errno.h>

#define MS INT64_C(1000000)
#define LONGEST_DELAY_NS (100 * MS)

/* About three seconds of them. A modeset can block, so it is the last resort. */
#define BUSY_FAILURES 36
/* About a second, in which the seat will have said so if it took the card. */
#define DENIED_FAILURES 10

struct kms_retry kms_plan_retry(int error, int failures)
{
	switch (error) {
	case EBUSY:
	case EAGAIN:
	case ENOMEM:
		return (struct kms_retry){
			failures < BUSY_FAILURES ? KMS_FLIP_AGAIN : KMS_SET_MODE_AGAIN,
			failures < 8 ? (MS << failures) / 2 : LONGEST_DELAY_NS,
		};
	case EACCES:
	case EPERM:
		return (struct kms_retry){
			failures < DENIED_FAILURES ? KMS_FLIP_AGAIN : KMS_OPEN_AGAIN,
			LONGEST_DELAY_NS,
		};
	case ENODEV:
		return (struct kms_retry){ KMS_OPEN_AGAIN, LONGEST_DELAY_NS };
	default:
		return (struct kms_retry){ KMS_SET_MODE_AGAIN, LONGEST_DELAY_NS };
	}
}

int64_t kms_flip_patience_ns(int64_t refresh_ns, bool last_event_was_lost)
{
	return refresh_ns + (last_event_was_lost ? 2 * MS : 250 * MS);
}

bool kms_lesser_mode_may_help(int error)
{
	return error == EINVAL || error == ERANGE || error == ENOSPC || error == ENOMEM ||
	       error == E2BIG;
}
