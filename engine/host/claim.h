/* The steps before the seat is opened, which takes over a terminal even if there is no card. */
#pragma once

#include "drm/request.h"

/* Whether there is a card that no other program holds. If not, a message says why. */
bool claim_find_card(const struct kms_request *request);
/* The same for a game: it waits a while if udev is still at work, as during boot. */
bool claim_await_card(const struct kms_request *request);

/* For a service with no login session: brings the terminal of $XDG_VTNR to the front. */
void claim_own_console(void);
