/* Which card, connector, CRTC, plane and format. Pure functions; NULL or 0 when nothing fits. */
#pragma once

#include "drm/inventory.h"

/* The way from a buffer to a monitor. It points into the inventory that it was chosen from. */
struct kms_route {
	const struct kms_connector *connector;
	const struct kms_crtc *crtc;
	const struct kms_plane *plane;
	const drmModeModeInfo *mode;
	uint32_t format;
};

/* Sorts them, best first. */
void kms_rank_cards(struct kms_cards *cards);
/* Moves the card that is in use ahead of those that are not worth leaving it for. */
void kms_favour_card(struct kms_cards *cards, int index);

/* Stays with `current_id` while that has a monitor. `name` may be NULL. */
const struct kms_connector *kms_choose_connector(const struct kms_inventory *inventory,
						 const char *name, uint32_t current_id);
const struct kms_crtc *kms_choose_crtc(const struct kms_inventory *inventory,
				       const struct kms_connector *connector);
const struct kms_plane *kms_choose_plane(const struct kms_inventory *inventory,
					 const struct kms_crtc *crtc);
uint32_t kms_choose_format(const struct kms_plane *plane, bool rgb565);

/* Fills in the rest of a route that has its connector. */
bool kms_choose_route(struct kms_route *route, const struct kms_inventory *inventory,
		      const struct kms_request *request, struct kms_problem *problem);

/* The clockwise degrees that make a picture upright on this panel. */
int kms_panel_rotation(const struct kms_connector *connector);
