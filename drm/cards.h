/* The cards that can drive a monitor, as udev knows them. Listing them opens none. */
#pragma once

#include "drm/problem.h"
#include "drm/request.h"

#define KMS_MAX_CARDS 16

/* From worst to best. */
enum kms_presence {
	KMS_DISCONNECTED,
	KMS_PERHAPS_CONNECTED,
	KMS_CONNECTED,
};

struct kms_card {
	char path[64], driver[32];
	int number;
	bool boot_display;
	enum kms_presence monitor; /* the best of its connectors, when they were last probed */
};

struct kms_cards {
	struct kms_card items[KMS_MAX_CARDS];
	int count;
};

/* The seat's cards that have the requested device and connector, best first. False if none. */
bool kms_list_cards(const struct kms_request *request, struct kms_cards *cards,
		    struct kms_problem *problem);

/* Whether udev is at work on new devices, as it is during boot: a card may yet come. */
bool kms_cards_may_come(void);
