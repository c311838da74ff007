/*
 * Maps from the Tiled editor. Positions are world pixels, as the editor shows them. What a map
 * hands out by pointer belongs to it, and no text in it is NULL. A map belongs to one thread at a
 * time, even to be drawn.
 */
#ifndef TEARLESS_MAP_H
#define TEARLESS_MAP_H

#include "draw.h"
#include "properties.h"
#include "text.h"

typedef struct tl_map tl_map;

/*
 * Reads a map in Tiled's XML or JSON, with its tilesets, templates and images. With an app, a
 * relative path names one of the game's assets, and the map is destroyed when the game ends. With
 * NULL, it is an ordinary path and the map is yours.
 */
TL_API tl_map *tl_map_load(tl_app *app, const char *path);
/* The same for text in memory, as if it were the file at `path`. The map is yours. */
TL_API tl_map *tl_map_decode(const void *bytes, size_t size, const char *path);
/* Safe at any time: a draw call that was already made still shows the map. */
TL_API void tl_map_destroy(tl_map *map);

typedef enum tl_map_orientation {
	TL_MAP_ORTHOGONAL,
	TL_MAP_ISOMETRIC,
	TL_MAP_STAGGERED,
	TL_MAP_HEXAGONAL,
	TL_MAP_OBLIQUE,
} tl_map_orientation;

typedef struct tl_map_info {
	const char *class_name;
	const tl_property *properties;
	tl_map_orientation orientation;
	/* The cells. On an infinite map, the least that hold every tile there has been. */
	tl_cell first_cell;
	int columns, rows;
	int cell_width, cell_height;
	tl_rect bounds; /* around those cells */
	int layer_count, tileset_count;
	tl_color background; /* for tl_clear. Transparent if the map has none */
	tl_vec2 parallax_origin;
	bool infinite;
	/* Staggered and hexagonal: columns are shifted, not rows; the even ones, not the odd. */
	bool stagger_columns, stagger_even;
} tl_map_info;

TL_API const tl_map_info *tl_map_get_info(const tl_map *map);

/* Layers are numbered from 0, back to front. A group comes just before its members. */

typedef enum tl_map_layer_type {
	TL_MAP_TILES,
	TL_MAP_OBJECTS,
	TL_MAP_IMAGE,
	TL_MAP_GROUP,
} tl_map_layer_type;

typedef struct tl_map_layer {
	const char *name, *class_name;
	const tl_property *properties;
	const tl_image *image; /* of an image layer, or NULL */
	tl_map_layer_type type;
	int id;	    /* Tiled's */
	int parent; /* its group, or -1 */
	int object_count;
	/* These four are already combined with those of its groups. */
	tl_vec2 offset, parallax;
	float opacity;
	tl_color tint;
	tl_blend blend;
	bool visible;
	/* Tiled's "repeat", or bool properties of these names on any layer. */
	bool repeat_x, repeat_y;
} tl_map_layer;

/* The first of that name, or of that path such as "town/roofs". -1, with a message, if none. */
TL_API int tl_map_find_layer(const tl_map *map, const char *name);
/* NULL if there is no such layer. */
TL_API const tl_map_layer *tl_map_get_layer(const tl_map *map, int layer);
TL_API void tl_map_show_layer(tl_map *map, int layer, bool visible);

/* Objects */

typedef enum tl_map_shape {
	TL_MAP_RECTANGLE,
	TL_MAP_ELLIPSE,
	TL_MAP_CAPSULE,
	TL_MAP_POINT,
	TL_MAP_POLYGON,
	TL_MAP_POLYLINE,
	TL_MAP_TEXT,
	TL_MAP_TILE,
} tl_map_shape;

typedef struct tl_map_text {
	const char *text, *font_family;
	float size;
	tl_color color;
	tl_align align;
	float vertical_align; /* 0 top, 0.5 centre, 1 bottom */
	bool wrap, justify, bold, italic, underline, strikeout, kerning;
} tl_map_text;

/* The class and properties that it lacks come from its template, then from its tile. */
typedef struct tl_map_object {
	const char *name, *class_name;
	const tl_property *properties;
	const tl_map_text *text; /* or NULL */
	/*
	 * Where it really is, with the projection, the angle and the layer's offset worked in: the
	 * points of a polygon, polyline or point, or else the corners of its box from the top left.
	 */
	const tl_vec2 *points;
	int point_count;
	tl_rect bounds; /* around those */
	tl_vec2 at;	/* what it turns about: its top left, or a tile's bottom left, as a rule */
	tl_vec2 size;	/* as the editor gives it */
	float angle;
	float opacity;
	tl_map_shape shape;
	uint32_t tile; /* a gid, or 0 */
	int id;
	int layer; /* -1 for a tile's shape */
	bool visible;
} tl_map_object;

/* In the file's order. NULL past the last. */
TL_API const tl_map_object *tl_map_get_object(const tl_map *map, int layer, int index);
/* The first of that name on any layer. NULL, with a message, if there is none. */
TL_API const tl_map_object *tl_map_find_object(const tl_map *map, const char *name);
/* Those of a class (NULL is any) on all layers: the first for NULL, then the next, then NULL. */
TL_API const tl_map_object *tl_map_next_object(const tl_map *map, const char *class_name,
					       const tl_map_object *previous);
