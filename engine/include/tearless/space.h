/*
 * A space holds bodies, finds which of them overlap, and moves them without letting them through
 * each other. A level is a body too. A space belongs to one thread at a time, even for queries.
 */
#ifndef TEARLESS_SPACE_H
#define TEARLESS_SPACE_H

#include "collision.h"
#include "draw.h"
#include "map.h"
#include "mask.h"

/* How far from the origin a body can be, and how far a shape can reach from its own. */
#define TL_SPACE_EXTENT 16777216
#define TL_SPACE_MAX_BODIES 4194304

typedef struct tl_space tl_space;
/* 0 is none. Calls with the id of a body that has been removed do nothing. */
typedef uint64_t tl_body;

TL_API tl_space *tl_space_create(void);
TL_API void tl_space_destroy(tl_space *space);

/* Bodies */

typedef struct tl_body_options {
	void *data; /* yours */
	int tag;    /* yours too: what kind of thing it is, say */
	/* Two bodies meet if each is in a layer that the other `meets`. A bit is a layer. */
	uint32_t layers; /* default 1 */
	uint32_t meets;	 /* default: all */
	bool sensor;	 /* it stops nothing, but has contacts */
	bool one_way;	 /* it stops only what comes down on it */
	bool reserved[2];
} tl_body_options;

/* Like every call that adds a body, it gives 0, with a message, if it fails. */
TL_API tl_body tl_space_add_sized(tl_space *space, tl_shape shape, tl_vec2 at,
				  const tl_body_options *options, size_t options_size);
static inline tl_body tl_space_add_with(tl_space *space, tl_shape shape, tl_vec2 at,
					const tl_body_options *options)
{
	return tl_space_add_sized(space, shape, at, options, sizeof *options);
}
static inline tl_body tl_space_add(tl_space *space, tl_shape shape, tl_vec2 at)
{
	return tl_space_add_with(space, shape, at, NULL);
}
TL_API void tl_space_remove(tl_space *space, tl_body body);

TL_API bool tl_body_exists(const tl_space *space, tl_body body);
TL_API void *tl_body_data(const tl_space *space, tl_body body);
TL_API int tl_body_tag(const tl_space *space, tl_body body);
TL_API tl_vec2 tl_body_position(const tl_space *space, tl_body body);
/* Its position less `origin`, which keeps the fractions that a float loses far from (0, 0). */
TL_API tl_vec2 tl_body_position_from(const tl_space *space, tl_body body, tl_vec2 origin);
TL_API tl_rect tl_body_bounds(const tl_space *space, tl_body body);

/* Puts it there, whatever is in the way. */
TL_API void tl_body_set_position(tl_space *space, tl_body body, tl_vec2 at);
/* Not for a level. */
TL_API bool tl_body_set_shape(tl_space *space, tl_body body, tl_shape shape);
/* Here 0 means no layers, and not the default. */
TL_API void tl_body_set_layers(tl_space *space, tl_body body, uint32_t layers, uint32_t meets);

/* Levels. `at` is the top left corner, or an outline's origin. Two levels never meet. */

/* Every cell but 0 is solid. The cells stay yours and must last: a change is seen at once. */
TL_API tl_body tl_space_add_grid_sized(tl_space *space, const tl_grid *grid, size_t grid_size,
				       tl_vec2 at, const tl_body_options *options,
				       size_t options_size);
static inline tl_body tl_space_add_grid_with(tl_space *space, const tl_grid *grid, tl_vec2 at,
					     const tl_body_options *options)
{
	return tl_space_add_grid_sized(space, grid, sizeof *grid, at, options, sizeof *options);
}
static inline tl_body tl_space_add_grid(tl_space *space, const tl_grid *grid, tl_vec2 at)
{
	return tl_space_add_grid_with(space, grid, at, NULL);
}
/* Gives a grid's cells of one number another shape, within the cell: a slope, say, or none. */
TL_API bool tl_body_set_tile(tl_space *space, tl_body grid, int tile, tl_shape shape, bool one_way);

/*
 * Each pixel is a square of side `scale`. The mask stays yours and must last: a change is seen at
 * once.
 */
TL_API tl_body tl_space_add_mask_sized(tl_space *space, const tl_mask *mask, float scale,
				       tl_vec2 at, const tl_body_options *options,
				       size_t options_size);
static inline tl_body tl_space_add_mask_with(tl_space *space, const tl_mask *mask, float scale,
					     tl_vec2 at, const tl_body_options *options)
{
	return tl_space_add_mask_sized(space, mask, scale, at, options, sizeof *options);
}
static inline tl_body tl_space_add_mask(tl_space *space, const tl_mask *mask, float scale,
					tl_vec2 at)
{
	return tl_space_add_mask_with(space, mask, scale, at, NULL);
}

typedef enum tl_outline {
	TL_OUTLINE_OPEN,   /* a line */
	TL_OUTLINE_LOOP,   /* a line that returns to its start: the walls of a cave */
	TL_OUTLINE_FILLED, /* a loop that is solid inside: an island */
} tl_outline;

