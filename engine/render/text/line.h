/* One line of the typesetter's paragraph: shaped in reading order, then put in visual order. */
#pragma once

#include "render/text/layout.h"

/* Adds the glyphs of letters `start` up to `end`, notes their advances, and returns the width. */
double line_shape(struct typesetter *typesetter, int start, int end);
/* Moves the glyphs that were last shaped to their places. `left` is on the baseline. */
void line_place(struct typesetter *typesetter, struct point left);

/* Where a tab that starts at `x` ends. */
double line_tab_stop(const struct typesetter *typesetter, double x);
