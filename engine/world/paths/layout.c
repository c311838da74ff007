#include "world/paths/layout.h"

#include "world/map/map.h"

/* A lattice has whole pixels. This is the least cell whose hexagon's side is half its height. */
#define UNIT 4

struct grid_layout {
	struct lattice lattice;
	struct point scale, offset;
};

struct grid_layout *layout_create(const tl_path_grid_options *options)
{
	static const tl_map_orientation orientations[] = {
		[TL_PATH_SQUARES] = TL_MAP_ORTHOGONAL,
		[TL_PATH_HEXAGONS] = TL_MAP_HEXAGONAL,
		[TL_PATH_STAGGERED] = TL_MAP_STAGGERED,
	};
	struct grid_layout *layout = allocate(1, sizeof *layout);
	if (!layout)
		return NULL;
	layout->lattice = (struct lattice){
		.orientation = orientations[options->tiling],
		.width = UNIT,
		.height = UNIT,
		.side = options->tiling == TL_PATH_HEXAGONS ? UNIT / 2 : 0,
		.stagger_columns = options->stagger_columns,
		.stagger_even = options->stagger_even,
	};
	layout->scale = (struct point){ options->cell_size.x / UNIT, options->cell_size.y / UNIT };
	return layout;
}

void layout_follow_map(struct grid_layout *layout, const tl_map *map, int layer)
{
	*layout = (struct grid_layout){ map->contents->lattice,
					{ 1, 1 },
					map_layer_offset(map, layer) };
}

tl_vec2 layout_center(const struct grid_layout *layout, tl_cell cell)
{
	struct point at = lattice_center(&layout->lattice, cell);
	return point_to_vec2((struct point){ at.x * layout->scale.x + layout->offset.x,
					     at.y * layout->scale.y + layout->offset.y });
}

tl_cell layout_cell_at(const struct grid_layout *layout, tl_vec2 point)
{
	return lattice_cell_at(&layout->lattice,
			       (struct point){ (point.x - layout->offset.x) / layout->scale.x,
					       (point.y - layout->offset.y) / layout->scale.y });
}