TL_API const tl_map_object *tl_map_object_by_id(const tl_map *map, int id);
/* Hides one that has been picked up, say, or that the game draws itself. */
TL_API void tl_map_show_object(tl_map *map, const tl_map_object *object, bool visible);

/* A gid names a tile: its tileset's first_gid plus its id, and perhaps these flags. 0 is none. */
#define TL_TILE_FLIP_X 0x80000000u
#define TL_TILE_FLIP_Y 0x40000000u
#define TL_TILE_FLIP_DIAGONAL 0x20000000u /* before the other two. On hexagons: turn by 60° */
#define TL_TILE_TURN_120 0x10000000u	  /* only on hexagons */
#define TL_TILE_FLAGS 0xf0000000u

typedef struct tl_map_tileset {
	const char *name, *class_name;
	const tl_property *properties;
	uint32_t first_gid;
	int tile_count;
	tl_vec2 offset;
} tl_map_tileset;

typedef struct tl_map_tile {
	const char *class_name;
	const tl_property *properties;
	const tl_map_tileset *tileset;
	const tl_image *image; /* with `source`, for tl_draw_image_with. Perhaps NULL */
	tl_rect source;
	uint32_t gid; /* without flags */
	int id;
	int shape_count, frame_count;
} tl_map_tile;

/* NULL past the last. */
TL_API const tl_map_tileset *tl_map_get_tileset(const tl_map *map, int index);
/* Flags are ignored. NULL if no tile has that gid. */
TL_API const tl_map_tile *tl_map_get_tile(const tl_map *map, uint32_t gid);
/* What its animation shows after that long. Without one, the tile itself. */
TL_API const tl_map_tile *tl_map_tile_frame(const tl_map_tile *tile, double seconds);
/* A collision shape, in pixels from the tile's top left. NULL past the last. */
TL_API const tl_map_object *tl_map_tile_shape(const tl_map_tile *tile, int index);
/* Where such a point of the tile in a cell is in the world, as that tile is flipped and placed. */
TL_API tl_vec2 tl_map_tile_point(const tl_map *map, int layer, tl_cell cell, tl_vec2 point);

/* Cells. Each of these calls takes the same time on a map of any size. */

/* A gid, with its flags. 0 outside the map. */
TL_API uint32_t tl_map_get(const tl_map *map, int layer, tl_cell cell);
/* Fails for a gid that is no tile's, and outside a map that is not infinite. */
TL_API bool tl_map_set(tl_map *map, int layer, tl_cell cell, uint32_t gid);

/*
 * The cell whose square, diamond or hexagon holds a point, and whether the map has that cell.
 * These two allow for the offset of `layer`, which may be -1, but not for its parallax.
 */
TL_API bool tl_map_cell_at(const tl_map *map, int layer, tl_vec2 point, tl_cell *cell);
TL_API tl_vec2 tl_map_cell_center(const tl_map *map, int layer, tl_cell cell);

/*
 * What tl_map_set and the two tl_map_show calls have changed, as bytes. Returns how many that
 * takes, and writes them if they fit. They can be stored: any machine, and any later Tearless,
 * reads them.
 */
TL_API size_t tl_map_save(const tl_map *map, void *bytes, size_t capacity);
/*
 * Goes back to that, in any map from the same file, even one that has since gained layers, objects
 * or tiles. Bytes that do not suit it change nothing. A size of 0 is as tl_map_reset.
 */
TL_API bool tl_map_restore(tl_map *map, const void *bytes, size_t size);
/* Undoes all those changes, as for a new game. */
TL_API bool tl_map_reset(tl_map *map);

/* Drawing costs what is in view. Shapes and text are for the game to read, and are not drawn. */

typedef struct tl_map_options {
	double time;	  /* in seconds, for animated tiles */
	float fade;	  /* 0 solid, 1 invisible */
	tl_filter filter; /* for what is scaled or turned */
	/*
	 * Puts each tile on the canvas's layer plus the y of its foot, to mix with sprites that do
	 * the same. The foot is the bottom of a square cell or an object, the centre of other
	 * cells.
	 */
	bool y_sort;
	/* Repeats without end: an image by its size, and the rest by the map's. */
	bool repeat_x, repeat_y;
	bool no_parallax; /* which otherwise follows the point in the middle of the canvas */
	bool reserved[4];
} tl_map_options;

/* Every visible layer. */
TL_API void tl_draw_map_sized(tl_canvas *canvas, const tl_map *map, const tl_map_options *options,
			      size_t options_size);
static inline void tl_draw_map_with(tl_canvas *canvas, const tl_map *map,
				    const tl_map_options *options)
{
	tl_draw_map_sized(canvas, map, options, sizeof *options);
}
static inline void tl_draw_map(tl_canvas *canvas, const tl_map *map)
{
	tl_draw_map_with(canvas, map, NULL);
}

/* One layer, even a hidden one. For a group, its visible members. */
TL_API void tl_draw_map_layer_sized(tl_canvas *canvas, const tl_map *map, int layer,
				    const tl_map_options *options, size_t options_size);
static inline void tl_draw_map_layer_with(tl_canvas *canvas, const tl_map *map, int layer,
					  const tl_map_options *options)
{
	tl_draw_map_layer_sized(canvas, map, layer, options, sizeof *options);
}
static inline void tl_draw_map_layer(tl_canvas *canvas, const tl_map *map, int layer)
{
	tl_draw_map_layer_with(canvas, map, layer, NULL);
}

#endif
