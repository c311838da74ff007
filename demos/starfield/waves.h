#pragma once

#include "world.h"

/* Sends in the squads that are due, and starts the next wave once they are all gone. */
void waves_update(struct world *world, float dt);
bool wave_has_boss(int wave);
