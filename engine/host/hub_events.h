#pragma once

#include <tearless/input.h>

#include "input/hub.h"

/* The event in the terms of host_listener. False for those that are the host's own to act on. */
bool hub_event_translate(const struct hub_event *from, tl_event *to);
