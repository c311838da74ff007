/* A map in memory. The reader in assets/tiled/ fills one in; nothing here touches a file. */
#pragma once

#include "base/owner.h"
#include "world/map/cells.h"
#include "world/map/objects.h"
#include "world/map/properties.h"

#define MAP_MAX_BLOCKS (1 << 19)
#define MAP_RECENT_EDITS 256

struct layer {
	tl_map_layer public;
	int end; /* the layer that follows it and all its members */
	struct point offset, parallax;
	bool visible_as_loaded;

	struct cell_store cells;
	struct area reach; /* around every tile that it has had, from the anchor of its cell */
	size_t misfits;	   /* how many cells cannot be drawn from the atlas */

	struct map_object *objects;
	struct object_index index;

	const struct picture *picture;
};

/* What a cell holds: a gid that is in use, and all that follows from it. Look 0 is empty. */
struct look {
	uint32_t gid; /* with flags */
	const struct tile *tile;
	struct pose pose;  /* from the cell's anchor, if it is not animated */
	struct area reach; /* the same, for all its frames */
	bool in_atlas, translucent;
	uint32_t atlas_cell;   /* see CELL_PRESENT */
	uint32_t *atlas_cells; /* the same for each frame, if it is animated */
};

/* The looks that exactly fill a cell, ready flipped, so that a layer can be one grid command. */
struct atlas {
	struct bitmap *bitmap;
	struct table cells; /* by tile_key, with flags */
	int count;
};

struct map_edit {
	int layer;
	tl_cell cell;
};

struct map_contents {
	uint64_t id; /* never that of other contents */
	tl_map_info info;
	struct lattice lattice;
	struct box cells;    /* as in `info` */
	struct point period; /* of a layer that wraps */
	ARRAY(struct layer) layers;
	struct table layer_of_id;	  /* one more than the index of the first that has it */
	ARRAY(struct tileset *) tilesets; /* in the order of their first gids */
	ARRAY(struct picture *) pictures;
	ARRAY(struct map_object *) objects_by_id;
	ARRAY(const char *) files; /* all that it was read from */
	struct map_contents
		*earlier; /* before a reload; kept, since the game may point into them */

	ARRAY(struct look) looks;
	struct table look_of_gid;
	struct atlas atlas;
	size_t block_count;

	/*
	 * To follow changes of tiles, remember `id` and `edit_count`. Edit n is in recent_edits at
	 * n % MAP_RECENT_EDITS; after more than that many, or if `id` differs, read everything
	 * again.
	 */
	uint64_t edit_count;
	struct map_edit recent_edits[MAP_RECENT_EDITS];
	ARRAY(struct map_edit) edited_blocks; /* by the first cell of each */

	ARRAY(void *) kept; /* see map_keep */
	char *spare;
	size_t spare_size;
};

struct tl_map {
	struct map_contents *contents; /* a reload replaces them */
	struct owned owned;
};

struct map_contents *map_contents_create(void);
void map_contents_destroy(struct map_contents *contents);
/* Call once, when the layers and tilesets are all there. */
bool map_contents_complete(struct map_contents *contents);
/* Takes over the contents, even if it fails. NULL gives NULL. */
tl_map *map_from_contents(struct map_contents *contents);

/* Zeroed memory that lasts as long as the contents. NULL, with a message. */
void *map_keep(struct map_contents *contents, size_t count, size_t item_size);
const char *map_keep_text(struct map_contents *contents, const char *text);

/* These give NULL for a NULL map, and for what does not exist. */
struct layer *map_layer(const tl_map *map, int layer);
const struct tile *map_tile(const struct map_contents *contents, uint32_t gid);
/* Zero for no such layer. */
struct point map_layer_offset(const tl_map *map, int layer);
/* Of the tileset that a gid belongs to, counted from 1. 0 if it is before them all. */
size_t map_tileset_place(const struct map_contents *contents, uint32_t gid);

/* Leaves the message for a gid that is no tile's. */
bool map_fail_gid(uint32_t gid);
/* Whether a game may change that cell; a message if not. */
bool map_check_place(const tl_map *map, struct map_edit edit);
bool map_change(struct map_contents *contents, struct map_edit edit, uint32_t look);
/* Sets the look's in_atlas, and what goes with it. */
bool atlas_add(struct map_contents *contents, struct look *look);
/* Gives a picture its for_tinting, if it needs one. */
bool picture_prepare_tinting(struct picture *picture);
/* Brings `info` up to date with `cells`. */
void map_measure(struct map_contents *contents);

/* For the reader: fills `count` cells from one to the right. It counts as no edit. */
bool map_load_cells(struct map_contents *contents, struct layer *layer, tl_cell first,
		    const uint32_t *gids, int count);

static inline bool map_has_cell(const struct map_contents *contents, tl_cell cell)
{
	const int far = MAP_MAX_COORDINATE;
	struct box all =
		contents->info.infinite ? (struct box){ -far, -far, far, far } : contents->cells;
	return cell.x >= all.x0 && cell.x < all.x1 && cell.y >= all.y0 && cell.y < all.y1;
}

static inline const struct look *map_look_at(const struct map_contents *contents,
					     const struct layer *layer, tl_cell cell)
{
	return &contents->looks.items[cells_get(&layer->cells, cell.x, cell.y)];
}

/* Of a look in that cell, in the world. With pose_apply, it places the tile's collision shapes. */
static inline struct pose map_pose_at(const struct map_contents *contents,
				      const struct layer *layer, tl_cell cell,
				      const struct look *look)
{
	struct pose pose = look->pose;
	pose.center = point_add(point_add(lattice_anchor(&contents->lattice, cell), layer->offset),
				pose.center);
	return pose;
}
