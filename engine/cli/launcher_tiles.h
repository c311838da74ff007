/* The launcher's tiles: where they go, and their pictures. */
#pragma once

#include <tearless/tearless.h>

struct tiling {
	tl_rect heading, grid;
	float heading_scale, text_scale, tile_height;
	int columns, icon_side;
};

/* `row` is the height of a button, and so says what is large enough to read and to touch. */
struct tiling tiling_for(tl_vec2 screen, float row, int count);

/* Each is no more than `side` pixels either way. NULL, with a message. */
tl_surface *icon_from_picture(const tl_image *picture, int side);
/* Its first letter, on a colour of its own. */
tl_surface *icon_from_title(const char *title, int side);
