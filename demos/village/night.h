/* The colour of the hour, and all that shines after dark. */
#pragma once

#include "day.h"

/* From 0 by day to 1 at night. */
float night_darkness(float hour);
bool night_is_lit(const struct day *day, int thing);
/* Where a point that the thing's tile marks is in the world. */
tl_vec2 thing_point(const struct thing *thing, tl_vec2 point);

/* Dims what has been drawn. `hero` is in pixels. */
void night_draw(tl_canvas *world, const struct day *day, tl_vec2 hero, float phase);
void draw_glow(tl_canvas *canvas, tl_vec2 at, float radius, tl_color color);
