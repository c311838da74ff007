/* The small things, all made of shapes. */
#pragma once

#include "scene.h"

/* A glow in the air, which fades to nothing at `radius`. */
void draw_halo(tl_canvas *canvas, tl_vec2 at, float radius, tl_color color);
/* From a shape's own colour at one point to `color` at another. */
tl_paint_options fading(tl_vec2 from, tl_vec2 to, tl_color color);

void draw_hearth(tl_canvas *canvas, tl_vec2 at, tl_color firelight);
void draw_lantern(tl_canvas *canvas, const struct lamp *lamp, float swing);
void draw_toadstools(tl_canvas *canvas, const struct lamp *lamp);
