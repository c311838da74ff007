/* A card's connectors, CRTCs and planes at one moment, as plain values to decide from. */
#pragma once

#include <xf86drmMode.h>

#include "drm/cards.h"

struct kms_property {
	char name[DRM_PROP_NAME_LEN];
	uint32_t id;
	uint64_t value;
	char value_name[DRM_PROP_NAME_LEN]; /* of an enum */
	bool is_blob;
};

struct kms_object {
	uint32_t id, type;
	struct kms_property *properties;
	int property_count;
};

struct kms_connector {
	struct kms_object object;
	char name[32];
	enum kms_presence monitor;
	uint32_t crtc_id;	 /* what drives it now, or 0 */
	uint32_t possible_crtcs; /* a bit for each index in `crtcs` */
	int mode_count;
	drmModeModeInfo *modes;
};

struct kms_crtc {
	struct kms_object object;
	drmModeCrtc state;
};

struct kms_plane {
	struct kms_object object;
	uint32_t crtc_id, possible_crtcs;
	bool primary;
	uint32_t *formats;
	int format_count;
};

struct kms_inventory {
	struct kms_connector *connectors;
	struct kms_crtc *crtcs;
	struct kms_plane *planes;
	int connector_count, crtc_count, plane_count;
};

/* Turns on atomic modesetting for this descriptor. False if the driver has none. */
bool kms_enable_atomic(int fd);

/* For the card's master, this probes the monitors, which can take a while. Fails with errno. */
bool kms_inventory_init(struct kms_inventory *inventory, int fd);
void kms_inventory_finish(struct kms_inventory *inventory);

/* NULL if it has none of that name. */
const struct kms_property *kms_property(const struct kms_object *object, const char *name);
/* 0 if it has none of that name. */
uint64_t kms_property_value(const struct kms_object *object, const char *name);