/* A chain of any length and form. The points are copied. */
TL_API tl_body tl_space_add_outline_sized(tl_space *space, const tl_vec2 *points, int count,
					  tl_outline kind, tl_vec2 at,
					  const tl_body_options *options, size_t options_size);
static inline tl_body tl_space_add_outline_with(tl_space *space, const tl_vec2 *points, int count,
						tl_outline kind, tl_vec2 at,
						const tl_body_options *options)
{
	return tl_space_add_outline_sized(space, points, count, kind, at, options, sizeof *options);
}
static inline tl_body tl_space_add_outline(tl_space *space, const tl_vec2 *points, int count,
					   tl_outline kind, tl_vec2 at)
{
	return tl_space_add_outline_with(space, points, count, kind, at, NULL);
}

/*
 * A map's tile layer: each tile's collision shapes and, if `whole_cells`, the cell of a tile that
 * has none. The map must last, and a change of tiles is seen at once. Here and for objects, the
 * bool property "one_way" counts on a layer, an object, a tile or one of its shapes.
 */
TL_API tl_body tl_space_add_tiles_sized(tl_space *space, const tl_map *map, int layer,
					bool whole_cells, const tl_body_options *options,
					size_t options_size);
static inline tl_body tl_space_add_tiles_with(tl_space *space, const tl_map *map, int layer,
					      bool whole_cells, const tl_body_options *options)
{
	return tl_space_add_tiles_sized(space, map, layer, whole_cells, options, sizeof *options);
}
static inline tl_body tl_space_add_tiles(tl_space *space, const tl_map *map, int layer,
					 bool whole_cells)
{
	return tl_space_add_tiles_with(space, map, layer, whole_cells, NULL);
}

/* A copy of an object's shape, at the object's `at`. It is a level unless one tl_shape will do. */
TL_API tl_body tl_space_add_object_sized(tl_space *space, const tl_map *map,
					 const tl_map_object *object,
					 const tl_body_options *options, size_t options_size);
static inline tl_body tl_space_add_object_with(tl_space *space, const tl_map *map,
					       const tl_map_object *object,
					       const tl_body_options *options)
{
	return tl_space_add_object_sized(space, map, object, options, sizeof *options);
}
static inline tl_body tl_space_add_object(tl_space *space, const tl_map *map,
					  const tl_map_object *object)
{
	return tl_space_add_object_with(space, map, object, NULL);
}

/* The same for all on a layer but points and text. By default, each body's data is its object. */
TL_API bool tl_space_add_objects_sized(tl_space *space, const tl_map *map, int layer,
				       const tl_body_options *options, size_t options_size);
static inline bool tl_space_add_objects_with(tl_space *space, const tl_map *map, int layer,
					     const tl_body_options *options)
{
	return tl_space_add_objects_sized(space, map, layer, options, sizeof *options);
}
static inline bool tl_space_add_objects(tl_space *space, const tl_map *map, int layer)
{
	return tl_space_add_objects_with(space, map, layer, NULL);
}

/* Queries. Every list is in an order that depends only on the calls that were made. */

typedef struct tl_query_options {
	tl_body ignore;
	uint32_t layers;  /* only bodies in one of these. Default: all */
	bool hit_sensors; /* rays and sweeps otherwise pass through them */
	bool reserved[3];
} tl_query_options;

/* The bodies that a shape overlaps. Returns how many there are, and writes as many as fit. */
TL_API int tl_space_find_sized(tl_space *space, tl_shape shape, tl_vec2 at, tl_body *found,
			       int capacity, const tl_query_options *options, size_t options_size);
static inline int tl_space_find_with(tl_space *space, tl_shape shape, tl_vec2 at, tl_body *found,
				     int capacity, const tl_query_options *options)
{
	return tl_space_find_sized(space, shape, at, found, capacity, options, sizeof *options);
}
static inline int tl_space_find(tl_space *space, tl_shape shape, tl_vec2 at, tl_body *found,
				int capacity)
{
	return tl_space_find_with(space, shape, at, found, capacity, NULL);
}
/* The first of the bodies that contain a point, or 0. */
static inline tl_body tl_space_body_at_with(tl_space *space, tl_vec2 point,
					    const tl_query_options *options)
{
	tl_body body = 0;
	tl_space_find_with(space, tl_shape_point(tl_xy(0, 0)), point, &body, 1, options);
	return body;
}
static inline tl_body tl_space_body_at(tl_space *space, tl_vec2 point)
{
	return tl_space_body_at_with(space, point, NULL);
}

typedef struct tl_hit {
	tl_body body; /* 0 if nothing was hit */
	tl_vec2 point;
	tl_vec2 normal; /* out of what was hit */
	float fraction; /* of the way, from 0 to 1 */
	tl_cell cell;	/* a level's cell or pixel. For an outline, `x` is the segment */
	uint32_t tile;	/* what is in that cell */
	uint32_t reserved[2];
} tl_hit;

