#pragma once

#include <stdbool.h>

/* Whether $WAYLAND_DISPLAY names a compositor that answers, and has no wl_seat. */
bool wayland_lacks_seat(void);
