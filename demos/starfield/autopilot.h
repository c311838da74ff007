#pragma once

#include "world.h"

/* Flies with the same controls as a player, and knows only what is on the screen. */
struct controls autopilot(const struct world *world);
