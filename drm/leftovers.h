/* Settings that outlive the program that made them, and would turn, tint or dim our picture. */
#pragma once

#include "drm/choose.h"

/* Whether the property is one of those, and is not at its `neutral` value. */
bool kms_is_leftover(const struct kms_property *property, uint64_t *neutral);

/* Calls `reset` for each one on the route. */
void kms_each_leftover(const struct kms_route *route,
		       void (*reset)(void *data, const struct kms_object *object,
				     uint32_t property_id, uint64_t neutral),
		       void *data);

/* Drivers without GAMMA_LUT have a table of this many entries, which has calls of its own. */
int kms_legacy_gamma_size(const struct kms_crtc *crtc);
void kms_reset_legacy_gamma(int fd, const struct kms_crtc *crtc);
