/* Where a grid's cells are in pixels: on the lattice of a map, which knows each orientation. */
#pragma once

#include <tearless/path.h>

struct grid_layout;

/* To be freed. NULL, with a message. */
struct grid_layout *layout_create(const tl_path_grid_options *options);
/* Makes it that of a map's layer, which may be -1. */
void layout_follow_map(struct grid_layout *layout, const tl_map *map, int layer);

tl_vec2 layout_center(const struct grid_layout *layout, tl_cell cell);
tl_cell layout_cell_at(const struct grid_layout *layout, tl_vec2 point);
