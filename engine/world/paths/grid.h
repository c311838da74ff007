#pragma once

#include "world/paths/layout.h"
#include "world/paths/regions.h"
#include "world/paths/search.h"

struct tl_path_grid {
	struct terrain terrain;
	struct regions regions;
	struct landmarks landmarks;
	struct search search;
	struct grid_layout *layout;
};
