#pragma once

#include <tearless/image.h>

/* The mouse's arrow, with its tip at the top left. */
tl_image *cursor_create(void);
void cursor_draw(tl_canvas *canvas, const tl_image *cursor, tl_vec2 at);
