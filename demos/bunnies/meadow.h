#pragma once

#include <tearless/tearless.h>

/* Paints the backdrop once, off screen: a frame then pays for one opaque image. NULL on failure. */
tl_surface *meadow_create(void);
