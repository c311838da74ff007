/* Tilesets, their tiles, and where a tile's picture goes. */
#pragma once

#include "world/map/lattice.h"

/* An image file, with one colour key. */
struct picture {
	tl_image *image;
	tl_image *for_tinting; /* see picture_prepare_tinting. NULL if `image` will do */
};

struct tile_frame {
	const struct tile *tile;
	int64_t end_ms; /* INT64_MAX if the animation stops at it */
};

struct tile {
	tl_map_tile public;
	const struct tileset *tileset;
	const struct picture *picture; /* or NULL */
	struct box source;
	struct map_object *shapes;
	struct tile_frame *frames;
};

struct tileset {
	tl_map_tileset public;
	struct tile *tiles; /* in the order of their ids */
	struct point
		alignment; /* the point of a tile object that is at its position, from 0 to 1 */
	bool fills_cell;   /* on a tile layer, its tiles are scaled to the map's cells */
	bool keeps_aspect;
	int longest_side; /* of any tile */
};

/* A gid will not do: a tileset whose image has grown reaches into the gids of the next. */
static inline uint64_t tile_key(const struct tile *tile)
{
	return (uint64_t)tile->tileset->public.first_gid << 32 | (uint32_t)tile->public.id;
}

/* NULL if it has none with that id. */
struct tile *tileset_tile(const struct tileset *tileset, uint32_t id);
/* Which of its frames an animated tile shows. */
int tile_frame_at(const struct tile *tile, double seconds);

static inline const struct tile *tile_shown_at(const struct tile *tile, double seconds)
{
	return tile->frames ? tile->frames[tile_frame_at(tile, seconds)].tile : tile;
}

/* A tile's picture is scaled, which may mirror it, and then turned, both about its centre. */
struct pose {
	struct point center;
	struct point scale, axis;
};

/* For a tile that is to fill a box, with the flags of a gid. */
struct pose pose_in_box(const struct lattice *lattice, const struct tile *tile, uint32_t gid,
			struct area box);
/* The box that a tile fills on a tile layer, from its cell's anchor. */
struct area tile_box_in_cell(const struct lattice *lattice, const struct tile *tile);
/* Where a point goes that is given from the tile's top left. */
struct point pose_apply(const struct pose *pose, const struct tile *tile, struct point point);
/* Around all that a tile in that box shows, through the whole of its animation. */
struct area tile_reach(const struct lattice *lattice, const struct tile *tile, uint32_t gid,
		       struct area box);
