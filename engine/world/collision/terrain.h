/* All that a space knows of a level: it can ask for the convex pieces near a box. */
#pragma once

#include <tearless/space.h>

#include "world/collision/convex.h"

/* Positions here are measured from the level's origin. */
struct piece {
	const struct convex *shape;
	struct vec at;
	double grain; /* for a row of pixels, one's side: a ledge that small is a slope */
	int column, row;
	uint32_t tile;
	bool one_way;
};

/* Returns whether to go on. */
typedef bool piece_visitor(const struct piece *piece, void *data);

struct terrain;

struct terrain_type {
	/* Visits each piece that touches the area, and perhaps others. False if it was stopped. */
	bool (*visit)(const struct terrain *terrain, struct aabb area, piece_visitor *visitor,
		      void *data);
	/* Whether a point is solid though it may be in no piece. NULL if none is. */
	bool (*encloses)(const struct terrain *terrain, struct vec point);
	/* Where its pieces are now, if `bounds` has to allow for more. Otherwise NULL. */
	struct aabb (*occupied)(const struct terrain *terrain);
	void (*destroy)(struct terrain *terrain);
};

struct terrain {
	const struct terrain_type *type;
	struct aabb bounds;
	double stride; /* a long path is searched in stretches of this length */
};

static inline struct aabb terrain_occupied(const struct terrain *terrain)
{
	return terrain->type->occupied ? terrain->type->occupied(terrain) : terrain->bounds;
}

/* Takes over the terrain, even if it fails. NULL gives 0. */
tl_body space_add_terrain(tl_space *space, struct terrain *terrain, tl_vec2 at,
			  const tl_body_options *options, size_t options_size);

/* The cells of one size, of `count` from 0, that touch a stretch of a line. */
struct cell_range {
	int first, end;
};

static inline struct cell_range cells_between(double low, double high, double size, int count)
{
	double first = ceil(low / size) - 1, end = floor(high / size) + 1;
	return (struct cell_range){ (int)CLAMP(first, 0, count), (int)CLAMP(end, 0, count) };
}
