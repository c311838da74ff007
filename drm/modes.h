/* Which mode. Pure functions; NULL when nothing fits. */
#pragma once

#include <xf86drmMode.h>

#include "drm/request.h"

/* From the timings: `vrefresh` is rounded, and takes 59.94 for 60. */
int64_t kms_mode_period_ns(const drmModeModeInfo *mode);
int kms_mode_millihertz(const drmModeModeInfo *mode);

/* As --mode takes it, "1920x1080@59.94", and then "(interlaced)" if it is. */
struct kms_mode_name {
	char text[48];
} kms_mode_name(const drmModeModeInfo *mode);

const drmModeModeInfo *kms_choose_mode(const drmModeModeInfo *modes, int count,
				       const struct kms_request *request);
/* What to try after the card has refused a mode: one that needs less bandwidth. */
const drmModeModeInfo *kms_choose_lesser_mode(const drmModeModeInfo *modes, int count,
					      const drmModeModeInfo *refused);
