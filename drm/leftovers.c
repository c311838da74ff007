#include "drm/leftovers.h"

#include <stdlib.h>
#include <string.h>

static const struct {
	const char *name;
	uint64_t value;
} neutral_values[] = {
	{ "rotation", DRM_MODE_ROTATE_0 },
	{ "alpha", 0xffff },
	{ "GAMMA_LUT", 0 },
	{ "DEGAMMA_LUT", 0 },
	{ "CTM", 0 },
	{ "VRR_ENABLED", 0 },
	{ "HDR_OUTPUT_METADATA", 0 },
	{ "Colorspace", 0 },
};

bool kms_is_leftover(const struct kms_property *property, uint64_t *neutral)
{
	for (size_t i = 0; i < sizeof neutral_values / sizeof neutral_values[0]; i++) {
		*neutral = neutral_values[i].value;
		if (strcmp(property->name, neutral_values[i].name) == 0)
			return property->value != *neutral;
	}
	return false;
}

void kms_each_leftover(const struct kms_route *route,
		       void (*reset)(void *data, const struct kms_object *object,
				     uint32_t property_id, uint64_t neutral),
		       void *data)
{
	const struct kms_object *objects[] = { &route->plane->object, &route->crtc->object,
					       &route->connector->object, NULL };
	for (const struct kms_object **object = objects; *object; object++) {
		for (int i = 0; i < (*object)->property_count; i++) {
			const struct kms_property *property = &(*object)->properties[i];
			uint64_t neutral;
			if (kms_is_leftover(property, &neutral))
				reset(data, *object, property->id, neutral);
		}
	}
}

int kms_legacy_gamma_size(const struct kms_crtc *crtc)
{
	bool has_table = crtc->state.gamma_size > 1 && !kms_property(&crtc->object, "GAMMA_LUT");
	return has_table ? crtc->state.gamma_size : 0;
}

void kms_reset_legacy_gamma(int fd, const struct kms_crtc *crtc)
{
	int size = kms_legacy_gamma_size(crtc);
	uint16_t *ramp = size ? calloc(size, sizeof *ramp) : NULL;
	if (!ramp)
		return;
	for (int i = 1; i < size; i++)
		ramp[i] = (uint16_t)((int64_t)i * UINT16_MAX / (size - 1));
	drmModeCrtcSetGamma(fd, crtc->object.id, size, ramp, ramp, ramp);
	free(ramp);
}