/* The first thing on a line, by the rules of tl_shape_raycast. */
TL_API tl_hit tl_space_raycast_sized(tl_space *space, tl_vec2 from, tl_vec2 to,
				     const tl_query_options *options, size_t options_size);
static inline tl_hit tl_space_raycast_with(tl_space *space, tl_vec2 from, tl_vec2 to,
					   const tl_query_options *options)
{
	return tl_space_raycast_sized(space, from, to, options, sizeof *options);
}
static inline tl_hit tl_space_raycast(tl_space *space, tl_vec2 from, tl_vec2 to)
{
	return tl_space_raycast_with(space, from, to, NULL);
}

/* The first thing that would stop a moving shape, by the rules of tl_shapes_sweep. */
TL_API tl_hit tl_space_sweep_sized(tl_space *space, tl_shape shape, tl_vec2 at, tl_vec2 motion,
				   const tl_query_options *options, size_t options_size);
static inline tl_hit tl_space_sweep_with(tl_space *space, tl_shape shape, tl_vec2 at,
					 tl_vec2 motion, const tl_query_options *options)
{
	return tl_space_sweep_sized(space, shape, at, motion, options, sizeof *options);
}
static inline tl_hit tl_space_sweep(tl_space *space, tl_shape shape, tl_vec2 at, tl_vec2 motion)
{
	return tl_space_sweep_with(space, shape, at, motion, NULL);
}

typedef struct tl_pair {
	tl_body a, b;
} tl_pair;

/* Every two bodies that meet and overlap. The list lasts until the next such call. */
TL_API int tl_space_pairs(tl_space *space, const tl_pair **pairs);

typedef enum tl_contact_phase {
	TL_CONTACT_BEGIN,
	TL_CONTACT_STAY,
	TL_CONTACT_END, /* they have parted, or one has been removed */
} tl_contact_phase;

typedef struct tl_contact {
	tl_body a, b; /* `a` has the lower tag */
	int a_tag, b_tag;
	tl_overlap overlap; /* zero at the end */
	tl_contact_phase phase;
	uint32_t reserved[2];
} tl_contact;

/*
 * Call it once a tick: the pairs, and how they have changed since the last call. The list lasts
 * until the next call or restore, so bodies can be added and removed while it is read.
 */
TL_API int tl_space_contacts(tl_space *space, const tl_contact **contacts);

/* Movement */

typedef struct tl_move_options {
	tl_vec2 up;	  /* default {0, -1} */
	float max_slope;  /* the steepest floor. Default: 50 degrees, in radians */
	float step;	  /* it walks up and down ledges this high */
	uint32_t through; /* layers that do not stop it */
	bool top_down;	  /* there is no floor: everything is a wall to slide along */
	bool drop;	  /* falls through one-way platforms */
	bool reserved[2];
} tl_move_options;

typedef struct tl_slide {
	tl_vec2 at;
	tl_vec2 velocity; /* what is left of it */
	bool on_floor, on_wall, on_ceiling;
	bool crushed; /* by tl_body_push, or it is inside something with no way out */
	bool reserved[4];
	tl_hit floor, wall, ceiling;
} tl_slide;

/* Moves a body for `dt` seconds, sliding along what stops it. Not for a level. */
TL_API tl_slide tl_body_move_sized(tl_space *space, tl_body body, tl_vec2 velocity, float dt,
				   const tl_move_options *options, size_t options_size);
static inline tl_slide tl_body_move_with(tl_space *space, tl_body body, tl_vec2 velocity, float dt,
					 const tl_move_options *options)
{
	return tl_body_move_sized(space, body, velocity, dt, options, sizeof *options);
}
static inline tl_slide tl_body_move(tl_space *space, tl_body body, tl_vec2 velocity, float dt)
{
	return tl_body_move_with(space, body, velocity, dt, NULL);
}

/*
 * Moves a platform, which nothing stops. Of the bodies that tl_body_move has moved, it carries
 * those that stand on it and pushes those in its way. Returns one that it has crushed, or 0.
 */
TL_API tl_body tl_body_push(tl_space *space, tl_body body, tl_vec2 motion);

/* Saving */

/*
 * Returns the size of the bodies and contacts, and writes them if they fit. Of a level it saves the
 * place and options, not the content. They can be stored: any machine, and any later Tearless,
 * reads them. A body's `data` is saved as an address, so with any, they differ from run to run.
 */
TL_API size_t tl_space_save(const tl_space *space, void *bytes, size_t capacity);
/*
 * The space must have the levels that were saved. If another run saved it, it must also have each
 * body that had `data`, and that body keeps the `data` that it has. If it fails, nothing changes.
 */
TL_API bool tl_space_restore(tl_space *space, const void *bytes, size_t size);

/* For debugging: the outlines of what is in view. Sensors and one-way platforms are fainter. */
TL_API void tl_draw_space(tl_canvas *canvas, const tl_space *space, tl_color color);

#endif
