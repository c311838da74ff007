#pragma once

#include "world.h"

void ship_update(struct ship *ship, struct controls controls, struct shots *lasers, float dt);
/* The steering that brings the ship to rest on `goal`. */
tl_vec2 ship_steer_to(const struct ship *ship, tl_vec2 goal);
/* The nearest place to `at` that the ship can reach. */
tl_vec2 ship_confine(tl_vec2 at);
void ship_take_gift(struct ship *ship, enum gift_kind gift);
/* False if its shield took the blow. */
bool ship_hurt(struct ship *ship);
