/*
 * A card behind libdrm's calls, for the faults that a virtual machine cannot produce. It has two
 * connectors, each with its own CRTC and primary plane, and one overlay plane.
 */
#pragma once

#include <xf86drmMode.h>

#include "drm/cards.h"
#include "drm/display.h"

enum fake_object {
	CONNECTOR = 1,
	OTHER_CONNECTOR,
	CRTC,
	OTHER_CRTC,
	PLANE,
	OTHER_PLANE,
	OVERLAY,
	FAKE_OBJECTS,
};

enum fake_property {
	TYPE = 1,
	FB_ID,
	CRTC_ID,
	FB_DAMAGE_CLIPS,
	MODE_ID,
	ACTIVE,
	LINK_STATUS,
	PANEL_ORIENTATION,
	CTM,
	DPMS,
	FAKE_PROPERTIES,
};

#define FAKE_MAX_BLOBS 256
#define FAKE_GAMMA_SIZE 4
#define FAKE_HOTPLUG_FD 9999

struct fake_card {
	/* What it is like. */
	bool no_atomic, takes_us_for_xorg, no_vblank, takes_dirty, loses_events, held, unplugged;
	uint32_t format, max_clock;
	uint32_t vanished; /* a connector that is still listed, but is gone when asked for */
	int flip_error;
	drmModeModeInfo modes[3];
	struct kms_cards listed; /* by udev. Any of them opens as this card */

	/* Its state. A CRTC's MODE_ID is kept as the mode's width. */
	int fd;
	char path[64];
	bool lists_aspect_ratios;
	uint64_t values[FAKE_OBJECTS][FAKE_PROPERTIES];
	uint16_t gamma[FAKE_GAMMA_SIZE];
	uint32_t pending_fb;
	uint64_t pending_user_data;
	drmModePropertyBlobRes blobs[FAKE_MAX_BLOBS];
	uint32_t last_handle;

	/* What was done to it. */
	int opens, modesets, atomic_commits, flips, dirty_calls, live_objects;
	struct kms_box damage[KMS_MAX_DAMAGE];
	int damage_count;
};

extern struct fake_card fake;

void fake_reset(void);
int fake_open(void *data, const char *path);
void fake_close(void *data, int fd);
/* Completes a pending flip. True if there is then an event to read. */
bool fake_vblank(int64_t time_ns);
/* The first pixel on the screen. */
uint32_t fake_scanout(void);
/* From malloc, as libdrm's results are. */
void *fake_copy(const void *data, size_t size);
