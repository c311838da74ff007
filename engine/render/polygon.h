/* Shapes with any outline. FreeType strokes them, and works out their coverage a tile at a time. */
#pragma once

#include "render/shape.h"

/* A surface's FreeType library, and scratch space. */
struct outliner;

void outliner_destroy(struct outliner *outliner);

/* Room for `count` points, to be filled in the target's pixels. NULL if memory has run out. */
struct point *polygon_begin(tl_canvas *canvas, int count);
/* Records them: filled, or stroked if the style has an outline. */
void polygon_add(tl_canvas *canvas, const struct shape_style *style);
